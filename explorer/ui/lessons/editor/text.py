"""The editor's Text tab."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFileDialog, QMenu

from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.prose import PAUSE, live_number
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.registry import QUANTITIES
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import load_page
from explorer.ui.lessons.editor.form import BUTTON_HEIGHT, Form, TextBinding, scene_text, toggled
from explorer.ui.lessons.editor.pictures import read_picture
from explorer.ui.lessons.editor.quantities import fill_quantity_menu
from explorer.ui.live.panel import Context
from explorer.ui.widgets.buttons import Button, MenuButton
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, row
from explorer.values import replace

_PICTURE_FILES = "*.png *.jpg *.jpeg *.gif *.bmp *.svg"
_MOST_CARDS = 2


def _with_cards(document: Document, cards: tuple[str, ...] | None) -> Document:
    return authoring.describing(document, lambda scene: replace(scene, cards=cards))


class TextForm(Form):
    """The form for a scene's title and text, and for the cards that stand beside the text."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        title = self.text_line(Message("Title"), scene_text(lambda scene: scene.title))
        note = self.text_line(Message("Subtitle"), scene_text(lambda scene: scene.note))
        text = TextBinding(
            get=lambda document: document.scene.text,
            set=lambda document, text: authoring.with_text(document, text, look.language.code),
        )
        advice = Message("Write here: **bold**, *italic*, - lists, $LaTeX$, and $$LaTeX on its own line$$.")
        self.text = self.text_box(Message("Text"), text, advice)
        self.cards = MenuButton(look, "", self._list_cards, Message("Beside the text"), BUTTON_HEIGHT)
        beside = row(control_label(look, Message("Beside the text")), (self.cards, 1))
        self.setLayout(column(title, note, (self.text, 1), self._build_insert_buttons(), beside, gap=5))

    def _build_insert_buttons(self) -> QBoxLayout:
        look = self.look
        pause_name = Message("Insert a pause: what follows waits for a click")
        return row(
            Button(look, Message("Pause"), self._insert_pause, pause_name, BUTTON_HEIGHT),
            MenuButton(look, Message("Live number"), self._list_quantities, height=BUTTON_HEIGHT),
            Button(look, Message("Picture…"), self._insert_picture, height=BUTTON_HEIGHT),
            gap=4,
        )

    def draw(self, scene: Scene) -> None:
        self.cards.show_text(self._chosen_cards_words(scene))

    # Inserting into the text

    def _insert(self, text: str) -> None:
        self.text.insertPlainText(text)
        self.text.setFocus()

    def _insert_pause(self) -> None:
        self._insert(f"\n\n{PAUSE}\n\n")

    def _list_quantities(self, menu: QMenu) -> None:
        fill_quantity_menu(self.look, self.store.scene, menu, self._insert_number)

    def _insert_number(self, asked: Asked) -> None:
        index = asked.index if QUANTITIES[asked.name].subjects else None
        self._insert(live_number(asked.name, index))

    def _insert_picture(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self.window(), self.look.tr("Picture…"), "", _PICTURE_FILES)
        if not path:
            return
        name = ""

        # The file is read inside the edit, so that one which cannot be read is refused like any other edit.
        def add_picture(document: Document) -> Document:
            nonlocal name
            name, content = read_picture(path)
            pictures = document.lesson.pictures | {name: content}
            return authoring.with_lesson(document, replace(document.lesson, pictures=pictures))

        if self.store.edit_document(add_picture):
            self._insert(f"![]({name})")

    # The cards beside the text

    def _card_name(self, kind: type[Card]) -> str:
        return self.look.say(kind.full_title or kind.title)

    def _chosen_cards_words(self, scene: Scene) -> Text:
        if scene.cards is None:
            return Message("The whole view")
        kinds = [kind for kind in map(load_page(scene.page).card, scene.cards) if kind]
        if not kinds:
            return Message("Nothing")
        return " + ".join(self._card_name(kind) for kind in kinds)

    def _list_cards(self, menu: QMenu) -> None:
        scene = self.store.scene
        self.menu_option(
            menu, Message("The whole view"), partial(_with_cards, cards=None), scene.cards is None
        )
        self.menu_option(menu, Message("Nothing"), partial(_with_cards, cards=()), scene.cards == ())
        menu.addSection(self.look.tr("One or two cards"))
        chosen = scene.cards or ()
        for kind in load_page(scene.page).cards:
            # One card too many pushes out the one that was chosen first.
            cards = toggled(chosen, kind.id)[-_MOST_CARDS:]
            self.menu_option(
                menu, self._card_name(kind), partial(_with_cards, cards=cards), kind.id in chosen
            )
