"""Short ways to lay widgets out in rows and columns, and the rounded ground that cards stand on."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

# A widget, a layout, either of those with its stretch, or None for a spring that takes the spare room.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
# Margins (across, down) within which a plate is plain. Away from its corners, less is needed.
_INNER_MARGINS = ((8, 4), (12, 3))


def _box_layout(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            layout.addStretch(1)
        elif isinstance(content, QWidget):
            layout.addWidget(content, stretch)
        else:
            layout.addLayout(content, stretch)
    return layout


def row(*items: Item, gap: int = 10) -> QBoxLayout:
    """A layout with these items from left to right."""
    return _box_layout(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item, gap: int = 10) -> QBoxLayout:
    """A layout with these items from top to bottom."""
    return _box_layout(QBoxLayout.Direction.TopToBottom, items, gap)


def padded(layout: QBoxLayout, across: int, down: int) -> QBoxLayout:
    """The same layout, with margins at its sides and at its top and bottom."""
    layout.setContentsMargins(across, down, across, down)
    return layout


def group(*items: Item, gap: int = 6) -> QWidget:
    """A widget that holds a row of items, so that they can be hidden as one."""
    widget = QWidget()
    widget.setLayout(row(*items, gap=gap))
    return widget


def _is_well_inside(part: QRect, plate: QWidget, look: Look) -> bool:
    """Whether a part of a plate keeps clear of its edge and of its round corners."""
    for across, down in _INNER_MARGINS:
        inside = plate.rect().adjusted(look.px(across), look.px(down), -look.px(across), -look.px(down))
        if inside.contains(part):
            return True
    return False


def paint_plate(widget: QWidget, look: Look, event: QPaintEvent) -> None:
    """Paint a card's rounded ground over a whole widget."""
    with Canvas(widget, look) as canvas:
        # Most paints are of some part well inside the edge, and a plain fill is much quicker. It reaches a
        # pixel further, since at a density such as 1.5 it would cover only part of its edge pixels.
        if _is_well_inside(event.rect(), widget, look) and not look.figure:
            canvas.fillRect(event.rect().adjusted(-1, -1, 1, 1), look.colours.card)
        else:
            canvas.box(QRectF(widget.rect()), look.colours.card, canvas.stroke(look.colours.track), 10)


class HasPlate:
    """A mixin for a widget whose ground is painted by `paint_plate`."""


def is_on_a_plate(widget: QWidget) -> bool:
    """Whether all that lies under a widget is a plate's plain ground."""
    parent = widget.parentWidget()
    while parent is not None and not isinstance(parent, HasPlate):
        if type(parent).paintEvent is not QWidget.paintEvent:
            return False
        parent = parent.parentWidget()
    return parent is not None


class OwnGround:
    """Lets a widget on a plate paint its own ground. Qt then repaints it without all that lies under it."""

    def __init__(self, widget: QWidget, look: Look) -> None:
        self._widget = widget
        self._look = look
        # It is None until the widget has changed on screen. Most never do.
        self._is_painted: bool | None = None

    def update(self, part: QRect | None = None) -> None:
        """Paint the widget again soon, or only a part of it."""
        if self._is_painted is None and self._widget.isVisible():
            self._is_painted = not self._look.figure and is_on_a_plate(self._widget)
            self._widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, self._is_painted)
        self._widget.update(self._widget.rect() if part is None else part)

    def paint(self, canvas: Canvas) -> None:
        if self._is_painted:
            # At a density such as 1.5, the exact rectangle would cover only part of its edge pixels.
            canvas.fillRect(self._widget.rect().adjusted(-1, -1, 1, 1), self._look.colours.card)


class Plate(HasPlate, QWidget):
    """A card's white ground, for a strip of controls."""

    def __init__(
        self, look: Look, layout: QBoxLayout, across: int = 14, down: int = 10, height: int | None = None
    ) -> None:
        super().__init__()
        self.look = look
        self.setLayout(padded(layout, look.px(across), look.px(down)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if height is not None:
            self.setFixedHeight(look.px(height))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_plate(self, self.look, event)
