"""Writing a lesson, or what is on screen, as Markdown that reads back the same."""

import re
from collections.abc import Iterator

from explorer.lessons.examples import examples
from explorer.lessons.lesson import Lesson, unused_id, with_ids
from explorer.lessons.markdown import click_block, explorer_block, question_block
from explorer.lessons.markdown.nodes import dump
from explorer.lessons.markdown.plain import plain_others
from explorer.lessons.markdown.reader import LESSON_FIELDS
from explorer.lessons.markdown.references import check_references
from explorer.lessons.markdown.sections import Section, outline_of, text_of, tidy
from explorer.lessons.markdown.state_keys import Keys
from explorer.lessons.prose import PAUSE, parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.steps import rehearse_step, without_weights
from explorer.messages import InputError
from explorer.text import in_language, language_of
from explorer.topics.registry import EXPERIMENTS
from explorer.topics.states import States
from explorer.values import replace

_SIMPLE_ID = re.compile(r"[\w:.-]+")


def write_markdown(lesson: Lesson, language: str) -> str:
    """A lesson in one language. Its pictures are only named, so they must be saved beside the file."""
    front: Keys = {"title": "", **plain_others(lesson, LESSON_FIELDS, language), "lang": language}
    if lesson.is_test:
        front["test"] = True
    pieces = [f"---\n{dump(front)}---"]
    scenes = with_ids(lesson.scenes)
    for position, scene in enumerate(scenes):
        pieces += scene_pieces(scene, scenes[:position], language)
    return "\n\n".join(pieces) + "\n"


def block_for(scene: Scene, language: str = "en", card: str = "") -> str:
    """The `explorer` block for what is on screen, or for one card of it.

    It leaves out other pages, and trained weights. Logits are written out, so that an author can edit them.
    """
    shown = States().taking(scene.topic.keys_shown_in(scene.states), scene.states)
    for key in EXPERIMENTS & shown.changed.keys():
        shown = shown.having(key, without_weights(shown[key]))
    bare = Scene(states=shown).showing(scene.page, scene.view)
    bare = replace(bare, cards=(card,) if card else scene.singled_out_cards)
    bare = replace(bare, turned=tuple(each for each in scene.turned if each in scene.topic.cards))
    written_out = explorer_block.keys_for(bare, language)
    if "logits" in written_out or "batch" in written_out:
        return fenced("explorer", written_out) + "\n"
    candidates = [bare]
    for name, example in examples().items():
        if example.page == scene.page and scene.topic.has_example(scene.states, example.view, example.states):
            candidates.insert(0, replace(bare, example=name))
    return (
        min((fenced("explorer", explorer_block.keys_for(each, language)) for each in candidates), key=len)
        + "\n"
    )


def fenced(kind: str, keys: Keys) -> str:
    """A fenced block with these keys. Its fence is longer than any that a text inside it has."""
    content = dump(keys)
    longest = max(map(len, re.findall(r"`+", content)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{kind}\n{content}{fence}"


def scene_pieces(scene: Scene, earlier: tuple[Scene, ...], language: str) -> list[str]:
    """The headings, blocks and paragraphs of one scene.

    Words that Markdown would read differently, such as a text with a heading in it, go in the block instead.
    """
    title = in_language(scene.title, language)
    chapter = in_language(scene.chapter, language)
    notes = tidy(in_language(scene.speaker_notes, language))
    in_block = replace(scene, title="", chapter="", id="", text="", speaker_notes="")
    pieces = []
    if chapter and _is_a_heading(chapter):
        pieces.append(f"# {chapter}")
    else:
        in_block = replace(in_block, chapter=chapter)
    heading = f"## {title}"
    if not _is_a_heading(title):
        heading = "##"
        in_block = replace(in_block, title=title)
    if scene.id != unused_id(title, [each.id for each in earlier]):
        if _SIMPLE_ID.fullmatch(scene.id):
            heading = f"{heading.rstrip()} {{#{scene.id}}}"
        else:
            in_block = replace(in_block, id=scene.id)
    body = _body(scene, language)
    if body is None:
        in_block = replace(in_block, text=tidy(in_language(scene.text, language)))
        clicks = [fenced("click", keys) for keys in _click_keys(scene, language)]
        body = "\n\n".join([_question(scene, language), *clicks]).strip()
    notes_div = f"::: notes\n{notes}\n:::" if notes else ""
    if notes and not _are_notes(notes_div, notes):
        notes_div = ""
        in_block = replace(in_block, speaker_notes=notes)
    keys = explorer_block.keys_for(in_block, language, _with_the_same_points(scene, earlier))
    pieces += [heading.rstrip(), fenced("explorer", keys) if keys else "", body, notes_div]
    return [piece for piece in pieces if piece]


def _with_the_same_points(scene: Scene, earlier: tuple[Scene, ...]) -> Scene | None:
    """The latest earlier scene that has this one's own points, which then need not be written again."""
    points = [run.data for run in scene.own_experiments() if run.data.recipe.is_own]
    if not points:
        return None
    sharing = (
        each for each in reversed(earlier) if any(run.data in points for run in each.own_experiments())
    )
    return next(sharing, None)


def _only_section(markdown: str) -> Section | None:
    """The section that this Markdown is read as. It is None if it is refused, or spills into what follows."""
    try:
        sections = outline_of(f"{markdown}\n\n## The next scene\n", "").sections
        check_references([*sections[0].lines(), *sections[0].notes])
    except InputError:
        return None
    return sections[0] if len(sections) == 2 and sections[1].title == "The next scene" else None


def _is_a_heading(title: str) -> bool:
    section = _only_section(f"## {title}")
    return section is not None and section.title == title and section.is_empty


def _are_notes(div: str, notes: str) -> bool:
    section = _only_section(f"##\n\n{div}")
    return section is not None and text_of(section.notes) == notes and not text_of(section.parts)


def _click_keys(scene: Scene, language: str) -> Iterator[Keys]:
    """The keys of each click. Those of a click that shows more text in this language have `line`."""
    written_in = language_of(scene.text, language)
    for step in scene.script.steps:
        yield click_block.keys_for(replace(step, line=step.shows_line_in(written_in)), scene, language)
        scene = replace(scene, states=rehearse_step(step, scene.states, scene.topic)[0])


def _question(scene: Scene, language: str) -> str:
    exercise = scene.script.exercise
    return fenced("question", question_block.keys_for(exercise, scene, language)) if exercise else ""


def _body(scene: Scene, language: str) -> str | None:
    """The text with the question and the clicks in their places. It is None if that would not read back."""
    text = tidy(in_language(scene.text, language))
    first, *later = parts_of(text)
    clicks = list(_click_keys(scene, language))
    if len(later) != sum("line" in keys for keys in clicks):
        return None
    body = _followed_by(first, _question(scene, language))
    blocks = 0
    is_after_a_bare_pause = False
    for keys in clicks:
        if keys.pop("line", False):
            part = later.pop(0)
            words = part.lstrip("\n")
            gap = part.removesuffix(words) if words else part
            block = f"{fenced('click', keys)}\n\n" if keys else ""
            body += PAUSE + (gap or "\n\n") + block + words
            is_after_a_bare_pause = not block and not words
            blocks += bool(keys)
        else:
            if is_after_a_bare_pause:
                # Without a block of its own, the pause would take the next one for its own.
                body = _followed_by(body, fenced("click", {}))
                blocks += 1
            body = _followed_by(body, fenced("click", keys))
            is_after_a_bare_pause = False
            blocks += 1
    section = _only_section(f"##\n\n{body}")
    if section is None or text_of(section.parts) != text or len(section.blocks("click")) != blocks:
        return None
    pauses = sum(line.is_a_pause for line in section.lines())
    return body.strip("\n") if pauses == len(parts_of(text)) - 1 else None


def _followed_by(text: str, block: str) -> str:
    if not block:
        return text
    if not text.strip():
        return f"{block}\n\n"
    words = text.rstrip("\n")
    return f"{words}\n\n{block}\n\n"
