"""The list of keys, and the About box."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QPlainTextEdit

from explorer.data.builtin import REAL_SETS
from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.text import Text
from explorer.topics.registry import TOPICS
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, caption
from explorer.ui.widgets.layout import column, padded, row
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.ui.widgets.table import Cell, Column, NumberTable
from explorer.version import __version__


def app_icon() -> QIcon:
    return QIcon(str(ASSETS / "icon.svg"))


def _open(
    parent: StyledWindow, title: Text, content: QLayout, width: int, height: int, *buttons: Button
) -> None:
    look = parent.look
    dialog = QDialog(parent)
    dialog.setWindowTitle(look.say(title))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = Button(look, Message("Close"), dialog.accept)
    dialog.setLayout(padded(column((content, 1), row(*buttons, None, close)), 20, 16))
    dialog.resize(look.px(width), look.px(height))
    dialog.open()


def show_keys(parent: StyledWindow, commands: Iterable[tuple[str, Text]]) -> None:
    look = parent.look
    keys = [
        *commands,
        ("← ↑ → ↓", Message("Move a handle or the ring, or choose a cell or a unit")),
        ("Shift + ← ↑ → ↓", Message("Pan a map")),
        ("+  −  0", Message("Zoom a map in, out, or to fit")),
        ("T,  C", Message("On the pad: a test digit, or clear")),
        ("Enter", Message("Edit a cell, or paint at the ring")),
    ]
    half, tables = (len(keys) + 1) // 2, []
    for part in (keys[:half], keys[half:]):
        table = NumberTable(look, Message("Keys"), header_lines=0, size=look.small)
        table.show_columns(
            [
                Column("", [Cell(key, bold=True) for key, _ in part], 2, LEFT),
                Column("", [Cell(text) for _, text in part], 3.4, LEFT),
            ]
        )
        tables.append(table)
    _open(parent, Message("Keys"), row(*tables, gap=20), 1160, 600)


def show_about(parent: StyledWindow) -> None:
    look = parent.look
    icon = QLabel()
    icon.setPixmap(app_icon().pixmap(look.px(96)))
    lines = [
        Message("See softmax, cross-entropy and decision boundaries respond as you change them."),
        Message("Code and lessons are under the MIT licence: you may copy, change and hand them out."),
        *(look.say(real.credit) for real in REAL_SETS.values()),
        *(credit for topic in TOPICS.values() for credit in topic.credits),
        Message("Built with PySide6, pyqtgraph and numpy. The translations are model-written."),
        Message("Qt and PySide6 are used under the LGPL, version 3. Their source is at download.qt.io."),
    ]
    words = column(
        Label(look, f"Softmax Explorer {__version__}", look.key, bold=True),
        *(caption(look, line) for line in lines),
        gap=6,
    )
    licences = Button(look, Message("Licences"), lambda: _show_licences(parent))
    _open(parent, Message("About Softmax Explorer"), row(icon, (words, 1), gap=20), 960, 390, licences)


def _show_licences(parent: StyledWindow) -> None:
    folder = ASSETS / "licences"
    files = (folder / "NOTICE.txt", ASSETS.parent / "LICENSE", *sorted(folder.glob("*-*.txt")))
    text = QPlainTextEdit(f"\n{'─' * 40}\n\n".join(file.read_text("utf-8") for file in files), readOnly=True)
    text.setAccessibleName(parent.look.tr("Licences"))
    _open(parent, Message("Licences"), row((text, 1)), 1160, 600)
