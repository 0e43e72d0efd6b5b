"""Figures, each drawn by a fresh copy of the page: on white, without controls, whatever the window's size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QIODevice, QMarginsF, QPoint, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from explorer.messages import InputError
from explorer.scenes.document import Document
from explorer.ui.clock import StoppedClock
from explorer.ui.files.writing import write_atomically
from explorer.ui.language import say
from explorer.ui.player import Player
from explorer.ui.stage import Stage
from explorer.ui.store import Store
from explorer.ui.theme import Look, palette, using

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


@contextmanager
def _figure(document: Document, part: QWidget | None) -> Iterator[QWidget]:
    """The whole scene, or the counterpart of one of the window's plots or tables."""
    with using(Look(figure=True)):
        store = Store(document, StoppedClock())
        stage = Stage(Player(store))
        # The largest networks take seconds to draw at full resolution.
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            stage.setPalette(palette())
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setFixedSize(_SLIDE)
            stage.refresh()
            stage.show()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if focused := stage.focusWidget():
                focused.clearFocus()
            twins = [] if part is None else stage.findChildren(type(part))
            yield next(
                (w for w in twins if part and w.isVisible() and w.accessibleName() == part.accessibleName()),
                stage,
            )
        finally:
            QGuiApplication.restoreOverrideCursor()
            shiboken6.delete(stage)
            shiboken6.delete(store)


def _paint(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(widget.rect(), Qt.GlobalColor.white)
    # Named in full, because a plot has a `render` of its own.
    QWidget.render(widget, painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)


def figure_image(document: Document, part: QWidget | None = None) -> QImage:
    with _figure(document, part) as widget:
        ratio = min(_PIXELS_ACROSS // widget.width(), 4)
        image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            _paint(painter, widget)
    image.setDevicePixelRatio(1)
    return image


def _write_svg(buffer: QBuffer, document: Document, part: QWidget | None) -> None:
    with _figure(document, part) as widget:
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(widget.logicalDpiX())
        generator.setSize(widget.size())
        generator.setViewBox(widget.rect())
        generator.setTitle("Softmax Explorer")
        generator.setDescription(document.scene.page)
        with QPainter(generator) as painter:
            _paint(painter, widget)


def _write_pdf(buffer: QBuffer, documents: Sequence[Document], part: QWidget | None) -> None:
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setTitle(say(documents[0].title))
    try:
        for document in documents:
            with _figure(document, part) as widget:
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


def save_figure(path: Path, documents: Sequence[Document], part: QWidget | None = None) -> None:
    """The format follows the suffix. A PDF has a page for each document; the others show the first."""
    check_figure_path(path)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    match path.suffix.lower():
        case ".png":
            figure_image(documents[0], part).save(buffer, "PNG")  # type: ignore[call-overload]
        case ".svg":
            _write_svg(buffer, documents[0], part)
        case _:
            _write_pdf(buffer, documents, part)
    write_atomically(path, bytes(buffer.data().data()))
