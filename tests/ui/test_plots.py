"""What every plot does: zooming, panning, the way back, reading out, and looking right in any output."""

import re
from dataclasses import astuple
from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsItem, QSlider, QWidget
from scipy.special import softmax

from explorer.data.bounds import Bounds
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Curve, Markers
from explorer.ui.style.look import Look
from tests.ui.conftest import LEFT
from tests.ui.painting import CLASSES, INK, Painting, on_plot

RIGHT = Qt.MouseButton.RightButton
NO_BUTTON = Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
WAY_BACK = "Reset zoom"
ZOOMABLE = [
    ("boundaries", "side-by-side", "map-linear"),
    ("boundaries", "curves", "Loss"),
    ("softmax", "sweep", "Sweep a logit"),
    ("network", "hidden-space", "Hidden space"),
]


def pixel_in(plot, across, down):
    """The pixel at these shares of the plot's width and height."""
    area = plot.area
    return QPointF(area.left() + across * area.width(), area.top() + down * area.height()).toPoint()


def in_window(user, plot, pixel):
    """The window and the place for an event, so that Qt itself finds the widget under the pointer."""
    return user.window.windowHandle(), plot.mapTo(user.window, pixel)


def turn_wheel(user, plot, pixel, notches):
    window, place = in_window(user, plot, pixel)
    QTest.wheelEvent(window, QPointF(place), QPoint(0, 120 * notches))
    user.settle()


def point_at(user, plot, pixel):
    QTest.mouseMove(*in_window(user, plot, pixel))
    user.settle()


def drag(user, plot, start, end, button):
    window, place = in_window(user, plot, start)
    QTest.mouseMove(window, place + QPoint(1, 1))
    QTest.mousePress(window, button, NO_KEYS, place)
    QTest.mouseMove(window, place + end - start)
    QTest.mouseRelease(window, button, NO_KEYS, place + end - start)
    user.settle()


def pinch(user, plot, pixel, growth):
    window, place = in_window(user, plot, pixel)
    kind = Qt.NativeGestureType.ZoomNativeGesture
    local = QPointF(place)
    on_screen = QPointF(plot.mapToGlobal(pixel))
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        window, QNativeGestureEvent(kind, device, 2, local, local, on_screen, growth, QPointF())
    )
    user.settle()


def width(plot):
    return plot.bounds.right - plot.bounds.left


def ways_back(user):
    return [widget for widget in user.visible() if widget.accessibleName() == WAY_BACK]


def readout(plot, heading):
    """The texts that are painted from the readout's heading on, or none if it is not there."""
    texts = [text for text in Painting(plot).texts if text != WAY_BACK]
    starts = [index for index, text in enumerate(texts) if re.match(heading, text)]
    return texts[starts[0] :] if starts else []


@pytest.fixture
def curves(start):
    user = start(example="overfitting")
    user.rest()
    return user


@pytest.mark.parametrize(("page", "view", "name"), ZOOMABLE)
def test_wheel_pinch_and_keys_zoom_and_there_is_a_way_back(start, page, view, name):
    user = start(page, view=view)
    plot = user.find(name, pg.GraphicsView)
    home = plot.bounds
    home_width = width(plot)
    assert not ways_back(user)

    pixel = pixel_in(plot, 0.3, 0.4)
    under_the_pointer = plot.point_at(QPointF(pixel))
    turn_wheel(user, plot, pixel, 4)
    assert width(plot) == pytest.approx(0.62 * home_width, rel=0.06)
    assert on_plot(plot, *under_the_pointer)[0] == pytest.approx(pixel.toTuple(), abs=10)
    assert np.ravel(plot.view_box.viewRange()).tolist() == list(astuple(plot.bounds))
    user.press("0")
    assert plot.bounds == home
    assert not ways_back(user)

    pinch(user, plot, pixel, 1.0)
    assert width(plot) == pytest.approx(home_width / 2, rel=0.06)
    user.click(WAY_BACK)
    assert plot.bounds == home

    user.press("+")
    assert width(plot) == pytest.approx(0.8 * home_width, rel=0.06)
    user.press("-")
    assert astuple(plot.bounds) == pytest.approx(astuple(home), abs=0.03 * home_width)


@pytest.mark.parametrize(("page", "view", "name"), ZOOMABLE)
def test_a_drag_two_fingers_and_the_keys_pan(start, page, view, name):
    user = start(page, view=view)
    plot = user.find(name, Plot)
    middle = pixel_in(plot, 0.5, 0.5)
    turn_wheel(user, plot, middle, 6)
    landmark = plot.point_at(QPointF(middle))

    def has_moved_by(across, down):
        return on_plot(plot, *landmark)[0] == pytest.approx((middle.x() + across, middle.y() + down), abs=9)

    drag(user, plot, middle, middle + QPoint(40, -30), RIGHT)
    assert has_moved_by(40, -30)
    assert QApplication.activePopupWidget() is None
    user.press("Shift+Right")
    assert has_moved_by(4, -30)
    at = QPointF(middle)
    scroll = QPoint(0, 50)
    phase = Qt.ScrollPhase.ScrollUpdate
    QApplication.sendEvent(plot, QWheelEvent(at, at, scroll, scroll, NO_BUTTON, NO_KEYS, phase, False))
    assert has_moved_by(4, 20)

    window, place = in_window(user, plot, middle)
    QTest.mouseClick(window, RIGHT, NO_KEYS, place)
    user.choose(None, "Show the numbers")
    assert user.scene.turned


@pytest.mark.parametrize(("page", "view", "name"), ZOOMABLE)
def test_after_a_pan_nothing_is_left_in_its_old_place(start, page, view, name):
    user = start(page, view=view)
    plot = user.find(name, Plot)
    middle = pixel_in(plot, 0.5, 0.5)
    turn_wheel(user, plot, middle, 3)
    user.rest()
    Painting(plot)
    drag(user, plot, middle, middle + QPoint(60, -40), RIGHT)
    user.rest()
    panned = Painting(plot).pixels
    for item in plot.scene().items():
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    differs = np.abs(Painting(plot).pixels - panned).max(axis=-1) > 100
    assert differs.mean() < 0.001


def test_a_maps_zoom_is_shared_kept_in_the_scene_and_undone_in_one_step(start):
    user = start("boundaries")
    linear = user.find("map-linear")
    hidden = user.find("map-hidden")
    home = linear.bounds
    for _ in range(3):
        turn_wheel(user, hidden, pixel_in(hidden, 0.3, 0.3), 2)
    zoomed = hidden.bounds
    assert linear.bounds == zoomed != home
    assert user.scene[MAPS].window == pytest.approx(astuple(zoomed), abs=0.05)
    user.press("Ctrl+Z")
    assert (linear.bounds, user.scene[MAPS].window, ways_back(user)) == (home, None, [])
    user.press("Ctrl+Shift+Z")
    assert linear.bounds == zoomed
    user.resize(1280, 660)
    plot = user.find("map-linear")
    height = plot.bounds.top - plot.bounds.bottom
    assert width(plot) / height == pytest.approx(plot.area.width() / plot.area.height()), "circles stay round"


def test_zooming_has_limits(start):
    user = start("boundaries")
    plot = user.find("map-hidden")
    home_width = width(plot)
    turn_wheel(user, plot, pixel_in(plot, 0.3, 0.3), 500)
    deepest = user.scene[MAPS].window
    assert 1e-4 < width(plot) / home_width < 1e-3
    turn_wheel(user, plot, pixel_in(plot, 0.9, 0.9), 1)
    assert user.scene[MAPS].window == pytest.approx(deepest, abs=1e-9)
    turn_wheel(user, plot, pixel_in(plot, 0.3, 0.3), -500)
    assert 1e3 < width(plot) / home_width < 1e4

    user.click("view-curves")
    plot = user.find("Loss", Plot)
    home = plot.bounds
    turn_wheel(user, plot, pixel_in(plot, 0.2, 0.2), 3)
    turn_wheel(user, plot, pixel_in(plot, 0.9, 0.9), -9)
    assert astuple(plot.bounds) == pytest.approx(astuple(home))
    assert not ways_back(user)


def test_loss_and_accuracy_share_their_epochs(curves):
    loss = curves.find("Loss", Plot)
    accuracy = curves.find("Accuracy", Plot)
    homes = (loss.bounds, accuracy.bounds)
    turn_wheel(curves, loss, pixel_in(loss, 0.3, 0.5), 8)
    assert astuple(accuracy.bounds) == (*astuple(loss.bounds)[:2], 0, 1)
    first_epoch = loss.bounds.left
    middle = pixel_in(accuracy, 0.5, 0.5)
    drag(curves, accuracy, middle, middle - QPoint(60, 0), LEFT)
    assert loss.bounds.left == accuracy.bounds.left > first_epoch
    curves.click(accuracy.reset_button)
    assert (loss.bounds, accuracy.bounds) == homes


def test_the_curves_follow_training_unless_they_are_zoomed(start):
    user = start("boundaries", view="curves")
    loss = user.find("Loss", Plot)
    accuracy = user.find("Accuracy", Plot)
    user.train(30)
    assert loss.bounds.right == accuracy.bounds.right >= 30
    assert not ways_back(user)
    turn_wheel(user, accuracy, pixel_in(accuracy, 0.3, 0.5), 4)
    zoomed = accuracy.bounds
    user.train(2 * loss.home.right)
    assert (accuracy.bounds, loss.bounds.right) == (zoomed, zoomed.right)
    user.click("Reset")
    user.click("Data")
    user.click("data-moons")
    assert not ways_back(user)


@pytest.mark.parametrize(("name", "logarithmic"), [("Accuracy", False), ("Loss", True)])
def test_a_zoomed_axis_has_true_numbers(curves, name, logarithmic):
    if logarithmic:
        curves.click("Log axis")
    plot = curves.find(name, Plot)
    turn_wheel(curves, plot, pixel_in(plot, 0.5, 0.3), 32)
    ticks = Painting(plot).up_ticks()
    assert len(ticks) >= 2
    for value, y in ticks.items():
        height = np.log10(value) if logarithmic else value
        assert on_plot(plot, plot.bounds.left, height)[0, 1] == pytest.approx(y, abs=3)


def test_pointing_at_the_curves_reads_out_their_values(curves):
    history = curves.scene[EXPERIMENT].history.values
    plot = curves.find("Loss", Plot)
    assert not readout(plot, "Epoch")
    x, y = on_plot(plot, 300, 0.5)[0]
    point_at(curves, plot, QPoint(round(x), round(y)))
    heading, train, test = readout(plot, "Epoch")
    epoch = int(heading.removeprefix("Epoch "))
    (row,) = history[history[:, 0] == epoch]
    assert epoch == pytest.approx(300, abs=6)
    assert (train, test) == (f"Hidden layer, train: {row[3]:.3f}", f"Hidden layer, test: {row[4]:.3f}")
    accuracy = curves.find("Accuracy", Plot)
    point_at(curves, accuracy, pixel_in(accuracy, 1e-3, 0.5))
    assert readout(accuracy, "Epoch")[:2] == ["Epoch 0", f"Hidden layer, train: {history[0, 7]:.0%}"]
    assert not readout(plot, "Epoch")


def test_sweep_reads_out_and_its_dot_is_still_dragged_when_zoomed(start):
    user = start(view="sweep")
    plot = user.find("Sweep a logit", Plot)
    turn_wheel(user, plot, pixel_in(plot, 0.6, 0.5), 6)
    z = user.scene[LOGITS].z.copy()
    pixel = on_plot(plot, 3, 0.5)[0].round().astype(int).tolist()
    point_at(user, plot, QPoint(*pixel))
    heading, *lines = readout(plot, "logit of cat: ")
    assert heading == "logit of cat: 3.000"
    a = softmax([3, *z[1:]])
    names = ["cat", "dog", "chick", "other"]
    assert set(lines) == {f"{name}: {share:.3f}" for name, share in zip(names, a, strict=True)}

    zoomed = plot.bounds
    drag(user, plot, pixel_in(plot, 0.1, 0.5), QPoint(*pixel), LEFT)
    assert (user.scene[LOGITS].z[0], plot.bounds) == (3, zoomed)
    assert isinstance(QApplication.focusWidget(), QSlider)
    user.press("0")
    assert not ways_back(user)


def test_an_svg_cuts_each_plot_at_its_own_edge_and_has_vector_points(start, tmp_path):
    user = start("boundaries")
    plot = user.find("map-hidden")
    turn_wheel(user, plot, pixel_in(plot, 0.5, 0.5), 3)
    user.answers = [tmp_path / "map.svg"]
    user.choose("menu-hidden", "Save as a figure…")
    text = (tmp_path / "map.svg").read_text("utf-8")
    assert "non-scaling-stroke" not in text
    assert WAY_BACK not in text
    (group,) = [each for each in ElementTree.fromstring(text) if each.find(".//{*}clipPath") is not None]
    (image,) = group.findall(".//{*}image")
    assert len(group.findall(".//{*}path")) > 100
    (clipped,) = [each for each in group.iter() if each.get("clip-path") and image in each.iter()]
    (clip,) = [each for each in group.iter() if clipped.get("clip-path") == f"url(#{each.get('id')})"]
    corners = np.array(re.findall(r"([\d.]+),([\d.]+)", clip[0].get("d")), float)
    (placed,) = [each for each in group.iter() if image in list(each)]
    x_scale, _, _, y_scale, left, bottom = map(float, re.findall(r"[-\d.e]+", placed.get("transform")[6:]))
    right = left + x_scale * float(image.get("width"))
    top = bottom + y_scale * float(image.get("height"))
    assert [*corners.min(axis=0), *corners.max(axis=0)] == pytest.approx([left, top, right, bottom], abs=1)


@pytest.fixture
def plain_plot(qtbot):
    plot = Plot(Look(), "Plot")
    qtbot.addWidget(plot)
    plot.resize(300, 200)
    plot.show()
    return plot


@pytest.mark.parametrize("width", [2, 4])
def test_a_line_is_twice_as_many_pixels_wide_at_double_density(plain_plot, width):
    plain_plot.add(Curve(plain_plot.look, plain_plot.look.colours.ink, width)).show_values([0, 1], [0.3, 0.3])
    for density in (1, 2):
        image = QImage(plain_plot.size() * density, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        image.fill(Qt.GlobalColor.white)
        QWidget.render(plain_plot, image)
        column = [image.pixelColor(150 * density, y).red() for y in range(100 * density, 150 * density)]
        inked = sum((255 - red) / (255 - 0x1C) for red in column)
        assert inked == pytest.approx(width * density, abs=0.4)


@pytest.mark.parametrize("unit", [1e-200, 1, 1e100])
def test_points_and_curves_are_drawn_whatever_their_unit(plain_plot, unit):
    points = np.array([[0.2, 0.3], [0.7, 0.9]]) * unit
    plain_plot.add(Curve(plain_plot.look, plain_plot.look.colours.ink, 3)).show_points(points)
    plain_plot.add(Markers(plain_plot.look)).show_points(points, np.array([2, 2]), np.zeros(2, bool))
    plain_plot.show_bounds(Bounds(0, unit, 0, unit))
    plain_plot.show_titles("p<0.5", "<b>")
    painting = Painting(plain_plot)
    assert painting.share_with(CLASSES[2], on_plot(plain_plot, *points.T), 0) == 1
    assert painting.share_with(INK, on_plot(plain_plot, *points.mean(axis=0))) == 1
    assert {"p<0.5", "<b>"} <= set(painting.texts)


def test_a_figure_is_zoomed_like_the_plot(curves, tmp_path):
    plot = curves.find("Loss", Plot)
    turn_wheel(curves, plot, pixel_in(plot, 0.99, 0.5), 12)
    curves.answers = [tmp_path / "loss.svg"]
    curves.choose("menu-loss-curves", "Save as a figure…")
    texts = [element.text for element in ElementTree.parse(tmp_path / "loss.svg").findall(".//{*}text")]
    assert "500" in texts
    assert "100" not in texts


def test_a_curve_that_is_kept_as_a_picture_follows_its_data(start):
    user = start(view="sweep")
    plot = user.find("Sweep a logit", Plot)
    x = np.array([-3.0, -1, 4])
    for temperature in (1, 3):
        user.type("Temperature T", str(temperature))
        a = softmax(np.array([[each, *user.scene[LOGITS].z[1:]] for each in x]) / temperature, axis=1)
        for _ in range(3):
            assert Painting(plot).share_with(CLASSES[0], on_plot(plot, x, a[:, 0])) == 1


def test_two_classes_share_their_logit_axis(start):
    user = start(example="two-classes")
    probability = user.find("Sweep a logit", Plot)
    loss = user.find("Cross-entropy", Plot)
    turn_wheel(user, probability, pixel_in(probability, 0.3, 0.5), 4)
    assert astuple(loss.bounds)[:2] == astuple(probability.bounds)[:2] != (-8, 8)
    user.choose("Examples", "four animals")
    user.click("view-sweep")
    user.click(probability, pixel_in(probability, 0.5, 0.5), Qt.MouseButton.MiddleButton)
    user.press("0")
    assert (probability.bounds, ways_back(user)) == (Bounds(-8, 8, 0, 1), [])


@pytest.mark.parametrize("page", ["boundaries", "digits"])
def test_curves_says_that_it_can_be_zoomed(start, page):
    assert "zoom" in start(page, view="curves").read("zoom-hint")
