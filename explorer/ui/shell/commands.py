"""One table of commands, from which come the menus, the shortcuts and the list of keys."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from explorer.lessons.library import LESSONS
from explorer.messages import Message
from explorer.topics.registry import PAGES, TOPICS
from explorer.ui.files.shelf import shelved_points
from explorer.ui.lessons import clicker
from explorer.ui.shell import actions
from explorer.ui.shell.frame import Frame
from explorer.ui.shell.help import show_about, show_keys
from explorer.values import Record, replace


class Command(Record, frozen=True):
    """One thing that a person can ask of the window, by a menu, a key or a button."""

    label: Message
    run: Callable[[Frame], object]
    # Its shortcuts, in Qt's spelling. A menu shows the first.
    keys: tuple[str, ...] = ()
    available: Callable[[Frame], bool] = lambda _: True
    # Whether it changes only the look, so that a half-typed number may stay half typed.
    keeps_typing: bool = False
    # Whether a moving number is first put at its goal. A file or a picture holds how things end.
    finishes_animation: bool = False

    @property
    def key_names(self) -> list[str]:
        """Its shortcuts as this system writes them."""
        return [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys]


def _list_keys(window: Frame) -> None:
    with_keys = [command for command in COMMANDS.values() if command.keys]
    show_keys(window, [(", ".join(command.key_names), command.label) for command in with_keys])


def _opening_lesson(name: str) -> Command:
    return Command(LESSONS[name], lambda window: window.workspace.open(name))


_LESSON_COMMANDS = {
    "next": Command(Message("Next click or scene"), partial(actions.click, by=1), keys=("PgDown",)),
    "previous": Command(Message("Back one click"), partial(actions.click, by=-1), keys=("PgUp",)),
    "beginning": Command(
        Message("Go to the first scene"),
        lambda window: clicker.to_the_beginning(window.player),
        keys=("Home",),
        available=actions.is_in_lesson,
    ),
    "restore": Command(
        Message("Restore this scene"),
        lambda window: clicker.restore(window.player),
        keys=("R",),
        available=actions.is_in_lesson,
    ),
    "explore": Command(
        Message("Take a question: explore these numbers"),
        actions.explore_or_resume,
        keys=("Q",),
        available=lambda window: actions.is_in_lesson(window) and not window.store.editing,
    ),
    "resume": Command(Message("Back to the lesson"), lambda window: clicker.resume(window.player)),
    "present": Command(
        Message("Present"),
        lambda window: window.present(True),
        keys=("F5", "Shift+F5"),
        available=lambda window: not window.presenting,
        keeps_typing=True,
    ),
    "blank": Command(Message("Blank the screen"), lambda window: window.toggle_blank(), keys=("B", ".")),
    "leave": Command(
        Message("Close what is open, or stop presenting"), lambda window: window.escape(), keys=("Esc",)
    ),
    "stop-presenting": Command(Message("Leave (Esc)"), lambda window: window.present(False)),
    "overview": Command(
        Message("Go to a scene"), actions.open_overview, keys=("O",), available=actions.is_in_lesson
    ),
    "console": Command(
        Message("Speaker notes"),
        lambda window: window.open_console(),
        keys=("N",),
        available=actions.is_in_lesson,
    ),
    **{name: _opening_lesson(name) for name in LESSONS},
    "glossary": Command(Message("Glossary"), actions.open_glossary, keys=("G",)),
    "formulas": Command(Message("Formula sheet"), actions.open_formula_sheet),
    "notebook": Command(
        Message("Write the digit reader in numpy…"), lambda window: window.files.save_notebook()
    ),
    "swap-screens": Command(Message("Swap the screens"), lambda window: window.swap_screens()),
    "start-again": Command(
        Message("Start the lesson again…"), actions.start_lesson_again, available=actions.is_in_lesson
    ),
    "answers-back": Command(Message("Bring back my earlier answers"), actions.bring_answers_back),
    "close-lesson": Command(
        Message("Close the lesson"), actions.start_afresh, available=actions.is_in_lesson
    ),
}

_PLAY_COMMANDS = {
    "play": Command(
        Message("Play or pause"), actions.play_or_pause, keys=("P",), available=actions.page_trains
    ),
    "step": Command(Message("Step"), partial(actions.step, by=1), keys=("S",)),
    "step-back": Command(Message("Step back"), partial(actions.step, by=-1), keys=("Shift+S",)),
}

# The command that shows a page has that page's id for its name.
_PAGE_COMMANDS = {
    page: Command(TOPICS[page].title, partial(actions.show_page, page=page), keys=(f"Ctrl+{number}",))
    for number, page in enumerate(PAGES, 1)
}

_VIEW_COMMANDS = {
    "next-view": Command(Message("Next view"), partial(actions.turn_view, by=1), keys=("Ctrl+PgDown",)),
    "previous-view": Command(
        Message("Previous view"), partial(actions.turn_view, by=-1), keys=("Ctrl+PgUp",)
    ),
}

_EDIT_COMMANDS = {
    "undo": Command(
        Message("Undo"),
        lambda window: window.store.undo(),
        keys=("Ctrl+Z",),
        available=lambda window: window.store.history.can_undo,
    ),
    "redo": Command(
        Message("Redo"),
        lambda window: window.store.redo(),
        keys=("Ctrl+Shift+Z", "Ctrl+Y"),
        available=lambda window: window.store.history.can_redo,
    ),
    "paste": Command(
        Message("Paste logits or a table"), lambda window: window.files.paste(), keys=("Ctrl+V",)
    ),
}

_FILE_COMMANDS = {
    "new": Command(Message("Start afresh"), actions.start_afresh, keys=("Ctrl+N",)),
    "open": Command(Message("Open…"), lambda window: window.files.ask_to_open(), keys=("Ctrl+O",)),
    "recover": Command(Message("Recover unsaved work"), lambda window: window.workspace.recover()),
    "points-back": Command(
        Message("Bring them back"), actions.bring_points_back, available=lambda _: bool(shelved_points())
    ),
    "save": Command(
        Message("Save"), lambda window: window.workspace.save(), keys=("Ctrl+S",), finishes_animation=True
    ),
    "save-as": Command(
        Message("Save as…"),
        lambda window: window.workspace.save_as(),
        keys=("Ctrl+Shift+S",),
        finishes_animation=True,
    ),
    "import": Command(
        Message("Import a table…"),
        lambda window: window.files.ask_to_open(tables_only=True),
        keys=("Ctrl+I",),
    ),
    "columns": Command(
        Message("Change the table's columns…"),
        lambda window: window.files.preview(window.files.last_table),
        available=lambda window: window.files.last_table is not None,
    ),
}

_EXPORT_COMMANDS = {
    "copy-page": Command(
        Message("Copy the page as a picture"),
        lambda window: window.files.copy_figure(),
        keys=("Ctrl+Shift+C",),
        finishes_animation=True,
    ),
    "save-page": Command(
        Message("Save the page as a figure…"),
        lambda window: window.files.save_figure(),
        keys=("Ctrl+E",),
        finishes_animation=True,
    ),
    "points": Command(
        Message("Points as CSV…"), lambda window: window.files.save_points(), available=actions.page_trains
    ),
    "history": Command(
        Message("Loss history as CSV…"),
        lambda window: window.files.save_history(),
        available=actions.page_trains,
    ),
    "linear-script": Command(
        Message("Linear model as a numpy script…"),
        lambda window: window.files.save_model("linear"),
        available=actions.page_trains,
    ),
    "hidden-script": Command(
        Message("Network as a numpy script…"),
        lambda window: window.files.save_model("hidden"),
        available=actions.page_trains,
    ),
    "numpy-training": Command(
        Message("In plain numpy…"),
        lambda window: window.files.save_training_script("numpy"),
        available=actions.page_trains,
    ),
    "torch-training": Command(
        Message("In PyTorch…"),
        lambda window: window.files.save_training_script("torch"),
        available=actions.page_trains,
    ),
}

_AUTHORING_COMMANDS = {
    "add-scene": Command(Message("Add this as a scene"), actions.add_scene, keys=("Ctrl+M",)),
    "edit-lesson": Command(Message("Write or edit a lesson…"), actions.toggle_editor, keys=("Ctrl+L",)),
    "students-copy": Command(
        Message("Save a copy for students…"),
        lambda window: window.workspace.save_copy_for_students(),
        available=actions.is_in_lesson,
    ),
    "slides": Command(
        Message("Save the lesson as PDF slides…"),
        lambda window: window.files.save_slides(),
        available=actions.is_in_lesson,
    ),
    "copy-markdown": Command(
        Message("Copy as Markdown"),
        lambda window: window.files.copy_markdown(),
        keys=("Ctrl+Shift+K",),
        finishes_animation=True,
    ),
    "markdown": Command(
        Message("Export as Markdown…"),
        lambda window: window.files.save_markdown(),
        available=actions.is_in_lesson,
    ),
    "moodle": Command(
        Message("Export the questions for Moodle…"),
        lambda window: window.files.save_questions(),
        available=actions.is_in_lesson,
    ),
    "moodle-practice": Command(
        Message("Export Practice problems for Moodle…"), lambda window: window.files.save_practice()
    ),
    "answers": Command(
        Message("Save my answers as text…"),
        lambda window: window.files.save_answers(),
        available=actions.is_in_lesson,
    ),
}

_APP_COMMANDS = {
    "theme": Command(
        Message("Switch between light and dark"),
        lambda window: window.set_dark(not window.dark),
        keys=("Ctrl+D",),
        keeps_typing=True,
    ),
    "keys": Command(Message("List the keys"), _list_keys, keys=("?", "F1")),
    "about": Command(Message("About Softmax Explorer"), show_about),
    "quit": Command(Message("Quit"), lambda window: window.close(), keys=("Ctrl+Q",)),
}

# The list of keys shows the commands in this order.
_EVERYWHERE: dict[str, Command] = {
    **_LESSON_COMMANDS,
    **_PLAY_COMMANDS,
    **_PAGE_COMMANDS,
    **_VIEW_COMMANDS,
    **_EDIT_COMMANDS,
    **_FILE_COMMANDS,
    **_EXPORT_COMMANDS,
    **_AUTHORING_COMMANDS,
    **_APP_COMMANDS,
}

# On macOS, Qt's Ctrl is Cmd, and its Meta is Control. The system has its own meanings for some keys.
_ON_MACOS = {
    "add-scene": replace(_EVERYWHERE["add-scene"], keys=("Ctrl+Shift+M",)),
    "present": replace(_EVERYWHERE["present"], keys=("Ctrl+Meta+F", *_EVERYWHERE["present"].keys)),
    "quit": replace(_EVERYWHERE["quit"], keys=("Ctrl+Q", "Ctrl+W")),
    "minimise": Command(Message("Minimise"), lambda window: window.showMinimized(), keys=("Ctrl+M",)),
}


def commands_on(platform: str) -> dict[str, Command]:
    """The commands by name, with the keys that they have on a system such as "darwin" or "win32"."""
    if platform == "darwin":
        return _EVERYWHERE | _ON_MACOS
    return _EVERYWHERE


COMMANDS = commands_on(sys.platform)


def run_command(window: Frame, name: str) -> None:
    """Run the command of this name, if it is available now."""
    command = COMMANDS[name]
    if not command.keeps_typing:
        window.finish_typing()
    if command.finishes_animation:
        window.player.animator.finish()
    if command.available(window):
        window.attempt(partial(command.run, window))
