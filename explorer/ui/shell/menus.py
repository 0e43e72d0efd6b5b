"""The window's menus, filled from the commands each time that they open."""

import secrets
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QMenu

from explorer.lessons.document import Practice
from explorer.lessons.library import LESSONS
from explorer.lessons.practice import kinds, practising
from explorer.messages import Message
from explorer.text import LANGUAGES
from explorer.ui.cards.toolbar import fill_examples
from explorer.ui.files.autosave import abandoned
from explorer.ui.files.recent import recent_files
from explorer.ui.files.shelf import count_of_points, previous_work, shelved_points, shelved_words
from explorer.ui.shell.commands import COMMANDS, run_command
from explorer.ui.shell.frame import Frame
from explorer.ui.style.fonts import chinese_family
from explorer.ui.widgets.buttons import add_option


def add_commands(window: Frame, menu: QMenu, *names: str) -> None:
    """They form a section of the menu."""
    menu.addSeparator()
    for name in names:
        command = COMMANDS[name]
        action = menu.addAction(f"{window.look.say(command.label)}\t{command.key_names.partition(', ')[0]}")
        action.setEnabled(bool(command.available(window)))
        action.triggered.connect(partial(lambda name, *_: run_command(window, name), name))


def _open(window: Frame, source: Path) -> None:
    window.finish_typing()
    window.attempt(partial(window.workspace.open, source))


def _practise(window: Frame, kind: str) -> None:
    window.finish_typing()
    window.workspace.replace_with(practising(Practice(secrets.randbits(32), kind)))


def _time_written(path: Path) -> str:
    return QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime)).toString("yyyy-MM-dd HH:mm:ss")


def _fill_file(window: Frame, menu: QMenu) -> None:
    tr = window.look.tr
    add_commands(window, menu, "new", "open")
    recent, paths = menu.addMenu(tr("Open recent")), {path: path.name for path in recent_files()}
    for path in shelved_points():
        count = count_of_points(path)
        paths[path] = tr("{count} points, set aside at {time}", count=count, time=_time_written(path))
    for path in shelved_words():
        paths[path] = tr("Work set aside at {time}", time=_time_written(path))
    if previous_work().exists():
        paths[previous_work()] = tr("Previous work")
    for path, name in paths.items():
        add_option(recent, name, partial(_open, window, path))
    recent.setEnabled(bool(paths))
    add_commands(window, menu, *["recover"] * bool(abandoned()), "save", "save-as", "students-copy")
    add_commands(window, menu, "undo", "redo")
    add_commands(window, menu, "paste", "import", "columns")
    add_commands(window, menu, "copy-page", "save-page")
    export = menu.addMenu(tr("Export"))
    add_commands(window, export, "points", "history", "linear-script", "hidden-script")
    add_commands(window, export.addMenu(tr("Training script")), "numpy-training", "torch-training")
    add_commands(window, export, "slides")
    add_commands(window, menu, "quit")


def _fill_view(window: Frame, menu: QMenu) -> None:
    for code, name in LANGUAGES.items():
        name = name if code != "zh" or chinese_family() else "Chinese (no font is installed)"
        add_option(menu, name, partial(window.set_language, code), code == window.language.code)
    add_commands(window, menu, "theme", "present")
    add_option(
        menu,
        window.look.tr("Let changes glide"),
        partial(window.set_motion, not window.player.glides),
        window.player.glides,
    )
    add_commands(window, menu, "next-view", "previous-view")
    add_commands(window, menu, "keys", "about")


def _fill_lessons(window: Frame, menu: QMenu) -> None:
    add_commands(window, menu, *LESSONS)
    practice = menu.addMenu(window.look.tr("Practice"))
    add_option(practice, window.look.tr("Every kind in turn"), partial(_practise, window, ""))
    for kind, scene in kinds().items():
        add_option(practice, window.look.say(scene.title), partial(_practise, window, kind))
    fill_examples(window.store, window.look, menu.addMenu(window.look.tr("Examples")))
    add_commands(window, menu, "glossary")
    add_commands(window, menu, "overview", "console", "restore", "start-again", "close-lesson")
    add_commands(window, menu, "add-scene", "edit-lesson", "students-copy")
    add_commands(window, menu, "slides", "answers")


MENUS = {Message("File"): _fill_file, Message("View"): _fill_view, Message("Lessons"): _fill_lessons}
