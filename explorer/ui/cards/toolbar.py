"""Controls that several pages have on their line of views."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from explorer.lessons.examples import examples_of, with_example
from explorer.lessons.library import shown_example
from explorer.lessons.scene import Scene
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.ui.live.binding import Binding
from explorer.ui.live.controls import Stepper
from explorer.ui.live.panel import Panel
from explorer.ui.live.store import Store
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import MenuButton, add_option
from explorer.ui.widgets.styled_window import StyledWindow

# The width of the line of views on a window 1,280 wide.
_LINE_WIDTH = 1250


def fill_examples(store: Store, look: Look, menu: QMenu) -> None:
    """Fill a menu with this page's examples, and then a submenu for each other page's.

    An example that opens another view has that view's name beside it.
    """
    current = shown_example(store.scene)

    def add_examples(page: str, target: QMenu) -> None:
        for name, example in examples_of(page).items():
            choose = partial(store.edit, partial(with_example, name=name))
            is_here = (page, example.view) == (store.scene.page, store.scene.view)
            view = "" if is_here else "→ " + look.say(example.topic.views[example.view])
            add_option(target, look.say(example.title), choose, example is current, aside=view)

    if examples_of(store.scene.page):
        add_examples(store.scene.page, menu)
        menu.addSeparator()
    for page, topic in TOPICS.items():
        if page != store.scene.page and examples_of(page):
            add_examples(page, menu.addMenu(look.say(topic.title)))


def examples_button(panel: Panel) -> QWidget:
    """The menu of examples. It names the one that is shown, if there is room."""
    button = MenuButton(panel.look, Message("Examples"), partial(fill_examples, panel.store, panel.look))

    def name_example(scene: Scene) -> None:
        example = shown_example(scene)
        if example:
            button.show_text(Message("Example: {title}", title=example.title))
        if not example or button.sizeHint().width() > _room_for(button):
            button.show_text(Message("Examples"))

    panel.watch(name_example)
    return panel.control(button, "examples")


def _room_for(button: MenuButton) -> int:
    """The width that the other controls on its line leave it, on a window as wide as the look is made for."""
    room = button.look.px(_LINE_WIDTH)
    if line := button.parentWidget():
        room -= line.sizeHint().width() - button.sizeHint().width()
    return room


class _HiddenWithTheButtons(QObject):
    """Leaves a control's labels unpainted while a presented slide hides its buttons."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        for label in control.findChildren(QLabel):
            label.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Paint or not isinstance(watched, QWidget):
            return False
        window = watched.window()
        return isinstance(window, StyledWindow) and window.hides_buttons


def classes_stepper(
    panel: Panel, binding: Binding[int], condition: Callable[[Scene], object] = bool, height: int = 34
) -> QWidget:
    """The − and + that set the number of classes."""
    stepper = Stepper(panel, Message("Classes"), binding, range(MIN_CLASSES, MAX_SHOWN_CLASSES + 1), height)
    _HiddenWithTheButtons(stepper)
    return panel.control(stepper, "classes", condition)
