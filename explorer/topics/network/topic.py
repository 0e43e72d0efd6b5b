from explorer.messages import Message
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, TRAINING
from explorer.topics.network.state import NETWORK_OPTIONS, UNITS
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.topic import Topic

TOPIC = Topic(
    id="network",
    title=Message("Network"),
    question=Message("What happens inside, on this step?"),
    views={
        "diagram": Message("Diagram"),
        "backpropagation": Message("Backpropagation"),
        "matrices": Message("Matrices"),
        "hidden-space": Message("Hidden space"),
    },
    states=(EXPERIMENT, MAPS, NETWORK_OPTIONS),
    shows_example=TRAINING.shows_example,
    readouts=(UNITS, SCORES, SOFTMAX),
    training=TRAINING,
)
