"""What the cards of the Arrows view show."""

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.notation.formula import Line, Sub, Variable
from explorer.notation.numbers import bracketed, show, show_model_loss
from explorer.notation.prediction import probability_texts
from explorer.runs.experiment import HISTORY_COLUMNS
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, by_class, by_quantity
from explorer.topics.remembered import remembered
from explorer.topics.weights.arrows.best import cost_after_descent
from explorer.topics.weights.arrows.state import (
    COST,
    LOGITS,
    MISCLASSIFIED,
    PROBABILITIES,
    PULLS,
    REGIONS,
    ArrowOptions,
)
from explorer.topics.weights.blocks import (
    Block,
    as_column,
    covered_texts,
    given_block,
    show_sum,
    worked_out,
)
from explorer.topics.weights.linear import BIAS, INPUTS, Point, animal_classes, logits, mean_loss
from explorer.topics.weights.picture import ArrowPicture, Cloud, Input
from explorer.values import Record

_EPOCH_AND_COST = [HISTORY_COLUMNS.index("epoch"), HISTORY_COLUMNS.index("linear_train")]


def model_of(snapshot: Snapshot) -> Floats:
    """The linear model's matrix [W b]."""
    return snapshot.networks["linear"].matrices[0]


def logits_at(snapshot: Snapshot, point: Point) -> Floats:
    """The K logits of a point, which is given in standardised units."""
    return logits(model_of(snapshot), as_column(np.array(point)))[:, 0]


def cost_of(snapshot: Snapshot) -> float:
    """The mean loss of the points. The L2 penalty is no part of it."""
    if snapshot.scores and snapshot.settings.objective == "cross-entropy":
        # Each point's loss has been worked out already.
        return float(snapshot.scores["linear"].losses[snapshot.encoded.train].mean())
    return mean_loss(model_of(snapshot), *snapshot.encoded.for_training)


def longest_arrow(snapshot: Snapshot) -> float:
    return float(np.linalg.norm(model_of(snapshot)[:, :INPUTS], axis=1).max())


@remembered
def wrong_points(snapshot: Snapshot) -> Flags:
    """Which points the model gives to a class other than their own."""
    predictions = logits(model_of(snapshot), snapshot.encoded.inputs).argmax(axis=0)
    return np.asarray(predictions != snapshot.data.labels)


def pulls_of(snapshot: Snapshot) -> Floats:
    """Minus the gradient of each class's weights, L2 included. A step is this times the learning rate."""
    trainer = snapshot.trainer("linear")
    X, Y = snapshot.encoded.for_training
    _, summed = trainer.backpropagate(X, Y)
    (gradient,) = trainer.network.as_matrices(trainer.cost_gradient(summed, X.shape[1]))
    return -gradient[:, :INPUTS]


def read_picture(snapshot: Snapshot, options: ArrowOptions, cover: Cover) -> ArrowPicture:
    """The map: the arrows, the standardised points, and the selected point."""
    count = snapshot.data.classes
    is_circled = wrong_points(snapshot)
    if cover.hides(MISCLASSIFIED):
        is_circled = np.zeros_like(is_circled)
    return ArrowPicture(
        classes=animal_classes(count),
        model=model_of(snapshot),
        pulls=None if cover.hides(PULLS) else pulls_of(snapshot),
        inputs=(Input(options.point),),
        chosen_class=options.class_among(count),
        shows_regions=not cover.hides(REGIONS),
        cloud=Cloud(snapshot.encoded.inputs.T, snapshot.data.labels, is_circled),
        chosen_boundary=options.boundary_among(count),
        # A class has one point in K, so its pull would otherwise be too short to see.
        pull_scale=count,
    )


class Product(Record, frozen=True):
    """z = Wx + b and a = softmax(z) for the selected point, with one class's logit written out."""

    classes: Classes
    chosen_class: int
    W: Block
    x: Block
    b: Block
    z: Block
    a: Block
    lines: tuple[Line, ...]

    def numbers(self) -> Numbers:
        def column(block: Block, index: int = 0) -> list[str]:
            return [row[index] for row in block.texts]

        first_input, second_input = column(self.x)
        return by_class(
            self.classes,
            (Message("Weight of x₁ = {value}", value=first_input), column(self.W, 0)),
            (Message("Weight of x₂ = {value}", value=second_input), column(self.W, 1)),
            (Message("Bias b"), column(self.b)),
            (Message("Logit z"), column(self.z)),
            (Message("Probability"), column(self.a)),
        )


def read_product(snapshot: Snapshot, options: ArrowOptions, cover: Cover) -> Product:
    model = model_of(snapshot)
    classes = animal_classes(len(model))
    chosen = options.class_among(len(model))
    z = logits_at(snapshot, options.point)
    log_a = log_softmax(z)
    z_texts = covered_texts([[show_sum(logit)] for logit in z.tolist()], LOGITS, cover)
    a_texts = covered_texts([[text] for text in probability_texts(log_a)], PROBABILITIES, cover)
    a = None if cover.hides(PROBABILITIES) else as_column(np.exp(log_a))
    lines = [_logit_line(classes.names[chosen], model[chosen], options.point, float(z[chosen]), cover)]
    if pair := options.boundary_among(len(model)):
        lines.append(_boundary_line(classes, model, pair))
    return Product(
        classes,
        chosen,
        W=given_block("W", Message("weights"), (Variable("W"),), model[:, :INPUTS]),
        x=given_block("x", Message("point"), (Variable("x"),), as_column(np.array(options.point))),
        b=given_block("b", Message("bias"), (Variable("b"),), model[:, BIAS:]),
        z=Block("z", Message("logits"), (Variable("z"),), z_texts, None),
        a=Block("a", "softmax", (Variable("a"),), a_texts, a),
        lines=tuple(lines),
    )


def _logit_line(name: Text, row: Floats, point: Point, logit: float, cover: Cover) -> Line:
    """One class's logit: its row times the point, plus its bias."""
    start: Line = (Variable("z"), Sub(name), " = ")
    if cover.hides(LOGITS):
        return (*start, Variable("w"), Sub(name), " · ", Variable("x"), " + ", Variable("b"), Sub(name))
    w1, w2, b = row.tolist()
    x1, x2 = point
    return (*start, worked_out("{} × {} + {} × {} + {}", [w1, x1, w2, x2, b], logit))


def _boundary_line(classes: Classes, model: Floats, pair: tuple[int, int]) -> Line:
    """The equation of a boundary, whose numbers are the differences between its two rows."""
    first, second = pair
    w1, w2, b = (show_sum(difference) for difference in (model[first] - model[second]).tolist())
    return (
        *(Message("Boundary:"), " "),
        *(Variable("z"), Sub(classes.names[first]), " − ", Variable("z"), Sub(classes.names[second]), " = "),
        *(f"{w1} ", Variable("x"), Sub("1"), f" + {bracketed(w2)} ", Variable("x"), Sub("2")),
        f" + {bracketed(b)} = 0",
    )


class Cost(Record, frozen=True, eq=False):
    """How well the arrows do, how they got there, and how well descent would do in the end."""

    text: str
    misclassified: str
    longest: str
    has_l2: bool
    diverged: bool
    # A row of epoch and cost for each epoch so far. It is empty while a lesson covers the cost.
    curve: Floats
    limit: float
    # Descent minimises the cost plus the L2 penalty, so long arrows can have a cost below the limit.
    has_been_below_the_limit: bool

    def numbers(self) -> Numbers:
        return by_quantity(
            [Message("Cost J"), self.text],
            [Message("Misclassified points"), self.misclassified],
            [Message("Longest arrow"), self.longest],
            [Message("Cost that descent approaches"), show(self.limit)],
        )


def read_cost(snapshot: Snapshot, cover: Cover) -> Cost:
    cost = cost_of(snapshot)
    history = snapshot.experiment.history.values.reshape(-1, len(HISTORY_COLUMNS))[:, _EPOCH_AND_COST]
    curve = np.vstack([history[history[:, 0] < snapshot.epoch], [snapshot.epoch, cost]])
    lowest = float(curve[:, 1].min())
    limit = cost_after_descent(snapshot.encoded, snapshot.settings.l2)
    return Cost(
        text=cover.text(COST, show_model_loss(cost)),
        misclassified=cover.text(MISCLASSIFIED, str(np.count_nonzero(wrong_points(snapshot)))),
        longest=show(longest_arrow(snapshot)),
        has_l2=snapshot.settings.l2 > 0,
        diverged=snapshot.diverged is not None,
        curve=curve[:0] if cover.hides(COST) else curve,
        limit=limit,
        has_been_below_the_limit=not cover.hides(COST) and lowest < limit and show(lowest) != show(limit),
    )
