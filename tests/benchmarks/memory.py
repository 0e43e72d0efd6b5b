"""Resident memory over a long time. It needs a display.

python tests/benchmarks/memory.py play 30      while the spiral trains without end, for 30 minutes
python tests/benchmarks/memory.py imports 30   over 30 imports of different tables of 100,000 rows
"""

import sys
import tempfile
from pathlib import Path

from measuring import open_window, report, resident_megabytes, run_events

import numpy as np

from explorer.lessons.library import opening_scene
from explorer.runs.experiment import Experiment
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.files.table_request import Request

READINGS = 6
ROWS = 100_000


def play(minutes):
    scene = opening_scene().showing("boundaries").having(EXPERIMENT, Experiment(epoch_limit=None))
    window = open_window(scene)
    window.player.play()
    for reading in range(1, READINGS + 1):
        run_events(60 * minutes / READINGS)
        epoch = window.store.scene[EXPERIMENT].epoch
        report(
            f"After {minutes * reading / READINGS:.1f} min, epoch {epoch}", f"{resident_megabytes():.1f} MB"
        )
    return window


def imports(count):
    window = open_window(opening_scene().showing("boundaries"))
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        for number in range(1, count + 1):
            table = np.column_stack([rng.normal(size=(ROWS, 2)), rng.integers(3, size=ROWS)])
            np.savetxt(path, table, "%.4f,%.4f,%d", header="x,y,label", comments="")
            import_table(window, path)
            if number % max(count // READINGS, 1) == 0:
                report(f"After {number} imports", f"{resident_megabytes():.1f} MB")
    return window


def import_table(window, path):
    before = window.store.scene[EXPERIMENT].data
    window.files.preview(Request(path), unasked=True)
    run_events(60, until=lambda: window.store.scene[EXPERIMENT].data is not before)
    assert window.store.scene[EXPERIMENT].data is not before, "the table was not imported"
    # Long enough for the autosave.
    run_events(2.5)


if __name__ == "__main__":
    measure = {"play": play, "imports": imports}[sys.argv[1]]
    window = measure(int(sys.argv[2]))
    window.player.close()
    window.workspace.close()
