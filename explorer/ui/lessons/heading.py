"""A scene's title, and the way through the lesson."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QWidget

from explorer.lessons.document import Document
from explorer.lessons.prose import last_code, parts_of
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import one_line
from explorer.ui.charts.chart import Chart
from explorer.ui.lessons import clicker
from explorer.ui.lessons.results import score_words
from explorer.ui.lessons.second_click import SecondClickGuard
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import RIGHT, Canvas
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, group, row

_BUTTON_HEIGHT = 30
# The title lines up with the text and the cards' contents below it.
_INDENT = 14


class SceneHeading(Panel):
    """The top of a lesson's scene: its title and subtitle, and the buttons that move through the lesson."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        title_size = look.px(34 if look.presenting else 24)
        note_size = look.px(20 if look.presenting else 17)
        self.title = Label(look, size=title_size, bold=True, name="scene-title")
        self.note = Label(look, size=note_size, colour=look.colours.muted, lines=2, name="scene-note")
        for label in (self.title, self.note):
            label.setContentsMargins(look.px(_INDENT), 0, 0, 0)
        buttons = self.control(self._build_buttons(), condition=lambda _: not self.store.editing)
        note = self.when(lambda scene: scene.note, self.note)
        self.setLayout(column(row((self.title, 1), buttons), note, gap=0))

    def _build_buttons(self) -> QWidget:
        look = self.look
        copy = Button(look, Message("Copy the code"), self._copy_the_code, height=_BUTTON_HEIGHT)
        resume = partial(self.store.requested.emit, "resume")
        back = MainButton(look, Message("Back to the lesson"), resume, height=_BUTTON_HEIGHT)
        skip_scenes = partial(clicker.skip_optional_scenes, self.player)
        skip = Button(look, Message("Optional: skip it"), skip_scenes, height=_BUTTON_HEIGHT)
        self.scenes = self._command_button("", "overview", Message("Go to a scene"))
        # It keeps the width of its longest label, so that it stays under the pointer from click to click.
        longest_label = look.tr("Show the answer") + " ›"
        self.next = Button(look, longest_label, self._go_on, Message("Next (Page Down)"), _BUTTON_HEIGHT)
        self.next.setFixedWidth(self.next.sizeHint().width())
        if look.presenting:
            leave = self._command_button("✕", "stop-presenting", Message("Leave (Esc)"))
        else:
            leave = self._command_button("✕", "close-lesson", Message("Close the lesson"))
        return group(
            self.when(lambda scene: scene.optional and not look.presenting, skip),
            self.when(lambda _: self._shown_code(), copy),
            self.when(lambda _: self.store.document.is_elsewhere, back),
            self._command_button("↺", "restore", Message("Restore this scene")),
            self._command_button("‹", "previous", Message("Back (Page Up)")),
            self.scenes,
            self.next,
            leave,
            gap=4,
        )

    def _command_button(self, label: str, command: str, name: Message) -> Button:
        """A button that runs one of the window's commands."""
        return Button(self.look, label, partial(self.store.requested.emit, command), name, _BUTTON_HEIGHT)

    def _go_on(self) -> None:
        """Take one click.

        A double click must not go on to show the answer of the question that it reaches.
        """
        self.store.requested.emit("next")
        if self.store.scene.script.is_asking:
            SecondClickGuard(self.window(), self.store.clock, QPointF(QCursor.pos()))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        self.title.show_text(one_line(scene.title))
        self.note.show_text(scene.note)
        if document.practice:
            self.scenes.show_text(score_words(self.look, document))
        else:
            self.scenes.show_text(_place_in_lesson(document))
        self.next.show_text(self.look.say(self._next_label()) + " ›")
        self.next.setEnabled(bool(document.practice) or not document.is_at_the_end)

    def _next_label(self) -> Message:
        document = self.store.document
        if document.lesson.is_test and not self.look.presenting and document.next_click_costs_credit:
            return Message("Leave for later")
        return _next_click_label(document.scene)

    def _shown_code(self) -> str:
        """The last block of code in as much of the text as is shown. It is empty if there is none."""
        scene = self.store.scene
        parts = parts_of(self.look.say(scene.text))
        shown_count = max(len(parts) - scene.lines_to_come(self.look.language.code), 1)
        return last_code(parts[:shown_count])

    def _copy_the_code(self) -> None:
        QGuiApplication.clipboard().setText(self._shown_code())
        self.store.notify(Message("Copied."))


def _next_click_label(scene: Scene) -> Message:
    if scene.script.next_step is None:
        return Message("Next")
    if scene.script.is_asking:
        return Message("Show the answer")
    return Message("Go on")


def _place_in_lesson(document: Document) -> str:
    """The scene's number and the count of scenes, such as "3 / 12"."""
    return f"{document.position + 1} / {len(document.scenes)}"


class ProgressBar(Chart):
    """The foot of a lesson's scene: the chapter's name, a bar for each chapter, and the scene's number."""

    # The share of the width that is kept for the chapter's name, if any chapter has one.
    _NAME_SHARE = 0.38
    # The width that is kept for the number, in multiples of the size of its type.
    _NUMBER_WIDTH = 2.6

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Progress"))
        self._store = panel.store
        # The position and the chapters that were last painted.
        self._painted: object = None
        # In a PDF, this is shown in place of the scene's number.
        self.page_number: int | None = None
        self.setFixedHeight(round(self.look.tiny * 1.25))
        panel.watch(self._repaint_if_changed)

    def _repaint_if_changed(self, _: Scene) -> None:
        document = self._store.document
        wanted = (document.position, document.lesson.chapters())
        if wanted != self._painted:
            self._painted = wanted
            self.update()

    def spoken_value(self) -> str:
        return _place_in_lesson(self._store.document)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        document = self._store.document
        whole = QRectF(self.rect()).adjusted(look.px(_INDENT), 0, -look.px(6), 0)
        bars = QRectF(whole)
        if any(name for name, _ in document.lesson.chapters()):
            bars.setLeft(whole.left() + whole.width() * self._NAME_SHARE)
        bars.setRight(whole.right() - look.tiny * self._NUMBER_WIDTH)
        name_box = QRectF(whole.left(), 0, max(bars.left() - whole.left() - 8, 1), whole.height())
        canvas.write(name_box, self._chapter_name(), look.tiny, look.colours.muted)
        number = self.page_number or document.position + 1
        canvas.write(whole, str(number), look.tiny, look.colours.muted, RIGHT)
        self._paint_bars(canvas, bars)

    def _chapter_name(self) -> str:
        document = self._store.document
        for name, positions in document.lesson.chapters():
            if document.position in positions:
                return self.look.say(one_line(name))
        return ""

    def _paint_bars(self, canvas: Canvas, area: QRectF) -> None:
        """Paint a bar for each chapter, as long as its scenes are many, and fill them up to this scene."""
        look = self.look
        document = self._store.document
        scene_width = area.width() / max(len(document.scenes), 1)
        gap = min(look.px(5), scene_width / 2)
        top = area.center().y() - look.px(2)
        filled_to = area.left() + (document.position + 1) * scene_width
        for _, positions in document.lesson.chapters():
            left = area.left() + positions.start * scene_width
            bar = QRectF(left, top, len(positions) * scene_width - gap, look.px(5))
            canvas.box(bar, look.colours.line, radius=2)
            if document.position >= positions.start:
                bar.setRight(min(bar.right(), filled_to))
                canvas.box(bar, look.colours.ink, radius=2)
