"""The scatter plot in the preview of a table."""

import numpy as np
from PySide6.QtGui import QColor

from explorer.data.bounds import Bounds
from explorer.data.dataset import Dataset
from explorer.messages import Message
from explorer.topics.training.plane import flattened
from explorer.topics.training.regions import drawn_points
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Markers
from explorer.ui.style.look import Look


class PreviewPlot(Plot):
    """The points of a table that is about to be imported, over one or two of its features."""

    is_graph = False

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Preview"))
        self.dataset: Dataset | None = None
        self._markers = self.add(Markers(look))

    def show_dataset(self, dataset: Dataset | None, axes: tuple[int, ...]) -> None:
        """Show the features whose indices are `axes`, or empty axes if the table could not be read."""
        self.dataset = dataset
        self._markers.setVisible(dataset is not None)
        if dataset is None:
            self.show_titles("")
            self.show_bounds(Bounds(0, 1, 0, 1))
            return
        places = flattened(dataset.points, axes)
        drawn = drawn_points(len(places))
        self._markers.show_points(places[drawn], dataset.labels[drawn], hollow=np.zeros(len(drawn), bool))
        self.show_titles(*(dataset.axis_names[axis] for axis in axes))
        self.show_bounds(Bounds.around(places))

    def ground_colour(self) -> QColor:
        return QColor(self.palette().window().color())

    def paint_under(self, ink: Ink) -> None:
        ink.canvas.fillRect(ink.rect, self.look.colours.ground)
