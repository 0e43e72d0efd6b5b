import ast
import json
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSlider

import explorer
from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.topics.registry import TOPICS
from explorer.ui.style.language import Language
from tests.ui.painting import Painting

UPDATE = runpy.run_path(str(ASSETS / "translations" / "update.py"))
SOURCE = Path(explorer.__file__).parent
# Names and notation, which are the same in every language.
UNTRANSLATED = {
    "Softmax",
    "softmax",
    "Hardmax",
    "Logit",
    "logit",
    "Logits",
    "ReLU",
    "tanh",
    "Adam",
    "float",
    "max",
    *("hardmax", "sigmoid", "Sigmoid", "inf", "ECE"),
}


def fields(template):
    return sorted(field for _, field, _, _ in Formatter().parse(template) if field)


def test_every_phrase_is_translated_and_compiled():
    phrases = {message.id for message in UPDATE["source_phrases"]() if message.id}
    for code in UPDATE["TRANSLATED"]:
        language = Language(code)
        catalogue = {message.id: message.string for message in UPDATE["catalogue"](code) if message.id}
        assert set(catalogue) == phrases
        for source, translation in catalogue.items():
            assert translation
            assert fields(translation) == fields(source)
            assert language.say(Message(source)) == translation, "run assets/translations/update.py"


def test_no_phrase_hides_in_an_f_string_where_babel_would_miss_it():
    for path in SOURCE.rglob("*.py"):
        strings = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.JoinedStr)]
        assert not [text for text in map(ast.unparse, strings) if re.search(r"(tr|Message)\(", text)]


@pytest.mark.parametrize(
    "path",
    sorted(SOURCE.rglob("*.softmax")),
    ids=lambda path: path.parent.name + path.stem,
)
def test_built_in_texts_are_in_every_language(path):
    for scene in json.loads(path.read_bytes())["scenes"]:
        texts = [scene.get(key) for key in ("title", "note", "pitfall")]
        texts.append(scene.get("script", {}).get("exercise", {}).get("hint"))
        texts += [
            name
            for part in ("logits", "batch")
            for name in scene.get("states", {}).get(part, {}).get("names", [])
            if len(name) > 1
        ]
        assert all(isinstance(text, dict) and set(text) == {"en", "es", "zh"} for text in texts if text)


def test_chinese_has_no_space_between_its_own_words():
    assert Language("zh").say(Message("Only {name}", name=Message("cat"))) == "只看猫"
    assert Language("zh").say(Message("Only {name}", name="A")) == "只看 A"


def test_switching_leaves_no_english_and_every_control_has_a_name(start):
    user = start()
    user.type("typed-0", "3")
    user.choose("View", "中文")
    assert (user.numbers("scores")["类别"][0], user.read("typed-0")) == ("猫", "3.00")
    user.type("typed-0", "x")
    assert user.read("notice") == "'x' 不是数字"
    for page, view in ((page, view) for page, topic in TOPICS.items() for view in topic.views):
        user.click(f"tab-{page}")
        user.click(f"view-{view}")
        shown = " ".join(Painting(user.window).texts)
        # The language model's texts and tokens are English, and none of them begins with a capital but these.
        words = r"\b[A-Z][a-z]{2,}" if page == "next-word" else "[A-Za-z]{3,}"
        first_token = {"The"} if view == "attention" else set()
        assert set(re.findall(words, shown)) <= UNTRANSLATED | {"Once", "Smol", "Top"} | first_token
        assert all(
            widget.accessibleName()
            for kind in (QAbstractButton, QSlider, QLineEdit)
            for widget in user.visible(kind)
        )
