"""An experiment as a program to read and run, which repeats the run with every change that was made to it.

The program has code for a kind of change only if the run had one, so a plain run gives a plain program.
"""

import math
import textwrap
from collections.abc import Callable
from typing import Literal

from explorer.nn.activations import ACTIVATIONS
from explorer.runs.events import SetWeight, by_kind, up_to
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.outline import filled_outline
from explorer.runs.painting import stays
from explorer.runs.run import layer_sizes
from explorer.runs.script_parts import (
    ACTIVATION_CODE,
    EXTRA_INPUT_CODE,
    OBJECTIVE_CODE,
    OPTIMISER_CODE,
    ActivationCode,
)
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.runs.snapshot import encode

Library = Literal["numpy", "torch"]
_LINE_WIDTH = 100
# In the script's data, a training point is marked 0 and a test point 1.
_VALIDATION_MARK = 2


def training_script(experiment: Experiment, library: Library) -> str:
    """A program that trains both models up to the experiment's epoch, and prints their losses.

    If training has not begun, it goes as far as Play would.
    """
    epochs = experiment.epoch or experiment.epoch_limit or DEFAULT_EPOCHS
    script = _Script(experiment.at(epochs))
    own_blanks = script.numpy_blanks() if library == "numpy" else script.torch_blanks()
    return filled_outline(library, script.conditions(), script.shared_blanks() | own_blanks)


class _Schedule:
    """One of the settings that can change during a run, and the constant that holds it in the script."""

    def __init__(self, name: str, experiment: Experiment, read: Callable[[Settings], float | None]) -> None:
        self._name = name
        by_epoch = {0: read(experiment.settings)}
        for tune in up_to(by_kind(experiment.events).tunes, experiment.epoch):
            by_epoch[tune.epoch] = read(tune.applied_to(experiment.settings))
        # Its value from each of these epochs on.
        self._values: dict[int, float | None] = {}
        latest: float | None = math.nan
        for epoch, value in by_epoch.items():
            if value != latest:
                self._values[epoch] = value
            latest = value

    @property
    def changes(self) -> bool:
        return len(self._values) > 1

    @property
    def is_used(self) -> bool:
        """Whether it is ever anything but 0 or None."""
        return any(self._values.values())

    def definition(self) -> str:
        if not self.changes:
            return f"{self._name} = {self._values[0]}"
        return textwrap.fill(
            f"{self._name} = {self._values}", _LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False
        )

    def code(self, epoch: str = "epoch") -> str:
        """An expression for its value at an epoch."""
        if self.changes:
            return f"value_at({self._name}, {epoch})"
        return self._name


class _Script:
    """What goes into the outlines for one experiment, up to its epoch."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._settings = experiment.settings
        self._rate = _Schedule("LEARNING_RATE", experiment, lambda settings: settings.learning_rate)
        self._batch_size = _Schedule("BATCH_SIZE", experiment, lambda settings: settings.batch_size)
        self._l2 = _Schedule("L2", experiment, lambda settings: settings.l2)
        self._l1 = _Schedule("L1", experiment, lambda settings: settings.l1)
        self._edits = up_to(by_kind(experiment.events).weights, experiment.epoch)
        self._rewirings = up_to(by_kind(experiment.events).rewirings, experiment.epoch)
        # The activation from each of these epochs on.
        self._activations = {0: self._settings.activation}
        self._activations |= {rewiring.epoch: rewiring.activation for rewiring in self._rewirings}
        self._activation_changes = any(
            name != self._settings.activation for name in self._activations.values()
        )
        self._added_units = sum(experiment.current_settings.hidden) - sum(self._settings.hidden)
        self._has_units_off = self._added_units > 0 or any(rewiring.off for rewiring in self._rewirings)
        self._strokes = up_to(experiment.strokes, experiment.epoch)
        # What was painted before the first epoch is simply part of the data.
        self._is_painted = any(stroke.epoch > 0 for stroke in self._strokes)
        self._is_tuned = any(each.changes for each in (self._rate, self._batch_size, self._l2, self._l1))
        self._is_tuned |= bool(self._rewirings)

    def conditions(self) -> dict[str, bool]:
        return {
            "tuned": self._is_tuned,
            "rate_changes": self._rate.changes,
            "painted": self._is_painted,
            "edited": bool(self._edits),
            "activation_changes": self._activation_changes,
            "switched": self._has_units_off,
            "widened": self._added_units > 0,
            "adam": self._settings.optimizer == "adam",
            "penalised": self._l2.is_used or self._l1.is_used,
            "validation": self._experiment.data.recipe.validation,
            "random_start": not self._settings.zero_start,
        }

    def shared_blanks(self) -> dict[str, str]:
        return {
            "settings": self._constants(),
            "inputs": self._inputs(),
            "halves": self._halves(),
            "gain": str(ACTIVATIONS[self._settings.activation].gain),
            "output_spread": str(self._settings.output_spread),
            "batches": self._batches(),
            "and_edits": ", edits" if self._edits else "",
            "and_its_edits": ", EDITS[name]" if self._edits else "",
            "edits": self._edit_lists(),
            "data": self._data(),
        }

    def numpy_blanks(self) -> dict[str, str]:
        activation = ACTIVATION_CODE[self._settings.activation]
        objective = OBJECTIVE_CODE[self._settings.objective]
        optimiser = OPTIMISER_CODE[self._settings.optimizer]
        penalty = ""
        if self._l2.is_used:
            penalty += f" + {self._l2.code()} * W"
        if self._l1.is_used:
            penalty += f" + {self._l1.code()} * np.sign(W)"
        needs_epoch = self._l2.changes or self._l1.changes or self._activation_changes
        return {
            "activation": activation.numpy,
            "times_derivative": activation.times_derivative,
            "activations": self._by_activation(lambda code: f"lambda s: {code.numpy}"),
            "derivatives": self._by_activation(lambda code: f"lambda error, h: error{code.times_derivative}"),
            "loss": objective.numpy_loss,
            "error": objective.numpy_error,
            "penalty": penalty,
            "and_epoch": ", epoch" if needs_epoch else "",
            "memory": optimiser.numpy_memory,
            "update": optimiser.numpy_update.format(rate=self._rate.code()),
        }

    def torch_blanks(self) -> dict[str, str]:
        penalties = []
        if self._l2.is_used:
            penalties.append(f"{self._l2.code()} / 2 * (W**2).sum()")
        if self._l1.is_used:
            penalties.append(f"{self._l1.code()} * W.abs().sum()")
        return {
            "activation": ACTIVATION_CODE[self._settings.activation].torch,
            "activations": self._by_activation(lambda code: code.torch),
            "loss": OBJECTIVE_CODE[self._settings.objective].torch_loss,
            "optimiser": OPTIMISER_CODE[self._settings.optimizer].torch.format(rate=self._rate.code("0")),
            "penalty": " + ".join(penalties),
        }

    def _by_activation(self, spell: Callable[[ActivationCode], str]) -> str:
        """The entries of a dictionary that has some code for each activation that the run used."""
        names = dict.fromkeys(self._activations.values())
        return "\n".join(f'"{name}": {spell(ACTIVATION_CODE[name])},' for name in names)

    def _units_off(self) -> dict[int, list[int]]:
        """The units that are off from each epoch on. A unit counts as off until it has been added."""
        first_count = self._settings.hidden[0]
        last_count = first_count + self._added_units
        by_epoch = {0: list(range(first_count, last_count))}
        for rewiring in self._rewirings:
            by_epoch[rewiring.epoch] = [*rewiring.off, *range(rewiring.units, last_count)]
        return by_epoch

    def _constants(self) -> str:
        lines = []
        if self._is_tuned:
            lines.append(
                "# A setting that was changed during training is written {from this epoch on: value}."
            )
        lines.append(f"CLASSES = {self._experiment.data.classes}")
        lines.append(f"HIDDEN = {list(self._settings.hidden)}  # units in each hidden layer")
        if self._added_units:
            lines.append(f"ADDED_UNITS = {self._added_units}  # each is off until the epoch at which it came")
        if self._has_units_off:
            lines.append(f"UNITS_OFF = {self._units_off()}")
        if self._activation_changes:
            lines.append(f"ACTIVATION = {self._activations}")
        lines.append(self._rate.definition())
        lines.append(f"EPOCHS = {self._experiment.epoch}")
        if self._batch_size.is_used:
            lines.append(self._batch_size.definition())
        if self._l2.is_used:
            lines.append(f"{self._l2.definition()}  # the penalty on squared weights")
        if self._l1.is_used:
            lines.append(f"{self._l1.definition()}  # the penalty on the weights' sizes")
        lines.append(f"SEED = {self._settings.seed}")
        return "\n".join(lines)

    def _inputs(self) -> str:
        """The code that makes x, y and is_test from the table."""
        lines = ["x = ((table[:, :-2] - MEAN) / SCALE).T"]
        if self._settings.features:
            extras = ", ".join(EXTRA_INPUT_CODE[name] for name in self._settings.features)
            lines.append(f"x = np.vstack([x, {extras}])  # extra inputs")
        lines.append("y = np.eye(CLASSES)[:, table[:, -2].astype(int)]")
        if self._experiment.data.recipe.validation:
            lines.append("is_test = table[:, -1] > 0  # held out, for validation or for testing")
        else:
            lines.append("is_test = table[:, -1] == 1")
        return "\n".join(lines)

    def _halves(self) -> str:
        """The code for each point's mark at the last epoch, which says which half it is in."""
        if self._is_painted:
            return "table[table[:, -1] == np.inf, -3]  # of the points that never went"
        return "table[:, -1]"

    def _batches(self) -> str:
        """The body of the function that divides an epoch's examples into batches."""
        whole = "return [slice(count)]  # all the examples at once"
        if not self._batch_size.is_used:
            return whole
        lines = []
        size = self._batch_size.code()
        if self._batch_size.changes:
            lines += [f"size = {size}", "if size is None:", f"    {whole}"]
            size = "size"
        lines.append("order = np.random.default_rng([SEED, 3, epoch]).permutation(count)")
        lines.append(f"return [order[start : start + {size}] for start in range(0, count, {size})]")
        return "\n".join(lines)

    def _edit_lists(self) -> str:
        """Each model's edited weights. Of several edits to one weight at one epoch, the last is enough."""
        lines = []
        for model in MODELS:
            values = {self._place_of(edit): edit.value for edit in self._edits if edit.model == model}
            lines.append(f'"{model}": [')
            lines += [f"    {(*place, value)}," for place, value in values.items()]
            lines.append("],")
        return "\n".join(lines)

    def _place_of(self, edit: SetWeight) -> tuple[int, int, int, int | str]:
        inputs = layer_sizes(self._experiment, edit.model, edit.epoch)[edit.layer]
        column = "bias" if edit.column == inputs else edit.column
        return edit.epoch, edit.layer, edit.row, column

    def _data(self) -> str:
        """The points and their standardisation. Names enter only through `ascii`, and never become code."""
        data = self._experiment.data
        # As in the window, the standardisation is that of the points that the run began with.
        encoder = encode(data, self._settings.features, self._settings.unscaled).encoder
        scaling = "# Each feature is standardised with these, so that all have about the same size."
        if self._settings.unscaled:
            scaling = "# The features are left in their own units, on purpose."
        held_out = "a test point or 2 for a validation point" if data.recipe.validation else "a test point"
        lines = [
            scaling,
            f"MEAN = {encoder.mean.tolist()}",
            f"SCALE = {encoder.scale.tolist()}",
            f"# The features are {[str(name) for name in data.dataset.axis_names]!a}.",
            f"# The classes are {[str(name) for name in data.dataset.class_names]!a}.",
            f"# Each line: the features, the class's index, and 1 for {held_out}.",
        ]
        if self._is_painted:
            lines.append(
                "# Then the epoch at which the point came, and the one at which it went (inf: never)."
            )
            lines.append("# A point that was moved has a line for each of its places.")
        lines.append('DATA = """\\')
        for stay in stays(data, self._strokes):
            mark = _VALIDATION_MARK if stay.is_validation else int(stay.is_test)
            cells = [*stay.place, stay.label, mark]
            if self._is_painted:
                cells += [stay.since, stay.until]
            lines.append(",".join(map(str, cells)))
        lines.append('"""')
        return "\n".join(lines)
