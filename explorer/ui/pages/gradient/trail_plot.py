"""The plot of the loss after each step of gradient descent."""

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Curve
from explorer.ui.style.look import Look

# The x axis has room for this many steps from the start.
_FEWEST_STEPS = 10
# With this many losses, only the last has a dot.
_CROWD = 40


class TrailPlot(Plot):
    """The loss against the number of steps taken, with a larger dot for the latest."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Loss per step"))
        self._losses: tuple[float, ...] = ()
        self._curve = self.add(Curve(look, look.colours.muted, 2))
        self.show_titles(Message("step"))

    def show_losses(self, losses: tuple[float, ...]) -> None:
        self._losses = losses
        self._curve.show_values(range(len(losses)), losses)
        highest = max([*losses, 1e-3])
        self.show_bounds(Bounds(0, max(len(losses) - 1, _FEWEST_STEPS), 0, 1.1 * highest))

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, count, whole=True)

    def paint_over(self, ink: Ink) -> None:
        if not self._losses:
            return
        *earlier, latest = self._losses
        if len(self._losses) < _CROWD:
            for step, loss in enumerate(earlier):
                ink.dot(step, loss, None, 11)
        ink.dot(len(earlier), latest, None, 18)
