"""Play, Step, Reset, the timeline and the rates: the bar that the Boundaries and Network pages share."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF
from PySide6.QtWidgets import QWidget

from explorer.runs.run import checkpoint_stride
from explorer.scenes.scene import Scene
from explorer.scenes.views import SPEEDS
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.fields import NumberField
from explorer.ui.controls.label import Label, control_label
from explorer.ui.controls.layout import column, group, row
from explorer.ui.controls.slider import Slider, Track
from explorer.ui.drawing import box
from explorer.ui.language import tr
from explorer.ui.panel import Panel, at, setting
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px

_RATES = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100]


class _PlayButton(Button):
    def __init__(self, player: Player) -> None:
        super().__init__(tr("Play"), player.toggle, height=46)
        self._player = player
        self.setObjectName("play")
        self.setFixedSize(px(46), px(46))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        box(painter, rect, colours().muted if self.underMouse() else colours().ink, radius=23)
        centre, unit = rect.center(), rect.width() / 12
        if self._player.playing:
            for left in (-2.2, 0.6):
                box(
                    painter,
                    QRectF(centre.x() + left * unit, centre.y() - 2.6 * unit, 1.6 * unit, 5.2 * unit),
                    colours().card,
                    radius=1,
                )
        else:
            painter.setBrush(colours().card)
            painter.drawPolygon(
                QPolygonF([centre + QPointF(x, y) * unit for x, y in ((-1.7, -2.8), (-1.7, 2.8), (3, 0))])
            )


class Transport(Panel):
    def __init__(self, player: Player, *last: QWidget) -> None:
        super().__init__(player)
        self.play = _PlayButton(player)
        self.epoch = Label(size=px(28 if look().presenting else 24), bold=True, room="88888", name="epoch")
        self.timeline = Track(self.store, tr("Timeline"))
        self.timeline.setObjectName("timeline")
        self.timeline.valueChanged.connect(self._rewind)
        speed = Label(size=look().control, room="0.25×")
        self.watch(
            lambda scene: speed.setText(tr("max") if (s := SPEEDS[scene.maps.speed]) is None else f"{s:g}×")
        )
        speeds = group(
            control_label(tr("Speed")),
            (Slider(self, tr("Speed"), at("maps.speed"), range(len(SPEEDS))), 1),
            speed,
        )
        rate = setting("learning_rate")
        rates = group(
            control_label(tr("Learning rate")),
            (Slider(self, tr("Learning rate"), rate, _RATES), 1),
            NumberField(self, tr("Learning rate"), rate, width=62),
        )
        self.setLayout(
            row(
                self.play,
                row(
                    self.control(Button("‹", player.step_back, tr("Step back")), "timeline"),
                    Button(tr("Step"), player.step),
                    Button(tr("Reset"), player.reset),
                    gap=4,
                ),
                column(control_label(tr("Epoch")), self.epoch, gap=0),
                (self.control(self.timeline, "timeline"), 100),
                None,
                self.control(speeds, "speed"),
                self.control(rates, "learning-rate"),
                *last,
                gap=12,
            )
        )

    def draw(self, scene: Scene) -> None:
        experiment = self.player.snapshot.experiment
        self.play.show_text(tr("Pause") if self.player.playing else tr("Play"))
        self.play.setAccessibleName(self.play.label)
        self.epoch.setText(str(experiment.epoch))
        spacing, wanted = checkpoint_stride(scene.experiment), self.store.scene.experiment
        self.timeline.show_position(-(-wanted.epoch // spacing), -(-wanted.furthest_epoch // spacing))

    def _rewind(self, position: int) -> None:
        experiment = self.store.scene.experiment
        self.player.go_to(min(position * checkpoint_stride(experiment), experiment.furthest_epoch))
