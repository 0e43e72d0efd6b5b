"""The commands that write a Moodle XML file, and say what it holds."""

import secrets
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QMessageBox, QSpinBox

from explorer.lessons.document import Practice
from explorer.lessons.lesson import Lesson
from explorer.lessons.practice import kinds, practising, problem
from explorer.limits import MAX_SCENES
from explorer.messages import InputError, Message
from explorer.ui.files.moodle.bank import as_xml
from explorer.ui.files.moodle.convert import Conversion, convert
from explorer.ui.files.waiting import waiting
from explorer.ui.files.writing import ask_where_to_save, write_atomically
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import column, padded, row
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace

_USUAL_COUNT = 30
_SEED_BITS = 32
# A message box lists so many exercises that were left out. With more, the list is under its details.
_MOST_LISTED = 12


def export_lesson(window: StyledWindow, lesson: Lesson, suggestion: Path) -> None:
    """Ask for a path, write the lesson's questions there, and say which exercises were left out."""
    if not any(scene.script.has_question for scene in lesson.scenes):
        raise InputError("This lesson has no question for Moodle: none asks for a number or a choice")
    look = window.look
    path = ask_where_to_save(window, look.tr("Export"), suggestion, {".xml": "Moodle XML"})
    if path is None:
        return
    with waiting(window, Message("Exporting…")) as wait:
        conversion = convert(lesson, look.language, wait)
        if not conversion.questions:
            raise InputError("No question could be exported. {cause}", cause=conversion.left_out[0])
        wait.run(lambda: write_atomically(path, as_xml(conversion.questions)), can_stop=False)
    _report(window, conversion, path)


def export_practice(window: StyledWindow, suggestion: Path) -> None:
    """Ask how many Practice problems are wanted, and of what kind, and export them with new numbers."""
    dialog = _PracticeDialog(window, window.look)
    is_accepted = dialog.exec()
    practice = Practice(secrets.randbits(_SEED_BITS), dialog.kind.currentData())
    count = dialog.count.value()
    dialog.deleteLater()
    if is_accepted:
        export_lesson(window, practice_lesson(practice, count), suggestion)


def practice_lesson(practice: Practice, count: int) -> Lesson:
    """So many problems as a lesson. Each kind is a chapter, from which a Moodle quiz can draw at random."""
    problems = (problem(practice, number) for number in range(count))
    scenes = tuple(replace(scene, chapter=scene.title) for scene in problems)
    return replace(practising(practice).lesson, scenes=scenes)


def _report(window: StyledWindow, conversion: Conversion, path: Path) -> None:
    look = window.look
    count = len(conversion.questions)
    text = look.tr("Questions saved in {name}: {count}.", name=path.name, count=count)
    text += "\n" + look.tr("In Moodle, open the question bank, and import the file as Moodle XML.")
    box = QMessageBox(QMessageBox.Icon.Information, "Softmax Explorer", "", parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    lines = [look.say(line) for line in conversion.left_out]
    if lines:
        text += "\n\n" + look.tr("Exercises that could not be exported: {count}.", count=len(lines))
    if len(lines) > _MOST_LISTED:
        box.setDetailedText("\n".join(lines))
    else:
        text = "\n".join([text, *lines])
    box.setText(text)
    box.exec()
    box.deleteLater()


class _PracticeDialog(QDialog):
    """The dialog in which a person chooses the kind and the number of the problems."""

    def __init__(self, window: StyledWindow, look: Look) -> None:
        super().__init__(window)
        self.setObjectName("practice-options")
        self.setWindowTitle(look.tr("Practice problems for Moodle"))
        self.kind = QComboBox()
        self.kind.addItem(look.tr("Every kind in turn"), "")
        for kind, scene in kinds().items():
            self.kind.addItem(look.say(scene.title), kind)
        self.count = QSpinBox(minimum=1, maximum=MAX_SCENES, value=_USUAL_COUNT)
        form = QFormLayout()
        for label, field in ((look.tr("Kind of problem"), self.kind), (look.tr("How many"), self.count)):
            field.setAccessibleName(label)
            form.addRow(label, field)
        cancel = Button(look, Message("Cancel"), self.reject)
        save = MainButton(look, Message("Save as…"), self.accept)
        save.setDefault(True)
        layout = column(row(None, cancel, save))
        layout.insertLayout(0, form)
        self.setLayout(padded(layout, across=20, down=16))
