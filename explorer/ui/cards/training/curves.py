"""The cards that show the loss and the accuracy over the epochs."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.runs.experiment import MODELS, Experiment
from explorer.topics.readings import Numbers
from explorer.topics.training.curves import Curves, Metric, curves_table, read_curves
from explorer.topics.training.pins import Pins
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.curves_plot import CurvesPlot
from explorer.ui.live.binding import run_option
from explorer.ui.live.controls import OnOffSwitch
from explorer.ui.live.panel import Context
from explorer.ui.widgets.layout import Item, column


class _CurvesCard(Card):
    """A plot of one metric over the epochs."""

    shown_metric: ClassVar[Metric] = "loss"
    # A brief card has only the present run's curves on the training points, and no key.
    is_brief: ClassVar[bool] = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, None if self.is_brief else "")
        self.heading.line_is_needed = True
        self.plot = CurvesPlot(self.look, self.title, self.is_brief)
        self._shown_experiment: Experiment | None = None
        self._shown_choices: object = None
        self.lay_out(column(self.plot), *self.corner(), across=12, down=6)

    def corner(self) -> list[Item]:
        """The controls at the end of the title's line."""
        return []

    def models(self, scene: Scene) -> tuple[ModelName, ...]:
        chosen = scene.run_options.curves_of
        if self.is_brief or chosen == "both":
            return MODELS
        return (chosen,)

    def is_logarithmic(self, scene: Scene) -> bool:
        return False

    def draw(self, scene: Scene) -> None:
        pins = Pins() if self.is_brief else scene[scene.training.pins]
        models = self.models(scene)
        logarithmic = self.is_logarithmic(scene)
        choices = (pins, models, logarithmic, scene.cover)
        if scene.experiment is not self._shown_experiment or choices != self._shown_choices:
            self._shown_experiment = scene.experiment
            self._shown_choices = choices
            curves = read_curves(scene.experiment, pins, models, scene.cover, self.shown_metric, logarithmic)
            self.plot.show_curves(curves)
            self._write_the_key(curves)
        self.plot.set_subject((self.store.document.position, scene.experiment.data, logarithmic))
        if not self.is_brief:
            self.plot.draw_up_to(self.player.epoch_drawn)

    def _write_the_key(self, curves: Curves) -> None:
        key = self.look.tr("Solid: training points.  Dashed: {name} points.", name=curves.held_out_name)
        if any(len(track.previous_run) for track in curves.tracks):
            # All three in full would not fit on a narrow card.
            key = self.look.tr("Dashed: {name}.  Pale: last run.", name=curves.held_out_name)
        self.heading.line.show_text(key)

    def numbers(self, scene: Scene) -> Numbers:
        return curves_table(scene.experiment, self.models(scene), scene.cover, self.shown_metric)


class ProgressCard(_CurvesCard):
    """A small plot of both models' training loss, to stand beside their maps."""

    id = "progress"
    title = Message("Training loss")
    is_brief = True


class LossCurvesCard(_CurvesCard):
    """The loss on the training points and on the held-out ones."""

    id = "loss-curves"
    title = Message("Loss")

    def corner(self) -> list[Item]:
        log_axis = run_option(lambda options: options.log_axis)
        return [self.control(OnOffSwitch(self, Message("Log axis"), log_axis))]

    def is_logarithmic(self, scene: Scene) -> bool:
        return scene.run_options.log_axis


class AccuracyCurvesCard(_CurvesCard):
    """The accuracy on the training points and on the held-out ones."""

    id = "accuracy-curves"
    title = Message("Accuracy")
    shown_metric = "accuracy"
    _has_been_shown = False

    def showEvent(self, event: QShowEvent) -> None:
        """Share the axis of epochs with the loss beside it, whether a view or a lesson has put it there."""
        view = self.parentWidget()
        if view is None or self._has_been_shown:
            return
        self._has_been_shown = True
        for card in view.findChildren(LossCurvesCard, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self.plot.share_x_axis(card.plot)
