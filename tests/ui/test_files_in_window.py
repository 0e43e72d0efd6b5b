import re
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QPixmap, QPixmapCache
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.cli import main
from explorer.lessons.library import open_lesson
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.files.table_preview import TablePreview

TABLE = "a;b;c;label\n1,5;2;7;<b>x</b>\n2,5;4;8;R&D\n3,5;1;5;r&d\n4,5;;6;R&D\n"
BUTTON = QMessageBox.StandardButton


def preview_of(user):
    preview = user.visible(TablePreview)[0]
    user.wait(lambda: preview.notes.text() != "Reading…")
    return preview


def test_save_modify_and_open(start, tmp_path):
    user, path = start("boundaries"), tmp_path / "work.softmax"
    user.train(30)
    accuracy, epoch = user.read("accuracy-hidden"), user.read("epoch")
    assert user.window.isWindowModified()
    user.answers = [tmp_path / "work"]
    user.press("Ctrl+S")
    user.focus()
    assert (path.exists(), user.window.isWindowModified()) == (True, False)
    user.click("Reset")
    user.answers = [BUTTON.Cancel]
    assert not user.window.close()
    user.answers = [BUTTON.Discard]
    user.choose("File", "Open recent", "work.softmax")
    assert (user.read("accuracy-hidden"), user.read("epoch")) == (accuracy, epoch)


def test_failures_leave_the_work_and_the_old_file_whole(start, tmp_path):
    resource = pytest.importorskip("resource")
    user, path = start(), tmp_path / "work.softmax"
    path.write_text("damaged")
    user.type("typed-0", "7")
    user.answers = [path]
    user.press("Ctrl+O")
    assert ("damaged" in user.read("notice"), user.read("typed-0")) == (True, "7.00")
    # A limit on file size fails a write part of the way through, as a full disk does.
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        assert not user.window.workspace.save_to(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ("Cannot write" in user.read("notice"), path.read_text()) == (True, "damaged")
    assert user.window.isWindowModified()


def test_autosaved_work_comes_back_but_not_from_a_live_window(start, tmp_path):
    first = start()
    first.type("typed-0", "7")
    first.wait(lambda: list(tmp_path.glob("data/autosave-*.softmax")))
    second = start()
    second.window.workspace.recover()
    assert second.read("typed-0") == "2.00"
    (tmp_path / "data" / "autosave-killed.softmax").write_bytes(
        next(tmp_path.glob("data/autosave-*.softmax")).read_bytes()
    )
    second.window.workspace.recover()
    assert (second.read("typed-0"), second.window.isWindowModified()) == ("7.00", True)


def test_play_with_the_sliders_is_set_aside_without_a_question(start):
    user = start()
    user.type("typed-0", "7")
    user.press("Ctrl+N")
    assert user.read("typed-0") == "2.00"
    user.choose("File", "Open recent", "Previous work")
    assert user.read("typed-0") == "7.00"


def test_a_pasted_table_is_previewed_and_its_columns_can_change(start):
    user = start("boundaries")
    user.paste(TABLE)
    preview = preview_of(user)
    assert re.search(r"y is 'b'.*merged.*skipped.*: 5", preview.notes.text())
    assert user.table("Classes") == {"Classes": ["<b>x</b>", "R&D"], "Points": ["1", "2"]}
    QTest.keyClick(preview.y_box.box, Qt.Key.Key_Down)
    user.click(preview.keep_case, preview.keep_case.rect().topLeft() + QPointF(8, 10).toPoint())
    preview_of(user)
    user.click("Use these points")
    dataset = user.scene[EXPERIMENT].data.dataset
    assert (dataset.axis_names, dataset.class_names) == (("a", "c"), ("<b>x</b>", "R&D", "r&d"))
    assert "y is 'c'" in user.read("footnote")


def test_a_preview_leaves_no_pictures_in_qt_s_cache(start):
    user = start("boundaries")
    user.paste(TABLE)
    preview_of(user)
    assert QPixmapCache.insert("drop-down list", QPixmap(8, 8))
    user.click("Use these points")
    assert not QPixmapCache.find("drop-down list", QPixmap())


def test_a_dropped_table_that_cannot_be_read_says_why(start, tmp_path):
    user, data = start(), QMimeData()
    (tmp_path / "one.csv").write_text("x,y,label\n1.5,2,a\n3,4.5,a\n")
    data.setUrls([QUrl.fromLocalFile(tmp_path / "one.csv")])
    user.window.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        )
    )
    preview = preview_of(user)
    assert ("only one class" in preview.notes.text(), preview.use.isEnabled()) == (True, False)
    user.click("Cancel")


def test_figures_are_white_vectors_with_real_text(start, tmp_path):
    user = start("boundaries")
    user.paste(TABLE)
    preview_of(user)
    user.click("Use these points")
    user.focus()
    user.press("Ctrl+D")
    for name in ("page.svg", "page.png"):
        user.answers = [tmp_path / name]
        user.press("Ctrl+E")
        user.focus()
    svg = ElementTree.parse(tmp_path / "page.svg")
    texts = [element.text for element in svg.findall(".//{*}text")]
    assert ("<b>x</b>" in texts, "Reset" in texts) == (True, False)
    assert len(svg.findall(".//{*}image")) == 2, "only the two shaded regions are pictures"
    image = QImage(str(tmp_path / "page.png"))
    assert (image.width(), image.pixelColor(2, 2).name()) == (2560, "#ffffff")
    user.window.files.copy_figure("hidden")
    assert 0.6 < QApplication.clipboard().image().width() / QApplication.clipboard().image().height() < 1


def test_a_deck_has_a_title_page_and_one_for_each_scene_with_no_answers(start, tmp_path):
    assert main(["render", "lab", "--lang", "en", "--out", str(tmp_path / "lab.pdf")]) == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "lab.pdf").pages]
    assert len(pages) == 1 + len(open_lesson("lab").scenes)
    assert "?" in pages[2] and "exponentials" not in pages[2] and "<" not in pages[2]
