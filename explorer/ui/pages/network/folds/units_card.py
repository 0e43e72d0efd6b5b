"""The card with a picture of each hidden unit, the units' sum, and the activation function."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.lessons.scene import Scene
from explorer.limits import MAX_UNITS
from explorer.messages import Message
from explorer.notation.formula import ABSENT, Line, Sub, Variable
from explorer.notation.symbols import numbered
from explorer.topics.network.folds import edits, readings
from explorer.topics.network.folds.layer import FirstLayer, Spot, first_layer
from explorer.topics.network.folds.state import FOLD_OPTIONS, UNITS_IN_VIEW, FoldOptions
from explorer.topics.network.state import UNITS
from explorer.topics.parts import part
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.topics.training.plane import flattened
from explorer.topics.training.regions import drawn_points
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.architecture import ACTIVATION_NAMES
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.live.binding import Binding, of_experiment
from explorer.ui.live.controls import OnOffSwitch, as_one_step, segmented
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.folds.activation_plot import ActivationPlot
from explorer.ui.pages.network.folds.tile import Dots, FoldTile
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group, row

_MOST_DOTS = 90
_NARROWEST_HEADER = 180
_ACTIVATION = of_experiment(lambda experiment: experiment.current_settings.activation, edits.with_activation)


def has_hidden_layer(scene: Scene) -> bool:
    return bool(scene.experiment.settings.hidden)


@lru_cache(maxsize=2)
def _dots(data: SplitData, axes: tuple[int, ...], bounds: Bounds) -> Dots:
    drawn = drawn_points(len(data), _MOST_DOTS)
    return Dots(bounds, flattened(data.points[drawn], axes), data.labels[drawn])


class UnitColumn(HasParts, Panel):
    """One of the places in the row of units: a unit's value and its switch, over its picture."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.unit = 0
        self.value = Formula(self.look, Message("Activation h"), size=22, place=0)
        is_on: Binding[bool] = of_experiment(
            lambda experiment: self.unit not in experiment.units_off_at(experiment.epoch),
            lambda experiment, on: edits.with_unit_switched(experiment, self.unit, on),
        )
        self.switch = OnOffSwitch(self, "", is_on)
        self.switch.setFixedWidth(self.look.px(42))
        self.tile = FoldTile(self.look)
        self.tile.drag_began.connect(self.store.begin_drag)
        self.tile.drag_ended.connect(self.store.end_drag)
        self.tile.chosen.connect(lambda: self._set([]))
        self.tile.moved.connect(self._move)
        self.tile.turned.connect(self._turn)
        self.tile.weight_handle.moved.connect(self._weigh)
        as_one_step(self.store, self.tile.weight_handle)
        self._header = group((self.value, 1), self.control(self.switch), gap=2)
        self._header.setFixedHeight(self.look.px(30))
        self.setLayout(column(self._header, (self.tile, 1), gap=0))
        self.tile.resized.connect(self._align_the_header)

    def show_fold(self, fold: readings.Fold, layer: FirstLayer, is_chosen: bool) -> None:
        if self.tile.fold is None or fold.unit != self.unit:
            self.switch.setAccessibleName(self.look.tr("Use {unit}", unit=numbered("h", fold.unit)))
        self.unit = fold.unit
        value: Line = (Variable("h"), Sub(str(fold.unit + 1)))
        self.value.show_lines(value if fold.value == ABSENT else (*value, f" = {fold.value}"))
        data = layer.snapshot.data
        dots = _dots(data, layer.plane.axes, layer.bounds)
        self.tile.show_fold(fold, dots, layer.place, is_chosen)

    def patches(self) -> list[Patch]:
        return [Patch(QRectF(self.rect()), [part("unit", self.unit)])]

    def _align_the_header(self) -> None:
        width = max(self.tile.square.width(), self.look.px(_NARROWEST_HEADER))
        margin = max(round((self.tile.width() - width) / 2), 0)
        self._header.setContentsMargins(margin, 0, margin, 0)

    def _layer(self) -> FirstLayer:
        return first_layer(self.player.snapshot, self.store.scene.map_options)

    def _move(self, spot: Spot) -> None:
        self._set(self._layer().moved(self.unit, spot))

    def _turn(self, pivot: Spot, uphill: Spot) -> None:
        self._set(self._layer().turned(self.unit, pivot, uphill))

    def _weigh(self, weight: float) -> None:
        self._set(self._layer().weighted(self.unit, weight))

    def _set(self, entries: list[edits.Entry]) -> None:
        """Set some of the unit's weights, and make it the chosen one."""

        def edit(scene: Scene) -> Scene:
            count = edits.present_wiring(scene.experiment).units
            scene = scene.having(FOLD_OPTIONS, scene[FOLD_OPTIONS].choosing(self.unit, count))
            return scene.with_experiment(edits.with_entries(scene.experiment, entries))

        self.store.edit(edit, self.tile, repeats=True)


class FoldsCard(Card):
    """Each hidden unit as a ramp with a line to drag, and the activation function that folds it."""

    id = "folds"
    title = Message("Each hidden unit folds the plane once")
    width_wanted = 700

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        look = self.look
        self.columns = [self.add(UnitColumn(context)) for _ in range(UNITS_IN_VIEW)]
        self.sum_formula = Formula(look, Message("The sum of the folds"), size=20)
        self.sum_formula.setFixedHeight(look.px(30))
        self._sum_caption = small_print(look, name="fold-caption")
        self.plot = ActivationPlot(look)
        self._definition = Formula(look, Message("Activation"), size=22, place=0)
        self._definition.setFixedHeight(look.px(32))
        self._advice = Label(look, size=look.tiny, colour=look.colours.muted, lines=2, align=TOP_LEFT)
        self.treat_as_caption(self._advice)
        self._drawn: object = None
        units = row(*((each, 1) for each in self.columns), gap=14)
        choice = self.control(segmented(self, _ACTIVATION, ACTIVATION_NAMES, 30), "architecture")
        words = column(None, self._definition, row(choice, None), self._advice, None, gap=4)
        below = row((self.plot, 2), (words, 3), gap=16)
        caption = row((self._sum_caption, 1), self._pager(), gap=8)
        content = group(column((units, 13), caption, self.sum_formula, (below, 7), gap=2))
        add = Button(look, Message("Add a unit"), self._add_a_unit, height=28)
        self.control(add, "architecture", _has_room_for_a_unit)
        self.lay_out(column((self.when(has_hidden_layer, content), 1)), add, down=8)

    def _pager(self) -> QWidget:
        """Which units are in view, with buttons for the others. It appears only if there are others."""
        look = self.look
        self._in_view = Label(look, size=look.tiny, bold=True, name="units-in-view")
        earlier = Button(look, "‹", partial(self._turn_the_page, -1), Message("Earlier units"), 24)
        later = Button(look, "›", partial(self._turn_the_page, 1), Message("Later units"), 24)
        pager = group(self._in_view, self.control(earlier), self.control(later), gap=4)
        return self.when(lambda scene: _unit_count(scene) > UNITS_IN_VIEW, pager)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        drawn = (snapshot.with_all_units, scene.map_options, scene[FOLD_OPTIONS], scene.cover)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        if not has_hidden_layer(scene):
            self.heading.line.show_text(Message("This model has no hidden layer, so nothing folds."))
            return
        layer = first_layer(snapshot, scene.map_options)
        chosen = scene[FOLD_OPTIONS].chosen_among(layer.count)
        units = scene[FOLD_OPTIONS].in_view_among(layer.count)
        earlier = [each.tile.fold for each in self.columns if each.tile.fold]
        folds = readings.read_folds(layer, units, scene.cover, earlier)
        for each, fold in zip(self.columns, folds, strict=False):
            each.show_fold(fold, layer, fold.unit == chosen)
        for place, each in enumerate(self.columns):
            each.setVisible(place < len(units))
        self._in_view.show_text(
            Message(
                "Units {first}–{last} of {count}", first=units[0] + 1, last=units[-1] + 1, count=layer.count
            )
        )
        self._in_view.fit_text()
        self._show_the_sum(layer, units, scene)
        is_marked = chosen not in layer.units_off and not scene.cover.hides(UNITS)
        self.plot.show_activation(layer.activation, float(layer.sums[chosen]) if is_marked else None)
        self._definition.show_lines(readings.unit_formula(layer, chosen))
        self.heading.line.show_text(readings.about_the_units(layer))
        self._advice.show_text(readings.about_the_activation(layer, self.offers(scene, "architecture")))

    def _show_the_sum(self, layer: FirstLayer, units: range, scene: Scene) -> None:
        is_left_out = scene.cover.omits(SCORES)
        self.sum_formula.setVisible(layer.feeds_the_logits and not is_left_out)
        if is_left_out:
            self._sum_caption.show_text("")
            return
        if not layer.feeds_the_logits:
            self._sum_caption.show_text(Message("Only the first hidden layer is shown."))
            return
        self.sum_formula.show_lines(readings.sum_formula(layer, units, scene.cover))
        if len(units) < layer.count:
            caption = Message("Each unit's weight × h, then the other units' sum and a bias:")
        elif layer.snapshot.data.classes == 2:
            caption = Message("Weight them and add a bias. At the selected point, the logits z differ by:")
        else:
            caption = Message("Weight them and add a bias. At the selected point, that gives a logit z:")
        self._sum_caption.show_text(caption)

    def numbers(self, scene: Scene) -> Numbers:
        if not has_hidden_layer(scene):
            return [[Message("Unit")]]
        layer = first_layer(self.player.snapshot, scene.map_options)
        return readings.unit_numbers(layer, scene[FOLD_OPTIONS].in_view_among(layer.count), scene.cover)

    def _add_a_unit(self) -> None:
        layer = first_layer(self.player.snapshot, self.store.scene.map_options)

        def edit(scene: Scene) -> Scene:
            grown = edits.with_new_unit(scene.experiment, layer.plane.axes, layer.raised_class)
            return scene.with_experiment(grown).having(FOLD_OPTIONS, FoldOptions(_unit_count(scene)))

        self.store.edit(edit)

    def _turn_the_page(self, direction: int) -> None:
        scene = self.store.scene
        count = _unit_count(scene)
        page = scene[FOLD_OPTIONS].in_view_among(count)[-1] // UNITS_IN_VIEW + direction
        first_units = range(0, count, UNITS_IN_VIEW)
        options = FoldOptions(first_units[page % len(first_units)])
        self.store.edit(lambda scene: scene.having(FOLD_OPTIONS, options), self, repeats=True)


def _unit_count(scene: Scene) -> int:
    hidden = scene.experiment.current_settings.hidden
    return hidden[0] if hidden else 0


def _has_room_for_a_unit(scene: Scene) -> bool:
    return 0 < _unit_count(scene) < MAX_UNITS
