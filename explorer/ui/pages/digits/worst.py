"""The test digits that cost a model the most, as pictures."""

from PySide6.QtCore import QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.digits.readings import WorstDigit, worst_digits
from explorer.topics.digits.state import DIGIT_OPTIONS, DRAWING, Drawing
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.pixels import paint_ink
from explorer.ui.live.panel import Context
from explorer.ui.pages.digits.pictures import Gallery
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.layout import column


class WorstGallery(Gallery):
    """Test digits, each over its true label, the model's prediction and its loss."""

    digits: tuple[WorstDigit, ...] = ()

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        look = self.look
        digit = self.digits[index]
        paint_ink(canvas, square, digit.picture)
        first_line = QRectF(caption.left(), caption.top(), caption.width(), look.value * 1.2)
        second_line = first_line.translated(0, first_line.height())
        colour = look.colours.good if digit.truth == digit.guess else look.colours.warning
        canvas.write(first_line, f"{digit.truth} → {digit.guess}", look.value, colour, CENTRE, bold=True)
        loss = Message("loss {value}", value=digit.loss)
        canvas.write(second_line, loss, look.tiny, look.colours.muted, CENTRE)


class WorstDigitsCard(Card):
    """The test digits with the highest losses. A click puts one on the pad."""

    id = "worst-digits"
    title = Message("Digits with the highest loss")
    width_wanted = 600

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self.gallery = WorstGallery(
            look,
            self.title,
            self._put_on_the_pad,
            caption_height=look.value * 2.5,
            caption_width=look.tiny * 7.5,
        )
        self.lay_out(column(self.gallery), across=12, down=6)

    def _read(self, scene: Scene) -> list[WorstDigit]:
        return worst_digits(self.player.snapshot, scene[DIGIT_OPTIONS], scene.cover)

    def _put_on_the_pad(self, rank: int) -> None:
        drawing = Drawing.of_test_digit(self.gallery.digits[rank].test_digit)
        self.store.edit(lambda scene: scene.having(DRAWING, drawing).showing("digits", "draw"))

    def draw(self, scene: Scene) -> None:
        self.gallery.digits = tuple(self._read(scene))
        self.gallery.count = len(self.gallery.digits)
        self.gallery.update()
        line = self.look.tr("Each shows its true label → the prediction. Click one to put it on the pad.")
        if cell := scene[DIGIT_OPTIONS].marked_cell:
            line += " " + self.look.say(self._about_the_cell(*cell))
        self.heading.line.show_text(line)

    def _about_the_cell(self, truth: int, guess: int) -> Message:
        if not self.gallery.digits:
            return Message("That cell is empty.")
        return Message(
            "These have the true label {truth}, but the model predicts {guess}.", truth=truth, guess=guess
        )

    def numbers(self, scene: Scene) -> Numbers:
        rows = [[str(each.truth), str(each.guess), each.loss] for each in self._read(scene)]
        return [[Message("True"), Message("Predicted"), Message("Loss")], *rows]
