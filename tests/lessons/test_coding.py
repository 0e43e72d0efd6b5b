"""The exercise of writing the digit reader, done rightly, not at all, and with the usual mistakes."""

import json
import re
import runpy
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from explorer.lessons.coding import exercise_files, save_exercise
from explorer.messages import InputError
from explorer.resources import ASSETS
from explorer.text import LANGUAGES
from explorer.topics.digits.state import untrained

WORDS = {code: tomllib.loads((ASSETS / "notebook" / f"{code}.toml").read_text("utf-8")) for code in LANGUAGES}


def code_cells(content):
    return {
        cell["id"]: cell["source"] for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"
    }


FILES = exercise_files("en")
BLANK = code_cells(FILES["digit_reader.ipynb"])
SOLVED = code_cells(FILES["solution.ipynb"])


def functions_of(cell):
    return re.findall(r"^def .*\n(?:(?: .*)?\n)+", cell + "\n", re.MULTILINE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_exercise(tmp_path_factory.mktemp("exercise"), "en")


@pytest.fixture
def hand_in(folder, monkeypatch):
    """Checks the functions of a cell, among the solution's other functions. Returns the complaint, if any."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    checks = runpy.run_path(str(folder / "checks.py"))

    def complaint(cell):
        student = {"np": np}
        for each in (*SOLVED.values(), cell):
            exec("\n".join(functions_of(each)), student)
        try:
            for name in re.findall(r"^checks\.(\w+)\(\1\)$", cell, re.MULTILINE):
                checks[name](student[name])
        except checks["NotYet"] as error:
            return str(error)
        return ""

    return complaint


def run(folder, name):
    command = [sys.executable, "-X", "utf8", name]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=100)


def test_the_solution_passes_every_check_and_reads_as_well_as_the_apps_network(folder):
    result = run(folder, "solution.py")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("Right: ") == 12
    assert "You have written the digit reader." in result.stdout
    linear, hidden = map(float, re.findall(r"Test accuracy: ([\d.]+)%", result.stdout))
    with np.load(ASSETS / "data" / "digits-trained.npz") as stored:
        assert hidden == pytest.approx(100 * stored["history"][-1, -1], abs=1.5)
    assert 75 < linear < hidden - 5


def test_the_reader_has_the_settings_of_the_digits_page():
    page = untrained()
    settings = page.settings
    assert (settings.activation, settings.optimizer) == ("relu", "adam")
    assert (
        f"train(units={settings.hidden[0]}, epochs={page.epoch_limit}, size={settings.batch_size}, "
        f"rate={settings.learning_rate}, l2={settings.l2})"
    ) in SOLVED["train"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_blank_script_stops_at_the_first_step_with_no_traceback(tmp_path, language):
    result = run(save_exercise(tmp_path, language), "digit_reader.py")
    messages = WORDS[language]["messages"]
    assert result.returncode == 1
    assert result.stderr.strip() == messages["not_yet"].format(function="softmax", reason=messages["blank"])


@pytest.mark.parametrize("step", [step for step in BLANK if "= ..." in BLANK[step]])
def test_a_step_with_any_blank_left_asks_for_it(hand_in, step):
    assert hand_in(SOLVED[step]) == ""
    assert "Replace each ..." in hand_in(BLANK[step])
    for blank, solved in zip(BLANK[step].splitlines(), SOLVED[step].splitlines(), strict=True):
        if blank != solved:
            assert "Replace each ..." in hand_in(SOLVED[step].replace(solved, blank)), blank


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("new_network", "What do they start as?"),
        ("mini_batches", "do not have their own targets"),
        ("probabilities", "What does forward return?"),
    ],
)
def test_a_planted_bug_is_caught_until_it_is_mended(hand_in, step, advice):
    assert advice in hand_in(BLANK[step])
    assert hand_in(SOLVED[step]) == ""


def test_the_planted_bugs_have_the_symptoms_that_the_text_says(folder, monkeypatch):
    monkeypatch.chdir(folder)

    def trained_with(bug):
        student = {}
        exec(SOLVED["intro"].replace("import checks", ""), student)
        for cell in (*SOLVED.values(), BLANK[bug]):
            exec("\n".join(functions_of(cell)), student)
        student["Y_train"] = student["one_hot"](student["labels_train"])
        A = student["probabilities"](student["train"](epochs=2), student["X_test"])
        labels = student["labels_test"]
        return A, student["cost"](A, student["one_hot"](labels)), student["accuracy"](A, labels)

    A, cost, _ = trained_with("new_network")
    assert cost == pytest.approx(2.3, abs=0.01) and len(set(A.argmax(axis=0))) == 1
    assert trained_with("mini_batches")[2] < 0.2
    A, _, accuracy = trained_with("probabilities")
    assert accuracy > 0.75 and 0.22 < A.max() < 0.232


# The step, a piece of its solution, what a student writes in its place, and what they should be told.
MISTAKES = [
    ("softmax", "axis=0", "axis=1", "Your rows add up to 1"),
    ("softmax", "sum(axis=0, keepdims=True)", "sum()", "The whole matrix"),
    ("softmax", "sum(axis=0, keepdims=True)", "sum(axis=1)", "Check the axis"),
    ("softmax", " - Z.max(axis=0, keepdims=True)", "", "overflows near 1000"),
    ("softmax", "Z.max(axis=0, keepdims=True)", "Z.max()", "its own largest logit"),
    ("softmax", "Z.max(axis=0", "Z.max(axis=1", "its own largest logit"),
    (
        "softmax",
        "shifted = Z - Z.max(axis=0, keepdims=True)",
        "Z -= Z.max(0); shifted = Z",
        "changes an array",
    ),
    ("softmax", " / exponentials.sum(axis=0, keepdims=True)", "", "Divide each"),
    ("softmax", "np.exp", "exp", "NameError"),
    ("softmax", "return A", "print(A)", "Keep the return line"),
    ("cost", "-(Y", "(Y", "minus sign"),
    ("cost", " / m", "", "divide by m"),
    ("cost", "shape[1]", "shape[0]", "number of columns"),
    ("cost", "losses.sum() / m", "-np.mean(Y * np.log(A))", "over the classes too"),
    ("cost", "np.log", "np.log10", "natural logarithm"),
    ("linear_gradients", "A - Y", "Y - A", "a − y, and not y − a"),
    ("linear_gradients", "X.T / m", "X.T", "dW is m times too large"),
    ("linear_gradients", "True) / m", "True)", "db is m times too large"),
    ("linear_gradients", "delta.sum", "delta.mean", "divided by m twice"),
    ("linear_gradients", "X.T", "X", "transpose (.T)"),
    ("linear_gradients", "delta @ X.T", "X @ delta.T", "It is transposed"),
    ("linear_gradients", "delta @ X.T", "delta * X.T", "@ in place of *"),
    ("linear_gradients", ", keepdims=True", "", "Use keepdims=True"),
    ("linear_gradients", "axis=1", "axis=0", "with axis=1"),
    ("linear_gradients", "softmax(W @ X + b)", "W @ X + b", "Apply softmax first"),
    ("linear_gradients", "X + b", "X", "bias is missing"),
    ("finite_differences", "(2 * epsilon)", "epsilon", "2ε apart"),
    ("finite_differences", "(2 * epsilon)", "2 * epsilon", "with those brackets"),
    ("finite_differences", "f(W - step)) / (2 * epsilon)", "f(W)) / epsilon", "one side only"),
    ("descend", "W - rate", "W + rate", "uphill"),
    ("descend", "rate * db", "db", "new_b ignores the learning rate"),
    ("descend", "argmax(axis=0)", "argmax(axis=1)", "a class for each column"),
    ("descend", "argmax(axis=0)", "max(axis=0)", "Use argmax"),
    ("forward", "np.maximum(0, S)", "S", "Without the ReLU"),
    ("forward", "W2 @ H", "W2 @ S", "It should read H"),
    ("forward", "softmax(Z)", "Z", "A holds the logits"),
    ("backward", " * (H > 0)", "", "mask is missing"),
    ("backward", "(H > 0)", "(H >= 0)", "H >= 0"),
    ("backward", "(H > 0)", "H", "1 or 0"),
    ("backward", "W2.T", "W2", "transpose (.T)"),
    ("backward", "A - Y", "Y - A", "wrong sign"),
    ("backward", "X.T / m", "X.T", "dW1 is m times too large"),
    (
        "new_network",
        "rng.normal(0, np.sqrt(2 / inputs), (units, inputs))",
        "np.ones((64, 196))",
        "same weights",
    ),
    ("new_network", "np.sqrt(2 / inputs)", "1", "its size is off"),
    ("mini_batches", "order[start : start + size]", "start : start + size", "no longer shuffled"),
    ("train", "dW1 + l2", "dW1 - l2", "make the weights grow"),
    ("train", "l2 * W2", "2 * l2 * W2", "The 1/2 cancels"),
]


@pytest.mark.parametrize(("step", "right", "wrong", "advice"), MISTAKES)
def test_a_usual_mistake_is_named(hand_in, step, right, wrong, advice):
    assert right in SOLVED[step]
    assert advice in hand_in(SOLVED[step].replace(right, wrong))


def test_another_right_answer_passes(hand_in):
    assert hand_in(SOLVED["softmax"].replace("Z.max(axis=0, keepdims=True)", "np.max(Z[...], 0)")) == ""
    assert hand_in(SOLVED["backward"].replace("(H > 0)", "np.sign(H)")) == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notebook_and_the_script_hold_the_same_steps_in_each_language(language):
    files = exercise_files(language)
    for stem, code in (("digit_reader", BLANK), ("solution", SOLVED)):
        script = files[f"{stem}.py"].decode()
        assert code_cells(files[f"{stem}.ipynb"]) == code
        assert all(cell in script for cell in code.values())
        assert "# blank" not in script and "# bug" not in script
        assert set(re.findall(r"^import (\w+)", script, re.MULTILINE)) == {"checks", "numpy"}
        assert all(text.splitlines()[0] in script for text in WORDS[language]["steps"].values())
    assert b"LeCun" in files["CREDITS.txt"] and b"Alpaydin" in files["CREDITS.txt"]


def test_every_language_has_every_message_with_the_same_fields():
    def fields(code):
        parse = string.Formatter().parse
        return {
            key: {name for _, name, _, _ in parse(text) if name}
            for key, text in WORDS[code]["messages"].items()
        }

    assert fields("es") == fields("zh") == fields("en")


def test_saving_again_leaves_the_students_work_alone(tmp_path):
    first = save_exercise(tmp_path, "en")
    (first / "digit_reader.py").write_text("my work")
    (tmp_path / "digit-reader-2").write_text("a file in the way")
    assert save_exercise(tmp_path, "es").name == "digit-reader-3"
    assert (first / "digit_reader.py").read_text() == "my work"


def test_a_full_disk_is_named_and_leaves_no_half_of_the_exercise(tmp_path, monkeypatch):
    def refuse(path, content):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(InputError, match="No space left"):
        save_exercise(tmp_path, "en")
    assert list(tmp_path.iterdir()) == []
