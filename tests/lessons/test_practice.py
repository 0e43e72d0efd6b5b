import re

import numpy as np
import pytest
from scipy.special import softmax

from explorer.lessons.document import Practice
from explorer.lessons.exercises import answering
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.practice import kinds, practising, with_another
from explorer.topics.loss.batch import BATCH
from tests.lessons.algebra import value_of


def numbers_in(text):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?\d+\.?\d*", text)]


def solve(kind, scene):
    """From what the problem says, as a student would."""
    told, ask = scene.text["en"].split(". . .")[0], scene.script.exercise.ask["en"]
    values = np.array(numbers_in(told))
    if kind == "weights":
        return values[:3] @ values[3:6] + values[6]
    if kind == "cost":
        return -np.log((scene[BATCH].values.values * scene[BATCH].targets.values).sum(axis=1)).mean()
    true, asked = ("ABC".find("".join(re.findall(r"\b[ABC]\b", text))) for text in (told, ask))
    return {
        "probability": lambda: softmax(values)[asked],
        "loss": lambda: -np.log(softmax(values)[true]),
        "gradient": lambda: values[asked] - (asked == true),
        "step": lambda: values[asked] - numbers_in(ask)[0] * (values[3 + asked] - (asked == true)),
    }[kind]()


@pytest.mark.parametrize("kind", kinds())
def test_each_problem_can_be_solved_and_its_solution_checks_on_a_calculator(kind):
    document, answers = practising(Practice(0, kind)), set()
    for _ in range(40):
        answer, solution = solve(kind, document.scene), document.scene.text["en"].split(". . .")[1]
        assert not answering(document, f"{answer + 0.03:.2f}", None).is_solved
        assert answering(document, f"{answer:.2f}", None).is_solved
        assert not any("<" in text for text in document.scene.text.values())
        sums = [re.split(r"≈|=|\\approx|\\leftarrow", line) for line in re.findall(r"\$+(.+?)\$+", solution)]
        sums = [sides[-2:] for sides in sums if len(sides) > 2]
        for written, result in sums:
            assert value_of(written, {}) == pytest.approx(value_of(result, {}), abs=0.000501)
        assert value_of(sums[-1][1], {}) == pytest.approx(answer, abs=0.002)
        answers.add(round(answer, 2))
        document = with_another(document)
    assert len(answers) > 15


def test_practice_never_ends_and_takes_every_kind_in_turn(monkeypatch):
    monkeypatch.setattr("explorer.lessons.practice.MAX_SCENES", 8)
    document, titles = practising(Practice(5)), []
    for _ in range(20):
        titles.append(document.scene.title)
        document = with_another(document)
    assert titles[:6] == [scene.title for scene in kinds().values()]
    assert from_bytes(to_bytes(document)).scenes == document.scenes and len(document.scenes) <= 8
