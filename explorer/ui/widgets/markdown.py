"""Some Markdown, laid out at one width and size. HTML stays text, and nothing outside is ever loaded."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QRegularExpression, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QImageReader,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFragment,
)

from explorer.messages import Message
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.fonts import font
from explorer.ui.style.look import Look
from explorer.ui.widgets.latex import CLOSE, OPEN, Typeset, culprit, typeset

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

MAX_PICTURE_PIXELS = 16_000_000
# A link whose target begins with this opens the glossary.
TERM = "term:"
# A formula's letters look smaller than the text's at the same size, so they are this much larger.
_INLINE_SCALE = 1.15
_DISPLAYED_SCALE = 1.4
_PNG_START = b"\x89PNG"
_JPEG_START = b"\xff\xd8"
_LINE_BREAK = "\u2028"
_CHINESE = re.compile("[\u4e00-\u9fff]")
# A picture or a formula, and the punctuation that must stay on its line.
_CLINGING = QRegularExpression("\ufffc[.,;:?!)。，；：？！、）]")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.at("emphasis", _emphasis)
    return parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)


def _emphasis(state: "StateInline", silent: bool) -> bool:
    """The parser's rule for emphasis, which here may also begin or end beside a Chinese letter.

    CommonMark wants a space outside **[a link](…)** or **a colon：**, and Chinese has no spaces.
    """
    from markdown_it.rules_inline import emphasis

    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[max(start - 1, 0) : start].strip()
    after = state.src[state.pos : state.pos + 1].strip()
    stars = state.pos - start
    for delimiter in state.delimiters[-stars:]:
        if after and _CHINESE.match(before):
            delimiter.open = True
        if before and _CHINESE.match(after):
            delimiter.close = True
    return True


@lru_cache(maxsize=256)
def _tokens(markdown: str) -> list["Token"]:
    # The opening scene has no text, and loading the parser would slow every launch.
    return _parser().parse(markdown) if markdown else []


@lru_cache(maxsize=8)
def decoded(content: bytes) -> QImage:
    """The picture in these bytes. It is a null image unless they are a PNG or a JPEG of a sane size."""
    if content.startswith(_PNG_START):
        kind = b"png"
    elif content.startswith(_JPEG_START):
        kind = b"jpeg"
    else:
        return QImage()
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer, QByteArray(kind))
    reader.setAutoDetectImageFormat(False)
    if reader.size().width() * reader.size().height() > MAX_PICTURE_PIXELS:
        return QImage()
    return reader.read()


@dataclass(frozen=True)
class Setting:
    """All that is needed to lay out some Markdown, apart from the Markdown itself."""

    look: Look
    size: int
    width: int
    # The tallest that a picture may be.
    picture_height: int
    pictures: Mapping[str, bytes]
    # Puts each live number of a text between OPEN and CLOSE.
    with_numbers: Callable[[str], str]


class _Document(QTextDocument):
    """A Qt document that loads nothing from outside."""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Give a blank for every image. The formulas and pictures are painted over the blanks."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank


class Block:
    """A piece of Markdown, laid out and ready to paint. `faults` says what in it could not be shown."""

    def __init__(self, markdown: str, setting: Setting) -> None:
        tokens = _tokens(markdown)
        self._setting = setting
        # The formulas and pictures, each with the size of the blank that is left for it.
        self._objects: list[tuple[Typeset | QImage, QSizeF]] = []
        # A line of a derivation: a displayed formula, and under it the reason.
        self.is_derivation = bool(tokens) and tokens[0].type == "math_block"
        # Qt stands a picture on the baseline, so what hangs below it needs room between the lines.
        self._leading = setting.size * 0.12
        self.faults: list[str] = []
        self._document = _Document()
        size = round(setting.size * 0.9) if self.is_derivation else setting.size
        self._document.setDefaultFont(font(size))
        self._document.setDocumentMargin(0)
        self._document.setIndentWidth(setting.size * 1.3)
        self._document.setDefaultStyleSheet(self._style())
        self._document.setHtml(self._html(tokens))
        self._space_the_lines()
        self._document.setTextWidth(setting.width)
        self._keep_punctuation_with_formulas()
        self.height = self._document.size().height() if tokens else 0.0
        if tokens and tokens[-1].type == "math_block":
            # Qt leaves out the last margin, which holds the part of the formula below its baseline.
            self.height += self._document.lastBlock().blockFormat().bottomMargin()
        self.width = self._document.idealWidth()
        self.is_too_wide = self._document.size().width() > setting.width + 1

    def _space_the_lines(self) -> None:
        spacing = QTextBlockFormat()
        spacing.setLineHeight(self._leading, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        block = self._document.begin()
        while block.isValid():
            # Between lines of code, the gaps would show as stripes.
            if not block.blockFormat().nonBreakableLines():
                QTextCursor(block).mergeBlockFormat(spacing)
            block = block.next()

    def _keep_punctuation_with_formulas(self) -> None:
        """Move a formula to the next line if the punctuation after it has gone there.

        Qt feels free to break a line after any picture, even before a word joiner.
        """
        found = self._document.find(_CLINGING)
        while not found.isNull():
            block = found.block()
            # Asking for its box makes Qt lay the paragraph out.
            self._document.documentLayout().blockBoundingRect(block)
            start = found.selectionStart() - block.position()
            line = block.layout().lineForTextPosition(start)
            ends_its_line = start == line.textStart() + line.textLength() - 1
            if ends_its_line and start > line.textStart():
                cursor = QTextCursor(self._document)
                cursor.setPosition(found.selectionStart())
                cursor.insertText(_LINE_BREAK)
            found = self._document.find(_CLINGING, found)

    def _style(self) -> str:
        colours = self._setting.look.colours
        size = self._setting.size
        return f"""
            p, ul, ol, pre, table {{ margin-top: 0; margin-bottom: {size // 2}px }}
            li {{ margin-bottom: {size // 4}px }}
            pre {{ background: {colours.track.name()}; white-space: pre; font-size: {round(size * 0.85)}px }}
            pre, code {{ font-family: 'DejaVu Sans Mono', Consolas, Menlo, monospace }}
            td, th {{ padding: 2px {size // 2}px }}
            a {{ color: {colours.positive.name()} }}
            blockquote {{ margin-left: {size}px; color: {colours.muted.name()} }}
        """

    def _html(self, tokens: Sequence["Token"]) -> str:
        return "".join(map(self._html_of_token, tokens))

    def _html_of_token(self, token: "Token") -> str:
        match token.type:
            case "inline":
                return self._html(token.children or ())
            case "text":
                text = escape(self._setting.with_numbers(token.content))
                return text.replace(OPEN, "<b>").replace(CLOSE, "</b>")
            case "math_inline" | "math_inline_double" | "math_block":
                return self._formula(token.content, token.type)
            case "image":
                return self._picture(str(token.attrs["src"]))
            case "code_inline":
                return f"<code>{escape(token.content)}</code>"
            case "fence" | "code_block":
                return f"<pre>{escape(token.content.rstrip())}</pre>"
            case "softbreak":
                return " "
            case "link_open":
                target = str(token.attrs["href"])
                if target.startswith(TERM) and not self._setting.look.figure:
                    return f'<a href="{escape(target)}">'
                return "<a>"
        # Any other token is a bare tag, and none of the text's own attributes comes with it.
        if token.hidden:
            return ""
        if token.nesting < 0:
            return f"</{token.tag}>"
        return f"<{token.tag}>"

    def _formula(self, source: str, kind: str) -> str:
        """The HTML that leaves room for a formula, which shrinks if it is wider than the text."""
        formula = typeset(self._setting.with_numbers(source.strip()), kind != "math_inline")
        if formula is None:
            fault = self._fault(Message("not a formula: {source}", source=culprit(source)[:80]))
            return f"<p>{fault}</p>" if kind == "math_block" else fault
        size = self._setting.size * (_DISPLAYED_SCALE if kind == "math_block" else _INLINE_SCALE)
        size = min(size, (self._setting.width - 2) / max(formula.width, 0.01))
        blank = self._blank(formula, QSizeF(formula.width * size, formula.ascent * size))
        if kind == "math_block":
            return f'<p style="margin-bottom: {round((formula.descent + 0.2) * size)}px">{blank}</p>'
        self._leading = max(self._leading, (formula.descent - 0.25) * size)
        return blank

    def _picture(self, name: str) -> str:
        """The HTML that leaves room for one of the lesson's pictures."""
        setting = self._setting
        image = decoded(setting.pictures.get(name, b""))
        if image.isNull():
            return self._fault(Message("no such picture in this lesson: {name}", name=name[:80]))
        natural_size = QSizeF(image.size()) * setting.look.scale
        room = QSizeF(setting.width - 2, setting.picture_height).boundedTo(natural_size)
        return self._blank(image, QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))

    def _blank(self, content: Typeset | QImage, size: QSizeF) -> str:
        """The HTML of a blank image, whose name is the index of what will be painted over it."""
        self._objects.append((content, size))
        width = max(round(size.width()), 1)
        height = max(round(size.height()), 1)
        return f'<img src="{len(self._objects) - 1}" width="{width}" height="{height}">'

    def _fault(self, message: Message) -> str:
        """Note a fault, and return the HTML that shows it in its place."""
        look = self._setting.look
        self.faults.append(look.say(message))
        ink = look.colours.warning
        ground = look.pale(ink, 0.12)
        colours = f"color: {ink.name()}; background: {ground.name()}"
        return f'<span style="{colours}">⚠ {escape(self.faults[-1])}</span>'

    def _fragments(self) -> Iterator[tuple[QTextFragment, QRectF]]:
        """Each run of text in one format, with its box from the top of its first line to the baseline."""
        block = self._document.begin()
        while block.isValid():
            origin = self._document.documentLayout().blockBoundingRect(block).topLeft()
            items: Any = block
            for item in items:
                fragment = item.fragment()
                start = fragment.position() - block.position()
                line: Any = block.layout().lineForTextPosition(start)
                left, _ = line.cursorToX(start)
                right, _ = line.cursorToX(start + fragment.length())
                yield fragment, QRectF(left, line.y(), right - left, line.ascent()).translated(origin)
            block = block.next()

    def terms(self) -> list[tuple[str, QRectF]]:
        """Each linked term of the glossary, with a box around it."""
        terms = []
        for fragment, box in self._fragments():
            if link := fragment.charFormat().anchorHref():
                terms.append((link.removeprefix(TERM), box.adjusted(-3, -1, 3, box.height() * 0.35)))
        return terms

    def term_at(self, point: QPointF) -> str:
        """The term that is linked at this point, or "" if there is none."""
        return self._document.documentLayout().anchorAt(point).removeprefix(TERM)

    def paint(self, canvas: Canvas, words: QColor, formulas: QColor) -> None:
        """Paint the block at (0, 0), with its words in one colour and its formulas in another."""
        context: Any = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, words)
        context.palette = palette
        self._document.documentLayout().draw(canvas, context)
        if self._objects:
            self._paint_over_the_blanks(canvas, formulas)

    def _paint_over_the_blanks(self, canvas: Canvas, colour: QColor) -> None:
        for fragment, box in self._fragments():
            if fragment.charFormat().isImageFormat():
                content, size = self._objects[int(fragment.charFormat().toImageFormat().name())]
                if isinstance(content, QImage):
                    canvas.drawImage(QRectF(box.bottomLeft() - QPointF(0, size.height()), size), content)
                else:
                    content.paint(canvas, box.bottomLeft(), size.width() / max(content.width, 0.01), colour)
