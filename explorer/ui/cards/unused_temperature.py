"""The notice above cards whose numbers are not at the temperature that has been set."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.softmax.logits import with_temperature_in_logits
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, row


def temperature_notice(
    panel: Panel,
    ignored_temperature: Callable[[Scene], float],
    *buttons: QWidget,
    relation: Callable[[Scene], Message] | None = None,
) -> QWidget:
    """A line that is shown while the ignored temperature is not 1. `relation` says what it would change."""
    look = panel.look
    words = Label(look, size=look.small, colour=look.colours.warning, name="unused-temperature")

    def show(scene: Scene) -> None:
        temperature = ignored_temperature(scene)
        text = Message("These numbers are for T = 1, not T = {value}.", value=show_exact(temperature))
        if relation and temperature > 0 and not panel.store.document.has_open_question:
            text = Message("{first} {second}", first=text, second=relation(scene))
        words.show_text(text)

    panel.watch(show)
    plate = Plate(look, row((words, 1), *buttons), down=2, height=34)
    return panel.when(lambda scene: ignored_temperature(scene) != 1, plate)


def logits_temperature_notice(panel: Panel, ignores_temperature: Callable[[Scene], bool]) -> QWidget:
    """The notice for the Softmax page's temperature, with a button that carries on with the logits z/T."""

    def ignored_temperature(scene: Scene) -> float:
        return scene[SOFTMAX_OPTIONS].temperature if ignores_temperature(scene) else 1.0

    def divide() -> None:
        panel.store.edit_states(with_temperature_in_logits)

    button = Button(panel.look, Message("Use z/T as the logits"), divide, height=28)
    panel.control(button, "temperature", lambda scene: ignored_temperature(scene) > 0)
    return temperature_notice(panel, ignored_temperature, button)
