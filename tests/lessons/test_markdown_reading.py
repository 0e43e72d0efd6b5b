"""What Markdown means as a lesson, and what an author is told about a mistake."""

import math

import pytest

from explorer.lessons.markdown import read_markdown
from explorer.lessons.prose import parts_of
from explorer.lessons.script import Asked, Condition, Question, Quiz
from explorer.lessons.steps import Step
from explorer.messages import InputError
from explorer.topics.loss.batch import BATCH
from explorer.topics.next_word.state import SAMPLER
from explorer.topics.softmax.logits import LOGITS


def block(kind, *lines):
    return "\n".join([f"```{kind}", *lines, "```", ""])


def scene_of(*pieces):
    (scene,) = read_markdown("## A scene\n" + "\n".join(pieces), "notes.md").scenes
    return scene


ANIMALS = block("explorer", "logits: {cat: 2, dog: 1}")


@pytest.mark.parametrize(
    ("text", "title", "scenes"),
    [
        ("Just words.", "notes", [("", "", "Just words.")]),
        ("a\n\n---\n\nb\n\n---\n\n## C\nc", "notes", [("", "", "a"), ("", "", "b"), ("", "C", "c")]),
        ("# T\nt\n## A\na\n## B\nb", "T", [("", "T", "t"), ("", "A", "a"), ("", "B", "b")]),
        ("# T\n## C\n### A\na\n## D\nd", "T", [("C", "A", "a"), ("D", "D", "d")]),
        ("---\ntitle: T\nauthor: [x]\n---\n# C\n## A\na", "T", [("C", "A", "a")]),
        ("Title\n=====\n\nA\n---\na", "Title", [("", "A", "a")]),
        (
            "---\n\nNote: no front matter\n\n---\nb",
            "notes",
            [("", "", "Note: no front matter"), ("", "", "b")],
        ),
        ("# A\n```python\n# a comment\n---\n```", "A", [("", "A", "```python\n# a comment\n---\n```")]),
        ("# A\n$$\na\n=\nb\n$$", "A", [("", "A", "$$\na\n=\nb\n$$")]),
        ("# A\n> ## quoted", "A", [("", "A", "> ## quoted")]),
        ("# A\n::: notes\n## aside\n:::\n---\nb", "A", [("", "A", ""), ("", "", "b")]),
        ("# The set {1, 2}", "The set {1, 2}", [("", "The set {1, 2}", "")]),
    ],
)
def test_ordinary_markdown_has_scenes_and_chapters(text, title, scenes):
    lesson = read_markdown(text, "folder/notes.md")
    assert lesson.title == title
    assert [(scene.chapter, scene.title, scene.text) for scene in lesson.scenes] == scenes
    assert all(scene.cards == () for scene in lesson.scenes)


def test_a_heading_can_give_an_id():
    lesson = read_markdown("## A {#first .unnumbered}\n## B\n## B", "notes.md")
    assert [(scene.title, scene.id) for scene in lesson.scenes] == [
        ("A", "first"),
        ("B", "B"),
        ("B", "B (2)"),
    ]


def test_a_file_as_people_save_it_is_the_same_lesson():
    clean = f"---\ntitle: T\n---\n\n## A\n\n{ANIMALS}\nOne\n\n. . .\n\nTwo\n\n::: notes\nSay\n:::\n"
    for ending in ("\r\n", " \r\n", "  \n", "\t\n"):
        assert read_markdown("\ufeff" + clean.replace("\n", ending), "a.md") == read_markdown(clean, "a.md")


def test_values_mean_what_their_keys_need():
    scene = scene_of(block("explorer", "logits: {no: 1e-3, 1.10: −2, null: -inf, on: 010}", "true-class: on"))
    logits = scene[LOGITS]
    assert (logits.names, logits.target) == (("no", "1.10", "null", "on"), 3)
    assert logits.z.tolist() == [0.001, -2, -math.inf, 10]


def test_the_page_follows_from_the_view_the_cards_or_the_numbers():
    lines = ("view: chain-rule", "cards: [scores, push]", "batch: [[0.5, 0.5]]", "data: moons")
    assert [scene_of(block("explorer", line)).page for line in lines] == [
        "gradient",
        "gradient",
        "loss",
        "boundaries",
    ]


def test_short_keys_set_the_states_of_their_page():
    batch = scene_of(
        block("explorer", "true-class: [b, a]", "classes: [a, b]", "batch: [[0.9, 0.1], [0.4, 0.6]]")
    )
    assert batch[BATCH].targets.values.tolist() == [[0, 1], [1, 0]]
    assert scene_of(block("explorer", "page: next-word", "temperature: 0.5"))[SAMPLER].temperature == 0.5
    run = scene_of(block("explorer", "epoch: 5", "settings: {learning-rate: 1e-3}", "data: moons")).experiment
    assert (run.data.recipe.name, run.settings.learning_rate, run.epoch, run.checkpoint) == (
        "moons",
        0.001,
        5,
        None,
    )


def test_defaults_hold_unless_a_scene_says_otherwise():
    front = "---\ndefaults: {hide: [examples, strip], minutes: 2}\n---\n"
    first, second = read_markdown(
        f"{front}## A\n## B\n{block('explorer', 'show: strip', 'minutes: 1')}", "a.md"
    ).scenes
    assert (first.script.hidden_controls, first.minutes) == (("examples", "strip"), 2)
    assert (second.script.hidden_controls, second.minutes) == (("examples",), 1)


def test_a_click_belongs_to_the_pause_straight_before_it():
    with_pause = block("click", "logits: {dog: 3}", "light: [class dog, card loss]")
    scene = scene_of(
        ANIMALS, "One", ". . .", with_pause, "Two", block("click", "reveal: loss"), ". . .", "Three"
    )
    assert scene.script.steps == (
        Step(line=True, actions={"logits": {"1": 3}}, light=("class 1", "card loss")),
        Step(reveal=("loss",)),
        Step(line=True),
    )
    assert scene.after_clicks(1)[LOGITS].z.tolist() == [2, 3]
    assert scene.text.split() == ["One", ".", ".", ".", "Two", ".", ".", ".", "Three"]


@pytest.mark.parametrize("fence", ["```", "~~~", "````"])
def test_dots_in_code_are_no_pause(fence):
    scene = scene_of(f"{fence}text\n. . .\n{fence}", ". . .", "After")
    assert len(scene.script.steps) == len(parts_of(scene.text)) - 1 == 1


def test_each_kind_of_question():
    def exercise(*lines):
        return scene_of(ANIMALS, block("question", *lines)).script.exercise

    assert exercise("find: probability dog", "ask: How likely?") == Question(
        Asked("probability", 1), ask="How likely?"
    )
    assert exercise("answer: 1e-2", "tolerance: 0") == Question(given=0.01, tolerance=0)
    assert exercise("options:", "- wrong: no", "  why: Because", "- right: 1.0") == Quiz(
        ("no", "1.0"), 1, reasons=("Because",)
    )
    assert exercise("goal: [loss <= 0.2, 1 ≤ temperature ≤ 2, logit dog = 1]").conditions == (
        Condition(Asked("loss"), at_most=0.2),
        Condition(Asked("temperature"), 1, 2),
        Condition(Asked("logit", 1), 1, 1),
    )


def test_an_answer_is_covered_without_a_click_for_it():
    assert "loss" in scene_of(ANIMALS, block("question", "find: loss")).cover.ids


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (block("explorer", "page: softmax", "crads: [scores]"), 3, "Did you mean 'cards'?"),
        (block("explorer", "cards:", "  - scores", "  - shars"), 4, "Did you mean 'shares'?"),
        (block("explorer", "example: four-animal"), 2, "Did you mean 'four-animals'?"),
        (block("explorer", "true: 1"), 2, "Did you mean 'true-class'?"),
        (block("explorer", "set:", "  softmax:", "    precision: flaot32"), 4, "Did you mean 'float32'?"),
        (block("explorer", "data: {name: mons}"), 2, "Did you mean 'moons'?"),
        (block("explorer", "data: moons", "settings:", "  activation: rleu"), 4, "Did you mean 'relu'?"),
        (block("explorer", "logits: {cat: 2, dog: one}"), 2, "'one' is not a number"),
        (block("explorer", "logits: {cat: 2, cat: 1}"), 2, "'cat' is given twice"),
        (block("explorer", "logits: {cat:2, dog:1}"), 2, "space after the colon"),
        (block("explorer", "logits: [2, 1", "cards: []"), 2, "not valid YAML"),
        (block("explorer", "page: softmax", "temperature: -1"), 3, "temperature"),
        (block("explorer", "page: softmax", "epoch: 3"), 3, "no model to train"),
        (block("explorer", "hide: &a [data]", "show: *a"), 2, "aliases"),
        (block("explorer", "logits: " + "[" * 100_000), 2, "nested at most 12"),
        (block("explorer", "data: {name: moons, points: 1e9}"), 2, "100,000"),
        (block("exploer", "page: loss"), 1, "Did you mean 'explorer'?"),
        ("text\n\n```explorer\npage: loss\n", 3, "needs a line with ```"),
        (ANIMALS + ANIMALS, 4, "only one block"),
        (ANIMALS + block("click", "reveal: loss", "logits: {dgo: 3}"), 6, "Did you mean 'dog'?"),
        (ANIMALS + block("click", "logits: {2: 3}"), 5, "no number 2"),
        (ANIMALS + block("click", "reveal: loss", "train: 5"), 6, "cannot be taken"),
        (ANIMALS + block("click", "light: clas 0"), 5, "Did you mean 'class'?"),
        (ANIMALS + block("click", "light: class 5"), 5, "class 5"),
        (block("explorer", "problem: probabilty"), 2, "Did you mean 'probability'?"),
        (block("question", "find: probabilty 0"), 2, "Did you mean 'probability'?"),
        (block("question", "find: loss", "answer: 2"), 3, "cannot go with"),
        (block("question", "answer: 2", 'ask: "$\\frac{1}{2}$"'), 3, "single quotes around LaTeX"),
        (block("question", "answer: 2", "ask: Predict: what?"), 3, "single quotes"),
        (block("question", "options: [a, b]"), 2, "Exactly one"),
        (block("question", "goal: loss < 1"), 2, "Write a condition"),
        ("One\n\nA [logit](term:logti).", 3, "Did you mean 'logit'?"),
        ("One\n\nIt is {{probabilty 0}}.", 3, "Did you mean 'probability'?"),
        ("---\nauthor: me\ntitel: T\n---\nText", 3, "Did you mean 'title'?"),
        ("Text\n\n::: notes\nSay", 3, "need a line with :::"),
        ("# A\n" * 501, 501, "at most 500 scenes"),
        (". . .\n" * 101, 101, "at most 100 clicks"),
        ("\n", 1, "nothing to show"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_named_with_its_file_and_line(text, line, words):
    with pytest.raises(InputError) as refusal:
        read_markdown(text, "notes.md")
    assert str(refusal.value).startswith(f"notes.md, line {line}: ")
    assert words in str(refusal.value)
