"""How do predictions compare, and how does a batch average?"""

import math

from explorer.limits import MAX_PREDICTIONS
from explorer.notation.numbers import show_exact
from explorer.notation.prediction import Prediction, mean_loss_text, summand_texts
from explorer.scenes.batch import chosen_cell
from explorer.scenes.logits import renamed
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Button, Choice, Segmented, Stepper, Toggle
from explorer.ui.controls.fields import Field
from explorer.ui.controls.formula import Formula, Fraction, Grey, Line, Part
from explorer.ui.controls.label import Label, caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.controls.table import Cell, Column, NumberTable, class_column
from explorer.ui.drawing import CENTRE
from explorer.ui.language import tr
from explorer.ui.pages.batch_table import BatchTable, true_class
from explorer.ui.pages.common import hero, names_of, short, toolbar
from explorer.ui.pages.logit_table import LOGIT_STOPS, checked_name
from explorer.ui.panel import Binding, Panel, at, veiled
from explorer.ui.player import Player
from explorer.ui.plots.loss_curve import Dot, LossCurve
from explorer.ui.theme import colours, look, px
from explorer.values import replace


def _cell(scene: Scene) -> tuple[int, int]:
    return chosen_cell(scene.batch, scene.loss)


def _chosen_value(scene: Scene) -> float:
    return float(scene.batch.values.values[_cell(scene)])


_CLASSES: Binding[int] = Binding(
    lambda s: len(s.batch.names), lambda s, count: replace(s, batch=s.batch.with_classes(count))
)
_COUNT: Binding[int] = Binding(
    lambda s: len(s.batch.values), lambda s, count: replace(s, batch=s.batch.with_examples(count))
)
_KIND = Binding(lambda s: s.batch.kind, lambda s, kind: replace(s, batch=s.batch.as_kind(kind)))
_SHARE: Binding[float] = Binding(
    _chosen_value, lambda s, share: replace(s, batch=s.batch.with_share(*_cell(s), share))
)
_LOGIT: Binding[float] = Binding(
    _chosen_value, lambda s, z: replace(s, batch=s.batch.with_value(*_cell(s), z))
)
_TRUE_CLASS: Binding[int | None] = Binding(
    lambda s: true_class(s.batch.targets.values[_cell(s)[0]]),
    lambda s, index: replace(s, batch=s.batch.with_true_class(_cell(s)[0], index or 0)),
)


class LossPage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        count = Stepper(self, tr("Predictions"), _COUNT, range(1, MAX_PREDICTIONS + 1))
        bar = toolbar(self, _CLASSES, self.control(count, "options"))
        self.table, self.formula = BatchTable(self.store), Formula(tr("Cross-entropy"), 23)
        self.name = Field(tr("Class name"), self._rename, look().control)
        self.name.setFixedSize(px(84), px(32))
        self.name.setMaxLength(200)
        self.legend = Label(size=look().tiny, colour=colours().muted)
        normalise = Button(
            tr("Normalise"),
            lambda: self.store.edit(lambda s: replace(s, batch=s.batch.normalised())),
            height=28,
        )
        self.normalise = normalise
        kinds = {"probabilities": tr("Probabilities"), "logits": tr("Logits")}
        strip = group(
            self.name,
            (
                self.when(
                    lambda s: s.batch.kind != "logits",
                    Slider(self, tr("Probability"), _SHARE, evenly(0, 1, 0.01)),
                ),
                1,
            ),
            (
                self.when(
                    lambda s: s.batch.kind == "logits", Slider(self, tr("Logit z"), _LOGIT, LOGIT_STOPS)
                ),
                1,
            ),
            control_label(tr("True class")),
            Choice(
                self,
                tr("True class"),
                _TRUE_CLASS,
                lambda s: dict(enumerate(short(name, 12) for name in names_of(s.batch.names))),
            ),
            self.control(Segmented(self, _KIND, kinds), "options"),
            self.control(Toggle(self, tr("Edit targets y"), at("loss.edit_targets")), "options"),
            gap=8,
        )
        matrix = Card(
            column((self.table, 1), row((self.legend, 1), normalise), self.control(strip), gap=3), down=8
        )
        left = column((matrix, 6), (Card(row(self.formula), down=2), 1), gap=8)
        self.setLayout(column(bar, (row((left, 5), (self._side(), 2)), 1), gap=8))

    def _side(self) -> Card:
        self.cost, self.mean = hero("cost"), Formula(tr("Cost J"), 20)
        self.mean.setFixedHeight(px(58))
        self.curve, self.label_table = (
            LossCurve(),
            NumberTable(tr("Label and prediction"), header_lines=2, size=look().small),
        )
        self.label_note = caption(lines=2)
        plots = {"curve": tr("Loss curve"), "label": tr("Label and prediction")}
        side = column(
            column(caption(tr("Cost J, the mean loss")), self.cost, self.mean, gap=0),
            self.control(Segmented(self, at("loss.plot"), plots), "options"),
            (self.when(lambda s: s.loss.plot == "curve", self.curve), 1),
            (self.when(lambda s: s.loss.plot == "label", self.label_table), 1),
            self.when(lambda s: s.loss.plot == "label", self.label_note),
            gap=6,
        )
        return Card(side)

    def _rename(self, text: str) -> bool:
        return self.store.edit(
            lambda s: changed(s, "batch", names=renamed(s.batch.names, _cell(s)[1], checked_name(text))),
            self.name,
        )

    def draw(self, scene: Scene) -> None:
        predictions, (example, index), c = scene.batch.predictions(), _cell(scene), colours()
        self.table.show_batch(scene, predictions)
        self.name.show_text(names_of(scene.batch.names)[index])
        uneven = ", ".join(str(number) for number, p in enumerate(predictions, 1) if not p.normalised)
        self.normalise.setVisible(bool(uneven) and not look().figure)
        if uneven:
            self.legend.show_text(tr("Not adding up to 1: column {numbers}.", numbers=uneven), c.warning)
        else:
            self.legend.show_text(tr("A frame marks the true class, and ▸ the predicted one."), c.muted)
        self.formula.show_lines(*_written_loss(scene, predictions[example], example))
        self.cost.setText(veiled(scene, "cost", mean_loss_text(predictions)))
        self.mean.show_lines(_written_mean(scene, predictions))
        if scene.loss.plot == "label":
            self._draw_label(scene, predictions[example], example)
            return
        dots = [Dot(p.loss, true_class(p.y), str(number)) for number, p in enumerate(predictions, 1)]
        title = tr("product of each a to the power y") if any(dot.true_class is None for dot in dots) else ""
        cost = None if "cost" in scene.script.covered else sum(p.loss / len(dots) for p in predictions)
        self.curve.show_dots([] if "loss" in scene.script.covered else dots, cost, title)

    def _draw_label(self, scene: Scene, prediction: Prediction, example: int) -> None:
        winner = prediction.winners[0]
        label = [Cell(show_exact(y, 3), framed=y > 0, bold=y > 0) for y in prediction.y.tolist()]
        hardmax = [
            Cell(
                veiled(scene, "verdict", str(int(k == winner))),
                pointed=k == winner and "verdict" not in scene.script.covered,
            )
            for k in range(len(label))
        ]
        slopes = prediction.gradient_texts if prediction.normalised else ["—"] * len(label)
        self.label_table.show_columns(
            [
                class_column(tr("Column {number}", number=example + 1), names_of(scene.batch.names), 1.2),
                Column(tr("Label y"), label, 0.95, CENTRE),
                Column(tr("Hardmax"), hardmax, 1.1, CENTRE),
                Column("∂L/∂z", [Cell(text) for text in slopes], 1.05),
            ]
        )
        sums_to_one = math.isclose(prediction.y.sum(), 1)
        self.label_note.setText(
            tr(
                "The label is given; hardmax is the model's guess. ∂L/∂z = {formula}",
                formula="a − y" if sums_to_one else "(Σy)·a − y",
            )
        )


def _written_loss(scene: Scene, prediction: Prediction, example: int) -> list[Line]:
    """−Σ y ln a term by term, on two lines when there are many."""
    terms: list[Part] = []
    for index, (y, a) in enumerate(zip(prediction.y.tolist(), prediction.logarithm_texts(), strict=True)):
        term = f"{' + ' if index else ''}{show_exact(y, 9)}·ln {a}"
        terms.append(term if y else Grey(term))
    start = f"L{'₁₂₃₄₅₆₇₈'[example]} = −Σ y ln a = −("
    end = f") ≈ {veiled(scene, 'loss', prediction.loss_text)}"
    cut = (len(terms) - 1) // 2
    return (
        [[start, *terms, end]] if len(terms) <= 3 else [[start, *terms[:cut]], ["     ", *terms[cut:], end]]
    )


def _written_mean(scene: Scene, predictions: list[Prediction]) -> Line:
    if len(predictions) > 3 or "loss" in scene.script.covered:
        return [
            "J = ",
            Fraction(
                [f"L₁ + … + L{'₁₂₃₄₅₆₇₈'[len(predictions) - 1]}" if len(predictions) > 2 else "Σ L"],
                [str(len(predictions))],
            ),
        ]
    return ["J ≈ ", Fraction([" + ".join(summand_texts(predictions))], [str(len(predictions))])]
