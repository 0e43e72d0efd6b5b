import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from explorer.arrays import Frozen
from explorer.data.builtin import NAMES
from explorer.data.dataset import Dataset
from explorer.data.split import Recipe, make_data
from explorer.lessons.authoring import adding_scene
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.library import open_lesson, opening_scene, with_dataset
from explorer.lessons.scene import Scene
from explorer.messages import InputError
from explorer.nn.network import parameter_count
from explorer.runs.events import AddPoints, SetWeight
from explorer.runs.experiment import Checkpoint, Experiment, ModelState
from explorer.runs.run import Run, layer_sizes
from explorer.runs.settings import Settings
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.training.edits import with_built_in_data
from explorer.topics.training.maps import MapOptions
from explorer.values import replace

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1.softmax"


def on_boundaries(name):
    return opening_scene().showing("boundaries").with_run_edited(lambda run: with_built_in_data(run, name))


def snapshot_of(scene, more_epochs=0):
    experiment = replace(scene[EXPERIMENT], epoch=scene[EXPERIMENT].epoch + more_epochs)
    return finish(Run(experiment).reach(experiment))


@st.composite
def scenes(draw):
    name = draw(st.sampled_from(NAMES))
    scene = on_boundaries(name)
    logits = scene[LOGITS].with_values(
        [0.0, *draw(st.lists(st.floats(-1e300, 1e300) | st.just(-np.inf), min_size=1, max_size=9))]
    )
    experiment = scene[EXPERIMENT].with_settings(
        Settings(
            hidden=tuple(draw(st.lists(st.integers(1, 6), max_size=3))),
            optimizer=draw(st.sampled_from(["sgd", "momentum", "adam"])),
            learning_rate=0.05,
            batch_size=draw(st.sampled_from([None, 100])),
        )
    )
    logits = replace(logits, names=(draw(st.text()), *logits.names[1:])).swapped(0, 1)
    scene = scene.having(LOGITS, logits).having(EXPERIMENT, experiment)
    experiment = snapshot_of(scene, draw(st.integers(0, 4))).experiment
    for event in (
        AddPoints(experiment.epoch, ((0.5, 0.25),), 1),
        SetWeight(experiment.epoch, "linear", 0, 1, 2, 0.7),
    ):
        experiment = experiment.after(event) if draw(st.booleans()) else experiment
    return replace(
        scene.having(EXPERIMENT, experiment), title=draw(st.text(min_size=1)), note=draw(st.text())
    )


@settings(max_examples=25)
@given(st.lists(scenes(), min_size=1, max_size=3), scenes())
def test_save_then_open_gives_the_same_scenes_and_predictions(lesson, working):
    lesson = Lesson("A lesson", with_ids(lesson))
    document = Document(working.following(lesson.scenes[-1]), lesson, len(lesson.scenes) - 1)
    opened = from_bytes(to_bytes(document))
    assert opened == document
    for epochs in (0, 2):
        assert_array_equal(
            snapshot_of(opened.scene, epochs).scores["hidden"].losses,
            snapshot_of(working, epochs).scores["hidden"].losses,
        )


def test_a_data_set_is_stored_once():
    document = adding_scene(adding_scene(Document(on_boundaries("moons")), "One"), "Two")
    assert len(json.loads(to_bytes(document))["datasets"]) == 1


def test_a_scene_leaves_out_the_topics_that_are_at_their_defaults():
    scene = Scene().having(MAPS, MapOptions(regions="hard"))
    assert list(json.loads(to_bytes(Document(scene)))["scenes"][0]["states"]) == ["maps"]
    assert scene.having(MAPS, MapOptions()) == Scene()


def test_eleven_trained_scenes_at_the_limits_fit_in_a_file():
    data, rng = make_data(Recipe(classes=10, points=100_000)), np.random.default_rng(0)
    experiment, scenes = Experiment(data, Settings((128,) * 6, optimizer="adam"), epoch=1), []
    sizes = [parameter_count(layer_sizes(experiment, model)) for model in ("linear", "hidden")]
    for _ in range(11):
        states = [ModelState(Frozen(rng.normal(size=n)), Frozen(rng.random(2 * n))) for n in sizes]
        scenes.append(
            Scene(title="A").having(EXPERIMENT, replace(experiment, checkpoint=Checkpoint(1, *states)))
        )
    document = Document.of(Lesson("", with_ids([*scenes, *scenes])))
    content = to_bytes(document)
    assert len(content) < 35_000_000
    assert from_bytes(content) == document


def test_a_version_1_file_opens_whole():
    """The file is kept for good, and must never be regenerated."""
    document = open_lesson(VERSION_1)
    first, second = document.scenes
    assert first.title == {"en": "Scores", "zh": "分数"}
    assert first[LOGITS].z.tolist() == [2, -np.inf, 0.5]
    assert ([step.reveal for step in first.script.steps], document.answer_in(first).given) == (
        [("exp",), ("loss",)],
        "0.2",
    )
    assert [type(event).__name__ for event in second[EXPERIMENT].events] == [
        "Tune",
        "AddPoints",
        "SetWeight",
        "MovePoint",
        "RemovePoints",
    ]
    assert second.script.exercise.conditions[0].at_least == 0.9
    snapshot = snapshot_of(second)
    assert (snapshot.epoch, len(snapshot.data)) == (6, 13)
    assert_allclose(
        snapshot.scores["hidden"].loss(snapshot.encoded.train), second[EXPERIMENT].history.values[-1, 3]
    )
    assert document.scene[MAPS].regions == "hard"
    assert from_bytes(to_bytes(document)) == document


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.update(version=4), "version 4"),
        (lambda file: file.update(format="other"), "format"),
        (lambda file: file.update(scenes=[{}] * 501), "500"),
        (lambda file: file["scenes"][0]["logits"].update(target=7), "Scene 1.*target"),
        (
            lambda file: file["scenes"][1]["experiment"]["checkpoint"]["hidden"]["parameters"].pop(),
            "parameters",
        ),
        (lambda file: file["scenes"][1]["experiment"]["settings"].update(hidden=[129]), "128"),
        (
            lambda file: file["scenes"][0]["script"]["exercise"]["quantity"].update(name="print(1)"),
            "quantity",
        ),
        (lambda file: file["datasets"][0]["points"]["labels"].pop(), "points"),
    ],
)
def test_refusals_name_the_cause(damage, cause):
    file = json.loads(VERSION_1.read_bytes())
    damage(file)
    with pytest.raises(InputError, match=cause):
        from_bytes(json.dumps(file).encode())


def mutated(file, rng):
    parent, key, node = None, None, file
    while isinstance(node, dict | list) and node and (parent is None or rng.random() < 0.9):
        parent, key = node, rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node = parent[key]
    if rng.random() < 0.25:
        del parent[key]
    else:
        parent[key] = rng.choice(
            [None, -1, 0, 3, 1e308, 10**30, "x", "-inf", "nan", [], [[]], {}, True, [node]]
        )
    return json.dumps(file).encode()


@pytest.mark.parametrize("version", [1, 3])
def test_mutated_lessons_are_read_or_clearly_refused(version):
    rng, outcomes = random.Random(0), set()
    good = VERSION_1.read_bytes() if version == 1 else to_bytes(open_lesson(VERSION_1))
    for attempt in range(600):
        at = rng.randrange(len(good))
        content = (
            mutated(json.loads(good), rng)
            if attempt % 4
            else good[:at] + rng.randbytes(1) + good[at + rng.randint(0, 9) :]
        )
        try:
            document = from_bytes(content)
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert from_bytes(to_bytes(document)) == document
            scene = document.scene.having(
                EXPERIMENT,
                replace(document.scene[EXPERIMENT], epoch=min(document.scene[EXPERIMENT].epoch, 8)),
            )
            assert snapshot_of(scene).scores is not None
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("points", [[[1, 2], [3, 255]], [[1, 2.5], [3, -4]]], ids=["uint8", "float32"])
def test_points_that_pack_into_a_smaller_type_come_back_as_they_were(points):
    dataset = Dataset(np.array(points, float), np.array([0, 1]), ("a", "b"))
    saved = to_bytes(Document(with_dataset(opening_scene(), dataset)))
    assert from_bytes(saved).scene[EXPERIMENT].data.points.tolist() == points
