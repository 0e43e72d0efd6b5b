"""What a lecturer reads out, hands out and pastes into notes is right and can be read."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLabel
from scipy.special import softmax

from explorer.lessons.library import open_lesson
from explorer.topics.next_word.attention.state import ATTENTION
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.files import deck
from explorer.ui.style.canvas import Canvas
from tests.ui.painting import Painting

QUIZ = """## Quiz
Some words.

```question
ask: Which?
options:
  - right: This
  - wrong: That
```

. . .

It was this.
"""


@pytest.fixture
def notes(tmp_path):
    def written(text):
        (tmp_path / "notes.md").write_text(text, "utf-8")
        return tmp_path / "notes.md"

    return written


def temperature_notice(user):
    return "".join(
        label.text() for label in user.visible(QLabel) if label.objectName() == "unused-temperature"
    )


def test_gradient_says_that_it_ignores_the_temperature_and_gives_the_gradient_with_it(start):
    user = start(example="four-animals")
    z = user.scene[LOGITS].z
    user.type("Temperature T", "5")
    assert not temperature_notice(user)
    user.click("Gradient")
    user.present()
    assert "T = 1, not T = 5" in temperature_notice(user) and "(a − y)/T" in temperature_notice(user)
    user.click("Matched pairs")
    assert not temperature_notice(user)
    user.click("Push")
    entries = temperature_notice(user).split("(")[-1].removesuffix(").").replace("−", "-").split(", ")
    gradient = (softmax(z / 5) - [1, 0, 0, 0]) / 5
    assert [float(entry) for entry in entries] == pytest.approx(gradient, abs=5e-4)


@pytest.mark.parametrize(
    "keys",
    ["page: gradient\ncards: [gap]", "page: gradient\nenlarged: gap", "cards: [naive]", "view: surprise"],
)
def test_a_lessons_cards_say_so_too(start, notes, keys):
    state = "sampler" if "surprise" in keys else "softmax"
    user = start(
        lesson=notes(f"## A\n```explorer\n{keys}\nset: {{{state}: {{temperature: 0}}}}\n```\nWords.")
    )
    assert temperature_notice(user) == "These numbers are for T = 1, not T = 0."


def test_attention_explains_another_rule_and_offers_a_text_to_copy(start):
    user = start(example="he-or-she")
    usual = float(user.read("attention-loss"))
    user.click("Equal weights")
    assert "every earlier layer" in user.read("about-the-row")
    assert "ignore the scores" in user.read("about-the-row")
    assert "trained with softmax" in user.read("about-the-row")
    times = float(user.read("attention-damage").split()[-4])
    assert times == pytest.approx(np.exp(float(user.read("attention-loss")) - usual), rel=0.05)
    user.press("Ctrl+Z")
    user.choose("Head", "Layer 17, head 4: copies")
    assert "first token" in user.read("about-the-row")
    user.click("Try a text that repeats")
    assert "password" in user.scene[ATTENTION].text and "first token" not in user.read("about-the-row")


def test_the_worst_mistakes_are_one_click_away_with_their_digits(start):
    user = start(view="confidence")
    assert "95% interval" in Painting(user.find("Legend")).texts
    user.click("Worst mistakes")
    rows = [int(row) for row in user.numbers("confident-mistakes")["Row"]]
    assert user.numbers("confident-mistakes")["Confidence"][1] == "0.999999981"
    assert {row % 2 for row in rows} == {0, 1}
    table = user.find("card-confident-mistakes").table
    assert len(table.pictures) == len(rows)
    assert all(picture.max() > 0.9 for picture in table.pictures)


def test_a_question_without_cards_is_large_and_under_its_text(start, notes):
    user = start(lesson=notes(QUIZ))
    question = user.find("question")
    assert question.mapTo(user.window, QPoint()).y() < 220 and question.type_size >= 22
    user.press("PgDown")
    assert user.window.notice.isVisible()
    user.press("PgDown")
    assert not user.window.notice.isVisible()
    user.press("1")
    assert user.document.is_solved


def test_a_handout_fades_nothing(notes):
    document = open_lesson(notes("## A\n```explorer\npage: softmax\n```\n```click\nlight: [class 0]\n```\n"))
    assert document.slides(each_step=True)[-1].scene.script.lit_parts
    assert not document.slides()[-1].scene.script.lit_parts


def test_the_title_page_has_the_title_once_and_the_author(start, notes, monkeypatch):
    text = "---\ntitle: Seven\nauthor: 'Dr A'\ndate: 12 March\n---\n# Seven\n## One\nWords."
    user = start(lesson=notes(text))
    written = []
    monkeypatch.setattr(Canvas, "write", lambda _, box, text, *rest, **options: written.append(text))
    picture = user.window.grab()
    written.clear()
    with Canvas(picture, user.window.look) as canvas:
        deck._paint_title_page(canvas, "Seven", user.document)
    assert list(filter(None, written)) == ["Seven", "Dr A · 12 March"]


def test_a_cards_menu_copies_that_card_with_its_logits(start):
    user = start(example="four-animals")
    user.choose("menu-scores", "Copy the card as Markdown")
    assert "cards: [scores]\nlogits: {cat: 2, dog: 1" in QApplication.clipboard().text()


def test_a_presented_slide_has_no_tabs_and_no_count_of_classes(start, notes):
    user = start(lesson=notes("## A\n```explorer\npage: softmax\n```\nWords."))
    bar = user.find("view-bars").parentWidget().parentWidget()
    assert {"Bars", "Classes"} <= set(Painting(bar).texts)
    user.present()
    user.elapse(5)
    bar = user.find("view-bars").parentWidget().parentWidget()
    assert not Painting(bar).texts


def test_the_loss_of_guessing_is_named_clear_of_the_dot(start, notes):
    user = start(lesson=notes("## A\n```explorer\nlogits: [2, 3, 0.1, 0.5]\n```\nWords."))
    user.present()
    (plot,) = user.visible(LossPlot)
    painting = Painting(plot)
    (label,) = (each.rect for each in painting.writings if "guessing" in each.text)
    blue = painting.where("#3f90da")
    assert not blue[int(label.top()) : int(label.bottom()), int(label.left()) : int(label.right())].any()


def test_a_picture_has_its_caption(start, notes, tmp_path):
    start().window.grab().scaled(64, 36).save(str(tmp_path / "a.png"))
    user = start(lesson=notes("## A\n![The sigmoid](a.png)\n\n![png](a.png)"))
    assert Painting(user.find("scene-text")).texts == ["The sigmoid"]
