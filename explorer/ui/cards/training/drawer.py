"""Data, Paint, Show and Settings open beside the maps, and never over them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.lessons.script import Control
from explorer.messages import Message
from explorer.topics.training.options import Drawer
from explorer.ui.cards.training.data_drawer import DATA_NAMES, data_controls, paint_controls
from explorer.ui.cards.training.settings_drawer import settings_controls, show_controls
from explorer.ui.live.binding import Binding
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Panel, Switch
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Item, Plate, column, row

Controls = Callable[[Panel], list[Item]]
_DRAWERS: dict[Drawer, tuple[Message, Control, Controls]] = {
    "data": (Message("Data"), "data", data_controls),
    "paint": (Message("Paint"), "data", paint_controls),
    "show": (Message("Show"), "options", show_controls),
    "settings": (Message("Settings"), "options", settings_controls),
}
_OPEN: Binding[Drawer] = Binding(
    lambda scene: scene.run_options.drawer,
    lambda scene, drawer: scene.having(scene.training.options, scene.run_options.opening(drawer)),
)


def open_drawer(panel: Panel, scene: Scene) -> Drawer:
    """None is open where the scene hides its controls, or where there is no map to paint on."""
    drawer = _OPEN.get(scene)
    usable = (
        drawer
        and panel.offers(scene, _DRAWERS[drawer][1])
        and (drawer != "paint" or scene.topic.edits_points)
    )
    return drawer if usable else ""


def drawer_button(panel: Panel, drawer: Drawer) -> QWidget:
    title, control, _ = _DRAWERS[drawer]
    is_open: Binding[bool] = Binding(
        lambda s: _OPEN.get(s) == drawer, lambda s, on: _OPEN.set(s, drawer if on else "")
    )
    button = Toggle(panel, title, is_open)

    def name_the_data(scene: Scene) -> None:
        name = DATA_NAMES.get(scene.experiment.data.recipe.name)
        button.show_text(Message("Data: {name}", name=name) if name else title)

    if drawer == "data" and panel.store.scene.topic.edits_points:
        panel.watch(name_the_data)
    return panel.control(button, control)


def _build(view: Panel, own: Controls | None, drawer: Drawer) -> Panel:
    panel, look = Panel(view.context), view.look
    title, _, controls = _DRAWERS[drawer]
    close = Button(look, "✕", partial(panel.change, _OPEN, ""), Message("Close"), 26)
    heading = row((Label(look, title, look.px(20), bold=True), 1), close)
    panel.setLayout(
        row(Plate(look, column(heading, *(own or controls)(panel), None, gap=3), across=12, down=6))
    )
    return panel


def drawer_of(view: Panel, own: Controls | None = None) -> QWidget:
    """A page without maps has one drawer, with its `own` controls."""
    drawers = Switch(view.context, _OPEN.get, partial(_build, view, own))
    drawers.setFixedWidth(view.look.px(330))
    return view.add(view.when(partial(open_drawer, view), drawers))


def unless_a_drawer(view: Panel, widget: QWidget) -> QWidget:
    return view.when(lambda scene: not open_drawer(view, scene), widget)
