"""What only the lecturer sees: the notes, what the next click does, and a clock."""

from functools import partial

from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.results import scene_entry
from explorer.ui.lessons.wording import step_words
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, caption
from explorer.ui.widgets.layout import Plate, column, padded, row

_TICK_MS = 1000
_SECONDS_PER_MINUTE = 60
# The label of each button, by the name of the window's command that it runs.
_BUTTONS = {
    "previous": "‹",
    "next": "›",
    "overview": Message("Go to a scene"),
    "explore": Message("Take a question"),
    "swap-screens": Message("Swap the screens"),
}


def _minutes_and_seconds(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), _SECONDS_PER_MINUTE)
    return f"{minutes}:{rest:02}"


class Console(Panel):
    """The lecturer's own window, with the speaker notes.

    `started` is the clock's time at the lecture's start.
    """

    def __init__(self, window: QWidget, context: Context, started: float) -> None:
        super().__init__(context)
        look = self.look
        self._started = started
        self.setParent(window, Qt.WindowType.Window)
        self.setWindowTitle(look.tr("Speaker notes"))
        self.title = Label(look, size=look.px(24), bold=True, name="console-title")
        self.notes = Prose(self, "speaker-notes", look.px(24))
        self.next_click = Label(look, size=look.px(22), lines=2, name="next-click")
        self.elapsed = Label(look, size=look.px(40), bold=True, room="888:88", name="elapsed")
        self.plan = Label(look, size=look.small, colour=look.colours.muted, name="plan")
        self._lay_out()
        self._ticks = self.store.clock.timer(self, self.refresh, repeating=True)
        self._ticks.start(_TICK_MS)

    def _lay_out(self) -> None:
        look = self.look
        notes = Plate(look, row(self.notes))
        next_click = Plate(look, column(caption(look, Message("The next click")), self.next_click, gap=0))
        buttons = [
            Button(look, label, partial(self.store.requested.emit, command))
            for command, label in _BUTTONS.items()
        ]
        times = row(self.elapsed, (self.plan, 1))
        whole = column(self.title, (notes, 1), next_click, times, row(None, *buttons))
        self.setLayout(padded(whole, across=16, down=12))
        self.resize(look.px(960), look.px(560))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        self.title.show_text(scene_entry(self.look, document, document.position) if document.scenes else "")
        self.notes.show_text(scene.speaker_notes)
        self.next_click.show_text(self._next_click_words(scene))
        self._show_times()

    def _next_click_words(self, scene: Scene) -> Text:
        if self.store.document.interrupted:
            return Message("Back to the lesson")
        if scene.script.next_step:
            return step_words(self.look, scene, scene.script.done)
        document = self.store.document
        next_position = document.position + 1
        if next_position < len(document.scenes):
            return Message("Next scene: {title}", title=document.scenes[next_position].title)
        return Message("The end")

    def _show_times(self) -> None:
        """Show how long the lecture has lasted, the time of day, and when this scene is planned to end."""
        document = self.store.document
        colours = self.look.colours
        elapsed = self.store.clock.now() - self._started
        scenes_so_far = document.scenes[: document.position + 1]
        planned = _SECONDS_PER_MINUTE * sum(scene.minutes for scene in scenes_so_far)
        is_late = 0 < planned < elapsed
        self.elapsed.show_text(_minutes_and_seconds(elapsed), colours.warning if is_late else colours.ink)
        plan = ""
        if planned:
            plan = self.look.tr("Leave this scene at {time}.", time=_minutes_and_seconds(planned))
        time_of_day = QTime.currentTime().toString("HH:mm")
        self.plan.show_text(f"{time_of_day}    {plan}")
