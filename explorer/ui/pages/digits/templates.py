"""A logit as picture × template, summed, plus a bias; and every template to choose from."""

from typing import ClassVar

import numpy as np
from PySide6.QtCore import QRectF

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show, signed
from explorer.runs.events import ModelName
from explorer.text import Text
from explorer.topics.digits.readings import (
    TemplateSum,
    chosen_template,
    first_sums,
    read_template_sum,
    templates_of,
)
from explorer.topics.digits.state import DIGIT_OPTIONS, DRAWING
from explorer.topics.readings import Numbers
from explorer.topics.training.options import MODEL_READOUTS
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.live.panel import Context
from explorer.ui.pages.digits.pad import another_digit_button
from explorer.ui.pages.digits.pictures import Gallery, paint_ink, paint_weights
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.layout import column


class SumChart(Chart):
    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._shown: tuple[TemplateSum, Floats] | None = None

    def show_sum(self, written: TemplateSum, template: Floats) -> None:
        self._shown = written, template
        self.update()

    def squares(self) -> list[QRectF]:
        """The picture, the template and their product."""
        side = min(self.height() - self.look.value * 1.5, self.width() * 0.175) // 1
        top, gap = (self.height() - side - self.look.value * 1.5) // 2, self.width() * 0.05
        return [QRectF(round(k * (side + gap) + gap / 2), top, side, side) for k in range(3)]

    def paint(self, canvas: Canvas) -> None:
        if self._shown is None:
            return
        (written, template), look, squares = self._shown, self.look, self.squares()
        paint_ink(canvas, squares[0], written.picture)
        paint_weights(canvas, squares[1], template)
        paint_weights(canvas, squares[2], written.products)
        gap = squares[1].left() - squares[0].right()
        names = Message("picture x"), written.template_name, Message("pixel × weight")
        for square, name, sign in zip(squares, names, "×=→", strict=True):
            below = QRectF(square.left() - gap / 2, square.bottom(), square.width() + gap, look.value * 1.5)
            canvas.write(below, name, look.value, align=CENTRE)
            canvas.write(
                QRectF(square.right(), square.top(), gap, square.height()), sign, look.px(34), align=CENTRE
            )
        left = squares[2].right() + gap
        self._paint_the_sum(
            canvas,
            written,
            QRectF(
                left,
                squares[2].top(),
                min(self.width() - left, look.px(380)),
                squares[2].height() + look.value,
            ),
        )

    def _paint_the_sum(self, canvas: Canvas, written: TemplateSum, area: QRectF) -> None:
        look, c = self.look, self.look.colours
        terms = zip(written.named_terms(), (c.positive, c.negative, c.ink), strict=True)
        lines = [(name, signed(term), colour) for (name, term), colour in terms]
        lines.append((written.total_name, f"≈ {written.total}", c.ink))
        if written.activation:
            lines.append((Message("activation h"), f"→ {written.activation}", c.ink))
        height = min(area.height() / len(lines), look.px(44))
        for k, (name, value, colour) in enumerate(lines):
            line = QRectF(
                area.left(), area.center().y() + (k - len(lines) / 2) * height, area.width(), height
            )
            size = look.px(26) if k == 3 else look.body
            canvas.write(
                line.adjusted(0, 0, -text_width(value, size, True) - 6, 0),
                name,
                look.body,
                colour,
                LEFT,
                k == 3,
            )
            canvas.write(line, value, size, colour, RIGHT, True)
            if k == 3:
                canvas.rule(line.left(), line.right(), line.top(), c.ink)


class TemplateSumCard(Card):
    id, width_wanted = "template-sum", 1100
    title = Message("Where a logit comes from")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message(
                "A template has a weight for each pixel. Ink on green raises the sum; ink on pink lowers it."
            ),
        )
        self.chart = SumChart(self.look, self.title)
        self.lay_out(column(self.chart), self.control(another_digit_button(self, 26)), down=6)

    def _read(self, scene: Scene) -> TemplateSum:
        return read_template_sum(self.player.snapshot, scene[DRAWING], scene[DIGIT_OPTIONS], scene.cover)

    def draw(self, scene: Scene) -> None:
        written = self._read(scene)
        self.chart.show_sum(
            written,
            templates_of(self.player.drawn_network(scene[DIGIT_OPTIONS].template_model))[written.index],
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()


class TemplateGallery(Gallery):
    templates: Floats = np.empty(0)
    captions: tuple[str, ...] = ()

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        paint_weights(canvas, square, self.templates[index])
        if self.captions:
            canvas.write(
                caption, self.captions[index], self.look.value, align=CENTRE, bold=index == self.chosen
            )


class _TemplatesCard(Card):
    model: ClassVar[ModelName]
    line: ClassVar[Message]
    width_wanted = 700

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        self.gallery = TemplateGallery(
            self.look, self.title, self._choose, self.look.value * 1.3 * (self.model == "linear")
        )
        self.gallery.least_width = self.look.value * 5.2 * (self.model == "linear")
        self.lay_out(column(self.gallery), across=12, down=6)

    def _choose(self, index: int) -> None:
        self.store.edit(lambda s: s.having(DIGIT_OPTIONS, s[DIGIT_OPTIONS].choosing(self.model, index)))

    def _sums(self, scene: Scene) -> list[str]:
        sums = first_sums(self.player.snapshot, self.model, scene[DRAWING]).tolist()
        return [ABSENT if scene.cover.hides(MODEL_READOUTS[self.model]) else show(each) for each in sums]

    def draw(self, scene: Scene) -> None:
        gallery, options = self.gallery, scene[DIGIT_OPTIONS]
        gallery.templates = templates_of(self.player.drawn_network(self.model))
        gallery.count = len(gallery.templates)
        is_mine = options.template_model == self.model
        gallery.chosen = chosen_template(self.player.snapshot, scene[DRAWING], options) if is_mine else -1
        if self.model == "linear":
            gallery.captions = tuple(f"{digit}: {z}" for digit, z in enumerate(self._sums(scene)))
        gallery.update()


class DigitTemplates(_TemplatesCard):
    id, title, model = "digit-templates", Message("Linear: a template for each digit"), "linear"
    line = Message("Under each, the digit and its logit. Click one.")

    def numbers(self, scene: Scene) -> Numbers:
        return [
            [Message("Class"), Message("Logit z")],
            *([str(k), z] for k, z in enumerate(self._sums(scene))),
        ]


class UnitTemplates(_TemplatesCard):
    id, title, model = "unit-templates", Message("Hidden layer: a template for each unit"), "hidden"
    line = Message("Each looks for a part of a digit; blank ones went unused. Click one.")

    def numbers(self, scene: Scene) -> Numbers:
        """The ten that respond the most."""
        sums, texts = first_sums(self.player.snapshot, self.model, scene[DRAWING]), self._sums(scene)
        return [[Message("Unit"), Message("Sum")], *([str(k + 1), texts[k]] for k in np.argsort(-sums)[:10])]
