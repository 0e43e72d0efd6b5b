"""The base of the chain rule's two charts, on which one logit is chosen."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.topics.gradient.chain_rule import Routes
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.ui.cards.card import Card
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.live.binding import option
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.spoken import announce

CHOSEN = option(GRADIENT_OPTIONS, lambda options: options.chosen)


class LogitChooser(LayeredChart):
    """A chart on which a click, or an arrow key, chooses one logit."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.look, card.title)
        self.routes: Routes | None = None
        self._choose = partial(card.change, CHOSEN, source=self, repeats=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_routes(self, routes: Routes) -> None:
        if routes != self.routes:
            self.routes = routes
            self.update()

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        """The index of the logit at a pixel. Beyond the first or the last, it is out of range."""
        raise NotImplementedError

    def spoken_value(self) -> str:
        if self.routes is None:
            return ""
        return self.look.say(self.routes.classes.names[self.routes.chosen])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.routes and event.button() == Qt.MouseButton.LeftButton:
            index = self.index_at(self.routes, event.position())
            last = len(self.routes.classes) - 1
            self._choose(min(max(index, 0), last))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self.routes and event.key() in MOVES:
            # Down and Right both go to the next logit, and Up and Left to the one before.
            step = sum(MOVES[event.key()])
            self._choose((self.routes.chosen + step) % len(self.routes.classes))
            announce(self)
