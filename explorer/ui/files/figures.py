"""Figures, each drawn by a fresh copy of the page: on white, without controls, whatever the window's size."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import shiboken6
from PySide6.QtCore import (
    QBuffer,
    QCoreApplication,
    QEvent,
    QIODevice,
    QMarginsF,
    QObject,
    QSize,
    QSizeF,
    Qt,
)
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QWidget

from explorer.lessons.document import Document
from explorer.messages import InputError
from explorer.runs.replay import check_replay
from explorer.ui.cards.card import Card
from explorer.ui.charts.plot import Plot
from explorer.ui.clock import QueuedClock
from explorer.ui.files.svg import as_svg, paint_widget
from explorer.ui.files.waiting import Wait
from explorer.ui.files.writing import write_atomically
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context
from explorer.ui.live.player import Player
from explorer.ui.live.store import Store
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look

FIGURE_KINDS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
SLIDE = QSize(1280, 720)
_PIXELS_ACROSS = 2560


def check_figure_path(path: Path) -> None:
    if path.suffix.lower() not in FIGURE_KINDS:
        raise InputError(
            "A figure's name must end in .png, .svg or .pdf, and {name} does not", name=path.name
        )
    if not path.parent.is_dir():
        raise InputError("There is no folder {path}", path=path.parent)


class _Pacer(QObject):
    """Lets the real window answer between one plot and the next. The copy never paints of its own accord."""

    def __init__(self, stage: Stage, wait: Wait) -> None:
        super().__init__(stage)
        self._wait = wait

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and watched is not self.parent():
            self._wait.keep_responsive()
        return event.type() == QEvent.Type.UpdateRequest


@dataclass(frozen=True)
class Figure:
    """A whole scene, or one of its cards."""

    document: Document
    language: Language
    card: str = ""
    presenting: bool = False
    wait: Wait = field(default_factory=Wait)

    @contextmanager
    def widget(self) -> Iterator[QWidget]:
        check_replays([self.document])
        look, clock = Look(self.language, presenting=self.presenting, figure=True), QueuedClock()
        store = Store(self.document, clock)

        def finish_the_work() -> None:
            self.wait.breathe()
            while action := clock.next_action():
                action()
                self.wait.breathe()

        with ExitStack() as cleanup:
            cleanup.callback(shiboken6.delete, store)
            player = Player(store)
            finish_the_work()
            stage = Stage(Context(player, look))
            cleanup.callback(shiboken6.delete, stage)
            stage.setPalette(look.palette())
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setFixedSize(SLIDE)
            stage.installEventFilter(pacer := _Pacer(stage, self.wait))
            stage.refresh()
            self.wait.breathe()
            stage.show()
            # A text that has found its height moves the rest once more.
            for _ in range(3):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            finish_the_work()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if focused := stage.focusWidget():
                focused.clearFocus()
            for plot in stage.findChildren(Plot):
                plot.viewport().installEventFilter(pacer)
            yield next((card for card in stage.findChildren(Card) if card.id == self.card), stage)


def check_replays(documents: Iterable[Document]) -> None:
    check_replay(each.scene.experiment for each in documents if each.scene.topic.training)


def figure_image(figure: Figure) -> QImage:
    with figure.widget() as widget:
        ratio = min(_PIXELS_ACROSS // widget.width(), 4)
        image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            paint_widget(painter, widget)
    image.setDevicePixelRatio(1)
    return image


def _as_png(figure: Figure) -> bytes:
    image = figure_image(figure)
    buffer = _open_buffer()
    figure.wait.run(lambda: image.save(buffer, "PNG"), can_stop=False)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _as_svg(figure: Figure) -> bytes:
    with figure.widget() as widget:
        return as_svg(widget, figure.document.scene.page).encode()


def _as_pdf(figure: Figure) -> bytes:
    title = figure.language.say(figure.document.lesson.title)
    buffer = _open_buffer()
    with figure.widget() as widget, pdf_pages(buffer, widget.size(), title, Look()) as (canvas, _):
        paint_widget(canvas, widget)
        figure.wait.keep_responsive()
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


@contextmanager
def pdf_pages(
    buffer: QBuffer, size: QSize, title: str, look: Look
) -> Iterator[tuple[Canvas, Callable[[], object]]]:
    """A canvas on the first page, and what turns to the next."""
    writer, resolution = QPdfWriter(buffer), QWidget().logicalDpiX()
    writer.setTitle(title)
    writer.setResolution(resolution)
    writer.setPageSize(
        QPageSize(QSizeF(size) / resolution, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with Canvas(writer, look) as canvas:
        canvas.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        yield canvas, writer.newPage


def save_figure(path: Path, figure: Figure) -> None:
    """Write a figure to a file, in the format that the file's suffix names."""
    check_figure_path(path)
    encode = {".png": _as_png, ".svg": _as_svg, ".pdf": _as_pdf}[path.suffix.lower()]
    content = encode(figure)
    figure.wait.run(lambda: write_atomically(path, content), can_stop=False)
