"""The Weights page's topic: its views, their states, and what lessons can cover, ask and do on them."""

from explorer.messages import Message
from explorer.topics.quantity import Attempt
from explorer.topics.topic import SeparateView, Topic
from explorer.topics.weights.arrows import lessons as arrows_lessons
from explorer.topics.weights.arrows import state as arrows
from explorer.topics.weights.landscape import lessons as landscape_lessons
from explorer.topics.weights.landscape import state as landscape
from explorer.topics.weights.one_update import lessons as update_lessons
from explorer.topics.weights.one_update import state as update
from explorer.topics.weights.parts import PARTS


def _keeps_the_problem(at: Attempt) -> bool:
    """Whether a student has kept the data of the view on which a goal was set."""
    if at.view == "arrows":
        return arrows_lessons.keeps_the_data(at)
    if at.view == "one-update":
        return update_lessons.keeps_the_examples(at)
    if at.view == "landscape":
        return landscape_lessons.keeps_the_start(at)
    return True


TOPIC = Topic(
    id="weights",
    title=Message("Weights"),
    question=Message("How does a linear model learn?"),
    views={
        "arrows": Message("Arrows"),
        "one-update": Message("One update"),
        "landscape": Message("Landscape"),
    },
    cards=(
        "arrows",
        "weight-rows",
        "arrows-cost",
        "update-predict",
        "update-gradient",
        "update-step",
        "landscape-model",
        "landscape",
        "landscape-slice",
    ),
    states=(
        arrows.EXPERIMENT,
        arrows.OPTIONS,
        arrows.PINS,
        update.UPDATE,
        landscape.DESCENT,
        landscape.PINNED_PATHS,
    ),
    separate_views={"one-update": SeparateView((update.UPDATE,), update_lessons.has_the_numbers_of)},
    readouts=(*arrows.READOUTS, *update.READOUTS, *landscape.READOUTS),
    parts=PARTS,
    quantities={**arrows_lessons.QUANTITIES, **update_lessons.QUANTITIES, **landscape_lessons.QUANTITIES},
    keeps_the_problem=_keeps_the_problem,
    new_numbers=update_lessons.with_new_numbers,
    actions=(arrows_lessons.SET_WEIGHTS, update_lessons.UPDATE_WEIGHTS, landscape_lessons.PIN_PATH),
    describe_field=landscape_lessons.describe_field,
    trainings=(arrows.TRAINING,),
)
