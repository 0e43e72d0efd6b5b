"""How a page shows its run: the speed of Play, the open drawer, and what the curves and errors are of."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.cover import Readout
from explorer.values import Index, Value, replace

# Multiples of a page's usual pace. None is as fast as the computer can go.
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0, None)
Drawer = Literal["", "data", "paint", "show", "settings"]
CurvesOf = Literal["both", "linear", "hidden"]
MODEL_READOUTS: dict[ModelName, Readout] = {
    "linear": Readout("linear", Message("Linear")),
    "hidden": Readout("hidden", Message("Hidden layer")),
}
PRECISION = Readout("precision", Message("Precision"))
RECALL = Readout("recall", Message("Recall"))
# Whatever says why a run is broken. A lesson covers it to ask for a diagnosis.
CAUSE = Readout("cause", Message("What is wrong with the run"))
RUN_READOUTS = (*MODEL_READOUTS.values(), PRECISION, RECALL, CAUSE)


class RunOptions(Value, frozen=True):
    """The options that every page that trains has. None of them changes the models."""

    # An index into SPEEDS.
    speed: Annotated[int, Meta(ge=0, lt=len(SPEEDS))] = 2
    drawer: Drawer = ""
    curves_of: CurvesOf = "both"
    log_axis: bool = False
    # Whose errors are listed, and which cell of its confusion matrix is marked.
    inspected: ModelName = "hidden"
    marked_cell: tuple[Index, Index] | None = None

    @property
    def curves_model(self) -> ModelName:
        """The model whose best epoch is marked on the curves."""
        return "linear" if self.curves_of == "linear" else "hidden"

    def opening(self, drawer: Drawer) -> Self:
        """These options with another drawer open."""
        return replace(self, drawer=drawer)
