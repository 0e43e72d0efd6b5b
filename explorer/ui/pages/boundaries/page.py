"""The Boundaries page, which asks what a hidden layer can do that a linear model cannot."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.boundaries.state import MAPS
from explorer.topics.network.state import with_source
from explorer.topics.training.readings import held_out_name, map_notes
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.curves import AccuracyCurvesCard, LossCurvesCard, ProgressCard
from explorer.ui.cards.training.drawer import drawer_button, drawer_of, unless_a_drawer
from explorer.ui.cards.training.errors import ConfusionCard, WorstCard, inspected_model
from explorer.ui.cards.training.runs import curves_and_runs, zoom_hint
from explorer.ui.cards.training.slice import slice_strip
from explorer.ui.cards.training.to_confidence import confidence_button
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.boundaries.models import HiddenMap, InspectedMap, LinearMap
from explorer.ui.pages.boundaries.probe import ProbeCard
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import Item, column, group, row

_MAP_HINT = Message("On a map, click to select a point, scroll to zoom and right-drag to pan.")


def _side_by_side(view: View) -> QBoxLayout:
    linear = view.card(LinearMap)
    hidden = view.card(HiddenMap)
    side = group(column((view.card(ProgressCard), 10), (view.card(ProbeCard), 15), gap=8))
    side.setFixedWidth(view.look.px(320 if view.look.presenting else 276))
    return _with_maps(view, (linear, 1), (hidden, 1), unless_a_drawer(view, side))


def _curves(view: View) -> QBoxLayout:
    cards = row(*curves_and_runs(view), drawer_of(view), gap=8)
    return column((cards, 1), zoom_hint(view), with_transport(view), gap=4)


def _errors(view: View) -> QBoxLayout:
    confusion = view.card(ConfusionCard)
    inspected = view.card(InspectedMap)
    worst = unless_a_drawer(view, view.card(WorstCard))
    return _with_maps(view, (confusion, 50), (inspected, 43), (worst, 32))


def _with_maps(view: View, *cards: Item) -> QBoxLayout:
    """A row of cards that has a map in it, over what explains the map, and the transport."""
    top_row = row(*cards, drawer_of(view), gap=8)
    words = column(_footnote(view), _map_hint(view), gap=0)
    return column((top_row, 1), slice_strip(view), words, with_transport(view), gap=4)


def _footnote(view: View) -> QWidget:
    footnote = small_print(view.look, name="footnote")

    def show(scene: Scene) -> None:
        notes = [_key(view, scene), *_notes(view, scene)]
        footnote.show_text("    ".join(view.look.say(note) for note in notes))

    view.watch(show)
    return footnote


def _map_hint(view: View) -> QWidget:
    """How to use a map.

    It has this line of its own while notes on the data take its place in the footnote.
    """

    def is_needed(scene: Scene) -> bool:
        if view.look.figure or view.look.presenting or scene[MAPS].tool != "probe":
            return False
        return bool(map_notes(view.player.snapshot, scene[MAPS], scene.cover))

    return view.when(is_needed, small_print(view.look, _MAP_HINT, name="map-hint"))


def _key(view: View, scene: Scene) -> str:
    """What the markers on the maps mean."""
    key = view.look.tr("● training points   ○ {name} points", name=held_out_name(scene.experiment))
    if scene.experiment.data.recipe.validation:
        key = view.look.tr("● training points   ○ validation and test points")
    if scene[MAPS].mark_errors:
        key += "   ✕ " + view.look.tr("misclassified")
    return key


def _notes(view: View, scene: Scene) -> list[Text]:
    """What a reader must know about these maps, or else how to use them."""
    snapshot = view.player.snapshot
    notes = map_notes(snapshot, scene[MAPS], scene.cover)
    if view.look.figure:
        return [Message("Epoch {number}.", number=snapshot.epoch), *notes]
    if notes or view.look.presenting:
        return notes
    if scene[MAPS].tool == "probe" and scene.training.starts_again(scene.experiment):
        return [Message("Press ▶ to watch them learn again."), _MAP_HINT]
    if scene[MAPS].tool == "probe":
        return [Message("Press ▶ to train."), _MAP_HINT]
    return [Message("Use the tool on either map. During training, the boundaries chase your changes.")]


def _toolbar(panel: Panel) -> list[QWidget]:
    # Paint and Show act on the maps, and the Curves view has none.
    for_the_maps = group(drawer_button(panel, "paint"), drawer_button(panel, "show"))
    panel.when(lambda scene: scene.view != "curves", for_the_maps)
    drawers = group(drawer_button(panel, "data"), for_the_maps, drawer_button(panel, "settings"))
    return [inspected_model(panel, "errors"), confidence_button(panel, "errors"), drawers]


def _in_network(scene: Scene) -> Scene:
    """The scene on the Network page, looking inside this page's run."""
    return scene.edited(lambda states: with_source(states, "boundaries")).showing("network")


def _footer(panel: Panel) -> list[QWidget]:
    link = Button(
        panel.look, Message("Look inside this network →"), lambda: panel.store.edit(_in_network), height=24
    )
    link.setObjectName("open-in-network")
    return [panel.control(link, "options")]


PAGE = Page(
    cards=(
        LinearMap,
        HiddenMap,
        ProgressCard,
        ProbeCard,
        LossCurvesCard,
        AccuracyCurvesCard,
        ConfusionCard,
        InspectedMap,
        WorstCard,
    ),
    views={"side-by-side": _side_by_side, "curves": _curves, "errors": _errors},
    toolbar=_toolbar,
    footer=_footer,
    strips=lambda view, _: [with_transport(view)],
    step=Player.step_by,
)
