"""Buttons. An action, a tab and a menu each look different."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from explorer.text import Text, drawable
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.styled_window import StyledWindow

Action = Callable[[], object]
_LONGEST_ENTRY = 80


def menu_text(text: str) -> str:
    """A text made fit for a menu: on one short line, and with each & doubled so that it marks no shortcut."""
    line = " ".join(drawable(text).split())
    return line[:_LONGEST_ENTRY].replace("&", "&&")


class Button(QPushButton):
    """An ordinary button. `name` is its tooltip and accessible name, for a text that does not say enough."""

    def __init__(
        self, look: Look, text: Text, action: Action | None = None, name: Text = "", height: int = 34
    ) -> None:
        super().__init__()
        self.look = look
        self.label = ""
        self._height = look.px(height)
        self.show_text(text)
        self.setAccessibleName(look.say(name or text))
        self.setToolTip(look.say(name))
        self.setAutoDefault(False)
        # A click leaves the focus where it was, so the focus ring is only seen by those who use the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if action:
            self.clicked.connect(lambda: action())

    def show_text(self, text: Text) -> None:
        said = self.look.say(text)
        if said == self.label:
            return
        size_before = self.sizeHint()
        self.label = said
        # `setText` has the whole window laid out again, which is too slow for every frame of a drag.
        # A screen reader reads that text only from a button with no name.
        if self.sizeHint() != size_before or not self.accessibleName():
            self.setText(self.text())
        self.update()

    def text(self) -> str:
        return menu_text(self.label)

    def sizeHint(self) -> QSize:
        width = text_width(self.label, self.look.control)
        # A button with one sign on it is square.
        if len(self.label) > 1:
            width += self.look.px(24)
        return QSize(min(max(width, self._height), self.look.px(360)), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(int(self.sizeHint().width() * 0.7), self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def is_kept_from_the_room(self) -> bool:
        """Whether it is left unpainted now. A button that shows a choice, or has the focus, never is."""
        window = self.window()
        if self.shows_a_choice() or self.hasFocus():
            return False
        return isinstance(window, StyledWindow) and window.hides_buttons

    def shows_a_choice(self) -> bool:
        """Whether it tells the room something, by being chosen or not."""
        return self.isCheckable()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_kept_from_the_room():
            return
        with Canvas(self, self.look) as canvas:
            self.paint(canvas, QRectF(self.rect()))
            if self.hasFocus():
                canvas.focus_ring(QRectF(self.rect()))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        """Paint all but the focus ring. A subclass with another shape replaces this."""
        colours = self.look.colours
        if self.isChecked():
            fill = colours.ink
            ink = colours.card
            edge = None
        else:
            fill = colours.card
            ink = colours.ink if self.isEnabled() else colours.faint
            edge = canvas.stroke(colours.line)
        if self.isEnabled() and self.isDown():
            fill = mixed(fill, ink, 0.16)
        elif self.isEnabled() and self.underMouse():
            fill = mixed(fill, ink, 0.07)
        canvas.box(rect, fill, edge)
        margin = self.look.px(4)
        self.paint_label(canvas, rect.adjusted(margin, 0, -margin, 0), ink)

    def paint_label(self, canvas: Canvas, rect: QRectF, ink: QColor) -> None:
        """Paint what is on the button. A subclass with a picture replaces this."""
        canvas.write(rect, self.label, self.look.control, ink, CENTRE)


class MainButton(Button):
    """A dark button, for the one thing to press next."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        canvas.box(rect, colours.muted if self.underMouse() else colours.ink)
        canvas.write(rect.adjusted(4, 0, -4, 0), self.label, self.look.control, colours.card, CENTRE)


class Tab(Button):
    """A tab that opens one of the pages. The chosen one is underlined."""

    def __init__(self, look: Look, text: Text, action: Action, height: int = 48) -> None:
        super().__init__(look, text, action, height=height)
        self.setCheckable(True)

    @property
    def _size(self) -> int:
        return self.look.px(17)

    def sizeHint(self) -> QSize:
        return QSize(text_width(self.label, self._size, True) + self.look.px(22), self._height)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        if self.isChecked():
            self.paint_chosen(canvas, rect)
        ink = colours.ink if self.isChecked() or self.underMouse() else colours.muted
        canvas.write(rect, self.label, self._size, ink, CENTRE, bold=self.isChecked())

    def paint_chosen(self, canvas: Canvas, rect: QRectF) -> None:
        """Paint what marks the tab as the chosen one."""
        px = self.look.px
        canvas.box(rect.adjusted(px(8), rect.height() - px(3), -px(8), 0), self.look.colours.ink, radius=1.5)


class ViewTab(Tab):
    """A tab that opens one of a page's views. The chosen one is shaded."""

    def __init__(self, look: Look, text: Text, action: Action) -> None:
        super().__init__(look, text, action, height=34)

    def shows_a_choice(self) -> bool:
        return False

    @property
    def _size(self) -> int:
        return max(self.look.px(16), self.look.control)

    def paint_chosen(self, canvas: Canvas, rect: QRectF) -> None:
        canvas.box(rect, mixed(self.look.colours.ground, self.look.colours.line, 0.8), radius=15)


def pop_up(beside: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    """Open a menu at a place on the screen, once `fill` has given it its entries."""
    # It belongs to the window, because choosing from it may rebuild the widget.
    menu = QMenu(beside.window())
    menu.aboutToHide.connect(menu.deleteLater)
    fill(menu)
    menu.popup(at)


class MenuButton(Button):
    """A button that opens a menu. The menu is filled each time that it opens, so it is never stale."""

    def __init__(
        self, look: Look, text: Text, fill: Callable[[QMenu], object], name: Text = "", height: int = 34
    ) -> None:
        super().__init__(look, text, self.open_menu, name or text, height)
        self._fill = fill

    def show_text(self, text: Text) -> None:
        super().show_text(self.look.say(text) + " ▾")

    def open_menu(self) -> None:
        # The menu takes the mouse, so no event would say that it has left.
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        pop_up(self, self._fill, self.mapToGlobal(QPoint(0, self.height())))


class DotsButton(MenuButton):
    """The ⋯ button that opens a card's menu."""

    def __init__(self, look: Look, fill: Callable[[QMenu], object], name: Text) -> None:
        super().__init__(look, "", fill, name)
        self.setFixedSize(look.px(32), look.px(26))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        if self.underMouse():
            canvas.box(rect, self.look.colours.track)
        for place in (-1, 0, 1):
            canvas.disc(rect.center() + QPointF(place * self.look.px(7), 0), 1.8, self.look.colours.muted)


def add_option(menu: QMenu, text: str, action: Action, checked: bool | None = None, aside: str = "") -> None:
    """Add an entry to a menu. It can show a tick only if `checked` is given. `aside` stands at its right."""
    item = menu.addAction(f"{menu_text(text)}\t{menu_text(aside)}" if aside else menu_text(text))
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))
    item.triggered.connect(lambda: action())
