"""The test digits that cost a model the most, as pictures."""

from PySide6.QtCore import QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.digits.readings import WorstDigit, worst_digits
from explorer.topics.digits.state import DIGIT_OPTIONS, DRAWING, Drawing
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.pages.digits.pictures import Gallery, paint_ink
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.layout import column


class WorstGallery(Gallery):
    digits: tuple[WorstDigit, ...] = ()

    def paint_item(self, canvas: Canvas, index: int, square: QRectF, caption: QRectF) -> None:
        digit, look = self.digits[index], self.look
        paint_ink(canvas, square, digit.picture)
        first = caption.adjusted(0, 0, 0, look.value * 1.2 - caption.height())
        colour = look.colours.good if digit.truth == digit.guess else look.colours.warning
        canvas.write(first, f"{digit.truth} → {digit.guess}", look.value, colour, CENTRE, True)
        loss = Message("loss {value}", value=digit.loss)
        canvas.write(first.translated(0, first.height()), loss, look.tiny, look.colours.muted, CENTRE)


class WorstDigitsCard(Card):
    id, width_wanted = "worst-digits", 600
    title = Message("Worst digits")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.gallery = WorstGallery(self.look, self.title, self._put_on_the_pad, self.look.value * 2.5)
        self.gallery.least_width = self.look.tiny * 7.5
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
        line = self.look.tr("What the writer meant → what the model said. Click one to put it on the pad.")
        if cell := scene[DIGIT_OPTIONS].marked_cell:
            only = Message("These are all {truth}, read as {guess}.", truth=cell[0], guess=cell[1])
            line += " " + self.look.say(only if self.gallery.count else Message("That cell is empty."))
        self.heading.line.show_text(line)

    def numbers(self, scene: Scene) -> Numbers:
        rows = [[str(each.truth), str(each.guess), each.loss] for each in self._read(scene)]
        return [[Message("It is"), Message("Predicted"), Message("Loss")], *rows]
