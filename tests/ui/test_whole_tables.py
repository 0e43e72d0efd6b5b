"""More than two features, from the file to the maps."""

import json
import runpy

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from sklearn.datasets import load_digits

from explorer import read_dataset
from explorer.cli import main
from explorer.data.dataset import from_arrays
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import opening_scene, with_dataset
from explorer.messages import InputError
from explorer.runs.exports import model_script, points_csv
from explorer.topics.boundaries.state import MAPS
from explorer.topics.registry import TOPICS
from explorer.ui.cards.card import Card
from tests.ui.painting import CLASSES, Painting, on_plot, tinted_with
from tests.ui.reading import assert_reads, percent, words
from tests.ui.test_files_in_window import preview_of

TABLE = "id,a,b,c,note,label\n1,5,2,7,x,p\n2,4,4,8,y,q\n3,9,1,,z,p\n4,1,3,6,w,q\n"


@pytest.fixture
def digits(tmp_path):
    X, y = load_digits(return_X_y=True)
    header = ",".join([*(f"p{k}" for k in range(64)), "label"])
    np.savetxt(tmp_path / "digits.csv", np.column_stack([X, y]), "%d", ",", header=header, comments="")
    return tmp_path / "digits.csv"


def test_features_are_all_some_or_the_released_two(tmp_path):
    (path := tmp_path / "t.csv").write_text(TABLE)
    assert read_dataset(path).axis_names == ("a", "b")
    whole = read_dataset(path, features="all", label="label")
    assert (whole.points.tolist(), whole.skipped_lines) == ([[5, 2, 7], [4, 4, 8], [1, 3, 6]], (4,))
    assert read_dataset(path, features=["c", 1]).points.tolist() == [[7, 5], [8, 4], [6, 1]]
    assert read_dataset(path, features="b").points.shape == (4, 1)
    for options, cause in (
        ({"features": ["a", "a"]}, "different columns"),
        ({"x": "note"}, "'note' holds no numbers"),
        ({"features": ["z"]}, "no 'z' to use as features"),
        ({"features": []}, "at least one"),
        ({"features": 3}, "a list of columns"),
        ({"features": "all", "x": "a"}, "either"),
    ):
        with pytest.raises(ValueError, match=cause):
            read_dataset(path, **options)


def test_a_thousand_features_are_the_limit(tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("".join(f"{k * 1.5}," * 1000 + "ab"[k % 2] + "\n" for k in range(4)))
    assert read_dataset(path, features="all").points.shape == (4, 1000)
    path.write_text("".join(f"{k * 1.5}," * 1001 + "ab"[k % 2] + "\n" for k in range(4)))
    with pytest.raises(ValueError, match="from 1 to 1,000"):
        read_dataset(path, features="all")


def test_train_learns_digits_from_all_their_pixels(digits, capsys):
    def accuracy(*arguments):
        assert main(["train", *map(str, arguments), "--json", "--epochs", "150"]) == 0
        return json.loads(capsys.readouterr().out)["hidden"]["test_accuracy"]

    assert accuracy(digits) < 0.3 < 0.95 < accuracy(digits, "--features", "all")
    assert accuracy("penguins", "--features", "all") > 0.97 > accuracy("penguins", "--features", "body_mass")
    assert main(["train", "spiral", "--features", "all"]) == 2


def test_the_preview_takes_all_columns_and_everything_works(start, digits, tmp_path):
    user = start("boundaries")
    user.window.files.open(digits)
    assert "press All" in preview_of(user).notes.text()
    user.click("Use all the features")
    preview_of(user).features.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert "Features: 63, from 'p1' to 'p63'" in preview_of(user).notes.text()
    user.click("Use these points")
    user.focus()
    user.train(60)
    accuracy, snapshot = percent(user, "accuracy-hidden"), user.window.player.snapshot
    assert accuracy > 90 and "Two of 63" in user.read("slice-note")
    assert all(np.ptp(snapshot.data.points[:, k]) > 10 for k in user.find("map-hidden").plane.axes)
    for page in ("boundaries", "network"):
        user.click(f"tab-{page}")
        for view in TOPICS[page].views:
            user.click(f"view-{view}")
            user.rest()
            assert all(len(card.said_numbers()) > 1 and Painting(card).texts for card in user.visible(Card))
    assert user.window.workspace.save_to(tmp_path / "whole.softmax")
    reopened = start(lesson=tmp_path / "whole.softmax", view="side-by-side")
    assert percent(reopened, "accuracy-hidden") == accuracy
    (tmp_path / "model.py").write_text(model_script(snapshot, "hidden"))
    predicted = runpy.run_path(tmp_path / "model.py")["predict_proba"](snapshot.data.points).argmax(axis=1)
    assert (predicted == snapshot.scores["hidden"].predictions).all()
    (tmp_path / "points.csv").write_text(points_csv(snapshot.data))
    assert (read_dataset(tmp_path / "points.csv", features="all").points == snapshot.data.points).all()


@pytest.mark.parametrize("extra", ["", "x₁x₂"])
def test_the_map_is_the_slice_through_the_ring(start, extra):
    user = start("boundaries")
    user.click("Data")
    user.click("data-iris")
    user.click("Use all four features")
    user.click("Settings")
    if extra:
        user.click(extra)
    user.click("Settings")
    user.train(100)
    user.choose("Across", "sepal width (cm)")
    plot, snapshot = user.find("map-linear"), user.window.player.snapshot
    assert plot.plane.axes == (1, 3) and "A slice: 2 of 4 features" in words(user)
    user.click(
        plot, QPoint(*on_plot(plot, *snapshot.data.points[117, [1, 3]])[0].round().astype(int).tolist())
    )
    user.drag(plot, (0.95, 0.6))
    user.rest()
    script = {}
    exec(model_script(snapshot, "linear"), script)
    held = snapshot.data.points[117].copy()
    held[[1, 3]] = user.scene[MAPS].probe
    assert_reads(user.numbers("probe")["Linear"], script["predict_proba"](held)[0])
    painting, agreed = Painting(plot), []
    for x, y in plot.bounds.grid(12, 12).reshape(12, 12, 2)[1:-1, 1:-1].reshape(-1, 2):
        held[[1, 3]] = x, y
        agreed.append(
            tinted_with(painting.at(*on_plot(plot, x, y)[0]), CLASSES[:3])
            == script["predict_proba"](held).argmax()
        )
    assert np.mean(agreed) > 0.85
    right = script["predict_proba"](snapshot.data.points).argmax(axis=1) == snapshot.data.labels
    assert percent(user, "accuracy-linear") == round(100 * right[snapshot.data.is_test].mean())


def test_a_large_table_is_deflated_and_one_that_lies_about_its_size_is_refused():
    rng = np.random.default_rng(0)
    points = rng.integers(0, 4, (600, 784)) / 255
    scene = with_dataset(opening_scene(), from_arrays(points, rng.integers(0, 3, 600)))
    content = to_bytes(Document(scene))
    assert len(content) < points.nbytes / 4 and from_bytes(content).scene == scene
    for shape in (b"[60,784]", b"[100000,784]"):
        with pytest.raises(InputError):
            from_bytes(content.replace(b"[600,784]", shape))


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        (["sky", "wind"], "2 columns, from 'sky' to 'wind', give 5 features"),
        (["sky"], "The column 'sky' gives 3 one-hot features"),
    ],
)
def test_a_table_of_text_counts_its_features_as_the_maps_do(start, tmp_path, columns, note):
    rows = [f"{sky},{wind},{sky == 'sun'}" for sky in ("sun", "rain", "fog") for wind in ("calm", "gale")]
    (tmp_path / "weather.csv").write_text("\n".join(["sky,wind,sail", *rows * 3]))
    data = read_dataset(tmp_path / "weather.csv", features=columns, label="sail")
    user = start("boundaries")
    user.window.store.show(with_dataset(user.scene, data))
    user.settle()
    assert note in user.read("footnote")
    assert f"A slice: 2 of {data.points.shape[1]} features" in words(user)
    assert "right-drag to pan" in user.read("map-hint")
