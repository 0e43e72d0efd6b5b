"""A line of a card, with a name on the left and a changing number on the right."""

from PySide6.QtWidgets import QWidget

from explorer.text import Text
from explorer.ui.style.canvas import RIGHT
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import row


class NamedValue(QWidget):
    """A name, and its value in larger type. `object_name` is that of the value's label."""

    def __init__(self, look: Look, name: Text, object_name: str) -> None:
        super().__init__()
        self._value = Label(look, size=look.value, align=RIGHT, name=object_name)
        self.setLayout(row(small_print(look, name), (self._value, 1), gap=6))

    def show_text(self, text: Text) -> None:
        self._value.show_text(text)
