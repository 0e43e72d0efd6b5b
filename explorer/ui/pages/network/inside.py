"""The probe's way through the network."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.inspection import fingerprint
from explorer.topics.boundaries.state import MAPS
from explorer.topics.network.readings import Flow, read_flow, unit_tiles
from explorer.topics.network.state import NETWORK_OPTIONS, ChosenUnit
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.pages.network.diagram import Diagram
from explorer.ui.widgets.layout import column
from explorer.values import replace


class DiagramCard(Card):
    id = "diagram"
    title = Message("Diagram")
    zoom = 1.3

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.diagram = Diagram(self.look)
        self.diagram.chosen.connect(self._choose)
        self._tiled: object = None
        self.lay_out(column(self.diagram), across=12, down=4)

    def flow(self, scene: Scene) -> Flow:
        snapshot, model = self.player.snapshot, scene[NETWORK_OPTIONS].model
        point, label = scene[MAPS].probe_in(snapshot.data)
        return read_flow(snapshot, model, snapshot.values_at(model, point), label, scene.cover)

    def draw(self, scene: Scene) -> None:
        snapshot, model = self.player.snapshot, scene[NETWORK_OPTIONS].model
        function = fingerprint(snapshot.networks[model]), snapshot.encoded.encoder
        if function != self._tiled:
            self._tiled = function
            self.diagram.show_tiles(unit_tiles(snapshot, model))
        self.diagram.show_flow(
            self.flow(scene), ChosenUnit.of(scene.states, scene.view), snapshot.dead_units(model)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self.flow(scene).numbers(ChosenUnit.of(scene.states, scene.view))

    def _choose(self, layer: int, unit: int, again: bool) -> None:
        """Choosing the same unit again takes it off the map."""
        options = self.store.scene[NETWORK_OPTIONS]
        options = replace(options, layer=layer, unit=unit, enlarge=not (again and options.enlarge))
        self.store.edit(lambda scene: scene.having(NETWORK_OPTIONS, options), self.diagram, repeats=True)
