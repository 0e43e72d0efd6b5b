"""Questions for Moodle, read and graded as its importer and its numerical question type do."""

import base64
import math
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from PySide6.QtGui import QImage
from scipy.special import softmax

from explorer.arrays import Frozen
from explorer.lessons.document import Document, Practice
from explorer.lessons.exercises import attempt_at
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.markdown.reader import read_markdown
from explorer.lessons.practice import kinds
from explorer.lessons.questions import measure
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Condition, Goal, Question, Quiz, Script, Variant
from explorer.lessons.steps import Step
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import States
from explorer.ui.files.moodle.bank import as_xml
from explorer.ui.files.moodle.convert import convert
from explorer.ui.files.moodle.export import practice_lesson
from explorer.ui.files.waiting import Wait
from explorer.ui.shell.application import Launch
from explorer.ui.style.language import Language

Z = [2.0, 1.0, 0.1]
ASKS_FOR_DOG = Scene(
    title="Dog",
    text="The first is {{logit 0}}, and the second has {{probability 1}}.\n\n. . .\n\n"
    "$$a = {{probability 1}}$$",
    cards=("scores", "softmax-way"),
    states=States({LOGITS: Logits(values=Frozen(Z))}),
    script=Script(
        steps=(Step(line=True, reveal=("softmax",)),),
        exercise=Question(Asked("probability", 1), 0.005, hint="Divide by $\\sum_k e^{z_k}$."),
    ),
)
GOAL = Scene(title="Be sure", script=Script(exercise=Goal((Condition(Asked("probability"), 0.9),))))


def asking(exercise, **rest):
    return Scene(**{"title": "T", "cards": (), "script": Script(exercise=exercise)} | rest)


def exported(*scenes, title="Week 1", language="en"):
    conversion = convert(Lesson(title, with_ids(scenes)), Language(language), Wait())
    return ElementTree.fromstring(as_xml(conversion.questions)), conversion.left_out


def questions_in(quiz):
    return [each for each in quiz if each.get("type") != "category"]


def page(element, tag):
    return BeautifulSoup(element.findtext(f"{tag}/text"), "html.parser")


def graded(question, typed):
    """The marks and the feedback of the first answer whose tolerance takes in the number."""
    for answer in question.findall("answer"):
        if abs(typed - float(answer.findtext("text"))) <= float(answer.findtext("tolerance")):
            return float(answer.get("fraction")), page(answer, "feedback").text
    return 0, ""


def test_a_number_is_graded_with_its_tolerance_and_its_slips_are_named(qapp):
    (question,) = questions_in(exported(ASKS_FOR_DOG)[0])
    right = softmax(Z)[1]
    assert question.get("type") == "numerical"
    assert graded(question, right + 0.0049) == graded(question, right - 0.0049) == (100, "")
    assert graded(question, right + 0.0051) == (0, "")
    marks, feedback = graded(question, math.e)
    assert marks == 0 and "divide" in feedback.lower()
    assert page(question, "generalfeedback").text == rf"\[a = {right:.3f}\]"
    assert page(question, "hint").text == r"Divide by \(\sum_k e^{z_k}\)."


def test_the_cards_come_as_pictures_with_the_answer_covered(qapp):
    (question,) = questions_in(exported(ASKS_FOR_DOG)[0])
    asked = page(question, "questiontext")
    assert "The first is 2.00, and the second has ?." in asked.text
    assert "0.242" not in str(asked)
    files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in question.iter("file")}
    assert [image["src"] for image in asked("img")] == list(files) and len(files) == 2
    for image in asked("img"):
        assert QImage.fromData(base64.b64decode(files[image["src"]])).width() == 2 * int(image["width"])
    assert "0.1" in asked.img["alt"]


def test_a_choice_has_each_options_reason_in_the_chosen_language(qapp):
    quiz = Quiz(("$a<b$", {"en": "Yes", "es": "Sí"}), right=1, reasons=({"en": "No.", "es": "Pues no."},))
    (question,) = questions_in(exported(asking(quiz), language="es")[0])
    answers = [
        (page(each, ".").text, each.get("fraction"), page(each, "feedback").text)
        for each in question.findall("answer")
    ]
    assert question.get("type") == "multichoice"
    assert answers == [(r"\(a<b\)", "0", "Pues no."), ("Sí", "100", "")]


def test_an_authors_words_stay_text(qapp):
    words = r"<script>x</script> ]]> & \$\$ a\_\_\_\_\_b @@PLUGINFILE@@ [link](https://example.org) `<b>`"
    scene = asking(Question(given=1, ask=words), title="a<b\x00", note=r"\(x\)")
    quiz, _ = exported(scene, title="/In/out/")
    (question,) = questions_in(quiz)
    asked = page(question, "questiontext")
    assert "<script>x</script> ]]> & $$ a_____b @@PLUGINFILE@@ link <b>" in asked.text
    assert {tag.name for tag in asked()} == {"p", "span", "code"}
    assert not re.search(r"\$\$|\\\(|_____|@@", question.findtext("questiontext/text"))
    assert "<" not in question.findtext("name/text")
    names = re.split("(?<!/)/(?!/)", quiz.findtext("question/category/text"))
    assert [name.replace("//", "/").strip() for name in names] == ["$course$", "top", "/In/out/"]


def test_formulas_bring_their_colours_and_the_lessons_own_commands(qapp):
    defining = Scene(title="Notation", text=r"$\newcommand{\R}{x}$")
    quiz, _ = exported(defining, asking(Question(given=1, ask=r"\(\textcolor{class1}{\R}\)")))
    asked = page(questions_in(quiz)[0], "questiontext").text
    assert re.match(r"\\\(\\newcommand\{\\R\}\{x\}\\\)\\\(\\textcolor\{#[0-9a-f]{6}\}\{\\R\}\\\)", asked)


@pytest.mark.parametrize(
    ("keys", "quantity", "given"),
    [
        ("temperature: 2", "probability 0", ["Work out: Probability (A)", "Temperature: 2"]),
        ("temperature: 2", "logit 0", ["Work out: "]),
        ("page: weights\nview: one-update", "updated-weight 0", ["Learning rate: "]),
    ],
)
def test_a_setting_that_the_answer_needs_is_stated(qapp, keys, quantity, given):
    lesson = read_markdown(f"## A\n```explorer\n{keys}\n```\n```question\nfind: {quantity}\n```", "a.md")
    (question,) = questions_in(exported(*lesson.scenes)[0])
    lines = [each.text for each in page(question, "questiontext")("p")][-1 - len(given) : -1]
    assert all(line.startswith(start) for line, start in zip(lines, given, strict=True))


def test_variants_are_further_questions_and_what_cannot_be_graded_is_named(qapp):
    with_variant = asking(Question(given=3, ask="1 + 2?", variants=(Variant("2 + 2?", 4),)))
    quiz, left_out = exported(with_variant, GOAL, asking(Question(given=math.inf)))
    first, second = questions_in(quiz)
    assert (graded(first, 3)[0], graded(second, 3)[0], graded(second, 4)[0]) == (100, 0, 100)
    assert [line.split(":")[0] for line in left_out] == ["2. Be sure", "3. T"]


def test_a_question_about_a_trained_model_has_the_windows_answer(start):
    user = start("boundaries")
    scene = asking(Question(Asked("accuracy-linear")), page="boundaries", states=user.scene.states)
    (question,) = questions_in(exported(scene)[0])
    shown = measure(Asked("accuracy-linear"), attempt_at(user.document, user.window.player.snapshot))
    assert float(question.findtext("answer/text")) == pytest.approx(shown)


def test_every_kind_of_practice_problem_has_a_category_and_a_solution(qapp):
    lesson = practice_lesson(Practice(seed=1), len(kinds()))
    quiz, left_out = exported(*lesson.scenes)
    assert not left_out
    assert len(quiz) == 2 * len(questions_in(quiz)) == 2 * len(kinds())
    for question in questions_in(quiz):
        assert page(question, "generalfeedback").text
        assert "$" not in page(question, "questiontext").text + page(question, "generalfeedback").text


def test_the_menu_exports_a_lesson_and_says_what_was_left_out(start, tmp_path):
    user = start(launch=Launch(Document.of(Lesson("L", with_ids([asking(Question(given=1)), GOAL])))))
    user.answers = [tmp_path / "quiz"]
    user.choose("Lessons", "For teachers", "Export the questions for Moodle…")
    assert len(questions_in(ElementTree.parse(tmp_path / "quiz.xml").getroot())) == 1
    assert "quiz.xml: 1." in user.last_box and "2. Be sure: A goal" in user.last_box

    user.answers = [2, tmp_path / "practice"]
    user.choose("Lessons", "For teachers", "Export Practice problems for Moodle…")
    assert len(questions_in(ElementTree.parse(tmp_path / "practice.xml").getroot())) == 2
