"""All that is open in a window, and the way through its lesson.

A document keeps three things apart: the lesson, the student's progress in it, and the working copies of its
scenes, on which a person improvises. Changing one of the three never changes another.
"""

from typing import NamedTuple

from explorer.lessons.editor_memory import EditorMemory
from explorer.lessons.lesson import Lesson
from explorer.lessons.progress import Answer, Progress, Reveal
from explorer.lessons.questions import question_key, wording_of
from explorer.lessons.scene import Scene
from explorer.lessons.script import Quiz
from explorer.lessons.steps import apply_step, rehearse_step
from explorer.topics.states import States
from explorer.values import Value, replace


class Practice(NamedTuple):
    """What makes further problems: a seed, and their kind unless it is every kind in turn."""

    seed: int
    kind: str = ""


class Retry(NamedTuple):
    """A further try at a question: its number, from 1, and the scene that asks it with new numbers."""

    variant: int
    scene: Scene


class Drawn(NamedTuple):
    """A lesson's scenes with one student's own numbers, and the lesson and seed that they were made from."""

    lesson: Lesson
    seed: int
    scenes: tuple[Scene, ...]


class Document(Value, frozen=True):
    """The scene on screen, with the lesson that it belongs to, if any.

    In a lesson, `scene` is a working copy of the lesson's scene at `position`. While the editor is open, it
    is the lesson's own scene instead, and the working copy waits in `copies`.
    """

    scene: Scene
    lesson: Lesson = Lesson()
    position: int = 0
    progress: Progress = Progress()
    # The working copies that are not on screen, by their scenes' ids.
    copies: dict[str, Scene] = {}
    # The ids of those copies that hold work worth saving, such as the solution to a goal.
    worked_on: frozenset[str] = frozenset()
    # The rest is never saved. First, the states before each click, by the scene's id and the click's index.
    before_clicks: dict[tuple[str, int], States] = {}
    retry: Retry | None = None
    # While a person explores: the working copy as it was. `scene` then has only started from its numbers.
    interrupted: Scene | None = None
    # None while the editor is closed.
    editor: EditorMemory | None = None
    practice: Practice | None = None
    drawn: Drawn | None = None

    @classmethod
    def of(cls, lesson: Lesson) -> "Document":
        """A lesson as a new student finds it: on its first scene, with no answers."""
        return cls(lesson.scenes[0], lesson)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The lesson's scenes, with the student's own numbers if it draws any and the editor is closed."""
        if self.drawn and self.drawn.lesson is self.lesson and not self.editor:
            return self.drawn.scenes
        return self.lesson.scenes

    @property
    def lesson_scene(self) -> Scene:
        """The present scene as the lesson has it. Outside a lesson, it is the scene on screen."""
        return self.scenes[self.position] if self.scenes else self.scene

    @property
    def starting_scene(self) -> Scene:
        """What the scene on screen started as: the lesson's scene, or that scene with new numbers."""
        return self.retry.scene if self.retry else self.lesson_scene

    @property
    def scripted_scene(self) -> Scene:
        """What the same clicks would show if nobody had touched anything else."""
        return self.starting_scene.after_clicks(self.scene.script.done) if self.scenes else self.scene

    @property
    def is_improvised(self) -> bool:
        return bool(self.scenes) and self.scene.chosen_states() != self.scripted_scene.chosen_states()

    @property
    def is_at_the_end(self) -> bool:
        return self.scene.script.next_step is None and self.position + 1 >= len(self.scenes)

    @property
    def is_on_a_slide(self) -> bool:
        """Whether a lesson is open, and is being neither edited nor explored."""
        return bool(self.scenes) and not (self.editor or self.interrupted)

    @property
    def is_elsewhere(self) -> bool:
        """Whether another view is on screen than the lesson's own."""
        return not self.scene.is_on_view_of(self.starting_scene)

    @property
    def variant(self) -> int:
        """Which numbers the question on screen has. Its own are variant 0."""
        return self.retry.variant if self.retry else 0

    @property
    def answer(self) -> Answer | None:
        """The student's answer to the exercise on screen."""
        return self.answer_in(self.lesson_scene, self.retry.variant if self.retry else None)

    @property
    def is_solved(self) -> bool:
        answer = self.answer
        return answer is not None and answer.correct

    @property
    def has_open_question(self) -> bool:
        """Whether an answer is still to come: to an exercise, or in a click that shows or changes numbers."""
        script = self.resumed().scene.script
        if script.has_question:
            return not self.is_solved and (script.is_asking or not script.steps)
        if script.exercise or self.interrupted:
            # Whoever works towards a goal, or explores, needs to be told what the cards can do.
            return False
        return any(step.reveal or step.changes_states for step in script.steps[script.done :])

    def answer_in(self, scene: Scene, variant: int | None = None) -> Answer | None:
        """The student's answer to the exercise in one of the lesson's scenes."""
        if scene.script.exercise is None or not self.progress.knows_scene(scene.id):
            return None
        return self.progress.answer_to(question_key(scene), variant)

    def recording(self, addition: Progress) -> "Document":
        """The document with more progress in the exercise on screen."""
        questions = {question_key(self.lesson_scene): wording_of(self.lesson_scene)}
        return replace(self, progress=self.progress.merged_with(replace(addition, questions=questions)))

    def exploring(self) -> "Document":
        """The document in which the scene's numbers are open on every page, while the scene itself waits."""
        if not self.is_on_a_slide:
            return self
        return replace(self, scene=self.scene.opened_up(), interrupted=self.scene)

    def resumed(self) -> "Document":
        """The document with the interrupted scene back on screen, as it was."""
        return replace(self, scene=self.interrupted, interrupted=None) if self.interrupted else self

    def on_its_own_view(self) -> "Document":
        """The document on the view and the cards that the scene's text is about, with the present numbers."""
        if not self.is_elsewhere:
            return self
        start = self.starting_scene
        return replace(self, scene=replace(self.scene.showing(start.page, start.view), cards=start.cards))

    def at(self, position: int) -> "Document":
        """The document on another scene, which is found as it was left."""
        if self.editor:
            return replace(self, scene=self.scenes[position], position=position)
        return replace(self.with_copy_put_away(), position=position).with_copy_taken_out()

    def with_copy_put_away(self) -> "Document":
        """The document with the scene on screen among the `copies`. A further try at a question ends."""
        if self.interrupted:
            return self.resumed().with_copy_put_away()
        if self.retry:
            return replace(self, retry=None, before_clicks=self._other_scenes_clicks())
        scene = self.scene
        worked_on = self.worked_on - {scene.id}
        may_be_work = scene.script.exercise or scene.has_own_data or scene.typed_words(self.lesson_scene)
        if may_be_work and self.is_improvised:
            worked_on |= {scene.id}
        return replace(self, copies=self.copies | {scene.id: scene}, worked_on=worked_on)

    def with_copy_taken_out(self) -> "Document":
        """The document with the present scene's working copy on screen, or a fresh one if it has none."""
        original = self.lesson_scene
        scene = self.copies[original.id].following(original) if original.id in self.copies else original
        return replace(self.without_copy(original.id), scene=scene, interrupted=None)

    def without_copy(self, scene_id: str) -> "Document":
        copies = {key: copy for key, copy in self.copies.items() if key != scene_id}
        return replace(self, copies=copies, worked_on=self.worked_on - {scene_id})

    def after_clicks(self, count: int) -> "Document":
        """The document with this scene as the lesson has it, so many clicks in."""
        scene = self.starting_scene.after_clicks(count)
        return replace(self, scene=scene, interrupted=None, before_clicks=self._other_scenes_clicks())

    def _other_scenes_clicks(self) -> dict[tuple[str, int], States]:
        return {place: states for place, states in self.before_clicks.items() if place[0] != self.scene.id}

    def started_again(self) -> "Document":
        """The lesson from its beginning, with no answers that count and no working copies."""
        fresh = Document.of(self.lesson)
        return replace(
            fresh, progress=self.progress.started_again(), editor=self.editor, practice=self.practice
        )

    def with_earlier_answers(self) -> "Document":
        """The document in which the answers from before starting again count once more.

        It is at the last scene that has an answer.
        """
        restored = replace(self, progress=self.progress.counting_since(0))
        answered = [k for k, scene in enumerate(restored.scenes) if restored.answer_in(scene)]
        return restored.at(max(answered, default=self.position))

    def forward(self, trains: bool = True) -> "Document":
        """One click: the next step, or else the next scene. Without `trains`, the training is left to do."""
        if self.interrupted:
            return self.resumed()
        scene = self.scene
        script = scene.script
        if script.next_step is None:
            return self if self.is_at_the_end else self.at(self.position + 1)
        states = apply_step(script.next_step, scene.states, scene.topic, trains)
        clicked = replace(
            self,
            scene=replace(scene, states=states, script=replace(script, done=script.done + 1)),
            before_clicks=self.before_clicks | {(scene.id, script.done): scene.states},
        )
        shows_the_answer = script.is_asking and not clicked.scene.script.is_asking
        if shows_the_answer and not (self.is_solved or self.editor):
            return clicked._noting_the_reveal()
        return clicked

    @property
    def next_click_costs_credit(self) -> bool:
        """Whether the next click would show an answer that the student can still earn credit for."""
        script = self.scene.script
        if self.editor or not script.is_asking or replace(script, done=script.done + 1).is_asking:
            return False
        return not (self.has_seen_the_answer or self.has_missed or self.scene.optional)

    @property
    def has_seen_the_answer(self) -> bool:
        """Whether the student has solved the exercise on screen, or has been shown its answer."""
        return self.is_solved or self.progress.was_revealed(question_key(self.lesson_scene), self.variant)

    @property
    def has_missed(self) -> bool:
        """Whether the student has given a wrong answer where only the first attempt counts."""
        counts_first = self.lesson.is_test or isinstance(self.scene.script.exercise, Quiz)
        answer = self.answer
        return counts_first and answer is not None and not answer.earns_credit

    def past_optional_scenes(self) -> "Document":
        """The document on the next scene that is not optional, or else on the last."""
        later = range(self.position + 1, len(self.scenes))
        return self.at(next((k for k in later if not self.scenes[k].optional), len(self.scenes) - 1))

    def _noting_the_reveal(self) -> "Document":
        question = question_key(self.lesson_scene)
        if self.progress.was_revealed(question, self.variant):
            return self
        return self.recording(
            Progress(reveals=(Reveal(self.progress.next_moment(), question, self.variant),))
        )

    def back(self) -> "Document":
        """Take back exactly one click. What that click did not touch stays as it is."""
        if self.interrupted:
            return self.resumed()
        scene = self.scene
        if scene.script.done == 0:
            return self._previous_scene()
        done = scene.script.done - 1
        before = self.before_clicks.get((scene.id, done)) or self.starting_scene.after_clicks(done).states
        step = scene.script.steps[done]
        # The click may have chosen another of the page's runs, and then that is the one that it trained.
        rehearsed, _ = rehearse_step(step, before, scene.topic)
        states = scene.states.taking(step.changed_keys(scene.topic.training_in(rehearsed)), before)
        return replace(self, scene=replace(scene, states=states, script=replace(scene.script, done=done)))

    def _previous_scene(self) -> "Document":
        if self.retry:
            return self.at(self.position)
        if self.position == 0:
            return self
        earlier = self.at(self.position - 1)
        return earlier if self.editor or earlier.scene.id in self.copies else earlier.to_the_end()

    def to_the_end(self) -> "Document":
        """The document after all of this scene's clicks, except that an open question stays open."""
        document = self
        while document.scene.script.next_step and (document.is_solved or not document.scene.script.is_asking):
            document = document.forward()
        return document

    def slides(self, each_step: bool = False) -> list["Document"]:
        """A document for each page of a PDF: each scene after each click, or as it ends but unanswered."""
        slides: list[Document] = []
        # A test's numbers have been drawn, and no slide may draw them again.
        lesson = replace(self.lesson, scenes=self.scenes, is_test=False)
        for position, scene in enumerate(self.scenes):
            slide = Document(scene, lesson, position)
            if each_step:
                slides += map(slide.after_clicks, range(len(scene.script.steps) + 1))
            else:
                slides.append(slide.to_the_end()._with_nothing_faded())
        return slides or [self]

    def _with_nothing_faded(self) -> "Document":
        """The document with no part of the scene's cards lit, so that a handout shows them all clearly."""
        steps = tuple(replace(step, light=None) for step in self.scene.script.steps)
        return replace(self, scene=replace(self.scene, script=replace(self.scene.script, steps=steps)))

    def in_editor(self) -> "Document":
        """The document with the editor open. It shows the lesson's own scene, and so changes nothing."""
        if self.editor or not self.scenes:
            return self
        script = self.resumed().scene.script
        clicks = 0 if script.exercise else script.done
        return replace(self.with_copy_put_away(), editor=EditorMemory()).after_clicks(clicks)

    def out_of_editor(self) -> "Document":
        """The document with the editor closed, and the scene's working copy back on screen."""
        return replace(self, editor=None).with_copy_taken_out() if self.editor else self

    def as_saved(self) -> "Document":
        """The document as a file holds it: with the editor closed, and no further try under way."""
        if self.interrupted:
            return self._resumed_with_own_work().as_saved()
        return self._after_retry_with_own_data() if self.retry else self.out_of_editor()

    def _after_retry_with_own_data(self) -> "Document":
        """The document with its further try ended, except that data which came during it is not given up."""
        ended = self.at(self.position)
        tried = self.scene
        start = self.starting_scene
        if not tried.has_data_beyond(start):
            return ended
        # The try's new numbers stay behind, since the lesson's own question is not about them.
        touched = [key for key, state in tried.states.changed.items() if state != start[key]]
        scene = ended.scene.showing(tried.page, tried.view)
        return replace(ended, scene=scene.edited(lambda states: states.taking(touched, tried.states)))

    def _resumed_with_own_work(self) -> "Document":
        """The resumed document, except that data and words which came from exploring are not given up."""
        resumed = self.resumed()
        if self.scene.has_data_beyond(resumed.scene) or self.scene.typed_words(resumed.scene):
            explored = resumed.scene.showing(self.scene.page, self.scene.view)
            return replace(resumed, scene=replace(explored, states=self.scene.states))
        return resumed
