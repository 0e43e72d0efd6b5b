"""Play, Step, Reset, the timeline and the rate: the bar that the Boundaries and Network pages share."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.run import checkpoint_stride
from explorer.ui.cards.training.model_card import setting
from explorer.ui.live.controls import as_one_step, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, row
from explorer.ui.widgets.slider import Track

_RATES = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100]


class PlayButton(Button):
    def __init__(self, panel: Panel, toggle: Callable[[], object], is_playing: Callable[[], bool]) -> None:
        super().__init__(panel.look, Message("Play"), toggle, height=44)
        self._is_playing = is_playing
        self.setObjectName("play")
        self.setFixedSize(self.look.px(44), self.look.px(44))
        panel.watch(self._name)

    def _name(self, _: Scene) -> None:
        self.show_text(Message("Pause") if self._is_playing() else Message("Play"))
        self.setAccessibleName(self.label)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        c, centre, unit = self.look.colours, rect.center(), rect.width() / 12
        canvas.box(rect, c.muted if self.underMouse() else c.ink, radius=22)
        if not self._is_playing():
            canvas.polygon(
                [centre + QPointF(x, y) * unit for x, y in ((-1.7, -2.8), (-1.7, 2.8), (3, 0))], c.card
            )
            return
        for left in (-2.2, 0.6):
            canvas.box(
                QRectF(centre.x() + left * unit, centre.y() - 2.6 * unit, 1.6 * unit, 5.2 * unit),
                c.card,
                radius=1,
            )


class Transport(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, player = self.look, self.player
        self.play = PlayButton(self, player.toggle, lambda: player.playing)
        self.epoch = Label(
            look, size=look.px(26 if look.presenting else 22), bold=True, room="88888", name="epoch"
        )
        self.timeline = Track(look, Message("Timeline"))
        self.timeline.setObjectName("timeline")
        self.timeline.true_value = self.epoch.text
        self.timeline.valueChanged.connect(self._rewind)
        as_one_step(self.store, self.timeline)
        player.models.replaying.connect(self._count_the_replay)
        buttons = row(
            Button(look, Message("Step"), player.step),
            Button(look, Message("Reset"), player.reset),
            gap=4,
        )
        rate = slider_with_field(self, Message("Learning rate"), setting(lambda s: s.learning_rate), _RATES)
        layout = row(
            self.play,
            buttons,
            row(control_label(look, Message("Epoch")), self.epoch, gap=6),
            (self.control(self.timeline, "timeline"), 100),
            None,
            self.control(rate, "learning-rate"),
            gap=12,
        )
        self.setLayout(row(Plate(look, layout, across=10, down=3, height=50)))

    def draw(self, scene: Scene) -> None:
        experiment, spacing = scene.experiment, checkpoint_stride(scene.experiment)
        self.epoch.show_text(str((self.player.models.replayed or self.player.snapshot).epoch))
        self.timeline.show_position(-(-experiment.epoch // spacing), -(-experiment.furthest_epoch // spacing))

    def _count_the_replay(self) -> None:
        if reached := self.player.models.replayed:
            self.epoch.show_text(str(reached.epoch))

    def _rewind(self, position: int) -> None:
        experiment = self.store.scene.experiment
        self.player.go_to(
            min(position * checkpoint_stride(experiment), experiment.furthest_epoch), self.timeline
        )


def with_transport(view: Panel) -> QWidget:
    return view.add(view.control(Transport(view.context)))
