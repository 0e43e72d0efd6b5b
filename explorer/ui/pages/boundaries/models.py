"""The cards that show each of the two models as a map."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.boundaries.state import MAPS
from explorer.ui.cards.training.model_card import MapCard


class _BoundariesMap(MapCard):
    """A map of this page. Beside the confusion matrix, it rings the points of the chosen cell."""

    def marked_cell(self, scene: Scene) -> tuple[int, int] | None:
        return scene[MAPS].marked_cell if scene.view == "errors" else None


class LinearMap(_BoundariesMap):
    """The map of the model with no hidden layer."""

    id = "linear"
    title = Message("Linear")

    def model(self, scene: Scene) -> ModelName:
        return "linear"


class HiddenMap(_BoundariesMap):
    """The map of the model with hidden layers."""

    id = "hidden"
    title = Message("Hidden layer")

    def model(self, scene: Scene) -> ModelName:
        return "hidden"


class InspectedMap(_BoundariesMap):
    """The map of whichever model's errors are being looked at."""

    id = "inspected"
    title = Message("Map")

    def model(self, scene: Scene) -> ModelName:
        return scene[MAPS].inspected
