"""Writing a lesson by mouse and keyboard alone."""

import random
import re

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QListWidget, QPlainTextEdit

from explorer.lessons.authoring import with_exercise
from explorer.lessons.library import open_lesson
from explorer.lessons.script import Quiz
from explorer.lessons.steps import Step
from explorer.topics.registry import PAGES
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.lessons.editor.form import TextLine
from explorer.ui.lessons.exercise_bar import Option
from tests.ui.painting import Painting

LINES = [
    (r"$$P = {0} \times {1} \times {2} \approx {{{{likelihood}}}}$$", "Chances multiply."),
    (r"$$\ln P = \ln {0} + \ln {1} + \ln {2}$$", "The logarithm turns a product into a sum."),
    (r"$$-\ln P \approx {3} + {4} + {5}$$", "Flip the sign, and small is good."),
]
LIVE = [f"{{{{{name} {k}}}}}" for name in ("true-probability", "prediction-loss") for k in range(3)]


def write(user, name, words):
    """With no Enter at the end."""
    box = next(
        each
        for each in user.visible(QLineEdit) + user.visible(QPlainTextEdit)
        if name in (each.accessibleName(), each.objectName())
    )
    box.setFocus()
    if isinstance(box, QLineEdit):
        box.selectAll()
    QTest.keyClicks(box, words)
    user.settle()


def pick(user, name, place):
    entries = user.find(name, QListWidget)
    user.click(entries.viewport(), entries.visualItemRect(entries.item(place)).center())


def saved(user, path):
    user.answers = [path]
    user.press("Ctrl+S")
    user.focus()
    return open_lesson(path)


def exported(user, path, *options):
    user.answers = [options, path]
    user.choose("Lessons", "For teachers", "Save the lesson as PDF slides…")
    return PdfReader(path)


def test_a_derivation_is_written_saved_reopened_presented_and_exported(start, tmp_path):
    user = start(example="three-confidences")
    user.press("Ctrl+M")
    write(user, "Title", "Why minus the logarithm?")
    user.choose("Beside the text", "Only the true class counts")
    write(user, "Text", "A good model makes what really happened likely.")
    for formula, reason in LINES:
        user.click("Insert a pause: what follows waits for a click")
        write(user, "Text", formula.format(*LIVE))
        user.press("Return")
        write(user, "Text", reason)
    assert "2.996" in Painting(user.find("scene-text")).texts
    user.click("Notes")
    write(user, "Begins the chapter", "The cost of a mistake")
    write(user, "Speaker notes", "Ask the room first")
    saved(user, tmp_path / "mine.softmax")

    room = start(lesson=tmp_path / "mine.softmax")
    room.present()
    assert [card.id for card in room.visible(Card)] == ["curve"]
    for numbers in (["0.99", "0.5", "0.05", "0.025"], ["0.99", "0.5", "0.05"], ["0.010", "0.693", "2.996"]):
        room.press("Right")
        painted = [text for text in Painting(room.find("scene-text")).texts if text[0].isdigit()]
        assert painted[-len(numbers) :] == numbers
    room.press("Esc")
    deck = exported(room, tmp_path / "scenes.pdf")
    pages = [" ".join(page.extract_text().split()) for page in deck.pages]
    assert len(pages) == 2 and "Flip the sign" in pages[1] and "Ask the room" not in pages[1]
    chapter, [scene] = deck.outline
    assert (chapter.title, scene.title, deck.get_destination_page_number(scene)) == (
        "The cost of a mistake",
        "Why minus the logarithm?",
        1,
    )
    deck = exported(room, tmp_path / "clicks.pdf", "One page for each click", "With the speaker notes")
    pages = [" ".join(page.extract_text().split()) for page in deck.pages]
    assert ["Chances multiply" in page for page in pages] == [False, False, True, True, True]
    assert all(
        f"mistake {number}" in page and "Ask the room" in page for number, page in enumerate(pages[1:], 2)
    )


def test_what_is_on_screen_is_saved_and_typing_stays_with_its_scene(start, tmp_path):
    user = start()
    user.press("Ctrl+M")
    user.type("typed-0", "7")
    write(user, "Title", "First")
    user.click("Add this as a scene")
    write(user, "Text", "Second's words")
    user.click("Notes")
    write(user, "Minutes", "3")
    pick(user, "Scenes", 0)
    user.click("Move the scene down")
    write(user, "typed-1", "-4")
    second, first = saved(user, tmp_path / "two.softmax").scenes
    assert (first.title, first.text, first.minutes, first[LOGITS].z.tolist()[:2]) == ("First", "", 0, [7, -4])
    assert (second.text, second.minutes, second[LOGITS].z.tolist()[:2]) == ("Second's words", 3, [7, 1])
    assert not user.window.isWindowModified()
    assert "−4.00" in exported(user, tmp_path / "two.pdf").pages[2].extract_text()
    user.focus()
    user.press("Ctrl+Z")
    assert user.window.store.document.starting_scene[LOGITS].z[1] == 1


def train(user):
    user.click("Step")
    user.click("Step")


@pytest.mark.parametrize(
    ("page", "view", "action", "step"),
    [
        ("softmax", None, lambda u: u.type("typed-1", "4"), Step(actions={"logits": {"1": 4}})),
        (
            "softmax",
            None,
            lambda u: u.type("Temperature T", "0.2"),
            Step(set={"softmax": {"temperature": 0.2}}),
        ),
        ("softmax", None, lambda u: u.choose("Uncover", "Loss"), Step(reveal=("loss",))),
        (
            "gradient",
            None,
            lambda u: [u.click("Take a step") for _ in range(2)],
            Step(actions={"descend": 2}),
        ),
        ("boundaries", None, train, Step(train=2)),
        (
            "boundaries",
            None,
            lambda u: (u.type("Learning rate", "0.1"), train(u)),
            Step(settings={"learning_rate": 0.1}, train=2),
        ),
        ("network", "backpropagation", lambda u: u.press("S"), Step(set={"network": {"progress": 2}})),
        ("next-word", None, lambda u: u.click("Sample one"), Step(actions={"sample": 1})),
    ],
)
def test_a_click_is_recorded_by_doing_it(start_untrained, tmp_path, page, view, action, step):
    user = start_untrained(page, view=view)
    user.press("Ctrl+M")
    before = user.scene.chosen_states()
    user.click("Record a click")
    action(user)
    user.wait(lambda: user.window.player.animator.goal is None)
    after = user.scene.chosen_states(with_epoch=True)
    [scene] = saved(user, tmp_path / "click.softmax").scenes
    assert (
        scene.script.steps,
        scene.chosen_states(),
        scene.after_clicks(1).chosen_states(with_epoch=True),
    ) == (
        (step,),
        before,
        after,
    )
    pick(user, "Clicks", 0)
    assert user.scene.chosen_states() == before


def test_other_data_chosen_during_a_click_is_saved_too(start, tmp_path):
    user = start("boundaries")
    user.press("Ctrl+M")
    user.click("Record a click")
    user.click("Data")
    user.click("data-moons")
    train(user)
    ending = saved(user, tmp_path / "moons.softmax").scenes[0].after_clicks(1).experiment
    assert (ending.data.recipe.name, ending.epoch) == ("moons", 2)


def test_a_picture_is_stored_in_the_lesson(start, tmp_path):
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(QColor("#00ff00"))
    picture.save(str(tmp_path / "big.png"))
    user = start()
    user.press("Ctrl+M")
    user.answers = [tmp_path / "big.png"]
    user.click("Picture…")
    user.focus()
    saved(user, tmp_path / "pictured.softmax")
    (tmp_path / "big.png").unlink()
    assert Painting(start(lesson=tmp_path / "pictured.softmax").window).where("#00ff00").sum() > 20_000


def test_a_new_exercise_asks_and_covers_and_trial_answers_stay_behind(start, tmp_path):
    user = start()
    user.press("Ctrl+M")
    user.click("Exercise")
    user.click("A number")
    assert (user.hears("question"), user.numbers("shares")["Softmax a"][0]) == (
        "Work out: Probability (cat)",
        "?",
    )
    user.choose("Quantity", "Loss")
    assert (user.read("loss"), user.numbers("shares")["Softmax a"][0]) == ("?", "0.575")
    user.click("Close the editor")
    user.type("answer", "0.55")
    assert user.read("feedback").startswith("✓")
    user.answers = [tmp_path / "quiz.softmax"]
    user.choose("Lessons", "For teachers", "Save a copy for students…")
    document = open_lesson(tmp_path / "quiz.softmax")
    assert (document.answer, document.scene.cover.asked) == (None, "loss")
    # The file also holds a time, which can have the same digits inside it.
    assert not re.search(r"\b0\.55", (tmp_path / "quiz.softmax").read_text("utf-8"))


def test_trying_another_kind_of_exercise_loses_no_words(start):
    user = start()
    user.press("Ctrl+M")
    user.click("Exercise")
    user.click("A choice")
    write(user, "Question", "Which?")
    user.window.store.edit_document(lambda d: with_exercise(d, Quiz(("$e^c$", "b", "", "d"), ask="Which?")))
    user.click("A number")
    assert user.scene.script.exercise.ask == "Which?"
    user.click("A choice")
    assert [each.objectName() for each in user.visible(Option)] == ["option-0", "option-1", "option-3"]
    assert not any("$" in text for text in Painting(user.find("option-0")).texts)


def test_a_derivation_over_wide_cards_runs_in_columns_and_too_much_is_pointed_out(start):
    user, line = start(), "$$\\frac{a}{b}$$\nWhy\n\n. . .\n\n"
    user.press("Ctrl+M")
    user.find("Text", QPlainTextEdit).setPlainText(line * 3)
    user.settle()
    prose = user.find("scene-text")
    assert prose.type_size >= prose.look.px(20) and user.window.findChild(QLabel, "crowded").isHidden()
    user.find("Text", QPlainTextEdit).setPlainText(line * 14)
    user.settle()
    assert "had to shrink" in user.read("crowded")


def test_a_menu_that_is_open_when_the_window_changes_size_still_works(start):
    user = start()
    user.press("Ctrl+M")
    user.click("Live number")
    user.resize(1600, 900)
    while (menu := QApplication.activePopupWidget()) is not None:
        menu.setActiveAction(menu.actions()[0])
        if QApplication.activePopupWidget() is menu:
            user.press("Return")
    user.elapse(0.3)
    assert "{{" in user.scene.text and user.window.look.scale > 1


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_edit_and_its_inverse_in_the_editor_give_the_same_lesson(start, language):
    rng, user = random.Random(language), start(lesson="lecture", language=language)
    lesson, store = user.document.lesson, user.window.store
    user.press("Ctrl+L")

    def cut_and_paste(field):
        user.press("Ctrl+A" if rng.random() < 0.4 else "Ctrl+Shift+End")
        QApplication.clipboard().clear()
        user.press("Ctrl+X")
        field.paste()

    def type_and_delete(field):
        QTest.keyClicks(field, rng.choice("x."))
        user.press("Backspace")

    def look_elsewhere(_):
        page = user.scene.page
        user.press(f"Ctrl+{rng.randint(1, 3)}")
        user.press(f"Ctrl+{PAGES.index(page) + 1}")

    with_pauses = [k for k, scene in enumerate(lesson.scenes) if scene.lines_to_come(language)]
    for position in rng.sample(with_pauses, 5):
        store.edit_document(lambda document, position=position: document.at(position))
        for edit in (cut_and_paste, type_and_delete, look_elsewhere):
            box, title = user.visible(QPlainTextEdit)[0], user.visible(TextLine)[0]
            cursor = box.textCursor()
            cursor.setPosition(box.toPlainText().index(". . .") + 5)
            box.setTextCursor(cursor)
            for field in (box, title):
                field.setFocus()
                edit(field)
                user.settle()
                assert user.document.lesson == lesson, (position, edit.__name__)
    assert store.history.can_undo and not user.window.isWindowModified()


def test_the_question_box_is_clear_of_the_controls_under_it(start):
    user = start()
    user.press("Ctrl+M")
    user.click("Exercise")
    for kind, first_control in (("A number", "Quantity"), ("A choice", "Option 1"), ("A goal", "Quantity")):
        user.click(kind)
        box = user.find("Question", QPlainTextEdit)
        control = user.find(first_control)
        assert (
            box.mapToGlobal(box.rect().bottomLeft()).y() < control.mapToGlobal(control.rect().topLeft()).y()
        )
