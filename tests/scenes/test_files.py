import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from explorer.data.builtin import NAMES
from explorer.messages import InputError
from explorer.runs.experiment import AddPoints, SetWeight
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish
from explorer.scenes.data_edits import choosing
from explorer.scenes.document import Document
from explorer.scenes.files import from_bytes, to_bytes
from explorer.scenes.library import open_lesson, opening_scene
from explorer.scenes.logits import renamed
from explorer.scenes.scene import changed
from explorer.values import replace

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1.softmax"


def snapshot_of(scene, more_epochs=0):
    experiment = replace(scene.experiment, epoch=scene.experiment.epoch + more_epochs)
    return finish(Run(experiment).reach(experiment))


@st.composite
def scenes(draw):
    scene = choosing(opening_scene(), draw(st.sampled_from(NAMES)))
    logits = scene.logits.with_values(
        [0.0, *draw(st.lists(st.floats(-1e300, 1e300) | st.just(-np.inf), min_size=1, max_size=9))]
    )
    experiment = scene.experiment.with_settings(
        Settings(
            hidden=tuple(draw(st.lists(st.integers(1, 6), max_size=3))),
            optimizer=draw(st.sampled_from(["sgd", "momentum", "adam"])),
            learning_rate=0.05,
            batch_size=draw(st.sampled_from([None, 100])),
        )
    )
    scene = replace(
        scene, logits=replace(logits, names=renamed(logits.names, 0, draw(st.text()))), experiment=experiment
    )
    experiment = snapshot_of(scene, draw(st.integers(0, 4))).experiment
    for event in (
        AddPoints(experiment.epoch, ((0.5, 0.25),), 1),
        SetWeight(experiment.epoch, "linear", 0, 1, 2, 0.7),
    ):
        experiment = experiment.after(event) if draw(st.booleans()) else experiment
    return replace(scene, experiment=experiment, title=draw(st.text(min_size=1)), note=draw(st.text()))


@settings(max_examples=25)
@given(st.lists(scenes(), min_size=1, max_size=3), scenes())
def test_save_then_open_gives_the_same_scenes_and_predictions(lesson, working):
    document = Document(working, tuple(lesson), len(lesson) - 1, "A lesson")
    opened = from_bytes(to_bytes(document))
    assert opened == document
    for epochs in (0, 2):
        assert_array_equal(
            snapshot_of(opened.scene, epochs).scores["hidden"].losses,
            snapshot_of(working, epochs).scores["hidden"].losses,
        )


def test_a_data_set_is_stored_once():
    document = Document(opening_scene()).adding_scene("One").adding_scene("Two")
    assert len(json.loads(to_bytes(document))["datasets"]) == 1


def test_a_version_1_file_opens_whole():
    """The file is kept for good, and must never be regenerated."""
    document = open_lesson(VERSION_1)
    first, second = document.scenes
    assert first.title == {"en": "Scores", "zh": "分数"}
    assert first.logits.values.values.tolist() == [2, -np.inf, 0.5]
    assert (first.script.reveals, first.script.answer.given) == (("exp", "loss"), "0.2")
    assert [type(event).__name__ for event in second.experiment.events] == [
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
        snapshot.scores["hidden"].loss(snapshot.encoded.train), second.experiment.history.values[-1, 3]
    )
    assert document.scene.maps.regions == "hard"
    assert from_bytes(to_bytes(document)) == document


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.update(version=2), "version 2"),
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


def test_mutated_lessons_are_read_or_clearly_refused():
    rng, good, outcomes = random.Random(0), VERSION_1.read_bytes(), set()
    for attempt in range(1500):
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
            scene = changed(document.scene, "experiment", epoch=min(document.scene.experiment.epoch, 8))
            assert snapshot_of(scene).scores is not None
    assert outcomes == {"read", "refused"}
