"""The Next word page's four views, and the controls around them."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.typed import parse_whole
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.attention.stored import STORED_TEXTS
from explorer.topics.next_word.state import PROMPT, SAMPLER, SENTENCE
from explorer.topics.next_word.stored import continuation_in, stored
from explorer.topics.next_word.tally import with_sampling_seed
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.unused_temperature import temperature_notice
from explorer.ui.live.binding import across
from explorer.ui.live.controls import typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.next_word.attention import view as attention
from explorer.ui.pages.next_word.attention.controls import HeadMenu
from explorer.ui.pages.next_word.choose import CutCard, PromptStrip, TokensCard, sample
from explorer.ui.pages.next_word.sampler import sampler_strip
from explorer.ui.pages.next_word.surprise import ExpectedCard, SentenceCard, sentence_strip
from explorer.ui.pages.next_word.write import RivalsCard, StoryCard, write, writing_strip
from explorer.ui.widgets.label import labelled, small_print
from explorer.ui.widgets.layout import column, row


def _choose(view: View) -> QBoxLayout:
    prompt = view.add(PromptStrip(view.context))
    cards = row((view.card(TokensCard), 61), (view.card(CutCard), 39), gap=8)
    return column(prompt, (cards, 1), sampler_strip(view), gap=8)


def _surprise(view: View) -> QBoxLayout:
    sentence = sentence_strip(view)
    cards = row((view.card(SentenceCard), 65), (view.card(ExpectedCard), 35), gap=8)
    return column(sentence, (cards, 1), gap=8)


def _write(view: View) -> QBoxLayout:
    prompt = writing_strip(view)
    cards = row((view.card(StoryCard), 65), (view.card(RivalsCard), 35), gap=8)
    return column(prompt, (cards, 1), sampler_strip(view), gap=8)


def _shows_stored_output(scene: Scene) -> bool:
    """Whether the view's numbers came with the app, instead of being computed on this machine."""
    if scene.view == "attention":
        return scene[ATTENTION].text in STORED_TEXTS
    if scene.view == "surprise":
        return scene[SENTENCE].text in stored().sentences
    if scene.view == "write" and continuation_in(scene.states).tokens is not None:
        return False
    return scene[PROMPT].text in stored().stories


def _model_credit(panel: Panel) -> list[QWidget]:
    label = small_print(panel.look, name="model-credit")

    def show(scene: Scene) -> None:
        if _shows_stored_output(scene):
            label.show_text(Message("Stored output of SmolLM2-135M. It knows English only."))
        else:
            label.show_text(Message("Computed by SmolLM2-135M. It knows English only."))
        label.fit_text()

    panel.watch(show)
    return [label]


def _toolbar(panel: Panel) -> list[QWidget]:
    """The seed on the views that sample, and the choice of a head on the Attention view."""
    seed = across(lambda states: states[SAMPLER].seed, with_sampling_seed)
    field = labelled(panel.look, Message("Seed"), typed_field(panel, Message("Seed"), seed, str, parse_whole))
    return [
        panel.control(field, "options", lambda scene: scene.view in ("choose", "write")),
        panel.control(HeadMenu(panel), "options", lambda scene: scene.view == "attention"),
    ]


def _step(player: Player, direction: int) -> None:
    """What the key for one step does: sample one token, or write one. There is no step back."""
    if direction <= 0:
        return
    if player.store.scene.view == "choose":
        sample(player.store, 1)
    elif player.store.scene.view == "write":
        write(player.store, 1)


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """The controls that go with some of the page's cards in a lesson."""
    if any(kind.id in cards for kind in attention.CARDS):
        return attention.lesson_strips(view)
    if SentenceCard.id in cards or ExpectedCard.id in cards:
        return [sentence_strip(view)]
    if StoryCard.id in cards or RivalsCard.id in cards:
        return [writing_strip(view), sampler_strip(view)]
    return [view.add(PromptStrip(view.context)), sampler_strip(view)]


def _ignored_temperature(scene: Scene) -> float:
    """The sampler's temperature while only the model's own probabilities are shown, and otherwise 1."""
    if cards := scene.singled_out_cards:
        samples = any(kind.id in cards for kind in (TokensCard, CutCard, StoryCard, RivalsCard))
    else:
        samples = scene.view in ("choose", "write")
    return 1.0 if samples else scene[SAMPLER].temperature


PAGE = Page(
    cards=(TokensCard, CutCard, SentenceCard, ExpectedCard, StoryCard, RivalsCard, *attention.CARDS),
    views={"choose": _choose, "surprise": _surprise, "write": _write, "attention": attention.arrange},
    toolbar=_toolbar,
    footer=_model_credit,
    strips=_strips,
    notices=lambda view: [temperature_notice(view, _ignored_temperature)],
    step=_step,
)
