"""How a lesson's words are set, in the languages that differ from English."""

import pytest

from explorer.lessons.library import LESSONS, open_lesson
from explorer.messages import Message, in_thousands
from explorer.notation.markdown import read_markdown
from explorer.text import LANGUAGES, in_language
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look
from explorer.ui.widgets.markdown import Block
from explorer.ui.widgets.text_setting import Setting
from tests.ui.painting import Painting


def words_of(markdown):
    """Each piece of text, and whether it is bold."""
    bold = False
    for token in (child for block in read_markdown(markdown) for child in block.children or ()):
        bold = token.nesting > 0 if token.tag == "strong" else bold
        if token.type == "text" and token.content:
            yield token.content, bold


def test_bold_chinese_needs_no_spaces_around_it():
    assert list(words_of("乘一个**[权重](term:weight)**再加**注意：**偏置")) == [
        ("乘一个", False),
        ("权重", True),
        ("再加", False),
        ("注意：", True),
        ("偏置", False),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_no_asterisk_is_left_on_screen(lesson, language):
    texts = [in_language(scene.text, language) for scene in open_lesson(lesson).scenes]
    assert [words for text in texts for words, _ in words_of(text) if "*" in words] == []


@pytest.mark.parametrize("text", ["The loss is still $a - y$. More", "损失仍然还是那个 $a - y$。还有"])
def test_no_line_begins_with_the_stop_after_a_formula(qapp, text):
    for width in range(100, 300, 2):
        block = Block(text, Setting(Look(), 20, width, 100, {}, str))
        paragraph = block._document.begin()
        lines = map(paragraph.layout().lineAt, range(paragraph.layout().lineCount()))
        assert not {paragraph.text()[line.textStart()] for line in lines} & {".", "。"}


def test_spanish_does_not_group_thousands_with_a_comma():
    words = Message("{count} more", count=in_thousands(1_049_005))
    assert (words, Language("es").say(words)) == ("1,049,005 more", "1\u00a0049\u00a0005 más")


def test_the_steps_that_a_lesson_has_not_come_to_are_not_named(start):
    user = start(lesson="lecture")
    user.go_to(4)
    named = " ".join(Painting(user.find("card-steps")).texts)
    assert "Exponentiate" in named and not any(word in named for word in ("Add up", "Divide", "Σ"))
