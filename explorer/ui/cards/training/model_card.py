"""One model's map under its name and its scores, and the controls of the network's shape."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.limits import MAX_LAYERS
from explorer.messages import Message
from explorer.runs.experiment import Experiment, ModelName
from explorer.runs.settings import Settings
from explorer.text import Text
from explorer.topics.boundaries.readings import read_performance, trouble
from explorer.topics.boundaries.regions import Shading
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, MODEL_READOUTS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.decision_map import DecisionMap
from explorer.ui.live.binding import Binding, bind, setter
from explorer.ui.live.controls import Choice, Stepper
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.label import Label, caption, small_print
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

    return bind(EXPERIMENT, lambda experiment: field(experiment.current_settings), apply)


def architecture_controls(panel: Panel, height: int = 28) -> QWidget:
    hidden = setting(lambda settings: settings.hidden)
    layers: Binding[int] = Binding(
        lambda scene: len(hidden.get(scene)),
        lambda scene, count: hidden.set(
            scene, (*hidden.get(scene), *(hidden.get(scene)[-1:] or (16,)))[:count]
        ),
    )
    units: Binding[int] = Binding(
        lambda scene: max(hidden.get(scene), default=0),
        lambda scene, count: hidden.set(scene, (count,) * len(hidden.get(scene))),
    )
    activation = setting(lambda settings: settings.activation)
    return group(
        Stepper(panel, Message("Layers"), layers, range(MAX_LAYERS + 1), height),
        panel.when(hidden.get, Stepper(panel, Message("Units"), units, _UNIT_STOPS, height)),
        panel.when(
            hidden.get, Choice(panel, Message("Activation"), activation, lambda _: ACTIVATION_NAMES, height)
        ),
        gap=10,
    )


def model_words(settings: Settings, model: ModelName) -> Text:
    if model == "linear" or not settings.hidden:
        return "softmax(Wx + b)"
    sizes, activation = ", ".join(map(str, settings.hidden)), ACTIVATION_NAMES[settings.activation]
    return Message("Units: {sizes} · {activation}", sizes=sizes, activation=activation)


class ModelCard(Card):
    """A model's name and scores, over whatever a subclass shows of it."""

    def __init__(
        self, context: Context, name: str, body: QWidget, *notes: QWidget, narrow: bool = False
    ) -> None:
        super().__init__(context)
        look, self._narrow = self.look, narrow
        self.accuracy = Label(
            look, size=look.key, bold=True, align=RIGHT, room="100%", name=f"accuracy-{name}"
        )
        self.scores, self.words = small_print(look, align=RIGHT), caption(look)

        def shapes(scene: Scene) -> bool:
            return name == "hidden" and self.offers(scene, "architecture")

        shape = group(
            *([self.when(shapes, architecture_controls(self))] if name == "hidden" else []),
            (self.when(lambda scene: not shapes(scene), self.words), 10),
            None,
        )
        shape.setFixedHeight(look.px(28))
        front = column(self.scores, self.when(lambda _: not narrow, shape), (body, 1), *notes, gap=2)
        self.lay_out(front, self.accuracy, across=10, down=6)

    def model(self, scene: Scene) -> ModelName:
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        snapshot, model = self.player.snapshot, self.model(scene)
        performance = read_performance(snapshot, model, scene.cover)
        self.heading.title.show_text(MODEL_READOUTS[model].label)
        self.heading.title.fit_text()
        self.words.show_text(model_words(snapshot.settings, model))
        self.accuracy.show_text(performance.accuracy)
        loss = self.look.tr("loss {value}", value=performance.loss)
        self.scores.show_text(f"{loss} · {self.look.say(performance.accuracy_name)}")

    def numbers(self, scene: Scene) -> Numbers:
        return read_performance(self.player.snapshot, self.model(scene), scene.cover).numbers()


class MapCard(ModelCard):
    def __init__(self, context: Context, name: str, narrow: bool = False) -> None:
        decisions = DecisionMap(context.player, context.look, self.title)
        decisions.setObjectName(f"map-{name}")
        super().__init__(context, name, decisions, narrow=narrow)
        self.map = decisions

    def shading(self, scene: Scene) -> Shading:
        return Shading(scene[MAPS].regions == "hard", scene[MAPS].only_class)

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        model = self.model(scene)
        self.map.show_model(scene, model, self.shading(scene), trouble(self.player.snapshot, model))
