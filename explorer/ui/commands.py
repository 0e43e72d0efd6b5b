"""One table of commands, from which come the menus, the shortcuts and the list of keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from explorer.messages import Message
from explorer.scenes.document import Document
from explorer.scenes.library import LESSONS, opening_scene
from explorer.scenes.script import PAGES
from explorer.text import LANGUAGES
from explorer.ui.controls.buttons import add_option
from explorer.ui.controls.table import NumberTable
from explorer.ui.files.workspace import previous_work, recent_files
from explorer.ui.language import language, say, tr
from explorer.ui.lessons import heading
from explorer.ui.lessons.editor import add_scene
from explorer.ui.pages.common import fill_examples
from explorer.ui.pages.gradient import descended
from explorer.ui.pages.slow_motion import turn_phase
from explorer.ui.player import TRAINING_PAGES

if TYPE_CHECKING:
    from explorer.ui.window import Window


@dataclass(frozen=True)
class Command:
    label: Message
    run: Callable[["Window"], object]
    keys: tuple[str, ...] = ()
    available: Callable[["Window"], object] = lambda _: True

    @property
    def key_names(self) -> str:
        return ", ".join(
            QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys
        )


def _in_lesson(window: "Window") -> bool:
    return bool(window.store.document.scenes)


def _trains(window: "Window") -> bool:
    return window.store.scene.page in TRAINING_PAGES


def _click(window: "Window", by: int) -> None:
    """A clicker's key: through the lesson if there is one, and else through the pages."""
    if window.blank.isVisible():
        window.blank.hide()
    elif _in_lesson(window):
        (heading.forward if by > 0 else heading.back)(window.player)
    else:
        pages = list(PAGES)
        window.store.show(page=pages[min(max(pages.index(window.store.scene.page) + by, 0), len(pages) - 1)])


def _step(window: "Window", by: int) -> None:
    scene, player = window.store.scene, window.player
    if scene.page == "network" and scene.network.panel == "step":
        turn_phase(player, by)
    elif _trains(window):
        (player.step if by > 0 else player.step_back)()
    elif scene.page == "gradient" and by > 0:
        window.store.edit(descended)


def _write_scene(window: "Window") -> None:
    add_scene(window.player)
    window.edit_lesson()


def _go_to(page: str) -> Callable[["Window"], None]:
    return lambda window: window.store.show(page=page)


COMMANDS: dict[str, Command] = {
    "next": Command(Message("Next reveal or scene"), lambda w: _click(w, 1), ("PgDown",)),
    "previous": Command(Message("Previous reveal or scene"), lambda w: _click(w, -1), ("PgUp",)),
    "restore": Command(
        Message("Restore this scene"),
        lambda w: heading.jump(w.player, w.store.document.position),
        ("R",),
        _in_lesson,
    ),
    "present": Command(Message("Present"), lambda w: w.present(not w.presenting), ("F5", "Shift+F5")),
    "blank": Command(Message("Blank the screen"), lambda w: w.toggle_blank(), ("B", ".")),
    "leave": Command(Message("Stop presenting"), lambda w: w.escape(), ("Esc",)),
    "play": Command(Message("Play or pause"), lambda w: w.player.toggle(), ("P",), _trains),
    "step": Command(Message("Step"), lambda w: _step(w, 1), ("S",)),
    "step-back": Command(Message("Step back"), lambda w: _step(w, -1), ("Shift+S",)),
    **{
        str(page): Command(name, _go_to(page), (f"Ctrl+{number}",))
        for number, (page, name) in enumerate(PAGES.items(), 1)
    },
    "undo": Command(
        Message("Undo"), lambda w: w.store.history.undo(), ("Ctrl+Z",), lambda w: w.store.history.canUndo()
    ),
    "redo": Command(
        Message("Redo"),
        lambda w: w.store.history.redo(),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        lambda w: w.store.history.canRedo(),
    ),
    "paste": Command(Message("Paste logits or a table"), lambda w: w.exchange.paste(), ("Ctrl+V",)),
    "new": Command(
        Message("Start afresh"), lambda w: w.workspace.replace_with(Document(opening_scene())), ("Ctrl+N",)
    ),
    "open": Command(Message("Open…"), lambda w: w.exchange.ask_to_open(), ("Ctrl+O",)),
    "save": Command(Message("Save"), lambda w: w.workspace.save(), ("Ctrl+S",)),
    "save-as": Command(Message("Save as…"), lambda w: w.workspace.save_as(), ("Ctrl+Shift+S",)),
    "import": Command(
        Message("Import a table…"), lambda w: w.exchange.ask_to_open(tables_only=True), ("Ctrl+I",)
    ),
    "columns": Command(
        Message("Change the table's columns…"),
        lambda w: w.exchange.preview(w.exchange.last_table),
        (),
        lambda w: w.exchange.last_table,
    ),
    "copy-page": Command(
        Message("Copy the page as a picture"), lambda w: w.exchange.copy_figure(), ("Ctrl+Shift+C",)
    ),
    "save-page": Command(
        Message("Save the page as a figure…"), lambda w: w.exchange.save_figure(), ("Ctrl+E",)
    ),
    "points": Command(Message("Points as CSV…"), lambda w: w.exchange.save_points(), (), _trains),
    "history": Command(Message("Loss history as CSV…"), lambda w: w.exchange.save_history(), (), _trains),
    "linear-script": Command(
        Message("Linear model as a numpy script…"), lambda w: w.exchange.save_model("linear"), (), _trains
    ),
    "hidden-script": Command(
        Message("Network as a numpy script…"), lambda w: w.exchange.save_model("hidden"), (), _trains
    ),
    "add-scene": Command(Message("Add this as a scene"), _write_scene, ("Ctrl+M",)),
    "edit-lesson": Command(Message("Edit the lesson…"), lambda w: w.edit_lesson(), ("Ctrl+L",)),
    "slides": Command(
        Message("Save the lesson as PDF slides…"), lambda w: w.exchange.save_slides(), (), _in_lesson
    ),
    "answers": Command(
        Message("Save my answers as text…"), lambda w: w.exchange.save_answers(), (), _in_lesson
    ),
    "theme": Command(Message("Switch between light and dark"), lambda w: w.set_dark(not w.dark), ("Ctrl+D",)),
    "keys": Command(Message("List the keys"), lambda w: w.show_keys(), ("?", "F1")),
    "about": Command(Message("About Softmax Explorer"), lambda w: w.show_about()),
    "quit": Command(Message("Quit"), lambda w: w.close(), ("Ctrl+Q",)),
}


def add_commands(window: "Window", menu: QMenu, *names: str) -> None:
    """They form a section of the menu."""
    menu.addSeparator()
    for name in names:
        command = COMMANDS[name]
        action = menu.addAction(f"{say(command.label)}\t{command.key_names.partition(', ')[0]}")
        action.setEnabled(bool(command.available(window)))
        action.triggered.connect(partial(lambda name, *_: window.run(name), name))


def _fill_file(window: "Window", menu: QMenu) -> None:
    add_commands(window, menu, "new", "open")
    recent = menu.addMenu(tr("Open recent"))
    paths = {path: path.name for path in recent_files()} | (
        {previous_work(): tr("Previous work")} if previous_work().exists() else {}
    )
    for path, name in paths.items():
        add_option(recent, name, partial(window.attempt, partial(window.workspace.open, path)))
    recent.setEnabled(bool(paths))
    add_commands(window, menu, "save", "save-as")
    add_commands(window, menu, "undo", "redo")
    add_commands(window, menu, "paste", "import", "columns")
    add_commands(window, menu, "copy-page", "save-page")
    export = menu.addMenu(tr("Export"))
    for table in window.findChildren(NumberTable):
        if table.isVisible():
            window.exchange.add_table_options(export.addMenu(table.accessibleName()), table)
    add_commands(window, export, "points", "history", "linear-script", "hidden-script")
    add_commands(window, menu, "quit")


def _fill_view(window: "Window", menu: QMenu) -> None:
    for code, name in LANGUAGES.items():
        add_option(menu, name, partial(window.set_language, code), code == language())
    add_commands(window, menu, "theme", "present")
    add_commands(window, menu, "keys", "about")


def _fill_lessons(window: "Window", menu: QMenu) -> None:
    for name, title in LESSONS.items():
        add_option(menu, say(title), partial(window.workspace.open, name))
    fill_examples(window.store, menu.addMenu(tr("Examples")))
    add_commands(window, menu, "add-scene", "edit-lesson", "restore")
    add_commands(window, menu, "slides", "answers")


def fill_menu(window: "Window", name: str, menu: QMenu) -> None:
    {"file": _fill_file, "view": _fill_view, "lessons": _fill_lessons}[name](window, menu)
