import os
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.lessons.document import Document
from explorer.lessons.examples import with_example
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.library import is_a_lesson, open_lesson, opening_scene
from explorer.runs.events import AddPoints
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.training.edits import with_seed, with_stroke
from explorer.ui.files.recent import recent_files
from explorer.ui.files.shelf import shelved_points
from explorer.ui.shell.application import Launch

BUTTON = QMessageBox.StandardButton


def paint(user):
    user.click("Paint")
    user.drag(user.find("map-linear"), (0.3, 0.3), (0.5, 0.4), (0.7, 0.6))
    return user.scene[EXPERIMENT].current_data.points.tolist()


def choose_moons(user):
    user.click("Data")
    user.click("Moons")


def start_again(user):
    user.answers = [BUTTON.Yes]
    user.choose("Lessons", "Start the lesson again…")


DISPLACING = {
    "another data set": choose_moons,
    "an example": lambda user: user.window.store.edit(lambda scene: with_example(scene, "imbalance")),
    "an empty canvas": lambda user: user.click("Empty canvas"),
    "restoring the scene": lambda user: user.press("R"),
    "starting again": start_again,
}


@pytest.fixture
def lesson(tmp_path):
    scene = opening_scene().showing("boundaries")
    (tmp_path / "two.softmax").write_bytes(
        to_bytes(Document.of(Lesson("", with_ids([scene, opening_scene()]))))
    )
    return tmp_path / "two.softmax"


@pytest.mark.parametrize("way", DISPLACING)
def test_displaced_points_are_there_after_quitting(start, lesson, way):
    user = start(lesson=lesson)
    points = paint(user)
    DISPLACING[way](user)
    assert "set aside" in user.read("notice")
    user.leave()
    user = start()
    user.click("File")
    user.window.open_file(shelved_points()[0])
    assert (user.scene[EXPERIMENT].current_data.points.tolist(), user.window.workspace.path) == (points, None)


def test_the_next_launch_offers_points_that_were_set_aside_once(start):
    user = start("boundaries")
    points = paint(user)
    choose_moons(user)
    user.leave()
    user = start(launch=Launch(Document(opening_scene()), is_plain=True))
    user.click("Bring them back")
    assert user.scene[EXPERIMENT].current_data.points.tolist() == points
    user.click("File")
    recent = next(each for each in QApplication.activePopupWidget().actions() if each.menu()).menu()
    assert recent.actions()[0].text().startswith(f"{len(points)} points, set aside at")
    user.press("Esc")
    user.leave()
    assert "course" in start(launch=Launch(Document(opening_scene()), is_plain=True)).read("offer")


def test_training_resetting_and_erasing_set_nothing_aside(start):
    user = start("boundaries")
    paint(user)
    user.train(3)
    user.click("Reset")
    user.click("Eraser")
    user.drag(user.find("map-linear"), (0.3, 0.3), (0.5, 0.4))
    assert not user.window.close()
    assert shelved_points() == []


def test_points_painted_in_a_lesson_outlast_page_down_and_are_asked_about(start, lesson):
    user = start(lesson=lesson)
    points = paint(user)
    user.press("PgDown")
    assert not user.window.close()
    user.focus()
    user.press("PgUp")
    assert user.scene[EXPERIMENT].current_data.points.tolist() == points


def test_a_file_that_changed_on_the_disk_is_not_overwritten_unasked(start, tmp_path):
    user, path = start(), tmp_path / "work.softmax"
    user.window.workspace.save_to(path)
    path.write_text("a colleague's")
    user.answers = [BUTTON.Cancel]
    user.press("Ctrl+S")
    user.focus()
    user.answers = [BUTTON.No, tmp_path / "mine"]
    user.press("Ctrl+S")
    assert (path.read_text(), user.window.workspace.path.name) == ("a colleague's", "mine.softmax")
    user.window.workspace.path.write_text("again")
    user.focus()
    user.answers = [BUTTON.Yes]
    user.press("Ctrl+S")
    assert open_lesson(tmp_path / "mine.softmax").scene == user.scene


def test_a_name_with_a_dot_gets_its_suffix_and_one_saved_without_it_opens(start, tmp_path):
    user, path = start(), tmp_path / "Week 1.2.softmax"
    user.type("typed-0", "7")
    for answers in ([tmp_path / "Week 1.2"], [tmp_path / "Week 1.2", BUTTON.No]):
        user.answers = answers
        user.press("Ctrl+Shift+S")
        user.focus()
        user.type("typed-0", "8")
    assert open_lesson(path).scene[LOGITS].z[0] == 7
    assert is_a_lesson(shutil.copy(path, tmp_path / "Week 1.2"))
    user.answers = [BUTTON.Discard]
    user.window.open_file(tmp_path / "Week 1.2")
    assert user.read("typed-0") == "7.00"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_a_name_that_is_not_utf_8_is_saved_in_its_place(start, tmp_path):
    user, path = start(), tmp_path / "folder" / os.fsdecode(b"a\xf1o.softmax")
    path.parent.mkdir()
    assert user.window.workspace.save_to(path)
    assert (list(path.parent.iterdir()), recent_files()) == ([path], [path])
    user.choose("File", "Open recent", "a\ufffdo.softmax")
    assert user.window.workspace.path == path


def test_a_full_disk_is_called_one(start, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, os.strerror(28))

    user = start()
    (tmp_path / "disk").mkdir()
    monkeypatch.setattr(os, "fsync", full)
    assert not user.window.workspace.save_to(tmp_path / "disk" / "work.softmax")
    assert "No space left" in user.read("notice") and not list((tmp_path / "disk").iterdir())


@pytest.fixture
def crashed(start, tmp_path):
    """A file, and the copy that a window left of a change to it."""
    user, path = start(), tmp_path / "work.softmax"
    user.window.workspace.save_to(path)
    user.type("typed-0", "7")
    user.wait(lambda: list(tmp_path.glob("data/*.origin")))
    for suffix in (".softmax", ".origin"):
        shutil.copy(
            next(tmp_path.glob(f"data/autosave-*{suffix}")), tmp_path / "data" / f"autosave-crashed{suffix}"
        )
    user.leave()
    return path


@pytest.mark.parametrize("named", [False, True])
def test_recovered_work_is_offered_and_knows_its_file(start, crashed, named):
    launch = (
        Launch(open_lesson(crashed), crashed) if named else Launch(Document(opening_scene()), is_plain=True)
    )
    user = start(launch=launch)
    if named:
        assert (user.read("typed-0"), "unsaved work" in user.read("offer")) == ("2.00", True)
        user.click("Recover unsaved work")
    assert (user.read("typed-0"), user.window.isWindowModified()) == ("7.00", True)
    user.press("Ctrl+S")
    assert open_lesson(crashed).scene[LOGITS].z[0] == 7


def test_a_scene_that_would_not_fit_is_refused_and_the_rest_can_be_saved(start, monkeypatch):
    monkeypatch.setattr("explorer.lessons.files.MAX_FILE_BYTES", 3_060_000)
    user = start("boundaries")
    for seed in range(8):
        user.window.store.edit(
            lambda scene, seed=seed: scene.with_run_edited(lambda run: with_seed(run, seed))
        )
        user.press("Ctrl+M")
        user.window.edit_lesson(False)
    assert "too large to save" in user.read("notice") and 1 < len(user.window.store.document.scenes) < 8


def test_weights_are_left_out_rather_than_the_work_lost(start, monkeypatch):
    user = start("boundaries")
    user.train(5)
    monkeypatch.setattr(
        "explorer.lessons.files.MAX_FILE_BYTES", len(to_bytes(user.window.store.document)) - 1
    )
    saved = from_bytes(to_bytes(user.window.store.document)).scene.experiment
    assert (saved.checkpoint, saved.epoch) == (None, user.scene.experiment.epoch)


def author(user):
    """Change the lesson, and close the editor again."""
    user.press("Ctrl+L")
    user.type("Title", "Mine")
    user.press("Ctrl+L")
    assert user.window.store.lesson_is_edited and not user.window.store.editing


@pytest.mark.parametrize("pages_turned", [0, 1])
def test_an_author_s_file_keeps_the_points_painted_outside_the_editor(start, lesson, pages_turned):
    user = start(lesson=lesson)
    author(user)
    points = paint(user)
    for _ in range(pages_turned):
        user.press("PgDown")
    user.answers = [lesson.with_stem("saved")]
    user.press("Ctrl+Shift+S")
    saved = open_lesson(lesson.with_stem("saved")).at(0)
    assert saved.scene[EXPERIMENT].current_data.points.tolist() == points
    assert not saved.scenes[0].has_own_data


def test_points_of_an_author_s_trial_answer_are_saved_but_stay_out_of_the_copy_for_students(start, tmp_path):
    user = start(lesson=Path(__file__).parent.parent / "fixtures" / "version-2" / "lab.softmax")
    user.go_to(next(k for k, s in enumerate(user.window.store.document.scenes) if s.page == "boundaries"))
    author(user)
    stroke = AddPoints(user.scene[EXPERIMENT].epoch, ((0.5, 0.25),), 1)
    user.window.store.edit(lambda scene: scene.with_run_edited(lambda run: with_stroke(run, stroke, 0)))
    user.window.workspace.save_to(tmp_path / "lab.softmax")
    user.answers = [tmp_path / "handout.softmax"]
    user.choose("File", "Save a copy for students…")
    assert user.window.close()
    assert open_lesson(tmp_path / "lab.softmax").scene[EXPERIMENT].strokes == (stroke,)
    handout = open_lesson(tmp_path / "handout.softmax")
    assert not any(scene.has_own_data for scene in (handout.scene, *handout.scenes, *handout.copies.values()))
