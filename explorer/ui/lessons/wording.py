"""Steps, quantities and questions in words."""

import re
import string

from explorer.lessons.prose import parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Condition, Question
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_percent
from explorer.text import Text, language_of, one_line
from explorer.topics.parts import PART_KINDS, Part, parse_part
from explorer.topics.registry import QUANTITIES, READOUTS, TOPICS
from explorer.ui.cards.page import load_page
from explorer.ui.style.look import Look

# A step's entry in a list quotes at most so many letters of its line.
_LONGEST_QUOTATION = 90
# After a backslash, an opening bracket would begin a formula. Those are written as character references.
_ESCAPED = string.punctuation.replace("(", "").replace("[", "")


def quantity_name(look: Look, asked: Asked, scene: Scene) -> str:
    """The quantity's name, with its class or prediction in brackets if there are several."""
    quantity = QUANTITIES[asked.name]
    name = look.say(quantity.label)
    if quantity.subjects is None:
        return name
    subjects = quantity.subjects(scene.states)
    if len(subjects) == 1:
        return name
    if asked.index >= len(subjects):
        return f"{name} ({asked.index + 1})"
    return f"{name} ({look.say(one_line(subjects[asked.index]))})"


def step_words(look: Look, scene: Scene, index: int) -> str:
    """What one of the scene's clicks does."""
    step = scene.script.steps[index]
    words: list[Text] = []
    if step.shows_line_in(language_of(scene.text, look.language.code)):
        parts = parts_of(look.say(scene.text))
        place = max(len(parts) - scene.lines_to_come(look.language.code, from_click=index), 0)
        words.append(Message("Show “{text}”", text=one_line(_gist(parts[place]), _LONGEST_QUOTATION)))
    elif step.line:
        words.append(Message("Show a line in another language"))
    words += [Message("Uncover: {name}", name=READOUTS[readout].label) for readout in step.reveal]
    if step.light:
        lit = ", ".join(part_words(look, scene, parse_part(name)) for name in step.light)
        words.append(Message("Light: {parts}", parts=lit))
    elif step.light is not None:
        words.append(Message("Stop fading the cards"))
    for fields in (*step.set.values(), step.settings):
        words += [_field_words(name, value) for name, value in fields.items()]
    for action, argument in step.listed_actions():
        words += action.describe(scene.states, argument)
    if step.train == "on":
        words.append(Message("Train"))
    elif step.train is not None:
        words.append(Message("Train to epoch {number}", number=step.train))
    if words:
        return "; ".join(dict.fromkeys(map(look.say, words)))
    if scene.script.has_question:
        return look.tr("Show the answer")
    return look.tr("Nothing yet: do something on the cards")


def part_words(look: Look, scene: Scene, part: Part) -> str:
    """A part of a picture in words. Like all else in the window, they count from 1."""
    if card := load_page(scene.page).card(part.card):
        return look.say(card.full_title or card.title)
    numbers = ", ".join(str(index + 1) for index in part.indices)
    return f"{look.say(PART_KINDS[part.kind])} {numbers or part.card}".strip()


def _gist(part: str) -> str:
    """A part of a text without its displayed formulas. A derivation's line is better known by its reason."""
    return as_plain_text(re.sub(r"\$\$.*?\$\$", "", part, flags=re.DOTALL).strip() or part)


def _field_words(name: str, value: object) -> Text:
    if isinstance(value, float | int):
        for topic in TOPICS.values():
            if words := topic.describe_field(name, value):
                return words
    return Message("Change the cards")


def question_of(look: Look, scene: Scene) -> str:
    """The scene's question, in Markdown. If its author has not worded it, it names the quantity."""
    exercise = scene.script.exercise
    if exercise is None:
        return ""
    if not exercise.ask and isinstance(exercise, Question) and exercise.quantity:
        return look.tr("Work out: {name}", name=as_markdown(quantity_name(look, exercise.quantity, scene)))
    return look.say(exercise.ask)


def bounds_of_condition(condition: Condition) -> str:
    """The bounds that a goal sets, such as "≥ 90%"."""
    if condition.at_least == condition.at_most:
        limits = [("=", condition.at_least)]
    else:
        limits = [("≥", condition.at_least), ("≤", condition.at_most)]

    def spell(bound: float) -> str:
        if QUANTITIES[condition.quantity.name].spell is show_percent:
            return show_exact(100 * bound, 10) + "%"
        return show_exact(bound)

    return ", ".join(f"{sign} {spell(bound)}" for sign, bound in limits if bound is not None)


def as_markdown(text: str) -> str:
    """The text with its punctuation escaped, so that Markdown shows it as it is."""
    escaped = re.sub(f"([{re.escape(_ESCAPED)}])", r"\\\1", text)
    return escaped.replace("[", "&#91;").replace("(", "&#40;")


def as_plain_text(markdown: str) -> str:
    """Markdown without its links to the glossary, escapes, dollar signs and bold marks."""
    words = re.sub(r"\[([^\]]*)\]\(term:[\w-]+\)|\\([^\w\s])|[$]|\*\*", r"\1\2", markdown)
    return words.replace("&#91;", "[").replace("&#40;", "(")
