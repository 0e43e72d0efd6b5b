"""A card draws one reading at any size. It can fill the window, turn over to its numbers, and be exported."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from PySide6.QtGui import (
    QAccessible,
    QContextMenuEvent,
    QGuiApplication,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from explorer.lessons.glossary import mentions, terms
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.tables import TABLE_FORMATS
from explorer.text import Text
from explorer.topics.parts import Part
from explorer.topics.readings import Numbers
from explorer.ui.cards.veil import Veil
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.terms import TermLine
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, DotsButton, add_option, pop_up
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import HasPlate, Item, column, padded, paint_plate, row
from explorer.ui.widgets.spoken import Spoken
from explorer.ui.widgets.table import NumberTable, spoken_rows
from explorer.values import replace


def _keep_room(widget: QWidget, keeps: bool) -> None:
    """Say whether a widget keeps its room in the layout while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keeps)
    widget.setSizePolicy(policy)


class Heading(QWidget):
    """A title, and one plain line that tells a beginner what is below."""

    def __init__(self, look: Look, title: Text, line: Text | None, lines: int = 1) -> None:
        super().__init__()
        # The card that the heading is put on replaces these two.
        self.look_up: Callable[[str], object] = lambda _: None
        self.on_double_click: Callable[[], object] = lambda: None
        self.title = Label(look, title, look.px(23 if look.presenting else 20), bold=True)
        # Whether the line is more than a caption: a key or a fact without which the picture would mislead.
        self.line_is_needed = False
        self.line_is_shown = True
        self._has_line = line is not None
        self._look = look
        if look.presenting:
            # The larger type needs a second line.
            lines = max(lines, 2)
        self.line = TermLine(look, line or "", lines, lambda term: self.look_up(term))
        self.first_row = row(self.title, None, gap=4)
        self.line.setContentsMargins(0, 0, look.px(12), 0)
        # On a student's screen its room is kept, so that the picture does not jump when an answer is shown.
        _keep_room(self.line, not look.presenting)
        if line is None:
            self.setLayout(column(self.first_row, None, gap=1))
        else:
            self.setLayout(column(self.first_row, self.line, None, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_or_hide_line(self, is_question_open: bool) -> None:
        """Leave the caption out when presenting, and while it could give an answer away."""
        is_shown = self.line_is_needed or not (self._look.presenting or is_question_open)
        if self._has_line and is_shown != self.line_is_shown:
            self.line_is_shown = is_shown
            self.line.setVisible(is_shown)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.on_double_click()


class Card(Spoken, HasPlate, Panel):
    """A titled picture of one reading. Its back is a table of the same numbers.

    A subclass names its `id` and `title`, calls `lay_out`, and gives `draw` and `numbers`.
    """

    # Saved files refer to it.
    id: ClassVar[str]
    title: ClassVar[Message]
    # For a list of cards, where the title alone would not tell which one it is.
    full_title: ClassVar[Message | None] = None
    # Whether the title carries on from the previous card's. If so, the full title is shown in other views.
    title_continues_sentence: ClassVar[bool] = False
    # How much larger its type is when it fills the window.
    zoom: ClassVar[float] = 1.25
    # The width that it asks for beside a lesson's text, in a window 1,280 wide.
    width_wanted: ClassVar[int] = 420
    spoken_role = QAccessible.Role.Chart

    def __init__(self, context: Context, line: Text | None = None, lines: int = 1) -> None:
        super().__init__(context)
        self.heading = Heading(self.look, self.title, line, lines)
        self._back: NumberTable | None = None
        self._headings = [self.heading]
        self._front = QWidget()
        self.veil = Veil(self, self.id, self.look, context.motion)
        self.setObjectName(f"card-{self.id}")
        self.setAccessibleName(self.look.say(self.title))
        # Cards share the width as their view says, whatever they hold.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def numbers(self, scene: Scene) -> Numbers:
        """The table that its back shows, a copy holds and a screen reader says."""
        raise NotImplementedError

    def lay_out(
        self,
        front: QBoxLayout,
        *corner: Item,
        more_headings: tuple[tuple[Heading, int], ...] = (),
        across: int = 16,
        down: int = 10,
    ) -> None:
        """Put the card together, with `front` under its heading and the `corner` items after its title.

        Each further heading comes with its percent of the width. `across` and `down` are the margins.
        """
        look = self.look
        dots = DotsButton(look, self.fill_menu, Message("{card}: more", card=self.title))
        dots.setObjectName(f"menu-{self.id}")
        self.heading.first_row.insertWidget(1, self.control(dots))
        self.heading.first_row.addLayout(row(*corner, gap=8), 0)
        self._front.setLayout(front)
        self._body = column((self._front, 1))
        headings = self._lay_out_headings(more_headings)
        turn_back = Button(look, Message("Back to the picture"), self.turn_over, height=28)
        self.control(turn_back, None, self._is_turned)
        whole = column(headings, (self._body, 1), turn_back, gap=4)
        self.setLayout(padded(whole, look.px(across), look.px(down)))

    def _lay_out_headings(self, more_headings: tuple[tuple[Heading, int], ...]) -> QBoxLayout:
        """The row of headings. The last one ends with the button that shrinks an enlarged card."""
        headings = self._headings
        own_percent = 100
        for heading, percent in more_headings:
            headings.append(self.when(lambda scene: not self._is_turned(scene), heading))
            own_percent -= percent
        for heading in headings:
            heading.on_double_click = self.toggle_enlarged
            heading.look_up = self.store.term_requested.emit
        shrink = Button(self.look, Message("Shrink (Esc)"), self.toggle_enlarged, height=28)
        headings[-1].first_row.addWidget(self.control(shrink, None, self._is_enlarged))
        return row((self.heading, own_percent), *more_headings, gap=0)

    def treat_as_caption(self, words: QWidget) -> None:
        """Leave some words out like the line under the title: when presenting, and during a question."""
        _keep_room(words, not self.look.presenting)
        self.when(lambda _: not (self.look.presenting or self.store.document.has_open_question), words)

    def treat_as_verdict(self, words: QWidget) -> None:
        """Keep back some words about the present numbers during a question, which they could answer."""
        _keep_room(words, True)
        self.when(lambda _: not self.store.document.has_open_question, words)

    def _is_turned(self, scene: Scene) -> bool:
        return self.id in scene.turned

    def _is_enlarged(self, scene: Scene) -> bool:
        return scene.enlarged == self.id

    def refresh(self) -> None:
        super().refresh()
        scene = self.store.scene
        is_turned = self._is_turned(scene)
        # Most cards are never turned over, so the back is not built until it is needed.
        if is_turned and self._back is None:
            self._back = NumberTable(self.look, self.title, header_lines=2, tallest_row=56)
            self._body.addWidget(self._back, 1)
        if self._back:
            self._front.setVisible(not is_turned)
            self._back.setVisible(is_turned)
            if is_turned:
                self._back.show_rows(self.said_numbers())
        for heading in self._headings:
            heading.show_or_hide_line(self.store.document.has_open_question)
        self.veil.light(self._lit_parts(scene))
        self.veil.hide_the_card(Message("Training the models…") if self.player.models.is_catching_up else "")

    def _lit_parts(self, scene: Scene) -> tuple[Part, ...]:
        """The parts that the lesson has lit. A card that someone has singled out is not faded."""
        if not scene.script.lit_parts:
            return ()
        start = self.store.document.starting_scene
        is_singled_out = self._is_turned(scene) or scene.enlarged != start.enlarged
        if is_singled_out or self.store.document.is_elsewhere:
            return ()
        return scene.script.lit_parts

    def said_numbers(self) -> list[list[str]]:
        """The card's present numbers, in its language."""
        return [[self.look.say(cell) for cell in cells] for cells in self.numbers(self.store.scene)]

    def spoken_description(self) -> str:
        line = self.heading.line.text() if self.heading.line_is_shown else ""
        parts = (line, spoken_rows(self.said_numbers()))
        return "\n".join(part for part in parts if part)

    def toggle_enlarged(self) -> None:
        scene = self.store.scene
        self.store.show(replace(scene, enlarged="" if self._is_enlarged(scene) else self.id))

    def turn_over(self) -> None:
        self.store.show(self.store.scene.turning(self.id))

    def fill_menu(self, menu: QMenu) -> None:
        """Give the card's menu its entries.

        No entry needs the widget, which a change of size may replace while the menu is open.
        """
        tr = self.look.tr
        store = self.store
        numbers = self.said_numbers() or [[""]]
        add_option(menu, tr("Fill the window"), self.toggle_enlarged, self._is_enlarged(store.scene))
        add_option(menu, tr("Show the numbers"), self.turn_over, self._is_turned(store.scene))
        menu.addSeparator()
        for term in self._glossary_terms(header=numbers[0]):
            name = tr("Glossary: {term}", term=terms()[term].name)
            add_option(menu, name, partial(store.term_requested.emit, term))
        menu.addSeparator()
        add_option(menu, tr("Copy as a picture"), partial(store.figure_requested.emit, self.id, True))
        add_option(menu, tr("Save as a figure…"), partial(store.figure_requested.emit, self.id, False))
        add_option(menu, tr("Copy the card as Markdown"), partial(store.markdown_requested.emit, self.id))
        menu.addSeparator()
        for name, spell in TABLE_FORMATS.items():
            add_option(
                menu, tr("Copy the numbers as {format}", format=name), partial(self._copy, spell(numbers))
            )

    def _glossary_terms(self, header: list[str]) -> list[str]:
        """The ids of the terms that the card's headings, or the header of its numbers, mention."""
        texts = []
        for heading in self.findChildren(Heading):
            texts += [heading.title.text(), heading.line.text()]
        return [term for term, _, _ in mentions("\n".join([*texts, *header]), self.look.language.code)]

    def _copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.store.notify(Message("Copied."))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu, event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.veil.setGeometry(self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_plate(self, self.look, event)
