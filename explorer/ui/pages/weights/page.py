"""How does a linear model learn?"""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QWidget

from explorer.ui.cards.page import Page, View
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.weights.arrows import view as arrows

# What the Play key and the Step keys do on each view that has a use for them.
_PLAY: dict[str, Callable[[Player], object]] = {
    "arrows": Player.toggle,
}
_STEP: dict[str, Callable[[Player, int], object]] = {
    "arrows": Player.step_by,
}


def _play(player: Player) -> None:
    if play := _PLAY.get(player.store.scene.view):
        play(player)


def _step(player: Player, direction: int) -> None:
    if step := _STEP.get(player.store.scene.view):
        step(player, direction)


def _toolbar(panel: Panel) -> list[QWidget]:
    """Each view's controls, which hide themselves on the other views."""
    return [
        *arrows.toolbar(panel),
    ]


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """The controls of each view whose cards a lesson shows."""
    return [
        *arrows.strips(view, cards),
    ]


PAGE = Page(
    cards=(*arrows.CARDS,),
    views={
        "arrows": arrows.arrange,
    },
    toolbar=_toolbar,
    strips=_strips,
    play=_play,
    step=_step,
)
