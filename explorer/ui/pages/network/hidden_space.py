"""The data as the last hidden layer sees them."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.boundaries.state import MAPS
from explorer.topics.network.space import Space, read_space
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.ink import Ink, point_size
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.regions import regions_image
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider
from explorer.ui.live.panel import Context
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.slider import evenly


class SpacePlot(Plot):
    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Hidden space"))
        self.space: Space | None = None

    def show_space(self, space: Space) -> None:
        self.space = space
        self.show_bounds(space.bounds)

    def draw(self, ink: Ink) -> None:
        if (space := self.space) is None:
            return
        if space.regions:
            ink.image(regions_image(self.look, space.regions), space.regions.bounds)
        # A projection folds the grid over itself, and then it should not draw the eye from the points.
        ink.lines(space.grid, self.look.colours.faint if space.regions else self.look.colours.line, 1)
        if space.regions:
            ink.lines(space.regions.boundaries, self.look.colours.ink, 2)
        ink.markers(space.points, space.labels, space.is_test, point_size(self.look, len(space.points)))
        ink.ring(*space.probe.tolist())


class SpaceCard(Card):
    id = "space"
    title = Message("Hidden space")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2 + context.look.presenting)
        look, self.plot = self.look, SpacePlot(self.look)
        share = option(NETWORK_OPTIONS, lambda options: options.morph)
        morph = Slider(self, Message("From input space to hidden space"), share, evenly(0, 1, 0.02))
        controls = group(
            control_label(look, Message("Input space")), (morph, 1), control_label(look, self.title), gap=12
        )
        self.lay_out(column((self.plot, 1), self.control(controls), gap=4), down=6)

    def draw(self, scene: Scene) -> None:
        space = self._read(scene)
        self.plot.show_space(space)
        grid = self.look.tr("The grey lines are the map's square grid, bent by the network.")
        grid *= self.player.snapshot.data.features == 2
        self.heading.line.show_text(f"{self.look.say(space.words)}\n{grid}")

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Space:
        snapshot = self.player.snapshot
        return read_space(snapshot, scene[NETWORK_OPTIONS], scene[MAPS])
