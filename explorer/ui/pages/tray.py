"""Under More on the Boundaries page."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from explorer.checks import check_whole
from explorer.limits import MAX_EPOCHS
from explorer.messages import Message
from explorer.nn.inputs import EXTRA_INPUTS
from explorer.nn.objectives import double_softmax_floor
from explorer.notation.numbers import show, show_exact
from explorer.notation.symbols import EXTRA_INPUT_SYMBOLS
from explorer.notation.typed import parse_number, parse_whole
from explorer.runs.settings import MAX_SEED
from explorer.runs.snapshot import Snapshot
from explorer.scenes import data_edits
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Button, Choice, Segmented, Toggle
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.label import control_label
from explorer.ui.controls.layout import Card, Item, group, row
from explorer.ui.language import tr
from explorer.ui.pages.common import examples_button, names_of, short
from explorer.ui.pages.data_bar import recipe_field
from explorer.ui.panel import Binding, Panel, Switch, at, setting
from explorer.ui.player import Player


def _field(
    panel: Panel,
    name: str,
    binding: Binding[Any],
    parse: Callable[[str], Any] = parse_number,
    width: int = 70,
    blank: str = "",
) -> QWidget:
    """Given `blank`, an empty field means None and reads so."""

    def spell(value: float | None) -> str:
        return "" if value is None else str(value) if isinstance(value, int) else show_exact(value)

    field = NumberField(
        panel, name, binding, spell, lambda text: None if blank and not text.strip() else parse(text), width
    )
    field.setPlaceholderText(blank)
    return group(control_label(name), field)


def _with_optimiser(scene: Scene, name: str) -> Scene:
    if name == scene.experiment.settings.optimizer:
        return scene
    return changed(
        scene,
        "",
        experiment=scene.experiment.with_settings(scene.experiment.current_settings.with_optimiser(name)),
    )


def _with_limit(scene: Scene, limit: int | None) -> Scene:
    if limit is not None:
        check_whole(Message("Epoch limit"), limit, 1, MAX_EPOCHS)
    return changed(scene, "experiment", epoch_limit=limit)


def _with_seed(scene: Scene, seed: int) -> Scene:
    check_whole(Message("Seed"), seed, 0, MAX_SEED)
    return data_edits.with_seed(scene, seed)


def _training(panel: Panel) -> list[Item]:
    optimisers = {"sgd": tr("Gradient descent"), "momentum": tr("Momentum"), "adam": "Adam"}
    return [
        Choice(panel, tr("Optimiser"), Binding(setting("optimizer").get, _with_optimiser), optimisers),
        _field(panel, tr("Batch size"), setting("batch_size"), parse_whole, blank=tr("all")),
        _field(panel, "L2", setting("l2")),
        _field(panel, "L1", setting("l1")),
        _field(
            panel,
            tr("Epoch limit"),
            Binding(at("experiment.epoch_limit").get, _with_limit),
            parse_whole,
            80,
            "∞",
        ),
    ]


def _data(panel: Panel) -> list[Item]:
    def is_toy(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_toy

    return [
        panel.when(is_toy, _field(panel, tr("Points"), recipe_field("points"), parse_whole, 86)),
        panel.when(is_toy, _field(panel, tr("Noise"), recipe_field("noise"))),
        _field(panel, tr("Test share"), recipe_field("test_fraction")),
        _field(panel, tr("Seed"), Binding(setting("seed").get, _with_seed), parse_whole),
        examples_button(panel, named=False),
    ]


def _maps(panel: Panel) -> list[Item]:
    def classes(scene: Scene) -> dict[int | None, str]:
        names = names_of(scene.experiment.data.dataset.class_names)
        return {
            None: tr("All classes"),
            **{k: tr("Only {name}", name=short(name)) for k, name in enumerate(names)},
        }

    def only_class(scene: Scene) -> int | None:
        index = scene.maps.only_class
        return None if index is None else min(index, scene.experiment.data.classes - 1)

    return [
        Toggle(panel, tr("Mark wrong points"), at("maps.mark_errors")),
        Toggle(panel, tr("Lines zᵢ = zⱼ and weights"), at("maps.pair_lines")),
        Choice(panel, tr("Probability"), Binding(only_class, at("maps.only_class").set), classes),
        Button(tr("Fit to the data"), lambda: panel.change(at("maps.window"), None)),
    ]


def _feature(name: str) -> Binding[bool]:
    features = setting("features")
    return Binding(
        lambda scene: name in features.get(scene),
        lambda scene, on: features.set(
            scene, tuple(f for f in EXTRA_INPUTS if (on if f == name else f in features.get(scene)))
        ),
    )


def _features(panel: Panel) -> list[Item]:
    return [
        control_label(tr("Extra inputs for both models:")),
        *(Toggle(panel, symbol, _feature(name)) for name, symbol in EXTRA_INPUT_SYMBOLS.items()),
    ]


def _objective(name: str) -> Binding[bool]:
    objective = setting("objective")
    return Binding(
        lambda scene: objective.get(scene) == name,
        lambda scene, on: objective.set(scene, name if on else "cross-entropy"),
    )


def _mistakes(panel: Panel) -> list[Item]:
    return [
        Toggle(panel, tr("Softmax applied twice"), _objective("double-softmax")),
        Toggle(panel, tr("Squared loss"), _objective("squared")),
        Toggle(panel, tr("All weights start at zero"), setting("zero_start")),
    ]


def mistake_notes(snapshot: Snapshot) -> list[str]:
    notes = []
    if snapshot.settings.objective == "double-softmax":
        floor = show(double_softmax_floor(snapshot.data.classes))
        notes.append(
            tr("Softmax twice: the loss cannot fall below ln(e + K − 1) − 1 ≈ {floor}.", floor=floor)
        )
    if snapshot.settings.objective == "squared":
        notes.append(tr("Squared loss: a confident mistake has almost no gradient, so learning is slow."))
    if snapshot.settings.zero_start:
        notes.append(tr("Zero weights: all hidden units get the same update, so they never come to differ."))
    return notes


class _Section(Panel):
    def __init__(self, player: Player, fill: Callable[[Panel], list[Item]]) -> None:
        super().__init__(player)
        self.setLayout(row(*fill(self), None, gap=10))


class Tray(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        fills = {
            "training": _training,
            "data": _data,
            "maps": _maps,
            "features": _features,
            "mistakes": _mistakes,
        }
        names = dict(
            zip(fills, (tr("Training"), tr("Data"), tr("Maps"), tr("Features"), tr("Mistakes")), strict=True)
        )
        section = self.add(
            Switch(player, lambda scene: scene.maps.tray, lambda key: _Section(player, fills[key]))
        )
        self.setLayout(
            row(
                Card(
                    row(Segmented(self, at("maps.tray"), names), (section, 1), gap=20),
                    across=8,
                    down=4,
                    height=46,
                )
            )
        )
