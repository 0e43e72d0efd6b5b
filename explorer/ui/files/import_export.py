"""Tables and numbers coming in; figures, numbers and models going out."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from explorer.data.dataset import Dataset
from explorer.lessons.files import SUFFIX
from explorer.lessons.library import is_a_lesson, with_dataset
from explorer.lessons.scene import Scene
from explorer.messages import InputError, Message
from explorer.notation.typed import parse_numbers
from explorer.runs.events import ModelName
from explorer.runs.exports import history_csv, model_script, points_csv
from explorer.runs.run import prepare
from explorer.runs.training_script import Library, training_script
from explorer.topics.training.plane import telling_features
from explorer.ui.files.deck import ask_for_options, save_deck
from explorer.ui.files.figures import FIGURE_KINDS, Figure, figure_image, save_figure
from explorer.ui.files.table_preview import TablePreview
from explorer.ui.files.table_request import Request
from explorer.ui.files.waiting import Wait, waiting
from explorer.ui.files.workspace import Workspace
from explorer.ui.files.writing import ask_where_to_save, write_atomically
from explorer.ui.lessons.results import answers_text
from explorer.ui.live.player import Player
from explorer.ui.widgets.styled_window import StyledWindow

_TABLES = "*.csv *.tsv *.txt *.dat *.data *.tab *.arff *.libsvm *.svm *.xlsx *.xls"


class ImportExport(QObject):
    def __init__(self, window: StyledWindow, player: Player, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._player, self._store, self._workspace = window, player, player.store, workspace
        self.last_table: Request | None = None

    def ask_to_open(self, tables_only: bool = False) -> None:
        tr = self._window.look.tr
        kinds = (
            tr("Tables") + f" ({_TABLES})"
            if tables_only
            else tr("Lessons and tables") + f" (*{SUFFIX} {_TABLES})"
        )
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open…"), str(self._workspace.folder), f"{kinds};;" + tr("All files") + " (*)"
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        if is_a_lesson(path):
            self._workspace.open(path)
        else:
            self.preview(Request(path))

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        text, urls = clipboard.text(), clipboard.mimeData().urls() if clipboard.mimeData() else []
        is_table = (
            sum(
                len(line.replace(";", " ").replace(",", " ").split()) > 2 for line in text[:5000].splitlines()
            )
            > 1
        )
        if urls and urls[0].isLocalFile():
            self.open(Path(urls[0].toLocalFile()))
        elif not text.strip():
            raise InputError("The clipboard holds no text")
        elif (paste := self._store.scene.topic.paste) is None or (is_table and "[" not in text):
            self.preview(Request(text))
        else:
            self._store.edit_states(lambda states: paste(states, parse_numbers(text)))

    def preview(self, request: Request | None, unasked: bool = False) -> None:
        if request:
            self._player.pause()
            dialog = TablePreview(self._window, request, unasked)
            dialog.chosen.connect(self._import)
            dialog.open()

    def _import(self, request: Request, dataset: Dataset) -> None:
        self.last_table = request
        self._store.edit(lambda scene: self._prepared(with_dataset(scene, dataset)))
        self._store.notify(" ".join(map(self._window.look.say, dataset.notes)))

    def _prepared(self, scene: Scene) -> Scene:
        with waiting(self._window, Message("Reading…")) as wait:
            wait.run(lambda: prepare(scene.experiment), can_stop=False)
            wait.run(lambda: telling_features(scene.experiment.data), can_stop=False)
        return scene

    def copy_figure(self, card: str = "") -> None:
        with self._exporting() as wait:
            QGuiApplication.clipboard().setImage(figure_image(self._figure(card, wait)))
        self._store.notify(Message("Copied."))

    def save_figure(self, card: str = "") -> None:
        if path := self._ask(card or self._store.scene.page, FIGURE_KINDS):
            with self._saving(path) as wait:
                save_figure(path, self._figure(card, wait))

    def save_slides(self) -> None:
        look = self._window.look
        if (options := ask_for_options(self._window, look)) and (
            path := self._ask(look.tr("lesson"), {".pdf": "PDF"})
        ):
            with self._saving(path) as wait:
                save_deck(path, self._store.document, look.language, options, wait)

    def _figure(self, card: str, wait: Wait) -> Figure:
        return Figure(self._store.document, self._window.look.language, card, wait=wait)

    def _exporting(self) -> AbstractContextManager[Wait]:
        return waiting(self._window, Message("Exporting…"))

    @contextmanager
    def _saving(self, path: Path) -> Iterator[Wait]:
        with self._exporting() as wait:
            yield wait
        self._store.notify(Message("Saved as {name}.", name=path.name))

    def save_points(self) -> None:
        self._save_text("points", ".csv", lambda: points_csv(self._player.snapshot.data))

    def save_history(self) -> None:
        self._save_text("losses", ".csv", lambda: history_csv(self._player.snapshot.experiment))

    def save_model(self, model: ModelName) -> None:
        self._save_text(f"{model}_model", ".py", lambda: model_script(self._player.snapshot, model))

    def save_training_script(self, library: Library) -> None:
        experiment = self._store.scene.experiment
        if not self._player.snapshot.data.can_train:
            raise InputError("Training needs points of at least two classes.")
        self._save_text(f"train_{library}", ".py", lambda: training_script(experiment, library))

    def save_answers(self) -> None:
        self._save_text("answers", ".txt", lambda: answers_text(self._window.look, self._store.document))

    def _ask(self, stem: str, kinds: dict[str, str]) -> Path | None:
        self._player.pause()
        return ask_where_to_save(
            self._window, self._window.look.tr("Export"), self._workspace.folder / stem, kinds
        )

    def _save_text(self, stem: str, suffix: str, make: Callable[[], str]) -> bool:
        if path := self._ask(stem, {suffix: suffix[1:].upper()}):
            with self._saving(path) as wait:
                # Excel reads a CSV as UTF-8 only if it starts with the byte order mark.
                content = wait.run(
                    lambda: make().encode("utf-8-sig" if suffix == ".csv" else "utf-8", "replace")
                )
                wait.run(lambda: write_atomically(path, content), can_stop=False)
        return path is not None
