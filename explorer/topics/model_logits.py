"""The logits whose confidence is examined. A person can bring them, and a page's model can send them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from explorer.arrays import Floats, Frozen
from explorer.data.digits import SIDE, load_digits
from explorer.data.logits.labelled import LabelledLogits
from explorer.limits import MAX_MODEL_LOGIT, MIN_LOGIT_ROWS
from explorer.messages import InputError
from explorer.nn.network import forward
from explorer.resources import ASSETS
from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.topics.states import StateKey, States
from explorer.values import Value

OVERCONFIDENT = "overconfident.npz"


class ModelLogits(Value, frozen=True):
    """The logits that have been given. With none, those of the overfitted digit reader are shown."""

    given: LabelledLogits | None = None

    def check(self) -> None:
        if self.given is not None:
            self.given.check()


MODEL_LOGITS = StateKey("model-logits", ModelLogits, ModelLogits.check)


def shown_logits(states: States) -> LabelledLogits:
    given = states[MODEL_LOGITS].given
    return _overconfident() if given is None else given


def own_logits(states: States) -> LabelledLogits | None:
    """The logits that a person has brought, if these states have any."""
    given = states[MODEL_LOGITS].given
    if given is None or given.page:
        return None
    return given


@cache
def _overconfident() -> LabelledLogits:
    with np.load(ASSETS / "data" / OVERCONFIDENT) as file:
        return LabelledLogits(tuple("0123456789"), Frozen(file["logits"]), Frozen(file["labels"]), "digits")


def pictures_of_rows(states: States, rows: Sequence[int]) -> list[Floats]:
    """The digits that gave some rows of the overfitted reader's logits. Other logits have none."""
    if states[MODEL_LOGITS].given is not None:
        return []
    return [_test_digits()[row] for row in rows]


@cache
def _test_digits() -> Floats:
    digits, is_test = load_digits()
    return digits.points[is_test].reshape(-1, SIDE, SIDE)


def held_out_logits(snapshot: Snapshot, model: ModelName, page: str) -> LabelledLogits:
    """A model's logits for the points that it was not trained on."""
    encoded = snapshot.encoded
    if len(encoded.test) < MIN_LOGIT_ROWS:
        raise InputError(
            "Confidence is measured on test points. This run has {count}, and at least {limit} are needed",
            count=len(encoded.test),
            limit=MIN_LOGIT_ROWS,
        )
    with np.errstate(all="ignore"):
        _, z = forward(snapshot.networks[model], encoded.inputs[:, encoded.test])
    logits = Frozen(z.T.clip(-MAX_MODEL_LOGIT, MAX_MODEL_LOGIT))
    labels = Frozen(snapshot.data.labels[encoded.test])
    # A file can hold only plain strings, and a name that the app made up is a Message.
    names = tuple(str.__str__(name) for name in snapshot.data.dataset.class_names)
    result = LabelledLogits(names, logits, labels, page)
    result.check()
    return result
