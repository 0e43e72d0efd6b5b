"""A label keeps its own text, so that a changing number does not have the window laid out again."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAccessible

from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import group


class EventTypes(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.seen = set()
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        self.seen.add(event.type())
        return False


def test_a_new_text_is_painted_and_spoken_without_a_new_layout(qapp):
    label = Label(Look(), "0.408")
    holder = group(label)
    holder.show()
    qapp.processEvents()
    before = label.grab().toImage()
    events = EventTypes(holder)
    label.show_text("1.204")
    qapp.processEvents()
    assert QEvent.Type.UpdateRequest in events.seen
    assert QEvent.Type.LayoutRequest not in events.seen
    assert label.grab().toImage() != before
    assert QAccessible.queryAccessibleInterface(label).text(QAccessible.Text.Name) == "1.204"
    holder.close()
