"""Under More on the Boundaries page."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.symbols import EXTRA_INPUT_SYMBOLS
from explorer.notation.typed import parse_whole
from explorer.runs.settings import Settings
from explorer.text import Text, one_line
from explorer.topics.boundaries import edits
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, Section
from explorer.ui.cards.training.model_card import setting
from explorer.ui.live.binding import Binding, across, bind, option
from explorer.ui.live.controls import Choice, Toggle, number_field, segmented, typed_field
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.pages.boundaries.data_bar import NOISE, POINTS, recipe_field
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import Item, Plate, group, row

T = TypeVar("T")


def _number(panel: Panel, name: Text, binding: Binding[float]) -> QWidget:
    return group(control_label(panel.look, name), number_field(panel, name, binding))


def _whole(panel: Panel, name: Text, binding: Binding[int]) -> QWidget:
    return group(control_label(panel.look, name), typed_field(panel, name, binding, str, parse_whole))


def _whole_or_none(panel: Panel, name: Text, binding: Binding[int | None], blank: Text) -> QWidget:
    field = typed_field(
        panel, name, binding, lambda n: str(n or ""), lambda t: parse_whole(t) if t.strip() else None
    )
    field.setPlaceholderText(panel.look.say(blank))
    return group(control_label(panel.look, name), field)


def _training(panel: Panel) -> list[Item]:
    optimisers: dict[str, Text] = {
        "sgd": Message("Gradient descent"),
        "momentum": Message("Momentum"),
        "adam": "Adam",
    }
    limit = bind(EXPERIMENT, lambda experiment: experiment.epoch_limit, edits.with_epoch_limit)
    return [
        Choice(
            panel,
            Message("Optimiser"),
            setting(lambda s: s.optimizer, Settings.with_optimiser),
            lambda _: optimisers,
        ),
        _whole_or_none(panel, Message("Batch size"), setting(lambda s: s.batch_size), Message("all")),
        _number(panel, "L2", setting(lambda s: s.l2)),
        _number(panel, "L1", setting(lambda s: s.l1)),
        _whole_or_none(panel, Message("Epoch limit"), limit, "∞"),
    ]


def _data(panel: Panel) -> list[Item]:
    def is_toy(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_toy

    return [
        panel.when(is_toy, _whole(panel, Message("Points"), POINTS)),
        panel.when(is_toy, _number(panel, Message("Noise"), NOISE)),
        _number(panel, Message("Test share"), recipe_field(lambda recipe: recipe.test_fraction)),
        _whole(
            panel, Message("Seed"), across(lambda states: states[EXPERIMENT].settings.seed, edits.with_seed)
        ),
    ]


def _shaded_classes(scene: Scene) -> dict[int | None, Text]:
    names = scene[EXPERIMENT].data.dataset.class_names
    return {
        None: Message("All classes"),
        **{k: Message("Only {name}", name=one_line(n, 16)) for k, n in enumerate(names)},
    }


def _only_class(scene: Scene) -> int | None:
    index = scene[MAPS].only_class
    return None if index is None else min(index, scene[EXPERIMENT].data.classes - 1)


def _maps(panel: Panel) -> list[Item]:
    only_class = Binding(_only_class, option(MAPS, lambda maps: maps.only_class).set)
    return [
        Toggle(panel, Message("Mark wrong points"), option(MAPS, lambda maps: maps.mark_errors)),
        Toggle(panel, Message("Lines zᵢ = zⱼ and weights"), option(MAPS, lambda maps: maps.pair_lines)),
        Choice(panel, Message("Probability"), only_class, _shaded_classes),
        Button(
            panel.look,
            Message("Fit to the data"),
            lambda: panel.change(option(MAPS, lambda m: m.window), None),
        ),
    ]


def _extra_input(name: str) -> Binding[bool]:
    chosen = setting(lambda settings: settings.features)

    def switch(scene: Scene, on: bool) -> Scene:
        return chosen.set(
            scene, tuple(f for f in EXTRA_INPUT_SYMBOLS if (on if f == name else f in chosen.get(scene)))
        )

    return Binding(lambda scene: name in chosen.get(scene), switch)


def _features(panel: Panel) -> list[Item]:
    toggles = (Toggle(panel, symbol, _extra_input(name)) for name, symbol in EXTRA_INPUT_SYMBOLS.items())
    return [control_label(panel.look, Message("Extra inputs for both models:")), *toggles]


def _objective(name: str) -> Binding[bool]:
    objective = setting(lambda settings: settings.objective)
    return Binding(
        lambda s: objective.get(s) == name, lambda s, on: objective.set(s, name if on else "cross-entropy")
    )


def _mistakes(panel: Panel) -> list[Item]:
    return [
        Toggle(panel, Message("Softmax applied twice"), _objective("double-softmax")),
        Toggle(panel, Message("Squared loss"), _objective("squared")),
        Toggle(panel, Message("All weights start at zero"), setting(lambda settings: settings.zero_start)),
    ]


_SECTIONS: dict[Section, tuple[Message, Callable[[Panel], list[Item]]]] = {
    "training": (Message("Training"), _training),
    "data": (Message("Data"), _data),
    "maps": (Message("Maps"), _maps),
    "features": (Message("Features"), _features),
    "mistakes": (Message("Mistakes"), _mistakes),
}


class SettingsBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        section = option(MAPS, lambda maps: maps.section)
        tabs = segmented(self, section, {key: title for key, (title, _) in _SECTIONS.items()}, 32)
        controls = self.add(Switch(context, section.get, self._build))
        self.setLayout(row(Plate(self.look, row(tabs, (controls, 1), gap=20), across=8, down=3, height=42)))

    def _build(self, section: Section) -> Panel:
        panel = Panel(self.context)
        panel.setLayout(row(*_SECTIONS[section][1](panel), None))
        return panel
