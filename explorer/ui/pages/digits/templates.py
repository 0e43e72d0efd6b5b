"""A logit as picture × template, summed, plus a bias; and every template to choose from."""

import math
from typing import ClassVar, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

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
from explorer.ui.charts.pixels import paint_ink, paint_weights
from explorer.ui.live.panel import Context
from explorer.ui.pages.digits.pad import another_digit_button
from explorer.ui.pages.digits.pictures import Gallery
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.layout import column

_LISTED_UNITS = 10


class _Line(NamedTuple):
    """One line of a written sum."""

    name: Text
    value: str
    colour: QColor
    is_total: bool = False


class SumChart(Chart):
    """The picture, a template and their product, beside the sum that they give."""

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._written: TemplateSum | None = None
        self._template: Floats = np.empty(0)

    def show_sum(self, written: TemplateSum, template: Floats) -> None:
        self._written = written
        self._template = template
        self.update()

    @property
    def _caption_height(self) -> float:
        return self.look.value * 1.5

    def squares(self) -> list[QRectF]:
        """The places of the picture, the template and their product."""
        side = math.floor(min(self.height() - self._caption_height, self.width() * 0.175))
        top = (self.height() - side - self._caption_height) // 2
        gap = self.width() * 0.05
        return [QRectF(round(k * (side + gap) + gap / 2), top, side, side) for k in range(3)]

    def paint(self, canvas: Canvas) -> None:
        written = self._written
        if written is None:
            return
        look = self.look
        picture, template, product = self.squares()
        paint_ink(canvas, picture, written.picture)
        paint_weights(canvas, template, self._template)
        paint_weights(canvas, product, written.products)
        gap = template.left() - picture.right()
        for square, name, sign in (
            (picture, Message("picture x"), "×"),
            (template, written.template_name, "="),
            (product, Message("pixel × weight"), "→"),
        ):
            below = QRectF(
                square.left() - gap / 2, square.bottom(), square.width() + gap, self._caption_height
            )
            canvas.write(below, name, look.value, align=CENTRE)
            beside = QRectF(square.right(), square.top(), gap, square.height())
            canvas.write(beside, sign, look.px(34), align=CENTRE)
        left = product.right() + gap
        width = min(self.width() - left, look.px(380))
        self._paint_the_sum(
            canvas, written, QRectF(left, product.top(), width, product.height() + look.value)
        )

    def _lines(self, written: TemplateSum) -> list[_Line]:
        colours = self.look.colours
        terms = zip(written.named_terms(), (colours.positive, colours.negative, colours.ink), strict=True)
        lines = [_Line(name, signed(term), colour) for (name, term), colour in terms]
        lines.append(_Line(written.total_name, f"≈ {written.total}", colours.ink, is_total=True))
        if written.activation is not None:
            lines.append(_Line(Message("activation h"), f"→ {written.activation}", colours.ink))
        return lines

    def _paint_the_sum(self, canvas: Canvas, written: TemplateSum, area: QRectF) -> None:
        look = self.look
        lines = self._lines(written)
        height = min(area.height() / len(lines), look.px(44))
        for index, line in enumerate(lines):
            top = area.center().y() + (index - len(lines) / 2) * height
            box = QRectF(area.left(), top, area.width(), height)
            size = look.px(26) if line.is_total else look.body
            name_box = box.adjusted(0, 0, -text_width(line.value, size, True) - 6, 0)
            canvas.write(name_box, line.name, look.body, line.colour, LEFT, bold=line.is_total)
            canvas.write(box, line.value, size, line.colour, RIGHT, bold=True)
            if line.is_total:
                canvas.rule(box.left(), box.right(), box.top(), look.colours.ink)


class TemplateSumCard(Card):
    """How the chosen template and the picture give one logit, or one hidden unit's sum."""

    id = "template-sum"
    title = Message("Where a logit comes from")
    width_wanted = 1100

    def __init__(self, context: Context) -> None:
        line = Message(
            "A template has a weight for each pixel. Ink on green raises the sum; ink on pink lowers it."
        )
        super().__init__(context, line)
        self.chart = SumChart(self.look, self.title)
        self.lay_out(column(self.chart), self.control(another_digit_button(self, 26)), down=6)

    def _read(self, scene: Scene) -> TemplateSum:
        return read_template_sum(self.player.snapshot, scene[DRAWING], scene[DIGIT_OPTIONS], scene.cover)

    def draw(self, scene: Scene) -> None:
        written = self._read(scene)
        network = self.player.drawn_network(scene[DIGIT_OPTIONS].template_model)
        self.chart.show_sum(written, templates_of(network)[written.index])

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()


class TemplateGallery(Gallery):
    """Every template of one model's first layer."""

    templates: Floats = np.empty(0)
    captions: tuple[str, ...] = ()

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        paint_weights(canvas, square, self.templates[index])
        if self.captions:
            is_chosen = index == self.chosen
            canvas.write(caption, self.captions[index], self.look.value, align=CENTRE, bold=is_chosen)


class _TemplatesCard(Card):
    """One model's templates. A click on one chooses it, and its sum is then written out."""

    model: ClassVar[ModelName]
    line: ClassVar[Message]
    # The room for a caption, in multiples of the size of its type.
    caption_height: ClassVar[float] = 0
    caption_width: ClassVar[float] = 0
    width_wanted = 700

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        size = self.look.value
        self.gallery = TemplateGallery(
            self.look, self.title, self._choose, size * self.caption_height, size * self.caption_width
        )
        self.lay_out(column(self.gallery), across=12, down=6)

    def _choose(self, index: int) -> None:
        options = self.store.scene[DIGIT_OPTIONS].choosing(self.model, index)
        self.store.edit(lambda scene: scene.having(DIGIT_OPTIONS, options))

    def _sum_texts(self, scene: Scene) -> list[str]:
        sums = first_sums(self.player.snapshot, self.model, scene[DRAWING]).tolist()
        if scene.cover.hides(MODEL_READOUTS[self.model]):
            return [ABSENT] * len(sums)
        return [show(each) for each in sums]

    def draw(self, scene: Scene) -> None:
        gallery = self.gallery
        gallery.templates = templates_of(self.player.drawn_network(self.model))
        gallery.count = len(gallery.templates)
        gallery.chosen = None
        if scene[DIGIT_OPTIONS].template_model == self.model:
            gallery.chosen = chosen_template(self.player.snapshot, scene[DRAWING], scene[DIGIT_OPTIONS])
        gallery.update()


class DigitTemplates(_TemplatesCard):
    """The linear model's ten templates, each over its digit and its logit."""

    id = "digit-templates"
    title = Message("Linear: a template for each digit")
    model = "linear"
    line = Message("Under each are its digit and its logit. Click one.")
    caption_height = 1.3
    caption_width = 5.2

    def draw(self, scene: Scene) -> None:
        self.gallery.captions = tuple(f"{digit}: {z}" for digit, z in enumerate(self._sum_texts(scene)))
        super().draw(scene)

    def numbers(self, scene: Scene) -> Numbers:
        rows = [[str(digit), z] for digit, z in enumerate(self._sum_texts(scene))]
        return [[Message("Class"), Message("Logit z")], *rows]


class UnitTemplates(_TemplatesCard):
    """The templates of the units in the first hidden layer."""

    id = "unit-templates"
    title = Message("Hidden layer: a template for each unit")
    model = "hidden"
    line = Message("Each looks for a part of a digit; blank ones went unused. Click one.")

    def numbers(self, scene: Scene) -> Numbers:
        """The sums of the units that respond the most."""
        sums = first_sums(self.player.snapshot, self.model, scene[DRAWING])
        texts = self._sum_texts(scene)
        rows = [[str(unit + 1), texts[unit]] for unit in np.argsort(-sums)[:_LISTED_UNITS]]
        return [[Message("Unit"), Message("Sum")], *rows]
