"""The English, Spanish and Chinese files of each built-in lesson differ only in their words."""

import re
from collections import Counter

import pytest

from explorer.lessons.glossary import terms
from explorer.lessons.library import LESSONS
from explorer.lessons.markdown.languages import merged, read_built_in
from explorer.lessons.markdown.reader import read_files
from explorer.lessons.markdown.sections import Block, Line
from explorer.lessons.prose import LIVE_NUMBER
from explorer.lessons.sources import files_of, term_spellings
from explorer.messages import InputError
from explorer.text import LANGUAGES

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$|\\\(.+?\\\)|\\\[.+?\\\]", re.DOTALL)
WORDS_IN_A_FORMULA = re.compile(r"\\(?:text|textbf|textit|mathrm)\{[^{}]*\}|\s")
# What every language must have, however it words the sentence around it.
SHARED = {
    "formula": FORMULA,
    "live number": LIVE_NUMBER,
    "number": re.compile(r"(?<![\d.])\d+\.\d+"),
    "link": re.compile(r"term:[\w-]+"),
}


def skeleton(section):
    """The blocks and pauses of a section, in order, each with its place."""
    marks = [part for part in section.parts if isinstance(part, Block) or part.is_a_pause]
    return [(part.kind if isinstance(part, Block) else "pause", part.place) for part in marks]


def found_in(section, pattern):
    """Each match in a section's text, notes and question, with its place."""
    lines = [*section.lines(), *section.notes]
    for block in section.blocks("question"):
        lines += [Line(block.place.below(k), text) for k, text in enumerate(block.source.split("\n"))]
    text = "\n".join("" if line.is_code else line.text for line in lines)
    return {
        WORDS_IN_A_FORMULA.sub("", match[0]): lines[text.count("\n", 0, match.start())].place
        for match in pattern.finditer(text)
    }


def is_a_lone_symbol(formula):
    """Spanish sets a and y as mathematics where English need not, since they are also words."""
    return re.fullmatch(r"\$\w\$|\\\(\w\\\)", formula)


def differences(english, translation):
    """A line for each thing that only one of two sections has."""
    kinds = [[kind for kind, _ in skeleton(section)] for section in (english, translation)]
    if kinds[0] != kinds[1]:
        yield f"{where(translation.place)}: has {kinds[1]}, but {where(english.place)} has {kinds[0]}"
    for what, pattern in SHARED.items():
        for one, other in ((english, translation), (translation, english)):
            others = found_in(other, pattern)
            for text, place in found_in(one, pattern).items():
                if text not in others and not is_a_lone_symbol(text):
                    yield f"{where(place)}: the {what} {text} is not in the scene at {where(other.place)}"


def where(place):
    return f"{place.file}:{place.line}"


@pytest.mark.parametrize("name", [*LESSONS, "practice", "glossary"])
def test_the_languages_are_in_step(name):
    english, *others = ([file.name for file in files_of(name, language)] for language in LANGUAGES)
    assert others == [english, english]
    versions = {language: read_built_in(name, language) for language in LANGUAGES}
    for language in ("es", "zh"):
        counts = [
            Counter(each.place.file.split("/")[-1] for each in versions[code].sections)
            for code in ("en", language)
        ]
        assert counts[0] == counts[1], f"The files in {language} have other numbers of scenes"
        pairs = zip(versions["en"].sections, versions[language].sections, strict=True)
        found = [line for pair in pairs for line in differences(*pair)]
        assert not found, "\n".join(found)
    merged(versions)


ENGLISH = "## One\n\n```explorer\nlogits: {cat: 2, dog: 1}\n```\n\nIt is $e^z$.\n\n. . .\n\nSo {{loss}}.\n"
SPANISH = ENGLISH.replace("One", "Uno").replace("cat", "gato").replace("It is", "Es")


def both(spanish):
    return {"en": read_files([(ENGLISH, "en.md")]), "es": read_files([(spanish, "es.md")])}


def test_words_and_names_are_merged_and_the_id_is_english():
    (scene,) = merged(both(SPANISH)).scenes
    assert (scene.id, scene.title) == ("One", {"en": "One", "es": "Uno"})
    (logits,) = scene.states.changed.values()
    assert logits.names == ({"en": "cat", "es": "gato"}, {"en": "dog", "es": "dog"})


@pytest.mark.parametrize(
    ("spanish", "message"),
    [
        (SPANISH.replace("gato: 2", "gato: 3"), "es.md, line 1: 'values' is not the same"),
        (SPANISH.replace(". . .", ""), "es.md, line 1: 'steps' is not the same"),
        (SPANISH + "## Dos\n", "es.md, line 12: This scene is not in every language"),
    ],
)
def test_a_translation_that_does_something_else_is_refused(spanish, message):
    with pytest.raises(InputError, match=message):
        merged(both(spanish))


def test_a_changed_formula_is_named_with_its_line():
    english, spanish = (each.sections[0] for each in both(SPANISH.replace("e^z", "e^x")).values())
    assert "es.md:7: the formula $e^x$ is not in the scene at en.md:1" in differences(english, spanish)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_quick_list_of_spellings_is_the_glossarys(language):
    assert term_spellings(language) == {name: term.spellings[language] for name, term in terms().items()}
