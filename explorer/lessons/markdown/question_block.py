"""The `question` block, which gives a scene its exercise: a number, a choice or a goal."""

import re
from collections.abc import Sequence

from explorer.lessons.markdown.names import index_of, word_for
from explorer.lessons.markdown.nodes import Node
from explorer.lessons.markdown.plain import plain, plain_others
from explorer.lessons.markdown.state_keys import Keys
from explorer.lessons.markdown.typed import other_keys, read, read_number, read_others
from explorer.lessons.scene import Scene
from explorer.lessons.script import (
    MAX_CONDITIONS,
    MAX_OPTIONS,
    MAX_VARIANTS,
    Asked,
    Condition,
    Exercise,
    Goal,
    Question,
    Quiz,
    Variant,
)
from explorer.messages import Message, quoted
from explorer.text import Text
from explorer.topics.registry import QUANTITIES

# Every other field of an exercise, such as `ask` and `hint`, is a key under its own name.
_NUMBER_FIELDS = other_keys(Question, ("quantity", "given", "variants"))
_CHOICE_FIELDS = other_keys(Quiz, ("options", "right", "reasons"))
_GOAL_FIELDS = other_keys(Goal, ("conditions",))
# The key that decides the kind of exercise, and the keys that may go with it.
_KINDS = {
    "find": tuple(_NUMBER_FIELDS),
    "answer": (*_NUMBER_FIELDS, "variants"),
    "options": tuple(_CHOICE_FIELDS),
    "goal": tuple(_GOAL_FIELDS),
}
KEYS = tuple(dict.fromkeys([*_KINDS, *(key for keys in _KINDS.values() for key in keys)]))
_COMPARISON = re.compile(r"(<=|>=|≤|≥|=)")
_FEWEST_OPTIONS = 2


def read_exercise(block: Node, scene: Scene) -> Exercise:
    """The exercise that a block sets in this scene."""
    nodes = block.as_mapping(KEYS)
    kind = next((key for key in nodes if key in _KINDS), None)
    if kind is None:
        raise block.place.error(Message("A question needs one of these keys: {keys}", keys=", ".join(_KINDS)))
    for key, node in nodes.items():
        if key != kind and key not in _KINDS[kind]:
            raise node.place.error(
                Message("{key} cannot go with {other}", key=quoted(key), other=quoted(kind))
            )
    if kind == "options":
        return _quiz(nodes)
    if kind == "goal":
        conditions = tuple(_condition(item, scene) for item in _items(nodes["goal"], 1, MAX_CONDITIONS))
        return Goal(conditions, **read_others(nodes, _GOAL_FIELDS))
    others = read_others(nodes, _NUMBER_FIELDS)
    if kind == "find":
        return Question(_asked(nodes["find"], scene), **others)
    variants = _items(nodes["variants"], 0, MAX_VARIANTS) if "variants" in nodes else []
    return Question(given=read_number(nodes["answer"]), variants=tuple(map(_variant, variants)), **others)


def _items(node: Node, fewest: int, most: int) -> list[Node]:
    items = node.as_list()
    if not fewest <= len(items) <= most:
        raise node.place.error(
            Message("This list must have from {low} to {high} items", low=fewest, high=most)
        )
    return items


def _variant(node: Node) -> Variant:
    nodes = node.as_mapping(("ask", "answer"))
    for key in ("ask", "answer"):
        if key not in nodes:
            raise node.place.error(Message("{key} is missing here", key=quoted(key)))
    return Variant(read(nodes["ask"], Text), read_number(nodes["answer"]))


def _quiz(nodes: dict[str, Node]) -> Quiz:
    options: list[Text] = []
    reasons: list[Text] = []
    right = []
    for index, item in enumerate(_items(nodes["options"], _FEWEST_OPTIONS, MAX_OPTIONS)):
        parts = {"wrong": item} if item.entries is None else item.as_mapping(("right", "wrong", "why"))
        if ("right" in parts) == ("wrong" in parts):
            raise item.place.error(Message("Begin each option with either right: or wrong:"))
        if "right" in parts:
            right.append(index)
        options.append(read(parts.get("right") or parts["wrong"], Text))
        reasons.append(read(parts["why"], Text) if "why" in parts else "")
    if len(right) != 1:
        raise nodes["options"].place.error(Message("Exactly one option must begin with right:"))
    while reasons and not reasons[-1]:
        reasons.pop()
    return Quiz(tuple(options), right[0], reasons=tuple(reasons), **read_others(nodes, _CHOICE_FIELDS))


def _subjects(name: str, scene: Scene) -> Sequence[Text]:
    """The names of the classes or predictions that each have such a quantity."""
    subjects = QUANTITIES[name].subjects
    return subjects(scene.states) if subjects else ()


def _asked(node: Node, scene: Scene) -> Asked:
    """The quantity in words such as "loss" or "probability dog"."""
    word, _, subject = node.as_text().strip().partition(" ")
    name = node.with_text(word).as_choice(QUANTITIES)
    if not subject:
        return Asked(name)
    if QUANTITIES[name].subjects is None:
        raise node.place.error(
            Message("{word} is a single number, so nothing can follow it", word=quoted(name))
        )
    return Asked(name, index_of(subject.strip(), _subjects(name, scene), node.place))


def _condition(node: Node, scene: Scene) -> Condition:
    """The condition in words such as "loss <= 0.2" or "1 <= temperature <= 2"."""
    pieces = [piece.strip() for piece in _COMPARISON.split(node.as_text())]
    signs = [sign.replace("≤", "<=").replace("≥", ">=") for sign in pieces[1::2]]
    terms = [node.with_text(piece) for piece in pieces[::2]]
    if signs == ["<=", "<="]:
        low, quantity, high = terms
        return Condition(_asked(quantity, scene), read_number(low), read_number(high))
    if len(signs) != 1:
        raise node.place.error(
            Message("Write a condition as loss <= 0.2, units = 3 or 1 <= temperature <= 2")
        )
    bound = read_number(terms[1])
    return Condition(
        _asked(terms[0], scene),
        at_least=None if signs == ["<="] else bound,
        at_most=None if signs == [">="] else bound,
    )


def keys_for(exercise: Exercise, scene: Scene, language: str) -> Keys:
    """The keys of the block for an exercise of this scene. The question comes first, and the hint last."""
    keys: Keys = {"ask": plain(exercise.ask, language)} if exercise.ask else {}
    if isinstance(exercise, Quiz):
        keys["options"] = [_option_keys(exercise, index, language) for index in range(len(exercise.options))]
        return keys | plain_others(exercise, _CHOICE_FIELDS, language)
    if isinstance(exercise, Goal):
        keys["goal"] = [_condition_words(condition, scene, language) for condition in exercise.conditions]
        return keys | plain_others(exercise, _GOAL_FIELDS, language)
    if exercise.quantity:
        keys["find"] = _asked_words(exercise.quantity, scene, language)
        return keys | plain_others(exercise, _NUMBER_FIELDS, language)
    keys["answer"] = plain(exercise.given)
    keys |= plain_others(exercise, _NUMBER_FIELDS, language)
    if exercise.variants:
        keys["variants"] = [
            {"ask": plain(variant.ask, language), "answer": plain(variant.given)}
            for variant in exercise.variants
        ]
    return keys


def _option_keys(quiz: Quiz, index: int, language: str) -> Keys:
    keys = {"right" if index == quiz.right else "wrong": plain(quiz.options[index], language)}
    if reason := quiz.reason_for(index):
        keys["why"] = plain(reason, language)
    return keys


def _asked_words(asked: Asked, scene: Scene, language: str) -> str:
    subjects = _subjects(asked.name, scene)
    if not subjects:
        return asked.name
    return f"{asked.name} {word_for(asked.index, subjects, language)}"


def _condition_words(condition: Condition, scene: Scene, language: str) -> str:
    quantity = _asked_words(condition.quantity, scene, language)
    low = plain(condition.at_least)
    high = plain(condition.at_most)
    if high is None:
        return f"{quantity} >= {low}"
    if low is None:
        return f"{quantity} <= {high}"
    if low == high:
        return f"{quantity} = {low}"
    return f"{low} <= {quantity} <= {high}"
