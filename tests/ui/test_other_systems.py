"""What Windows and macOS do differently, as far as it can be shown on any system."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QNativeGestureEvent, QPointingDevice, QRawFont, QTextLayout, QWheelEvent
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QPlainTextEdit

from explorer.cli import main
from explorer.lessons.files import to_bytes
from explorer.lessons.library import open_lesson
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.shell.commands import commands_on
from explorer.ui.style import fonts
from explorer.ui.widgets.label import Label
from tests.ui.painting import Painting


def two_fingers(widget, down):
    at, keys, phase = (
        QPointF(widget.rect().center()),
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.ScrollUpdate,
    )
    event = QWheelEvent(
        at, at, QPoint(0, down), QPoint(0, 2 * down), Qt.MouseButton.NoButton, keys, phase, False
    )
    QApplication.sendEvent(widget, event)


def test_two_fingers_move_a_map_and_a_pinch_zooms_it(start):
    chart = start("boundaries").find("map-linear")
    before, height = chart.bounds, chart.bounds.top - chart.bounds.bottom
    for _ in range(10):
        two_fingers(chart, 3)
    assert chart.bounds.top - before.top == pytest.approx(30 / chart.area.height() * height, rel=0.02)
    assert chart.bounds.top - chart.bounds.bottom == pytest.approx(height)
    at, device = chart.area.center(), QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.25, QPointF()
    )
    QApplication.sendEvent(chart, pinch)
    assert chart.bounds.top - chart.bounds.bottom == pytest.approx(height / 1.25)


def test_many_small_scrolls_move_a_handle_as_far_as_one_notch(start):
    user = start()
    user.find("logit-0").setFocus()
    for _ in range(20):
        two_fingers(user.find("logit-0"), 3)
    assert user.scene[LOGITS].z[0] == 2.1


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_no_key_has_two_meanings(platform):
    owners = [(key, name) for name, command in commands_on(platform).items() for key in command.keys]
    assert len(dict(owners)) == len(owners)
    assert dict(owners)["Ctrl+M"] == ("minimise" if platform == "darwin" else "add-scene")


DOUBLE_CLICK = """
import sys
from PySide6.QtCore import QTimer, Qt
from PySide6.QtGui import QFileOpenEvent
from explorer.cli import main
from explorer.ui.shell.application import _application

app = _application(needs_display=True)
app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
assert app.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls

def look():
    if any("lab.softmax" in each.windowTitle() for each in app.topLevelWidgets()):
        app.exit(7)

timer = QTimer(interval=20, timeout=look)
timer.start()
sys.exit(main([]))
"""


def test_a_lesson_that_macos_hands_over_before_the_window_opens(tmp_path, pytestconfig):
    lesson = tmp_path / "lab.softmax"
    lesson.write_bytes(to_bytes(open_lesson("lab")))
    command = [sys.executable, "-c", DOUBLE_CLICK, str(lesson)]
    variables = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    result = subprocess.run(
        command, env=variables, cwd=pytestconfig.rootpath, capture_output=True, timeout=100, check=False
    )
    assert result.returncode == 7, result.stderr


def test_with_no_console_an_error_gets_a_box_and_train_still_works(start, tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: said.append(box.text()))
    (tmp_path / "bad.softmax").write_text("{")
    for arguments, status in (([str(tmp_path / "bad.softmax")], 2), (["train", "xor", "--epochs", "2"], 0)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            assert main(arguments) == status
    assert len(said) == 1 and "damaged" in said[0]


def test_the_chinese_font_is_named_on_screen_and_in_an_svg(start, tmp_path):
    assert fonts.chinese_family() in fonts.font(12).families()
    assert main(["render", "--lang", "zh", "--out", str(tmp_path / "f.svg")]) == 0
    named = {each.get("font-family") for each in ElementTree.parse(tmp_path / "f.svg").findall(".//{*}text")}
    assert all("'Microsoft YaHei', 'PingFang SC'" in each and each.endswith("serif") for each in named)


def test_the_signs_on_buttons_are_drawn_whatever_the_systems_font_lacks(qapp):
    families = fonts.font(12).families()[1:]
    for sign in "▾✕▶":
        assert any(QRawFont.fromFont(QFont(name)).supportsCharacter(ord(sign)) for name in families)


def test_a_missing_chinese_font_is_told_in_english(start, monkeypatch):
    for module in ("frame", "menus"):
        monkeypatch.setattr(f"explorer.ui.shell.{module}.chinese_family", str)
    user = start()
    user.choose("View", "Chinese (no font is installed)")
    assert user.read("notice").startswith("No Chinese font is installed")


@pytest.mark.parametrize("size", [(1366, 690), (1280, 620)], ids=["1366x768", "1920x1080 at 150%"])
def test_the_window_and_its_dialogs_fit_a_small_screen_less_its_bars(start, size):
    user = start(lesson="course", language="es")
    user.resize(*size)
    for keys in ("?", "G", "O", "Ctrl+L"):
        user.focus()
        user.press(keys)
        for each in (user.window, *user.visible(QDialog)):
            assert each.width() <= size[0] and each.height() <= size[1]
        for dialog in user.visible(QDialog):
            dialog.reject()


def test_about_leads_to_the_licences(start):
    user = start()
    user.choose("View", "About Softmax Explorer")
    user.click("Licences")
    shown = user.find("Licences", QPlainTextEdit).toPlainText()
    for words in ("Permission is hereby granted", "LESSER GENERAL PUBLIC", "Apache License", "MNIST"):
        assert words in shown
    for dialog in user.visible(QDialog):
        dialog.reject()


def test_the_accent_of_a_capital_is_not_cut(start):
    user = start("weights", language="es")
    [label] = [each for each in user.visible(Label) if each.text() == "Época"]
    [writing] = Painting(label).writings
    assert QRectF(label.rect()).contains(writing.rect)


def test_spanish_variables_are_drawn_in_bold_titles_too(qapp):
    layout = QTextLayout("𝑎 − 𝑦", fonts.font(20, bold=True))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    # Glyph 0 is the box that a font draws for a letter which it lacks.
    assert all(all(run.glyphIndexes()) for run in layout.glyphRuns())
