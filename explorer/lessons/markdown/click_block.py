"""The `click` block, which says what one click does."""

from typing import Any

from explorer.lessons.markdown.names import index_of, word_for
from explorer.lessons.markdown.nodes import Node
from explorer.lessons.markdown.plain import plain, plain_others
from explorer.lessons.markdown.state_keys import (
    Keys,
    needed_temperature_key,
    targets_in,
    temperature_key,
    true_class_in,
)
from explorer.lessons.markdown.typed import other_keys, read_fields, read_number, read_others, read_plain
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step, rehearse_step
from explorer.messages import InputError
from explorer.runs.settings import Settings
from explorer.topics.loss.batch import BATCH
from explorer.topics.parts import CARD, PART_KINDS
from explorer.topics.registry import ACTIONS, EXPERIMENTS, READOUTS, STATE_KEYS
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace

# Every other field of a step is a key under its own name, and so is every action.
_STEP_FIELDS = other_keys(Step, ("reveal", "set", "actions", "settings", "no_line_in"))
KEYS = ("reveal", *ACTIONS, "true-class", "temperature", "set", "settings", *_STEP_FIELDS)
_SETTABLE = {name: key for name, key in STATE_KEYS.items() if key not in EXPERIMENTS}


def read_click(block: Node, scene: Scene, is_a_pause: bool) -> tuple[Step, Scene]:
    """The step that a block gives, and a scene that serves for reading the next one."""
    nodes = block.as_mapping(KEYS)
    step = Step(line=is_a_pause)
    # The step grows key by key, so that an error can name the line of the key that caused it.
    for key in ("set", *(key for key in nodes if key != "set")):
        if key in nodes:
            with nodes[key].place.blamed():
                step = _with_key(step, key, nodes[key], scene)
                after_click(step, scene)
    return step, after_click(step, scene)


def after_click(step: Step, scene: Scene) -> Scene:
    """The scene after a quick trial of a click. A click that cannot be taken is refused."""
    step.check()
    states, causes = rehearse_step(step, scene.states, scene.topic)
    if causes:
        raise InputError("This click cannot be taken: {cause}", cause=causes[0])
    return replace(scene, states=states)


def _with_key(step: Step, key: str, node: Node, scene: Scene) -> Step:
    match key:
        case "reveal":
            return replace(step, reveal=tuple(item.as_choice(READOUTS) for item in node.as_list()))
        case "set":
            states = node.as_mapping(_SETTABLE)
            fields = {name: read_fields(each, _SETTABLE[name].kind) for name, each in states.items()}
            return replace(step, set=fields)
        case "light" if not node.is_null:
            return replace(step, light=tuple(_part(item, _with_sets(step, scene)) for item in node.as_list()))
        case "settings":
            return replace(step, settings=read_fields(node, Settings))
        case "temperature":
            return _setting(step, needed_temperature_key(scene.topic).name, temperature=read_number(node))
        case "true-class" if BATCH in scene.topic.states:
            return _setting(step, BATCH.name, targets=targets_in(node, scene[BATCH]))
        case "true-class":
            return _setting(step, LOGITS.name, target=true_class_in(node, _with_sets(step, scene)[LOGITS]))
        case "logits":
            return replace(step, actions=step.actions | {key: _logits(node, _with_sets(step, scene))})
        case _ if key in ACTIONS:
            return replace(step, actions=step.actions | {key: read_plain(node, ACTIONS[key].argument_type)})
    return replace(step, **read_others({key: node}, _STEP_FIELDS))


def _with_sets(step: Step, scene: Scene) -> Scene:
    """The scene after the fields that a step sets. Those come first, and may rename the classes."""
    return replace(scene, states=rehearse_step(Step(set=step.set), scene.states, scene.topic)[0])


def _setting(step: Step, state: str, **fields: Any) -> Step:
    return replace(step, set=step.set | {state: step.set.get(state, {}) | fields})


def _part(node: Node, scene: Scene) -> str:
    """A part of a card, such as "cell 0 1". Where the page has classes of its own, "class dog" will do."""
    word, _, rest = node.as_text().strip().partition(" ")
    kind = node.with_text(word).as_choice(PART_KINDS)
    rest = rest.strip()
    if kind == CARD:
        return f"{kind} {node.with_text(rest).as_choice(scene.topic.cards)}"
    if all(index.isdecimal() for index in rest.split()):
        return f"{kind} {rest}".strip()
    if BATCH in scene.topic.states:
        return f"{kind} {index_of(rest, scene[BATCH].names, node.place)}"
    if LOGITS in scene.topic.states:
        return f"{kind} {index_of(rest, scene[LOGITS].names, node.place)}"
    return node.as_text()


def _logits(node: Node, scene: Scene) -> dict[str, float]:
    """The new logits by their classes' indices, from a list of all of them or from some by name."""
    names = scene[LOGITS].names
    if node.entries is not None:
        return {
            str(index_of(key.as_text(), names, key.place)): read_number(value) for key, value in node.entries
        }
    if len(node.as_list()) != len(names):
        raise InputError("A list of {count} values is expected here", count=len(names))
    return {str(index): read_number(item) for index, item in enumerate(node.as_list())}


def keys_for(step: Step, scene: Scene, language: str) -> Keys:
    """The keys of the block for a step that is taken in this scene."""
    keys: Keys = {"reveal": plain(step.reveal)} if step.reveal else {}
    fields = plain(step.set)
    heat = temperature_key(scene.topic)
    if heat and list(fields.get(heat.name, ())) == ["temperature"]:
        keys |= fields.pop(heat.name)
    if fields:
        keys["set"] = fields
    keys |= plain(step.actions)
    if "logits" in keys:
        names = _with_sets(step, scene)[LOGITS].names
        keys["logits"] = {word_for(int(index), names, language): z for index, z in keys["logits"].items()}
    if step.settings:
        keys["settings"] = plain(step.settings)
    return keys | plain_others(step, _STEP_FIELDS, language)
