"""The veil over a card, which fades all but the parts that a lesson has lit."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.text import Text
from explorer.topics.parts import CARD, Part
from explorer.ui.charts.patches import HasParts
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# How much of what is under the veil still shows.
_FADED_TO = 0.25
_CORNER_RADIUS = 10


class Veil(QWidget):
    """A sheet in the card's own colour, with a hole for each lit part. The mouse passes through it.

    It asks the card's charts for their patches whenever it is painted, so a hole follows a part that moves.
    """

    def __init__(self, card: QWidget, card_id: str, look: Look, motion: Motion) -> None:
        super().__init__(card)
        self._card = card
        self._whole_card = Part(CARD, card=card_id)
        self._look = look
        self._lit: tuple[Part, ...] = ()
        self._lit_before: tuple[Part, ...] = ()
        self._excuse: Text = ""
        # It goes from 0 to 1 as the veil for `_lit_before` gives way to that for `_lit`.
        self._change = Glide(card, motion, self._show_frame)
        self._change.to([1])
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def light(self, parts: tuple[Part, ...]) -> None:
        """Fade all but these parts. With none, nothing is faded."""
        if parts != self._lit:
            self._lit_before = self._lit
            self._lit = parts
            self._change.to([0], at_once=True)
            self._change.to([1])
        self._show_frame()

    def hide_the_card(self, excuse: Text) -> None:
        """Show only these words in place of the card. With no words, the card shows again."""
        self._excuse = excuse
        self._show_frame()

    def _show_frame(self) -> None:
        is_lifting = bool(self._lit_before) and self._change.values[0] < 1
        if self._lit or self._excuse or is_lifting:
            self.setGeometry(self._card.rect())
            self.raise_()
            self.show()
            self.update()
        elif not self.isHidden():
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self._look
        (share,) = self._change.values
        with Canvas(self, look) as canvas:
            if self._excuse:
                canvas.fillPath(self._card_outline(), look.colours.card)
                canvas.write(QRectF(self.rect()), self._excuse, look.body, look.colours.muted, CENTRE)
                return
            # The two strengths are powers, so whatever is under both veils stays exactly as faded as it was.
            for parts, strength in ((self._lit_before, 1 - share), (self._lit, share)):
                if parts and strength > 0:
                    colour = QColor(look.colours.card)
                    colour.setAlphaF(1 - _FADED_TO**strength)
                    canvas.fillPath(self._faded_area(parts), colour)

    def _card_outline(self) -> QPainterPath:
        """The card without its edge."""
        radius = self._look.px(_CORNER_RADIUS)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)
        return outline

    def _faded_area(self, lit: tuple[Part, ...]) -> QPainterPath:
        """The charts less their lit patches. A card with nothing lit fades altogether."""
        area = QPainterPath()
        if self._whole_card in lit:
            return area
        has_a_lit_patch = False
        for chart in (self._card, *self._card.findChildren(QWidget)):
            if not chart.isVisible():
                continue
            corner = QPointF(chart.mapTo(self._card, QPoint()))
            if isinstance(chart, HasParts):
                patches = list(chart.patches())
                faded = chart.area_that_fades(patches)
                for patch in patches:
                    if any(wanted.includes(part) for wanted in lit for part in patch.parts):
                        has_a_lit_patch = True
                        faded = faded.subtracted(patch.outline())
                area.addPath(faded.translated(corner))
        return area if has_a_lit_patch else self._card_outline()
