"""The Weights page's topic: its views, their states, and what lessons can cover, ask and do on them."""

from explorer.messages import Message
from explorer.topics.topic import Topic
from explorer.topics.weights.arrows import state as arrows
from explorer.topics.weights.landscape import lessons as landscape_lessons
from explorer.topics.weights.landscape import state as landscape

TOPIC = Topic(
    id="weights",
    title=Message("Weights"),
    question=Message("How does a linear model learn?"),
    views={
        "arrows": Message("Arrows"),
        "landscape": Message("Landscape"),
    },
    states=(*(arrows.EXPERIMENT, arrows.OPTIONS, arrows.PINS), landscape.DESCENT, landscape.PINNED_PATHS),
    shows_example=lambda states, example: False,
    readouts=(*arrows.READOUTS, *landscape.READOUTS),
    quantities={**landscape_lessons.QUANTITIES},
    keeps_the_problem=landscape_lessons.keeps_the_start,
    actions=(landscape_lessons.PIN_PATH,),
    describe_field=landscape_lessons.describe_field,
    training=arrows.TRAINING,
)
