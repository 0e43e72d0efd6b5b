"""Going through the phases of a training step: the Step keys, Play, and the controls for both."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.network.by_hand.state import BY_HAND
from explorer.topics.network.layers import steps_by_hand
from explorer.topics.network.phases import PHASE_NAMES
from explorer.topics.network.state import NETWORK_OPTIONS, PHASES
from explorer.ui.cards.training.transport import PlayButton
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.layout import Item, group
from explorer.ui.widgets.slider import evenly

PROGRESS = option(NETWORK_OPTIONS, lambda options: options.progress)
UPDATES = option(BY_HAND, lambda example: example.updates)
_PHASES_A_SECOND = 0.6
# Play is slower, since nobody is deciding how long to read.
_PLAYED_A_SECOND = 0.35
# The track has a hundred positions for each phase, and an arrow key moves this many.
_POSITIONS_A_KEY = 20
# Half the width of a phase's name, so that a click on the name goes to its stop.
_SNAP_REACH = 34


def turn_phase(player: Player, direction: int) -> None:
    """Go one phase on, or back. Past the last phase the step is taken; before the first, it is taken back."""
    store = player.store
    animator = player.animator
    player.pause()
    now = PROGRESS.get(store.scene)
    if animator.goal is not None and not animator.goes_on:
        # A second click does not wait for the first to finish.
        now = animator.goal
    animator.stop()
    goal = math.floor(now) + 1 if direction > 0 else math.ceil(now) - 1
    if goal > PHASES:
        if not _take_the_step(player):
            return
        now = 0
        goal = 1
    elif goal < 1:
        goal = PHASES if _take_a_step_back(player) else 1
    if direction > 0 and player.glides:
        store.show(PROGRESS.set(store.scene, now))
        animator.run(PROGRESS, goal, _PHASES_A_SECOND)
    else:
        store.show(PROGRESS.set(store.scene, goal))


def _take_the_step(player: Player) -> bool:
    """Make the update that has been shown, and say whether to go on to the next step."""
    if steps_by_hand(player.store.scene.states):
        return player.store.edit(_after_the_update)
    player.step()
    return True


def _after_the_update(scene: Scene) -> Scene:
    return scene.having(BY_HAND, scene[BY_HAND].after_the_update())


def _take_a_step_back(player: Player) -> bool:
    """Take the last update back, and say whether there was one."""
    scene = player.store.scene
    if steps_by_hand(scene.states):
        updates = UPDATES.get(scene)
        return updates > 0 and player.store.edit(lambda scene: UPDATES.set(scene, updates - 1))
    player.step_back()
    return scene.experiment.epoch > 0


def _is_playing(player: Player) -> bool:
    return player.animator.goes_on or player.playing


def play_phases(player: Player) -> None:
    """Play, or else pause. A run goes on step after step, and the example by hand stops at its update."""
    store = player.store
    if _is_playing(player):
        player.animator.stop()
        player.pause()
        player.changed.emit()
    elif steps_by_hand(store.scene.states):
        if PROGRESS.get(store.scene) == PHASES:
            store.show(PROGRESS.set(store.scene, 0))
        player.animator.run(PROGRESS, PHASES, _PLAYED_A_SECOND, player.changed.emit)
    else:
        _play_a_step_of_the_run(player)


def _play_a_step_of_the_run(player: Player) -> None:
    def go_on() -> None:
        # The switch may have been turned to the example by hand in the meantime.
        if steps_by_hand(player.store.scene.states):
            return
        player.step()
        player.store.show(PROGRESS.set(player.store.scene, 0))
        if player.snapshot.data.can_train and not player.snapshot.diverged:
            _play_a_step_of_the_run(player)

    player.animator.run(PROGRESS, PHASES, _PLAYED_A_SECOND, go_on)


def phase_controls(panel: Panel, *more: Item) -> QWidget:
    """Play, the buttons for the previous and the next phase, the track of phases, and then any more."""
    look = panel.look
    player = panel.player
    play = PlayButton(panel, partial(play_phases, player), partial(_is_playing, player))
    back = Button(look, "‹", partial(turn_phase, player, -1), Message("Previous phase (Shift+S)"))
    onward = Button(look, look.tr("Next") + " ›", partial(turn_phase, player, 1), Message("Next phase (S)"))
    return panel.control(group(play, back, onward, (_PhaseTrack(panel), 1), *more, gap=10))


class _PhaseTrack(Slider[float]):
    """A slider with a named stop at the end of each phase."""

    def __init__(self, panel: Panel) -> None:
        def name(_: float) -> Message:
            return PHASE_NAMES[panel.store.scene[NETWORK_OPTIONS].phase]

        super().__init__(panel, Message("Phase"), PROGRESS, evenly(0, PHASES, 0.01), name)
        self.setSingleStep(_POSITIONS_A_KEY)
        self.setFixedHeight(round(self.look.px(24) + self.look.small * 1.3))

    @property
    def _length(self) -> float:
        """The length of the rail, which leaves room for half of the last phase's name."""
        return self.width() - self.look.px(60)

    def share_at(self, x: float) -> float:
        """A place near a stop counts as the stop, where the phase is shown in full."""
        nearest = round(x / self._length * PHASES)
        if abs(x - self._point_at(nearest).x()) <= self.look.px(_SNAP_REACH):
            return nearest / PHASES
        return x / self._length

    def _point_at(self, progress: float) -> QPointF:
        return QPointF(self._length * progress / PHASES, self.look.px(12))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.look.colours
        progress = self.value() / self.maximum() * PHASES
        knob = self._point_at(progress)
        with Canvas(self, self.look) as canvas:
            self._ground.paint(canvas)
            canvas.line(self._point_at(0), self._point_at(PHASES), colours.line, 5)
            canvas.line(self._point_at(0), knob, colours.ink, 5)
            for phase in range(PHASES):
                self._paint_stop(canvas, phase, progress)
            knob.setX(max(knob.x(), self.look.px(11)))
            fill = colours.ink if self.hasFocus() else colours.card
            canvas.disc(knob, 9, fill, canvas.stroke(colours.ink, 3))

    def _paint_stop(self, canvas: Canvas, phase: int, progress: float) -> None:
        look = self.look
        colours = look.colours
        end = self._point_at(phase + 1)
        fill = colours.ink if progress >= phase + 1 else colours.card
        outline = colours.ink if progress > phase else colours.faint
        canvas.disc(end, 6, fill, canvas.stroke(outline, 2))
        is_current = phase == max(math.ceil(progress) - 1, 0)
        box = QRectF(end.x() - look.px(70), look.px(23), look.px(140), look.small * 1.3)
        ink = colours.ink if is_current else colours.muted
        canvas.write(box, PHASE_NAMES[phase], look.small, ink, CENTRE, is_current)
