"""What a path and its settings are called, and what the path does, in words."""

from explorer.messages import Message, in_thousands
from explorer.notation.numbers import show, show_exact, signed
from explorer.text import Text
from explorer.topics.weights.landscape.model import FLOWER_COUNT
from explorer.topics.weights.landscape.path import Outcome, Path
from explorer.topics.weights.landscape.state import Descent, Optimiser, Scale

OPTIMISER_NAMES: dict[Optimiser, Text] = {
    "sgd": Message("Gradient descent"),
    "momentum": Message("Momentum"),
    "adam": "Adam",
}
# With the mean of x this far from 0, the walls curve some twenty times as sharply as the floor.
_VALLEY_MEAN = 1.5
# Adam's first step is as long as its rate, less about 1e-8. A step that misses 0 by that is shown as 0.
_DECIMALS_OF_A_PARAMETER = 6


def is_a_valley(descent: Descent) -> bool:
    return abs(descent.feature.mean) >= _VALLEY_MEAN


def show_parameter(value: float) -> str:
    """A w or a b as text."""
    return show(round(value, _DECIMALS_OF_A_PARAMETER))


def feature_name(scale: Scale, shift: float) -> Message:
    amount = signed(show_exact(shift))
    if scale == "centimetres":
        return Message("in cm, shifted by {shift}", shift=amount) if shift else Message("in centimetres")
    return Message("shifted by {shift}", shift=amount) if shift else Message("standardised")


def batch_name(size: int) -> Message:
    if size == FLOWER_COUNT:
        return Message("Full batch")
    return Message("Mini-batches of {size}", size=size)


def describe_shape(descent: Descent) -> Message:
    """The line under the landscape's title."""
    if is_a_valley(descent):
        return Message("With x far from 0, the bowl becomes a narrow valley. That is why we standardise.")
    return Message("Darker costs more, and the star is the minimum. Drag the start, or the learning rate.")


def describe_outcome(path: Path) -> Message:
    """Whether and how the path reaches the minimum."""
    if path.arrival is None:
        return _describe_failure(path)
    count = in_thousands(path.arrival)
    if path.arrival == 0:
        return Message("It starts at the minimum.")
    if path.arrival == 1:
        return Message("It arrives in one step.")
    sentences = {
        Outcome.GOES_STRAIGHT: Message("It arrives in {count} steps.", count=count),
        Outcome.CRAWLS: Message("It crawls, and arrives in {count} steps.", count=count),
        Outcome.OVERSHOOTS: Message("It overshoots, but arrives in {count} steps.", count=count),
        Outcome.WANDERS: Message("It wanders, but arrives in {count} steps.", count=count),
    }
    return sentences[path.outcome]


def _describe_failure(path: Path) -> Message:
    count = in_thousands(path.horizon)
    if path.outcome is Outcome.WANDERS:
        return Message("It wanders, and has not settled in {count} steps.", count=count)
    if path.outcome is Outcome.OVERSHOOTS:
        return Message("It overshoots, and has not settled in {count} steps.", count=count)
    return Message("It crawls, and has not arrived in {count} steps.", count=count)


def advise(path: Path) -> Message:
    """Why the path behaves as it does, or what to try next."""
    descent = path.descent
    outcome = path.outcome
    if outcome is Outcome.WANDERS:
        return Message("Each mini-batch gives a different gradient. A lower rate wanders less.")
    if outcome is Outcome.GOES_STRAIGHT:
        return Message("This learning rate works. Try a much lower one, and a much higher one.")
    if outcome is Outcome.CRAWLS:
        if is_a_valley(descent) and descent.optimiser == "sgd":
            return Message("The valley's floor is nearly flat. Try momentum or Adam, or standardise x.")
        return Message("The learning rate is too low, so the steps are tiny.")
    if path.arrival is None:
        if is_a_valley(descent):
            return Message("The learning rate is too high for the valley's steep walls. Lower it.")
        return Message("The learning rate is too high, so the steps jump across the minimum.")
    if descent.optimiser == "sgd":
        return Message("A step goes too far, and the next one has to turn back.")
    if descent.optimiser == "adam":
        return Message("Adam rescales each step, so even a small gradient gives a long step.")
    if is_a_valley(descent):
        return Message("Momentum gathers speed along the valley, where plain descent crawls.")
    return Message("Momentum remembers earlier gradients, so it swings past the minimum.")


def name_pin(pinned: Descent, shown: Descent) -> Text:
    """A pinned path's rate, with each other setting that is not the plain one or not the one shown."""
    details: list[Text] = []
    if pinned.optimiser != "sgd" or shown.optimiser != "sgd":
        details.append(OPTIMISER_NAMES[pinned.optimiser])
    if pinned.has_mini_batches:
        details.append(Message("batch {size}", size=pinned.batch_size))
    if pinned.feature != shown.feature:
        details.append(feature_name(pinned.scale, pinned.shift))
    name = Message("Rate {rate}", rate=show_exact(pinned.rate))
    for detail in details:
        name = Message("{name}, {detail}", name=name, detail=detail)
    return name


def count_steps(path: Path) -> Message:
    """How long the path takes to arrive, in few words."""
    if path.arrival is None:
        return Message("over {count} steps", count=in_thousands(path.horizon))
    if path.arrival == 1:
        return Message("1 step")
    return Message("{count} steps", count=in_thousands(path.arrival))
