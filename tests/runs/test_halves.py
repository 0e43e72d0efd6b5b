"""A held-out point stays a validation point or a test point, whatever is painted or erased around it."""

import json
import random

import numpy as np
import pytest

from explorer.data.split import CANVAS, Recipe, make_data
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import opening_scene
from explorer.lessons.packing import PackedArray, StoredData
from explorer.messages import InputError
from explorer.runs.events import AddPoints, RemovePoints
from explorer.runs.experiment import Experiment
from explorer.runs.painting import painted
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.training.edits import with_class_name, with_classes
from explorer.topics.training.keys import MappedRun
from explorer.values import replace

DATA = make_data(Recipe("blobs", classes=3, points=60, test_fraction=0.5, validation=True))
FIRST_HELD_OUT = int(np.flatnonzero(DATA.is_test)[0])
ERASED = Experiment(DATA).after(RemovePoints(0, (FIRST_HELD_OUT,), keeps_halves=True))


def halves(data):
    """The places of the validation points, and those of the test points."""
    return [
        set(map(tuple, data.points[half].tolist())) for half in (data.validation_points, data.test_points)
    ]


def saved(experiment):
    return to_bytes(Document(opening_scene().having(EXPERIMENT, experiment)))


def test_no_stroke_moves_a_point_to_the_other_half():
    rng = random.Random(0)
    data = DATA
    strokes = []
    for _ in range(60):
        if rng.random() < 0.5:
            stroke = AddPoints(0, ((rng.random(), rng.random()),), rng.randrange(3))
        else:
            stroke = RemovePoints(0, (rng.randrange(len(data)),), keeps_halves=True)
        strokes.append(stroke)
        validation, test = halves(data)
        data = painted(data, [stroke])
        new_validation, new_test = halves(data)
        assert not validation & new_test and not test & new_validation
        assert len(new_validation) + len(new_test) == data.is_test.sum()
        if new_validation - validation:
            assert len(validation) <= len(test)
        if new_test - test:
            assert len(test) < len(validation)
    assert painted(DATA, strokes) == data


def test_painted_points_fill_the_half_that_erasing_has_made_smaller():
    for half in (DATA.validation_points, DATA.test_points):
        erasing = RemovePoints(0, tuple(half[:4].tolist()), keeps_halves=True)
        for count in range(1, 13):
            data = painted(DATA, [erasing, AddPoints(0, ((0.5, 0.5),) * count, 0)])
            sizes = len(data.validation_points), len(data.test_points)
            total = int(data.is_test.sum())
            if total <= 30:
                assert max(sizes) == 15
            else:
                assert sizes == (total - total // 2, total // 2)


def test_every_fourth_point_of_a_class_is_held_out_counting_those_that_are_there():
    canvas = make_data(Recipe(CANVAS, validation=True))
    five = AddPoints(0, ((0.5, 0.5),) * 5, 2)
    data = painted(canvas, [five, RemovePoints(0, (0, 1), keeps_halves=True), five])
    assert (data.validation_points.tolist(), data.test_points.tolist()) == ([1, 7], [3])
    data = painted(canvas, [five, RemovePoints(0, (0,), keeps_halves=True), five])
    assert (data.validation_points.tolist(), data.test_points.tolist()) == ([2], [7])


def test_painting_makes_no_validation_points_unless_they_were_asked_for():
    data = painted(make_data(Recipe()), [AddPoints(0, ((0.5, 0.5),) * 20, 0), RemovePoints(0, (0,))])
    assert len(data.validation_points) == 0


def test_the_halves_outlast_a_reset_a_new_name_and_a_file():
    validation, test = halves(DATA)
    expected = [validation - {tuple(DATA.points[FIRST_HELD_OUT])}, test]
    renamed = with_class_name(MappedRun(ERASED.reset(), MAPS.default), 0, "cat").experiment
    for experiment in (ERASED, ERASED.reset(), renamed):
        assert halves(experiment.current_data) == expected
        assert halves(from_bytes(saved(experiment)).scene[EXPERIMENT].current_data) == expected


def test_the_halves_outlast_the_removal_of_a_class():
    run = MappedRun(ERASED, MAPS.default)
    data = with_classes(run, 2).experiment.data
    validation, test = halves(data)
    assert set(data.labels) == {0, 1}
    assert validation < halves(DATA)[0] and test < halves(DATA)[1]


def test_an_earlier_file_with_erased_points_has_the_halves_that_it_had():
    file = json.loads(saved(ERASED.after(AddPoints(0, ((0.5, 0.5),) * 7, 1))))
    del file["scenes"][0]["states"]["experiment"]["events"][0]["keeps_halves"]
    data = from_bytes(json.dumps(file).encode()).scene[EXPERIMENT].current_data
    held_out = np.flatnonzero(data.is_test).tolist()
    assert (data.validation_points.tolist(), data.test_points.tolist()) == (held_out[::2], held_out[1::2])


def test_the_same_points_in_other_halves_are_other_data():
    divided_anew = painted(DATA, [RemovePoints(0, (FIRST_HELD_OUT,))])
    assert divided_anew != ERASED.current_data
    assert StoredData.of(ERASED.current_data).restored() == ERASED.current_data
    assert StoredData.of(divided_anew).points.is_validation is None


@pytest.mark.parametrize(
    ("is_validation", "has_validation"),
    [(~DATA.is_test, True), (DATA.is_test[1:], True), (DATA.is_test, False)],
)
def test_halves_that_do_not_fit_the_split_are_refused(is_validation, has_validation):
    points = replace(StoredData.of(DATA).points, is_validation=PackedArray.of(is_validation, "uint8"))
    with pytest.raises(InputError, match=r"\bdatasets\.is_validation\b"):
        StoredData(replace(DATA.recipe, validation=has_validation), points).restored()
