"""The plot of the loss after each step of gradient descent."""

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look


class TrailPlot(Plot):
    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Loss trail"), Message("step"), whole_x=True)
        self._losses: tuple[float, ...] = ()

    def show_losses(self, losses: tuple[float, ...]) -> None:
        self._losses = losses
        self.show_bounds(Bounds(0, max(len(losses) - 1, 10), 0, max([*losses, 1e-3]) * 1.1))

    def draw(self, ink: Ink) -> None:
        self.draw_grid(ink)
        last = len(self._losses) - 1
        ink.curve(range(last + 1), self._losses, self.look.colours.muted, 2)
        for step, loss in enumerate(self._losses):
            if last < 39 or step == last:
                ink.dot(step, loss, None, 18 if step == last else 11)
