import json
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QSlider

from explorer.resources import ASSETS
from explorer.scenes.script import PAGES
from explorer.ui.language import set_language

PHRASES = runpy.run_path(str(Path(__file__).parents[1] / "phrases.py"))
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
}


def fields(template):
    return sorted(field for _, field, _, _ in Formatter().parse(template) if field)


@pytest.mark.parametrize("language", PHRASES["TRANSLATED"])
def test_every_phrase_is_translated_and_compiled(start, language):
    catalogue = PHRASES["catalogue"](language)
    assert set(catalogue) == set(PHRASES["source_phrases"]())
    set_language(language)
    for source, translation in catalogue.items():
        assert translation
        assert fields(translation) == fields(source)
        assert QCoreApplication.translate("", source) == translation, "run pyside6-lrelease"


@pytest.mark.parametrize("path", sorted(ASSETS.rglob("*.softmax")), ids=lambda path: path.stem)
def test_built_in_texts_are_in_every_language(path):
    for scene in json.loads(path.read_bytes())["scenes"]:
        texts = [scene.get(key) for key in ("title", "note", "pitfall")]
        texts.append(scene.get("script", {}).get("exercise", {}).get("hint"))
        texts += [
            name
            for part in ("logits", "batch")
            for name in scene.get(part, {}).get("names", [])
            if len(name) > 1
        ]
        assert all(isinstance(text, dict) and set(text) == {"en", "es", "zh"} for text in texts if text)


def test_switching_leaves_no_english_and_every_control_has_a_name(start):
    user = start()
    user.type("typed-0", "3")
    user.choose("View", "中文")
    assert (user.read("name-0"), user.read("typed-0")) == ("猫", "3.00")
    user.type("typed-0", "x")
    assert user.read("notice") == "'x' 不是数字"
    for page in PAGES:
        user.click(f"tab-{page}")
        shown = " ".join(widget.text() for kind in (QLabel, QAbstractButton) for widget in user.visible(kind))
        assert set(re.findall("[A-Za-z]{3,}", shown)) <= UNTRANSLATED
        assert all(
            widget.accessibleName()
            for kind in (QAbstractButton, QSlider, QLineEdit)
            for widget in user.visible(kind)
        )
