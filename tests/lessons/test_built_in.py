"""What the lecture, the course, the lab and the glossary say."""

import re

import msgspec
import pytest

from explorer.lessons.glossary import mentions, terms
from explorer.lessons.packing import spelt_out
from explorer.lessons.prose import LIVE_NUMBER, parts_of
from explorer.lessons.script import Quiz
from explorer.text import LANGUAGES, in_language
from explorer.topics.loss.batch import BATCH
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace
from tests.lessons.facts import facts
from tests.lessons.reading import ALL, TAUGHT, said, texts_of

CHAPTERS = [[ALL["course"].scenes[k] for k in span] for _, span in ALL["course"].lesson.chapters()]
DECIMAL = r"(?<![\d.])\d+\.\d+"


@pytest.mark.parametrize("name", ALL)
def test_the_languages_agree_on_numbers_terms_and_pauses(name):
    assert len({scene.title["en"] for scene in ALL[name].scenes}) == len(ALL[name].scenes)
    for scene in ALL[name].scenes:
        assert all(set(text) == set(LANGUAGES) and all(text.values()) for text in texts_of(scene))
        for pattern in (DECIMAL, LIVE_NUMBER, r"term:([\w-]+)"):
            english, *others = (set(re.findall(pattern, said(scene, code))) for code in LANGUAGES)
            assert others == [english, english], scene.title
        assert set(re.findall(r"term:([\w-]+)", said(scene, "en"))) <= set(terms())
        assert {each for each, _ in LIVE_NUMBER.findall(said(scene, "en"))} <= {*QUANTITIES, "results"}
        for code in LANGUAGES:
            assert len(parts_of(in_language(scene.text, code))) - 1 == scene.lines_to_come(code)


@pytest.mark.parametrize("name", ALL)
def test_every_written_number_is_given_or_worked_out_here(name):
    for scene in ALL[name].scenes:
        script = msgspec.json.encode(scene.script.steps, enc_hook=spelt_out).decode()
        given = [*scene[LOGITS].z, *scene[BATCH].values.values.flat] if scene.states.changed else []
        given += map(
            float, re.findall(DECIMAL, script + str(getattr(scene.script.exercise, "conditions", "")))
        )
        for text in re.findall(DECIMAL, said(scene, "en")):
            values = facts(name, "WRITTEN_OUT").get(scene.title["en"], [])
            rounded = {f"{value:.{len(text.partition('.')[2])}f}" for value in values}
            assert text in rounded or float(text) in given, (scene.title["en"], text)


def test_each_chapter_of_the_course_fits_in_a_short_sitting():
    for scenes in CHAPTERS:
        assert 11 <= sum(scene.minutes for scene in scenes if not scene.optional) <= 22
        assert any(scene.script.exercise for scene in scenes)
        assert all("Why" in parts_of(scene.text["en"])[-1] for scene in scenes if scene.script.exercise)


@pytest.mark.parametrize("number", range(len(CHAPTERS)))
def test_each_chapter_of_the_course_ends_with_a_recap(number):
    # The last chapter's recap may be followed by the course's results and farewell.
    closing = CHAPTERS[number] if number == len(CHAPTERS) - 1 else CHAPTERS[number][-1:]
    assert any("recap" in scene.title["en"].lower() and not scene.optional for scene in closing)


@pytest.mark.parametrize("number", range(len(CHAPTERS)))
def test_every_wrong_choice_of_the_course_has_its_own_reason(number):
    for scene in CHAPTERS[number]:
        quiz = scene.script.exercise
        if isinstance(quiz, Quiz):
            wrong = [k for k in range(len(quiz.options)) if k != quiz.right]
            for language in LANGUAGES:
                reasons = {in_language(quiz.reason_for(k), language) for k in wrong}
                assert len(reasons - {""}) == len(wrong), (scene.title["en"], language)


def test_the_course_s_written_variants_have_the_right_answers():
    expected = facts("course", "VARIANTS")
    for scene in ALL["course"].scenes:
        given = [variant.given for variant in getattr(scene.script.exercise, "variants", ())]
        assert given == pytest.approx(expected.get(scene.title["en"], []), abs=5e-4), scene.title["en"]


def defined_in(scene):
    return set(re.findall(r"\*\*\[[^]]*\]\(term:([\w-]+)\)\*\*", scene.text["en"]))


@pytest.mark.parametrize("name", TAUGHT)
def test_no_term_is_used_before_it_is_defined(name):
    # The student is told at the start that they need to know what a derivative is.
    defined, early = {"derivative"}, []
    if name == "lecture-2":
        defined = defined.union(*map(defined_in, ALL["lecture"].scenes))
    for scene in ALL[name].scenes:
        defined |= defined_in(scene)
        text = re.sub(
            r"\(term:.*?\)|\{\{.*?\}\}|```.*?```",
            "",
            said(replace(scene, speaker_notes=""), "en"),
            flags=re.S,
        )
        early += [(scene.title["en"], each.term) for each in mentions(text, "en") if each.term not in defined]
    assert early == []


def test_each_term_has_a_few_sentences_a_formula_and_a_view():
    assert len(terms()) >= 40
    for name, term in terms().items():
        assert term.view in TOPICS[term.page].views
        for code in LANGUAGES:
            words, formula = term.definition[code].split("\n\n")
            assert 2 <= len(re.findall(r"\.(?: |$)|。", words)) <= 4, (name, code)
            assert formula.startswith("$$"), (name, code)
            assert mentions(term.spellings[code].split(",")[0], code)[0].term == name


def test_a_longer_term_hides_the_shorter_ones_in_it():
    assert [each.term for each in mentions("The cross-entropy of classic losses", "en")] == [
        "cross-entropy",
        "loss",
    ]
    assert [each.term for each in mentions("平方损失和交叉熵", "zh")] == ["squared-loss", "cross-entropy"]
