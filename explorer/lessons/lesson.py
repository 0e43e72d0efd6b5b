"""A lesson as its author wrote it. It holds nobody's answers, and nobody's improvising."""

from collections.abc import Collection, Iterable
from itertools import count, pairwise

from explorer.lessons.lighting import missing_parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.steps import rehearse_step
from explorer.messages import Message
from explorer.text import Text, in_language
from explorer.values import Value, replace


class Lesson(Value, frozen=True):
    """A title, scenes and pictures. Plain work, outside any lesson, has a lesson with no scenes."""

    title: Text = ""
    scenes: tuple[Scene, ...] = ()
    # PNG, JPEG, GIF or SVG files, by the names that the texts use.
    pictures: dict[str, bytes] = {}
    # In a test, each student has their own numbers, and only the first attempt at a question counts.
    is_test: bool = False
    # The author and the date, for the title page of a PDF.
    byline: str = ""

    @property
    def draws_numbers(self) -> bool:
        """Whether each student is given numbers of their own."""
        return self.is_test or any(scene.problem for scene in self.scenes)

    def position_of(self, scene_id: str) -> int | None:
        return next((k for k, scene in enumerate(self.scenes) if scene.id == scene_id), None)

    def find(self, scene_id: str) -> Scene | None:
        return next((scene for scene in self.scenes if scene.id == scene_id), None)

    def chapters(self) -> list[tuple[Text, range]]:
        """Each chapter's name, and the positions of its scenes. A scene that names a chapter begins it."""
        starts = [k for k, scene in enumerate(self.scenes) if scene.chapter or k == 0]
        spans = pairwise([*starts, len(self.scenes)])
        return [(self.scenes[start].chapter, range(start, end)) for start, end in spans]

    def used_pictures(self) -> dict[str, bytes]:
        """The pictures that some text names, in any language."""
        if not self.pictures:
            return {}
        texts = str([scene.texts() for scene in self.scenes])
        return {name: content for name, content in self.pictures.items() if name in texts}

    def for_students(self) -> "Lesson":
        """The lesson without the speaker notes, which are for the lecturer's eyes only."""
        return replace(self, scenes=tuple(replace(scene, speaker_notes="") for scene in self.scenes))

    def impossible_steps(self) -> list[Message]:
        """A message for each click that cannot do what it says, even if nobody improvises."""
        return [
            Message("Scene {scene}, click {click}: {cause}", scene=number, click=click + 1, cause=cause)
            for number, scene in enumerate(self.scenes, 1)
            for click, cause in impossible_steps_of(scene).items()
        ]


def impossible_steps_of(scene: Scene) -> dict[int, Message]:
    """Why some of a scene's steps cannot be taken, by their index. No click may have been taken yet."""
    found = {}
    states = scene.states
    for index, step in enumerate(scene.script.steps):
        states, causes = rehearse_step(step, states, scene.topic)
        if causes:
            found[index] = causes[0]
    return dict(sorted((missing_parts_of(scene) | found).items()))


def with_ids(scenes: Iterable[Scene]) -> tuple[Scene, ...]:
    """The scenes, each with an id of its own. One that has none is known by its English title."""
    named = []
    used: set[str] = set()
    for scene in scenes:
        scene_id = unused_id(scene.id or in_language(scene.title, "en"), used)
        used.add(scene_id)
        named.append(replace(scene, id=scene_id))
    return tuple(named)


def unused_id(wanted: str, used: Collection[str]) -> str:
    """The wanted id, with a number after it if it is empty or taken."""
    if wanted and wanted not in used:
        return wanted
    numbered = (f"{wanted} ({number})" for number in count(2))
    return next(each for each in numbered if each not in used)
