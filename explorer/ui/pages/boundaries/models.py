"""Each of the two models as a map."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.boundaries.state import MAPS
from explorer.ui.cards.training.model_card import MapCard


class LinearMap(MapCard):
    id, title = "linear", Message("Linear")

    def model(self, scene: Scene) -> ModelName:
        return "linear"


class HiddenMap(MapCard):
    id, title = "hidden", Message("Hidden layer")

    def model(self, scene: Scene) -> ModelName:
        return "hidden"


class InspectedMap(MapCard):
    id, title = "inspected", Message("Map")

    def model(self, scene: Scene) -> ModelName:
        return scene[MAPS].inspected
