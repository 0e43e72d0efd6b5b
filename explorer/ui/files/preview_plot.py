"""The scatter plot in the preview of a table."""

from explorer.data.bounds import Bounds
from explorer.data.dataset import Dataset
from explorer.messages import Message
from explorer.topics.training.plane import flattened
from explorer.topics.training.regions import drawn_points
from explorer.ui.charts.ink import Ink, point_size
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look


class PreviewPlot(Plot):
    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Preview"))
        self.dataset: Dataset | None = None

    def show_dataset(self, dataset: Dataset | None, axes: tuple[int, ...]) -> None:
        self.dataset = dataset
        if dataset:
            self._places = flattened(dataset.points, axes)
            x, y, *_ = *(dataset.axis_names[k] for k in axes), ""
            self.show_bounds(Bounds.around(self._places), (x, y))
        else:
            self.show_bounds(Bounds(0, 1, 0, 1), ("", ""))

    def draw(self, ink: Ink) -> None:
        ink.canvas.fillRect(ink.rect, self.look.colours.ground)
        if self.dataset:
            drawn = drawn_points(len(self.dataset.labels))
            ink.markers(
                self._places[drawn],
                self.dataset.labels[drawn],
                drawn < 0,
                point_size(self.look, len(drawn)),
            )
