"""Attention's weights against values from `transformers`, and what lessons and files do with them."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy import special

from explorer.arrays import Frozen
from explorer.lessons.document import Document
from explorer.lessons.examples import examples_of
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import shown_example
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step, apply_step, rehearse_step
from explorer.messages import InputError
from explorer.nn.attention_rules import RULES
from explorer.topics.cover import Cover
from explorer.topics.next_word.attention.readings import (
    can_open_row,
    matrix_numbers,
    read_matrix,
    read_outcome,
    read_row,
    with_row_as_logits,
)
from explorer.topics.next_word.attention.state import PRONOUN_TEXTS, READOUTS, Attention
from explorer.topics.next_word.attention.stored import STORED_TEXTS, head_in, output_in, pass_of
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.tasks import waiting_task
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.states import States
from explorer.values import replace

EXPECTED = json.loads((Path(__file__).parents[1] / "fixtures" / "transformers-attention.json").read_bytes())
PASSWORD = STORED_TEXTS[2]


def having(states=None, **fields):
    return apply_step(Step(set={"attention": fields}), states or States(), None)


def answered(states, folder):
    task = waiting_task(states)
    return task.entered(states, task.answer(LanguageModel(folder)))


def measure(states, name, index=0):
    return QUANTITIES[name].measure(Attempt(states, states, "next-word", "attention", None), index)


def assert_agrees(states, expected):
    assert list(output_in(states).tokens) == expected["tokens"]
    for rule in RULES:
        states = having(states, rule=rule)
        values = expected[rule]
        assert measure(states, "attention-loss") == pytest.approx(values["loss"], abs=1e-4)
        assert measure(states, "attention-top-token") == pytest.approx(values["probability"], abs=1e-4)
        assert pass_of(output_in(states), rule).next_token == values["next token"]
        for (layer, head), rows in zip(expected["heads"], values["fourth and last rows"], strict=True):
            weights = head_in(having(states, layer=layer, head=head)).a
            np.testing.assert_allclose(weights[[3, -1]], rows, atol=2e-4 if rule == "unscaled" else 2e-5)


@pytest.mark.parametrize("text", STORED_TEXTS)
def test_the_stored_attention_is_the_real_models_under_every_rule(text):
    states = having(text=text)
    assert waiting_task(states) is None
    assert_agrees(states, EXPECTED["stored"][text])


def test_the_forward_pass_agrees_under_every_rule(tiny_model):
    [(text, expected)] = EXPECTED["tiny"].items()
    assert_agrees(answered(having(text=text), tiny_model), expected)


def most_read(states):
    row = read_row(states, Cover())
    place = int(np.argmax(row.weights))
    return row.names[place], row.weight_texts[place]


def test_the_examples_notes_and_the_heads_names_hold():
    scene = examples_of("next-word")["he-or-she"]
    assert most_read(scene.states) == ("boy", "0.876")
    she = scene.edited(lambda states: having(states, text=PRONOUN_TEXTS["she"]))
    assert most_read(she.states) == ("girl", "0.431")
    assert shown_example(she) is scene
    assert shown_example(scene.edited(lambda states: having(states, head=0))) is None
    assert most_read(examples_of("next-word")["password"].states) == ("tiger", "0.981")
    for text in STORED_TEXTS:
        assert np.diagonal(head_in(having(text=text, layer=16, head=0)).a, -1).mean() > 0.6
        assert head_in(having(text=text, layer=18, head=8)).a[:, 0].mean() > 0.95
        losses = [measure(having(text=text, rule=rule), "attention-loss") for rule in RULES]
        assert losses[0] < min(losses[1:])


@pytest.mark.parametrize("rule", RULES)
def test_later_tokens_are_masked_under_every_rule(rule):
    row = read_row(having(token=2, rule=rule), Cover())
    assert set(row.score_texts[3:]) == {"−∞"}
    assert set(row.weight_texts[3:]) == {"0"}
    assert sum(row.weights[:3]) == pytest.approx(1)


def test_a_lesson_can_ask_for_a_weight_and_knows_the_slips():
    states = States()
    z = np.array([measure(states, "attention-score", place) for place in range(9)])
    assert z[6] == pytest.approx(6.33, abs=0.005)
    assert measure(states, "attention-weight", 6) == pytest.approx(special.softmax(z)[6])
    assert measure(states, "attention-sum") == pytest.approx(math.exp(special.logsumexp(z)))
    attempt = Attempt(states, states, "next-word", "attention", None)
    slips = [slip.measure(attempt, 6) for slip in QUANTITIES["attention-weight"].slips]
    assert slips == pytest.approx([math.exp(z[6]), z[6] / z.sum(), z[6]])
    assert math.isnan(measure(having(text="Not read yet"), "attention-weight"))


def test_what_a_lesson_covers_is_in_no_reading():
    cover = Cover(tuple(readout.id for readout in READOUTS))
    row = read_row(States(), cover)
    assert not (row.scores or row.weights or read_matrix(States(), cover).weights)
    shown = repr([row.numbers(), matrix_numbers(States(), cover), read_outcome(States(), cover, "softmax")])
    assert "0." not in shown and "6.33" not in shown
    assert not can_open_row(States(), cover)


@pytest.mark.parametrize("fields", [{"layer": 30}, {"head": 9}, {"head": -1}, {"text": " "}])
def test_a_click_to_a_head_or_a_text_that_cannot_be_is_refused(fields):
    states, causes = rehearse_step(Step(set={"attention": fields}), States(), None)
    assert (states, len(causes)) == (States(), 1)


def test_a_character_with_no_token_is_named():
    with pytest.raises(InputError, match=r"U\+0004"):
        Attention().with_text("\x04")
    assert waiting_task(having(text="\x04")) is None


def test_a_long_row_opens_with_its_highest_ten_scores_in_order():
    states = having(text=PASSWORD, layer=17, head=4)
    logits = with_row_as_logits(states)[LOGITS]
    z = head_in(states).z[-1]
    assert logits.z.tolist() == z[z > np.sort(z)[2]].tolist()
    assert (logits.names[logits.followed], logits.left_out) == ("tiger", 3)
    assert not can_open_row(having(token=0), Cover())


def saved_and_opened(states):
    return from_bytes(to_bytes(Document(Scene(states=states)))).scene.states


def test_a_file_keeps_every_head_of_a_short_text_and_a_few_of_a_long_one(tiny_model):
    short = saved_and_opened(answered(having(text="x" * 24), tiny_model))
    assert waiting_task(having(short, layer=1, head=2, rule="equal")) is None
    long = answered(having(text="xy" * 20, layer=0, head=3), tiny_model)
    assert saved_and_opened(long) == long
    assert waiting_task(having(long, layer=17, head=4, rule="hardmax")) is None
    assert head_in(having(long, head=4)) is None
    assert waiting_task(having(long, head=4)).head_number == 4


def test_one_token_reads_only_itself_and_has_no_loss(tiny_model):
    states = saved_and_opened(answered(having(text="x"), tiny_model))
    assert read_row(states, Cover()).weight_texts == ("1",)
    assert read_outcome(states, Cover(), "softmax").loss == "–"


def test_an_output_whose_parts_do_not_fit_is_refused():
    output = output_in(States())
    not_numbers = replace(output.passes[0], scores=Frozen(np.full((270, 45), np.nan)))
    for fields in ({"tokens": (1, 2)}, {"heads": (0,)}, {"passes": ()}, {"passes": (not_numbers,) * 4}):
        with pytest.raises(InputError, match=r"attention\.output"):
            Attention(output=replace(output, **fields)).check()
