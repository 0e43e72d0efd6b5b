"""What the release with format version 3 saved. The fixtures must open whole, and are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from explorer.lessons.questions import right_answer, untouched
from explorer.ui.files.progress_store import progress_path
from tests.ui.test_version_2 import assert_shows, open_file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-3"


def recorded(name):
    """What that release's window showed for a fixture."""
    return json.loads((FIXTURES / name).with_suffix(".json").read_bytes())


def open_copy(start, folder, name):
    user = start()
    open_file(user, shutil.copy(FIXTURES / name, folder))
    return user


def at_the_end_of(user, position):
    """Show a scene as it is after all its clicks."""
    document = user.document.at(position)
    user.window.store.set(document.after_clicks(len(document.scene.script.steps)))
    user.settle()


@pytest.mark.parametrize("name", ["default-states.softmax", "clicks.softmax", "clicks.md"])
def test_every_scene_ends_on_the_same_numbers(start, tmp_path, name):
    user = open_copy(start, tmp_path, name)
    scenes = recorded(name)
    assert len(user.document.scenes) == len(scenes)
    for position, scene in enumerate(scenes):
        at_the_end_of(user, position)
        assert_shows(user, scene)


@pytest.mark.parametrize("name", ["test.softmax", "test-with-answers.softmax"])
def test_a_student_finds_their_answers_and_their_own_numbers(start, tmp_path, name):
    if name == "test.softmax":
        kept = progress_path(tmp_path / name)
        kept.parent.mkdir(parents=True)
        shutil.copy(FIXTURES / "test-progress.json", kept)
    document = open_copy(start, tmp_path, name).document
    for expected in recorded("test"):
        scene = document.scenes[expected["scene"]]
        answer = document.answer_in(scene)
        assert (answer.given, answer.correct) == (expected["given"], expected["right"])
        if answer.correct:
            right = right_answer(scene.script.exercise, untouched(scene))
            assert right == pytest.approx(float(answer.given), abs=0.001)
