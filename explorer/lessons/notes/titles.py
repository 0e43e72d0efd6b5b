"""The titles and ids of the scenes in some notes. A title is plain text, though a heading is Markdown."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

from explorer.lessons.lesson import Lesson, unused_id
from explorer.lessons.scene import Scene
from explorer.notation.latex.symbols import symbol
from explorer.notation.markdown import FORMULAS, all_tokens
from explorer.text import Text
from explorer.values import replace

# The id that a scene gets if it has neither a title nor an id of its own.
_NUMBER_ALONE = re.compile(r" \(\d+\)")
_MARKDOWN_MARK = re.compile(r"[*_`$\\\[&]")
_FRACTION = re.compile(r"\\[dt]?frac *\{([^{}]*)\} *\{([^{}]*)\}")
_STYLE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|left|right)(?![a-zA-Z])")
_ACCENT = re.compile(r"\\(hat|bar|tilde) *\{?(\w)\}?")
_COMBINING_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_SCRIPT = re.compile(r"([_^])(\d|\{[\d+−-]+\})")
_SCRIPT_DIGITS = {
    "_": str.maketrans("0123456789+−-", "₀₁₂₃₄₅₆₇₈₉₊₋₋", "{}"),
    "^": str.maketrans("0123456789+−-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", "{}"),
}


def with_titles(lesson: Lesson, file_name: str) -> Lesson:
    """The lesson with plain titles, and with a lasting id for each scene that has no heading."""
    title = lesson.title
    chapters = [scene.chapter for scene in lesson.scenes if scene.chapter]
    if title == PurePath(file_name).stem and len(chapters) == 1 and not lesson.scenes[0].title:
        # A notebook often has its imports above its title.
        title = chapters[0]
    scenes = [
        replace(scene, title=_plain(scene.title), chapter=_plain(scene.chapter))
        for scene in _with_lasting_ids(lesson.scenes, title)
    ]
    return replace(lesson, title=_plain(title), scenes=tuple(scenes))


def _with_lasting_ids(scenes: tuple[Scene, ...], title: Text) -> Iterator[Scene]:
    """The scenes, of which those without a heading are known by the heading before them.

    What comes before the first heading gets the lesson's title.
    """
    used_ids = {scene.id for scene in scenes}
    heading = ""
    for position, scene in enumerate(scenes):
        if scene.title or not _NUMBER_ALONE.fullmatch(scene.id):
            heading = scene.id
            yield scene
            continue
        scene_id = unused_id(f"{heading}, untitled".removeprefix(", "), used_ids)
        used_ids.add(scene_id)
        yield replace(scene, id=scene_id, title=title if position == 0 else "")


def _plain(heading: Text) -> Text:
    """A heading without its marks of emphasis, code and links, and with its formulas in ordinary letters."""
    if not isinstance(heading, str) or not _MARKDOWN_MARK.search(heading):
        return heading
    words = []
    for token in all_tokens(f"# {heading}"):
        if token.type in FORMULAS:
            words.append(_in_letters(token.content))
        elif token.type in ("text", "code_inline"):
            words.append(token.content)
    return "".join(words).strip() or heading


def _in_letters(latex: str) -> str:
    """A short formula as text, such as ∂L/∂z_k. A command that is no symbol stays as its name."""
    text = _STYLE.sub("", latex)
    text = _ACCENT.sub(lambda accent: accent[2] + _COMBINING_ACCENTS[accent[1]], text)
    text = re.sub(r"(\\[a-zA-Z]+)( ?)", _command_in_letters, _FRACTION.sub(_with_a_slash, text))
    text = _SCRIPT.sub(lambda script: script[2].translate(_SCRIPT_DIGITS[script[1]]), text)
    text = re.sub(r"([_^])\{([^{}]{2,})\}", r"\1(\2)", text)
    return re.sub(r"\\[,;:! ]", " ", re.sub(r"(?<!\\)[{}]|\\(?=[{}])", "", text))


def _command_in_letters(command: re.Match[str]) -> str:
    known = symbol(command[1])
    if known is None:
        return command[0].removeprefix("\\")
    # The label's font may lack the italic letters of mathematics.
    letter = unicodedata.normalize("NFKC", known[0])
    is_spaced = command.string[: command.start()].endswith(" ")
    return letter + command[2] if is_spaced else letter


def _with_a_slash(fraction: re.Match[str]) -> str:
    parts = (f"({part})" if re.search("[-+]", part) else part for part in fraction.groups())
    return "/".join(parts)
