"""What only the lecturer sees: the notes, what the next click does, and a clock."""

from functools import partial

from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.results import scene_entry
from explorer.ui.lessons.wording import step_words
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, caption
from explorer.ui.widgets.layout import Plate, column, padded, row


def _minutes_and_seconds(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class Console(Panel):
    def __init__(self, window: QWidget, context: Context, started: float) -> None:
        super().__init__(context)
        look, self._started = self.look, started
        self.setParent(window, Qt.WindowType.Window)
        self.setWindowTitle(look.tr("Speaker notes"))
        self.title = Label(look, size=look.px(24), bold=True, name="console-title")
        self.notes = Prose(self, "speaker-notes", look.px(24))
        self.coming = Label(look, size=look.px(22), lines=2, name="next-click")
        self.elapsed = Label(look, size=look.px(40), bold=True, room="888:88", name="elapsed")
        self.plan = Label(look, size=look.small, colour=look.colours.muted, name="plan")
        commands = {
            "previous": "‹",
            "next": "›",
            "overview": Message("Go to a scene"),
            "swap-screens": Message("Swap the screens"),
        }
        buttons = [
            Button(look, text, partial(self.store.requested.emit, name)) for name, text in commands.items()
        ]
        coming = Plate(look, column(caption(look, Message("The next click")), self.coming, gap=0))
        layout = column(
            self.title, (Plate(look, row(self.notes)), 1), coming, row(self.elapsed, (self.plan, 1), *buttons)
        )
        self.setLayout(padded(layout, 16, 12))
        self.resize(look.px(960), look.px(560))
        self._ticks = self.store.clock.timer(self, self.refresh, repeating=True)
        self._ticks.start(1000)

    def draw(self, scene: Scene) -> None:
        document, look = self.store.document, self.look
        following = document.scenes[document.position + 1 : document.position + 2]
        self.title.show_text(scene_entry(look, document, document.position) if document.scenes else "")
        self.notes.show_text(scene.speaker_notes)
        if scene.script.next_step:
            self.coming.show_text(step_words(look, scene, scene.script.done))
        else:
            self.coming.show_text(
                Message("Next scene: {title}", title=following[0].title) if following else Message("The end")
            )
        elapsed = self.store.clock.now() - self._started
        planned = 60 * sum(each.minutes for each in document.scenes[: document.position + 1])
        self.elapsed.show_text(
            _minutes_and_seconds(elapsed), look.colours.warning if 0 < planned < elapsed else look.colours.ink
        )
        plan = look.tr("Leave this scene at {time}.", time=_minutes_and_seconds(planned)) * bool(planned)
        self.plan.show_text(QTime.currentTime().toString("HH:mm") + "    " + plan)
