"""What the lecture, the course, the lab and the glossary say."""

import json
import math
import re
from pathlib import Path

import msgspec
import pytest
from scipy.special import expit, softmax

from explorer.lessons.glossary import mentions, terms
from explorer.lessons.library import LESSONS, built_in, examples
from explorer.lessons.packing import spelt_out
from explorer.lessons.prose import LIVE_NUMBER, last_code, parts_of
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.text import LANGUAGES, in_language
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace

ALL = {name: built_in(name) for name in (*LESSONS, "practice", "glossary")}
WORKED = json.loads((Path(__file__).parent.parent / "fixtures" / "worked-examples.json").read_text("utf-8"))
LECTURE = ALL["lecture"].scenes
DECIMAL = r"(?<![\d.])\d+\.\d+"


def titled(lesson, title):
    return next(scene for scene in ALL[lesson].scenes if scene.title["en"] == title)


def texts_of(scene):
    exercise = scene.script.exercise
    asked = [exercise.ask, exercise.hint, *getattr(exercise, "options", ())] if exercise else []
    return [text for text in (scene.title, scene.text, *asked, scene.speaker_notes) if text]


def said(scene, language):
    return "\n".join(in_language(text, language) for text in texts_of(scene))


@pytest.mark.parametrize("name", ALL)
def test_the_languages_agree_on_numbers_terms_and_pauses(name):
    assert len({scene.title["en"] for scene in ALL[name].scenes}) == len(ALL[name].scenes)
    for scene in ALL[name].scenes:
        assert all(set(text) == set(LANGUAGES) and all(text.values()) for text in texts_of(scene))
        for pattern in (DECIMAL, LIVE_NUMBER, r"term:([\w-]+)"):
            english, *others = (set(re.findall(pattern, said(scene, code))) for code in LANGUAGES)
            assert others == [english, english], scene.title
        assert set(re.findall(r"term:([\w-]+)", said(scene, "en"))) <= set(terms())
        assert {each for each, _ in LIVE_NUMBER.findall(said(scene, "en"))} <= {*QUANTITIES, "results"}
        for code in LANGUAGES:
            assert len(parts_of(in_language(scene.text, code))) - 1 == scene.lines_to_come(code)


LONG, ANIMALS = softmax([2, 1, 3])[2], softmax([2, 1, 0.1, 0.5])
# Each number that a text writes out, unless it is one that its scene was given.
WRITTEN_OUT = {
    "Why the exponential?": [math.e],
    "Exponential": [math.e],
    'Why "soft"?': [softmax([5, 2, -1]).round(3).sum()],
    "Why not just square the errors?": [0.2**2 + 0.2**2 + 0.4**2, 0.4**2 + 0.4**2],
    "From a logit to the loss": [1 / LONG, LONG, 1 / 0.665],
    "A pair that does not match": [1 - expit(-5), (1 - expit(-5)) ** 2 * expit(-5)],
    "First, make them positive": [math.e, math.e**2, math.e**2 + math.e + 1],
    "Another loss: squared errors": [0.5**2, 0.4**2, 0.1**2, (0.5**2 + 0.4**2 + 0.1**2) / 2],
    # The hint's two shares, which a test of the window drags the bars to.
    "Wrong, yet cheaper": [0.4, 0.45],
    "Slopes multiply": [softmax([2, 1, 3])[0] * LONG, 1 / LONG, softmax([2, 1, 3])[0]],
    "How the hidden weights learn": [0.3, 0.2, 2 * 0.3 - 0.2],
    "Where logits come from": [2.5, 2 * 1 - 1 * 3 + 2.5],
    # Its code is run below.
    "Softmax in numpy": [0.1, 0.5, *ANIMALS],
    "A training step in numpy": [0.1, math.log(3), -math.log(softmax([-0.2, 0.4, -0.2])[1])],
}


@pytest.mark.parametrize("name", ALL)
def test_every_written_number_is_given_or_worked_out_here(name):
    for scene in ALL[name].scenes:
        script = msgspec.json.encode(scene.script.steps, enc_hook=spelt_out).decode()
        given = [*scene[LOGITS].z, *scene[BATCH].values.values.flat] if scene.states.changed else []
        given += map(
            float, re.findall(DECIMAL, script + str(getattr(scene.script.exercise, "conditions", "")))
        )
        for text in re.findall(DECIMAL, said(scene, "en")):
            values = WRITTEN_OUT.get(scene.title["en"], [])
            rounded = {f"{value:.{len(text.partition('.')[2])}f}" for value in values}
            assert text in rounded or float(text) in given, (scene.title["en"], text)


def test_the_code_prints_what_the_course_says(capsys):
    first, second = (titled("course", title) for title in ("Softmax in numpy", "A training step in numpy"))
    (task, solution), (loop, update) = (
        [last_code([part]) for part in parts_of(s.text["en"])] for s in (first, second)
    )
    program = task.replace("def softmax(z):\n    return ...\n", solution) + loop.replace("    ...\n", update)
    exec(program, {})
    animals, large, *losses = capsys.readouterr().out.splitlines()
    assert f"# {animals}" in task and f"# {losses[0]}, {losses[1]}, ..." in loop
    assert float(large.strip("[]").split()[0]) == first.script.exercise.given
    assert float(losses[3]) == second.script.exercise.given


def test_the_lecture_is_75_minutes_of_pictures_with_few_words():
    assert (sum(scene.minutes for scene in LECTURE), 40 <= len(LECTURE) <= 50) == (75, True)
    assert all(scene.speaker_notes and scene.cards != () for scene in LECTURE)
    assert (LECTURE[0].page, LECTURE[-2].page) == ("digits", "next-word")
    for scene in LECTURE:
        words = re.findall(
            r"[A-Za-z'-]{2,}", re.sub(r"\$+[^$]*\$+|\(term:.*?\)|\{\{.*?\}\}", "", scene.text["en"])
        )
        assert len(words) <= 40, scene.title["en"]


def test_each_chapter_of_the_course_takes_about_a_quarter_of_an_hour():
    for _, span in ALL["course"].lesson.chapters():
        scenes = [ALL["course"].scenes[k] for k in span]
        assert 11 <= sum(scene.minutes for scene in scenes) <= 18
        assert any(scene.script.exercise for scene in scenes)
        assert all("Why" in parts_of(scene.text["en"])[-1] for scene in scenes if scene.script.exercise)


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


@pytest.mark.parametrize("name", ["lecture", "course"])
def test_no_term_is_used_before_it_is_defined(name):
    # The student is told at the start that they need to know what a derivative is.
    defined, early = {"derivative"}, []
    for scene in ALL[name].scenes:
        defined |= set(re.findall(r"\*\*\[[^]]*\]\(term:([\w-]+)\)\*\*", scene.text["en"]))
        text = re.sub(
            r"\(term:.*?\)|\{\{.*?\}\}|```.*?```",
            "",
            said(replace(scene, speaker_notes=""), "en"),
            flags=re.S,
        )
        early += [(scene.title["en"], each.term) for each in mentions(text, "en") if each.term not in defined]
    assert early == []


def test_each_term_has_a_few_sentences_a_formula_and_a_view():
    assert len(terms()) >= 40
    for name, term in terms().items():
        assert term.view in TOPICS[term.page].views
        for code in LANGUAGES:
            words, formula = term.definition[code].split("\n\n")
            assert 2 <= len(re.findall(r"\.(?: |$)|。", words)) <= 4, (name, code)
            assert formula.startswith("$$"), (name, code)
            assert mentions(term.spellings[code].split(",")[0], code)[0].term == name


def test_a_longer_term_hides_the_shorter_ones_in_it():
    assert [each.term for each in mentions("The cross-entropy of classic losses", "en")] == [
        "cross-entropy",
        "loss",
    ]
    assert [each.term for each in mentions("平方损失和交叉熵", "zh")] == ["squared-loss", "cross-entropy"]


def test_the_overfitted_network_does_get_worse_on_new_points():
    experiment = titled("course", "Learning too well").experiment
    history = finish(Run(experiment).reach(experiment)).experiment.history.values
    (*_, train_loss, test_loss), accuracy = history[:, :5].T, history[:, -1]
    assert train_loss[-1] < 0.05 and accuracy[-1] < accuracy[test_loss.argmin()] - 0.05
