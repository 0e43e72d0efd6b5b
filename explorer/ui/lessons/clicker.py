"""Going through a lesson. The controller knows a click's result at once, and this shows the way there."""

from collections.abc import Callable

from explorer.lessons.authoring import adding_scene
from explorer.lessons.controller import TakenStep
from explorer.lessons.document import Document
from explorer.lessons.gliding import eased, state_between
from explorer.lessons.retry import back_from_retry, restored, trying_again
from explorer.lessons.scene import Scene
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.values import replace

_GLIDE_SECONDS = 1.0


def _move(player: Player, change: Callable[[Document], Document]) -> None:
    """End whatever is in motion, and then make the change. A click's training is not left half done."""
    player.animator.finish()
    was_training = player.store.click_is_training
    player.pause()

    def move(document: Document) -> Document:
        if was_training:
            document = replace(document, scene=document.scene.with_training_finished())
        return change(document)

    player.store.edit_document(move)


def finish(player: Player) -> None:
    """Put whatever the latest click has set in motion at its end."""
    _move(player, lambda document: document)


def explore(player: Player) -> None:
    _move(player, Document.exploring)


def resume(player: Player) -> None:
    """Go back to the scene: as it was before the exploring, and on its own view."""
    _move(player, lambda document: document.resumed().on_its_own_view())


def jump(player: Player, position: int) -> None:
    _move(player, lambda document: document.at(position))


def back(player: Player) -> None:
    _move(player, lambda document: document.back().on_its_own_view())


def restore(player: Player) -> None:
    _move(player, restored)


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


def end_the_retry(player: Player) -> None:
    _move(player, back_from_retry)


def add_scene(player: Player, look: Look) -> None:
    title = look.tr("Scene {number}", number=len(player.store.document.scenes) + 1)
    _move(player, lambda document: adding_scene(document, title))


def forward(player: Player) -> None:
    """Take one click, and play or glide to its result."""
    player.animator.finish()
    training_goal = player.goal
    scene = player.store.scene
    if player.store.click_is_training and scene.script.next_step is None:
        # Even a click that trains without a goal does not leave its scene half way.
        training_goal = scene.with_training_finished().experiment.epoch
    player.pause()
    taken = player.store.click_forward(training_goal)
    if taken is None:
        return
    if taken.leaves_training:
        player.play(None if taken.step.train == "on" else taken.step.train)
        player.store.click_is_training = player.playing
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
