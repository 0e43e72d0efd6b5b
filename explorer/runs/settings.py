"""Everything that can be chosen about a model and its training."""

from explorer.checks import check_choice, check_number, check_whole, require
from explorer.limits import MAX_LAYERS, MAX_UNITS
from explorer.messages import Message
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.inputs import EXTRA_INPUTS
from explorer.nn.objectives import OBJECTIVES
from explorer.nn.optimisers import OPTIMISERS
from explorer.values import Value, replace

MAX_SEED = 2**63 - 1
DEFAULT_EPOCHS = 1000
_MAX_OUTPUT_SPREAD = 100


class Settings(Value, frozen=True):
    """The hyperparameters of a run. The linear model shares all but `hidden` and `activation`."""

    # The number of units in each hidden layer.
    hidden: tuple[int, ...] = (16,)
    activation: str = "relu"
    optimizer: str = "sgd"
    learning_rate: float = 0.5
    # None is all the training points at once.
    batch_size: int | None = None
    # The strengths of the two penalties on the weights.
    l2: float = 0.0
    l1: float = 0.0
    # The names of the extra inputs, such as x₁².
    features: tuple[str, ...] = ()
    objective: str = "cross-entropy"
    # Whether every weight starts at 0 instead of at random.
    zero_start: bool = False
    seed: int = 0
    # The spread of the last layer's first weights, times √inputs. A small one starts the loss near ln K.
    output_spread: float = 0.03
    # Whether the features reach the models in their own units, instead of being standardised.
    unscaled: bool = False

    def check(self) -> None:
        layers = Message("at most {limit} layers", limit=MAX_LAYERS)
        require(len(self.hidden) <= MAX_LAYERS, "hidden", self.hidden, layers)
        for units in self.hidden:
            check_whole("hidden", units, 1, MAX_UNITS)
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("optimizer", self.optimizer, OPTIMISERS)
        check_choice("objective", self.objective, OBJECTIVES)
        for feature in self.features:
            check_choice("features", feature, EXTRA_INPUTS)
        require(
            len(self.features) <= len(EXTRA_INPUTS), "features", self.features, Message("free of repeats")
        )
        check_number("learning_rate", self.learning_rate, 0)
        require(self.learning_rate > 0, "learning_rate", self.learning_rate, Message("above 0"))
        if self.batch_size is not None:
            check_whole("batch_size", self.batch_size, 1)
        check_number("l2", self.l2, 0)
        check_number("l1", self.l1, 0)
        check_number("output_spread", self.output_spread, 0, _MAX_OUTPUT_SPREAD)
        check_whole("seed", self.seed, 0, MAX_SEED)

    def with_optimiser(self, name: str) -> "Settings":
        """These settings with another optimiser, which brings its own learning rate."""
        if name == self.optimizer:
            return self
        return replace(self, optimizer=name, learning_rate=OPTIMISERS[name].default_rate)


def suggested_settings(data: str) -> Settings:
    """Settings that learn a built-in data set at its defaults."""
    if data == "checkerboard":
        return Settings(hidden=(32, 32), optimizer="adam", learning_rate=0.01)
    return Settings()
