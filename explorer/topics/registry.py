"""Every page. Menus, keys, options, examples, quantities and the file format all follow from this list."""

from importlib import import_module

from explorer.topics.topic import Topic

PAGES = (
    "softmax",
    "loss",
    "gradient",
    "boundaries",
    "network",
    "digits",
    "next-word",
)


def folder_of(page: str) -> str:
    """Its name both here and in ui/pages."""
    return page.replace("-", "_")


TOPICS: dict[str, Topic] = {
    page: import_module(f"explorer.topics.{folder_of(page)}.topic").TOPIC for page in PAGES
}
STATE_KEYS = {key.name: key for topic in TOPICS.values() for key in topic.states}
EXPERIMENTS = {topic.training.experiment for topic in TOPICS.values() if topic.training}
READOUTS = {readout.id: readout for topic in TOPICS.values() for readout in topic.readouts}
QUANTITIES = {name: quantity for topic in TOPICS.values() for name, quantity in topic.quantities.items()}
SLIPS = {slip.id: slip.explanation for quantity in QUANTITIES.values() for slip in quantity.slips}
