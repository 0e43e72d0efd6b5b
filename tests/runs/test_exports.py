import csv
import io
import runpy

import numpy as np
import pytest
from scipy.special import softmax

from explorer import Dataset, make_dataset, read_dataset
from explorer.data.dataset import from_arrays
from explorer.data.split import TABLE, Recipe, SplitData
from explorer.lessons.packing import StoredData
from explorer.nn.inputs import EXTRA_INPUTS
from explorer.notation.tables import as_csv, as_latex, as_markdown
from explorer.runs.events import AddPoints
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.exports import history_csv, model_script, points_csv
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish
from explorer.values import replace

NAMES = ('"""\nraise SystemExit', "=SUM(A1)", "猫 <b>50%</b> \\")


def trained(names=NAMES, **settings):
    data = make_dataset("spiral")
    sample = SplitData.split(Dataset(data.points * (1000, 0.01), data.labels, names), Recipe(TABLE))
    experiment = Experiment(sample, Settings(hidden=(5, 4), **settings), epoch=20)
    return finish(Run(experiment).reach(experiment))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid", "none"])
def test_the_exported_script_agrees(tmp_path, model, activation):
    snapshot = trained(activation=activation, features=tuple(EXTRA_INPUTS), learning_rate=0.1)
    (tmp_path / "model.py").write_text(model_script(snapshot, model), "ascii")
    script = runpy.run_path(str(tmp_path / "model.py"))
    expected = [softmax(snapshot.values_at(model, tuple(point))[-1]) for point in snapshot.data.points]
    np.testing.assert_allclose(script["predict_proba"](snapshot.data.points), expected, atol=1e-9, rtol=0)
    assert script["CLASSES"] == list(NAMES)


def test_a_run_takes_any_number_of_features_and_classes(tmp_path):
    labels = np.arange(240) % 12
    points = np.random.default_rng(0).normal(size=(12, 7))[labels] + np.random.default_rng(1).normal(
        0, 0.1, (240, 7)
    )
    data = SplitData.split(from_arrays(points, labels), Recipe(TABLE))
    experiment = Experiment(data, events=(AddPoints(0, (tuple(points[0]),), 0),), epoch=150)
    snapshot = finish(Run(experiment).reach(experiment))
    assert snapshot.scores["hidden"].accuracy(snapshot.encoded.test) > 0.95
    assert StoredData.of(data).restored() == data
    assert points_csv(data).startswith("x₁,x₂,x₃,x₄,x₅,x₆,x₇,label")
    (tmp_path / "model.py").write_text(model_script(snapshot, "linear"), "ascii")
    assert (
        runpy.run_path(str(tmp_path / "model.py"))["predict_proba"](points).argmax(axis=1) == labels
    ).all()


def test_exported_points_read_back_and_the_history_is_complete(tmp_path):
    snapshot = trained(("a", "b, c", "猫"))
    (tmp_path / "points.csv").write_bytes(points_csv(snapshot.data).encode("utf-8-sig"))
    again = read_dataset(tmp_path / "points.csv")
    np.testing.assert_array_equal(again.points, snapshot.data.points)
    assert again.class_names == ("a", "b, c", "猫")
    rows = list(csv.DictReader(io.StringIO(history_csv(replace(snapshot.experiment, epoch=10)))))
    assert [int(row["epoch"]) for row in rows] == list(range(11))


def test_names_stay_text_in_every_format():
    rows = [["class", "z"], ["=1+1", "−0.5"], ["a|b_$<i>", "1"]]
    assert as_csv(rows).splitlines()[1] == "'=1+1,-0.5"
    assert as_markdown(rows).splitlines()[3] == r"| a\|b\_\$\<i\> | 1 |"
    assert r"a$|$b\_\$$<$i$>$ & 1 \\" in as_latex(rows)
