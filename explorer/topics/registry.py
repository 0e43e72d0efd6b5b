"""Every page. Menus, keys, options, examples, quantities and the file format all follow from this list."""

from collections.abc import Iterable
from importlib import import_module
from typing import TypeVar

from explorer.topics.topic import Topic

T = TypeVar("T")
PAGES = (
    "softmax",
    "loss",
    "gradient",
    "weights",
    "boundaries",
    "network",
    "digits",
    "next-word",
)


def folder_of(page: str) -> str:
    """The name of a page's folder, both here and in ui/pages."""
    return page.replace("-", "_")


def by_id(kind: str, declared: Iterable[tuple[str, T]]) -> dict[str, T]:
    """What the topics declare, by id. Topics may share one thing, but two things may not share an id."""
    found: dict[str, T] = {}
    for name, thing in declared:
        if found.setdefault(name, thing) != thing:
            raise RuntimeError(f"Two topics declare the {kind} {name!r}")
    return found


def _load_topic(page: str) -> Topic:
    topic: Topic = import_module(f"explorer.topics.{folder_of(page)}.topic").TOPIC
    return topic


TOPICS = by_id("page", ((topic.id, topic) for topic in map(_load_topic, PAGES)))
_ALL = TOPICS.values()
STATE_KEYS = by_id("state", ((key.name, key) for topic in _ALL for key in topic.states))
READOUTS = by_id("readout", ((readout.id, readout) for topic in _ALL for readout in topic.readouts))
QUANTITIES = by_id("quantity", (item for topic in _ALL for item in topic.quantities.items()))
ACTIONS = by_id("action", ((action.name, action) for topic in _ALL for action in topic.actions))
SLIPS = by_id("slip", ((slip.id, slip.explanation) for each in QUANTITIES.values() for slip in each.slips))
TRAININGS = {training for topic in _ALL for training in topic.trainings}
EXPERIMENTS = {training.experiment for training in TRAININGS}
