"""The drawers Data, Paint, Show and Settings. They open beside the maps, and never over them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.lessons.script import Control
from explorer.messages import Message
from explorer.topics.training.options import Drawer
from explorer.ui.cards.training.data_drawer import data_controls
from explorer.ui.cards.training.paint_drawer import paint_controls
from explorer.ui.cards.training.settings_drawer import settings_controls
from explorer.ui.cards.training.show_drawer import show_controls
from explorer.ui.cards.training.thumbnails import DATA_NAMES
from explorer.ui.live.binding import Binding
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Panel, Switch
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Item, Plate, column, row

# A function that makes a drawer's controls, from top to bottom.
Controls = Callable[[Panel], list[Item]]


class _Contents(NamedTuple):
    """What is in one drawer."""

    title: Message
    # The name by which a lesson's scene can hide it.
    hidden_as: Control
    controls: Controls


_DRAWERS: dict[Drawer, _Contents] = {
    "data": _Contents(Message("Data"), "data", data_controls),
    "paint": _Contents(Message("Paint"), "data", paint_controls),
    "show": _Contents(Message("Show"), "options", show_controls),
    "settings": _Contents(Message("Settings"), "options", settings_controls),
}
_OPEN: Binding[Drawer] = Binding(
    lambda scene: scene.run_options.drawer,
    lambda scene, drawer: scene.having(scene.training.options, scene.run_options.opening(drawer)),
)


def open_drawer(panel: Panel, scene: Scene) -> Drawer:
    """The drawer that is open, or "". None is where the scene hides it, or has no map to paint on."""
    drawer = _OPEN.get(scene)
    if not drawer or not panel.offers(scene, _DRAWERS[drawer].hidden_as):
        return ""
    if drawer == "paint" and not scene.topic.edits_points:
        return ""
    return drawer


def drawer_button(panel: Panel, drawer: Drawer) -> QWidget:
    """The button that opens and closes a drawer."""
    contents = _DRAWERS[drawer]
    is_open: Binding[bool] = Binding(
        lambda scene: _OPEN.get(scene) == drawer,
        lambda scene, opened: _OPEN.set(scene, drawer if opened else ""),
    )
    button = Toggle(panel, contents.title, is_open)

    def name_the_data(scene: Scene) -> None:
        name = DATA_NAMES.get(scene.experiment.data.recipe.name)
        button.show_text(Message("Data: {name}", name=name) if name else contents.title)

    if drawer == "data" and panel.store.scene.topic.edits_points:
        panel.watch(name_the_data)
    return panel.control(button, contents.hidden_as)


def drawer_of(view: Panel, own_controls: Controls | None = None) -> QWidget:
    """The place in a view where drawers open. A page without maps has one drawer, with its own controls."""
    drawers = Switch(view.context, _OPEN.get, partial(_build_drawer, view, own_controls))
    drawers.setFixedWidth(view.look.px(330))
    return view.add(view.when(partial(open_drawer, view), drawers))


def unless_a_drawer(view: Panel, widget: QWidget) -> QWidget:
    """The widget, which now gives up its room while a drawer is open."""
    return view.when(lambda scene: not open_drawer(view, scene), widget)


def _build_drawer(view: Panel, own_controls: Controls | None, drawer: Drawer) -> Panel:
    look = view.look
    panel = Panel(view.context)
    contents = _DRAWERS[drawer]
    close = Button(look, "✕", partial(panel.change, _OPEN, ""), Message("Close"), 26)
    heading = row((Label(look, contents.title, look.px(20), bold=True), 1), close)
    make_controls = own_controls or contents.controls
    layout = column(heading, *make_controls(panel), None, gap=3)
    panel.setLayout(row(Plate(look, layout, across=12, down=6)))
    return panel
