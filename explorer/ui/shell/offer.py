"""One line at launch that leads to the course."""

from collections.abc import Callable

from explorer.messages import Message
from explorer.ui.files.workspace import course_progress
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import padded, row


class CourseOffer(Panel):
    def __init__(self, context: Context, decline: Callable[[], object]) -> None:
        super().__init__(context)
        look = self.look
        words, action = (
            (Message("Your place in the course is kept."), Message("Continue the course"))
            if course_progress().exists()
            else (Message("New to softmax? The course starts from nothing."), Message("Start the course"))
        )
        go = MainButton(look, action, lambda: self.store.requested.emit("course"), height=28)
        close = Button(look, "✕", decline, Message("Do not show this line"), 28)
        line = row(None, Label(look, words, look.small, name="offer"), go, close, None)
        self.setLayout(padded(line, look.px(14), look.px(3)))
