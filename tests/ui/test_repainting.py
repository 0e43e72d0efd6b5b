"""Kept pictures and partial repaints leave on the screen just what a whole, fresh paint would."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetricsF, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider, QWidget

from explorer.topics.cover import Cover
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.readings import read_shares
from explorer.ui.charts.columns import Columns
from explorer.ui.charts.layer import Layer
from explorer.ui.style import fonts
from tests.ui.painting import POSITIVE, Painting

LEFT = Qt.MouseButton.LeftButton
LOGIT = "Logit of class 2"


def pixels_of(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), -1, 4).astype(int)


def assert_screen_is_fresh(user):
    user.pump()
    on_screen = pixels_of(user.window.screen().grabWindow(user.window.winId()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Layer, "paint", lambda _, canvas, function, *args, **kwargs: function(canvas, *args, **kwargs)
        )
        fresh = pixels_of(user.window.grab())
    rows, columns = np.nonzero(np.abs(on_screen - fresh).max(axis=-1) > 8)
    assert len(rows) == 0, f"stale from ({columns.min()}, {rows.min()}) to ({columns.max()}, {rows.max()})"


def drag_slowly(user, slider):
    """Press a slider and move it, with a paint after each move. It is left held."""
    point = slider.rect().center()
    step = QPoint(0, -25) if slider.orientation() == Qt.Orientation.Vertical else QPoint(15, 0)
    QTest.mousePress(slider, LEFT, pos=point)
    for _ in range(4):
        point += step
        QTest.mouseMove(slider, point)
        user.pump()


@pytest.mark.parametrize(
    ("page", "view", "name"),
    [
        ("softmax", "bars", LOGIT),
        ("softmax", "step-by-step", LOGIT),
        ("softmax", "table", LOGIT),
        ("softmax", "triangle", LOGIT),
        ("softmax", "other-ways", LOGIT),
        ("loss", "compare", "Prediction 1: class 2"),
        ("loss", "batch", "Probability"),
        ("loss", "why-ln", "The model's probability of cat"),
        ("gradient", "push", LOGIT),
        ("gradient", "chain-rule", LOGIT),
        ("network", "backpropagation", "Phase"),
        ("network", "diagram", "Timeline"),
        ("network", "folds", "The output weight of h₁"),
        ("weights", "landscape", "mean of x"),
        ("weights", "one-update", "Learning rate η"),
    ],
)
def test_nothing_is_stale_during_a_drag_or_after_its_undo(start, page, view, name):
    user = start(page, view=view)
    before = user.scene
    slider = user.find(name, QSlider)
    drag_slowly(user, slider)
    assert user.scene != before
    assert_screen_is_fresh(user)
    QTest.mouseRelease(slider, LEFT)
    user.press("Ctrl+Z")
    user.rest()
    assert_screen_is_fresh(user)


@pytest.mark.parametrize(("page", "view"), [("softmax", "bars"), ("gradient", "chain-rule")])
def test_nothing_is_stale_when_the_fixed_parts_change(start, page, view):
    user = start(page, view=view)
    actions = [
        lambda: user.click("target-2"),
        lambda: user.click("Classes: increase"),
        lambda: user.find("logit-1").setFocus(Qt.FocusReason.TabFocusReason),
        lambda: user.press("Shift+Up"),
        lambda: user.type("typed-0", "-40"),
        lambda: user.click("Classes: decrease"),
        lambda: user.resize(1300, 730),
    ]
    for action in actions:
        # A second paint is what makes a chart keep its picture.
        user.window.repaint()
        action()
        user.rest()
        assert_screen_is_fresh(user)


def test_a_drag_does_not_paint_the_names_again(start, monkeypatch):
    user = start("softmax")
    handle = user.find(LOGIT, QSlider)
    drag_slowly(user, handle)
    painted = []
    monkeypatch.setattr(Columns, "paint_names", lambda *arguments: painted.append(arguments))
    before = user.read("loss")
    handle.setValue(handle.value() + 1)
    user.pump()
    assert user.read("loss") != before
    assert painted == []
    QTest.mouseRelease(handle, LEFT)


@pytest.mark.parametrize("view", ["bars", "step-by-step", "overflow"])
def test_a_handle_has_a_focus_ring_only_for_the_keyboard(start, view):
    user = start("softmax", view=view)
    handle = user.find("Shifted scores" if view == "overflow" else LOGIT, QSlider)
    user.click(handle)
    other_window = QWidget()
    other_window.show()
    user.focus(other_window)
    user.focus()
    other_window.close()
    assert not Painting(handle.parentWidget()).where(POSITIVE).any()
    user.press("Up")
    assert Painting(handle.parentWidget()).where(POSITIVE).any()


def test_a_reading_is_shared_only_while_all_its_arguments_are_the_same():
    logits = Logits()
    shares = read_shares(logits, 1, Cover())
    assert read_shares(logits, 1, Cover()) is shares
    assert read_shares(logits.with_value(0, 1), 1, Cover()).softmax.texts == ("0.422", "0.422", "0.155")
    assert read_shares(logits, 2, Cover()).softmax.texts == ("0.506", "0.307", "0.186")
    assert read_shares(logits, 1, Cover(("softmax",))).softmax.heights == ()
    assert read_shares(logits, 1, Cover()).softmax.texts == ("0.665", "0.245", "0.090")


@pytest.mark.parametrize("text", ["−1.234", "98%", "4.7e-11", "Sum ≈ 2.718", "1" * 200])
def test_a_number_is_as_wide_as_its_font_says(qapp, text):
    width = QFontMetricsF(fonts.font(18)).horizontalAdvance(text)
    assert fonts.text_width(text, 18) == pytest.approx(width, abs=0.5)
    (line,) = fonts.block_of(text, 300, 30, 18, False, False).lines
    assert line.text == text or (line.text.endswith("…") and text.startswith(line.text[:-1]))
