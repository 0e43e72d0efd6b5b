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
from explorer.ui.files.shelf import (
    count_of_points,
    earlier_editions,
    previous_work,
    shelved_points,
    shelved_work,
)
from explorer.ui.shell.commands import COMMANDS, run_command
from explorer.ui.shell.frame import Frame
from explorer.ui.style.fonts import chinese_family
from explorer.ui.widgets.buttons import add_option

_SEED_BITS = 32


def add_commands(window: Frame, menu: QMenu, *names: str) -> None:
    """Add a section to a menu, with an entry for each of the named commands."""
    menu.addSeparator()
    for name in names:
        _add_command(window, menu, name)


def _add_command(window: Frame, menu: QMenu, name: str) -> None:
    command = COMMANDS[name]
    key = command.key_names[0] if command.keys else ""
    # Qt shows what follows a tab in the column for shortcuts.
    action = menu.addAction(f"{window.look.say(command.label)}\t{key}")
    action.setEnabled(command.available(window))
    action.triggered.connect(lambda: run_command(window, name))


def _fill_file(window: Frame, menu: QMenu) -> None:
    add_commands(window, menu, "new", "open")
    _fill_recent(window, menu.addMenu(window.look.tr("Open recent")))
    if abandoned():
        add_commands(window, menu, "recover", "save", "save-as", "students-copy")
    else:
        add_commands(window, menu, "save", "save-as", "students-copy")
    add_commands(window, menu, "undo", "redo")
    add_commands(window, menu, "paste", "import", "columns")
    add_commands(window, menu, "copy-page", "save-page")
    _fill_export(window, menu.addMenu(window.look.tr("Export")))
    add_commands(window, menu, "quit")


def _fill_recent(window: Frame, menu: QMenu) -> None:
    """List the files that were open lately, and then the work that the app has set aside."""
    tr = window.look.tr
    names = {path: path.name for path in recent_files()}
    for path in shelved_points():
        count = count_of_points(path)
        names[path] = tr("{count} points, set aside at {time}", count=count, time=_time_written(path))
    for path in shelved_work():
        names[path] = tr("Work set aside at {time}", time=_time_written(path))
    for path in earlier_editions():
        names[path] = tr("Work on a lesson that was rewritten, kept at {time}", time=_time_written(path))
    if previous_work().exists():
        names[previous_work()] = tr("Previous work")
    for path, name in names.items():
        add_option(menu, name, partial(_open_file, window, path))
    menu.setEnabled(bool(names))


def _time_written(path: Path) -> str:
    return QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime)).toString("yyyy-MM-dd HH:mm:ss")


def _open_file(window: Frame, path: Path) -> None:
    window.finish_typing()
    window.attempt(partial(window.workspace.open, path))


def _fill_export(window: Frame, menu: QMenu) -> None:
    add_commands(window, menu, "points", "history", "linear-script", "hidden-script")
    scripts = menu.addMenu(window.look.tr("Training script"))
    add_commands(window, scripts, "numpy-training", "torch-training")
    add_commands(window, menu, "slides", "markdown", "moodle")


def _fill_view(window: Frame, menu: QMenu) -> None:
    for code in LANGUAGES:
        is_chosen = code == window.language.code
        add_option(menu, _language_name(code), partial(window.set_language, code), is_chosen)
    add_commands(window, menu, "theme", "present")
    glides = window.player.glides
    add_option(menu, window.look.tr("Let changes glide"), partial(window.set_motion, not glides), glides)
    add_commands(window, menu, "next-view", "previous-view")
    add_commands(window, menu, "keys", "about")


def _language_name(code: str) -> str:
    """A language's name for itself, or its English name if no font could show that."""
    if code == "zh" and not chinese_family():
        return "Chinese (no font is installed)"
    return LANGUAGES[code]


def _fill_lessons(window: Frame, menu: QMenu) -> None:
    """List what a learner needs. What an author needs is one step further, in a menu of its own."""
    add_commands(window, menu, *LESSONS)
    _fill_practice(window, menu.addMenu(window.look.tr("Practice")))
    fill_examples(window.store, window.look, menu.addMenu(window.look.tr("Examples")))
    add_commands(window, menu, "glossary", "formulas", "notebook")
    in_a_lesson = ["overview", "explore", "restore", "start-again"]
    if window.store.document.progress.restart.since:
        in_a_lesson.append("answers-back")
    add_commands(window, menu, *in_a_lesson, "answers", "close-lesson")
    menu.addSeparator()
    _fill_for_teachers(window, menu.addMenu(window.look.tr("For teachers")))


def _fill_for_teachers(window: Frame, menu: QMenu) -> None:
    add_commands(window, menu, "add-scene", "edit-lesson", "copy-markdown")
    add_commands(window, menu, "console")
    add_commands(window, menu, "students-copy", "slides", "markdown")
    add_commands(window, menu, "moodle", "moodle-practice")


def _fill_practice(window: Frame, menu: QMenu) -> None:
    add_option(menu, window.look.tr("Every kind in turn"), partial(_practise, window, ""))
    for kind, scene in kinds().items():
        add_option(menu, window.look.say(scene.title), partial(_practise, window, kind))


def _practise(window: Frame, kind: str) -> None:
    """Begin to practise with new random numbers. An empty kind means every kind in turn."""
    window.finish_typing()
    practice = Practice(seed=secrets.randbits(_SEED_BITS), kind=kind)
    window.workspace.replace_with(practising(practice))


# The function that fills each menu, by the menu's title.
MENUS = {Message("File"): _fill_file, Message("View"): _fill_view, Message("Lessons"): _fill_lessons}
