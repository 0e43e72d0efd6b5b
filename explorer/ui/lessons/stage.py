"""A scene in full: its title, text, cards and exercise. The window and figures show this."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import Page, PagePanel, View, enlarged_card, load_page
from explorer.ui.lessons.heading import ProgressBar, SceneHeading
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.widgets.layout import column, group, padded, row
from explorer.values import replace

if TYPE_CHECKING:
    from explorer.ui.lessons.scene_text import SceneText

# These widths are for a window 1,280 wide. The text and the cards beside it share the first.
_SHARED_WIDTH = 1250
# Cards that ask for more than this have the text above them, not beside them.
_MOST_WIDTH_BESIDE_TEXT = 860
_LEAST_WIDTH_BESIDE_TEXT = 560
_MOST_HEIGHT_ABOVE_CARDS = 190
# How much larger an exercise is when the scene has no cards.
_LONE_EXERCISE_ZOOM = 1.25
_PRESENTED_LONE_EXERCISE_ZOOM = 1.5


def _scene_text(panel: Panel, size: int, most_height: int = 0) -> "SceneText":
    # The first page has no text, so the launch does not wait for all that sets Markdown and formulas.
    from explorer.ui.lessons.scene_text import SceneText

    return SceneText(panel, size, most_height)


def _exercise_bar(context: Context, is_alone: bool = False) -> Panel:
    # Like a scene's text, it is not loaded until a lesson needs it.
    from explorer.ui.lessons.exercise_bar import ExerciseBar

    return ExerciseBar(context, is_alone=is_alone)


def _has_text_to_show(panel: Panel, scene: Scene) -> bool:
    """Whether the scene has a text, and room for it on the page that it is about."""
    is_on_its_page = scene.page == panel.store.document.starting_scene.page
    return bool(scene.text) and is_on_its_page and not enlarged_card(scene)


def _text_above(panel: Panel) -> QWidget:
    """The scene's text as a low band, to stand above the cards."""
    look = panel.look
    size = look.px(24 if look.presenting else 18)
    contents = row()
    band = QWidget()
    band.setLayout(contents)
    band.setContentsMargins(look.px(14), 0, look.px(14), 0)

    def fill_when_needed(scene: Scene) -> None:
        if contents.count() == 0 and _has_text_to_show(panel, scene):
            contents.addWidget(_scene_text(panel, size, look.px(_MOST_HEIGHT_ABOVE_CARDS)))

    panel.watch(fill_when_needed)
    return panel.when(partial(_has_text_to_show, panel), band)


def _text_beside(panel: Panel) -> QWidget:
    """The scene's text at full height, to stand beside the cards or alone."""
    return panel.when(partial(_has_text_to_show, panel), group(_full_size_text(panel)))


def _full_size_text(panel: Panel) -> "SceneText":
    look = panel.look
    return _scene_text(panel, look.px(30 if look.presenting else 22))


def _lone_exercise_layout(view: View) -> QBoxLayout:
    """The text of a scene that has no cards, and right under it the exercise in larger type."""
    text = view.when(partial(_has_text_to_show, view), _full_size_text(view))
    text.leaves_spare_height = True
    zoom = _PRESENTED_LONE_EXERCISE_ZOOM if view.look.presenting else _LONE_EXERCISE_ZOOM
    larger = dataclasses.replace(view.look, scale=view.look.scale * zoom)
    exercise = view.add(_exercise_bar(replace(view.context, look=larger), is_alone=True))
    contents = column((text, 1), exercise, gap=6)
    # With no stretch of its own, this spring gets only what the text leaves.
    contents.addStretch(0)
    return row(None, (contents, 12), None)


def _whole_page_layout(view: View, page: str) -> QBoxLayout:
    """The text above a whole page, with its tabs and all the cards of its view."""
    text = _text_above(view)
    page_panel = view.add(PagePanel(view.context, page))
    return column(text, *load_page(page).notices(view), (page_panel, 1), gap=6)


def _chosen_cards_layout(view: View, page: Page, ids: tuple[str, ...]) -> QBoxLayout:
    """The text with only the cards that the lesson has chosen, and the strips of controls that they need."""
    kinds = [kind for kind in map(page.card, ids) if kind]
    if not kinds:
        # The springs on both sides leave a narrow margin.
        return row(None, (_text_beside(view), 12), None)
    width_wanted = sum(kind.width_wanted for kind in kinds)
    is_text_above = width_wanted > _MOST_WIDTH_BESIDE_TEXT
    text = _text_above(view) if is_text_above else _text_beside(view)
    cards = row(*((_lone_card(view, kind), kind.width_wanted) for kind in kinds), gap=8)
    strips = [view.when(_shows_strips, group(strip)) for strip in page.strips(view, ids)]
    notices = page.notices(view)
    if is_text_above:
        return column(text, *notices, (cards, 1), *strips, gap=6)
    text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    cards_width = max(width_wanted, _LEAST_WIDTH_BESIDE_TEXT)
    side_by_side = row((text, _SHARED_WIDTH - cards_width), (cards, cards_width))
    return column(*notices, (side_by_side, 1), *strips, gap=6)


def _lone_card(view: View, kind: type[Card]) -> Card:
    """A card away from its own view, with a title that makes sense there."""
    card = view.card(kind)
    if card.title_continues_sentence:
        card.heading.title.show_text(card.full_title or card.title)
        card.heading.title.fit_text()
    return card


def _shows_strips(scene: Scene) -> bool:
    return "strip" not in scene.script.hidden_controls


class _Body(NamedTuple):
    """What the middle of the stage shows: some cards of a page, by id, or with None the whole page."""

    page: str
    cards: tuple[str, ...] | None
    # Whether the exercise stands there, in place of any cards.
    has_exercise: bool = False


class Stage(Panel):
    """All that shows one scene. In a lesson, a heading, an exercise and a progress bar surround its cards."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        heading = self.add(self.when(self._is_in_lesson, self._built_when_shown(SceneHeading)))
        exercise = self.add(self.when(self._has_exercise_below, self._built_when_shown(_exercise_bar)))
        body = self.add(Switch(context, self._wanted_body, self._build_body))
        self.progress = ProgressBar(self)
        layout = column(heading, (body, 1), exercise, self.when(self._is_in_lesson, self.progress), gap=6)
        self.setLayout(padded(layout, across=self.look.px(12), down=self.look.px(7)))

    def _built_when_shown(self, kind: Callable[[Context], Panel]) -> Panel:
        """A panel that is only as tall as it needs, and that costs nothing until a scene shows it."""
        holder = Switch(self.context, lambda _: kind, lambda _: kind(self.context))
        holder.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        return holder

    def _is_in_lesson(self, _: Scene) -> bool:
        document = self.store.document
        return bool(document.scenes) and not document.interrupted

    def _has_exercise_below(self, scene: Scene) -> bool:
        return bool(scene.script.exercise) and not self._wanted_body(scene).has_exercise

    def _wanted_body(self, scene: Scene) -> _Body:
        """The lesson's cards while its own view is on screen, and else the whole page."""
        document = self.store.document
        if document.interrupted or document.is_elsewhere or scene.enlarged:
            return _Body(scene.page, None)
        cards = document.starting_scene.cards
        return _Body(scene.page, cards, has_exercise=cards == () and bool(scene.script.exercise))

    def _build_body(self, body: _Body) -> Panel:
        if body.has_exercise:
            return View(self.context, _lone_exercise_layout)
        if body.cards is None:
            return View(self.context, partial(_whole_page_layout, page=body.page))
        return View(self.context, partial(_chosen_cards_layout, page=load_page(body.page), ids=body.cards))
