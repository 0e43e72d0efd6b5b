"""Taking up a built-in lesson again, though a newer release may have changed it meanwhile."""

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.text import in_language
from explorer.values import replace


def _answered_as(scene: Scene, old: Scene) -> Scene:
    return replace(scene, script=replace(scene.script, answer=old.script.answer))


def resumed(lesson: Document, earlier: Document) -> Document:
    """Scenes are matched by title. Work on a scene is kept unless that scene has changed under it."""
    places = {in_language(scene.title, "en"): k for k, scene in enumerate(lesson.scenes)}
    work = earlier.solutions | {earlier.position: earlier.scene}
    scenes, kept, seen, position = list(lesson.scenes), {}, set(), 0
    for old_place, old in enumerate(earlier.scenes):
        if (place := places.get(in_language(old.title, "en"))) is None:
            continue
        scenes[place] = _answered_as(scenes[place], old)
        position = place if old_place <= earlier.position else position
        seen |= {place} if old_place in earlier.seen else set()
        if old_place in work and scenes[place] == old:
            kept[place] = work[old_place]
    scene = kept.pop(position, scenes[position])
    return replace(
        lesson,
        scene=scene,
        scenes=tuple(scenes),
        position=position,
        left=kept,
        solutions=dict(kept),
        seen=frozenset(seen),
    )
