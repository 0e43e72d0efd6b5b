"""What can a hidden layer do that a linear model cannot?"""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.boundaries.readings import map_notes
from explorer.topics.boundaries.state import MAPS
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.boundaries.data_bar import DataBar, PaintBar
from explorer.ui.pages.boundaries.history import CurvesCard, ProgressCard
from explorer.ui.pages.boundaries.models import HiddenErrors, HiddenMap, LinearErrors, LinearMap
from explorer.ui.pages.boundaries.probe import ProbeCard
from explorer.ui.pages.boundaries.settings_bar import SettingsBar
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, row


def _among_the_controls(view: View, cards: QBoxLayout) -> QBoxLayout:
    def paints(scene: Scene) -> bool:
        return scene[MAPS].tool != "probe"

    settings = view.add(view.control(SettingsBar(view.context), "options", lambda scene: scene[MAPS].more))
    painting = view.add(view.control(PaintBar(view.context), "data", paints))
    data = view.add(view.control(DataBar(view.context), "data", lambda scene: not paints(scene)))
    return column(settings, (cards, 1), _footnote(view), painting, data, with_transport(view), gap=4)


def _footnote(view: View) -> QWidget:
    """What a reader must know about these maps; or else how to use them."""
    look, tr = view.look, view.look.tr
    footnote = small_print(look, name="footnote")

    def show(scene: Scene) -> None:
        maps, snapshot = scene[MAPS], view.player.snapshot
        notes = [tr("● train  ○ test") + ("  ✕ " + tr("wrong")) * maps.mark_errors]
        notes += [tr("Epoch {number}.", number=snapshot.epoch)] * look.figure
        notes += map(look.say, map_notes(snapshot, maps))
        if len(notes) == 1 and not look.presenting:
            probing = tr("Press ▶ to train. On a map, drag to probe, scroll to zoom and right-drag to pan.")
            painting = tr("Use the tool on either map. During training, the boundaries chase your changes.")
            notes.append(probing if maps.tool == "probe" else painting)
        footnote.show_text("    ".join(notes))

    view.watch(show)
    return footnote


def _two_models(view: View, linear: type[Card], hidden: type[Card]) -> QBoxLayout:
    models = (view.card(linear), 19), (view.card(hidden), 19)
    side = column((view.card(ProgressCard), 10), (view.card(ProbeCard), 12), gap=6)
    return _among_the_controls(view, row(*models, (side, 15 if view.look.presenting else 13), gap=8))


def _more(panel: Panel) -> list[QWidget]:
    more = Toggle(panel, panel.look.say(Message("More")) + " ▾", option(MAPS, lambda maps: maps.more))
    return [panel.control(more, "options")]


PAGE = Page(
    cards=(LinearMap, HiddenMap, ProgressCard, ProbeCard, CurvesCard, LinearErrors, HiddenErrors),
    views={
        "side-by-side": lambda view: _two_models(view, LinearMap, HiddenMap),
        "curves": lambda view: _among_the_controls(
            view, row((view.card(CurvesCard), 32), (view.card(HiddenMap), 19), gap=8)
        ),
        "errors": lambda view: _two_models(view, LinearErrors, HiddenErrors),
    },
    toolbar=_more,
    step=Player.step_by,
)
