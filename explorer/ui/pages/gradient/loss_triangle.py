"""The triangle of all predictions, shaded by their loss."""

from itertools import pairwise

from PySide6.QtCore import QPointF

from explorer.topics.softmax.triangle import Triangle, loss_levels
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.triangle import TriangleChart
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look


class LossTriangle(TriangleChart):
    """The triangle shaded by its loss, with the coming steps of gradient descent on it."""

    def paint_ground(self, canvas: Canvas, triangle: Triangle) -> None:
        true_corner = next((k for k, corner in enumerate(triangle.corners) if corner.is_true), None)
        self.background.paint(canvas, _paint_loss_bands, self.corners(), true_corner)

    def paint_path(self, canvas: Canvas, triangle: Triangle, path: list[QPointF]) -> None:
        look = self.look
        colour = look.colours.ink
        for corner in triangle.corners:
            if corner.is_true:
                colour = look.classes[corner.mark or 0]
        for start, end in pairwise(path[1:]):
            canvas.line(start, end, colour, 1.5, dashed=True)
        for point in path[1:]:
            canvas.disc(point, 4.5, colour)
        if len(path) > 1:
            canvas.arrow(self.ring(), path[1], look.colours.ink, 3.5)

    def name_the_ends(self, canvas: Canvas, labels: Labels, path: list[QPointF]) -> None:
        """Name nothing, because the card's own line says what the dots are."""


def _paint_loss_bands(canvas: Canvas, corners: list[QPointF], true_corner: int | None) -> None:
    """Shade the triangle, or the line of two classes, in bands that get darker as the loss grows."""
    look = canvas.look
    if true_corner is not None:
        for level, (near, far) in enumerate(pairwise(loss_levels())):
            inner = _contour(look, corners, true_corner, near)
            outer = _contour(look, corners, true_corner, far)
            shade = look.pale(look.colours.muted, 0.04 + 0.05 * level)
            canvas.polygon([*inner, *reversed(outer)], shade, canvas.stroke(shade))
    if len(corners) == 3:
        canvas.polygon(corners, None, canvas.stroke(look.colours.ink, 2))


def _contour(look: Look, corners: list[QPointF], true_corner: int, probability: float) -> list[QPointF]:
    """The two ends of the line along which the true class has this probability."""
    others = corners[:true_corner] + corners[true_corner + 1 :]
    ends = [corners[true_corner] * probability + other * (1 - probability) for other in others]
    if len(ends) == 2:
        return ends
    # With two classes it is only a point, so it is drawn out above and below their line.
    half_height = QPointF(0, look.px(20))
    return [ends[0] + half_height, ends[0] - half_height]
