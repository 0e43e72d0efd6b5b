"""What a lesson's file holds, and what happens near its limits. The limits are lowered, to be quick."""

import codecs
import json

import numpy as np
import pytest

from explorer.arrays import Frozen
from explorer.data.split import Recipe, make_data
from explorer.lessons import files
from explorer.lessons.document import Document, Practice
from explorer.lessons.exercises import answering
from explorer.lessons.files import check_room, from_bytes, needs_more_room, to_bytes
from explorer.lessons.lesson import Lesson
from explorer.lessons.scene import Scene
from explorer.messages import InputError
from explorer.nn.network import parameter_count
from explorer.runs.experiment import Checkpoint, Experiment, ModelState
from explorer.runs.run import layer_sizes
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace
from tests.lessons.making import (
    asking,
    painted_xs,
    read,
    with_a_point,
    with_first_logit,
    with_own_logits,
    with_state,
)

PLAIN = Document(Scene())


def reopened(document):
    return from_bytes(to_bytes(document))


def with_moons(document, points=30):
    return with_state(document, EXPERIMENT, Experiment(make_data(Recipe("moons", points=points))))


def with_pictures(document, **pictures):
    return replace(document, lesson=replace(document.lesson, pictures=pictures))


def test_a_lesson_comes_back_with_its_title_pictures_answers_place_and_work():
    lesson = read(asking("loss", text="![](used)"), {}, {}, title="Week 1", byline="Spring", test=True)
    assert lesson.lesson.byline == "Spring"
    document = with_pictures(answering(with_first_logit(lesson, 5), "1", None), used=b"1", unused=b"2")
    opened = reopened(with_a_point(document.at(1)))
    assert opened.lesson == with_pictures(lesson, used=b"1").lesson
    assert (opened.position, opened.progress) == (1, document.progress)
    assert (painted_xs(opened.scene), opened.at(0).scene[LOGITS].z[0]) == ([0.5], 5)
    assert opened.worked_on == {"Scene 0"}


def test_plain_work_stays_plain_and_a_lesson_of_one_untitled_scene_stays_a_lesson():
    plain = answering(Document(read(asking("loss", title="")).scene, Lesson("Notes")), "1", None)
    assert reopened(plain) == plain
    assert len(reopened(Document.of(Lesson("", (Scene(id="only"),)))).scenes) == 1
    assert len(read({"title": ""}, {"title": ""}).scenes) == 2


def test_a_scene_that_nobody_has_touched_is_not_written_twice():
    assert json.loads(to_bytes(read({}, {})))["working"] is None


def test_a_scene_that_was_saved_part_of_the_way_through_opens_there_but_is_taught_from_its_start():
    document = read({}, {"script": {"steps": [{}, {}], "done": 1}})
    assert (document.scenes[1].script.done, document.at(1).scene.script.done) == (0, 1)


def test_every_scene_may_have_a_solution():
    assert read({}, {}, solutions={"0": {}, "1": {"page": "loss"}}).at(1).scene.page == "loss"


def test_a_file_is_readable_text_and_may_gain_a_byte_order_mark():
    content = to_bytes(with_first_logit(PLAIN, 5))
    assert content.startswith(b'{\n "format": "softmax-explorer",\n')
    assert b"[5.0,1.0,0.0]" in content
    assert from_bytes(codecs.BOM_UTF8 + content) == from_bytes(content)


BAD_SCENE = {"page": "nowhere"}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 0}, r"\bversion\b.* 1"),
        ({"version": 9}, "version 9.*up to version 3"),
        ({"format": "other"}, r"\bformat\b"),
        ({"scenes": []}, r"\bscenes\b"),
        ({"scenes": 7}, "damaged.*scenes"),
        ({"position": -1}, r"\bposition\b"),
        ({"position": 2}, r"\bposition\b"),
        ({"solutions": {"2": {}}}, r"\bsolutions\b"),
        ({"title": "long" * 10_000}, "characters"),
        ({"scenes": [{}, BAD_SCENE]}, "Scene 2:"),
        ({"solutions": {"1": BAD_SCENE}}, "Scene 2:"),
        ({"position": 1, "working": BAD_SCENE}, "Scene 2:"),
    ],
)
def test_damage_is_refused_by_name(damage, cause):
    file = {"format": "softmax-explorer", "version": 3, "scenes": [{}, {}]} | damage
    with pytest.raises(InputError, match=cause):
        from_bytes(json.dumps(file).encode())


def test_a_title_that_could_not_be_opened_is_not_saved():
    with pytest.raises(InputError, match="characters"):
        to_bytes(Document(Scene(), Lesson("long" * 10_000)))


def recipes(*counts):
    return [{"recipe": {"name": "moons", "points": count}} for count in counts]


def test_a_file_may_reach_the_limits_on_scenes_and_data_sets_but_not_pass_them(monkeypatch):
    monkeypatch.setattr(files, "MAX_SCENES", 2)
    assert len(read({}, {}, datasets=recipes(10, 10, 10)).scenes) == 2
    with pytest.raises(InputError, match="at most 2 scenes"):
        read({}, {}, {})
    with pytest.raises(InputError, match=r"\bdatasets\b"):
        read({}, datasets=recipes(10, 10, 10, 10))


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("_MAX_MADE_POINTS", 30, "limit of 30"), ("_MAX_TOTAL_VALUES", 60, "at most 60 numbers")],
)
def test_a_small_file_cannot_ask_for_too_many_points(monkeypatch, limit, value, cause):
    monkeypatch.setattr(files, limit, value)
    assert read({}, datasets=recipes(10, 20)).scenes
    with pytest.raises(InputError, match=cause):
        read({}, datasets=recipes(10, 21))


def with_weights(document):
    experiment = document.scene[EXPERIMENT]
    counts = [parameter_count(layer_sizes(experiment, model)) for model in ("linear", "hidden")]
    models = [ModelState(Frozen(np.full(count, 0.1)), Frozen(np.zeros(0))) for count in counts]
    return with_state(document, EXPERIMENT, replace(experiment, epoch=1, checkpoint=Checkpoint(1, *models)))


def test_work_that_is_too_large_is_saved_without_any_of_its_weights(monkeypatch):
    trained = with_weights(with_moons(with_first_logit(read({}), 5))).scene
    lesson = Document.of(Lesson("", (trained, replace(trained, id="second"))))
    document = with_a_point(with_a_point(lesson, 0.1).at(1), 0.2)
    whole = to_bytes(document)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", len(whole))
    assert to_bytes(document) == whole
    monkeypatch.setattr(files, "MAX_FILE_BYTES", len(whole) - 1)
    opened = reopened(document)
    scenes = (*opened.scenes, opened.at(0).scene, opened.scene)
    assert [painted_xs(scene) for scene in scenes] == [[], [], [0.1], [0.2]]
    assert {(scene[EXPERIMENT].epoch, scene[EXPERIMENT].checkpoint) for scene in scenes} == {(1, None)}


def leave_room_for(monkeypatch, size):
    monkeypatch.setattr(files, "_ROOM_TO_WORK", files.MAX_FILE_BYTES - size)


def test_another_scene_or_picture_always_needs_more_room_but_a_practice_problem_does_not():
    one, two = read({}), read({}, {})
    assert needs_more_room(one, two)
    assert needs_more_room(one, with_pictures(one, new=b"1"))
    assert not needs_more_room(two, one)
    assert not needs_more_room(one, with_first_logit(one, 5))
    assert not needs_more_room(one, replace(two, practice=Practice(1)))


# Each has 720 bytes: 30 points of two features with their labels, or 20 rows of two logits with theirs and
# a picture. Base64 makes 960 of them.
@pytest.mark.parametrize(("bring", "picture"), [(with_moons, b""), (with_own_logits, bytes(240))])
def test_new_data_needs_more_room_only_if_it_might_not_fit(monkeypatch, bring, picture):
    before = with_pictures(read({}), picture=picture)
    leave_room_for(monkeypatch, 960)
    assert not needs_more_room(before, bring(before))
    leave_room_for(monkeypatch, 959)
    assert needs_more_room(before, bring(before))


@pytest.mark.parametrize("bring", [with_moons, with_own_logits])
def test_data_that_the_lesson_already_has_needs_no_more_room(monkeypatch, bring):
    leave_room_for(monkeypatch, 0)
    document = bring(read({}, {}))
    assert not needs_more_room(document, with_first_logit(document, 5))
    assert not needs_more_room(document.at(1), document)


@pytest.mark.parametrize(
    ("bring", "other"),
    [(with_moons, lambda document: with_moons(document, 40)), (with_own_logits, with_own_logits)],
)
def test_other_data_in_place_of_the_old_needs_room_of_its_own(monkeypatch, bring, other):
    leave_room_for(monkeypatch, 0)
    document = bring(PLAIN)
    assert needs_more_room(document, other(document))


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: read({}), "second lesson"),
        (lambda: with_own_logits(PLAIN), "Give fewer rows"),
        (lambda: with_moons(PLAIN), "fewer features"),
    ],
)
def test_what_would_leave_no_room_is_refused_with_advice_that_fits(monkeypatch, make, advice):
    document = make()
    size = len(to_bytes(document))
    leave_room_for(monkeypatch, size)
    check_room(document)
    leave_room_for(monkeypatch, size - 1)
    with pytest.raises(InputError, match=f"the limit is 50 MB.*{advice}"):
        check_room(document)


def test_a_picture_takes_room_once_even_before_a_text_uses_it(monkeypatch):
    document = with_pictures(read({"text": "![](first)"}), first=bytes(90), second=bytes(30))
    size = len(to_bytes(document)) + 40
    leave_room_for(monkeypatch, size)
    check_room(document)
    leave_room_for(monkeypatch, size - 1)
    with pytest.raises(InputError, match="too large to save"):
        check_room(document)
