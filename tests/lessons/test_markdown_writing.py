"""Any lesson can be written as Markdown, and reads back the same."""

import contextlib
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, structs

from explorer.arrays import Frozen
from explorer.data.dataset import Dataset
from explorer.lessons.document import Document
from explorer.lessons.examples import examples, with_example
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.lesson import Lesson, impossible_steps_of, with_ids
from explorer.lessons.library import LESSONS, built_in, opening_scene, with_dataset
from explorer.lessons.markdown import block_for, read_markdown, write_markdown
from explorer.lessons.markdown.sections import tidy
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Condition, Goal, Question, Quiz, Script, Variant
from explorer.lessons.steps import Step
from explorer.messages import InputError
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.text import in_language, language_of
from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import States
from explorer.values import replace

FIXTURES = Path(__file__).parent.parent / "fixtures"


def in_one_language(value, language):
    """A value as a reader of one language meets it."""
    if isinstance(value, Scene):
        written_in = language_of(value.text, language)
        steps = [
            replace(each, line=each.shows_line_in(written_in), no_line_in=()) for each in value.script.steps
        ]
        value = replace(
            value,
            text=tidy(in_language(value.text, language)),
            speaker_notes=tidy(in_language(value.speaker_notes, language)),
            script=replace(value.script, steps=tuple(steps)),
        )
    if isinstance(value, Step):
        return value
    if isinstance(value, Struct):
        fields = structs.asdict(value).items()
        return replace(
            value,
            **{name: each if name == "views" else in_one_language(each, language) for name, each in fields},
        )
    if isinstance(value, States):
        return States({key: in_one_language(state, language) for key, state in value.changed.items()})
    if isinstance(value, dict) and "en" in value:
        return in_language(value, language)
    if type(value) is tuple:
        return tuple(in_one_language(each, language) for each in value)
    return value


def assert_reads_back(lesson, language="en"):
    text = write_markdown(lesson, language)
    found = in_one_language(read_markdown(text, "export.md"), language)
    expected = in_one_language(replace(lesson, pictures={}), language)
    for scene, original in zip(found.scenes, expected.scenes, strict=True):
        assert structs.asdict(scene) == structs.asdict(original)
    assert found == expected
    return text


@pytest.mark.parametrize("name", [*LESSONS, "practice", "glossary"])
def test_a_built_in_lesson_reads_back(name):
    text = assert_reads_back(built_in(name).lesson, "zh")
    assert "\ntext:" not in text and "bytes:" not in text


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("*.softmax")), ids=lambda path: path.name)
def test_a_file_from_an_earlier_release_reads_back(path):
    document = from_bytes(path.read_bytes())
    assert_reads_back(
        replace(document.lesson, scenes=with_ids(document.scenes or [document.scene.after_clicks(0)]))
    )


def test_the_examples_read_back():
    assert_reads_back(Lesson("Examples", with_ids(examples().values())), "es")


def test_own_points_and_trained_weights_read_back_and_the_points_are_written_once():
    rng = np.random.default_rng(0)
    scene = with_dataset(Scene(), Dataset(rng.normal(size=(80, 2)), rng.integers(2, size=80), ("no", "yes")))
    run = scene.experiment.at(3)
    trained = scene.with_experiment(finish(Run(run).reach(run)).experiment)
    assert trained.experiment.checkpoint
    text = assert_reads_back(Lesson("Mine", with_ids([scene, trained, scene]), is_test=True))
    assert text.count("coordinates:") == 1


PIECES = [
    "no",
    "1e-3",
    "null",
    "0",
    "1",
    "cat",
    "猫",
    " ",
    ": ",
    " #",
    "'",
    '"',
    "$\\frac{a}{b}$",
    "{#x}",
    "*",
    "[",
    "- ",
]
LINES = [
    "",
    "words",
    "  indented",
    "# Heading",
    "---",
    "===",
    ". . .",
    "```",
    "```click",
    "~~~",
    ":::",
    "::: notes",
    "$$",
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
paragraphs = st.lists(st.sampled_from(LINES) | words, max_size=6).map("\n".join)
numbers = st.floats(-1e6, 1e6)
asked = st.just(Asked("loss")) | st.builds(Asked, st.just("probability"), st.integers(0, 1))
steps = st.builds(
    Step,
    line=st.booleans(),
    reveal=st.sampled_from([(), ("loss",), ("exp", "sum")]),
    set=st.sampled_from([{}, {"softmax": {"temperature": 1e-3}}, {"logits": {"target": None}}]),
    actions=st.just({}) | st.builds(lambda z: {"logits": {"1": z}}, numbers),
    light=st.sampled_from([None, (), ("class 1",)]),
)
exercises = (
    st.none()
    | st.builds(Question, asked, ask=paragraphs, hint=words)
    | st.builds(Question, given=numbers, variants=st.tuples(st.builds(Variant, words, numbers)))
    | st.builds(Quiz, st.tuples(words, words), st.integers(0, 1), reasons=st.just(()) | st.tuples(words))
    | st.builds(Goal, st.tuples(st.builds(Condition, asked, numbers, st.none() | numbers)))
)
logits = st.builds(
    Logits, st.tuples(words, words), st.builds(Frozen, st.tuples(numbers, numbers)), st.integers(0, 1)
)
scenes = st.builds(
    Scene,
    title=st.just("") | words,
    chapter=st.just("") | words,
    id=st.just("") | words,
    text=paragraphs,
    speaker_notes=paragraphs,
    cards=st.sampled_from([None, (), ("scores", "loss")]),
    optional=st.booleans(),
    states=st.builds(lambda each: States({LOGITS: each}), logits),
    script=st.builds(Script, st.lists(steps, max_size=3).map(tuple), exercise=exercises).map(
        Script.with_answer_covered
    ),
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.just("") | words,
    st.lists(scenes.filter(lambda scene: not impossible_steps_of(scene)), min_size=1, max_size=2),
)
def test_any_lesson_reads_back(title, some_scenes):
    assert_reads_back(Lesson(title, with_ids(some_scenes)))


def test_a_damaged_lesson_is_refused_or_else_can_be_saved():
    rng = random.Random(0)
    lines = write_markdown(built_in("lab").lesson, "en").split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith("## ")]
    values = [
        "",
        "[]",
        "{}",
        "[[1], 2]",
        "{a: {b: c}}",
        "-1",
        "1e999",
        "9" * 30,
        "null",
        "x",
        "[null, null]",
        "\0",
    ]
    for _ in range(150):
        first = rng.randrange(len(starts) - 1)
        scene = lines[starts[first] : starts[first + 1]]
        index = rng.choice([k for k, line in enumerate(scene) if ":" in line])
        scene[index] = f"{scene[index].partition(':')[0]}: {rng.choice(values)}"
        lesson = None
        with contextlib.suppress(InputError):
            lesson = read_markdown("\n".join(scene), "a.md")
        if lesson:
            assert from_bytes(to_bytes(Document.of(lesson))).lesson == lesson


def test_the_block_for_the_screen_is_short():
    assert block_for(opening_scene(), card="scores").split("\n")[1:-2] == [
        "page: softmax",
        "cards: [scores]",
        "logits: {cat: 2, dog: 1, chick: 0.1, other: 0.5}",
    ]
    scene = opening_scene().showing("gradient", "chain-rule")
    scene = scene.having(LOGITS, Logits(("cat", "dog"), Frozen([2, 0.5]), 1))
    assert block_for(scene).split("\n")[1:-2] == [
        "page: gradient",
        "view: chain-rule",
        "logits: {cat: 2, dog: 0.5}",
        "true-class: dog",
    ]


def test_the_block_for_a_trained_run_names_its_epoch_and_no_weights():
    scene = with_example(Scene(), "overfitting")
    run = scene.experiment.reset().at(3)
    block = block_for(scene.with_experiment(finish(Run(run).reach(run)).experiment))
    assert "epoch: 3\n" in block and len(block) < 200
    pasted = read_markdown(block, "a.md").scenes[0].experiment
    assert (pasted.data, pasted.settings, pasted.epoch) == (run.data, run.settings, 3)


@pytest.mark.parametrize("page", TOPICS)
def test_the_block_for_each_view_and_example_shows_the_same(page):
    shown = [opening_scene().showing(page, view) for view in TOPICS[page].views]
    shown += [with_example(opening_scene(), name) for name, each in examples().items() if each.page == page]
    for scene in shown:
        block = block_for(scene)
        (pasted,) = read_markdown(block, "a.md").scenes
        assert pasted.is_on_view_of(scene) and len(block) < 400, block
        for key in scene.topic.keys_shown_in(scene.states):
            assert in_one_language(pasted[key], "en") == in_one_language(scene[key], "en")
