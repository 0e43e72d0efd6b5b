"""Under More on the Softmax page: overflow, and two other ways to turn scores into shares."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.checks import check_number
from explorer.limits import MAX_LOGIT
from explorer.maths.pitfalls import MachineSoftmax, divide_by_sum, naive_and_stable
from explorer.maths.softmax import log_sigmoid
from explorer.notation.numbers import show, show_exp
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Segmented
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.label import Label, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.controls.table import Cell, Column
from explorer.ui.drawing import LEFT
from explorer.ui.language import tr
from explorer.ui.pages.logit_table import LogitTable
from explorer.ui.panel import Binding, Panel, at, veiled
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px


def probability_columns(
    scene: Scene,
    readout: str,
    title: str,
    shares: Iterable[float],
    texts: Sequence[str],
    widths: tuple[int, int],
) -> list[Column]:
    """Bars on a scale of 0 to 1 and their numbers. The last row stacks the bars, if they add up to 1."""
    bars = [(float(share), index) for index, share in enumerate(shares)]
    rows = [(bar,) for bar in bars] + [
        tuple(bars) if math.isclose(sum(share for share, _ in bars), 1) else None
    ]
    covered = readout in scene.script.covered
    return [
        Column(title, [Cell(bars=() if covered else row) for row in rows], widths[0], LEFT),
        Column(None, [Cell(veiled(scene, readout, text), bold=True) for text in texts], widths[1]),
    ]


def _with_shift(scene: Scene, shift: float) -> Scene:
    check_number("c", shift, -MAX_LOGIT, MAX_LOGIT)
    return changed(scene, "softmax", shift=shift)


def overflow_controls(panel: Panel) -> QWidget:
    shift: Binding[float] = Binding(lambda scene: scene.softmax.shift, _with_shift)
    name = tr("Add c to every logit")
    return group(
        control_label(name),
        (Slider(panel, name, shift, evenly(-1000, 1000, 10)), 1),
        NumberField(panel, name, shift, width=90),
        Segmented(panel, at("softmax.precision"), {"float32": "float32", "float64": "float64"}),
        gap=12,
    )


def _as_numpy_prints(value: float) -> str:
    return show(float(value)).replace("∞", "inf")


class _Explained(Panel):
    """A wide table over a few sentences."""

    def __init__(self, player: Player, header_lines: int, sentences: int) -> None:
        super().__init__(player)
        self.table = LogitTable(player, header_lines)
        self.sentences = [Label(size=min(look().body, px(20)), lines=3) for _ in range(sentences)]
        words = Card(row(*((sentence, 1) for sentence in self.sentences), gap=24))
        self.setLayout(column((Card(column(self.table)), 1), words))


class OverflowPanel(_Explained):
    def __init__(self, player: Player) -> None:
        super().__init__(player, header_lines=2, sentences=2)

    def draw(self, scene: Scene) -> None:
        view, c = scene.softmax, colours()
        naive, stable = naive_and_stable(scene.logits.values.values, view.shift, view.precision)
        exact = scene.logits.predict().a
        naive_right, stable_right = (
            np.allclose(steps.probabilities, exact, rtol=0, atol=5e-4) for steps in (naive, stable)
        )
        titles = [
            f"{tr('Naive')}\nz + c",
            "\ne^(z + c)",
            "\na",
            f"{tr('Stable')}\nz + c − max",
            "\ne^(z + c − max)",
            "\na",
        ]
        cells = self._steps(scene, "naive", naive) + self._steps(scene, "stable", stable)
        widths = (130, 125, 100, 170, 205, 100)
        columns = [Column(*parts) for parts in zip(titles, cells, widths, strict=True)]
        self.table.show_logits((150, 130, 100), columns, tr("Sum"))
        limit = f"{math.log(np.finfo(view.precision).max):.1f}"
        if naive_right:
            first = tr(
                "Naive softmax works here. In {type} it overflows once a logit passes {limit}.",
                type=view.precision,
                limit=limit,
            )
        elif naive.total == math.inf:
            first = tr(
                "Naive softmax fails: in {type}, an exponential or their sum is inf beyond e^{limit}, "
                "and inf / inf is NaN.",
                type=view.precision,
                limit=limit,
            )
        else:
            first = tr(
                "Naive softmax fails: these numbers lose their digits in {type}, and 0 / 0 is NaN.",
                type=view.precision,
            )
        if stable_right:
            second = tr(
                "Subtracting the maximum changes no probability, and makes the largest exponential exactly 1."
            )
        else:
            second = tr(
                "Even this fails: {type} cannot hold the shifted logits themselves accurately.",
                type=view.precision,
            )
        self.sentences[0].show_text(
            veiled(scene, "naive", first),
            c.ink if naive_right or "naive" in scene.script.covered else c.warning,
        )
        self.sentences[1].show_text(veiled(scene, "stable", second), c.ink if stable_right else c.warning)

    def _steps(self, scene: Scene, readout: str, steps: MachineSoftmax) -> list[list[Cell]]:
        def cells(values: Iterable[float], bold: bool = False) -> list[Cell]:
            if readout in scene.script.covered:
                return [Cell("?") for _ in values]
            return [
                Cell(_as_numpy_prints(v), bold=bold, colour=None if math.isfinite(v) else colours().warning)
                for v in values
            ]

        a = steps.probabilities.tolist()
        return [
            cells(steps.inputs),
            cells([*steps.exponentials, steps.total]),
            cells([*a, sum(a)], bold=True),
        ]


class ComparePanel(_Explained):
    def __init__(self, player: Player) -> None:
        super().__init__(player, header_lines=1, sentences=3)

    def draw(self, scene: Scene) -> None:
        z, prediction, c = scene.logits.values.values, scene.logits.predict(), colours()
        logs, shares = log_sigmoid(z), divide_by_sum(z)
        sigmoid_texts = [show_exp(log) for log in (*logs, np.logaddexp.reduce(logs))]
        valid = (shares >= 0) & (shares <= 1)
        share_texts = [*map(show, shares.tolist()), "1.000" if np.isfinite(shares).all() else "NaN"]
        division = probability_columns(
            scene, "division", tr("Divide by the sum"), np.where(valid, shares, 0), share_texts, (150, 110)
        )
        for cell, is_valid in zip(division[1].cells, valid, strict=False):
            cell.colour = None if is_valid else c.warning
        gap = Column("", [], 20)
        columns = [
            gap,
            *probability_columns(
                scene,
                "softmax",
                tr("Softmax a"),
                prediction.a,
                [*prediction.probability_texts, "1.000"],
                (150, 110),
            ),
            gap,
            *probability_columns(
                scene, "sigmoid", tr("Sigmoid per class"), np.exp(logs), sigmoid_texts, (150, 110)
            ),
            gap,
            *division,
        ]
        self.table.show_logits((150, 150, 90), columns, tr("Sum"))
        self.sentences[0].setText(tr("Softmax: one slider moves every bar, and they always add up to 1."))
        self.sentences[1].setText(
            veiled(
                scene,
                "sigmoid",
                tr("Sigmoids: one slider moves one bar, and nothing makes them add up to 1."),
            )
        )
        if (z >= 0).all() and valid.all():
            self.sentences[2].show_text(
                veiled(
                    scene, "division", tr("Plain division works only while no score is negative. Try one.")
                ),
                c.ink,
            )
        else:
            self.sentences[2].show_text(
                veiled(
                    scene,
                    "division",
                    tr("Plain division fails: negative scores or a zero sum give no sensible probabilities."),
                ),
                c.warning,
            )
