"""A lecturer's notes in the window, while they are being edited in another program."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.cli import main
from explorer.lessons.library import open_lesson
from explorer.messages import InputError
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.files.figures import Figure
from explorer.ui.files.shelf import shelved_work
from explorer.ui.lessons.scene_text import SceneText
from explorer.ui.style.language import Language
from explorer.ui.widgets.pictures import decoded
from tests.lessons.test_notes import SENTENCE, png
from tests.lessons.test_own_data import marks_in, with_logits

NOTES = """## One
First words.

## Two
```explorer
cards: [scores]
logits: {cat: 2, dog: 1}
```
Second words.

```question
ask: What is the loss?
find: loss
```
"""


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    return tmp_path / "notes.md"


def save_elsewhere(user, path, text):
    """As most editors do: write another file, and put it in this one's place."""
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)
    for _ in range(3):
        user.elapse(0.3)


def test_saving_the_notes_reloads_them_at_the_same_scene_with_the_answers(launch, notes):
    user = launch(notes)
    user.press("PgDown")
    user.window.store.answer("0.313", None)
    for words in ("Better words.", "The best words."):
        save_elsewhere(user, notes, "## New\n" + NOTES.replace("Second words.", words))
        assert (user.read("scene-title"), user.hears("scene-text")) == ("Two", words)
    assert user.document.is_solved and not user.window.isWindowModified()
    assert user.window.windowTitle().startswith("notes.md")

    user.leave()
    again = launch(notes)
    assert user.consents == 0 and again.read("scene-title") == "Two" and again.document.is_solved


def test_an_error_leaves_the_last_good_version_and_is_shown_until_it_is_mended(launch, notes, capsys):
    user = launch(notes)
    save_elsewhere(user, notes, NOTES.replace("cards:", "crads:").replace("First", "Changed"))
    user.elapse(60)
    assert "notes.md, line 6" in user.read("notes-problem") and "'cards'" in user.read("notes-problem")
    assert user.hears("scene-text") == "First words."
    assert main(["render", str(notes), "--out", str(notes.with_suffix(".pdf"))]) == 2
    assert "notes.md, line 6" in capsys.readouterr().err

    save_elsewhere(user, notes, NOTES)
    assert "notes-problem" not in [widget.objectName() for widget in user.visible()]


def test_edits_in_the_window_are_not_lost_and_never_go_into_the_notes(launch, notes):
    user = launch(notes)
    user.press("Ctrl+M")
    save_elsewhere(user, notes, "## Only\nWords.")
    assert len(user.document.scenes) == 3 and "notes.md has changed" in user.read("notes-problem")

    user.answers = [notes, QMessageBox.StandardButton.Yes]
    user.press("Ctrl+S")
    assert len(open_lesson(notes.with_name("notes.md.softmax")).scenes) == 3
    assert notes.read_text() == "## Only\nWords."


def test_a_new_version_that_has_waited_comes_once_the_edits_are_undone(launch, notes):
    user = launch(notes)
    user.press("Ctrl+M")
    save_elsewhere(user, notes, "## Only\nWords.")
    user.window.store.undo()
    user.elapse(0.3)
    assert [scene.title for scene in user.document.scenes] == ["Only"]


def test_a_student_keeps_their_own_numbers_when_a_test_is_reloaded(launch, notes):
    test = "---\ntest: true\n---\n" + NOTES
    notes.write_text(test)
    user = launch(notes)
    user.press("PgDown")
    own = user.scene[LOGITS]
    save_elsewhere(user, notes, test.replace("Second", "Other"))
    assert user.hears("scene-text") == "Other words." and not user.window.isWindowModified()
    assert user.scene[LOGITS] == own != user.document.lesson.scenes[1][LOGITS]


def test_what_is_on_screen_can_be_pasted_into_notes_and_the_notes_dropped(start, notes):
    user = start("softmax", "four-animals", view="table")
    logits = user.scene[LOGITS].values
    user.choose("Lessons", "For teachers", "Copy as Markdown")
    notes.write_text("## Pasted\n" + QApplication.clipboard().text(), "utf-8")
    user.press("Ctrl+2")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(notes)])
    keys = Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, keys)
    )
    user.settle()
    assert (user.read("scene-title"), user.scene.view, user.scene[LOGITS].values) == (
        "Pasted",
        "table",
        logits,
    )


def test_an_export_takes_its_pictures_along_and_never_replaces_the_open_notes(launch, notes, tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    notes.write_text("<!-- mine -->\n" + NOTES + "![](a.png)")
    (tmp_path / "out").mkdir()
    user = launch(notes)
    user.answers = [tmp_path / "out" / "copy"]
    user.choose("Lessons", "For teachers", "Export as Markdown…")
    assert open_lesson(tmp_path / "out" / "copy.md").lesson == user.document.lesson

    user.answers = [notes, QMessageBox.StandardButton.Yes]
    user.choose("Lessons", "For teachers", "Export as Markdown…")
    assert "never writes over" in user.read("notice") and notes.read_text().startswith("<!-- mine -->")


def test_render_marks_and_names_a_picture_that_it_does_not_read(qapp, notes, capsys):
    notes.write_text("## A\n![](https://example.org/a.png)")
    assert main(["render", str(notes), "--out", str(notes.with_suffix(".svg")), "--lang", "en"]) == 0
    assert "not read: https://example.org/a.png" in capsys.readouterr().err
    assert "example.org" in notes.with_suffix(".svg").read_text("utf-8")


def test_a_drawing_is_shown_without_the_files_that_it_refers_to(qapp, tmp_path):
    (tmp_path / "private.png").write_bytes(png(grey=99))
    (tmp_path / "private.css").write_text("rect { fill: blue }")
    drawing = f"""<?xml-stylesheet type="text/css" href="{tmp_path / "private.css"}"?>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
            width="20" height="10">
        <defs><rect id="box" width="10" height="10" fill="red"/></defs><use xlink:href="#box"/>
        <image x="10" width="10" height="10" xlink:href="{tmp_path / "private.png"}"/></svg>"""
    image = decoded(drawing.encode())
    assert image.pixelColor(image.width() // 4, 5).name() == "#ff0000"
    assert image.pixelColor(image.width() * 3 // 4, 5).alpha() == 0
    assert decoded(b"<svg").isNull() and decoded(b"<html/>").isNull()


LONG_SECTIONS = {
    "words": SENTENCE * 25,
    "chinese": "交叉熵损失是真实类别的概率的负对数。" * 50,
    "formulas": "So $\\frac{a}{b}$ gives\n\n$$\\frac{e^{z_k}}{\\sum_j e^{z_j}}$$\n\n" * 6,
    "list": f"1. {SENTENCE}\n   - A detail\n" * 9,
    "code": "```python\n" + "a = softmax(z)\n" * 20 + f"b = {'z + ' * 30}z\n" * 9 + "```",
    "table": "| Class | Why |\n|---|---|\n" + "| cat | $z_1$ |\n" * 9 + f"| dog | {SENTENCE * 2} |\n" * 5,
    "pictures": f"{SENTENCE * 2}\n\n![](a.png)\n\n" * 3,
}


@pytest.mark.parametrize("kind", LONG_SECTIONS)
def test_a_long_section_keeps_the_full_size_of_type_and_fills_its_scenes(qapp, notes, kind):
    notes.with_name("a.png").write_bytes(png(800, 600))
    notes.write_text(f"## A\n{LONG_SECTIONS[kind]}", "utf-8")
    slides = open_lesson(notes).slides()
    assert 2 <= len(slides) <= 4
    for slide in slides:
        with Figure(slide, Language("en"), presenting=True).widget() as stage:
            text = stage.findChild(SceneText)
            assert text.type_size == 30 and not any(block.faults for block in text.blocks)


def test_answers_follow_a_new_heading_and_then_the_file_when_it_moves(launch, notes):
    user = launch(notes)
    user.press("PgDown")
    user.window.store.answer("0.313", None)
    save_elsewhere(user, notes, NOTES.replace("## Two", "## Your turn"))
    assert user.read("scene-title") == "Your turn" and user.document.is_solved
    assert not user.window.isWindowModified()
    user.leave()
    again = launch(notes.rename(notes.with_name("week 1.md")))
    assert again.read("scene-title") == "Your turn" and again.document.is_solved


def test_another_lesson_that_is_saved_over_the_open_notes_gets_none_of_their_answers(launch, notes):
    user = launch(notes)
    user.press("PgDown")
    user.window.store.answer("0.313", None)
    save_elsewhere(user, notes, "## Weights\nOther words.\n\n## Steps\nMore of them.\n")
    assert not user.document.progress.submissions
    save_elsewhere(user, notes, NOTES)
    assert user.document.at(1).is_solved


def test_answers_that_cannot_be_kept_on_the_disk_outlast_a_new_version(launch, notes, monkeypatch):
    def fail(*_):
        raise InputError("No space left")

    monkeypatch.setattr("explorer.ui.files.progress_store.write_atomically", fail)
    user = launch(notes)
    user.press("PgDown")
    user.window.store.answer("0.313", None)
    save_elsewhere(user, notes, NOTES.replace("Second", "Better"))
    assert user.hears("scene-text") == "Better words." and user.document.is_solved


def test_logits_on_a_scene_that_the_new_version_lacks_are_set_aside(launch, notes):
    user = launch(notes)
    user.window.store.edit(lambda scene: with_logits(scene, 7.0))
    save_elsewhere(user, notes, "## Other\nOther words.\n")
    assert not user.scene.has_own_data
    assert user.window.workspace._shelf.is_safe()
    assert [marks_in(open_lesson(path)) for path in shelved_work()] == [{7.0}]
