"""What the cards of the One update view show: the error, its product with the input, and the step."""

from dataclasses import dataclass

import numpy as np

from explorer.messages import Message
from explorer.notation.formula import Line, Sub, Sup, Variable
from explorer.notation.numbers import show, show_model_loss, signed
from explorer.notation.prediction import probability_texts
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.weights.blocks import (
    Block,
    covered_texts,
    given_block,
    show_briefly,
    show_sum,
    worked_out,
)
from explorer.topics.weights.linear import BIAS, INPUTS, animal_classes, logits
from explorer.topics.weights.one_update.state import (
    BIAS_GRADIENT,
    CLASSES,
    ERROR,
    GRADIENT,
    LOGITS,
    LOSS,
    NEW_WEIGHTS,
    NEXT_LOSS,
    PREDICTION,
    Update,
)
from explorer.topics.weights.picture import ArrowPicture, Input

SYMBOLS = ("w₁", "w₂", "b")


def _signed_texts(rows: list[list[float]]) -> list[list[str]]:
    return [[signed(show(value)) for value in row] for row in rows]


def _loss_letter(update: Update) -> Variable:
    """One example has a loss L, and a batch has a cost J."""
    return Variable("J" if update.batch else "L")


@dataclass(frozen=True)
class Prediction:
    """The model, the logits that it gives one example, and their probabilities, labelled with the errors."""

    W: Block
    b: Block
    z: Block
    # The chosen entry of [W b].
    row: int
    column: int
    bars: Bars
    probabilities: tuple[str, ...]

    def numbers(self) -> Numbers:
        classes = self.bars.classes
        targets = ["1" if index == classes.target else "0" for index in range(len(classes))]
        return by_class(
            classes,
            ("w₁", [row[0] for row in self.W.texts]),
            ("w₂", [row[1] for row in self.W.texts]),
            (Message("Bias b"), [text for (text,) in self.b.texts]),
            (Message("Logit z"), [text for (text,) in self.z.texts]),
            (Message("Probability"), self.probabilities),
            (Message("Target"), targets),
            (Message("Error"), self.bars.texts),
        )


def read_prediction(update: Update, cover: Cover) -> Prediction:
    example = update.shown_example
    log_a = update.log_probabilities[:, example]
    heights = () if cover.hides(PREDICTION) else as_tuple(np.exp(log_a))
    errors = [signed(show(error)) for error in update.errors[:, example].tolist()]
    bars = Bars(animal_classes(CLASSES, update.labels[example]), heights, cover.texts(ERROR, errors))
    z = logits(update.model, update.X)[:, example].tolist()
    z_texts = covered_texts([[show_sum(logit)] for logit in z], LOGITS, cover)
    return Prediction(
        W=given_block("W", Message("weights"), (Variable("W"),), update.model[:, :INPUTS]),
        b=given_block("b", Message("bias"), (Variable("b"),), update.model[:, BIAS:]),
        z=Block("z", Message("logits"), (Variable("z"),), z_texts, None),
        row=update.row,
        column=update.column,
        bars=bars,
        probabilities=cover.texts(PREDICTION, probability_texts(log_a)),
    )


@dataclass(frozen=True)
class OuterProduct:
    """The gradient as a product: the errors at its left, times the inputs above it.

    A bias is a weight whose input is always 1, so a column of ones gives the gradient of the biases.
    """

    classes: Classes
    errors: Block
    inputs: Block
    ones: Block
    gradient: Block
    bias_gradient: Block
    # The chosen entry of [W b].
    row: int
    column: int
    rule: Line

    def numbers(self) -> Numbers:
        columns: list[tuple[Text, list[str]]] = []
        examples = len(self.inputs.texts)
        for index in range(examples):
            title = Message("Error") if examples == 1 else Message("Error {number}", number=index + 1)
            columns.append((title, [row[index] for row in self.errors.texts]))
        rows = [W + b for W, b in zip(self.gradient.texts, self.bias_gradient.texts, strict=True)]
        for index, symbol in enumerate(SYMBOLS):
            columns.append((Message("Gradient of {symbol}", symbol=symbol), [row[index] for row in rows]))
        return by_class(self.classes, *columns)


def read_outer_product(update: Update, cover: Cover) -> OuterProduct:
    gradient = update.gradient
    by_W: Line = ("∂", _loss_letter(update), "/∂", Variable("W"))
    by_b: Line = ("∂", _loss_letter(update), "/∂", Variable("b"))
    if update.batch:
        error_symbol: Line = (Variable("A"), " − ", Variable("Y"))
        input_symbol: Line = (Variable("X"), Sup("T"))
        rule = (*by_W, " = (", *error_symbol, ") ", *input_symbol, " / ", Variable("m"))
    else:
        error_symbol = (Variable("a"), " − ", Variable("y"))
        input_symbol = (Variable("x"), Sup("T"))
        rule = (*by_W, " = (", *error_symbol, ") ", *input_symbol)
    # A question about an error names only its class, and means the example that is shown.
    error_texts = tuple(
        tuple(cover.text(ERROR, text, index) for text in row)
        for index, row in enumerate(_signed_texts(update.errors.tolist()))
    )
    weight_texts = covered_texts(_signed_texts(gradient[:, :INPUTS].tolist()), GRADIENT, cover)
    bias_texts = covered_texts(_signed_texts(gradient[:, BIAS:].tolist()), BIAS_GRADIENT, cover)
    shown_weights = None if cover.hides(GRADIENT) else gradient[:, :INPUTS]
    shown_biases = None if cover.hides(BIAS_GRADIENT) else gradient[:, BIAS:]
    return OuterProduct(
        animal_classes(CLASSES),
        errors=Block("errors", Message("error"), error_symbol, error_texts, None),
        inputs=given_block("inputs", Message("input"), input_symbol, update.X.T),
        ones=given_block("ones", Message("for bias"), (), np.ones((update.m, 1))),
        gradient=Block("gradient", Message("gradient"), by_W, weight_texts, shown_weights),
        bias_gradient=Block("bias-gradient", "", by_b, bias_texts, shown_biases),
        row=update.row,
        column=update.column,
        rule=rule,
    )


@dataclass(frozen=True)
class Arithmetic:
    """The chosen entry's gradient and its update, written out, and what the step does to the loss."""

    gradient: Line
    update: Line
    losses: Text


def read_arithmetic(update: Update, cover: Cover) -> Arithmetic:
    loss = cover.text(LOSS, show_model_loss(update.loss()))
    next_loss = cover.text(NEXT_LOSS, show_model_loss(update.next_loss()))
    change = " → ".join(filter(None, (loss, next_loss)))
    losses = (
        Message("Cost {change}", change=change) if update.batch else Message("Loss {change}", change=change)
    )
    return Arithmetic(_gradient_line(update, cover), _update_line(update, cover), losses if change else "")


def _entry_symbol(update: Update) -> Line:
    if update.column == BIAS:
        return Variable("b"), Sub(str(update.row + 1))
    return Variable("W"), Sub(f"{update.row + 1}{update.column + 1}")


def _derivative_symbol(update: Update) -> Line:
    return "∂", _loss_letter(update), "/∂", *_entry_symbol(update)


def _hides_the_chosen_gradient(update: Update, cover: Cover) -> bool:
    return cover.hides(BIAS_GRADIENT if update.column == BIAS else GRADIENT)


def _gradient_line(update: Update, cover: Cover) -> Line:
    """The chosen class's error times the chosen input. For a batch, it is the mean of such products."""
    k = Sub(str(update.row + 1))
    rule: Line = ("(", Variable("a"), k, " − ", Variable("y"), k, ")")
    if update.column == BIAS:
        rule = (*rule, " × 1")
    else:
        rule = (*rule, " ", Variable("x"), Sub(str(update.column + 1)))
    if update.batch:
        rule = ("Σ ", *rule, " / ", Variable("m"))
    start = (*_derivative_symbol(update), " = ")
    if _hides_the_chosen_gradient(update, cover) or cover.hides(ERROR):
        return (*start, *rule)

    inputs = np.vstack([update.X, np.ones(update.m)])[update.column]
    operands = np.column_stack([update.errors[update.row], inputs]).ravel().tolist()
    result = float(update.gradient[update.row, update.column])
    products = " + ".join(["{} × {}"] * update.m)
    if update.batch:
        # The rule is on the card above, and the three products need the room.
        return (
            *_derivative_symbol(update),
            " ≈ ",
            worked_out(f"({products}) / {update.m}", operands, result),
        )
    return (*start, *rule, " ≈ ", worked_out(products, operands, result))


def _update_line(update: Update, cover: Cover) -> Line:
    """The chosen entry, minus the learning rate times its gradient."""
    entry = _entry_symbol(update)
    if cover.hides(NEW_WEIGHTS) or _hides_the_chosen_gradient(update, cover):
        value = show_briefly(float(update.model[update.row, update.column]))
        return (*entry, f" ← {value} − ", Variable("η"), " ", *_derivative_symbol(update))
    place = (update.row, update.column)
    operands = [float(update.model[place]), update.rate, float(update.gradient[place])]
    return (*entry, " ← ", worked_out("{} − {} × {}", operands, float(update.next_model[place])))


def read_picture(update: Update, cover: Cover) -> ArrowPicture:
    """The map: the arrows, the examples, and the pull that they put on each arrow."""
    points = update.X.T.tolist()
    return ArrowPicture(
        classes=animal_classes(CLASSES),
        model=update.model,
        pulls=None if cover.hides(GRADIENT) else -update.gradient[:, :INPUTS],
        inputs=tuple(Input((x, y), label) for (x, y), label in zip(points, update.labels, strict=False)),
        chosen_class=update.row,
        shows_regions=not cover.hides(PREDICTION),
    )


def step_numbers(update: Update, cover: Cover) -> Numbers:
    """Each weight and bias, now and after the step."""
    columns: list[tuple[Text, list[str]]] = []
    for index, symbol in enumerate(SYMBOLS):
        columns.append((symbol, [show_briefly(value) for value in update.model[:, index].tolist()]))
    for index, symbol in enumerate(SYMBOLS):
        texts = [cover.text(NEW_WEIGHTS, show(value)) for value in update.next_model[:, index].tolist()]
        columns.append((Message("New {symbol}", symbol=symbol), texts))
    return by_class(animal_classes(CLASSES), *columns)
