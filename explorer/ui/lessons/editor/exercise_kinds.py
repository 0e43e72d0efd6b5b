"""The editor's form for each kind of exercise: a question's answer, a quiz's options, a goal's bounds."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu, QWidget

from explorer.checks import check_number
from explorer.lessons.authoring import describing, with_exercise
from explorer.lessons.document import Document
from explorer.lessons.new_numbers import varies_in_a_test
from explorer.lessons.scene import Scene
from explorer.lessons.script import (
    MAX_CONDITIONS,
    MAX_OPTIONS,
    Asked,
    Condition,
    Exercise,
    Goal,
    Question,
    Quiz,
)
from explorer.messages import Message
from explorer.notation.expressions import parse_answer
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.ui.lessons.editor.form import BUTTON_HEIGHT, Form, TextBinding
from explorer.ui.lessons.editor.quantities import fill_quantity_menu
from explorer.ui.lessons.wording import quantity_name
from explorer.ui.live.binding import setter
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.buttons import MenuButton
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace

E = TypeVar("E", Question, Quiz, Goal)
_LARGEST_NUMBER = 1e300
_FEWEST_OPTIONS = 2
# A new goal starts with this condition. It is about the page's first quantity instead, if the page has one.
_NEW_CONDITION = Condition(Asked("accuracy-hidden"), at_least=0.9)
_OWN_NUMBER = Message("A number that I give")


def _first_quantity(scene: Scene) -> Asked | None:
    names = list(scene.topic.quantities)
    return Asked(names[0]) if names else None


def new_question(scene: Scene) -> Question:
    return Question(_first_quantity(scene))


def new_quiz() -> Quiz:
    return Quiz(("A", "B"))


def new_goal(scene: Scene) -> Goal:
    quantity = _first_quantity(scene) or _NEW_CONDITION.quantity
    return Goal((replace(_NEW_CONDITION, quantity=quantity),))


def reworded(document: Document, change: Callable[[Exercise], Exercise]) -> Document:
    """The document with other words in its exercise. Unlike `with_exercise`, it leaves the clicks alone."""

    def change_scene(scene: Scene) -> Scene:
        if scene.script.exercise is None:
            return scene
        return replace(scene, script=replace(scene.script, exercise=change(scene.script.exercise)))

    return describing(document, change_scene)


def _exercise_like(stand_in: E, document: Document) -> E:
    """The scene's exercise if it is of the stand-in's kind, and else the stand-in.

    A field whose typing ends because another kind was chosen still needs an exercise to read.
    """
    exercise = document.scene.script.exercise
    return exercise if isinstance(exercise, type(stand_in)) else stand_in


def _read_number(typed: str, lowest: float = -_LARGEST_NUMBER) -> float:
    """The value of a typed number or expression. One that is out of range is refused."""
    value = parse_answer(typed)
    check_number(typed, value, lowest, _LARGEST_NUMBER)
    return value


# A question, whose answer is a number


def _question(document: Document) -> Question:
    return _exercise_like(Question(), document)


def _asking_for(document: Document, quantity: Asked | None) -> Document:
    return with_exercise(document, replace(_question(document), quantity=quantity))


class QuestionForm(Form):
    """The form for a question's right answer, which is a quantity or a given number, and its tolerance."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._quantity = MenuButton(self.look, "", self._list_quantities, Message("Quantity"), BUTTON_HEIGHT)
        given = self._field_for(Message("Answer"), lambda question: question.given, lowest=-_LARGEST_NUMBER)
        self.when(lambda _: _question(self.store.document).quantity is None, given)
        tolerance = self._field_for(Message("Tolerance"), lambda question: question.tolerance, lowest=0)
        self._in_a_test = small_print(self.look, lines=3, align=TOP_LEFT, name="in-a-test")
        self.when(lambda _: self.store.document.lesson.is_test, self._in_a_test)
        self.setLayout(column(self._quantity, row(given, tolerance, None), self._in_a_test, gap=5))

    def _field_for(self, name: Message, field: Callable[[Question], float], lowest: float) -> QWidget:
        set_field = setter(Question, field)

        def get(document: Document) -> str:
            return show_exact(field(_question(document)))

        def put(document: Document, typed: str) -> Document:
            return with_exercise(document, set_field(_question(document), _read_number(typed, lowest)))

        return self.number_field(name, get, put)

    def _list_quantities(self, menu: QMenu) -> None:
        fill_quantity_menu(self.look, self.store.scene, menu, self._choose_quantity)
        self.menu_option(menu, _OWN_NUMBER, partial(_asking_for, quantity=None))

    def _choose_quantity(self, asked: Asked) -> None:
        self.store.edit_document(partial(_asking_for, quantity=asked))

    def draw(self, scene: Scene) -> None:
        asked = _question(self.store.document).quantity
        self._quantity.show_text(quantity_name(self.look, asked, scene) if asked else _OWN_NUMBER)
        if varies_in_a_test(scene):
            self._in_a_test.show_text(Message("Each student gets numbers of their own."))
        else:
            self._in_a_test.show_text(
                Message(
                    "All students get these numbers. They vary only for a quantity that can be worked out "
                    "by hand, in a scene whose words have no typed number."
                )
            )


# A quiz, whose answer is one of a few options


def _quiz(document: Document) -> Quiz:
    return _exercise_like(new_quiz(), document)


def _all_options(quiz: Quiz) -> list[Text]:
    """A text for each line of the form: the quiz's options, and then empty ones."""
    unused = MAX_OPTIONS - len(quiz.options)
    return [*quiz.options, *[""] * unused]


def _with_option(document: Document, text: Text, place: int) -> Document:
    """The document with another text for one of its quiz's options. Empty options at the end are dropped."""
    quiz = _quiz(document)
    options = _all_options(quiz)
    options[place] = text
    while len(options) > _FEWEST_OPTIONS and not options[-1]:
        options.pop()
    changed = replace(quiz, options=tuple(options), right=min(quiz.right, len(options) - 1))
    return reworded(document, lambda _: changed)


def _with_reason(document: Document, text: Text, place: int) -> Document:
    """The document with another reason for one of its quiz's options. Empty ones at the end are dropped."""
    quiz = _quiz(document)
    reasons = [quiz.reason_for(index) for index in range(MAX_OPTIONS)]
    reasons[place] = text
    while reasons and not reasons[-1]:
        reasons.pop()
    return reworded(document, lambda _: replace(quiz, reasons=tuple(reasons)))


def _with_right_option(document: Document, place: int) -> Document:
    quiz = _quiz(document)
    if place >= len(quiz.options):
        return document
    return with_exercise(document, replace(quiz, right=place))


class QuizForm(Form):
    """The form for a quiz's options. Each has its text, its reason, and a button that makes it right."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        lines = [self._build_option(place) for place in range(MAX_OPTIONS)]
        self.setLayout(column(*lines, gap=3))

    def _build_option(self, place: int) -> QWidget:
        text = TextBinding(
            get=lambda document: _all_options(_quiz(document))[place],
            set=partial(_with_option, place=place),
        )
        line = self.text_line(Message("Option {number}", number=place + 1), text)
        right = self.toggle(
            Message("right"),
            is_on=lambda document: _quiz(document).right == place,
            change=partial(_with_right_option, place=place),
        )
        reason = TextBinding(
            get=lambda document: _quiz(document).reason_for(place),
            set=partial(_with_reason, place=place),
        )
        why = self.text_line(Message("Reason {number}", number=place + 1), reason)
        self.when(lambda _: place < len(_quiz(self.store.document).options), why)
        return group(column(row((line, 1), right), why, gap=2))


# A goal, which is met when all of its conditions hold


def _goal(document: Document) -> Goal:
    return _exercise_like(Goal((_NEW_CONDITION,)), document)


def _with_conditions(document: Document, conditions: tuple[Condition, ...]) -> Document:
    return with_exercise(document, replace(_goal(document), conditions=conditions))


def _adding_condition(document: Document) -> Document:
    """The document with one more condition in its goal, which starts as a copy of the last."""
    conditions = _goal(document).conditions
    return _with_conditions(document, (*conditions, conditions[-1]))


class GoalForm(Form):
    """The form for a goal's conditions, with a button that adds one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        conditions = [self._build_condition(place) for place in range(MAX_CONDITIONS)]
        add = self.button(Message("Add a condition"), _adding_condition)
        self.when(lambda _: self._count() < MAX_CONDITIONS, add)
        self.setLayout(column(*conditions, add, gap=5))

    def _count(self) -> int:
        return len(_goal(self.store.document).conditions)

    def _build_condition(self, place: int) -> Form:
        return self.add(self.when(lambda _: place < self._count(), _ConditionForm(self.context, place)))


class _ConditionForm(Form):
    """The form for the condition at one place in a goal: its quantity, and its lower and upper bounds."""

    def __init__(self, context: Context, place: int) -> None:
        super().__init__(context)
        self._place = place
        self._quantity = MenuButton(self.look, "", self._list_quantities, Message("Quantity"), BUTTON_HEIGHT)
        delete = self.button("✕", self._without_condition, Message("Delete"))
        self.when(lambda _: len(_goal(self.store.document).conditions) > 1, delete)
        at_least = self._bound_field(Message("at least"), lambda condition: condition.at_least)
        at_most = self._bound_field(Message("at most"), lambda condition: condition.at_most)
        self.setLayout(column(row((self._quantity, 1), delete), row(at_least, at_most, None), gap=2))

    def _condition(self, document: Document) -> Condition:
        """This form's condition. If that has just been deleted, the first condition stands in for it."""
        conditions = _goal(document).conditions
        return conditions[self._place] if self._place < len(conditions) else conditions[0]

    def _with_condition(self, document: Document, condition: Condition) -> Document:
        old = _goal(document).conditions
        return _with_conditions(document, (*old[: self._place], condition, *old[self._place + 1 :]))

    def _without_condition(self, document: Document) -> Document:
        old = _goal(document).conditions
        return _with_conditions(document, (*old[: self._place], *old[self._place + 1 :]))

    def _bound_field(self, name: Message, field: Callable[[Condition], float | None]) -> QWidget:
        """A field for one of the two bounds. While it is empty, there is no such bound."""
        set_field = setter(Condition, field)

        def get(document: Document) -> str:
            bound = field(self._condition(document))
            return "" if bound is None else show_exact(bound)

        def put(document: Document, typed: str) -> Document:
            bound = _read_number(typed) if typed.strip() else None
            return self._with_condition(document, set_field(self._condition(document), bound))

        return self.number_field(name, get, put)

    def _list_quantities(self, menu: QMenu) -> None:
        fill_quantity_menu(self.look, self.store.scene, menu, self._choose_quantity)

    def _choose_quantity(self, asked: Asked) -> None:
        def change(document: Document) -> Document:
            return self._with_condition(document, replace(self._condition(document), quantity=asked))

        self.store.edit_document(change)

    def draw(self, scene: Scene) -> None:
        asked = self._condition(self.store.document).quantity
        self._quantity.show_text(quantity_name(self.look, asked, scene))
