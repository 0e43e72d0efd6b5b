"""The table that the Softmax and Gradient pages share: each class's controls, then the page's own columns."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.messages import InputError
from explorer.notation.numbers import show_logit
from explorer.scenes.logits import SLIDER_REACH, renamed
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.fields import Field, NumberField
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import LEFT, marker, pen
from explorer.ui.language import say, tr
from explorer.ui.pages.common import names_of
from explorer.ui.panel import Binding, Panel
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px
from explorer.values import replace

CLASS_COUNT: Binding[int] = Binding(
    lambda scene: len(scene.logits.names),
    lambda scene, count: replace(scene, logits=scene.logits.resized(count)),
)
LOGIT_STOPS = evenly(-SLIDER_REACH, SLIDER_REACH, 0.1)


def checked_name(text: str) -> str:
    if not text.strip():
        raise InputError("A class needs a name")
    return " ".join(text.split())


class _TrueClass(Button):
    """A radio button, with the class's marker beside it."""

    def __init__(self, panel: Panel, index: int) -> None:
        def choose() -> None:
            panel.store.edit(lambda scene: replace(scene, logits=scene.logits.with_target(index)))

        super().__init__("", choose, tr("Make class {number} the true class", number=index + 1))
        self._index = index
        self.setObjectName(f"target-{index}")
        self.setCheckable(True)
        panel.watch(lambda scene: self.setChecked(scene.logits.target == index))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        c, centre = colours(), QPointF(rect.width() * 0.28, rect.center().y())
        if self.isChecked() or not look().figure:
            painter.setPen(pen(c.ink if self.isChecked() or self.underMouse() else c.faint, 2))
            painter.setBrush(c.card)
            painter.drawEllipse(centre, px(8), px(8))
        if self.isChecked():
            painter.setBrush(c.ink)
            painter.drawEllipse(centre, px(3), px(3))
        marker(painter, QPointF(rect.width() * 0.8, centre.y()), self._index, px(15))


class _ClassControls(Panel):
    """Never shown itself: it lends its four widgets to a row of the table."""

    def __init__(self, player: Player, index: int) -> None:
        super().__init__(player)
        self._index = index
        logit: Binding[float] = Binding(
            lambda scene: float(scene.logits.values.values[index]),
            lambda scene, value: replace(scene, logits=scene.logits.with_value(index, value)),
        )
        label = tr("Logit of class {number}", number=index + 1)
        self.choice = _TrueClass(self, index)
        self.name = Field(
            tr("Name of class {number}", number=index + 1), self._rename, look().body, boxed=False
        )
        self.name.setMaxLength(200)
        self.slider = Slider(self, label, logit, LOGIT_STOPS, look().classes[index])
        self.field = NumberField(self, label, logit, self._spell, width=None)
        for widget, name in ((self.name, "name"), (self.slider, "logit"), (self.field, "typed")):
            widget.setObjectName(f"{name}-{index}")
        self.widgets: tuple[QWidget, ...] = (self.choice, self.name, self.slider, self.field)

    def draw(self, scene: Scene) -> None:
        self.name.show_text(say(scene.logits.names[self._index]))

    def _spell(self, z: float) -> str:
        if "logits" in self.store.scene.script.covered:
            return "?"
        # A logit that came from training has 17 digits, which nobody could read.
        return (
            min(show_logit(z), f"{z:.4f}".replace("-", "−"), key=len)
            if 0.1 < abs(z) < 100 and len(show_logit(z)) > 14
            else show_logit(z)
        )

    def _rename(self, text: str) -> bool:
        return self.store.edit(
            lambda scene: changed(
                scene, "logits", names=renamed(scene.logits.names, self._index, checked_name(text))
            ),
            self.name,
        )


class LogitTable(NumberTable):
    def __init__(self, player: Player, header_lines: int = 1) -> None:
        super().__init__(tr("Logits"), header_lines, tallest_row=128)
        self._player = player
        self._rows: list[_ClassControls] = []
        self._count = 0
        self._arranged: object = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_logits(
        self, widths: tuple[float, float, float], columns: Sequence[Column], footer: str = ""
    ) -> None:
        """`widths` are those of the name, the slider and the typed logit."""
        scene = self._player.store.scene
        logits, self._count = scene.logits, len(scene.logits.names)
        while len(self._rows) < self._count:
            self._add_row()
        for controls in self._rows[: self._count]:
            controls.refresh()
        names = [Cell(copy=name) for name in names_of(logits.names)] + [
            Cell(footer, colour=colours().muted)
        ] * bool(footer)
        typed = [Cell(copy=controls.field.text()) for controls in self._rows[: self._count]]
        own = [
            Column(tr("True class"), names, widths[0], LEFT),
            Column(tr("Logit z"), [], 0.01 if look().figure else widths[1], LEFT),
            Column(None, typed, widths[2]),
        ]
        self.show_columns([*own, *columns], footer=bool(footer), highlight=logits.target)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_row(self) -> None:
        controls = _ClassControls(self._player, len(self._rows))
        controls.setParent(self)
        controls.hide()
        for widget in controls.widgets:
            widget.setParent(self)
        self._rows.append(controls)

    def _arrange(self) -> None:
        if not self.columns:
            return
        arrangement = self._count, [self.cell_rect(1, column) for column in range(3)]
        if arrangement == self._arranged:
            return
        self._arranged = arrangement
        for row, controls in enumerate(self._rows):
            name, slider, field = (self.cell_rect(row, column) for column in range(3))
            spare = max(name.height() - px(36), 2) / 2
            choice = QRectF(name.left(), name.top(), px(50), name.height())
            rects = (
                choice,
                name.adjusted(px(50), 0, 0, 0),
                slider.adjusted(0, 0, -px(4), 0),
                field.adjusted(0, 0, -px(4), 0),
            )
            for widget, rect in zip(controls.widgets, rects, strict=True):
                widget.setGeometry(rect.adjusted(0, spare, 0, -spare).toRect())
                widget.setVisible(row < self._count and not (look().figure and widget is controls.slider))
