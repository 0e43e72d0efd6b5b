"""Digits, the language model and a whole table. It needs a display, and downloads the model if need be.

python tests/benchmarks/real_inputs.py digits|model|table
"""

import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import fastest, open_window, report, resident_megabytes, run_events

import numpy as np
from limits import longest_silence
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QSlider

from explorer.data.split import DIGITS, Recipe, make_data
from explorer.data.tables.choices import Choices
from explorer.lessons.library import opening_scene
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.digits.state import DRAWING, EPOCHS, untrained
from explorer.topics.network.state import with_source
from explorer.topics.next_word.download import Progress, download
from explorer.topics.next_word.edits import with_prompt, with_sentence, writing
from explorer.topics.next_word.prompts import MAX_PROMPT
from explorer.topics.next_word.tasks import waiting_task
from explorer.topics.registry import TOPICS
from explorer.ui.files.table_request import Request
from explorer.ui.pages.next_word.service import ModelService
from explorer.values import replace

TWENTY_TOKENS = (
    "When the students came back after the long summer, the first thing that they asked their old teacher was"
)


def painted(action, count=60):
    """The median time from an action to the end of its paint."""
    times = []
    for step in range(count):
        start = time.perf_counter()
        action(step)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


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


def digits():
    experiment = replace(untrained(), epoch=EPOCHS)
    report(
        "Training both digit models", f"{fastest(lambda: finish(Run(experiment).reach(experiment)), 3):.1f} s"
    )
    window = open_window(opening_scene())
    longest_silence("opening Digits", lambda: window.store.show(window.store.scene.showing("digits")), 1)
    turns = np.linspace(0, 12, 200)
    points = np.column_stack([0.5 + 0.4 * np.cos(turns), 0.5 + 0.3 * np.sin(1.7 * turns)]).tolist()
    window.store.begin_drag()

    def extend(step):
        window.store.edit(lambda scene: scene.having(DRAWING, scene[DRAWING].going_on(tuple(points[step]))))

    report("A move of the pen, to paint", f"{1000 * painted(extend, 200):.1f} ms")
    window.store.end_drag()
    for view in ("draw", "templates"):
        window.store.show(window.store.scene.showing("digits", view))
        window.player.reset()
        paints, start = Paints(window), time.perf_counter()
        window.player.play()
        run_events(60, until=lambda: not window.player.playing)
        seconds = time.perf_counter() - start
        report(f"Play on {view}", f"{seconds:.0f} s, {len(paints.times) / seconds:.0f} frames a second")
    window.workspace.close()


def language_model():
    window = open_window(opening_scene().showing("next-word"))
    press(window, "Sample 1,000")
    for name in ("Temperature", "Top k", "Top p"):
        slider = next(s for s in window.findChildren(QSlider) if s.accessibleName() == name)
        slider.setSliderDown(True)
        seconds = painted(lambda step, slider=slider: slider.setValue(slider.maximum() - 1 - step % 15))
        slider.setValue(slider.maximum())
        slider.setSliderDown(False)
        report(f"Drag to paint: {name}", f"{1000 * seconds:.1f} ms")
    store, service, peak = window.store, ModelService.of(window.store), [0.0]
    service.use_folder(download(Progress()))
    watch = QTimer(interval=5)
    watch.timeout.connect(lambda: peak.append(resident_megabytes()))
    watch.start()

    def ask(edit):
        start = time.perf_counter()
        store.edit_states(edit)
        while waiting_task(store.scene.states):
            run_events(0.005)
        return time.perf_counter() - start

    longest_silence(
        "loading the model",
        lambda: report("Loading it", f"{ask(lambda s: with_prompt(s, 'Hello')):.1f} s"),
        0,
    )
    times = [
        ask(partial(with_prompt, text=f"{word} {TWENTY_TOKENS}"))
        for word in ("So", "And", "But", "Then", "Now")
    ]
    report("A prompt of 21 tokens, from Enter to the answer", f"{np.median(times):.2f} s")
    times = []
    for _ in range(9):
        times.append(ask(partial(writing, count=1)))
        run_events(0.2)
    report("A further token", f"{np.median(times):.3f} s")
    longest_silence("the longest sentence", lambda: ask(partial(with_sentence, text="1" * MAX_PROMPT)), 0)
    report("Most memory", f"{max(peak):.0f} MB")
    window.workspace.close()


def whole_table(folder):
    data, path = make_data(Recipe(DIGITS)), Path(folder) / "pixels.csv"
    pixels = (
        np.kron(data.points[:10_000].reshape(-1, 14, 14), np.full((2, 2), 255)).reshape(10_000, -1).round()
    )
    header = ",".join(["label", *(f"pixel{k}" for k in range(784))])
    np.savetxt(path, np.column_stack([data.labels[:10_000], pixels]), "%d", ",", header=header, comments="")
    window = open_window(opening_scene().showing("boundaries"))
    store, player, start = window.store, window.player, time.perf_counter()

    def read():
        window.files.preview(Request(path, choices=Choices(label="label", features="all")), unasked=True)
        run_events(120, until=lambda: player.snapshot.data.features > 2 and not player.busy)
        report("Importing 10,000 rows of 784 features", f"{time.perf_counter() - start:.1f} s")

    longest_silence("importing them", read, 1)
    longest_silence("Play on them", player.play, 10)
    report("    Epochs by then", store.scene.experiment.epoch)
    store.edit_states(lambda states: with_source(states, "boundaries"))
    for view in TOPICS["network"].views:
        longest_silence(f"the same on {view}", partial(store.show, store.scene.showing("network", view)), 3)
    longest_silence("Reset", player.reset, 1)
    player.pause()
    longest_silence("saving them", lambda: window.workspace.save_to(path.with_suffix(".softmax")), 0.5)
    report("    Size", f"{path.with_suffix('.softmax').stat().st_size / 1e6:.1f} MB")
    window.workspace.close()


if __name__ == "__main__":
    parts = {"digits": digits, "model": language_model, "table": lambda: whole_table(scratch)}
    with tempfile.TemporaryDirectory() as scratch:
        # Each in a process of its own, so that one's memory is not counted against another.
        parts[sys.argv[1]]()
