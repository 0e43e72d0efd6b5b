"""How the models train, and what the maps show."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import InputError, Message
from explorer.notation.numbers import show_exact
from explorer.notation.symbols import EXTRA_INPUT_SYMBOLS
from explorer.notation.typed import parse_whole
from explorer.runs.settings import Settings
from explorer.text import Text, one_line
from explorer.topics.training import edits
from explorer.topics.training.options import SPEEDS
from explorer.ui.cards.training.model_card import setting
from explorer.ui.live.binding import Binding, map_option, of_experiment, run_option
from explorer.ui.live.controls import Choice, Switcher, Toggle, number_field, typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, control_label, labelled
from explorer.ui.widgets.layout import Item, row


def _whole_or_none(panel: Panel, name: Text, binding: Binding[int | None], blank: Text) -> QWidget:
    field = typed_field(
        panel, name, binding, lambda n: str(n or ""), lambda t: parse_whole(t) if t.strip() else None
    )
    field.setPlaceholderText(panel.look.say(blank))
    return labelled(panel.look, name, field)


def _speed_text(index: int) -> Text:
    speed = SPEEDS[index]
    return Message("max") if speed is None else f"{show_exact(speed)}×"


def training_controls(panel: Panel) -> list[Item]:
    look, speed = panel.look, run_option(lambda options: options.speed)
    optimisers: dict[str, Text] = {
        "sgd": Message("Gradient descent"),
        "momentum": Message("Momentum"),
        "adam": "Adam",
    }
    optimiser = Choice(
        panel,
        Message("Optimiser"),
        setting(lambda s: s.optimizer, Settings.with_optimiser),
        lambda _: optimisers,
        30,
    )
    speeds = Choice(
        panel, Message("Speed"), speed, lambda _: {k: _speed_text(k) for k in range(len(SPEEDS))}, 30
    )
    penalties = (
        number_field(panel, "L2", setting(lambda s: s.l2)),
        number_field(panel, "L1", setting(lambda s: s.l1)),
    )
    limit = of_experiment(lambda experiment: experiment.epoch_limit, edits.with_epoch_limit)
    return [
        labelled(look, Message("Optimiser"), optimiser),
        _whole_or_none(panel, Message("Batch size"), setting(lambda s: s.batch_size), Message("all")),
        labelled(
            look,
            Message("Weight penalty"),
            control_label(look, "L2"),
            penalties[0],
            control_label(look, "L1"),
            penalties[1],
        ),
        _whole_or_none(panel, Message("Epoch limit"), limit, "∞"),
        panel.control(labelled(look, Message("Speed"), speeds), "speed"),
    ]


def settings_controls(panel: Panel) -> list[Item]:
    look = panel.look
    return [
        *training_controls(panel),
        Label(look, Message("Extra inputs for both models"), look.control, bold=True),
        row(
            *(
                Toggle(panel, symbol, _extra_input(name), height=28)
                for name, symbol in EXTRA_INPUT_SYMBOLS.items()
            ),
            gap=2,
        ),
        Label(look, Message("Break it on purpose"), look.control, bold=True),
        Switcher(panel, Message("Softmax applied twice"), _objective("double-softmax")),
        Switcher(panel, Message("Squared loss"), _objective("squared")),
        Switcher(panel, Message("All weights start at zero"), setting(lambda settings: settings.zero_start)),
    ]


def _shaded_classes(scene: Scene) -> dict[int | None, Text]:
    names = scene.experiment.data.dataset.class_names
    return {
        None: Message("All classes"),
        **{k: Message("Only {name}", name=one_line(n, 16)) for k, n in enumerate(names)},
    }


def _only_class(scene: Scene) -> int | None:
    index = scene.map_options.only_class
    return None if index is None else min(index, scene.experiment.data.classes - 1)


def show_controls(panel: Panel) -> list[Item]:
    only_class, regions = (
        Binding(_only_class, map_option(lambda m: m.only_class).set),
        map_option(lambda m: m.regions),
    )
    hard: Binding[bool] = Binding(
        lambda s: regions.get(s) == "hard", lambda s, on: regions.set(s, "hard" if on else "soft")
    )
    return [
        Switcher(panel, Message("Only the winner's colour"), hard),
        Switcher(panel, Message("Mark wrong points"), map_option(lambda maps: maps.mark_errors)),
        Switcher(panel, Message("Lines zᵢ = zⱼ and weights"), map_option(lambda maps: maps.pair_lines)),
        labelled(
            panel.look,
            Message("Probability"),
            Choice(panel, Message("Probability"), only_class, _shaded_classes, 30),
        ),
        Button(
            panel.look,
            Message("Fit to the data"),
            lambda: panel.change(map_option(lambda m: m.zoom), None),
        ),
    ]


def _extra_input(name: str) -> Binding[bool]:
    chosen = setting(lambda settings: settings.features)

    def switch(scene: Scene, on: bool) -> Scene:
        if scene.experiment.data.features == 1:
            raise InputError("Extra inputs are made from two features, and this data has one")
        return chosen.set(
            scene, tuple(f for f in EXTRA_INPUT_SYMBOLS if (on if f == name else f in chosen.get(scene)))
        )

    return Binding(lambda scene: name in chosen.get(scene), switch)


def _objective(name: str) -> Binding[bool]:
    objective = setting(lambda settings: settings.objective)
    return Binding(
        lambda s: objective.get(s) == name, lambda s, on: objective.set(s, name if on else "cross-entropy")
    )
