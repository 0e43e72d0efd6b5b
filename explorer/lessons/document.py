"""The open work: a lesson, if there is one, and the scene on screen."""

from collections.abc import Callable

from explorer.arrays import Frozen
from explorer.lessons.scene import Scene
from explorer.lessons.script import Answer, Script
from explorer.limits import MAX_SCENES
from explorer.messages import InputError
from explorer.runs.experiment import Stroke
from explorer.runs.settings import DEFAULT_EPOCHS
from explorer.text import Text
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.registry import EXPERIMENTS
from explorer.values import Value, replace


class Document(Value, frozen=True):
    """`scene` is a working copy of `scenes[position]`, so that improvising never changes the lesson."""

    scene: Scene
    scenes: tuple[Scene, ...] = ()
    position: int = 0
    title: Text = ""

    @property
    def stored(self) -> Scene:
        return self.scenes[self.position] if self.scenes else self.scene

    @property
    def has_own_data(self) -> bool:
        experiment = self.scene[EXPERIMENT]
        return experiment.data.recipe.is_own or any(isinstance(event, Stroke) for event in experiment.events)

    def differs_from(self, saved: "Document") -> bool:
        """Turning pages and clicking through a lesson change nothing worth saving."""
        if (self.scenes, self.title) != (saved.scenes, saved.title):
            return True
        now = _essence(self.scene)
        return now != _essence(saved.scene) and not (self.scenes and now == _essence(self.stored))

    def slides(self) -> list["Document"]:
        """Each scene as it ends: trained, and revealed unless that would give an answer away."""
        slides = []
        for position, scene in enumerate(self.scenes):
            slide = self.at(position)
            if scene.script.play and scene.topic.training:
                experiment = scene.experiment
                epoch = max(experiment.epoch, min(experiment.epoch_limit or DEFAULT_EPOCHS, DEFAULT_EPOCHS))
                slide = replace(slide, scene=scene.with_experiment(replace(experiment, epoch=epoch)))
            slides.append(slide if scene.script.exercise else slide.revealing(len(scene.script.reveals)))
        return slides or [self]

    def at(self, position: int) -> "Document":
        return replace(self, position=position, scene=self.scenes[position])

    def revealing(self, count: int) -> "Document":
        return replace(self, scene=_revealed(self.scene, count))

    @property
    def waits_to_play(self) -> bool:
        return (
            self.scene.script.play
            and self.scene.topic.training is not None
            and self.scene.experiment.epoch <= self.stored[self.scene.training.experiment].epoch
        )

    def forward(self) -> "Document":
        """One click: the next reveal, or else the next scene."""
        if self.scene.cover:
            return self.revealing(self.scene.script.revealed + 1)
        return self.at(self.position + 1) if self.position + 1 < len(self.scenes) else self

    def back(self) -> "Document":
        script = self.scene.script
        if script.reveals and script.revealed:
            return self.revealing(min(script.revealed, len(script.reveals)) - 1)
        if self.position == 0:
            return self
        earlier = self.at(self.position - 1)
        return earlier.revealing(len(earlier.scene.script.reveals))

    def adding_scene(self, title: str) -> "Document":
        """Add what is on screen as a new scene after this one."""
        if len(self.scenes) >= MAX_SCENES:
            raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
        position = self.position + 1 if self.scenes else 0
        scene = replace(self.scene, title=title, note="", pitfall="", script=Script())
        return replace(self, scenes=(*self.scenes[:position], scene, *self.scenes[position:])).at(position)

    def keeping_changes(self) -> "Document":
        """Make what is on screen the lesson's version of this scene."""
        return self._storing(_revealed(self.scene, 0))

    def describing(self, change: Callable[[Scene], Scene]) -> "Document":
        """Change the scene's texts or script, on screen and in the lesson alike."""
        return replace(self._storing(change(self.stored)), scene=change(self.scene))

    def scripting(self, script: Script) -> "Document":
        return self.describing(lambda scene: replace(scene, script=replace(script, revealed=0)))

    def answered(self, answer: Answer) -> "Document":
        return self.describing(lambda scene: replace(scene, script=replace(scene.script, answer=answer)))

    def moving_scene(self, by: int) -> "Document":
        scenes, position = list(self.scenes), min(max(self.position + by, 0), len(self.scenes) - 1)
        scenes.insert(position, scenes.pop(self.position))
        return replace(self, scenes=tuple(scenes), position=position)

    def deleting_scene(self) -> "Document":
        scenes = self.scenes[: self.position] + self.scenes[self.position + 1 :]
        if not scenes:
            return Document(replace(self.scene, title="", note="", pitfall="", script=Script()))
        return replace(self, scenes=scenes).at(min(self.position, len(scenes) - 1))

    def _storing(self, scene: Scene) -> "Document":
        if not self.scenes:
            return self
        return replace(self, scenes=(*self.scenes[: self.position], scene, *self.scenes[self.position + 1 :]))


def _revealed(scene: Scene, count: int) -> Scene:
    return replace(scene, script=replace(scene.script, revealed=count))


def _essence(scene: Scene) -> Scene:
    """Without where one is looking, or the weights and the history, which follow from the rest."""
    for key in EXPERIMENTS & scene.states.changed.keys():
        bare, default = (
            replace(each, checkpoint=None, history=Frozen()) for each in (scene[key], key.default)
        )
        scene = scene.having(key, key.default if bare == default else bare)
    return replace(_revealed(scene, 0), page="", views={}, enlarged="", turned=())
