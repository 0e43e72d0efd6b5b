"""The Loss page: its cards, and how each view arranges them."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH, Batch
from explorer.topics.loss.readings import read_cost
from explorer.topics.loss.state import LOSS_OPTIONS
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.live.binding import bind, option
from explorer.ui.live.controls import OnOffSwitch, Stepper
from explorer.ui.live.panel import Panel
from explorer.ui.pages.loss.compare import CompareCard
from explorer.ui.pages.loss.confidence import view as confidence
from explorer.ui.pages.loss.cost import CostCard, CurveCard
from explorer.ui.pages.loss.distributions import PredictionCard, TargetCard, target_strip
from explorer.ui.pages.loss.likelihood import AnimalsCard, LikelihoodCard, MeanCostCard, animals_strip
from explorer.ui.pages.loss.predictions import PredictionsCard
from explorer.ui.pages.loss.split import SplitCard
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import Plate, column, group, row


def _example_stepper(panel: Panel) -> QWidget:
    """The control for the number of predictions."""
    count = bind(BATCH, lambda batch: batch.example_count, Batch.with_examples)
    stepper = Stepper(panel, Message("Predictions"), count, range(1, MAX_PREDICTIONS + 1))
    return panel.control(stepper, "options")


def _compare(view: View) -> QBoxLayout:
    cards = row((view.card(CompareCard), 750), (view.card(CurveCard), 496))
    return column((cards, 1), _compare_strip(view))


def _compare_strip(view: View) -> QWidget:
    """The strip under Compare, with its two options and the cost written out."""
    mean = Formula(view.look, Message("Cost J"), place=1)
    view.watch(lambda scene: mean.show_lines(read_cost(scene[BATCH], scene.cover).written_with_result))
    shows_squared = option(LOSS_OPTIONS, lambda options: options.squared)
    switch = OnOffSwitch(view, Message("Show squared loss"), shows_squared)
    layout = row(_example_stepper(view), view.control(switch, "options"), (mean, 1), gap=24)
    return Plate(view.look, layout, across=18, down=2, height=72)


def _batch(view: View) -> QBoxLayout:
    return row((view.card(PredictionsCard), 5), (view.card(CostCard), 2))


def _why_ln(view: View) -> QBoxLayout:
    animals = view.card(AnimalsCard)
    likelihood = view.card(LikelihoodCard)
    cost = view.card(MeanCostCard)
    Link(view, "→", likelihood)
    Link(view, "→", cost)
    cards = row((animals, 38), (likelihood, 43), (cost, 43))
    return column((cards, 1), animals_strip(view))


def _two_distributions(view: View) -> QBoxLayout:
    cards = row((view.card(TargetCard), 1), (view.card(PredictionCard), 1), (view.card(SplitCard), 1))
    return column((cards, 1), target_strip(view))


def _toolbar(panel: Panel) -> list[QWidget]:
    class_count = bind(BATCH, lambda batch: len(batch.names), Batch.with_classes)
    examples = panel.when(lambda scene: scene.view == "batch", group(_example_stepper(panel)))
    classes = classes_stepper(panel, class_count, lambda scene: scene.view not in ("why-ln", "confidence"))
    return [examples, classes, *confidence.toolbar(panel)]


def _strips(view: View, card_ids: Collection[str]) -> list[QWidget]:
    """The strip of controls that goes under these cards, when a lesson shows them without their view."""
    if any(card.id in card_ids for card in (AnimalsCard, LikelihoodCard, MeanCostCard)):
        return [animals_strip(view)]
    if any(card.id in card_ids for card in (TargetCard, PredictionCard, SplitCard)):
        return [target_strip(view)]
    return confidence.strips(view, card_ids)


PAGE = Page(
    cards=(
        CompareCard,
        CurveCard,
        PredictionsCard,
        CostCard,
        AnimalsCard,
        LikelihoodCard,
        MeanCostCard,
        TargetCard,
        PredictionCard,
        SplitCard,
        *confidence.CARDS,
    ),
    views={
        "compare": _compare,
        "batch": _batch,
        "why-ln": _why_ln,
        "two-distributions": _two_distributions,
        "confidence": confidence.arrange,
    },
    toolbar=_toolbar,
    footer=confidence.footer,
    strips=_strips,
)
