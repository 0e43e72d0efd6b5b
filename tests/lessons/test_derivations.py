"""Every line of every derivation, read from the lesson itself and worked out at random values."""

import re

import numpy as np
import pytest
from scipy.special import expit, softmax

from explorer.lessons.document import Document
from explorer.lessons.exercises import live_text
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import open_lesson
from explorer.lessons.prose import with_numbers
from tests.lessons.algebra import value_of

LESSONS = {
    name: {scene.title["en"]: scene for scene in open_lesson(name).scenes} for name in ("lecture", "course")
}


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def many_classes(rng, count=4):
    z, (t, j, k) = rng.normal(0, 1.5, count), rng.integers(count, size=3)
    a, eye = softmax(z), np.eye(count)
    return {
        **{"z": z, "a": a, "y": eye[t], "t": t, "j": j, "k": k, "c": rng.normal(0, 3), "D": eye},
        "L": -np.log(a[t]),
        "G": np.array([slope(lambda h, e=e: -np.log(softmax(z + h * e)[t]), 0) for e in eye]),
        "A": np.array([slope(lambda h, e=e: -np.log((a + h * e)[t]), 0) for e in eye]),
        "J": np.array([slope(lambda h, e=e: softmax(z + h * e), 0) for e in eye]).T,
    }


def one_output(rng, output, loss):
    z, y = rng.normal(0, 2), rng.integers(2)
    return {
        "z": z,
        "y": y,
        "a": output(z),
        "L": loss(output(z), y),
        "G": slope(lambda z: loss(output(z), y), z),
    }


def on_a_boundary(rng):
    w, b, x = rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2)
    b[1] += (w[0] - w[1]) @ x + b[0] - b[1]
    return {"u": w[0], "v": w[1], "w": w, "b": b, "x": x, "z": w @ x + b, "a": softmax(w @ x + b)}


DERIVATIONS = {
    "The whole formula": many_classes,
    "Softmax of two is the sigmoid": lambda rng: many_classes(rng, 2),
    "A shift cancels": many_classes,
    "Likelihood becomes cross-entropy": many_classes,
    "From a logit to the loss": many_classes,
    "The slopes of softmax": many_classes,
    "a − y, by the Jacobian": many_classes,
    "a − y, directly": many_classes,
    "The sigmoid gives a − y too": lambda rng: one_output(
        rng, expit, lambda a, y: -np.log(a if y else 1 - a)
    ),
    "And so does a plain number": lambda rng: one_output(rng, float, lambda a, y: (a - y) ** 2 / 2),
    "Why the boundaries are straight": on_a_boundary,
}


def chains(text):
    """A line that starts with = goes on from the one before."""
    joined = re.sub(r"\n(?==)", "", "\n".join(re.findall(r"\$\$(.*?)\$\$", text)))
    return [re.split(r"=|\\approx", line) for line in joined.splitlines()]


@pytest.mark.parametrize(
    ("lesson", "title"), [(name, t) for name in LESSONS for t in DERIVATIONS if t in LESSONS[name]]
)
def test_the_lines_are_equal(lesson, title):
    rng, (lines, *translated) = np.random.default_rng(0), map(chains, LESSONS[lesson][title].text.values())
    assert translated == [lines, lines]
    for _ in range(20):
        known = DERIVATIONS[title](rng)
        for sides in lines:
            first, *others = (value_of(side, known) for side in sides)
            assert others and others == pytest.approx([first] * len(others), rel=1e-5, abs=1e-7), sides


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_live_derivation_holds_to_its_digits(lesson):
    scene = LESSONS[lesson]["Why minus the logarithm?"]
    end = Document.of(Lesson("", (scene,))).to_the_end()
    text = with_numbers(scene.text["en"], lambda name, k: live_text(end, None, name, k))
    assert len(chains(text)) == 3
    for sides in chains(text):
        first, *others = (value_of(side, {"P": 0.99 * 0.5 * 0.05}) for side in sides)
        assert others == pytest.approx([first] * len(others), abs=0.0005)


def test_no_derivation_is_left_out_above():
    with_lines = {
        title
        for each in LESSONS.values()
        for title, scene in each.items()
        if scene.text["en"].count("$$") > 2
    }
    assert with_lines - set(DERIVATIONS) == {"Why minus the logarithm?", "Four lines to remember"}
