"""The topics' examples, gathered by id."""

import pytest

from explorer.lessons.examples import examples, examples_of
from explorer.topics.registry import PAGES
from explorer.values import replace


def test_two_topics_cannot_give_their_examples_the_same_id(monkeypatch):
    by_page = {page: dict(examples_of(page)) for page in PAGES}
    assert len(examples()) == sum(len(each) for each in by_page.values())

    taken_id = next(iter(by_page["softmax"]))
    loss_example = next(iter(by_page["loss"].values()))
    by_page["loss"][taken_id] = replace(loss_example, example=taken_id)
    monkeypatch.setattr("explorer.lessons.examples.examples_of", by_page.get)
    with pytest.raises(RuntimeError, match=f"Two topics declare the example '{taken_id}'"):
        examples()
