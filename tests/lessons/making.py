"""Small lessons, and the things that a student does to them, for tests with no window."""

import json

import numpy as np

from explorer.arrays import Frozen
from explorer.data.logits.labelled import LabelledLogits
from explorer.lessons.files import from_bytes
from explorer.runs.events import AddPoints
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.model_logits import MODEL_LOGITS, ModelLogits
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace


def read(*scenes, **rest):
    """A lesson whose scenes, given as JSON, have the ids "Scene 0", "Scene 1" and so on."""
    titled = [{"title": f"Scene {number}"} | scene for number, scene in enumerate(scenes)]
    file = {"format": "softmax-explorer", "version": 3, "scenes": titled} | rest
    return from_bytes(json.dumps(file).encode())


def asking(name, index=0, exercise=None, **scene):
    """A scene that asks for a quantity. The logits are (2, 1, 0) unless it says otherwise."""
    question = {"kind": "predict", "quantity": {"name": name, "index": index}} | (exercise or {})
    return {"script": {"exercise": question, "steps": [{}]}} | scene


def with_state(document, key, state):
    return replace(document, scene=document.scene.having(key, state))


def with_first_logit(document, value):
    return with_state(document, LOGITS, document.scene[LOGITS].with_value(0, value))


def with_a_point(document, x=0.5):
    """The document after a point has been painted on the Boundaries page."""
    return with_state(document, EXPERIMENT, document.scene[EXPERIMENT].after(AddPoints(0, ((x, 0.25),), 1)))


def with_own_logits(document, value=1.5):
    """The document after a model's logits have been imported: 20 rows for two classes."""
    given = LabelledLogits(("a", "b"), Frozen(np.full((20, 2), value)), Frozen(np.arange(20) % 2))
    return with_state(document, MODEL_LOGITS, ModelLogits(given))


def painted_xs(scene):
    return [stroke.points[0][0] for stroke in scene[EXPERIMENT].strokes]
