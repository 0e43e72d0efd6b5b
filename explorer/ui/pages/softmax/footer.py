"""The readouts and the button at the end of the Softmax page's last line."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS, back_to_the_source
from explorer.topics.softmax.readings import read_loss
from explorer.topics.softmax.state import LOSS, temperature_in
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import MainButton
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import group

_VIEWS_WITH_THE_LOSS = ("bars", "table", "overflow")


def footer(panel: Panel) -> list[QWidget]:
    """The footer's widgets. Each is shown only when it has something to add."""
    return [_back_button(panel), _loss_readout(panel)]


def _back_button(panel: Panel) -> QWidget:
    """The button that leads back to the page from which the logits were opened."""

    def go_back() -> None:
        panel.store.edit(lambda scene: scene.edited(back_to_the_source).showing(scene[LOGITS].source))

    def name_the_source(scene: Scene) -> None:
        if source := TOPICS.get(scene[LOGITS].source):
            button.show_text(Message("← Back to {page}", page=source.title))

    button = MainButton(panel.look, "", go_back, Message("Back to where these logits came from"), 26)
    panel.watch(name_the_source)
    return panel.control(button, None, lambda scene: scene[LOGITS].source in TOPICS)


def _loss_readout(panel: Panel) -> QWidget:
    """The loss, for the views in which no card shows it.

    It is kept up to date in every view, because programs that drive the window read it by its name.
    """
    value = Label(panel.look, size=panel.look.value, bold=True, room="8.8e-888", name="loss")

    def show_loss(scene: Scene) -> None:
        temperature = temperature_in(scene.states, scene.view)
        value.show_text(read_loss(scene[LOGITS], temperature, scene.cover).text)

    def is_needed(scene: Scene) -> bool:
        if scene.view in _VIEWS_WITH_THE_LOSS:
            return False
        if not panel.store.document.scenes:
            return True
        # In a lesson, only a scene that reveals the loss has it.
        return any(LOSS.id in step.reveal for step in scene.script.steps)

    panel.watch(show_loss)
    return panel.when(is_needed, group(small_print(panel.look, Message("Loss L")), value))
