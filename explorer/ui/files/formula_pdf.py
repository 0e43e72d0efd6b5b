"""The formula sheet as a PDF to print."""

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtWidgets import QWidget

from explorer.ui.files.figures import pdf_pages
from explorer.ui.lessons.formula_sheet import PAGE, PAGE_COUNT, TITLE, SheetPage
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look

_UNITS_IN_AN_INCH = 96


def formula_pdf(language: Language) -> bytes:
    """The sheet on A4 pages, in the light theme whatever the window's is."""
    look = Look(language, figure=True)
    # A PDF's pixels are as large as the screen's, which differ from one system to another.
    scale = QWidget().logicalDpiX() / _UNITS_IN_AN_INCH
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    with pdf_pages(buffer, PAGE * scale, look.say(TITLE), look) as (canvas, turn_page):
        for index in range(PAGE_COUNT):
            if index > 0:
                turn_page()
            SheetPage(look, index).paint(canvas, scale)
    return bytes(buffer.data().data())
