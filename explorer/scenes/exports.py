"""Numbers and models as text for other programs. A user's words stay words in each of them."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence

from explorer.training.experiment import HISTORY_COLUMNS, Experiment, ModelName
from explorer.training.inputs import FEATURES
from explorer.training.moment import Moment
from explorer.training.sample import Sample

Rows = Sequence[Sequence[str]]
_NUMBER = re.compile(r"[-−+]?(\d+\.?\d*(e[-+]?\d+)?|∞)")
_MATH_SIGNS = {
    **{"<": "<", ">": ">", "|": "|", "−": "-", "×": r"\times", "·": r"\cdot", "∞": r"\infty"},
    **{"∂": r"\partial", "Σ": r"\Sigma", "η": r"\eta", "δ": r"\delta", "≈": r"\approx", "→": r"\to"},
    **{"✓": r"\surd", "✗": r"\times", "ₖ": "_k", "ⱼ": "_j", "ᶻ": "^z", "²": "^2"},
    **{sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_LATEX = str.maketrans(
    {
        **{special: "\\" + special for special in "&%$#_{}"},
        **{sign: f"${code}$" for sign, code in _MATH_SIGNS.items()},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        # Either would be read as an option of the line break before it.
        **{"[": "{[}", "*": "{*}", "\n": " "},
    }
)
_ACTIVATION_CODE = {
    "relu": "np.maximum(s, 0)",
    "tanh": "np.tanh(s)",
    "sigmoid": "(1 + np.tanh(s / 2)) / 2",
    "none": "s",
}


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_spreadsheet_cell(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return text.getvalue()


def _spreadsheet_cell(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return cell.replace("−", "-").replace("-∞", "−∞").replace("+∞", "∞")
    # A spreadsheet would run such a cell as a formula.
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) or cell[:1] in ("\t", "\r") else cell


def as_markdown(rows: Rows) -> str:
    escaped = [
        [re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", " ".join(cell.split())) for cell in row] for row in rows
    ]
    rule = [":--", *["--:"] * (len(rows[0]) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [escaped[0], rule, *escaped[1:]])


def as_latex(rows: Rows) -> str:
    header, *body = [" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in rows]
    opening = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    return "\n".join([opening, header, r"\hline", *body, r"\end{tabular}", ""])


TABLE_FORMATS: dict[str, Callable[[Rows], str]] = {"Markdown": as_markdown, "LaTeX": as_latex, "CSV": as_csv}


def points_csv(sample: Sample) -> str:
    names = sample.dataset.class_names
    rows = zip(sample.points.tolist(), sample.labels.tolist(), sample.is_test.tolist(), strict=True)
    body = [[x, y, names[label], "test" if is_test else "train"] for (x, y), label, is_test in rows]
    return as_csv([[*sample.dataset.axis_names, "label", "split"], *body])


def history_csv(experiment: Experiment) -> str:
    rows = [row for row in experiment.history.values.tolist() if row[0] <= experiment.epoch]
    body = [[int(epoch), *("" if math.isnan(loss) else loss for loss in losses)] for epoch, *losses in rows]
    return as_csv([HISTORY_COLUMNS, *body])


def model_script(moment: Moment, model: ModelName) -> str:
    """A standalone numpy script. Names enter it only through `ascii`, so they can never become code."""
    encoder, network = moment.examples.encoder, moment.networks[model]
    inputs = ", ".join(["x1", "x2", *(FEATURES[name].source_code for name in encoder.features)])
    layers = "".join(
        f"    ({layer[:, :-1].tolist()},\n     {layer[:, -1].tolist()}),\n" for layer in network.layers
    )
    return f'''"""A classifier trained in Softmax Explorer. Usage: python THIS_FILE X Y"""

import sys

import numpy as np

CLASSES = {[str(name) for name in moment.sample.dataset.class_names]!a}
AXES = {[str(name) for name in moment.sample.dataset.axis_names]!a}
MEAN = np.array({encoder.mean.tolist()})
SCALE = np.array({encoder.scale.tolist()})
# (W, b) for each layer
LAYERS = [
{layers}]


def predict_proba(points):
    """Probabilities (m, K) for points (m, 2) in the data's own units."""
    x1, x2 = ((np.atleast_2d(points) - MEAN) / SCALE).T
    a = np.column_stack([{inputs}])
    for W, b in LAYERS[:-1]:
        s = a @ np.transpose(W) + b
        a = {_ACTIVATION_CODE[network.activation]}
    W, b = LAYERS[-1]
    z = a @ np.transpose(W) + b
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


if __name__ == "__main__":
    point = [float(number) for number in sys.argv[1:3]] or MEAN
    for name, probability in zip(CLASSES, predict_proba(point)[0]):
        print(name, probability)
'''
