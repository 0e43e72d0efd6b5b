"""Figures, each drawn by a fresh copy of the page: on white, without controls, whatever the window's size."""

from collections.abc import Iterator, Sequence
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
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look

FIGURE_KINDS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
_SLIDE = QSize(1280, 720)
_PIXELS_ACROSS = 2560


def check_figure_path(path: Path) -> None:
    if path.suffix.lower() not in FIGURE_KINDS:
        raise InputError(
            "A figure's name must end in .png, .svg or .pdf, and {name} does not", name=path.name
        )
    if not path.parent.is_dir():
        raise InputError("There is no folder {path}", path=path.parent)


@dataclass(frozen=True)
class _Figure:
    """A whole scene, or one of its cards."""

    document: Document
    language: Language
    card: str

    @contextmanager
    def widget(self) -> Iterator[QWidget]:
        look, store = Look(self.language, figure=True), Store(self.document, StoppedClock())
        stage = Stage(Context(Player(store), look))
        # The largest networks take seconds to draw at full resolution.
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            stage.setPalette(look.palette())
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setFixedSize(_SLIDE)
            stage.refresh()
            stage.show()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if focused := stage.focusWidget():
                focused.clearFocus()
            yield next((card for card in stage.findChildren(Card) if card.id == self.card), stage)
        finally:
            QGuiApplication.restoreOverrideCursor()
            shiboken6.delete(stage)
            shiboken6.delete(store)


def _paint(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(widget.rect(), Qt.GlobalColor.white)
    widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)


def figure_image(document: Document, language: Language, card: str = "") -> QImage:
    with _Figure(document, language, card).widget() as widget:
        ratio = min(_PIXELS_ACROSS // widget.width(), 4)
        image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            _paint(painter, widget)
    image.setDevicePixelRatio(1)
    return image


def _write_svg(buffer: QBuffer, figure: _Figure) -> None:
    with figure.widget() as widget:
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(widget.logicalDpiX())
        generator.setSize(widget.size())
        generator.setViewBox(widget.rect())
        generator.setTitle("Softmax Explorer")
        generator.setDescription(figure.document.scene.page)
        with QPainter(generator) as painter:
            _paint(painter, widget)


def _write_pdf(buffer: QBuffer, figures: Sequence[_Figure]) -> None:
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setTitle(figures[0].language.say(figures[0].document.title))
    try:
        for figure in figures:
            with figure.widget() as widget:
                if painter.isActive():
                    writer.newPage()
                else:
                    writer.setResolution(widget.logicalDpiX())
                    inches = QSizeF(widget.size()) / widget.logicalDpiX()
                    writer.setPageSize(
                        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
                    )
                    writer.setPageMargins(QMarginsF())
                    painter.begin(writer)
                    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
                _paint(painter, widget)
    finally:
        if painter.isActive():
            painter.end()


def save_figure(path: Path, documents: Sequence[Document], language: Language, card: str = "") -> None:
    """The format follows the suffix. A PDF has a page for each document; the others show the first."""
    check_figure_path(path)
    figures, buffer = [_Figure(document, language, card) for document in documents], QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    match path.suffix.lower():
        case ".png":
            figure_image(documents[0], language, card).save(buffer, "PNG")  # type: ignore[call-overload]
        case ".svg":
            _write_svg(buffer, figures[0])
        case _:
            _write_pdf(buffer, figures)
    write_atomically(path, bytes(buffer.data().data()))
