"""What happens inside, on this step?"""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.experiment import ModelName
from explorer.topics.boundaries.regions import Shading
from explorer.topics.boundaries.state import MODEL_READOUTS
from explorer.topics.network.state import NETWORK_OPTIONS, ChosenUnit
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.model_card import MapCard, architecture_controls
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.network.hidden_space import SpaceCard
from explorer.ui.pages.network.inside import DiagramCard
from explorer.ui.pages.network.matrices import MatricesCard
from explorer.ui.pages.network.slow_motion import PhaseCard, StepDiagramCard, turn_phase
from explorer.ui.pages.network.unit_sum import UnitSumCard
from explorer.ui.widgets.layout import column, row

_MODEL = option(NETWORK_OPTIONS, lambda options: options.model)


class UnitMapCard(MapCard):
    id = "map"
    title = Message("Map")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "network", narrow=True)

    def model(self, scene: Scene) -> ModelName:
        return _MODEL.get(scene)

    def shading(self, scene: Scene) -> Shading:
        chosen = ChosenUnit.of(scene.states, scene.view)
        if not scene[NETWORK_OPTIONS].enlarge or scene.view == "hidden-space":
            return super().shading(scene)
        return (
            Shading(only_class=chosen.unit)
            if chosen.is_output
            else Shading(unit=(chosen.layer + 1, chosen.unit))
        )


def _inside(view: View, picture: type[Card], numbers: type[Card]) -> QBoxLayout:
    """A view of the inside beside the map, over the numbers that go with it."""
    above, below = row((view.card(picture), 17), (view.card(UnitMapCard), 7), gap=8), view.card(numbers)
    below.setFixedHeight(view.look.px(184 if view.look.presenting else 160))
    return column((above, 1), below, with_transport(view), gap=5)


def _hidden_space(view: View) -> QBoxLayout:
    return column(
        (row((view.card(SpaceCard), 3), (view.card(UnitMapCard), 2), gap=8), 1), with_transport(view), gap=5
    )


def _toolbar(panel: Panel) -> list[QWidget]:
    models = {model: readout.label for model, readout in MODEL_READOUTS.items()}
    return [
        panel.control(Choice(panel, Message("Model"), _MODEL, lambda _: models), "options"),
        panel.control(
            architecture_controls(panel, 30), "architecture", lambda scene: _MODEL.get(scene) == "hidden"
        ),
    ]


def _step(player: Player, direction: int) -> None:
    (turn_phase if player.store.scene.view == "backpropagation" else Player.step_by)(player, direction)


PAGE = Page(
    cards=(DiagramCard, UnitMapCard, UnitSumCard, StepDiagramCard, PhaseCard, MatricesCard, SpaceCard),
    views={
        "diagram": lambda view: _inside(view, DiagramCard, UnitSumCard),
        "backpropagation": lambda view: _inside(view, StepDiagramCard, PhaseCard),
        "matrices": lambda view: _inside(view, MatricesCard, UnitSumCard),
        "hidden-space": _hidden_space,
    },
    toolbar=_toolbar,
    step=_step,
)
