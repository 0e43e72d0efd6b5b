"""Controls that show a part of the scene, and edit it."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtWidgets import QMenu, QSizePolicy, QSlider, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.notation.typed import parse_number
from explorer.text import Text
from explorer.ui.live.binding import Binding, is_option
from explorer.ui.live.panel import Panel
from explorer.ui.live.store import Store
from explorer.ui.live.terms import control_name
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button, MenuButton, add_option, menu_text
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import group, row
from explorer.ui.widgets.slider import Track
from explorer.ui.widgets.spoken import announce

T = TypeVar("T")
N = TypeVar("N", int, float)
# A menu with more options than this is split into submenus.
_LONGEST_MENU = 32


class Toggle(Button):
    """A button that stays pressed while something in the scene is on."""

    def __init__(
        self, panel: Panel, text: Text, binding: Binding[bool], name: Text = "", height: int = 34
    ) -> None:
        super().__init__(
            panel.look, text, lambda: panel.change(binding, self.isChecked(), self), name, height
        )
        self.setCheckable(True)
        panel.watch(lambda scene: self.setChecked(binding.get(scene)))


class OnOffSwitch(Toggle):
    """A toggle in the shape of a sliding switch, with its name beside it."""

    def __init__(self, panel: Panel, text: Text, binding: Binding[bool]) -> None:
        super().__init__(panel, text, binding, height=28)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self.look.px(26), 0)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        px = self.look.px
        is_on = self.isChecked()
        slot = QRectF(px(3), rect.center().y() - px(10), px(36), px(20))
        canvas.box(slot, colours.ink if is_on else colours.faint, radius=10)
        canvas.disc(slot.center() + QPointF(px(8 if is_on else -8), 0), 7.5, colours.card)
        canvas.write(rect.adjusted(px(46), 0, 0, 0), self.label, self.look.control)


def segmented(panel: Panel, binding: Binding[T], options: Mapping[T, Text], height: int = 34) -> QWidget:
    """A choice among a few options, as a row of toggles of which one is pressed."""
    toggles = [
        Toggle(panel, text, is_option(binding, value), height=height) for value, text in options.items()
    ]
    return group(*toggles, gap=3)


class Choice(MenuButton, Generic[T]):
    """A choice among many options, as a button that names the chosen one and opens a menu of them all."""

    def __init__(
        self,
        panel: Panel,
        name: Text,
        binding: Binding[T],
        options: Callable[[Scene], Mapping[T, Text]],
        height: int = 34,
    ) -> None:
        super().__init__(panel.look, "", self._list_options, name, height)
        self._panel = panel
        self._binding = binding
        self._options = options
        self._chosen: str | None = None
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        chosen = self.look.say(self._options(scene).get(self._binding.get(scene), "—"))
        if chosen != self._chosen:
            self._chosen = chosen
            self.show_text(chosen)
            self.setAccessibleDescription(chosen)

    def _list_options(self, menu: QMenu) -> None:
        options = list(self._options(self._panel.store.scene).items())
        if len(options) <= _LONGEST_MENU:
            self._add_options(menu, options)
            return
        for start in range(0, len(options), _LONGEST_MENU):
            part = options[start : start + _LONGEST_MENU]
            names = [self.look.say(text) for _, text in part]
            self._add_options(menu.addMenu(menu_text(f"{names[0]} … {names[-1]}")), part)

    def _add_options(self, menu: QMenu, options: list[tuple[T, Text]]) -> None:
        chosen = self._binding.get(self._panel.store.scene)
        for value, text in options:
            choose = partial(self._panel.change, self._binding, value, self)
            add_option(menu, self.look.say(text), choose, value == chosen)


class Stepper(QWidget):
    """A whole number between a − and a + button, which go through the `stops`."""

    def __init__(
        self,
        panel: Panel,
        name: Text,
        binding: Binding[int],
        stops: Sequence[int] | Callable[[Scene], Sequence[int]],
        height: int = 34,
    ) -> None:
        super().__init__()
        look = panel.look
        self._panel = panel
        self._binding = binding
        self._stops = stops if callable(stops) else lambda _: stops
        self._fewer = Button(
            look, "−", partial(self._step, -1), Message("{name}: decrease", name=name), height
        )
        self._more = Button(look, "+", partial(self._step, 1), Message("{name}: increase", name=name), height)
        room = "888" if callable(stops) or stops[-1] > 99 else "88"
        self._value = Label(look, size=look.px(17), bold=True, align=CENTRE, room=room)
        self.setLayout(row(control_label(look, name), self._fewer, self._value, self._more, gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        value = self._binding.get(scene)
        stops = self._stops(scene)
        self._value.show_text(str(value))
        self._fewer.setEnabled(value > stops[0])
        self._more.setEnabled(value < stops[-1])
        for button in (self._fewer, self._more):
            button.setAccessibleDescription(str(value))

    def _step(self, direction: int) -> None:
        scene = self._panel.store.scene
        value = self._binding.get(scene)
        if direction > 0:
            nearest = min(stop for stop in self._stops(scene) if stop > value)
        else:
            nearest = max(stop for stop in self._stops(scene) if stop < value)
        self._panel.change(self._binding, nearest, self)


def as_one_step(store: Store, slider: QSlider) -> None:
    """Make each drag of a slider one step to undo."""
    slider.sliderPressed.connect(store.begin_drag)
    slider.sliderReleased.connect(store.end_drag)


class Slider(Track, Generic[N]):
    """A slider for a number in the scene, which it moves through the `stops`.

    A value that was typed may lie between the stops or beyond them. The slider then rests on the nearest.
    """

    def __init__(
        self,
        panel: Panel,
        name: Text,
        binding: Binding[N],
        stops: Sequence[N],
        spell: Callable[[N], Text] = show_exact,
    ) -> None:
        super().__init__(panel.look, name)
        self._panel = panel
        self._stops: Sequence[N] = stops
        self._binding: Binding[N] = binding
        # The value for which the position was last worked out.
        self._shown = math.nan
        self.true_value = lambda: self.look.say(spell(binding.get(panel.store.scene)))
        # Position 0 is the value 0, where the filled part starts.
        negative_stops = [stop for stop in stops if stop < 0]
        first = -len(negative_stops)
        self.setRange(first, first + len(stops) - 1)
        self.valueChanged.connect(self._move)
        as_one_step(panel.store, self)
        panel.watch(self._show)

    def _move(self, position: int) -> None:
        self._shown = math.nan
        self._panel.change(self._binding, self._stops[position - self.minimum()], self, repeats=True)
        announce(self)

    def _show(self, scene: Scene) -> None:
        value = min(max(self._binding.get(scene), self._stops[0]), self._stops[-1])
        if value != self._shown:
            self._shown = value
            distances = [abs(stop - value) for stop in self._stops]
            self.show_position(self.minimum() + distances.index(min(distances)))


def typed_field(
    panel: Panel,
    name: Text,
    binding: Binding[T],
    spell: Callable[[T], str],
    parse: Callable[[str], T],
    size: int = 0,
) -> Field:
    """A field for a value in the scene. `spell` writes the value, and `parse` reads what is typed."""

    def accept(text: str) -> bool:
        return panel.store.edit(lambda scene: binding.set(scene, parse(text)), field)

    field: Field = Field(panel.look, name, accept, size or panel.look.px(17), numeric=True)
    field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    panel.watch(lambda scene: field.show_text(spell(binding.get(scene))))
    return field


def number_field(panel: Panel, name: Text, binding: Binding[float]) -> Field:
    """A field for a number in the scene."""
    # Adding 0.0 turns −0.0 into 0.0.
    return typed_field(panel, name, binding, show_exact, lambda text: parse_number(text) + 0.0)


def slider_with_field(panel: Panel, name: Text, binding: Binding[float], stops: Sequence[float]) -> QWidget:
    """A name, a slider and a field in a row, all for the same number."""
    slider = Slider(panel, name, binding, stops)
    return group(control_name(panel, name), (slider, 1), number_field(panel, name, binding), gap=10)
