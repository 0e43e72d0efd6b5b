"""What can a hidden layer do that a linear model cannot?"""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.topics.boundaries.state import MAPS
from explorer.topics.training.readings import held_out_name, map_notes
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.curves import AccuracyCurvesCard, LossCurvesCard, ProgressCard
from explorer.ui.cards.training.drawer import drawer_button, drawer_of, unless_a_drawer
from explorer.ui.cards.training.errors import ConfusionCard, WorstCard, inspected_model
from explorer.ui.cards.training.runs import curves_and_runs
from explorer.ui.cards.training.slice import slice_strip
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.boundaries.models import HiddenMap, InspectedMap, LinearMap
from explorer.ui.pages.boundaries.probe import ProbeCard
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import Item, column, group, row


def _over_the_transport(view: View, *cards: Item) -> QBoxLayout:
    notes = view.when(lambda scene: scene.view != "curves", _footnote(view))
    return column(
        (row(*cards, drawer_of(view), gap=8), 1), slice_strip(view), notes, with_transport(view), gap=4
    )


def _footnote(view: View) -> QWidget:
    """What a reader must know about these maps; or else how to use them."""
    look, tr = view.look, view.look.tr
    footnote = small_print(look, name="footnote")

    def show(scene: Scene) -> None:
        maps, snapshot = scene[MAPS], view.player.snapshot
        key = tr("● training points   ○ {name} points", name=held_out_name(snapshot.experiment))
        notes = [key + ("   ✕ " + tr("wrong")) * maps.mark_errors]
        notes += [tr("Epoch {number}.", number=snapshot.epoch)] * look.figure
        notes += map(look.say, map_notes(snapshot, maps))
        if len(notes) == 1 and not look.presenting:
            probing = tr("Press ▶ to train. On a map, drag the ring, scroll to zoom and right-drag to pan.")
            painting = tr("Use the tool on either map. During training, the boundaries chase your changes.")
            notes.append(probing if maps.tool == "probe" else painting)
        footnote.show_text("    ".join(notes))

    view.watch(show)
    return footnote


def _side_by_side(view: View) -> QBoxLayout:
    maps = (view.card(LinearMap), 482), (view.card(HiddenMap), 482)
    side = group(column((view.card(ProgressCard), 10), (view.card(ProbeCard), 15), gap=8))
    side.setFixedWidth(view.look.px(320 if view.look.presenting else 276))
    return _over_the_transport(view, *maps, unless_a_drawer(view, side))


def _curves(view: View) -> QBoxLayout:
    return _over_the_transport(view, *curves_and_runs(view))


def _errors(view: View) -> QBoxLayout:
    confusion, inspected, worst = map(view.card, (ConfusionCard, InspectedMap, WorstCard))
    return _over_the_transport(view, (confusion, 50), (inspected, 43), (unless_a_drawer(view, worst), 32))


def _toolbar(panel: Panel) -> list[QWidget]:
    drawers = group(*(drawer_button(panel, drawer) for drawer in ("data", "paint", "show", "settings")))
    return [inspected_model(panel), drawers]


PAGE = Page(
    cards=(
        *(LinearMap, HiddenMap, ProgressCard, ProbeCard),
        *(LossCurvesCard, AccuracyCurvesCard, ConfusionCard, InspectedMap, WorstCard),
    ),
    views={"side-by-side": _side_by_side, "curves": _curves, "errors": _errors},
    toolbar=_toolbar,
    strips=lambda view, _: [with_transport(view)],
    step=Player.step_by,
)
