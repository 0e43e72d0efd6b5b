"""A lesson as a PDF: a title page, a page for each scene or click, perhaps the notes, and an outline."""

import io
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize
from PySide6.QtWidgets import QCheckBox, QDialog, QRadioButton, QWidget

from explorer.lessons.document import Document
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.ui.files.figures import SLIDE, Figure, check_figure_path, check_replays, pdf_pages
from explorer.ui.files.svg import paint_widget
from explorer.ui.files.waiting import Wait
from explorer.ui.files.writing import write_atomically
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.stage import Stage
from explorer.ui.style.canvas import TOP_LEFT, Canvas
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.layout import column, padded, row

_NOTES_HEIGHT = 240


@dataclass(frozen=True)
class DeckOptions:
    each_step: bool = False
    notes: bool = False


def ask_for_options(window: QWidget, look: Look) -> DeckOptions | None:
    dialog = QDialog(window)
    dialog.setWindowTitle(look.tr("PDF slides"))
    scenes, steps = (
        QRadioButton(look.tr("One page for each scene")),
        QRadioButton(look.tr("One page for each click")),
    )
    notes, save = (
        QCheckBox(look.tr("With the speaker notes")),
        MainButton(look, Message("Save as…"), dialog.accept),
    )
    for box in (scenes, steps, notes):
        box.setAccessibleName(box.text())
    scenes.setChecked(True)
    save.setDefault(True)
    dialog.setLayout(
        padded(
            column(scenes, steps, notes, row(None, Button(look, Message("Cancel"), dialog.reject), save)),
            20,
            16,
        )
    )
    dialog.setObjectName("deck-options")
    options = DeckOptions(steps.isChecked(), notes.isChecked()) if dialog.exec() else None
    dialog.deleteLater()
    return options


def save_deck(path: Path, document: Document, language: Language, options: DeckOptions, wait: Wait) -> None:
    check_figure_path(path)
    slides, buffer, look = (
        wait.run(lambda: document.slides(options.each_step)),
        QBuffer(),
        Look(language, figure=True),
    )
    check_replays(slides)
    title = language.say(document.lesson.title or document.scenes[0].title)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    with pdf_pages(buffer, SLIDE + QSize(0, _NOTES_HEIGHT * options.notes), title, look) as (canvas, turn):
        _paint_title_page(canvas, title, document)
        for number, slide in enumerate(slides, 2):
            wait.breathe(number / (len(slides) + 2))
            turn()
            with Figure(slide, language, presenting=True, wait=wait).widget() as stage:
                if isinstance(stage, Stage):
                    stage.progress.page_number = number
                    paint_widget(canvas, stage)
                    if options.notes:
                        _paint_notes(canvas, stage, slide.scene.speaker_notes)
        wait.breathe()
    content = bytes(buffer.data().data())
    wait.run(lambda: write_atomically(path, _with_outline(content, slides, language)), can_stop=False)


def _paint_title_page(canvas: Canvas, title: str, document: Document) -> None:
    look, c = canvas.look, canvas.look.colours
    canvas.write(QRectF(100, 90, 1080, 180), title, 56, bold=True, wrap=True)
    for index in range(3):
        canvas.fillRect(QRectF(100 + 70 * index, 290, 60, 8), look.classes[index])
    chapters = "\n".join(look.say(one_line(name)) for name, _ in document.lesson.chapters() if name)
    canvas.write(QRectF(100, 330, 1080, 340), chapters, 24, c.muted, TOP_LEFT, wrap=True)


def _paint_notes(canvas: Canvas, stage: Stage, notes: Text) -> None:
    prose = Prose(stage, "speaker-notes", 22)
    prose.resize(SLIDE.width() - 24, _NOTES_HEIGHT - 8)
    prose.show_text(notes)
    canvas.rule(26, SLIDE.width() - 26, SLIDE.height(), canvas.look.colours.line)
    canvas.save()
    canvas.translate(12, SLIDE.height() + 4)
    prose.paint(canvas)
    canvas.restore()


def _with_outline(content: bytes, slides: list[Document], language: Language) -> bytes:
    """Qt cannot write one."""
    from pypdf import PdfWriter

    writer, chapter, position, result = PdfWriter(clone_from=io.BytesIO(content)), None, -1, io.BytesIO()
    for page, slide in enumerate(slides, 1):
        if slide.position != position:
            position = slide.position
            if slide.scene.chapter:
                chapter = writer.add_outline_item(
                    title=language.say(one_line(slide.scene.chapter)), page_number=page
                )
            writer.add_outline_item(
                title=language.say(one_line(slide.scene.title)), page_number=page, parent=chapter
            )
    writer.write(result)
    return result.getvalue()
