"""The cards of Why −ln. Of ten animals seven are cats, and the likelihood peaks where the cost is lowest."""

from typing import ClassVar, Literal

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.likelihood import (
    ANIMALS,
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
from explorer.ui.live.binding import bind, option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.loss.animals_chart import FACES, AnimalsChart
from explorer.ui.pages.loss.peak_plot import PeakPlot
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly

_PROBABILITY = bind(ANIMALS, lambda animals: animals.probability, Animals.with_probability)
_COUNT = option(ANIMALS, lambda animals: animals.count)
_COUNT_NAMES: dict[Literal[10, 2000], Text] = {10: "10", 2000: "2000"}
# The top of the cost's axis.
_HIGHEST_COST = 2.5


def _read(scene: Scene) -> Likelihood:
    return read_likelihood(scene[ANIMALS], scene.cover)


def animals_strip(panel: Panel) -> QWidget:
    """The strip that sets the model's probability of cat, and the number of animals."""
    count = segmented(panel, _COUNT, _COUNT_NAMES)
    stops = evenly(LOWEST_PROBABILITY, HIGHEST_PROBABILITY, 0.01)
    slider = slider_with_field(panel, Message("The model's probability of cat"), _PROBABILITY, stops)
    layout = row((slider, 1), row(control_label(panel.look, Message("Animals")), count), gap=30)
    return panel.control(Plate(panel.look, layout, across=18, height=56))


class AnimalsCard(Card):
    """The card with the animals' faces, and the probability that the model gives to each."""

    id = "animals"
    title = Message("Seven cats in ten")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = AnimalsChart(self.look)
        self.lay_out(column(self.chart))

    def draw(self, scene: Scene) -> None:
        reading = _read(scene)
        self.chart.show_probabilities(reading.cat_text, reading.dog_text)
        if reading.animals.count == FACES:
            line = Message("Each number is the probability that the model gives to the true label.")
        else:
            line = Message("Each face stands for 200 animals.")
        self.heading.line.show_text(line)
        self.heading.line_is_needed = reading.animals.count != FACES

    def numbers(self, scene: Scene) -> Numbers:
        reading = _read(scene)
        return [
            [Message("Class"), Message("Animals"), Message("Probability")],
            [Message("cat"), str(reading.animals.cats), reading.cat_text],
            [Message("dog"), str(reading.animals.dogs), reading.dog_text],
        ]


class _PeakCard(Card):
    """The base of the two cards with a formula over a curve, whose best point is at the share of cats."""

    line: ClassVar[Message]
    # The label of the curve's best point.
    best_label: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line, lines=2)
        look = self.look
        self.plot = PeakPlot(look, self.title, context.motion)
        self.formula = Formula(look, self.title, place=0)
        self.formula.setFixedHeight(look.px(62))
        self.note = Label(look, size=look.small, bold=True)
        as_one_step(self.store, self.plot.handle)
        self.plot.handle.moved.connect(self._drag_to)
        self.lay_out(column(self.formula, self.note, (self.plot, 1), gap=0))

    def _drag_to(self, probability: float) -> None:
        allowed = min(max(probability, LOWEST_PROBABILITY), HIGHEST_PROBABILITY)
        self.change(_PROBABILITY, allowed, self, repeats=True)

    def show_curve(
        self, reading: Likelihood, values: Floats, present: float, top: float, y_title: Text = ""
    ) -> None:
        """Plot `values` against the probability of cat, with a dot at the `present` one."""
        self.plot.show_titles(Message("probability of cat"), y_title)
        self.plot.show_bounds(Bounds(0, 1, 0, top))
        probabilities = reading.probabilities
        self.plot.best_label = self.best_label
        if self.store.scene.cover.hides(BEST):
            # Only the dot is left, so that a student has to search for the best point.
            probabilities = np.empty(0)
            values = np.empty(0)
            self.plot.best_label = ""
        dot = (reading.animals.probability, present)
        self.plot.show_curve(probabilities, values, dot, reading.cat_text, axis=SHARES, mark=0)

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class LikelihoodCard(_PeakCard):
    """The card with the likelihood, which is the product of the animals' probabilities."""

    id = "likelihood"
    title = Message("Likelihood P")
    line = Message("The likelihood is the product of all these probabilities.")
    best_label = Message("maximum at 0.7")

    def draw(self, scene: Scene) -> None:
        reading = _read(scene)
        y_title = Message("in units of {unit}", unit=reading.unit) if reading.unit else ""
        top = 1.2 * float(reading.likelihoods.max())
        self.show_curve(reading, reading.likelihoods, reading.likelihood, top, y_title)
        self.formula.show_lines(reading.written_likelihood)
        note: Text = ""
        if reading.underflowed_text:
            note = Message("In float64 it underflows to {value}.", value=reading.underflowed_text)
        self.note.show_text(note, self.look.colours.warning)


class MeanCostCard(_PeakCard):
    """The card with the cost, which is the mean of −ln of the animals' probabilities."""

    id = "mean-cost"
    title = Message("Cost J")
    full_title = Message("Cost J of the ten animals")
    line = Message("−ln turns the product into a sum of losses. Their mean is the cost.")
    best_label = Message("minimum at 0.7")

    def draw(self, scene: Scene) -> None:
        reading = _read(scene)
        self.show_curve(reading, reading.costs, reading.cost, _HIGHEST_COST)
        self.formula.show_lines(reading.written_cost)
        note = Message("It is the same as for ten animals.") if reading.underflowed_text else ""
        self.note.show_text(note, self.look.colours.good)
