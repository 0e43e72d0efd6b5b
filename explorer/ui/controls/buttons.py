"""Buttons, and the controls that are made of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from explorer.scenes.scene import Scene
from explorer.ui.controls.label import Label, control_label
from explorer.ui.controls.layout import row
from explorer.ui.drawing import CENTRE, box, painter_on, pen, text_width, write
from explorer.ui.language import say, tr
from explorer.ui.panel import Binding, Panel
from explorer.ui.theme import colours, look, mixed, px


def menu_text(text: str) -> str:
    """In a menu, & would mark a shortcut."""
    return " ".join(text.split())[:80].replace("&", "&&")


class Button(QPushButton):
    def __init__(
        self, text: str, action: Callable[[], object] | None = None, name: str = "", height: int = 34
    ) -> None:
        super().__init__()
        self._height, self.label = px(height), ""
        self.show_text(text)
        self.setAccessibleName(name or text)
        self.setToolTip(name)
        self.setAutoDefault(False)
        # A click leaves the focus where it was, so the focus ring is only seen by those who use the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if action:
            self.clicked.connect(lambda: action())

    def show_text(self, text: str) -> None:
        if text != self.label:
            self.label = text
            self.setText(menu_text(text))

    def sizeHint(self) -> QSize:
        width = text_width(self.label, look().control) + px(24 if len(self.label) > 1 else 0)
        return QSize(min(max(width, self._height), px(320)), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(int(self.sizeHint().width() * 0.7), self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            self.paint(painter, QRectF(self.rect()))
            if self.hasFocus():
                box(painter, QRectF(self.rect()), None, pen(colours().positive, 3))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        c = colours()
        fill, ink = (c.ink, c.card) if self.isChecked() else (c.card, c.ink if self.isEnabled() else c.faint)
        if self.isEnabled() and (self.underMouse() or self.isDown()):
            fill = mixed(fill, ink, 0.16 if self.isDown() else 0.07)
        box(painter, rect, fill, None if self.isChecked() else pen(c.line))
        write(painter, rect.adjusted(px(4), 0, -px(4), 0), self.label, look().control, ink, CENTRE)


class MenuButton(Button):
    """Its menu is filled each time that it opens, so it is never stale."""

    def __init__(self, text: str, fill: Callable[[QMenu], object], name: str = "", height: int = 34) -> None:
        super().__init__(f"{text} ▾", self.open_menu, name or text, height)
        self._fill = fill

    def open_menu(self) -> None:
        # It belongs to the window, because choosing from it may rebuild this button.
        menu = QMenu(self.window())
        menu.aboutToHide.connect(menu.deleteLater)
        self._fill(menu)
        menu.popup(self.mapToGlobal(QPoint(0, self.height())))


def add_option(menu: QMenu, text: str, action: Callable[[], object], checked: bool | None = None) -> None:
    item = menu.addAction(menu_text(text))
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))
    item.triggered.connect(lambda: action())


class Toggle(Button):
    def __init__(
        self, panel: Panel, text: str, binding: Binding[bool], name: str = "", height: int = 34
    ) -> None:
        super().__init__(text, lambda: panel.change(binding, self.isChecked(), self), name, height)
        self.setCheckable(True)
        panel.watch(lambda scene: self.setChecked(binding.get(scene)))


def is_option(binding: Binding[Any], value: object) -> Binding[bool]:
    return Binding(
        lambda scene: bool(binding.get(scene) == value), lambda scene, _: binding.set(scene, value)
    )


class Segmented(QWidget):
    """A few options, all in view."""

    def __init__(
        self, panel: Panel, binding: Binding[Any], options: Mapping[Any, str], height: int = 34
    ) -> None:
        super().__init__()
        buttons = [
            Toggle(panel, say(text), is_option(binding, value), height=height)
            for value, text in options.items()
        ]
        self.setLayout(row(*buttons, gap=3))


Options = Mapping[Any, str] | Callable[[Scene], Mapping[Any, str]]


class Choice(MenuButton):
    """One of many options."""

    def __init__(
        self, panel: Panel, name: str, binding: Binding[Any], options: Options, height: int = 34
    ) -> None:
        super().__init__("", self._list, name, height)
        self._panel, self._binding = panel, binding
        self._options = options if callable(options) else lambda _: options
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        value = self._binding.get(scene)
        self.show_text(say(self._options(scene).get(value, "—" if value is None else str(value))) + " ▾")

    def _list(self, menu: QMenu) -> None:
        scene = self._panel.store.scene
        for value, text in self._options(scene).items():
            choose = partial(self._panel.change, self._binding, value, self)
            add_option(menu, say(text), choose, value == self._binding.get(scene))


class Stepper(QWidget):
    """− and + through the `stops`."""

    def __init__(
        self,
        panel: Panel,
        name: str,
        binding: Binding[int],
        stops: Sequence[int] | Callable[[Scene], Sequence[int]],
        height: int = 34,
    ) -> None:
        super().__init__()
        self._panel, self._binding = panel, binding
        self._stops = stops if callable(stops) else lambda _: stops
        self._fewer = Button("−", partial(self._step, -1), tr("{name}: decrease", name=name), height)
        self._more = Button("+", partial(self._step, 1), tr("{name}: increase", name=name), height)
        self._value = Label(
            size=px(17), bold=True, align=CENTRE, room="888" if callable(stops) or stops[-1] > 99 else "88"
        )
        self.setLayout(row(control_label(name), self._fewer, self._value, self._more, gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        value, stops = self._binding.get(scene), self._stops(scene)
        self._value.setText(str(value))
        self._fewer.setEnabled(value > stops[0])
        self._more.setEnabled(value < stops[-1])

    def _step(self, direction: int) -> None:
        scene = self._panel.store.scene
        value = self._binding.get(scene)
        beyond = [stop for stop in self._stops(scene) if (stop - value) * direction > 0]
        self._panel.change(self._binding, beyond[0 if direction > 0 else -1], self)
