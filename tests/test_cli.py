import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from explorer import __version__
from explorer.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture
def python(tmp_path):
    """A new process with no display."""

    def run(*arguments, **variables):
        kept = {
            k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        }
        environment = {**kept, "XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), **variables}
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=ROOT,
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def test_train_prints_the_same_json_each_time(capsys):
    outputs = []
    for _ in range(2):
        assert main(["train", "spiral", "--json", "--batch-size", "64", "--epochs", "200"]) == 0
        outputs.append(capsys.readouterr().out)
    result = json.loads(outputs[0])
    assert outputs[0] == outputs[1]
    assert (result["points"], result["classes"], result["skipped_lines"]) == (300, ["A", "B", "C"], [])
    assert list(result["hidden"]) == ["train_loss", "train_accuracy", "test_loss", "test_accuracy"]
    assert result["linear"]["test_accuracy"] < 0.65 < 0.9 < result["hidden"]["test_accuracy"]


def test_train_reads_a_table_and_reports_on_standard_error(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("a,b,label\n1.5,2,x\n2,,y\n5,6.5,y\n")
    assert main(["train", str(tmp_path / "t.csv"), "--json", "--test-fraction", "0", "--epochs", "5"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["skipped_lines"], json.loads(out)["linear"]["test_loss"]) == ([3], None)
    assert "the label is 'label'" in err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("train spirals", 2, "spirals"),
        ("train missing.csv", 2, "missing.csv"),
        ("train spiral --epoch 5", 2, "--epoch"),
        ("train spiral --hidden 500", 2, "128"),
        ("train iris --noise 1", 2, "noise"),
        ("train spiral --plot a.gif", 2, "a.gif"),
        ("train spiral --learning-rate 1000", 1, "diverged"),
        ("render --example nothing --out a.png", 2, "four-animals"),
        ("render --page loss --view sweep --out a.png", 2, "compare"),
        ("missing.softmax", 2, "missing.softmax"),
    ],
)
def test_failures_take_one_line(capsys, arguments, status, cause):
    assert main(arguments.split()) == status
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_the_api_does_not_load_qt(python):
    assert python("-c", "import sys, explorer; sys.exit('PySide6' in sys.modules)").returncode == 0
    assert __version__ in python("-m", "explorer", "--version").stdout


def test_the_first_page_loads_no_library_that_it_does_not_need(python, tmp_path):
    script = "import sys; from explorer.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = set(python("-c", script, "render", "--out", tmp_path / "first.png").stdout.split())
    assert "PySide6" in loaded
    assert not loaded & {"markdown_it", "ziamath", "numpy.ma", "tokenizers", "huggingface_hub", "bs4"}


def test_the_window_opens_without_loading_what_only_lessons_need(python):
    script = (
        "import sys; from explorer.lessons.library import opening_scene; "
        "from explorer.ui.shell.application import Document, Launch, QApplication, open_window; "
        "application = QApplication(['test', '-platform', 'offscreen']); "
        "window = open_window(Launch(Document(opening_scene()))); window.grab(); print(*sys.modules)"
    )
    loaded = set(python("-c", script).stdout.split())
    assert "explorer.ui.pages.softmax.bars" in loaded
    assert not loaded & {"explorer.notation.latex", "explorer.notation.expressions"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_no_display_gets_a_plain_message(python, variables):
    result = python("main.py", **variables)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "display" in result.stderr


def test_figures_need_no_display(python, tmp_path):
    assert (
        python(
            "main.py", "render", "--example", "four-animals", "--lang", "es", "--out", tmp_path / "a.svg"
        ).stderr
        == ""
    )
    assert ">gato<" in (tmp_path / "a.svg").read_text("utf-8")
    assert python("main.py", "train", "moons", "--epochs", "20", "--plot", tmp_path / "b.png").returncode == 0
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")


def test_render_draws_the_view_that_is_named(python, tmp_path):
    for arguments in (["--page", "softmax", "--view", "triangle"], ["--view", "triangle"]):
        assert python("main.py", "render", *arguments, "--out", tmp_path / "a.svg").returncode == 0
        assert ">all the rest<" in (tmp_path / "a.svg").read_text("utf-8")


MANY_FRAMES = """
import explorer
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

application, frames = QApplication([]), []
QMessageBox.exec = lambda box: QMessageBox.StandardButton.Discard

def start():
    window = next(w for w in application.topLevelWidgets() if w.isVisible())
    def count():
        frames.append(window.player.playing)
        if len(frames) == 300:
            QTimer.singleShot(0, window.close)
    window.player.changed.connect(count)
    window.player.play()

QTimer.singleShot(0, start)
data = explorer.make_dataset("spiral")
explorer.show(data.points, data.labels)
print(sum(frames[:300]))
"""


def test_hundreds_of_frames_then_closing_mid_training_exits_cleanly(python):
    result = python("-c", MANY_FRAMES, QT_QPA_PLATFORM="offscreen")
    assert (result.returncode, result.stdout.strip()) == (0, "300")
    assert "Traceback" not in result.stderr


def run_with(*arguments, stdout=subprocess.PIPE, **variables):
    command = [sys.executable, "-m", "explorer", *map(str, arguments)]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables, check=False
    )


def test_json_has_no_nan(tmp_path, capsys):
    rows = [f"{k}e-300,{k % 3}.5,{'ab'[k % 2]}\n" for k in range(8)]
    for place in range(8):
        (tmp_path / "far.csv").write_text("".join([*rows[:place], "1e100,1,a\n", *rows[place:]]))
        assert main(["train", str(tmp_path / "far.csv"), "--json", "--epochs", "2"]) == 0
    reports = [json.loads(line, parse_constant=pytest.fail) for line in capsys.readouterr().out.splitlines()]
    assert any(report["hidden"]["test_loss"] is None for report in reports)


@pytest.mark.parametrize("arguments", [["train", "xor", "--epochs", "1"], ["--help"]])
def test_a_closed_pipe_is_silent(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    errors = run_with(*arguments, stdout=writer).stderr
    os.close(writer)
    assert errors == b"" or (sys.platform == "win32" and errors.count(b"\n") == 1)


@pytest.mark.skipif(sys.platform != "linux", reason="there is no device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = run_with("train", "xor", "--epochs", "1", stdout=full)
    assert (result.returncode, result.stderr.rstrip()) == (2, b"softmax-explorer: No space left on device")


@pytest.mark.parametrize("start", [["train"], [], ["render", "--out"], ["train", "xor", "--plot"]])
@pytest.mark.parametrize("name", ["x" * 5000, "x" * 5000 + "/a.png"], ids=["file", "folder"])
def test_a_very_long_name_is_one_short_line(start, name, capsys):
    assert main([*start, name]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert len(line) < 1000


def test_a_console_without_chinese_shows_escapes(tmp_path):
    (tmp_path / "猫.csv").write_text("宽,高,类别\n1.5,2,猫\n3,4.5,狗\n", "utf-8")
    result = run_with("train", tmp_path / "猫.csv", "--epochs", "1", PYTHONIOENCODING="ascii")
    assert result.returncode == 0 and b"\\u5bbd" in result.stderr
