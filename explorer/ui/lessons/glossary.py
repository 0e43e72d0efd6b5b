"""The glossary's window."""

from PySide6.QtCore import QCollator, QLocale, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from explorer.lessons.glossary import Term, terms
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.ui.lessons.prose import Prose
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, padded, row

# The role under which an item of the list holds its term's id.
_TERM_ID = Qt.ItemDataRole.UserRole


class Glossary(QDialog):
    """A dialog that lists the terms, defines the chosen one, and leads to the view that shows it."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self.look = context.look
        self._store = context.player.store
        self.setWindowTitle(self.look.tr("Glossary"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = self._build_list()
        entry = self._build_entry(context)
        self.setLayout(padded(row((self.list, 3), (entry, 7)), across=12, down=12))
        self.list.currentRowChanged.connect(self._show_entry)
        self.resize(self.look.px(960), self.look.px(520))

    def _build_list(self) -> QListWidget:
        """The list of the terms, in the alphabetical order of the window's language."""
        listing = QListWidget()
        listing.setAccessibleName(self.look.tr("Terms"))
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        names = {term_id: self.look.say(term.name) for term_id, term in terms().items()}
        collator = QCollator(QLocale(self.look.language.code))
        for term_id in sorted(names, key=lambda term_id: collator.sortKey(names[term_id].lower())):
            item = QListWidgetItem(names[term_id], listing)
            item.setData(_TERM_ID, term_id)
        return listing

    def _build_entry(self, context: Context) -> Panel:
        """The part that shows one term, with the buttons under it."""
        look = self.look
        entry = Panel(context)
        self.name = Label(look, size=look.key, bold=True, name="term")
        self.name.setContentsMargins(look.px(14), 0, 0, 0)
        self.definition = Prose(entry, "definition", look.px(22))
        self.see = MainButton(look, "", self._open_its_view, Message("See it in the app"))
        self.see.setDefault(True)
        # While a lesson is being edited, going to another view would change its scene.
        self.see.setVisible(not self._store.editing)
        text = Plate(look, column(self.name, (self.definition, 1), gap=0))
        buttons = row(None, Button(look, Message("Close"), self.reject), self.see)
        entry.setLayout(column((text, 1), buttons))
        return entry

    @property
    def _chosen_term(self) -> Term:
        return terms()[self.list.currentItem().data(_TERM_ID)]

    def turn_to(self, term_id: str) -> None:
        """Show the term with this id, or the first term if there is no such one."""
        ids = [self.list.item(place).data(_TERM_ID) for place in range(self.list.count())]
        self.list.setCurrentRow(ids.index(term_id) if term_id in ids else 0)

    def _show_entry(self) -> None:
        term = self._chosen_term
        topic = TOPICS[term.page]
        self.name.show_text(term.name)
        self.definition.show_text(term.definition)
        self.see.show_text(Message("See it: {page} › {view}", page=topic.title, view=topic.views[term.view]))

    def _open_its_view(self) -> None:
        term = self._chosen_term
        self.accept()
        self._store.show(self._store.scene.showing(term.page, term.view))


def look_up(window: QWidget, context: Context, term_id: str) -> None:
    """Open the glossary at a term. If it is open already, it turns to that term."""
    for glossary in window.findChildren(Glossary):
        if glossary.isVisible():
            glossary.turn_to(term_id)
            return
    glossary = Glossary(window, context)
    glossary.turn_to(term_id)
    glossary.open()
