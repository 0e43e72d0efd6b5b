"""The card that shows what both models say at the selected point."""

from functools import partial

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.runs.events import ModelName
from explorer.text import in_language
from explorer.topics.boundaries.probe import with_probed_logits
from explorer.topics.boundaries.state import MAPS
from explorer.topics.readings import Bars, Numbers
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.probe import LIKELIEST_SHOWN, Probe, read_probe
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.table import Cell, Column, NumberTable
from explorer.values import replace

_COLUMN_TITLES: dict[ModelName, Message] = {"linear": Message("Linear"), "hidden": Message("Hidden")}

# The column of names grows with the longest, in units of the width of a column of probabilities.
_MARKER_WIDTH = 0.45
_LETTER_WIDTH = 0.17
_WIDEST_NAMES = 2.1


class ProbeCard(Card):
    """A table of both models' probabilities at the selected point, with buttons that open them in Softmax."""

    id = "probe"
    title = Message("Selected point")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.heading.line_is_needed = True
        look = self.look
        self.table = NumberTable(look, self.title, size=look.value, tallest_row=42)
        self._drawn: object = None
        buttons = group(*(self._opening_button(model) for model in MODEL_READOUTS), gap=4)
        opening = group(column(small_print(look, Message("Open in Softmax:")), buttons, gap=1))
        self.lay_out(column((self.table, 1), self.control(opening), gap=1), across=12, down=6)

    def _opening_button(self, model: ModelName) -> Button:
        label = MODEL_READOUTS[model].label
        name = Message("Open the logits of {model} in Softmax", model=label)
        return Button(self.look, self.look.say(label) + " →", partial(self._open, model), name, height=26)

    def _open(self, model: ModelName) -> None:
        def opened(scene: Scene) -> Scene:
            scene = scene.edited(partial(with_probed_logits, snapshot=self.player.snapshot, model=model))
            return replace(scene.showing("softmax", "bars"), example="")

        self.store.edit(opened)

    def draw(self, scene: Scene) -> None:
        drawn = (self.player.snapshot, scene[MAPS], scene.cover)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        probe = self._read(scene)
        self.heading.line.show_text(self._describe(probe))
        columns = [_class_column(probe)]
        for model, bars in probe.bars.items():
            columns.append(Column(_COLUMN_TITLES[model], _probability_cells(bars, probe.shown)))
        self.table.show_columns(columns)

    def _describe(self, probe: Probe) -> str:
        """Two lines that give the point's true class and its place."""
        look = self.look
        classes = probe.classes
        if classes.target is None:
            truth = look.tr("No data point, so no true class.")
        else:
            truth = look.tr("True class: {name}.", name=classes.short_name(classes.target))
        x, y = probe.point
        place = f"({show_exact(x, 3)}, {show_exact(y, 3)})"
        if len(probe.shown) < len(classes):
            place += "  " + look.tr("Top {count} of {total}.", count=LIKELIEST_SHOWN, total=len(classes))
        return f"{truth}\n{place}"

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Probe:
        return read_probe(self.player.snapshot, scene[MAPS], scene.cover)


def _class_column(probe: Probe) -> Column:
    classes = probe.classes
    cells = [
        Cell(classes.short_name(index), marker=index, is_name=True, framed=index == classes.target)
        for index in probe.shown
    ]
    longest = max(len(in_language(name, "en")) for name in classes.names)
    return Column("", cells, min(_MARKER_WIDTH + _LETTER_WIDTH * longest, _WIDEST_NAMES), LEFT)


def _probability_cells(bars: Bars, shown: tuple[int, ...]) -> list[Cell]:
    """A number on a bar for each class that is shown. The winner's is bold, and covered ones have no bar."""
    heights = bars.heights or (0,) * len(bars.texts)
    cells = []
    for index in shown:
        height = heights[index]
        is_winner = height > 0 and height == max(heights)
        cells.append(Cell(bars.texts[index], ((height, index),), bold=is_winner))
    return cells
