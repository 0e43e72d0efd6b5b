"""Painting a widget as an SVG document."""

import re

from PySide6.QtCore import QBuffer, QIODevice, QPoint, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from explorer.ui.cards.veil import Veil
from explorer.ui.charts.plot import Plot
from explorer.ui.style.fonts import css_families

_END = "</svg>"


def paint_widget(painter: QPainter, widget: QWidget) -> None:
    """Paint a widget and its children on white. A veil has no ground, since things must show through it."""
    if not isinstance(widget, Veil):
        painter.fillRect(widget.rect(), Qt.GlobalColor.white)
    QWidget.render(widget, painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)


def as_svg(widget: QWidget, description: str) -> str:
    """A widget as SVG, in which shapes are vectors and text is text.

    A plot must cut its curves off at its edge. Qt can write that in SVG 1.1, but puts the cut in the right
    place only for a widget at the origin. So each plot is written by itself, and then moved to its place.
    """
    plots = [plot for plot in widget.findChildren(Plot) if plot.isVisible()]
    # A veil lies over its card's plots, so it must come after them.
    veils = [veil for veil in widget.findChildren(Veil) if veil.isVisible()]
    on_top: list[QWidget] = [*plots, *veils]
    groups = [_as_group(each, each.mapTo(widget, QPoint()), number) for number, each in enumerate(on_top)]
    written_apart = [*(plot.viewport() for plot in plots), *veils]
    for each in written_apart:
        each.hide()
    rest = _written(widget, QSvgGenerator.SvgVersion.SvgTiny12, description)
    for each in written_apart:
        each.show()
    rest = rest.replace('version="1.2" baseProfile="tiny"', 'version="1.1"', 1)
    return _naming_fonts(rest[: rest.rindex(_END)] + "".join(groups) + _END + "\n")


def _written(widget: QWidget, version: QSvgGenerator.SvgVersion, description: str = "") -> str:
    """The document that Qt writes for a widget."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    generator = QSvgGenerator(version)
    generator.setOutputDevice(buffer)
    generator.setResolution(widget.logicalDpiX())
    generator.setSize(widget.size())
    generator.setViewBox(widget.rect())
    generator.setTitle("Softmax Explorer")
    generator.setDescription(description)
    with QPainter(generator) as painter:
        paint_widget(painter, widget)
    return bytes(buffer.data().data()).decode()


def _as_group(plot: QWidget, place: QPoint, number: int) -> str:
    """A plot as one element of a larger document. Its number keeps its ids apart from other plots'."""
    document = _written(plot, QSvgGenerator.SvgVersion.Svg11)
    content = document[document.index("<defs>") : document.rindex(_END)]
    content = re.sub(r'(<clipPath id="|<g clip-path="url\(#)', rf"\g<1>plot{number}-", content)
    return f'<g transform="translate({place.x()},{place.y()})">\n{content}</g>\n'


def _naming_fonts(svg: str) -> str:
    """The document with stand-ins for each font. Qt names only the first, which a reader may lack."""

    def with_stand_ins(match: re.Match[str]) -> str:
        return f'font-family="{css_families(match[1])}"'

    return re.sub(r'font-family="([^"<>]*)"(?=[^<>]*>)', with_stand_ins, svg)
