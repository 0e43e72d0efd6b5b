"""Changes to the lesson itself. While the editor is open, the scene on screen is the lesson's own scene."""

from collections.abc import Callable

from explorer.arrays import Frozen
from explorer.lessons.document import Document
from explorer.lessons.editor_memory import Framing
from explorer.lessons.lesson import Lesson, unused_id
from explorer.lessons.pauses import Click, TextEdit, clicks_after, steps_of
from explorer.lessons.recording import recorded_step
from explorer.lessons.scene import Scene
from explorer.lessons.script import MAX_STEPS, Exercise
from explorer.lessons.steps import Step, without_weights
from explorer.limits import MAX_SCENES
from explorer.messages import InputError
from explorer.text import Text, own_version
from explorer.topics.model_logits import MODEL_LOGITS, own_logits
from explorer.values import replace


def with_lesson(document: Document, lesson: Lesson) -> Document:
    """The document with a changed lesson. Practice problems that have been edited are a lesson like any."""
    return replace(document, lesson=lesson, practice=None)


def _with_scenes(document: Document, scenes: list[Scene], position: int) -> Document:
    return replace(with_lesson(document, replace(document.lesson, scenes=tuple(scenes))), position=position)


def _storing(document: Document, scene: Scene) -> Document:
    """The document with this as the lesson's present scene. A working copy stays for as long as it fits."""
    old = document.lesson_scene
    if scene == old:
        return document
    scenes = list(document.lesson.scenes)
    scenes[document.position] = scene
    stored = _with_scenes(document, scenes, document.position)
    starts_alike = scene.is_on_view_of(old) and scene.chosen_states() == old.chosen_states()
    clicks_alike = scene.script.steps == old.script.steps and scene.enlarged == old.enlarged
    if starts_alike and (clicks_alike or scene.id in document.worked_on):
        return stored
    return stored.without_copy(scene.id)


def adding_scene(document: Document, title: str) -> Document:
    """The document with what is on screen added as a new scene, after the present one."""
    if len(document.scenes) >= MAX_SCENES:
        raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
    # A scene that has been deleted may have left answers behind, which must not pass to the new one.
    used = {scene.id for scene in document.scenes}
    used |= {wording.scene for wording in document.progress.questions.values()}
    scene = replace(_without_words(document.scene), title=title, id=unused_id(title, used))
    position = document.position + 1 if document.scenes else 0
    if document.interrupted or (document.scenes and document.scene.script.exercise and not document.editor):
        # Other improvising has become the new scene. A solution belongs to its exercise as well.
        document = document.with_copy_put_away()
    scenes = list(document.lesson.scenes)
    scenes.insert(position, scene)
    return replace(_with_scenes(document, scenes, position), scene=scene)


def _without_words(scene: Scene) -> Scene:
    return Scene(scene.page, scene.views, scene.enlarged, scene.turned, scene.example, states=scene.states)


def moving_scene(document: Document, to: int) -> Document:
    """The document with the present scene at another position."""
    scenes = list(document.lesson.scenes)
    position = min(max(to, 0), len(scenes) - 1)
    scenes.insert(position, scenes.pop(document.position))
    return document if position == document.position else _with_scenes(document, scenes, position)


def deleting_scene(document: Document) -> Document:
    """The document without the present scene. When the only scene goes, its numbers stay as plain work."""
    scenes = list(document.lesson.scenes)
    deleted = scenes.pop(document.position)
    if not scenes:
        return Document(_without_words(document.scene), progress=document.progress)
    position = min(document.position, len(scenes) - 1)
    return _with_scenes(document.without_copy(deleted.id), scenes, position).after_clicks(0)


def describing(document: Document, change: Callable[[Scene], Scene]) -> Document:
    """The document with a change to the scene's texts or script, on screen and in the lesson alike."""
    changed = change(document.lesson_scene)
    changed.check()
    return replace(_storing(document, changed), scene=change(document.scene))


def with_steps(document: Document, steps: tuple[Step, ...], clicks: int) -> Document:
    """The document with other steps in this scene, shown so many clicks in."""
    if len(steps) > MAX_STEPS:
        raise InputError("A scene can have at most {limit} steps", limit=MAX_STEPS)
    scene = document.lesson_scene
    script = replace(scene.script, steps=steps).with_answer_covered()
    return _storing(document, replace(scene, script=script)).after_clicks(min(clicks, len(steps)))


def with_text(document: Document, text: Text, language: str) -> Document:
    """The document with the scene's text changed in one language. Each click stays tied to its own line."""
    assert document.editor is not None
    scene = document.lesson_scene
    others = [each for each in text if each != language] if isinstance(text, dict) else []
    edit = TextEdit(own_version(scene.text, language), own_version(text, language), language, others)
    clicks = document.editor.clicks.get(scene.id, ())
    if replace(scene.script, steps=steps_of(clicks)).with_answer_covered() != scene.script:
        # The clicks have been changed in some other way since the last typing.
        clicks = tuple(map(Click, scene.script.steps))
    clicks = clicks_after(edit, clicks)
    memory = replace(document.editor, clicks=document.editor.clicks | {scene.id: clicks})
    document = describing(replace(document, editor=memory), lambda each: replace(each, text=text))
    steps = steps_of(clicks)
    if replace(scene.script, steps=steps).with_answer_covered() == scene.script:
        return document
    return with_steps(document, steps, len(steps))


def adding_step(document: Document, step: Step) -> Document:
    """The document with a new step after the one that is shown."""
    script = document.scene.script
    steps = list(script.steps)
    steps.insert(script.done, step)
    return with_steps(document, tuple(steps), script.done + 1)


def changing_step(document: Document, change: Callable[[Step], Step]) -> Document:
    """The document with a change to the step that is shown, if one is."""
    script = document.scene.script
    if script.done == 0:
        return document
    steps = list(script.steps)
    steps[script.done - 1] = change(steps[script.done - 1])
    return with_steps(document, tuple(steps), script.done)


def moving_step(document: Document, by: int) -> Document:
    """The document with the step that is shown moved so many places later."""
    script = document.scene.script
    steps = list(script.steps)
    if script.done == 0 or not 1 <= script.done + by <= len(steps):
        return document
    steps.insert(script.done + by - 1, steps.pop(script.done - 1))
    return with_steps(document, tuple(steps), script.done + by)


def deleting_step(document: Document) -> Document:
    """The document without the step that is shown. A line's click only loses what else it did."""
    script = document.scene.script
    if script.done == 0:
        return document
    steps = list(script.steps)
    step = steps.pop(script.done - 1)
    line_alone = Step(line=True, no_line_in=step.no_line_in)
    if step == line_alone:
        raise InputError("This click belongs to a pause. Delete its line of three dots in the text")
    if step.line:
        return changing_step(document, lambda _: line_alone)
    if replace(script, steps=tuple(steps)).with_answer_covered().steps == script.steps:
        raise InputError("This click shows the answer. Without it, the answer would be on screen all along")
    return with_steps(document, tuple(steps), script.done - 1)


def with_exercise(document: Document, exercise: Exercise | None) -> Document:
    """The document with another exercise in this scene.

    A question gets a last click that shows its answer.
    """
    old = document.scene.script
    document = describing(
        document, lambda scene: replace(scene, script=replace(scene.script, exercise=exercise))
    )
    new = document.scene.script
    if (old.has_question, old.answer_readouts[:1]) == (new.has_question, new.answer_readouts[:1]):
        return document.after_clicks(0)
    steps = list(old.steps)
    if old.has_question and steps[-1:] == [Step(reveal=old.answer_readouts[:1])]:
        steps.pop()
    if new.answer_readouts:
        is_shown_later = any(new.answer_readouts[0] in step.reveal for step in steps)
    else:
        is_shown_later = bool(steps)
    if new.has_question and not is_shown_later:
        steps.append(Step(reveal=new.answer_readouts[:1]))
    return with_steps(document, tuple(steps), 0)


def with_screen_in_lesson(document: Document) -> Document:
    """The document with what the author has done on screen written into the lesson.

    What is done at a scene's start changes its start. What is done after a click becomes that click.
    """
    if not document.scene.is_on_view_of(document.lesson_scene):
        document = _with_new_view(document)
    scene = document.scene
    old = document.lesson_scene
    new = replace(scene, states=old.states, script=old.script)
    if scene.script.done == 0:
        new = _with_chosen_states(new, scene)
    elif scene.chosen_states(with_epoch=True) != document.scripted_scene.chosen_states(with_epoch=True):
        new = _with_click_recorded(new, scene)
    if new == old:
        return document
    on_screen = replace(scene, script=replace(scene.script, steps=new.script.steps))
    return replace(_storing(document, new), scene=on_screen)


def _with_new_view(document: Document) -> Document:
    """The document with its scene moved to the view on screen.

    A view that it had before is as it was then.
    """
    assert document.editor is not None
    old = document.lesson_scene
    shown = document.scene
    framings = document.editor.framings | {
        (old.id, old.page, old.view): Framing(old.views, old.cards, old.enlarged)
    }
    framing = framings.get(
        (old.id, shown.page, shown.view), Framing(shown.views, shown.cards, shown.enlarged)
    )
    new = replace(old, page=shown.page, views=framing.views, cards=framing.cards, enlarged=framing.enlarged)
    moved = _storing(replace(document, editor=replace(document.editor, framings=framings)), new)
    # The clicks may do other things on this page. What the author changed along with the view is kept.
    scripted = document.scripted_scene.chosen_states(with_epoch=True)
    chosen = shown.chosen_states(with_epoch=True)
    changed = [key for key in scripted.changed.keys() | chosen.changed.keys() if scripted[key] != chosen[key]]
    scene = replace(moved.scripted_scene, example=shown.example)
    return replace(moved, scene=scene.edited(lambda states: states.taking(changed, shown.states)))


def _with_chosen_states(start: Scene, on_screen: Scene) -> Scene:
    """The scene with each state that the author has changed.

    Weights that were only worked out are no change.
    """
    old = start.chosen_states()
    new = on_screen.chosen_states()
    changed = [key for key in old.changed.keys() | new.changed.keys() if old[key] != new[key]]
    return start.edited(lambda states: states.taking(changed, on_screen.states))


def _with_click_recorded(start: Scene, on_screen: Scene) -> Scene:
    """The scene with its shown click changed, so that the click leads to what is on screen."""
    done = on_screen.script.done
    if own_logits(on_screen.states) not in (None, own_logits(start.after_clicks(done).states)):
        # A click would spell out every number, so a person's logits belong to the start, as their points do.
        start = start.having(MODEL_LOGITS, on_screen[MODEL_LOGITS])
    training = on_screen.topic.training_in(on_screen.states)
    steps = list(start.script.steps)
    before = start.after_clicks(done - 1).states
    steps[done - 1] = recorded_step(steps[done - 1], before, on_screen.states, training)
    start = replace(start, script=replace(start.script, steps=tuple(steps)))
    if training is None:
        return start
    key = training.experiment
    if without_weights(start.after_clicks(done)[key]) == without_weights(on_screen.experiment):
        return start
    # Other data, painted points and typed weights are no action. They belong to the scene from its start.
    first_epoch = min(start[key].epoch, on_screen.experiment.epoch)
    return start.having(key, replace(on_screen.experiment.at(first_epoch), history=Frozen()))
