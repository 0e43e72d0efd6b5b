"""How the Confidence view arranges its cards and its controls."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.loss.confidence.analysis import TEMPERATURES, THRESHOLDS
from explorer.topics.loss.confidence.edits import (
    with_best_temperature,
    with_threshold,
    with_worst_mistakes_listed,
)
from explorer.topics.loss.confidence.readings import describe_source
from explorer.topics.loss.confidence.state import BEST_TEMPERATURE, CONFIDENCE
from explorer.ui.cards.page import View
from explorer.ui.live.binding import across, option
from explorer.ui.live.controls import slider_with_field
from explorer.ui.live.panel import Panel
from explorer.ui.pages.loss.confidence.cards import (
    DecliningCard,
    MistakesCard,
    ReliabilityCard,
    TemperatureCard,
)
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import Item, Plate, column, row

CARDS = (ReliabilityCard, TemperatureCard, DecliningCard, MistakesCard)


def _lists_mistakes(scene: Scene) -> bool:
    return scene[CONFIDENCE].bin is not None


def arrange(view: View) -> QBoxLayout:
    """Three cards. While a bin is chosen, its mistakes take the place of the third."""
    reliability = view.card(ReliabilityCard)
    temperature = view.card(TemperatureCard)
    declining = view.when(lambda scene: not _lists_mistakes(scene), view.card(DecliningCard))
    mistakes = view.when(_lists_mistakes, view.card(MistakesCard))
    cards = row((reliability, 540), (temperature, 345), (declining, 355), (mistakes, 355))
    show_list = Button(
        view.look, Message("Worst mistakes"), lambda: view.store.edit_states(with_worst_mistakes_listed)
    )
    return column((cards, 1), _strip(view, True, show_list), gap=8)


def strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """What goes under those of these cards that a lesson shows."""
    if any(card.id in cards for card in CARDS):
        return [_strip(view, has_threshold=DecliningCard.id in cards)]
    return []


def _strip(panel: Panel, has_threshold: bool, *at_the_end: QWidget) -> QWidget:
    """The temperature, the button that fits it, perhaps the threshold, and any further controls."""
    look = panel.look
    temperature = option(CONFIDENCE, lambda options: options.temperature)
    slider = slider_with_field(panel, Message("Temperature T"), temperature, TEMPERATURES)
    best: Button = Button(
        look, Message("Best T"), lambda: panel.store.edit_states(with_best_temperature, best)
    )
    # While a lesson asks for the best temperature, the button would give it away.
    panel.control(best, "temperature", lambda scene: not scene.cover.hides(BEST_TEMPERATURE))
    items: list[Item] = [(panel.control(slider, "temperature"), 10), best]
    if has_threshold:
        threshold = across(lambda states: states[CONFIDENCE].threshold, with_threshold)
        items += [None, (slider_with_field(panel, Message("Threshold"), threshold, THRESHOLDS), 9)]
    return panel.control(Plate(look, row(*items, *at_the_end, gap=16), across=18, down=3, height=54))


def toolbar(panel: Panel) -> list[QWidget]:
    """The button that opens a file of logits."""
    own = Button(panel.look, Message("Your own logits…"), lambda: panel.store.requested.emit("import"))
    return [panel.control(own, "data", lambda scene: scene.view == "confidence")]


def footer(panel: Panel) -> list[QWidget]:
    """The words that say whose logits are shown."""
    source = small_print(panel.look, name="logits-source")

    def show(scene: Scene) -> None:
        source.show_text(describe_source(scene.states))
        source.fit_text()

    panel.watch(show)
    return [panel.when(lambda scene: scene.view == "confidence", source)]
