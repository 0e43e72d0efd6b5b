"""What must hold after any action: no number is stale, and no work has gone without a way back."""

import numpy as np
import pytest
from scipy.special import log_softmax

from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes
from explorer.nn.network import forward
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import read_shown, show_percent
from explorer.runs.painting import painted
from explorer.runs.run import Run
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.loss.batch import BATCH
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import temperature_in


def assert_near(text, value):
    if "^" not in text:
        assert float(read_shown(text)) == pytest.approx(value, rel=0.006, abs=6e-4)


def check_readouts(user):
    """Against values worked out afresh from the scene."""
    scene, document = user.scene, user.window.store.document
    cards = None if document.is_elsewhere else document.starting_scene.cards
    cards = (scene.enlarged,) if scene.enlarged else cards
    is_overflow = "stable" in cards if cards else scene.view == "overflow"
    labels = {widget.objectName(): widget for widget in user.visible()}
    shown = {
        name: widget.text()
        for name, widget in labels.items()
        if name.startswith(("loss", "cost", "accuracy"))
    }
    for name, text in shown.items():
        if text in ("?", "—", "…", ABSENT):
            continue
        with np.errstate(all="ignore"):
            if name == "loss" and not is_overflow and (T := temperature_in(scene.states, scene.view, cards)):
                z = scene[LOGITS].z
                assert_near(text, -log_softmax((z - z.max()) / T)[scene[LOGITS].followed])
            elif name == "cost":
                values, y = scene[BATCH].values.values, scene[BATCH].targets.values
                logs = log_softmax(values, axis=1) if scene[BATCH].kind == "logits" else np.log(values)
                assert_near(text, -(y * np.where(y > 0, logs, 0)).sum() / len(y))
            elif name.startswith("accuracy"):
                model = name.removeprefix("accuracy-").replace("network", network_model(scene))
                model = model.replace("inspected", scene[MAPS].inspected)
                snapshot = Run(scene.experiment).glimpse(scene.experiment)
                judged = snapshot.encoded.judged
                guesses = forward(snapshot.networks[model], snapshot.encoded.inputs[:, judged])[-1].argmax(
                    axis=0
                )
                assert text == show_percent(np.mean(guesses == snapshot.data.labels[judged]))


def points_in(document):
    """Those that were painted or imported."""
    scenes = (document.scene, *document.copies.values(), *document.scenes)
    points = set()
    for experiment in {
        id(each[EXPERIMENT]): each[EXPERIMENT] for each in scenes if each.has_own_data
    }.values():
        generated = set() if experiment.data.recipe.is_own else set(map(bytes, experiment.data.points))
        points |= set(map(bytes, painted(experiment.data, experiment.strokes).points)) - generated
    return points


def words_in(document):
    return [(scene.title, scene.text) for scene in document.scenes]


class Watchman:
    """Work may leave the window by Undo, by hand, with its owner's consent, or once it is in a file."""

    def __init__(self, user, folder):
        self.user, self.folder = user, folder
        self.note()

    def note(self):
        store = self.user.window.store
        self.before, self.step, self.consents = store.document, len(store.history), self.user.consents
        self.was_edited = store.lesson_is_edited

    def check(self):
        store = self.user.window.store
        before, now = self.before, store.document
        is_undone = len(store.history) != self.step and store.history.can_redo
        is_other_work = not (store.history.can_undo or store.history.can_redo)
        if not is_other_work:
            assert set(before.progress.submissions) <= set(now.progress.submissions), "answers were lost"
        if now is not before and not is_undone and self.user.consents == self.consents:
            points = points_in(Document(before.scene))
            is_by_hand = (
                len(now.scene[EXPERIMENT].strokes)
                and now.scene[EXPERIMENT].data is before.scene[EXPERIMENT].data
            )
            if points and not is_by_hand and not points & points_in(now):
                assert any(points <= points_in(each) for each in self.on_disk()), "points were lost"
            if self.was_edited and is_other_work and words_in(before) != words_in(now):
                assert any(words_in(before) == words_in(each) for each in self.on_disk()), "a lesson was lost"
        self.note()

    def on_disk(self):
        for path in sorted(self.folder.rglob("*.softmax"), key=lambda path: -path.stat().st_mtime_ns):
            if "autosave" not in path.name:
                yield from_bytes(path.read_bytes())


def network_model(scene):
    """Folds always shows the hidden model."""
    return "hidden" if scene.view == "folds" else scene[NETWORK_OPTIONS].model
