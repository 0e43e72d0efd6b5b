"""The forward pass, the stored outputs and the samplers, against values from `transformers`."""

import json
import math
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from explorer.lessons.examples import examples_of
from explorer.maths.sampling import draw, seeded_chances, top_k, top_p
from explorer.messages import InputError
from explorer.topics.cover import Cover
from explorer.topics.next_word.choice import distribution_in, read_choice
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.passage import mean_loss
from explorer.topics.next_word.state import PROMPT, SAMPLER, SENTENCE, Sampler
from explorer.topics.next_word.stored import logits_in, sentence_in, stored, story_in
from explorer.topics.next_word.tokens import VOCABULARY, spelt, token_name, vocabulary
from explorer.topics.states import States

LOGITS = st.lists(st.floats(-20, 20), min_size=1, max_size=12).map(np.array)


def test_the_forward_pass_agrees_at_once_token_by_token_and_after_going_back(tiny_model, transformers_values):
    model, tiny = LanguageModel(tiny_model), transformers_values["tiny"]
    tokens, expected = tiny["tokens"], tiny["after each"]
    for z, values in zip(model.logits_along(tokens), expected, strict=True):
        assert z[values["tokens"]] == pytest.approx(values["logits"], abs=2e-4)
    for count in (1, 2, 3, 7, 7, 4, 10):
        model.logits_after([*tokens[: count - 1], 5, 6])
        z, values = model.logits_after(tokens[:count]), expected[count - 1]
        assert z[values["tokens"]] == pytest.approx(values["logits"], abs=2e-4)


def test_every_example_is_stored_and_is_the_real_models(transformers_values):
    assert (len(stored().stories), len(stored().sentences)) == (12, 3)
    for scene in examples_of("next-word").values():
        values, z = transformers_values["prompts"][scene[PROMPT].text], logits_in(scene.states).values
        assert z[values["tokens"]] == pytest.approx(values["logits"], abs=2e-4)
        assert np.argsort(-z)[:10].tolist() == values["tokens"][:10]
        first = story_in(scene.states)[0]
        assert first.log_a == pytest.approx(special.log_softmax(z)[first.token], abs=2e-4)
        values = transformers_values["sentences"][scene[SENTENCE].text]
        assert [placed.token for placed in sentence_in(scene.states)] == values["tokens"]
        assert spelt(values["tokens"]) == scene[SENTENCE].text
        assert mean_loss(scene.states) == pytest.approx(values["loss"], abs=1e-4)


def test_the_samplers_agree(transformers_values):
    for case in transformers_values["samplers"]:
        distribution = distribution_in(States({SAMPLER: Sampler(*case["settings"])}))
        assert distribution.kept == case["kept"]
        assert np.exp(distribution.log_after[:3]) == pytest.approx(case["top"], abs=2e-5)


def test_the_examples_notes_hold():
    def rows(name):
        return {
            row.name: row.height for row in read_choice(examples_of("next-word")[name].states, Cover()).rows
        }

    def loss(name):
        return mean_loss(examples_of("next-word")[name].states)

    assert list(rows("two-plus-two")).index("4") > 0
    assert rows("australia")["Sydney"] > 0.05 and rows("to-be")["be"] > 0.98
    assert "↵" in rows("money-bank") and next(iter(rows("half-a-word"))) == "…ieve"
    assert rows("coin-toss")["heads"] > 5 * rows("coin-toss")["tails"]
    losses = [-placed.log_a for placed in sentence_in(States())]
    assert max(losses) > sum(losses[1:7])
    assert loss("shuffled-sentence") > 2 * loss("plain-sentence")


@given(LOGITS, st.floats(0, 0.999))
def test_top_p_keeps_the_fewest_likeliest_that_reach_p(z, p):
    a, kept = special.softmax(z), np.isfinite(top_p(z, p))
    assert a[kept].sum() >= p - 1e-12 and z[kept].min() >= z[~kept].max(initial=-math.inf)
    assert kept.sum() == 1 or a[kept].sum() - a[kept].min() < p + 1e-12


def test_top_k_keeps_ties_and_a_cut_class_is_never_drawn():
    assert top_k(np.array([1.0, 3, 2, 2]), 2).tolist() == [-math.inf, 3, 2, 2]
    assert draw(np.array([0, 0.25, 0, 0.75, 0]), np.array([0, 0.2499, 0.25, 1 - 2**-53])).tolist() == [
        1,
        1,
        3,
        3,
    ]


def test_samples_follow_the_probabilities_and_the_seed():
    a = np.array([0.5, 0.3, 0.15, 0.05])
    assert stats.chisquare(np.bincount(draw(a, seeded_chances(3, 0, 20_000))), a * 20_000).pvalue > 0.01
    assert seeded_chances(3, 5, 4).tolist() == np.random.default_rng(3).random(9)[5:].tolist()


def test_every_token_is_visible_and_looks_like_no_other():
    for before in ("cup of", "2 + 2 = "):
        names = [token_name(token, before) for token in range(VOCABULARY)]
        assert all(name and name.isprintable() and " " not in name for name in names)
        assert len(set(names)) == VOCABULARY
    spelling = {token: k for k, token in enumerate(vocabulary())}
    shown = [
        token_name(spelling[token], "a") for token in (b" tea", b"ing", b" ", b"\n", b"\xe4", b",", b" (")
    ]
    assert shown == ["tea", "…ing", "␣", "↵", "‹e4›", ",", "␣("]


@pytest.mark.parametrize(
    ("file", "damage", "words"),
    [
        (
            "config.json",
            lambda _: json.dumps({"model_type": "gpt2"}).encode(),
            "another architecture, 'gpt2'",
        ),
        ("config.json", lambda old: old[:9], "cannot be read"),
        ("tokenizer.json", lambda old: old[:999], "cannot be read"),
        ("tokenizer.json", None, "has no tokenizer.json"),
        ("model.safetensors", lambda old: old[:-100], "model.safetensors is damaged"),
        ("model.safetensors", lambda old: old[:-2] + b"ab", "model.safetensors is damaged"),
    ],
)
def test_a_bad_folder_is_refused_in_plain_words(tiny_model, tmp_path, file, damage, words):
    path = shutil.copytree(tiny_model, tmp_path / "model") / file
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(InputError, match=words):
        LanguageModel(path.parent)
