"""The Network page, which looks inside a network."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.network.by_hand.state import BY_HAND, ByHand
from explorer.topics.network.state import NETWORK_OPTIONS, Source
from explorer.topics.training.options import MODEL_READOUTS
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.architecture import architecture_button
from explorer.ui.cards.training.drawer import drawer_button, unless_a_drawer
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice, segmented
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.network.backpropagation import BendingMapCard, StepCard
from explorer.ui.pages.network.folds.boundary_card import BoundaryCard
from explorer.ui.pages.network.folds.units_card import FoldsCard, has_hidden_layer
from explorer.ui.pages.network.hidden_space import SpaceCard
from explorer.ui.pages.network.inside import DiagramCard, UnitMapCard
from explorer.ui.pages.network.matrices import MatricesCard
from explorer.ui.pages.network.pacing import play_phases, turn_phase
from explorer.ui.pages.network.strips import phase_strip
from explorer.ui.pages.network.unit_sum import UnitSumCard
from explorer.ui.pages.network.views import backpropagation_view, inside_view, is_by_hand, with_drawer
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.layout import group, row

_MODEL = option(NETWORK_OPTIONS, lambda options: options.model)
_SOURCE = option(NETWORK_OPTIONS, lambda options: options.source)
_SOURCE_NAMES: dict[Source, Message] = {
    "small": Message("Small network"),
    "boundaries": Message("From Boundaries"),
}


def _folds(view: View) -> QBoxLayout:
    units = view.card(FoldsCard)
    boundary = view.card(BoundaryCard)
    unless_a_drawer(view, Link(view, "→", boundary))
    cards = row((unless_a_drawer(view, units), 62), (boundary, 38), gap=10)
    return with_drawer(view, cards, with_transport(view))


def _hidden_space(view: View) -> QBoxLayout:
    return with_drawer(
        view, row((view.card(SpaceCard), 3), (view.card(UnitMapCard), 2), gap=8), with_transport(view)
    )


def _toolbar(panel: Panel) -> list[QWidget]:
    def offers_layers(scene: Scene) -> bool:
        if scene.view == "folds":
            # Its own controls keep the weights, and this menu would start the run again.
            return not has_hidden_layer(scene)
        return _MODEL.get(scene) == "hidden" and not is_by_hand(scene)

    source = panel.control(segmented(panel, _SOURCE, _SOURCE_NAMES), "options")
    architecture = panel.control(architecture_button(panel, 34), "architecture", offers_layers)
    # The switch comes last, so that it keeps its place on the views that have no menu of layers.
    return [architecture, source]


def _footer(panel: Panel) -> list[QWidget]:
    models = {model: readout.label for model, readout in MODEL_READOUTS.items()}
    model = panel.control(
        Choice(panel, Message("Model"), _MODEL, lambda _: models),
        "options",
        lambda scene: scene.view != "folds",
    )
    controls = group(model, drawer_button(panel, "data"), drawer_button(panel, "settings"))
    return [panel.when(lambda scene: not is_by_hand(scene), controls), _restore_button(panel)]


def _restore_button(panel: Panel) -> QWidget:
    """A button that brings back the numbers with which the network by hand begins."""
    first = ByHand()

    def restore() -> None:
        panel.store.edit(lambda scene: scene.having(BY_HAND, first))

    def enable(scene: Scene) -> None:
        if is_by_hand(scene):
            button.setEnabled(not scene[BY_HAND].has_the_numbers_of(first))

    button = Button(panel.look, Message("Restore the first numbers"), restore)
    panel.watch(enable)
    # A lesson has first numbers of its own.
    return panel.control(button, None, lambda scene: is_by_hand(scene) and not panel.store.document.scenes)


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
        "diagram": lambda view: inside_view(view, DiagramCard),
        "backpropagation": backpropagation_view,
        "matrices": lambda view: inside_view(view, MatricesCard),
        "hidden-space": _hidden_space,
    },
    toolbar=_toolbar,
    footer=_footer,
    strips=lambda view, cards: [phase_strip(view) if "step" in cards else with_transport(view)],
    step=_step,
    play=_play,
)
