"""What both models say at the ring on the maps."""

from functools import partial

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.runs.events import ModelName
from explorer.topics.boundaries.probe import with_probed_logits
from explorer.topics.boundaries.state import MAPS
from explorer.topics.readings import Numbers
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import read_probe
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.table import Cell, Column, NumberTable
from explorer.values import replace


class ProbeCard(Card):
    id = "probe"
    title = Message("At the ring")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self.table = NumberTable(look, self.title, size=look.value, tallest_row=42)
        buttons = [
            Button(
                look,
                look.say(readout.label) + " →",
                partial(self._open, model),
                Message("Open the logits of {model} in Softmax", model=readout.label),
                height=26,
            )
            for model, readout in MODEL_READOUTS.items()
        ]
        opening = column(small_print(look, Message("Open in Softmax:")), group(*buttons, gap=4), gap=1)
        self.lay_out(column((self.table, 1), self.control(group(opening)), gap=1), across=12, down=6)

    def _open(self, model: ModelName) -> None:
        opening = partial(with_probed_logits, snapshot=self.player.snapshot, model=model)
        self.store.edit(lambda scene: replace(scene.edited(opening).showing("softmax", "bars"), example=""))

    def draw(self, scene: Scene) -> None:
        probe, tr = read_probe(self.player.snapshot, scene[MAPS], scene.cover), self.look.tr
        classes, label = probe.classes, probe.classes.target
        place = f"({show_exact(probe.point[0], 3)}, {show_exact(probe.point[1], 3)})"
        truth = (
            tr("No point, so no true class.")
            if label is None
            else tr("True class: {name}.", name=classes.short_name(label))
        )
        some = "  " + tr("Top {count} of {total}.", count=3, total=len(classes))
        self.heading.line.show_text(f"{truth}\n{place}{some * (len(probe.shown) < len(classes))}")
        names = [Cell(classes.short_name(k, 8), marker=k, framed=k == label) for k in probe.shown]
        columns = [Column("", names, 1.3 if max(map(len, classes.names)) > 2 else 0.62, LEFT)]
        for bars, title in zip(probe.bars.values(), (Message("Linear"), Message("Hidden")), strict=True):
            heights = bars.heights or (0,) * len(classes)
            cells = [
                Cell(bars.texts[k], ((heights[k], k),), bold=0 < heights[k] == max(heights))
                for k in probe.shown
            ]
            columns.append(Column(title, cells))
        self.table.show_columns(columns)

    def numbers(self, scene: Scene) -> Numbers:
        return read_probe(self.player.snapshot, scene[MAPS], scene.cover).numbers()
