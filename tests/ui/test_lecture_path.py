"""What the room sees of the first lecture when the lecturer has only a clicker."""

import pytest

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson
from explorer.ui.cards.card import Card
from explorer.ui.shell.application import Launch
from tests.lessons.reading import titled
from tests.ui.painting import Painting


@pytest.fixture
def clicked_through(start):
    """Presents one scene, and gives the texts that each card paints, at first and after every click."""

    def painted(user):
        user.window.player.animator.finish()
        user.settle()
        user.rest()
        return {card.id: Painting(card).texts for card in user.visible(Card)}

    def clicked_through(title):
        scene = titled("lecture", title)
        user = start(launch=Launch(Document.of(Lesson("", (scene,)))))
        user.present()
        seen = [painted(user)]
        for _ in scene.script.steps:
            user.press("PgDown")
            seen.append(painted(user))
        return seen

    return clicked_through


@pytest.mark.parametrize(
    ("title", "card", "texts"),
    [
        ("First, just two answers", "softmax-way", {"0.710", "0.290"}),
        ('Why "soft"?', "sweep", {"hardmax", "logit of A"}),
        ("One example, worked by hand", "steps", {"30.193"}),
        ("What if it is no digit at all?", "guess-hidden", {"0.988"}),
        ("From a logit to the loss", "routes", {"−0.163", "−1.503"}),
        ("Other outputs give a − y too", "sigmoid-pair", {"Output a", "0.007", "−0.993"}),
        ("Other outputs give a − y too", "linear-pair", {"Output a", "−5.000", "−6.000"}),
        ("Where the logits come from", "weight-rows", {"3 × 2", "2 × 1", "3 × 1", "0.245", "0.090", "0.665"}),
    ],
)
def test_a_scene_ends_on_its_numbers(clicked_through, title, card, texts):
    assert texts <= set(clicked_through(title)[-1][card])


def test_the_unmatched_pair_has_its_formula_and_its_number(clicked_through):
    title = "A pair that does not match"
    assert r"{(a - y)} \, \textcolor{positive}{a} (1 - " in titled("lecture", title).text["en"]
    assert "−0.0066" in clicked_through(title)[-1]["unmatched-pair"]


def test_one_logit_moves_all_of_softmaxs_bars_and_one_sigmoids(clicked_through):
    before, after = clicked_through("For several labels, use sigmoids")
    assert {"0.575", "0.211", "0.086", "0.128"} <= set(before["softmax-way"]) - set(after["softmax-way"])
    sigmoids = {"0.881", "0.731", "0.525", "0.622"}
    assert sigmoids <= set(before["sigmoids"])
    assert sigmoids - set(after["sigmoids"]) == {"0.731"}


def test_the_scores_shift_while_the_loss_stands_still(clicked_through):
    first, _, last = clicked_through("Cross-entropy")
    assert {"2.00", "1.00", "0.10", "0.50"} <= set(first["scores"])
    assert {"5.00", "4.00", "3.10", "3.50"} <= set(last["scores"])
    assert "0.554" in first["loss"] and "0.554" in last["loss"]


def test_the_true_class_is_held_while_the_others_move(clicked_through):
    before, after = (" ".join(each["compare"]) for each in clicked_through("Why not just square the errors?"))
    assert (before.count("0.511"), before.count("0.120"), before.count("0.160")) == (2, 2, 0)
    assert (after.count("0.511"), after.count("0.120"), after.count("0.160")) == (2, 1, 1)


def test_the_network_has_two_outputs_then_four_named_ones_and_then_no_hidden_layer(clicked_through):
    two, four, linear = (
        " ".join(each["diagram"]) for each in clicked_through("Only the output layer changes")
    )
    # The hidden layer's weights are 3×2 for any number of classes.
    assert "3×2" in two and "2×3" in two
    assert "3×2" in four and "4×3" in four
    assert all(name in four for name in ("cat", "dog", "chick", "other"))
    assert "hidden" in four and "hidden" not in linear and "4×2" in linear
