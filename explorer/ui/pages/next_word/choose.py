"""The prompt, the softmax over every token, where the cut falls, and the buttons that sample."""

import math

from PySide6.QtCore import QEasingCurve, QRectF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message, in_thousands
from explorer.notation.numbers import show_exact
from explorer.topics.next_word.choice import TokenRows, last_sample, read_choice, read_cut, with_top_ten
from explorer.topics.next_word.edits import with_prompt
from explorer.topics.next_word.state import NEXT_TOKEN, PROMPT, RIVALS, SAMPLER
from explorer.topics.next_word.stored import logits_in
from explorer.topics.next_word.tally import tally_in, with_samples, without_samples
from explorer.topics.next_word.tokens import VOCABULARY
from explorer.topics.readings import Numbers, by_quantity
from explorer.ui.cards.card import Card
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.chart import Chart
from explorer.ui.live.binding import across
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.pages.next_word.asking import GetTheModel, TextField, waiting_words
from explorer.ui.pages.next_word.cut_plot import CutPlot
from explorer.ui.pages.next_word.sampler import TOP_K, TOP_P
from explorer.ui.pages.next_word.token_bars import TokenBars
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.values import replace

PROMPT_TEXT = across(lambda states: states[PROMPT].text, with_prompt)
_TALLY_SECONDS = 2.5


def sample(store: Store, count: int, source: QWidget | None = None) -> None:
    """Sample some tokens, if the prompt's logits are known."""
    if _has_logits(store.scene):
        store.edit_states(lambda states: with_samples(states, count), source)


def _has_logits(scene: Scene) -> bool:
    return bool(logits_in(scene.states))


class SampleBox(Chart):
    """The box after the prompt, where the sampled token lands."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("The sampled token"))
        self._size = look.px(26)
        self.setObjectName("sampled")
        self.show_token(None)

    def show_token(self, token: str | None) -> None:
        """Show a token's name, or a question mark for None."""
        self._is_known = token is not None
        self._token = "?" if token is None else token
        px = self.look.px
        width = text_width(self._token, self._size, True) + px(24)
        self.setFixedSize(min(max(width, px(110)), px(260)), round(self._size * 1.6))
        self.update()

    def spoken_value(self) -> str:
        return self._token

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        box = QRectF(self.rect())
        if self._is_known:
            canvas.box(box, look.pale(look.classes[0], 0.25))
            canvas.write(box, self._token, self._size, look.colours.ink, CENTRE, bold=True)
        else:
            canvas.box(box, look.colours.track)
            canvas.write(box, self._token, self._size, look.colours.muted, CENTRE)


class TokensCard(Card):
    """The probabilities of the likeliest next tokens, with the tally of the samples."""

    id = "tokens"
    title = Message("One softmax over {count} tokens", count=in_thousands(VOCABULARY))
    width_wanted = 760

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("A token is a word or a piece of one. Each is a class."))
        # After the likeliest tokens come a row for the other kept ones, and a row for those that are cut.
        self.chart = TokenBars(self.look, self.title, context.motion, RIVALS + 2)
        # A thousand samples arrive one after another, so that the tally is seen to settle.
        self._samples_shown = Glide(
            self, context.motion, self._draw_rows, _TALLY_SECONDS, QEasingCurve.Type.InCubic
        )
        self._sample_count = 0
        self._open = Button(self.look, Message("Top ten in Softmax →"), self._open_top_ten, height=28)
        self.lay_out(column(self.chart), self.control(self._open, None, _has_logits), down=8)

    def _open_top_ten(self) -> None:
        def on_the_softmax_page(scene: Scene) -> Scene:
            return replace(scene.edited(with_top_ten).showing("softmax", "bars"), example="")

        self.store.edit(on_the_softmax_page)

    def draw(self, scene: Scene) -> None:
        count = tally_in(scene.states).count
        if count != self._sample_count or not self._samples_shown.values:
            self._samples_shown.to([count], at_once=count <= self._sample_count + 1)
            self._sample_count = count
        self._open.setEnabled(not scene.cover.hides(NEXT_TOKEN))
        self._draw_rows()

    def _draw_rows(self) -> None:
        scene = self.store.scene
        if not _has_logits(scene):
            self.chart.show_rows(TokenRows(), waiting_words(self, scene[PROMPT].text))
            return
        rows = read_choice(scene.states, scene.cover, math.ceil(self._samples_shown.values[0]))
        if rows.samples != tally_in(scene.states).count:
            # While the samples are still arriving, marking the latest would only flicker.
            rows = rows.without_a_chosen_row()
        self.chart.show_rows(rows, "?")

    def numbers(self, scene: Scene) -> Numbers:
        return read_choice(scene.states, scene.cover).numbers()


class PromptStrip(Panel):
    """The prompt, the token that was sampled after it, and the buttons that sample."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.blank = SampleBox(look)
        field = TextField(self, Message("Prompt"), PROMPT_TEXT, look.px(26))
        one = MainButton(look, Message("Sample one"), lambda: sample(self.store, 1, one))
        many = Button(look, Message("Sample 1,000"), lambda: sample(self.store, 1000, many))
        clear = Button(look, Message("Clear"), lambda: self.store.edit_states(without_samples))
        buttons = self.control(group(one, many, clear), None, _has_logits)
        self.watch(lambda scene: clear.setEnabled(tally_in(scene.states).count > 0))
        contents = row(field, self.blank, None, buttons, GetTheModel(self))
        self.setLayout(row(Plate(look, contents, down=6, height=62)))

    def draw(self, scene: Scene) -> None:
        self.blank.show_token(last_sample(scene.states, scene.cover))


class CutCard(Card):
    """The running total of the likeliest tokens' probabilities, with a ring that sets top-p."""

    id = "cut"
    title = Message("Cumulative probability")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.plot = CutPlot(self.look, self.title, context.motion)
        as_one_step(self.store, self.plot.handle)
        self.plot.handle.moved.connect(self._drag)
        self.lay_out(column(self.plot), down=8)

    def _drag(self, share: float) -> None:
        def with_top_p(scene: Scene) -> Scene:
            # Top-k is turned off, or the ring would not follow the mouse.
            return TOP_P.set(TOP_K.set(scene, VOCABULARY), min(max(share, 0), 1))

        self.store.edit(with_top_p, self.plot.handle, repeats=True)

    def draw(self, scene: Scene) -> None:
        self.plot.show_cut(read_cut(scene.states, scene.cover))
        p = scene[SAMPLER].top_p
        k = scene[SAMPLER].top_k
        if p < 1 and k < VOCABULARY:
            line = Message("Top k cuts first, so top p is a share of what those {count} hold.", count=k)
        else:
            line = Message("The curve adds up the likeliest tokens. Drag the point to set top p.")
        self.heading.line.show_text(line)
        self.plot.handle.show_value(p, SHARES, show_exact(p))

    def numbers(self, scene: Scene) -> Numbers:
        cut = read_cut(scene.states, scene.cover)
        if cut is None:
            return by_quantity()
        return cut.numbers()
