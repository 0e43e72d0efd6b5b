"""Taking a lesson up again, and telling work that could be lost from work that is safe."""

import pytest

from explorer.data.split import CANVAS, Recipe, make_data
from explorer.lessons.document import Document
from explorer.lessons.exercises import answering
from explorer.lessons.progress import Progress
from explorer.lessons.resuming import at_its_place, holding, starts_alike, with_work
from explorer.lessons.scene import Scene
from explorer.lessons.unsaved import (
    has_new_answers,
    has_new_work,
    holds_own_data,
    loses_data,
    loses_logits,
    loses_points,
    work_in,
)
from explorer.runs.events import AddPoints, MovePoint, RemovePoints
from explorer.runs.experiment import Experiment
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

TWO_CLICKS = {"script": {"steps": [{"actions": {"logits": {"0": value}}} for value in (3, 4)]}}


def pets(cat=None, values=(1, 2), page="softmax", **states):
    logits = {"names": [cat or {"en": "cat", "es": "gata"}, "dog"], "values": values}
    return read({"page": page, "states": {"logits": logits, **states}}).scene


@pytest.mark.parametrize(
    ("change", "is_alike"),
    [
        ({}, True),
        ({"cat": {"en": "cat", "es": "gato"}}, True),
        ({"maps": {"regions": "hard"}}, True),
        ({"cat": {"en": "lynx", "es": "gata"}}, False),
        ({"values": (1, 3)}, False),
        ({"page": "gradient"}, False),
    ],
)
def test_a_scene_starts_alike_whatever_its_translations_and_the_other_pages(change, is_alike):
    assert starts_alike(pets(), pets(**change)) is is_alike
    assert starts_alike(pets(**change), pets()) is is_alike


def test_a_scene_starts_like_itself_and_unlike_one_that_has_gone():
    scene = pets()
    assert starts_alike(scene, scene)
    assert not starts_alike(scene, None)
    assert not starts_alike(None, scene)


def test_of_a_page_s_two_runs_only_the_one_that_it_shows_matters():
    for source, is_alike in [("small", True), ("boundaries", False)]:
        document = read({"page": "network", "states": {"network": {"source": source}}})
        assert starts_alike(document.scene, with_a_point(document).scene) is is_alike


def test_names_that_have_no_english_are_compared_as_they_are():
    assert not starts_alike(pets(cat={"es": "gato"}), pets(cat={"es": "lince"}))


def resumed_at(document, scene_id, clicks):
    return at_its_place(replace(document, progress=document.progress.at_place(scene_id, clicks)))


@pytest.mark.parametrize(("clicks", "done", "logit"), [(0, 0, 2), (1, 1, 3), (5, 2, 4)])
def test_a_lesson_opens_after_as_many_of_the_clicks_as_it_still_has(clicks, done, logit):
    document = resumed_at(read({}, TWO_CLICKS), "Scene 1", clicks)
    assert (document.position, document.scene.script.done, document.scene[LOGITS].z[0]) == (1, done, logit)


def test_resuming_does_not_click_over_a_student_s_own_numbers():
    document = resumed_at(with_first_logit(read(TWO_CLICKS), 9), "Scene 0", 1)
    assert document.scene[LOGITS].z[0] == 9


def test_in_place_of_a_scene_that_has_gone_a_lesson_opens_on_the_last_that_was_answered():
    document = read({}, asking("loss"), asking("loss"), asking("loss"))
    assert resumed_at(document.at(3), "Gone", 0).position == 0
    for position in (2, 1):
        document = answering(document.at(position), "5", None)
    assert resumed_at(document, "Gone", 0).position == 2


def test_with_no_place_or_no_lesson_there_is_nowhere_to_go():
    document = read({}, {}).at(1)
    assert at_its_place(document) == document
    assert resumed_at(Document(Scene()), "Scene 0", 1).scene == Scene()


def test_earlier_work_joins_the_present_work():
    lesson = read({}, {}, {})
    earlier = work_in(with_a_point(with_a_point(lesson, 0.1).at(1), 0.2))
    document = with_work(with_a_point(lesson.at(2), 0.3).at(0), earlier)
    assert painted_xs(document.scene) == [0.1]
    work = {scene_id: painted_xs(copy) for scene_id, copy in work_in(document).items()}
    assert work == {"Scene 0": [0.1], "Scene 1": [0.2], "Scene 2": [0.3]}


def test_work_is_held_with_only_the_scenes_that_it_needs():
    lesson = read({}, {}, {})
    work = work_in(with_a_point(lesson.at(1)))
    held = holding(work, lesson.lesson)
    assert held.scenes == (lesson.scenes[1],)
    assert work_in(held) == work


def test_work_is_new_until_the_same_work_has_been_saved():
    lesson = read(asking("loss"), {})
    saved = with_first_logit(lesson, 5)
    assert has_new_work(saved, lesson)
    assert has_new_work(with_first_logit(lesson, 6), saved)
    assert has_new_work(with_first_logit(saved.at(1), 5), saved)
    assert not has_new_work(with_first_logit(lesson, 5), saved)
    assert not has_new_work(saved.at(1), saved)
    assert not has_new_work(saved, saved.at(1))


def test_outside_a_lesson_the_scene_on_screen_is_the_work():
    plain = Document(Scene())
    assert has_new_work(with_first_logit(plain, 5), plain)
    assert not has_new_work(plain, plain)


def test_starting_again_is_an_unsaved_change_to_the_answers_and_turning_a_page_is_not():
    saved = answering(read(asking("loss")), "5", None)
    assert has_new_answers(saved.started_again(), saved)
    assert not has_new_answers(replace(saved, progress=saved.progress.at_place("Scene 0", 1)), saved)
    assert has_new_answers(saved, replace(saved, progress=Progress()))


@pytest.mark.parametrize("bring", [with_a_point, with_own_logits])
def test_own_data_is_found_on_screen_in_another_scene_and_behind_exploring(bring):
    lesson = read({}, {})
    own = bring(lesson)
    assert not holds_own_data(lesson)
    assert holds_own_data(own)
    assert holds_own_data(own.at(1))
    assert holds_own_data(replace(own.exploring(), scene=lesson.scene))


@pytest.mark.parametrize(("bring", "loses"), [(with_a_point, loses_points), (with_own_logits, loses_logits)])
def test_own_data_is_lost_only_when_it_is_nowhere_to_be_found(bring, loses):
    lesson = read({}, {})
    own = bring(lesson, 0.5)
    assert loses(own, lesson)
    assert loses_data(own, lesson) and not loses_data(own, own.at(1))
    assert loses(own.at(1), lesson)
    assert loses(bring(own.at(1), 0.75), own)
    assert not loses(lesson, lesson)
    assert not loses(own, own.at(1))
    assert not loses(own, replace(own.exploring(), scene=lesson.scene))
    in_the_lesson = replace(lesson, lesson=replace(lesson.lesson, scenes=(own.scene,)))
    assert not loses(own, in_the_lesson)


def test_an_empty_canvas_is_no_loss_but_one_point_on_it_is():
    plain = Document(Scene())
    canvas = with_state(plain, EXPERIMENT, Experiment(make_data(Recipe(CANVAS))))
    assert not loses_points(canvas, plain)
    assert loses_points(with_a_point(canvas), plain)


PAINT = AddPoints(5, ((0.5, 0.25),), 1)
DRAG = MovePoint(5, 0, (0.1, 0.1))


def after_strokes(*strokes):
    document = Document(Scene())
    experiment = document.scene[EXPERIMENT]
    for stroke in strokes:
        experiment = experiment.at(stroke.epoch).after(stroke)
    return with_state(document, EXPERIMENT, experiment)


@pytest.mark.parametrize(
    ("strokes", "one_more", "is_a_loss"),
    [
        ([PAINT], PAINT, False),
        ([PAINT], RemovePoints(5, (0,)), False),
        ([PAINT, DRAG], MovePoint(5, 0, (0.2, 0.2)), False),
        # Painting at an earlier epoch replaces the future, and with it the points that were painted there.
        ([PAINT], AddPoints(0, ((0.9, 0.9),), 1), True),
        ([PAINT, DRAG], AddPoints(0, ((0.9, 0.9),), 1), True),
    ],
)
def test_a_further_stroke_loses_points_only_if_it_replaces_them(strokes, one_more, is_a_loss):
    assert loses_points(after_strokes(*strokes), after_strokes(*strokes, one_more)) is is_a_loss


def test_as_many_other_strokes_on_the_same_set_do_not_stand_in_for_lost_ones():
    other = AddPoints(5, ((0.9, 0.9),), 1)
    assert loses_points(after_strokes(PAINT, DRAG), after_strokes(other, DRAG))


def test_two_kinds_of_change_with_equal_fields_are_not_the_same_start():
    def after(event):
        return Scene(page="boundaries").having(EXPERIMENT, Experiment().after(event))

    assert not starts_alike(after(AddPoints(0, (), 0)), after(RemovePoints(0, ())))
