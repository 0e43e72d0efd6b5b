"""The keys of an `explorer` block that give the scene its numbers: `logits`, `data`, `set` and the like."""

from typing import Any

import numpy as np
from msgspec import structs

from explorer.arrays import Frozen
from explorer.checks import check_whole
from explorer.data.split import SplitData
from explorer.lessons.markdown.names import index_of, word_for
from explorer.lessons.markdown.nodes import Node
from explorer.lessons.markdown.plain import plain
from explorer.lessons.markdown.typed import converted, read, read_entry, read_fields
from explorer.lessons.scene import Scene
from explorer.limits import MAX_EPOCHS
from explorer.messages import InputError
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.text import Text
from explorer.topics.classes import check_class_count, resized_names
from explorer.topics.loss.batch import BATCH, Batch, Entries
from explorer.topics.registry import ACTIONS, EXPERIMENTS, STATE_KEYS
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.states import StateKey
from explorer.topics.topic import Topic
from explorer.values import Value, replace

Keys = dict[str, Any]


def with_numbers(scene: Scene, nodes: dict[str, Node]) -> Scene:
    """The scene with the states that a block's keys give it."""
    given = nodes["set"].as_mapping(STATE_KEYS) if "set" in nodes else {}
    runs = {name: node for name, node in given.items() if STATE_KEYS[name] in EXPERIMENTS}
    options = {name: node for name, node in given.items() if name not in runs}
    scene = _with_shorthands(scene, nodes, _CLASS_KEYS)
    # An option may choose which of the page's runs is shown, and so which one `data` is about.
    scene = _with_fields(scene, options)
    scene = _with_shorthands(scene, nodes, RUN_KEYS)
    scene = _with_fields(scene, runs)
    for name, action in ACTIONS.items():
        if name in nodes and name not in _CLASS_KEYS:
            with nodes[name].place.blamed():
                states = action.apply(scene.states, read(nodes[name], action.argument_type))
            scene = replace(scene, states=states)
    return scene


def _with_shorthands(scene: Scene, nodes: dict[str, Node], readers: dict[str, Any]) -> Scene:
    for key, reader in readers.items():
        if key in nodes:
            with nodes[key].place.blamed():
                scene = reader(scene, nodes[key])
    return scene


def _with_fields(scene: Scene, nodes: dict[str, Node]) -> Scene:
    for name, node in nodes.items():
        key = STATE_KEYS[name]
        with node.place.blamed():
            scene = _having(scene, key, _changed(scene[key], node))
    return scene


def _changed(value: Value, node: Node) -> Any:
    """A value with the fields that a node gives."""
    return converted(structs.asdict(value) | read_fields(node, type(value)), type(value))


def _having(scene: Scene, key: StateKey[Any], state: Value) -> Scene:
    key.check(state)
    return scene.having(key, state)


def _is_about_a_batch(scene: Scene) -> bool:
    return BATCH in scene.topic.states


def _read_logits(scene: Scene, node: Node) -> Scene:
    if node.entries is None:
        values = node.as_list()
        check_class_count(len(values))
        names = resized_names(scene[LOGITS].names, len(values))
    else:
        values = [value for _, value in node.entries]
        if any(value.is_null for value in values):
            raise InputError("Write this as key: value, with a space after the colon")
        names = tuple(key.as_text() for key, _ in node.entries)
    z = converted([read_entry(value) for value in values], Frozen)
    return _having(scene, LOGITS, Logits(names, z))


def _read_batch(scene: Scene, node: Node) -> Scene:
    rows = read(node, Frozen)
    if rows.values.ndim != 2:
        raise InputError("A batch is a list of predictions, such as [[0.7, 0.3], [0.4, 0.6]]")
    examples, classes = rows.values.shape
    check_class_count(classes)
    names = resized_names(scene[BATCH].names, classes)
    targets = Frozen(np.eye(classes)[[0] * examples])
    return _having(scene, BATCH, Batch(names, entries=Entries(probabilities=rows), targets=targets))


def _read_classes(scene: Scene, node: Node) -> Scene:
    key: StateKey[Any] = BATCH if _is_about_a_batch(scene) else LOGITS
    names = read(node, tuple[Text, ...])
    if len(names) != len(scene[key].names):
        raise InputError("A list of {count} values is expected here", count=len(scene[key].names))
    return _having(scene, key, replace(scene[key], names=names))


def _read_true_class(scene: Scene, node: Node) -> Scene:
    if not _is_about_a_batch(scene):
        logits = scene[LOGITS]
        return _having(scene, LOGITS, replace(logits, target=true_class_in(node, logits)))
    batch = scene[BATCH]
    return _having(scene, BATCH, replace(batch, targets=Frozen(targets_in(node, batch))))


def true_class_in(node: Node, logits: Logits) -> int | None:
    """The index of the class that a node names. It is None if the node is null."""
    return None if node.is_null else index_of(node.as_text(), logits.names, node.place)


def targets_in(node: Node, batch: Batch) -> list[list[float]]:
    """The one-hot targets of a batch, from one true class for each prediction or one for all of them."""
    labels = [index_of(item.as_text(), batch.names, item.place) for item in node.as_list()]
    if len(labels) == 1:
        labels *= batch.example_count
    if len(labels) != batch.example_count:
        raise InputError("A list of {count} values is expected here", count=batch.example_count)
    targets: list[list[float]] = np.eye(len(batch.names))[labels].tolist()
    return targets


def temperature_key(topic: Topic) -> StateKey[Any] | None:
    """The key of the state that holds a page's temperature, if it has one."""
    return next((key for key in topic.states if "temperature" in key.kind.__struct_fields__), None)


def needed_temperature_key(topic: Topic) -> StateKey[Any]:
    key = temperature_key(topic)
    if key is None:
        raise InputError("This page has no temperature")
    return key


def _read_temperature(scene: Scene, node: Node) -> Scene:
    key = needed_temperature_key(scene.topic)
    return _having(scene, key, replace(scene[key], temperature=read(node, float)))


def _run_key(scene: Scene) -> StateKey[Experiment]:
    training = scene.topic.training_in(scene.states)
    if training is None:
        raise InputError("This page has no model to train")
    return training.experiment


def _read_data(scene: Scene, node: Node) -> Scene:
    key = _run_key(scene)
    return _having(scene, key, scene[key].with_data(read(node, SplitData)))


def _read_settings(scene: Scene, node: Node) -> Scene:
    key = _run_key(scene)
    run = scene[key]
    settings: Settings = _changed(run.current_settings, node)
    settings.check()
    return _having(scene, key, Experiment(run.current_data, settings, epoch_limit=run.epoch_limit))


def _read_epoch(scene: Scene, node: Node) -> Scene:
    key = _run_key(scene)
    epoch = read(node, int)
    check_whole("epoch", epoch, 0, MAX_EPOCHS)
    return _having(scene, key, scene[key].at(epoch))


# Each takes effect in this order, whatever the order in the block.
_CLASS_KEYS = {
    "logits": _read_logits,
    "batch": _read_batch,
    "classes": _read_classes,
    "true-class": _read_true_class,
    "temperature": _read_temperature,
}
RUN_KEYS = {"data": _read_data, "settings": _read_settings, "epoch": _read_epoch}
KEYS = (*_CLASS_KEYS, *RUN_KEYS, "set", *(name for name in ACTIONS if name not in _CLASS_KEYS))


def shorthands_for(scene: Scene, start: Scene, language: str) -> Keys:
    """The short keys that bring the states of `start` close to those of `scene`. `set` must do the rest."""
    keys: Keys = {}
    if _is_about_a_batch(scene):
        keys |= _batch_keys(scene[BATCH], start[BATCH], language)
    elif LOGITS in scene.topic.states:
        keys |= _logits_keys(scene[LOGITS], start[LOGITS], language)
    heat = temperature_key(scene.topic)
    if heat and scene[heat].temperature != start[heat].temperature:
        keys["temperature"] = plain(scene[heat].temperature)
    if training := scene.topic.training_in(scene.states):
        keys |= _run_keys(scene[training.experiment], start[training.experiment])
    return keys


def _logits_keys(logits: Logits, start: Logits, language: str) -> Keys:
    keys: Keys = {}
    names = plain(logits.names, language)
    target = start.target
    if names != plain(start.names, language) or logits.values != start.values:
        target = 0
        if len(set(names)) == len(names):
            keys["logits"] = dict(zip(names, plain(logits.values), strict=True))
        else:
            keys |= {"logits": plain(logits.values), "classes": names}
    if logits.target != target:
        keys["true-class"] = (
            None if logits.target is None else word_for(logits.target, logits.names, language)
        )
    return keys


def _batch_keys(batch: Batch, start: Batch, language: str) -> Keys:
    labels = [batch.true_class_of(example) for example in range(batch.example_count)]
    if not batch.entries.probabilities or plain(batch, language) == plain(start, language):
        return {}
    keys = {"classes": plain(batch.names, language), "batch": plain(batch.entries.probabilities)}
    words = [word_for(label, batch.names, language) for label in labels if label is not None]
    if len(words) == len(labels):
        keys["true-class"] = words[0] if len(set(words)) == 1 else words
    return keys


def _run_keys(run: Experiment, start: Experiment) -> Keys:
    keys: Keys = {}
    # A run that has no weights yet is given by its data, which starts it afresh.
    is_fresh = run.checkpoint is None and not run.history and bool(start.checkpoint or start.history)
    if is_fresh and run.data.recipe.is_own and run.data == start.data:
        # Naming the settings starts it afresh too, and spares writing a person's points again.
        keys["settings"] = {}
        start = start.reset()
    elif run.data != start.data or is_fresh:
        keys["data"] = plain(run.data)
        start = start.with_data(run.data)
    if run.settings != start.settings:
        keys["settings"] = changed_fields(run.settings, start.current_settings, None)
        start = start.reset()
    if run.epoch != start.epoch:
        keys["epoch"] = run.epoch
    return keys


def changed_fields(value: Value, start: Value, language: str | None) -> Keys:
    """The fields in which a value differs from another, for a reader of one language."""
    changed = {}
    for name, content in structs.asdict(value).items():
        other = getattr(start, name)
        if content != other and (written := plain(content, language)) != plain(other, language):
            changed[name] = written
    return changed
