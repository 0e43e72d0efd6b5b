"""Why is the gradient a − y?"""

import math

import numpy as np

from explorer.api.functions import cross_entropy_gradient
from explorer.checks import check_number
from explorer.maths.gradients import finite_difference, long_way
from explorer.notation.numbers import show
from explorer.notation.prediction import agree, product_texts
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Button, Segmented
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.formula import Formula, Fraction, Sub
from explorer.ui.controls.label import Label, caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.controls.table import Cell, Column
from explorer.ui.drawing import CENTRE
from explorer.ui.language import tr
from explorer.ui.pages.common import bracketed, hero, names_of, short, toolbar
from explorer.ui.pages.logit_table import CLASS_COUNT, LogitTable
from explorer.ui.pages.pairs import PairsPanel, pair_controls
from explorer.ui.panel import Binding, Panel, Switch, at, veiled
from explorer.ui.player import Player
from explorer.ui.plots.logit_plots import SlopePlot, TrailPlot
from explorer.ui.theme import colours, look, px, signed_tint
from explorer.values import replace


def descended(scene: Scene) -> Scene:
    return changed(
        replace(scene, logits=scene.logits.descended(scene.gradient.rate)), "gradient", panel="descent"
    )


def _with_rate(scene: Scene, rate: float) -> Scene:
    check_number("η", rate, 1e-6, 100)
    return changed(scene, "gradient", rate=rate)


class GradientPage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        names = {"ways": tr("Long and short way"), "descent": tr("Take steps"), "pairs": tr("Matched pairs")}
        rate: Binding[float] = Binding(lambda scene: scene.gradient.rate, _with_rate)
        descent = group(
            Button(tr("Step") + "  z ← z − η(a − y)", lambda: self.store.edit(descended), tr("Step")),
            control_label(tr("Learning rate") + " η"),
            (Slider(self, tr("Learning rate"), rate, evenly(0.1, 5, 0.1)), 1),
            NumberField(self, tr("Learning rate"), rate),
            gap=12,
        )
        options = group(
            self.control(Segmented(self, at("gradient.panel"), names), "options"),
            (self.when(lambda scene: scene.gradient.panel == "descent", descent), 10),
            (self.when(lambda scene: scene.gradient.panel == "pairs", pair_controls(self)), 10),
            None,
            gap=20,
        )
        panels = {"ways": _Ways, "descent": _Descent, "pairs": PairsPanel}
        body = self.add(Switch(player, lambda scene: scene.gradient.panel, lambda key: panels[key](player)))
        has_options = self.control(
            options, "", lambda s: s.gradient.panel != "ways" or "options" not in s.script.hidden_controls
        )
        self.setLayout(column(toolbar(self, CLASS_COUNT), has_options, (body, 1), gap=8))


class _Ways(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.table, self.formula = LogitTable(player, header_lines=2), Formula(tr("Long way"), 23)
        self.verdict = Label(size=min(look().body, px(20)), lines=3)
        words = Card(row((self.formula, 5), (self.verdict, 4), gap=24), down=4, height=96)
        self.setLayout(column((Card(column(self.table), across=10), 1), words))

    def draw(self, scene: Scene) -> None:
        z, target, prediction, c = (
            scene.logits.values.values,
            scene.logits.target,
            scene.logits.predict(),
            colours(),
        )
        long, slopes, short_way = long_way(z, target), finite_difference(z, target), prediction.gradient_texts
        long_right, slopes_right = agree(long.product, short_way), agree(slopes, short_way)

        def cells(readout: str, values: list[float], right: list[bool]) -> list[Cell]:
            return [
                Cell(veiled(scene, readout, show(v)), colour=None if ok else c.warning)
                for v, ok in zip(values, right, strict=True)
            ]

        tinted = "jacobian" not in scene.script.covered
        width = min(540 / len(z), 100) if len(z) < 8 else 58
        title = tr("Jacobian") + "\n∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ)"
        jacobian = [
            Column(
                None if j else title,
                [
                    Cell(veiled(scene, "jacobian", show(v)), fill=signed_tint(2.2 * v * tinted))
                    for v in values
                ],
                width,
                CENTRE,
                size=None if len(z) < 6 else px(16 if len(z) < 8 else 13),
            )
            for j, values in enumerate(long.jacobian.T.tolist())
        ]
        wide = 112 if len(z) < 8 else 78
        columns = [
            Column("\na", [Cell(text) for text in prediction.probability_texts], wide * 0.8),
            Column(
                "\n∂L/∂a",
                cells("loss-by-a", long.loss_by_a.tolist(), np.isfinite(long.loss_by_a).tolist()),
                wide * 0.9,
            ),
            Column("", [], 8),
            *jacobian,
            Column(
                tr("Long way") + "\n" + tr("product"),
                cells("long-way", long.product.tolist(), long_right),
                wide,
            ),
            Column(
                tr("Short way") + "\na − y",
                [Cell(veiled(scene, "short-way", text), bold=True) for text in short_way],
                wide,
            ),
            Column(tr("Finite difference"), cells("finite-difference", slopes.tolist(), slopes_right), wide),
        ]
        self.table.show_logits((130, 120, 78) if len(z) < 8 else (104, 66, 60), columns)
        self._draw_formula(scene, float(long.loss_by_a[target]), float(long.jacobian[target, target]))
        if scene.script.covered:
            self.verdict.setText("")
        elif all(long_right) and all(slopes_right):
            self.verdict.show_text(
                tr(
                    "All three agree. The −1/a of the loss cancels the a in the Jacobian, which leaves a − y."
                ),
                c.ink,
            )
        else:
            self.verdict.show_text(
                tr(
                    "At such extreme logits the long way and the finite difference break down (in red). "
                    "That is why the short way is used."
                ),
                c.warning,
            )

    def _draw_formula(self, scene: Scene, loss_by_a: float, a_by_z: float) -> None:
        name = Sub(short(names_of(scene.logits.names)[scene.logits.target], 8))
        first, second, result = product_texts(loss_by_a, a_by_z)
        first, second = veiled(scene, "loss-by-a", first), veiled(scene, "jacobian", bracketed(second))
        numbers = f" ≈ {first} × {second} ≈ {veiled(scene, 'long-way', result)}"
        self.formula.show_lines(
            [
                Fraction(["∂L"], ["∂z", name]),
                " = ",
                Fraction(["∂L"], ["∂a", name]),
                "·",
                Fraction(["∂a", name], ["∂z", name]),
                numbers,
            ]
        )


class _Descent(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.table, self.loss, self.note = LogitTable(player), hero("descent-loss"), caption(lines=3)
        self.trail, self.slope = TrailPlot(), SlopePlot()
        plots = {"trail": tr("Loss trail"), "hardmax": tr("Hardmax has no slope")}
        side = column(
            column(caption(tr("Cross-entropy loss")), self.loss, gap=0),
            self.control(Segmented(self, at("gradient.plot"), plots), "options"),
            (self.when(lambda scene: scene.gradient.plot == "trail", self.trail), 1),
            (self.when(lambda scene: scene.gradient.plot == "hardmax", self.slope), 1),
            self.note,
            gap=6,
        )
        self.setLayout(row((Card(column(self.table)), 5), (Card(side), 2)))

    def draw(self, scene: Scene) -> None:
        logits, prediction = scene.logits, scene.logits.predict()
        gradient = cross_entropy_gradient(logits.values.values, logits.target)
        known = "short-way" not in scene.script.covered
        arrows = [
            Cell(arrow=-math.copysign(abs(slope) ** 0.5, slope) * known, colour=look().classes[k])
            for k, slope in enumerate(gradient.tolist())
        ]
        updates = prediction.update_texts(scene.gradient.rate)
        columns = [
            Column(
                "a",
                [
                    Cell(text, bars=((float(prediction.a[k]), k),))
                    for k, text in enumerate(prediction.probability_texts)
                ],
                120,
            ),
            Column("y", [Cell(f"{y:.0f}") for y in prediction.y], 40),
            Column(
                "a − y",
                [Cell(veiled(scene, "short-way", text), bold=True) for text in prediction.gradient_texts],
                110,
            ),
            Column("−η(a − y)", arrows, 120),
            Column(None, [Cell(veiled(scene, "short-way", text)) for text in updates], 100),
        ]
        self.table.show_logits((150, 140, 100), columns)
        self.loss.setText(prediction.loss_text)
        if scene.gradient.plot == "trail":
            self.trail.show_losses([*logits.trail, prediction.loss])
            self.note.setText(tr("Each step raises the true class's logit and lowers the others."))
        else:
            self.slope.show_logits(logits)
            self.note.setText(
                tr("The loss always slopes. Hardmax's error (dashed) is flat: no slope to follow.")
            )
