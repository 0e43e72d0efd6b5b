import doctest
import re
from pathlib import Path

from explorer.lessons.examples import examples
from explorer.lessons.files import from_bytes
from explorer.topics.registry import QUANTITIES

DOCS = Path(__file__).parent.parent / "docs"


def test_the_python_sample_runs():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted > 0, result.failed) == (True, 0)


def test_the_sample_lesson_opens():
    sample = re.search(r"```json\n(.*?)```", (DOCS / "format.md").read_text("utf-8"), re.DOTALL)[1]
    assert [scene.page for scene in from_bytes(sample.encode()).scenes] == ["softmax", "boundaries"]


def test_every_example_and_quantity_is_listed():
    for page, names in (("api.md", examples()), ("ids.md", QUANTITIES)):
        text = (DOCS / page).read_text("utf-8")
        assert [name for name in names if f"`{name}`" not in text] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in (*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")):
        prose = re.sub(r"^(`{3,}).*?^\1$|`[^`\n]+`", "", page.read_text("utf-8"), flags=re.M | re.S)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
