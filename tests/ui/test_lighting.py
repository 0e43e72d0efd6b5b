"""A click lights some parts of the cards, and the rest fades."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QByteArray, QPointF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson, impossible_steps_of
from explorer.lessons.lighting import parts_on
from explorer.lessons.scene import Scene
from explorer.lessons.script import Script
from explorer.lessons.steps import Step
from explorer.messages import InputError
from explorer.topics.registry import TOPICS
from explorer.ui.cards.card import Card
from explorer.ui.charts.patches import HasParts
from explorer.ui.files.figures import Figure
from explorer.ui.files.svg import as_svg
from explorer.ui.shell.application import Launch
from explorer.ui.style.language import Language
from tests.ui.painting import Painting

CARDS = [(page, card) for page, topic in TOPICS.items() for card in topic.parts]


def scene_with(*lights, page="softmax", cards=("scores", "shares"), view=None):
    script = Script(steps=tuple(Step(light=light) for light in lights))
    return Scene(page, {page: view} if view else {}, title="T", id="T", cards=cards, script=script)


def document_of(scene):
    return Document.of(Lesson(scenes=(scene,)))


def strength_of_bar(user, index):
    """How much of its colour a probability's bar has on screen, from 0 to 1."""
    card = user.find("card-shares")
    middle = card.soft.mapTo(card, card.soft.columns().bar(index, 0.05).center().toPoint())
    seen = card.grab().toImage().pixelColor(middle)
    return (255 - seen.green()) / (255 - card.look.classes[index].green())


def test_a_lit_bar_keeps_its_colour_while_the_others_glide_to_a_quarter_of_theirs(start):
    user = start(launch=Launch(document_of(scene_with(("class 2",), None, ("probability 0",), ()))))
    user.window.set_motion(True)

    def strengths():
        user.elapse(0.3)
        return pytest.approx([strength_of_bar(user, index) for index in range(3)], abs=0.03)

    user.press("PgDown")
    user.elapse(0.05)
    assert 0.3 < strength_of_bar(user, 0) < 0.95
    assert strengths() == [0.25, 0.25, 1]
    user.press("PgDown")
    assert strengths() == [0.25, 0.25, 1]
    user.press("PgDown")
    user.elapse(0.05)
    assert strength_of_bar(user, 1) == pytest.approx(0.25, abs=0.03)
    assert strengths() == [1, 0.25, 0.25]
    user.press("PgDown")
    assert strengths() == [1, 1, 1]
    user.press("PgUp")
    assert strengths() == [1, 0.25, 0.25]


@pytest.mark.parametrize(("page", "card"), CARDS)
def test_a_card_has_a_place_for_exactly_the_parts_that_its_topic_lists(qapp, page, card):
    scene = scene_with(page=page, cards=(card,), view="backpropagation" if card == "step" else None)
    with Figure(document_of(scene), Language("en"), card).widget() as widget:
        assert isinstance(widget, Card)
        charts = [each for each in (widget, *widget.findChildren(QWidget)) if each.isVisible()]
        patches = [patch for each in charts if isinstance(each, HasParts) for patch in each.patches()]
    placed = {part for patch in patches if not patch.outline().isEmpty() for part in patch.parts}
    assert placed == set(parts_on([card], scene, scene.states))


@pytest.mark.parametrize(
    ("page", "card", "light", "lit", "faded"),
    [
        ("softmax", "steps", "logit 1", "1.00", ["2.00", "2.718", "0.245"]),
        ("softmax", "steps", "probability 1", "0.245", ["1.00", "2.718", "0.665"]),
        ("weights", "weight-rows", "logit 1", "2.1", ["1.15", "0.719"]),
        ("weights", "weight-rows", "probability 1", "0.719", ["2.1", "0.278"]),
        ("weights", "weight-rows", "weight 1 0", "−1.4", ["0.7", "0.9"]),
        ("weights", "update-gradient", "weight 2 0", "−0.670", ["−0.335", "+0.489"]),
        ("network", "step", "probability 1", "0.090", ["0.245", "0.665"]),
        ("network", "step", "unit 1", "sum s₂ = 1", ["sum s₁ = 2"]),
        ("next-word", "attention-row", "logit 1", "2.26", ["3.29", "0.015"]),
        ("next-word", "attention-row", "probability 1", "0.015", ["2.26", "0.042"]),
    ],
)
def test_a_light_falls_on_the_number_that_it_names(qapp, page, card, light, lit, faded):
    scene = scene_with((light,), page=page, cards=(card,), view="backpropagation" if card == "step" else None)
    with Figure(document_of(scene).forward(), Language("en"), card).widget() as widget:
        painting = Painting(widget)
        writings = painting.writings
    is_dark = painting.pixels.max(axis=-1) < 150

    def stands_out(text):
        rects = [writing.rect.toRect() for writing in writings if writing.text == text]
        assert rects, f"{text} is not written"
        return any(is_dark[rect.top() : rect.bottom(), rect.left() : rect.right()].any() for rect in rects)

    assert [text for text in (lit, *faded) if stands_out(text)] == [lit]


def test_the_docs_list_every_card_with_its_parts():
    text = "".join(path.read_text("utf-8") for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
    table = text.partition("| Cards | Parts |")[2].partition("\n\n")[0]
    rows = [line.split("|")[1:3] for line in table.strip().splitlines()]
    listed = {
        card: set(re.findall(r"`([\w-]+)[^`]*`", parts))
        for cards, parts in rows
        for card in re.findall(r"`(.+?)`", cards)
    }
    assert listed == {card: set(TOPICS[page].parts[card]) for page, card in CARDS}


def test_an_svg_fades_a_plot_too(qapp):
    def darkness(light):
        scene = scene_with(light, page="weights", cards=("arrows",))
        with Figure(document_of(scene).forward(), Language("en"), "arrows").widget() as card:
            corner = card.map.mapTo(card, (card.map.area.topLeft() + QPointF(15, 15)).toPoint())
            image = QImage(card.size(), QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                QSvgRenderer(QByteArray(as_svg(card, "").encode())).render(painter)
        return 255 - min(image.pixelColor(corner).getRgb())

    assert darkness(("class 0",)) == pytest.approx(darkness(()) / 4, abs=2)
    assert darkness(()) > 20


@pytest.mark.parametrize("name", ["clas 1", "class one", "class -1", "card", ""])
def test_a_misspelt_part_is_refused(name):
    with pytest.raises(InputError):
        scene_with((name,)).check()


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("class 3", "class 0–2"),
        ("class 0 1", "class 0–2"),
        ("sum", "class 0–2, logit 0–2, probability 0–2"),
        ("card loss", "card scores, card shares"),
    ],
)
def test_a_part_that_the_scene_lacks_is_reported_with_those_that_it_has(name, offered):
    problems = impossible_steps_of(scene_with(("logit", "card shares"), (name,)))
    said = {click: Language("en").say(cause) for click, cause in problems.items()}
    assert said == {1: f"There is no “{name}” to light. This scene has: {offered}"}


def test_the_editor_sets_the_parts_and_keeps_them_while_it_records(start):
    user = start(launch=Launch(document_of(scene_with())))
    user.press("Ctrl+L")
    user.choose("Light", "Class", "Class 3")
    user.choose("Light", "Logit", "Logit 1")
    user.type(user.find("card-scores").findChild(QLineEdit), "3")
    (step,) = user.document.lesson_scene.script.steps
    assert step.light == ("class 2", "logit 0")
    assert step.changes_states
    assert user.find("Clicks").item(1).text().startswith("1. Light: Class 3, Logit 1; ")
