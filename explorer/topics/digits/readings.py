"""What each model makes of the pad, how a logit comes from a template, and the worst test digits."""

from dataclasses import dataclass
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
from explorer.values import replace


def values_of(snapshot: Snapshot, model: ModelName, drawing: Drawing) -> list[Floats]:
    """The pixels, the hidden activations and the logits."""
    return snapshot.values_at(model, tuple(drawing.picture(snapshot.data).ravel()))


def truth_of(snapshot: Snapshot, drawing: Drawing) -> int | None:
    index = drawing.index_in(snapshot.data)
    return None if index is None else int(snapshot.data.labels[index])


@dataclass(frozen=True)
class Guess:
    bars: Bars
    digit: str
    logits: tuple[str, ...]

    def numbers(self) -> Numbers:
        columns = (Message("Logit z"), self.logits), (Message("Softmax a"), self.bars.texts)
        return by_class(self.bars.classes, *columns)


def read_guess(snapshot: Snapshot, model: ModelName, drawing: Drawing, cover: Cover) -> Guess:
    classes = classes_of(snapshot.data, truth_of(snapshot, drawing))
    if drawing.is_blank or cover.hides(MODEL_READOUTS[model]):
        unknown = "–" if drawing.is_blank else cover.text(MODEL_READOUTS[model], "")
        return Guess(Bars(classes, (), (unknown,) * len(classes)), unknown, (unknown,) * len(classes))
    z = values_of(snapshot, model, drawing)[-1]
    log_a, winner = log_softmax(z), int(z.argmax())
    classes = Classes(classes.names, classes.marks, classes.target, winner)
    bars = Bars(classes, as_tuple(np.exp(log_a)), tuple(probability_texts(log_a)))
    return Guess(bars, str(winner), tuple(map(show, z.tolist())))


def with_digit_logits(states: States, snapshot: Snapshot, model: ModelName) -> States:
    z, truth = values_of(snapshot, model, states[DRAWING])[-1], truth_of(snapshot, states[DRAWING])
    return borrowing(states, Logits.opened_from("digits", snapshot.data.dataset.class_names, z, truth))


def with_next_test_digit(states: States) -> States:
    options = states[DIGIT_OPTIONS]
    tried = states.having(DIGIT_OPTIONS, replace(options, tried=(options.tried + 1) % 1_000_000))
    return tried.having(DRAWING, Drawing.of_test_digit(options.tried))


def templates_of(network: Network) -> Floats:
    """Each first-layer unit's weights as a picture, from −1 to 1. The largest few are cut to that."""
    W, _ = network.layers[0]
    return np.asarray(
        (W / max(float(np.quantile(np.abs(W), 0.995)), 1e-12)).clip(-1, 1).reshape(-1, SIDE, SIDE)
    )


def first_sums(snapshot: Snapshot, model: ModelName, drawing: Drawing) -> Floats:
    """Wx + b in the first layer: the linear model's logits, or what the hidden units are given."""
    W, b = snapshot.networks[model].layers[0]
    return np.asarray(W @ drawing.picture(snapshot.data).ravel() + b[:, 0])


def chosen_template(snapshot: Snapshot, drawing: Drawing, options: DigitOptions) -> int:
    sums = first_sums(snapshot, options.template_model, drawing)
    return int(sums.argmax()) if options.template is None else min(options.template, len(sums) - 1)


@dataclass(frozen=True, eq=False)
class TemplateSum:
    index: int
    template_name: Text
    picture: Floats
    # Pixel × weight, as shares of the largest weight.
    products: Floats
    # The products that speak for it and against it, the bias, and all three added up.
    terms: tuple[str, ...]
    total: str
    total_name: Text
    # What a hidden unit passes on.
    activation: str

    def named_terms(self) -> list[tuple[Text, str]]:
        names = Message("ink on green"), Message("ink on pink"), Message("bias")
        return list(zip(names, self.terms, strict=True))

    def numbers(self) -> Numbers:
        passed_on = [[Message("activation h"), self.activation]] * bool(self.activation)
        return by_quantity(*self.named_terms(), [self.total_name, self.total], *passed_on)


def read_template_sum(
    snapshot: Snapshot, drawing: Drawing, options: DigitOptions, cover: Cover
) -> TemplateSum:
    model, picture = options.template_model, drawing.picture(snapshot.data)
    network, index = snapshot.networks[model], chosen_template(snapshot, drawing, options)
    row = network.matrices[0][index]
    products, is_unit = row[:-1] * picture.ravel(), len(network.layers) > 1
    terms = [float(products.clip(min=0).sum()), float(products.clip(max=0).sum()), float(row[-1])]
    total = show(sum(terms))
    texts = enough_digits(terms, lambda *parts: sum(parts, Decimal(0)), total)
    return TemplateSum(
        index,
        Message("template of unit {number}", number=index + 1)
        if is_unit
        else Message("template of {digit}", digit=index),
        picture,
        templates_of(network)[index] * picture,
        tuple(texts),
        cover.text(MODEL_READOUTS[model], total),
        Message("the unit's sum") if is_unit else Message("logit of {digit}", digit=index),
        cover.text(MODEL_READOUTS[model], show(float(values_of(snapshot, model, drawing)[1][index])))
        if is_unit
        else "",
    )


@dataclass(frozen=True, eq=False)
class WorstDigit:
    # Its place among the test digits.
    test_digit: int
    picture: Floats
    truth: int
    guess: int
    loss: str


def worst_digits(
    snapshot: Snapshot, options: DigitOptions, cover: Cover, count: int = 12
) -> list[WorstDigit]:
    """Among the test digits, or those of the marked cell."""
    if snapshot.scores is None or cover.hides(MODEL_READOUTS[options.inspected]):
        return []
    scores, tests, cell = snapshot.scores[options.inspected], snapshot.encoded.test, options.marked_cell
    among = points_in_cell(snapshot, options.inspected, cell) if cell else tests
    return [
        WorstDigit(
            int(np.searchsorted(tests, index)),
            snapshot.data.points[index].reshape(SIDE, SIDE),
            int(scores.labels[index]),
            int(scores.predictions[index]),
            show_model_loss(float(scores.losses[index])),
        )
        for index in among[np.argsort(-scores.losses[among], kind="stable")[:count]].tolist()
    ]
