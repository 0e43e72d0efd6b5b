"""The charts of the Softmax page: what is painted, against scipy."""

import numpy as np
import pytest
from scipy.special import softmax

from explorer.ui.controls.table import NumberTable
from tests.ui.painting import CLASSES, Painting, on_plot

Z = np.array([2, 1, 0.1, 0.5])


def test_the_bars_are_as_long_as_the_probabilities(start):
    table = start().find("Logits", NumberTable)
    painting, titles = Painting(table), [column.title for column in table.columns]
    for title, expected in (("Softmax a", softmax(Z)), ("Hardmax", [1, 0, 0, 0])):
        cells = [table.cell_rect(k, titles.index(title)) for k in range(4)]
        shares = [
            painting.where(CLASSES[k])[int(c.center().y()), int(c.left()) : int(c.right())].sum() / c.width()
            for k, c in enumerate(cells)
        ]
        assert shares == pytest.approx(expected, abs=0.05)


def test_the_sweep_follows_softmax(start):
    user = start()
    user.click("Sweep a logit")
    plot, x = user.find("Sweep a logit", exclude_buttons=True), np.linspace(-8, 8, 9)
    a = [softmax([each, *Z[1:]])[0] for each in x]
    assert Painting(plot).share_with(CLASSES[0], on_plot(plot, x, a)) == 1
