"""Problems about judging a model: precision and recall, when to stop, and calibration."""

from typing import Literal

import numpy as np

from explorer.lessons.problems.problem import CLASS_NAMES, Problem, exact, slips
from explorer.notation.numbers import show

_CLASSES = len(CLASS_NAMES)
# A class's precision, its recall and the accuracy differ by this much, so that each answer can be told apart.
_LEAST_DIFFERENCE = 0.03
_CHECKPOINTS = 6
_EPOCHS_BETWEEN_CHECKPOINTS = (5, 10, 20, 25, 50)


def about_a_confusion_matrix(rng: "np.random.Generator", asked: Literal["precision", "recall"]) -> Problem:
    """A problem that gives a confusion matrix, with a row for each true class, and asks about one class."""
    k = int(rng.integers(_CLASSES))
    while True:
        counts = rng.integers(1, 12, (_CLASSES, _CLASSES)) + np.diag(rng.integers(10, 40, _CLASSES))
        lines = {"precision": counts[:, k], "recall": counts[k]}
        shares = {name: float(counts[k, k] / line.sum()) for name, line in lines.items()}
        shares["accuracy"] = float(counts.trace() / counts.sum())
        if np.diff(sorted(shares.values())).min() > _LEAST_DIFFERENCE:
            break
    answer = shares.pop(asked)
    blanks = {
        "class": CLASS_NAMES[k],
        "share": f"{counts[k, k]} / ({' + '.join(map(str, lines[asked]))}) ≈ {show(answer)}",
    }
    for name, row in zip(CLASS_NAMES, counts, strict=True):
        blanks[f"row-{name.lower()}"] = " | ".join(map(str, row))
    wrong = {f"{name}-instead": share for name, share in shares.items()}
    return Problem(blanks, answer=answer, wrong_answers=slips(wrong))


def about_stopping(rng: "np.random.Generator") -> Problem:
    """A problem that gives three losses at a few epochs, and asks which epoch's model to keep."""
    places = np.arange(_CHECKPOINTS)
    epochs = (places + 1) * rng.choice(_EPOCHS_BETWEEN_CHECKPOINTS)
    best = int(rng.integers(2, _CHECKPOINTS - 2))
    # By chance, the test loss is lowest one checkpoint away.
    best_on_test = best + int(rng.choice((-1, 1)))
    losses = {
        "training": rng.uniform(0.45, 0.5) * 0.65**places,
        "validation": rng.uniform(0.4, 0.5) + 0.04 * (places - best) ** 2,
        "test": rng.uniform(0.45, 0.55) + 0.03 * (places - best_on_test) ** 2,
    }
    blanks = {name: " | ".join(f"{loss:.2f}" for loss in row) for name, row in losses.items()}
    blanks |= {"epochs": " | ".join(map(str, epochs)), "best": str(epochs[best])}
    wrong = {"lowest-training-loss": epochs[-1], "lowest-test-loss": epochs[best_on_test]}
    return Problem(blanks, answer=float(epochs[best]), wrong_answers=slips(wrong))


def about_calibration(rng: "np.random.Generator") -> Problem:
    """A problem that gives some overconfident predictions, and asks how many too few are right."""
    count = int(rng.choice((200, 300, 400, 500)))
    confidence = float(rng.choice((0.7, 0.8, 0.85, 0.9, 0.95)))
    expected = round(count * confidence)
    shortfall = int(rng.integers(count // 10, count // 4))
    right = expected - shortfall
    blanks = {
        "count": str(count),
        "confidence": exact(confidence),
        "right": str(right),
        "expected": f"{count} × {exact(confidence)} = {expected}",
        "shortfall": f"{expected} − {right} = {shortfall}",
    }
    wrong = {"expected-count": expected, "all-mistakes": count - right}
    return Problem(blanks, answer=shortfall, wrong_answers=slips(wrong))
