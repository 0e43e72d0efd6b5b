"""Memory while the default scene trains without end. Give it the minutes to run. It needs a display."""

import sys

from measuring import open_window, report, resident_megabytes, run_events

from explorer.lessons.library import opening_scene
from explorer.runs.experiment import Experiment
from explorer.topics.boundaries.state import EXPERIMENT

if __name__ == "__main__":
    minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 1
    window = open_window(
        opening_scene().showing("boundaries").having(EXPERIMENT, Experiment(epoch_limit=None))
    )
    window.player.play()
    for part in range(1, 7):
        run_events(minutes * 10)
        report(
            f"After {minutes * part / 6:.1f} min, epoch {window.store.scene[EXPERIMENT].epoch}",
            f"{resident_megabytes():.1f} MB",
        )
    window.close()
