"""What holds for every card and every view in the registry."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QAccessible, QFont, QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from explorer.text import LANGUAGES
from explorer.topics.boundaries.state import TRAINING
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import PAGES, TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.training.edits import with_classes
from explorer.ui.cards.card import Card
from explorer.ui.cards.page import load_page
from explorer.ui.charts.plot import Plot
from explorer.ui.pages.loss.confidence.curve_plots import TemperaturePlot
from explorer.ui.style import fonts
from explorer.ui.widgets.table import NumberTable
from tests.combinations import combinations_of
from tests.ui.conftest import LEFT
from tests.ui.painting import Painting, on_plot

VIEWS = [(page, view) for page, topic in TOPICS.items() for view in topic.views]
CARDS = [(page, kind.id) for page in PAGES for kind in load_page(page).cards]
# The page, view and id of each card that `showing` has come across.
SEEN = set()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_the_views_that_its_topic_names(page):
    assert list(load_page(page).views) == list(TOPICS[page].views)


def test_no_two_cards_have_the_same_id():
    kinds = {kind for page in PAGES for kind in load_page(page).cards}
    assert len({kind.id for kind in kinds}) == len(kinds)


def showing(start, tmp_path, page, card):
    """A window on a view that shows the card. One that has been seen to show it is tried first."""
    views = sorted(TOPICS[page].views, key=lambda view: (page, view, card) not in SEEN)
    user = start(page, "two-classes" if card == "sigmoid" else None, view=views[0])
    for view in views:
        user.click(f"view-{view}")
        shown = [each.id for each in user.visible(Card)]
        SEEN.update((page, view, each) for each in shown)
        if card in shown:
            return user
        if (view, card) == ("confidence", "confident-mistakes"):
            user.find("card-reliability").plot.chosen.emit(9)
            user.window.store.start(user.document)
            return user
        if (view, card) == ("backpropagation", "bending-map"):
            user.click("From Boundaries")
            user.window.workspace.save_to(tmp_path / "work.softmax")
            return user
    pytest.fail(f"no view shows {card}")


@pytest.mark.parametrize(("page", "card"), CARDS)
def test_a_card_fills_the_window_turns_over_is_copied_and_is_exported(start, tmp_path, page, card):
    user, name = showing(start, tmp_path, page, card), f"card-{card}"
    rows = user.find(name).said_numbers()
    numbers = {cell for cells in rows[1:] for cell in cells[1:] if cell}
    assert numbers
    assert all(number in user.hears(name) for number in numbers)

    QTest.mouseDClick(user.find(name).heading, LEFT, pos=QPoint(5, 8))
    user.settle()
    assert [each.id for each in user.visible(Card)] == [card]
    assert user.find(name).width() > 1200 and user.find(name).height() > 680
    user.choose(f"menu-{card}", "Show the numbers")
    assert numbers <= set(Painting(user.find(name)).texts)
    user.choose(f"menu-{card}", "Copy the numbers as CSV")
    assert len(QApplication.clipboard().text().splitlines()) == len(rows)
    user.click("Back to the picture")
    user.press("Esc")
    assert user.find("tab-softmax").isVisible()

    user.answers = [tmp_path / "card.svg"]
    user.choose(f"menu-{card}", "Save as a figure…")
    texts = [element.text for element in ElementTree.parse(tmp_path / "card.svg").findall(".//{*}text")]
    assert user.find(name).heading.title.text() in texts
    assert not user.window.isWindowModified()


def test_a_menu_that_was_opened_before_a_resize_still_works(start):
    user = start()
    for entry in ("Copy as a picture", "Copy the numbers as Markdown", "Show the numbers", "Fill the window"):
        user.click("menu-loss")
        user.resize(*((1280, 720) if user.window.width() > 1280 else (1600, 900)))
        user.choose(None, entry)
        if entry == "Copy as a picture":
            assert QApplication.clipboard().image().width() < QApplication.clipboard().image().height()
    assert "| Loss L | 0.554 |" in QApplication.clipboard().text()
    assert (user.scene.enlarged, user.scene.turned) == ("loss", ("loss",))


def test_a_hidden_card_does_no_work(start, monkeypatch):
    user = start(view="triangle")
    user.click("view-bars")
    drawn = set()
    for kind in load_page("softmax").cards:
        monkeypatch.setattr(kind, "draw", lambda card, scene: drawn.add(card.id))
    user.type("Temperature T", "2")
    assert drawn == {"scores", "shares", "loss"}


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_each_plots_ticks_are_painted_where_its_points_are(start, page, view):
    user = start(page, view=view)
    for plot in user.visible(Plot):
        painting = Painting(plot)
        for value, y in painting.up_ticks().items():
            assert on_plot(plot, plot.bounds.left, value)[0, 1] == pytest.approx(y, abs=3)
        below = [
            w for w in painting.writings if 0 < w.rect.top() - plot.area.bottom() < 14 and w.rect.left() > 20
        ]
        assert len(below) >= 2
        for tick in below[1:-1]:
            value = float(tick.text.replace("−", "-").replace(",", ""))
            is_logarithmic = page == "next-word" or isinstance(plot, TemperaturePlot)
            x = on_plot(plot, math.log10(value) if is_logarithmic else value, plot.bounds.top)[0, 0]
            assert x == pytest.approx(tick.rect.center().x(), abs=3)


# A wide font and a tall one, each with another font for Chinese.
FAMILIES = {"wide": ("DejaVu Sans", "Noto Sans CJK SC"), "tall": ("Open Sans", "WenQuanYi Micro Hei")}


@pytest.fixture(params=FAMILIES)
def family(request, qapp, language):
    main, chinese = FAMILIES[request.param]
    for name in (main, chinese) if language == "zh" else (main,):
        if not QFontDatabase.hasFamily(name):
            pytest.skip(f"{name} is not installed")

    def use(font):
        qapp.setFont(font)
        for each in vars(fonts).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()

    usual = qapp.font()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "_CHINESE", (chinese,))
        use(QFont(main))
        yield
    use(usual)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("example", "classes"), [("two-classes", 2), ("four-animals", 4), ("four-animals", 10)]
)
def test_nothing_on_the_softmax_page_overlaps_shrinks_or_is_cut(family, start, language, example, classes):
    user = start(example=example, language=language)
    if classes == 10:
        user.paste("-1.5 2.4 1 0.3 0.6 -1 -2.5 3.6 -0.4 2")
    assert not layout_faults(user, "softmax", 640)


@pytest.mark.parametrize(
    ("family", "language", "classes"),
    combinations_of(
        FAMILIES,
        LANGUAGES,
        [2, 4, 10],
        always=[("wide", "es", 10), ("wide", "zh", 4), ("tall", "en", 2), ("tall", "zh", 10)],
    ),
    indirect=["family"],
)
def test_nothing_on_the_other_pages_overlaps_or_is_cut(family, start, language, classes):
    user = start(language=language)
    scene = user.scene.having(LOGITS, user.scene[LOGITS].resized(classes))
    scene = scene.having(BATCH, scene[BATCH].with_classes(classes))
    run = with_classes(TRAINING.mapped_run(scene.states), classes)
    user.window.store.show(scene.edited(lambda states: TRAINING.with_mapped_run(states, run)))
    assert not [fault for page in PAGES[1:] for fault in layout_faults(user, page, 720, smallest=11)]


def layout_faults(user, page, height, smallest=14):
    faults = []
    user.resize(1280, height)
    user.click(f"tab-{page}")
    for view in TOPICS[page].views:
        user.click(f"view-{view}")
        user.rest()
        assert user.window.size().toTuple() == (1280, height)
        writings = Painting(user.window).writings
        faults += [
            (view, w.text, w.size)
            for w in writings
            if w.size < smallest or (re.fullmatch("[^…]{0,7}[^… +]…", w.text))
        ]
        faults += [(view, w.text) for w in writings if not QRectF(user.window.rect()).contains(w.rect)]
        inked = [(w.text, w.rect.adjusted(2, 2, -2, -2)) for w in writings]
        faults += [
            (view, a, b) for (a, first), (b, second) in combinations(inked, 2) if first.intersects(second)
        ]
    return faults


def test_screen_readers_get_true_values_choices_and_tables(start):
    user = start(example="ten-is-small")
    assert user.hears("logit-2", QAccessible.Text.Value) == "10.00"
    assert "Class C, Softmax a 2.7e-40, Hardmax 0" in user.hears("card-shares")
    user.click("tab-boundaries")
    assert user.hears(user.find("Learning rate", QSlider), QAccessible.Text.Value) == "0.5"
    assert user.hears("Layers and units") == "16 units, ReLU"
    user.click("tab-loss")
    user.click("view-batch")
    table = user.find("Predictions", NumberTable)
    assert user.hears(table, QAccessible.Text.Value) == "D, Prediction 1, 0.600"
    assert "Prediction 2 0.400" in user.hears(table)
