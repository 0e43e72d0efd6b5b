"""The menu from which an author chooses a quantity, for a live number, a question or a goal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked
from explorer.topics.registry import TOPICS
from explorer.topics.topic import Topic
from explorer.ui.lessons.wording import quantity_name
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import add_option, menu_text

Choose = Callable[[Asked], object]


def fill_quantity_menu(look: Look, scene: Scene, menu: QMenu, choose: Choose) -> None:
    """List this page's quantities, and then the other pages' in a submenu each."""
    _add_quantities_of(scene.topic, look, scene, menu, choose)
    menu.addSection(look.tr("From other pages"))
    for topic in TOPICS.values():
        if topic.id != scene.page and topic.quantities:
            _add_quantities_of(topic, look, scene, menu.addMenu(look.say(topic.title)), choose)


def _add_quantities_of(topic: Topic, look: Look, scene: Scene, menu: QMenu, choose: Choose) -> None:
    """List one topic's quantities. One that has a number for each class or prediction gets a submenu."""

    def add(to_menu: QMenu, asked: Asked) -> None:
        add_option(to_menu, quantity_name(look, asked, scene), partial(choose, asked))

    for name, quantity in topic.quantities.items():
        if quantity.subjects is None:
            add(menu, Asked(name, 0))
        else:
            submenu = menu.addMenu(menu_text(look.say(quantity.label)))
            for index in range(len(quantity.subjects(scene.states))):
                add(submenu, Asked(name, index))
