"""The card of the view Table, which has every number of a prediction in one table."""

from collections.abc import Iterable
from typing import NamedTuple

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.topics.readings import Bars, Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.readings import read_shares
from explorer.topics.softmax.state import HARDMAX, SOFTMAX, SOFTMAX_OPTIONS
from explorer.topics.softmax.steps import Steps, read_steps
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.pages.softmax.logit_table import NO_WIDTH, ControlWidths, LogitTable
from explorer.ui.style.canvas import CENTRE, LEFT
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column


class _Widths(NamedTuple):
    """The widths of the columns that depend on the size of the type."""

    controls: ControlWidths
    class_index: int
    target: int
    exponential: int
    hardmax_bar: int


_USUAL_WIDTHS = _Widths(
    ControlWidths(name=140, slider=124, field=84), class_index=62, target=92, exponential=106, hardmax_bar=56
)
_PRESENTING_WIDTHS = _Widths(
    ControlWidths(name=156, slider=90, field=84), class_index=76, target=116, exponential=124, hardmax_bar=80
)
_REORDER_WIDTH = 56
_GAP = Column("", [], 12)


class TableCard(Card):
    """The card with a row for each class, from its name and logit to its probability."""

    id = "table"
    title = Message("Every number")
    width_wanted = 1000
    zoom = 1.2

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self.table = LogitTable(self)
        self.lay_out(column(self.table))

    def draw(self, scene: Scene) -> None:
        steps = self._read(scene)
        widths = _PRESENTING_WIDTHS if self.look.presenting else _USUAL_WIDTHS
        reorder_width = _REORDER_WIDTH if self.offers(scene, "classes") else NO_WIDTH
        before_the_logits = [
            Column("", [], reorder_width),
            Column(Message("Index"), _cells(steps.index_texts), widths.class_index, CENTRE),
            Column(Message("Target y"), _cells(steps.target_texts), widths.target, CENTRE),
        ]
        after_the_logits = [
            Column(steps.exponential_title, _cells(steps.exponentials.texts_and_total), widths.exponential),
            _GAP,
            *_bar_columns(SOFTMAX.label, steps.softmax, bar_width=56, text_width=108),
            _GAP,
            *_bar_columns(HARDMAX.label, steps.hardmax, bar_width=widths.hardmax_bar, text_width=30),
        ]
        self.table.show_logits(widths.controls, after_the_logits, Message("Sum"), before_the_logits)
        self.heading.line.show_text(self._line(scene))
        self.heading.line_is_needed = scene[SOFTMAX_OPTIONS].temperature != 1

    def _line(self, scene: Scene) -> str:
        """The words under the title."""
        temperature = scene[SOFTMAX_OPTIONS].temperature
        sentences: list[Text] = []
        if not self.look.presenting:
            sentences.append(
                Message("The target y is 1 for the true class, else 0. Click a name to change it.")
            )
        if temperature != 1:
            sentences.append(Message("Temperature T = {value}.", value=show_exact(temperature)))
        sentences.append(read_shares(scene[LOGITS], temperature, scene.cover).rounding)
        return " ".join(map(self.look.say, sentences))

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).table()

    def _read(self, scene: Scene) -> Steps:
        return read_steps(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)


def _cells(texts: Iterable[str]) -> list[Cell]:
    return [Cell(text) for text in texts]


def _bar_columns(title: Text, bars: Bars, bar_width: int, text_width: int) -> list[Column]:
    """A column of bars on a scale of 0 to 1, and a column of their values. The last row stacks the bars."""
    # While the bars are covered they have no heights, and every cell has only an empty track.
    every_bar = tuple(zip(bars.heights, bars.classes.marks, strict=False))
    cells = [Cell(bars=every_bar[index : index + 1]) for index in range(len(bars.classes))]
    cells.append(Cell(bars=every_bar))
    values = [Cell(text, bold=True) for text in bars.texts_and_total]
    return [Column(title, cells, bar_width, LEFT), Column(None, values, text_width)]
