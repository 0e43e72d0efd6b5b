"""The editor's Notes tab."""

from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.checks import check_number
from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.lessons.script import CONTROLS, Control
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.notation.typed import parse_number
from explorer.ui.lessons.editor.form import BUTTON_HEIGHT, Form, TextBinding, scene_text, toggled
from explorer.ui.live.panel import Context
from explorer.ui.widgets.buttons import MenuButton
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, row
from explorer.values import replace

_MOST_MINUTES = 600
_LESSON_TITLE = TextBinding(
    get=lambda document: document.lesson.title,
    set=lambda document, title: authoring.with_lesson(document, replace(document.lesson, title=title)),
)


def _minutes_text(document: Document) -> str:
    return show_exact(document.scene.minutes)


def _with_minutes(document: Document, typed: str) -> Document:
    minutes = parse_number(typed or "0")
    check_number(Message("Minutes"), minutes, 0, _MOST_MINUTES)
    return authoring.describing(document, lambda scene: replace(scene, minutes=minutes))


def _toggling_test(document: Document) -> Document:
    return authoring.with_lesson(document, replace(document.lesson, is_test=not document.lesson.is_test))


def _toggling_optional(document: Document) -> Document:
    return authoring.describing(document, lambda scene: replace(scene, optional=not scene.optional))


def _toggling_control(document: Document, control: Control) -> Document:
    """The document with a control hidden in the present scene, or shown again if it was hidden."""

    def change(scene: Scene) -> Scene:
        hidden = toggled(scene.script.hidden_controls, control)
        return replace(scene, script=replace(scene.script, hidden_controls=hidden))

    return authoring.describing(document, change)


class NotesForm(Form):
    """The form for the lesson's title, and for a scene's chapter, notes, minutes and hidden controls."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        lesson = self.text_line(Message("Lesson"), _LESSON_TITLE)
        chapter = self.text_line(Message("Begins the chapter"), scene_text(lambda scene: scene.chapter))
        notes_label = control_label(self.look, Message("Speaker notes"))
        notes = self.text_box(Message("Speaker notes"), scene_text(lambda scene: scene.speaker_notes))
        minutes = self.number_field(Message("Minutes"), _minutes_text, _with_minutes)
        hide = MenuButton(self.look, Message("Hide controls"), self._list_controls, height=BUTTON_HEIGHT)
        test = self.toggle(Message("The lesson is a test"), lambda each: each.lesson.is_test, _toggling_test)
        optional = self.toggle(
            Message("Optional scene"), lambda each: each.scene.optional, _toggling_optional
        )
        self.setLayout(
            column(
                lesson, chapter, row(test, optional), notes_label, (notes, 1), row(minutes, None, hide), gap=5
            )
        )

    def _list_controls(self, menu: QMenu) -> None:
        hidden = self.store.scene.script.hidden_controls
        for control, label in CONTROLS.items():
            self.menu_option(menu, label, partial(_toggling_control, control=control), control in hidden)
