"""Trains the runs that the example three-rates has pinned, and writes their curves into examples.softmax."""

import json
import re
from pathlib import Path

from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish

RATES = (0.01, 0.5, 8.0)
EPOCHS, EVERY = 300, 5


def history(rate: float) -> list[list[float]]:
    experiment = Experiment(settings=Settings(learning_rate=rate), epoch=EPOCHS)
    rows = finish(Run(experiment).reach(experiment)).experiment.history.values
    return list(rows[::EVERY].round(4).tolist())


if __name__ == "__main__":
    path, histories = Path(__file__).with_name("examples.softmax"), map(history, RATES)

    def spell(_: re.Match[str]) -> str:
        return '"history": ' + json.dumps(next(histories), separators=(",", ":"))

    path.write_text(re.sub(r'"history": \[.*\]', spell, path.read_text("utf-8")), "utf-8")
