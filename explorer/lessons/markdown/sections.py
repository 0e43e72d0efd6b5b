"""Dividing a Markdown file into its front matter and its sections, and each section into its parts."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from explorer.lessons.markdown.places import Place, similar_word
from explorer.lessons.prose import PAUSE
from explorer.messages import Message, quoted

BLOCKS = ("explorer", "click", "question")
# A block of code whose language is this much like one of ours is taken for a misspelling.
_MISSPELT_BLOCK = 0.85
_FRONT_MATTER = re.compile(
    r"\s*^---[ \t]*\n(?=(?:#.*\n)*[\w\"'-]+ *:)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
# Pandoc's attributes after a heading, such as {#an-id .unnumbered}.
_ATTRIBUTES = re.compile(r"(?:^|\s)\{((?:[#.][\w:.-]+|-|[\w-]+=[^\s{}]+)(?: [^{}]*)?)\}$")
_ID = re.compile(r"(?:^| )#([\w:.-]+)")
_NOTES = re.compile(r" {0,3}:{3,} *(?:notes|\{ *\.notes *\}) *:*")
_DIV = re.compile(r" {0,3}:{3,}(.*)")


class Line(NamedTuple):
    """One line of a scene's text or notes."""

    place: Place
    text: str
    is_code: bool = False

    @property
    def is_a_pause(self) -> bool:
        return not self.is_code and self.text.rstrip().lstrip(" ") == PAUSE


class Block(NamedTuple):
    """A fenced block of YAML. Its place is that of the first line inside the fences."""

    place: Place
    kind: str
    source: str


@dataclass
class Section:
    """A heading, or a rule, and all that follows it up to the next one."""

    place: Place
    # 1 for `#`, 2 for `##` and so on. It is None for a section that has no heading.
    depth: int | None = None
    title: str = ""
    id: str = ""
    parts: list[Line | Block] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.notes and all(isinstance(part, Line) and not part.text.strip() for part in self.parts)

    def blocks(self, kind: str) -> list[Block]:
        return [part for part in self.parts if isinstance(part, Block) and part.kind == kind]

    def lines(self) -> list[Line]:
        return [part for part in self.parts if isinstance(part, Line)]


class Outline(NamedTuple):
    """A file's front matter, if it has any, and its sections."""

    front_matter: Block | None
    sections: list[Section]


@cache
def _parser() -> MarkdownIt:
    # Only the blocks matter here. The window sets what is inside them.
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "text_join"])


def outline_of(text: str, file_name: str) -> Outline:
    """The front matter and the sections of a Markdown file."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    front_matter = None
    if match := _FRONT_MATTER.match(text):
        first_line = text.count("\n", 0, match.start(1)) + 1
        front_matter = Block(Place(file_name, first_line), "front matter", match[1])
        # Blank lines take its place, so that all others keep their numbers.
        text = "\n" * match[0].count("\n") + text[match.end() :]
    return Outline(front_matter, _Divider(text, file_name).sections())


class _Divider:
    """Goes through a file's lines once, and puts each in its section."""

    def __init__(self, text: str, file_name: str) -> None:
        self._file_name = file_name
        self._lines = text.split("\n")
        self._tokens = _parser().parse(text)
        self._sections = [Section(self._place(0))]
        # While speaker notes are open: where they began, and how many divs are open, counting theirs.
        self._notes_start = self._place(0)
        self._open_divs = 0

    def _place(self, index: int) -> Place:
        return Place(self._file_name, index + 1)

    def sections(self) -> list[Section]:
        starting_at = {
            token.map[0]: position
            for position, token in enumerate(self._tokens)
            if token.map and token.type in ("fence", "hr", "heading_open")
        }
        index = 0
        while index < len(self._lines):
            if index in starting_at:
                index = self._take_token(starting_at[index])
            else:
                self._take_line(index)
                index += 1
        if self._open_divs:
            raise self._notes_start.error(Message("These notes need a line with ::: at their end"))
        return [section for section in self._sections if section.depth or not section.is_empty]

    def _take_token(self, position: int) -> int:
        """Take the lines of a fence, a rule or a heading. Returns the index of the line after them."""
        token = self._tokens[position]
        assert token.map is not None
        start, end = token.map
        if token.type == "fence":
            self._take_fence(token, range(start, end))
        elif token.level > 0 or (self._open_divs and end - start == 1):
            self._take_lines(start, end)
        elif token.type == "hr":
            self._sections.append(Section(self._place(start)))
        elif end - start == 1 or self._is_underlined_title(start, end):
            self._sections.append(self._headed(start, token, self._tokens[position + 1].content))
        else:
            self._take_paragraph_above_a_rule(start, end, token.markup)
        return end

    def _is_underlined_title(self, start: int, end: int) -> bool:
        title = self._lines[start].strip()
        is_syntax = title in (PAUSE, "$$", r"\[") or title.startswith(":::") or title.count("$$") == 1
        return end - start == 2 and not is_syntax and not self._open_divs

    def _take_paragraph_above_a_rule(self, start: int, end: int, underline: str) -> None:
        """Take lines that Markdown would make a heading of, because a line of - or = follows them."""
        self._take_lines(start, end - 1)
        paragraph = "\n".join(self._lines[start:end])
        is_in_a_formula = paragraph.count("$$") % 2 == 1 or paragraph.count(r"\[") > paragraph.count(r"\]")
        is_a_rule = underline == "-" and self._lines[end - 1].strip().startswith("---")
        if is_a_rule and not is_in_a_formula and not self._open_divs:
            self._sections.append(Section(self._place(end - 1)))
        else:
            self._take_line(end - 1)

    def _headed(self, index: int, heading: Token, title: str) -> Section:
        scene_id = ""
        if attributes := _ATTRIBUTES.search(title):
            title = title[: attributes.start()]
            if named := _ID.search(attributes[1]):
                scene_id = named[1]
        return Section(self._place(index), int(heading.tag.removeprefix("h")), title.strip(), scene_id)

    def _take_fence(self, token: Token, span: range) -> None:
        place = self._place(span.start)
        kind = token.info.strip().strip("{}").removeprefix(".")
        if kind not in BLOCKS:
            if similar_word(kind, BLOCKS, _MISSPELT_BLOCK):
                raise place.unknown(kind, BLOCKS)
            for index in span:
                self._keep(Line(self._place(index), self._lines[index], is_code=True))
            return
        if token.level > 0 or self._open_divs:
            raise place.error(
                Message("A block of {kind} cannot be inside a list, a quotation or notes", kind=quoted(kind))
            )
        if len(span) < 2 or not self._lines[span[-1]].strip().startswith(token.markup):
            raise place.error(Message("This block needs a line with {fence} at its end", fence=token.markup))
        self._sections[-1].parts.append(Block(place.below(1), kind, token.content))

    def _take_lines(self, start: int, end: int) -> None:
        for index in range(start, end):
            self._take_line(index)

    def _take_line(self, index: int) -> None:
        line = Line(self._place(index), self._lines[index])
        if not self._open_divs and _NOTES.fullmatch(line.text.rstrip()):
            self._notes_start = line.place
            self._open_divs = 1
            # The empty block tells the text that something has been taken out of it here.
            self._sections[-1].parts.append(Block(line.place, "notes", ""))
            self._keep(Line(line.place, ""))
            return
        if self._open_divs and (div := _DIV.fullmatch(line.text)):
            self._open_divs += 1 if div[1].strip() else -1
            if not self._open_divs:
                return
        self._keep(line)

    def _keep(self, line: Line) -> None:
        if self._open_divs:
            self._sections[-1].notes.append(line)
        else:
            self._sections[-1].parts.append(line)


def text_of(parts: list[Line | Block] | list[Line]) -> str:
    """The text of some lines. A block between them leaves no gap beyond one blank line."""
    lines: list[str] = []
    is_after_a_block = False
    for part in parts:
        if isinstance(part, Block):
            is_after_a_block = True
        elif part.text.strip() or not is_after_a_block:
            if is_after_a_block and lines and lines[-1].strip() not in ("", PAUSE):
                lines.append("")
            lines.append(part.text)
            is_after_a_block = False
    return tidy("\n".join(lines))


def tidy(text: str) -> str:
    """A text without blank lines around it or spaces after its lines. Two spaces that break a line stay."""
    lines = text.split("\n")
    tidied = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        words = line.rstrip(" \t")
        is_syntax = words.strip() in ("", PAUSE) or words.lstrip().startswith(("```", "$$"))
        breaks_the_line = line.endswith("  ") and bool(following.strip()) and not is_syntax
        tidied.append(words + "  " if breaks_the_line else words)
    return "\n".join(tidied).strip("\n")
