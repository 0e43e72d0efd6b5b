"""A scene's title and note, and the way through the lesson."""

from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.scenes.document import Document
from explorer.scenes.scene import Scene
from explorer.ui.controls.buttons import Button, MenuButton, add_option
from explorer.ui.controls.label import Label
from explorer.ui.controls.layout import column, group, row
from explorer.ui.language import say, tr
from explorer.ui.panel import Panel
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px


def jump(player: Player, position: int) -> None:
    player.pause()
    player.store.edit_document(lambda document: document.at(position))


def forward(player: Player) -> None:
    """One click: the next reveal, then training if the scene asks for it, then the next scene."""
    document = player.store.document
    if not document.scene.script.covered:
        if (
            document.waits_to_play
            and not player.playing
            and player.snapshot.data.can_train
            and not player.snapshot.diverged
        ):
            player.play()
            return
        player.pause()
    player.store.edit_document(Document.forward)


def back(player: Player) -> None:
    player.pause()
    player.store.edit_document(Document.back)


def scene_entry(number: int, scene: Scene) -> str:
    solved = scene.script.answer is not None and scene.script.answer.correct
    return f"{number}. {' '.join(say(scene.title).split())}" + "  ✓" * solved


class Heading(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.title = Label(size=px(28 if look().presenting else 22), bold=True, name="scene-title")
        self.note = Label(
            size=px(20 if look().presenting else 17), colour=colours().muted, lines=2, name="scene-note"
        )
        self.scenes = MenuButton("", self._list_scenes, tr("Go to a scene"), 30)
        self.next = Button("›", partial(forward, player), tr("Next (Page Down)"), 30)
        restore = Button("↺", lambda: self.store.requested.emit("restore"), tr("Restore this scene"), 30)
        leave = self.when(
            lambda _: look().presenting,
            Button("✕", lambda: self.store.requested.emit("leave"), tr("Leave (Esc)"), 30),
        )
        moves = group(
            restore,
            Button("‹", partial(back, player), tr("Back (Page Up)"), 30),
            self.scenes,
            self.next,
            leave,
            gap=4,
        )
        self.setLayout(
            column(
                row((self.title, 1), self.control(moves)),
                self.when(lambda scene: scene.note, self.note),
                gap=0,
            )
        )

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        self.title.setText(" ".join(say(scene.title).split()))
        self.note.setText(say(scene.note))
        self.scenes.show_text(f"{document.position + 1} / {len(document.scenes)} ▾")
        waiting = document.waits_to_play and not self.player.playing
        self.next.show_text(
            (tr("Reveal") if scene.script.covered else tr("Train") if waiting else tr("Next")) + " ›"
        )

    def _list_scenes(self, menu: QMenu) -> None:
        document = self.store.document
        for position, scene in enumerate(document.scenes):
            add_option(
                menu,
                scene_entry(position + 1, scene),
                partial(jump, self.player, position),
                position == document.position,
            )
