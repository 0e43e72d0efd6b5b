"""What the release with format version 2 saved: lessons, progress and settings. All must open whole.

The fixtures are described in tests/fixtures/README.md, and must never be regenerated.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene
from explorer.ui.shell.application import Launch
from tests.ui.painting import Painting
from tests.ui.reading import words
from tests.ui.recorded_numbers import assert_cards_show

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-2"
# The folder that the settings and the autosave's origin refer to.
RECORDED_FOLDER = "/tmp/lessons"
RELEASED_VIEWS = 28
# A file that is saved again has first been opened, so for most tests that one way shows the faults of both.
only_saved_again = pytest.mark.parametrize("opened", ["saved again"], indirect=True)


def recorded(name):
    """What the released window showed for a fixture."""
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def open_file(user, path):
    user.answers = [path]
    user.press("Ctrl+O")
    user.focus()


def go_to(user, title):
    """Go through the overview to the scene with this title."""
    user.go_to(list(overview(user)).index(title))


def overview(user):
    """The mark that the overview puts after each scene, by the scene's title."""
    user.window.setFocus()
    user.press("O")
    scenes = user.find("Scenes")
    entries = [scenes.item(row).text() for row in range(scenes.count())]
    user.visible(QDialog)[0].reject()
    user.focus()
    matches = [re.fullmatch(r"\d+\. (.*?)\s*([✓○]?)", entry) for entry in entries]
    return {match[1]: match[2] for match in matches if match}


def let_it_finish(user):
    """Wait until a click's training has ended. The frames on the way are not painted, to save time."""
    player = user.window.player
    while player.playing or player.animator.goal is not None:
        user.clock.advance(0.25)
    user.settle()


def assert_shows(user, moment):
    """Check the scene, the page, the view and the numbers of one recorded moment."""
    user.settle()
    if "title" in moment:
        assert user.read("scene-title") == moment["title"]
    assert (user.scene.page, user.scene.view) == (moment["page"], moment["view"])
    assert_cards_show(user, moment["cards"], moment.get("title", moment["page"]))


def assert_has_answers(user, answers, folder):
    """Check that the student's record has each recorded answer, under its scene's title."""
    path = folder / "answers.txt"
    path.unlink(missing_ok=True)
    user.answers = [path]
    user.choose("Lessons", "Save my answers as text…")
    paragraphs = path.read_text("utf-8").split("\n\n")
    for answer in answers:
        heading = re.compile(rf"^(\d+\. )?{re.escape(answer['title'])}$", re.MULTILINE)
        entry = "\n".join(paragraph for paragraph in paragraphs if heading.search(paragraph))
        verdict = "right" if answer["right"] else "wrong"
        assert f"{answer['given']} — {verdict}" in entry
        assert f"attempts: {answer['attempts']}" in entry
        assert ("after the answer was shown" in entry) == answer["after_seeing"]


def solved_titles(answers):
    return {answer["title"] for answer in answers if answer["right"] and not answer["after_seeing"]}


def ticked_titles(user):
    return {title for title, mark in overview(user).items() if mark == "✓"}


@pytest.fixture(params=["as released", "saved again"])
def opened(request, start, tmp_path):
    """Opens a copy of a fixture: the file itself, or what today's window saves of it."""

    def opened(name):
        user = start()
        open_file(user, shutil.copy(FIXTURES / f"{name}.softmax", tmp_path))
        if request.param == "as released":
            return user
        saved = tmp_path / "saved again.softmax"
        user.answers = [saved]
        user.press("Ctrl+Shift+S")
        user.leave()
        user = start()
        open_file(user, saved)
        assert "saved again" in user.window.windowTitle()
        return user

    return opened


def click_through(user, name):
    """Go through a whole lesson by clicker, and check every click. Yields each scene's title at its start."""
    user.choose("View", "Let changes glide")
    user.go_to(0)
    for scene in recorded(name)["scenes"]:
        assert user.read("scene-title") == scene["title"]
        yield scene["title"]
        for click, cards in enumerate(scene["clicks"]):
            let_it_finish(user)
            where = f"{scene['title']}, after {click} clicks"
            assert (user.scene.page, user.scene.view) == (scene["page"], scene["view"]), where
            assert_cards_show(user, cards, where)
            user.press("PgDown")


@only_saved_again
def test_states_and_views_that_were_left_out_keep_the_defaults_of_that_release(opened):
    titles = list(click_through(opened("default-states"), "default-states"))
    assert len(titles) == RELEASED_VIEWS


def test_every_view_shows_the_same_numbers_and_names_after_every_click(opened):
    user = opened("changed-states")
    for title in click_through(user, "changed-states"):
        if title == "Renamed classes":
            assert user.numbers("table")["Class"][:3] == ["owl", "búho", "猫头鹰"]
        elif title == "A run with events":
            assert user.numbers("probe")["Class"] == ["A", "owls", "C"]
        elif title == "A pinned run":
            assert user.read("Name of pinned run 1") == "First try"
        elif title == "Borrowed logits":
            assert "no true class" in words(user)
        elif title == "A prompt with its own logits":
            assert user.read("Prompt") == "My own words"
        elif title == "A sentence of one's own":
            assert user.read("Sentence") == "One two three"


@only_saved_again
def test_borrowed_logits_lead_back_to_their_map_and_give_way_to_those_set_aside(opened):
    user = opened("changed-states")
    go_to(user, "Borrowed logits")
    user.click("Back to where these logits came from")
    assert user.scene.page == "boundaries"
    user.click("tab-softmax")
    assert user.numbers("scores")["Class"][:3] == ["owl", "búho", "猫头鹰"]


@only_saved_again
def test_work_with_no_lesson_has_every_page_as_it_was(opened):
    user = opened("plain-work")
    record = recorded("plain-work")
    assert user.scene.page == record["page"]
    assert "scene-title" not in [label.objectName() for label in user.visible(QLabel)]
    for page, shown in record["pages"].items():
        user.click(f"tab-{page}")
        assert_shows(user, shown | {"page": page})


def test_a_students_place_answers_and_solutions_are_kept(opened, tmp_path):
    user = opened("three-languages")
    record = recorded("three-languages")
    assert_shows(user, record["place"])
    assert "That is why" in user.hears("scene-text")
    assert_has_answers(user, record["answers"], tmp_path)
    assert ticked_titles(user) == solved_titles(record["answers"])
    for solution in record["solutions"]:
        go_to(user, solution["title"])
        assert_shows(user, solution)
    # Under the student's work, the lesson is as its author wrote it.
    for scene in record["starts"]:
        go_to(user, scene["title"])
        user.press("R")
        assert_shows(user, scene)
    go_to(user, "Seen and not answered")
    user.type("answer", "0.665")
    assert "already shown" in user.read("feedback")


@only_saved_again
def test_a_lesson_keeps_its_pictures_and_its_three_languages(opened):
    user = opened("three-languages")
    picture_area = 48 * 48
    versions = [
        ("en", "Pictures", "Green and blue.", "What is the sum?"),
        ("es", "Imágenes", "Verde y azul.", "¿Cuánto vale la suma?"),
        ("zh", "图片", "绿色和蓝色。", "总和是多少？"),
    ]
    user.go_to(0)
    for language, title, text, question in versions:
        user.window.set_language(language)
        user.settle()
        assert user.read("scene-title") == title
        assert text in user.hears("scene-text")
        painting = Painting(user.window)
        for colour in ("#00ff00", "#0000ff"):
            assert painting.where(colour).sum() == pytest.approx(picture_area, rel=0.1)
        user.press("PgDown")
        assert user.hears("question") == question
        user.press("Home")


@pytest.fixture
def start_app(start):
    """Starts the app as a click on its icon does. With no language named, the settings choose it."""

    def start_app(language="en"):
        return start(launch=Launch(Document(opening_scene()), is_plain=True), language=language)

    return start_app


@pytest.fixture
def home(tmp_path):
    """The released app's data folder and settings, with the files that they name moved to this folder."""
    shutil.copytree(FIXTURES / "data", tmp_path / "data")
    settings = tmp_path / "settings" / "softmax-explorer"
    settings.mkdir(parents=True)
    shutil.copy(FIXTURES / "preferences.ini", settings)
    for path in (settings / "preferences.ini", *tmp_path.glob("data/*.origin")):
        path.write_bytes(path.read_bytes().replace(RECORDED_FOLDER.encode(), tmp_path.as_posix().encode()))
    shutil.copy(FIXTURES / "plain-work.softmax", tmp_path / "año, 一.softmax")
    return tmp_path


@pytest.fixture
def home_without_a_crash(home):
    for path in home.glob("data/autosave-*"):
        path.unlink()
    return home


def recent_entries(user):
    """The entries of File › Open recent."""
    user.click("File")
    menu = QApplication.activePopupWidget()
    recent = next(action.menu() for action in menu.actions() if action.text() == "Open recent")
    entries = [action.text() for action in recent.actions()]
    user.press("Esc")
    user.focus()
    return entries


def test_the_course_goes_on_from_its_place_with_its_answers(start_app, home_without_a_crash):
    record = recorded("data")["course"]
    # The second launch reads what today's app has made of the old progress.
    for _ in range(2):
        user = start_app()
        user.choose("Lessons", "Course: learn by yourself")
        assert_shows(user, record["place"])
        assert_has_answers(user, record["answers"], home_without_a_crash)
        assert ticked_titles(user) == solved_titles(record["answers"])
        still_there = [each for each in record["solutions"] if each["title"] in overview(user)]
        assert 0 < len(still_there) < len(record["solutions"])
        for solution in still_there:
            go_to(user, solution["title"])
            assert_shows(user, solution)
        go_to(user, record["place"]["title"])
        user.leave()
    # The work on a scene that the course no longer has is in a copy of the old file.
    user = start_app()
    [entry] = [entry for entry in recent_entries(user) if "rewritten" in entry]
    user.choose("File", "Open recent", entry)
    for solution in record["solutions"]:
        go_to(user, solution["title"])
        assert_shows(user, solution)


def test_unsaved_answers_come_back_after_a_crash_and_are_saved_to_their_file(start_app, home):
    record = recorded("data")["autosave"]
    user = start_app()
    assert_shows(user, record["place"])
    assert_has_answers(user, record["answers"], home)
    user.press("Ctrl+S")
    user.leave()
    user = start_app()
    open_file(user, home / "three-languages.softmax")
    assert_has_answers(user, record["answers"], home)


def test_recent_files_shelved_points_and_previous_work_open_from_the_menu(start_app, home_without_a_crash):
    record = recorded("data")
    user = start_app()
    entries = recent_entries(user)
    assert entries[:2] == ["three-languages.softmax", "año, 一.softmax"]
    user.choose("File", "Open recent", "año, 一.softmax")
    assert user.scene.page == recorded("plain-work")["page"]
    user.choose("File", "Open recent", "Previous work")
    assert_shows(user, record["previous"])
    [points] = [entry for entry in entries if entry.startswith(f"{record['shelf']['points']} points")]
    user.choose("File", "Open recent", points)
    # The points were set aside from the Data drawer, which is still open and hides two cards.
    user.click("Close")
    assert_shows(user, record["shelf"])


def test_the_language_the_theme_stillness_and_declined_offers_are_remembered(start_app, home_without_a_crash):
    user = start_app(language=None)
    assert user.find("Archivo")
    assert Painting(user.window).pixels.mean() < 128
    assert "offer" not in [label.objectName() for label in user.visible(QLabel)]
    user.window.set_language("en")
    user.settle()
    user.click("View")
    options = {action.text(): action for action in QApplication.activePopupWidget().actions()}
    assert not options["Let changes glide"].isChecked()
    user.press("Esc")


def test_the_language_model_is_found_in_the_folder_that_was_chosen(
    start_app, home_without_a_crash, tiny_model
):
    shutil.copytree(tiny_model, home_without_a_crash / "model")
    user = start_app()
    user.click("tab-next-word")
    user.type("Prompt", "Words that are not stored")
    user.wait(lambda: len(user.find("card-tokens").said_numbers()) > 1 or QApplication.activeModalWidget())
    assert "Computed by" in user.read("model-credit")
