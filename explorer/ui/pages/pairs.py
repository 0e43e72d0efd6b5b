"""Three matched pairs of output and loss that each give a − y, beside one that stalls."""

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.checks import check_number
from explorer.maths.pairs import PAIRS
from explorer.notation.numbers import show
from explorer.notation.prediction import product_texts
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Segmented
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.label import Label, caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import LEFT
from explorer.ui.language import tr
from explorer.ui.pages.logit_table import LOGIT_STOPS
from explorer.ui.panel import Binding, Panel, at
from explorer.ui.player import Player
from explorer.ui.plots.logit_plots import PairPlot
from explorer.ui.theme import colours


def _with_z(scene: Scene, z: float) -> Scene:
    check_number("z", z, -500, 500)
    return changed(scene, "gradient", pair_z=z)


def pair_controls(panel: Panel) -> QWidget:
    z: Binding[float] = Binding(lambda scene: scene.gradient.pair_z, _with_z)
    return group(
        control_label(tr("Logit z")),
        (Slider(panel, tr("Logit z"), z, LOGIT_STOPS), 1),
        NumberField(panel, tr("Logit z"), z),
        Segmented(panel, at("gradient.pair_y"), {0: "y = 0", 1: "y = 1"}),
        gap=12,
    )


class PairsPanel(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        titles = (
            (tr("Sigmoid"), tr("with binary cross-entropy")),
            (tr("Linear"), tr("with half squared error")),
            (tr("Softmax of (z, 0, 0)"), tr("with cross-entropy")),
            (tr("Sigmoid"), tr("with half squared error")),
        )
        self.tables = [NumberTable(" ".join(title), header_lines=0) for title in titles]
        self.plots = [PairPlot(" ".join(title), pair) for title, pair in zip(titles, PAIRS, strict=True)]
        verdicts = [Label(tr("Matched: gives a − y"), colour=colours().good) for _ in range(3)]
        verdicts.append(Label(tr("Unmatched: can stall"), colour=colours().warning))
        cards = [
            Card(column(Label(output, bold=True), caption(loss), (table, 4), verdict, (plot, 5), gap=2))
            for (output, loss), table, verdict, plot in zip(
                titles, self.tables, verdicts, self.plots, strict=True
            )
        ]
        self.setLayout(row(*((card, 1) for card in cards)))

    def draw(self, scene: Scene) -> None:
        z, y = scene.gradient.pair_z, scene.gradient.pair_y
        for pair, table, plot in zip(PAIRS, self.tables, self.plots, strict=True):
            chain = pair(np.array([z]), y)
            first, second, product = product_texts(float(chain.loss_by_a[0]), float(chain.a_by_z[0]))
            rival = pair is PAIRS[2] and y == 0
            names = [
                "a",
                "∂L/∂a₂" if rival else "∂L/∂a",
                "× ∂a₂/∂z" if rival else "× ∂a/∂z",
                "≈ ∂L/∂z",
                "a − y",
            ]
            numbers = [
                Cell(show(float(chain.a[0]))),
                Cell(first),
                Cell(second),
                Cell(product, bold=True),
                Cell(show(float(chain.error[0]))),
            ]
            table.show_columns(
                [
                    Column("", [Cell(name, colour=colours().muted) for name in names], 2, LEFT),
                    Column("", numbers, 3),
                ],
                footer=2,
            )
            plot.show_point(z, y)
