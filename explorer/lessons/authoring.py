"""Changes to the lesson itself. While it is being edited, the scene on screen is the lesson's scene."""

from collections.abc import Callable

from explorer.arrays import Frozen
from explorer.lessons.document import Document
from explorer.lessons.prose import parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.script import MAX_STEPS, Exercise
from explorer.lessons.steps import Step, bare, recorded
from explorer.limits import MAX_SCENES
from explorer.messages import InputError
from explorer.text import Text, in_language
from explorer.values import replace


def _with_scenes(document: Document, scenes: tuple[Scene, ...], position: int, clicks: int = 0) -> Document:
    """The working copies belonged to the old scenes."""
    return Document(
        scenes[position].after(clicks), scenes, position, document.title, document.pictures, authored=True
    )


def adding_scene(document: Document, title: str) -> Document:
    """Add what is on screen as a new scene after this one."""
    if len(document.scenes) >= MAX_SCENES:
        raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
    position, now = document.position + 1 if document.scenes else 0, document.scene
    scene = replace(_undescribed(now), title=title)
    return _with_scenes(document, (*document.scenes[:position], scene, *document.scenes[position:]), position)


def _undescribed(scene: Scene) -> Scene:
    return Scene(scene.page, scene.views, scene.enlarged, scene.turned, scene.example, states=scene.states)


def moving_scene(document: Document, to: int) -> Document:
    scenes, position = list(document.scenes), min(max(to, 0), len(document.scenes) - 1)
    scenes.insert(position, scenes.pop(document.position))
    return _with_scenes(document, tuple(scenes), position)


def deleting_scene(document: Document) -> Document:
    scenes = document.scenes[: document.position] + document.scenes[document.position + 1 :]
    if not scenes:
        return Document(_undescribed(document.scene))
    return _with_scenes(document, scenes, min(document.position, len(scenes) - 1))


def describing(document: Document, change: Callable[[Scene], Scene]) -> Document:
    """Change the scene's texts or script, on screen and in the lesson alike."""
    stored = change(document.stored)
    stored.check()
    left = {k: scene for k, scene in document.left.items() if k != document.position}
    return replace(document.storing(stored), scene=change(document.scene), left=left, authored=True)


def with_steps(document: Document, steps: tuple[Step, ...], clicks: int) -> Document:
    if len(steps) > MAX_STEPS:
        raise InputError("A scene can have at most {limit} steps", limit=MAX_STEPS)
    stored = replace(document.stored, script=replace(document.stored.script, steps=steps))
    return replace(document.storing(stored), authored=True).after(min(clicks, len(steps)))


def with_text(document: Document, text: Text, language: str) -> Document:
    """Each pause has a click. New ones come last, and then the scene is shown as it ends."""
    document = describing(document, lambda scene: replace(scene, text=text))
    steps = list(document.scene.script.steps)
    lines = [k for k, step in enumerate(steps) if step.line]
    pauses = len(parts_of(in_language(text, language))) - 1
    for k in reversed(lines[pauses:]):
        rest = replace(steps[k], line=False)
        steps[k : k + 1] = [rest] * (rest != Step())
    steps += [Step(line=True)] * (pauses - len(lines))
    return document if pauses == len(lines) else with_steps(document, tuple(steps), len(steps))


def adding_step(document: Document, step: Step) -> Document:
    """After the step that is shown."""
    steps, done = document.scene.script.steps, document.scene.script.done
    return with_steps(document, (*steps[:done], step, *steps[done:]), done + 1)


def changing_step(document: Document, change: Callable[[Step], Step]) -> Document:
    steps, done = document.scene.script.steps, document.scene.script.done
    return (
        with_steps(document, (*steps[: done - 1], change(steps[done - 1]), *steps[done:]), done)
        if done
        else document
    )


def moving_step(document: Document, by: int) -> Document:
    steps, done = list(document.scene.script.steps), document.scene.script.done
    if not (done and 1 <= done + by <= len(steps)):
        return document
    steps.insert(done + by - 1, steps.pop(done - 1))
    return with_steps(document, tuple(steps), done + by)


def deleting_step(document: Document) -> Document:
    """A line's click goes with its pause in the text, so here it only loses what else it did."""
    steps, done = document.scene.script.steps, document.scene.script.done
    if done and steps[done - 1] == Step(line=True):
        raise InputError("This click belongs to a pause. Delete its line of three dots in the text")
    if done and steps[done - 1].line:
        return changing_step(document, lambda _: Step(line=True))
    return with_steps(document, steps[: done - 1] + steps[done:], done - 1) if done else document


def with_exercise(document: Document, exercise: Exercise | None) -> Document:
    """A question starts with its answer covered, so its last click is the one that shows it."""
    script = document.scene.script
    document = describing(
        document, lambda s: replace(s, script=replace(s.script, exercise=exercise, answer=None))
    )
    old, new = (Step(reveal=each.answer_readouts[:1]) for each in (script, document.scene.script))
    steps = script.steps[: -1 if script.has_question and script.steps[-1:] == (old,) else None]
    is_uncovered_later = any(set(new.reveal) & set(step.reveal) for step in steps) or (
        steps and not new.reveal
    )
    if document.scene.script.has_question and not is_uncovered_later:
        steps = (*steps, new)
    return with_steps(document, steps, 0)


def synced(document: Document) -> Document:
    """What is done at a scene's start changes its start. What is done after a click becomes that click."""
    scene, stored, done = document.scene, document.stored, document.scene.script.done
    if not document.scenes:
        return document
    framed = replace(scene, states=stored.states, script=stored.script)
    if done == 0:
        framed = replace(framed, states=scene.states)
    elif scene.essence(exact=True) != document.scripted.essence(exact=True):
        framed = _recording(framed, scene)
    if framed == stored:
        return document
    changed = document.storing(framed)
    scene = replace(scene, script=replace(scene.script, steps=framed.script.steps))
    return replace(
        changed,
        scene=scene,
        authored=document.authored or framed.essence() != stored.essence() or framed.script != stored.script,
    )


def _recording(stored: Scene, now: Scene) -> Scene:
    steps, done, training = stored.script.steps, now.script.done, now.topic.training
    step = recorded(steps[done - 1], stored.after(done - 1).states, now.states, training)
    stored = replace(stored, script=replace(stored.script, steps=(*steps[: done - 1], step, *steps[done:])))
    if training and bare(stored.after(done).experiment) != bare(now.experiment):
        # Other data, painted points and typed weights are no action. They belong to the scene from its start.
        start = replace(
            now.experiment.at(min(stored.experiment.epoch, now.experiment.epoch)), history=Frozen()
        )
        return stored.with_experiment(start)
    return stored


def for_students(document: Document) -> Document:
    """What an author's file holds: the lesson and their own points, without their trial answers."""
    if not (document.authored and document.scenes):
        return document
    fresh = document.afresh()
    own = {
        position: scene
        for position, scene in (document.solutions | {document.position: document.scene}).items()
        if not scene.script.exercise and Document(scene).loses_points_in(Document(fresh.scenes[position]))
    }
    shown = own.pop(document.position, fresh.scenes[document.position])
    return replace(fresh, scene=shown, position=document.position, left=own, solutions=own, authored=False)
