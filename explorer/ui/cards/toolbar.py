"""Controls that several pages have on their line of views."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.lessons.library import examples_of, shown_example, with_example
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


def fill_examples(store: Store, look: Look, menu: QMenu) -> None:
    """This page's examples, and the other pages' in submenus."""
    current, here = shown_example(store.scene), store.scene.page
    for page in sorted(filter(examples_of, TOPICS), key=lambda page: page != here):
        target = menu if page == here else menu.addMenu(look.say(TOPICS[page].title))
        for name, example in examples_of(page).items():
            choose = partial(store.edit, partial(with_example, name=name))
            add_option(target, look.say(example.title), choose, example is current)
        if target is menu:
            menu.addSeparator()


def examples_button(panel: Panel) -> QWidget:
    button = MenuButton(panel.look, Message("Examples"), partial(fill_examples, panel.store, panel.look))

    def name_example(scene: Scene) -> None:
        example = shown_example(scene)
        button.show_text(Message("Example: {title}", title=example.title) if example else Message("Examples"))
        if example and button.sizeHint().width() > _room(button):
            button.show_text(Message("Examples"))

    panel.watch(name_example)
    return panel.control(button, "examples")


def _room(button: MenuButton) -> int:
    """What the other controls on its line leave it, on a window as wide as the look is made for."""
    line = button.parentWidget()
    return button.look.px(1250) - (line.sizeHint().width() - button.sizeHint().width() if line else 0)


def classes_stepper(
    panel: Panel, binding: Binding[int], condition: Callable[[Scene], object] = bool, height: int = 34
) -> QWidget:
    stepper = Stepper(panel, Message("Classes"), binding, range(MIN_CLASSES, MAX_SHOWN_CLASSES + 1), height)
    return panel.control(stepper, "classes", condition)
