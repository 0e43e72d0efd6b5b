import csv
import io
import runpy

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.special import softmax

from explorer import Dataset, make_dataset, read_dataset
from explorer.scenes.exports import as_csv, as_latex, as_markdown, history_csv, model_script, points_csv
from explorer.training.experiment import MODELS, Experiment
from explorer.training.inputs import FEATURES
from explorer.training.learner import finish
from explorer.training.run import Run
from explorer.training.sample import TABLE, Recipe, Sample
from explorer.training.settings import Settings

NAMES = ('"""\nraise SystemExit', "=SUM(A1)", "猫 <b>50%</b> \\")


def trained(names=NAMES, **settings):
    data = make_dataset("spiral")
    sample = Sample.split(Dataset(data.points * (1000, 0.01), data.labels, names), Recipe(TABLE))
    experiment = Experiment(sample, Settings(hidden=(5, 4), **settings), epoch=20)
    return finish(Run(experiment).reach(experiment))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid", "none"])
def test_the_exported_script_agrees(tmp_path, model, activation):
    moment = trained(activation=activation, features=tuple(FEATURES), learning_rate=0.1)
    (tmp_path / "model.py").write_text(model_script(moment, model), "ascii")
    script = runpy.run_path(str(tmp_path / "model.py"))
    expected = [softmax(moment.values_at(model, tuple(point))[-1]) for point in moment.sample.points]
    np.testing.assert_allclose(script["predict_proba"](moment.sample.points), expected, atol=1e-9, rtol=0)
    assert script["CLASSES"] == list(NAMES)


def test_exported_points_read_back_and_the_history_is_complete(tmp_path):
    moment = trained(("a", "b, c", "猫"))
    (tmp_path / "points.csv").write_bytes(points_csv(moment.sample).encode("utf-8-sig"))
    again = read_dataset(tmp_path / "points.csv")
    np.testing.assert_array_equal(again.points, moment.sample.points)
    assert again.class_names == ("a", "b, c", "猫")
    rows = list(csv.DictReader(io.StringIO(history_csv(replace(moment.experiment, epoch=10)))))
    assert [int(row["epoch"]) for row in rows] == list(range(11))


def test_names_stay_text_in_every_format():
    rows = [["class", "z"], ["=1+1", "−0.5"], ["a|b_$<i>", "1"]]
    assert as_csv(rows).splitlines()[1] == "'=1+1,-0.5"
    assert as_markdown(rows).splitlines()[3] == r"| a\|b\_\$\<i\> | 1 |"
    assert r"a$|$b\_\$$<$i$>$ & 1 \\" in as_latex(rows)
