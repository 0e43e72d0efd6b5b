"""Formulas as they are painted: their colours, their sizes and how they line up."""

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from explorer.cli.render import render
from explorer.messages import InputError
from explorer.ui.style.look import Look
from explorer.ui.widgets import math_layout
from explorer.ui.widgets.latex import term_colour, typeset
from tests.notation.test_latex import random_formulas
from tests.ui.painting import CLASSES, NEGATIVE, Painting


def scene(text, clicks=0, **rest):
    script = {"steps": [{"line": True}] * clicks}
    return {"page": "softmax", "cards": [], "text": text, "script": script, **rest}


def painted(user):
    return Painting(user.find("scene-text"))


def test_a_term_takes_its_class_colour_in_the_window_and_in_a_pdf(lesson, tmp_path):
    user = lesson(scene(r"$$\textcolor{class2}{\frac{e^z}{s}} - \textcolor{gradient}{ {{loss}} }$$"))
    fraction, number = (np.nonzero(painted(user).where(colour))[1] for colour in (CLASSES[2], NEGATIVE))
    assert fraction.size > 20 and number.size > 20 and fraction.max() < number.min()
    assert painted(user).texts == ["0.408"]
    assert "0.408" in user.hears("scene-text") and "class2" not in user.hears("scene-text")
    (file,) = tmp_path.glob("*.softmax")
    render([str(file), "--out", str(tmp_path / "slides.pdf")])
    operations = PdfReader(tmp_path / "slides.pdf").pages[1].get_contents().operations
    fills = {
        bytes(round(255 * each) for each in values).hex() for values, name in operations if name == b"scn"
    }
    assert {CLASSES[2][1:], NEGATIVE[1:]} <= fills


def test_colours_follow_the_theme_and_can_be_read():
    dark = Look(dark=True)
    assert term_colour(dark, "class2") == dark.classes[2] != Look().classes[2]
    assert term_colour(dark, "black").lightness() > 200 > term_colour(Look(), "white").lightness()


def test_equals_signs_line_up_and_earlier_lines_stay_still(lesson):
    lines = [
        "L SIGN -z",
        r"\frac{\partial L}{\partial z} + P(y = k) SIGN a",
        "SIGN b",
        r"u &SIGN v \\ w &SIGN x",
    ]
    text = "\n\n. . .\n\n".join(f"$${line}$$" for line in lines).replace("SIGN", r"\textcolor{class2}{=}")
    user = lesson(scene(text, clicks=3))
    signs = painted(user).where(CLASSES[2], 40)
    columns = np.nonzero(signs)[1]
    for _ in range(3):
        user.press("PgDown")
        earlier, signs = signs, painted(user).where(CLASSES[2], 60)
        assert signs.sum() > 1.2 * earlier.sum() and (signs & earlier).sum() > 0.9 * earlier.sum()
        now = np.nonzero(signs)[1]
        assert (now.min(), now.max()) == pytest.approx((columns.min(), columns.max()), abs=1)


def test_brackets_fit_what_they_hold(qapp):
    inside = typeset(r"\sum_k e^{z_k}", True)
    whole = typeset(r"\begin{aligned} s &= \ln\left( \sum_k e^{z_k} \right) \end{aligned}", True)
    assert 1 <= (whole.ascent + whole.descent) / (inside.ascent + inside.descent) < 1.3


def test_each_atom_is_laid_out_once_however_deep(qapp, monkeypatch):
    atoms = []
    body = math_layout._body
    monkeypatch.setattr(math_layout, "_body", lambda atom, style: atoms.append(atom) or body(atom, style))
    typeset(r"\frac{1}{1+" * 30 + "x" + "}" * 30, True)
    assert len(atoms) == len(set(map(id, atoms))) > 90


def test_whatever_can_be_read_can_be_laid_out(qapp):
    for source in random_formulas(3000):
        try:
            formula = typeset(source, True, widest=2)
        except InputError:
            continue
        assert 0 <= formula.width < 50 and formula.ascent + formula.descent < 50, source


def test_a_long_formula_is_broken_into_lines_that_can_be_read(lesson):
    user = lesson(scene("$$" + " + ".join(rf"\text{{w{k}}}" for k in range(60)) + "$$"))
    terms = painted(user).writings
    assert len(terms) == 60 and min(term.size for term in terms) >= 20
    assert max(term.rect.right() for term in terms) < user.find("scene-text").width()


def test_lists_keep_their_numbers_and_tables_their_alignment(lesson):
    user = lesson(scene("3. third\n\n|n|\n|-:|\n|8|\n|8888888|\n\nSo far: {{results}} Done."))
    rects = {each.text.strip(): each.rect for each in painted(user).writings}
    assert "3." in rects and rects["8"].right() == pytest.approx(rects["8888888"].right(), abs=2)
    assert not any("|" in text for text in rects)


def test_a_fault_is_marked_in_place_and_render_names_its_scene(lesson, tmp_path, capsys):
    faulty = scene(r"Before $\x + \lgo a$ after", title="The loss")
    user = lesson(scene(r"\newcommand{\x}{w}"), faulty)
    user.press("PgDown")
    cause = r"cannot set \x + \lgo a: \lgo is not a known command"
    assert " ".join("".join(painted(user).texts).split()) == f"Before ⚠ {cause} after"
    (file,) = tmp_path.glob("*.softmax")
    assert render([str(file), "--out", str(tmp_path / "scene.png")]) == 0
    assert capsys.readouterr().err == f"softmax-explorer: Scene 2 (The loss): {cause}\n"


def test_the_editor_warns_when_the_text_crowds_a_whole_view(start):
    user = start()
    user.press("Ctrl+M")
    user.find("Text", QPlainTextEdit).setPlainText("A line.\n\n" * 3)
    user.settle()
    assert user.window.findChild(QLabel, "crowded").isHidden()
    user.find("Text", QPlainTextEdit).setPlainText("A line.\n\n" * 5)
    user.settle()
    assert "too little room" in user.read("crowded")
