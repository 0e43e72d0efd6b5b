"""Frame times of animations and drags, and idling, beside the bare window. It needs a display."""

import statistics
import time
from functools import partial

from measuring import open_window, report, run_events

from bare_window import BareWindow
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QSlider

from explorer.lessons.library import opening_scene, with_example
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import TOPICS
from explorer.topics.training.edits import with_classes
from explorer.values import replace

ROUNDS = 3
ANIMATIONS = [(page, view, "play") for page in ("boundaries", "network") for view in TOPICS[page].views]
ANIMATIONS += [("gradient", "push", "Take a step")]
DRAGS = [("softmax", view, "Logit of class 1") for view in TOPICS["softmax"].views]
DRAGS += [
    ("loss", "compare", "Prediction 1: class 1"),
    ("loss", "batch", "Probability"),
    ("loss", "why-ln", "The model's probability of cat"),
    ("loss", "two-distributions", "Target y: class 1"),
    ("gradient", "push", "Logit of class 1"),
    ("gradient", "chain-rule", "Logit of class 1"),
    ("gradient", "matched-pairs", "Logit z"),
    ("boundaries", "side-by-side", "Learning rate"),
    ("boundaries", "side-by-side", "Timeline"),
    ("network", "diagram", "Timeline"),
    ("network", "backpropagation", "Phase"),
    ("network", "hidden-space", "From input space to hidden space"),
]


def painted(action, count=60):
    """The median time from an action to the end of its paint."""
    times = []
    for step in range(count):
        start = time.perf_counter()
        action(step)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def bare_frame():
    window = BareWindow()
    window.show()
    run_events(0.3)
    seconds = painted(lambda _: window.frame())
    window.close()
    return seconds


class Paints(QObject):
    """The moments at which a window is painted."""

    def __init__(self, window):
        super().__init__(window)
        self.times = []
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.UpdateRequest:
            self.times.append(time.perf_counter())
        return False


def press(window, name):
    buttons = window.findChildren(QAbstractButton)
    next(b for b in buttons if b.isVisible() and name in (b.objectName(), b.accessibleName())).click()


def animate(page, view, button, rates):
    """CPU time per painted frame over the first four seconds, training included."""
    window = open_window(opening_scene().showing(page, view))
    paints, again = Paints(window), QTimer(interval=100)
    again.timeout.connect(partial(press, window, button))
    if button != "play":
        again.start()
    start, used = time.perf_counter(), time.thread_time()
    press(window, button)
    run_events(4)
    seconds = (time.thread_time() - used) / len(paints.times)
    rates.append(min(sum(k <= at - start < k + 1 for at in paints.times) for k in range(4)))
    again.stop()
    window.close()
    return seconds


def slide(page, view, name):
    scene = with_example(opening_scene(), "digits").showing("boundaries")
    scene = scene.with_run_edited(lambda run: with_classes(run, 10))
    scene = scene.showing(page, view).having(BATCH, scene[BATCH].with_classes(10))
    scene = scene.having(EXPERIMENT, replace(scene[EXPERIMENT], epoch=200))
    window = open_window(scene)
    slider = next(s for s in window.findChildren(QSlider) if s.isVisible() and s.accessibleName() == name)
    top = 30 if name.startswith("Logit of") else slider.maximum()
    slider.setSliderDown(True)
    seconds = painted(lambda step: slider.setValue(top - 1 - step % 15))
    slider.setSliderDown(False)
    window.close()
    return seconds


def idle():
    window = open_window(replace(opening_scene(), page="boundaries"))
    window.player.play()
    run_events(1)
    window.player.pause()
    run_events(5)
    start = time.process_time()
    run_events(3)
    used, timers = time.process_time() - start, sum(t.isActive() for t in window.findChildren(QTimer))
    report("Paused for 3 s", f"{timers} timers, {1000 * used:.1f} ms of CPU")
    window.close()


def beside_bare(what, measure):
    """The two take turns, so that a busy spell on the machine slows both. The median round is reported."""
    rounds = sorted(((measure(), bare_frame()) for _ in range(ROUNDS)), key=lambda pair: pair[0] / pair[1])
    seconds, bare = rounds[ROUNDS // 2]
    report(what, f"{1000 * seconds:.1f} ms, {seconds / bare:.2f} × the bare {1000 * bare:.1f} ms")


if __name__ == "__main__":
    for page, view, button in ANIMATIONS:
        rates = []
        beside_bare(f"A frame of {button}, {view}", partial(animate, page, view, button, rates))
        report("    Frames in the slowest of its first four seconds", f"{statistics.median(rates):.0f}")
    for page, view, name in DRAGS:
        beside_bare(f"Drag to paint, 10 classes, {view}: {name}", partial(slide, page, view, name))
    idle()
