"""Turning a lesson's exercises into questions for Moodle."""

import math
from dataclasses import dataclass, field, replace
from functools import cache, partial

from explorer.lessons.document import Document
from explorer.lessons.exercises import attempt_at, is_close, live_text
from explorer.lessons.lesson import Lesson
from explorer.lessons.new_numbers import seeded, with_own_numbers
from explorer.lessons.prose import RESULTS, parts_of, with_numbers
from explorer.lessons.questions import measure_with, right_answer
from explorer.lessons.scene import Scene
from explorer.lessons.script import Question, Quiz
from explorer.lessons.slips import EXPLANATIONS
from explorer.lessons.text_faults import lesson_definitions
from explorer.messages import InputError, Message
from explorer.notation.numbers import show_exact
from explorer.runs.run import Run
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.text import Text, one_line
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES
from explorer.ui.cards.card import Card
from explorer.ui.files.figures import Figure, check_replays, png_of, widget_image
from explorer.ui.files.moodle.bank import Answer, BankQuestion, Html
from explorer.ui.files.moodle.givens import givens
from explorer.ui.files.moodle.markup import from_markdown, paragraph, picture
from explorer.ui.files.waiting import Wait
from explorer.ui.lessons.wording import question_of
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look

# A picture has this many pixels to each pixel of the page, so that it is sharp on a phone.
_PIXEL_RATIO = 2
_LONGEST_NAME = 200


@dataclass
class Conversion:
    """The questions that were made from a lesson, and a sentence about each exercise that was left out."""

    questions: list[BankQuestion] = field(default_factory=list)
    left_out: list[Message] = field(default_factory=list)


def convert(lesson: Lesson, language: Language, wait: Wait) -> Conversion:
    """A lesson's exercises as questions, in a category for each chapter inside one for the lesson."""
    conversion = Conversion()
    if lesson.draws_numbers:
        # Moodle has one version of each question, with numbers that are drawn now.
        lesson = Lesson(lesson.title, with_own_numbers(seeded(Document.of(lesson))).scenes, lesson.pictures)
    title = language.say(one_line(lesson.title, _LONGEST_NAME)) or "Softmax Explorer"
    for chapter, positions in lesson.chapters():
        category = (title, language.say(one_line(chapter, _LONGEST_NAME))) if chapter else (title,)
        for position in positions:
            wait.breathe(position / len(lesson.scenes))
            scene = lesson.scenes[position]
            if scene.script.exercise is None:
                continue
            converter = _Converter(Document(scene, lesson, position), category, language, wait)
            try:
                conversion.questions += converter.questions()
            except InputError as error:
                conversion.left_out.append(
                    Message("{name}: {cause}", name=converter.name, cause=error.message)
                )
    return conversion


class _Converter:
    """Makes the questions for one scene. What is shown at its start asks, and what its clicks add solves."""

    def __init__(self, start: Document, category: tuple[str, ...], language: Language, wait: Wait) -> None:
        self._start = start
        self._scene = start.scene
        self._category = category
        self._language = language
        self._wait = wait
        # With as many digits as the last scene's number has, Moodle's alphabetical order is the lesson's.
        number = str(start.position + 1).zfill(len(str(len(start.scenes))))
        self.name = f"{number}. {language.say(one_line(self._scene.title, _LONGEST_NAME))}"
        self._snapshot_after = cache(self._train)

    def questions(self) -> list[BankQuestion]:
        """The scene's question, and then its variants. Raises InputError if Moodle could not grade it."""
        exercise = self._scene.script.exercise
        if isinstance(exercise, Quiz):
            return [self._choice(exercise)]
        if not isinstance(exercise, Question):
            raise InputError("A goal is met on the cards, so Moodle cannot grade it.")
        numerical = self._numerical(exercise)
        return [numerical, *self._variants(exercise, numerical)]

    def _choice(self, quiz: Quiz) -> BankQuestion:
        answers = tuple(
            Answer(self._html(option), index == quiz.right, self._html(quiz.reason_for(index)))
            for index, option in enumerate(quiz.options)
        )
        return BankQuestion(
            kind="multichoice",
            category=self._category,
            name=self.name,
            text=self._asking(),
            answers=answers,
            solution=self._solution(),
            hint=self._html(quiz.hint),
        )

    def _numerical(self, question: Question) -> BankQuestion:
        needs_models = question.quantity is not None and QUANTITIES[question.quantity.name].of_the_models
        attempt = attempt_at(self._start, self._snapshot_after(0) if needs_models else None)
        right = right_answer(question, attempt)
        if not math.isfinite(right):
            raise InputError("Its answer is not a finite number, and Moodle takes no other.")
        return BankQuestion(
            kind="numerical",
            category=self._category,
            name=self.name,
            text=self._asking() + self._givens(question) + self._how_to_answer(question),
            answers=(Answer(right, is_right=True), *self._slips(question, attempt, right)),
            solution=self._solution(),
            hint=self._html(question.hint),
            tolerance=question.tolerance,
        )

    def _slips(self, question: Question, attempt: Attempt, right: float) -> list[Answer]:
        """The wrong numbers that the usual slips lead to, each with its explanation."""
        answers = [
            Answer(
                wrong.value,
                is_right=False,
                feedback=self._html(wrong.reason or EXPLANATIONS.get(wrong.slip, "")),
            )
            for wrong in question.wrong_answers
            if not is_close(wrong.value, right, question.tolerance)
        ]
        if question.quantity is None:
            return answers
        for slip in QUANTITIES[question.quantity.name].slips:
            value = measure_with(slip.measure, question.quantity.index, attempt)
            if math.isfinite(value) and not is_close(value, right, question.tolerance):
                explanation = paragraph(self._language.say(slip.explanation))
                answers.append(Answer(value, is_right=False, feedback=explanation))
        return answers

    def _variants(self, question: Question, original: BankQuestion) -> list[BankQuestion]:
        """The author's other versions. They lack the cards, hint and solution, which have the old numbers."""
        return [
            replace(
                original,
                name=f"{self.name} ({number})",
                text=self._html(variant.ask) + self._how_to_answer(question),
                answers=(Answer(variant.given, is_right=True),),
                solution=Html(),
                hint=Html(),
            )
            for number, variant in enumerate(question.variants, 2)
        ]

    def _givens(self, question: Question) -> Html:
        lines = (paragraph(self._language.say(given)) for given in givens(self._scene, question))
        return sum(lines, Html())

    def _how_to_answer(self, question: Question) -> Html:
        if question.tolerance == 0:
            return Html()
        advice = Message("Type a number. Be within ±{within}.", within=show_exact(question.tolerance))
        return paragraph(self._language.say(advice))

    def _asking(self) -> Html:
        """All that a student sees before the first click: the words, the cards and the question."""
        words = (self._html(part) for part in self._parts_after(0))
        note = paragraph(self._language.say(self._scene.note))
        question = self._html(question_of(Look(self._language), self._scene))
        return sum(words, note) + self._cards() + question

    def _solution(self) -> Html:
        """The parts of the text that the clicks show, each with the numbers that it first appears with."""
        solution = Html()
        for clicks in range(1, len(self._scene.script.steps) + 1):
            for part in self._parts_after(clicks)[len(self._parts_after(clicks - 1)) :]:
                solution += self._html(part, clicks)
        return solution

    def _parts_after(self, clicks: int) -> list[str]:
        """The parts of the scene's text that are shown after so many clicks."""
        parts = parts_of(self._language.say(self._scene.text))
        hidden = self._scene.lines_to_come(self._language.code, from_click=clicks)
        return parts[: max(len(parts) - hidden, 1)]

    def _html(self, markdown: Text, clicks: int = 0) -> Html:
        """Some Markdown, with its live numbers as they are after so many clicks."""
        text = self._language.say(markdown).replace(RESULTS, "")
        filled = with_numbers(text, partial(self._live_number, clicks))
        lesson = self._start.lesson
        return from_markdown(filled, lesson.pictures, lesson_definitions(lesson, self._language.code))

    def _live_number(self, clicks: int, name: str, index: int) -> str | None:
        needs_models = name in QUANTITIES and QUANTITIES[name].of_the_models
        snapshot = self._snapshot_after(clicks) if needs_models else None
        return live_text(self._start.after_clicks(clicks), snapshot, name, index)

    def _train(self, clicks: int) -> Snapshot | None:
        """The page's models after so many clicks, if it has any."""
        document = self._start.after_clicks(clicks)
        if not document.scene.topic.trainings:
            return None
        check_replays([document])
        experiment = document.scene.experiment
        return self._wait.run(lambda: finish(Run(experiment).reach(experiment)))

    def _cards(self) -> Html:
        """A picture of each card at the scene's start, where the answer is covered."""
        if _has_only_text(self._scene):
            return Html()
        pictures = Html()
        # The larger type of a presentation can still be read on a phone.
        with Figure(self._start, self._language, presenting=True, wait=self._wait).widget() as stage:
            for card in stage.findChildren(Card):
                if card.isVisible():
                    content = png_of(widget_image(card, _PIXEL_RATIO), self._wait)
                    description = f"{card.accessibleName()}. {card.spoken_description()}"
                    pictures += picture(content, description, card.width()) + Html(" ")
        return Html("<p>") + pictures + Html("</p>")


def _has_only_text(scene: Scene) -> bool:
    return scene.cards == () and not scene.enlarged
