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
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button, MenuButton, add_option, menu_text
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import group, row
from explorer.ui.widgets.slider import Track
from explorer.ui.widgets.spoken import announce

T = TypeVar("T")
N = TypeVar("N", int, float)
_LONGEST_MENU = 32


class Toggle(Button):
    def __init__(
        self, panel: Panel, text: Text, binding: Binding[bool], name: Text = "", height: int = 34
    ) -> None:
        super().__init__(
            panel.look, text, lambda: panel.change(binding, self.isChecked(), self), name, height
        )
        self.setCheckable(True)
        panel.watch(lambda scene: self.setChecked(binding.get(scene)))


class Switcher(Toggle):
    """On or off, and shaped like a switch."""

    def __init__(self, panel: Panel, text: Text, binding: Binding[bool]) -> None:
        super().__init__(panel, text, binding, height=28)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self.look.px(26), 0)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        c, px, on = self.look.colours, self.look.px, self.isChecked()
        slot = QRectF(px(3), rect.center().y() - px(10), px(36), px(20))
        canvas.box(slot, c.ink if on else c.faint, radius=10)
        canvas.disc(slot.center() + QPointF(px(8 if on else -8), 0), 7.5, c.card)
        canvas.write(rect.adjusted(px(46), 0, 0, 0), self.label, self.look.control)


def segmented(panel: Panel, binding: Binding[T], options: Mapping[T, Text], height: int = 34) -> QWidget:
    """A few options, all in view."""
    return group(
        *(Toggle(panel, text, is_option(binding, v), height=height) for v, text in options.items()), gap=3
    )


class Choice(MenuButton, Generic[T]):
    """One of many options."""

    def __init__(
        self,
        panel: Panel,
        name: Text,
        binding: Binding[T],
        options: Callable[[Scene], Mapping[T, Text]],
        height: int = 34,
    ) -> None:
        super().__init__(panel.look, "", self._list, name, height)
        self._panel, self._binding, self._options = panel, binding, options
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        chosen = self.look.say(self._options(scene).get(self._binding.get(scene), "—"))
        self.show_text(chosen)
        self.setAccessibleDescription(chosen)

    def _list(self, menu: QMenu) -> None:
        scene = self._panel.store.scene
        options, target = list(self._options(scene).items()), menu
        for place, (value, text) in enumerate(options):
            if len(options) > _LONGEST_MENU and place % _LONGEST_MENU == 0:
                last = options[place : place + _LONGEST_MENU][-1][1]
                target = menu.addMenu(menu_text(f"{self.look.say(text)} … {self.look.say(last)}"))
            choose = partial(self._panel.change, self._binding, value, self)
            add_option(target, self.look.say(text), choose, value == self._binding.get(scene))


class Stepper(QWidget):
    """− and + through the `stops`."""

    def __init__(
        self,
        panel: Panel,
        name: Text,
        binding: Binding[int],
        stops: Sequence[int] | Callable[[Scene], Sequence[int]],
        height: int = 34,
    ) -> None:
        super().__init__()
        look, self._panel, self._binding = panel.look, panel, binding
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
        value, stops = self._binding.get(scene), self._stops(scene)
        self._value.show_text(str(value))
        for button, enabled in ((self._fewer, value > stops[0]), (self._more, value < stops[-1])):
            button.setEnabled(enabled)
            button.setAccessibleDescription(str(value))

    def _step(self, direction: int) -> None:
        scene = self._panel.store.scene
        value = self._binding.get(scene)
        beyond = [stop for stop in self._stops(scene) if (stop - value) * direction > 0]
        self._panel.change(self._binding, beyond[0 if direction > 0 else -1], self)


def as_one_step(store: Store, slider: QSlider) -> None:
    """Each drag of this slider."""
    slider.sliderPressed.connect(store.begin_drag)
    slider.sliderReleased.connect(store.end_drag)


class Slider(Track, Generic[N]):
    """It moves through the `stops`. A value that is typed may lie between them or beyond them."""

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
        self._shown = math.nan
        self.true_value = lambda: self.look.say(spell(binding.get(panel.store.scene)))
        # Position 0 is the value 0, where the filled part starts.
        first = -sum(stop < 0 for stop in stops)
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
    def accept(text: str) -> bool:
        return panel.store.edit(lambda scene: binding.set(scene, parse(text)), field)

    field: Field = Field(panel.look, name, accept, size or panel.look.px(17), numeric=True)
    field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    panel.watch(lambda scene: field.show_text(spell(binding.get(scene))))
    return field


def number_field(panel: Panel, name: Text, binding: Binding[float]) -> Field:
    return typed_field(panel, name, binding, show_exact, lambda text: parse_number(text) + 0.0)


def slider_with_field(panel: Panel, name: Text, binding: Binding[float], stops: Sequence[float]) -> QWidget:
    slider = Slider(panel, name, binding, stops)
    return group(control_label(panel.look, name), (slider, 1), number_field(panel, name, binding), gap=10)
