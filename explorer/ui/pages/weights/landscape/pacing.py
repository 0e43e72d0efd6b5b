"""Play, Step and Reset for the path, and how far ahead the path is worked out."""

import math

from explorer.lessons.scene import Scene
from explorer.topics.weights.landscape.path import path_of
from explorer.topics.weights.landscape.state import DESCENT, MAX_STEPS
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.live.store import Store
from explorer.values import replace

_HORIZON_IN_A_DRAG = 50
# Play begins at this many steps a second and gathers speed, so that even the longest path takes ten seconds.
_FIRST_PACE = 3.0
_GROWTH_PER_SECOND = 0.5


def horizon(store: Store) -> int:
    """How many steps to look ahead. A drag looks less far, so that the path keeps up with the hand."""
    return MAX_STEPS if store.before_drag is None else _HORIZON_IN_A_DRAG


def is_playing(player: Player) -> bool:
    return player.animator.goes_on


def pause(player: Player) -> None:
    if is_playing(player):
        player.animator.stop()
        player.changed.emit()


def toggle_play(player: Player) -> None:
    """Pause, or else walk to the end of the path. From the end, the walk starts again."""
    if is_playing(player):
        pause(player)
        return
    player.animator.finish()
    # Another view's training may still be playing.
    player.pause()
    descent = player.store.scene[DESCENT]
    last_step = path_of(descent).last_step
    if descent.steps >= last_step:
        reset(player)
    player.animator.run(_play_clock(), _seconds_until(last_step), 1, then=player.changed.emit)


def step(player: Player, direction: int) -> None:
    pause(player)
    player.store.edit(lambda scene: scene.having(DESCENT, scene[DESCENT].stepped(direction)))


def reset(player: Player) -> None:
    pause(player)
    player.store.edit(lambda scene: scene.having(DESCENT, scene[DESCENT].at_the_start()))


def _play_clock() -> Binding[float]:
    """The seconds of Play that the steps taken stand for. The animator moves them at an even pace."""
    # The scene holds whole steps, so the part of a step that has passed is kept here.
    part_of_a_step = 0.0

    def read(scene: Scene) -> float:
        return _seconds_until(scene[DESCENT].steps + part_of_a_step)

    def move(scene: Scene, seconds: float) -> Scene:
        nonlocal part_of_a_step
        # Rounding makes sure that the last frame lands on the last step, and not just short of it.
        steps, part_of_a_step = divmod(round(_steps_after(seconds), 6), 1)
        return scene.having(DESCENT, replace(scene[DESCENT], steps=int(steps)))

    return Binding(read, move)


def _steps_after(seconds: float) -> float:
    return _FIRST_PACE * math.expm1(_GROWTH_PER_SECOND * seconds) / _GROWTH_PER_SECOND


def _seconds_until(steps: float) -> float:
    return math.log1p(_GROWTH_PER_SECOND * steps / _FIRST_PACE) / _GROWTH_PER_SECOND
