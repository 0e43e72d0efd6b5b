"""Some Markdown, laid out at one width and size. HTML stays text, and nothing outside is ever loaded."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QRegularExpression, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextTable,
)

from explorer.messages import InputError, Message
from explorer.notation.latex.parser import formula_fault
from explorer.notation.latex.tokens import CLOSE, DEFINING, OPEN
from explorer.notation.markdown import DISPLAYED, FORMULAS, INLINE, REFUSED, missing_picture, read_markdown
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.fonts import font
from explorer.ui.widgets.latex import Typeset, typeset
from explorer.ui.widgets.pictures import decoded
from explorer.ui.widgets.text_setting import (
    DISPLAYED_SCALE,
    INLINE_SCALE,
    LEAST_FORMULA_SHARE,
    SPARE_WIDTH,
    Setting,
    can_line_up,
    size_to_fit,
)

if TYPE_CHECKING:
    from markdown_it.token import Token

# A link whose target begins with this opens the glossary.
TERM = "term:"
# The only other links that do anything. Each runs the window's command of the name after the colon.
COMMAND_LINKS = ("app:notebook", "app:formulas")
# Code is smaller than the text. At its smallest, a slide has room for lines of 80 letters.
_CODE_SCALE = 0.85
_LEAST_CODE_SCALE = 0.7
_CODE_LETTER_WIDTH = 0.61
# The space between a block of code and the edge of its shading, in units of the size.
_CODE_PADDING_ACROSS = 0.4
_CODE_PADDING_DOWN = 0.22
_CAPTION_SCALE = 0.8
# The space between lines, and how far a formula can hang below its line without more, in units of the size.
_LEADING = 0.12
_FREE_DESCENT = 0.25
# In units of a displayed formula's size.
_LEAST_DESCENT = 0.15
_GAP_UNDER_FORMULA = 0.2
_HAIR_SPACE = "\u200a"
_LINE_BREAK = "\u2028"
# What stands for a picture or a formula in Qt's text.
_OBJECT = "\ufffc"
# A picture or a formula, and the punctuation that must stay on its line.
_CLINGING = QRegularExpression("\ufffc[.,;:?!)。，；：？！、）]")


def _is_displayed_mathematics(token: "Token") -> bool:
    """Whether a token is a displayed formula, other than one that is there to define commands."""
    return token.type == DISPLAYED and not token.content.startswith(DEFINING)


def _is_shaded_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BackgroundBrush)


def _set_leading(block: QTextBlock, leading: float) -> None:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(leading, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    QTextCursor(block).mergeBlockFormat(spacing)


class _Formula(NamedTuple):
    """A formula in its place: its size, and the blank space on its left, both in pixels."""

    typeset: Typeset
    size: float
    indent: float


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
        tokens = read_markdown(markdown)
        self._setting = setting
        # The formulas and pictures, each with the size of the blank that is left for it.
        self._objects: list[tuple[_Formula | QImage, QSizeF]] = []
        # A line of a derivation: a displayed formula, and under it the reason.
        self.is_derivation = bool(tokens) and _is_displayed_mathematics(tokens[0])
        # How far each formula within a line hangs below the text, by its index among the objects.
        self._overhangs: dict[int, float] = {}
        self.faults: list[str] = []
        self._document = _Document()
        size = round(setting.size * 0.9) if self.is_derivation else setting.size
        self._document.setDefaultFont(font(size))
        self._document.setDocumentMargin(0)
        self._document.setIndentWidth(setting.size * 1.3)
        self._document.setDefaultStyleSheet(self._style())
        self._document.setHtml(self._html(tokens))
        self._space_the_lines()
        self._line_up_cells()
        self._document.setTextWidth(setting.width)
        self._keep_punctuation_with_formulas()
        self.height = self._document.size().height() if tokens else 0.0
        if tokens and tokens[-1].type == DISPLAYED:
            # Qt leaves out the last margin, which holds the part of the formula below its baseline.
            self.height += self._document.lastBlock().blockFormat().bottomMargin()
        self.width = self._document.idealWidth()
        self.is_too_wide = self._document.size().width() > setting.width + 1

    def _paragraphs(self) -> Iterator[QTextBlock]:
        """Each paragraph, cell of a table and line of code."""
        block = self._document.begin()
        while block.isValid():
            yield block
            block = block.next()

    def _space_the_lines(self) -> None:
        for block in self._paragraphs():
            # Between lines of code, the gaps would show as stripes.
            if not _is_shaded_code(block):
                _set_leading(block, self._leading_of(block))

    def _line_up_cells(self) -> None:
        """Give the cells of a table's row one baseline. Formulas would make them differ in height."""
        for table in self._document.rootFrame().childFrames():
            if not isinstance(table, QTextTable):
                continue
            for row in range(table.rows()):
                cells = [table.cellAt(row, column) for column in range(table.columns())]
                blocks = [cell.firstCursorPosition().block() for cell in cells]
                if not any(_OBJECT in block.text() for block in blocks):
                    continue
                leading = max(map(self._leading_of, blocks))
                for cell, block in zip(cells, blocks, strict=True):
                    _set_leading(block, leading)
                    style = cell.format()
                    style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBottom)
                    cell.setFormat(style)

    def _leading_of(self, paragraph: QTextBlock) -> float:
        """The space between a paragraph's lines. Qt stands a formula on the baseline, and it hangs below."""
        leading = self._setting.size * _LEADING
        for run in paragraph.textFormats():
            style = run.format
            if style.isImageFormat():
                leading = max(leading, self._overhangs.get(int(style.toImageFormat().name()), 0))
        return leading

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
        padding = round(size * _CODE_PADDING_ACROSS)
        return f"""
            p, ul, ol, pre, table {{ margin-top: 0; margin-bottom: {size // 2}px }}
            li {{ margin-bottom: {size // 4}px }}
            pre {{ white-space: pre-wrap; margin-left: {padding}px; margin-right: {padding}px }}
            pre, code {{ font-family: 'DejaVu Sans Mono', Consolas, Menlo, monospace }}
            table {{ border-collapse: collapse; margin-top: {size // 3}px }}
            td, th {{ padding: 2px {size // 2}px }}
            th {{ border-bottom: 2px solid {colours.muted.name()} }}
            td {{ border-bottom: 1px solid {colours.line.name()} }}
            a {{ color: {colours.positive.name()} }}
            blockquote {{ margin-left: {size}px; color: {colours.muted.name()} }}
        """

    def _html(self, tokens: Sequence["Token"]) -> str:
        return "".join(map(self._html_of_token, tokens))

    def _html_of_token(self, token: "Token") -> str:
        if token.type in FORMULAS:
            return self._formula(token)
        if token.type == REFUSED:
            return f"<p>{self._fault(token.meta['cause'])}</p>"
        match token.type:
            case "inline":
                children = token.children or []
                if [child.type for child in children] == [INLINE]:
                    # A line with no letter at all would have no room under its baseline.
                    return self._html(children) + _HAIR_SPACE
                return self._html(children) + self._caption(children)
            case "text":
                text = escape(self._setting.with_numbers(token.content))
                return text.replace(OPEN, "<b>").replace(CLOSE, "</b>")
            case "image":
                return self._picture(str(token.attrs["src"]))
            case "code_inline":
                return f"<code>{escape(token.content)}</code>"
            case "fence" | "code_block":
                return self._code(token)
            case "softbreak":
                return " "
            case "ordered_list_open":
                return f'<ol start="{int(token.attrs.get("start", 1))}">'
            case "th_open" | "td_open" if "style" in token.attrs:
                side = str(token.attrs["style"]).removeprefix("text-align:")
                return f'<{token.tag} align="{side}">'
            case "link_open":
                target = str(token.attrs["href"])
                is_live = target.startswith(TERM) or target in COMMAND_LINKS
                if is_live and not self._setting.look.figure:
                    return f'<a href="{escape(target)}">'
                return "<a>"
        # Any other token is a bare tag, and none of the text's own attributes comes with it.
        if token.hidden:
            return ""
        if token.nesting < 0:
            return f"</{token.tag}>"
        return f"<{token.tag}>"

    def _code(self, token: "Token") -> str:
        """The HTML of a block of code. Long lines shrink it a little, and then wrap. An output is fainter."""
        setting = self._setting
        code = token.content.rstrip().expandtabs(4)
        longest = max(map(len, code.split("\n"))) or 1
        room = setting.width - SPARE_WIDTH - 2 * round(setting.size * _CODE_PADDING_ACROSS)
        fitting = room / (longest * _CODE_LETTER_WIDTH)
        size = int(min(max(fitting, setting.size * _LEAST_CODE_SCALE), round(setting.size * _CODE_SCALE)))
        colours = setting.look.colours
        if token.info.strip() == "output":
            shade = f"color: {colours.muted.name()}"
        else:
            shade = f"background: {colours.track.name()}"
        return f'<pre style="font-size: {size}px; {shade}">{escape(code)}</pre>'

    def _formula(self, token: "Token") -> str:
        """The HTML that leaves room for a formula, or that says why it cannot be set."""
        try:
            formula = self._placed_formula(token)
        except InputError as error:
            fault = self._fault(formula_fault(token.content, error))
            return f"<p>{fault}</p>" if token.type == DISPLAYED else fault
        measures, size, indent = formula
        if not measures.width:
            # It only defines commands.
            return ""
        blank = self._blank(formula, QSizeF(indent + measures.width * size, measures.ascent * size))
        if token.type == DISPLAYED:
            margin = round((max(measures.descent, _LEAST_DESCENT) + _GAP_UNDER_FORMULA) * size)
            return f'<p style="margin-bottom: {margin}px">{blank}</p>'
        self._overhangs[len(self._objects) - 1] = (measures.descent - _FREE_DESCENT) * size
        return blank

    def _placed_formula(self, token: "Token") -> _Formula:
        """A formula that lines up with the others if it can, and that fits the width of the text."""
        setting = self._setting
        source = setting.with_numbers(token.content)
        formula = typeset(source, token.type != INLINE, setting.definitions)
        size = setting.size * (DISPLAYED_SCALE if token.type == DISPLAYED else INLINE_SCALE)
        if setting.alignment and formula.relation_at is not None and can_line_up(token):
            indent = max(setting.alignment.relation_at - formula.relation_at, 0) * setting.alignment.size
            # A live number may have grown since the text was laid out. Then only its own line shrinks.
            room = setting.width - SPARE_WIDTH - indent
            return _Formula(formula, min(setting.alignment.size, room / formula.width), indent)
        least_size = size * LEAST_FORMULA_SHARE
        if token.type == DISPLAYED and size_to_fit(formula.width, size, setting) < least_size:
            size = setting.size
            formula = typeset(source, True, setting.definitions, widest=setting.width / size)
        return _Formula(formula, size_to_fit(formula.width, size, setting), 0)

    def _picture(self, name: str) -> str:
        """The HTML that leaves room for one of the lesson's pictures."""
        setting = self._setting
        image = decoded(setting.pictures.get(name, b""))
        if image.isNull():
            return self._fault(missing_picture(name, name in setting.pictures))
        natural_size = QSizeF(image.size()) * setting.look.scale
        room = QSizeF(setting.width - SPARE_WIDTH, setting.picture_height).boundedTo(natural_size)
        return self._blank(image, QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))

    def _caption(self, paragraph: Sequence["Token"]) -> str:
        """The HTML of the description of a picture that has a paragraph to itself."""
        if [token.type for token in paragraph] != ["image"]:
            return ""
        description = paragraph[0].content.strip()
        # Tools fill the description with one word, such as "png" or the file's name.
        if description.isascii() and " " not in description:
            return ""
        words = self._html([token for token in read_markdown(description) if token.type == "inline"])
        size = round(self._setting.size * _CAPTION_SCALE)
        colour = self._setting.look.colours.muted.name()
        return f'<br><span style="font-size: {size}px; color: {colour}">{words}</span>'

    def _blank(self, content: _Formula | QImage, size: QSizeF) -> str:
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
        """Each linked term of the glossary, and each of the `COMMAND_LINKS`, with a box around it."""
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
        self._shade_around_code(canvas)
        self._document.documentLayout().draw(canvas, context)
        if self._objects:
            self._paint_over_the_blanks(canvas, formulas)

    def _shade_around_code(self, canvas: Canvas) -> None:
        """Paint the padding of the blocks of code. Qt shades only the lines themselves."""
        setting = self._setting
        down = setting.size * _CODE_PADDING_DOWN
        for block in filter(_is_shaded_code, self._paragraphs()):
            box = self._document.documentLayout().blockBoundingRect(block)
            box.setLeft(box.left() + block.layout().lineAt(0).x() - setting.size * _CODE_PADDING_ACROSS)
            box.setRight(setting.width)
            canvas.fillRect(box.adjusted(0, -down, 0, down), setting.look.colours.track)

    def _paint_over_the_blanks(self, canvas: Canvas, colour: QColor) -> None:
        for fragment, box in self._fragments():
            if fragment.charFormat().isImageFormat():
                content, size = self._objects[int(fragment.charFormat().toImageFormat().name())]
                if isinstance(content, QImage):
                    place = QRectF(box.bottomLeft() - QPointF(0, size.height()), size)
                    if self._setting.look.dark:
                        # A figure with no background of its own was drawn for white paper.
                        canvas.fillRect(place, Qt.GlobalColor.white)
                    canvas.drawImage(place, content)
                else:
                    baseline = box.bottomLeft() + QPointF(content.indent, 0)
                    content.typeset.paint(canvas, self._setting.look, baseline, content.size, colour)
