"""What happens inside, for this point, on this step?"""

from explorer.scenes.scene import Scene
from explorer.scenes.script import READOUTS
from explorer.scenes.units import Focus
from explorer.ui.controls.buttons import Segmented
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.language import tr
from explorer.ui.pages.common import examples_button
from explorer.ui.pages.hidden_space import SpacePanel
from explorer.ui.pages.model_card import ModelCard, architecture_controls
from explorer.ui.pages.slow_motion import StepPanel
from explorer.ui.pages.transport import Transport
from explorer.ui.pages.unit_sum import Matrices, UnitSum
from explorer.ui.panel import Panel, Switch, at
from explorer.ui.player import Player
from explorer.ui.plots.diagram import Diagram
from explorer.ui.plots.regions import Shading


class NetworkPage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        names = {
            "diagram": tr("Diagram"),
            "matrices": tr("Matrices"),
            "step": tr("Slow motion"),
            "space": tr("Hidden space"),
        }
        options = group(
            self.control(Segmented(self, at("network.panel"), names), "options"),
            self.control(Segmented(self, at("network.model"), READOUTS["boundaries"]), "options"),
            None,
            self.control(
                architecture_controls(self, 34), "architecture", lambda scene: scene.network.model == "hidden"
            ),
            gap=16,
        )
        transport = self.add(self.control(Transport(player, examples_button(self, named=False))))
        body = self.add(Switch(player, lambda scene: scene.network.panel, lambda key: _Body(player, key)))
        shown = self.control(
            options, "", lambda scene: not {"options", "architecture"} <= set(scene.script.hidden_controls)
        )
        self.setLayout(column(transport, shown, (body, 1), gap=6))


class _Body(Panel):
    """A view of the inside beside the map, over the numbers that go with it."""

    def __init__(self, player: Player, key: str) -> None:
        super().__init__(player)
        side = self.add(_UnitMap(player))
        if key == "space":
            self.setLayout(row((self.add(SpacePanel(player)), 3), (side, 2), gap=8))
            return
        diagram = None if key == "matrices" else Diagram(player)
        inside = Card(row(diagram or self.add(Matrices(player))), down=6)
        if diagram and key == "step":
            numbers: Panel = StepPanel(player, diagram)
        else:
            numbers = UnitSum(player)
        if diagram and key == "diagram":
            self.watch(diagram.show_probe)
        self.setLayout(column((row((inside, 18), (side, 7), gap=8), 1), self.add(numbers), gap=8))


class _UnitMap(ModelCard):
    def __init__(self, player: Player) -> None:
        super().__init__(player, None)

    def shading(self, scene: Scene) -> Shading:
        focus = Focus.of(scene)
        if not scene.network.enlarge or scene.network.panel == "space":
            return super().shading(scene)
        return (
            Shading(only_class=focus.unit) if focus.is_output else Shading(unit=(focus.layer + 1, focus.unit))
        )
