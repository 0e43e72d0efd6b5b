"""The card with the map on which each class's arrow can be dragged."""

from functools import cache
from itertools import combinations

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show
from explorer.text import Text
from explorer.topics.readings import Numbers, by_class
from explorer.topics.weights.arrows.readings import read_picture
from explorer.topics.weights.arrows.state import EXPERIMENT, OPTIONS, PULLS, with_tip
from explorer.topics.weights.linear import animal_classes
from explorer.topics.weights.picture import ArrowPicture
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.weights.arrow_map import ArrowMap
from explorer.ui.widgets.layout import column
from explorer.values import replace

Pair = tuple[int, int]
CHOSEN_CLASS = option(OPTIONS, lambda options: options.chosen)
POINT = option(OPTIONS, lambda options: options.point)
BOUNDARY: Binding[Pair | None] = Binding(
    get=lambda scene: scene[OPTIONS].boundary_among(scene[EXPERIMENT].data.classes),
    set=lambda scene, pair: scene.having(OPTIONS, replace(scene[OPTIONS], boundary=pair)),
)
_USUAL_LINE = Message("A class scores high where its weights point. Drag a tip, or click a boundary.")
_BOUNDARY_LINE = Message("A boundary is at right angles to the difference of its two arrows.")


@cache
def _boundary_names(count: int) -> dict[Pair | None, Text]:
    """The entries of the menu of boundaries, for so many classes."""
    names = animal_classes(count).names
    options: dict[Pair | None, Text] = {None: Message("Boundary: none")}
    for i, j in combinations(range(count), 2):
        options[i, j] = Message("Boundary: {first} and {second}", first=names[i], second=names[j])
    return options


def boundary_choice(panel: Panel) -> Choice[Pair | None]:
    """A menu of the boundaries, for choosing one without the mouse."""
    name = Message("Boundary to explain")
    return Choice(panel, name, BOUNDARY, lambda scene: _boundary_names(scene[EXPERIMENT].data.classes))


class ArrowsCard(Card):
    """The arrows on the data, with the regions, the boundaries and the misclassified points."""

    id = "arrows"
    title = Message("One arrow of weights for each class")
    width_wanted = 580

    def __init__(self, context: Context) -> None:
        super().__init__(context, _USUAL_LINE)
        self.map = ArrowMap(self.look, self.title, context.motion)
        self.map.drag_began.connect(self.store.begin_drag)
        self.map.drag_ended.connect(self.store.end_drag)
        self.map.tip_chosen.connect(lambda index: self.change(CHOSEN_CLASS, index))
        self.map.tip_moved.connect(self._move_tip)
        self.map.input_moved.connect(lambda _, x, y: self.change(POINT, (x, y), self.map, repeats=True))
        self.map.boundary_clicked.connect(self._toggle_boundary)
        self.lay_out(column((self.map, 1)))

    def draw(self, scene: Scene) -> None:
        picture = self._read(scene)
        between_epochs = self.player.drawn_network("linear").matrices[0] if self.player.playing else None
        self.map.show_picture(picture, between_epochs)
        self.heading.line.show_text(_BOUNDARY_LINE if picture.chosen_boundary else _USUAL_LINE)

    def numbers(self, scene: Scene) -> Numbers:
        picture = self._read(scene)
        columns = []
        for index, symbol in enumerate(("w₁", "w₂")):
            weights = [show(weight) for weight in picture.model[:, index].tolist()]
            columns.append((Message("Weight {symbol}", symbol=symbol), weights))
        for index, symbol in enumerate(("w₁", "w₂")):
            pulls = (
                [0.0] * len(picture.classes) if picture.pulls is None else picture.pulls[:, index].tolist()
            )
            texts = list(scene.cover.texts(PULLS, map(show, pulls)))
            columns.append((Message("Pull on {symbol}", symbol=symbol), texts))
        return by_class(picture.classes, *columns)

    def _read(self, scene: Scene) -> ArrowPicture:
        return read_picture(self.player.snapshot, scene[OPTIONS], scene.cover)

    def _move_tip(self, index: int, x: float, y: float) -> None:
        def edit(scene: Scene) -> Scene:
            moved = scene.having(EXPERIMENT, with_tip(scene[EXPERIMENT], index, (x, y)))
            return CHOSEN_CLASS.set(moved, index)

        self.store.edit(edit, self.map, repeats=True)

    def _toggle_boundary(self, first: int, second: int) -> None:
        is_chosen = BOUNDARY.get(self.store.scene) == (first, second)
        self.change(BOUNDARY, None if is_chosen else (first, second))
