"""A scene's text and its clicks, as the room sees them."""

import base64
import json
import os
import random
import subprocess
import sys

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QDialog
from scipy.special import softmax

from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.values import replace
from tests.ui.painting import INK, Painting
from tests.ui.reading import assert_reads
from tests.ui.scenes import steps, text

DERIVATION = "Start\n\n. . .\n\n$$a = {{probability 0}}$$\nBecause\n\n. . .\n\nEnd: {{loss}}"


def test_lines_come_one_a_click_and_their_numbers_follow_the_cards(lesson):
    user = lesson({"text": DERIVATION, "cards": ["scores"], **steps({"line": True}, {"line": True})})
    assert (text(user), [card.id for card in user.visible(Card)]) == ("Start", ["scores"])
    inked = Painting(user.find("scene-text")).where(INK, 60).sum()
    user.press("PgDown")
    assert text(user) == "StartBecause0.665"
    assert Painting(user.find("scene-text")).where(INK, 60).sum() > 2 * inked
    user.press("PgDown")
    user.type("typed-0", "0")
    assert text(user) == "StartBecause0.212End:1.551"
    user.press("PgUp")
    assert text(user) == "StartBecause0.212"


def test_html_stays_text_nothing_outside_loads_and_faults_are_marked_in_place(lesson, tmp_path):
    picture = QImage(40, 40, QImage.Format.Format_RGB32)
    picture.fill(QColor("#00ff00"))
    picture.save(str(tmp_path / "green.png"))
    outside = (tmp_path / "green.png").as_posix()
    words = (
        f'<b>x</b> <img src="{outside}"> ![]({outside}) $\\nosuch$ $\\frac{{1$ costs $5 or $6 [a](http://x)'
    )
    inside = base64.b64encode((tmp_path / "green.png").read_bytes()).decode()
    user = lesson(
        {"text": words, "cards": []}, {"text": "![](p.png)", "cards": []}, pictures={"p.png": inside}
    )
    assert not user.visible(Card) and not Painting(user.window).where("#00ff00").any()
    assert text(user).startswith("<b>x</b><imgsrc=") and text(user).endswith("costs$5or$6a")
    assert text(user).count("⚠cannotset") == 2 and "⚠apictureoutside" in text(user)
    user.press("PgDown")
    assert Painting(user.window).where("#00ff00").sum() == pytest.approx(1600, abs=90)


def test_a_click_glides_and_back_undoes_only_that_click(lesson):
    user = lesson(steps({"logits": {"1": 3}}, {"set": {"softmax": {"temperature": 0.5}}}))
    user.press("PgDown")
    for _ in range(30):
        user.elapse(0.016)
    assert 1.5 < user.scene[LOGITS].z[1] < 2.5
    user.press("PgDown")
    assert user.scene[LOGITS].z[1] == 3
    user.wait(lambda: user.window.player.animator.goal is None)
    assert_reads(user.numbers("shares")["Softmax a"], softmax([4, 6, 0]))
    assert not user.window.isWindowModified()
    user.type("typed-2", "1")
    user.press("PgUp")
    assert_reads(user.numbers("shares")["Softmax a"], softmax([2, 3, 1]))


def test_clicks_descend_sample_and_move_backpropagation_on(lesson):
    network = {"page": "network", "cards": ["step"], **steps({"set": {"network": {"progress": 2}}})}
    user = lesson(
        {"page": "gradient", **steps({"descend": 1})}, {"page": "next-word", **steps({"sample": 1})}, network
    )
    user.press("PgDown")
    assert user.scene[LOGITS].z == pytest.approx([2, 1, 0] - (softmax([2, 1, 0]) - [1, 0, 0]))
    user.press("PgDown")
    user.press("PgDown")
    assert user.hears("sampled") != "?"
    user.press("PgUp")
    assert user.hears("sampled") == "?"
    for _ in range(3):
        user.press("PgDown")
    user.wait(lambda: user.window.player.animator.goal is None)
    assert user.find("card-step").heading.title.text() == "The loss compares the prediction with the target"


def test_a_click_trains_to_its_epoch_and_the_training_is_found_as_it_was_left(lesson):
    user = lesson({"page": "boundaries", **steps({"train": 12}, {"train": 500}, {"train": "on"})}, {})
    user.press("PgDown")
    user.wait(lambda: not user.window.player.playing)
    assert user.read("epoch") == "12"
    user.press("PgDown")
    user.press("PgDown")
    user.wait(lambda: int(user.read("epoch")) > 520)
    user.click("play")
    left = user.read("epoch"), user.read("accuracy-hidden")
    user.press("PgDown")
    user.press("PgUp")
    assert (user.read("epoch"), user.read("accuracy-hidden")) == left
    for epoch in ("500", "12", "0"):
        user.press("PgUp")
        assert user.read("epoch") == epoch


@pytest.mark.parametrize("view", TOPICS["softmax"].views)
def test_only_the_one_thing_being_asked_has_question_marks(lesson, view):
    order = ["exp", "sum", "softmax", "hardmax", "loss", "naive", "stable", "sigmoid", "division"]
    user = lesson({"views": {"softmax": view}, **steps(*({"reveal": [name]} for name in order))})
    for _ in order:
        assert "".join(Painting(user.window).texts).count("?") <= 7
        user.press("PgDown")


def test_a_clickers_keys_turn_the_lesson_until_tab_gives_them_to_a_control(lesson):
    user = lesson(steps(*[{"line": True}] * 20))
    user.present()
    for touched in ("logit-0", "typed-1", "Temperature T"):
        user.click(user.find(touched))
        user.find(touched).setFocus()
        states = user.scene.states
        for key, done in (
            ("Right", 1),
            ("Down", 2),
            ("Space", 3),
            ("Left", 2),
            ("Up", 1),
            ("Shift+Space", 0),
        ):
            user.press(key)
            assert (user.scene.script.done, user.scene.states) == (done, states)
    while QApplication.focusWidget() is not user.find("logit-0"):
        user.press("Tab")
    before = user.scene[LOGITS].z[0]
    user.press("Up")
    assert user.scene[LOGITS].z[0] == pytest.approx(before + 0.1)
    user.click(user.find("card-loss"))
    user.press("Down")
    assert user.scene.script.done == 1


def test_blanking_never_types_and_esc_closes_one_thing_at_a_time(lesson):
    user = lesson({"enlarged": "scores"})
    user.press("F5")
    user.press("F5")
    user.type("typed-0", "1.5")
    for key in ("B", "."):
        user.find("typed-0").setFocus()
        user.press(key)
        assert (user.window.blank.isVisible(), user.read("typed-0")) == (True, "1.50")
        user.press("Esc")
    assert (user.window.blank.isVisible(), user.scene.enlarged) == (False, "scores")
    user.press("Esc")
    assert (user.scene.enlarged, user.window.presenting) == ("", True)
    user.window.showNormal()
    user.settle()
    assert not user.window.look.presenting


def test_the_overview_jumps_by_keys_and_the_console_says_what_comes(lesson):
    user = lesson(
        {"chapter": "One"},
        {"speaker_notes": "Ask **first**", "minutes": 2, **steps({"train": 5}), "page": "boundaries"},
    )
    user.press("O")
    user.focus(user.visible(QDialog)[0])
    user.press("Down")
    user.press("Return")
    user.focus()
    user.press("N")
    user.elapse(61)
    assert (user.hears("speaker-notes"), user.read("next-click")) == ("Ask first", "Train to epoch 5")
    assert user.read("elapsed") == "1:01" and "2:00" in user.read("plan")
    user.focus(user.window.console)
    user.press("Left")
    assert user.read("next-click") == "Next scene: T"


TWO_SCREENS = """
from PySide6.QtWidgets import QApplication
from explorer.lessons.library import open_lesson
from explorer.ui.shell.window import Window
app = QApplication([])
window = Window(open_lesson("lecture"))
window.showMaximized()
for action in (lambda: window.present(True), window.swap_screens, window.escape):
    action()
    app.processEvents()
    notes = window.console and window.console.screen().name()
    print(window.screen().name() if window.isFullScreen() else None, notes)
window.present(True)
window.escape()
app.processEvents()
print(window.screen().name(), window.isMaximized())
window.workspace.close()
"""


def test_with_two_screens_the_lecturer_keeps_the_notes(tmp_path):
    screens = [
        {"name": name, "x": x, "y": 0, "width": 1280, "height": 720}
        for name, x in (("laptop", 0), ("wall", 1280))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    variables = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
    }
    result = subprocess.run(
        [sys.executable, "-c", TWO_SCREENS],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.stdout.splitlines() == ["wall laptop", "laptop wall", "None None", "laptop True"], (
        result.stderr
    )


SCRAPS = [
    *"${}\\_^*`[]()|<>&#-\n!",
    "$$",
    "{{",
    "}}",
    "\\frac",
    "\\left(",
    "\\begin{matrix}",
    "\\sqrt[",
    "猫",
    "\ue000",
    ". . .",
]
SCRAPS += [
    "\\hspace{1e9em}",
    "\\text{",
    "\\color{<}",
    "{{loss 999}}",
    "\\newcommand{\\a}{\\a\\a}\\a",
    "\x00",
    "> " * 40,
]


@pytest.mark.qt_log_level_fail("CRITICAL")
def test_mutated_texts_and_formulas_are_shown_or_marked(lesson):
    source = (
        DERIVATION
        + "\n\n- $\\frac{e^{z_k}}{\\sum_j e^{z_j}}$ [x](term:logit)\n\n|a|b|\n|-|-|\n|$\\left(x\\right)$|`c`|"
    )
    user, rng, faults = lesson({"text": source, "cards": []}), random.Random(0), set()
    for _ in range(250):
        pieces = list(source)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.randint(0, 2)] = rng.choice(SCRAPS)
        user.window.store.show(replace(user.scene, text="".join(pieces)))
        user.window.grab()
        faults.add(any(block.faults for block in user.find("scene-text").blocks))
    assert faults == {True, False}
