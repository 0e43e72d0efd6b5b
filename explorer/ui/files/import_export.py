"""Tables and numbers coming in; figures, numbers and models going out."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, QObject
from PySide6.QtGui import QGuiApplication, QPixmapCache
from PySide6.QtWidgets import QFileDialog, QInputDialog

from explorer.data.dataset import Dataset
from explorer.data.logits.files import NPZ_SUFFIX
from explorer.data.logits.labelled import LogitsReading
from explorer.data.tables.table import Table
from explorer.lessons.files import SUFFIX
from explorer.lessons.library import is_a_lesson, with_dataset
from explorer.lessons.notes import NOTES_SUFFIXES
from explorer.lessons.scene import Scene
from explorer.messages import InputError, Message
from explorer.notation.printed import parse_printed_rows
from explorer.notation.typed import parse_numbers
from explorer.runs.events import ModelName
from explorer.runs.exports import history_csv, model_script, points_csv
from explorer.runs.run import prepare
from explorer.runs.training_script import Library, training_script
from explorer.topics.training.plane import telling_features
from explorer.ui.files.deck import ask_for_options, save_deck
from explorer.ui.files.figures import FIGURE_KINDS, Figure, figure_image, save_figure, zooms_in
from explorer.ui.files.logits_import import open_logits, use_logits
from explorer.ui.files.logits_preview import LogitsPreview
from explorer.ui.files.table_preview import TablePreview
from explorer.ui.files.table_request import Request
from explorer.ui.files.waiting import Wait, waiting
from explorer.ui.files.workspace import Workspace
from explorer.ui.files.writing import ask_where_to_save, tell, write_atomically
from explorer.ui.lessons.record import answers_stem, answers_text
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.widgets.styled_window import StyledWindow

_LESSON_FILES = " ".join(f"*{suffix}" for suffix in (SUFFIX, *NOTES_SUFFIXES))
_TABLE_FILES = "*.csv *.tsv *.txt *.dat *.data *.tab *.arff *.libsvm *.svm *.xlsx *.xls *.npz"
# Pasted text is taken for a table if its start has several lines of several fields.
_SAMPLE_LENGTH = 5000
_FEWEST_TABLE_LINES = 2
_FEWEST_TABLE_FIELDS = 3


def _looks_like_a_table(text: str) -> bool:
    """Whether pasted text is a table, and not one list of numbers, such as an array that Python printed."""
    if "[" in text:
        return False
    lines = text[:_SAMPLE_LENGTH].replace(";", " ").replace(",", " ").splitlines()
    table_lines = [line for line in lines if len(line.split()) >= _FEWEST_TABLE_FIELDS]
    return len(table_lines) >= _FEWEST_TABLE_LINES


class ImportExport(QObject):
    """The commands that bring in a file or the clipboard, or that write something other than a lesson.

    Lessons themselves are opened and saved by the `Workspace`.
    """

    def __init__(self, window: StyledWindow, player: Player, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._store = player.store
        self._workspace = workspace
        # The table that was imported last, with its choice of columns, which can be changed afterwards.
        self.last_table: Request | None = None

    # Coming in

    def ask_to_open(self, tables_only: bool = False) -> None:
        """Ask for a file, and open it."""
        tr = self._window.look.tr
        if tables_only:
            usual_files = tr("Tables") + f" ({_TABLE_FILES})"
        else:
            usual_files = tr("Lessons and tables") + f" ({_LESSON_FILES} {_TABLE_FILES})"
        all_files = tr("All files") + " (*)"
        folder = str(self._workspace.folder)
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open…"), folder, f"{usual_files};;{all_files}"
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """Open a lesson. Any other file is imported."""
        if is_a_lesson(path):
            self._workspace.open(path)
        else:
            self.import_table(path)

    def paste(self) -> None:
        """Take what the clipboard holds: a file, a table, or numbers for the page that is shown."""
        clipboard = QGuiApplication.clipboard()
        contents = clipboard.mimeData()
        urls = contents.urls() if contents else []
        text = clipboard.text()
        take_numbers = self._store.scene.topic.paste
        take_rows = self._store.scene.topic.paste_rows
        if urls and urls[0].isLocalFile():
            self.open(Path(urls[0].toLocalFile()))
        elif not text.strip():
            raise InputError("The clipboard holds no text")
        elif take_numbers is None or _looks_like_a_table(text) or self._expects_logits:
            self.import_table(text)
        elif take_rows and (rows := parse_printed_rows(text)):
            self._store.edit_states(lambda states: take_rows(states, rows))
        else:
            self._store.edit_states(lambda states: take_numbers(states, parse_numbers(text)))

    def import_table(self, source: Path | str, unasked: bool = False) -> None:
        """Import a table from a file, or from its text.

        It is previewed as logits if the Confidence view is on screen or if it looks like logits, and
        otherwise as points. Either preview can hand it to the other.
        """
        if isinstance(source, Path) and source.suffix.lower() == NPZ_SUFFIX:
            self._player.pause()
            open_logits(self._window, self._store, source)
        elif not self._expects_logits:
            self.preview(Request(source), unasked)
        elif isinstance(source, str) and "[[" in source[:_SAMPLE_LENGTH].replace(" ", ""):
            raise InputError(
                "A printed array has no true labels. Paste a table with a label column here, "
                "or paste the array into Batch"
            )
        else:
            self._preview_logits(Request(source))

    @property
    def _expects_logits(self) -> bool:
        return self._store.scene.view == "confidence"

    def _preview_logits(self, request: Request, table: Table | None = None) -> None:
        self._player.pause()
        dialog = LogitsPreview(self._window, request, table)
        dialog.chosen.connect(self.use_logits)
        dialog.points_wanted.connect(self.preview)
        _open_preview(dialog)

    def use_logits(self, reading: LogitsReading) -> None:
        use_logits(self._window, self._store, reading)

    def preview(self, request: Request | None, unasked: bool = False) -> None:
        """Show a table, so that the person can choose its columns and import it.

        With `unasked`, a table that leaves nothing in doubt is imported at once.
        """
        if request is None:
            return
        self._player.pause()
        dialog = TablePreview(self._window, request, unasked)
        dialog.chosen.connect(self._import)
        dialog.logits_wanted.connect(self._preview_logits)
        _open_preview(dialog)

    def _import(self, request: Request, dataset: Dataset) -> None:
        self.last_table = request
        self._store.edit(lambda scene: self._prepared(with_dataset(scene, dataset)))
        self._store.notify(" ".join(self._window.look.say(note) for note in dataset.notes))

    def _prepared(self, scene: Scene) -> Scene:
        """The same scene, once the caches for its data are filled. For a large table, that takes a while."""
        with waiting(self._window, Message("Reading…")) as wait:
            wait.run(lambda: prepare(scene.experiment), can_stop=False)
            wait.run(lambda: telling_features(scene.experiment.data), can_stop=False)
        return scene

    # Pictures going out

    def copy_figure(self, card: str = "") -> None:
        """Copy a picture of the card with this id, or with no id of the whole page."""
        with self._exporting() as wait:
            QGuiApplication.clipboard().setImage(figure_image(self._figure(card, wait)))
        self._store.notify(Message("Copied."))

    def save_figure(self, card: str = "") -> None:
        """Save a picture of the card with this id, or with no id of the whole page."""
        path = self._ask_for_path(card or self._store.scene.page, FIGURE_KINDS)
        if path is None:
            return
        with self._saving(path) as wait:
            save_figure(path, self._figure(card, wait))

    def save_slides(self) -> None:
        look = self._window.look
        options = ask_for_options(self._window, look)
        if options is None:
            return
        path = self._ask_for_path(look.tr("lesson"), {".pdf": "PDF"})
        if path is None:
            return
        with self._saving(path) as wait:
            save_deck(path, self._store.document, look.language, options, wait)

    def _figure(self, card: str, wait: Wait) -> Figure:
        return Figure(
            self._store.document, self._window.look.language, card, zooms=zooms_in(self._window), wait=wait
        )

    # Markdown and Moodle XML going out. Only authors need their code, so it is not loaded before.

    def copy_markdown(self, card: str = "") -> None:
        """Copy the block that makes a scene of what is on screen, or of one of its cards."""
        from explorer.lessons.markdown.writer import block_for

        scene = self._store.scene
        language = self._window.look.language.code
        with self._exporting() as wait:
            QGuiApplication.clipboard().setText(wait.run(lambda: block_for(scene, language, card)))
        self._store.notify(Message("Copied. Paste it under a heading in your notes."))

    def save_markdown(self) -> None:
        """Write the lesson as Markdown in the window's language, with its pictures beside it."""
        from explorer.lessons.notes.writing import exported

        look = self._window.look
        notes = self._workspace.notes.origin
        stem = look.tr("{name} exported", name=self._workspace.stem) if notes else self._workspace.stem
        path = self._ask_for_path(stem + ".md", {".md": "Markdown"})
        if path is None:
            return
        if notes and path.resolve() == notes.path.resolve():
            raise InputError("Those are your own notes, which the app never writes over. Choose another name")
        lesson = self._store.document.lesson
        with self._saving(path) as wait:
            export = wait.run(lambda: exported(lesson, look.language.code, path))
            for target, content in (*export.pictures.items(), (path, export.text.encode())):
                QDir().mkpath(str(target.parent))
                wait.run(partial(write_atomically, target, content), can_stop=False)

    def save_questions(self) -> None:
        from explorer.ui.files.moodle.export import export_lesson

        self._player.pause()
        suggestion = self._workspace.folder / self._window.look.tr("questions")
        export_lesson(self._window, self._store.document.lesson, suggestion)

    def save_practice(self) -> None:
        from explorer.ui.files.moodle.export import export_practice

        self._player.pause()
        export_practice(self._window, self._workspace.folder / self._window.look.tr("questions"))

    # What a student takes away. It too is loaded only now.

    def save_formula_sheet(self) -> None:
        from explorer.ui.files.formula_pdf import formula_pdf

        look = self._window.look
        path = self._ask_for_path(look.tr("formulas"), {".pdf": "PDF"})
        if path is None:
            return
        with self._saving(path):
            write_atomically(path, formula_pdf(look.language))

    def save_notebook(self) -> None:
        """Ask for a folder, and save the exercise of writing the digit reader in a new folder inside it."""
        from explorer.lessons.coding import save_exercise

        self._player.pause()
        look = self._window.look
        title = look.tr("Choose where to put the exercise's folder")
        parent = QFileDialog.getExistingDirectory(self._window, title, str(self._workspace.folder))
        if not parent:
            return
        folder = save_exercise(Path(parent), look.language.code)
        next_step = look.tr(
            "The exercise is in {path}.\n\nOpen digit_reader.ipynb in Jupyter, or digit_reader.py in any "
            "editor. You need Python and numpy. The solution is beside them.",
            path=folder,
        )
        tell(self._window, next_step)

    # Text going out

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
        look = self._window.look
        document = self._store.document.as_saved()
        student = self._ask_for_name()
        if student is None:
            return
        now = datetime.now()
        stem = answers_stem(look, document, student, now)
        self._save_text(stem, ".txt", lambda: answers_text(look, document, student, now))

    def _ask_for_name(self) -> str | None:
        """The student's name, which is offered again next time. It is None if they cancel."""
        tr = self._window.look.tr
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(tr("Save my answers"))
        dialog.setLabelText(tr("Your name, as your teacher knows it:"))
        dialog.setTextValue(str(preferences().value("student", "")))
        is_accepted = dialog.exec()
        name = " ".join(dialog.textValue().split())
        dialog.deleteLater()
        if not is_accepted:
            return None
        if not name:
            raise InputError("The answers need your name, so that your teacher can tell whose they are")
        preferences().setValue("student", name)
        return name

    def _save_text(self, stem: str, suffix: str, make_text: Callable[[], str]) -> None:
        """Ask for a path, suggesting this stem, and write a text there."""
        description = suffix.removeprefix(".").upper()
        path = self._ask_for_path(stem, {suffix: description})
        if path is None:
            return
        # Excel reads a CSV as UTF-8 only if it starts with the byte order mark.
        encoding = "utf-8-sig" if suffix == ".csv" else "utf-8"
        with self._saving(path) as wait:
            content = wait.run(lambda: make_text().encode(encoding, "replace"))
            wait.run(lambda: write_atomically(path, content), can_stop=False)

    # What all exports share

    def _ask_for_path(self, stem: str, kinds: dict[str, str]) -> Path | None:
        self._player.pause()
        suggestion = self._workspace.folder / stem
        return ask_where_to_save(self._window, self._window.look.tr("Export"), suggestion, kinds)

    def _exporting(self) -> AbstractContextManager[Wait]:
        return waiting(self._window, Message("Exporting…"))

    @contextmanager
    def _saving(self, path: Path) -> Iterator[Wait]:
        """Wait for an export, and if it succeeds, tell the person the name of its file."""
        with self._exporting() as wait:
            yield wait
        self._store.notify(Message("Saved as {name}.", name=path.name))


def _open_preview(dialog: TablePreview | LogitsPreview) -> None:
    # Qt caches pictures of the dialog's drop-down lists, about 0.2 MB, which no later dialog can use.
    dialog.finished.connect(lambda: QPixmapCache.clear())
    dialog.open()
