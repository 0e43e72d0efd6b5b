"""The formula sheet: its pages, which are the same on screen and on paper, and its window."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from explorer.lessons.formula_sheet import Section, sections
from explorer.messages import Message
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import RIGHT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import column, padded, row
from explorer.ui.widgets.markdown import Block
from explorer.ui.widgets.text_setting import Setting

TITLE = Message("Formula sheet")
PAGE_COUNT = 2
# A page is A4. It and all the lengths below are in units of 1/96 inch.
PAGE = QSize(794, 1123)
MARGIN = 40
_COLUMNS_ON_A_PAGE = 2
_COLUMN_GAP = 26
_COLUMN_WIDTH = (PAGE.width() - 2 * MARGIN - _COLUMN_GAP) // _COLUMNS_ON_A_PAGE
_TITLE_BOX = QRectF(MARGIN, MARGIN - 6, PAGE.width() - 2 * MARGIN, 32)
_TITLE_TYPE_SIZE = 20
_HEADING_HEIGHT = 24
_HEADING_TYPE_SIZE = 16
_TYPE_SIZE = 13
_GAP = 9
_GAP_OVER_FORMULA = 4
_FORMULA_INDENT = 12
# How much larger than on paper the pages are in the window.
_SCREEN_SCALE = 1.3


class SheetPage:
    """One page of the sheet, laid out. Pages are counted from 0."""

    def __init__(self, look: Look, index: int) -> None:
        self._look = look
        self._index = index
        self.headings: list[tuple[str, QRectF]] = []
        self.blocks: list[tuple[Block, QRectF]] = []
        # The page's texts as they were written, for a screen reader.
        self.texts: list[str] = []
        for place in range(_COLUMNS_ON_A_PAGE):
            number = index * _COLUMNS_ON_A_PAGE + place + 1
            left = MARGIN + place * (_COLUMN_WIDTH + _COLUMN_GAP)
            top = _TITLE_BOX.bottom()
            for section in sections():
                if section.column == number:
                    top = self._add_section(section, left, top + _GAP)

    def _add_section(self, section: Section, left: float, top: float) -> float:
        """Place a section with its top left corner here, and return its bottom."""
        title = self._look.say(section.title)
        self.headings.append((title, QRectF(left, top, _COLUMN_WIDTH, _HEADING_HEIGHT)))
        self.texts.append(title)
        top += _HEADING_HEIGHT
        for entry in section.entries:
            top = self._add_block(self._look.say(entry.caption), left, top + _GAP)
            if entry.formula:
                top = self._add_block(f"$${entry.formula}$$", left, top + _GAP_OVER_FORMULA, _FORMULA_INDENT)
        return top

    def _add_block(self, markdown: str, left: float, top: float, indent: int = 0) -> float:
        width = _COLUMN_WIDTH - indent
        setting = Setting(self._look, _TYPE_SIZE, width, picture_height=0, pictures={}, with_numbers=str)
        block = Block(markdown, setting)
        self.blocks.append((block, QRectF(left + indent, top, width, block.height)))
        self.texts.append(markdown)
        return top + block.height

    def paint(self, canvas: Canvas, scale: float) -> None:
        colours = self._look.colours
        canvas.save()
        canvas.scale(scale, scale)
        canvas.write(_TITLE_BOX, self._look.say(TITLE), _TITLE_TYPE_SIZE, bold=True)
        folio = f"Softmax Explorer · {self._index + 1} / {PAGE_COUNT}"
        canvas.write(_TITLE_BOX, folio, _TYPE_SIZE, colours.muted, RIGHT)
        for title, box in self.headings:
            canvas.write(box, title, _HEADING_TYPE_SIZE, colours.positive, bold=True)
            canvas.rule(box.left(), box.right(), box.bottom(), colours.faint)
        for block, box in self.blocks:
            canvas.save()
            canvas.translate(box.topLeft())
            block.paint(canvas, colours.ink, colours.ink)
            canvas.restore()
        canvas.restore()


class _PageView(Chart):
    """A page of the sheet on screen."""

    spoken_role = QAccessible.Role.StaticText

    def __init__(self, look: Look, index: int) -> None:
        super().__init__(look, TITLE)
        self._page = SheetPage(look, index)
        self.setObjectName(f"formulas-{index + 1}")
        self.setFixedSize(PAGE * _SCREEN_SCALE)

    def spoken_description(self) -> str:
        return "\n".join(self._page.texts)

    def paint(self, canvas: Canvas) -> None:
        canvas.box(QRectF(self.rect()), self.look.colours.card, radius=9)
        self._page.paint(canvas, _SCREEN_SCALE)


class FormulaSheet(QDialog):
    """A dialog that scrolls through the pages, with a button that calls `save`."""

    def __init__(self, window: QWidget, look: Look, save: Callable[[], object]) -> None:
        super().__init__(window)
        self.look = look
        self.setWindowTitle(look.say(TITLE))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        pages = QWidget()
        pages.setLayout(column(*(_PageView(look, index) for index in range(PAGE_COUNT))))
        scroller = QScrollArea()
        scroller.setAccessibleName(look.say(TITLE))
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        scroller.setWidget(pages)
        close = Button(look, Message("Close"), self.reject)
        buttons = row(None, close, MainButton(look, Message("Save as a PDF…"), save))
        self.setLayout(padded(column((scroller, 1), buttons), across=12, down=12))
        self.resize(pages.width() + look.px(50), window.height() - look.px(60))
        scroller.setFocus()
