"""Names and numbers that are there to be read, and that nothing runs through."""

import numpy as np
import pytest

from explorer.notation.arithmetic import shortest_operand_texts
from explorer.ui.cards.training.curves_plot import CurvesPlot
from tests.ui.painting import Painting, on_plot


@pytest.mark.parametrize("epoch", [2, 10, 40, 300])
def test_early_in_a_run_no_curve_passes_through_a_name(start, epoch):
    user = start("boundaries")
    user.find("timeline").setValue(epoch)
    user.rest()
    card = user.find("card-progress")
    plot = card.findChild(CurvesPlot)
    names = [writing.rect for writing in Painting(plot).writings if ":" in writing.text]
    assert len(names) == 2
    epochs = np.linspace(0, 1000, 4000)
    for track in plot._curves.tracks:
        rows = np.vstack([track.past, track.future])
        losses = np.interp(epochs, rows[:, 0], rows[:, 1])
        pixels = on_plot(plot, epochs, losses)
        assert not any(name.contains(x, y) for name in names for x, y in pixels)


def test_a_batchs_numbers_keep_clear_of_their_cells_edges(start):
    user = start("weights", view="one-update")
    user.click("A batch of 3")
    grid = user.find("card-update-gradient").grid
    writings = Painting(grid).writings
    for cell in grid.cells:
        (number,) = (each.rect for each in writings if cell.rect.contains(each.rect.center()))
        assert cell.rect.width() - number.width() >= 10


@pytest.mark.parametrize("card", ["routes", "jacobian"])
def test_the_chain_rule_names_the_classes(start, card):
    user = start("gradient", view="chain-rule")
    assert {"cat", "dog", "chick", "other"} <= set(Painting(user.find(f"card-{card}").chart).texts)


def test_the_perplexitys_exponent_is_raised(start):
    painting = Painting(start("next-word", view="surprise").find("card-sentence"))
    assert painting.place_of("2.96586").bottom() < painting.place_of("e").bottom() - 5


def test_only_an_operand_that_needs_more_digits_has_them():
    # 0.333 × 30 would be 9.990, but the last operand can do with three decimals.
    texts = shortest_operand_texts("{} × {} + {}", 1 / 3, 30, 1 / 7, result="10.143")
    assert texts == ["0.33333", "30.000", "0.143"]
