"""What each model makes of the pad, how a logit comes from a template, and the worst test digits."""

from decimal import Decimal

import numpy as np

from explorer.arrays import Floats
from explorer.data.digits import SIDE
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.notation.numbers import enough_digits, show, show_model_loss
from explorer.notation.prediction import probability_texts
from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.digits.state import DIGIT_OPTIONS, DRAWING, DigitOptions, Drawing
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class, by_quantity
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States
from explorer.topics.training.errors import points_in_cell
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import classes_of
from explorer.values import Record, replace

# The count of test digits tried goes round, so that it stays within what a file may hold.
_TRIES = 1_000_000
# This share of a layer's weights keeps its shade in the templates. The few larger ones get the darkest.
_SHADED_SHARE = 0.995
_LEAST_WEIGHT_SCALE = 1e-12


def values_of(snapshot: Snapshot, model: ModelName, drawing: Drawing) -> list[Floats]:
    """The pixels, the hidden activations and the logits."""
    return snapshot.values_at(model, tuple(drawing.picture(snapshot.data).ravel()))


def truth_of(snapshot: Snapshot, drawing: Drawing) -> int | None:
    """The true label of the test digit on the pad. Strokes have none."""
    index = drawing.index_in(snapshot.data)
    if index is None:
        return None
    return int(snapshot.data.labels[index])


class Guess(Record, frozen=True):
    """What one model makes of the pad: its ten probabilities, its prediction and its logits."""

    bars: Bars
    digit: str
    logits: tuple[str, ...]

    @classmethod
    def unknown(cls, classes: Classes, sign: str) -> "Guess":
        """A guess with one sign in place of every number."""
        signs = (sign,) * len(classes)
        return cls(Bars(classes, (), signs), sign, signs)

    def numbers(self) -> Numbers:
        return by_class(
            self.bars.classes, (Message("Logit z"), self.logits), (Message("Softmax a"), self.bars.texts)
        )


def read_guess(snapshot: Snapshot, model: ModelName, drawing: Drawing, cover: Cover) -> Guess:
    classes = classes_of(snapshot.data, truth_of(snapshot, drawing))
    if drawing.is_blank:
        return Guess.unknown(classes, "–")
    if cover.hides(MODEL_READOUTS[model]):
        return Guess.unknown(classes, cover.text(MODEL_READOUTS[model], ""))
    z = values_of(snapshot, model, drawing)[-1]
    log_a = log_softmax(z)
    winner = int(z.argmax())
    classes = Classes(classes.names, classes.marks, classes.target, winner)
    bars = Bars(classes, as_tuple(np.exp(log_a)), tuple(probability_texts(log_a)))
    return Guess(bars, str(winner), tuple(show(logit) for logit in z.tolist()))


def with_digit_logits(states: States, snapshot: Snapshot, model: ModelName) -> States:
    """The states with a model's logits for the pad in place of the Softmax page's own."""
    z = values_of(snapshot, model, states[DRAWING])[-1]
    truth = truth_of(snapshot, states[DRAWING])
    return borrowing(states, Logits.opened_from("digits", snapshot.data.dataset.class_names, z, truth))


def with_next_test_digit(states: States) -> States:
    """The states with the first test digit that has not been tried yet on the pad."""
    options = states[DIGIT_OPTIONS]
    states = states.having(DRAWING, Drawing.of_test_digit(options.tried))
    return states.having(DIGIT_OPTIONS, replace(options, tried=(options.tried + 1) % _TRIES))


def templates_of(network: Network) -> Floats:
    """Each first-layer unit's weights as a picture, from −1 to 1. The largest few are cut to that."""
    W, _ = network.layers[0]
    scale = max(float(np.quantile(np.abs(W), _SHADED_SHARE)), _LEAST_WEIGHT_SCALE)
    return np.asarray((W / scale).clip(-1, 1).reshape(-1, SIDE, SIDE))


def first_sums(snapshot: Snapshot, model: ModelName, drawing: Drawing) -> Floats:
    """Wx + b in the first layer: the linear model's logits, or what the hidden units are given."""
    W, b = snapshot.networks[model].layers[0]
    return np.asarray(W @ drawing.picture(snapshot.data).ravel() + b[:, 0])


def chosen_template(snapshot: Snapshot, drawing: Drawing, options: DigitOptions) -> int:
    """The index of the template whose sum is written out."""
    sums = first_sums(snapshot, options.template_model, drawing)
    if options.template is None:
        return int(sums.argmax())
    return min(options.template, len(sums) - 1)


class TemplateSum(Record, frozen=True, eq=False):
    """One logit or one hidden unit's sum, written out as picture × template plus a bias."""

    index: int
    template_name: Text
    picture: Floats
    # Pixel × weight, as shares of the largest weight.
    products: Floats
    # The sum of the positive products, the sum of the negative ones, and the bias.
    terms: tuple[str, ...]
    total: str
    total_name: Text
    # What a hidden unit passes on. A logit has no activation.
    activation: str | None

    def named_terms(self) -> list[tuple[Text, str]]:
        names = (Message("ink on green"), Message("ink on pink"), Message("bias"))
        return list(zip(names, self.terms, strict=True))

    def numbers(self) -> Numbers:
        rows = [*self.named_terms(), (self.total_name, self.total)]
        if self.activation is not None:
            rows.append((Message("activation h"), self.activation))
        return by_quantity(*rows)


def read_template_sum(
    snapshot: Snapshot, drawing: Drawing, options: DigitOptions, cover: Cover
) -> TemplateSum:
    model = options.template_model
    readout = MODEL_READOUTS[model]
    network = snapshot.networks[model]
    index = chosen_template(snapshot, drawing, options)
    picture = drawing.picture(snapshot.data)

    W, b = network.layers[0]
    products = W[index] * picture.ravel()
    terms = [float(products.clip(min=0).sum()), float(products.clip(max=0).sum()), float(b[index, 0])]
    total = show(sum(terms))

    is_hidden_unit = len(network.layers) > 1
    if is_hidden_unit:
        template_name = Message("template of unit {number}", number=index + 1)
        total_name = Message("weighted sum")
        h = values_of(snapshot, model, drawing)[1]
        activation = cover.text(readout, show(float(h[index])))
    else:
        template_name = Message("template of {digit}", digit=index)
        total_name = Message("logit of {digit}", digit=index)
        activation = None
    return TemplateSum(
        index=index,
        template_name=template_name,
        picture=picture,
        products=templates_of(network)[index] * picture,
        terms=tuple(enough_digits(terms, lambda *parts: sum(parts, Decimal(0)), total)),
        total=cover.text(readout, total),
        total_name=total_name,
        activation=activation,
    )


class WorstDigit(Record, frozen=True, eq=False):
    """A test digit that costs a model much."""

    # Its place among the test digits.
    test_digit: int
    picture: Floats
    truth: int
    guess: int
    loss: str


def worst_digits(
    snapshot: Snapshot, options: DigitOptions, cover: Cover, count: int = 12
) -> list[WorstDigit]:
    """The test digits with the highest losses. If a cell is marked, they are taken from that cell."""
    if snapshot.scores is None or cover.hides(MODEL_READOUTS[options.inspected]):
        return []
    scores = snapshot.scores[options.inspected]
    candidates = snapshot.encoded.test
    if options.marked_cell:
        candidates = points_in_cell(snapshot, options.inspected, options.marked_cell)
    worst = candidates[np.argsort(-scores.losses[candidates], kind="stable")[:count]]
    return [
        WorstDigit(
            test_digit=int(np.searchsorted(snapshot.encoded.test, index)),
            picture=snapshot.data.points[index].reshape(SIDE, SIDE),
            truth=int(scores.labels[index]),
            guess=int(scores.predictions[index]),
            loss=show_model_loss(float(scores.losses[index])),
        )
        for index in worst.tolist()
    ]
