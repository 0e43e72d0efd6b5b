"""The `explorer` block, which says what stands beside a scene's text and with which numbers."""

from collections.abc import Mapping
from typing import Any

from explorer.lessons.examples import examples, with_example
from explorer.lessons.markdown import state_keys
from explorer.lessons.markdown.nodes import Node, dump, parse
from explorer.lessons.markdown.places import Place
from explorer.lessons.markdown.plain import plain, plain_others
from explorer.lessons.markdown.state_keys import Keys
from explorer.lessons.markdown.typed import other_keys, read_others
from explorer.lessons.problems.kinds import MAKERS
from explorer.lessons.scene import Scene
from explorer.lessons.script import CONTROLS, Script
from explorer.messages import Message
from explorer.topics.registry import EXPERIMENTS, PAGES, READOUTS, STATE_KEYS, TOPICS
from explorer.values import replace

_MOST_CARDS = 2
# Every other field of a scene, or of its script, is a key under its own name.
_SCENE_FIELDS = other_keys(
    Scene, ("page", "views", "example", "states", "script", "cards", "enlarged", "turned")
)
_SCRIPT_FIELDS = other_keys(Script, ("steps", "done", "absent", "hidden_controls", "exercise", "hinted"))
# A block with none of these keys leaves the scene with its text alone.
_SHOWING_KEYS = ("page", "view", "example", "from", "cards", "enlarged", *state_keys.KEYS)
KEYS = (*_SHOWING_KEYS, "turned", "views", "hide", "show", "absent", *_SCENE_FIELDS, *_SCRIPT_FIELDS)


def read_scene(nodes: dict[str, Node], written: Scene, earlier: Mapping[str, Scene]) -> Scene:
    """The scene that a block's keys make of one that has only its words.

    `earlier` has the scenes above it, by id.
    """
    scene = _with_view(written, nodes, earlier)
    scene = state_keys.with_numbers(scene, nodes)
    if "problem" in nodes:
        nodes["problem"].as_choice(MAKERS)
    if "problem" in nodes:
        nodes["problem"].as_choice(MAKERS)
    hidden = _choices(nodes, "hide", CONTROLS)
    shown = _choices(nodes, "show", CONTROLS)
    script = Script(
        absent=_choices(nodes, "absent", READOUTS),
        hidden_controls=tuple(control for control in hidden if control not in shown),
        **read_others(nodes, _SCRIPT_FIELDS),
    )
    return replace(
        scene,
        cards=_cards(nodes, scene),
        enlarged=nodes["enlarged"].as_choice(scene.topic.cards) if "enlarged" in nodes else "",
        turned=_choices(nodes, "turned", [card for topic in TOPICS.values() for card in topic.cards]),
        script=script,
        **read_others(nodes, _SCENE_FIELDS),
    )


def _choices(nodes: dict[str, Node], key: str, choices: Any) -> tuple[Any, ...]:
    if key not in nodes:
        return ()
    return tuple(item.as_choice(choices) for item in nodes[key].as_list())


def _with_view(scene: Scene, nodes: dict[str, Node], earlier: Mapping[str, Scene]) -> Scene:
    """The scene on its page and view, with the numbers of its example or of an earlier scene."""
    if "from" in nodes:
        source = earlier[nodes["from"].as_choice(earlier)]
        scene = replace(scene, page=source.page, views=source.views, states=source.states)
    if "example" in nodes:
        scene = with_example(scene, nodes["example"].as_choice(examples()))
    page = _page(nodes, scene)
    if "views" in nodes:
        for other, node in nodes["views"].as_mapping(PAGES).items():
            scene = scene.showing(other, node.as_choice(TOPICS[other].views))
    view = nodes["view"].as_choice(TOPICS[page].views) if "view" in nodes else None
    return scene.showing(page, view)


def _page(nodes: dict[str, Node], scene: Scene) -> str:
    """The page that the block names, or else the first that has its view, cards or kind of numbers."""
    if "page" in nodes:
        return nodes["page"].as_choice(PAGES)
    pages = (scene.page, *PAGES)
    if "view" in nodes:
        view = nodes["view"].as_choice([view for page in pages for view in TOPICS[page].views])
        return next(page for page in pages if view in TOPICS[page].views)
    if cards := _choices(nodes, "cards", [card for page in pages for card in TOPICS[page].cards]):
        return max(pages, key=lambda page: len(set(cards) & set(TOPICS[page].cards)))
    if "batch" in nodes:
        return "loss"
    if "data" in nodes and not scene.topic.trainings:
        return "boundaries"
    return scene.page


def _cards(nodes: dict[str, Node], scene: Scene) -> tuple[str, ...] | None:
    if "cards" not in nodes:
        return None if any(key in nodes for key in _SHOWING_KEYS) else ()
    cards = _choices(nodes, "cards", scene.topic.cards)
    if len(cards) > _MOST_CARDS:
        raise nodes["cards"].place.error(
            Message("At most {limit} cards can stand beside a text", limit=_MOST_CARDS)
        )
    return cards


def keys_for(scene: Scene, language: str, earlier: Scene | None = None) -> Keys:
    """The keys of the block that gives this scene. Its numbers start from those of `earlier`, if given.

    Words that the Markdown around the block can hold must have been taken out of the scene.
    """
    start = Scene()
    keys: Keys = {"page": scene.page}
    if earlier:
        keys["from"] = earlier.id
        start = replace(start, page=earlier.page, views=earlier.views, states=earlier.states)
    if scene.example in examples():
        keys["example"] = scene.example
        start = with_example(start, scene.example)
    if scene.view != start.showing(scene.page).view:
        keys["view"] = scene.view
    keys["views"] = {
        page: scene.showing(page).view
        for page in PAGES
        if page != scene.page and scene.showing(page).view != start.showing(page).view
    }
    keys = {key: value for key, value in keys.items() if value}
    if scene.cards is not None:
        keys["cards"] = [card for card in scene.cards if card in scene.topic.cards]
    keys |= _state_keys(scene, start.showing(scene.page), language)
    if keys == {"page": PAGES[0], "cards": []}:
        keys = {}
    lists = {"turned": scene.turned, "absent": scene.script.absent, "hide": scene.script.hidden_controls}
    keys |= {key: plain(value) for key, value in {"enlarged": scene.enlarged, **lists}.items() if value}
    return (
        keys
        | plain_others(scene, _SCENE_FIELDS, language)
        | plain_others(scene.script, _SCRIPT_FIELDS, language)
    )


def _state_keys(scene: Scene, start: Scene, language: str) -> Keys:
    """The short keys, and under `set` whatever they leave different."""
    keys = state_keys.shorthands_for(scene, start, language)
    # The options decide which run the short keys are about, so they are settled before the runs.
    for of_runs in (False, True):
        nodes = parse(dump(keys), Place("", 1)).as_mapping(KEYS)
        if not of_runs:
            nodes = {key: node for key, node in nodes.items() if key not in state_keys.RUN_KEYS}
        reached = state_keys.with_numbers(start, nodes)
        differing = scene.states.changed.keys() | reached.states.changed.keys()
        for name, key in STATE_KEYS.items():
            is_due = key in differing and (key in EXPERIMENTS) == of_runs
            if is_due and (fields := state_keys.changed_fields(scene[key], reached[key], language)):
                keys.setdefault("set", {})[name] = fields
    return keys
