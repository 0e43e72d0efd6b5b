"""The numbers that a question needs, and that the window shows in a control and so in no card's picture."""

from collections.abc import Iterator

from explorer.lessons.questions import right_answer, untouched
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.registry import QUANTITIES
from explorer.values import replace

# The labels of those numbers, by the names of their fields in any state.
_LABELS = {"temperature": Message("Temperature"), "rate": Message("Learning rate")}
# Plain softmax needs no mention.
_UNSAID = ("temperature", 1)


def givens(scene: Scene, question: Question) -> Iterator[Message]:
    """The temperature and the learning rate, if the answer would be another without them."""
    if question.quantity is None or QUANTITIES[question.quantity.name].of_the_models:
        return
    answer = right_answer(question, untouched(scene))
    for key in scene.topic.keys_shown_in(scene.states):
        for name, label in _LABELS.items():
            value = getattr(scene[key], name, None)
            if not isinstance(value, float | int) or (name, value) == _UNSAID:
                continue
            other = scene.having(key, replace(scene[key], **{name: 2 * value + 1}))
            if right_answer(question, untouched(other)) != answer and question.quantity.name != name:
                yield Message("{name}: {value}", name=label, value=show_exact(value))
