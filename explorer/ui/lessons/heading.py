"""A scene's title and note, and the way through the lesson."""

from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import one_line
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MenuButton, add_option
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, group, row


def jump(player: Player, position: int) -> None:
    player.pause()
    player.store.edit_document(lambda document: document.at(position))


def forward(player: Player) -> None:
    """One click: the next reveal, then training if the scene asks for it, then the next scene."""
    document = player.store.document
    if not document.scene.cover:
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


def scene_entry(look: Look, number: int, scene: Scene) -> str:
    solved = scene.script.answer is not None and scene.script.answer.correct
    return f"{number}. {look.say(one_line(scene.title))}" + "  ✓" * solved


class SceneHeading(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.title = Label(
            self.look, size=self.look.px(28 if self.look.presenting else 22), bold=True, name="scene-title"
        )
        self.note = Label(
            self.look,
            size=self.look.px(20 if self.look.presenting else 17),
            colour=self.look.colours.muted,
            lines=2,
            name="scene-note",
        )
        self.scenes = MenuButton(self.look, "", self._list_scenes, Message("Go to a scene"), 30)
        self.next = Button(self.look, "›", partial(forward, self.player), Message("Next (Page Down)"), 30)
        restore = Button(
            self.look, "↺", lambda: self.store.requested.emit("restore"), Message("Restore this scene"), 30
        )
        leave = self.when(
            lambda _: self.look.presenting,
            Button(self.look, "✕", lambda: self.store.requested.emit("leave"), Message("Leave (Esc)"), 30),
        )
        moves = group(
            restore,
            Button(self.look, "‹", partial(back, self.player), Message("Back (Page Up)"), 30),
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
        self.title.show_text(one_line(scene.title))
        self.note.setText(self.look.say(scene.note))
        self.scenes.show_text(f"{document.position + 1} / {len(document.scenes)}")
        waiting = document.waits_to_play and not self.player.playing
        self.next.show_text(
            self.look.say(
                Message("Reveal") if scene.cover else Message("Train") if waiting else Message("Next")
            )
            + " ›"
        )

    def _list_scenes(self, menu: QMenu) -> None:
        document = self.store.document
        for position, scene in enumerate(document.scenes):
            add_option(
                menu,
                scene_entry(self.look, position + 1, scene),
                partial(jump, self.player, position),
                position == document.position,
            )
