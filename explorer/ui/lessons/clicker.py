"""Going through a lesson. A click's result is known at once, and is then shown on its way there."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from msgspec import structs

from explorer.arrays import Frozen
from explorer.lessons.authoring import adding_scene
from explorer.lessons.document import Document
from explorer.lessons.practice import with_another
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.states import States
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.values import Value, replace

V = TypeVar("V", bound=Value)
_GLIDE_SECONDS, _PHASE_SECONDS = 1.0, 1.6


def _move(player: Player, change: Callable[[Document], Document]) -> None:
    """While editing, a scene is shown as the lesson has it, and not as it was left."""
    store, position = player.store, player.store.document.position
    player.animator.finish()
    player.pause()

    def move(document: Document) -> Document:
        moved = change(document)
        return moved.after(0) if store.editing and moved.position != position else moved

    store.edit_document(move)


def jump(player: Player, position: int) -> None:
    _move(player, lambda document: document.at(position))


def back(player: Player) -> None:
    _move(player, Document.back)


def restore(player: Player) -> None:
    _move(player, lambda document: document.after(0))


def to_the_beginning(player: Player) -> None:
    _move(player, lambda document: document.at(0).after(0))


def start_again(player: Player) -> None:
    _move(player, Document.afresh)


def add_scene(player: Player, look: Look) -> None:
    player.animator.finish()
    player.pause()
    player.store.add(lambda d: adding_scene(d, look.tr("Scene {number}", number=len(d.scenes) + 1)))


def forward(player: Player) -> None:
    store = player.store
    player.animator.finish()
    step, before = store.scene.script.next_step, store.scene
    if store.document.practice and store.document.is_at_the_end and not store.editing:
        _move(player, with_another)
        return
    if step is None or store.editing:
        _move(player, Document.forward)
        return
    if player.goal is not None:
        # This click may speak of the trained models, so it does not leave them half way.
        before = before.with_experiment(before.experiment.at(player.goal))
    # Going back in time is no training to watch.
    plays = (
        before.topic.training
        and step.train is not None
        and (step.train == "on" or step.train > before.experiment.epoch or step.settings)
    )
    _move(player, lambda document: replace(document, scene=before).forward(trained=not plays))
    if plays:
        player.play(None if step.train == "on" else step.train)
    elif player.glides and not (step.descend or step.sample):
        _glide(player, before.states, step)


def _glide(player: Player, before: States, step: Step) -> None:
    store, keys = player.store, step.touches(None)
    after, place, share = store.scene.states, (store.document.position, store.scene.script.done), 0.0

    def show(scene: Scene, value: float) -> Scene:
        nonlocal share
        share = value
        # Undo may have taken the click back.
        for key in keys if (store.document.position, scene.script.done) == place else ():
            scene = scene.having(key, _between(before[key], after[key], value * value * (3 - 2 * value)))
        return scene

    if any(_between(before[key], after[key], 0.5) != after[key] for key in keys):
        phases = abs(after[NETWORK_OPTIONS].progress - before[NETWORK_OPTIONS].progress)
        store.show(show(store.scene, 0))
        player.animator.run(
            Binding(lambda _: share, show), 1, 1 / (phases * _PHASE_SECONDS or _GLIDE_SECONDS)
        )


def _between(start: V, end: V, share: float) -> V:
    """Numbers move, by round amounts that can be read. Everything else has changed already."""
    moved = {}
    for name, new in structs.asdict(end).items() if share < 1 else ():
        old = getattr(start, name)
        if isinstance(new, float) and new != old:
            moved[name] = min(max(round(old + share * (new - old), 2), min(old, new)), max(old, new))
        elif (
            isinstance(new, Frozen)
            and new != old
            and new.values.shape == old.values.shape
            and new.values.size <= 100
        ):
            with np.errstate(invalid="ignore"):
                values = old.values + round(share, 2) * (new.values - old.values)
            # A batch's rows must go on adding up to 1.
            values = values.round(2) if values.ndim == 1 else values
            moved[name] = Frozen(
                np.where(np.isfinite(values) & (new.values != old.values), values, new.values)
            )
    return structs.replace(end, **moved)
