"""Offers the model's download, or takes a folder that holds it."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QWidget

from explorer.messages import InputError, Message
from explorer.topics.next_word.download import DOWNLOAD_BYTES, Progress, download, source
from explorer.topics.next_word.model import MODEL_NAME
from explorer.ui.clock import Clock
from explorer.ui.live.jobs import Worker, until_cancelled
from explorer.ui.pages.next_word.service import ModelService
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, padded, row

_MEGABYTE = 1e6
_MEGABYTES = round(DOWNLOAD_BYTES / _MEGABYTE)
_PROGRESS_MS = 100


class ModelOffer(QDialog):
    """The dialog that says what the model is, and then downloads it or takes a folder that holds it."""

    def __init__(self, window: QWidget, look: Look, clock: Clock, service: ModelService) -> None:
        super().__init__(window)
        self._look = look
        self._service = service
        self._worker = Worker(self)
        self._progress = Progress()
        self._ticks = clock.timer(self, self._show_progress, repeating=True)
        self.setObjectName("model-offer")
        self.setWindowTitle(look.tr("Get the language model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        terms = Message(
            "Your own text needs the model {name} (Apache 2.0). It is one download of {size} MB from "
            "{source}. It then runs on this computer, and nothing that you type is sent anywhere. "
            "It knows English only. The stored examples work without it.",
            name=MODEL_NAME,
            size=_MEGABYTES,
            source=source(),
        )
        self._bar = QProgressBar(maximum=DOWNLOAD_BYTES)
        self._bar.hide()
        self._bar.setAccessibleName(look.tr("Download"))
        self._problem = Label(
            look,
            service.problem,
            look.small,
            look.colours.warning,
            lines=3,
            align=TOP_LEFT,
            name="model-problem",
        )
        self._start = MainButton(look, Message("Download"), self._download)
        self._folder = Button(look, Message("I have it in a folder…"), self._pick_folder)
        buttons = row(self._folder, None, Button(look, Message("Cancel"), self.reject), self._start)
        words = Label(look, terms, look.small, lines=5, align=TOP_LEFT, name="model-terms")
        self.setLayout(padded(column(words, self._bar, self._problem, None, buttons), 20, 16))
        self.resize(look.px(640), look.px(270))
        self.finished.connect(self._cancel)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._cancel)
        self._start.setFocus()

    def _download(self) -> None:
        self._progress = Progress()
        self._show_busy(True)
        # A copy that could not be read must not count as downloaded.
        afresh = bool(self._service.problem)
        call = partial(until_cancelled, self._progress.cancelled)
        self._worker.start(partial(download, self._progress, afresh, call), self._arrive)

    def _show_busy(self, busy: bool) -> None:
        self._bar.setVisible(busy)
        self._start.setVisible(not busy)
        self._folder.setEnabled(not busy)
        self._show_progress()
        if busy:
            self._ticks.start(_PROGRESS_MS)
        else:
            self._ticks.stop()

    def _show_progress(self) -> None:
        done = min(self._progress.done, DOWNLOAD_BYTES)
        self._bar.setValue(done)
        # With two decimals, the number moves even on a slow link.
        self._bar.setFormat(f"{done / _MEGABYTE:.2f} / {DOWNLOAD_BYTES / _MEGABYTE:.2f} MB")
        colours = self._look.colours
        if self._progress.is_server_busy:
            waiting = Message("{source} has too many requests. Waiting to try again…", source=source())
            self._problem.show_text(waiting, colours.warning)
        else:
            self._problem.show_text(
                Message("If you cancel, the download goes on from here next time."), colours.muted
            )

    def _arrive(self, outcome: Future[Path]) -> None:
        """Use the model that has been downloaded, or say why it could not be."""
        self._show_busy(False)
        try:
            outcome.result()
        except InputError as error:
            self._problem.show_text(error.message, self._look.colours.warning)
        else:
            self._use(None)

    def _pick_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, self._look.tr("The folder with model.safetensors")):
            self._use(Path(name))

    def _use(self, folder: Path | None) -> None:
        self.accept()
        self._service.use_folder(folder)

    def _cancel(self) -> None:
        self._progress.cancelled.set()
        self._worker.close(wait=False)
