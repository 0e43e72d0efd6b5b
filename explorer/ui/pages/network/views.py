"""How the views Diagram, Matrices and Backpropagation arrange their cards."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.topics.network.layers import shows_a_small_network, steps_by_hand
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import View
from explorer.ui.cards.training.drawer import drawer_of, open_drawer, unless_a_drawer
from explorer.ui.cards.training.slice import slice_strip
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.panel import Switch
from explorer.ui.pages.network.backpropagation import BendingMapCard, StepCard
from explorer.ui.pages.network.inside import UnitMapCard
from explorer.ui.pages.network.strips import phase_strip
from explorer.ui.pages.network.unit_sum import NarrowUnitSumCard, UnitSumCard
from explorer.ui.widgets.layout import column, row


def is_by_hand(scene: Scene) -> bool:
    """Whether the example by hand is on screen, which has no use for the controls of a run."""
    return scene.view == "backpropagation" and steps_by_hand(scene.states)


def with_drawer(view: View, cards: QBoxLayout, below: QWidget) -> QBoxLayout:
    """The cards beside the place where drawers open, over a strip of controls."""
    return column((row((cards, 1), drawer_of(view), gap=8), 1), slice_strip(view), below, gap=5)


def inside_view(view: View, picture: type[Card]) -> QBoxLayout:
    """A picture of the network, with the map and the chosen unit's sum."""

    def has_a_narrow_sum(scene: Scene) -> bool:
        return shows_a_small_network(scene.states) and not open_drawer(view, scene)

    def build(is_narrow: bool) -> View:
        arrange = _sum_under_the_map if is_narrow else _sum_under_both
        return View(view.context, partial(arrange, picture=picture))

    cards = view.add(Switch(view.context, has_a_narrow_sum, build))
    return with_drawer(view, row(cards), with_transport(view))


def _sum_under_the_map(view: View, picture: type[Card]) -> QBoxLayout:
    """A small network's sums are short, so its picture can have the whole height."""
    main = view.card(picture)
    the_map = view.card(UnitMapCard)
    unit_sum = view.card(NarrowUnitSumCard)
    unit_sum.setFixedHeight(view.look.px(262 if view.look.presenting else 222))
    return row((main, 64), (column((the_map, 1), unit_sum, gap=5), 36), gap=8)


def _sum_under_both(view: View, picture: type[Card]) -> QBoxLayout:
    above = row((view.card(picture), 18), (view.card(UnitMapCard), 7), gap=8)
    unit_sum = view.card(UnitSumCard)
    unit_sum.setFixedHeight(view.look.px(184 if view.look.presenting else 150))
    return column((above, 1), unless_a_drawer(view, unit_sum), gap=5)


def backpropagation_view(view: View) -> QBoxLayout:
    """The example by hand at full width, or the run's step beside its map."""

    def build(by_hand: bool) -> View:
        return View(view.context, _step_by_hand if by_hand else _step_of_the_run)

    return row(view.add(Switch(view.context, lambda scene: steps_by_hand(scene.states), build)))


def _step_by_hand(view: View) -> QBoxLayout:
    return column((view.card(StepCard), 1), phase_strip(view), gap=5)


def _step_of_the_run(view: View) -> QBoxLayout:
    cards = row((view.card(StepCard), 18), (view.card(BendingMapCard), 7), gap=8)
    return with_drawer(view, cards, phase_strip(view))
