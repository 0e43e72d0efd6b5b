"""Figures, each drawn by a fresh copy of the page: on white, without controls, whatever the window's size."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QIODevice, QMarginsF, QPoint, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from explorer.lessons.document import Document
from explorer.messages import InputError
from explorer.ui.cards.card import Card
from explorer.ui.clock import StoppedClock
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


@dataclass(frozen=True)
class Figure:
    """A whole scene, or one of its cards."""

    document: Document
    language: Language
    card: str = ""
    presenting: bool = False

    @contextmanager
    def widget(self) -> Iterator[QWidget]:
        look, store = (
            Look(self.language, presenting=self.presenting, figure=True),
            Store(self.document, StoppedClock()),
        )
        stage = Stage(Context(Player(store), look))
        # The largest networks take seconds to draw at full resolution.
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            stage.setPalette(look.palette())
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setFixedSize(SLIDE)
            stage.refresh()
            stage.show()
            # A text that has found its height moves the rest once more.
            for _ in range(3):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if focused := stage.focusWidget():
                focused.clearFocus()
            yield next((card for card in stage.findChildren(Card) if card.id == self.card), stage)
        finally:
            QGuiApplication.restoreOverrideCursor()
            shiboken6.delete(stage)
            shiboken6.delete(store)


def paint_widget(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(widget.rect(), Qt.GlobalColor.white)
    widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)


def figure_image(document: Document, language: Language, card: str = "") -> QImage:
    with Figure(document, language, card).widget() as widget:
        ratio = min(_PIXELS_ACROSS // widget.width(), 4)
        image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            paint_widget(painter, widget)
    image.setDevicePixelRatio(1)
    return image


def _write_svg(buffer: QBuffer, figure: Figure) -> None:
    with figure.widget() as widget:
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(widget.logicalDpiX())
        generator.setSize(widget.size())
        generator.setViewBox(widget.rect())
        generator.setTitle("Softmax Explorer")
        generator.setDescription(figure.document.scene.page)
        with QPainter(generator) as painter:
            paint_widget(painter, widget)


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


def _write_pdf(buffer: QBuffer, figure: Figure) -> None:
    title = figure.language.say(figure.document.title)
    with figure.widget() as widget, pdf_pages(buffer, widget.size(), title, Look()) as (canvas, _):
        paint_widget(canvas, widget)


def save_figure(path: Path, document: Document, language: Language, card: str = "") -> None:
    """The format follows the suffix."""
    check_figure_path(path)
    figure, buffer = Figure(document, language, card), QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    match path.suffix.lower():
        case ".png":
            figure_image(document, language, card).save(buffer, "PNG")  # type: ignore[call-overload]
        case ".svg":
            _write_svg(buffer, figure)
        case _:
            _write_pdf(buffer, figure)
    write_atomically(path, bytes(buffer.data().data()))
