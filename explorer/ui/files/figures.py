"""Figures, each drawn by a fresh copy of the page: on white, without controls, whatever the window's size."""

from collections.abc import Callable, Iterable, Iterator, Mapping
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

from explorer.data.bounds import Bounds
from explorer.lessons.document import Document
from explorer.messages import InputError
from explorer.runs.replay import check_replay
from explorer.ui.cards.card import Card
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.zoomable_plot import ZoomablePlot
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
# A picture is about this wide, unless that would enlarge it more than so many times.
_PIXELS_ACROSS = 2560
_MOST_ENLARGED = 4
# A text that has found its height moves its neighbours, and they may move theirs.
_LAYOUT_PASSES = 3
# Where each zoomed plot looks, by its card's id and its place among that card's plots.
Zooms = Mapping[tuple[str, int], Bounds]


def check_figure_path(path: Path) -> None:
    """Refuse a path that names no kind of figure, or that lies in no folder."""
    if path.suffix.lower() not in FIGURE_KINDS:
        raise InputError(
            "A figure's name must end in .png, .svg or .pdf, and {name} does not", name=path.name
        )
    if not path.parent.is_dir():
        raise InputError("There is no folder {path}", path=path.parent)


def check_replays(documents: Iterable[Document]) -> None:
    """Refuse figures whose models would take too long to train."""
    check_replay(each.scene.experiment for each in documents if each.scene.topic.trainings)


def zooms_in(window: QWidget) -> Zooms:
    """How a person has zoomed the plots on screen, so that a figure can show the same."""
    return {key: plot.wanted_bounds() for key, plot in _zoomable_plots(window) if plot.is_zoomed}


def _zoomable_plots(root: QWidget) -> Iterator[tuple[tuple[str, int], ZoomablePlot]]:
    for card in root.findChildren(Card):
        for index, plot in enumerate(card.findChildren(ZoomablePlot)):
            if plot.isVisible():
                yield (card.id, index), plot


class _Pacer(QObject):
    """Lets the real window answer between one plot of a figure and the next.

    It also keeps the figure's copy of the page from painting of its own accord.
    """

    def __init__(self, stage: Stage, wait: Wait) -> None:
        super().__init__(stage)
        self._wait = wait

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and watched is not self.parent():
            self._wait.keep_responsive()
        # True swallows the event, so that the hidden stage is painted only when a figure asks for it.
        return event.type() == QEvent.Type.UpdateRequest


@dataclass(frozen=True)
class Figure:
    """What to draw: a document's whole scene, or the card with the id `card`."""

    document: Document
    language: Language
    card: str = ""
    presenting: bool = False
    zooms: Zooms = field(default_factory=dict)
    wait: Wait = field(default_factory=Wait)

    @contextmanager
    def widget(self) -> Iterator[QWidget]:
        """The figure as a widget that is ready to paint. It is never on screen, and is deleted afterwards."""
        check_replays([self.document])
        look = Look(self.language, presenting=self.presenting, figure=True)
        clock = QueuedClock()
        store = Store(self.document, clock)
        with ExitStack() as cleanup:
            cleanup.callback(shiboken6.delete, store)
            player = Player(store)
            self._finish_the_work(clock)
            stage = Stage(Context(player, look))
            cleanup.callback(shiboken6.delete, stage)
            self._lay_out(stage, clock)
            cards = [card for card in stage.findChildren(Card) if card.id == self.card]
            yield cards[0] if cards else stage

    def _lay_out(self, stage: Stage, clock: QueuedClock) -> None:
        """Bring a new stage to the size of a slide, with every chart in its final state."""
        pacer = _Pacer(stage, self.wait)
        stage.installEventFilter(pacer)
        stage.setPalette(stage.look.palette())
        stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        stage.setFixedSize(SLIDE)
        stage.refresh()
        self.wait.breathe()
        stage.show()
        for _ in range(_LAYOUT_PASSES):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for key, plot in _zoomable_plots(stage):
            if key in self.zooms:
                plot.show_zoom(self.zooms[key])
        self._finish_the_work(clock)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        focused = stage.focusWidget()
        if focused:
            focused.clearFocus()
        for plot in stage.findChildren(Plot):
            plot.viewport().installEventFilter(pacer)

    def _finish_the_work(self, clock: QueuedClock) -> None:
        """Do all that has been put off, such as training the models and sharpening their maps."""
        self.wait.breathe()
        while action := clock.next_action():
            action()
            self.wait.breathe()


def figure_image(figure: Figure) -> QImage:
    """A figure as a picture, with several pixels to each pixel of the screen."""
    with figure.widget() as widget:
        return widget_image(widget, min(_PIXELS_ACROSS // widget.width(), _MOST_ENLARGED))


def widget_image(widget: QWidget, ratio: int) -> QImage:
    """A picture of a widget, with `ratio` pixels across to each pixel of the screen."""
    image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        paint_widget(painter, widget)
    image.setDevicePixelRatio(1)
    return image


def _as_png(figure: Figure) -> bytes:
    return png_of(figure_image(figure), figure.wait)


def png_of(image: QImage, wait: Wait) -> bytes:
    """An image as a PNG file."""
    buffer = _open_buffer()
    wait.run(lambda: image.save(buffer, "PNG"), can_stop=False)  # type: ignore[call-overload]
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
    """Begin a PDF with pages of this size. Gives its canvas, and a function that starts the next page."""
    # With any other resolution than the screen's, type would have another size than it has there.
    resolution = QWidget().logicalDpiX()
    inches = QSizeF(size) / resolution
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(resolution)
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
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
