"""The Attention view, used with the mouse and the keys, and judged by what it paints."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from scipy import special

from explorer.text import LANGUAGES
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.attention.stored import head_in
from explorer.topics.next_word.tasks import waiting_task
from explorer.ui.live.preferences import preferences
from explorer.ui.pages.next_word.offer import ModelOffer
from explorer.ui.pages.next_word.service import ModelService
from explorer.values import replace
from tests.ui.painting import CLASSES, Painting, tint
from tests.ui.reading import numbers


def weights(user):
    table = user.numbers("attention-row")
    return dict(zip(table["Token"], table["Attention weights"], strict=True))


def test_the_bars_the_arcs_and_the_matrix_are_painted_to_scale(start):
    user = start(example="he-or-she")
    user.click("she")
    user.rest()
    z = head_in(user.scene.states).z
    a = special.softmax(z, axis=1)
    chart = user.find("card-attention-row").chart
    painting = Painting(chart)
    bands = chart.bands()
    centres = [int(column.centre) for column in chart.columns().columns]

    def lengths(band, colour):
        found = painting.where(colour, 6)[int(band.top()) : int(band.bottom())]
        return found[:, centres].sum(axis=0)

    bars = lengths(bands.weights, CLASSES[0])
    assert bars == pytest.approx(a[-1] * bars.max() / a[-1].max(), abs=2)
    bars = lengths(bands.scores, tint(CLASSES[0], 0.41))
    assert bars == pytest.approx(np.abs(z[-1]) * bars.max() / z[-1].max(), abs=2.5)
    feet = np.abs(painting.pixels[int(bands.arcs.bottom()) - 2] - 255).sum(axis=1)
    assert np.argmax([feet[x - 15 : x + 15].sum() for x in centres[:-1]]) == a[-1].argmax() == 1
    assert {"0.431", "0.106"} <= set(painting.texts)

    matrix = user.find("card-attention-matrix").chart
    square = matrix.square()
    cells = Painting(matrix)
    for row, column in np.ndindex(9, 9):
        at = square.topLeft() + QPointF(column + 0.5, row + 0.5) * square.width() / 9
        if column <= row:
            assert cells.at(at.x(), at.y()) == pytest.approx(
                tint(CLASSES[0], 0.08 + 0.92 * a[row, column]), abs=3
            )


def test_a_token_is_chosen_in_either_picture_or_with_the_keys(start):
    user = start(example="he-or-she")
    card = user.find("card-attention-row")
    girl = QPointF(card.chart.columns().columns[1].centre, card.chart.bands().tokens.center().y())
    user.click(card.chart, girl.toPoint())
    assert card.heading.title.text() == "Which tokens does “girl” read?"
    assert Painting(card.chart).texts.count("−∞") == 7
    user.press("Ctrl+Z")
    assert weights(user)["boy"] == "0.876"
    matrix = user.find("card-attention-matrix").chart
    user.click(matrix, matrix.square().center().toPoint())
    assert "“to”" in card.heading.title.text()
    matrix.setFocus()
    user.press("Down")
    assert "“the”" in card.heading.title.text()


def test_any_head_any_rule_and_any_stored_text_need_no_model(start):
    user = start(example="password")
    assert (weights(user)["tiger"], user.read("attention-next")) == ("0.981", "“tiger” 0.936")
    user.choose("Head", "Layers 20 to 29", "Layer 29", "Layer 29, head 8")
    assert (user.scene[ATTENTION].layer, user.scene[ATTENTION].head) == (29, 8)
    assert "no name" in user.read("head-remark")
    user.click("Equal weights")
    assert (weights(user)["tiger"], user.read("attention-next")) == ("0.077", "“juice” 0.058")
    assert user.read("attention-next-with-softmax") == "With softmax: “tiger” 0.936"
    user.choose("Stored texts", "I poured myself a cup of")
    user.click("No √d")
    assert user.read("attention-next") == "“tea” 0.065"
    assert "Stored output" in user.read("model-credit") and not user.visible(ModelOffer)


def test_a_row_opens_in_softmax_with_the_same_weights(start):
    user = start(example="he-or-she")
    shown = user.numbers("attention-row")["Attention weights"][:9]
    user.click("This row in Softmax →")
    assert user.numbers("shares")["Softmax a"][:9] == shown
    user.click("Back to where these logits came from")
    assert (user.scene.page, user.scene.view) == ("next-word", "attention")


def test_a_text_of_your_own_needs_the_model(start):
    user = start(example="he-or-she")
    user.type("Prompt", "My own words")
    user.wait(lambda: user.visible(ModelOffer))
    assert "needs the model" in " ".join(Painting(user.find("card-attention-row")).texts)
    assert user.read("attention-loss") == "–"


def test_a_long_text_shows_the_most_read_tokens_and_opens_without_the_model(start, tiny_model, tmp_path):
    preferences().setValue("model_folder", str(tiny_model))
    user = start(example="he-or-she")
    user.type("Prompt", "<b>Some words</b> that are far too many for one line")
    user.wait(lambda: waiting_task(user.scene.states) is None)
    user.rest()
    chart = user.find("card-attention-row").chart
    a = numbers(user.numbers("attention-row")["Attention weights"][:-2])
    places = [column.place for column in chart.columns().columns]
    assert {None, len(a) - 1, a.argmax()} <= set(places)
    assert min(writing.size for writing in Painting(chart).writings) >= 14
    assert user.window.workspace.save_to(tmp_path / "own.softmax")
    preferences().remove("model_folder")
    elsewhere = start(lesson=tmp_path / "own.softmax")
    assert elsewhere.numbers("attention-row") == user.numbers("attention-row")
    assert not ModelService.of(elsewhere.window.store).is_loaded


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_crowded_row_keeps_its_type_and_nothing_overlaps(start, language):
    user = start(example="password", language=language)
    user.window.store.show(user.scene.having(ATTENTION, replace(user.scene[ATTENTION], rule="unscaled")))
    user.resize(1280, 640)
    user.rest()
    writings = Painting(user.window).writings
    assert [writing.text for writing in writings if writing.size < 14] == []
    for first, second in combinations(writings, 2):
        assert not first.rect.adjusted(1, 1, -1, -1).intersects(second.rect), (first.text, second.text)
