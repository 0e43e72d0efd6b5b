"""Writing a lesson, in a small window beside the scene that it describes."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.lessons.script import CONTROLS, Control
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.registry import TOPICS
from explorer.topics.topic import Readout
from explorer.ui.lessons.exercise_editor import ExerciseEditor
from explorer.ui.lessons.form import Form
from explorer.ui.lessons.heading import jump, scene_entry
from explorer.ui.live.panel import Context
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.focus import remember_focus
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import Plate, column, group, padded, row
from explorer.values import replace

T = TypeVar("T")


def add_scene(player: Player, look: Look) -> None:
    player.pause()
    player.store.edit_document(lambda d: d.adding_scene(look.tr("Scene {number}", number=len(d.scenes) + 1)))


def _toggled(chosen: tuple[T, ...], name: T) -> tuple[T, ...]:
    return tuple(other for other in chosen if other != name) if name in chosen else (*chosen, name)


class _SceneForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        title = self.text(
            Message("Title"),
            lambda d: d.scene.title,
            lambda d, text: d.describing(lambda s: replace(s, title=text)),
        )
        note = self.text(
            Message("Note"),
            lambda d: d.scene.note,
            lambda d, text: d.describing(lambda s: replace(s, note=text)),
        )
        reveals = [
            self.when(
                partial(lambda scene, page: scene.page == page, page=page), self._reveals(topic.readouts)
            )
            for page, topic in TOPICS.items()
        ]
        hidden = [
            self.toggle(self.look.say(label), partial(self._hides, name), partial(self._toggle_hidden, name))
            for name, label in CONTROLS.items()
        ]
        play = self.toggle(
            Message("Then one more click starts training"),
            lambda d: d.scene.script.play,
            lambda d: d.scripting(replace(d.scene.script, play=not d.scene.script.play)),
        )
        self.setLayout(
            column(
                title,
                note,
                control_label(self.look, Message("Cover these, and reveal them in the order chosen:")),
                *reveals,
                self.when(lambda scene: scene.topic.training, play),
                control_label(self.look, Message("Hide these controls:")),
                row(*hidden[:5], gap=3),
                row(*hidden[5:], gap=3),
                self.add(ExerciseEditor(context)),
                None,
                gap=6,
            )
        )

    @staticmethod
    def _hides(name: Control, document: Document) -> bool:
        return name in document.scene.script.hidden_controls

    @staticmethod
    def _toggle_hidden(name: Control, document: Document) -> Document:
        return document.scripting(
            replace(
                document.scene.script, hidden_controls=_toggled(document.scene.script.hidden_controls, name)
            )
        )

    def _reveals(self, readouts: tuple[Readout, ...]) -> QWidget:
        buttons = [self._reveal(name, self.look.say(label)) for name, label in readouts]
        return group(
            column(*(row(*buttons[start : start + 4], gap=3) for start in range(0, len(buttons), 4)), gap=3)
        )

    def _reveal(self, name: str, label: str) -> Button:
        def toggle(document: Document) -> Document:
            return document.scripting(
                replace(document.scene.script, reveals=_toggled(document.scene.script.reveals, name))
            )

        def number(scene: Scene) -> None:
            order = scene.script.reveals
            button.show_text(f"{order.index(name) + 1}. {label}" if name in order else label)

        button = self.toggle(label, lambda document: name in document.scene.script.reveals, toggle)
        self.watch(number)
        return button


class _LessonForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.list = QListWidget()
        self.list.setAccessibleName(self.look.tr("Scenes"))
        self.list.currentRowChanged.connect(lambda position: jump(self.player, max(position, 0)))
        self._entries: list[str] = []

        def button(text: Text, change: Callable[[Document], Document], name: Text = "") -> Button:
            return Button(self.look, text, lambda: self.store.edit_document(change), name)

        existing = group(
            column(
                button(Message("Keep what is on screen"), Document.keeping_changes),
                row(
                    button("↑", lambda d: d.moving_scene(-1), Message("Move up")),
                    button("↓", lambda d: d.moving_scene(1), Message("Move down")),
                    (button(Message("Delete"), Document.deleting_scene), 1),
                    gap=4,
                ),
                self.text(Message("Lesson"), lambda d: d.title, lambda d, text: replace(d, title=text)),
                gap=4,
            )
        )

        def has_scenes(_: Scene) -> bool:
            return bool(self.store.document.scenes)

        scenes = column(
            (self.list, 1),
            Button(self.look, Message("Add this as a scene"), partial(add_scene, self.player, self.look)),
            self.when(has_scenes, existing),
            gap=4,
        )
        start = control_label(self.look, Message("Set up any page as you want it, then add it as a scene."))
        form = column(
            self.when(lambda scene: not has_scenes(scene), start),
            self.add(self.when(has_scenes, _SceneForm(context))),
        )
        self.setLayout(row((Plate(self.look, scenes), 1), (Plate(self.look, form), 2)))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        entries = [scene_entry(self.look, number, each) for number, each in enumerate(document.scenes, 1)]
        self.list.blockSignals(True)
        if entries != self._entries:
            self._entries = entries
            self.list.clear()
            self.list.addItems(entries)
        self.list.setCurrentRow(document.position)
        self.list.blockSignals(False)


class LessonEditor(QDialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self.form = Form(context)
        self._layout = padded(row(self.form), 10, 10)
        self.setLayout(self._layout)
        self.resize(context.look.px(1000), context.look.px(540))
        self.rebuild(context)

    def rebuild(self, context: Context) -> None:
        old, restore_focus = self.form, remember_focus(self.form)
        self.setWindowTitle(context.look.tr("Edit the lesson"))
        self.form = _LessonForm(context)
        self._layout.replaceWidget(old, self.form)
        self.form.refresh()
        self.form.show()
        restore_focus(self.form)
        old.hide()
        old.deleteLater()
