"""Single lines above the page, each with the one thing to do about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message, in_thousands
from explorer.ui.files.progress_store import has_begun
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import padded, row

# The commands that the window can offer at launch.
OFFERED_COMMANDS = ("course", "recover", "points-back")
_BUTTON_HEIGHT = 28


def _centred_line(look: Look, *widgets: QWidget) -> QBoxLayout:
    return padded(row(None, *widgets, None), across=look.px(14), down=look.px(3))


def _offer_words(command: str) -> tuple[Message, Message]:
    """The reason for offering a command, and the label of the button that runs it."""
    if command == "recover":
        return Message("The app was closed with unsaved work last time."), Message("Recover unsaved work")
    if command == "points-back":
        return Message("Last time, some points of your own were set aside."), Message("Bring them back")
    if has_begun("course"):
        return Message("Your place in the course is kept."), Message("Continue the course")
    return Message("New to softmax? The course starts from nothing."), Message("Start the course")


class OfferLine(Panel):
    """A line that offers one of the `OFFERED_COMMANDS`, with a button that accepts and one that declines."""

    def __init__(self, context: Context, command: str, decline: Callable[[], object]) -> None:
        super().__init__(context)
        look = self.look
        reason, action = _offer_words(command)
        words = Label(look, reason, look.small, name="offer")
        accept = MainButton(look, action, lambda: self.store.requested.emit(command), height=_BUTTON_HEIGHT)
        close = Button(look, "✕", decline, Message("Do not show this line"), _BUTTON_HEIGHT)
        self.setLayout(_centred_line(look, words, accept, close))


class ReplayLine(Panel):
    """A line that says how far a long replay of the training has come, with a button that stops it there."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.words = Label(look, size=look.small, name="replay")
        stop = MainButton(look, Message("Stop here"), self.player.stop_replay, height=_BUTTON_HEIGHT)
        self.setLayout(_centred_line(look, self.words, stop))
        self.player.models.replaying.connect(self._follow_replay)

    def _follow_replay(self) -> None:
        self.setVisible(self.player.models.replayed is not None)
        self.refresh()

    def draw(self, scene: Scene) -> None:
        reached = self.player.models.replayed
        if reached is None:
            return
        done = in_thousands(reached.epoch)
        goal = in_thousands(scene.experiment.epoch)
        self.words.show_text(Message("Replaying the training: epoch {done} of {goal}", done=done, goal=goal))
        self.words.fit_text()


class ProblemLine(Panel):
    """A line that says why the open notes could not be read again. It stays for as long as that is so."""

    def __init__(self, context: Context, problem: Callable[[], Message | None]) -> None:
        super().__init__(context)
        look = self.look
        self._problem = problem
        self.words = Label(look, size=look.small, colour=look.colours.warning, lines=2, name="notes-problem")
        self.setLayout(padded(row((self.words, 1)), across=look.px(26), down=look.px(3)))

    def draw(self, scene: Scene) -> None:
        self.words.show_text(f"⚠ {self.look.say(self._problem() or '')}")


class ExploringLine(Panel):
    """A line that says that a lesson's scene is waiting, and how to get back to it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.words = Label(look, size=look.px(17), name="exploring")
        resume = partial(self.store.requested.emit, "resume")
        back = MainButton(look, Message("Back to the lesson"), resume, height=_BUTTON_HEIGHT)
        self.setLayout(_centred_line(look, self.words, back))

    def draw(self, scene: Scene) -> None:
        number = self.store.document.position + 1
        words = Message(
            "Change anything. Esc or Page Down returns to scene {number} as it was.", number=number
        )
        if scene.script.absent:
            words = Message(
                "The answer stays covered. Esc or Page Down returns to scene {number}.", number=number
            )
        self.words.show_text(words)
        self.words.fit_text()
