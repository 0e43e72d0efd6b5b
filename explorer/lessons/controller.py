"""The one object that changes the open document. It knows nothing of Qt, so it is tested without a window."""

import time
from collections.abc import Callable
from typing import NamedTuple

from explorer.lessons import authoring, exercises
from explorer.lessons.document import Document
from explorer.lessons.files import check_room, needs_more_room
from explorer.lessons.history import History
from explorer.lessons.new_numbers import seeded, with_own_numbers
from explorer.lessons.practice import with_another
from explorer.lessons.progress import Progress
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step, rehearse_step
from explorer.lessons.unsaved import has_new_answers, has_new_work, holds_own_data, loses_data
from explorer.messages import CancelledError, InputError, Message
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.states import States
from explorer.values import replace

# Notches of the wheel, or presses of a key, that follow closer than this are one undo step.
_BURST_SECONDS = 0.7


class TakenStep(NamedTuple):
    """A step that has just been taken, for whoever shows the way to its result."""

    step: Step
    before: States
    # Whether its training has been left for Play to do, so that people can watch it.
    leaves_training: bool


class Controller:
    """The open document, with its undo history, its clicks, its marking and what counts as unsaved work.

    The window's `Store` overrides the `announce_…` methods and `notify`, to hear what has happened.
    """

    def __init__(self, document: Document, now: Callable[[], float] = time.monotonic) -> None:
        document = with_own_numbers(document)
        self.document = document
        self.history = History()
        # The document as it was when it was opened or last saved.
        self.saved = document
        # During a drag, the scene as it was when the drag began.
        self.before_drag: Scene | None = None
        # Refuses a document that could not be saved. It takes a while, so the window puts up a progress bar.
        self.check_room: Callable[[Document], None] = check_room
        # Whether Play is still doing the training that the latest click asked for.
        self.click_is_training = False
        self._now = now
        self._drag_has_edited = False
        # The control that made the last edit, if its next edit may join that one, and the time of that edit.
        self._burst: tuple[object, float] | None = None
        # Whether the student has just been warned that one more click shows the answer.
        self._has_warned = False

    def announce_change(self) -> None:
        """The document has changed, or a control must go back to showing it."""

    def announce_edit(self) -> None:
        """An edit has been made, undone or redone."""

    def announce_lost_points(self, before: Document) -> None:
        """An edit has taken away points or logits of the person's own, which this document still had."""

    def notify(self, text: Text, beside: object = None) -> None:
        """Tell the person something, beside the control that it concerns."""

    def withdraw_notice(self) -> None:
        """What the person was last told is no longer true."""

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def editing(self) -> bool:
        """Whether the editor is open. While it is, what happens on screen happens to the lesson."""
        return self.document.editor is not None

    # Edits, which can be undone

    def edit(self, change: Callable[[Scene], Scene], source: object = None, repeats: bool = False) -> bool:
        return self.edit_document(lambda old: self._with_scene(old, change(old.scene)), source, repeats)

    def _with_scene(self, document: Document, scene: Scene) -> Document:
        """The document with another scene on screen. To leave a lesson's page is to explore."""
        if not self._leaves_the_lesson(scene):
            return replace(document, scene=scene)
        waiting = document.scene.with_training_finished() if self.click_is_training else document.scene
        return replace(document, scene=scene.opened_up(), interrupted=waiting)

    def _leaves_the_lesson(self, scene: Scene) -> bool:
        document = self.document
        return document.is_on_a_slide and scene.page not in (self.scene.page, document.starting_scene.page)

    def edit_states(
        self, change: Callable[[States], States], source: object = None, repeats: bool = False
    ) -> bool:
        return self.edit(lambda scene: scene.edited(change), source, repeats)

    def edit_document(
        self, change: Callable[[Document], Document], source: object = None, repeats: bool = False
    ) -> bool:
        """Make a change that can be undone. If it is refused, say why and keep the work as it was.

        `source` is the control that asks for it. With `repeats`, its edits in quick succession are one step.
        Returns whether the change was accepted.
        """
        before = self.document
        try:
            after = change(before)
            if after.progress.restart != before.progress.restart or after.lesson is not before.lesson:
                after = seeded(after)
            after = self._in_step_with_lesson(after)
            if needs_more_room(before, after):
                self.check_room(after)
        except CancelledError:
            return False
        except InputError as error:
            self.notify(error.message, source)
            self.announce_change()
            return False
        # An answer is no edit, since undo never takes one away.
        only_answers = replace(after, progress=before.progress) == before
        is_edit = not only_answers or after.progress.restart != before.progress.restart
        if is_edit:
            self.history.record(before, after, self._joins_last_edit(source, repeats))
        self.document = after
        if self._has_warned:
            self.withdraw_notice()
        self._has_warned = False
        self.announce_change()
        if is_edit:
            self.announce_edit()
            self._announce_any_lost_data(before, after)
        return True

    def _joins_last_edit(self, source: object, repeats: bool) -> bool:
        burst = self._burst
        self._burst = None
        if self.before_drag:
            joins = self._drag_has_edited
            self._drag_has_edited = True
            return joins
        if not repeats:
            return False
        self._burst = source, self._now()
        return burst is not None and burst[0] is source and self._now() - burst[1] < _BURST_SECONDS

    def begin_drag(self) -> None:
        """Until the drag ends, all edits make one undo step."""
        self.before_drag = self.scene
        self._drag_has_edited = False

    def end_drag(self) -> None:
        self.before_drag = None
        self.announce_change()

    def undo(self) -> None:
        self._travel_to(self.history.undo(self.document))

    def redo(self) -> None:
        self._travel_to(self.history.redo(self.document))

    def _travel_to(self, document: Document) -> None:
        self._burst = None
        self._drag_has_edited = False
        self._has_warned = False
        self.set(document)
        self.announce_edit()

    # Changes that are no edits

    def show(self, scene: Scene) -> None:
        """Show another view, or a frame of training. In the editor, another view is an edit of the lesson."""
        if self._leaves_the_lesson(scene) or (self.editing and not scene.is_on_view_of(self.scene)):
            self.edit(lambda _: scene)
        else:
            self.set(replace(self.document, scene=scene))

    def set(self, document: Document) -> None:
        self.set_quietly(document)
        self.announce_change()

    def set_quietly(self, document: Document) -> None:
        """Change the document, for a caller who is about to announce a change anyway."""
        self.document = self._in_step_with_lesson(document)

    def _in_step_with_lesson(self, document: Document) -> Document:
        return authoring.with_screen_in_lesson(document) if document.editor else with_own_numbers(document)

    def set_editing(self, editing: bool) -> None:
        """Open or close the editor. Neither changes the lesson, the answers or the working copies."""
        before = self.document
        self.set(before.in_editor() if editing else before.out_of_editor())
        # Opening it ends the exploring of a question, or a further try, and either may hold a person's data.
        if editing:
            self._announce_any_lost_data(before, self.document)

    def _announce_any_lost_data(self, before: Document, after: Document) -> None:
        if loses_data(before, after):
            self.announce_lost_points(before)

    # Clicks

    def guard_the_answer(self) -> bool:
        """Keep a student's click from showing an answer by accident. Returns whether it has taken the click.

        In a test, the click leaves the question for later. Elsewhere, it only warns of the next one.
        """
        document = self.document
        if not document.next_click_costs_credit:
            return False
        if document.lesson.is_test and document.position + 1 < len(document.scenes):
            self.edit_document(lambda old: old.at(old.position + 1))
            return True
        if self._has_warned:
            return False
        self._has_warned = True
        self.notify(
            Message("This question is still open. To give it up and see the answer, click once more.")
        )
        return True

    def click_forward(self, training_goal: int | None = None) -> TakenStep | None:
        """Take the next step, or else go to the next scene. Returns the step, if it is to be shown in motion.

        `training_goal` is the epoch that an earlier click's training is still on its way to.
        """
        if self.document.interrupted:
            self.edit_document(Document.resumed)
            return None
        if self.document.practice and self.document.is_at_the_end and not self.editing:
            self.edit_document(with_another)
            return None
        scene = self.document.on_its_own_view().scene
        if training_goal is not None:
            # The next click may speak of the trained models, so it does not leave them half way.
            scene = scene.with_experiment(scene.experiment.at(training_goal))
        step = scene.script.next_step
        if step is None or self.editing:
            self.edit_document(lambda document: replace(document, scene=scene).forward())
            return None
        leaves_training = _is_training_to_watch(step, scene)
        self.edit_document(lambda document: replace(document, scene=scene).forward(not leaves_training))
        for cause in rehearse_step(step, scene.states, scene.topic)[1][:1]:
            self.notify(Message("Part of this click was left out. {cause}", cause=cause))
        return TakenStep(step, scene.states, leaves_training)

    # Marking

    def answer(self, typed: str, snapshot: Snapshot | None, source: object = None) -> bool:
        """Mark a typed answer. Returns whether it could be marked, not whether it was right."""
        return self.edit_document(lambda document: exercises.answering(document, typed, snapshot), source)

    def choose_option(self, index: int) -> None:
        self.edit_document(lambda document: exercises.choosing_option(document, index))

    def mark_goal(self, snapshot: Snapshot | None) -> None:
        """Record the scene's goal as solved if it is met. The caller announces the change."""
        self.document = exercises.noting_a_met_goal(self.document, snapshot)

    def merge_progress(self, other: Progress) -> None:
        """Take in the answers that were given in another copy of the app."""
        merged = self.document.progress.merged_with(other)
        if replace(merged, place=self.document.progress.place) != self.document.progress:
            self.set(replace(self.document, progress=merged))

    # Unsaved work

    def start(self, document: Document) -> None:
        """Put other work in place of what is open, with nothing to undo and nothing to save."""
        self.history.clear()
        self._has_warned = False
        self.saved = with_own_numbers(seeded(document))
        self.set(self.saved)

    def mark_saved(self, document: Document) -> None:
        self.saved = document.as_saved()

    @property
    def lesson_is_edited(self) -> bool:
        # Practice adds a scene for each problem, and that is nobody's writing.
        return self.document.lesson != self.saved.lesson and not self.document.practice

    @property
    def has_unsaved_work(self) -> bool:
        """Whether the lesson or a working copy holds something that was not there when it was last saved."""
        if self.document.practice:
            return holds_own_data(self.document)
        return self.lesson_is_edited or has_new_work(self.document, self.saved)

    @property
    def has_unsaved_answers(self) -> bool:
        return not self.document.practice and has_new_answers(self.document, self.saved)


def _is_training_to_watch(step: Step, scene: Scene) -> bool:
    """Whether the step trains onwards. Going back in time is no training to watch."""
    if not scene.topic.trainings or step.train is None:
        return False
    # The same click may choose another of the page's runs.
    rehearsed, _ = rehearse_step(step, scene.states, scene.topic)
    epoch = replace(scene, states=rehearsed).experiment.epoch
    return step.train == "on" or step.train > epoch or bool(step.settings)
