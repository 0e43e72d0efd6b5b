"""What a student takes away from the app: the formula sheet and the digit reader's notebook."""

import pytest
from pypdf import PdfReader

from explorer.text import LANGUAGES
from explorer.ui.lessons.formula_sheet import MARGIN, PAGE, PAGE_COUNT, FormulaSheet, SheetPage
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look

A4_IN_POINTS = (595, 842)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_sheet_is_set_and_fits_its_pages(qapp, language):
    for index in range(PAGE_COUNT):
        blocks = SheetPage(Look(Language(language), figure=True), index).blocks
        assert [block.faults for block, _ in blocks if block.faults or block.is_too_wide] == []
        assert PAGE.height() / 2 < max(box.bottom() for _, box in blocks) <= PAGE.height() - MARGIN


def test_the_sheet_opens_from_the_menu_and_is_saved_to_print(start, tmp_path):
    user = start(language="es")
    user.choose("Lecciones", "Formulario")
    assert "La retropropagación" in user.hears("formulas-2")
    user.answers = [tmp_path / "hoja"]
    user.click("Guardar como PDF…")
    first, second = PdfReader(tmp_path / "hoja.pdf").pages
    assert (first.mediabox.width, first.mediabox.height) == pytest.approx(A4_IN_POINTS, abs=1.5)
    assert "Notación" in first.extract_text() and "Optimizadores" in second.extract_text()


def test_the_notebook_is_saved_from_the_menu_in_the_windows_language(start, tmp_path):
    user = start(language="es")
    user.answers = [tmp_path]
    user.choose("Lecciones", "Programar el lector de dígitos con numpy…")
    folder = tmp_path / "digit-reader"
    assert str(folder) in user.last_box
    assert "Comprueba el gradiente" in (folder / "digit_reader.ipynb").read_text("utf-8")


def test_a_lessons_text_offers_both_and_no_other_command(start, tmp_path):
    lesson = tmp_path / "end.md"
    lesson.write_text("## The end\n\n[Quit](app:quit), [code](app:notebook) or [formulas](app:formulas).\n")
    user = start(lesson=lesson)
    text = user.find("scene-text")
    places = dict(text._terms())
    assert list(places) == ["app:notebook", "app:formulas"]
    user.answers = [tmp_path]
    user.click(text, places["app:notebook"].center().toPoint())
    assert (tmp_path / "digit-reader" / "digits.npz").exists()
    user.focus()
    text.setFocus()
    user.press("Right")
    user.press("Return")
    assert user.visible(FormulaSheet)
