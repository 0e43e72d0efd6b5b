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


class Settings(Value, frozen=True):
    hidden: tuple[int, ...] = (16,)
    activation: str = "relu"
    optimizer: str = "sgd"
    learning_rate: float = 0.5
    batch_size: int | None = None
    l2: float = 0.0
    l1: float = 0.0
    features: tuple[str, ...] = ()
    objective: str = "cross-entropy"
    zero_start: bool = False
    seed: int = 0
    # Of the last layer's first weights, times √inputs. Small ones make the loss start near ln K.
    output_spread: float = 0.03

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
        check_number("output_spread", self.output_spread, 0, 100)
        check_whole("seed", self.seed, 0, MAX_SEED)

    def with_optimiser(self, name: str) -> "Settings":
        """Another optimiser brings its own learning rate."""
        if name == self.optimizer:
            return self
        return replace(self, optimizer=name, learning_rate=OPTIMISERS[name].default_rate)


DEFAULT_EPOCHS = 1000


def suggested_settings(data: str) -> Settings:
    """Settings that learn a built-in data set at its defaults."""
    if data == "checkerboard":
        return Settings(hidden=(32, 32), optimizer="adam", learning_rate=0.01)
    return Settings()
