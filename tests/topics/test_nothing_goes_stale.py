"""A click can set any one field of any state. What is then shown must follow from the new value."""

import random
from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec import inspect
from scipy.special import log_softmax, softmax

from explorer.arrays import Frozen
from explorer.data.logits.labelled import LabelledLogits
from explorer.lessons.packing import spelt_out
from explorer.lessons.steps import Step, apply_step
from explorer.messages import InputError
from explorer.topics.boundaries.state import MAPS
from explorer.topics.cover import Cover
from explorer.topics.digits.state import DRAWING, Drawing
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.confidence.state import with_logits
from explorer.topics.network.by_hand.state import BY_HAND, ByHand
from explorer.topics.network.state import SMALL_TRAINING
from explorer.topics.next_word import edits
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.next_word.attention.stored import head_in
from explorer.topics.next_word.choice import read_choice
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.state import PROMPT, SAMPLER, SENTENCE
from explorer.topics.next_word.stored import logits_in, sentence_in, stored, story_in
from explorer.topics.next_word.tally import tally_in, with_samples
from explorer.topics.next_word.tasks import is_writing, waiting_task
from explorer.topics.next_word.tokens import spelt
from explorer.topics.registry import EXPERIMENTS, STATE_KEYS
from explorer.topics.softmax.logits import LOGITS, SET_ASIDE, Logits, borrowing
from explorer.topics.states import States
from explorer.topics.training.pins import Pin, Pins
from explorer.topics.weights.landscape.state import PINNED_PATHS, Descent, PinnedPaths
from explorer.topics.weights.one_update.state import UPDATE
from explorer.values import replace

RATE = 0.5
SETTABLE = [key for key in STATE_KEYS.values() if key not in EXPERIMENTS]


def clicked(states, name, **fields):
    """The states after a click whose fields have been through a file."""
    fields = msgspec.json.decode(msgspec.json.encode(fields, enc_hook=spelt_out))
    return apply_step(Step(set={name: fields}), states, None)


def answered(states, model):
    while task := waiting_task(states):
        states = task.entered(states, task.answer(model))
    return states


def sampling_of(states):
    sampler = states[SAMPLER]
    return states[PROMPT].text, sampler.temperature, sampler.top_k, sampler.top_p, sampler.seed


class Improviser:
    """Works on every page at random, and notes what really happened."""

    def __init__(self, rng, model):
        self.rng = rng
        self.model = model
        self.happened = set()

    def word(self):
        return "".join(self.rng.choices("abcdefgh", k=4))

    def numbers(self, count):
        return [self.rng.uniform(-2, 2) for _ in range(count)]

    def logits(self, logits):
        logits = logits.with_values(self.numbers(3)).with_name(0, self.word()).swapped(0, 1)
        if logits.has_truth:
            logits = logits.with_target(self.rng.randrange(3)).descended(RATE).descended(RATE)
        self.happened.add(("marks", logits.names, logits.marks))
        self.happened.add(("source", logits.names, logits.source, logits.left_out))
        return logits

    def softmax(self, states):
        for key in (LOGITS, SET_ASIDE):
            names = self.word(), self.word(), self.word()
            target = self.rng.choice([None, 1, 2])
            z = np.array(self.numbers(3))
            borrowed = Logits.opened_from("digits", names, z, target, self.rng.randrange(9))
            states = states.having(key, self.logits(borrowed))
        return states

    def loss(self, states):
        batch = states[BATCH].with_name(0, self.word()).with_true_class(0, self.rng.randrange(3))
        batch = batch.as_kind(self.rng.choice(["logits", "probabilities"]))
        return states.having(BATCH, batch.dragged(1, 0, self.rng.random()))

    def model_logits(self, states):
        z = np.reshape(self.numbers(40), (20, 2))
        return with_logits(states, LabelledLogits(("A", "B"), Frozen(z), Frozen([0, 1] * 10)))

    def maps(self, states):
        maps = replace(states[MAPS], axes=tuple(self.rng.sample(range(4), 2)))
        left, bottom = self.numbers(2)
        maps = maps.with_probe_on(self.rng.randrange(99)).with_probe_at(tuple(self.numbers(2)))
        maps = maps.with_window((left, left + 1, bottom, bottom + 1)).opening("paint")
        self.happened |= {("probe", maps.axes, maps.probe), ("window", maps.axes, maps.window)}
        return states.having(MAPS, maps).having(SMALL_TRAINING.options, maps)

    def digits(self, states):
        drawn = Drawing().beginning((self.rng.random(), self.rng.random()))
        return states.having(DRAWING, self.rng.choice([drawn, Drawing.of_test_digit(self.rng.randrange(99))]))

    def pins(self, states):
        for key in SETTABLE:
            if key.kind is Pins:
                states = states.having(key, Pins((Pin(self.word(), Frozen()),)))
        return states.having(PINNED_PATHS, PinnedPaths((Descent(rate=self.rng.uniform(1, 9)),)))

    def one_update(self, states):
        update = states[UPDATE].with_model(np.reshape(self.numbers(9), (3, 3)))
        update = update.with_input(0, tuple(self.numbers(2))).stepped()
        self.happened.add(("update", update.first_model.tobytes(), update.model.tobytes()))
        return states.having(UPDATE, update)

    def by_hand(self, states):
        arrays = {
            name: each for name, each in msgspec.structs.asdict(ByHand()).items() if type(each) is Frozen
        }
        moved = {name: Frozen(each.values + self.rng.random()) for name, each in arrays.items()}
        return states.having(BY_HAND, ByHand(**moved))

    def next_word(self, states):
        states = edits.with_sentence(edits.with_prompt(states, self.word()), self.word())
        states = states.having(ATTENTION, states[ATTENTION].with_text(self.word()))
        states = with_samples(answered(edits.writing(states, 2), self.model), self.rng.randint(1, 50))
        self.happened.add(("samples", sampling_of(states), tally_in(states).count))
        return states

    def states(self):
        states = States()
        for work in (
            self.softmax,
            self.loss,
            self.model_logits,
            self.maps,
            self.digits,
            self.one_update,
            self.pins,
            self.by_hand,
            self.next_word,
        ):
            states = work(states)
        return states


def plain_values(kind, rng):
    """Some values for a field of a simple type. Those of other types come from improvising."""
    match kind:
        case inspect.UnionType():
            return [value for each in kind.types for value in plain_values(each, rng)]
        case inspect.BoolType():
            return [False, True]
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.IntType():
            return [1, 2]
        case inspect.FloatType():
            return [rng.uniform(0.1, 0.9)]
        case inspect.TupleType():
            return [rng.choices([0, 1, 2], k=len(kind.item_types)), list(range(len(kind.item_types)))]
    return []


def assert_logits_are_true(logits, happened):
    if logits.trail:
        z = logits.before_the_steps().z
        for loss in logits.trail:
            assert loss == pytest.approx(-log_softmax(z)[logits.followed])
            z = z - RATE * (softmax(z) - np.eye(len(z))[logits.followed])
        assert z == pytest.approx(logits.z)
    else:
        assert logits.before_the_steps().values == logits.values
    if logits.source or logits.left_out:
        assert ("source", logits.names, logits.source, logits.left_out) in happened
    if logits.classes().marks != tuple(range(len(logits.names))):
        assert ("marks", logits.names, logits.classes().marks) in happened


def assert_texts_are_true(states, happened, logits_after):
    prompt = states[PROMPT].text
    if logits_in(states):
        np.testing.assert_allclose(logits_in(states).values, logits_after(prompt), atol=1e-4)
    if story := story_in(states):
        assert story[0].log_a == pytest.approx(log_softmax(logits_after(prompt))[story[0].token], abs=1e-4)
    assert not is_writing(states)
    if tokens := sentence_in(states):
        assert spelt(placed.token for placed in tokens) == states[SENTENCE].text
    if head := head_in(states):
        assert spelt(head.tokens) == states[ATTENTION].text
    if count := tally_in(states).count:
        assert ("samples", sampling_of(states), count) in happened


def assert_maps_are_true(maps, happened):
    assert maps.probe is None or ("probe", maps.axes, maps.probe) in happened
    assert maps.window is None or ("window", maps.axes, maps.window) in happened
    assert (maps.tool == "probe") == (maps.drawer != "paint")


def assert_update_is_true(update, happened):
    start = update.first_model.tobytes()
    now = update.model.tobytes()
    assert now == start or ("update", start, now) in happened


def probabilities(states):
    return np.array([prediction.a for prediction in states[BATCH].predictions()])


def test_no_field_of_any_state_leaves_anything_behind(tiny_model):
    rng = random.Random(0)
    model = LanguageModel(tiny_model)
    improviser = Improviser(rng, model)
    logits_after = cache(lambda text: model.logits_after(model.encode(text)))
    never_changed = {(key.name, field) for key in SETTABLE for field in key.kind.__struct_fields__}
    for _ in range(4):
        before = improviser.states()
        other = improviser.states()
        for key in SETTABLE:
            for field in inspect.type_info(key.kind).fields:
                for value in (getattr(other[key], field.name), *plain_values(field.type, rng)):
                    after = clicked(before, key.name, **{field.name: value})
                    if after != before:
                        never_changed.discard((key.name, field.name))
                    for logits in (after[LOGITS], after[SET_ASIDE]):
                        assert_logits_are_true(logits, improviser.happened)
                    assert_texts_are_true(after, improviser.happened, logits_after)
                    assert_maps_are_true(after[MAPS], improviser.happened)
                    assert_maps_are_true(after[SMALL_TRAINING.options], improviser.happened)
                    assert_update_is_true(after[UPDATE], improviser.happened)
                    is_new = key is BATCH and field.name == "entries"
                    assert probabilities(after) == pytest.approx(probabilities(other if is_new else before))
                    assert after[DRAWING] == (other if key is DRAWING else before)[DRAWING]
    assert not never_changed, "The improviser must learn to change these fields."


def test_what_follows_from_a_choice_is_kept_while_the_choice_is(tiny_model):
    before = Improviser(random.Random(1), LanguageModel(tiny_model)).states()
    after = clicked(clicked(before, "sentence", chosen=1), "story", chosen=0)
    assert (len(story_in(after)), len(sentence_in(after))) == (2, 4)
    assert read_choice(after, Cover()).samples == tally_in(before).count > 0
    borrowed = Logits.opened_from("digits", ("0", "1"), np.array([0.0, 1.0]), 0, left_out=8)
    moved = clicked(borrowing(before, borrowed.descended(1)), "logits", values=[3, 4])[LOGITS]
    assert (moved.source, moved.left_out, moved.trail) == ("digits", 8, ())


def test_borrowed_logits_keep_their_way_back_through_every_edit():
    borrowed = Logits.opened_from("next-word", ("a", "b", "c"), np.array([0.0, 2.0, 1.0]), None, left_out=5)
    edited = borrowed.with_name(0, "d").swapped(1, 2).with_value(0, 9)
    assert (edited.source, edited.left_out, edited.target) == ("next-word", 5, None)
    assert (edited.names[edited.followed], edited.classes().marks) == ("b", (0, 2, 1))
    assert (edited.resized(2).source, edited.resized(2).left_out) == ("next-word", 0)


def test_a_click_that_names_the_true_class_gives_unlabelled_logits_one():
    states = borrowing(States(), Logits.opened_from("boundaries", ("A", "B"), np.array([0.0, 1.0]), None))
    assert clicked(states, "logits", target=1)[LOGITS].classes().target == 1


def test_the_pad_holds_strokes_or_a_test_digit_and_never_both():
    states = States({DRAWING: Drawing.of_test_digit(3)})
    drawn = clicked(states, "drawing", content={"strokes": [[[0.5, 0.5]]]})
    assert (drawn[DRAWING].strokes, drawn[DRAWING].test_digit) == ((((0.5, 0.5),),), None)
    assert clicked(drawn, "drawing", content={"test_digit": 3}) == states
    assert clicked(drawn, "drawing", content={"test_digit": 3, "strokes": [[[0.1, 0.1]]]}) == drawn


def test_a_new_seed_starts_its_samples_from_the_first_however_it_is_set():
    sampled = clicked(with_samples(States(), 7), "sampler", top_k=5)
    assert (tally_in(sampled).first, tally_in(sampled).count) == (7, 0)
    assert tally_in(clicked(sampled, "sampler", seed=3)).first == 0


@pytest.mark.parametrize("space", [" ", "   ", "\t", "\u00a0", "\u3000"])
def test_a_trailing_space_is_not_part_of_a_text(space):
    for states in (
        edits.with_prompt(States(), "Once upon a" + space),
        clicked(States(), "prompt", text="Once upon a" + space),
    ):
        assert read_choice(states, Cover()).rows[0].name == "time"
        assert waiting_task(states) is None
    assert waiting_task(edits.with_prompt(States(), "My words" + space)).text == "My words"
    assert waiting_task(edits.with_sentence(States(), "My words" + space)).text == "My words"


def test_a_line_break_and_every_stored_prompt_stay_as_they_are():
    for text in ("Dear all,\n", *stored().stories):
        assert edits.with_prompt(States(), text)[PROMPT].text == text


@pytest.mark.parametrize(("text", "code"), [("\x04", "0004"), ("a\x16b", "0016"), ("a\ud800", "D800")])
def test_a_character_with_no_token_is_named(text, code):
    for edit in (edits.with_prompt, edits.with_sentence):
        with pytest.raises(InputError, match=rf"no token for the character U\+{code}"):
            edit(States(), text)
