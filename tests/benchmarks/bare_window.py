"""The yardstick: a plain pyqtgraph window that draws the same two maps and loss curves, with no training."""

import contourpy
import numpy as np
import pyqtgraph as pg
import PySide6  # noqa: F401  (pyqtgraph uses whichever binding is already loaded)

from explorer.data.bounds import Bounds
from explorer.nn.network import Network, forward
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.work import finish

GRID = 128
COLOURS = np.array([[63, 144, 218], [255, 169, 14], [189, 31, 1]], np.float32)


class BareWindow(pg.GraphicsLayoutWidget):
    def __init__(self, size):
        pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")
        super().__init__(size=size)
        self.setBackground("w")
        experiment = Experiment(epoch=300)
        snapshot = finish(Run(experiment).reach(experiment))
        bounds, self.history = Bounds.around(snapshot.data.points), snapshot.experiment.history.values
        self.inputs = snapshot.encoded.encoder(bounds.grid(GRID, GRID)).astype(np.float32)
        self.axes = np.linspace(bounds.left, bounds.right, GRID), np.linspace(bounds.bottom, bounds.top, GRID)
        self.rectangle = bounds.left, bounds.bottom, bounds.right - bounds.left, bounds.top - bounds.bottom
        brushes = [pg.mkBrush(*map(int, colour)) for colour in COLOURS]
        self.maps = []
        for network in snapshot.networks.values():
            plot, image, lines = self.addPlot(), pg.ImageItem(), pg.PlotCurveItem(pen=pg.mkPen("k", width=2))
            lines.setSegmentedLineMode("on")
            points = pg.ScatterPlotItem(
                pos=snapshot.data.points, brush=[brushes[k] for k in snapshot.data.labels]
            )
            for item in (image, lines, points):
                plot.addItem(item)
            plot.setRange(xRange=(bounds.left, bounds.right), yRange=(bounds.bottom, bounds.top))
            self.maps.append(
                (
                    Network(network.sizes, network.activation, network.parameters.astype(np.float32)),
                    image,
                    lines,
                )
            )
        plot = self.addPlot()
        plot.setRange(xRange=(0, 300), yRange=(0, 1.2))
        self.curves = [plot.plot(pen="k") for _ in range(4)]

    def frame(self):
        for network, image, lines in self.maps:
            z = forward(network, self.inputs)[-1]
            a = np.exp(z - z.max(axis=0))
            pixels = 150 + 0.4 * (a / a.sum(axis=0)).T @ COLOURS
            image.setImage(pixels.astype(np.uint8).reshape(GRID, GRID, 3), levels=None, autoLevels=False)
            image.setRect(*self.rectangle)
            parts = []
            for k in range(len(z) - 1):
                lead = (z[k] - np.delete(z, k, axis=0).max(axis=0)).reshape(GRID, GRID)
                found = contourpy.contour_generator(*self.axes, lead, line_type="ChunkCombinedNan").lines(0)
                parts += [found[0][0], [[np.nan, np.nan]]]
            lines.setData(*np.vstack(parts).T, connect="finite")
        for column, curve in enumerate(self.curves, 1):
            curve.setData(self.history[:, 0], self.history[:, column])
