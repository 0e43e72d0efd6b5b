"""How do scores become probabilities, and what does a mistake cost?"""

from explorer.notation.numbers import show_exact
from explorer.notation.prediction import LogitPrediction
from explorer.scenes.logits import check_temperature
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Choice, Segmented, Toggle
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.formula import Formula, Fraction, Line, Sub, Sup
from explorer.ui.controls.label import Label, caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.controls.table import Cell, Column
from explorer.ui.drawing import RIGHT
from explorer.ui.language import tr
from explorer.ui.pages.common import exponent_text, hero, names_of, prediction_words, short, toolbar
from explorer.ui.pages.logit_table import CLASS_COUNT, LogitTable
from explorer.ui.pages.softmax_extras import (
    ComparePanel,
    OverflowPanel,
    overflow_controls,
    probability_columns,
)
from explorer.ui.panel import Binding, Panel, Switch, at, veiled
from explorer.ui.player import Player
from explorer.ui.plots.logit_plots import SweepPlot
from explorer.ui.plots.loss_curve import Dot, LossCurve
from explorer.ui.theme import colours, look, px

_WIDTHS, _PRESENTING_WIDTHS = (136, 172, 84, 110, 114, 88), (152, 134, 90, 124, 100, 102)
_TEMPERATURES = [*evenly(0, 2, 0.05), *evenly(2.25, 5, 0.25), 6, 8, 10]


def _with_temperature(scene: Scene, temperature: float) -> Scene:
    check_temperature(temperature)
    return changed(scene, "softmax", temperature=temperature + 0.0)


def _with_more(scene: Scene, more: bool) -> Scene:
    return changed(scene, "softmax", more=more, panel=scene.softmax.panel if more else "basics")


class SoftmaxPage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        more = Toggle(self, tr("More") + " ▾", Binding(lambda scene: scene.softmax.more, _with_more))
        bar = toolbar(self, CLASS_COUNT, self.control(more, "options"))
        names = {"basics": tr("Temperature"), "overflow": tr("Overflow"), "compare": tr("Other ways")}
        temperature: Binding[float] = Binding(lambda scene: scene.softmax.temperature, _with_temperature)
        heat = group(
            control_label(tr("Temperature T")),
            (Slider(self, tr("Temperature T"), temperature, _TEMPERATURES), 1),
            NumberField(self, tr("Temperature T"), temperature),
            (control_label(tr("Towards 0, softmax hardens into hardmax.")), 1),
            gap=12,
        )
        options = group(
            self.control(Segmented(self, at("softmax.panel"), names), "options"),
            (self.when(lambda scene: scene.softmax.panel == "basics", heat), 10),
            (self.when(lambda scene: scene.softmax.panel == "overflow", overflow_controls(self)), 10),
            None,
            gap=20,
        )
        panels = {"basics": _Basics, "overflow": OverflowPanel, "compare": ComparePanel}
        body = self.add(Switch(player, lambda scene: scene.softmax.panel, lambda key: panels[key](player)))
        self.setLayout(
            column(bar, self.control(options, "", lambda scene: scene.softmax.more), (body, 1), gap=8)
        )


class _Basics(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.table = LogitTable(player)
        self.probability, self.logarithm = Formula(tr("Softmax a")), Formula(tr("Loss"))
        self.rounding = Label(size=look().tiny, colour=colours().muted, align=RIGHT)
        self.title, self.loss, self.verdict = (
            caption(),
            hero("loss"),
            Label(size=min(look().body, px(20)), lines=2),
        )
        self.curve, self.sweep, self.sweep_note = (
            LossCurve(),
            SweepPlot(),
            caption(lines=2 + look().presenting),
        )
        swept: Binding[int] = Binding(
            lambda scene: min(scene.softmax.swept, len(scene.logits.names) - 1), at("softmax.swept").set
        )
        choice = Choice(
            self, tr("Sweep a logit"), swept, lambda scene: dict(enumerate(names_of(scene.logits.names)))
        )

        def sweeping(scene: Scene) -> bool:
            return scene.softmax.plot == "sweep"

        side = column(
            column(self.title, self.loss, self.verdict, gap=0),
            self.control(
                Segmented(self, at("softmax.plot"), {"loss": tr("Loss curve"), "sweep": tr("Sweep a logit")}),
                "options",
            ),
            (self.when(lambda scene: not sweeping(scene), self.curve), 1),
            (self.when(sweeping, self.sweep), 1),
            self.when(sweeping, group((self.sweep_note, 1), self.control(choice))),
            gap=6,
        )
        formulas = Card(row((self.probability, 3), (self.logarithm, 2), gap=24), down=4)
        left = column((Card(column(self.table, self.rounding, gap=0), down=9), 7), (formulas, 2))
        self.setLayout(row((left, 11), (Card(side, across=16), 4)))

    def draw(self, scene: Scene) -> None:
        temperature, logits = scene.softmax.temperature, scene.logits
        prediction, names, covered = logits.predict(temperature), names_of(logits.names), scene.script.covered
        self._draw_table(scene, prediction)
        self._draw_formulas(scene, prediction, short(names[logits.target], 10))
        plain = temperature == 1
        self.title.setText(
            tr("Cross-entropy loss")
            if plain
            else tr("Cross-entropy loss at T = {value}", value=show_exact(temperature))
        )
        self.loss.setText(veiled(scene, "loss", prediction.loss_text))
        self.verdict.setText(
            ""
            if {"softmax", "hardmax"} & set(covered)
            else prediction_words(prediction, names, logits.target)
        )
        if scene.softmax.plot == "loss":
            self.curve.show_dots(
                [] if {"softmax", "loss"} & set(covered) else [Dot(prediction.loss, logits.target)]
            )
            return
        self.sweep.show_sweep(logits, min(scene.softmax.swept, len(names) - 1), temperature)
        gap = "\N{NO-BREAK SPACE}".join(["z₂", "−", "z₁"] if scene.softmax.swept else ["z₁", "−", "z₂"])
        sigmoid = tr("Two classes: this is the sigmoid of {gap}.", gap=gap if plain else f"({gap})/T")
        self.sweep_note.setText(
            sigmoid if len(names) == 2 and temperature else tr("Softmax glides. Hardmax (dashed) jumps.")
        )

    def _draw_table(self, scene: Scene, prediction: LogitPrediction) -> None:
        *exponentials, total = prediction.exponential_texts()
        cells = [Cell(veiled(scene, "exp", text)) for text in exponentials] + [
            Cell(veiled(scene, "sum", total))
        ]
        winner = [float(index == prediction.winners[0]) for index in range(len(exponentials))]
        name, slider, typed, exponential, bar, share = _PRESENTING_WIDTHS if look().presenting else _WIDTHS
        columns = [
            Column("eᶻ" if scene.softmax.temperature == 1 else "e^(z/T)", cells, exponential),
            Column("", [], 12),
            *probability_columns(
                scene,
                "softmax",
                tr("Softmax a"),
                prediction.a,
                [*prediction.probability_texts, "1.000"],
                (bar, share),
            ),
            Column("", [], 12),
            *probability_columns(
                scene, "hardmax", tr("Hardmax"), winner, [*(f"{a:.0f}" for a in winner), "1"], (bar, 26)
            ),
        ]
        self.table.show_logits((name, slider, typed), columns, tr("Sum"))
        notes = []
        if prediction.rounded_sum and "softmax" not in scene.script.covered:
            notes.append(tr("The rounded values add up to {total}.", total=prediction.rounded_sum))
        if len(prediction.winners) > 1:
            notes.append(tr("Hardmax gives a tie to the first."))
        self.rounding.setText(" ".join(notes))

    def _draw_formulas(self, scene: Scene, prediction: LogitPrediction, name: str) -> None:
        temperature = scene.softmax.temperature
        z = veiled(
            scene, "logits", exponent_text(float(scene.logits.values.values[prediction.target]), temperature)
        )
        result = veiled(scene, "softmax", prediction.probability_texts[prediction.target])
        line: Line = [
            "a",
            Sub(name),
            " = ",
            Fraction(["e", Sup(z)], ["Σ e", Sup("z" if temperature == 1 else "z/T")]),
        ]
        if temperature == 0:
            line = ["a", Sub(name), f" → {result}   (T → 0)"]
        elif fraction := prediction.fraction():
            above, below = veiled(scene, "exp", fraction[0]), veiled(scene, "sum", fraction[1])
            line = [*line, " ≈ ", Fraction([above], [below]), f" ≈ {result}"]
        else:
            line = [*line, f" ≈ {result}"]
        self.probability.show_lines(line)
        a = veiled(scene, "softmax", prediction.logarithm_texts()[prediction.target])
        self.logarithm.show_lines(
            ["L = −ln a", Sub(name)], [f"   ≈ −ln {a} ≈ {veiled(scene, 'loss', prediction.loss_text)}"]
        )
