"""The third card of an update, which shows how the arrows move, and the strip that takes the step."""

from collections.abc import Callable

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.weights.one_update.readings import read_arithmetic, read_picture, step_numbers
from explorer.topics.weights.one_update.state import NEW_WEIGHTS, NEXT_LOSS, UPDATE, Update
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import option
from explorer.ui.live.controls import slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.pages.weights.arrow_map import ArrowMap
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.values import replace

_RATES = (0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0)
RATE = option(UPDATE, lambda update: update.rate)


def edit_update(store: Store, edit: Callable[[Update], Update], dragged: object = None) -> None:
    """Change the view's state. Quick changes that come from one `dragged` thing are one undo step."""
    store.edit(lambda scene: scene.having(UPDATE, edit(scene[UPDATE])), dragged, repeats=dragged is not None)


def take_a_step(store: Store) -> None:
    """Take one step of descent, unless a lesson is asking what that step gives."""
    cover = store.scene.cover
    if cover.asked in (NEW_WEIGHTS.id, NEXT_LOSS.id) and cover.asked in cover.ids:
        store.notify(Message("Work out this step yourself first."))
    else:
        edit_update(store, Update.stepped)


class StepCard(Card):
    """The arrows and the examples, with the pull that the gradient puts on each tip."""

    id = "update-step"
    title = Message("3  Step")
    full_title = Message("The step on the arrows")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.map = ArrowMap(self.look, Message("The step on the arrows"), context.motion)
        self.map.drag_began.connect(self.store.begin_drag)
        self.map.drag_ended.connect(self.store.end_drag)
        self.map.tip_chosen.connect(lambda index: self._edit(lambda update: replace(update, row=index)))
        self.map.input_chosen.connect(lambda index: self._edit(lambda update: replace(update, example=index)))
        self.map.tip_moved.connect(
            lambda index, x, y: self._edit(lambda update: update.with_tip(index, (x, y)))
        )
        self.map.input_moved.connect(
            lambda index, x, y: self._edit(lambda update: update.with_input(index, (x, y)))
        )
        self.lay_out(column((self.map, 1)))

    def draw(self, scene: Scene) -> None:
        self.map.show_picture(read_picture(scene[UPDATE], scene.cover))
        if scene[UPDATE].batch:
            line = Message(
                "A tip moves by the rate η times its thin arrow, the mean of three pulls. Drag an x."
            )
        else:
            line = Message(
                "A tip moves by the rate η times its thin arrow: "
                "along x for the true class, against x for the rest. Drag x."
            )
        self.heading.line.show_text(line)

    def numbers(self, scene: Scene) -> Numbers:
        return step_numbers(scene[UPDATE], scene.cover)

    def _edit(self, edit: Callable[[Update], Update]) -> None:
        edit_update(self.store, edit, self.map)


class StepStrip(Panel):
    """The chosen entry's arithmetic, the buttons that take the step, and the loss before and after it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.gradient = Formula(look, Message("Arithmetic of the gradient"), 23, place=0)
        self.step = Formula(look, Message("Arithmetic of the step"), 23, place=0)
        self.losses = Label(look, size=look.px(22), bold=True, align=RIGHT, name="update-loss")
        self.losses.setMinimumWidth(look.px(250))
        step = MainButton(look, Message("Take a step"), lambda: take_a_step(self.store))
        reset = Button(look, Message("Reset"), lambda: edit_update(self.store, Update.before_the_steps))
        rate = slider_with_field(self, Message("Learning rate η"), RATE, _RATES)
        controls = column(
            row(self.control(group(step, reset)), (self.losses, 1)),
            self.control(rate, "learning-rate"),
            gap=4,
        )
        layout = row((column(self.gradient, self.step, gap=0), 62), (controls, 38), gap=20)
        self.setLayout(row(Plate(look, layout, across=16, down=6, height=84)))

    def draw(self, scene: Scene) -> None:
        arithmetic = read_arithmetic(scene[UPDATE], scene.cover)
        self.gradient.show_lines(arithmetic.gradient)
        self.step.show_lines(arithmetic.update)
        self.losses.show_text(arithmetic.losses)
