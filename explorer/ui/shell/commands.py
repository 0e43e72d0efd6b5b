"""One table of commands, from which come the menus, the shortcuts and the list of keys."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene
from explorer.messages import Message
from explorer.topics.registry import PAGES, TOPICS
from explorer.ui.cards.page import load_page
from explorer.ui.files.shelf import shelved_points
from explorer.ui.files.writing import ask
from explorer.ui.lessons import clicker
from explorer.ui.lessons.overview import Overview
from explorer.ui.live.panel import Context
from explorer.ui.shell.frame import Frame
from explorer.ui.shell.help import show_about, show_keys


@dataclass(frozen=True)
class Command:
    label: Message
    run: Callable[[Frame], object]
    keys: tuple[str, ...] = ()
    available: Callable[[Frame], object] = lambda _: True
    # It changes only the look, so a half-typed number stays half typed.
    keeps_typing: bool = False

    @property
    def key_names(self) -> str:
        return ", ".join(
            QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys
        )


def _in_lesson(window: Frame) -> bool:
    return bool(window.store.document.scenes)


def _trains(window: Frame) -> bool:
    return window.store.scene.topic.training is not None


def _click(window: Frame, by: int) -> None:
    """A clicker's key: through the lesson if there is one, and else through the pages."""
    window.clicker_keys.take_back()
    if window.blank.isVisible():
        window.blank.hide()
    elif _in_lesson(window):
        (clicker.forward if by > 0 else clicker.back)(window.player)
    else:
        scene = window.store.scene
        window.store.show(scene.showing(_neighbour(PAGES, scene.page, by)))


def _turn_view(window: Frame, by: int) -> None:
    scene = window.store.scene
    if "options" not in scene.script.hidden_controls:
        window.store.show(scene.showing(scene.page, _neighbour(list(scene.topic.views), scene.view, by)))


def _neighbour(names: Sequence[str], name: str, by: int) -> str:
    return names[min(max(names.index(name) + by, 0), len(names) - 1)]


def _step(window: Frame, by: int) -> None:
    if step := load_page(window.store.scene.page).step:
        step(window.player, by)


def _list_keys(window: Frame) -> None:
    show_keys(window, [(command.key_names, command.label) for command in COMMANDS.values() if command.keys])


def _write_scene(window: Frame) -> None:
    clicker.add_scene(window.player, window.look)
    if window.store.document.scenes:
        window.edit_lesson(True)


def _edit(window: Frame) -> None:
    if _in_lesson(window):
        window.edit_lesson(not window.store.editing)
    else:
        _write_scene(window)


def _start_again(window: Frame) -> None:
    tr = window.look.tr
    question = tr(
        "Start the lesson again? Your answers so far will no longer count. Undo (Ctrl+Z) brings them back."
    )
    buttons = QMessageBox.StandardButton
    if ask(window, question, buttons.Yes, labels=(tr("Start again"),)) == buttons.Yes:
        clicker.start_again(window.player)


def _close_lesson(window: Frame) -> None:
    window.workspace.replace_with(Document(opening_scene()))


def _go_to(page: str) -> Callable[[Frame], None]:
    return lambda window: window.store.show(window.store.scene.showing(page))


_EVERYWHERE: dict[str, Command] = {
    "next": Command(Message("Next click or scene"), lambda w: _click(w, 1), ("PgDown",)),
    "previous": Command(Message("Back one click"), lambda w: _click(w, -1), ("PgUp",)),
    "beginning": Command(
        Message("Go to the first scene"), lambda w: clicker.to_the_beginning(w.player), ("Home",), _in_lesson
    ),
    "restore": Command(
        Message("Restore this scene"),
        lambda w: clicker.restore(w.player),
        ("R",),
        _in_lesson,
    ),
    "present": Command(
        Message("Present"),
        lambda w: w.present(True),
        ("F5", "Shift+F5"),
        lambda w: not w.presenting,
        keeps_typing=True,
    ),
    "blank": Command(Message("Blank the screen"), lambda w: w.toggle_blank(), ("B", ".")),
    "leave": Command(Message("Close what is open, or stop presenting"), lambda w: w.escape(), ("Esc",)),
    "stop-presenting": Command(Message("Leave (Esc)"), lambda w: w.present(False)),
    "overview": Command(
        Message("Go to a scene"), lambda w: Overview(w, Context(w.player, w.look)).open(), ("O",), _in_lesson
    ),
    "console": Command(Message("Speaker notes"), lambda w: w.show_console(True), ("N",), _in_lesson),
    "course": Command(Message("Course: learn by yourself"), lambda w: w.workspace.open("course")),
    "lecture": Command(Message("Lecture: 75 minutes by clicker"), lambda w: w.workspace.open("lecture")),
    "lab": Command(Message("Lab: check yourself"), lambda w: w.workspace.open("lab")),
    "glossary": Command(Message("Glossary"), lambda w: w.store.term_requested.emit("softmax"), ("G",)),
    "swap-screens": Command(Message("Swap the screens"), lambda w: w.swap_screens()),
    "start-again": Command(Message("Start the lesson again…"), _start_again, (), _in_lesson),
    "close-lesson": Command(Message("Close the lesson"), _close_lesson, (), _in_lesson),
    "play": Command(
        Message("Play or pause"), lambda w: load_page(w.store.scene.page).play(w.player), ("P",), _trains
    ),
    "step": Command(Message("Step"), lambda w: _step(w, 1), ("S",)),
    "step-back": Command(Message("Step back"), lambda w: _step(w, -1), ("Shift+S",)),
    **{
        page: Command(TOPICS[page].title, _go_to(page), (f"Ctrl+{number}",))
        for number, page in enumerate(PAGES, 1)
    },
    "next-view": Command(Message("Next view"), lambda w: _turn_view(w, 1), ("Ctrl+PgDown",)),
    "previous-view": Command(Message("Previous view"), lambda w: _turn_view(w, -1), ("Ctrl+PgUp",)),
    "undo": Command(
        Message("Undo"), lambda w: w.store.undo(), ("Ctrl+Z",), lambda w: w.store.history.can_undo
    ),
    "redo": Command(
        Message("Redo"),
        lambda w: w.store.redo(),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        lambda w: w.store.history.can_redo,
    ),
    "paste": Command(Message("Paste logits or a table"), lambda w: w.files.paste(), ("Ctrl+V",)),
    "new": Command(
        Message("Start afresh"), lambda w: w.workspace.replace_with(Document(opening_scene())), ("Ctrl+N",)
    ),
    "open": Command(Message("Open…"), lambda w: w.files.ask_to_open(), ("Ctrl+O",)),
    "recover": Command(Message("Recover unsaved work"), lambda w: w.workspace.recover()),
    "points-back": Command(
        Message("Bring them back"),
        lambda w: w.workspace.open(shelved_points()[0]),
        (),
        lambda _: bool(shelved_points()),
    ),
    "save": Command(Message("Save"), lambda w: w.workspace.save(), ("Ctrl+S",)),
    "save-as": Command(Message("Save as…"), lambda w: w.workspace.save_as(), ("Ctrl+Shift+S",)),
    "import": Command(
        Message("Import a table…"), lambda w: w.files.ask_to_open(tables_only=True), ("Ctrl+I",)
    ),
    "columns": Command(
        Message("Change the table's columns…"),
        lambda w: w.files.preview(w.files.last_table),
        (),
        lambda w: w.files.last_table,
    ),
    "copy-page": Command(
        Message("Copy the page as a picture"), lambda w: w.files.copy_figure(), ("Ctrl+Shift+C",)
    ),
    "save-page": Command(Message("Save the page as a figure…"), lambda w: w.files.save_figure(), ("Ctrl+E",)),
    "points": Command(Message("Points as CSV…"), lambda w: w.files.save_points(), (), _trains),
    "history": Command(Message("Loss history as CSV…"), lambda w: w.files.save_history(), (), _trains),
    "linear-script": Command(
        Message("Linear model as a numpy script…"), lambda w: w.files.save_model("linear"), (), _trains
    ),
    "hidden-script": Command(
        Message("Network as a numpy script…"), lambda w: w.files.save_model("hidden"), (), _trains
    ),
    "numpy-training": Command(
        Message("In plain numpy…"), lambda w: w.files.save_training_script("numpy"), (), _trains
    ),
    "torch-training": Command(
        Message("In PyTorch…"), lambda w: w.files.save_training_script("torch"), (), _trains
    ),
    "add-scene": Command(Message("Add this as a scene"), _write_scene, ("Ctrl+M",)),
    "edit-lesson": Command(Message("Write or edit a lesson…"), _edit, ("Ctrl+L",)),
    "students-copy": Command(
        Message("Save a copy for students…"), lambda w: w.workspace.save_copy_for_students(), (), _in_lesson
    ),
    "slides": Command(
        Message("Save the lesson as PDF slides…"), lambda w: w.files.save_slides(), (), _in_lesson
    ),
    "answers": Command(Message("Save my answers as text…"), lambda w: w.files.save_answers(), (), _in_lesson),
    "theme": Command(
        Message("Switch between light and dark"),
        lambda w: w.set_dark(not w.dark),
        ("Ctrl+D",),
        keeps_typing=True,
    ),
    "keys": Command(Message("List the keys"), _list_keys, ("?", "F1")),
    "about": Command(Message("About Softmax Explorer"), show_about),
    "quit": Command(Message("Quit"), lambda w: w.close(), ("Ctrl+Q",)),
}
# On macOS Qt's Ctrl is Cmd, and Meta is Control. The system has its own meanings for some keys.
_ON_MACOS = {
    "add-scene": replace(_EVERYWHERE["add-scene"], keys=("Ctrl+Shift+M",)),
    "present": replace(_EVERYWHERE["present"], keys=("Ctrl+Meta+F", *_EVERYWHERE["present"].keys)),
    "quit": replace(_EVERYWHERE["quit"], keys=("Ctrl+Q", "Ctrl+W")),
    "minimise": Command(Message("Minimise"), lambda w: w.showMinimized(), ("Ctrl+M",)),
}


def commands_on(platform: str) -> dict[str, Command]:
    return _EVERYWHERE | _ON_MACOS if platform == "darwin" else _EVERYWHERE


COMMANDS = commands_on(sys.platform)


def run_command(window: Frame, name: str) -> None:
    command = COMMANDS[name]
    if not command.keeps_typing:
        window.finish_typing()
    if name in ("save", "save-as", "save-page", "copy-page"):
        # Files hold end states.
        window.player.animator.finish()
    if command.available(window):
        window.attempt(partial(command.run, window))
