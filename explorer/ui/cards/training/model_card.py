"""One model's map under its name and its scores, and the controls of the network's shape."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from PySide6.QtWidgets import QMenu, QWidget

from explorer.lessons.scene import Scene
from explorer.limits import MAX_LAYERS
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import read_performance, trouble
from explorer.topics.training.regions import Shading
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.decision_map import DecisionMap, MapContent
from explorer.ui.live.binding import Binding, of_experiment, setter
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import RIGHT, TOP_LEFT
from explorer.ui.widgets.buttons import MenuButton, add_option
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group

T = TypeVar("T")
ACTIVATION_NAMES: dict[str, Text] = {
    "relu": "ReLU",
    "tanh": "tanh",
    "sigmoid": Message("sigmoid"),
    "none": Message("no activation"),
}
_UNIT_STOPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128)


def setting(
    field: Callable[[Settings], T], edit: Callable[[Settings, T], Settings] | None = None
) -> Binding[T]:
    """A training setting: live ones join the run as events, and the others start it again."""
    changed = edit or setter(Settings, field)

    def apply(experiment: Experiment, value: T) -> Experiment:
        return experiment.with_settings(changed(experiment.current_settings, value))

    return of_experiment(lambda experiment: field(experiment.current_settings), apply)


def architecture_button(panel: Panel, height: int = 28) -> QWidget:
    tr, hidden, activation = panel.look.tr, setting(lambda s: s.hidden), setting(lambda s: s.activation)

    def fill(menu: QMenu) -> None:
        scene = panel.store.scene
        sizes, units = hidden.get(scene), max(hidden.get(scene), default=16)
        layers_menu, units_menu = menu.addMenu(tr("Layers")), menu.addMenu(tr("Units"))
        for count in range(MAX_LAYERS + 1):
            layers = (*sizes, *(sizes[-1:] or (16,)) * count)[:count]
            add_option(layers_menu, str(count), partial(panel.change, hidden, layers), count == len(sizes))
        for count in _UNIT_STOPS:
            add_option(
                units_menu,
                str(count),
                partial(panel.change, hidden, (count,) * max(len(sizes), 1)),
                count == units,
            )
        menu.addSection(tr("Activation"))
        for name, title in ACTIVATION_NAMES.items():
            add_option(
                menu,
                panel.look.say(title),
                partial(panel.change, activation, name),
                name == activation.get(scene),
            )

    def describe(scene: Scene) -> None:
        button.show_text(words := model_words(scene.experiment.settings, "hidden"))
        button.setAccessibleDescription(panel.look.say(words))

    button = MenuButton(panel.look, "", fill, Message("Layers and units"), height)
    panel.watch(describe)
    return button


def model_words(settings: Settings, model: ModelName) -> Text:
    if model == "linear" or not settings.hidden:
        return "softmax(Wx + b)"
    alike = len(settings.hidden) > 1 and len(set(settings.hidden)) == 1
    sizes = f"{len(settings.hidden)}×{settings.hidden[0]}" if alike else "+".join(map(str, settings.hidden))
    return Message(
        "{sizes} units, {activation}", sizes=sizes, activation=ACTIVATION_NAMES[settings.activation]
    )


class MapCard(Card):
    """A model's name and accuracy over its map."""

    # What programs know its widgets by, where that is not its id.
    widget_name: ClassVar[str] = ""
    # Whether the line under the title says what the model is. A page that draws the model itself has no need.
    describes_model: ClassVar[bool] = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, name = self.look, self.widget_name or self.id
        self.map = DecisionMap(self.player, look, self.title)
        self.map.setObjectName(f"map-{name}")
        self.accuracy = Label(
            look, size=look.key, bold=True, align=RIGHT, room="100%", name=f"accuracy-{name}"
        )
        self.judged, self.words = small_print(look, align=RIGHT), small_print(look)

        def shapes(scene: Scene) -> bool:
            return (
                self.describes_model and self.model(scene) == "hidden" and self.offers(scene, "architecture")
            )

        second_row = group(
            self.when(shapes, architecture_button(self)),
            self.when(lambda scene: self.describes_model and not shapes(scene), self.words),
            (self.judged, 1),
        )
        second_row.setFixedHeight(look.px(28) if self.describes_model else round(look.tiny * 1.3))
        self.trouble = Label(look, size=look.tiny, lines=4, align=TOP_LEFT, name="trouble")
        self.when(lambda scene: trouble(self.player.snapshot, self.model(scene)), self.trouble)
        self.sliced = self.when(lambda scene: scene.experiment.data.features > 2, small_print(look))
        self.lay_out(
            column(second_row, self.sliced, (self.map, 1), self.trouble, gap=2),
            self.accuracy,
            across=12,
            down=6,
        )

    def model(self, scene: Scene) -> ModelName:
        raise NotImplementedError

    def network(self, scene: Scene) -> Network:
        return self.player.drawn_network(self.model(scene))

    def followed_point(self, scene: Scene) -> tuple[float, float] | None:
        """Where to draw the ring, if not at the probe."""
        return None

    def marked_cell(self, scene: Scene) -> tuple[int, int] | None:
        """The cell of the confusion matrix whose points are ringed, if any."""
        return None

    def shading(self, scene: Scene) -> Shading:
        return Shading(scene.map_options.regions == "hard", scene.map_options.only_class)

    def draw(self, scene: Scene) -> None:
        snapshot, model, c = self.player.snapshot, self.model(scene), self.look.colours
        performance = read_performance(snapshot, model, scene.cover)
        self.heading.title.show_text(MODEL_READOUTS[model].label)
        self.words.show_text(model_words(snapshot.settings, model))
        self.heading.title.fit_text()
        self.words.fit_text()
        self.accuracy.show_text(performance.accuracy)
        self.judged.show_text(performance.accuracy_name)
        self.sliced.show_text(Message("A slice: 2 of {count} features", count=snapshot.data.features))
        content = MapContent(
            scene=scene,
            snapshot=snapshot,
            model=model,
            network=self.network(scene),
            shading=self.shading(scene),
            ring_at=self.followed_point(scene),
            marked_cell=self.marked_cell(scene),
        )
        self.map.show_content(content)
        self.trouble.show_text(trouble(snapshot, model), c.warning if snapshot.data.can_train else c.ink)

    def numbers(self, scene: Scene) -> Numbers:
        return read_performance(self.player.snapshot, self.model(scene), scene.cover).numbers()
