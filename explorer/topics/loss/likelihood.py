"""Why −ln: the prediction that makes the data likeliest is the one that costs the least."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line, Sup, Variable
from explorer.notation.numbers import show, show_exact, show_exp, show_loss
from explorer.topics.cover import Cover
from explorer.topics.loss.state import COST
from explorer.topics.readings import Numbers, approximately, by_quantity
from explorer.topics.remembered import remembered
from explorer.topics.states import StateKey
from explorer.values import Value

CAT_SHARE = 0.7
LEAST = 0.01


class Animals(Value, frozen=True):
    """Seven in ten are cats, and the model gives every one the same probability of being a cat."""

    count: Literal[10, 2000] = 10
    probability: Annotated[float, Meta(ge=LEAST, le=1 - LEAST)] = 0.4

    @property
    def cats(self) -> int:
        return round(CAT_SHARE * self.count)

    def log_likelihood(self, p: Floats) -> Floats:
        return np.asarray(self.cats * np.log(p) + (self.count - self.cats) * np.log1p(-p))


ANIMALS = StateKey("animals", Animals)


@dataclass(frozen=True, eq=False)
class Likelihood:
    animals: Animals
    # What the model gives to what a cat is, and to what a dog is.
    factors: tuple[str, str]
    p: Floats
    # The likelihood along `p` and now, in units of `unit` where float64 cannot hold it.
    curve: Floats
    now: float
    unit: str
    text: str
    # The product as float64 multiplies it out, where that is wrong.
    failed_product: str
    costs: Floats
    cost: float
    cost_text: str
    written_likelihood: Line
    written_cost: Line

    def numbers(self) -> Numbers:
        rows: Numbers = [
            [Message("probability of cat"), self.factors[0]],
            [Message("Likelihood"), self.text],
            *([[Message("The product in float64"), self.failed_product]] if self.failed_product else []),
            [COST.label, self.cost_text],
        ]
        return by_quantity(*rows)


@remembered
def read_likelihood(animals: Animals, cover: Cover) -> Likelihood:
    a, count, cats = animals.probability, animals.count, animals.cats
    p = np.unique(np.concatenate([np.linspace(LEAST, 1 - LEAST, 99), np.linspace(0.66, 0.74, 41)]))
    logs, log = animals.log_likelihood(p), float(animals.log_likelihood(np.array(a)))
    log_unit = float(logs.max()) if logs.max() < -700 else 0.0
    product = math.prod([a] * cats + [1 - a] * (count - cats))
    cat, dog = show_exact(a), show_exact(round(1 - a, 12))
    cost = show_loss(-log / count)
    return Likelihood(
        animals,
        (cat, dog),
        p,
        np.exp(logs - log_unit),
        math.exp(log - log_unit),
        show_exp(log_unit) if log_unit else "",
        show_exp(log),
        "" if show(product) == show_exp(log) else show(product),
        -logs / count,
        -log / count,
        cover.text(COST, cost),
        (
            Variable("P"),
            f" = {cat}",
            Sup(str(cats)),
            f" × {dog}",
            Sup(str(count - cats)),
            f" ≈ {show_exp(log)}",
        ),
        (
            Variable("J"),
            " = −",
            Fraction((f"{cats} ln {cat} + {count - cats} ln {dog}",), (str(count),)),
            approximately(COST, cost, cover),
        ),
    )
