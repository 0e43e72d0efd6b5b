"""The glossary's window."""

from PySide6.QtCore import QCollator, QLocale, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from explorer.lessons.glossary import terms
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.ui.lessons.prose import Prose
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, padded, row

_ID = Qt.ItemDataRole.UserRole


class Glossary(QDialog):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self.look, self._store, entry = context.look, context.player.store, Panel(context)
        look = self.look
        self.setWindowTitle(look.tr("Glossary"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setAccessibleName(look.tr("Terms"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        order = QCollator(QLocale(look.language.code))
        for term in sorted(terms(), key=lambda term: order.sortKey(look.say(terms()[term].name).lower())):
            QListWidgetItem(look.say(terms()[term].name), self.list).setData(_ID, term)
        self.name = Label(look, size=look.key, bold=True, name="term")
        self.name.setContentsMargins(look.px(14), 0, 0, 0)
        self.definition = Prose(entry, "definition", look.px(22))
        self.see = MainButton(look, "", self._open_its_view, Message("See it in the app"))
        self.see.setDefault(True)
        # While a lesson is being edited, going to another view would change its scene.
        self.see.setVisible(not self._store.editing)
        buttons = row(None, Button(look, Message("Close"), self.reject), self.see)
        entry.setLayout(column((Plate(look, column(self.name, (self.definition, 1), gap=0)), 1), buttons))
        self.setLayout(padded(row((self.list, 3), (entry, 7)), 12, 12))
        self.list.currentRowChanged.connect(self._show_entry)
        self.resize(look.px(900), look.px(460))

    @property
    def _term(self) -> str:
        return str(self.list.currentItem().data(_ID))

    def turn_to(self, term: str) -> None:
        rows = (k for k in range(self.list.count()) if self.list.item(k).data(_ID) == term)
        self.list.setCurrentRow(next(rows, 0))

    def _show_entry(self) -> None:
        term = terms()[self._term]
        topic = TOPICS[term.page]
        self.name.show_text(term.name)
        self.definition.show_text(term.definition)
        self.see.show_text(Message("See it: {page} › {view}", page=topic.title, view=topic.views[term.view]))

    def _open_its_view(self) -> None:
        term = terms()[self._term]
        self.accept()
        self._store.show(self._store.scene.showing(term.page, term.view))


def look_up(window: QWidget, context: Context, term: str) -> None:
    """A term that is clicked inside the glossary turns its page."""
    shown = [each for each in window.findChildren(Glossary) if each.isVisible()]
    glossary = shown[0] if shown else Glossary(window, context)
    glossary.turn_to(term)
    if not shown:
        glossary.open()
