"""Ten animals, seven of them cats: the likelihood peaks just where the cost is lowest."""

import math
from typing import ClassVar, Literal

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.checks import check_number
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.likelihood import (
    ANIMALS,
    CAT_SHARE,
    HIGHEST_PROBABILITY,
    LOWEST_PROBABILITY,
    Animals,
    Likelihood,
    read_likelihood,
)
from explorer.topics.loss.state import BEST
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.live.binding import bind, option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.loss.peak_plot import PeakPlot
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly
from explorer.values import replace

_FACES = 10
_CATS = round(_FACES * CAT_SHARE)


def _with_probability(animals: Animals, probability: float) -> Animals:
    check_number(Message("A probability"), probability, LOWEST_PROBABILITY, HIGHEST_PROBABILITY)
    return replace(animals, probability=probability)


_PROBABILITY = bind(ANIMALS, lambda animals: animals.probability, _with_probability)


def _read(scene: Scene) -> Likelihood:
    return read_likelihood(scene[ANIMALS], scene.cover)


def animals_strip(panel: Panel) -> QWidget:
    counts: dict[Literal[10, 2000], Text] = {10: "10", 2000: "2000"}
    count = segmented(panel, option(ANIMALS, lambda animals: animals.count), counts)
    slider = slider_with_field(
        panel,
        Message("The model's probability of cat"),
        _PROBABILITY,
        evenly(LOWEST_PROBABILITY, HIGHEST_PROBABILITY, 0.01),
    )
    layout = row((slider, 1), row(control_label(panel.look, Message("Animals")), count), gap=30)
    return panel.control(Plate(panel.look, layout, across=18, height=56))


class _AnimalsChart(LayeredChart):
    """Ten faces, each over the probability that the model gives to what it is."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Animals"))
        self._factors = ("", "")

    def show_factors(self, factors: tuple[str, str]) -> None:
        self._factors = factors
        self.update()

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        across = 5 if self.width() > 1.6 * self.height() else 4
        width = self.width() / across
        height = self.height() / math.ceil(_FACES / across)
        radius = min(width * 0.32, (height - 2 * look.value) * 0.36)
        centres = []
        for index in range(_FACES):
            line, place = divmod(index, across)
            centres.append(QPointF((place + 0.5) * width, (line + 0.5) * height - look.value * 0.5))
        self.background.paint(canvas, _draw_faces, centres, radius)
        cat, dog = self._factors
        for index, centre in enumerate(centres):
            label = QRectF(centre.x() - width / 2, centre.y() + radius * 1.1, width, look.value * 1.4)
            canvas.write(label, cat if index < _CATS else dog, look.value, align=CENTRE, bold=True)


def _draw_faces(canvas: Canvas, centres: list[QPointF], radius: float) -> None:
    for index, centre in enumerate(centres):
        _draw_face(canvas, centre, radius, is_cat=index < _CATS)


def _draw_face(canvas: Canvas, centre: QPointF, radius: float, is_cat: bool) -> None:
    look, scale = canvas.look, radius / canvas.look.scale
    fur, dark = look.classes[not is_cat], QColor("#1c2330")
    ear = (
        ((0.15, -0.85), (0.9, -1.35), (0.95, -0.25))
        if is_cat
        else ((0.55, -0.85), (1.3, -0.45), (1.25, 0.55), (0.85, 0.4))
    )
    canvas.disc(centre, scale, fur)
    for side in (-1, 1):
        canvas.polygon(
            [centre + QPointF(side * x, y) * radius for x, y in ear], fur if is_cat else fur.darker(135)
        )
        canvas.disc(centre + QPointF(side * 0.36, -0.15) * radius, scale * 0.11, dark)
        for tilt in (0.15, 0.5) if is_cat else ():
            canvas.line(
                centre + QPointF(side * 0.35, 0.3) * radius,
                centre + QPointF(side * 1.15, tilt) * radius,
                dark,
            )
    canvas.disc(centre + QPointF(0, 0.28) * radius, scale * (0.1 if is_cat else 0.2), dark)


class AnimalsCard(Card):
    id = "animals"
    title = Message("Seven cats in ten")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = _AnimalsChart(self.look)
        self.lay_out(column(self.chart))

    def draw(self, scene: Scene) -> None:
        self.chart.show_factors((_read(scene).cat_text, _read(scene).dog_text))
        line = self.look.tr("Under each: the probability that the model gives to what it is.")
        self.heading.line.show_text(
            line if scene[ANIMALS].count == 10 else Message("Each face stands for 200 animals.")
        )

    def numbers(self, scene: Scene) -> Numbers:
        animals, (cat, dog) = scene[ANIMALS], (_read(scene).cat_text, _read(scene).dog_text)
        rows = [
            [Message("cat"), str(animals.cats), cat],
            [Message("dog"), str(animals.count - animals.cats), dog],
        ]
        return [[Message("Class"), Message("Animals"), Message("Probability")], *rows]


class _CurveCard(Card):
    line: ClassVar[Message]
    extreme: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line, lines=2)
        look, self.plot = self.look, PeakPlot(self.look, self.title, context.motion)
        self.formula = Formula(look, self.title, place=0)
        self.formula.setFixedHeight(look.px(62))
        self.note = Label(look, size=look.small, bold=True)
        as_one_step(self.store, self.plot.handle)
        self.plot.handle.moved.connect(
            lambda p: self.change(
                _PROBABILITY, min(max(p, LOWEST_PROBABILITY), HIGHEST_PROBABILITY), self, True
            )
        )
        self.lay_out(column(self.formula, self.note, (self.plot, 1), gap=0))

    def show_curve(
        self, read: Likelihood, values: Floats, now: float, top: float, y_title: Text = ""
    ) -> None:
        self.plot.show_titles(Message("probability of cat"), y_title)
        self.plot.show_bounds(Bounds(0, 1, 0, top))
        is_covered = self.store.scene.cover.hides(BEST)
        self.plot.extreme, shown = "" if is_covered else self.extreme, slice(0 if is_covered else None)
        self.plot.show_curve(
            read.probabilities[shown],
            values[shown],
            (read.animals.probability, now),
            read.cat_text,
            axis=SHARES,
            mark=0,
        )

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class LikelihoodCard(_CurveCard):
    id, title = "likelihood", Message("Likelihood P")
    line = Message("Multiply them all: the chance of exactly these animals.")
    extreme = Message("highest at 0.7")

    def draw(self, scene: Scene) -> None:
        read = _read(scene)
        unit = Message("in units of {unit}", unit=read.unit) if read.unit else ""
        self.show_curve(read, read.likelihoods, read.likelihood, float(read.likelihoods.max()) * 1.2, unit)
        self.formula.show_lines(read.written_likelihood)
        failure = (
            Message("Multiplied out in float64: {value}", value=read.underflowed_text)
            if read.underflowed_text
            else ""
        )
        self.note.show_text(failure, self.look.colours.warning)


class MeanCostCard(_CurveCard):
    id, title = "mean-cost", Message("Cost J")
    full_title = Message("Cost J of the ten animals")
    line = Message("−ln turns the product into a sum. Its mean is the cost.")
    extreme = Message("lowest at 0.7")

    def draw(self, scene: Scene) -> None:
        read = _read(scene)
        self.show_curve(read, read.costs, read.cost, 2.5)
        self.formula.show_lines(read.written_cost)
        self.note.show_text(
            Message("The same as with ten animals") if read.underflowed_text else "", self.look.colours.good
        )
