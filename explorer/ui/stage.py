"""A scene in full: the lesson's heading, its exercise, and the page. The window and figures show this."""

from collections.abc import Callable

from explorer.ui.controls.layout import column, padded
from explorer.ui.lessons.exercise_bar import ExerciseBar
from explorer.ui.lessons.heading import Heading
from explorer.ui.pages.boundaries import BoundariesPage
from explorer.ui.pages.gradient import GradientPage
from explorer.ui.pages.loss import LossPage
from explorer.ui.pages.network import NetworkPage
from explorer.ui.pages.softmax import SoftmaxPage
from explorer.ui.panel import Panel, Switch
from explorer.ui.player import Player

_PAGES: dict[str, Callable[[Player], Panel]] = {
    "softmax": SoftmaxPage,
    "loss": LossPage,
    "gradient": GradientPage,
    "boundaries": BoundariesPage,
    "network": NetworkPage,
}


class Stage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        heading = self.add(self.when(lambda _: self.store.document.scenes, Heading(player)))
        exercise = self.add(self.control(ExerciseBar(player), "", lambda scene: scene.script.exercise))
        self.pages = self.add(Switch(player, lambda scene: scene.page, lambda page: _PAGES[page](player)))
        self.setLayout(padded(column(heading, exercise, (self.pages, 1), gap=6), 14, 9))
