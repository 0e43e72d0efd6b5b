"""The drawer Settings: how the models train, and some ways to make them fail on purpose."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import InputError, Message
from explorer.notation.numbers import show_exact
from explorer.notation.symbols import EXTRA_INPUT_SYMBOLS
from explorer.notation.typed import parse_whole
from explorer.runs.settings import Settings
from explorer.text import Text
from explorer.topics.training import edits
from explorer.topics.training.options import SPEEDS
from explorer.ui.cards.training.setting import setting
from explorer.ui.live.binding import Binding, of_experiment, run_option
from explorer.ui.live.controls import Choice, OnOffSwitch, Toggle, number_field, typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.label import Label, control_label, labelled
from explorer.ui.widgets.layout import Item, row

_OPTIMISERS: dict[str, Text] = {
    "sgd": Message("Gradient descent"),
    "momentum": Message("Momentum"),
    "adam": "Adam",
}
_OPTIMISER = setting(lambda settings: settings.optimizer, Settings.with_optimiser)
_BATCH_SIZE = setting(lambda settings: settings.batch_size)
_EXTRA_INPUTS = setting(lambda settings: settings.features)
_OBJECTIVE = setting(lambda settings: settings.objective)
_EPOCH_LIMIT = of_experiment(lambda experiment: experiment.epoch_limit, edits.with_epoch_limit)
_SPEED = run_option(lambda options: options.speed)


def training_controls(panel: Panel) -> list[Item]:
    """The controls that every run has, with or without maps."""
    look = panel.look
    optimiser = Choice(panel, Message("Optimiser"), _OPTIMISER, lambda _: _OPTIMISERS, 30)
    speed = Choice(panel, Message("Speed"), _SPEED, _speed_choices, 30)
    l2 = number_field(panel, "L2", setting(lambda settings: settings.l2))
    l1 = number_field(panel, "L1", setting(lambda settings: settings.l1))
    return [
        labelled(look, Message("Optimiser"), optimiser),
        _optional_count(panel, Message("Batch size"), _BATCH_SIZE, Message("all")),
        labelled(
            look, Message("Weight penalty"), control_label(look, "L2"), l2, control_label(look, "L1"), l1
        ),
        _optional_count(panel, Message("Epoch limit"), _EPOCH_LIMIT, "∞"),
        panel.control(labelled(look, Message("Speed"), speed), "speed"),
    ]


def settings_controls(panel: Panel) -> list[Item]:
    """The drawer's controls for a run with maps, from top to bottom."""
    look = panel.look
    training = training_controls(panel)
    extra_inputs = [
        Toggle(panel, symbol, _has_extra_input(name), height=28)
        for name, symbol in EXTRA_INPUT_SYMBOLS.items()
    ]
    return [
        *training,
        Label(look, Message("Extra features for both models"), look.control, bold=True),
        row(*extra_inputs, gap=2),
        Label(look, Message("Break it on purpose"), look.control, bold=True),
        OnOffSwitch(panel, Message("Softmax applied twice"), _has_objective("double-softmax")),
        OnOffSwitch(panel, Message("Squared loss"), _has_objective("squared")),
        OnOffSwitch(
            panel, Message("All weights start at zero"), setting(lambda settings: settings.zero_start)
        ),
        OnOffSwitch(
            panel, Message("Features are not standardised"), setting(lambda settings: settings.unscaled)
        ),
    ]


def _optional_count(panel: Panel, name: Text, binding: Binding[int | None], placeholder: Text) -> QWidget:
    """A labelled field for a whole number. It is left empty for None, and then shows the placeholder."""

    def spell(count: int | None) -> str:
        return "" if count is None else str(count)

    def parse(text: str) -> int | None:
        return parse_whole(text) if text.strip() else None

    field = typed_field(panel, name, binding, spell, parse)
    field.setPlaceholderText(panel.look.say(placeholder))
    return labelled(panel.look, name, field)


def _speed_choices(_: Scene) -> dict[int, Text]:
    choices: dict[int, Text] = {}
    for index, speed in enumerate(SPEEDS):
        choices[index] = Message("max") if speed is None else f"{show_exact(speed)}×"
    return choices


def _has_extra_input(name: str) -> Binding[bool]:
    """The binding of whether the models get one extra input, such as x₁²."""

    def switch(scene: Scene, wanted: bool) -> Scene:
        if scene.experiment.data.features == 1:
            raise InputError("Extra features are made from two others, and this data has only one")
        chosen = set(_EXTRA_INPUTS.get(scene))
        if wanted:
            chosen.add(name)
        else:
            chosen.discard(name)
        return _EXTRA_INPUTS.set(scene, tuple(each for each in EXTRA_INPUT_SYMBOLS if each in chosen))

    return Binding(lambda scene: name in _EXTRA_INPUTS.get(scene), switch)


def _has_objective(name: str) -> Binding[bool]:
    """The binding of whether the models minimise this objective instead of the cross-entropy."""
    return Binding(
        lambda scene: _OBJECTIVE.get(scene) == name,
        lambda scene, wanted: _OBJECTIVE.set(scene, name if wanted else "cross-entropy"),
    )
