import hashlib

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from scipy import special

from explorer.resources import ASSETS
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.digits.state import DRAWING
from explorer.topics.softmax.logits import LOGITS
from tests.ui.conftest import LEFT
from tests.ui.painting import CLASSES, INK, NEGATIVE, POSITIVE, Painting, tinted_with
from tests.ui.reading import assert_reads, numbers, percent, words

TURN = np.linspace(0, 2 * np.pi, 20)
# In a unit square, with y downwards.
DRAWINGS = {
    "round 0": [np.column_stack([0.5 - 0.3 * np.sin(TURN), 0.5 - 0.5 * np.cos(TURN)])],
    "plain 1": [[(0.5, 0), (0.5, 1)]],
    "European 1": [[(0.2, 0.4), (0.6, 0), (0.6, 1)]],
    "open 4": [[(0.3, 0), (0.15, 0.6), (0.85, 0.6)], [(0.65, 0.1), (0.65, 1)]],
    "plain 7": [[(0.15, 0), (0.85, 0), (0.4, 1)]],
    "crossed 7": [[(0.15, 0), (0.8, 0), (0.4, 1)], [(0.3, 0.52), (0.85, 0.52)]],
}


def draw(user, strokes, size=0.6, corner=(0.2, 0.2)):
    pad = user.find("pad")
    user.click("clear")
    for stroke in strokes:
        pixels = (np.array(stroke) * size + corner) * pad.square.width() + pad.square.topLeft().toTuple()
        user.drag(pad, *(pixels / pad.size().toTuple()))


def guesses(user):
    return user.read("digit-linear"), user.read("digit-hidden")


def logits(user, model):
    """Worked out here from the weights and the picture."""
    snapshot = user.window.player.snapshot
    h = user.scene[DRAWING].picture(snapshot.data).ravel()
    for matrix in snapshot.networks[model].matrices:
        z = matrix @ np.append(h, 1)
        h = np.maximum(z, 0)
    return z


def test_it_opens_trained_with_a_digit_and_paints_both_models_bars(start):
    user = start("digits")
    assert (guesses(user), user.read("epoch"), user.window.isWindowModified()) == (("3", "3"), "20", False)
    assert 80 < percent(user, "accuracy-linear") < 90 < percent(user, "accuracy-hidden")
    user.choose("Examples", "a scribble")
    user.rest()
    for model in ("linear", "hidden"):
        a, chart = special.softmax(logits(user, model)), user.find(f"card-guess-{model}").chart
        assert_reads(user.numbers(f"guess-{model}")["Softmax a"], a)
        painting, area = Painting(chart), chart.columns().area
        heights = [
            painting.where(CLASSES[k])[: int(area.bottom()) + 1, int(chart.columns().x(k))].sum()
            for k in range(10)
        ]
        assert heights == pytest.approx(a * area.height(), abs=2.5)
        assert a.max() > 0.9
    assert "no class for “none of these”" in words(user)


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_digit_is_read_small_large_and_in_a_corner(start, name):
    user = start("digits")
    for size, corner in ((0.6, (0.2, 0.2)), (0.94, (0.03, 0.03)), (0.2, (0.02, 0.02)), (0.3, (0.68, 0.68))):
        draw(user, DRAWINGS[name], size, corner)
        assert guesses(user) == (name[-1], name[-1])


def test_the_bars_move_during_a_stroke_which_replaces_the_example_and_is_one_step(start):
    user = start("digits")
    pad, seen = user.find("pad"), []
    QTest.mousePress(pad, LEFT, pos=QPoint(80, 80))
    for point in (QPoint(260, 80), QPoint(150, 300)):
        QTest.mouseMove(pad, point)
        seen.append(user.numbers("guess-hidden")["Softmax a"])
    assert seen[0] != seen[1] and guesses(user) == ("7", "7")
    QTest.mouseRelease(pad, LEFT, pos=QPoint(150, 300))
    assert Painting(pad).has(INK, 170, 80) and not Painting(pad).has(INK, 240, 280)
    small = user.find("What the models see")
    painted = 255 - Painting(small).pixels[3::7, 3::7, 0]
    assert painted / 227 == pytest.approx(
        user.scene[DRAWING].picture(user.window.player.snapshot.data), abs=0.03
    )
    user.press("Ctrl+Z")
    assert guesses(user) == ("3", "3")
    user.press("C")
    assert guesses(user) == ("–", "–")


def test_a_finger_draws_too(start):
    user, finger = start("digits"), QTest.createTouchDevice()
    pad = user.find("pad")
    for touch, point in (
        ("press", (80, 80)),
        ("move", (260, 80)),
        ("move", (150, 300)),
        ("release", (150, 300)),
    ):
        events = QTest.touchEvent(user.window.windowHandle(), finger, False)
        getattr(events, touch)(0, pad.mapTo(user.window, QPoint(*point)), user.window.windowHandle()).commit()
        user.settle()
    assert guesses(user) == ("7", "7")


def test_the_lectures_seven_takes_the_place_of_a_test_digit(start):
    user = start(lesson="lecture")
    user.press("T")
    user.press("PgDown")
    user.rest()
    assert (user.read("digit-linear"), "true label" in user.read("pad-note")) == ("7", False)


def test_a_test_digit_is_one_key_away_and_its_logits_open_in_softmax(start):
    user, right = start("digits"), 0
    for _ in range(20):
        user.press("T")
        right += f"true label is {user.read('digit-hidden')}." in user.read("pad-note")
    assert right >= 16
    for model, title in (("linear", "Linear"), ("hidden", "Hidden layer")):
        z, note = logits(user, model), user.read("pad-note")
        user.click(f"Open the logits of {title} in Softmax")
        assert (
            user.scene[LOGITS].z == pytest.approx(z) and f"true label is {user.scene[LOGITS].target}." in note
        )
        user.click("Back to where these logits came from")


def test_reset_and_play_arrive_at_the_stored_weights_and_leave_the_other_run_alone(start):
    user = start("boundaries")
    user.click("Reset")
    user.click("Step")
    user.click("tab-digits")
    stored = user.window.player.snapshot
    user.click("Reset")
    assert percent(user, "accuracy-hidden") < 20
    user.click("play")
    for _ in range(120):
        user.elapse(0.016)
    assert user.read("epoch") == "1"
    user.wait(lambda: not user.window.player.playing)
    assert user.read("epoch") == "20"
    for model, network in user.window.player.snapshot.networks.items():
        assert network.parameters == pytest.approx(stored.networks[model].parameters, abs=1e-4)
    user.press("T")
    user.press("Ctrl+Z")
    assert (user.read("epoch"), user.scene[EXPERIMENT].epoch) == ("20", 1)


def test_play_stops_when_another_page_that_trains_is_opened(start):
    user = start("boundaries")
    user.click("play")
    user.click("tab-digits")
    assert (user.window.player.playing, user.read("epoch")) == (False, "20")


def test_a_logit_is_the_picture_times_the_template_plus_the_bias(start):
    user = start("digits", view="templates")
    gallery, snapshot = user.find("card-digit-templates").gallery, user.window.player.snapshot
    user.click(gallery, gallery.cells()[8].center().toPoint())
    table = user.numbers("template-sum")
    assert table["Quantity"][-1] == "logit of 8"
    assert_reads(table["Value"][-1:], logits(user, "linear")[8:9])
    assert numbers(table["Value"][:3]).sum() == pytest.approx(numbers(table["Value"])[3], abs=5.1e-4)
    chart, weights = user.find("card-template-sum").chart, snapshot.networks["linear"].matrices[0][8, :-1]
    painting = Painting(chart)
    for square, values in zip(
        chart.squares()[1:],
        (weights, weights * user.scene[DRAWING].picture(snapshot.data).ravel()),
        strict=True,
    ):
        for pixel in np.argsort(-np.abs(values))[:15]:
            x, y = (
                np.array(divmod(pixel, 14))[::-1] + 0.5
            ) / 14 * square.width() + square.topLeft().toTuple()
            assert tinted_with(painting.at(x, y), [POSITIVE, NEGATIVE]) == (values[pixel] < 0)
    user.find("card-unit-templates").gallery.setFocus()
    user.press("Right")
    user.press("Return")
    h = snapshot.values_at("hidden", tuple(user.scene[DRAWING].picture(snapshot.data).ravel()))[1]
    assert_reads(user.numbers("template-sum")["Value"][-1:], h[1:2])


def test_errors_shows_the_worst_digits_and_a_cell_shows_its_own(start):
    user = start("digits", view="errors")
    losses = numbers(user.numbers("worst-digits")["Loss"])
    assert len(losses) == 12 and (np.diff(losses) <= 0).all()
    chart = user.find("card-confusion").chart
    user.click(chart, chart.cell(9, 4).center().toPoint())
    worst = user.numbers("worst-digits")
    assert (set(worst["True"]), set(worst["Predicted"])) == ({"9"}, {"4"})
    gallery = user.find("card-worst-digits").gallery
    user.click(gallery, gallery.cells()[1].center().toPoint())
    assert "true label is 9" in user.read("pad-note") and user.read("digit-hidden") == "4"
    assert_reads(worst["Loss"][1:], [-special.log_softmax(logits(user, "hidden"))[9]])


def test_a_saved_drawing_and_its_training_come_back_in_a_small_file(start, tmp_path):
    user, path = start("digits"), tmp_path / "mine.softmax"
    user.click("Reset")
    user.click("Step")
    draw(user, DRAWINGS["open 4"])
    assert user.window.workspace.save_to(path) and path.stat().st_size < 600_000
    again = start(lesson=path)
    assert (again.numbers("guess-hidden"), again.read("epoch")) == (user.numbers("guess-hidden"), "1")


@pytest.mark.parametrize(
    ("name", "digest"), [("digits.npz", "f781abb51f511f0c"), ("digits-trained.npz", "0848126e4f682f6d")]
)
def test_what_saved_files_refer_to_never_changes(name, digest):
    assert hashlib.sha256((ASSETS / "data" / name).read_bytes()).hexdigest()[:16] == digest
