"""The list of keys, and the About box."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QPlainTextEdit

from explorer.data.builtin import REAL_SETS
from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.text import Text
from explorer.topics.registry import TOPICS
from explorer.ui.style.canvas import LEFT
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, caption
from explorer.ui.widgets.layout import column, padded, row
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.ui.widgets.table import Cell, Column, NumberTable
from explorer.version import __version__

# These dialogs' sizes are for a window of 1280x720.
_LARGE_DIALOG = QSize(1160, 600)
_ABOUT_DIALOG = QSize(960, 390)
_LICENCE_DIVIDER = "\n" + "─" * 40 + "\n\n"
# The keys that controls take for themselves, and that are therefore no commands.
_CONTROL_KEYS = (
    ("← ↑ → ↓", Message("Move a handle or the selected point, or choose a cell or a unit")),
    ("Shift + ← ↑ → ↓", Message("Pan a map or a curve")),
    ("+  −  0", Message("Zoom a map or a curve in, out, or to fit")),
    ("T,  C", Message("On the pad: a test digit, or clear")),
    ("Enter", Message("Edit a cell, or paint at the selected point")),
)


def app_icon() -> QIcon:
    return QIcon(str(ASSETS / "icon.svg"))


def _open_dialog(parent: StyledWindow, title: Text, content: QLayout, size: QSize, *buttons: Button) -> None:
    """Open a dialog that shows some content above these buttons and a Close button."""
    look = parent.look
    dialog = QDialog(parent)
    dialog.setWindowTitle(look.say(title))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = Button(look, Message("Close"), dialog.accept)
    dialog.setLayout(padded(column((content, 1), row(*buttons, None, close)), across=20, down=16))
    dialog.resize(look.px(size.width()), look.px(size.height()))
    dialog.open()


def show_keys(parent: StyledWindow, command_keys: Iterable[tuple[str, Text]]) -> None:
    """Open the list of keys, in two tables. Each command comes as its keys' names and its label."""
    keys = [*command_keys, *_CONTROL_KEYS]
    half = math.ceil(len(keys) / 2)
    tables = row(_key_table(parent.look, keys[:half]), _key_table(parent.look, keys[half:]), gap=20)
    _open_dialog(parent, Message("Keys"), tables, _LARGE_DIALOG)


def _key_table(look: Look, keys: list[tuple[str, Text]]) -> NumberTable:
    names = [Cell(name, bold=True) for name, _ in keys]
    meanings = [Cell(meaning) for _, meaning in keys]
    table = NumberTable(look, Message("Keys"), header_lines=0, size=look.small)
    table.show_columns([Column("", names, 2, LEFT), Column("", meanings, 3.4, LEFT)])
    return table


def show_about(parent: StyledWindow) -> None:
    """Open the About box, with the version, the credits and a way to the licences."""
    look = parent.look
    icon = QLabel()
    icon.setPixmap(app_icon().pixmap(look.px(96)))
    lines = [
        Message("See softmax, cross-entropy and decision boundaries respond as you change them."),
        Message("Code and lessons are under the MIT licence: you may copy, change and hand them out."),
        *(look.say(real_set.credit) for real_set in REAL_SETS.values()),
        *(credit for topic in TOPICS.values() for credit in topic.credits),
        Message("Built with PySide6, pyqtgraph and numpy. The translations are model-written."),
        Message("Qt and PySide6 are used under the LGPL, version 3. Their source is at download.qt.io."),
    ]
    title = Label(look, f"Softmax Explorer {__version__}", look.key, bold=True)
    words = column(title, *(caption(look, line) for line in lines), gap=6)
    licences = Button(look, Message("Licences"), lambda: _show_licences(parent))
    content = row(icon, (words, 1), gap=20)
    _open_dialog(parent, Message("About Softmax Explorer"), content, _ABOUT_DIALOG, licences)


def _show_licences(parent: StyledWindow) -> None:
    folder = ASSETS / "licences"
    files = (folder / "NOTICE.txt", ASSETS.parent / "LICENSE", *sorted(folder.glob("*-*.txt")))
    text = _LICENCE_DIVIDER.join(file.read_text("utf-8") for file in files)
    box = QPlainTextEdit(text, readOnly=True)
    box.setAccessibleName(parent.look.tr("Licences"))
    _open_dialog(parent, Message("Licences"), row((box, 1)), _LARGE_DIALOG)
