"""At the projector: taking a question, what the room is not shown, and models that are still on their way."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.library import open_lesson
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Question, Script
from explorer.lessons.steps import Step
from explorer.runs.experiment import Experiment
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.files.shelf import shelved_points
from explorer.ui.shell.application import Launch
from tests.ui.painting import Painting
from tests.ui.test_files_in_window import preview_of

CAPTION = "These probabilities add up to 1."
SLIDE = Scene(
    title="Slide",
    text="First words\n\n. . .\n\nMore words",
    cards=("scores", "shares"),
    script=Script(steps=(Step(line=True),), hidden_controls=("options", "strip", "temperature", "classes")),
)


def training_scene(epoch=0, steps=()):
    scene = Scene("boundaries", title="Run", cards=("hidden",), script=Script(steps=steps))
    return scene.having(EXPERIMENT, Experiment(epoch=epoch, epoch_limit=40))


@pytest.fixture
def show(start):
    return lambda *scenes: start(launch=Launch(Document.of(Lesson(scenes=with_ids(scenes)))))


def painted(user):
    return " ".join(Painting(user.window).texts)


def names_on_screen(user):
    return {widget.objectName() for widget in user.visible()}


def set_first_logit(user, text):
    user.type(user.find("card-scores").findChild(QLineEdit), text)
    user.window.setFocus()


@pytest.mark.parametrize("back", ["Esc", "PgDown", "PgUp", "Q"])
def test_a_question_opens_everything_and_one_key_returns_to_the_scene_as_it_was(show, back):
    user = show(SLIDE, SLIDE)
    user.present()
    user.press("PgDown")
    set_first_logit(user, "3")
    before = user.scene
    user.press("Q")
    assert user.scene[LOGITS].z[0] == 3
    assert {"tab-loss", "view-sweep", "card-loss"} <= names_on_screen(user)
    assert user.read("exploring") == "Change anything. Esc or Page Down returns to scene 1 as it was."
    set_first_logit(user, "-4")
    user.click("tab-gradient")
    user.press(back)
    assert (user.scene, user.document.position, user.window.presenting) == (before, 0, True)
    assert not {"tab-loss", "exploring"} & names_on_screen(user)


@pytest.mark.parametrize(
    ("key", "page", "view"), [("Ctrl+3", "gradient", "push"), ("Ctrl+PgDown", "softmax", "step-by-step")]
)
def test_another_page_or_view_never_has_the_scenes_text_over_it(show, key, page, view):
    user = show(SLIDE)
    user.press(key)
    assert (user.scene.page, user.scene.view) == (page, view)
    assert f"view-{view}" in names_on_screen(user)
    assert "scene-text" not in names_on_screen(user)
    user.press("PgDown")
    assert user.scene == user.document.lesson_scene


def test_a_link_to_another_page_leaves_the_scene_waiting_too(show):
    user = show(Scene("boundaries", title="Maps", text="Words"))
    user.click("Open the logits of Linear in Softmax")
    assert user.scene.page == "softmax"
    assert "scene-text" not in names_on_screen(user)
    user.click("Back to the lesson")
    assert (user.scene.page, user.scene.text, user.document.is_improvised) == ("boundaries", "Words", False)


def test_saving_or_leaving_during_a_question_keeps_the_scene_and_its_place(show, launch, tmp_path):
    author = show(SLIDE, SLIDE)
    path = tmp_path / "two.softmax"
    author.press("Q")
    set_first_logit(author, "-4")
    assert author.window.workspace.save_to(path)
    assert open_lesson(path).scene == author.document.lesson_scene
    author.leave()

    user = launch(path)
    for key in ("PgDown", "PgDown", "PgDown", "Ctrl+2"):
        user.press(key)
    user.leave()
    again = launch(path)
    assert (again.document.position, again.scene.script.done, again.scene.page) == (1, 1, "softmax")


def test_points_imported_during_a_question_are_not_lost(show):
    user = show(SLIDE)
    user.paste("x,y,kind\n" + "".join(f"{k},{k % 5},{'ab'[k % 2]}\n" for k in range(20)))
    preview_of(user)
    user.click("Use these points")
    user.focus()
    assert user.document.interrupted
    assert user.window.store.has_unsaved_work
    user.press("PgDown")
    assert user.scene == user.document.lesson_scene
    user.leave()
    assert len(open_lesson(shelved_points()[0]).scene[EXPERIMENT].data) == 20


def test_the_room_sees_no_caption_and_sees_buttons_only_while_the_mouse_moves(show):
    user = show(SLIDE)
    assert CAPTION in painted(user) and "Go on" in painted(user)
    user.present()
    assert "Softmax a" in painted(user)
    assert CAPTION not in painted(user) and "Go on" not in painted(user)
    QTest.mouseMove(user.window.windowHandle(), QPoint(200, 300))
    user.elapse(1)
    assert "Go on" in painted(user)
    user.elapse(2)
    assert "Go on" not in painted(user)


def test_a_student_gets_the_captions_only_once_the_question_is_answered(show):
    script = Script(exercise=Question(Asked("probability"))).with_answer_covered()
    user = show(Scene(title="Ask", cards=("shares",), script=script))
    assert CAPTION not in painted(user) + user.hears("card-shares")
    user.type("answer", "0.665")
    assert CAPTION in painted(user)


@pytest.mark.parametrize(
    ("page", "card", "words"),
    [("softmax", "division", "no score is negative"), ("gradient", "unmatched-pair", "times smaller")],
)
def test_a_cards_remark_waits_for_the_click_that_tests_a_prediction(show, page, card, words):
    rename = Step(set={"logits": {"names": ["x", "y", "z"]}})
    user = show(Scene(page, title="Predict", cards=(card,), script=Script(steps=(rename,))))
    assert words not in painted(user)
    user.press("PgDown")
    assert words in painted(user)


def test_two_cards_with_one_title_still_name_their_losses_to_the_room(show):
    user = show(Scene("gradient", title="Pairs", cards=("sigmoid-pair", "unmatched-pair")))
    user.present()
    assert "with cross-entropy" in painted(user) and "with squared loss ½(a − y)²" in painted(user)


def test_a_scene_hides_its_models_until_they_have_caught_up(show):
    user = show(SLIDE, training_scene(epoch=150))
    user.press("PgDown")
    QTest.keyClick(user.window, Qt.Key.Key_PageDown)
    user.pump()
    (card,) = user.visible(Card)
    assert user.window.player.snapshot.epoch < 150
    assert Painting(card.veil).texts == ["Training the models…"]
    picture = card.grab().toImage()
    assert picture.pixelColor(card.width() // 3, card.height() // 3) == card.look.colours.card
    user.settle()
    assert not card.veil.isVisible()


@pytest.mark.parametrize("train", [40, "on"])
@pytest.mark.parametrize("keys", [("PgDown", "PgUp"), ("Home", "PgDown"), ("Q", "Esc"), ("Ctrl+L", "Ctrl+L")])
def test_leaving_during_a_clicks_training_does_not_leave_it_part_way(show, train, keys):
    user = show(Scene(title="First", cards=()), training_scene(steps=(Step(train=train),)), SLIDE)
    user.press("PgDown")
    user.press("PgDown")
    assert user.window.player.playing and user.scene.experiment.epoch < 40
    for key in keys:
        user.press(key)
    assert (user.document.position, user.window.player.snapshot.epoch) == (1, 40)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS gives no scan codes")
def test_ctrl_and_the_key_of_a_digit_go_to_a_page_on_a_french_keyboard(start):
    user = start()
    # On AZERTY, the key that has a 3 gives a quotation mark.
    scan_code = 4 if sys.platform == "win32" else 12
    control = Qt.KeyboardModifier.ControlModifier
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_QuoteDbl, control, scan_code, 0, 0, '"')
    QApplication.sendEvent(user.find("card-scores"), event)
    assert user.scene.page == "gradient"
