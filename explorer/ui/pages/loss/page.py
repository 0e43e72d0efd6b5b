"""What does a mistake cost, and why?"""

from PySide6.QtWidgets import QWidget

from explorer.limits import MAX_PREDICTIONS
from explorer.messages import Message
from explorer.topics.loss.batch import BATCH, Batch
from explorer.ui.cards.page import Page
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.live.binding import bind
from explorer.ui.live.controls import Stepper
from explorer.ui.live.panel import Panel
from explorer.ui.pages.loss.cost import CostCard, LabelCard
from explorer.ui.pages.loss.predictions import PredictionsCard
from explorer.ui.widgets.layout import row


def _toolbar(panel: Panel) -> list[QWidget]:
    count = bind(BATCH, lambda batch: len(batch.values), Batch.with_examples)
    return [
        classes_stepper(panel, bind(BATCH, lambda batch: len(batch.names), Batch.with_classes)),
        panel.control(
            Stepper(panel, Message("Predictions"), count, range(1, MAX_PREDICTIONS + 1)), "options"
        ),
    ]


PAGE = Page(
    cards=(PredictionsCard, CostCard, LabelCard),
    views={
        "compare": lambda view: row((view.card(PredictionsCard), 5), (view.card(CostCard), 2)),
        "batch": lambda view: row(view.card(PredictionsCard)),
        "two-distributions": lambda view: row((view.card(PredictionsCard), 5), (view.card(LabelCard), 2)),
    },
    toolbar=_toolbar,
)
