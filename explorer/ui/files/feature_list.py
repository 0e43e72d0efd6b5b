"""The list in which a person ticks the columns that the models will learn from."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from explorer.messages import Message
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, row

_WIDTH = 200
_BUTTON_HEIGHT = 28


class FeatureList(QWidget):
    """A tick box for each column that could be a feature, and buttons for all of them or the usual two."""

    # It carries the ticked columns' indices, or "all", or None for the usual two.
    chosen = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._names: Mapping[int, str] = {}
        self.list = QListWidget()
        self.list.setAccessibleName(look.tr("Features"))
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(lambda _: self.chosen.emit(self._ticked()))
        title = control_label(look, Message("Features to learn from"))
        use_all = Button(
            look, Message("All"), self._choose_all, Message("Use all the features"), _BUTTON_HEIGHT
        )
        use_two = Button(look, Message("Two"), self._choose_two, Message("Use two features"), _BUTTON_HEIGHT)
        self.setLayout(column(title, row(use_all, use_two, gap=4), self.list, gap=4))
        self.setFixedWidth(look.px(_WIDTH))

    def show_columns(self, names: Mapping[int, str], ticked: Collection[int]) -> None:
        """List the columns, whose `names` are given by index, and tick some of them."""
        with QSignalBlocker(self.list):
            if names != self._names:
                self._names = names
                self.list.clear()
                self.list.addItems(list(names.values()))
            for place, index in enumerate(names):
                state = Qt.CheckState.Checked if index in ticked else Qt.CheckState.Unchecked
                self.list.item(place).setCheckState(state)

    def _choose_all(self) -> None:
        self.chosen.emit("all")

    def _choose_two(self) -> None:
        self.chosen.emit(None)

    def _ticked(self) -> tuple[int, ...]:
        """The indices of the ticked columns."""
        return tuple(
            index
            for place, index in enumerate(self._names)
            if self.list.item(place).checkState() == Qt.CheckState.Checked
        )
