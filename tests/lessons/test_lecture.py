"""What the first lecture covers."""

import json
import re
from pathlib import Path

import pytest

from explorer.lessons.library import examples
from explorer.topics.loss.batch import BATCH
from explorer.topics.softmax.logits import LOGITS
from tests.lessons.reading import ALL

WORKED = json.loads((Path(__file__).parent.parent / "fixtures" / "worked-examples.json").read_text("utf-8"))
LECTURE = ALL["lecture"].scenes


def test_the_lecture_is_75_minutes_of_pictures_with_few_words():
    assert (sum(scene.minutes for scene in LECTURE), 40 <= len(LECTURE) <= 50) == (75, True)
    assert all(scene.speaker_notes and scene.cards != () for scene in LECTURE)
    assert (LECTURE[0].page, LECTURE[-2].page) == ("digits", "next-word")
    for scene in LECTURE:
        words = re.findall(
            r"[A-Za-z'-]{2,}", re.sub(r"\$+[^$]*\$+|\(term:.*?\)|\{\{.*?\}\}", "", scene.text["en"])
        )
        assert len(words) <= 40, scene.title["en"]


PITFALLS = {
    "hard-or-soft": "add up to 0.999",
    "exponentials": "call these the probabilities",
    "ten-is-small": "other three tie",
    "overflow": "even $e^{100}$ overflows",
    "long-and-short": "would give −1.504",
    "squared-loss": "0.24 and 0.32",
    "two-labels": "can the loss reach 0",
}


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["id"])
def test_every_worked_example_and_pitfall_is_on_the_clickers_path(example):
    scenes, original = (
        [scene for scene in LECTURE if scene.example == example["id"]],
        examples()[example["id"]],
    )
    passed = [scene.after_clicks(clicks) for scene in scenes for clicks in range(len(scene.script.steps) + 1)]
    assert any((each[LOGITS], each[BATCH]) == (original[LOGITS], original[BATCH]) for each in passed)
    if "pitfall" in example:
        assert any(PITFALLS[example["id"]] in scene.text["en"] for scene in scenes)
