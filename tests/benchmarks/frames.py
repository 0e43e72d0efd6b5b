"""What a frame of each animation and drag costs, as a share of a bare frame of the same size.

    python tests/benchmarks/frames.py                        every case, at every size
    python tests/benchmarks/frames.py --size 720p bars play  the cases with "bars" or "play" in their names
    python tests/benchmarks/frames.py --list

A cost is the CPU time of the whole process. The case and the bare window take turns, so that a busy spell
on the machine slows both. It needs a display that holds the window: 2560x1440 holds all three sizes.
"""

import argparse
import cProfile
import itertools
import math
import os
import pstats
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

from measuring import open_window, report, run_events, start_application

import numpy as np
from bare_window import BareWindow
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QSlider

from explorer.data.logits.arrays import logits_from_arrays
from explorer.lessons.examples import with_example
from explorer.lessons.library import opening_scene, with_model_logits
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.confidence.analysis import analysis_of
from explorer.topics.network.state import with_source
from explorer.topics.registry import TOPICS
from explorer.topics.training.edits import with_classes
from explorer.topics.weights.arrows.state import with_class_count
from explorer.ui.charts.triangle import TriangleChart
from explorer.ui.pages.network.folds.tile import FoldTile
from explorer.ui.pages.weights.tip_handle import TipHandle
from explorer.values import replace

# The window's width and height, and the screen's pixel density.
SIZES = {"720p": (1280, 720, 1), "1080p": (1920, 1080, 1), "double": (1280, 720, 2)}
DRAG_ROUNDS = 9
MOVES_A_ROUND = 5
ANIMATION_ROUNDS = 5
SECONDS_A_ROUND = 0.8
BARE_FRAMES_A_ROUND = 7
USUAL_AIM = 0.75
STRICT_AIM = 0.5


@dataclass(frozen=True)
class Case:
    """One drag or animation. `control` is the accessible name or the objectName of what sets it going."""

    page: str
    view: str
    control: str
    aim: float = USUAL_AIM


@dataclass(frozen=True)
class Drag(Case):
    """A drag of a slider, with ten classes. It comes back to no position that it can avoid.

    Otherwise a cache of earlier frames would look better here than it is under a person's hand.
    """

    # The positions to go through. By default, they are all that the slider has.
    positions: range | None = None

    @property
    def name(self):
        return f"drag {self.page}/{self.view}: {self.control}"

    def scene(self):
        scene = with_example(opening_scene(), "digits").showing("boundaries")
        scene = scene.with_run_edited(lambda run: with_classes(run, 10))
        scene = scene.showing(self.page, self.view).having(BATCH, scene[BATCH].with_classes(10))
        scene = scene.edited(lambda states: with_source(states, "boundaries"))
        return scene.having(EXPERIMENT, replace(scene[EXPERIMENT], epoch=200))

    def take_hold(self, window):
        """Begin the drag, and return the function that makes its move of a given number."""
        slider = find(window, QSlider, self.control)
        positions = self.positions or range(slider.maximum() - 1, slider.minimum(), -1)
        there_and_back = [*positions, *positions[-2:0:-1]]
        slider.setFocus(Qt.FocusReason.MouseFocusReason)
        slider.setSliderDown(True)
        return lambda number: slider.setValue(there_and_back[number % len(there_and_back)])

    def rounds(self, window):
        """Yield the median cost of a move, with its paint, for each round."""
        move = self.take_hold(window)
        QApplication.processEvents()
        for first in range(0, DRAG_ROUNDS * MOVES_A_ROUND, MOVES_A_ROUND):
            yield median_cost(move, range(first, first + MOVES_A_ROUND))


class MostLogitsDrag(Drag):
    """A drag in the Confidence view, with ten million logits."""

    @property
    def name(self):
        return f"{super().name}, most logits"

    def scene(self):
        rng = np.random.default_rng(0)
        z = 3 * rng.normal(size=(10_000, 1_000))
        logits = logits_from_arrays(2 * z, (z + rng.gumbel(size=z.shape)).argmax(axis=1)).logits
        analysis_of(logits).prepare()
        return with_model_logits(opening_scene(), logits)


class SmallNetworkDrag(Drag):
    """A drag of a slider on the network that the Network page opens with."""

    @property
    def name(self):
        return f"drag {self.page}/{self.view}: small network"

    def scene(self):
        return opening_scene().showing(self.page, self.view)


class RingDrag(Drag):
    """A drag of the ring on a triangle, which is no slider."""

    def take_hold(self, window):
        chart = find(window, TriangleChart, self.control)
        start = chart.place([0.2, 0.2, 0.6])

        def send(kind, place):
            left = Qt.MouseButton.LeftButton
            event = QMouseEvent(kind, place, chart.mapToGlobal(place), left, left, Qt.KeyboardModifier(0))
            QApplication.sendEvent(chart, event)

        send(QEvent.Type.MouseButtonPress, start)
        return lambda number: send(QEvent.Type.MouseMove, start + QPointF(1, 3) * (number + 1))


class PointDrag(Drag):
    """A drag of a handle that moves in two directions on a plot."""

    def take_hold(self, window):
        handle = find(window, TipHandle, self.control)
        start = QPointF(handle.geometry().center())
        handle.pressed.emit()
        return lambda number: handle.move_to_pixel(start + QPointF(5, 2) * (number + 1))


class TipDrag(Drag):
    """A drag of a handle on a map of arrows, round and round in a widening spiral."""

    def scene(self):
        scene = opening_scene().showing(self.page, self.view)
        return scene.with_experiment(with_class_count(scene.experiment, 10))

    def take_hold(self, window):
        handle = find(window, TipHandle, self.control)
        centre = handle.parentWidget().area.center()
        QTest.mousePress(handle, Qt.MouseButton.LeftButton)
        return lambda number: handle.move_to_pixel(
            centre + QPointF(math.cos(number / 4), math.sin(number / 4)) * (60 + 2 * number)
        )


class LineDrag(Drag):
    """A drag of a hidden unit's line, in the small network."""

    def scene(self):
        return opening_scene().showing(self.page, self.view)

    def take_hold(self, window):
        tile = find(window, FoldTile, self.control)
        tile.drag_began.emit()
        return lambda number: tile.moved.emit((0.5, 0.5 + 0.2 * math.sin(number / 4)))


class Animation(Case):
    """What a button sets moving. Every painted frame counts."""

    @property
    def name(self):
        return f"animation {self.page}/{self.view}: {self.control}"

    def scene(self):
        return opening_scene().showing(self.page, self.view)

    def start(self, window):
        find(window, QAbstractButton, self.control).click()

    def stop(self, window):
        """Make it hold still while the bare window has its turn."""
        window.player.animator.stop()
        window.player.pause()

    def count_frames(self, paints):
        return len(paints)

    def rounds(self, window):
        """Yield the mean cost of a frame, with any training, for each round."""
        watcher = PaintWatcher(window)
        for _ in range(ANIMATION_ROUNDS):
            watcher.paints.clear()
            start = time.process_time()
            self.start(window)
            run_events(SECONDS_A_ROUND)
            cost = (time.process_time() - start) / self.count_frames(watcher.paints)
            self.stop(window)
            # Sharpening the maps, once they hold still, is no part of the bare window's cost.
            run_events(0.6)
            yield cost


class Training(Animation):
    """Play. Only the frames in which the models, and so their maps, have changed count."""

    def count_frames(self, paints):
        return len(set(paints))


class Glides(Animation):
    """A button that is pressed again and again, so that the charts never stop gliding."""

    def start(self, window):
        button = find(window, QAbstractButton, self.control)
        timer = QTimer(window, interval=200, objectName="presses")
        timer.timeout.connect(button.click)
        timer.start()
        button.click()

    def stop(self, window):
        for timer in window.findChildren(QTimer, "presses"):
            timer.stop()


class Switches(Glides):
    """The Attention view's two pronouns, pressed in turn."""

    def start(self, window):
        buttons = itertools.cycle([find(window, QAbstractButton, word) for word in ("she", "he")])
        timer = QTimer(window, interval=200, objectName="presses")
        timer.timeout.connect(lambda: next(buttons).click())
        timer.start()
        next(buttons).click()


class PaintWatcher(QObject):
    """Notes, for each paint of a window, how far the models on it have been trained."""

    def __init__(self, window):
        super().__init__(window)
        self.paints = []
        window.installEventFilter(self)

    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.UpdateRequest:
            snapshot = window.player.shown_snapshot
            self.paints.append(snapshot and (snapshot.epoch, window.player.epoch_drawn))
        return False


LOGIT = "Logit of class 1"
# A handle's positions are in tenths.
LOGITS = range(30, -16, -1)
SHARES = range(9, 0, -1)
CASES = [
    Drag("softmax", "bars", LOGIT, STRICT_AIM, LOGITS),
    Drag("softmax", "bars", "Temperature T", STRICT_AIM),
    *(Drag("softmax", view, LOGIT, positions=LOGITS) for view in TOPICS["softmax"].views if view != "bars"),
    RingDrag("softmax", "triangle", "Triangle"),
    Drag("softmax", "overflow", "Add c to every logit"),
    Drag("loss", "compare", "Prediction 1: class 1", positions=SHARES),
    Drag("loss", "batch", "Probability"),
    Drag("loss", "why-ln", "The model's probability of cat"),
    Drag("loss", "two-distributions", "Target y: class 1", positions=SHARES),
    Drag("gradient", "push", LOGIT, positions=LOGITS),
    Drag("loss", "confidence", "Temperature T"),
    Drag("loss", "confidence", "Threshold"),
    MostLogitsDrag("loss", "confidence", "Temperature T"),
    MostLogitsDrag("loss", "confidence", "Threshold"),
    RingDrag("gradient", "push", "Triangle"),
    Drag("gradient", "chain-rule", LOGIT, positions=LOGITS),
    Drag("gradient", "matched-pairs", "Logit z"),
    PointDrag("weights", "landscape", "Start (w, b)"),
    Drag("weights", "landscape", "Learning rate"),
    Drag("weights", "landscape", "Learning rate of the step", positions=range(10, 130, 2)),
    Drag("weights", "landscape", "mean of x", positions=range(1, 60)),
    Drag("weights", "landscape", "Timeline"),
    Animation("weights", "landscape", "play"),
    *(
        TipDrag("weights", view, handle)
        for view in ("arrows", "one-update")
        for handle in ("tip-0", "input-0")
    ),
    Drag("weights", "arrows", "L2 penalty"),
    Training("weights", "arrows", "play"),
    Glides("weights", "one-update", "Take a step"),
    Drag("boundaries", "side-by-side", "Learning rate"),
    Drag("boundaries", "side-by-side", "Timeline"),
    LineDrag("network", "folds", "The line of h₁"),
    Drag("network", "diagram", "Timeline"),
    Drag("network", "backpropagation", "Phase"),
    Drag("network", "hidden-space", "From input space to hidden space"),
    SmallNetworkDrag("network", "hidden-space", "From input space to hidden space"),
    Switches("next-word", "attention", "he"),
    Glides("gradient", "push", "Take a step"),
    Training("boundaries", "side-by-side", "play", STRICT_AIM),
    *(Training("boundaries", view, "play") for view in ("curves", "errors")),
    *(Training("network", view, "play") for view in ("folds", "diagram", "matrices", "hidden-space")),
    Animation("network", "backpropagation", "play"),
]


def find(window, kind, name):
    """The visible widget of this kind that has this accessible name or objectName."""
    visible = (widget for widget in window.findChildren(kind) if widget.isVisible())
    return next(widget for widget in visible if name in (widget.objectName(), widget.accessibleName()))


def median_cost(action, numbers):
    """The median CPU time of an action and the paint that follows it. The action is given each number."""
    costs = []
    for number in numbers:
        start = time.process_time()
        action(number)
        QApplication.processEvents()
        costs.append(time.process_time() - start)
    return statistics.median(costs)


def measure(case, size):
    """Report the round whose share of a bare frame is the median."""
    window = open_window(case.scene(), size)
    run_events(10, until=lambda: not window.player.busy)
    bare_window = BareWindow(size)
    bare_window.show()
    run_events(0.3)
    rounds = []
    for cost in case.rounds(window):
        bare = median_cost(lambda _: bare_window.frame(), range(BARE_FRAMES_A_ROUND))
        rounds.append((cost / bare, cost, bare))
    share, cost, bare = sorted(rounds)[len(rounds) // 2]
    figure = f"{share:.2f} × the bare {1000 * bare:.1f} ms = {1000 * cost:.1f} ms"
    if share > case.aim:
        figure += f", over {case.aim}"
    report(case.name, figure)
    bare_window.close()
    discard(window)


def profile(case, size):
    """Print the functions in which a case spends the most time."""
    window = open_window(case.scene(), size)
    run_events(10, until=lambda: not window.player.busy)
    with cProfile.Profile() as profiler:
        list(case.rounds(window))
    print(case.name)
    pstats.Stats(profiler).strip_dirs().sort_stats("cumulative").print_stats(60)
    discard(window)


def discard(window):
    """Put a window away without being asked whether to save its work."""
    window.player.close()
    window.workspace.close()
    window.hide()
    window.deleteLater()


def measure_idling(size):
    """Report what the window costs once Play has been paused."""
    window = open_window(opening_scene().showing("boundaries"), size)
    window.player.play()
    run_events(1)
    window.player.pause()
    run_events(5)
    start = time.process_time()
    run_events(3)
    used = time.process_time() - start
    timers = sum(timer.isActive() for timer in window.findChildren(QTimer))
    report("idle for 3 s", f"{timers} timers, {1000 * used:.1f} ms of CPU")
    discard(window)


def run_at(size_name, words, action):
    """Measure or profile the cases that have any of these words in their names."""
    width, height, density = SIZES[size_name]
    os.environ["QT_SCALE_FACTOR"] = str(density)
    screen = start_application().primaryScreen().size()
    if screen.width() < width or screen.height() < height:
        sys.exit(f"The size {size_name} needs a screen of {width * density}x{height * density} pixels.")
    print(f"{width}x{height} at a pixel density of {density}", flush=True)
    for case in CASES:
        if is_chosen(case.name, words):
            action(case, (width, height))
    if is_chosen("idle", words):
        measure_idling((width, height))


def is_chosen(name, words):
    return not words or any(word.lower() in name.lower() for word in words)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", help="choose the cases that have any of these in their names")
    parser.add_argument("--size", choices=SIZES, help="by default, each in turn")
    parser.add_argument("--list", action="store_true", help="name the cases")
    parser.add_argument("--profile", action="store_true", help="say where the time goes")
    arguments = parser.parse_args()
    if arguments.list:
        print(*(case.name for case in CASES), "idle", sep="\n")
    elif arguments.size:
        run_at(arguments.size, arguments.words, profile if arguments.profile else measure)
    else:
        # Qt reads the pixel density once, so each size needs a process of its own.
        for size_name in SIZES:
            subprocess.run([sys.executable, *sys.argv, "--size", size_name], check=True)


if __name__ == "__main__":
    main()
