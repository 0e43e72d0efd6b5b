"""The probe's way through the network."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.runs.inspection import fingerprint
from explorer.topics.network.readings import Flow, read_flow, unit_tiles
from explorer.topics.network.state import NETWORK_OPTIONS, ChosenUnit, with_small_network
from explorer.topics.readings import Numbers
from explorer.topics.training.regions import Shading
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.model_card import MapCard
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.diagram import Diagram
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.layout import column
from explorer.values import replace


def chosen_unit(panel: Panel, scene: Scene) -> ChosenUnit:
    return ChosenUnit.of(scene.states, scene.view, panel.player.snapshot)


def _has_a_large_borrowed_network(scene: Scene) -> bool:
    return scene[NETWORK_OPTIONS].source == "boundaries" and sum(scene.experiment.settings.hidden) > 8


class UnitMapCard(MapCard):
    id, title, widget_name = "map", Message("Map"), "network"
    describes_model = False

    def model(self, scene: Scene) -> ModelName:
        return scene[NETWORK_OPTIONS].model

    def shading(self, scene: Scene) -> Shading:
        if not scene[NETWORK_OPTIONS].enlarge or scene.view not in ("diagram", "matrices"):
            return super().shading(scene)
        chosen = chosen_unit(self, scene)
        return (
            Shading(only_class=chosen.unit)
            if chosen.is_output
            else Shading(unit=(chosen.layer + 1, chosen.unit))
        )


class DiagramCard(Card):
    id, width_wanted = "diagram", 900
    title = Message("The ring's way through the network")
    zoom = 1.3

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.diagram = Diagram(self.look)
        self.diagram.chosen.connect(self._choose)
        self._tiled: object = None
        small = Button(
            self.look,
            Message("Use a small network"),
            lambda: self.store.edit_states(with_small_network),
            height=26,
        )
        offer = self.control(small, "architecture", _has_a_large_borrowed_network)
        self.lay_out(column(self.diagram), offer, across=12, down=4)

    def flow(self, scene: Scene) -> Flow:
        snapshot, model = self.player.snapshot, scene[NETWORK_OPTIONS].model
        point, label = scene.map_options.probe_in(snapshot.data)
        return read_flow(snapshot, model, snapshot.values_at(model, point), label, scene.cover)

    def draw(self, scene: Scene) -> None:
        snapshot, model = self.player.snapshot, scene[NETWORK_OPTIONS].model
        network = self.player.drawn_network(model)
        function = fingerprint(network), scene.map_options.plane_in(snapshot)
        if function != self._tiled:
            self._tiled = function
            self.diagram.show_tiles(unit_tiles(snapshot, network, function[1]))
        self.diagram.show_flow(self.flow(scene), chosen_unit(self, scene), snapshot.dead_units(model))

    def numbers(self, scene: Scene) -> Numbers:
        return self.flow(scene).numbers(chosen_unit(self, scene))

    def _choose(self, layer: int, unit: int, again: bool) -> None:
        """Choosing the same unit again takes it off the map."""
        options = self.store.scene[NETWORK_OPTIONS]
        options = replace(options, layer=layer, unit=unit, enlarge=not (again and options.enlarge))
        self.store.edit(lambda scene: scene.having(NETWORK_OPTIONS, options), self.diagram, repeats=True)
