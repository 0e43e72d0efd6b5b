"""Turns the lessons' sources into the .softmax files that the app opens. README.md has the notation."""

import json
import re
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from explorer.data.split import Recipe, make_data
from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, to_bytes
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.library import with_example
from explorer.lessons.prose import PAUSE
from explorer.lessons.scene import Scene
from explorer.lessons.script import Exercise, Script
from explorer.lessons.steps import Step, apply_step
from explorer.runs.experiment import Experiment
from explorer.text import LANGUAGES
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.network.state import with_source
from explorer.topics.registry import ACTIONS
from explorer.values import replace

HERE = Path(__file__).parent
NAMES = ("lecture", "course", "lab", "practice", "glossary")
ANIMALS = ("cat | gato | 猫", "dog | perro | 狗", "chick | pollito | 鸡", "other | otro | 其他")
Words = dict[str, str]


def in_each_language(line: str) -> Words:
    return dict(zip(LANGUAGES, map(str.strip, line.split(" | ")), strict=True))


def prose(lines: list[str]) -> Words | str:
    """A line that names no language belongs to all three."""
    texts = {}
    for language in LANGUAGES:
        own = (line.removeprefix(f"{language}: ") for line in lines)
        text = "\n".join(line for line in own if line[:4] not in ("en: ", "es: ", "zh: ")).strip()
        text = re.sub(r"\[\[([^\]|]+)\|([\w-]+)\]\]", r"**[\1](term:\2)**", text)
        texts[language] = re.sub(r"\]\(:([\w-]+)\)", r"](term:\1)", text)
    return texts if any(texts.values()) else ""


def read_scene(source: str, defaults: dict[str, Any], earlier: dict[str, Scene]) -> Scene:
    title, *lines = source.splitlines()
    options, steps = dict(defaults), []
    sections: list[tuple[str, list[str]]] = [("text", [])]
    for line in lines:
        if line.startswith(":"):
            options |= read_option(line)
        elif line.startswith("--- "):
            sections.append((line[4:], []))
        elif line.startswith((PAUSE, ">>>")):
            actions = json.loads(line.removeprefix(PAUSE).removeprefix(">>>") or "{}")
            actions["actions"] = {name: actions.pop(name) for name in ACTIONS if name in actions}
            steps.append(msgspec.convert(actions | {"line": line.startswith(PAUSE)}, Step, str_keys=True))
            sections[0][1].extend(["", PAUSE, ""] * line.startswith(PAUSE))
        else:
            sections[-1][1].append(line)
    if options.get("same"):
        return replace(
            earlier[in_each_language(title)["en"]], chapter="", speaker_notes="", minutes=options["minutes"]
        )
    texts = {name: prose(lines) for name, lines in sections}
    script = Script(
        tuple(steps), 0, tuple(options.get("absent", ())), tuple(hidden(options)), exercise(options, sections)
    )
    return replace(
        starting_scene(options),
        title=in_each_language(title),
        note=in_each_language(options["words"]) if "words" in options else "",
        text=texts["text"],
        speaker_notes=texts.get("notes", ""),
        minutes=options.get("minutes", 0),
        cards=tuple(options["cards"]) if "cards" in options else None,
        script=script,
    )


def read_option(line: str) -> dict[str, Any]:
    name, _, value = line[1:].partition(" ")
    if name in ("cards", "absent", "hide", "show"):
        return {name: value.split()}
    return {
        name: value if name in ("page", "view", "example", "id", "words") else json.loads(value or "true")
    }


def hidden(options: dict[str, Any]) -> list[Any]:
    return [control for control in options.get("hide", ()) if control not in options.get("show", ())]


def starting_scene(options: dict[str, Any]) -> Scene:
    scene = with_example(Scene(), options["example"]) if "example" in options else Scene()
    scene = scene.showing(options.get("page", scene.page), options.get("view"))
    if scene.page in ("boundaries", "network") and "example" not in options and not options.get("trained"):
        scene = scene.having(EXPERIMENT, Experiment()).edited(partial(with_source, source="boundaries"))
    fields = dict(options.get("set", {}))
    if "logits" in options:
        names = list(map(in_each_language, ANIMALS[: len(options["logits"])]))
        fields["logits"] = {"names": names, "values": options["logits"], "target": options.get("true", 0)}
    if "batch" in options:
        rows, count = options["batch"], len(options["batch"][0])
        targets = [[int(k == true) for k in range(count)] for true in options.get("true", [0] * len(rows))]
        fields["batch"] = {
            "names": list(map(in_each_language, ANIMALS[:count])),
            "entries": {"probabilities": rows},
            "targets": targets,
        }
    if "data" in options:
        scene = scene.with_experiment(Experiment(make_data(Recipe(**options["data"]))))
    start = Step(set=fields, settings=options.get("settings", {}), train=options.get("epoch"))
    start.check()
    states = apply_step(start, scene.states, scene.topic)
    return replace(scene, states=states, example=options.get("id", scene.example))


def exercise(options: dict[str, Any], sections: list[tuple[str, list[str]]]) -> Exercise | None:
    words: dict[str, Any] = {name: prose(lines) for name, lines in sections if name in ("ask", "hint")}
    if "find" in options:
        variants = [
            {"ask": prose(lines), "given": float(name.split()[1])}
            for name, lines in sections
            if name.startswith("again ")
        ]
        words |= {"kind": "predict", "variants": variants, **options["find"]}
    elif "goal" in options:
        words |= {"kind": "goal", "conditions": options["goal"]}
    elif offered := [(name, prose(lines)) for name, lines in sections if name in ("right", "wrong")]:
        right = [name for name, _ in offered].index("right")
        words |= {"kind": "choose", "options": [text for _, text in offered], "right": right}
    result: Exercise | None = msgspec.convert(words, Exercise) if words else None
    return result


def build(name: str) -> Document:
    files = sorted((HERE / name).glob("*.md")) or [HERE / f"{name}.md"]
    head, *parts = re.split(
        r"^(?=##? )", "".join(file.read_text("utf-8") for file in files), flags=re.MULTILINE
    )
    defaults = {
        key: value
        for line in head.splitlines()
        if line[:1] == ":"
        for key, value in read_option(line).items()
    }
    lecture = {str(scene.title["en"]): scene for scene in build("lecture").scenes} if name == "course" else {}  # type: ignore[index]
    scenes, chapter = [], None
    for part in parts:
        if part.startswith("# "):
            chapter = in_each_language(part[2:].strip())
        else:
            scenes.append(replace(read_scene(part[3:], defaults, lecture), chapter=chapter or ""))
            chapter = None
    return Document.of(Lesson(in_each_language(head.splitlines()[0]), with_ids(scenes)))


if __name__ == "__main__":
    for name in NAMES:
        (HERE / f"{name}{SUFFIX}").write_bytes(to_bytes(build(name)))
