"""The cards of the view Bars: softmax beside hardmax, and the loss on its curve."""

from PySide6.QtCore import QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.parts import part
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.readings import Loss, Shares, read_loss, read_shares
from explorer.topics.softmax.state import HARDMAX, SOFTMAX, SOFTMAX_OPTIONS
from explorer.ui.cards.card import Card, Heading
from explorer.ui.cards.scores import in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.live.panel import Context
from explorer.ui.widgets.label import headline_number
from explorer.ui.widgets.layout import column, row


def _shares(scene: Scene) -> Shares:
    return read_shares(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)


class SharesCard(Card):
    """The card with two bar charts: the probabilities that softmax gives, and hardmax's one winner."""

    id = "shares"
    title = Message("Softmax a")
    full_title = Message("Softmax and hardmax")
    width_wanted = 640

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.hard_heading = Heading(self.look, HARDMAX.label, Message("The winner takes all"), lines=2)
        self.soft = BarChart(self.look, SOFTMAX.label, context.motion)
        self.hard = BarChart(self.look, HARDMAX.label, context.motion, on_shared_axis=True)
        charts = row((self.soft, 62), (self.hard, 38), gap=self.look.px(22))
        self.lay_out(charts, more_headings=((self.hard_heading, 37),))

    def draw(self, scene: Scene) -> None:
        shares = _shares(scene)
        before = None
        if self.store.before_drag:
            before = _shares(self.store.before_drag).softmax
        self.soft.show_bars(shares.softmax, before, in_hand(self))
        self.hard.show_bars(shares.hardmax, in_hand=in_hand(self), caption=shares.verdict)
        has_hardmax = not scene.cover.leaves_out(HARDMAX)
        self.hard.setVisible(has_hardmax)
        self.hard_heading.setVisible(has_hardmax and self.id not in scene.turned)
        self.heading.line.show_text(self._line(shares))

    def _line(self, shares: Shares) -> Text:
        """The words under the title."""
        meaning = self.look.tr("These probabilities add up to 1.")
        if not shares.rounding:
            return meaning
        return f"{meaning}\n{self.look.say(shares.rounding)}"

    def numbers(self, scene: Scene) -> Numbers:
        return _shares(scene).numbers()


class LossCard(HasParts, Card):
    """The card with the cross-entropy as a large number, and as a dot on the curve L = −ln a."""

    id = "loss"
    title = Message("Loss L")
    width_wanted = 300

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.value = headline_number(self.look, "loss")
        self.plot = LossPlot(self.look, context.motion)
        self.lay_out(column(self.value, (self.plot, 1), gap=4))

    def draw(self, scene: Scene) -> None:
        loss = self._read(scene)
        self.heading.line.show_text(self._line(scene, loss))
        self.value.show_text(loss.text)
        self.plot.show_curve(loss.curve)

    def patches(self) -> list[Patch]:
        return [Patch(QRectF(self.rect()), [part("loss")])]

    def _line(self, scene: Scene, loss: Loss) -> Text:
        """The words under the title."""
        if not scene[LOGITS].has_truth:
            return Message("With no true class there is no loss.")
        meaning = self.look.tr("Cross-entropy, if {name} is true.", name=loss.true_class)
        return meaning + " " + self.look.tr("Lower is better.")

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Loss:
        return read_loss(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)
