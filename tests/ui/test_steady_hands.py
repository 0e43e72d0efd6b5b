"""Nothing changes that was not meant to, and nothing half done is dropped."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSlider

from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.widgets.table import NumberTable

VIEWS = [(page, view) for page, topic in TOPICS.items() for view in topic.views]
CHANGES_OF_LOOK = {
    "theme": lambda user: user.press("Ctrl+D"),
    "language": lambda user: user.choose("View", "Español"),
    "size": lambda user: user.resize(1600, 900),
}


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_neither_drawing_nor_the_wheel_over_an_unfocused_slider_changes_anything(start, page, view):
    user = start(page, view=view)
    before = user.window.store.document
    user.window.contents.refresh()
    user.window.grab()
    for slider in user.visible(QSlider):
        user.wheel(slider)
    assert user.window.store.document is before


def test_the_wheel_moves_a_focused_slider_in_one_undo_step(start):
    user = start()
    user.find("logit-0").setFocus()
    for _ in range(3):
        user.wheel(user.find("logit-0"))
    assert user.read("typed-0") == "2.30"
    user.press("Ctrl+Z")
    assert user.read("typed-0") == "2.00"


def test_a_zoom_is_one_undo_step_and_a_later_one_is_another(start):
    user = start("boundaries")
    for _ in range(2):
        zoomed = user.scene[MAPS].window
        for _ in range(5):
            user.wheel(user.find("map-linear"))
        user.elapse(2)
    user.press("Ctrl+Z")
    assert user.scene[MAPS].window == zoomed is not None
    user.press("Ctrl+Z")
    assert user.scene[MAPS].window is None


def test_a_stray_key_changes_no_weight(start_untrained):
    user = start_untrained("network")
    user.find("The unit's sum", NumberTable).setFocus()
    for key in ("0", "-", "5", "Tab"):
        user.press(key)
    assert user.scene[EXPERIMENT].events == ()


@pytest.mark.parametrize("change", CHANGES_OF_LOOK)
def test_a_change_of_look_keeps_the_focus_and_half_typed_text(start, change):
    user = start()
    old = user.find("typed-1")
    old.setFocus()
    old.selectAll()
    QTest.keyClicks(old, "1e")
    CHANGES_OF_LOOK[change](user)
    field = user.window.focusWidget()
    assert field is not old
    assert (field.objectName(), field.text(), user.scene[LOGITS].z[1]) == ("typed-1", "1e", 1)
    QTest.keyClicks(field, "1")
    user.press("Return")
    assert user.scene[LOGITS].z[1] == 10


@pytest.mark.parametrize("change", CHANGES_OF_LOOK)
def test_it_keeps_a_half_typed_cell_too(start_untrained, change):
    user = start_untrained("network")
    QTest.keyClicks(user.click_cell("The unit's sum", 1, 2).editor, "-7")
    CHANGES_OF_LOOK[change](user)
    assert user.scene[EXPERIMENT].events == ()
    QTest.keyClicks(user.window.focusWidget(), ".5")
    user.press("Return")
    assert [(event.column, event.value) for event in user.scene[EXPERIMENT].events] == [(1, -7.5)]


def test_it_keeps_a_half_typed_title_in_the_editor(start):
    user = start()
    user.press("Ctrl+M")
    field = user.find("Title", QLineEdit)
    field.setFocus()
    QTest.keyClicks(field, " and mo")
    user.resize(1600, 900)
    assert user.window.focusWidget().text() == "Scene 1 and mo"


def test_two_windows_keep_their_own_looks(start):
    english, chinese = start(), start(language="zh")
    chinese.window.set_dark(True)
    english.window.store.notify("")
    english.click("view-table")
    assert (english.read("name-0"), english.window.look.dark) == ("cat", False)
    assert chinese.numbers("scores")["类别"][0] == "猫"
