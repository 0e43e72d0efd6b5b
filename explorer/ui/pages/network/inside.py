"""The cards that show the selected point's forward pass: the diagram, and the map beside it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.symbols import numbered
from explorer.runs.events import ModelName
from explorer.runs.inspection import fingerprint
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.network.layers import shows_a_small_network, total_parameters
from explorer.topics.network.readings import Flow, read_flow, unit_tiles
from explorer.topics.network.state import NETWORK_OPTIONS, ChosenUnit, with_small_network
from explorer.topics.readings import Numbers
from explorer.topics.remembered import remembered
from explorer.topics.training.readings import classes_of
from explorer.topics.training.regions import Shading
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.model_card import MapCard
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.diagram import Diagram
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column
from explorer.values import replace

# With more hidden units than this, the page offers its own small network instead.
_MOST_UNITS_TO_FOLLOW = 8


def chosen_unit(panel: Panel, scene: Scene, view: str | None = None) -> ChosenUnit:
    """The unit that is chosen on a view, which by default is the scene's."""
    return _chosen_unit(scene, view or scene.view, panel.player.snapshot)


@remembered
def _chosen_unit(scene: Scene, view: str, snapshot: Snapshot) -> ChosenUnit:
    if shows_a_small_network(scene.states):
        # Matrices then shows every layer, so any unit can be chosen there, as on the diagram.
        view = "diagram"
    return ChosenUnit.of(scene.states, view, snapshot)


def forward_pass(panel: Panel, scene: Scene) -> Flow:
    """The selected point's values in every layer."""
    snapshot = panel.player.snapshot
    model = scene[NETWORK_OPTIONS].model
    point, label = scene.map_options.probe_in(snapshot.data)
    return read_flow(snapshot, model, snapshot.values_at(model, point), label, scene.cover)


def _has_a_large_borrowed_network(scene: Scene) -> bool:
    is_borrowed = scene[NETWORK_OPTIONS].source == "boundaries"
    return is_borrowed and sum(scene.experiment.settings.hidden) > _MOST_UNITS_TO_FOLLOW


def small_network_button(panel: Panel) -> QWidget:
    """The offer of the page's own network, while the one from Boundaries is too large to follow."""
    text = Message("Use a small network")
    button = Button(panel.look, text, lambda: panel.store.edit_states(with_small_network), height=26)
    return panel.control(button, "architecture", _has_a_large_borrowed_network)


def parameter_total(panel: Panel) -> Label:
    """A label that adds up the parameters of the network's layers."""
    look = panel.look
    label = Label(look, size=look.value, align=RIGHT, name="parameter-count")

    def show(scene: Scene) -> None:
        label.show_text(total_parameters(chosen_unit(panel, scene).sizes, scene.cover))
        label.fit_text()

    panel.watch(show)
    return label


def _shows_the_chosen_unit(scene: Scene) -> bool:
    return scene[NETWORK_OPTIONS].enlarge and scene.view in ("diagram", "matrices")


class UnitMapCard(MapCard):
    """The network's map. It can show the chosen unit's value instead of the classes."""

    id = "map"
    title = Message("Map")
    widget_name = "network"
    describes_model = False

    def model(self, scene: Scene) -> ModelName:
        return scene[NETWORK_OPTIONS].model

    def name_for(self, scene: Scene) -> Text:
        if scene.view == "hidden-space":
            return Message("Input space")
        if not _shows_the_chosen_unit(scene):
            return Message("Predictions")
        chosen = chosen_unit(self, scene)
        if chosen.is_output:
            name = classes_of(self.player.snapshot.data).short_name(chosen.unit)
            return Message("Probability of {name}", name=name)
        return Message("Value of {unit}", unit=numbered("h", chosen.unit))

    def colour_key(self, scene: Scene) -> Text:
        if _shows_the_chosen_unit(scene):
            return Message("A stronger colour is further from 0.")
        return ""

    def shading(self, scene: Scene) -> Shading:
        if not _shows_the_chosen_unit(scene):
            return super().shading(scene)
        chosen = chosen_unit(self, scene)
        if chosen.is_output:
            return Shading(only_class=chosen.unit)
        return Shading(unit=(chosen.layer + 1, chosen.unit))


class DiagramPanel(Panel):
    """A diagram of the run's network. `read` gives the numbers that it shows for a scene."""

    def __init__(self, context: Context, read: Callable[[Scene], Flow]) -> None:
        super().__init__(context)
        self._read = read
        # The network and the plane that the units' small maps were computed for.
        self._tiled: object = None
        self._diagram = Diagram(self.look)
        self._diagram.chosen.connect(self._choose)
        self._diagram.turned_to.connect(self._turn_to)
        self.setLayout(column(self._diagram))

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        model = scene[NETWORK_OPTIONS].model
        network = self.player.drawn_network(model)
        plane = scene.map_options.plane_in(snapshot)
        tiled = (fingerprint(network), plane)
        if tiled != self._tiled:
            self._tiled = tiled
            self._diagram.show_tiles(unit_tiles(snapshot, network, plane))
        self._diagram.show_flow(self._read(scene), chosen_unit(self, scene), snapshot.dead_units(model))

    def _turn_to(self, layer: int, unit: int) -> None:
        """Choose a unit so that it comes into view, and leave the map as it is."""
        options = replace(self.store.scene[NETWORK_OPTIONS], layer=layer, unit=unit)
        self.store.edit(lambda scene: scene.having(NETWORK_OPTIONS, options), self._diagram, repeats=True)

    def _choose(self, layer: int, unit: int, again: bool) -> None:
        """Choose a unit and show it on the map. Choosing it again takes it off the map."""
        options = self.store.scene[NETWORK_OPTIONS]
        is_taken_off = again and options.enlarge
        options = replace(options, layer=layer, unit=unit, enlarge=not is_taken_off)
        self.store.edit(lambda scene: scene.having(NETWORK_OPTIONS, options), self._diagram, repeats=True)


class DiagramCard(Card):
    """The network as units and edges, with the selected point's value at each unit."""

    id = "diagram"
    title = Message("Forward pass")
    width_wanted = 900
    zoom = 1.3

    def __init__(self, context: Context) -> None:
        line = Message(
            "A square is a unit's map, with its value at the selected point. Click one for its weights."
        )
        super().__init__(context, line)
        self._diagram = DiagramPanel(context, lambda scene: forward_pass(self, scene))
        self.lay_out(
            column(self._diagram), parameter_total(self), small_network_button(self), across=12, down=6
        )

    def draw(self, scene: Scene) -> None:
        self._diagram.refresh()

    def numbers(self, scene: Scene) -> Numbers:
        return forward_pass(self, scene).numbers(chosen_unit(self, scene))
