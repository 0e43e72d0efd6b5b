"""How does a language model choose?"""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.typed import parse_whole
from explorer.topics.next_word.state import PROMPT, SAMPLER, SENTENCE
from explorer.topics.next_word.stored import continuation_in, stored
from explorer.topics.next_word.tally import with_sampling_seed
from explorer.ui.cards.page import Page, View
from explorer.ui.live.binding import across
from explorer.ui.live.controls import typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.next_word.choose import CutCard, PromptStrip, TokensCard, sample
from explorer.ui.pages.next_word.sampler import sampler_strip
from explorer.ui.pages.next_word.surprise import ExpectedCard, SentenceCard, sentence_strip
from explorer.ui.pages.next_word.write import RivalsCard, StoryCard, write, writing_strip
from explorer.ui.widgets.label import labelled, small_print
from explorer.ui.widgets.layout import column, row


def _choose(view: View) -> QBoxLayout:
    prompt = view.add(PromptStrip(view.context))
    return column(
        prompt,
        (row((view.card(TokensCard), 61), (view.card(CutCard), 39), gap=8), 1),
        sampler_strip(view),
        gap=8,
    )


def _surprise(view: View) -> QBoxLayout:
    strip = sentence_strip(view)
    return column(strip, (row((view.card(SentenceCard), 65), (view.card(ExpectedCard), 35), gap=8), 1), gap=8)


def _write(view: View) -> QBoxLayout:
    strip = writing_strip(view)
    return column(
        strip,
        (row((view.card(StoryCard), 65), (view.card(RivalsCard), 35), gap=8), 1),
        sampler_strip(view),
        gap=8,
    )


def _whose_numbers(panel: Panel) -> list[QWidget]:
    label = small_print(panel.look, name="model-credit")

    def show(scene: Scene) -> None:
        text = scene[SENTENCE].text if scene.view == "surprise" else scene[PROMPT].text
        texts = stored().sentences if scene.view == "surprise" else stored().stories
        is_stored = text in texts and (scene.view != "write" or continuation_in(scene.states).tokens is None)
        credit = Message("Stored output of SmolLM2-135M. It knows English only.")
        label.show_text(credit if is_stored else Message("Computed by SmolLM2-135M. It knows English only."))
        label.fit_text()

    panel.watch(show)
    return [label]


def _seed(panel: Panel) -> list[QWidget]:
    seed = across(lambda states: states[SAMPLER].seed, with_sampling_seed)
    field = typed_field(panel, Message("Seed"), seed, str, parse_whole)
    return [
        panel.control(
            labelled(panel.look, Message("Seed"), field), "options", lambda scene: scene.view != "surprise"
        )
    ]


def _step(player: Player, direction: int) -> None:
    if direction > 0 and player.store.scene.view != "surprise":
        (sample if player.store.scene.view == "choose" else write)(player.store, 1)


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if {"sentence", "expected"} & set(cards):
        return [sentence_strip(view)]
    writes = {"story", "rivals"} & set(cards)
    return [writing_strip(view) if writes else view.add(PromptStrip(view.context)), sampler_strip(view)]


PAGE = Page(
    cards=(TokensCard, CutCard, SentenceCard, ExpectedCard, StoryCard, RivalsCard),
    views={"choose": _choose, "surprise": _surprise, "write": _write},
    toolbar=_seed,
    footer=_whose_numbers,
    strips=_strips,
    step=_step,
)
