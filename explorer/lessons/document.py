"""The open work: a lesson, if there is one, the scene on screen, and the way through the lesson."""

from typing import NamedTuple

from explorer.lessons.scene import Scene
from explorer.lessons.script import Answer
from explorer.lessons.steps import taken
from explorer.text import Text
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.states import States
from explorer.values import Value, replace


class Practice(NamedTuple):
    """What makes further problems: a seed, and their kind unless it is every kind in turn."""

    seed: int
    kind: str = ""


class Document(Value, frozen=True):
    """`scene` is a working copy of `scenes[position]`, so that improvising never changes the lesson."""

    scene: Scene
    scenes: tuple[Scene, ...] = ()
    position: int = 0
    title: Text = ""
    # PNG or JPEG files, by the names that the texts use.
    pictures: dict[str, bytes] = {}
    # The other scenes' working copies, by position, and those of them that hold work worth saving.
    left: dict[int, Scene] = {}
    solutions: dict[int, Scene] = {}
    # The exercises whose answer has been shown before it was given.
    seen: frozenset[int] = frozenset()
    # The rest is not saved: the states before each click, and whether the lesson itself has been edited.
    before_clicks: dict[tuple[int, int], States] = {}
    authored: bool = False
    practice: Practice | None = None

    @property
    def stored(self) -> Scene:
        return self.scenes[self.position] if self.scenes else self.scene

    @property
    def scripted(self) -> Scene:
        """What the same clicks would show if nobody had touched anything else."""
        return self.stored.after(self.scene.script.done) if self.scenes else self.scene

    @property
    def is_improvised(self) -> bool:
        return bool(self.scenes) and self.scene.essence() != self.scripted.essence()

    @property
    def is_at_the_end(self) -> bool:
        return self.scene.script.next_step is None and self.position + 1 >= len(self.scenes)

    @property
    def is_elsewhere(self) -> bool:
        """On another view than the lesson's own."""
        return (self.scene.page, self.scene.view) != (self.stored.page, self.stored.view)

    def loses_points_in(self, new: "Document") -> bool:
        """Whether painted or imported points that are here would be nowhere in the new document."""
        before, after = (self.scene, *self.solutions.values()), (new.scene, *new.left.values(), *new.scenes)
        own = (scene[EXPERIMENT] for scene in before if scene.has_own_data)
        return not all(any(old.lives_on_in(scene[EXPERIMENT]) for scene in after) for old in own)

    @property
    def has_own_work(self) -> bool:
        return self.scene.has_own_data or bool(self.solutions)

    def differs_from(self, saved: "Document") -> bool:
        """Turning pages, clicking through a lesson and practising change nothing worth saving."""
        if self.practice and not (self.authored or self.scene.has_own_data):
            return False
        if (self.scenes, self.title, self.pictures) != (saved.scenes, saved.title, saved.pictures):
            return True
        kept = saved.solutions | {saved.position: saved.scene}
        if any(
            scene is not kept.get(k) and (k not in kept or scene.essence() != kept[k].essence())
            for k, scene in self.solutions.items()
        ):
            return True
        if self.scenes and not self.is_improvised:
            return False
        return self.position not in kept or self.scene.essence() != kept[self.position].essence()

    def at(self, position: int) -> "Document":
        """A scene is found as it was left."""
        left = self.left | {self.position: self.scene}
        solutions = {k: scene for k, scene in self.solutions.items() if k not in (self.position, position)}
        is_work = self.scene.script.exercise or self.scene.has_own_data
        if is_work and position != self.position and self.is_improvised:
            solutions[self.position] = self.scene
        scene = left.pop(position, self.scenes[position])
        return replace(self, scene=scene, position=position, left=left, solutions=solutions)

    def after(self, clicks: int) -> "Document":
        """This scene as the lesson has it, so many clicks in."""
        others = {place: states for place, states in self.before_clicks.items() if place[0] != self.position}
        return replace(self, scene=self.stored.after(clicks), before_clicks=others)

    def afresh(self) -> "Document":
        """From the beginning, with no answers."""
        scenes = tuple(replace(scene, script=replace(scene.script, answer=None)) for scene in self.scenes)
        return Document(
            scenes[0], scenes, 0, self.title, self.pictures, authored=self.authored, practice=self.practice
        )

    def forward(self, trained: bool = True) -> "Document":
        """One click: the next step, or else the next scene. Without `trained`, the training is left to do."""
        scene, script = self.scene, self.scene.script
        if script.next_step is None:
            return self.at(self.position + 1) if self.position + 1 < len(self.scenes) else self
        states = taken(script.next_step, scene.states, scene.topic.training, trained)
        stepped = replace(scene, states=states, script=replace(script, done=script.done + 1))
        gave_away = script.is_asking and not stepped.script.is_asking and not script.is_solved
        return replace(
            self,
            scene=stepped,
            seen=self.seen | {self.position} if gave_away else self.seen,
            before_clicks=self.before_clicks | {(self.position, script.done): scene.states},
        )

    def back(self) -> "Document":
        """Undo exactly one click. What that click did not touch stays as it is."""
        scene, done = self.scene, self.scene.script.done - 1
        if done < 0:
            if self.position == 0:
                return self
            earlier = self.at(self.position - 1)
            return earlier if earlier.position in self.left else earlier.to_the_end()
        before = self.before_clicks.get((self.position, done)) or self.stored.after(done).states
        states = scene.states.taking(scene.script.steps[done].touches(scene.topic.training), before)
        return replace(self, scene=replace(scene, states=states, script=replace(scene.script, done=done)))

    def to_the_end(self) -> "Document":
        """Of this scene; but an open question stays open."""
        document = self
        while document.scene.script.next_step and (
            document.scene.script.is_solved or not document.scene.script.is_asking
        ):
            document = document.forward()
        return document

    def answered(self, answer: Answer) -> "Document":
        def with_answer(scene: Scene) -> Scene:
            return replace(scene, script=replace(scene.script, answer=answer))

        return replace(self.storing(with_answer(self.stored)), scene=with_answer(self.scene))

    def storing(self, scene: Scene) -> "Document":
        if not self.scenes:
            return self
        return replace(self, scenes=(*self.scenes[: self.position], scene, *self.scenes[self.position + 1 :]))

    def chapters(self) -> list[tuple[Text, range]]:
        """A scene that names a chapter begins it."""
        starts = [k for k, scene in enumerate(self.scenes) if scene.chapter or k == 0]
        ends = [*starts[1:], len(self.scenes)]
        return [
            (self.scenes[start].chapter, range(start, end)) for start, end in zip(starts, ends, strict=False)
        ]

    def slides(self, each_step: bool = False) -> list["Document"]:
        """Each scene after each click; or as it ends, but with its question still open."""
        slides = []
        fresh = self.afresh() if self.scenes else self
        for position, scene in enumerate(fresh.scenes):
            slide = replace(fresh, scene=scene, position=position)
            last = len(scene.script.steps) if each_step else slide.to_the_end().scene.script.done
            slides += [slide.after(clicks) for clicks in range(0 if each_step else last, last + 1)]
        return slides or [self]
