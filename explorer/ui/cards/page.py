"""What a folder of ui/pages provides, and the panel that is made from it."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.library import shown_example
from explorer.lessons.scene import Scene
from explorer.topics.registry import TOPICS, folder_of
from explorer.ui.cards.card import Card
from explorer.ui.cards.toolbar import examples_button
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.live.player import Player
from explorer.ui.widgets.buttons import ViewTab
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace


class View(Panel):
    """One tab of a page: a few cards, as the function `arrange` lays them out."""

    def __init__(self, context: Context, arrange: Callable[["View"], QBoxLayout]) -> None:
        super().__init__(context)
        self.setLayout(arrange(self))

    def card(self, kind: type[Card]) -> Card:
        """Build a card of this kind, which will be refreshed with the view."""
        return self.add(kind(self.context))


@dataclass(frozen=True, kw_only=True)
class Page:
    """A page's cards, how its views arrange them, and what it adds around them."""

    cards: tuple[type[Card], ...]
    # For each of the topic's views, the function that lays it out.
    views: Mapping[str, Callable[[View], QBoxLayout]]
    # Controls at the end of the line of views, and readouts at the end of the last line.
    toolbar: Callable[[Panel], list[QWidget]] = lambda _: []
    footer: Callable[[Panel], list[QWidget]] = lambda _: []
    # What goes under these of its cards, when a lesson shows them by themselves.
    strips: Callable[[View, Collection[str]], list[QWidget]] = lambda *_: []
    # What goes above its cards, however they are shown.
    notices: Callable[[View], list[QWidget]] = lambda _: []
    # What the Play key does.
    play: Callable[[Player], object] = Player.toggle
    # What the Step keys do, given 1 or −1.
    step: Callable[[Player, int], object] | None = None

    def card(self, card_id: str) -> type[Card] | None:
        """The page's kind of card with this id, if it has one."""
        return next((kind for kind in self.cards if kind.id == card_id), None)


@cache
def load_page(name: str) -> Page:
    """Import a page. This is left until it is first shown, so that it costs nothing at launch."""
    page: Page = import_module(f"explorer.ui.pages.{folder_of(name)}.page").PAGE
    return page


def enlarged_card(scene: Scene) -> type[Card] | None:
    """The kind of card that fills the window, if one does."""
    return load_page(scene.page).card(scene.enlarged)


def _needs_the_view_bar(scene: Scene) -> bool:
    """Whether no card fills the window, and the scene offers at least one of the bar's controls."""
    if enlarged_card(scene):
        return False
    return any(name not in scene.script.hidden_controls for name in ("examples", "classes", "options"))


class PagePanel(Panel):
    """A whole page: the tabs of its views, the chosen view or the enlarged card, and a footer."""

    def __init__(self, context: Context, name: str) -> None:
        super().__init__(context)
        self._page = load_page(name)
        self._name = name
        body = self.add(Switch(context, lambda scene: (scene.view, enlarged_card(scene)), self._build))
        bar = self._view_bar()
        footer = self._footer()
        self.setLayout(column(bar, (body, 1), footer, gap=self.look.px(6)))
        # Its readouts are never stale, so a search by objectName should find them before a hidden view's.
        footer.lower()

    def _build(self, choice: tuple[str, type[Card] | None]) -> Panel:
        """Build a view, or else one card with larger type."""
        view, card = choice
        if card is None:
            return View(self.context, self._page.views[view])
        larger = dataclasses.replace(self.look, scale=self.look.scale * card.zoom)
        return card(replace(self.context, look=larger))

    def _view_bar(self) -> QWidget:
        """The line with the views' tabs, the examples and the page's own controls."""
        tabs = {}
        for view, title in TOPICS[self._name].views.items():
            tabs[view] = ViewTab(self.look, title, partial(self._open, view))
            tabs[view].setObjectName(f"view-{view}")

        def mark_the_view(scene: Scene) -> None:
            for view, tab in tabs.items():
                tab.setChecked(view == scene.view)

        self.watch(mark_the_view)
        views = self.control(group(*tabs.values(), gap=2), "options")
        bar = group(views, None, examples_button(self), *self._page.toolbar(self), gap=12)
        return self.control(bar, None, _needs_the_view_bar)

    def _open(self, view: str) -> None:
        self.store.show(self.store.scene.showing(self._name, view))

    def _footer(self) -> QWidget:
        """The last line, with the example's point and its pitfall, or else the page's question."""
        point = small_print(self.look, name="example-note")
        pitfall = small_print(self.look)

        def show(scene: Scene) -> None:
            example = shown_example(scene)
            if example and example.view == scene.view:
                point.show_text(example.note)
                pitfall.show_text(example.pitfall, self.look.colours.warning)
            else:
                point.show_text(scene.topic.question)
                pitfall.show_text("")
            point.fit_text()
            pitfall.fit_text()

        self.watch(show)
        words = group(point, pitfall, None, gap=12)
        # A lesson has its own words.
        self.control(words, None, lambda _: not self.store.document.scenes)
        footer = group(row((words, 100), None), *self._page.footer(self), gap=12)
        return self.when(lambda scene: not enlarged_card(scene), footer)
