"""The Network page, which looks inside a network."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.network.state import NETWORK_OPTIONS, Source
from explorer.topics.training.options import MODEL_READOUTS
from explorer.ui.cards.card import Card
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.architecture import architecture_button
from explorer.ui.cards.training.drawer import drawer_button, drawer_of, unless_a_drawer
from explorer.ui.cards.training.slice import slice_strip
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice, segmented
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.network.backpropagation import (
    BendingMapCard,
    PhaseStrip,
    StepCard,
    play_phases,
    turn_phase,
)
from explorer.ui.pages.network.folds.boundary_card import BoundaryCard
from explorer.ui.pages.network.folds.units_card import FoldsCard, has_hidden_layer
from explorer.ui.pages.network.hidden_space import SpaceCard
from explorer.ui.pages.network.inside import DiagramCard, UnitMapCard
from explorer.ui.pages.network.matrices import MatricesCard
from explorer.ui.pages.network.unit_sum import UnitSumCard
from explorer.ui.widgets.layout import column, group, row

_MODEL = option(NETWORK_OPTIONS, lambda options: options.model)
_SOURCE = option(NETWORK_OPTIONS, lambda options: options.source)
_SOURCE_NAMES: dict[Source, Message] = {
    "small": Message("Small network"),
    "boundaries": Message("From Boundaries"),
}


def _with_drawer(view: View, cards: QBoxLayout, below: QWidget) -> QBoxLayout:
    return column((row((cards, 1), drawer_of(view), gap=8), 1), slice_strip(view), below, gap=5)


def _inside(view: View, picture: type[Card]) -> QBoxLayout:
    """A view of the inside beside the map, over the chosen unit's sum."""
    above, below = row((view.card(picture), 18), (view.card(UnitMapCard), 7), gap=8), view.card(UnitSumCard)
    below.setFixedHeight(view.look.px(184 if view.look.presenting else 150))
    return _with_drawer(view, column((above, 1), unless_a_drawer(view, below), gap=5), with_transport(view))


def _backpropagation(view: View) -> QBoxLayout:
    cards = row((view.card(StepCard), 18), (view.card(BendingMapCard), 7), gap=8)
    return _with_drawer(view, cards, view.add(PhaseStrip(view.context)))


def _folds(view: View) -> QBoxLayout:
    units = view.card(FoldsCard)
    boundary = view.card(BoundaryCard)
    unless_a_drawer(view, Link(view, "→", boundary))
    cards = row((unless_a_drawer(view, units), 62), (boundary, 38), gap=10)
    return _with_drawer(view, cards, with_transport(view))


def _hidden_space(view: View) -> QBoxLayout:
    return _with_drawer(
        view, row((view.card(SpaceCard), 3), (view.card(UnitMapCard), 2), gap=8), with_transport(view)
    )


def _toolbar(panel: Panel) -> list[QWidget]:
    def offers_layers(scene: Scene) -> bool:
        if scene.view == "folds":
            # Its own controls keep the weights, and this menu would start the run again.
            return not has_hidden_layer(scene)
        return _MODEL.get(scene) == "hidden"

    source = panel.control(segmented(panel, _SOURCE, _SOURCE_NAMES), "options")
    architecture = panel.control(architecture_button(panel, 34), "architecture", offers_layers)
    return [source, architecture]


def _footer(panel: Panel) -> list[QWidget]:
    models = {model: readout.label for model, readout in MODEL_READOUTS.items()}
    model = panel.control(
        Choice(panel, Message("Model"), _MODEL, lambda _: models),
        "options",
        lambda scene: scene.view != "folds",
    )
    return [group(model, drawer_button(panel, "data"), drawer_button(panel, "settings"))]


def _step(player: Player, direction: int) -> None:
    (turn_phase if player.store.scene.view == "backpropagation" else Player.step_by)(player, direction)


def _play(player: Player) -> None:
    (play_phases if player.store.scene.view == "backpropagation" else Player.toggle)(player)


PAGE = Page(
    cards=(
        FoldsCard,
        BoundaryCard,
        DiagramCard,
        UnitMapCard,
        UnitSumCard,
        StepCard,
        BendingMapCard,
        MatricesCard,
        SpaceCard,
    ),
    views={
        "folds": _folds,
        "diagram": lambda view: _inside(view, DiagramCard),
        "backpropagation": _backpropagation,
        "matrices": lambda view: _inside(view, MatricesCard),
        "hidden-space": _hidden_space,
    },
    toolbar=_toolbar,
    footer=_footer,
    strips=lambda view, cards: [
        view.add(PhaseStrip(view.context)) if "step" in cards else with_transport(view)
    ],
    step=_step,
    play=_play,
)
