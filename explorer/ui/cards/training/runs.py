"""The panel beside the curves: which model they show, stopping at the best epoch, and the pinned runs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.training.curves import best_epoch, pinning, stopping_at_the_best
from explorer.topics.training.options import MODEL_READOUTS, CurvesOf
from explorer.topics.training.pins import MAX_PINS, Pin, Pins
from explorer.topics.training.readings import final_test
from explorer.ui.cards.page import View
from explorer.ui.cards.training.curves import AccuracyCurvesCard, LossCurvesCard
from explorer.ui.cards.training.curves_plot import pin_colour
from explorer.ui.cards.training.drawer import open_drawer
from explorer.ui.live.binding import run_option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import Item, Plate, column, group, row

_CURVES_OF = run_option(lambda options: options.curves_of)
_MODELS: dict[CurvesOf, Text] = {
    "both": Message("Both models"),
    "linear": MODEL_READOUTS["linear"].label,
    "hidden": MODEL_READOUTS["hidden"].label,
}
_LONGEST_NAME = 60


class Runs(Panel):
    """The controls that go with the curves of the loss and the accuracy."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self._stop_button = Button(look, Message("Stop at the best epoch"), self._stop_at_the_best, height=30)
        self._note = small_print(look, lines=5, align=TOP_LEFT, name="held-out-note")
        self._pin_button = Button(look, Message("Pin this run"), self._pin, height=30)
        layout = column(
            Choice(self, Message("Model"), _CURVES_OF, lambda _: _MODELS, 30),
            self._stop_button,
            self._note,
            Label(look, Message("Compare runs"), look.small, bold=True),
            self._pin_button,
            *(self._pin_row(index) for index in range(MAX_PINS)),
            None,
            gap=5,
        )
        self.setLayout(row(Plate(look, layout, across=12, down=10)))

    def _pin_row(self, index: int) -> QWidget:
        """One pinned run's colour, its name, and a button that removes it."""
        look = self.look
        number = index + 1

        def rename(name: str) -> bool:
            return self._edit_pins(lambda pins: pins.renamed(index, name), field)

        def remove() -> None:
            self._edit_pins(lambda pins: pins.without(index))

        def show_name(scene: Scene) -> None:
            pins = _pinned(scene)
            if index < len(pins):
                field.show_text(look.say(pins[index].name))

        field_name = Message("Name of pinned run {number}", number=number)
        field: Field = Field(look, field_name, rename, look.control)
        field.setMaxLength(_LONGEST_NAME)
        field.setFixedHeight(look.px(28))
        self.watch(show_name)
        swatch = Label(look, "━", look.body, pin_colour(look, index), bold=True, room="━")
        remove_button = Button(look, "✕", remove, Message("Remove pinned run {number}", number=number), 28)
        return self.when(lambda scene: index < len(_pinned(scene)), group(swatch, (field, 1), remove_button))

    def _edit_pins(self, change: Callable[[Pins], Pins], source: QWidget | None = None) -> bool:
        key = self.store.scene.training.pins
        return self.store.edit(lambda scene: scene.having(key, change(scene[key])), source)

    def _pin(self) -> None:
        self.store.edit_states(partial(pinning, training=self.store.scene.training), self._pin_button)

    def _stop_at_the_best(self) -> None:
        def stopped(scene: Scene) -> Scene:
            model = scene.run_options.curves_model
            return scene.with_experiment(stopping_at_the_best(scene.experiment, model))

        self.player.pause()
        self.store.edit(stopped)

    def draw(self, scene: Scene) -> None:
        experiment = scene.experiment
        self._stop_button.setEnabled(best_epoch(experiment, scene.run_options.curves_model) is not None)
        snapshot = self.player.snapshot
        model = scene.run_options.curves_model
        if not scene.cover.hides(MODEL_READOUTS[model]) and (result := final_test(snapshot, model)):
            self._note.show_text(result, self.look.colours.ink)
        elif experiment.data.recipe.validation:
            words = Message(
                "The best epoch has the lowest validation loss. Stop there to score the test points."
            )
            self._note.show_text(words, self.look.colours.muted)
        elif experiment.validated:
            words = Message(
                "These points chose the epoch, so they now serve as a validation set and no longer as a test."
            )
            self._note.show_text(words, self.look.colours.warning)
        else:
            words = Message(
                "The best epoch has the lowest loss on the test points, which the model does not learn from."
            )
            self._note.show_text(words, self.look.colours.muted)


def _pinned(scene: Scene) -> tuple[Pin, ...]:
    return scene[scene.training.pins].runs


def curves_and_runs(view: View) -> list[Item]:
    """The two cards of curves and their panel, for a row. An open drawer takes the panel's place."""
    loss = view.card(LossCurvesCard)
    accuracy = view.card(AccuracyCurvesCard)
    runs = view.add(view.control(Runs(view.context), "options", lambda scene: not open_drawer(view, scene)))
    runs.setFixedWidth(view.look.px(250))
    return [(loss, 11), (accuracy, 9), runs]


def zoom_hint(view: View) -> QWidget:
    """A line that says how to use the curves. A projector and a figure do without it."""
    words = Message("Scroll on the curves to zoom, drag to pan, and point at them to read their values.")
    hint = small_print(view.look, words, name="zoom-hint")
    return view.when(lambda _: not (view.look.figure or view.look.presenting), hint)
