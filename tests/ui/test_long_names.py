"""A class's name is cut short only where its card has no room for it."""

import pytest

from explorer.topics.softmax.logits import LOGITS
from explorer.topics.training.edits import with_class_name
from tests.ui.painting import Painting

NAMES = ("versicolor", "chimpanzee", "strawberry")


def cut_texts(user, card):
    texts = Painting(user.find(f"card-{card}")).texts
    assert set(NAMES) & set(texts)
    return [text for text in texts if text.endswith("…")]


@pytest.mark.parametrize(("view", "card"), [("other-ways", "scores"), ("table", "table")])
def test_a_ten_letter_name_is_whole(start, view, card):
    user = start("softmax", view=view)
    user.window.store.edit(lambda scene: scene.having(LOGITS, scene[LOGITS].with_name(0, NAMES[1])))
    user.settle()
    assert cut_texts(user, card) == []


@pytest.mark.parametrize(("view", "card"), [("side-by-side", "probe"), ("errors", "worst")])
def test_a_table_that_has_a_slide_to_itself_has_whole_names(lesson, view, card):
    user = lesson({"page": "boundaries", "views": {"boundaries": view}, "cards": [card], "text": "Words"})

    def renamed(run):
        for index, name in enumerate(NAMES):
            run = with_class_name(run, index, name)
        return run

    user.window.store.edit(lambda scene: scene.with_run_edited(renamed))
    user.settle()
    assert cut_texts(user, card) == []
