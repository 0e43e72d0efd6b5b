"""An experiment as a program to read and run. Its outline is in assets/scripts, and its blanks are here."""

import re
from typing import Literal

from explorer.nn.activations import ACTIVATIONS
from explorer.resources import ASSETS
from explorer.runs.experiment import Experiment
from explorer.runs.exports import ACTIVATION_CODE, EXTRA_INPUT_CODE
from explorer.runs.settings import DEFAULT_EPOCHS, Settings
from explorer.runs.snapshot import EncodedData, encode

Library = Literal["numpy", "torch"]

_SLOPES = {"relu": " * (h > 0)", "tanh": " * (1 - h**2)", "sigmoid": " * (h * (1 - h))", "none": ""}
_CROSS_ENTROPY = """z = z - z.max(axis=0)
return np.mean(np.log(np.exp(z).sum(axis=0)) - (y * z).sum(axis=0))  # -ln a of the true class"""
_THROUGH_SOFTMAX = "delta = a * (by_a - (by_a * a).sum(axis=0))  # the chain rule, through softmax"
_LOSSES = {
    "cross-entropy": _CROSS_ENTROPY,
    "double-softmax": "z = softmax(z)  # one softmax too many, on purpose\n" + _CROSS_ENTROPY,
    "squared": "return np.mean(((softmax(z) - y) ** 2).sum(axis=0) / 2)  # half the squared error",
}
_ERRORS = {
    "cross-entropy": "delta = softmax(z) - y  # the slope of the loss against the logits: a - y",
    "double-softmax": "a = softmax(z)\nby_a = softmax(a) - y\n" + _THROUGH_SOFTMAX,
    "squared": "a = softmax(z)\nby_a = a - y\n" + _THROUGH_SOFTMAX,
}
# What each optimiser remembers, and its update.
_UPDATES = {
    "sgd": ("", "parameters[i] -= LEARNING_RATE * slope  # gradient descent"),
    "momentum": (
        "velocity = [0] * len(parameters)",
        "velocity[i] = 0.9 * velocity[i] + slope  # momentum\nparameters[i] -= LEARNING_RATE * velocity[i]",
    ),
    "adam": (
        "mean, square, steps = [0] * len(parameters), [0] * len(parameters), 0",
        """# Adam keeps running means of the slope and of its square, and corrects for their start at 0.
mean[i] += 0.1 * (slope - mean[i])
square[i] += 0.001 * (slope**2 - square[i])
size = np.sqrt(square[i] / (1 - 0.999**steps))
parameters[i] -= LEARNING_RATE * (mean[i] / (1 - 0.9**steps) / (size + 1e-8))""",
    ),
}
_TORCH_ACTIVATIONS = {"relu": "ReLU", "tanh": "Tanh", "sigmoid": "Sigmoid", "none": "Identity"}
_TORCH_LOSSES = {
    "cross-entropy": "return nn.functional.cross_entropy(model(x), y)",
    "double-softmax": "# One softmax too many, on purpose.\n"
    "return nn.functional.cross_entropy(model(x).softmax(dim=1), y)",
    "squared": "return ((model(x).softmax(dim=1) - y) ** 2).sum(dim=1).mean() / 2  # half the squared error",
}
_TORCH_OPTIMISERS = {
    "sgd": "torch.optim.SGD(model.parameters(), lr=LEARNING_RATE)",
    "momentum": "torch.optim.SGD(model.parameters(), lr=LEARNING_RATE, momentum=0.9)",
    "adam": "torch.optim.Adam(model.parameters(), lr=LEARNING_RATE)",
}


def training_script(experiment: Experiment, library: Library) -> str:
    """It trains the present data with the present settings from the start, as far as the app has got."""
    epochs, fresh = experiment.epoch or experiment.epoch_limit or DEFAULT_EPOCHS, experiment.reset()
    settings = fresh.current_settings
    blanks = _shared(settings, encode(fresh.data, settings.features), epochs)
    blanks |= _for_numpy(settings) if library == "numpy" else _for_torch(settings)

    def fill_lines(match: re.Match[str]) -> str:
        return "".join(f"{match[1]}{line}".rstrip() + "\n" for line in blanks[match[2]].splitlines())

    # In one pass, so that nothing in a user's names is taken for a blank.
    outline = (ASSETS / "scripts" / f"{library}.txt").read_text("utf-8")
    return re.sub(r"(?m)^( *)\$(\w+)\n|\$(\w+)", lambda m: blanks[m[3]] if m[3] else fill_lines(m), outline)


def _for_numpy(settings: Settings) -> dict[str, str]:
    memory, update = _UPDATES[settings.optimizer]
    return {
        "activation": ACTIVATION_CODE[settings.activation],
        "slope": _SLOPES[settings.activation],
        "loss": _LOSSES[settings.objective],
        "error": _ERRORS[settings.objective],
        "penalty": " + L2 * W" * bool(settings.l2) + " + L1 * np.sign(W)" * bool(settings.l1),
        "memory": memory,
        "count": "steps += 1" * (settings.optimizer == "adam"),
        "update": update,
    }


def _for_torch(settings: Settings) -> dict[str, str]:
    terms = ["L2 / 2 * (W**2).sum()"] * bool(settings.l2) + ["L1 * W.abs().sum()"] * bool(settings.l1)
    penalty = f"for W in (layer.weight for layer in model[::2]):\n    cost = cost + {' + '.join(terms)}"
    return {
        "activation": f"nn.{_TORCH_ACTIVATIONS[settings.activation]}()",
        "loss": _TORCH_LOSSES[settings.objective],
        "optimiser": _TORCH_OPTIMISERS[settings.optimizer],
        "penalty": penalty * bool(terms),
    }


def _shared(settings: Settings, encoded: EncodedData, epochs: int) -> dict[str, str]:
    constants = [
        f"CLASSES = {encoded.data.classes}",
        f"HIDDEN = {list(settings.hidden)}  # units in each hidden layer",
        f"LEARNING_RATE = {settings.learning_rate}",
        f"EPOCHS = {epochs}",
        f"BATCH_SIZE = {settings.batch_size}" * bool(settings.batch_size),
        f"L2 = {settings.l2}  # the penalty on squared weights" * bool(settings.l2),
        f"L1 = {settings.l1}  # the penalty on the weights' sizes" * bool(settings.l1),
        f"SEED = {settings.seed}",
    ]
    extras = ", ".join(EXTRA_INPUT_CODE[name] for name in settings.features)
    inputs = [
        'table = np.loadtxt(DATA.splitlines(), delimiter=",")',
        "x = ((table[:, :-2] - MEAN) / SCALE).T",
        f"x = np.vstack([x, {extras}])  # extra inputs" * bool(extras),
        "y = np.eye(CLASSES)[:, table[:, -2].astype(int)]",
        "is_test = table[:, -1] == 1",
    ]
    return {
        "settings": "\n".join(filter(None, constants)),
        "inputs": "\n".join(filter(None, inputs)),
        "first_layers": _first_layers(settings),
        "batches": _batches(settings),
        "data": _data(encoded),
    }


def _first_layers(settings: Settings) -> str:
    zeros = """def first_layers(sizes):
    \"""Each layer's weights W and biases b, before training.\"""
    layers = [(np.zeros((units, inputs)), np.zeros((units, 1))) for inputs, units in zip(sizes, sizes[1:])]"""
    gain = ACTIVATIONS[settings.activation].gain
    random = f"""
    rng, gain = np.random.default_rng([SEED, 2]), {gain}  # the gain suits the activation
    for W, _ in layers[:-1]:
        W[:] = rng.normal(0, gain / W.shape[1] ** 0.5, W.shape)
    for _, b in layers[:-1][:1]:
        b[:] = rng.normal(0, 0.5 * gain, b.shape)  # spreads the first layer's folds over the data
    W = layers[-1][0]
    W[:] = rng.normal(0, {settings.output_spread} / W.shape[1] ** 0.5, W.shape)"""
    return zeros + random * (not settings.zero_start) + "\n    return layers"


def _batches(settings: Settings) -> str:
    if settings.batch_size is None:
        return "def batches(count, epoch):\n    return [slice(count)]  # all the examples at once"
    return """def batches(count, epoch):
    order = np.random.default_rng([SEED, 3, epoch]).permutation(count)
    return [order[start : start + BATCH_SIZE] for start in range(0, count, BATCH_SIZE)]"""


def _data(encoded: EncodedData) -> str:
    """Names enter only through `ascii`, so they can never become code."""
    data, encoder = encoded.data, encoded.encoder
    rows = zip(data.points, data.labels.tolist(), data.is_test.tolist(), strict=True)
    lines = (f"{','.join(map(repr, x.tolist()))},{label},{int(is_test)}" for x, label, is_test in rows)
    return "\n".join(
        [
            "# Each feature is standardised with these, so that all have about the same size.",
            f"MEAN = {encoder.mean.tolist()}",
            f"SCALE = {encoder.scale.tolist()}",
            f"# The features are {[str(name) for name in data.dataset.axis_names]!a}.",
            f"# The classes are {[str(name) for name in data.dataset.class_names]!a}.",
            "# Each line: the features, the class's index, and 1 for a test point.",
            'DATA = """\\',
            *lines,
            '"""',
        ]
    )
