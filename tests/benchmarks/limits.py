"""How long the window goes without answering, at the largest sizes that it takes. It needs a display."""

import itertools
import tempfile
import time
from pathlib import Path

from measuring import fastest, open_window, report, resident_megabytes, run_events

from PySide6.QtCore import QTimer

from explorer import read_dataset
from explorer.runs.exports import points_csv
from explorer.runs.settings import Settings
from explorer.scenes.data_edits import with_recipe
from explorer.scenes.library import opening_scene
from explorer.scenes.scene import changed
from explorer.ui.files.table_preview import Request
from explorer.values import replace


def longest_silence(what, action, seconds):
    beats, heart = [time.perf_counter()], QTimer(interval=2)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    run_events(seconds)
    heart.stop()
    report(f"Longest silence: {what}", f"{1000 * max(b - a for a, b in itertools.pairwise(beats)):.0f} ms")


if __name__ == "__main__":
    scene = with_recipe(replace(opening_scene(), page="boundaries"), classes=10, points=100_000)
    window = open_window(
        replace(
            scene, experiment=scene.experiment.with_settings(Settings(hidden=(128,) * 6, learning_rate=0.05))
        )
    )
    store, player = window.store, window.player
    run_events(60, until=lambda: not player.busy)
    longest_silence("Play at the limits, with autosave", player.play, 20)
    store.show(page="network")
    run_events(1)
    longest_silence("the same on the Network page", lambda: None, 10)
    longest_silence(
        "opening Hidden space", lambda: store.edit(lambda s: changed(s, "network", panel="space")), 3
    )
    longest_silence("Pause", player.pause, 3)
    report("Paused at epoch, with memory", f"{store.scene.experiment.epoch}, {resident_megabytes():.0f} MB")
    longest_silence("Reset", player.reset, 3)
    longest_silence("going back to Boundaries", lambda: store.show(page="boundaries"), 5)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "large.csv"
        table.write_text(points_csv(scene.experiment.data), "utf-8")
        report("Reading 100,000 rows", f"{fastest(lambda: read_dataset(table), 3):.2f} s")
        longest_silence("importing them", lambda: window.exchange.preview(Request(table), unasked=True), 6)
        longest_silence("saving them", lambda: window.workspace.save_to(Path(folder) / "large.softmax"), 1)
        longest_silence("opening them", lambda: window.workspace.open(Path(folder) / "large.softmax"), 1)
        store.edit(lambda s: changed(s, "maps", mark_errors=True))
        window.workspace.autosave()
        store.show(page="network")
        longest_silence(
            "importing, autosave and a new page at once",
            lambda: window.exchange.preview(Request(table), unasked=True),
            6,
        )
    window.workspace.close()
