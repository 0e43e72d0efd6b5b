"""What a widget really painted: its pixels, and each piece of text with its place."""

import re
from dataclasses import dataclass
from functools import cached_property
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QRegion, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

# The light theme, written out here so that a class painted in another's colour is noticed.
INK, MUTED, WHITE, POSITIVE, NEGATIVE = "#1c2330", "#586174", "#ffffff", "#0b7a75", "#d6408f"
CLASSES = ["#3f90da", "#ffa90e", "#bd1f01", "#832db6", "#94a4a2"]
CLASSES += ["#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd"]


def rgb(colour):
    return np.array(QColor(colour).getRgb()[:3], float) if isinstance(colour, str) else colour


def tint(colour, share):
    return 255 + share * (rgb(colour) - 255)


def tinted_with(pixel, colours):
    """The index of the colour of which this pixel is a paler shade."""
    directions = np.array([rgb(colour) - 255 for colour in colours])
    return int((directions @ (pixel - 255) / np.linalg.norm(directions, axis=1)).argmax())


@dataclass(frozen=True)
class Writing:
    text: str
    rect: QRectF
    size: float


class Painting:
    def __init__(self, widget):
        self.widget = widget
        area = QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
        self._picture = widget.window().grab(area)

    @cached_property
    def pixels(self):
        image = self._picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].astype(float)

    def at(self, x, y):
        return self.pixels[int(y), int(x)]

    def where(self, colour, tolerance=12):
        return np.abs(self.pixels - rgb(colour)).max(axis=-1) <= tolerance

    def has(self, colour, x, y, reach=2, tolerance=40):
        near = self.pixels[max(int(y) - reach, 0) : int(y) + reach + 1]
        near = near[:, max(int(x) - reach, 0) : int(x) + reach + 1]
        return bool((np.abs(near - rgb(colour)).max(axis=-1) <= tolerance).any())

    def share_with(self, colour, pixels, reach=2, tolerance=40):
        """Of these pixels, the share that have the colour nearby. A dashed line gives less than 1."""
        assert len(pixels)
        return np.mean([self.has(colour, x, y, reach, tolerance) for x, y in pixels])

    def has_arrow(self, colour, tail, tip, margin=0):
        """Whether a stroke joins two pixels and is widest near the second, less a margin at each end."""
        tail, tip = np.asarray(tail), np.asarray(tip)
        length = np.hypot(*(tip - tail))
        forward = (tip - tail) / length
        along = tail + np.arange(margin, length - margin)[:, None] * forward
        across = np.arange(-8, 9)[:, None] * (-forward[1], forward[0])
        x, y = (along[:, None] + across).astype(int).T
        widths = self.where(colour, 40)[y, x].sum(axis=0)
        near_the_tail, near_the_tip = np.array_split(widths, 2)
        return np.mean(widths > 0) > 0.7 and near_the_tip.max() >= near_the_tail.max() + 2

    @cached_property
    def writings(self):
        buffer, generator = QBuffer(), QSvgGenerator()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        generator.setOutputDevice(buffer)
        generator.setResolution(self.widget.logicalDpiX())
        generator.setSize(self.widget.size())
        with QPainter(generator) as painter:
            QWidget.render(self.widget, painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        groups = ElementTree.fromstring(buffer.data().data()).iterfind(".//{*}g")
        return [_writing(g, text) for g in groups for text in g.iterfind("{*}text") if text.text.strip()]

    @property
    def texts(self):
        return [writing.text for writing in self.writings]

    def up_ticks(self):
        """The numbers written down the left edge, each with its height in pixels."""
        numbers = [w for w in self.writings if re.fullmatch(r"−?[\d.]+%?", w.text) and w.size <= 14]
        edge = min(w.rect.right() for w in numbers)
        return {
            float(w.text.replace("−", "-").replace("%", "e-2")): w.rect.center().y()
            for w in numbers
            if w.rect.right() < edge + 3
        }

    def up(self):
        """From a row of pixels to the value that the painted axis gives it."""
        ticks = self.up_ticks()
        return np.poly1d(np.polyfit(list(ticks.values()), list(ticks), 1))

    def place_of(self, text):
        (rect,) = (writing.rect for writing in self.writings if writing.text == text)
        return rect

    def text_in(self, rect):
        return [writing.text for writing in self.writings if rect.contains(writing.rect.center())]


def _writing(group, element):
    font = QFont(element.get("font-family"))
    font.setPixelSize(round(float(element.get("font-size"))))
    font.setWeight(QFont.Weight(int(element.get("font-weight"))))
    ink = QFontMetricsF(font).tightBoundingRect(element.text)
    matrix = QTransform(*map(float, re.findall(r"[-\d.e+]+", group.get("transform"))))
    place = matrix.mapRect(ink.translated(float(element.get("x")), float(element.get("y"))))
    return Writing(element.text, place, font.pixelSize())


def on_plot(plot, x, y):
    """The pixels of points in data units, for those that lie well inside the plot."""
    b, r = plot.bounds, plot.area
    across = (np.atleast_1d(x) - b.left) / (b.right - b.left)
    up = (np.atleast_1d(y) - b.bottom) / (b.top - b.bottom)
    across, up = np.broadcast_arrays(across, up)
    inside = (np.abs(across - 0.5) <= 0.5) & (np.abs(up - 0.5) <= 0.5)
    return np.column_stack([r.left() + across * r.width(), r.bottom() - up * r.height()])[inside]
