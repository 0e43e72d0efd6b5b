"""The confusion matrix, and the points that cost the most. Choosing from either marks the map."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.training.errors import Confusion, WorstPoint, read_confusion, worst_points
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import classes_of, held_out_name
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.live.binding import run_option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.widgets.editable_table import MOVES, EditableTable
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.spoken import announce
from explorer.ui.widgets.table import Cell, Column
from explorer.values import replace

_CELL = run_option(lambda options: options.marked_cell)


def inspected_model(panel: Panel) -> QWidget:
    models = {model: readout.label for model, readout in MODEL_READOUTS.items()}
    model = Choice(panel, Message("Model"), run_option(lambda options: options.inspected), lambda _: models)
    return panel.control(model, "options", lambda scene: scene.view == "errors")


class ConfusionChart(Chart):
    def __init__(self, card: Card) -> None:
        super().__init__(card.look, card.title)
        self._card = card
        self._confusion: Confusion | None = None
        self._marked: tuple[int, int] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_confusion(self, confusion: Confusion, marked: tuple[int, int] | None) -> None:
        self._confusion = confusion
        self._marked = marked if marked and max(marked) < len(confusion.classes) else None
        self.update()

    def spoken_value(self) -> str:
        if not (self._confusion and self._marked):
            return ""
        (truth, guess), name = self._marked, self._confusion.classes.short_name
        count = self._confusion.counts[truth][guess]
        return f"{self.look.say(name(truth))} → {self.look.say(name(guess))}: {count}"

    def _names(self) -> list[str]:
        assert self._confusion is not None
        return [
            self.look.say(self._confusion.classes.short_name(k)) for k in range(len(self._confusion.classes))
        ]

    def cell(self, truth: int, guess: int) -> QRectF:
        look, names = self.look, self._names()
        widest = min(
            max(text_width(name, look.value) for name in names), look.px(110 if len(names) < 6 else 24)
        )
        left, top = look.tiny * 1.5 + look.px(26) + widest, look.tiny * 1.5 + look.px(22) + look.value * 1.3
        width = (self.width() - left - look.value * 3.8) / len(names)
        height = min((self.height() - top) / len(names), max(width, look.value * 1.8))
        return QRectF(left + guess * width, top + truth * height, width, height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        count = len(self._confusion.classes) if self._confusion else 0
        cells = [(truth, guess) for truth in range(count) for guess in range(count)]
        hit = next((cell for cell in cells if self.cell(*cell).contains(event.position())), None)
        if event.button() == Qt.MouseButton.LeftButton:
            self._card.change(_CELL, None if hit == self._marked else hit, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self._confusion and event.key() in MOVES:
            (down, across), count = MOVES[event.key()], len(self._confusion.classes)
            truth, guess = self._marked or (-down, -across)
            self._card.change(_CELL, ((truth + down) % count, (guess + across) % count), self, repeats=True)
            announce(self)

    def paint(self, canvas: Canvas) -> None:
        if (confusion := self._confusion) is None:
            return
        look, c, names = self.look, self.look.colours, self._names()
        whole, line = self.cell(0, 0).united(self.cell(len(names) - 1, len(names) - 1)), look.tiny * 1.4
        canvas.write(
            QRectF(whole.left(), 0, whole.width(), line),
            Message("predicted class"),
            look.tiny,
            c.muted,
            CENTRE,
        )
        canvas.save()
        canvas.rotate(-90)
        canvas.write(
            QRectF(-whole.bottom(), 0, whole.height(), line),
            Message("true class"),
            look.tiny,
            c.muted,
            CENTRE,
        )
        canvas.restore()
        recall = QRectF(whole.right(), whole.top() - 2 * line, self.width() - whole.right(), 2 * line)
        canvas.write(recall, Message("found\n(recall)"), look.tiny, c.muted, RIGHT)
        for k, name in enumerate(names):
            row, top = self.cell(k, 0), self.cell(0, k)
            canvas.marker(QPointF(row.left() - look.px(11), row.center().y()), k, look.px(14))
            canvas.marker(QPointF(top.center().x(), top.top() - look.px(11)), k, look.px(14))
            beside = QRectF(line, row.top(), row.left() - line - look.px(22), row.height())
            above = QRectF(
                top.left(), top.top() - look.px(20) - look.value * 1.3, top.width(), look.value * 1.3
            )
            for box, align in ((beside, RIGHT), (above, CENTRE)):
                canvas.write(
                    box,
                    elided(name, box.width(), look.value).strip("…" * (box.width() < look.px(40))),
                    look.value,
                    align=align,
                )
            canvas.write(
                QRectF(recall.left(), row.top(), recall.width(), row.height()),
                confusion.recalls[k],
                look.value,
                align=RIGHT,
                bold=True,
            )
            for guess, count in enumerate(confusion.counts[k]):
                cell, share = self.cell(k, guess).adjusted(1, 1, -1, -1), float(confusion.shares[k, guess])
                canvas.fillRect(
                    cell,
                    look.pale(c.good if k == guess else c.warning, 0.05 + 0.42 * share**0.5)
                    if share
                    else c.ground,
                )
                canvas.write(
                    cell,
                    count,
                    look.px(24) if len(names) < 6 else look.value,
                    c.ink if share else c.muted,
                    CENTRE,
                    bool(share),
                )
        if self._marked or self.hasFocus():
            marked = self.cell(*self._marked) if self._marked else whole
            canvas.box(marked, None, canvas.stroke(c.positive if self.hasFocus() else c.ink, 3), 3)


class ConfusionCard(Card):
    id, width_wanted = "confusion", 560
    title = Message("Confusion matrix")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.chart = ConfusionChart(self)
        self.lay_out(column(self.chart), across=12, down=6)

    def draw(self, scene: Scene) -> None:
        self.chart.show_confusion(self._read(scene), scene.run_options.marked_cell)
        snapshot = self.player.snapshot
        name = held_out_name(snapshot.experiment) if snapshot.data.is_test.any() else Message("training")
        self.heading.line.show_text(
            Message("It counts the {name} points. Click a cell to see which they are.", name=name)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Confusion:
        return read_confusion(self.player.snapshot, scene.run_options.inspected, scene.cover)


class WorstCard(Card):
    id = "worst"
    title = Message("Worst points")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context, Message("Among all points; hollow ones are held out. Click one to find it."), lines=2
        )
        self.table = EditableTable(self.look, self.title, self._probe, size=self.look.value, tallest_row=50)
        self.table.current = (0, 0)
        self.lay_out(column(self.table), across=10, down=6)

    def _read(self, scene: Scene) -> list[WorstPoint]:
        return worst_points(self.player.snapshot, scene.map_options.inspected, scene.cover)

    def _probe(self, rank: int, _: int) -> None:
        for point in self._read(self.store.scene)[rank : rank + 1]:
            maps = replace(self.store.scene.map_options.with_probe_on(point.index), marked_cell=None)
            self.store.edit(partial(Scene.with_map_options, maps=maps), self.table, repeats=True)

    def draw(self, scene: Scene) -> None:
        points, maps, name = (
            self._read(scene),
            scene.map_options,
            classes_of(self.player.snapshot.data).short_name,
        )
        columns = [
            Column(
                Message("It is"),
                [Cell(name(p.truth, 7), marker=p.truth, hollow=p.held_out) for p in points],
                1.1,
                LEFT,
            ),
            Column(Message("Predicted"), [Cell(name(p.guess, 7), marker=p.guess) for p in points], 1.1, LEFT),
            Column(Message("Loss"), [Cell(p.loss, bold=True) for p in points], 0.85),
        ]
        probed = [maps.probe is None and p.index == maps.probe_index for p in points]
        self.table.show_columns(columns, highlight=probed.index(True) if any(probed) else -1)

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text() or [[Message("Loss")]]
