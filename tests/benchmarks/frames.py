"""Frame times during Play, slider-to-paint times and idling, beside the bare window. It needs a display."""

import statistics
import time
from functools import partial

from measuring import open_window, report, run_events

from bare_window import BareWindow
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QSlider

from explorer.lessons.library import opening_scene, with_example
from explorer.topics.boundaries.edits import with_classes
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import TOPICS
from explorer.values import replace

ROUNDS = 5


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


def play(page, rates):
    """The window's thread's CPU time per frame, training included, over a whole default run."""
    window, frames = open_window(replace(opening_scene(), page=page)), []
    window.player.changed.connect(lambda: frames.append(time.perf_counter()))
    start = time.thread_time()
    window.player.play()
    run_events(60, until=lambda: not window.player.playing)
    seconds = (time.thread_time() - start) / len(frames)
    rate = sum(frames[-1] - 4 < snapshot for snapshot in frames) / 4
    window.close()
    rates.append(rate)
    return seconds


def slide(page, view, name):
    scene = with_example(opening_scene(), "digits").edited(lambda states: with_classes(states, 10))
    scene = scene.showing(page, view).having(BATCH, scene[BATCH].with_classes(10))
    scene = scene.having(EXPERIMENT, replace(scene[EXPERIMENT], epoch=200))
    window = open_window(scene)
    slider = next(s for s in window.findChildren(QSlider) if s.isVisible() and s.accessibleName() == name)
    top = 30 if name.startswith("Logit") else slider.maximum()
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
    for page in ("boundaries", "network"):
        rates = []
        beside_bare(f"A frame during Play, {page}", partial(play, page, rates))
        report("Frames a second", f"{statistics.median(rates):.0f}")
    first = "Logit of class 1"
    sliders = [("softmax", view, first) for view in TOPICS["softmax"].views]
    sliders += [("loss", "compare", "Probability"), ("gradient", "chain-rule", first)]
    for page, view, name in [
        *sliders,
        *((p, None, n) for p in ("boundaries", "network") for n in ("Learning rate", "Timeline")),
    ]:
        beside_bare(f"Slider to paint, 10 classes, {view or page}: {name}", partial(slide, page, view, name))
    idle()
