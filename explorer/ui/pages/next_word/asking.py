"""The field for a text, and what is said while the model reads it or is missing."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.next_word.prompts import why_unreadable
from explorer.topics.next_word.tasks import waiting_task
from explorer.ui.live.binding import Binding
from explorer.ui.live.panel import Panel
from explorer.ui.pages.next_word.offer import ModelOffer
from explorer.ui.pages.next_word.service import ModelService
from explorer.ui.style.fonts import text_width
from explorer.ui.widgets.buttons import MainButton
from explorer.ui.widgets.fields import Field


class TextField(Field):
    """As wide as its text, so that what comes next stands right beside it."""

    shortened_at = Qt.TextElideMode.ElideLeft

    def __init__(self, panel: Panel, name: Text, binding: Binding[str], size: int) -> None:
        super().__init__(panel.look, name, lambda text: panel.change(binding, text, self), size)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setReadOnly(panel.look.figure)
        self.textChanged.connect(self.updateGeometry)
        panel.watch(lambda scene: self.show_text(binding.get(scene)))

    def sizeHint(self) -> QSize:
        width = text_width(self.text(), self._size) + self.look.px(26)
        return QSize(max(width, self.look.px(220)), round(self._size * 1.6))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.look.px(120), self.sizeHint().height())


def waiting_words(panel: Panel, text: str) -> Text:
    """What a card says in place of the model's output for a text."""
    if problem := why_unreadable(text):
        return problem
    service = None if panel.look.figure else ModelService.of(panel.store)
    if service is None or service.is_missing:
        return (service and service.problem) or Message(
            "This needs the model itself. The stored examples work without it."
        )
    return Message("The model is reading…") if service.is_loaded else Message("Loading the model…")


def offer_the_model(panel: Panel) -> None:
    window = panel.window()
    if not any(offer.isVisible() for offer in window.findChildren(ModelOffer)):
        ModelOffer(window, panel.look, panel.store.clock, ModelService.of(panel.store)).open()


class GetTheModel(MainButton):
    """The offer comes by itself when the model is first missed, and after that only through this button."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Get the model…"), lambda: offer_the_model(panel), height=30)
        self._panel = panel
        if not panel.look.figure:
            ModelService.of(panel.store).missed.connect(self._offer)
        panel.control(
            self, None, lambda s: ModelService.of(panel.store).is_missing and waiting_task(s.states)
        )

    def _offer(self) -> None:
        if self.isVisible():
            self.click()
