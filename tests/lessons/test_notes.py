"""Notes that were never written for this app, read as lessons."""

import base64
import json
import os
import random
import re
import struct
import zlib

import pytest

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.library import built_in, open_lesson
from explorer.lessons.markdown.reader import read_markdown
from explorer.lessons.markdown.writer import write_markdown
from explorer.lessons.notes import pictures
from explorer.lessons.notes.reloading import with_new_version
from explorer.lessons.notes.writing import exported
from explorer.lessons.prose import last_code, parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.text_faults import text_faults
from explorer.messages import InputError
from explorer.topics.softmax.logits import LOGITS

SENTENCE = "Softmax turns **any scores** into $a_k \\ge 0$, which add up to one. "


def png(width=4, height=4, grey=0):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + bytes([grey]) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.fixture
def read(tmp_path):
    (tmp_path / "week").mkdir()

    def read(content, name="notes.md"):
        path = tmp_path / "week" / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_lesson(path).lesson

    return read


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": cells})


def markdown_cell(source, **rest):
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True)} | rest


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("```{python}\n#| echo: true\n#| label: fig\n\nx = 1  # one\n```", "```python\nx = 1  # one\n```"),
        ("```{r setup, include=FALSE}\nlibrary(x)\n```\nA", "A"),
        ("```{.python .input n=1}\nx = '<b>'\n```", "```python\nx = '<b>'\n```"),
        ("```{code-cell} ipython3\n:tags: [a]\n\nx\n```", "```ipython3\nx\n```"),
        ("::: {.callout-tip}\nSubtract the maximum.\n:::", "**Tip.** Subtract the maximum."),
        ('::: {.callout-note title="Why"}\nSo.\n:::', "**Why** So."),
        (":::{.callout-warning}\n## Overflow\nCareful.\n:::", "**Overflow** Careful."),
        (":::: {.columns}\n::: {.column width=50%}\nA\n:::\n::: column\nB\n:::\n::::", "A B"),
        (
            "A\n<!-- hidden\n## Not a scene\n```\nx\n```\n-->\nB <!-- no --> C `<!-- code -->`",
            "A B C `<!-- code -->`",
        ),
        ("````{note}\nSee\n```python\nx\n```\n````", "**Note.** See ```python x ```"),
        (":::{admonition} Try it\n:class: tip\nNow.\n:::", "**Try it** Now."),
        ("```{math}\n:label: eq\na = b\n```", "$$ a = b $$"),
        ("(label)=\nSee {ref}`the loss <loss>` and {math}`z_k`.", "See the loss and $z_k$."),
        ("$$a<b>c$$ {#eq-a}\n\n[red]{.alert} $x<i>y$", "$$a<b>c$$ red $x<i>y$"),
        ('<div class="a">\n    <b>bold</b> and <i>so</i><br>on\n</div>', "**bold** and *so* on"),
        ("<script>\nalert(1)\n</script>\nif a <b and c> d", "if a <b and c> d"),
        ("<table><tr><th>z</th></tr>\n<tr><td><b>1</b></td></tr></table>", "| z | | --- | | **1** |"),
        (r"With \\(x\_i\\)," + "\n$$L\\_i$$", r"With \(x_i\), $$L_i$$"),
        (":label:`sec`\nWe [**sum them.**] Then (**divide**).", "We sum them. Then divide."),
        (
            "A [**bold link**](https://example.org) (**aside**).",
            "A [**bold link**](https://example.org) (**aside**).",
        ),
        (
            "See [the book][b] and a[0][1].\n\n## Next\n\n[b]: https://example.org",
            "See the book and a[0][1].",
        ),
    ],
)
def test_other_tools_marks_read_as_plain_markdown(read, written, shown):
    assert read(f"## Title\n{written}").scenes[0].text.split() == shown.split()


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("1. The `log_softmax()` **trick**", "1. The log_softmax() trick"),
        (r"Why $\frac{\partial L}{\partial z_1} = \hat{y} - y$", "Why ∂L/∂z₁ = y\u0302 - y"),
        (r"$\ln a_k$ and \(e^{z+c}\) in [a link](x)", "ln a_k and e^(z+c) in a link"),
    ],
)
def test_a_heading_becomes_a_plain_title(read, heading, title):
    assert read(f"## {heading}\nWords.").scenes[0].title == title


def test_other_programs_front_matter_and_hidden_definitions_are_no_error(read):
    front = "---\nformat:\n  html: &a\n    toc: true\n  pdf: *a\ntitle: Week 1\ndate: !expr now()\n---\n"
    lesson = read(front + "::: {.hidden}\nSecret $$\\newcommand{\\R}{x}$$\n:::\n## A\n$\\R$", "n.qmd")
    assert lesson.title == "Week 1" and "Secret" not in lesson.scenes[0].text
    assert text_faults(lesson, "en") == []


def test_a_file_as_people_save_it_reads_as_a_clean_one(read):
    text = "---\ntitle: Año\n---\n## Señal\n\n::: {.callout-note}\nUno\n:::\n\n```{python}\nx\n```\n"
    clean = read(text)
    untidy = text.replace("\n", " \r\n")
    assert clean.title == "Año"
    assert [read(untidy.encode(code)) for code in ("utf-8-sig", "utf-16", "cp1252")] == [clean] * 3


def test_an_error_names_the_line_that_the_author_wrote(read):
    start = "## A\n<!--\n\n-->\n::: {.callout-note}\n<div>x</div>\n:::\n```{python}\n#| echo: true\nx\n```\n"
    mistake = "```explorer\npage: sofmax\n```"
    with pytest.raises(InputError, match=r"^notes\.qmd, line 13: .*'softmax'"):
        read(start + mistake, "notes.qmd")
    with pytest.raises(InputError, match=r"^notes\.ipynb, cell 2, line 2: .*'softmax'"):
        read(notebook(markdown_cell(start), markdown_cell(mistake)), "notes.ipynb")
    with pytest.raises(InputError, match=r"^notes\.md, line 2: <!-- is never closed"):
        read("## A\n<!-- a\n## B")


def test_a_notebook_shows_its_code_outputs_and_pictures_and_runs_nothing(read, tmp_path):
    def attached(grey):
        forms = {"image/png": base64.b64encode(png(grey=grey)).decode()}
        return markdown_cell("![](attachment:image.png)", attachments={"image.png": forms})

    code = f"# A comment\nopen({str(tmp_path / 'ran')!r}, 'w')"
    outputs = [
        {"name": "stdout", "text": [f"epoch {number}\n" for number in range(1000)]},
        {"name": "stderr", "text": "a warning"},
        {"data": {"image/png": base64.encodebytes(png(grey=3)).decode(), "text/plain": "<Figure>"}},
    ]
    said = markdown_cell("Ask first.", metadata={"slideshow": {"slide_type": "notes"}})
    cells = markdown_cell("# Title"), said, attached(1), attached(2)
    lesson = read(notebook(*cells, {"cell_type": "code", "source": code, "outputs": outputs}), "n.ipynb")
    text = "\n".join(scene.text for scene in lesson.scenes)
    assert [lesson.pictures[name] for name in re.findall(r"!\[\]\((.*)\)", text)] == [
        png(grey=k) for k in (1, 2, 3)
    ]
    assert code in text and not (tmp_path / "ran").exists()
    assert "epoch 0\n" in text and "epoch 999" in text and "epoch 500" not in text and "warning" not in text
    assert last_code([text]).strip() == code
    assert lesson.scenes[0].speaker_notes == "Ask first."


def test_only_pictures_inside_the_notes_own_folder_are_read(read, tmp_path):
    folder = tmp_path / "week"
    (folder / "figs").mkdir()
    (folder / "figs" / "a.png").write_bytes(png(grey=1))
    (folder / "mi señal.png").write_bytes(png(grey=2))
    (folder / "marks.png").write_text("not a picture")
    (tmp_path / "private.png").write_bytes(png(grey=99))
    refused = [
        "../private.png",
        "figs/../../private.png",
        "%2e%2e/private.png",
        "..\\private.png",
        "marks.png",
    ]
    refused += [
        str(tmp_path / "private.png"),
        (tmp_path / "private.png").as_uri(),
        "https://example.org/a.png",
    ]
    if os.name == "posix":
        (folder / "link.png").symlink_to(tmp_path / "private.png")
        (folder / "up").symlink_to(tmp_path)
        os.mkfifo(folder / "pipe.png")
        refused += ["link.png", "up/private.png", "pipe.png"]
    data = base64.b64encode(png(grey=3)).decode()
    shown = [
        '![a](figs/a.png "Title"){width=50%}',
        '<img src="./mi%20señal.png">',
        f"![](data:image/png;base64,{data})",
    ]
    lesson = read("## A\n\n" + "\n\n".join(shown + [f"![]({address})" for address in refused]))
    names = re.findall(r"!\[a?\]\((.*)\)", "\n".join(scene.text for scene in lesson.scenes))
    assert [lesson.pictures[name] for name in names[:3]] == [png(grey=k) for k in (1, 2, 3)]
    assert len(lesson.pictures) == 3 and len(names) == 3 + len(refused)


def test_flowing_keeps_every_word_in_order_and_every_mark_whole(read):
    blocks = [SENTENCE * 40, "word " * 900, "损失是负对数。" * 200, "$$\na\n\n- b\n$$", "> " + SENTENCE * 30]
    blocks += ["- " + SENTENCE * 30, "**Title**", ". . .", "[A link. With stops.](x) " * 40]
    generator = random.Random(0)
    for _ in range(10):
        text = "\n\n".join(generator.choices(blocks, k=8)) + "\n\nThe end."
        scenes = read("## A\n\n" + text).scenes

        def letters(markdown):
            return re.sub(r"\s|>|\. \. \.", "", markdown)

        assert letters("".join(scene.text for scene in scenes)) == letters(text)
        for scene in scenes:
            assert scene.text.count("**") % 2 == scene.text.count("$") % 2 == 0
            assert scene.text.count("[") == scene.text.count("]")
            assert len(scene.script.steps) == len(parts_of(scene.text)) - 1


def test_lists_code_and_tables_go_on_as_what_they_are(read):
    numbers = [str(number) for number in range(1, 61)]
    listed = read("## A\n" + "".join(f"1. Item {number}\n" for number in numbers)).scenes
    assert len(listed) > 2
    assert [line for scene in listed for line in scene.text.split("\n")] == [
        f"{n}. Item {n}" for n in numbers
    ]
    for head, row, tail in (("```python\n", "x = {}\n", "```"), ("| z |\n|--:|\n", "| {} |\n", "")):
        scenes = read("## A\n" + head + "".join(map(row.format, numbers)) + tail).scenes
        assert len(scenes) > 2
        assert all(scene.text.startswith(head) and scene.text.endswith(tail) for scene in scenes)
        assert re.findall(r"\d+", "".join(scene.text for scene in scenes)) == numbers


def test_a_scenes_id_does_not_depend_on_other_sections(read):
    later = f"## B\n{SENTENCE * 40}\n\n---\nMore"
    before = [scene.id for scene in read(f"## A\nShort\n{later}").scenes]
    after = [scene.id for scene in read(f"## A\n{SENTENCE * 40}\n\n---\nNew\n{later}").scenes]
    assert before[:3] == ["A", "B", "B, part 2"] and after[1 - len(before) :] == before[1:]


def test_cards_clicks_and_a_question_survive_the_flow(read):
    cards = "```explorer\ncards: [scores]\nlogits: {cat: 2, dog: 1}\n```\n"
    click = "\n\n. . .\n\n```click\nlogits: {dog: 3}\n```\n"
    lesson = read(f"## A\n{cards}{SENTENCE * 20}{click}{SENTENCE * 30}")
    assert len(lesson.scenes) > 2 and all(scene.cards == ("scores",) for scene in lesson.scenes)
    assert [list(lesson.scenes[k][LOGITS].values.values) for k in (0, -1)] == [[2, 1], [2, 3]]

    *earlier, asking = read(f"## A\n{cards}{SENTENCE * 30}\n```question\nfind: loss\n```").scenes
    assert asking.id == "A" and asking.script.is_asking
    assert earlier and all(not each.script.exercise and "loss" in each.cover.ids for each in earlier)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("\n" * 60_000, "50,000"),
        ("[" * 600_000, "500,000"),
        ("## A\n" * 501, "500 scenes"),
        ("## A\n```\n" + "x\n" * 20_000 + "```", "500 scenes"),
        ("::: a\n" * 30, "limit of 20"),
        ("## A\n" + "x" * 11_000, "10000 characters"),
    ],
    ids=["lines", "characters", "headings", "flow", "nesting", "word"],
)
def test_notes_past_a_limit_are_refused_by_name(read, content, limit):
    with pytest.raises(InputError, match=rf"^notes\.md.*{limit}"):
        read(content)


def test_too_many_pictures_and_a_damaged_notebook_are_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", 10)
    (tmp_path / "week" / "a.png").write_bytes(png())
    with pytest.raises(InputError, match="pictures are larger"):
        read("![](a.png)")
    with pytest.raises(InputError, match=r"n\.ipynb: This is not a notebook"):
        read('{"worksheets": []}', "n.ipynb")


def export_and_read(lesson, path):
    export = exported(lesson, "en", path)
    for target, content in export.pictures.items():
        target.write_bytes(content)
    path.write_bytes(export.text.encode())
    return open_lesson(path).lesson


def test_an_exported_lesson_reads_back_the_same(tmp_path):
    lecture = built_in("lecture").lesson
    assert export_and_read(lecture, tmp_path / "l.md") == read_markdown(write_markdown(lecture, "en"), "l.md")
    scene = Scene(title="A", cards=(), text=f"<b>as text</b> ![](a.png)\n\n{SENTENCE * 30}.")
    lesson = Lesson("L", with_ids([scene]), {"a.png": png()})
    assert export_and_read(lesson, tmp_path / "m.md") == lesson


def test_an_export_puts_no_picture_outside_its_folder_or_over_another_file(tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "a.png").write_bytes(b"mine")
    stored = {"a.png": png(grey=1), "../b.png": png(grey=2), "run.bat": png(grey=3)}
    scene = Scene(title="A", cards=(), text=" ".join(f"![]({name})" for name in stored))
    lesson = export_and_read(Lesson("L", with_ids([scene]), stored), folder / "l.md")
    assert list(lesson.pictures.values()) == list(stored.values())
    assert (folder / "a.png").read_bytes() == b"mine" and list(tmp_path.iterdir()) == [folder]
    assert {path.suffix for path in folder.iterdir()} == {".md", ".png"}


@pytest.mark.parametrize(
    ("headings", "title"), [("XYABC", "B"), ("AZC", "Z"), ("CBA", "B"), ("AC", "C"), ("A", "A")]
)
def test_a_new_version_opens_at_the_same_scene_and_click(read, headings, title):
    def lesson(names):
        return read("".join(f"## {name}\nOne\n\n. . .\n\nTwo\n" for name in names))

    scene = with_new_version(Document.of(lesson("ABC")).at(1).forward(), lesson(headings)).scene
    assert (scene.title, scene.script.done) == (title, 1)


def test_labelled_equations_are_numbered_across_scenes_and_references_name_them(read):
    lesson = read(
        "## A\nSee \\eqref{b}, \\ref{own} and `\\ref{a}`.\n\n"
        "\\begin{equation}\\label{a} x = \\begin{matrix} 1 \\\\ 2 \\end{matrix}\\end{equation}\n"
        "## B\n\\begin{align} y &= 1 \\label{own} \\tag{S} \\\\"
        " z &= 2 \\label{b} \\\\ w &= \\eqref{a}\\end{align}"
    )
    first, second = (scene.text for scene in lesson.scenes)
    assert first.startswith("See (2), S and `\\ref{a}`.") and r"\end{matrix}\tag{1}\end{equation}" in first
    assert re.findall(r"\\tag\{(.)\}", second) == ["S", "2"] and r"\tag{2}\\ w &= \text{(1)}" in second
