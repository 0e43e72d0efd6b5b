"""What has been chosen in the Confidence view, and the readouts that a lesson can cover in it."""

from typing import Annotated

from msgspec import Meta

from explorer.checks import check_number
from explorer.data.logits.labelled import LabelledLogits
from explorer.maths.calibration import BIN_COUNT, BIN_EDGES
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.cover import Readout
from explorer.topics.model_logits import MODEL_LOGITS, ModelLogits
from explorer.topics.states import StateKey, States
from explorer.values import Value

LOWEST_TEMPERATURE = 0.01
HIGHEST_TEMPERATURE = 100.0


class Confidence(Value, frozen=True):
    """The temperature, the threshold and the chosen bin."""

    temperature: float = 1.0
    # The model answers only if its confidence is at least this.
    threshold: float = 0.9
    # The bin whose mistakes are listed, counting from 0.
    bin: Annotated[int, Meta(ge=0, lt=BIN_COUNT)] | None = None

    def check(self) -> None:
        check_number(Message("Temperature T"), self.temperature, LOWEST_TEMPERATURE, HIGHEST_TEMPERATURE)
        check_number(Message("Threshold"), self.threshold, 0, 1)


CONFIDENCE = StateKey("confidence", Confidence, Confidence.check)


def bin_name(index: int) -> str:
    """A bin's range of confidences, such as 0.8–0.9."""
    return f"{show_exact(BIN_EDGES[index])}–{show_exact(BIN_EDGES[index + 1])}"


def with_logits(states: States, logits: LabelledLogits) -> States:
    """The states with another model's logits, as they are at a temperature of 1."""
    options = Confidence(threshold=states[CONFIDENCE].threshold)
    return states.having(MODEL_LOGITS, ModelLogits(logits)).having(CONFIDENCE, options)


MEAN_CONFIDENCE = Readout("mean-confidence", Message("Mean confidence"))
RELIABILITY = Readout("reliability", Message("Accuracy, overall and in each bin"))
ECE = Readout("ece", Message("Mean gap (ECE)"))
BEST_TEMPERATURE = Readout("best-temperature", Message("The loss curve, and the best temperature"))
ANSWERED = Readout("answered", Message("Share answered, and its accuracy"))
READOUTS = (MEAN_CONFIDENCE, RELIABILITY, ECE, BEST_TEMPERATURE, ANSWERED)
