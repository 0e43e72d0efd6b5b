"""The progress and the work that are kept on the disk without asking, by one window or by two."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile

from explorer.lessons.exercises import answering
from explorer.lessons.library import open_lesson
from explorer.lessons.progress import Progress
from explorer.lessons.unsaved import work_in
from explorer.messages import InputError
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.files import progress_store, shelf
from explorer.ui.files.progress_store import (
    BuiltInProgressStore,
    ProgressStore,
    forget_progress,
    has_begun,
    progress_path,
    work_path,
)
from explorer.values import replace
from tests.lessons.making import asking, painted_xs, read, with_a_point, with_first_logit

LESSON = read(asking("loss"), {"page": "boundaries"}, {"page": "boundaries"})
# The same lesson in a later release, in which the second scene is another one.
REWRITTEN = read(asking("loss"), {"page": "gradient"}, {"page": "boundaries"})


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    monkeypatch.setattr(shelf, "data_folder", lambda: folder)
    return folder


def opened(lesson=LESSON):
    """What a new window has of a built-in lesson: its store, and the resumed document."""
    store = BuiltInProgressStore("course", lesson.lesson)
    return store, store.resume(lesson)


def answers(progress):
    return [submission.given for submission in progress.submissions]


def points_kept(lesson=LESSON):
    _, document = opened(lesson)
    return {scene_id: painted_xs(copy) for scene_id, copy in work_in(document).items()}


def points_shelved():
    return [painted_xs(open_lesson(path).scene) for path in shelf.shelved_points()]


def test_progress_is_looked_for_where_it_has_always_been_kept(data_folder, monkeypatch):
    assert progress_path("course") == data_folder / "progress" / "course.json"
    assert work_path("course") == data_folder / "course.softmax"
    # The SHA-256 of "abc" is a published example.
    monkeypatch.setattr(Path, "resolve", lambda _: Path("abc"))
    assert progress_path(Path("week 1.md")) == data_folder / "progress" / "ba7816bf8f01cfea4141.json"


def test_a_lesson_has_begun_once_it_has_progress_or_work():
    assert not has_begun("course")
    store, document = opened()
    store.keep(document)
    assert json.loads(progress_path("course").read_bytes())["version"] == 1
    assert (has_begun("course"), has_begun("lab")) == (True, False)
    shelf.keep(LESSON, work_path("lab"))
    assert has_begun("lab")


def test_two_windows_keep_each_other_s_answers():
    first, second = ProgressStore("course", Progress()), ProgressStore("course", Progress())
    first.keep(answering(LESSON, "1", None))
    assert answers(second.keep(answering(LESSON, "2", None))) == ["1", "2"]
    assert answers(first.resume(answering(LESSON, "3", None)).progress) == ["1", "2", "3"]


def test_no_other_window_can_write_during_a_write(monkeypatch):
    lock = QLockFile(str(progress_path("course").with_suffix(".lock")))
    was_free = []
    monkeypatch.setattr(progress_store, "write_atomically", lambda *_: was_free.append(lock.tryLock(0)))
    ProgressStore("course", Progress()).keep(LESSON)
    assert was_free == [False]
    assert lock.tryLock(0)
    lock.unlock()


def test_a_write_waits_for_another_window_s():
    path = progress_path("course")
    path.parent.mkdir(parents=True)
    lock = QLockFile(str(path.with_suffix(".lock")))
    assert lock.tryLock(0)
    with ThreadPoolExecutor() as pool:
        write = pool.submit(ProgressStore("course", Progress()).keep, LESSON)
        finished, _ = wait([write], timeout=0.05)
        lock.unlock()
    assert not finished and path.exists()


def test_answers_that_came_in_a_file_are_not_kept_and_the_others_can_be_forgotten(tmp_path):
    path = tmp_path / "handed in.softmax"
    handed_in = answering(LESSON, "1", None)
    store = ProgressStore(path, handed_in.progress)
    store.keep(answering(handed_in, "2", None))
    assert answers(store.resume(LESSON).progress) == ["2"]
    forget_progress(tmp_path / "never opened.softmax")
    assert answers(store.resume(LESSON).progress) == ["2"]
    forget_progress(path)
    assert answers(store.resume(LESSON).progress) == []


@pytest.mark.parametrize("path_of", [progress_path, work_path])
def test_a_damaged_file_is_set_aside_and_reported(path_of):
    path = path_of("course")
    path.parent.mkdir(parents=True)
    path.write_bytes(b"damaged")
    store, document = opened()
    aside = path.with_suffix(".unreadable")
    assert document == LESSON
    assert aside.read_bytes() == b"damaged"
    [problem] = store.problems
    assert problem.startswith(str(aside)) and "JSON is malformed" in problem


def test_a_file_of_work_from_the_first_release_gives_its_answers_and_its_place_too():
    shelf.keep(answering(LESSON.at(0), "1", None).forward(), work_path("course"))
    _, document = opened()
    place = document.progress.place
    assert (answers(document.progress), place.time, place.scene, place.clicks) == (["1"], 0, "Scene 0", 1)


def test_work_is_kept_with_the_answers_until_it_is_undone():
    store, document = opened()
    answered = answering(document, "1", None)
    assert answers(store.keep(with_a_point(answered.at(1)))) == ["1"]
    assert points_kept() == {"Scene 1": [0.5]}
    assert answers(opened()[1].progress) == ["1"]
    for _ in range(2):
        store.keep(answered)
    assert not work_path("course").exists()
    assert points_shelved() == []


def test_two_windows_may_undo_the_same_work():
    first, document = opened()
    first.keep(with_a_point(document.at(1)))
    second, _ = opened()
    first.keep(document)
    second.keep(document)
    assert points_kept() == {}


def test_a_window_that_goes_on_with_its_work_shelves_nothing():
    store, document = opened()
    for position, x in [(1, 0.1), (2, 0.2), (1, 0.3)]:
        document = with_a_point(document.at(position), x)
        store.keep(document)
    store, document = opened()
    store.keep(with_a_point(document.at(2), 0.4))
    assert points_kept() == {"Scene 1": [0.1, 0.3], "Scene 2": [0.2, 0.4]}
    assert points_shelved() == []


def test_two_windows_keep_each_other_s_work_on_different_scenes():
    (first, document), (second, _) = opened(), opened()
    first.keep(with_a_point(document.at(1), 0.1))
    second.keep(with_a_point(document.at(2), 0.2))
    assert points_kept() == {"Scene 1": [0.1], "Scene 2": [0.2]}
    assert points_shelved() == []


def test_points_that_another_window_writes_over_are_shelved_and_logits_are_not():
    (first, document), (second, _) = opened(), opened()
    first.keep(with_a_point(with_first_logit(document, 5).at(1), 0.1))
    second.keep(with_a_point(with_first_logit(document, 6).at(1), 0.2))
    assert opened()[1].scene[LOGITS].z[0] == 6
    assert points_kept()["Scene 1"] == [0.2]
    assert points_shelved() == [[0.1]]
    assert shelf.shelved_work() == []


@pytest.mark.parametrize("undoes", [False, True])
def test_a_window_with_older_work_leaves_the_newer_work_alone(undoes):
    first, document = opened()
    older = with_a_point(document.at(1), 0.1)
    first.keep(older)
    second, resumed = opened()
    second.keep(with_a_point(resumed.at(1), 0.2))
    first.keep(document if undoes else older)
    assert points_kept() == {"Scene 1": [0.1, 0.2]}


def test_points_in_a_scene_that_a_release_has_changed_are_shelved_at_the_next_write():
    store, document = opened()
    store.keep(with_a_point(document.at(1), 0.1))
    assert points_kept(REWRITTEN) == {}
    store, document = opened(REWRITTEN)
    store.keep(with_a_point(document.at(2), 0.2))
    assert points_kept(REWRITTEN) == {"Scene 2": [0.2]}
    assert points_shelved() == [[0.1]]


def test_a_student_is_told_only_when_their_work_is_on_a_scene_that_has_been_rewritten():
    store, document = opened()
    store.keep(with_a_point(document.at(1)))
    assert opened()[0].problems == []
    [problem] = opened(REWRITTEN)[0].problems
    assert "has been rewritten" in problem


def test_a_student_is_told_if_the_earlier_edition_cannot_be_kept(monkeypatch):
    def fail(_):
        raise InputError("No space left")

    store, document = opened()
    store.keep(with_a_point(document.at(1)))
    monkeypatch.setattr(shelf, "keep_edition", fail)
    assert opened(REWRITTEN)[0].problems == ["No space left"]


def test_work_on_a_scene_that_was_edited_neither_replaces_nor_undoes_what_is_kept():
    store, document = opened()
    store.keep(with_a_point(document.at(1), 0.1))
    edited = replace(document, lesson=REWRITTEN.lesson).at(1)
    store.keep(edited)
    store.keep(with_a_point(edited, 0.2))
    assert points_kept() == {"Scene 1": [0.1]}


def test_a_write_outwaits_the_lock_of_a_dead_window_but_not_for_long(monkeypatch):
    waits = []

    class Lock(QLockFile):
        def tryLock(self, milliseconds):
            waits.append((self.staleLockTime(), milliseconds))
            return False

    monkeypatch.setattr(progress_store, "QLockFile", Lock)
    assert answers(ProgressStore("course", Progress()).keep(answering(LESSON, "1", None))) == ["1"]
    [(stale_after, longest_wait)] = waits
    assert stale_after < longest_wait <= 10_000
