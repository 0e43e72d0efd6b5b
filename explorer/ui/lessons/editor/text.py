"""A scene's title and text, and what stands beside them."""

import hashlib
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QFileDialog, QMenu

from explorer.checks import check_number
from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.prose import PAUSE, live_number
from explorer.lessons.scene import Scene
from explorer.lessons.script import CONTROLS, Asked, Control
from explorer.messages import InputError, Message
from explorer.notation.numbers import show_exact
from explorer.notation.typed import parse_number
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.ui.cards.page import load_page
from explorer.ui.lessons.editor.form import Form, scene_text, toggled
from explorer.ui.lessons.wording import quantity_name
from explorer.ui.live.panel import Context
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MenuButton, add_option, menu_text
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, row
from explorer.values import replace

_LARGEST_PICTURE = QSize(1920, 1080)


def quantity_menu(look: Look, scene: Scene, menu: QMenu, choose: Callable[[Asked], object]) -> None:
    """This page's quantities, and the other pages' in submenus."""
    for topic in sorted(TOPICS.values(), key=lambda topic: topic.id != scene.page):
        target = (
            menu if topic.id == scene.page or not topic.quantities else menu.addMenu(look.say(topic.title))
        )
        for name, quantity in topic.quantities.items():
            each = target.addMenu(menu_text(look.say(quantity.label))) if quantity.subjects else target
            for index in range(len(quantity.subjects(scene.states)) if quantity.subjects else 1):
                add_option(
                    each, quantity_name(look, Asked(name, index), scene), partial(choose, Asked(name, index))
                )
        if topic.id == scene.page:
            menu.addSection(look.tr("From other pages"))


def _picture_file(path: str) -> tuple[str, bytes]:
    """No larger than a projector shows, under a name that follows from its content."""
    reader = QImageReader(path)
    reader.setAutoTransform(True)
    if reader.size().boundedTo(_LARGEST_PICTURE) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
    suffix, image = "jpg" if reader.format().data() == b"jpeg" else "png", reader.read()
    if image.isNull():
        raise InputError("Cannot read {path}: {cause}", path=path, cause=reader.errorString())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, suffix, 90 if suffix == "jpg" else -1)  # type: ignore[call-overload]
    content = bytes(buffer.data().data())
    return f"{hashlib.sha256(content).hexdigest()[:8]}.{suffix}", content


class TextForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        title = self.line(Message("Title"), *scene_text(lambda scene: scene.title))
        note = self.line(Message("Subtitle"), *scene_text(lambda scene: scene.note))
        self.text = self.box(
            Message("Text"),
            lambda d: d.scene.text,
            lambda d, text: authoring.with_text(d, text, look.language.code),
            Message("Write here: **bold**, *italic*, - lists, $LaTeX$, and $$LaTeX on its own line$$."),
        )
        inserts = row(
            Button(
                look,
                Message("Pause"),
                partial(self._insert, f"\n\n{PAUSE}\n\n"),
                Message("Insert a pause: what follows waits for a click"),
                28,
            ),
            MenuButton(
                look,
                Message("Live number"),
                lambda menu: quantity_menu(look, self.store.scene, menu, self._insert_number),
                height=28,
            ),
            Button(look, Message("Picture…"), self._insert_picture, height=28),
            gap=4,
        )
        self.cards = MenuButton(look, "", self._list_cards, Message("Beside the text"), 28)
        beside = row(control_label(look, Message("Beside the text")), (self.cards, 1))
        self.setLayout(column(title, note, (self.text, 1), inserts, beside, gap=5))

    def draw(self, scene: Scene) -> None:
        titles = [
            self.look.say(kind.full_title or kind.title)
            for kind in map(load_page(scene.page).card, scene.cards or ())
            if kind
        ]
        self.cards.show_text(
            Message("The whole view") if scene.cards is None else " + ".join(titles) or Message("Nothing")
        )

    def _insert(self, text: str) -> None:
        self.text.insertPlainText(text)
        self.text.setFocus()

    def _insert_number(self, asked: Asked) -> None:
        self._insert(live_number(asked.name, asked.index if QUANTITIES[asked.name].subjects else None))

    def _insert_picture(self) -> None:
        tr = self.look.tr
        path, _ = QFileDialog.getOpenFileName(
            self.window(), tr("Picture…"), "", "*.png *.jpg *.jpeg *.gif *.bmp *.svg"
        )
        names = []

        def add(document: Document) -> Document:
            name, content = _picture_file(path)
            names.append(name)
            pictures = document.lesson.pictures | {name: content}
            return authoring.with_lesson(document, replace(document.lesson, pictures=pictures))

        if path and self.store.edit_document(add):
            self._insert(f"![]({names[0]})")

    def _list_cards(self, menu: QMenu) -> None:
        scene, tr = self.store.scene, self.look.tr

        def show(cards: tuple[str, ...] | None) -> None:
            self.store.edit_document(
                lambda d: authoring.describing(d, lambda scene: replace(scene, cards=cards))
            )

        add_option(menu, tr("The whole view"), partial(show, None), scene.cards is None)
        add_option(menu, tr("Nothing"), partial(show, ()), scene.cards == ())
        menu.addSection(tr("One or two cards"))
        for kind in load_page(scene.page).cards:
            add_option(
                menu,
                self.look.say(kind.full_title or kind.title),
                partial(show, toggled(scene.cards or (), kind.id)[-2:]),
                kind.id in (scene.cards or ()),
            )


class NotesForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)

        def with_minutes(document: Document, typed: str) -> Document:
            check_number(Message("Minutes"), minutes := parse_number(typed or "0"), 0, 600)
            return authoring.describing(document, lambda scene: replace(scene, minutes=minutes))

        lesson = self.line(
            Message("Lesson"),
            lambda d: d.lesson.title,
            lambda d, text: authoring.with_lesson(d, replace(d.lesson, title=text)),
        )
        chapter = self.line(Message("Begins the chapter"), *scene_text(lambda scene: scene.chapter))
        notes = self.box(Message("Speaker notes"), *scene_text(lambda scene: scene.speaker_notes))
        minutes = self.field(Message("Minutes"), lambda d: show_exact(d.scene.minutes), with_minutes)
        hidden = MenuButton(self.look, Message("Hide controls"), self._list_controls, height=28)
        words = control_label(self.look, Message("Speaker notes"))
        self.setLayout(column(lesson, chapter, words, (notes, 1), row(minutes, None, hidden), gap=5))

    def _list_controls(self, menu: QMenu) -> None:
        def flip(name: Control, scene: Scene) -> Scene:
            return replace(
                scene,
                script=replace(scene.script, hidden_controls=toggled(scene.script.hidden_controls, name)),
            )

        for name, label in CONTROLS.items():
            change = partial(authoring.describing, change=partial(flip, name))
            add_option(
                menu,
                self.look.say(label),
                partial(self.store.edit_document, change),
                name in self.store.scene.script.hidden_controls,
            )
