"""How long the window goes without answering, at the largest sizes that it takes. It needs a display."""

import itertools
import json
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import fastest, open_window, report, resident_megabytes, run_events

from PySide6.QtCore import QTimer

from explorer import read_dataset
from explorer.data.split import Recipe, make_data
from explorer.lessons.library import opening_scene
from explorer.runs.experiment import Experiment
from explorer.runs.exports import points_csv
from explorer.runs.settings import Settings
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.network.state import with_source
from explorer.ui.files import import_export
from explorer.ui.files.deck import DeckOptions
from explorer.ui.files.table_request import Request
from explorer.ui.lessons import clicker
from explorer.values import replace


def longest_silence(what, action, seconds):
    beats, heart = [time.perf_counter()], QTimer(interval=2)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    run_events(seconds)
    heart.stop()
    report(f"Longest silence: {what}", f"{1000 * max(b - a for a, b in itertools.pairwise(beats)):.0f} ms")


def exports(window, folder):
    files, chosen = window.files, []
    files._ask_for_path = lambda *_: chosen.pop()
    import_export.ask_for_options = lambda *_: DeckOptions()
    for name, export in {
        "page.png": files.save_figure,
        "page.svg": files.save_figure,
        "page.pdf": files.save_figure,
        "points.csv": files.save_points,
        "model.py": partial(files.save_model, "hidden"),
        "train.py": partial(files.save_training_script, "numpy"),
    }.items():
        chosen.append(folder / name)
        longest_silence(f"exporting {name}", export, 0.3)
    longest_silence("adding a scene", partial(clicker.add_scene, window.player, window.look), 0.3)
    chosen.append(folder / "deck.pdf")
    longest_silence("exporting deck.pdf", files.save_slides, 0.3)


def long_runs(window, folder):
    strokes = [
        {"kind": "add", "epoch": k // 500, "points": [[k / 1e5, 0]], "label": k % 2} for k in range(50_000)
    ]
    strokes += [{"kind": "move", "epoch": 100, "index": k, "to": [0, k / 1e5]} for k in range(50_000)]
    window.workspace.may_discard = lambda: True
    for what, experiment in {
        "epoch 10⁹": {"epoch": 10**9},
        "100,000 events": {"epoch": 120, "events": strokes},
    }.items():
        scenes = [{"page": "boundaries", "states": {"experiment": experiment}}]
        (folder / "long.softmax").write_text(
            json.dumps({"format": "softmax-explorer", "version": 2, "scenes": scenes})
        )
        longest_silence(
            f"opening and replaying {what}", partial(window.open_file, folder / "long.softmax"), 6
        )


if __name__ == "__main__":
    experiment = Experiment(
        make_data(Recipe(classes=10, points=100_000)), Settings((128,) * 6, learning_rate=0.05)
    )
    scene = opening_scene().showing("boundaries").having(EXPERIMENT, experiment)
    scene = scene.edited(lambda states: with_source(states, "boundaries"))
    window = open_window(scene)
    store, player = window.store, window.player
    run_events(60, until=lambda: not player.busy)
    longest_silence("Play at the limits, with autosave", player.play, 20)
    store.show(store.scene.showing("network"))
    run_events(1)
    longest_silence("the same on the Network page", lambda: None, 10)
    longest_silence(
        "opening Hidden space", lambda: store.show(store.scene.showing("network", "hidden-space")), 3
    )
    longest_silence("Pause", player.pause, 3)
    report("Paused at epoch, with memory", f"{store.scene[EXPERIMENT].epoch}, {resident_megabytes():.0f} MB")
    longest_silence("Reset", player.reset, 3)
    longest_silence("going back to Boundaries", lambda: store.show(store.scene.showing("boundaries")), 5)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "large.csv"
        table.write_text(points_csv(scene[EXPERIMENT].data), "utf-8")
        report("Reading 100,000 rows", f"{fastest(lambda: read_dataset(table), 3):.2f} s")
        longest_silence("importing them", lambda: window.files.preview(Request(table), unasked=True), 6)
        longest_silence("saving them", lambda: window.workspace.save_to(Path(folder) / "large.softmax"), 1)
        longest_silence("opening them", lambda: window.workspace.open(Path(folder) / "large.softmax"), 1)
        exports(window, Path(folder))
        store.edit(lambda s: s.having(MAPS, replace(s[MAPS], mark_errors=True)))
        window.workspace.autosave()
        store.show(store.scene.showing("network"))
        longest_silence(
            "importing, autosave and a new page at once",
            lambda: window.files.preview(Request(table), unasked=True),
            6,
        )
        long_runs(window, Path(folder))
    window.workspace.close()
