"""Trains the runs that the example three-rates has pinned, and writes their curves into examples.softmax."""

import json
import re
from pathlib import Path

from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish

RATES = (0.01, 0.5, 8.0)
EPOCHS = 300
# The curves keep one epoch in so many.
STRIDE = 5
DECIMALS = 4


def history(rate: float) -> list[list[float]]:
    """The losses and accuracies of the default experiment at this learning rate, a row for each epoch."""
    experiment = Experiment(settings=Settings(learning_rate=rate), epoch=EPOCHS)
    snapshot = finish(Run(experiment).reach(experiment))
    rows = snapshot.experiment.history.values
    return list(rows[::STRIDE].round(DECIMALS).tolist())


def main() -> None:
    """Replace the histories in the file, which are in the order of RATES, and leave all else as it is."""
    path = Path(__file__).with_name("examples.softmax")
    histories = map(history, RATES)

    def next_history(_: re.Match[str]) -> str:
        return '"history": ' + json.dumps(next(histories), separators=(",", ":"))

    path.write_text(re.sub(r'"history": \[.*\]', next_history, path.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
