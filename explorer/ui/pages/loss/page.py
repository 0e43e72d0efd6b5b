"""What does a mistake cost, and why?"""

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
from explorer.ui.pages.loss.compare import CompareCard, CostCard, CurveCard
from explorer.ui.pages.loss.distributions import GuessCard, SplitCard, TargetCard, target_strip
from explorer.ui.pages.loss.likelihood import AnimalsCard, LikelihoodCard, MeanCostCard, animals_strip
from explorer.ui.pages.loss.predictions import PredictionsCard
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import Plate, column, group, row


def _count(panel: Panel) -> QWidget:
    count = bind(BATCH, lambda batch: len(batch.values), Batch.with_examples)
    return panel.control(
        Stepper(panel, Message("Predictions"), count, range(1, MAX_PREDICTIONS + 1)), "options"
    )


def _compare(view: View) -> QBoxLayout:
    cards = row((view.card(CompareCard), 750), (view.card(CurveCard), 496))
    mean = Formula(view.look, Message("Cost J"), place=1)
    view.watch(lambda scene: mean.show_lines(read_cost(scene[BATCH], scene.cover).written_with_result))
    squared = OnOffSwitch(
        view, Message("Squared loss too"), option(LOSS_OPTIONS, lambda options: options.squared)
    )
    strip = row(_count(view), view.control(squared, "options"), (mean, 1), gap=24)
    return column((cards, 1), Plate(view.look, strip, across=18, down=2, height=72))


def _batch(view: View) -> QBoxLayout:
    return row((view.card(PredictionsCard), 5), (view.card(CostCard), 2))


def _why_ln(view: View) -> QBoxLayout:
    animals, likelihood, cost = map(view.card, (AnimalsCard, LikelihoodCard, MeanCostCard))
    Link(view, "→", likelihood)
    Link(view, "→", cost)
    return column((row((animals, 38), (likelihood, 43), (cost, 43)), 1), animals_strip(view))


def _two_distributions(view: View) -> QBoxLayout:
    return column(
        (row(*((view.card(kind), 1) for kind in (TargetCard, GuessCard, SplitCard))), 1), target_strip(view)
    )


def _toolbar(panel: Panel) -> list[QWidget]:
    classes = bind(BATCH, lambda batch: len(batch.names), Batch.with_classes)
    count = panel.when(lambda scene: scene.view == "batch", group(_count(panel)))
    return [count, classes_stepper(panel, classes, lambda scene: scene.view != "why-ln")]


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if {"animals", "likelihood", "mean-cost"} & set(cards):
        return [animals_strip(view)]
    return [target_strip(view)] if {"target", "guess", "split"} & set(cards) else []


PAGE = Page(
    cards=(
        *(CompareCard, CurveCard, PredictionsCard, CostCard),
        *(AnimalsCard, LikelihoodCard, MeanCostCard, TargetCard, GuessCard, SplitCard),
    ),
    views={"compare": _compare, "batch": _batch, "why-ln": _why_ln, "two-distributions": _two_distributions},
    toolbar=_toolbar,
    strips=_strips,
)
