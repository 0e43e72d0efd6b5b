"""Typing an answer or a number: how it is read is shown, and what was typed is not erased."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.lessons.progress import Answer
from explorer.topics.softmax.logits import LOGITS
from tests.ui.scenes import steps


def asking_for(number):
    exercise = {"kind": "predict", "ask": "How much?", "given": number, "tolerance": 0.005}
    return {"text": "Look\n\n. . .\n\nWhy", **steps({"line": True}, exercise=exercise)}


def type_without_enter(user, text):
    field = user.find("answer")
    field.setFocus()
    QTest.keyClicks(field, text)
    user.settle()
    return field


def has_red_border(field):
    picture = field.grab().toImage()
    return field.look.colours.warning in [picture.pixelColor(picture.width() // 2, y) for y in range(3)]


def is_shown(user, name):
    return any(widget.objectName() == name for widget in user.visible())


def test_the_reading_and_its_value_show_before_the_answer_is_marked(lesson):
    user = lesson(asking_for(0.25))
    field = type_without_enter(user, "0,5(1-0,5")
    assert user.read("answer-reading") == "A bracket is still open"
    assert not has_red_border(field)
    type_without_enter(user, ")")
    assert user.read("answer-reading") == "Read as 0.5 × (1 − 0.5) = 0.25"
    assert user.hears(field) == user.read("answer-reading")
    assert user.document.answer is None
    user.click("Check")
    assert user.document.answer == Answer("0,5(1-0,5)", True, 1)
    assert user.read("feedback").startswith("✓")


def test_two_readings_are_offered_and_cost_no_attempt(lesson):
    user = lesson(asking_for(1.386))
    user.type("answer", "-ln 1/4")
    assert user.read("answer-reading") == "Which do you mean?"
    assert user.read("answer-reading-0") == "−ln(1)/4 = 0"
    assert user.read("answer-reading-1") == "−ln(1/4) ≈ 1.38629"
    assert user.document.answer is None
    user.click("answer-reading-1")
    assert user.document.answer == Answer("−ln(1/4)", True, 1)
    assert user.read("answer") == "-ln 1/4"
    assert not is_shown(user, "answer-reading-0")


def test_the_other_reading_can_be_chosen_afterwards_from_the_keyboard(lesson):
    user = lesson(asking_for(1.386))
    user.type("answer", "1386/1,000")
    user.click("answer-reading-0")
    assert user.read("feedback").startswith("✗")
    for key in ("Return", "Tab", "Tab", "Tab", "Return"):
        user.press(key)
    assert user.document.answer == Answer("1386/1000", True, 2)


def test_in_spanish_a_decimal_comma_needs_no_question(lesson, start, tmp_path):
    lesson(asking_for(1.386)).leave()
    user = start(lesson=tmp_path / "l.softmax", language="es")
    user.type("answer", "1,386")
    assert user.document.answer == Answer("1.386", True, 1)
    assert user.read("answer") == "1,386"


def test_a_dead_key_makes_a_power(lesson):
    user = lesson(asking_for(0.368))
    field = type_without_enter(user, "e")
    composed = QInputMethodEvent()
    composed.setCommitString("⁻")
    QApplication.sendEvent(field, composed)
    type_without_enter(user, "1")
    assert user.read("answer-reading") == "Read as e^(−1) ≈ 0.367879"


def test_a_refused_answer_stays_and_its_red_border_goes_with_its_problem(lesson):
    user = lesson(asking_for(1), asking_for(2))
    field = user.find("answer")
    user.type(field, "2 3")
    assert (field.text(), has_red_border(field), user.document.answer) == ("2 3", True, None)
    user.press("Backspace")
    assert (field.text(), has_red_border(field)) == ("2 ", False)
    user.type(field, "2 3")
    # The first click warns of the open question, the second answers it, and the third leaves it.
    for _ in range(3):
        user.press("PgDown")
    assert (user.read("answer"), has_red_border(user.find("answer"))) == ("", False)
    assert not is_shown(user, "answer-reading")


def test_a_draft_is_neither_marked_nor_lost_while_the_student_does_something_else(lesson):
    user = lesson(asking_for(1))
    type_without_enter(user, "1+")
    user.type("typed-0", "3")
    user.resize(1920, 1080)
    assert user.read("answer") == "1+"
    user.window.setFocus()
    QTest.keyClick(user.window, Qt.Key.Key_2)
    assert user.read("answer") == "1+2"
    user.resize(1600, 900)
    assert user.read("answer-reading") == "Read as 1 + 2 = 3"
    assert user.document.answer is None


def test_the_same_answer_twice_is_one_attempt_and_the_next_replaces_it(lesson):
    user = lesson(asking_for(1))
    user.type("answer", "3")
    user.press("Return")
    assert user.document.answer.attempts == 1
    type_without_enter(user, "4")
    assert user.read("answer") == "4"
    assert not is_shown(user, "feedback")


def test_another_class_is_not_called_an_index(lesson):
    exercise = {"kind": "predict", "quantity": {"name": "probability", "index": 2}}
    user = lesson(steps({"reveal": ["softmax"]}, exercise=exercise))
    user.type("answer", "e/(e^2+e+1)")
    assert user.read("feedback").strip() == "✗ That is the answer for another class."


@pytest.mark.parametrize("leave", ["Tab", "Esc"])
def test_a_number_field_keeps_refused_text_until_it_is_left(start, leave):
    user = start()
    field = user.find("typed-0")
    before = field.text()
    user.type(field, "1.5.")
    assert (field.text(), has_red_border(field)) == ("1.5.", True)
    user.press(leave)
    assert (field.text(), has_red_border(field)) == (before, False)


def test_a_refused_number_can_be_corrected_in_place(start):
    user = start()
    user.type("typed-0", "–1.5.")
    user.press("Backspace")
    user.press("Return")
    assert user.scene[LOGITS].z[0] == -1.5
