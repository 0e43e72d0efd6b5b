"""Every line of every derivation, read from the lesson itself and worked out at random values."""

import re

import numpy as np
import pytest

from explorer.lessons.document import Document
from explorer.lessons.exercises import live_text
from explorer.lessons.lesson import Lesson
from explorer.lessons.prose import with_numbers
from tests.lessons.algebra import value_of
from tests.lessons.facts import checked_elsewhere, facts
from tests.lessons.reading import ALL, TAUGHT, titled


def chains(text):
    """A line that starts with = goes on from the one before."""
    joined = re.sub(r"\n(?==)", "", "\n".join(re.findall(r"\$\$(.*?)\$\$", text)))
    return [re.split(r"=|\\approx", line) for line in joined.splitlines()]


@pytest.mark.parametrize(
    ("lesson", "title"), [(name, t) for name in TAUGHT for t in facts(name, "DERIVATIONS")]
)
def test_the_lines_are_equal(lesson, title):
    rng, (lines, *translated) = np.random.default_rng(0), map(chains, titled(lesson, title).text.values())
    assert translated == [lines, lines]
    for _ in range(20):
        known = facts(lesson, "DERIVATIONS")[title](rng)
        for sides in lines:
            first, *others = (value_of(side, known) for side in sides)
            assert others and others == pytest.approx([first] * len(others), rel=1e-5, abs=1e-7), sides


@pytest.mark.parametrize("lesson", ["lecture", "course"])
def test_the_live_derivation_holds_to_its_digits(lesson):
    scene = titled(lesson, "Why minus the logarithm?")
    end = Document.of(Lesson("", (scene,))).to_the_end()
    text = with_numbers(scene.text["en"], lambda name, k: live_text(end, None, name, k))
    assert len(chains(text)) == 3
    for sides in chains(text):
        first, *others = (value_of(side, {"P": 0.99 * 0.5 * 0.05}) for side in sides)
        assert others == pytest.approx([first] * len(others), abs=0.0005)


@pytest.mark.parametrize("lesson", TAUGHT)
def test_no_derivation_is_left_unchecked(lesson):
    with_lines = {scene.title["en"] for scene in ALL[lesson].scenes if scene.text["en"].count("$$") > 2}
    assert with_lines - set(facts(lesson, "DERIVATIONS")) - checked_elsewhere(lesson) == set()
