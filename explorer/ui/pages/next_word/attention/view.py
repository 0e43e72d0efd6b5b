"""The Attention view's two cards, and how they are arranged."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.next_word.attention.heads import head_remark
from explorer.topics.next_word.attention.readings import (
    can_open_row,
    matrix_numbers,
    outcome_numbers,
    read_matrix,
    read_row,
    with_row_as_logits,
)
from explorer.topics.next_word.attention.remarks import about_the_matrix, about_the_row, has_nothing_to_copy
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.attention.stored import REPEATING_TEXT
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import View
from explorer.ui.live.binding import option
from explorer.ui.live.panel import Context
from explorer.ui.pages.next_word.asking import waiting_words
from explorer.ui.pages.next_word.attention.controls import HeadMenu, rule_strip, text_strip
from explorer.ui.pages.next_word.attention.matrix_chart import MatrixChart
from explorer.ui.pages.next_word.attention.row_chart import RowChart
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, row
from explorer.values import replace

_TOKEN = option(ATTENTION, lambda attention: attention.token)


class RowCard(Card):
    """The chosen token's scores, their weights, and arcs to the tokens that it reads."""

    id = "attention-row"
    title = Message("Which tokens does a token read?")
    width_wanted = 820

    def __init__(self, context: Context) -> None:
        line = Message(
            "A second softmax, inside the model: its classes are the tokens so far. Click a token."
        )
        super().__init__(context, line)
        self.chart = RowChart(self.look, self.title, context.motion, self._choose)
        self._words = small_print(self.look, lines=2, name="about-the-row")
        example = Button(self.look, Message("Try a text that repeats"), self._show_copying, height=28)
        self.control(example, "options", lambda scene: has_nothing_to_copy(scene.states))
        self.lay_out(column((self.chart, 1), self._words, gap=6), example, down=8)

    def _show_copying(self) -> None:
        self.store.edit(lambda scene: scene.having(ATTENTION, scene[ATTENTION].with_text(REPEATING_TEXT)))

    def _choose(self, place: int) -> None:
        self.change(_TOKEN, place, self.chart, repeats=True)

    def draw(self, scene: Scene) -> None:
        reading = read_row(scene.states, scene.cover)
        self._words.show_text(about_the_row(scene.states, scene.cover))
        if reading.names:
            self.chart.show_row(reading)
            title = Message("Which tokens does “{token}” read?", token=reading.names[reading.chosen])
        else:
            self.chart.show_row(reading, waiting_words(self, scene[ATTENTION].text))
            title = self.title
        self.heading.title.show_text(title)
        self.heading.title.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        return [*read_row(scene.states, scene.cover).numbers(), *outcome_numbers(scene.states, scene.cover)]


class MatrixCard(Card):
    """Every token's weights in the chosen head, with a way to the Softmax page for the chosen row."""

    id = "attention-matrix"
    title = Message("Every token's weights")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = MatrixChart(self.look, self.title, context.motion, self._choose)
        self._open = Button(self.look, Message("This row in Softmax →"), self._open_row, height=28)
        self.lay_out(column((self.chart, 1), row(None, self.control(self._open), None), gap=4), down=8)

    def _choose(self, place: int) -> None:
        self.change(_TOKEN, place, self.chart, repeats=True)

    def _open_row(self) -> None:
        def on_the_softmax_page(scene: Scene) -> Scene:
            return replace(scene.edited(with_row_as_logits).showing("softmax", "bars"), example="")

        self.store.edit(on_the_softmax_page)

    def draw(self, scene: Scene) -> None:
        self.heading.line.show_text(about_the_matrix(scene.states, scene.cover))
        self.chart.show_matrix(read_matrix(scene.states, scene.cover))
        self._open.setEnabled(can_open_row(scene.states, scene.cover))

    def numbers(self, scene: Scene) -> Numbers:
        return matrix_numbers(scene.states, scene.cover)


CARDS = (RowCard, MatrixCard)


def arrange(view: View) -> QBoxLayout:
    """The text, over the two cards, over the rule."""
    remark = small_print(view.look, lines=2, align=RIGHT, name="head-remark")

    def show_remark(scene: Scene) -> None:
        remark.show_text(head_remark(scene[ATTENTION].head_number))
        remark.fit_text()

    view.watch(show_remark)
    text = text_strip(view, remark)
    cards = row((view.card(RowCard), 69), (view.card(MatrixCard), 31), gap=8)
    return column(text, (cards, 1), rule_strip(view), gap=6)


def lesson_strips(view: View) -> list[QWidget]:
    """What goes under the cards in a lesson, where the line of views and its choice of head are not shown."""
    return [text_strip(view, HeadMenu(view), "options"), rule_strip(view)]
