"""The states of a version 2 scene, and the fields that its steps set, as version 3 has them.

Version 2 kept what followed from a choice, such as a prompt's logits, in a field beside that choice.
Version 3 keeps it together with the choice that it holds for. A step names only the fields that it changes,
so the scene's steps are followed in order, to know what the other fields are at each one.

What is damaged is passed on as it is, for the reader to refuse.
"""

from typing import Any

import msgspec

from explorer.topics.digits.state import A_THREE
from explorer.topics.next_word.prompts import without_trailing_space
from explorer.topics.next_word.state import MAX_WRITTEN, PlacedToken
from explorer.topics.next_word.tokens import VOCABULARY, spelt, vocabulary

Json = dict[str, Any]

_LOGITS: Json = {
    "names": ["A", "B", "C"],
    "values": [2, 1, 0],
    "target": 0,
    "has_truth": True,
    "trail": [],
    "start": [],
    "marks": [],
    "source": "",
    "left_out": 0,
}
# Version 2's defaults, for the fields that the new ones are made from.
_DEFAULTS: dict[str, Json] = {
    "logits": _LOGITS,
    "set_aside": _LOGITS,
    "batch": {"kind": "probabilities"},
    "maps": {"axes": None, "probe": None, "probe_index": 0, "window": None, "tool": "probe", "drawer": ""},
    "drawing": {"strokes": [A_THREE], "test_digit": None, "is_own": False},
    "prompt": {"text": "I poured myself a cup of", "logits": []},
    "sentence": {"text": "Once upon a time, there was a little girl who kept a pet volcano.", "tokens": []},
    "story": {"tokens": None, "wanted": 0, "attempt": 0},
    "sampler": {"temperature": 1.0, "top_k": VOCABULARY, "top_p": 1.0, "seed": 0, "first": 0, "count": 0},
}


def with_present_states(scene: Json) -> Json:
    """A version 2 scene with its states, and the fields that its steps set, in the form of version 3."""
    states = msgspec.convert(scene.get("states", {}), dict[str, Json])
    script = msgspec.convert(scene.get("script", {}), Json)
    if "batch" in states:
        # These were the default values of either kind.
        states["batch"] = {"values": [[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.1, 0.3, 0.6]]} | states["batch"]
    known = {name: defaults | states.get(name, {}) for name, defaults in _DEFAULTS.items()}
    present = _present_states(states, known)
    steps = [_present_step(step, known) for step in msgspec.convert(script.get("steps", []), list[Json])]
    return scene | {"states": present, "script": script | {"steps": steps}}


def _present_states(states: dict[str, Json], known: dict[str, Json]) -> dict[str, Json]:
    """Some fields of some states in their new form. `known` has the values of all the fields."""
    present: dict[str, Json] = {}
    for name, fields in states.items():
        match name:
            case "logits" | "set_aside":
                present[name] = _logits(fields, known[name])
            case "batch":
                present[name] = _batch(fields, known[name])
            case "maps":
                present[name] = _maps(fields, known[name])
            case "drawing":
                present[name] = _drawing(fields, known[name])
            case "prompt":
                present[name] = _prompt(fields, known[name])
            case "sentence":
                present[name] = _sentence(fields, known[name])
            case "story":
                present[name] = _story(fields, known[name], known["prompt"]["text"])
            case "sampler":
                present[name] = _sampler(fields, known[name], known["prompt"]["text"])
            case "experiment" | "digits_experiment":
                present[name] = _experiment(fields)
            case _:
                present[name] = fields
    return present


def _present_step(step: Json, known: dict[str, Json]) -> Json:
    """A step in its new form. `known` is brought up to date with what the step does."""
    changes = msgspec.convert(step.get("set", {}), dict[str, Json])
    _forget_what_is_replaced(changes, known)
    for name in changes.keys() & known.keys():
        known[name] = known[name] | changes[name]
    present = step | {"set": _present_states(changes, known)}
    _follow_actions(step, known)
    return present


def _forget_what_is_replaced(changes: dict[str, Json], known: dict[str, Json]) -> None:
    """Version 2 wrongly kept these fields when a step changed only the choice that they followed from."""
    prompt = known["prompt"]["text"]
    if changes.get("prompt", {}).get("text", prompt) != prompt:
        known["story"] = _DEFAULTS["story"]
    if changes.get("drawing", {}).get("strokes"):
        known["drawing"] = known["drawing"] | {"test_digit": None}
    if "probe_index" in changes.get("maps", {}):
        known["maps"] = known["maps"] | {"probe": None}
    if "drawer" in changes.get("maps", {}):
        known["maps"] = known["maps"] | {"tool": "probe"}


def _follow_actions(step: Json, known: dict[str, Json]) -> None:
    """Bring `known` up to date with a step's actions. Logits that only a calculation could give are None."""
    sampler = known["sampler"]
    count = msgspec.convert(sampler["count"], int) + msgspec.convert(step.get("sample", 0), int)
    known["sampler"] = sampler | {"count": count}
    logits = known["logits"]
    if moved := msgspec.convert(step.get("logits", {}), Json):
        values = msgspec.convert(logits["values"], list[Any] | None)
        if values is not None:
            values = [moved.get(str(index), value) for index, value in enumerate(values)]
        logits = logits | {"values": values, "trail": [], "start": []}
    if step.get("descend"):
        logits = logits | {"values": None, "start": logits["start"] or logits["values"]}
    known["logits"] = logits


def _without(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}


def _has_any(fields: Json, *names: str) -> bool:
    return any(name in fields for name in names)


def _logits(fields: Json, logits: Json) -> Json:
    present = _without(fields, "has_truth", "trail", "start", "marks", "source", "left_out")
    if _has_any(fields, "target", "has_truth"):
        has_truth = msgspec.convert(logits["has_truth"], bool)
        present["target"] = logits["target"] if has_truth else None
    if _has_any(fields, "trail", "start"):
        present["descent"] = _descent(logits)
    if _has_any(fields, "names", "target", "has_truth", "source", "left_out"):
        origin = _origin(logits)
        if origin or _has_any(fields, "source", "left_out"):
            present["origin"] = origin
    if logits["marks"] and _has_any(fields, "marks", "names"):
        present["reordering"] = {"names": logits["names"], "marks": logits["marks"]}
    elif "marks" in fields:
        present["reordering"] = None
    return present


def _origin(logits: Json) -> Json | None:
    if logits["has_truth"] and not (logits["source"] or logits["left_out"]):
        return None
    return {
        "names": logits["names"],
        "page": logits["source"],
        "winner": logits["target"],
        "left_out": logits["left_out"],
    }


def _descent(logits: Json) -> Json | None:
    end = logits["values"]
    if end is None or not (logits["trail"] or logits["start"]):
        return None
    return {
        "start": logits["start"] or end,
        "losses": logits["trail"],
        "end": end,
        "target": logits["target"],
    }


def _batch(fields: Json, batch: Json) -> Json:
    present = _without(fields, "values")
    if "values" in fields:
        present["entries"] = {msgspec.convert(batch["kind"], str): fields["values"]}
    return present


def _maps(fields: Json, maps: Json) -> Json:
    present = _without(fields, "probe", "probe_index", "window", "tool")
    if _has_any(fields, "probe", "probe_index"):
        present["selection"] = {"index": maps["probe_index"]}
        if maps["probe"] is not None:
            present["selection"] |= {"place": maps["probe"], "axes": maps["axes"]}
    if "window" in fields:
        present["zoom"] = None if maps["window"] is None else {"window": maps["window"], "axes": maps["axes"]}
    if "tool" in fields:
        # A painting tool in hand was what kept the drawer for painting open.
        if maps["tool"] == "probe":
            present["drawer"] = maps["drawer"]
        else:
            present |= {"drawer": "paint", "painting_tool": maps["tool"]}
    return present


def _drawing(fields: Json, drawing: Json) -> Json:
    present = _without(fields, "strokes", "test_digit", "is_own")
    if drawing["test_digit"] is None:
        present["content"] = {"strokes": drawing["strokes"], "is_own": drawing["is_own"]}
    else:
        present["content"] = {"test_digit": drawing["test_digit"]}
    return present


def _prompt(fields: Json, prompt: Json) -> Json:
    present = _without(fields, "logits")
    if fields.get("logits"):
        present["output"] = {"text": prompt["text"], "logits": fields["logits"]}
    elif "logits" in fields:
        present["output"] = None
    return present


def _sentence(fields: Json, sentence: Json) -> Json:
    present = _without(fields, "tokens")
    if fields.get("tokens"):
        present["output"] = _sentence_output(msgspec.convert(sentence["text"], str), fields["tokens"])
    elif "tokens" in fields:
        present["output"] = None
    return present


def _sentence_output(text: str, tokens: Any) -> Json:
    """The model reads from left to right, so dropping a trailing space changes no earlier token."""
    ids = [placed.token for placed in msgspec.convert(tokens, list[PlacedToken])]
    trimmed = without_trailing_space(text)
    count = len(ids)
    if trimmed != text:
        while count > 0 and len(spelt(ids[: count - 1])) >= len(trimmed):
            count -= 1
    return {"text": trimmed, "tokens": tokens[:count]}


def _story(fields: Json, story: Json, prompt: Any) -> Json:
    present = _without(fields, "tokens", "wanted", "attempt")
    if _has_any(fields, "tokens", "wanted", "attempt"):
        present["continuation"] = _continuation(story, msgspec.convert(prompt, str))
    return present


def _continuation(story: Json, prompt: str) -> Json | None:
    """A story that was written after a trailing space begins with that space, so its numbers still hold."""
    written = {name: story[name] for name in _DEFAULTS["story"]}
    if written == _DEFAULTS["story"]:
        return None
    trimmed = without_trailing_space(prompt)
    if written["tokens"] and trimmed != prompt:
        space = [{"token": token} for token in _tokens_of_space(prompt.removeprefix(trimmed))]
        written["tokens"] = [*space, *msgspec.convert(written["tokens"], list[Json])][:MAX_WRITTEN]
    return written | {"prompt": trimmed}


def _tokens_of_space(space: str) -> list[int]:
    """One token where the model has one for all of it, and else a token for each byte."""
    spelling = space.encode()
    if spelling in vocabulary():
        return [vocabulary().index(spelling)]
    return [vocabulary().index(bytes([byte])) for byte in spelling[:MAX_WRITTEN]]


def _sampler(fields: Json, sampler: Json, prompt: Any) -> Json:
    present = _without(fields, "first", "count")
    if _has_any(fields, "first", "count"):
        present["tally"] = {name: sampler[name] for name in ("seed", "first", "count")}
        if sampler["count"]:
            settings = {name: sampler[name] for name in ("temperature", "top_k", "top_p")}
            text = without_trailing_space(msgspec.convert(prompt, str))
            present["tally"]["drawn_from"] = settings | {"prompt": text}
    return present


def _experiment(fields: Json) -> Json:
    present = _without(fields, "ghost")
    if "ghost" in fields:
        present["previous_history"] = fields["ghost"]
    return present
