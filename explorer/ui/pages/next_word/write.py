"""The model continues a text, one sampled token after another."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.topics.next_word import edits
from explorer.topics.next_word.passage import read_story
from explorer.topics.next_word.state import PROMPT, RIVALS, STORY
from explorer.topics.next_word.stored import STORY_TEMPERATURE, continuation_in
from explorer.topics.next_word.tasks import is_writing
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import option
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.pages.next_word.asking import GetTheModel, TextField, waiting_words
from explorer.ui.pages.next_word.choose import PROMPT_TEXT
from explorer.ui.pages.next_word.service import ModelService
from explorer.ui.pages.next_word.text_flow import TextFlow
from explorer.ui.pages.next_word.token_bars import TokenBars
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import Plate, column, group, row

_AT_A_TIME = 20


def write(store: Store, count: int) -> None:
    store.edit_states(lambda states: edits.writing(states, count))


class StoryCard(Card):
    id, width_wanted = "story", 800
    title = Message("One token after another")

    def __init__(self, context: Context) -> None:
        line = Message(
            "Each token is drawn from the softmax, and then read back in. "
            "Under it is the probability that the model gave it: darker is less likely. Click one."
        )
        super().__init__(context, line, lines=2)
        chosen = option(STORY, lambda story: story.chosen)
        self.flow = TextFlow(
            self.look, self.title, lambda place: self.change(chosen, place, self.flow, True), False
        )
        self.lay_out(column(self.flow), down=8)

    def draw(self, scene: Scene) -> None:
        passage = read_story(scene.states)
        words: Text = ""
        if is_writing(scene.states):
            service = None if self.look.figure else ModelService.of(self.store)
            words = "…" if service and service.is_loaded else waiting_words(self, scene[PROMPT].text)
        elif continuation_in(scene.states).tokens is None and passage.words:
            words = Message(
                "A stored continuation, written at temperature {value}.", value=show_exact(STORY_TEMPERATURE)
            )
        self.flow.show_passage(passage, words)

    def numbers(self, scene: Scene) -> Numbers:
        return read_story(scene.states).numbers()


class RivalsCard(Card):
    id = "rivals"
    title = Message("What else it might have been")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message("Before temperature and cuts. Pick another, and what follows is written anew."),
            lines=2,
        )
        self.chart = TokenBars(self.look, self.title, context.motion, RIVALS + 1, self._pick)
        self.lay_out(column(self.chart), down=8)

    def _pick(self, rank: int) -> None:
        if (place := read_story(self.store.scene.states).chosen) is not None:
            self.store.edit_states(lambda states: edits.picking(states, place, rank))

    def draw(self, scene: Scene) -> None:
        self.chart.show_rows(read_story(scene.states).rivals, Message("Nothing is written yet."))

    def numbers(self, scene: Scene) -> Numbers:
        return read_story(scene.states).rivals.numbers()


def writing_strip(panel: Panel) -> QWidget:
    look, store = panel.look, panel.store

    def writes(scene: Scene) -> bool:
        return is_writing(scene.states)

    start = MainButton(
        look, Message("Write {count} more", count=_AT_A_TIME), partial(write, store, _AT_A_TIME)
    )
    idle = group(
        start,
        Button(look, Message("One more"), partial(write, store, 1)),
        Button(look, Message("Start again"), lambda: store.edit_states(edits.starting_again)),
    )
    stop = Button(look, Message("Stop"), lambda: store.edit_states(edits.stopping))
    field = TextField(panel, Message("Prompt"), PROMPT_TEXT, look.px(22))
    buttons = panel.when(lambda scene: not writes(scene), idle), panel.when(writes, stop), GetTheModel(panel)
    return panel.control(Plate(look, row(field, None, *buttons), down=6, height=62))
