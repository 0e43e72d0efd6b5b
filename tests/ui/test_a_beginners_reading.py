"""The cards and the exercise bar say nothing that is false, stale or easily misread beside a lesson."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from explorer.arrays import Frozen
from explorer.topics.cover import Cover
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.overflow import read_stable
from explorer.topics.softmax.state import SoftmaxOptions
from explorer.ui.cards.card import Card
from explorer.ui.pages.gradient.pair_plots import PairLossPlot
from explorer.ui.pages.gradient.step_sizes import StepSizes
from explorer.ui.pages.loss.cost_plot import CostPlot
from tests.ui.painting import Painting, on_plot


@pytest.fixture
def course_at(start):
    def opened(title):
        user = start(lesson="course")
        user.go_to([scene.title["en"] for scene in user.document.scenes].index(title))
        return user

    return opened


def caption(user, card):
    return user.find(f"card-{card}", Card).heading.line.text()


def test_a_verdict_does_not_stand_beside_a_later_entry(course_at):
    user = course_at("With only two classes")
    user.type("answer", "0.5")
    assert user.read("feedback").startswith("✓")
    user.type("answer", "0.86")
    assert user.read("feedback") == "Already solved, so this is not marked.  Answer: 0.5"
    user.type("answer", "0.5")
    assert user.read("feedback").startswith("✓") and user.document.is_solved


def test_a_cross_does_not_stand_beside_an_entry_typed_after_the_reveal(course_at):
    user = course_at("With only two classes")
    user.press("PgDown")
    user.press("PgDown")
    user.type("answer", "0.86")
    assert user.read("feedback").startswith("✗")
    user.find("answer").setText("0.5")
    assert user.read("feedback") == "Answer: 0.5"


def test_the_squared_loss_has_its_own_slip_and_caption(course_at):
    user = course_at("Another loss: squared errors")
    user.type("answer", str(0.5**2 / 2))
    assert "only the true class's term" in user.read("feedback")
    user.type("answer", "0.21")
    assert "Squared loss counts every class" in caption(user, "compare")


def test_a_negative_loss_is_not_said_to_lack_a_minus(course_at):
    user = course_at("Why PyTorch's loss takes logits")
    user.type("answer", "-1000")
    assert "The sign is wrong" in user.read("feedback")


def test_only_the_page_invites_spreading_the_target(course_at, start):
    assert "spread" not in caption(course_at("Likelihood becomes cross-entropy"), "target")
    assert "spread" in caption(start(page="loss", view="two-distributions"), "target")


@pytest.mark.parametrize(
    ("z", "listed"),
    [([2, 1, 3], "−1, −2, 0"), ([3, 1, 2, 0], "0, −2, …"), ([2, 1, 0, 3, 0], "−1, −2, …, 0, …")],
)
def test_the_stable_exponents_always_include_their_zero(z, listed):
    logits = Logits(names=tuple("ABCDE"[: len(z)]), values=Frozen(z))
    assert read_stable(logits, SoftmaxOptions(), Cover()).summary == f"Exponents: {listed}"


def test_the_loss_curve_is_built_up_line_by_line(course_at):
    user = course_at("Why minus the logarithm?")
    plot = user.visible(CostPlot)[0]

    def has_the_curve():
        return Painting(plot).has(plot.look.colours.ink.name(), *on_plot(plot, 0.2, 1.609)[0])

    assert {"0.990", "0.500", "0.050", "loss L"} <= set(Painting(plot).texts) and not has_the_curve()
    user.press("PgDown")
    assert not has_the_curve(), "the curve of −ln waits until the sign is flipped"
    user.press("PgDown")
    assert has_the_curve() and {"L₁", "L₂", "L₃"} <= set(Painting(plot).texts)


def test_more_steps_are_offered_once_the_first_is_worked_out(course_at):
    user = course_at("Walk downhill")
    assert "Take a step" not in [button.accessibleName() for button in user.visible(QAbstractButton)]
    user.type("answer", "3.17")
    assert any(text.startswith("The next step") for text in Painting(user.visible(StepSizes)[0]).texts)
    user.click("Take a step")
    assert len(user.scene[LOGITS].trail) == 2


def test_the_squared_loss_is_seen_to_rise_before_it_goes_flat(course_at):
    plot = course_at("Why not squared loss?").visible(PairLossPlot)[1]
    assert on_plot(plot, 7, 0.01)[0][1] - on_plot(plot, -7, 0.5)[0][1] > 50
