"""The smaller widgets in the preview of a table."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem, QWidget

from explorer.data.tables.column import Column
from explorer.data.tables.sources import ENCODINGS
from explorer.data.tables.table import Table
from explorer.messages import Message
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, row

_ROWS_SHOWN = 50
_COLUMNS_SHOWN = 40
_LONGEST_NAME = 60
_LONGEST_CELL = 100
# A beginner knows which language a file is in, but not the name of its encoding.
_ENCODING_LANGUAGES: dict[str, str] = {
    "utf-8": "Unicode",
    "cp1252": Message("Western European"),
    "gb2312": Message("Simplified Chinese"),
    "gb18030": Message("Chinese, with rare characters"),
    "big5": Message("Traditional Chinese"),
    "shift_jis": Message("Japanese"),
    "cp1250": Message("Central European"),
    "cp1251": Message("Cyrillic"),
    "mac_roman": Message("Western European"),
    "cp850": Message("Western European"),
    "utf-16le": "Unicode",
    "utf-16be": "Unicode",
    "utf-32": "Unicode",
}


def shown_name(look: Look, column: Column) -> str:
    """A column's name, translated if the app made it up, and cut to a length that a list can hold."""
    return look.say(column.name)[:_LONGEST_NAME]


class DropDown(QComboBox):
    """A drop-down list that stays narrow, and that the wheel turns only when it has the focus."""

    def __init__(self, name: str, characters: int) -> None:
        super().__init__(minimumContentsLength=characters)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)


class OptionBox(QWidget):
    """A drop-down list of options with its name beside it."""

    # It carries the value of the option that a person picked.
    picked = Signal(object)

    def __init__(self, look: Look, name: str, characters: int = 8) -> None:
        super().__init__()
        self._look = look
        label = control_label(look, name)
        # When room is short the list gives way, so that its name stays readable.
        label.setMinimumWidth(label.sizeHint().width())
        self.box = DropDown(look.say(name), characters)
        self.box.activated.connect(lambda _: self.picked.emit(self.box.currentData()))
        self.setLayout(row(label, (self.box, 1), gap=6))

    def show_options(self, names: Mapping[int, str] | Mapping[str, str], current: int | str | None) -> None:
        """List the options, whose `names` are given by value, and select the `current` one, if any."""
        self.box.clear()
        for value, name in names.items():
            self.box.addItem(self._look.say(name), value)
        self.box.setCurrentIndex(self.box.findData(current))


class QuestionBanner(Plate):
    """A strip that asks a person about something that the reader had to guess."""

    def __init__(self, look: Look, name: str) -> None:
        label = Label(look, size=look.control, bold=True, lines=2, name=name)
        super().__init__(look, row(label), down=4)
        self.label = label
        self.hide()

    def ask(self, question: Message | None) -> None:
        """Show the question, or hide the strip if there is none."""
        self.label.show_text(question or "")
        self.setVisible(question is not None)


class FirstRows(QTableWidget):
    """The top left corner of a table, with each row's line number."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.setAccessibleName(look.tr("Preview"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)

    def show_table(self, table: Table | None) -> None:
        if table is None:
            self.setColumnCount(0)
            self.setRowCount(0)
            return
        columns = table.columns[:_COLUMNS_SHOWN]
        lines = table.lines[:_ROWS_SHOWN]
        self.setColumnCount(len(columns))
        self.setRowCount(len(lines))
        self.setHorizontalHeaderLabels([shown_name(self._look, column) for column in columns])
        self.setVerticalHeaderLabels([str(line) for line in lines])
        for column in columns:
            for place, cell in enumerate(column.cells[:_ROWS_SHOWN]):
                self.setItem(place, column.index, QTableWidgetItem(cell[:_LONGEST_CELL]))
        self.resizeColumnsToContents()


def encoding_names() -> dict[str, str]:
    """What the list calls each encoding. The system's own may be one that has no language here."""
    names: dict[str, str] = {
        encoding: Message("{language} ({encoding})", language=language, encoding=encoding)
        for encoding, language in _ENCODING_LANGUAGES.items()
    }
    for encoding in ENCODINGS:
        names.setdefault(encoding, encoding)
    return names
