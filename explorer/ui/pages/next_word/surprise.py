"""A sentence's loss, token by token."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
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
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import Plate, column, group, row


class SentenceCard(Card):
    id, width_wanted = "sentence", 800
    title = Message("How surprised was the model?")

    def __init__(self, context: Context) -> None:
        line = Message(
            "Under each token is its loss: −ln of the probability that the model gave it, "
            "having read only what came before. Darker is more surprising."
        )
        super().__init__(context, line, lines=2)
        look, chosen = self.look, option(SENTENCE, lambda sentence: sentence.chosen)
        self.flow = TextFlow(
            look, self.title, lambda place: self.change(chosen, place, self.flow, True), True
        )
        self._mean, self._perplexity = (
            Label(look, size=look.key, bold=True, name=name) for name in ("mean-loss", "perplexity")
        )
        self._sum, self._power = Label(look, size=look.value), Label(look, size=look.value)
        mean = self._figure(
            Message("Mean loss"),
            self._sum,
            self._mean,
            Message("The same cross-entropy. Training lowered it, over trillions of tokens."),
        )
        perplexity = self._figure(
            Message("Perplexity"),
            self._power,
            self._perplexity,
            Message("As unsure as if it rolled a die with this many sides."),
        )
        self.lay_out(column((self.flow, 1), row((mean, 1), (perplexity, 1), gap=look.px(24))), down=8)

    def _figure(self, name: Message, working: Label, result: Label, meaning: Message) -> QWidget:
        title = Label(self.look, name, self.look.value, bold=True)
        words = small_print(self.look, meaning, lines=2, align=TOP_LEFT)
        figure = group(column(title, row(working, result, None, gap=6), words, gap=0))
        figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return figure

    def draw(self, scene: Scene) -> None:
        passage, surprise = read_sentence(scene.states, scene.cover), read_surprise(scene.states, scene.cover)
        self.flow.show_passage(passage, "" if passage.words else waiting_words(self, scene[SENTENCE].text))
        labels = self._mean, self._perplexity, self._sum, self._power
        for label, text in zip(
            labels, (surprise.mean, surprise.perplexity, surprise.mean_sum, surprise.power), strict=True
        ):
            label.show_text(text)
            label.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        surprise = read_surprise(scene.states, scene.cover)
        totals = [Message("Mean loss"), "", surprise.mean], [Message("Perplexity"), "", surprise.perplexity]
        return [*read_sentence(scene.states, scene.cover).numbers(), *totals]


class ExpectedCard(Card):
    id = "expected"
    title = Message("What it expected there")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message("Click a token in the sentence. The grey row is that token."),
            lines=2,
        )
        self.chart = TokenBars(self.look, self.title, context.motion, RIVALS + 1)
        self.lay_out(column(self.chart), down=8)

    def draw(self, scene: Scene) -> None:
        passage = read_sentence(scene.states, scene.cover)
        first = Message("Nothing came before the first token, so it has no loss.")
        self.chart.show_rows(passage.rivals, first if passage.chosen == 0 else "")

    def numbers(self, scene: Scene) -> Numbers:
        return read_sentence(scene.states, scene.cover).rivals.numbers()


def sentence_strip(panel: Panel) -> QWidget:
    text = across(lambda states: states[SENTENCE].text, with_sentence)
    field = TextField(panel, Message("Sentence"), text, panel.look.px(22))
    return panel.control(Plate(panel.look, row(field, None, GetTheModel(panel)), down=6, height=62))
