"""The lesson's scenes and the scene's clicks, to choose from and to reorder."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QListWidget, QMenu, QSizePolicy

from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.lesson import impossible_steps_of
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step
from explorer.messages import Message
from explorer.ui.lessons import clicker
from explorer.ui.lessons.editor.form import Entries, Form, toggled
from explorer.ui.lessons.results import scene_entry
from explorer.ui.lessons.wording import step_words
from explorer.ui.live.panel import Context
from explorer.ui.widgets.buttons import Button, MenuButton, add_option
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, row
from explorer.values import replace


class SceneList(Entries):
    moved = Signal(int)

    def dropEvent(self, event: QDropEvent) -> None:
        """The lesson is reordered, and the list follows it."""
        place = self.indexAt(event.position().toPoint()).row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.moved.emit(place if place >= 0 else self.count() - 1)


class Scenes(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.list = SceneList(self.look.tr("Scenes"), partial(clicker.jump, self.player))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.moved.connect(lambda to: self.store.edit_document(partial(authoring.moving_scene, to=to)))
        buttons = row(
            Button(
                self.look,
                Message("+ Scene"),
                partial(clicker.add_scene, self.player, self.look),
                Message("Add this as a scene"),
                28,
            ),
            self.button(
                "↑", lambda d: authoring.moving_scene(d, d.position - 1), Message("Move the scene up")
            ),
            self.button(
                "↓", lambda d: authoring.moving_scene(d, d.position + 1), Message("Move the scene down")
            ),
            self.button(Message("Delete"), authoring.deleting_scene, Message("Delete the scene")),
            None,
            gap=4,
        )
        self.setLayout(column(buttons, (self.list, 1), gap=3))

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        self.list.show_entries(
            [scene_entry(self.look, document, k) for k in range(len(document.scenes))], document.position
        )


class Steps(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.list = Entries(look.tr("Clicks"), self._show)
        self.words = small_print(look, name="recording")
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._of_a_step = [
            self.button("↑", partial(authoring.moving_step, by=-1), Message("Move the click up")),
            self.button("↓", partial(authoring.moving_step, by=1), Message("Move the click down")),
            self.button(Message("Delete"), authoring.deleting_step, Message("Delete the click")),
        ]
        record = self.button(
            Message("+ Click"), partial(authoring.adding_step, step=Step()), Message("Record a click")
        )
        uncover = MenuButton(look, Message("Uncover"), self._list_readouts, height=28)
        self.setLayout(
            column(row(record, uncover, *self._of_a_step, None, gap=4), (self.list, 1), self.words, gap=3)
        )

    def _show(self, clicks: int) -> None:
        self.player.pause()
        self.store.set(self.store.document.after_clicks(clicks))

    def _list_readouts(self, menu: QMenu) -> None:
        """An empty click takes the readout, and otherwise it gets a click of its own."""
        script = self.store.scene.script

        def uncover(readout: str, document: Document) -> Document:
            steps, done = document.scene.script.steps, document.scene.script.done
            if any(readout in step.reveal for step in steps):
                kept = (
                    replace(step, reveal=tuple(r for r in step.reveal if r != readout))
                    for step in steps
                    if step != Step(reveal=(readout,))
                )
                return authoring.with_steps(document, tuple(kept), done)
            if done and steps[done - 1] == Step():
                return authoring.changing_step(document, lambda _: Step(reveal=(readout,)))
            return authoring.adding_step(document, Step(reveal=(readout,)))

        for readout, label in self.store.scene.topic.readouts:
            is_covered = any(readout in step.reveal for step in script.steps)
            add_option(
                menu,
                self.look.say(label),
                partial(self.store.edit_document, partial(uncover, readout)),
                is_covered,
            )

        self._list_absent(menu.addMenu(self.look.tr("Never show in this scene")))

    def _list_absent(self, menu: QMenu) -> None:
        def flip(readout: str, scene: Scene) -> Scene:
            return replace(scene, script=replace(scene.script, absent=toggled(scene.script.absent, readout)))

        for readout, label in self.store.scene.topic.readouts:
            change = partial(authoring.describing, change=partial(flip, readout))
            add_option(
                menu,
                self.look.say(label),
                partial(self.store.edit_document, change),
                readout in self.store.scene.script.absent,
            )

    def draw(self, scene: Scene) -> None:
        script, look = scene.script, self.look
        clicks = [f"{k + 1}. {step_words(look, scene, k)}" for k in range(len(script.steps))]
        for k, cause in impossible_steps_of(self.store.document.lesson_scene).items():
            clicks[k] += "  ⚠ " + look.say(cause)
        self.list.show_entries([look.tr("The scene as it starts"), *clicks], script.done)
        for button in self._of_a_step:
            button.setEnabled(script.done > 0)
        if script.done:
            self.words.show_text(
                Message("● What you do on the cards is recorded in click {number}.", number=script.done),
                look.colours.warning,
            )
        else:
            self.words.show_text(
                Message("What you do on the cards changes how the scene starts."), look.colours.muted
            )
