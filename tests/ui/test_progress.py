"""A student's answers and place are kept for every lesson, whatever else is done in the window."""

import json
import os
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.data.dataset import Dataset
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import open_lesson, opening_scene, with_dataset
from explorer.runs.events import AddPoints
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.training.edits import with_stroke
from explorer.ui.files import shelf
from explorer.ui.shell.application import Launch
from explorer.values import replace
from tests.lessons.making import asking, read

BUTTON = QMessageBox.StandardButton
# Two questions of the course, by position, with their answers: e² + e + 1, and e² / (e + e² + √e).
ANSWERS = {2: "11.11", 3: "0.63"}


def answer(user, position):
    user.go_to(position)
    user.type("answer", ANSWERS[position])
    assert user.read("feedback").startswith("✓")


def solved(document):
    return [position for position in range(len(document.scenes)) if document.at(position).is_solved]


def record(user, tmp_path):
    user.answers = [tmp_path / "answers.txt"]
    user.choose("Lessons", "Save my answers as text…")
    return (tmp_path / "answers.txt").read_text("utf-8")


def paint_a_point(user, position, x):
    user.go_to(position)
    stroke = AddPoints(user.scene.experiment.epoch, ((x, 0.25),), 1)
    user.window.store.edit(lambda scene: scene.with_run_edited(lambda run: with_stroke(run, stroke, 0)))


def painted_in(document, position):
    return [x for stroke in document.at(position).scene.experiment.strokes for x, _ in stroke.points]


@pytest.fixture
def handout(tmp_path):
    path = tmp_path / "week-1.softmax"
    path.write_bytes(to_bytes(open_lesson("course")))
    return path


@pytest.mark.parametrize("is_a_file", [False, True])
def test_two_copies_of_the_app_merge_their_answers(launch, handout, is_a_file):
    source = handout if is_a_file else "course"
    first, second, idle = launch(source), launch(source), launch(source)
    for user, position in ((first, 2), (second, 3)):
        user.focus()
        answer(user, position)
    second.leave()
    first.wait(lambda: solved(first.document) == [2, 3])
    first.leave()
    idle.leave()
    assert solved(launch(source).document) == [2, 3]


def test_two_copies_keep_each_other_s_painted_points(launch):
    first, second = launch("course"), launch("course")
    one, other = [k for k, scene in enumerate(first.document.scenes) if scene.page == "boundaries"][:2]
    paint_a_point(second, one, 0.1)
    paint_a_point(second, other, 0.2)
    second.leave()
    first.focus()
    paint_a_point(first, other, 0.3)
    first.leave()
    document = launch("course").document
    assert (painted_in(document, one), painted_in(document, other)) == ([0.1], [0.3])
    assert [painted_in(open_lesson(path), 0) for path in shelf.shelved_points()] == [[0.2]]


@pytest.mark.parametrize("source", ["lab", "lecture", "file"])
def test_every_lesson_opens_where_it_was_left(launch, handout, source):
    source = handout if source == "file" else source
    user = launch(source)
    user.go_to(4)
    user.press("PgDown")
    place = user.read("scene-title"), user.scene.script.done
    assert user.window.close(), "nothing is asked, since nothing is lost"
    user = launch(source)
    assert (user.read("scene-title"), user.scene.script.done) == place


def test_a_visit_to_the_editor_changes_nothing_and_progress_goes_on(launch):
    user = launch("course")
    answer(user, 2)
    user.go_to(0)
    user.drag(user.find("pad"), (0.3, 0.3), (0.5, 0.7))
    drawn = user.scene
    user.press("Ctrl+L")
    user.click("Close the editor")
    assert (user.scene, user.window.isWindowModified()) == (drawn, False)
    answer(user, 3)
    assert user.window.close()
    assert solved(launch("course").document) == [2, 3]


def test_a_saved_course_has_the_answers_and_the_course_goes_on_keeping_them(launch, tmp_path):
    user = launch("course")
    answer(user, 2)
    user.answers = [tmp_path / "mine.softmax"]
    user.press("Ctrl+S")
    user.focus()
    answer(user, 3)
    user.answers = [BUTTON.Save]
    assert user.window.close()
    assert solved(open_lesson(tmp_path / "mine.softmax")) == solved(launch("course").document) == [2, 3]


def test_editing_a_lesson_and_saving_it_keeps_the_answers(launch, handout):
    user = launch(handout)
    answer(user, 2)
    user.press("Ctrl+M")
    user.click("Move the scene up")
    user.click("Delete the scene")
    user.type("Title", "Renamed")
    user.click("Move the scene down")
    user.press("Ctrl+S")
    saved = open_lesson(handout)
    assert (solved(saved), saved.scenes[3].title["en"]) == ([3], "Renamed")


def test_a_copy_for_students_has_no_answers_and_opens_on_its_first_scene(launch, handout, tmp_path):
    user, copy = launch(handout), tmp_path / "copy.softmax"
    answer(user, 2)
    user.answers = [copy]
    user.choose("Lessons", "For teachers", "Save a copy for students…")
    assert (user.window.workspace.path, solved(user.document)) == (handout, [2])
    student = launch(copy).document
    assert (student.position, student.progress.submissions) == (0, ())
    assert [scene.text for scene in student.scenes] == [scene.text for scene in user.document.scenes]


def test_a_copy_for_students_has_no_speaker_notes(launch, tmp_path):
    user = launch("lecture")
    note = user.scene.speaker_notes["en"][:30]
    user.answers = [tmp_path / "copy.softmax"]
    user.choose("File", "Save a copy for students…")
    assert note not in (tmp_path / "copy.softmax").read_text("utf-8")
    assert user.document.scenes[0].speaker_notes["en"].startswith(note)


def test_a_double_click_on_next_does_not_show_the_answer(launch, tmp_path):
    user = launch("course")
    button = user.find("Next (Page Down)")
    QCursor.setPos(button.mapToGlobal(button.rect().center()))
    for _ in range(2):
        user.click(button)
    assert (user.document.position, user.scene.script.is_asking) == (1, True)
    for _ in range(2):
        assert not user.document.progress.reveals
        user.elapse(1)
        user.click(button)
    assert record(user, tmp_path).count("not answered, the answer was shown") == 1


def test_one_student_s_answers_never_pass_to_the_next_file_of_that_name(launch, handout, tmp_path):
    student, handed_in = launch(handout), tmp_path / "handed-in.softmax"
    answer(student, 2)
    handed_in.write_bytes(to_bytes(student.document))
    teacher = launch(handed_in)
    assert solved(teacher.document) == [2]
    teacher.press("PgDown")
    teacher.leave()
    handed_in.write_bytes(to_bytes(open_lesson("course")))
    assert solved(launch(handed_in).document) == []


def test_starting_again_asks_can_be_undone_and_leaves_the_old_answers_readable(launch, tmp_path):
    user = launch("course")
    answer(user, 2)
    for button, expected in ((BUTTON.Cancel, [2]), (BUTTON.Yes, [])):
        user.answers = [button]
        user.choose("Lessons", "Start the lesson again…")
        assert solved(user.document) == expected
    user.elapse(2.1)
    user.press("Ctrl+Z")
    user.leave()
    user = launch("course")
    assert solved(user.document) == [2]
    user.answers = [BUTTON.Yes]
    user.choose("Lessons", "Start the lesson again…")
    user.leave()
    user = launch("course")
    assert (solved(user.document), user.document.position) == ([], 0)
    assert "11.11 — right" in record(user, tmp_path).partition("Earlier answers")[2]
    user.focus()
    user.choose("Lessons", "Bring back my earlier answers")
    assert solved(user.document) == [2]


def test_an_answer_to_a_question_that_was_rewritten_stays_readable_but_does_not_count(
    launch, handout, tmp_path
):
    user = launch(handout)
    answer(user, 2)
    answer(user, 3)
    user.leave()
    lesson = open_lesson(handout).lesson
    changed, reworded = lesson.scenes[2:4]
    changed = changed.having(LOGITS, changed[LOGITS].with_value(0, 5))
    scenes = (replace(reworded, title="New title", text="New words"), changed)
    handout.write_bytes(to_bytes(Document.of(replace(lesson, scenes=scenes))))
    user = launch(handout)
    assert (solved(user.document), user.document.position) == ([0], 0)
    earlier = record(user, tmp_path).partition("Earlier answers")[2]
    assert "The logits are 2, 1 and 0." in earlier and "11.11 — right" in earlier and "0.63" not in earlier


def test_a_revealed_question_is_tried_again_in_the_window(launch):
    user = launch("course")
    user.go_to(2)
    user.press("PgDown")
    user.press("PgDown")
    user.click("Try again with new numbers")
    user.type("answer", f"{np.exp(user.scene[LOGITS].z).sum():.2f}")
    assert user.read("feedback").startswith("✓ That is right.")
    user.press("PgDown")
    user.press("PgUp")
    assert user.read("feedback").startswith("✓ You solved this with new numbers.")
    assert (user.read("answer"), user.scene[LOGITS].z.tolist()) == ("", [2, 1, 0])


def test_a_file_with_a_click_that_cannot_be_taken_says_so(launch, tmp_path):
    scene = {"title": "T", "script": {"steps": [{"set": {"softmax": {"temperature": -3}}}]}}
    path = tmp_path / "cold.softmax"
    path.write_text(json.dumps({"format": "softmax-explorer", "version": 2, "scenes": [scene]}))
    assert "Scene 1, click 1: A temperature" in launch(path).read("notice")


def test_the_second_half_of_a_double_click_in_the_overview_does_nothing(launch):
    user = launch("lab")
    user.press("O")
    scenes, button = user.find("Scenes"), user.find("File")
    item = scenes.visualItemRect(scenes.item(3)).center()
    # The dialog is put where its entry lies over the File menu.
    place = button.mapToGlobal(button.rect().center())
    scenes.window().move(scenes.window().pos() + place - scenes.viewport().mapToGlobal(item))
    user.click(scenes.viewport(), item)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert (user.document.position, QApplication.activePopupWidget()) == (2, None)
    user.elapse(1)
    user.click(button)
    assert QApplication.activePopupWidget()
    user.press("Esc")


def test_a_typed_name_outlasts_later_play_with_the_sliders(start):
    user = start()
    user.window.store.edit(lambda scene: scene.having(LOGITS, scene[LOGITS].with_name(0, "axolotl")))
    assert user.window.close()
    for value in ("7", "8"):
        user = start()
        user.type("typed-0", value)
        assert user.window.close()
    user = start()
    user.click("File")
    recent = next(each for each in QApplication.activePopupWidget().actions() if each.menu()).menu()
    user.choose(None, "Open recent", recent.actions()[0].text())
    assert user.scene[LOGITS].names[0] == "axolotl"


def test_a_full_shelf_gives_up_its_oldest_points(start):
    scene = opening_scene().showing("boundaries")
    for count in range(1, 24):
        dataset = Dataset(np.zeros((count + 1, 2)), np.arange(count + 1) % 2, ("a", "b"), ("x", "y"))
        shelf.keep_own_data(Document(with_dataset(scene, dataset)))
    kept = [len(open_lesson(path).scene.experiment.data) for path in shelf.shelved_points()]
    assert kept == list(range(24, 4, -1))


def test_data_that_could_not_be_saved_is_refused_however_it_comes(start, monkeypatch):
    def table(seed):
        points = np.random.default_rng(seed).normal(size=(500, 8))
        return Dataset(points, np.arange(500) % 2, ("a", "b"), tuple("abcdefgh"))

    monkeypatch.setattr("explorer.lessons.files.MAX_FILE_BYTES", 3_070_000)
    user = start("boundaries")
    assert user.window.store.edit(lambda scene: with_dataset(scene, table(1)))
    user.press("Ctrl+M")
    user.click("Close the editor")
    assert not user.window.store.edit(lambda scene: with_dataset(scene, table(2)))
    assert "too large to save" in user.read("notice")
    assert from_bytes(to_bytes(user.document)).scene.experiment.data.points[0, 0] == table(1).points[0, 0]


def test_each_new_failure_of_the_autosave_is_reported(start, monkeypatch):
    def full(_):
        raise OSError(28, os.strerror(28))

    user, notices = start(), []
    user.window.store.noticed.connect(lambda text, _: notices.append(text))
    for value, sync in enumerate((full, full, os.fsync, full)):
        monkeypatch.setattr(os, "fsync", sync)
        user.type("typed-0", str(value + 5))
        user.elapse(2.1)
        user.window.workspace._autosave._worker.wait()
        user.pump()
    assert [notice[:16] for notice in notices] == ["Autosave failed."] * 2


def test_work_from_a_crash_on_another_computer_is_recovered(start, tmp_path):
    scene = opening_scene()
    copy = tmp_path / "data" / "autosave-elsewhere.softmax"
    shelf.keep(Document(scene.having(LOGITS, scene[LOGITS].with_value(0, 7))), copy)
    copy.with_suffix(".lock").write_text("4242\npython\nanother-computer\n\n\n")
    user = start(launch=Launch(Document(opening_scene()), is_plain=True))
    assert user.read("typed-0") == "7.00" and not copy.exists()
    # This window's own autosave is in use, and so is not another window's to take.
    assert start(launch=Launch(Document(opening_scene()), is_plain=True)).read("typed-0") == "2.00"


def test_a_draft_that_a_crash_left_beside_a_lesson_is_cleared_away(launch, handout, monkeypatch):
    class Killed(BaseException):
        pass

    def kill(_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "fsync", kill)
        shelf.keep(open_lesson("lab"), handout)
    [draft] = handout.parent.glob(".*")
    launch(handout)
    assert draft.exists(), "so new a draft may be another window's"
    os.utime(draft, (time.time() - 60,) * 2)
    launch(handout)
    assert not draft.exists()


def test_a_copy_for_students_does_not_find_the_answers_to_the_copy_that_it_was_made_from(launch, tmp_path):
    first, second = tmp_path / "first.softmax", tmp_path / "second.softmax"
    first.write_bytes(to_bytes(read(asking("loss"), {})))
    user = launch(first)
    user.window.store.answer("0.408", None)
    user.answers = [second]
    user.choose("File", "Save a copy for students…")
    user.leave()
    assert (solved(launch(first).document), solved(launch(second).document)) == ([0], [])
