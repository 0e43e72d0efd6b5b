"""Play, Step, Reset, the timeline and the rates: the bar that the Boundaries and Network pages share."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.runs.run import checkpoint_stride
from explorer.text import Text
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, SPEEDS
from explorer.ui.cards.training.model_card import setting
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider, as_one_step, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, group, row
from explorer.ui.widgets.slider import Track

_RATES = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100]


class _PlayButton(Button):
    def __init__(self, look: Look, player: Player) -> None:
        super().__init__(look, Message("Play"), player.toggle, height=44)
        self._player = player
        self.setObjectName("play")
        self.setFixedSize(look.px(44), look.px(44))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        c, centre, unit = self.look.colours, rect.center(), rect.width() / 12
        canvas.box(rect, c.muted if self.underMouse() else c.ink, radius=22)
        if not self._player.playing:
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


def _speed_text(index: int) -> Text:
    speed = SPEEDS[index]
    return Message("max") if speed is None else f"{show_exact(speed)}×"


class Transport(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, player = self.look, self.player
        self.play = _PlayButton(look, player)
        self.epoch = Label(
            look, size=look.px(26 if look.presenting else 22), bold=True, room="88888", name="epoch"
        )
        self.timeline = Track(look, Message("Timeline"))
        self.timeline.setObjectName("timeline")
        self.timeline.true_value = self.epoch.text
        self.timeline.valueChanged.connect(self._rewind)
        as_one_step(self.store, self.timeline)
        buttons = row(
            self.control(Button(look, "‹", player.step_back, Message("Step back")), "timeline"),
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
            self.control(self._speeds(), "speed"),
            self.control(rate, "learning-rate"),
            gap=12,
        )
        self.setLayout(row(Plate(look, layout, across=10, down=3, height=50)))

    def _speeds(self) -> QWidget:
        speed, shown = (
            option(MAPS, lambda maps: maps.speed),
            Label(self.look, size=self.look.control, room="0.25×"),
        )
        self.watch(lambda scene: shown.show_text(_speed_text(speed.get(scene))))
        slider = Slider(self, Message("Speed"), speed, range(len(SPEEDS)), _speed_text)
        return group(control_label(self.look, Message("Speed")), (slider, 1), shown)

    def draw(self, scene: Scene) -> None:
        experiment, spacing = scene[EXPERIMENT], checkpoint_stride(scene[EXPERIMENT])
        self.play.show_text(Message("Pause") if self.player.playing else Message("Play"))
        self.play.setAccessibleName(self.play.label)
        self.epoch.show_text(str(self.player.snapshot.epoch))
        self.timeline.show_position(-(-experiment.epoch // spacing), -(-experiment.furthest_epoch // spacing))

    def _rewind(self, position: int) -> None:
        experiment = self.store.scene[EXPERIMENT]
        self.player.go_to(
            min(position * checkpoint_stride(experiment), experiment.furthest_epoch), self.timeline
        )


def with_transport(view: Panel) -> QWidget:
    return view.add(view.control(Transport(view.context)))
