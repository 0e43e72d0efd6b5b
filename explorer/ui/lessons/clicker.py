"""Going through a lesson. The controller knows a click's result at once, and this shows the way there."""

from collections.abc import Callable

from explorer.lessons.authoring import adding_scene
from explorer.lessons.controller import TakenStep
from explorer.lessons.document import Document
from explorer.lessons.gliding import eased, state_between
from explorer.lessons.retry import trying_again
from explorer.lessons.scene import Scene
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look

_GLIDE_SECONDS = 1.0


def _move(player: Player, change: Callable[[Document], Document]) -> None:
    """End whatever is in motion, and then make the change."""
    player.animator.finish()
    player.pause()
    player.store.edit_document(change)


def jump(player: Player, position: int) -> None:
    _move(player, lambda document: document.at(position))


def back(player: Player) -> None:
    _move(player, Document.back)


def restore(player: Player) -> None:
    _move(player, lambda document: document.after_clicks(0))


def to_the_beginning(player: Player) -> None:
    """Go to the first scene, before its first click. A student's work on that scene stays."""

    def beginning(document: Document) -> Document:
        first = document.at(0)
        if not (first.scene.script.exercise or first.scene.has_own_data):
            return first.after_clicks(0)
        while first.scene.script.done:
            first = first.back()
        return first

    _move(player, beginning)


def skip_optional_scenes(player: Player) -> None:
    _move(player, Document.past_optional_scenes)


def start_again(player: Player) -> None:
    _move(player, Document.started_again)


def try_again(player: Player) -> None:
    _move(player, trying_again)


def add_scene(player: Player, look: Look) -> None:
    title = look.tr("Scene {number}", number=len(player.store.document.scenes) + 1)
    _move(player, lambda document: adding_scene(document, title))


def forward(player: Player) -> None:
    """Take one click, and play or glide to its result."""
    player.animator.finish()
    training_goal = player.goal
    player.pause()
    taken = player.store.click_forward(training_goal)
    if taken is None:
        return
    if taken.leaves_training:
        player.play(None if taken.step.train == "on" else taken.step.train)
    elif player.glides and all(action.glides for action, _ in taken.step.listed_actions()):
        _glide(player, taken)


def _glide(player: Player, taken: TakenStep) -> None:
    """Put the changed numbers back for a moment, and let them move to where the click has set them."""
    store = player.store
    arrived = store.scene
    keys = taken.step.changed_keys(None)
    share = 0.0

    def show(scene: Scene, value: float) -> Scene:
        nonlocal share
        share = value
        if scene.id != arrived.id or scene.script.done != arrived.script.done:
            # Undo has taken the click back.
            return scene
        for key in keys:
            scene = scene.having(key, state_between(taken.before[key], arrived[key], eased(value)))
        return scene

    if any(state_between(taken.before[key], arrived[key], 0.5) != arrived[key] for key in keys):
        seconds = arrived.topic.glide_seconds(taken.before, arrived.states) or _GLIDE_SECONDS
        store.show(show(store.scene, 0))
        player.animator.run(Binding(lambda _: share, show), 1, 1 / seconds)
