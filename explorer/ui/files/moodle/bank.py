"""Questions as Moodle's question bank holds them, and the XML file from which it imports them."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

# Moodle compares an answer with a number of this many significant digits, and shows it in a review.
_DIGITS = 12
_FULL_MARKS = "100"


@dataclass(frozen=True)
class Html:
    """A piece of HTML, with the pictures that it shows, by their file names."""

    text: str = ""
    files: dict[str, bytes] = field(default_factory=dict)

    def __add__(self, other: "Html") -> "Html":
        return Html(self.text + other.text, self.files | other.files)


@dataclass(frozen=True)
class Answer:
    """An answer that Moodle knows: a number, or the words of an option."""

    value: float | Html
    is_right: bool
    feedback: Html = field(default_factory=Html)


@dataclass(frozen=True)
class BankQuestion:
    """One question. A numerical one takes the first of its answers that is within the tolerance."""

    kind: Literal["numerical", "multichoice"]
    # The names of its category and of those above it, the outermost first.
    category: tuple[str, ...]
    name: str
    text: Html
    answers: tuple[Answer, ...]
    solution: Html
    hint: Html
    tolerance: float = 0.0


def as_xml(questions: Iterable[BankQuestion]) -> bytes:
    """The questions as a Moodle XML file, with those of one category together."""
    by_category: dict[tuple[str, ...], list[BankQuestion]] = {}
    for question in questions:
        by_category.setdefault(question.category, []).append(question)
    quiz = Element("quiz")
    for category, members in by_category.items():
        heading = SubElement(quiz, "question", type="category")
        _add_text(SubElement(heading, "category"), _category_path(category))
        quiz.extend([_question_element(question) for question in members])
    indent(quiz)
    content: bytes = tostring(quiz, encoding="UTF-8", xml_declaration=True)
    return content + b"\n"


def _category_path(names: tuple[str, ...]) -> str:
    """A category as Moodle writes it. A slash divides the names, so one inside a name is doubled."""
    # The spaces keep a slash at the end of a name apart from the dividing one. Moodle trims them.
    escaped = (f" {_plain_name(name).replace('/', '//')} " for name in names)
    return "/".join(["$course$", "top", *escaped]).rstrip()


def _plain_name(name: str) -> str:
    """A name that Moodle will keep whole. It would take "a<b" for the start of a tag, and drop the rest."""
    return name.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")


def _question_element(question: BankQuestion) -> Element:
    element = Element("question", type=question.kind)
    _add_text(SubElement(element, "name"), _plain_name(question.name))
    _add_html(element, "questiontext", question.text)
    _add_html(element, "generalfeedback", question.solution)
    SubElement(element, "defaultgrade").text = "1"
    if question.kind == "multichoice":
        SubElement(element, "single").text = "true"
        # An option or the solution may refer to the options by their order.
        SubElement(element, "shuffleanswers").text = "false"
        SubElement(element, "answernumbering").text = "123"
    for answer in question.answers:
        _add_answer(element, answer, question.tolerance)
    if question.hint.text:
        _add_html(element, "hint", question.hint)
    return element


def _add_answer(parent: Element, answer: Answer, tolerance: float) -> None:
    if isinstance(answer.value, Html):
        element = _add_html(parent, "answer", answer.value)
    else:
        element = SubElement(parent, "answer")
        _add_text(element, _number(answer.value))
        SubElement(element, "tolerance").text = _number(tolerance)
    element.set("fraction", _FULL_MARKS if answer.is_right else "0")
    _add_html(element, "feedback", answer.feedback)


def _number(value: float) -> str:
    # Adding 0 turns −0 into 0.
    return f"{value + 0.0:.{_DIGITS}g}"


def _add_html(parent: Element, tag: str, html: Html) -> Element:
    element = SubElement(parent, tag, format="html")
    _add_text(element, html.text)
    for name, content in html.files.items():
        file = SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(content).decode("ascii")
    return element


def _add_text(parent: Element, text: str) -> None:
    SubElement(parent, "text").text = text
