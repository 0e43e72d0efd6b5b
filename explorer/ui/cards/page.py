"""What a folder of ui/pages provides, and the panel that is made from it."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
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


class View(Panel):
    """A few cards, as some function arranges them."""

    def __init__(self, context: Context, arrange: Callable[["View"], QBoxLayout]) -> None:
        super().__init__(context)
        self.setLayout(arrange(self))

    def card(self, kind: type[Card]) -> Card:
        return self.add(kind(self.context))


@dataclass(frozen=True, kw_only=True)
class Page:
    cards: tuple[type[Card], ...]
    # For each of the topic's views.
    views: Mapping[str, Callable[[View], QBoxLayout]]
    # Controls at the end of the line of views, and readouts at the end of the last line.
    toolbar: Callable[[Panel], list[QWidget]] = lambda _: []
    footer: Callable[[Panel], list[QWidget]] = lambda _: []
    # What goes under these of its cards, when a lesson shows them by themselves.
    strips: Callable[[View, Collection[str]], list[QWidget]] = lambda *_: []
    play: Callable[[Player], object] = Player.toggle
    # What the Step keys do, given 1 or −1.
    step: Callable[[Player, int], object] | None = None

    def card(self, card_id: str) -> type[Card] | None:
        return next((kind for kind in self.cards if kind.id == card_id), None)


def load_page(name: str) -> Page:
    """Only when it is first shown, so that a page costs nothing until then."""
    page: Page = import_module(f"explorer.ui.pages.{folder_of(name)}.page").PAGE
    return page


def enlarged_card(scene: Scene) -> type[Card] | None:
    return load_page(scene.page).card(scene.enlarged)


class PagePanel(Panel):
    def __init__(self, context: Context, name: str) -> None:
        super().__init__(context)
        self._page, self._name = load_page(name), name
        body = self.add(Switch(context, lambda scene: (scene.view, enlarged_card(scene)), self._build))
        bar, footer = self._view_bar(), self._footer()
        self.setLayout(column(bar, (body, 1), footer, gap=self.look.px(6)))
        # Its readouts are never stale, so a search by objectName should find them before a hidden view's.
        footer.lower()

    def _build(self, choice: tuple[str, type[Card] | None]) -> Panel:
        view, card = choice
        if card is None:
            return View(self.context, self._page.views[view])
        larger = dataclasses.replace(self.look, scale=self.look.scale * card.zoom)
        return card(dataclasses.replace(self.context, look=larger))

    def _view_bar(self) -> QWidget:
        tabs = {
            view: ViewTab(self.look, title, partial(self._open, view))
            for view, title in TOPICS[self._name].views.items()
        }
        for view, tab in tabs.items():
            tab.setObjectName(f"view-{view}")

        def mark_the_view(scene: Scene) -> None:
            for view, tab in tabs.items():
                tab.setChecked(view == scene.view)

        self.watch(mark_the_view)
        views = self.control(group(*tabs.values(), gap=2), "options")
        bar = group(views, None, examples_button(self), *self._page.toolbar(self), gap=12)
        wanted = {"examples", "classes", "options"}
        return self.control(
            bar, None, lambda s: not enlarged_card(s) and wanted - set(s.script.hidden_controls)
        )

    def _open(self, view: str) -> None:
        self.store.show(self.store.scene.showing(self._name, view))

    def _footer(self) -> QWidget:
        """The example's point and its pitfall, or else the page's question. A lesson has its own words."""
        point, pitfall = small_print(self.look, name="example-note"), small_print(self.look)

        def show(scene: Scene) -> None:
            example = shown_example(scene)
            example = example if example and example.view == scene.view else None
            point.show_text(example.note if example else scene.topic.question)
            pitfall.show_text(example.pitfall if example else "", self.look.colours.warning)
            point.fit_text()
            pitfall.fit_text()

        self.watch(show)
        words = self.control(
            group(point, pitfall, None, gap=12), None, lambda _: not self.store.document.scenes
        )
        footer = group(row((words, 100), None), *self._page.footer(self), gap=12)
        return self.when(lambda scene: not enlarged_card(scene), footer)
