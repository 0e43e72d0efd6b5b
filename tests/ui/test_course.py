import pytest
from PySide6.QtWidgets import QApplication, QListWidget

from explorer.lessons.document import Document
from explorer.lessons.glossary import terms
from explorer.lessons.library import open_lesson, opening_scene
from explorer.lessons.script import Quiz
from explorer.text import LANGUAGES
from explorer.ui.cards.training.confusion_chart import ConfusionChart
from explorer.ui.files.progress_store import progress_path
from explorer.ui.lessons.glossary import Glossary
from explorer.ui.live.terms import TermLine
from explorer.ui.shell.application import Launch
from tests.lessons.facts import facts
from tests.lessons.facts.solving import typing
from tests.ui.painting import Painting

SOLUTIONS = facts("course", "SOLUTIONS")


def test_every_exercise_can_be_solved_and_then_explains_itself(start):
    user = start(lesson="course")
    while user.read("scene-title") != "What you solved":
        if user.scene.script.exercise:
            assert not user.document.is_solved and "Why:" not in user.hears("scene-text")
            SOLUTIONS[user.read("scene-title")](user)
            assert user.document.is_solved and "Why" in user.hears("scene-text"), user.read("scene-title")
        user.press("PgDown")
    assert f"Solved: {len(SOLUTIONS)} of {len(SOLUTIONS)}" in user.hears("scene-text")
    assert "|✓|1 · Scores become probabilities|6 / 6|" in user.hears("scene-text")


def test_in_float32_the_naive_softmax_fails_only_at_the_second_shift(start):
    user = start(lesson="course")
    user.go_to([scene.title["en"] for scene in user.document.scenes].index("How large is too large?"))
    for logit, fails in (("82.000", False), ("102.000", True)):
        user.press("PgDown")
        user.wait(lambda logit=logit: user.numbers("naive")["z + c"][0] == logit)
        assert ("nan" in str(user.numbers("naive")).lower()) == fails
        assert "0.665" in str(user.numbers("stable"))


def test_the_warning_of_an_open_question_goes_when_the_answer_comes(start):
    user = start(lesson="course")
    user.go_to(1)
    user.press("PgDown")
    notice = user.find("notice")
    assert "still open" in notice.text()
    user.press("PgDown")
    assert not user.scene.script.is_asking and not notice.isVisible()


def test_the_right_option_is_not_always_in_one_place():
    quizzes = [s.script.exercise for s in open_lesson("course").scenes if isinstance(s.script.exercise, Quiz)]
    assert min(sum(quiz.right == place for quiz in quizzes) for place in range(3)) >= 2


def launched(start):
    return start(launch=Launch(Document(opening_scene()), is_plain=True))


def test_the_course_is_offered_and_then_remembered(start):
    user = launched(start)
    assert user.read("offer").startswith("New to softmax?") and user.read("typed-0") == "2.00"
    user.click("Start the course")
    user.go_to(2)
    user.type("answer", "11.11")
    user.press("PgDown")
    user.type("typed-0", "3")
    assert user.window.close(), "nothing is asked, since nothing is lost"
    user = launched(start)
    user.click("Continue the course")
    assert (user.read("scene-title"), user.read("typed-0")) == ("Then, share out the total", "3.00")
    assert user.document.at(2).is_solved


def test_the_place_is_kept_without_a_proper_exit_and_damage_is_told(start, launch):
    user = start()
    user.choose("Lessons", "Course: learn by yourself")
    user.go_to(7)
    user.elapse(2.1)
    user.wait(lambda: launch("course").document.position == 7)
    user.window.close()
    progress_path("course").write_text("damaged")
    user = start()
    user.choose("Lessons", "Course: learn by yourself")
    assert "course.unreadable" in user.read("notice") and user.read("scene-title") == "Start here"


def test_an_edited_course_is_asked_about(start):
    user = start()
    user.choose("Lessons", "Course: learn by yourself")
    user.press("Ctrl+L")
    user.type("Title", "Mine")
    assert not user.window.close()


def test_the_lab_ends_with_what_was_solved(start):
    user = start(lesson="lab")
    user.go_to(10)
    typing(user.scene.script.exercise.given)(user)
    user.go_to(22)
    assert "Right at the first attempt: 1 of 21" in user.hears("scene-text")
    assert "|○|Networks|1 / 2|" in user.hears("scene-text")


def test_practice_goes_on_and_is_left_without_a_question(start):
    user = start()
    user.choose("Lessons", "Practice", "A logit from weights")
    for solved in range(1, 4):
        typing(user.scene.script.exercise.given)(user)
        assert user.find("Go to a scene").label == f"Solved: {solved} of {solved}"
        user.press("PgDown")
    assert user.window.close()


def test_the_code_can_be_copied(start):
    user = start(lesson="course")
    user.go_to(next(k for k, scene in enumerate(user.document.scenes) if "import numpy" in str(scene.text)))
    user.click("Copy the code")
    assert QApplication.clipboard().text().startswith("import numpy as np\n")


def test_a_term_in_a_card_opens_the_glossary_by_mouse_and_by_menu(start):
    user = start()
    line = user.find("card-scores").findChild(TermLine)
    user.click(line, dict(line.terms())["logit"].center().toPoint())
    assert (user.read("term"), user.hears("definition")[:13]) == ("Logit", "The raw score")
    user.click("Close")
    user.choose("menu-loss", "Glossary: Cross-entropy")
    user.click("See it in the app")
    assert (user.scene.page, user.scene.view, user.visible(Glossary)) == ("loss", "compare", [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_of_training_are_underlined_where_a_beginner_first_meets_them(start, language):
    user = start(page="weights", language=language)
    places = {term: (line, box) for line in user.visible(TermLine) for term, box in line.terms()}
    assert {"weight", "gradient-descent", "epoch", "learning-rate", "penalty"} <= set(places)
    line, box = places["learning-rate"]
    user.click(line, box.center().toPoint())
    assert user.read("term") == terms()["learning-rate"].name[language]


def test_a_term_in_a_lesson_opens_by_keyboard_and_the_lesson_is_one_click_away(start):
    user = start(lesson="course")
    user.go_to(1)
    user.find("scene-text").setFocus()
    user.press("Right")
    user.press("Return")
    assert user.read("term") == "Model"
    user.focus(user.visible(Glossary)[0])
    user.press("Return")
    assert user.scene.page == "weights"
    user.click("Back to the lesson")
    assert user.find("card-scores") and not user.window.store.document.is_improvised


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_is_set_whole(start, language):
    user = start(language=language)
    user.press("G")
    entries, definition = user.visible(QListWidget)[0], user.find("definition")
    for row in range(len(terms())):
        entries.setCurrentRow(row)
        assert (definition.type_size, [block.faults for block in definition.blocks]) == (22, [[]])


def test_the_click_that_reveals_the_recalls_paints_them(start):
    user = start(lesson="course")
    user.go_to([scene.title["en"] for scene in user.document.scenes].index("Recall: how many were found?"))
    user.settle()
    chart = user.visible(ConfusionChart)[0]
    assert "33%" not in Painting(chart).texts
    SOLUTIONS["Recall: how many were found?"](user)
    user.settle()
    assert "33%" in Painting(chart).texts
