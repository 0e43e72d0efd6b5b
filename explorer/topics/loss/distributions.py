"""The reading of Two distributions: cross-entropy is the target's entropy plus the KL divergence."""

from dataclasses import dataclass

from explorer.maths.losses import entropy, kl_divergence
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_loss
from explorer.notation.prediction import Prediction
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import Batch
from explorer.topics.loss.readings import predictions_of
from explorer.topics.loss.shares import adds_up
from explorer.topics.loss.state import CROSS_ENTROPY, CROSS_ENTROPY_NAME, VERDICT
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class, by_quantity
from explorer.topics.remembered import remembered

# A smaller divergence is only rounding error between two distributions that are the same.
_ROUNDING_ERROR = 1e-14
# From here up, three digits could round a target's share to 1.
_NEARLY_ONE = 0.999


@dataclass(frozen=True)
class Split:
    """One prediction beside its target, with their cross-entropy split into its two parts."""

    target: Bars
    prediction: Bars
    hardmax_texts: tuple[str, ...]
    gradient_texts: tuple[str, ...]
    # The entropy and the divergence. It is empty while they are covered.
    parts: tuple[float, ...]
    entropy_text: str
    divergence_text: str
    total_text: str
    remark: Text

    def by_class(self) -> Numbers:
        """The table of the two distributions."""
        return by_class(
            self.target.classes,
            (Message("Target y"), self.target.texts),
            (Message("Probability a"), self.prediction.texts),
            (Message("Hardmax"), self.hardmax_texts),
            ("∂L/∂z", self.gradient_texts),
        )

    def numbers(self) -> Numbers:
        return by_quantity(
            [Message("Entropy"), self.entropy_text],
            [Message("KL divergence"), self.divergence_text],
            [CROSS_ENTROPY_NAME, self.total_text],
        )


@remembered
def read_split(batch: Batch, example: int, cover: Cover) -> Split:
    prediction = predictions_of(batch)[example]
    y = prediction.y
    target_entropy = float(entropy(y))
    divergence = float(kl_divergence(y, prediction.log_a))
    if target_entropy == 0:
        # The divergence is then the whole loss, whose text keeps its digits however small it is.
        divergence_text = prediction.loss_text
    else:
        if abs(divergence) < _ROUNDING_ERROR:
            divergence = 0.0
        divergence_text = show_loss(divergence)
    classes = batch.classes()
    return Split(
        target=Bars(classes, as_tuple(y), tuple(map(_show_target_share, y.tolist()))),
        prediction=Bars(classes, as_tuple(prediction.a), tuple(prediction.probability_texts)),
        hardmax_texts=_hardmax_texts(prediction, cover),
        gradient_texts=_gradient_texts(prediction),
        parts=() if cover.hides(CROSS_ENTROPY) else (target_entropy, divergence),
        entropy_text=cover.text(CROSS_ENTROPY, show_loss(target_entropy)),
        divergence_text=cover.text(CROSS_ENTROPY, divergence_text),
        total_text=cover.text(CROSS_ENTROPY, prediction.loss_text),
        remark=_remark(prediction, target_entropy),
    )


def _show_target_share(share: float) -> str:
    digits = 3 if share < _NEARLY_ONE else 9
    return show_exact(share, digits)


def _hardmax_texts(prediction: Prediction, cover: Cover) -> tuple[str, ...]:
    texts = ["0"] * len(prediction.a)
    texts[prediction.winners[0]] = "1"
    return tuple(cover.text(VERDICT, text) for text in texts)


def _gradient_texts(prediction: Prediction) -> tuple[str, ...]:
    """∂L/∂z for each class. Probabilities that do not add up to 1 have no logits, and so no gradient."""
    if not prediction.normalised:
        return ("—",) * len(prediction.a)
    return tuple(prediction.gradient_texts)


def _remark(prediction: Prediction, target_entropy: float) -> Message:
    """A sentence on how low the loss can go with this kind of target."""
    if not adds_up(prediction.y):
        return Message(
            "The labels compete for a total of 1, so the loss cannot reach 0. The gradient is (Σy)·a − y."
        )
    if target_entropy == 0:
        return Message(
            "A one-hot target has no entropy, so the loss can reach 0. Label smoothing gives it some."
        )
    return Message(
        "When the prediction equals the target, the KL divergence is 0 and only the entropy remains."
    )
