"""The ids that the reader knows, and that the docs list, are those that the app has."""

import re
import runpy
from pathlib import Path

import pytest

from explorer.lessons.markdown import click_block, explorer_block, question_block, read_markdown
from explorer.topics.registry import ACTIONS, TOPICS
from explorer.ui.cards.page import load_page

DOCS = Path(__file__).parent.parent.parent / "docs"


@pytest.mark.parametrize("page", TOPICS)
def test_a_topic_lists_the_cards_of_its_page(page):
    assert set(TOPICS[page].cards) == {card.id for card in load_page(page).cards}


def test_the_list_of_ids_is_current():
    script = runpy.run_path(str(DOCS / "make_ids.py"))
    assert script["FILE"].read_text("utf-8") == script["page"](), "Run python docs/make_ids.py"


def test_the_reference_has_every_key():
    reference = (DOCS / "lesson-format.md").read_text("utf-8")
    keys = {*explorer_block.KEYS, *click_block.KEYS, *question_block.KEYS} - set(ACTIONS)
    assert [key for key in keys if not re.search(rf"`{key}[`:]|^{key}:", reference, re.MULTILINE)] == []


@pytest.mark.parametrize("name", ["teaching.md", "lesson-format.md"])
def test_the_lessons_in_the_docs_are_read(name):
    text = (DOCS / name).read_text("utf-8")
    sample = re.compile(r"^````markdown\n(.*?)^````$", re.MULTILINE | re.DOTALL)
    assert read_markdown(sample.findall(text)[0], name).scenes[0].script.steps[0].actions == {
        "logits": {"1": 3}
    }
    for question in re.findall(r"^```question\n.*?^```$", sample.sub("", text), re.MULTILINE | re.DOTALL):
        lesson = read_markdown(f"```explorer\nlogits: {{cat: 2, dog: 1}}\n```\n{question}", name)
        assert lesson.scenes[0].script.exercise.ask
