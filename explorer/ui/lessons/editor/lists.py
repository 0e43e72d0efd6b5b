"""The lesson's scenes and the scene's clicks, to choose from and to reorder."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QBoxLayout, QListWidget, QMenu, QSizePolicy

from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.lesson import impossible_steps_of
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step
from explorer.messages import Message
from explorer.ui.lessons import clicker
from explorer.ui.lessons.editor.form import BUTTON_HEIGHT, Form, toggled
from explorer.ui.lessons.editor.lights import fill_light_menu
from explorer.ui.lessons.results import scene_entry
from explorer.ui.lessons.wording import step_words
from explorer.ui.live.panel import Context
from explorer.ui.widgets.buttons import Button, MenuButton
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, row
from explorer.values import replace


class EntryList(QListWidget):
    """A list of texts that follows the lesson. It calls `choose` with the row that a person has chosen."""

    def __init__(self, name: str, choose: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # Qt's row is −1 when none is chosen.
        self.currentRowChanged.connect(lambda place: choose(max(place, 0)))

    def show_entries(self, entries: list[str], current: int) -> None:
        """Show these entries. The items that are there are reused, so that the list does not scroll away."""
        with QSignalBlocker(self):
            while self.count() > len(entries):
                self.takeItem(self.count() - 1)
            self.addItems(entries[self.count() :])
            for place, entry in enumerate(entries):
                self.item(place).setText(entry)
            if current != self.currentRow():
                self.setCurrentRow(current)


class SceneList(EntryList):
    """The list of scenes, in which a scene can be dragged to another place."""

    # The position at which the present scene has been dropped.
    moved = Signal(int)

    def dropEvent(self, event: QDropEvent) -> None:
        """Report the drop, and move no item. The lesson is reordered, and the list then follows it."""
        under_pointer = self.indexAt(event.position().toPoint())
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.moved.emit(under_pointer.row() if under_pointer.isValid() else self.count() - 1)


def _moving_scene_by(document: Document, by: int) -> Document:
    return authoring.moving_scene(document, document.position + by)


class ScenesForm(Form):
    """The list of the lesson's scenes, under the buttons that add, move and delete one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.list = SceneList(self.look.tr("Scenes"), partial(clicker.jump, self.player))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.moved.connect(self._move_scene)
        self.setLayout(column(self._build_buttons(), (self.list, 1), gap=3))

    def _build_buttons(self) -> QBoxLayout:
        add_scene = partial(clicker.add_scene, self.player, self.look)
        return row(
            Button(self.look, Message("+ Scene"), add_scene, Message("Add this as a scene"), BUTTON_HEIGHT),
            self.button("↑", partial(_moving_scene_by, by=-1), Message("Move the scene up")),
            self.button("↓", partial(_moving_scene_by, by=1), Message("Move the scene down")),
            self.button(Message("Delete"), authoring.deleting_scene, Message("Delete the scene")),
            None,
            gap=4,
        )

    def _move_scene(self, position: int) -> None:
        self.store.edit_document(partial(authoring.moving_scene, to=position))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        entries = [scene_entry(self.look, document, position) for position in range(len(document.scenes))]
        self.list.show_entries(entries, document.position)


def _is_revealed_by_a_click(scene: Scene, readout: str) -> bool:
    return any(readout in step.reveal for step in scene.script.steps)


def _toggling_reveal(document: Document, readout: str) -> Document:
    """The document with a click that reveals this readout, or with none if it had one.

    If the chosen click is empty, it takes the readout. Otherwise the readout gets a click of its own.
    """
    script = document.scene.script
    if _is_revealed_by_a_click(document.scene, readout):
        return authoring.with_steps(document, _without_reveal(script.steps, readout), script.done)
    revealing = Step(reveal=(readout,))
    if script.done and script.steps[script.done - 1] == Step():
        return authoring.changing_step(document, lambda _: revealing)
    return authoring.adding_step(document, revealing)


def _without_reveal(steps: tuple[Step, ...], readout: str) -> tuple[Step, ...]:
    """The steps, with none revealing this readout. A step that did nothing else is dropped."""
    kept = []
    for step in steps:
        if step != Step(reveal=(readout,)):
            others = tuple(other for other in step.reveal if other != readout)
            kept.append(replace(step, reveal=others))
    return tuple(kept)


def _toggling_absence(document: Document, readout: str) -> Document:
    """The document with a readout left out of the present scene, or brought back if it was left out."""

    def change(scene: Scene) -> Scene:
        absent = toggled(scene.script.absent, readout)
        return replace(scene, script=replace(scene.script, absent=absent))

    return authoring.describing(document, change)


class StepsForm(Form):
    """The list of the scene's clicks, under the buttons that add, move and delete one.

    The list's first row is the scene as it starts, so a row's index is the number of clicks taken.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.list = EntryList(look.tr("Clicks"), self._show_after_clicks)
        self.recording_note = small_print(look, name="recording")
        self.recording_note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # These act on the chosen click, and so are disabled on the first row.
        self._step_buttons = [
            self.button("↑", partial(authoring.moving_step, by=-1), Message("Move the click up")),
            self.button("↓", partial(authoring.moving_step, by=1), Message("Move the click down")),
            self.button(Message("Delete"), authoring.deleting_step, Message("Delete the click")),
        ]
        add_empty_step = partial(authoring.adding_step, step=Step())
        record = self.button(Message("+ Click"), add_empty_step, Message("Record a click"))
        uncover = MenuButton(look, Message("Uncover"), self._list_readouts, height=BUTTON_HEIGHT)
        light = MenuButton(look, Message("Light"), partial(fill_light_menu, self), height=BUTTON_HEIGHT)
        buttons = row(record, uncover, light, *self._step_buttons, None, gap=4)
        self.setLayout(column(buttons, (self.list, 1), self.recording_note, gap=3))

    def _show_after_clicks(self, count: int) -> None:
        self.player.pause()
        self.store.set(self.store.document.after_clicks(count))

    def _list_readouts(self, menu: QMenu) -> None:
        """List the readouts that a click can reveal, and in a submenu those that the scene can leave out."""
        scene = self.store.scene
        for readout, label in scene.topic.readouts:
            is_revealed = _is_revealed_by_a_click(scene, readout)
            self.menu_option(menu, label, partial(_toggling_reveal, readout=readout), is_revealed)
        submenu = menu.addMenu(self.look.tr("Never show in this scene"))
        for readout, label in scene.topic.readouts:
            is_absent = readout in scene.script.absent
            self.menu_option(submenu, label, partial(_toggling_absence, readout=readout), is_absent)

    def draw(self, scene: Scene) -> None:
        done = scene.script.done
        self.list.show_entries([self.look.tr("The scene as it starts"), *self._click_entries(scene)], done)
        for button in self._step_buttons:
            button.setEnabled(done > 0)
        if done:
            note = Message("● What you do on the cards is recorded in click {number}.", number=done)
            self.recording_note.show_text(note, self.look.colours.warning)
        else:
            note = Message("What you do on the cards changes how the scene starts.")
            self.recording_note.show_text(note, self.look.colours.muted)

    def _click_entries(self, scene: Scene) -> list[str]:
        """A line for each click, which says what it does, and why it cannot if it cannot."""
        problems = impossible_steps_of(self.store.document.lesson_scene)
        entries = []
        for index in range(len(scene.script.steps)):
            entry = f"{index + 1}. {step_words(self.look, scene, index)}"
            if index in problems:
                entry += "  ⚠ " + self.look.say(problems[index])
            entries.append(entry)
        return entries
