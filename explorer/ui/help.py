"""The list of keys, and the About box."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QWidget

from explorer import __version__
from explorer.data.builtin import REAL_SETS
from explorer.resources import ASSETS
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.label import Label, caption
from explorer.ui.controls.layout import column, padded, row
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import LEFT
from explorer.ui.language import say, tr
from explorer.ui.theme import look, px


def app_icon() -> QIcon:
    return QIcon(str(ASSETS / "icon.svg"))


def _open(parent: QWidget, title: str, content: QLayout, width: int, height: int) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(padded(column((content, 1), row(None, Button(tr("Close"), dialog.accept))), 20, 16))
    dialog.resize(px(width), px(height))
    dialog.open()


def show_keys(parent: QWidget, commands: Iterable[tuple[str, str]]) -> None:
    keys = [
        *commands,
        ("← ↑ → ↓", tr("Move the probe, or choose a cell or a unit")),
        ("Shift + ← ↑ → ↓", tr("Pan a map")),
        ("+  −  0", tr("Zoom a map in, out, or to fit")),
        ("Enter", tr("Edit a cell, or paint at the probe")),
    ]
    half, tables = (len(keys) + 1) // 2, []
    for part in (keys[:half], keys[half:]):
        table = NumberTable(tr("Keys"), header_lines=0, size=look().small)
        table.show_columns(
            [
                Column("", [Cell(key, bold=True) for key, _ in part], 2, LEFT),
                Column("", [Cell(text) for _, text in part], 3.4, LEFT),
            ]
        )
        tables.append(table)
    _open(parent, tr("Keys"), row(*tables, gap=20), 1100, 580)


def show_about(parent: QWidget) -> None:
    icon = QLabel()
    icon.setPixmap(app_icon().pixmap(px(96)))
    lines = [
        tr("See softmax, cross-entropy and decision boundaries respond as you change them."),
        *(say(real.credit) for real in REAL_SETS.values()),
        tr("Built with PySide6, pyqtgraph and numpy. The translations are model-written."),
    ]
    words = column(
        Label(f"Softmax Explorer {__version__}", look().key, bold=True), *map(caption, lines), gap=6
    )
    _open(parent, tr("About Softmax Explorer"), row(icon, (words, 1), gap=20), 860, 240)
