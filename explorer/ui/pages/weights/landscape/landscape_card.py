"""The card with the landscape, and the words that say what its path does."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.weights.landscape.readings import read_landscape
from explorer.topics.weights.landscape.state import DESCENT
from explorer.topics.weights.landscape.words import describe_shape
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.live.terms import TermLine
from explorer.ui.pages.weights.landscape.landscape_plot import LandscapePlot
from explorer.ui.pages.weights.landscape.pacing import horizon, is_playing
from explorer.ui.style.canvas import CENTRE
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column


class LandscapeCard(Card):
    id = "landscape"
    title = Message("The cost of every w and b")
    width_wanted = 510

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self.plot = LandscapePlot(look, context.motion)
        self.plot.start.pressed.connect(self.store.begin_drag)
        self.plot.start.released.connect(self.store.end_drag)
        self.plot.start.moved.connect(self._move_the_start)
        self.control(self.plot.start)
        self._outcome = Label(look, size=look.value, bold=True, align=CENTRE, name="landscape-outcome")
        self._advice = TermLine(look, "", 1, self.store.term_requested.emit, align=CENTRE)
        self._advice.setObjectName("landscape-advice")
        self.treat_as_caption(self._advice)
        self.lay_out(column((self.plot, 1), self._outcome, self._advice, gap=2))

    def draw(self, scene: Scene) -> None:
        reading = read_landscape(scene.states, scene.cover, horizon(self.store))
        self.heading.line.show_text(describe_shape(reading.descent))
        self.plot.show_landscape(
            reading, is_playing(self.player), is_dragged=self.store.before_drag is not None
        )
        self._outcome.show_text(reading.outcome)
        self._advice.show_text(reading.advice)

    def numbers(self, scene: Scene) -> Numbers:
        rows = list(read_landscape(scene.states, scene.cover).numbers())
        if departure := self.plot.departure():
            rows.append([Message("The path"), departure])
        return rows

    def _move_the_start(self, w: float, b: float) -> None:
        self.store.edit(
            lambda scene: scene.having(DESCENT, scene[DESCENT].starting_from(w, b)),
            self.plot.start,
            repeats=True,
        )
