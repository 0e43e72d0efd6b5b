"""A lesson as a PDF: a title page, a page for each scene or click, perhaps the notes, and an outline."""

import io
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize
from PySide6.QtWidgets import QCheckBox, QDialog, QRadioButton, QWidget

from explorer.lessons.document import Document
from explorer.lessons.new_numbers import with_own_numbers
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

# The speaker notes stand in a strip of this height under each slide.
_NOTES_HEIGHT = 240
_NOTES_TYPE_SIZE = 22
_NOTES_MARGIN_ACROSS = 12
_NOTES_MARGIN_DOWN = 4
_NOTES_RULE_MARGIN = 26
# The title page has the title, a stripe in each of the first classes' colours, a byline and the chapters.
_TITLE_BOX = QRectF(100, 90, 1080, 180)
_TITLE_TYPE_SIZE = 56
_FIRST_STRIPE = QRectF(100, 290, 60, 8)
_STRIPE_PITCH = 70
_STRIPES = 3
_CHAPTERS_BOX = QRectF(100, 330, 1080, 340)
_CHAPTERS_TYPE_SIZE = 24
_BYLINE_HEIGHT = 40
_BYLINE_TYPE_SIZE = 28
# The title page is page 1.
_FIRST_SLIDE_PAGE = 2


@dataclass(frozen=True)
class DeckOptions:
    """What a PDF of a lesson holds: a page for each click or for each scene, and the speaker notes or not."""

    each_step: bool = False
    notes: bool = False


class _OptionsDialog(QDialog):
    """The dialog in which a person chooses the `DeckOptions`."""

    def __init__(self, window: QWidget, look: Look) -> None:
        super().__init__(window)
        self.setObjectName("deck-options")
        self.setWindowTitle(look.tr("PDF slides"))
        each_scene = QRadioButton(look.tr("One page for each scene"))
        each_scene.setChecked(True)
        self._each_step = QRadioButton(look.tr("One page for each click"))
        self._notes = QCheckBox(look.tr("With the speaker notes"))
        choices = (each_scene, self._each_step, self._notes)
        for choice in choices:
            choice.setAccessibleName(choice.text())
        cancel = Button(look, Message("Cancel"), self.reject)
        save = MainButton(look, Message("Save as…"), self.accept)
        save.setDefault(True)
        self.setLayout(padded(column(*choices, row(None, cancel, save)), across=20, down=16))

    def options(self) -> DeckOptions:
        return DeckOptions(each_step=self._each_step.isChecked(), notes=self._notes.isChecked())


def ask_for_options(window: QWidget, look: Look) -> DeckOptions | None:
    """Ask what the PDF should hold. The answer is None if the person cancels."""
    dialog = _OptionsDialog(window, look)
    options = dialog.options() if dialog.exec() else None
    dialog.deleteLater()
    return options


def save_deck(path: Path, document: Document, language: Language, options: DeckOptions, wait: Wait) -> None:
    """Write a document's lesson to a PDF file."""
    check_figure_path(path)
    slides = wait.run(lambda: with_own_numbers(document).slides(options.each_step))
    check_replays(slides)
    title = language.say(document.lesson.title or document.scenes[0].title)
    page_size = SLIDE + QSize(0, _NOTES_HEIGHT) if options.notes else SLIDE
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    with pdf_pages(buffer, page_size, title, Look(language, figure=True)) as (canvas, turn_page):
        _paint_title_page(canvas, title, document)
        for page_number, slide in enumerate(slides, _FIRST_SLIDE_PAGE):
            wait.breathe(page_number / (len(slides) + _FIRST_SLIDE_PAGE))
            turn_page()
            figure = Figure(slide, language, presenting=True, wait=wait)
            _paint_slide(canvas, figure, page_number, options.notes)
        wait.breathe()
    content = bytes(buffer.data().data())
    wait.run(lambda: write_atomically(path, _with_outline(content, slides, language)), can_stop=False)


def _paint_title_page(canvas: Canvas, title: str, document: Document) -> None:
    look = canvas.look
    canvas.write(_TITLE_BOX, title, _TITLE_TYPE_SIZE, bold=True, wrap=True)
    for index in range(_STRIPES):
        canvas.fillRect(_FIRST_STRIPE.translated(index * _STRIPE_PITCH, 0), look.classes[index])
    box = _CHAPTERS_BOX
    if byline := document.lesson.byline:
        canvas.write(QRectF(box.left(), box.top(), box.width(), _BYLINE_HEIGHT), byline, _BYLINE_TYPE_SIZE)
        box = box.adjusted(0, _BYLINE_HEIGHT + _BYLINE_TYPE_SIZE, 0, 0)
    names = (look.say(one_line(name)) for name, _ in document.lesson.chapters())
    chapters = "\n".join(name for name in names if name and name != title)
    canvas.write(box, chapters, _CHAPTERS_TYPE_SIZE, look.colours.muted, TOP_LEFT, wrap=True)


def _paint_slide(canvas: Canvas, figure: Figure, page_number: int, with_notes: bool) -> None:
    with figure.widget() as stage:
        # A figure that names no card is the whole stage.
        assert isinstance(stage, Stage)
        stage.progress.page_number = page_number
        paint_widget(canvas, stage)
        if with_notes:
            _paint_notes(canvas, stage, figure.document.scene.speaker_notes)


def _paint_notes(canvas: Canvas, stage: Stage, notes: Text) -> None:
    """Paint the speaker notes under the slide. Their live numbers are those of the scene on the stage."""
    prose = Prose(stage, "speaker-notes", _NOTES_TYPE_SIZE)
    prose.resize(SLIDE.width() - 2 * _NOTES_MARGIN_ACROSS, _NOTES_HEIGHT - 2 * _NOTES_MARGIN_DOWN)
    prose.show_text(notes)
    canvas.rule(
        _NOTES_RULE_MARGIN, SLIDE.width() - _NOTES_RULE_MARGIN, SLIDE.height(), canvas.look.colours.line
    )
    canvas.save()
    canvas.translate(_NOTES_MARGIN_ACROSS, SLIDE.height() + _NOTES_MARGIN_DOWN)
    prose.paint(canvas)
    canvas.restore()


def _with_outline(content: bytes, slides: list[Document], language: Language) -> bytes:
    """The PDF with an outline of its chapters and scenes, which Qt cannot write."""
    # Loading pypdf would slow every launch.
    from pypdf import PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(content))
    chapter = None
    last_position = None
    # pypdf counts pages from 0.
    for page, slide in enumerate(slides, _FIRST_SLIDE_PAGE - 1):
        if slide.position == last_position:
            # A scene's later clicks get no entries of their own.
            continue
        last_position = slide.position
        if slide.scene.chapter:
            chapter_name = language.say(one_line(slide.scene.chapter))
            chapter = writer.add_outline_item(title=chapter_name, page_number=page)
        scene_title = language.say(one_line(slide.scene.title))
        writer.add_outline_item(title=scene_title, page_number=page, parent=chapter)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
