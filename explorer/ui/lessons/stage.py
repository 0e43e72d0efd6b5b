"""A scene in full: its title, text, cards and exercise. The window and figures show this."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.ui.cards.page import Page, PagePanel, View, enlarged_card, load_page
from explorer.ui.lessons.exercise_bar import ExerciseBar
from explorer.ui.lessons.heading import ProgressBar, SceneHeading
from explorer.ui.lessons.prose import Prose
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.widgets.layout import column, group, padded, row

# Of a window 1,280 wide. Cards that ask for more than this have the text above them, not beside them.
_MOST_BESIDE_TEXT = 860


def _text_of(panel: Panel, above: bool) -> QWidget:
    look = panel.look
    size = look.px((24 if look.presenting else 18) if above else (30 if look.presenting else 22))
    prose = Prose(panel, "scene-text", size, look.px(190) * above)
    panel.watch(lambda scene: prose.show_text(scene.text, scene.lines_to_come(look.language.code)))
    inset = group(prose)
    inset.setContentsMargins(look.px(14) * above, 0, look.px(14) * above, 0)
    return panel.when(lambda scene: scene.text and not enlarged_card(scene), inset)


def _with_cards(view: View, page: Page, ids: tuple[str, ...]) -> QBoxLayout:
    kinds = [kind for kind in map(page.card, ids) if kind]
    if not kinds:
        return row(None, (_text_of(view, above=False), 12), None)
    width = sum(kind.width_wanted for kind in kinds)
    text = _text_of(view, above=width > _MOST_BESIDE_TEXT)
    shown = [view.card(kind) for kind in kinds]
    # Some titles carry on a sentence that runs across the cards of their own view.
    for card in (card for card in shown if card.title[0].islower()):
        card.heading.title.show_text(card.full_title or card.title)
        card.heading.title.fit_text()
    cards = row(*((card, card.width_wanted) for card in shown), gap=8)
    strips = [
        view.when(lambda s: "strip" not in s.script.hidden_controls, group(each))
        for each in page.strips(view, ids)
    ]
    if width > _MOST_BESIDE_TEXT:
        return column(text, (cards, 1), *strips, gap=6)
    text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    share = max(width, 560)
    return column((row((text, 1250 - share), (cards, share)), 1), *strips, gap=6)


def _body(context: Context, choice: tuple[str, tuple[str, ...] | None]) -> Panel:
    name, cards = choice
    if cards is not None:
        return View(context, lambda view: _with_cards(view, load_page(name), cards))
    return View(
        context,
        lambda view: column(_text_of(view, above=True), (view.add(PagePanel(context, name)), 1), gap=6),
    )


class Stage(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)

        def in_lesson(_: Scene) -> bool:
            return bool(self.store.document.scenes)

        heading = self.add(self.when(in_lesson, SceneHeading(context)))
        exercise = self.add(self.when(lambda scene: scene.script.exercise, ExerciseBar(context)))
        body = self.add(Switch(context, self._choice, partial(_body, context)))
        self.progress = ProgressBar(self)
        layout = column(heading, (body, 1), exercise, self.when(in_lesson, self.progress), gap=6)
        self.setLayout(padded(layout, self.look.px(12), self.look.px(7)))

    def _choice(self, scene: Scene) -> tuple[str, tuple[str, ...] | None]:
        """One who has been to look at another view finds the lesson's cards again."""
        document = self.store.document
        return scene.page, None if document.is_elsewhere or scene.enlarged else document.starting_scene.cards
