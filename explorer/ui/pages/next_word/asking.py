"""The field for a text, and what is said while the model reads it or is missing."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from explorer.lessons.scene import Scene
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
    """The field for a prompt or a sentence. It is as wide as its text, so the sample lands beside it."""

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


def service_of(panel: Panel) -> ModelService | None:
    """The window's model service. An exported figure has none."""
    if panel.look.figure:
        return None
    return ModelService.of(panel.store)


def waiting_words(panel: Panel, text: str) -> Text:
    """What a card says in place of the model's output for a text."""
    if problem := why_unreadable(text):
        return problem
    service = service_of(panel)
    if service and service.is_missing and service.problem:
        return service.problem
    if service is None or service.is_missing:
        return Message("This needs the model itself. The stored examples work without it.")
    if service.is_loaded:
        return Message("The model is reading…")
    return Message("Loading the model…")


def offer_the_model(panel: Panel) -> None:
    """Open the dialog that offers the download, unless it is open already."""
    window = panel.window()
    if not any(offer.isVisible() for offer in window.findChildren(ModelOffer)):
        ModelOffer(window, panel.look, panel.store.clock, ModelService.of(panel.store)).open()


class GetTheModel(MainButton):
    """The button that offers the model's download, shown while the model is needed and missing.

    The offer comes by itself when the model is first missed, and after that only through this button.
    """

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Get the model…"), lambda: offer_the_model(panel), height=30)
        self._store = panel.store
        if service := service_of(panel):
            service.missed.connect(self._offer)
        panel.control(self, None, self._is_needed)

    def _is_needed(self, scene: Scene) -> bool:
        return ModelService.of(self._store).is_missing and waiting_task(scene.states) is not None

    def _offer(self) -> None:
        if self.isVisible():
            self.click()
