"""Small square pictures, such as a digit or its weights, drawn large."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.arrays import Floats
from explorer.ui.charts.regions import activation_image
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import mixed

_GREYS = 32
# In a figure, each pixel of a picture is written as a block with this many on a side.
_FIGURE_BLOCK = 16


def paint_ink(canvas: Canvas, rect: QRectF, picture: Floats) -> None:
    """Paint a square picture whose pixels go from 0 for paper to 1 for ink."""
    colours = canvas.look.colours
    darkest = _GREYS - 1
    greys = [mixed(colours.card, colours.ink, level / darkest).rgb() for level in range(_GREYS)]
    pixels = np.array(greys, np.uint32).take(np.rint(picture * darkest).astype(np.intp))
    side = len(picture)
    image = QImage(pixels.tobytes(), side, side, pixels.itemsize * side, QImage.Format.Format_RGB32).copy()
    _paint(canvas, rect, image)


def paint_weights(canvas: Canvas, rect: QRectF, shares: Floats) -> None:
    """Paint a square picture whose pixels go from −1 for pink to 1 for green."""
    # The maps' images have their first row at the bottom, and a digit has its first row at the top.
    _paint(canvas, rect, activation_image(canvas.look, shares[::-1]))


def _paint(canvas: Canvas, rect: QRectF, image: QImage) -> None:
    # Each pixel stays a square that can be counted, in a viewer that smooths pictures too.
    if canvas.look.figure:
        image = image.scaled(image.size() * _FIGURE_BLOCK)
    canvas.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    canvas.drawImage(rect, image)
    canvas.box(rect, None, canvas.stroke(canvas.look.colours.line), 0)
