"""Dividing a long Markdown text into pages, each of which fits on a slide at the full size of its type.

A text is a series of blocks, such as paragraphs and lists. A block stays whole where that wastes little room.
Otherwise it is cut between its units: the sentences of a paragraph, the items of a list, the lines of code or
the rows of a table. A formula is never cut.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from explorer.lessons.notes import sizes
from explorer.lessons.notes.sizes import Room
from explorer.lessons.notes.spans import CODE_SPAN, DISPLAYED_FORMULA, FENCED_CODE, INLINE_FORMULA, PICTURE
from explorer.lessons.prose import PAUSE
from explorer.notation.markdown import MAX_LIST_NESTING

# While the text is divided, each formula, picture and span of code is a number between two private letters.
_SPAN = re.compile(
    rf"(?P<code_block>{FENCED_CODE})|(?P<code>{CODE_SPAN})|(?P<displayed>{DISPLAYED_FORMULA})"
    rf"|(?P<formula>{INLINE_FORMULA})|(?P<escape>\\.)|(?P<picture>{PICTURE})|(?P<private>\ue100)",
    re.MULTILINE,
)
_CODE_OR_PAUSE = re.compile(rf"(?P<code>{FENCED_CODE})|^ *\. \. \. *$", re.MULTILINE)
_STAND_IN = re.compile("\ue100(\\d+)\ue101")
_SENTENCE_END = re.compile(
    r"(?<=[^\W\dA-Z]{2}[.?!:;])\s+|(?<=[)*\ue101][.?!])\s+|(?<=[。？！；])|(?<=\ue101)\n"
)
_CLAUSE_END = re.compile(r"(?<=,)\s+|(?<=，)|\n")
_WORD_END = re.compile(r"\s+|(?<=[\u3000-\u9fff])")
_ITEM_MARK = re.compile(r" *(?:[-+*]|\d+[.)]) {0,4}")
_LEADS_ON = re.compile(r"\*\*[^*]+\*\*|.{0,200}[\w:：,]", re.DOTALL)
# A block that would fit on the next page is cut only if this page would be left emptier than this.
_LEAST_FILL = 0.55
# A sentence is cut only if it would take more than this share of a page.
_LONGEST_SENTENCE = 0.7
# The space between the parts of a text that a pause divides, in ems.
_PAUSE_GAP = 0.9
# A star or a bracket that is not closed within so many letters is taken for an ordinary one.
_LONGEST_EMPHASIS = 400


class _Unit(NamedTuple):
    """A piece of Markdown that is never cut, and its height."""

    text: str
    height: float


@dataclass(frozen=True)
class _Block:
    """A block as its units. Any run of them, between `head` and `tail`, is a block of the same kind."""

    units: list[_Unit]
    # The height that the block takes besides that of its units.
    overhead: float = sizes.BLOCK_GAP
    head: str = ""
    joiner: str = "\n"
    tail: str = ""

    @property
    def height(self) -> float:
        return self.overhead + sum(unit.height for unit in self.units)

    @property
    def text(self) -> str:
        return self.head + self.joiner.join(unit.text for unit in self.units).rstrip() + self.tail

    def cut(self, room: float) -> tuple["_Block", "_Block"]:
        """The block with as many of its units as fit in this height, and the block with the others."""
        count = 0
        height = self.overhead
        while count < len(self.units) and height + self.units[count].height <= room:
            height += self.units[count].height
            count += 1
        return replace(self, units=self.units[:count]), replace(self, units=self.units[count:])


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "text_join"])


def pages_of(text: str, room: Room, pictures: Mapping[str, bytes]) -> Iterator[str]:
    """The text's pages, or the text itself if it fits. A pause is on the page of the words after it."""
    measurer = _Measurer(text, pictures)
    blocks = measurer.blocks(measurer.masked, room)
    if _height(blocks) <= room.height:
        yield text
        return
    for page in _packed(blocks, room.height):
        yield measurer.unmasked(_text(page))


def _height(blocks: list[_Block]) -> float:
    return sum(block.height for block in blocks)


def _text(blocks: list[_Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def _packed(blocks: list[_Block], height: float) -> Iterator[list[_Block]]:
    """The blocks, page by page."""
    page: list[_Block] = []
    waiting = blocks[::-1]
    while waiting:
        block = waiting.pop()
        used = _height(page)
        start, rest = block.cut(height - used)
        if not rest.units:
            page.append(block)
            continue
        is_better_whole = used > _LEAST_FILL * height and block.height <= height
        if start.units and not is_better_whole:
            page.append(start)
            waiting.append(rest)
        elif all(map(_leads_on, page)) and used < (1 - _LEAST_FILL) * height:
            # Even one unit is too tall for a page. The window will shrink it.
            page.append(replace(block, units=block.units[:1]))
            if block.units[1:]:
                waiting.append(replace(block, units=block.units[1:]))
        else:
            waiting.append(block)
            while len(page) > 1 and _leads_on(page[-1]) and _stays_with(page[-1], block, height):
                waiting.append(page.pop())
        yield page
        page = []
    if page:
        yield page


def _leads_on(block: _Block) -> bool:
    """Whether a block belongs with the next: a pause, a bold title, or a few words with no full stop."""
    is_a_paragraph = not block.joiner
    return block.text == PAUSE or (is_a_paragraph and _LEADS_ON.fullmatch(block.text) is not None)


def _stays_with(block: _Block, following: _Block, height: float) -> bool:
    return block.text == PAUSE or block.height + following.overhead + following.units[0].height <= height


class _Measurer:
    """Finds the blocks of one text, and their sizes."""

    def __init__(self, text: str, pictures: Mapping[str, bytes]) -> None:
        self._pictures = pictures
        self._spans: list[re.Match[str]] = []
        self.masked = _SPAN.sub(self._stand_in, text)

    def _stand_in(self, span: re.Match[str]) -> str:
        if span.lastgroup in ("code_block", "escape"):
            # Code can be cut, so it stays. No stand-in may be mistaken for something that it holds.
            return re.sub("\ue100", self._numbered, span[0])
        return self._numbered(span)

    def _numbered(self, span: re.Match[str]) -> str:
        self._spans.append(span)
        return f"\ue100{len(self._spans) - 1}\ue101"

    def unmasked(self, text: str) -> str:
        return _STAND_IN.sub(lambda stand_in: self._spans[int(stand_in[1])][0], text)

    def blocks(self, text: str, room: Room) -> list[_Block]:
        if room.nesting > MAX_LIST_NESTING:
            # The window shows only a mark for what is nested so deeply.
            return [_Block([_Unit(text, 2 * sizes.LINE)])]
        # Markdown needs no blank lines around a pause, but here it must be a block of its own.
        apart = _CODE_OR_PAUSE.sub(lambda match: match["code"] or f"\n{PAUSE}\n", text)
        lines = apart.split("\n")
        blocks = []
        for node in SyntaxTreeNode(_parser().parse(apart)).children:
            blocks += self._blocks_of(node, lines, room)
        return [block for block in blocks if block.units]

    def _blocks_of(self, node: SyntaxTreeNode, lines: list[str], room: Room) -> list[_Block]:
        own = _own_lines(node, lines)
        match node.type:
            case "fence" | "code_block":
                return [self._code(node, room)]
            case "table":
                return [self._table(own, room)]
            case "bullet_list" | "ordered_list":
                return self._list(node, lines, room)
            case "blockquote":
                content = "\n".join(re.sub("^ {0,3}> ?", "", line) for line in own)
                return [_Block(self._quoted(content, room), joiner="\n>\n")]
        if own == [PAUSE]:
            return [_Block([_Unit(PAUSE, _PAUSE_GAP)], overhead=0)]
        return [self._paragraph("\n".join(own), room)]

    def _code(self, node: SyntaxTreeNode, room: Room) -> _Block:
        lines = node.content.rstrip().split("\n")
        units = [_Unit(line, sizes.code_line_height(line, room)) for line in lines]
        fence = node.markup or "````"
        return _Block(units, head=f"{fence}{node.info}\n", tail=f"\n{fence}")

    def _table(self, lines: list[str], room: Room) -> _Block:
        """A table, whose header is repeated on each page."""
        header, rule, *body = lines
        rows = [line.strip().strip("|").split("|") for line in (header, *body)]
        widths = [[self._width(cell.strip()) + sizes.CELL_PADDING for cell in row] for row in rows]
        columns = [max(row[k] for row in widths if k < len(row)) for k in range(len(rows[0]))]
        # A table that is too wide has all its columns narrowed, and the words in its cells wrap.
        squeeze = max(sum(columns) / room.width, 1)
        units = []
        for line, row in zip((header, *body), widths, strict=True):
            fullest = max(width / column for width, column in zip(row, columns, strict=False))
            count = 1 if squeeze == 1 else math.ceil(fullest * squeeze + 0.5)
            units.append(_Unit(line, count * self._line_height(line) + self._extra_height(line, room) + 0.2))
        if not body:
            return _Block([_Unit(f"{header}\n{rule}", units[0].height)])
        return _Block(units[1:], sizes.BLOCK_GAP + units[0].height, head=f"{header}\n{rule}\n")

    def _list(self, node: SyntaxTreeNode, lines: list[str], room: Room) -> list[_Block]:
        """A list, with each item's true number. An item taller than a page goes on as paragraphs."""
        blocks = [_Block([])]
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            first, *others = _own_lines(item, lines)
            mark = _ITEM_MARK.match(first)
            assert mark is not None
            content = [first[mark.end() :], *(re.sub(f"^ {{0,{mark.end()}}}", "", line) for line in others)]
            new_mark = f"{number}{item.markup} " if node.type == "ordered_list" else f"{item.markup} "
            pages = list(_packed(self.blocks("\n".join(content), room.indented()), room.height - 1)) or [[]]
            # The gap under an item is smaller than that under a block.
            height = _height(pages[0]) - sizes.BLOCK_GAP + sizes.ITEM_GAP
            text = "\n".join(content) if len(pages) == 1 else _text(pages[0])
            blocks[-1].units.append(_Unit(_prefixed(text, new_mark, " " * len(new_mark)), height))
            if pages[1:]:
                blocks += [block for page in pages[1:] for block in page]
                blocks.append(_Block([]))
        return blocks

    def _quoted(self, content: str, room: Room) -> list[_Unit]:
        """The blocks inside a quotation as its units. One that is taller than a page is cut first."""
        pages = _packed(self.blocks(content, room.indented()), room.height - 1)
        return [_Unit(_prefixed(block.text, "> ", "> "), block.height) for page in pages for block in page]

    def _paragraph(self, text: str, room: Room) -> _Block:
        line = self._line_height(text)
        units = []
        widest = room.width * room.height / line * _LONGEST_SENTENCE
        for piece in self._sentences(text, widest, (_SENTENCE_END, _CLAUSE_END, _WORD_END)):
            breaks = len(re.findall(r"(?:  |\\)\n", piece))
            height = (self._width(piece) / room.width + breaks) * line + self._extra_height(piece, room)
            units.append(_Unit(piece, height))
        # The last line is never full, but takes a whole line's height.
        has_words = bool(_STAND_IN.sub("", text).strip()) or self._width(text) > 0
        return _Block(units, sizes.BLOCK_GAP + (line * 0.9 if has_words else 0), joiner="")

    def _sentences(self, text: str, widest: float, ends: tuple[re.Pattern[str], ...]) -> Iterator[str]:
        """The text, cut at the first kind of end. A piece that is too wide is cut at the next kind."""
        for piece in _pieces(text, ends[0]):
            if ends[1:] and self._width(piece) > widest:
                yield from self._sentences(piece, widest, ends[1:])
            else:
                yield piece

    def _spans_in(self, text: str, *kinds: str) -> list[re.Match[str]]:
        spans = (self._spans[int(number)] for number in _STAND_IN.findall(text))
        return [span for span in spans if span.lastgroup in kinds]

    def _width(self, text: str) -> float:
        width = sizes.words_width(_STAND_IN.sub("", text).rstrip("\n"))
        width += sum(sizes.formula_width(span[0]) for span in self._spans_in(text, "formula"))
        return width + sum(sizes.code_width(span[0]) for span in self._spans_in(text, "code"))

    def _line_height(self, text: str) -> float:
        return sizes.line_height(text, [span[0] for span in self._spans_in(text, "formula")])

    def _extra_height(self, text: str, room: Room) -> float:
        """The height of the displayed formulas and the pictures among some words."""
        height = sum(sizes.formula_height(span[0]) for span in self._spans_in(text, "displayed"))
        for span in self._spans_in(text, "picture"):
            height += sizes.picture_height(span["address"], self._pictures, room)
        return height


def _own_lines(node: SyntaxTreeNode, lines: list[str]) -> list[str]:
    assert node.map is not None
    start, end = node.map
    return "\n".join(lines[start:end]).rstrip().split("\n")


def _prefixed(text: str, first: str, others: str) -> str:
    return first + text.replace("\n", "\n" + others)


def _pieces(text: str, ends: re.Pattern[str]) -> Iterator[str]:
    """The text, cut after each match that is outside all emphasis and links."""
    start = 0
    for end in ends.finditer(text):
        piece = text[start : end.end()]
        if piece and not _is_left_open(piece):
            yield piece
            start = end.end()
    if text[start:]:
        yield text[start:]


def _is_left_open(words: str) -> bool:
    """Whether some words end within a link or within emphasis."""
    ending = words[-_LONGEST_EMPHASIS:]
    if ending.rfind("[") > ending.rfind("]"):
        return True
    return "*" in ending and (words.count("**") % 2 == 1 or words.count("*") % 2 == 1)
