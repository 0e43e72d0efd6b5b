"""The prompt, the softmax over every token, where the cut falls, and the three sliders."""

import dataclasses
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
    if logits_in(store.scene.states):
        store.edit_states(lambda states: with_samples(states, count), source)


class SampleBox(Chart):
    """Where the sampled token lands."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("The sampled token"))
        self._token, self._size = "?", look.px(26)
        self.setObjectName("sampled")
        self.show_token(None)

    def show_token(self, token: str | None) -> None:
        """With None, it shows a question mark."""
        self._is_known = token is not None
        self._token = "?" if token is None else token
        px = self.look.px
        self.setFixedSize(
            min(max(text_width(self._token, self._size, True) + px(24), px(110)), px(260)),
            round(self._size * 1.6),
        )
        self.update()

    def spoken_value(self) -> str:
        return self._token

    def paint(self, canvas: Canvas) -> None:
        c, known = self.look.colours, self._is_known
        canvas.box(QRectF(self.rect()), self.look.pale(self.look.classes[0], 0.25) if known else c.track)
        canvas.write(QRectF(self.rect()), self._token, self._size, c.ink if known else c.muted, CENTRE, known)


class TokensCard(Card):
    id, width_wanted = "tokens", 760
    title = Message("One softmax over {count} tokens", count=in_thousands(VOCABULARY))

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("A token is a word or a piece of one. Each is a class."))
        look = self.look
        self.chart = TokenBars(look, self.title, context.motion, RIVALS + 2)
        # A thousand samples arrive one after another, so that the tally is seen to settle.
        self._tallied = Glide(
            self, context.motion, self._draw_rows, _TALLY_SECONDS, QEasingCurve.Type.InCubic
        )
        self._count = 0
        self._open = Button(look, Message("Top ten in Softmax →"), self._open_top_ten, height=28)
        self.lay_out(
            column(self.chart), self.control(self._open, None, lambda s: logits_in(s.states)), down=8
        )

    def _open_top_ten(self) -> None:
        self.store.edit(
            lambda scene: replace(scene.edited(with_top_ten).showing("softmax", "bars"), example="")
        )

    def draw(self, scene: Scene) -> None:
        if (count := tally_in(scene.states).count) != self._count or not self._tallied.values:
            self._tallied.to([count], at_once=count <= self._count + 1)
            self._count = count
        self._open.setEnabled(not scene.cover.hides(NEXT_TOKEN))
        self._draw_rows()

    def _draw_rows(self) -> None:
        scene = self.store.scene
        rows = read_choice(scene.states, scene.cover, math.ceil(self._tallied.values[0]))
        if rows.samples != tally_in(scene.states).count:
            rows = TokenRows(
                tuple(dataclasses.replace(row, is_chosen=False) for row in rows.rows), rows.samples
            )
        self.chart.show_rows(
            rows, "?" if logits_in(scene.states) else waiting_words(self, scene[PROMPT].text)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return read_choice(scene.states, scene.cover).numbers()


class PromptStrip(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.blank, field = SampleBox(look), TextField(self, Message("Prompt"), PROMPT_TEXT, look.px(26))
        one = MainButton(look, Message("Sample one"), lambda: sample(self.store, 1, one))
        many = Button(look, Message("Sample 1,000"), lambda: sample(self.store, 1000, many))
        clear = Button(
            look,
            Message("Clear"),
            lambda: self.store.edit_states(without_samples),
        )
        buttons = self.control(group(one, many, clear), None, lambda scene: logits_in(scene.states))
        self.watch(lambda scene: clear.setEnabled(tally_in(scene.states).count > 0))
        self.setLayout(
            row(Plate(look, row(field, self.blank, None, buttons, GetTheModel(self)), down=6, height=62))
        )

    def draw(self, scene: Scene) -> None:
        self.blank.show_token(last_sample(scene.states, scene.cover))


class CutCard(Card):
    id = "cut"
    title = Message("Where the cut falls")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.plot = CutPlot(self.look, self.title, context.motion)
        as_one_step(self.store, self.plot.handle)
        self.plot.handle.moved.connect(self._drag)
        self.lay_out(column(self.plot), down=8)

    def _drag(self, share: float) -> None:
        """The ring is top-p alone, or it would not follow the mouse."""
        self.store.edit(
            lambda s: TOP_P.set(TOP_K.set(s, VOCABULARY), min(max(share, 0), 1)), self.plot.handle, True
        )

    def draw(self, scene: Scene) -> None:
        self.plot.show_cut(read_cut(scene.states, scene.cover))
        p, k = scene[SAMPLER].top_p, scene[SAMPLER].top_k
        line = Message("The total probability of the likeliest tokens. Drag the ring.")
        both = Message("Top k cuts first, so top p is a share of what those {count} hold.", count=k)
        self.heading.line.show_text(both if p < 1 and k < VOCABULARY else line)
        self.plot.handle.show_value(p, SHARES, show_exact(p))

    def numbers(self, scene: Scene) -> Numbers:
        cut = read_cut(scene.states, scene.cover)
        return cut.numbers() if cut else by_quantity()
