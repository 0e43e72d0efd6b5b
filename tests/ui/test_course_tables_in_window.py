import runpy
import sys
from types import SimpleNamespace

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import explorer
from explorer.ui.files.table_preview import TablePreview
from explorer.ui.files.table_request import Request
from tests.data.boats import CODES, POINTS, table
from tests.ui.test_files_in_window import preview_of


def opened(start, tmp_path, content):
    """As from the command line, where a table that reads well is taken at once."""
    user = start()
    (tmp_path / "boats.txt").write_bytes(content)
    user.window.files.preview(Request(tmp_path / "boats.txt"), unasked=True)
    user.wait(lambda: all(each.notes.text() != "Reading…" for each in user.visible(TablePreview)))
    return user


def used(user):
    preview_of(user)
    user.click("Use these points")
    return user.scene.experiment.data.dataset


def test_a_label_in_doubt_shows_the_preview(start, tmp_path):
    assert opened(start, tmp_path, table("{x},{y},{code}")).scene.page == "boundaries"
    content = table("{sank},{x},{y},{hull},{code}", "Sank,beam,draught,hull,dock", sank="001")
    user = opened(start, tmp_path, content)
    assert "'dock' is chosen, but it could be 'Sank' or 'hull'" in user.read("label-question")
    QTest.keyClick(user.find("Label"), Qt.Key.Key_Home)
    assert not preview_of(user).label_question.isVisible()
    dataset = used(user)
    assert (dataset.class_names, dataset.points.tolist()) == (("0", "1"), POINTS)


def test_a_guessed_encoding_shows_the_preview_where_another_can_be_chosen(start, tmp_path):
    content = table("{x},{y},{kind}", "長度,寬度,品種", kind=["甲類", "乙類"])
    assert not opened(start, tmp_path, content).visible(TablePreview)
    user = opened(start, tmp_path, content.decode().encode("big5"))
    assert "If they look garbled" in user.read("encoding-question")
    QTest.keyClicks(user.find("Encoding"), "T")
    assert not preview_of(user).encoding_question.isVisible()
    assert used(user).class_names == ("乙類", "甲類")


def test_the_label_of_a_table_of_text_can_be_changed(start, tmp_path):
    user = opened(start, tmp_path, table("{name},{hull},{sail}", "boat,hull,sail", sail="abc"))
    QTest.keyClick(user.find("Label"), Qt.Key.Key_Home)
    dataset = used(user)
    assert dataset.class_names == ("punt", "skiff", "yawl")
    assert dataset.axis_names == ("hull = oak", "hull = red pine", "sail = a", "sail = b", "sail = c")
    user.train(5)


def test_another_label_can_be_chosen_when_the_guess_leaves_too_few_numbers(start, tmp_path):
    user = opened(start, tmp_path, table("{hull},{x},{code}", "hull,beam,masts"))
    assert "it could be 'hull'" in user.read("label-question")
    QTest.keyClick(user.find("Label"), Qt.Key.Key_Home)
    assert used(user).axis_names == ("beam", "masts")


def test_a_text_feature_is_one_click_away(start, tmp_path):
    user = opened(start, tmp_path, table("{hull},{x},{name}", "hull,beam,class"))
    assert "Press “Use the columns that there are”" in preview_of(user).notes.text()
    user.click("Use the columns that there are")
    assert preview_of(user).features.list.item(0).text() == "hull (one-hot)"
    assert used(user).axis_names == ("hull = oak", "hull = red pine", "beam")
    user.train(5)


def test_so_are_the_nine_largest_classes(start, tmp_path):
    user = opened(start, tmp_path, table("{x},{y},boat {k}", "beam,draught,name"))
    assert "Tick “Keep the nine largest" in preview_of(user).notes.text()
    user.click(preview_of(user).group, QPoint(8, 10))
    assert len(used(user).class_names) == 10


def test_the_separator_can_be_chosen(start, tmp_path):
    user = opened(start, tmp_path, table("{x}:{y}:{name}"))
    QTest.keyClick(user.find("Separator"), Qt.Key.Key_End)
    assert used(user).points.tolist() == POINTS


def test_the_exported_training_script_prints_the_windows_loss(start, tmp_path, capsys):
    user = start("boundaries")
    user.train(20)
    user.answers = [tmp_path / "train.py"]
    user.choose("File", "Export", "Training script", "In plain numpy…")
    assert user.read("notice") == "Saved as train.py."
    runpy.run_path(tmp_path / "train.py", run_name="__main__")
    printed = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(user.scene.experiment.history.values[-1, 1:5], abs=1e-6)


def test_show_takes_a_frame_and_returns_at_once_after_gui_qt(start, monkeypatch):
    shell = SimpleNamespace(active_eventloop="qt6")
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    explorer.show(pd.DataFrame(POINTS, columns=["length", "width"]).assign(area=range(12)), CODES)
    window = sys.modules["explorer.ui.shell.application"]._open_windows[-1]
    assert window.isVisible() and window.store.scene.experiment.data.dataset.axis_names == (
        "length",
        "width",
        "area",
    )
    window.close()
