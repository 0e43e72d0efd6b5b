"""States, and clicks that set their fields, as version 2 wrote them."""

import json

import numpy as np
import pytest
from scipy.special import softmax

from explorer.arrays import Frozen
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.steps import apply_step
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.cover import Cover
from explorer.topics.digits.state import A_THREE, DRAWING
from explorer.topics.loss.batch import BATCH
from explorer.topics.next_word.choice import read_choice
from explorer.topics.next_word.stored import logits_in, sentence_in, story_in
from explorer.topics.next_word.tally import tally_in
from explorer.topics.next_word.tasks import waiting_task
from explorer.topics.next_word.tokens import VOCABULARY, spelt, vocabulary
from explorer.topics.softmax.logits import LOGITS

OWN_LOGITS = [0.0] * (VOCABULARY - 1) + [5.0]


def opened(states, *steps):
    """The scene's states at its start, and after each of its clicks."""
    scene = {"title": "Old", "states": states, "script": {"steps": steps}}
    document = from_bytes(
        json.dumps({"format": "softmax-explorer", "version": 2, "scenes": [scene]}).encode()
    )
    assert from_bytes(to_bytes(document)) == document
    shown = [document.scene.states]
    for step in document.scene.script.steps:
        shown.append(apply_step(step, shown[-1], None))
    return shown


def placed(*spellings):
    return [{"token": vocabulary().index(spelling), "log_a": -1.0} for spelling in spellings]


def test_a_click_that_sets_the_prompt_leaves_neither_its_logits_nor_its_story():
    start, australia, written = opened(
        {"prompt": {"text": "Two plus two is", "logits": OWN_LOGITS}, "story": {"tokens": placed(b" four")}},
        {"set": {"prompt": {"text": "The capital of Australia is"}}},
        {"set": {"story": {"wanted": 1}}},
    )
    assert (logits_in(start), len(story_in(start))) == (Frozen(OWN_LOGITS), 1)
    rows = {row.name: row.text for row in read_choice(australia, Cover()).rows}
    assert rows["Canberra"] == "0.176"
    assert len(story_in(australia)) == len(story_in(written)) == 20


def test_a_click_brings_the_logits_that_were_recorded_with_it():
    _, own = opened({}, {"set": {"prompt": {"text": "Mine", "logits": OWN_LOGITS}}})
    assert logits_in(own) == Frozen(OWN_LOGITS)


def test_logits_that_were_computed_after_a_trailing_space_are_not_shown():
    [cup] = opened({"prompt": {"text": "I poured myself a cup of ", "logits": OWN_LOGITS}})
    assert [row.name for row in read_choice(cup, Cover()).rows[:2]] == ["coffee", "tea"]
    [own] = opened({"prompt": {"text": "Mine ", "logits": OWN_LOGITS}})
    assert waiting_task(own).text == "Mine"


def test_a_story_and_a_sentence_with_a_trailing_space_need_no_model():
    [states] = opened(
        {
            "prompt": {"text": "I poured myself a cup of "},
            "story": {"tokens": placed(b"iced", b" tea")},
            "sentence": {"text": "a cup ", "tokens": placed(b"a", b" cup", b" ")},
        }
    )
    assert spelt(each.token for each in story_in(states)) == " iced tea"
    assert spelt(each.token for each in sentence_in(states)) == "a cup"


def test_a_prompt_that_the_model_cannot_read_opens_and_is_never_sent():
    [states] = opened({"prompt": {"text": "\x04"}, "sentence": {"text": "\x04"}, "story": {"wanted": 3}})
    assert waiting_task(states) is None


def test_the_tally_goes_on_through_the_same_chances():
    shown = opened(
        {"sampler": {"seed": 7, "first": 2, "count": 3}},
        {"sample": 10},
        {"set": {"sampler": {"top_k": 4, "first": 15, "count": 0}}, "sample": 1},
        {"set": {"sampler": {"count": 6}}},
        {"set": {"sampler": {"temperature": 0.5}}},
    )
    tallies = [(tally_in(states).first, tally_in(states).count) for states in shown]
    assert tallies == [(2, 3), (2, 13), (15, 1), (15, 6), (21, 0)]


def test_the_descent_keeps_its_losses_and_its_start():
    start, stepped, recorded, moved = opened(
        {"logits": {"values": [3, 0, 0], "trail": [0.4], "start": [2, 1, 0]}},
        {"descend": 1},
        {"set": {"logits": {"values": [5, 0, 0], "trail": [0.4, 0.1, 0.05]}}},
        {"set": {"logits": {"values": [1, 1, 1]}}},
    )
    assert [len(states[LOGITS].trail) for states in (start, stepped, recorded, moved)] == [1, 2, 3, 0]
    assert recorded[LOGITS].before_the_steps().z.tolist() == [2, 1, 0]
    assert moved[LOGITS].before_the_steps().z.tolist() == [1, 1, 1]


def test_borrowed_and_swapped_logits_stay_so_through_a_recorded_renaming():
    borrowed = {"target": 2, "has_truth": False, "source": "next-word", "left_out": 9, "marks": [1, 0, 2]}
    start, renamed, labelled = opened(
        {"logits": borrowed},
        {"set": {"logits": {"names": ["A", "owl", "C"]}}},
        {"set": {"logits": {"has_truth": True}}},
    )
    for logits in (start[LOGITS], renamed[LOGITS]):
        assert (logits.target, logits.followed, logits.marks) == (None, 2, (1, 0, 2))
        assert (logits.source, logits.left_out) == ("next-word", 9)
    assert labelled[LOGITS].target == 2


def test_a_batch_keeps_its_kind_for_later_clicks():
    z = [[2, 1, 0], [0, 0, 0], [1, 1, 4]]
    start, as_logits, typed = opened(
        {}, {"set": {"batch": {"kind": "logits"}}}, {"set": {"batch": {"values": z}}}
    )
    assert as_logits[BATCH].values.values == pytest.approx(np.log(start[BATCH].values.values))
    assert np.array([each.a for each in typed[BATCH].predictions()]) == pytest.approx(softmax(z, axis=1))


def test_strokes_and_a_test_digit_take_each_others_place():
    three, digit, dot = opened(
        {"drawing": {"is_own": True}},
        {"set": {"drawing": {"test_digit": 4}}},
        {"set": {"drawing": {"strokes": [[[0.5, 0.5]]]}}},
    )
    pads = [(states[DRAWING].strokes, states[DRAWING].test_digit) for states in (three, digit, dot)]
    assert pads == [((A_THREE,), None), ((), 4), ((((0.5, 0.5),),), None)]


def test_the_maps_keep_their_probe_their_window_and_their_tool():
    start, turned, probed, picked, closed = opened(
        {
            "maps": {
                "axes": [1, 2],
                "probe": [3, 4],
                "probe_index": 5,
                "window": [0, 1, 0, 2],
                "tool": "erase",
            }
        },
        {"set": {"maps": {"axes": [0, 2]}}},
        {"set": {"maps": {"probe": [1, 1]}}},
        {"set": {"maps": {"probe_index": 8}}},
        {"set": {"maps": {"tool": "probe"}}},
    )
    shown = [(each[MAPS].probe, each[MAPS].probe_index) for each in (start, turned, probed, picked)]
    assert shown == [((3, 4), 5), (None, 5), ((1, 1), 5), (None, 8)]
    assert (start[MAPS].window, turned[MAPS].window) == ((0, 1, 0, 2), None)
    assert [(each[MAPS].drawer, each[MAPS].tool) for each in (start, closed)] == [
        ("paint", "erase"),
        ("", "probe"),
    ]


def test_the_previous_runs_curves_come_along():
    rows = [[0, *[1.0] * 8], [1, *[0.5] * 8]]
    [states] = opened({"experiment": {"ghost": rows}})
    assert states[EXPERIMENT].previous_history == Frozen(rows)
