"""The Digits page's four views, and the controls around them."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.library import shown_example
from explorer.lessons.scene import Scene
from explorer.messages import Message, in_thousands
from explorer.text import Text
from explorer.topics.digits.topic import TOPIC
from explorer.topics.training.readings import trouble
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.architecture import architecture_button
from explorer.ui.cards.training.curves import AccuracyCurvesCard, LossCurvesCard
from explorer.ui.cards.training.drawer import drawer_button, drawer_of, unless_a_drawer
from explorer.ui.cards.training.errors import ConfusionCard, inspected_model
from explorer.ui.cards.training.runs import curves_and_runs, zoom_hint
from explorer.ui.cards.training.settings_drawer import training_controls
from explorer.ui.cards.training.to_confidence import confidence_button
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.digits.guesses import HiddenGuess, LinearGuess
from explorer.ui.pages.digits.pad import PadCard
from explorer.ui.pages.digits.templates import DigitTemplates, TemplateSumCard, UnitTemplates
from explorer.ui.pages.digits.worst import WorstDigitsCard
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.label import Label, labelled, small_print
from explorer.ui.widgets.layout import Item, column, row


def _settings(panel: Panel) -> list[Item]:
    """The controls in the page's one drawer."""
    shape = labelled(panel.look, Message("Hidden layer"), architecture_button(panel, 30))
    credit = small_print(panel.look, TOPIC.credits[0], lines=5, align=TOP_LEFT)
    return [panel.control(shape, "architecture"), *training_controls(panel), None, credit]


def _warning(view: View) -> QWidget:
    """A line that is shown only while training has gone wrong for one of the models."""
    label = Label(view.look, size=view.look.tiny, colour=view.look.colours.warning, name="trouble")

    def any_trouble(scene: Scene) -> Text:
        snapshot = view.player.snapshot
        return trouble(snapshot, "linear", scene.cover) or trouble(snapshot, "hidden", scene.cover)

    view.watch(lambda scene: label.show_text(any_trouble(scene)))
    return view.when(any_trouble, label)


def _over_the_transport(view: View, *cards: Item) -> QBoxLayout:
    """The layout of every view: its cards and the drawer, above the controls that train."""
    top = row(*cards, drawer_of(view, _settings), gap=8)
    return column((top, 1), _warning(view), with_transport(view), gap=6)


def _draw(view: View) -> QBoxLayout:
    pad = view.card(PadCard)
    guesses = column((view.card(LinearGuess), 56), (view.card(HiddenGuess), 44), gap=8)
    return _over_the_transport(view, (unless_a_drawer(view, pad), 400), (guesses, 848))


def _templates(view: View) -> QBoxLayout:
    written = view.card(TemplateSumCard)
    digits = view.card(DigitTemplates)
    units = unless_a_drawer(view, view.card(UnitTemplates))
    galleries = row((digits, 1), (units, 1), gap=8)
    return _over_the_transport(view, (column((written, 1), (galleries, 1), gap=8), 1))


def _curves(view: View) -> QBoxLayout:
    cards = row(*curves_and_runs(view), gap=8)
    return _over_the_transport(view, (column((cards, 1), zoom_hint(view), gap=4), 1))


def _errors(view: View) -> QBoxLayout:
    confusion = view.card(ConfusionCard)
    worst = unless_a_drawer(view, view.card(WorstDigitsCard))
    return _over_the_transport(view, (confusion, 1), (worst, 1))


def _how_to_train(panel: Panel) -> list[QWidget]:
    """The hint at the foot of the page. It gives way to a lesson, to Play and to an example's note."""
    hint = small_print(panel.look)

    def show(scene: Scene) -> None:
        if scene.experiment.epoch == 0:
            words = Message("The weights are random. Press ▶ to train.")
        else:
            words = Message(
                "Both models have learnt from {count} digits. To watch that, press Reset and then ▶.",
                count=in_thousands(len(panel.player.snapshot.encoded.train)),
            )
        hint.show_text(words)
        hint.fit_text()

    def is_wanted(scene: Scene) -> bool:
        if panel.look.presenting:
            return False
        return not (panel.store.document.scenes or panel.player.playing or shown_example(scene))

    panel.watch(show)
    return [panel.control(hint, None, is_wanted)]


PAGE = Page(
    cards=(
        PadCard,
        LinearGuess,
        HiddenGuess,
        TemplateSumCard,
        DigitTemplates,
        UnitTemplates,
        LossCurvesCard,
        AccuracyCurvesCard,
        ConfusionCard,
        WorstDigitsCard,
    ),
    views={"draw": _draw, "templates": _templates, "curves": _curves, "errors": _errors},
    toolbar=lambda panel: [
        inspected_model(panel, "errors"),
        confidence_button(panel, "errors"),
        drawer_button(panel, "settings"),
    ],
    footer=_how_to_train,
    strips=lambda view, _: [with_transport(view)],
    step=Player.step_by,
)
