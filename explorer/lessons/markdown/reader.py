"""Reading Markdown as a lesson."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from explorer.data.split import SplitData
from explorer.data.tables.cells import check_size
from explorer.lessons.lesson import Lesson, unused_id
from explorer.lessons.lighting import missing_parts_of
from explorer.lessons.markdown import explorer_block
from explorer.lessons.markdown.click_block import read_click
from explorer.lessons.markdown.nodes import Node, parse
from explorer.lessons.markdown.places import Place, similar_word
from explorer.lessons.markdown.question_block import read_exercise
from explorer.lessons.markdown.references import check_references
from explorer.lessons.markdown.sections import Block, Line, Section, outline_of, text_of
from explorer.lessons.markdown.typed import other_keys, read, read_others
from explorer.lessons.scene import Scene
from explorer.lessons.script import MAX_STEPS
from explorer.lessons.steps import Step
from explorer.limits import MAX_SCENES, MAX_VALUES
from explorer.messages import InputError, Message, in_thousands, quoted
from explorer.text import check_text, in_language
from explorer.values import replace

# Every other field of a lesson is a key of the front matter under its own name.
LESSON_FIELDS = other_keys(Lesson, ("scenes", "pictures", "is_test"))
FRONT_MATTER_KEYS = (*LESSON_FIELDS, "test", "defaults")
# Other programs have their own keys there, so only a word that is nearly one of ours counts as misspelt.
_MISSPELT_KEY = 0.8
_OTHERS_KEYS = ("titles", "text")
# A recipe is tiny and packed numbers are compressed, so a file's size alone would not bound what it asks for.
_MAX_TOTAL_VALUES = 3 * MAX_VALUES


class PlacedLesson(NamedTuple):
    """A lesson, and for each of its scenes the section that it was read from."""

    lesson: Lesson
    sections: list[Section]


def read_markdown(text: str, file_name: str) -> Lesson:
    """The lesson in a Markdown file. An InputError names the file, the line and any likely word.

    A scene's text can be longer than `prose.MAX_PROSE`. The caller then divides it among several scenes.
    """
    return read_files([(text, file_name)]).lesson


def read_files(files: Iterable[tuple[str, str]]) -> PlacedLesson:
    """The lesson in several files, each given as its text and its name.

    The first file's front matter is the lesson's. A later file's `defaults` add to it, for that file alone.
    """
    names = []
    sections: list[Section] = []
    fronts: dict[str, dict[str, Node]] = {}
    for text, name in files:
        check_size(len(text))
        outline = outline_of(text, name)
        names.append(name)
        sections += outline.sections
        fronts[name] = _front_matter(outline.front_matter)
    front = fronts[names[0]]
    fields = _lesson_fields(front, sections, names[0])
    builder = _SceneBuilder()
    for section, chapter in _scene_sections(sections, has_title="title" in front):
        with section.place.blamed():
            builder.add(section, chapter, _defaults(front) | _defaults(fronts[section.place.file]))
    if not builder.scenes:
        raise Place(names[0], 1).error(Message("There is nothing to show in this file"))
    return PlacedLesson(Lesson(scenes=tuple(builder.scenes.values()), **fields), builder.sections)


def _front_matter(block: Block | None) -> dict[str, Node]:
    """The keys of the front matter that are for this app."""
    if block is None:
        return {}
    nodes = {}
    for key, value in parse(block.source, block.place).as_entries():
        word = key.as_text()
        if word in FRONT_MATTER_KEYS:
            nodes[word] = value
        elif word not in _OTHERS_KEYS and similar_word(word, ("title", "defaults"), _MISSPELT_KEY):
            raise key.place.unknown(word, FRONT_MATTER_KEYS)
    return nodes


def _defaults(front: dict[str, Node]) -> dict[str, Node]:
    return front["defaults"].as_mapping(explorer_block.KEYS) if "defaults" in front else {}


def _lesson_fields(front: dict[str, Node], sections: list[Section], file_name: str) -> dict[str, Any]:
    fields = read_others(front, LESSON_FIELDS)
    if "test" in front:
        fields["is_test"] = read(front["test"], bool)
    if "title" not in front:
        fields["title"] = sections[0].title if _begins_with_its_title(sections) else PurePath(file_name).stem
    with (front["title"].place if "title" in front else Place(file_name, 1)).blamed():
        check_text(fields["title"])
    return fields


def _begins_with_its_title(sections: list[Section]) -> bool:
    """Whether the first heading is above all the others."""
    if not sections or sections[0].depth is None:
        return False
    first_depth = sections[0].depth
    return all(section.depth is None or section.depth > first_depth for section in sections[1:])


def _scene_sections(sections: list[Section], has_title: bool) -> Iterator[tuple[Section, str]]:
    """The sections that are scenes, each with the name of the chapter that it begins, if it begins one.

    Where headings have several depths, the shallowest begin chapters. Such a heading is a scene as well
    only if it has words of its own.
    """
    if not has_title and _begins_with_its_title(sections):
        if not sections[0].is_empty or len(sections) == 1:
            yield sections[0], ""
        sections = sections[1:]
    depths = {section.depth for section in sections if section.depth}
    chapter_depth = min(depths) if len(depths) > 1 else 0
    chapter = ""
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        if section.depth == chapter_depth:
            chapter = section.title
            if section.is_empty and following and following.depth != chapter_depth:
                continue
        yield section, chapter
        chapter = ""


class _SceneBuilder:
    """Makes a scene of each section in turn, and keeps the lesson within its limits."""

    def __init__(self) -> None:
        self.scenes: dict[str, Scene] = {}
        self.sections: list[Section] = []
        self._datasets: set[SplitData] = set()
        self._values = 0

    def add(self, section: Section, chapter: str, defaults: dict[str, Node]) -> None:
        if len(self.scenes) == MAX_SCENES:
            raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
        scene = read_section(section, chapter, defaults, self.scenes)
        self._count_values(scene)
        scene_id = unused_id(scene.id or in_language(scene.title, "en"), self.scenes)
        self.scenes[scene_id] = replace(scene, id=scene_id)
        self.sections.append(section)

    def _count_values(self, scene: Scene) -> None:
        for run in scene.changed_experiments():
            if run.data not in self._datasets:
                self._datasets.add(run.data)
                self._values += run.data.points.size
            if run.checkpoint:
                hidden = run.checkpoint.hidden
                self._values += hidden.parameters.values.size + hidden.memory.values.size
        if self._values > _MAX_TOTAL_VALUES:
            raise InputError(
                "A lesson can hold at most {limit} numbers", limit=in_thousands(_MAX_TOTAL_VALUES)
            )


def read_section(
    section: Section, chapter: str, defaults: dict[str, Node], earlier: dict[str, Scene]
) -> Scene:
    """The scene in one section. Its `explorer` block has the keys in `defaults`, unless it gives its own."""
    written = Scene(
        title=section.title,
        id=section.id,
        chapter=chapter,
        text=text_of(section.parts),
        speaker_notes=text_of(section.notes),
    )
    block = _only_block(section, "explorer")
    nodes = block.as_mapping(explorer_block.KEYS) if block else {}
    scene = explorer_block.read_scene(defaults | nodes, written, earlier)
    question = _only_block(section, "question")
    exercise = read_exercise(question, scene) if question else None
    script = replace(scene.script, steps=_steps(section, scene), exercise=exercise)
    scene = replace(scene, script=script.with_answer_covered())
    check_references([*section.lines(), *section.notes, *_lines_of_blocks(section.blocks("question"))])
    # Each state and step has been checked where it was read, and the text may yet be divided.
    replace(scene, text="", states=written.states, script=replace(script, steps=())).check()
    return scene


def _only_block(section: Section, kind: str) -> Node | None:
    blocks = section.blocks(kind)
    if len(blocks) > 1:
        cause = Message(
            "A scene can have only one block of {kind}. Begin another with a heading", kind=quoted(kind)
        )
        raise blocks[1].place.below(-1).error(cause)
    return parse(blocks[0].source, blocks[0].place) if blocks else None


def _lines_of_blocks(blocks: list[Block]) -> Iterator[Line]:
    for block in blocks:
        for offset, text in enumerate(block.source.split("\n")):
            yield Line(block.place.below(offset), text)


def _steps(section: Section, scene: Scene) -> tuple[Step, ...]:
    """A step for each pause and each `click` block. A block straight after a pause belongs to that pause."""
    steps: list[Step] = []
    places: dict[int, Place] = {}
    start = scene
    is_after_a_pause = False
    for part in section.parts:
        if isinstance(part, Block) and part.kind == "click":
            if is_after_a_pause:
                steps.pop()
            step, scene = read_click(parse(part.source, part.place), scene, is_after_a_pause)
            places[len(steps)] = part.place
            steps.append(step)
            is_after_a_pause = False
        elif isinstance(part, Line) and part.text.strip():
            is_after_a_pause = part.is_a_pause
            if part.is_a_pause:
                steps.append(Step(line=True))
        if len(steps) > MAX_STEPS:
            raise part.place.error(Message("A scene can have at most {limit} clicks", limit=MAX_STEPS))
    missing = missing_parts_of(replace(start, script=replace(start.script, steps=tuple(steps))))
    for index, cause in missing.items():
        raise places[index].error(cause)
    return tuple(steps)
