"""One model's map under its name and its scores, and the controls of the network's shape."""

from PySide6.QtWidgets import QWidget

from explorer.limits import MAX_LAYERS
from explorer.messages import Message
from explorer.notation.numbers import show, show_percent
from explorer.runs.experiment import ModelName
from explorer.runs.settings import Settings
from explorer.runs.snapshot import Snapshot
from explorer.scenes.scene import Scene
from explorer.scenes.script import READOUTS
from explorer.ui.controls.buttons import Choice, Stepper
from explorer.ui.controls.label import Label, caption
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.table import Cell, Column, NumberTable, class_column
from explorer.ui.drawing import CENTRE, RIGHT
from explorer.ui.language import say, tr
from explorer.ui.pages.common import names_of
from explorer.ui.panel import Binding, Panel, setting, veiled
from explorer.ui.player import Player
from explorer.ui.plots.decision_map import DecisionMap
from explorer.ui.plots.regions import Shading
from explorer.ui.theme import colours, look, mixed, px

ACTIVATION_NAMES = {
    "relu": "ReLU",
    "tanh": "tanh",
    "sigmoid": Message("sigmoid"),
    "none": Message("no activation"),
}
_UNIT_STOPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128)


def _hidden(scene: Scene) -> tuple[int, ...]:
    return scene.experiment.settings.hidden


def architecture_controls(panel: Panel, height: int = 28) -> QWidget:
    set_hidden = setting("hidden").set
    layers: Binding[int] = Binding(
        lambda scene: len(_hidden(scene)),
        lambda scene, count: set_hidden(scene, (*_hidden(scene), *(_hidden(scene)[-1:] or (16,)))[:count]),
    )
    units: Binding[int] = Binding(
        lambda scene: max(_hidden(scene), default=0),
        lambda scene, count: set_hidden(scene, (count,) * len(_hidden(scene))),
    )
    return group(
        Stepper(panel, tr("Layers"), layers, range(MAX_LAYERS + 1), height),
        panel.when(_hidden, Stepper(panel, tr("Units"), units, _UNIT_STOPS, height)),
        panel.when(_hidden, Choice(panel, tr("Activation"), setting("activation"), ACTIVATION_NAMES, height)),
        gap=10,
    )


def model_words(settings: Settings, model: ModelName) -> str:
    if model == "linear" or not settings.hidden:
        return "softmax(Wx + b)"
    return tr(
        "Units: {sizes} · {activation}",
        sizes=", ".join(map(str, settings.hidden)),
        activation=ACTIVATION_NAMES[settings.activation],
    )


def trouble(snapshot: Snapshot, model: ModelName) -> str:
    """What stands in the way of training, and what to try."""
    if len(snapshot.data) == 0:
        return tr("An empty canvas. Choose a class below, and paint some points here.")
    if not snapshot.data.can_train:
        return tr("Only one class so far. Paint a second one to start training.")
    if snapshot.diverged == model:
        return tr(
            "Training diverged: the steps were too large, and the loss blew up. "
            "It is paused at the last good weights. Lower the learning rate, then Reset."
        )
    if any(dead.all() for dead in snapshot.dead_units(model)):
        if snapshot.settings.zero_start:
            return tr("With all weights at zero every ReLU is off, so no gradient ever reaches them.")
        return tr(
            "Every ReLU of a layer has died: it is off for all points and cannot learn. "
            "Lower the learning rate, then Reset."
        )
    return ""


class ModelCard(Panel):
    """It shows `model`; or, given None, whichever model the Network page is looking into."""

    def __init__(self, player: Player, model: ModelName | None) -> None:
        super().__init__(player)
        self._model = model
        self.title = Label(size=look().body, bold=True)
        self.accuracy = Label(
            size=look().key, bold=True, align=RIGHT, room="100%", name=f"accuracy-{model or 'network'}"
        )
        self.scores = Label(size=look().tiny, colour=colours().muted, align=RIGHT, lines=2 if model else 1)
        self.words = caption()
        self.map = DecisionMap(player, say(READOUTS["boundaries"][model]) if model else tr("Map"))
        self.map.setObjectName(f"map-{model or 'network'}")
        self.confusion = NumberTable(tr("Confusion"), header_lines=1)
        self.confusion_note = caption(tr("Rows: the true class. Columns: the predicted class."))

        def shapes(scene: Scene) -> bool:
            return (
                model == "hidden" and not look().figure and "architecture" not in scene.script.hidden_controls
            )

        def counts(scene: Scene) -> bool:
            return model is not None and scene.maps.regions == "confusion"

        second = group(
            *([self.when(shapes, architecture_controls(self))] if model == "hidden" else []),
            (self.when(lambda s: not shapes(s), self.words), 10),
            None,
        )
        second.setFixedHeight(px(28))
        layout = column(
            row((self.title, 6), *[(self.scores, 7)] * bool(model), self.accuracy, gap=6),
            self.when(lambda _: model, second),
            *[self.scores] * (not model),
            (self.when(lambda scene: not counts(scene), self.map), 1),
            (self.when(counts, self.confusion), 1),
            self.when(counts, self.confusion_note),
            gap=3,
        )
        self.setLayout(row(Card(layout, across=10, down=6)))

    def draw(self, scene: Scene) -> None:
        snapshot, model = self.player.snapshot, self._model or scene.network.model
        self.title.setText(say(READOUTS["boundaries"][model]))
        self.words.setText(model_words(snapshot.settings, model))
        self._draw_scores(scene, snapshot, model)
        if self.map.isHidden():
            self._draw_confusion(scene, snapshot, model)
        else:
            self.map.show_model(model, self.shading(scene), trouble(snapshot, model))

    def shading(self, scene: Scene) -> Shading:
        return Shading(scene.maps.regions == "hard", scene.maps.only_class)

    def _draw_scores(self, scene: Scene, snapshot: Snapshot, model: ModelName) -> None:
        accuracy = loss = "…" if snapshot.scores is None else "—"
        if snapshot.scores and snapshot.data.can_train:
            scores, judged = snapshot.scores[model], snapshot.encoded.judged
            accuracy, loss = show_percent(scores.accuracy(judged) or 0.0), show(scores.loss(judged) or 0.0)
        self.accuracy.setText(veiled(scene, model, accuracy))
        kind = tr("test accuracy") if len(snapshot.encoded.test) else tr("train accuracy")
        loss = tr("loss {value}", value=veiled(scene, model, loss))
        self.scores.setText(f"{kind}\n{loss}" if self._model else f"{loss} · {kind}")

    def _draw_confusion(self, scene: Scene, snapshot: Snapshot, model: ModelName) -> None:
        names, c = names_of(snapshot.data.dataset.class_names), colours()
        columns = [class_column("", names, max(len(names) * 0.35, 1))]
        if snapshot.scores and model not in scene.script.covered:
            counts = snapshot.scores[model].confusion(snapshot.encoded.judged, len(names))
            shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
            for guess, name in enumerate(names):
                cells = [
                    Cell(
                        str(counts[truth, guess]),
                        bold=truth == guess,
                        fill=mixed(
                            c.ground, c.good if truth == guess else c.warning, 0.45 * shares[truth, guess]
                        ),
                    )
                    for truth in range(len(names))
                ]
                columns.append(Column(name, cells, 1, CENTRE, marker=guess))
        self.confusion.show_columns(columns)
