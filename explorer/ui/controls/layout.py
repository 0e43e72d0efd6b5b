"""Rows, columns and cards. An item is a widget, a layout, an (item, stretch) pair, or None for a spring."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from explorer.ui.drawing import box, painter_on, pen
from explorer.ui.theme import colours, look, px

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _line(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(px(gap))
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
    return _line(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item, gap: int = 10) -> QBoxLayout:
    return _line(QBoxLayout.Direction.TopToBottom, items, gap)


def padded(layout: QBoxLayout, across: int, down: int) -> QBoxLayout:
    layout.setContentsMargins(px(across), px(down), px(across), px(down))
    return layout


def group(*items: Item, gap: int = 6) -> QWidget:
    """A row that can be hidden as one."""
    widget = QWidget()
    widget.setLayout(row(*items, gap=gap))
    return widget


class Card(QWidget):
    def __init__(
        self, layout: QBoxLayout, across: int = 14, down: int = 10, height: int | None = None
    ) -> None:
        super().__init__()
        self.setLayout(padded(layout, across, down))
        # Cards share the width as the page says, whatever they hold.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if height is not None:
            self.setFixedHeight(px(height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            if (
                self.rect().adjusted(px(8), px(4), -px(8), -px(4)).contains(event.region().boundingRect())
                and not look().figure
            ):
                painter.fillRect(event.rect(), colours().card)
            else:
                box(painter, QRectF(self.rect()), colours().card, pen(colours().track), 10)
