"""Beside the curves: which model they show, stopping at the best epoch, and the pinned runs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.training.curves import best_epoch, pinning, stopping_at_the_best
from explorer.topics.training.options import MODEL_READOUTS, CurvesOf
from explorer.topics.training.pins import MAX_PINS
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

_MODELS: dict[CurvesOf, Text] = {
    "both": Message("Both models"),
    "linear": MODEL_READOUTS["linear"].label,
    "hidden": MODEL_READOUTS["hidden"].label,
}


def _pinning(scene: Scene) -> Scene:
    return scene.edited(partial(pinning, training=scene.training))


class Runs(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.stop = Button(look, Message("Stop at the best epoch"), self._stop, height=30)
        self.words = small_print(look, lines=5, align=TOP_LEFT, name="held-out-note")
        pin = Button(look, Message("Pin this run"), lambda: self.store.edit(_pinning, pin), height=30)
        layout = column(
            Choice(
                self, Message("Model"), run_option(lambda options: options.curves_of), lambda _: _MODELS, 30
            ),
            self.stop,
            self.words,
            Label(look, Message("Compare runs"), look.small, bold=True),
            pin,
            *(self._pin_row(index) for index in range(MAX_PINS)),
            None,
            gap=5,
        )
        self.setLayout(row(Plate(look, layout, across=12, down=10)))

    def _pin_row(self, index: int) -> QWidget:
        def rename(name: str) -> bool:
            return self.store.edit(
                lambda scene: scene.having(
                    scene.training.pins, scene[scene.training.pins].renamed(index, name)
                ),
                field,
            )

        look, number = self.look, index + 1
        field: Field = Field(
            look, Message("Name of pinned run {number}", number=number), rename, look.control
        )
        field.setMaxLength(60)
        field.setFixedHeight(look.px(28))
        remove = partial(
            self.store.edit,
            lambda scene: scene.having(scene.training.pins, scene[scene.training.pins].without(index)),
        )
        swatch = Label(look, "━", look.body, pin_colour(look, index), bold=True, room="━")
        line = group(
            swatch,
            (field, 1),
            Button(look, "✕", remove, Message("Remove pinned run {number}", number=number), 28),
        )
        self.watch(
            lambda scene: field.show_text(
                "".join(look.say(pin.name) for pin in scene[scene.training.pins].runs[index:number])
            )
        )
        return self.when(lambda scene: index < len(scene[scene.training.pins].runs), line)

    def _stop(self) -> None:
        self.player.pause()
        self.store.edit(
            lambda s: s.with_experiment(stopping_at_the_best(s.experiment, s.run_options.curves_model))
        )

    def draw(self, scene: Scene) -> None:
        experiment, c = scene.experiment, self.look.colours
        self.stop.setEnabled(best_epoch(experiment, scene.run_options.curves_model) is not None)
        if experiment.validated:
            words = Message(
                "These points chose the epoch, so they now serve as a validation set and no longer as a test."
            )
        else:
            words = Message(
                "The best epoch has the lowest loss on the test points, which the model does not learn from."
            )
        self.words.show_text(words, c.warning if experiment.validated else c.muted)


def curves_and_runs(view: View) -> list[Item]:
    curves = (view.card(LossCurvesCard), 11), (view.card(AccuracyCurvesCard), 9)
    runs = view.add(view.control(Runs(view.context), "options", lambda scene: not open_drawer(view, scene)))
    runs.setFixedWidth(view.look.px(250))
    return [*curves, runs]
