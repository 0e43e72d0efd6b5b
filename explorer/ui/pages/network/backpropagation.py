"""One training step in motion: forward, the loss, the error, backward, and the update."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.inspection import StepTrace, between
from explorer.topics.network.readings import Flow, read_step_flow
from explorer.topics.network.state import NETWORK_OPTIONS, PHASES
from explorer.topics.network.step import PHASE_NAMES, Phase, read_phase
from explorer.topics.readings import Numbers
from explorer.topics.training.plane import flattened
from explorer.ui.cards.training.transport import PlayButton
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Slider, Stepper
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.network.inside import DiagramCard, UnitMapCard, chosen_unit
from explorer.ui.pages.network.tracer import Tracer
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly
from explorer.values import replace

_PROGRESS = option(NETWORK_OPTIONS, lambda options: options.progress)
_PHASES_A_SECOND = 0.6
# Slower by itself, when nobody decides how long to read.
_PLAYED_A_SECOND = 0.35


def turn_phase(player: Player, by: int) -> None:
    """Past the last phase the step is really taken; before the first, it is taken back."""
    store, animator = player.store, player.animator
    player.pause()
    # A second click does not wait for the first to finish.
    now = _PROGRESS.get(store.scene) if animator.goal is None or animator.goes_on else animator.goal
    animator.stop()
    goal = math.floor(now) + 1 if by > 0 else math.ceil(now) - 1
    if goal > PHASES:
        player.step()
        now, goal = 0, 1
    elif goal < 1:
        goal = PHASES if store.scene.experiment.epoch else 1
        player.step_back()
    glides = by > 0 and player.glides
    store.show(_PROGRESS.set(store.scene, now if glides else goal))
    if glides:
        animator.run(_PROGRESS, goal, _PHASES_A_SECOND)


def play_phases(player: Player) -> None:
    """Play step after step, or stop doing so."""

    def take_the_step() -> None:
        player.step()
        player.store.show(_PROGRESS.set(player.store.scene, 0))
        if player.snapshot.data.can_train and not player.snapshot.diverged:
            player.animator.run(_PROGRESS, PHASES, _PLAYED_A_SECOND, take_the_step)

    if player.animator.goes_on or player.playing:
        player.animator.stop()
        player.pause()
        player.changed.emit()
    else:
        player.animator.run(_PROGRESS, PHASES, _PLAYED_A_SECOND, take_the_step)


def _phase(panel: Panel, trace: StepTrace, scene: Scene) -> Phase:
    return read_phase(panel.player.snapshot, trace, scene[NETWORK_OPTIONS].phase, chosen_unit(panel, scene))


class StepCard(DiagramCard):
    id = "step"
    title = Message("Backpropagation")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tracer = Tracer.serving(self)

    def flow(self, scene: Scene) -> Flow:
        trace = self._tracer.trace(scene)
        if trace is None:
            return super().flow(scene)
        return read_step_flow(self.player.snapshot, trace, _PROGRESS.get(scene), scene.cover)

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        trace = self._tracer.trace(scene)
        self.heading.title.show_text(_phase(self, trace, scene).title if trace else self.title)
        self.heading.title.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        trace = self._tracer.trace(scene)
        return _phase(self, trace, scene).numbers if trace and not scene.cover else super().numbers(scene)


class BendingMapCard(UnitMapCard):
    """During the update, its weights are on their way to the new ones."""

    id = "bending-map"
    full_title = Message("Map with the folds")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tracer = Tracer.serving(self)

    def network(self, scene: Scene) -> Network:
        trace, share = self._tracer.trace(scene), _PROGRESS.get(scene) - (PHASES - 1)
        before = super().network(scene)
        return between(before, trace.updated, share) if trace and share > 0 else before

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        if _PROGRESS.get(scene) > PHASES - 1:
            self.judged.show_text(Message("right before this update"))

    def followed_point(self, scene: Scene) -> tuple[float, float] | None:
        trace = self._tracer.trace(scene)
        if trace is None:
            return None
        x, y = flattened(
            self.player.snapshot.data.points[trace.example],
            scene.map_options.axes_in(self.player.snapshot.data),
        ).tolist()
        return x, y


class _PhaseTrack(Slider[float]):
    """A slider with a named stop at the end of each phase."""

    def __init__(self, panel: Panel) -> None:
        def name(_: float) -> Message:
            return PHASE_NAMES[panel.store.scene[NETWORK_OPTIONS].phase]

        super().__init__(panel, Message("Phase"), _PROGRESS, evenly(0, PHASES, 0.01), name)
        self.setSingleStep(20)
        self.setFixedHeight(round(self.look.px(24) + self.look.small * 1.3))

    def share_at(self, x: float) -> float:
        return x / (self.width() - self.look.px(60))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, c, y = self.look, self.look.colours, self.look.px(12)
        length, progress = self.width() - look.px(60), self.value() / self.maximum() * PHASES
        with Canvas(self, look) as canvas:
            canvas.line(QPointF(0, y), QPointF(length, y), c.line, 5)
            canvas.line(QPointF(0, y), QPointF(length * progress / PHASES, y), c.ink, 5)
            for index, name in enumerate(PHASE_NAMES):
                x, current = length * (index + 1) / PHASES, index == max(math.ceil(progress) - 1, 0)
                canvas.disc(
                    QPointF(x, y),
                    6,
                    c.ink if progress >= index + 1 else c.card,
                    canvas.stroke(c.ink if progress > index else c.faint, 2),
                )
                box = QRectF(x - look.px(70), look.px(23), look.px(140), look.small * 1.3)
                canvas.write(box, name, look.small, c.ink if current else c.muted, CENTRE, current)
            knob = QPointF(max(length * progress / PHASES, look.px(11)), y)
            canvas.disc(knob, 9, c.ink if self.hasFocus() else c.card, canvas.stroke(c.ink, 3))


class PhaseStrip(Panel):
    """One line of the chosen unit's arithmetic, over the way through the phases."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, player, self._tracer = self.look, self.player, Tracer.serving(self)
        self.line, self.words = (
            Formula(look, Message("Arithmetic"), 23),
            Label(look, size=look.small, align=CENTRE),
        )
        self.line.setFixedHeight(look.px(34))
        play = PlayButton(
            self, partial(play_phases, player), lambda: player.animator.goes_on or player.playing
        )
        back = Button(look, "‹", partial(turn_phase, player, -1), Message("Previous phase (Shift+S)"))
        onward = Button(
            look, look.tr("Next") + " ›", partial(turn_phase, player, 1), Message("Next phase (S)")
        )
        epoch = Label(look, size=look.px(22), bold=True, room="8888", name="epoch")
        self.watch(lambda _: epoch.show_text(str(player.snapshot.epoch)))
        controls = group(
            play, back, onward, (_PhaseTrack(self), 1), control_label(look, Message("Epoch")), epoch, gap=10
        )
        weight: Binding[int] = Binding(lambda scene: chosen_unit(self, scene).weight + 1, self._choose_weight)
        weights = Stepper(
            self,
            Message("Weight"),
            weight,
            lambda scene: range(1, chosen_unit(self, scene).input_count + 2),
            28,
        )
        updating = self.control(weights, None, lambda scene: scene[NETWORK_OPTIONS].phase == PHASES - 1)
        layout = column(row((self.line, 1), updating), self.words, self.control(controls), gap=2)
        self.setLayout(row(Plate(look, layout, across=12, down=4)))

    @staticmethod
    def _choose_weight(scene: Scene, number: int) -> Scene:
        return scene.having(NETWORK_OPTIONS, replace(scene[NETWORK_OPTIONS], first_input=number - 1))

    def draw(self, scene: Scene) -> None:
        trace = self._tracer.trace(scene)
        phase = _phase(self, trace, scene) if trace and not scene.cover else None
        self.line.show_lines(*[(phase.line,)] if phase else [])
        waiting = (
            ""
            if self.player.snapshot.data.can_train
            else Message("Training needs points of at least two classes.")
        )
        self.words.show_text(phase.words if phase else waiting)
