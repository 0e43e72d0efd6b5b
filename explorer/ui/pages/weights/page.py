"""How does a linear model learn?"""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.ui.cards.page import Page, View
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.weights.arrows import view as arrows
from explorer.ui.pages.weights.landscape import controls as landscape_controls
from explorer.ui.pages.weights.landscape import pacing as landscape_pacing
from explorer.ui.pages.weights.landscape import view as landscape
from explorer.ui.pages.weights.one_update import view as one_update

# What the Play key and the Step keys do on each view that has a use for them.
_PLAY: dict[str, Callable[[Player], object]] = {
    "arrows": Player.toggle,
    "landscape": landscape_pacing.toggle_play,
}
_STEP: dict[str, Callable[[Player, int], object]] = {
    "arrows": Player.step_by,
    "one-update": one_update.step_by,
    "landscape": landscape_pacing.step,
}


def _shown_view(scene: Scene) -> str:
    """The view whose cards are on screen. A lesson may name cards without naming their view."""
    cards_by_view = {"arrows": arrows.CARDS, "one-update": one_update.CARDS, "landscape": landscape.CARDS}
    for view, cards in cards_by_view.items():
        if any(card.id in (scene.cards or ()) for card in cards):
            return view
    return scene.view


def _play(player: Player) -> None:
    if play := _PLAY.get(_shown_view(player.store.scene)):
        play(player)


def _step(player: Player, direction: int) -> None:
    if step := _STEP.get(_shown_view(player.store.scene)):
        step(player, direction)


def _toolbar(panel: Panel) -> list[QWidget]:
    """Each view's controls, which hide themselves on the other views."""
    return [
        *arrows.toolbar(panel),
        *one_update.toolbar(panel),
        *landscape_controls.menus(panel),
    ]


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """The controls of each view whose cards a lesson shows."""
    return [
        *arrows.strips(view, cards),
        *one_update.strips(view, cards),
        *landscape.strips(view, cards),
    ]


PAGE = Page(
    cards=(*arrows.CARDS, *one_update.CARDS, *landscape.CARDS),
    views={
        "arrows": arrows.arrange,
        "one-update": one_update.arrange,
        "landscape": landscape.arrange,
    },
    toolbar=_toolbar,
    strips=_strips,
    play=_play,
    step=_step,
)
