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
    """Watches the scene for a task, has the model do it on a worker thread, and enters the answer.

    Each window has one. It outlives the page's widgets, and holds the model once that has been read.
    """

    # The model was needed, and is not there or cannot be read.
    missed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._worker = Worker(self)
        self._model: LanguageModel | None = None
        # The task that the worker has been given.
        self._task: Task | None = None
        self._pause = store.clock.timer(self, self._follow)
        # Set once the model has been looked for in vain, or has failed with a `problem`.
        self.is_missing = False
        self.problem: Text = ""
        store.changed.connect(self._follow)
        self._pause.start(0)

    @classmethod
    def of(cls, store: Store) -> "ModelService":
        """The service of a window's store, which is made the first time that it is asked for."""
        return store.findChild(cls) or cls(store)

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    def use_folder(self, folder: Path | None) -> None:
        """Read the model from this folder from now on. None is the downloaded copy."""
        preferences().setValue("model_folder", str(folder or ""))
        self.is_missing = False
        self.problem = ""
        self._task = None
        self._store.changed.emit()

    def _wanted_task(self) -> Task | None:
        scene = self._store.scene
        if scene.page != "next-word":
            return None
        return waiting_task(scene.states)

    def _follow(self) -> None:
        """Start on what the scene now asks for, unless the worker has that already."""
        task = self._wanted_task()
        if task is None or task == self._task or self.is_missing or self._pause.isActive():
            return
        self._task = task
        chosen_folder = str(preferences().value("model_folder", ""))
        self._worker.start(partial(self._answer, task, chosen_folder), partial(self._arrive, task))

    def _answer(self, task: Task, chosen_folder: str) -> Any:
        """The task's answer, or None if the model is not on this machine. Only this runs on the worker."""
        if self._model is None:
            folder = Path(chosen_folder) if chosen_folder else downloaded_folder()
            if folder is None:
                return None
            self._model = LanguageModel(folder)
        return task.answer(self._model)

    def _arrive(self, task: Task, outcome: Future[Any]) -> None:
        """Enter an answer, if the scene still asks the same question."""
        self._task = None
        try:
            answer = outcome.result()
        except InputError as error:
            answer = None
            self.problem = error.message
        self.is_missing = answer is None
        scene = self._store.scene
        if answer is not None and task == self._wanted_task():
            scene = scene.edited(lambda states: task.entered(states, answer))
            if isinstance(task, WriteToken):
                self._pause.start(_PAUSE_MS)
        self._store.show(scene)
        if self.is_missing:
            self.missed.emit()
