"""Reading a model's own logits, and keeping them in a file."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

import explorer
from explorer.cli import main
from explorer.data.logits.arrays import logits_from_arrays
from explorer.data.logits.files import read_logits
from explorer.data.logits.table import logits_from_table, looks_like_logits
from explorer.data.tables.sources import read_cells, text_cells
from explorer.data.tables.table import find_table
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import opening_scene, with_model_logits
from explorer.messages import InputError
from explorer.notation.printed import parse_printed_rows
from explorer.resources import ASSETS
from explorer.topics.model_logits import own_logits

RNG = np.random.default_rng(0)
Z = RNG.normal(size=(30, 3)).round(4)
Y = RNG.integers(3, size=30)
# They are not in alphabetical order, so that matching by order would be wrong.
ANIMALS = np.array(["dog", "cat", "hen"])


def frame(columns, labels, label="label", z=Z):
    return pd.DataFrame(z, columns=columns).assign(**{label: labels})


def assert_is_the_model(logits):
    z, y = logits.rows(slice(None))
    np.testing.assert_allclose(softmax(z, axis=1), softmax(Z, axis=1), atol=1e-6)
    assert y.tolist() == Y.tolist()


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (frame(ANIMALS, ANIMALS[Y]), {"index": False}),
        (frame(ANIMALS, ANIMALS[Y], "animal"), {"encoding": "utf-8-sig", "lineterminator": "\r\n"}),
        (frame(ANIMALS, Y), {"sep": ";", "decimal": ","}),
        (frame([f"logit_{name}" for name in ANIMALS], np.char.upper(ANIMALS[Y]), "y_true"), {}),
        (frame([f"p({name})" for name in ANIMALS], ANIMALS[Y], z=softmax(Z, axis=1)), {}),
        (frame(["z1", "z2", "z3"], Y + 1), {"sep": "\t"}),
        (frame(["z1", "z2", "z3"], Y.astype(float)), {}),
        (frame(None, Y), {}),
        (frame(None, Y), {"header": False, "index": False}),
        (
            frame(ANIMALS, Y).assign(pred=Z.argmax(1), confidence=0.5, file=[f"{k}.png" for k in range(30)]),
            {},
        ),
    ],
)
def test_a_table_as_people_save_it(tmp_path, table, options):
    table.to_csv(tmp_path / "outputs.csv", **options)
    assert_is_the_model(read_logits(tmp_path / "outputs.csv").logits)


class Tensor:
    """What is used of a PyTorch tensor that needs a gradient. It cannot be turned into an array as it is."""

    def __init__(self, values):
        self.values = values

    def __array__(self, *_, **__):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad")

    def detach(self):
        return self

    cpu = double = detach

    def is_floating_point(self):
        return self.values.dtype.kind == "f"

    def numpy(self):
        return self.values


@pytest.mark.parametrize(
    ("logits", "labels"),
    [
        (Z.tolist(), Y.tolist()),
        (Tensor(Z), Tensor(Y)),
        (Z, np.eye(3)[Y]),
        (Z, Y[:, None]),
        (Z, np.array(["a", "b", "c"])[Y]),
        (pd.DataFrame(Z, columns=ANIMALS), pd.Series(ANIMALS[Y], dtype="category")),
        (softmax(Z, axis=1).astype(np.float32), Y),
    ],
)
def test_arrays_frames_and_tensors(logits, labels):
    assert_is_the_model(logits_from_arrays(logits, labels).logits)


def test_every_guess_has_a_note():
    assert logits_from_arrays(Z, Y).notes == ()
    assert "probabilities" in logits_from_arrays(softmax(Z, axis=1).round(2), Y).notes[0]
    assert "order: 'cat', 'dog', 'hen'" in logits_from_arrays(Z, ANIMALS[Y]).notes[0]
    assert "that of 'spam'" in logits_from_arrays(Z[:, 0], np.where(Y, "spam", "ham")).notes[0]
    assert "no row has them as its label: '0'." in logits_from_arrays(Z, np.maximum(Y, 1)).notes[0]


def test_one_column_from_0_to_1_is_the_probability_of_class_1():
    p = np.linspace(0, 1, 30)
    logits, [note] = logits_from_arrays(p, Y > 0)
    z, _ = logits.rows(slice(None))
    np.testing.assert_allclose(softmax(z, axis=1), np.column_stack([1 - p, p]), atol=1e-15)
    assert "binary model's probability" in note


@pytest.mark.parametrize("shift", [-0.01, 0.01])
def test_one_column_that_goes_past_0_or_1_is_the_logit_of_class_1(shift):
    given = np.linspace(0, 1, 30) + shift
    logits, [note] = logits_from_arrays(given, Y > 0)
    assert logits.rows(slice(None))[0].tolist() == [[0, logit] for logit in given]
    assert "binary model's logit" in note


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (frame(ANIMALS, Y).to_csv(), []),
        (frame(ANIMALS, Y).assign(loss=0.5).to_csv(), ["These columns are not used: 'loss'."]),
        (
            frame(None, Y).assign(time=[f"{k}.5 s" for k in range(30)]).to_csv(header=False),
            ["These columns are not used: column 5."],
        ),
        ("Outputs\n" + frame(ANIMALS, Y).to_csv(), ["Lines left out above the table (1): 1."]),
        (
            frame(ANIMALS, Y).to_csv(float_format=lambda z: f"({-z})" if z < 0 else str(z)),
            [f"Values such as '({-Z[Z[:, 0] < 0, 0][0]})' in 'dog' were read as negative numbers."],
        ),
        (
            frame(["ñu", "cat", "hen"], Y).to_csv(),
            ["The encoding cp1252 is a guess: if the names look garbled, choose another."],
        ),
    ],
    ids=range(6),
)
def test_what_a_table_s_reading_left_out_or_assumed_has_a_note(tmp_path, text, notes):
    (tmp_path / "outputs.csv").write_bytes(text.encode("cp1252"))
    reading = read_logits(tmp_path / "outputs.csv")
    assert_is_the_model(reading.logits)
    assert list(reading.notes) == notes


@pytest.mark.parametrize(
    ("logits", "labels", "cause"),
    [
        (Z[:19], Y[:19], "there are 19, and at least 20"),
        (Z.T, Y, "3 rows of logits but 30 labels"),
        (Z, np.where(Y == 2, 7, Y), "The label '7' fits none of the 3 columns"),
        (Z, Y - 0.5, "fits none"),
        (pd.DataFrame(Z, columns=ANIMALS), np.where(Y, "cat", "cow"), "The label 'cow' fits none"),
        (Z[:, 0], Y, "must be 0 and 1"),
        (np.where(Z[4, 1] == Z, np.nan, Z), Y, "row 4, column 1"),
        (Z, np.where(Y == 2, np.nan, Y), "labels has a missing value"),
        (np.where(Z[4, 1] == Z, np.inf, Z), Y, "A logit must be"),
        (np.full((30, 3), -np.inf), Y, "Every logit is -inf"),
        (np.zeros((30, 1001)), Y, "limit is 1,000 classes"),
        (np.broadcast_to(0.0, (10_001, 1000)), np.zeros(10_001), "limit is 10,000,000"),
        (np.zeros((30, 3, 2)), Y, "shape"),
    ],
)
def test_a_refusal_names_its_cause(logits, labels, cause):
    with pytest.raises(InputError, match=cause):
        explorer.show_logits(logits, labels)


def test_a_gap_in_a_table_is_refused_by_its_line(tmp_path):
    path = tmp_path / "outputs.csv"
    frame(ANIMALS, Y, z=np.where(Z[4, 1] == Z, np.nan, Z)).to_csv(path, na_rep="nan")
    with pytest.raises(InputError, match="Line 6 has 'nan' in 'cat'"):
        read_logits(path)
    pd.DataFrame(Z).to_csv(path)
    with pytest.raises(InputError, match="No column holds the true labels"):
        read_logits(path)


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a pickle was loaded",)


def test_an_npz_is_read_unless_it_is_pickled_misnamed_damaged_or_too_large(tmp_path):
    path = tmp_path / "outputs.npz"
    np.savez_compressed(path, logits=Z, labels=Y, other=np.array([Trap()]))
    assert_is_the_model(read_logits(path).logits)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="damaged"):
        read_logits(path)
    np.savez(path, logits=Z, labels=np.array([Trap()] * 30))
    with pytest.raises(InputError, match="labels is a pickled array"):
        read_logits(path)
    np.savez(path, Z, Y)
    with pytest.raises(InputError, match="has: 'arr_0', 'arr_1'"):
        read_logits(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("labels.npy", "")
        with archive.open("logits.npy", "w") as file:
            header = {"descr": "<f4", "fortran_order": False, "shape": (50_000, 1000)}
            np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(InputError, match="50,000,000 logits"):
        read_logits(path)


def test_only_telling_names_make_a_table_look_like_logits():
    def looks_so(table):
        return looks_like_logits(find_table(text_cells(table.to_csv())))

    assert looks_so(frame(ANIMALS, ANIMALS[Y]))
    assert looks_so(frame(["logit0", "logit1", "logit2"], Y))
    assert not looks_so(frame(None, Y))
    assert not looks_so(frame(["x1", "x2", "x3"], Y + 1))
    assert not looks_like_logits(find_table(read_cells(ASSETS / "data" / "iris.csv")))


@pytest.mark.parametrize("rows", [30, 400_000])
def test_a_file_keeps_them_exactly(rows):
    z = np.random.default_rng(1).normal(size=(rows, 3))
    z[0, 0] = -np.inf
    logits = logits_from_arrays(z, np.arange(rows) % 3).logits
    content = to_bytes(Document(with_model_logits(opening_scene(), logits)))
    assert own_logits(from_bytes(content).scene.states) == logits
    # At this rate, ten million fit within the limit on a file.
    assert rows == 30 or len(content) < 4.55 * z.size + 1.4 * rows


def test_the_command_line_refuses_bad_logits_before_it_draws(tmp_path, capsys):
    np.savez(tmp_path / "few.npz", logits=Z[:5], labels=Y[:5])
    assert main(["render", "--logits", str(tmp_path / "few.npz"), "--out", str(tmp_path / "out.png")]) == 2
    assert main(["--logits", str(tmp_path / "few.npz")]) == 2
    assert capsys.readouterr().err.count("Too few rows") == 2


@pytest.mark.parametrize(
    "text",
    [
        "tensor([[ 2.0000, -1.5000],\n        [ 0.0000,  1.0000e+02]], grad_fn=<AddmmBackward0>)",
        "array([[  2. ,  -1.5],\n       [  0. , 100. ]], dtype=float32)",
        "[[  2.   -1.5]\n [  0.  100. ]]",
        "<tf.Tensor: shape=(2, 2), dtype=float32, numpy=\narray([[2,-1.5],[0,100]], dtype=float32)>",
    ],
)
def test_a_printed_matrix(text):
    assert parse_printed_rows(text) == [[2, -1.5], [0, 100]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[[1, 2], ..., [3, 4]]", "left out"), ("[[1, 2], [3]]", "same length"), ("[[[1], [2]]]", "dimensions")],
)
def test_a_printed_matrix_that_is_not_whole_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_printed_rows(text)


def test_a_column_named_label_holds_the_labels_even_if_none_repeats(tmp_path):
    names = [f"bird {letter}" for letter in "abcdefghijklmnopqrst"]
    path = tmp_path / "birds.csv"
    frame(names, names, z=2.5 * np.eye(20)).to_csv(path, index=False)
    assert read_logits(path).logits.labels.values.tolist() == list(range(20))


def test_a_probability_of_0_becomes_a_logit_of_minus_infinity_without_a_warning():
    with np.errstate(divide="raise"):
        logits = logits_from_arrays(np.eye(3)[Y], Y).logits
    assert logits.logits.values.tolist() == np.where(np.eye(3)[Y], 0, -np.inf).tolist()


@pytest.mark.parametrize(
    ("z", "limit", "is_rounded"), [(Z, 90, False), (Z, 89, True), (Z.astype(np.float32), 89, False)]
)
def test_a_note_says_when_very_many_logits_lose_digits(monkeypatch, z, limit, is_rounded):
    monkeypatch.setattr("explorer.data.logits.arrays._MOST_IN_FLOAT64", limit)
    logits, notes = logits_from_arrays(z, Y)
    assert np.array_equal(logits.logits.values, z) is not is_rounded
    assert ("kept in float32" in " ".join(notes)) is is_rounded


def test_the_label_s_column_can_be_chosen_and_no_note_displaces_another():
    text = frame(ANIMALS, (Y + 1) % 3, z=softmax(Z, axis=1)).assign(mine=Y).to_csv(index=False)
    logits, [probabilities, unused] = logits_from_table(find_table(text_cells(text)), label_index=4)
    assert_is_the_model(logits)
    assert "probabilities" in probabilities
    assert unused == "These columns are not used: 'label'."


def test_a_row_with_no_label_is_refused_by_its_line():
    text = frame(ANIMALS, ["NA", *ANIMALS[Y[1:]]]).to_csv()
    with pytest.raises(InputError, match="Line 2 has no label"):
        logits_from_table(find_table(text_cells(text)))


def test_rows_that_add_up_to_100_are_probabilities_in_percent():
    a = softmax(Z, axis=1)
    logits, [note] = logits_from_arrays(100 * a, Y)
    np.testing.assert_allclose(softmax(logits.logits.values, axis=1), a)
    assert "in percent" in note
