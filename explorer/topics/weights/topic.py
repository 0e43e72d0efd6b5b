"""The Weights page's topic: its views, their states, and what lessons can cover, ask and do on them."""

from explorer.messages import Message
from explorer.topics.topic import Topic
from explorer.topics.weights.arrows import state as arrows

TOPIC = Topic(
    id="weights",
    title=Message("Weights"),
    question=Message("How does a linear model learn?"),
    views={
        "arrows": Message("Arrows"),
    },
    states=(*(arrows.EXPERIMENT, arrows.OPTIONS, arrows.PINS),),
    shows_example=lambda states, example: False,
    readouts=(*arrows.READOUTS,),
    training=arrows.TRAINING,
)
