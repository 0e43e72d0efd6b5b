"""The base of the two charts in which a token can be chosen."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen

from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

# Even a weight of 0 is tinted a little, so that its place can be seen.
_PALEST = 0.08


class TokenChart(Chart):
    """A chart of a text's tokens, of which a click or the arrow keys choose one."""

    def __init__(self, look: Look, name: Text, choose: Callable[[int], object]) -> None:
        super().__init__(look, name)
        self._choose = choose
        # A subclass keeps these two up to date.
        self.names: tuple[str, ...] = ()
        self.chosen = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def place_at(self, point: QPointF) -> int | None:
        """The place in the text of the token that a click here would choose."""
        raise NotImplementedError

    def tint(self, weight: float) -> QColor:
        """The colour of a weight from 0 to 1."""
        return self.look.pale(self.look.classes[0], _PALEST + (1 - _PALEST) * weight)

    def chosen_edge(self, canvas: Canvas) -> QPen:
        """The edge around the chosen token. Its colour shows whether the chart has the focus."""
        colours = self.look.colours
        return canvas.stroke(colours.positive if self.hasFocus() else colours.ink, 2.5)

    def spoken_value(self) -> str:
        return self.names[self.chosen] if self.names else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.names:
            return
        place = self.place_at(event.position())
        if place is not None:
            self._choose(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self.names and event.key() in MOVES:
            down, across = MOVES[event.key()]
            self._choose((self.chosen + down + across) % len(self.names))
            announce(self)
