"""Ticking the columns of a table that the models will read."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from explorer.messages import Message
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, row


class FeatureList(QWidget):
    # The columns' indices, "all", or None for the usual two.
    chosen = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName(look.tr("Features"))
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(lambda _: self.chosen.emit(self._ticked()))
        self._columns: Mapping[int, str] = {}
        everything = Button(
            look, Message("All"), lambda: self.chosen.emit("all"), Message("Use all the features"), 28
        )
        two = Button(look, Message("Two"), lambda: self.chosen.emit(None), Message("Use two features"), 28)
        self.setLayout(
            column(
                control_label(look, Message("Features to learn from")),
                row(everything, two, gap=4),
                self.list,
                gap=4,
            )
        )
        self.setFixedWidth(look.px(200))

    def show_columns(self, columns: Mapping[int, str], ticked: Collection[int]) -> None:
        self.list.blockSignals(True)
        if columns != self._columns:
            self._columns = columns
            self.list.clear()
            self.list.addItems(list(columns.values()))
        for place, index in enumerate(columns):
            self.list.item(place).setCheckState(
                Qt.CheckState.Checked if index in ticked else Qt.CheckState.Unchecked
            )
        self.list.blockSignals(False)

    def _ticked(self) -> tuple[int, ...]:
        states = (self.list.item(place).checkState() for place in range(self.list.count()))
        return tuple(
            k for k, state in zip(self._columns, states, strict=True) if state == Qt.CheckState.Checked
        )
