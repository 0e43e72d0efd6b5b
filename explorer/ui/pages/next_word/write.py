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
from explorer.topics.next_word.stored import STORY_TEMPERATURE, continuation_in, story_in
from explorer.topics.next_word.tasks import is_writing
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import option
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.pages.next_word.asking import GetTheModel, TextField, service_of, waiting_words
from explorer.ui.pages.next_word.choose import PROMPT_TEXT
from explorer.ui.pages.next_word.text_flow import TextFlow
from explorer.ui.pages.next_word.token_bars import TokenBars
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import Plate, column, group, row

_AT_A_TIME = 20
_CHOSEN = option(STORY, lambda story: story.chosen)


def write(store: Store, count: int) -> None:
    """Ask the model for so many more tokens."""
    store.edit_states(lambda states: edits.writing(states, count))


class StoryCard(Card):
    """The prompt, and the tokens that the model has written after it."""

    id = "story"
    title = Message("One token after another")
    width_wanted = 800

    def __init__(self, context: Context) -> None:
        line = Message(
            "Each token is sampled from the softmax, and then read back in. "
            "Under it is its probability: more orange is less likely. Click one."
        )
        super().__init__(context, line, lines=2)
        self.flow = TextFlow(self.look, self.title, self._choose, shows_loss=False)
        self.lay_out(column(self.flow), down=8)

    def _choose(self, place: int) -> None:
        self.change(_CHOSEN, place, self.flow, repeats=True)

    def draw(self, scene: Scene) -> None:
        self.flow.show_passage(read_story(scene.states), self._note(scene))

    def _note(self, scene: Scene) -> Text:
        """The words under the story: that more is coming, or that it is a stored one."""
        if is_writing(scene.states):
            service = service_of(self)
            if service and service.is_loaded:
                return "…"
            return waiting_words(self, scene[PROMPT].text)
        if continuation_in(scene.states).tokens is None and story_in(scene.states):
            temperature = show_exact(STORY_TEMPERATURE)
            return Message("A stored continuation, written at temperature {value}.", value=temperature)
        return ""

    def numbers(self, scene: Scene) -> Numbers:
        return read_story(scene.states).numbers()


class RivalsCard(Card):
    """The likeliest tokens at the chosen place of the story. One of them can be put there instead."""

    id = "rivals"
    title = Message("What else it might have been")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message("These ignore temperature, top k and top p. Pick one to rewrite from there."),
            lines=2,
        )
        self.chart = TokenBars(self.look, self.title, context.motion, RIVALS + 1, self._pick)
        self.lay_out(column(self.chart), down=8)

    def _pick(self, rank: int) -> None:
        place = read_story(self.store.scene.states).chosen
        if place is not None:
            self.store.edit_states(lambda states: edits.picking(states, place, rank))

    def draw(self, scene: Scene) -> None:
        self.chart.show_rows(read_story(scene.states).rivals, Message("Nothing is written yet."))

    def numbers(self, scene: Scene) -> Numbers:
        return read_story(scene.states).rivals.numbers()


def writing_strip(panel: Panel) -> QWidget:
    """The prompt, with the buttons that start the writing or the one that stops it."""
    look = panel.look
    store = panel.store
    starting = group(
        MainButton(look, Message("Write {count} more", count=_AT_A_TIME), partial(write, store, _AT_A_TIME)),
        Button(look, Message("One more"), partial(write, store, 1)),
        Button(look, Message("Start again"), lambda: store.edit_states(edits.starting_again)),
    )
    stop = Button(look, Message("Stop"), lambda: store.edit_states(edits.stopping))
    contents = row(
        TextField(panel, Message("Prompt"), PROMPT_TEXT, look.px(22)),
        None,
        panel.when(lambda scene: not is_writing(scene.states), starting),
        panel.when(lambda scene: is_writing(scene.states), stop),
        GetTheModel(panel),
    )
    return panel.control(Plate(look, contents, down=6, height=62))
