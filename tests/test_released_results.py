"""Results recorded with the first release. The runs are short, since long ones differ between processors."""

import json
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

from explorer import Classifier, make_dataset
from explorer.cli import main

RECORDED = json.loads((Path(__file__).parent / "fixtures" / "released-results.json").read_bytes())


@pytest.mark.parametrize("run", RECORDED["classifier"], ids=lambda run: run["data"])
def test_the_classifier_gives_the_released_logits(run):
    data = make_dataset(run["data"])
    model = Classifier(**run["arguments"]).fit(data.points, data.labels, epochs=run["epochs"])
    assert_allclose(model.logits(run["points"]), run["logits"], rtol=1e-9)


@pytest.mark.parametrize("run", RECORDED["train"], ids=lambda run: run["arguments"].split()[0])
def test_train_gives_the_released_figures(run, capsys):
    assert main(["train", *run["arguments"].split(), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert list(result) == list(run["result"])
    for key, recorded in run["result"].items():
        assert result[key] == (pytest.approx(recorded, abs=1e-10) if isinstance(recorded, dict) else recorded)
