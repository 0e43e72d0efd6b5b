"""Answers what the scene asks of the language model, off the window's thread."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from explorer.messages import InputError
from explorer.text import Text
from explorer.topics.next_word.download import downloaded_folder
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.tasks import Task, WriteToken, waiting_task
from explorer.ui.live.jobs import Worker
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store

# Between two written tokens, so that each is seen to arrive.
_PAUSE_MS = 90


class ModelService(QObject):
    """One for each window. It outlives the page's widgets, and holds the model once that has been read."""

    # The model was needed, and is not there or cannot be read.
    missed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self._worker = store, Worker(self)
        self._model: LanguageModel | None = None
        self._task: Task | None = None
        self._pause = store.clock.timer(self, self._follow)
        # Set once the model has been looked for in vain, or has failed with a `problem`.
        self.is_missing = False
        self.problem: Text = ""
        store.changed.connect(self._follow)
        self._pause.start(0)

    @classmethod
    def of(cls, store: Store) -> "ModelService":
        return store.findChild(cls) or cls(store)

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    def use_folder(self, folder: Path | None) -> None:
        """None is the downloaded copy."""
        preferences().setValue("model_folder", str(folder or ""))
        self.is_missing, self.problem, self._task = False, "", None
        self._store.changed.emit()

    def _wanted(self) -> Task | None:
        scene = self._store.scene
        return waiting_task(scene.states) if scene.page == "next-word" else None

    def _follow(self) -> None:
        task = self._wanted()
        if task and task != self._task and not (self.is_missing or self._pause.isActive()):
            self._task = task
            folder = str(preferences().value("model_folder", ""))
            self._worker.start(partial(self._answer, task, folder), partial(self._arrive, task))

    def _answer(self, task: Task, chosen: str) -> Any:
        """The only part that runs on the worker. None says that the model is not on this machine."""
        if self._model is None:
            if (folder := Path(chosen) if chosen else downloaded_folder()) is None:
                return None
            self._model = LanguageModel(folder)
        return task.answer(self._model)

    def _arrive(self, task: Task, outcome: Future[Any]) -> None:
        scene, self._task = self._store.scene, None
        try:
            answer = outcome.result()
        except InputError as error:
            answer, self.problem = None, error.message
        self.is_missing = answer is None
        if answer is not None and task == self._wanted():
            scene = scene.edited(lambda states: task.entered(states, answer))
            if isinstance(task, WriteToken):
                self._pause.start(_PAUSE_MS)
        self._store.show(scene)
        if self.is_missing:
            self.missed.emit()
