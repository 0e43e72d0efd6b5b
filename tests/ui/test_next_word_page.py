import math
import shutil

import numpy as np
import pytest
from PySide6.QtWidgets import QProgressBar
from scipy import special

from explorer.lessons.document import Document
from explorer.lessons.files import to_bytes
from explorer.topics.next_word.download import DOWNLOAD_BYTES, downloaded_folder
from explorer.topics.next_word.model import LanguageModel
from explorer.topics.next_word.state import PROMPT, SAMPLER, SENTENCE, Prompt
from explorer.topics.next_word.stored import logits_in, story_in
from explorer.topics.next_word.tasks import waiting_task
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.live.preferences import preferences
from explorer.ui.pages.next_word.offer import ModelOffer
from explorer.ui.pages.next_word.service import ModelService
from tests.ui.painting import CLASSES, INK, Painting, on_plot
from tests.ui.reading import assert_reads, numbers, words


def rows(user, card="tokens"):
    table = user.numbers(card)
    return dict(zip(table["Token"], table["Probability"], strict=True))


def offer(user):
    user.wait(lambda: user.visible(ModelOffer))
    return user.visible(ModelOffer)[0]


def answered(user):
    user.wait(lambda: waiting_task(user.scene.states) is None)


@pytest.fixture
def with_model(start, tiny_model):
    preferences().setValue("model_folder", str(tiny_model))
    return start


def test_it_opens_on_a_stored_prompt_with_nothing_cut(start):
    user = start("next-word")
    assert list(rows(user).items())[:3] == [("coffee", "0.237"), ("tea", "0.231"), ("hot", "0.086")]
    assert user.numbers("tokens")["Logit z"][:2] == ["15.13", "15.10"]
    assert "Stored output" in user.read("model-credit") and "English only" in user.read("model-credit")
    assert "nothing is cut" in Painting(user.find("card-cut")).texts


def test_what_is_cut_stays_visible_and_the_rest_is_painted_to_scale(start):
    user = start("next-word")
    user.type("Top p", "0.9")
    shown = rows(user)
    assert (shown["coffee"], shown["140 more"], shown["49,005 others"]) == (
        "0.263",
        "0.264",
        "cut; it held 0.100",
    )
    user.type("Top k", "3")
    user.type("Temperature", "0.5")
    user.rest()
    a = special.softmax(np.sort(logits_in(user.scene.states).values)[::-1] / 0.5)
    assert_reads(list(rows(user).values()), a[:2] / a[:2].sum())
    assert rows(user)["hot"] == f"cut; it held {a[2]:.3f}"
    user.type("Top p", "1")
    user.rest()
    chart = user.find("card-tokens").chart
    blue = Painting(chart).where(CLASSES[0])
    lengths = np.array([blue[int(chart.line(k).center().y())].sum() for k in range(4)])
    assert lengths / lengths[0] == pytest.approx([*(a[:3] / a[0]), 0], abs=0.01)
    plot = user.find("card-cut").plot
    assert Painting(plot).share_with(INK, on_plot(plot, [1, 2, 3], np.cumsum(a)[[9, 99, 999]])) == 1
    assert Painting(plot).has(CLASSES[0], *on_plot(plot, math.log10(3), a[:3].sum())[0] + (0, 9))


def test_the_ring_is_dragged_and_a_drag_is_one_step(start):
    user = start("next-word")
    user.drag(user.find("The cut"), (0.5, 0.3), (0.5, 0.4), (0.5, 0.5))
    assert (user.scene[SAMPLER].top_p, user.numbers("cut")["Value"]) == (0.5, ["3", "0.554"])
    user.press("Ctrl+Z")
    assert user.numbers("cut")["Value"] == ["49,152", "1"]


def test_samples_are_seeded_and_their_tally_approaches_the_bars(start):
    user, other = start("next-word"), start("next-word")
    for each in (user, other):
        each.click("Sample one")
    assert user.hears("sampled") == other.hears("sampled") != "?"
    for _ in range(10):
        user.click("Sample 1,000")
    chart = user.find("card-tokens").chart
    assert "▮ times sampled, of 10,001" not in Painting(chart).texts
    user.elapse(3)
    assert "▮ times sampled, of 10,001" in Painting(chart).texts
    drawn = numbers(user.numbers("tokens")["Times sampled"])
    assert drawn.sum() == 10_001
    assert drawn / 10_001 == pytest.approx(numbers(rows(user).values()), abs=0.015)
    painting, y = Painting(chart), int(chart.line(0).top() + 2)
    bar = np.flatnonzero(painting.where(CLASSES[0])[int(chart.line(0).center().y())])
    assert np.flatnonzero(painting.where(INK)[y]).mean() == pytest.approx(bar.max(), abs=12)
    user.type("Top k", "1")
    assert "Times sampled" not in user.numbers("tokens")
    user.click("Sample 1,000")
    assert user.numbers("tokens")["Times sampled"][:2] == ["1000", ""]


def test_the_top_ten_open_in_softmax_which_says_what_was_left_out(start):
    user = start("next-word")
    user.click("Top ten in Softmax →")
    top = np.sort(logits_in(user.scene.states).values)[:-11:-1]
    assert user.numbers("shares")["Class"][:2] == ["coffee", "tea"]
    assert_reads(user.numbers("shares")["Softmax a"], special.softmax(top))
    assert "The other 49,142 tokens were left out" in words(user)
    user.click("Back to where these logits came from")
    assert (user.scene.page, len(user.scene[LOGITS].z)) == ("next-word", 4)


def test_surprise_shades_each_token_by_its_loss(start, transformers_values):
    user = start(example="plain-sentence")
    loss = transformers_values["sentences"][user.scene[SENTENCE].text]["loss"]
    assert_reads([user.read("mean-loss"), user.read("perplexity")], [loss, math.exp(loss)])
    flow, table = user.find("card-sentence").flow, user.numbers("sentence")
    losses = numbers(table["Loss"][1:-2])
    assert losses.mean() == pytest.approx(loss, abs=1e-3)
    blues = [Painting(flow).at(box.left() + 6, box.bottom() - 6)[2] for box in flow.token_boxes()[1:]]
    assert np.corrcoef(losses, blues)[0, 1] < -0.99
    user.click(flow, flow.token_boxes()[5].center().toPoint())
    assert rows(user, "expected")["east"] == table["Probability"][5]
    flow.setFocus()
    user.press("Left")
    assert rows(user, "expected")["the"] == table["Probability"][4]


def test_without_the_model_or_a_network_there_is_a_message_and_the_examples_work(start):
    user = start("next-word")
    user.type("Prompt", "My own words")
    assert all(
        fact in user.read("model-terms") for fact in offer(user) and ("SmolLM2-135M", "271 MB", "127.0.0.1")
    )
    user.click("Download")
    user.wait(lambda: "could not be downloaded" in words(user))
    user.click("Cancel")
    user.focus()
    assert (rows_of(user), user.read("Prompt")) == ([], "My own words")
    user.type("Prompt", "Other words")
    user.rest()
    assert not user.visible(ModelOffer) and user.find("Get the model…")
    user.choose("Examples", "once upon a")
    assert rows(user)["time"] == "0.877"
    user.type("Prompt", "x" * 201)
    assert "limit of 200" in user.read("notice") and user.read("Prompt") == "x" * 201
    user.press("Esc")
    assert user.read("Prompt") == "Once upon a"


def test_a_character_with_no_token_is_named_whether_typed_or_in_a_file(with_model, tmp_path):
    user = with_model("next-word")
    user.find("Prompt").setText("\x04")
    user.find("Prompt").commit()
    assert "no token for the character U+0004" in user.read("notice")
    scene = user.scene.having(PROMPT, Prompt("\x04"))
    (tmp_path / "unreadable.softmax").write_bytes(to_bytes(Document(scene)))
    other = with_model(lesson=tmp_path / "unreadable.softmax")
    other.rest()
    assert "U+0004" in " ".join(Painting(other.find("card-tokens")).texts)
    assert not other.visible(ModelOffer)


def rows_of(user):
    return user.find("card-tokens").said_numbers()[1:]


def test_the_download_can_be_cancelled_is_made_once_and_sends_nothing_typed(start, mirror):
    mirror.gate.clear()
    user = start("next-word")
    user.type("Prompt", "secret")
    offer(user)
    assert not mirror.asked
    user.click("Download")
    user.wait(lambda: user.find("Download", QProgressBar).value() >= 2_000_000)
    user.click("Cancel")
    user.focus()
    assert downloaded_folder() is None and not rows_of(user)
    mirror.gate.set()
    user.click("Get the model…")
    user.click("Download")
    answered(user)
    assert len(rows_of(user)) == 8 and "Computed by" in user.read("model-credit")
    assert "secret" not in str(mirror.asked)
    mirror.asked.clear()
    later = start("next-word")
    later.type("Prompt", "secret")
    answered(later)
    assert (rows_of(later), mirror.asked) == (rows_of(user), [])


def test_the_dialog_says_when_the_server_makes_it_wait(start, mirror):
    mirror.refusals = ["0"]
    user = start("next-word")
    user.type("Prompt", "My own words")
    offer(user)
    user.click("Download")
    user.wait(lambda: "too many requests" in user.read("model-problem"))
    answered(user)


def test_a_folder_can_be_picked_and_a_broken_one_is_named(start, tiny_model, tmp_path):
    broken = shutil.copytree(tiny_model, tmp_path / "broken")
    (broken / "model.safetensors").write_bytes(b"half")
    user = start("next-word", view="write")
    user.click("One more")
    offer(user)
    user.answers = [broken]
    user.click("I have it in a folder…")
    assert offer(user) and "model.safetensors is damaged" in user.read("model-problem")
    user.answers = [tiny_model]
    user.click("I have it in a folder…")
    answered(user)
    assert len(story_in(user.scene.states)) == 21


def test_it_writes_and_another_token_can_be_picked(with_model, tiny_model):
    user, model = with_model("next-word", view="write"), LanguageModel(tiny_model)
    assert "A stored continuation" in " ".join(Painting(user.find("card-story")).texts)
    user.click("Start again")
    user.type("Top k", "1")
    for _ in range(4):
        user.click("One more")
        answered(user)

    def greedy(start):
        tokens = [*model.encode(user.scene[PROMPT].text), *start]
        return start if len(start) == 4 else greedy([*start, int(model.logits_after(tokens).argmax())])

    before = story_in(user.scene.states)
    assert [placed.token for placed in before] == greedy([])
    flow, chart = user.find("card-story").flow, user.find("card-rivals").chart
    user.click(flow, flow.token_boxes()[1].center().toPoint())
    user.click(chart, chart.line(2).center().toPoint())
    answered(user)
    assert [p.token for p in story_in(user.scene.states)] == greedy([before[0].token, before[1].rivals[2][0]])
    user.press("Ctrl+Z")
    assert story_in(user.scene.states) == before


def test_a_saved_scene_opens_the_same_without_the_model(with_model, tmp_path):
    user = with_model("next-word")

    def everything(user):
        tables = []
        for view, card in (("choose", "tokens"), ("surprise", "sentence"), ("write", "story")):
            user.click(f"view-{view}")
            tables.append(user.numbers(card))
        return tables

    user.type("Prompt", "<b>Té</b>")
    user.click("view-surprise")
    user.type("Sentence", "One two")
    user.click("view-write")
    user.click("One more")
    answered(user)
    assert user.window.workspace.save_to(tmp_path / "own.softmax")
    preferences().remove("model_folder")
    elsewhere = with_model(lesson=tmp_path / "own.softmax")
    assert everything(elsewhere) == everything(user)
    assert len(rows(elsewhere, "story")) == 1 and not ModelService.of(elsewhere.window.store).is_loaded


@pytest.mark.download
def test_the_real_model_is_downloaded_and_agrees_with_transformers(start, monkeypatch, transformers_values):
    monkeypatch.delenv("HF_ENDPOINT")
    user, values = start("next-word"), transformers_values["own prompt"]
    user.type("Prompt", values["text"])
    offer(user)
    user.click("Download")
    answered(user)
    assert logits_in(user.scene.states).values[values["tokens"]] == pytest.approx(values["logits"], abs=2e-4)
    assert sum(path.stat().st_size for path in downloaded_folder().iterdir()) == DOWNLOAD_BYTES
