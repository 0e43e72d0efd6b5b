"""The state and the reading of Why −ln: the prediction with the highest likelihood has the lowest cost."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.arrays import Floats
from explorer.checks import check_number
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line, Sup, Variable
from explorer.notation.numbers import show, show_exact, show_exp, show_loss
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.loss.state import COST
from explorer.topics.readings import Numbers, approximately, by_quantity
from explorer.topics.remembered import remembered
from explorer.topics.states import StateKey
from explorer.values import Record, Value, replace

# The share of the animals that are cats.
CAT_SHARE = 0.7
# The model's probability of cat stays between these, where the cost is finite.
LOWEST_PROBABILITY = 0.01
HIGHEST_PROBABILITY = 0.99
# A likelihood whose logarithm is below this is too small to plot in float64.
_LOG_OF_TINY = -700
# Above this a likelihood is near its peak, where three decimals would not tell one from another.
_NEAR_THE_PEAK = 0.0005


class Animals(Value, frozen=True):
    """Some cats and dogs, and a model that gives every one of them the same probability of being a cat."""

    count: Literal[10, 2000] = 10
    probability: Annotated[float, Meta(ge=LOWEST_PROBABILITY, le=HIGHEST_PROBABILITY)] = 0.4

    @property
    def cats(self) -> int:
        return round(CAT_SHARE * self.count)

    @property
    def dogs(self) -> int:
        return self.count - self.cats

    def log_likelihood(self, p: Floats) -> Floats:
        """The logarithm of the probability of all the labels, for each probability of cat in `p`."""
        return np.asarray(self.cats * np.log(p) + self.dogs * np.log1p(-p))

    def with_probability(self, probability: float) -> "Animals":
        check_number(Message("A probability"), probability, LOWEST_PROBABILITY, HIGHEST_PROBABILITY)
        return replace(self, probability=probability)


ANIMALS = StateKey("animals", Animals)


class Likelihood(Record, frozen=True, eq=False):
    """The animals' likelihood and their cost, at the model's probability of cat and at every other."""

    animals: Animals
    # The probability that the model gives to a cat's label, and to a dog's.
    cat_text: str
    dog_text: str
    # The probabilities of cat along which both curves are drawn.
    probabilities: Floats
    # The likelihood along the curve and now. If there is a `unit`, both are multiples of it.
    likelihoods: Floats
    likelihood: float
    unit: str
    likelihood_text: str
    # What float64 makes of the product, if that is wrong. Otherwise it is empty.
    underflowed_text: str
    # The cost along the curve and now.
    costs: Floats
    cost: float
    cost_text: str
    written_likelihood: Line
    written_cost: Line

    def numbers(self) -> Numbers:
        rows: list[list[Text]] = [
            [Message("probability of cat"), self.cat_text],
            [Message("Likelihood"), self.likelihood_text],
        ]
        if self.underflowed_text:
            rows.append([Message("The product in float64"), self.underflowed_text])
        rows.append([COST.label, self.cost_text])
        return by_quantity(*rows)


@remembered
def read_likelihood(animals: Animals, cover: Cover) -> Likelihood:
    probabilities = _plotted_probabilities()
    log_likelihoods = animals.log_likelihood(probabilities)
    log_likelihood = float(animals.log_likelihood(np.array(animals.probability)))
    likelihood_text = show_exp(log_likelihood)
    cost = -log_likelihood / animals.count

    # A curve that is too small for float64 is drawn in units of its own peak.
    log_unit = 0.0
    unit = ""
    if log_likelihoods.max() < _LOG_OF_TINY:
        log_unit = float(log_likelihoods.max())
        unit = show_exp(log_unit)

    product = _multiply_out(animals)
    product_text = show(product)
    if product >= _NEAR_THE_PEAK:
        likelihood_text = product_text = f"{product:.6f}"
    cat = show_exact(animals.probability)
    # Unrounded, 1 − 0.7 would read 0.30000000000000004.
    dog = show_exact(round(1 - animals.probability, 12))
    factors = (f" = {cat}", Sup(str(animals.cats)), f" × {dog}", Sup(str(animals.dogs)))
    mean = Fraction((f"{animals.cats} ln {cat} + {animals.dogs} ln {dog}",), (str(animals.count),))
    return Likelihood(
        animals=animals,
        cat_text=cat,
        dog_text=dog,
        probabilities=probabilities,
        likelihoods=np.exp(log_likelihoods - log_unit),
        likelihood=math.exp(log_likelihood - log_unit),
        unit=unit,
        likelihood_text=likelihood_text,
        underflowed_text="" if product_text == likelihood_text else product_text,
        costs=-log_likelihoods / animals.count,
        cost=cost,
        cost_text=cover.text(COST, show_loss(cost)),
        written_likelihood=(Variable("P"), *factors, f" ≈ {likelihood_text}"),
        written_cost=(Variable("J"), " = −", mean, approximately(COST, show_loss(cost), cover)),
    )


def _plotted_probabilities() -> Floats:
    """Every hundredth, and finer steps around the peak, which is narrow when the animals are many."""
    everywhere = np.linspace(LOWEST_PROBABILITY, HIGHEST_PROBABILITY, 99)
    around_the_peak = np.linspace(0.66, 0.74, 41)
    return np.unique(np.concatenate([everywhere, around_the_peak]))


def _multiply_out(animals: Animals) -> float:
    """The likelihood as a plain product of floats, which underflows when the animals are many."""
    cat_factors = [animals.probability] * animals.cats
    dog_factors = [1 - animals.probability] * animals.dogs
    return math.prod(cat_factors + dog_factors)
