"""Which parts a scene's cards have, and whether its clicks light only those."""

from collections.abc import Iterable
from itertools import product

from explorer.lessons.scene import Scene
from explorer.lessons.steps import apply_step
from explorer.messages import Message
from explorer.topics.parts import CARD, Part, parse_part
from explorer.topics.states import States


def parts_on(cards: Iterable[str], scene: Scene, states: States) -> list[Part]:
    """Every part of some cards of the scene's page, in these states. Whole cards are not listed."""
    parts = []
    for card in cards:
        for kind, shape in scene.topic.parts.get(card, {}).items():
            parts += [Part(kind, indices) for indices in product(*map(range, shape(states)))]
    return list(dict.fromkeys(parts))


def missing_parts_of(scene: Scene) -> dict[int, Message]:
    """Why some of a scene's steps light what is not there, by their index. No click may have been taken."""
    steps = scene.script.steps
    last_to_light = max((index for index, step in enumerate(steps) if step.light), default=-1)
    found: dict[int, Message] = {}
    states = scene.states
    for index, step in enumerate(steps[: last_to_light + 1]):
        states = apply_step(step, states, scene.topic, trains=False)
        for name in step.light or ():
            if cause := _why_missing(parse_part(name), scene, states):
                found.setdefault(index, cause)
    return found


def _why_missing(wanted: Part, scene: Scene, states: States) -> Message | None:
    cards = scene.topic.cards if scene.cards is None else scene.cards
    if wanted.kind == CARD:
        if wanted.card in cards:
            return None
        choices = [str(Part(CARD, card=card)) for card in cards]
    else:
        parts = parts_on(cards, scene, states)
        if any(wanted.includes(part) for part in parts):
            return None
        choices = _ranges_of([part for part in parts if part.kind == wanted.kind] or parts)
    return Message(
        "There is no “{part}” to light. This scene has: {parts}",
        part=str(wanted),
        parts=", ".join(choices) or "–",
    )


def _ranges_of(parts: list[Part]) -> list[str]:
    """Each kind of part with the range of its indices, such as "cell 0–2 0–2"."""
    last_of_kind = {part.kind: part for part in sorted(parts)}
    return [
        " ".join([kind, *(f"0–{index}" for index in last.indices)]) for kind, last in last_of_kind.items()
    ]
