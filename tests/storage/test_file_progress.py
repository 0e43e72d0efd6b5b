"""A file's progress is found wherever the file goes, and never by another lesson."""

import zlib

import pytest

from explorer.lessons.exercises import answering
from explorer.lessons.files import to_bytes
from explorer.lessons.fingerprint import Fingerprint
from explorer.lessons.library import open_lesson
from explorer.lessons.progress import Progress
from explorer.lessons.questions import question_key
from explorer.ui.files import shelf
from explorer.ui.files.file_progress import stores_for_a_file
from explorer.ui.files.origin import Origin
from explorer.ui.files.progress_store import ProgressStore
from explorer.values import replace
from tests.lessons.making import asking, read

QUESTION = "## Your turn\n```question\nask: What is $e^0$?\nanswer: 1\n```\n"
WEEK_1 = QUESTION + "## Scores\nThey can be any number.\n## Softmax\nIt makes shares of them.\n"
CORRECTED = WEEK_1.replace("any number", "any real number")
# Another lesson, though it opens with the same question.
WEEK_2 = QUESTION + "".join(f"## Step {k}\nMove weight {k}.\n" for k in range(4))
LONG_WEEK_1 = WEEK_1 + "## The loss\nIt prices a mistake.\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "data_folder", lambda: tmp_path / "data")


@pytest.fixture
def visit(tmp_path):
    """Writes a file, opens it, and perhaps answers in it. Returns the answers that it then has."""

    def visit(name, text=None, answer=None):
        path = tmp_path / name
        if text is not None:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        document = open_lesson(path)
        stores = stores_for_a_file(Origin.of(path), document)
        for store in stores:
            document = store.resume(document)
        if answer:
            document = answering(document, answer, None)
        for store in stores:
            store.keep(document)
        return [submission.given for submission in document.progress.submissions]

    return visit


@pytest.mark.parametrize("name", ["renamed.md", "elsewhere/notes.md", "notes (1).md"])
def test_answers_go_with_a_file_and_come_back_with_it(visit, name):
    visit("notes.md", WEEK_1, "7")
    assert visit(name, WEEK_1, "8") == ["7", "8"]
    assert visit("notes.md") == ["7", "8"]


def test_answers_outlast_an_edit_and_then_a_move(visit):
    visit("notes.md", WEEK_1, "7")
    assert visit("notes.md", CORRECTED + WEEK_2.replace(QUESTION, "") * 3) == ["7"]
    assert visit("notes.md", CORRECTED) == ["7"]
    assert visit("moved.md", CORRECTED) == ["7"]


def test_a_lesson_of_one_question_outlasts_a_new_heading(visit):
    visit("notes.md", QUESTION, "7")
    assert visit("notes.md", QUESTION.replace("Your turn", "Try it")) == ["7"]


@pytest.mark.parametrize("name", ["notes.md", "notes (1).md", "other.md"])
def test_another_lesson_shares_no_answers_even_under_the_same_name(visit, name):
    visit("notes.md", LONG_WEEK_1, "7")
    assert visit(name, WEEK_2, "8") == ["8"]
    assert visit("week 1.md", LONG_WEEK_1) == ["7"]
    assert visit("notes.md", LONG_WEEK_1) == ["7"]
    assert visit(name, WEEK_2) == ["8"]


def test_a_copy_that_has_been_edited_gives_nothing_back_to_the_original(visit):
    visit("notes.md", WEEK_1, "7")
    visit("copy.md", WEEK_1)
    assert visit("copy.md", CORRECTED, "8") == ["7", "8"]
    assert visit("notes.md") == ["7"]


@pytest.mark.parametrize(
    ("first", "second", "is_found"),
    [
        ("notes.md", "notes (1).md", True),
        ("notes.md", "notes(12).md", True),
        ("notes (1).md", "notes (2).md", True),
        ("notes(1).md", "notes(3).md", True),
        ("notes (0).md", "notes (1).md", False),
        ("notes-1.md", "notes-2.md", False),
    ],
)
def test_a_corrected_download_has_the_answers_of_an_earlier_one(visit, first, second, is_found):
    visit(first, WEEK_1, "7")
    assert visit(second, CORRECTED) == (["7"] if is_found else [])


@pytest.mark.parametrize(("title", "expected"), [("notes", ["7"]), ("Resit", [])])
def test_a_further_download_must_have_the_same_title(visit, title, expected):
    visit("notes.md", "---\ntitle: notes\n---\n" + WEEK_1, "7")
    assert visit("notes (1).md", f"---\ntitle: {title}\n---\n" + CORRECTED) == expected


@pytest.mark.parametrize("is_only_revealed", [False, True])
def test_files_that_were_handed_in_take_nothing_from_one_another(visit, tmp_path, is_only_revealed):
    visit("lab.md", WEEK_1)
    lesson = open_lesson(tmp_path / "lab.md")
    (tmp_path / "lab.softmax").write_bytes(to_bytes(lesson))
    visit("lab.softmax", answer="7")
    handed_in = read(asking("loss")).forward() if is_only_revealed else answering(lesson, "8", None)
    (tmp_path / "lab (1).softmax").write_bytes(to_bytes(replace(lesson, progress=handed_in.progress)))
    assert "7" not in visit("lab (1).softmax")


def test_answers_that_came_in_a_file_are_kept_in_neither_store(tmp_path):
    path = tmp_path / "handed in.softmax"
    handed_in = answering(read(asking("loss")), "7", None)
    path.write_bytes(to_bytes(handed_in))
    stores = stores_for_a_file(Origin.of(path), handed_in)
    assert [store.keep(handed_in).submissions for store in stores] == [(), ()]


def test_progress_that_an_earlier_release_kept_by_path_is_found_and_then_moves_too(visit, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(WEEK_1)
    ProgressStore(path, Progress()).keep(answering(open_lesson(path), "7", None))
    assert visit("notes (1).md", WEEK_2) == []
    assert visit("notes.md") == ["7"]
    assert visit("moved.md", WEEK_1) == ["7"]


def test_recovered_work_is_not_kept_under_the_content_of_a_file_that_has_changed_or_gone(visit, tmp_path):
    visit("notes.md", WEEK_1)
    origin = Origin.of(tmp_path / "notes.md")
    document = open_lesson(origin.path)
    for change in (lambda: origin.path.write_text(WEEK_2), origin.path.unlink):
        change()
        for store in stores_for_a_file(origin, document):
            store.keep(answering(document, "7", None))
    assert (visit("other.md", WEEK_2), visit("notes.md", WEEK_1)) == ([], ["7", "7"])


def test_a_fingerprint_has_a_part_for_each_thing_that_was_written():
    question = {"ask": {"es": "¿Cuál?", "en": "Ask"}}
    scenes = asking("loss", exercise=question, id="id", title="Heading", text="Text"), {"title": ""}
    lesson = read(*scenes, title={"es": "Título", "en": "Title"}).lesson
    fingerprint = Fingerprint.of(lesson, ["notes"])
    assert (fingerprint.title, len(fingerprint.parts)) == ("Title", 6)
    # Fingerprints are on students' disks, so the way in which they are made must not change.
    key = question_key(replace(lesson.scenes[0], id="")).encode()
    assert {
        zlib.crc32(part) for part in (b"Title", b"Heading", b"Text", b"id", b"Ask", key)
    } == fingerprint.parts
    assert Fingerprint.of(replace(lesson, title="\udcff"), []).parts > fingerprint.parts - {
        zlib.crc32(b"Title")
    }
    assert len(Fingerprint.of(lesson, ["Title"]).parts) == 5


@pytest.mark.parametrize(
    ("kept", "expected"), [(4, (False, False)), (5, (True, False)), (7, (True, False)), (8, (True, True))]
)
def test_how_many_of_ten_parts_a_new_version_must_keep(kept, expected):
    old = Fingerprint("", frozenset(range(10)))
    new = Fingerprint("", frozenset(range(10 - kept, 30)))
    assert (new.is_a_version_of(old), new.is_a_close_version_of(old)) == expected


def test_a_lesson_of_pictures_alone_keeps_its_place():
    wordless = Fingerprint.of(read({"title": ""}, {"title": ""}).lesson, [])
    assert not wordless.parts and wordless.is_a_version_of(wordless)
