"""A scene's title, and the way through the lesson."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication

from explorer.lessons.prose import last_code, parts_of
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import one_line
from explorer.ui.charts.chart import Chart
from explorer.ui.lessons.results import score_words
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import RIGHT, Canvas
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace


class SceneHeading(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, large = self.look, self.look.presenting
        self.title = Label(look, size=look.px(34 if large else 24), bold=True, name="scene-title")
        self.note = Label(
            look, size=look.px(20 if large else 17), colour=look.colours.muted, lines=2, name="scene-note"
        )

        def command(sign: str, name: str, words: Message) -> Button:
            return Button(look, sign, partial(self.store.requested.emit, name), words, 30)

        self.scenes = command("", "overview", Message("Go to a scene"))
        self.next = command(look.tr("Show the answer") + " ›", "next", Message("Next (Page Down)"))
        self.next.setFixedWidth(self.next.sizeHint().width())
        copy = Button(look, Message("Copy the code"), self._copy_the_code, height=30)
        back = MainButton(look, Message("Back to the lesson"), self._return, height=30)
        moves = group(
            self.when(lambda _: self._code(), copy),
            self.when(lambda _: self.store.document.is_elsewhere, back),
            command("↺", "restore", Message("Restore this scene")),
            command("‹", "previous", Message("Back (Page Up)")),
            self.scenes,
            self.next,
            command("✕", "stop-presenting", Message("Leave (Esc)"))
            if large
            else command("✕", "close-lesson", Message("Close the lesson")),
            gap=4,
        )
        self.title.setContentsMargins(look.px(14), 0, 0, 0)
        self.note.setContentsMargins(look.px(14), 0, 0, 0)
        moves = self.control(moves, None, lambda _: not self.store.editing)
        self.setLayout(
            column(row((self.title, 1), moves), self.when(lambda scene: scene.note, self.note), gap=0)
        )

    def draw(self, scene: Scene) -> None:
        document, step = self.store.document, scene.script.next_step
        self.title.show_text(one_line(scene.title))
        self.note.show_text(scene.note)
        place = f"{document.position + 1} / {len(document.scenes)}"
        self.scenes.show_text(score_words(self.look, document) if document.practice else place)
        word = (
            Message("Next")
            if step is None
            else Message("Show the answer")
            if scene.script.is_asking
            else Message("Go on")
        )
        self.next.show_text(self.look.say(word) + " ›")
        self.next.setEnabled(bool(document.practice) or not document.is_at_the_end)

    def _code(self) -> str:
        parts = parts_of(self.look.say(self.store.scene.text))
        return last_code(
            parts[: max(len(parts) - self.store.scene.lines_to_come(self.look.language.code), 1)]
        )

    def _copy_the_code(self) -> None:
        QGuiApplication.clipboard().setText(self._code())
        self.store.notify(Message("Copied."))

    def _return(self) -> None:
        stored = self.store.document.starting_scene
        self.store.show(replace(self.store.scene.showing(stored.page, stored.view), cards=stored.cards))


class ProgressBar(Chart):
    """The chapter's name, a bar for each chapter, and the scene's number."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, Message("Progress"))
        self._store = panel.store
        self._shown: object = None
        # In a PDF, the number of the page instead.
        self.page = 0
        self.setFixedHeight(round(self.look.tiny * 1.25))
        panel.watch(self._follow)

    def _follow(self, _: Scene) -> None:
        document = self._store.document
        if (shown := (document.position, document.lesson.chapters())) != self._shown:
            self._shown = shown
            self.update()

    def spoken_value(self) -> str:
        return f"{self._store.document.position + 1} / {len(self._store.document.scenes)}"

    def paint(self, canvas: Canvas) -> None:
        document, look, c = self._store.document, self.look, self.look.colours
        chapters, whole = (
            document.lesson.chapters(),
            QRectF(self.rect()).adjusted(look.px(14), 0, -look.px(6), 0),
        )
        name = next(
            (look.say(one_line(name)) for name, scenes in chapters if document.position in scenes), ""
        )
        left = whole.left() + whole.width() * 0.38 * any(name for name, _ in chapters)
        canvas.write(
            QRectF(whole.left(), 0, max(left - whole.left() - 8, 1), whole.height()), name, look.tiny, c.muted
        )
        canvas.write(whole, str(self.page or document.position + 1), look.tiny, c.muted, RIGHT)
        each = (whole.right() - look.tiny * 2.6 - left) / max(len(document.scenes), 1)
        for _, scenes in chapters:
            bar = QRectF(
                left + scenes.start * each,
                whole.center().y() - look.px(2),
                len(scenes) * each - min(look.px(5), each / 2),
                look.px(5),
            )
            canvas.box(bar, c.line, radius=2)
            if document.position >= scenes.start:
                bar.setRight(min(bar.right(), left + (document.position + 1) * each))
                canvas.box(bar, c.ink, radius=2)
