"""The picture of ten cats and dogs."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.topics.loss.likelihood import CAT_SHARE
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.look import Look

FACES = 10
_CATS = round(FACES * CAT_SHARE)
# The eyes, the nose and the whiskers are dark in both themes.
_FEATURES = QColor("#1c2330")
# The corners of a right ear, from the centre of the face and in units of its radius.
_CAT_EAR = ((0.15, -0.85), (0.9, -1.35), (0.95, -0.25))
_DOG_EAR = ((0.55, -0.85), (1.3, -0.45), (1.25, 0.55), (0.85, 0.4))
# The left and the right side of a face.
_SIDES = (-1, 1)


class AnimalsChart(LayeredChart):
    """Ten faces, each over the probability that the model gives to its true class."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Animals"))
        self._cat_text = ""
        self._dog_text = ""

    def show_probabilities(self, cat_text: str, dog_text: str) -> None:
        self._cat_text = cat_text
        self._dog_text = dog_text
        self.update()

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        per_row = 5 if self.width() > 1.6 * self.height() else 4
        width = self.width() / per_row
        height = self.height() / math.ceil(FACES / per_row)
        radius = min(width * 0.32, (height - 2 * look.value) * 0.36)
        centres = []
        for index in range(FACES):
            row, column = divmod(index, per_row)
            centres.append(QPointF((column + 0.5) * width, (row + 0.5) * height - look.value * 0.5))
        self.background.paint(canvas, _paint_faces, centres, radius)
        for index, centre in enumerate(centres):
            text = self._cat_text if index < _CATS else self._dog_text
            box = QRectF(centre.x() - width / 2, centre.y() + radius * 1.1, width, look.value * 1.4)
            canvas.write(box, text, look.value, align=CENTRE, bold=True)


def _paint_faces(canvas: Canvas, centres: list[QPointF], radius: float) -> None:
    for centre in centres[:_CATS]:
        _paint_cat(canvas, centre, radius)
    for centre in centres[_CATS:]:
        _paint_dog(canvas, centre, radius)


def _paint_cat(canvas: Canvas, centre: QPointF, radius: float) -> None:
    fur = canvas.look.classes[0]
    _paint_head(canvas, centre, radius, fur, nose_size=0.1)
    for side in _SIDES:
        canvas.polygon([centre + QPointF(side * x, y) * radius for x, y in _CAT_EAR], fur)
        root = centre + QPointF(side * 0.35, 0.3) * radius
        for tip_height in (0.15, 0.5):
            canvas.line(root, centre + QPointF(side * 1.15, tip_height) * radius, _FEATURES)


def _paint_dog(canvas: Canvas, centre: QPointF, radius: float) -> None:
    fur = canvas.look.classes[1]
    _paint_head(canvas, centre, radius, fur, nose_size=0.2)
    for side in _SIDES:
        canvas.polygon([centre + QPointF(side * x, y) * radius for x, y in _DOG_EAR], fur.darker(135))


def _paint_head(canvas: Canvas, centre: QPointF, radius: float, fur: QColor, nose_size: float) -> None:
    """Paint a round head with its eyes and its nose."""
    # A canvas enlarges each disc by the look's scale, which this radius already includes.
    size = radius / canvas.look.scale
    canvas.disc(centre, size, fur)
    for side in _SIDES:
        canvas.disc(centre + QPointF(side * 0.36, -0.15) * radius, size * 0.11, _FEATURES)
    canvas.disc(centre + QPointF(0, 0.28) * radius, size * nose_size, _FEATURES)
