"""A model's logits coming into the window."""

from pathlib import Path

from explorer.data.logits.files import read_logits
from explorer.data.logits.labelled import LogitsReading
from explorer.lessons.library import with_model_logits
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.loss.confidence.analysis import analysis_of
from explorer.ui.files.waiting import waiting
from explorer.ui.live.store import Store
from explorer.ui.widgets.styled_window import StyledWindow


def open_logits(window: StyledWindow, store: Store, path: Path) -> None:
    """Read a file of logits with no preview, and show them."""
    with waiting(window, Message("Reading…")) as wait:
        reading = wait.run(lambda: read_logits(path))
    use_logits(window, store, reading)


def use_logits(window: StyledWindow, store: Store, reading: LogitsReading) -> None:
    """Show some logits in the Confidence view, as one edit, and say how they were read."""

    def prepared(scene: Scene) -> Scene:
        analysis = analysis_of(reading.logits)
        with waiting(window, Message("Reading…")) as wait:
            wait.run(analysis.prepare)
        return with_model_logits(scene, reading.logits)

    if store.edit(prepared) and reading.notes:
        store.notify(" ".join(map(window.look.say, reading.notes)))
