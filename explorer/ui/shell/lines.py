"""Single lines above the page, each with the one thing to do about it."""

from collections.abc import Callable

from explorer.lessons.scene import Scene
from explorer.messages import Message, in_thousands
from explorer.ui.files.progress_store import has_begun
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import padded, row


class Offer(Panel):
    """Of the command "course", "recover" or "points-back", at launch."""

    def __init__(self, context: Context, command: str, close: Callable[[], object]) -> None:
        super().__init__(context)
        look, (words, action) = self.look, _offer_of(command)
        go = MainButton(look, action, lambda: self.store.requested.emit(command), height=28)
        decline = Button(look, "✕", close, Message("Do not show this line"), 28)
        line = row(None, Label(look, words, look.small, name="offer"), go, decline, None)
        self.setLayout(padded(line, look.px(14), look.px(3)))


def _offer_of(command: str) -> tuple[Message, Message]:
    if command == "recover":
        return Message("The app was closed with unsaved work last time."), Message("Recover unsaved work")
    if command == "points-back":
        return Message("Last time, some points of your own were set aside."), Message("Bring them back")
    if has_begun("course"):
        return Message("Your place in the course is kept."), Message("Continue the course")
    return Message("New to softmax? The course starts from nothing."), Message("Start the course")


class ReplayLine(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.words = Label(look, size=look.small, name="replay")
        stop = MainButton(look, Message("Stop here"), self.player.stop_replay, height=28)
        self.setLayout(padded(row(None, self.words, stop, None), look.px(14), look.px(3)))
        self.player.models.replaying.connect(self._follow)

    def _follow(self) -> None:
        self.setVisible(self.player.models.replayed is not None)
        self.refresh()

    def draw(self, scene: Scene) -> None:
        if reached := self.player.models.replayed:
            done, goal = (in_thousands(epoch) for epoch in (reached.epoch, scene.experiment.epoch))
            self.words.show_text(
                Message("Replaying the training: epoch {done} of {goal}", done=done, goal=goal)
            )
            self.words.fit_text()
