"""A card draws one reading at any size. It can fill the window, turn over to its numbers, and be exported."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from PySide6.QtGui import QAccessible, QContextMenuEvent, QGuiApplication, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from explorer.lessons.glossary import mentions, terms
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.tables import TABLE_FORMATS
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.ui.cards.terms import TermLine
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, DotsButton, add_option, pop_up
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Item, column, padded, paint_plate, row
from explorer.ui.widgets.spoken import Spoken
from explorer.ui.widgets.table import NumberTable, spoken_rows
from explorer.values import replace


class Heading(QWidget):
    """A title, and one plain line that tells a beginner what is below."""

    def __init__(self, look: Look, title: Text, line: Text | None, lines: int = 1) -> None:
        super().__init__()
        self.look_up: Callable[[str], object] = lambda _: None
        self.title = Label(look, title, look.px(23 if look.presenting else 20), bold=True)
        self.line = TermLine(look, line or "", max(lines, 1 + look.presenting), lambda t: self.look_up(t))
        self.first_row = row(self.title, None, gap=4)
        self.on_double_click: Callable[[], object] = lambda: None
        self.line.setContentsMargins(0, 0, look.px(12), 0)
        self.setLayout(column(self.first_row, *[self.line] * (line is not None), None, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.on_double_click()


class Card(Spoken, Panel):
    """A subclass names its `id` and `title`, calls `lay_out`, and gives `draw` and `numbers`."""

    # Saved files refer to it.
    id: ClassVar[str]
    title: ClassVar[Message]
    # For a list of cards, where the title alone would not tell which one it is.
    full_title: ClassVar[Message | None] = None
    # Whether the title carries on from the previous card's. Away from its view, the card shows its full
    # title.
    title_continues_sentence: ClassVar[bool] = False
    # How much larger its type is when it fills the window.
    zoom: ClassVar[float] = 1.25
    # Beside a lesson's text, in a window 1,280 wide.
    width_wanted: ClassVar[int] = 420
    spoken_role = QAccessible.Role.Chart

    def __init__(self, context: Context, line: Text | None = None, lines: int = 1) -> None:
        super().__init__(context)
        self.heading = Heading(self.look, self.title, line, lines)
        self._back: NumberTable | None = None
        self._front = QWidget()
        self.setObjectName(f"card-{self.id}")
        self.setAccessibleName(self.look.say(self.title))
        # Cards share the width as their view says, whatever they hold.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def numbers(self, scene: Scene) -> Numbers:
        """What its back shows, a copy holds and a screen reader says."""
        raise NotImplementedError

    def lay_out(
        self,
        front: QBoxLayout,
        *corner: Item,
        more_headings: tuple[tuple[Heading, int], ...] = (),
        across: int = 16,
        down: int = 10,
    ) -> None:
        """`corner` ends the title's line. Each further heading comes with its percent of the width."""
        look = self.look
        dots = DotsButton(look, self.fill_menu, Message("{card}: more", card=self.title))
        dots.setObjectName(f"menu-{self.id}")
        self.heading.first_row.insertWidget(1, self.control(dots))
        self.heading.first_row.addLayout(row(*corner, gap=8), 0)
        self._front.setLayout(front)
        self._body = column((self._front, 1))
        for heading in (self.heading, *(heading for heading, _ in more_headings)):
            heading.on_double_click, heading.look_up = self.toggle_enlarged, self.store.term_requested.emit
        headings = row((self.heading, 100 - sum(share for _, share in more_headings)), *more_headings, gap=0)
        further = [
            self.when(lambda scene: self.id not in scene.turned, heading) for heading, _ in more_headings
        ]
        picture = Button(look, Message("Back to the picture"), self.turn_over, height=28)
        leave = Button(look, Message("Shrink (Esc)"), self.toggle_enlarged, height=28)
        (further[-1] if further else self.heading).first_row.addWidget(
            self.control(leave, None, lambda scene: scene.enlarged == self.id)
        )
        turned = self.control(picture, None, lambda scene: self.id in scene.turned)
        self.setLayout(
            padded(column(headings, (self._body, 1), turned, gap=4), look.px(across), look.px(down))
        )

    def refresh(self) -> None:
        super().refresh()
        turned = self.id in self.store.scene.turned
        if turned and self._back is None:
            self._back = NumberTable(self.look, self.title, header_lines=2, tallest_row=56)
            self._body.addWidget(self._back, 1)
        if self._back:
            self._front.setVisible(not turned)
            self._back.setVisible(turned)
            if turned:
                self._back.show_rows(self.said_numbers())

    def said_numbers(self) -> list[list[str]]:
        return [[self.look.say(cell) for cell in cells] for cells in self.numbers(self.store.scene)]

    def spoken_description(self) -> str:
        return "\n".join(filter(None, (self.heading.line.text(), spoken_rows(self.said_numbers()))))

    def toggle_enlarged(self) -> None:
        scene = self.store.scene
        self.store.show(replace(scene, enlarged="" if scene.enlarged == self.id else self.id))

    def turn_over(self) -> None:
        self.store.show(self.store.scene.turning(self.id))

    def fill_menu(self, menu: QMenu) -> None:
        """No entry needs the widget, which a change of size may replace while the menu is open."""
        tr, store, scene = self.look.tr, self.store, self.store.scene
        add_option(menu, tr("Fill the window"), self.toggle_enlarged, scene.enlarged == self.id)
        add_option(menu, tr("Show the numbers"), self.turn_over, self.id in scene.turned)
        menu.addSeparator()
        words = [label.text() for each in self.findChildren(Heading) for label in (each.title, each.line)]
        words += [cell for cells in self.said_numbers()[:1] for cell in cells]
        for term, *_ in mentions("\n".join(words), self.look.language.code):
            name = tr("Glossary: {term}", term=terms()[term].name)
            add_option(menu, name, partial(store.term_requested.emit, term))
        menu.addSeparator()
        add_option(menu, tr("Copy as a picture"), partial(store.figure_requested.emit, self.id, True))
        add_option(menu, tr("Save as a figure…"), partial(store.figure_requested.emit, self.id, False))
        menu.addSeparator()
        for name, spell in TABLE_FORMATS.items():
            copy = partial(self._copy, spell(self.said_numbers() or [[""]]))
            add_option(menu, tr("Copy the numbers as {format}", format=name), copy)

    def _copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.store.notify(Message("Copied."))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_plate(self, self.look, event)
