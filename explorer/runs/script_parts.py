"""The pieces of code that an exported script has for each activation, loss and optimiser."""

from typing import NamedTuple

EXTRA_INPUT_CODE = {
    "x1-squared": "x[0] ** 2",
    "x2-squared": "x[1] ** 2",
    "product": "x[0] * x[1]",
    "sin-x1": "np.sin(3 * x[0])",
    "sin-x2": "np.sin(3 * x[1])",
}


class ActivationCode(NamedTuple):
    """An activation function, as the scripts write it."""

    # The activations h, from the sums s.
    numpy: str
    # The factor that backpropagation takes from its derivative.
    times_derivative: str
    torch: str


ACTIVATION_CODE = {
    "relu": ActivationCode("np.maximum(s, 0)", " * (h > 0)", "nn.ReLU()"),
    "tanh": ActivationCode("np.tanh(s)", " * (1 - h**2)", "nn.Tanh()"),
    "sigmoid": ActivationCode("(1 + np.tanh(s / 2)) / 2", " * (h * (1 - h))", "nn.Sigmoid()"),
    "none": ActivationCode("s", "", "nn.Identity()"),
}


class ObjectiveCode(NamedTuple):
    """A loss, as the scripts write it."""

    numpy_loss: str
    # The derivative of the loss with respect to the logits.
    numpy_error: str
    torch_loss: str


_CROSS_ENTROPY = """z = z - z.max(axis=0)
return np.mean(np.log(np.exp(z).sum(axis=0)) - (y * z).sum(axis=0))  # -ln a of the true class"""
_THROUGH_SOFTMAX = "delta = a * (by_a - (by_a * a).sum(axis=0))  # the chain rule, through softmax"
OBJECTIVE_CODE = {
    "cross-entropy": ObjectiveCode(
        _CROSS_ENTROPY,
        "delta = softmax(z) - y  # the gradient of the loss with respect to the logits: a - y",
        "return nn.functional.cross_entropy(model(x), y)",
    ),
    "double-softmax": ObjectiveCode(
        "z = softmax(z)  # one softmax too many, on purpose\n" + _CROSS_ENTROPY,
        "a = softmax(z)\nby_a = softmax(a) - y\n" + _THROUGH_SOFTMAX,
        "# One softmax too many, on purpose.\nreturn nn.functional.cross_entropy(model(x).softmax(dim=1), y)",
    ),
    "squared": ObjectiveCode(
        "return np.mean(((softmax(z) - y) ** 2).sum(axis=0) / 2)  # half the squared error",
        "a = softmax(z)\nby_a = a - y\n" + _THROUGH_SOFTMAX,
        "return ((model(x).softmax(dim=1) - y) ** 2).sum(dim=1).mean() / 2  # half the squared error",
    ),
}


class OptimiserCode(NamedTuple):
    """An optimiser, as the scripts write it. `{rate}` stands for the learning rate."""

    # The line that sets up what it remembers between steps.
    numpy_memory: str
    numpy_update: str
    torch: str


OPTIMISER_CODE = {
    "sgd": OptimiserCode(
        "",
        "parameters[i] -= {rate} * gradient  # gradient descent",
        "torch.optim.SGD(model.parameters(), lr={rate})",
    ),
    "momentum": OptimiserCode(
        "velocity = [0] * len(parameters)",
        "velocity[i] = 0.9 * velocity[i] + gradient  # momentum\nparameters[i] -= {rate} * velocity[i]",
        "torch.optim.SGD(model.parameters(), lr={rate}, momentum=0.9)",
    ),
    "adam": OptimiserCode(
        "mean, square, steps = [0] * len(parameters), [0] * len(parameters), 0",
        """# Adam keeps running means of the gradient and of its square, and corrects for their start at 0.
mean[i] += 0.1 * (gradient - mean[i])
square[i] += 0.001 * (gradient**2 - square[i])
size = np.sqrt(square[i] / (1 - 0.999**steps))
parameters[i] -= {rate} * (mean[i] / (1 - 0.9**steps) / (size + 1e-8))""",
        "torch.optim.Adam(model.parameters(), lr={rate})",
    ),
}
