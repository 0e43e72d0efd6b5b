"""The cards of Backpropagation, which shows one training step in five phases."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.inspection import between
from explorer.text import Text
from explorer.topics.network.by_hand.picture import (
    Picture,
    phase_line,
    picture_numbers,
    reached_at,
    read_picture,
)
from explorer.topics.network.by_hand.state import BY_HAND
from explorer.topics.network.layers import steps_by_hand
from explorer.topics.network.phases import PHASE_TITLES, Phase
from explorer.topics.network.readings import Flow, read_step_flow
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.network.step import PhaseReading, about_the_point, read_phase
from explorer.topics.readings import Numbers
from explorer.topics.training.plane import flattened
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.pages.network.by_hand.chart import ByHandChart
from explorer.ui.pages.network.inside import (
    DiagramPanel,
    UnitMapCard,
    chosen_unit,
    forward_pass,
    small_network_button,
)
from explorer.ui.pages.network.pacing import PROGRESS
from explorer.ui.pages.network.tracer import Tracer
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column

_ABOUT_THE_RUN = Message("Each square is a unit, shaded by its value across the map. Each line is a weight.")


def _picture_by_hand(scene: Scene) -> Picture:
    options = scene[NETWORK_OPTIONS]
    return read_picture(scene[BY_HAND], Phase(options.phase), reached_at(options.progress), scene.cover)


class _ByHandPanel(Panel):
    """The picture of the example by hand."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chart = ByHandChart(self)
        self.setLayout(column(self._chart))

    def draw(self, scene: Scene) -> None:
        self._chart.show_picture(_picture_by_hand(scene), PROGRESS.get(scene))


class StepCard(Card):
    """One training step: of the example by hand, or of the run from Boundaries."""

    id = "step"
    title = Message("Backpropagation")
    width_wanted = 900
    zoom = 1.15

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        look = self.look
        self._tracer = Tracer.serving(self)
        self._loss = Label(look, size=look.px(22), bold=True, align=RIGHT, name="network-loss")
        self._picture = Switch(context, lambda scene: steps_by_hand(scene.states), self._build_picture)
        loss = self.when(lambda scene: steps_by_hand(scene.states), self._loss)
        self._point = small_print(look, name="about-the-point")
        point = self.when(lambda scene: not steps_by_hand(scene.states), self._point)
        self.lay_out(
            column((self._picture, 1), point, gap=2), small_network_button(self), loss, across=12, down=6
        )

    def _build_picture(self, is_by_hand: bool) -> Panel:
        if is_by_hand:
            return _ByHandPanel(self.context)
        return DiagramPanel(self.context, self._flow_of_the_run)

    def _flow_of_the_run(self, scene: Scene) -> Flow:
        """The step, or the selected point's forward pass for as long as there is no step to show."""
        trace = self._tracer.trace(scene)
        if trace is None:
            return forward_pass(self, scene)
        return read_step_flow(self.player.snapshot, trace, PROGRESS.get(scene), scene.cover)

    def _phase_of_the_run(self, scene: Scene) -> PhaseReading | None:
        trace = self._tracer.trace(scene)
        if trace is None:
            return None
        return read_phase(self.player.snapshot, trace, scene[NETWORK_OPTIONS].phase, chosen_unit(self, scene))

    def draw(self, scene: Scene) -> None:
        self._picture.refresh()
        if steps_by_hand(scene.states):
            picture = _picture_by_hand(scene)
            self._show_heading(PHASE_TITLES[picture.phase], phase_line(scene[BY_HAND], picture))
            self._loss.show_text(picture.loss)
            self._loss.fit_text()
        else:
            phase = self._phase_of_the_run(scene)
            self._show_heading(phase.title if phase else self.title, _ABOUT_THE_RUN)
            self._point.show_text(about_the_point(self.player.snapshot) if phase else "")

    def _show_heading(self, title: Text, line: Text) -> None:
        self.heading.title.show_text(title)
        self.heading.title.fit_text()
        self.heading.line.show_text(line)

    def numbers(self, scene: Scene) -> Numbers:
        if steps_by_hand(scene.states):
            return picture_numbers(scene[BY_HAND], _picture_by_hand(scene))
        phase = self._phase_of_the_run(scene)
        if phase and not scene.cover:
            return phase.numbers
        return self._flow_of_the_run(scene).numbers(chosen_unit(self, scene))


class BendingMapCard(UnitMapCard):
    """The run's map, with a ring on the point that the step follows. It bends during the update."""

    id = "bending-map"
    full_title = Message("Map with the folds")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tracer = Tracer.serving(self)

    def network(self, scene: Scene) -> Network:
        before = super().network(scene)
        trace = self._tracer.trace(scene)
        share_of_the_update = PROGRESS.get(scene) - Phase.UPDATE
        if trace and share_of_the_update > 0:
            return between(before, trace.updated, share_of_the_update)
        return before

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        if PROGRESS.get(scene) > Phase.UPDATE:
            self.judged.show_text(Message("accuracy before this update"))

    def followed_point(self, scene: Scene) -> tuple[float, float] | None:
        trace = self._tracer.trace(scene)
        if trace is None:
            return None
        data = self.player.snapshot.data
        x, y = flattened(data.points[trace.example], scene.map_options.axes_in(data)).tolist()
        return x, y
