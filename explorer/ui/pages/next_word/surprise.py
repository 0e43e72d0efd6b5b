"""A sentence's loss, token by token."""

import math

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import Line
from explorer.text import Text
from explorer.topics.next_word.edits import with_sentence
from explorer.topics.next_word.passage import read_sentence, read_surprise
from explorer.topics.next_word.state import RIVALS, SENTENCE
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import across, option
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.next_word.asking import GetTheModel, TextField, waiting_words
from explorer.ui.pages.next_word.text_flow import TextFlow
from explorer.ui.pages.next_word.token_bars import TokenBars
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.formula import Formula, line_width
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import Plate, column, group, row

_CHOSEN = option(SENTENCE, lambda sentence: sentence.chosen)
_WORKING_SIZE = 20


class SentenceCard(Card):
    """The sentence with each token's loss, above its mean loss and its perplexity."""

    id = "sentence"
    title = Message("How surprised was the model?")
    width_wanted = 800

    def __init__(self, context: Context) -> None:
        line = Message(
            "Under each token is its loss: −ln of the probability that the model gave it, "
            "having read only what came before. More orange is more surprising."
        )
        super().__init__(context, line, lines=2)
        look = self.look
        self.flow = TextFlow(look, self.title, self._choose, shows_loss=True)
        self._mean = Label(look, size=look.key, bold=True, name="mean-loss")
        self._perplexity = Label(look, size=look.key, bold=True, name="perplexity")
        self._mean_working = Formula(look, Message("Mean loss"), _WORKING_SIZE, place=0)
        self._perplexity_working = Formula(look, Message("Perplexity"), _WORKING_SIZE, place=0)
        mean = self._result(
            Message("Mean loss"),
            self._mean_working,
            self._mean,
            Message("Training lowered this cross-entropy, over trillions of tokens."),
        )
        perplexity = self._result(
            Message("Perplexity"),
            self._perplexity_working,
            self._perplexity,
            Message("The model is as unsure as a die with this many sides."),
        )
        results = row((mean, 1), (perplexity, 1), gap=look.px(24))
        self.lay_out(column((self.flow, 1), results), down=8)

    def _choose(self, place: int) -> None:
        self.change(_CHOSEN, place, self.flow, repeats=True)

    def _result(self, name: Message, working: Formula, value: Label, meaning: Message) -> QWidget:
        """A number under its name, with the arithmetic before it and its meaning below."""
        title = Label(self.look, name, self.look.value, bold=True)
        words = small_print(self.look, meaning, lines=2, align=TOP_LEFT)
        result = group(column(title, row(working, value, None, gap=6), words, gap=0))
        result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return result

    def draw(self, scene: Scene) -> None:
        passage = read_sentence(scene.states, scene.cover)
        if passage.tokens:
            self.flow.show_passage(passage)
        else:
            self.flow.show_passage(passage, waiting_words(self, scene[SENTENCE].text))
        surprise = read_surprise(scene.states, scene.cover)
        for label, text in ((self._mean, surprise.mean), (self._perplexity, surprise.perplexity)):
            label.show_text(text)
            label.fit_text()
        self._show_working(self._mean_working, surprise.mean_working)
        self._show_working(self._perplexity_working, surprise.perplexity_working)

    def _show_working(self, formula: Formula, line: Line) -> None:
        """Show some arithmetic in just the room that it needs, so that its result follows closely."""
        size = self.look.px(_WORKING_SIZE)
        formula.show_lines(line)
        formula.setFixedSize(math.ceil(line_width(self.look, line, size)), math.ceil(1.5 * size))

    def numbers(self, scene: Scene) -> Numbers:
        surprise = read_surprise(scene.states, scene.cover)
        return [
            *read_sentence(scene.states, scene.cover).numbers(),
            [Message("Mean loss"), "", surprise.mean],
            [Message("Perplexity"), "", surprise.perplexity],
        ]


class ExpectedCard(Card):
    """The tokens that the model found likeliest at the chosen place of the sentence."""

    id = "expected"
    title = Message("What the model predicted")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context, Message("Click a token in the sentence. The grey row is that token."), lines=2
        )
        # The last row is for the sentence's own token, if that is not among the likeliest.
        self.chart = TokenBars(self.look, self.title, context.motion, RIVALS + 1)
        self.lay_out(column(self.chart), down=8)

    def draw(self, scene: Scene) -> None:
        passage = read_sentence(scene.states, scene.cover)
        instead: Text = ""
        if passage.chosen == 0:
            instead = Message("Nothing came before the first token, so it has no loss.")
        self.chart.show_rows(passage.rivals, instead)

    def numbers(self, scene: Scene) -> Numbers:
        return read_sentence(scene.states, scene.cover).rivals.numbers()


def sentence_strip(panel: Panel) -> QWidget:
    """The strip in which the sentence is typed."""
    text = across(lambda states: states[SENTENCE].text, with_sentence)
    field = TextField(panel, Message("Sentence"), text, panel.look.px(22))
    return panel.control(Plate(panel.look, row(field, None, GetTheModel(panel)), down=6, height=62))
