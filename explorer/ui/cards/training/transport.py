"""The bar under a view that trains: Play, Step, Reset, the timeline and the learning rate."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.run import checkpoint_stride
from explorer.ui.cards.training.setting import setting
from explorer.ui.live.controls import as_one_step, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.terms import control_name
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, row
from explorer.ui.widgets.slider import Track

_RATES = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100]
_LEARNING_RATE = setting(lambda settings: settings.learning_rate)
# The signs on the Play button, in twelfths of its width from its centre.
_TRIANGLE = (QPointF(-1.7, -2.8), QPointF(-1.7, 2.8), QPointF(3, 0))
_PAUSE_BARS = (QRectF(-2.2, -2.6, 1.6, 5.2), QRectF(0.6, -2.6, 1.6, 5.2))


class PlayButton(Button):
    """A round button that shows a triangle for Play, and two bars for Pause."""

    def __init__(self, panel: Panel, toggle: Callable[[], object], is_playing: Callable[[], bool]) -> None:
        super().__init__(panel.look, Message("Play"), toggle, height=44)
        self._is_playing = is_playing
        self.setObjectName("play")
        self.setFixedSize(self.look.px(44), self.look.px(44))
        panel.watch(self._rename)

    def _rename(self, _: Scene) -> None:
        self.show_text(Message("Pause") if self._is_playing() else Message("Play"))
        self.setAccessibleName(self.label)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        centre = rect.center()
        unit = rect.width() / 12
        canvas.box(rect, colours.muted if self.underMouse() else colours.ink, radius=22)
        if self._is_playing():
            for bar in _PAUSE_BARS:
                canvas.box(QRectF(centre + bar.topLeft() * unit, bar.size() * unit), colours.card, radius=1)
        else:
            canvas.polygon([centre + corner * unit for corner in _TRIANGLE], colours.card)


class Transport(Panel):
    """The controls of training. The timeline has a position for each of the run's checkpoints."""

    def __init__(self, context: Context, *more_controls: QWidget) -> None:
        super().__init__(context)
        look = self.look
        player = self.player
        self.play = PlayButton(self, player.toggle, lambda: player.playing)
        epoch_size = look.px(26 if look.presenting else 22)
        self.epoch = Label(look, size=epoch_size, bold=True, room="88888", name="epoch")
        self.timeline = Track(look, Message("Timeline"))
        self.timeline.setObjectName("timeline")
        self.timeline.true_value = self.epoch.text
        self.timeline.valueChanged.connect(self._go_to_position)
        as_one_step(self.store, self.timeline)
        player.models.replaying.connect(self._count_the_replay)
        step = Button(look, Message("Step"), player.step)
        reset = Button(look, Message("Reset"), player.reset)
        rate = slider_with_field(self, Message("Learning rate"), _LEARNING_RATE, _RATES)
        layout = row(
            self.play,
            row(step, reset, gap=4),
            row(control_name(self, Message("Epoch")), self.epoch, gap=6),
            (self.control(self.timeline, "timeline"), 100),
            None,
            self.control(rate, "learning-rate"),
            *more_controls,
            gap=12,
        )
        self.setLayout(row(Plate(look, layout, across=10, down=3, height=50)))

    def draw(self, scene: Scene) -> None:
        reached = self.player.models.replayed or self.player.snapshot
        self.epoch.show_text(str(reached.epoch))
        experiment = scene.experiment
        stride = checkpoint_stride(experiment)
        last_position = math.ceil(experiment.furthest_epoch / stride)
        self.timeline.show_position(math.ceil(experiment.epoch / stride), last_position)

    def _count_the_replay(self) -> None:
        """Show how far a long replay has come."""
        reached = self.player.models.replayed
        if reached:
            self.epoch.show_text(str(reached.epoch))

    def _go_to_position(self, position: int) -> None:
        experiment = self.store.scene.experiment
        epoch = min(position * checkpoint_stride(experiment), experiment.furthest_epoch)
        self.player.go_to(epoch, self.timeline)


def with_transport(view: Panel, *more_controls: QWidget) -> QWidget:
    """A transport that belongs to this view, and is left out of its figures."""
    return view.add(view.control(Transport(view.context, *more_controls)))
