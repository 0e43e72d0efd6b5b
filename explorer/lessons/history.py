"""Undo and redo. A document is frozen, so an edit is simply the document before it and the one after it."""

from collections.abc import Collection
from dataclasses import dataclass

from explorer.lessons.document import Document
from explorer.lessons.unsaved import loses_logits, loses_points
from explorer.runs.experiment import Experiment
from explorer.topics.model_logits import own_logits
from explorer.topics.registry import EXPERIMENTS
from explorer.topics.states import StateKey
from explorer.values import replace

_UNDO_LIMIT = 200
# Undo keeps every table that an edit has replaced in memory, so it goes back through only a few large ones.
# The shelf has the earlier ones on the disk.
_MOST_LARGE_TABLES = 5
# A table of points or logits is large from this many numbers on.
_LARGE_TABLE = 20_000


@dataclass
class _Edit:
    """One step of the history."""

    before: Document
    after: Document
    # The runs that the edit did not touch. Undoing it must not undo their training.
    other_runs: set[StateKey[Experiment]]
    # Whether the edit took away a large table, which is now kept only for Undo.
    holds_a_large_table: bool

    @property
    def starts_again(self) -> bool:
        return self.before.progress.restart != self.after.progress.restart


class History:
    """The edits that can be undone, and those that can be redone."""

    def __init__(self) -> None:
        self._done: list[_Edit] = []
        self._undone: list[_Edit] = []

    def __len__(self) -> int:
        """How many edits can be undone."""
        return len(self._done)

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()

    def record(self, before: Document, after: Document, joins_last: bool) -> None:
        """Add an edit. With `joins_last`, it becomes part of the last one, as the moves of a drag do."""
        old = before.scene.states.changed
        new = after.scene.states.changed
        is_same_scene = before.scene.id == after.scene.id
        other_runs = {key for key in EXPERIMENTS if is_same_scene and old.get(key) is new.get(key)}
        if joins_last and self._done and not self._undone:
            self._done[-1].after = after
            self._done[-1].other_runs &= other_runs
        else:
            self._done.append(_Edit(before, after, other_runs, _takes_a_large_table(before, after)))
            self._forget_the_oldest()
        self._undone.clear()

    def _forget_the_oldest(self) -> None:
        del self._done[:-_UNDO_LIMIT]
        large = [index for index, edit in enumerate(self._done) if edit.holds_a_large_table]
        if len(large) > _MOST_LARGE_TABLES:
            del self._done[: large[0] + 1]

    def undo(self, present: Document) -> Document:
        """The document before the last edit."""
        if not self._done:
            return present
        edit = self._done.pop()
        self._undone.append(edit)
        # Redo brings back the training that was done since the edit, too.
        edit.after = _with_runs_of(present, EXPERIMENTS, edit.after)
        return _restored(edit.before, edit, present)

    def redo(self, present: Document) -> Document:
        """The document after the edit that was last undone."""
        if not self._undone:
            return present
        edit = self._undone.pop()
        self._done.append(edit)
        return _restored(edit.after, edit, present)


def _takes_a_large_table(before: Document, after: Document) -> bool:
    logits = own_logits(before.scene.states)
    if logits is not None and logits.logits.values.size >= _LARGE_TABLE and loses_logits(before, after):
        return True
    sizes = [experiment.data.points.size for experiment in before.scene.own_experiments()]
    return max(sizes, default=0) >= _LARGE_TABLE and loses_points(before, after)


def _restored(target: Document, edit: _Edit, present: Document) -> Document:
    """The target with the present answers, other runs and open editor, which are no part of the edit."""
    progress = present.progress
    if edit.starts_again:
        progress = progress.counting_since(target.progress.restart.since)
    restored = replace(_with_runs_of(present, edit.other_runs, target), progress=progress)
    return restored.in_editor() if present.editor else restored.out_of_editor()


def _with_runs_of(present: Document, runs: Collection[StateKey[Experiment]], target: Document) -> Document:
    """The target with some runs as they are now, provided that the same scene is on screen in both."""
    if present.scene.id != target.scene.id or bool(present.editor) != bool(target.editor):
        return target
    if bool(present.interrupted) != bool(target.interrupted):
        return target
    return replace(target, scene=target.scene.edited(lambda old: old.taking(runs, present.scene.states)))
