import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "tables.md"


def test_the_example_in_the_docs_gives_the_notes_that_they_show(read):
    example, notes = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert list(read(example).notes) == notes.splitlines()
