"""Reasons, optional scenes, tests and a student's record, in the window."""

import datetime
import json
import re

from PySide6.QtWidgets import QAbstractButton

from explorer.lessons.library import built_in
from explorer.ui.lessons.record import answers_stem

QUIZ = {"kind": "choose", "ask": "Which?", "options": ["a", "b"], "right": 1}


def write(path, *scenes):
    titled = [{"title": f"Scene {number}"} | scene for number, scene in enumerate(scenes)]
    path.write_text(json.dumps({"format": "softmax-explorer", "version": 3, "scenes": titled}))
    return path


def test_an_author_gives_a_reason_and_a_student_who_guesses_reads_it(start, tmp_path):
    user = start(
        lesson=write(tmp_path / "quiz.softmax", {"script": {"exercise": QUIZ}}, {"text": "{{results}}"})
    )
    user.press("Ctrl+L")
    user.click("Exercise")
    user.type("Reason 1", "Not the first.")
    user.click("Close the editor")
    user.click("option-0")
    assert user.hears("reason") == "Not the first."
    user.click("option-1")
    assert "only the first attempt counts" in user.read("feedback")
    user.press("PgDown")
    assert "Solved: 0 of 1" in user.hears("scene-text")


def test_an_optional_scene_is_skipped_and_does_not_count(start, tmp_path):
    user = start(
        lesson=write(tmp_path / "quiz.softmax", {"script": {"exercise": QUIZ}}, {"text": "{{results}}"})
    )
    user.press("Ctrl+L")
    user.click("Notes")
    user.click("Optional scene")
    user.click("Close the editor")
    user.click("Optional: skip it")
    assert "Solved: 0 of 0" in user.hears("scene-text")
    assert "Optional: skip it" not in [each.accessibleName() for each in user.visible(QAbstractButton)]


def test_the_lab_keeps_a_students_numbers_and_hands_in_every_attempt(launch, tmp_path):
    user = launch("lab")
    user.go_to(11)
    scenes, seed = user.document.scenes, user.document.progress.seed
    user.type("answer", "-999")
    user.leave()

    user = launch("lab")
    assert (user.document.scenes, user.scene.text) == (scenes, scenes[11].text)
    user.type("answer", f"{user.scene.script.exercise.given:.2f}")
    user.name = "Student B"
    user.answers = [tmp_path / "answers.txt"]
    user.choose("Lessons", "Save my answers as text…")
    text = (tmp_path / "answers.txt").read_text("utf-8")
    assert re.search(rf"Name: Student B\nDate: [-\d]+ [\d:]+\nSeed of the numbers: {seed}\n", text)
    assert re.search(r"\d\d:\d\d  -999 — wrong\n.*\d\d:\d\d  \S+ — right", text)
    assert "first attempt: 0 of 21" in text and "A hidden ReLU unit reads x = (" in text


def test_a_record_has_a_file_name_of_its_own(start):
    stem = answers_stem(start().window.look, built_in("lab"), "../学生 Ñ", datetime.datetime(2030, 1, 2))
    assert stem == "Lab-the-final-test_学生-Ñ_2030-01-02"
