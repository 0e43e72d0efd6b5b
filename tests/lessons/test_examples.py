"""What opening an example changes, and what it keeps."""

import pytest

from explorer.lessons.examples import with_example
from explorer.lessons.library import opening_scene, shown_example
from explorer.topics.network.by_hand.state import BY_HAND
from explorer.topics.network.state import NETWORK_OPTIONS, SMALL_TRAINING
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.state import PROMPT, SENTENCE
from explorer.topics.weights.arrows.state import EXPERIMENT as ARROWS
from explorer.topics.weights.landscape.state import DESCENT
from explorer.topics.weights.one_update.state import UPDATE
from explorer.values import replace

# An edit that a person might make in each of these states.
EDITS = {
    SMALL_TRAINING.experiment: {"epoch": 7},
    BY_HAND: {"rate": 0.3},
    ARROWS: {"epoch": 7},
    DESCENT: {"rate": 0.3},
    UPDATE: {"batch": True},
    PROMPT: {"text": "My own prompt"},
    SENTENCE: {"text": "My own sentence."},
    ATTENTION: {"text": "My own text."},
}


def worked_on():
    scene = opening_scene()
    for key, edit in EDITS.items():
        scene = scene.having(key, replace(scene[key], **edit))
    return scene


@pytest.mark.parametrize(
    ("example", "replaced"),
    [
        ("by-hand", BY_HAND),
        ("four-outputs", SMALL_TRAINING.experiment),
        ("one-update", UPDATE),
        ("to-be", PROMPT),
        ("plain-sentence", SENTENCE),
        ("password", ATTENTION),
    ],
)
def test_an_example_keeps_the_work_on_views_that_it_does_not_show(example, replaced):
    before = worked_on()
    after = with_example(before, example)
    assert [key for key in EDITS if after[key] != before[key]] == [replaced]
    assert shown_example(after).example == example


def test_the_example_by_hand_is_shown_even_from_the_run_of_boundaries():
    scene = with_example(opening_scene(), "rings-two-units").showing("network", "backpropagation")
    assert (scene[NETWORK_OPTIONS].source, shown_example(scene)) == ("boundaries", None)
    assert with_example(scene, "by-hand")[NETWORK_OPTIONS].source == "small"
