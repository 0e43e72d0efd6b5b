"""What must hold after any action: no number on screen is stale."""

import numpy as np
import pytest
from scipy.special import log_softmax

from explorer.nn.network import forward
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import read_shown, show_percent
from explorer.runs.run import Run
from explorer.topics.boundaries.state import MAPS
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
    cards = None if document.is_elsewhere or document.interrupted else document.starting_scene.cards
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


def network_model(scene):
    """Folds always shows the hidden model."""
    return "hidden" if scene.view == "folds" else scene[NETWORK_OPTIONS].model
