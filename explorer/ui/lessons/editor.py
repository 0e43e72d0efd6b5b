"""Writing a lesson, in a small window beside the scene that it describes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from explorer.messages import Message
from explorer.scenes.document import Document
from explorer.scenes.scene import Scene
from explorer.scenes.script import CONTROLS, READOUTS
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.label import control_label
from explorer.ui.controls.layout import Card, column, group, padded, row
from explorer.ui.language import say, tr
from explorer.ui.lessons.exercise_editor import ExerciseEditor
from explorer.ui.lessons.form import Form
from explorer.ui.lessons.heading import jump, scene_entry
from explorer.ui.player import TRAINING_PAGES, Player
from explorer.ui.theme import px
from explorer.values import replace


def add_scene(player: Player) -> None:
    player.pause()
    player.store.edit_document(lambda d: d.adding_scene(tr("Scene {number}", number=len(d.scenes) + 1)))


def _toggled(chosen: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in chosen if other != name) if name in chosen else (*chosen, name)


class _SceneForm(Form):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        title = self.text(tr("Title"), lambda d: d.scene.title, lambda d, text: d.describing(title=text))
        note = self.text(tr("Note"), lambda d: d.scene.note, lambda d, text: d.describing(note=text))
        reveals = [
            self.when(partial(lambda scene, page: scene.page == page, page=page), self._reveals(readouts))
            for page, readouts in READOUTS.items()
        ]
        hidden = [
            self.toggle(say(label), partial(self._hides, name), partial(self._toggle_hidden, name))
            for name, label in CONTROLS.items()
        ]
        play = self.toggle(
            tr("Then one more click starts training"),
            lambda d: d.scene.script.play,
            lambda d: d.scripting(play=not d.scene.script.play),
        )
        self.setLayout(
            column(
                title,
                note,
                control_label(tr("Cover these, and reveal them in the order chosen:")),
                *reveals,
                self.when(lambda scene: scene.page in TRAINING_PAGES, play),
                control_label(tr("Hide these controls:")),
                row(*hidden[:4], gap=3),
                row(*hidden[4:], gap=3),
                self.add(ExerciseEditor(player)),
                None,
                gap=6,
            )
        )

    @staticmethod
    def _hides(name: str, document: Document) -> bool:
        return name in document.scene.script.hidden_controls

    @staticmethod
    def _toggle_hidden(name: str, document: Document) -> Document:
        return document.scripting(hidden_controls=_toggled(document.scene.script.hidden_controls, name))

    def _reveals(self, readouts: dict[str, Message]) -> QWidget:
        buttons = [self._reveal(name, say(label)) for name, label in readouts.items()]
        return group(
            column(*(row(*buttons[start : start + 4], gap=3) for start in range(0, len(buttons), 4)), gap=3)
        )

    def _reveal(self, name: str, label: str) -> Button:
        def toggle(document: Document) -> Document:
            return document.scripting(reveals=_toggled(document.scene.script.reveals, name), revealed=0)

        def number(scene: Scene) -> None:
            order = scene.script.reveals
            button.show_text(f"{order.index(name) + 1}. {label}" if name in order else label)

        button = self.toggle(label, lambda document: name in document.scene.script.reveals, toggle)
        self.watch(number)
        return button


class _LessonForm(Form):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Scenes"))
        self.list.currentRowChanged.connect(lambda position: jump(player, max(position, 0)))
        self._entries: list[str] = []

        def button(text: str, change: Callable[[Document], Document], name: str = "") -> Button:
            return Button(text, lambda: self.store.edit_document(change), name)

        existing = group(
            column(
                button(tr("Keep what is on screen"), Document.keeping_changes),
                row(
                    button("↑", lambda d: d.moving_scene(-1), tr("Move up")),
                    button("↓", lambda d: d.moving_scene(1), tr("Move down")),
                    (button(tr("Delete"), Document.deleting_scene), 1),
                    gap=4,
                ),
                self.text(tr("Lesson"), lambda d: d.title, lambda d, text: replace(d, title=text)),
                gap=4,
            )
        )

        def has_scenes(_: Scene) -> bool:
            return bool(self.store.document.scenes)

        scenes = column(
            (self.list, 1),
            Button(tr("Add this as a scene"), partial(add_scene, player)),
            self.when(has_scenes, existing),
            gap=4,
        )
        start = control_label(tr("Set up any page as you want it, then add it as a scene."))
        form = column(
            self.when(lambda scene: not has_scenes(scene), start),
            self.add(self.when(has_scenes, _SceneForm(player))),
        )
        self.setLayout(row((Card(scenes), 1), (Card(form), 2)))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        entries = [scene_entry(number, each) for number, each in enumerate(document.scenes, 1)]
        self.list.blockSignals(True)
        if entries != self._entries:
            self._entries = entries
            self.list.clear()
            self.list.addItems(entries)
        self.list.setCurrentRow(document.position)
        self.list.blockSignals(False)


class LessonEditor(QDialog):
    def __init__(self, parent: QWidget, player: Player) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Edit the lesson"))
        self.form = _LessonForm(player)
        self.setLayout(padded(row(self.form), 10, 10))
        self.resize(px(960), px(540))
        self.form.refresh()
