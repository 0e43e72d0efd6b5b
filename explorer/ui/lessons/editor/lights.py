"""The menu from which an author chooses what a click lights."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from explorer.lessons import authoring
from explorer.lessons.document import Document
from explorer.lessons.lighting import parts_on
from explorer.lessons.steps import MAX_LIT_PARTS, Step
from explorer.messages import InputError, Message
from explorer.topics.parts import CARD, PART_KINDS, Part
from explorer.ui.cards.card import Card
from explorer.ui.lessons.editor.form import Form, toggled
from explorer.ui.lessons.wording import part_words
from explorer.values import replace


def fill_light_menu(form: Form, menu: QMenu) -> None:
    """List the parts of the cards on screen, by kind. Those that the chosen click lights are ticked."""
    scene = form.store.scene
    light = _light_of_chosen_click(form.store.document)
    cards = [card.id for card in form.window().findChildren(Card) if card.isVisible()]
    parts = [Part(CARD, card=card) for card in cards] + parts_on(cards, scene, scene.states)
    parts.sort(key=lambda part: list(PART_KINDS).index(part.kind))
    for kind, of_kind in groupby(parts, key=lambda part: part.kind):
        submenu = menu.addMenu(form.look.say(PART_KINDS[kind]))
        for part in of_kind:
            is_lit = str(part) in (light or ())
            words = part_words(form.look, scene, part)
            form.menu_option(submenu, words, partial(_toggling_part, part=part), is_lit)
    menu.addSeparator()
    form.menu_option(menu, Message("Stop fading the cards"), _toggling_the_end, light == ())


def _light_of_chosen_click(document: Document) -> tuple[str, ...] | None:
    script = document.scene.script
    return script.steps[script.done - 1].light if script.done else None


def _toggling_part(document: Document, part: Part) -> Document:
    light = toggled(_light_of_chosen_click(document) or (), str(part))
    if len(light) > MAX_LIT_PARTS:
        raise InputError("A click can light at most {limit} parts", limit=MAX_LIT_PARTS)
    return _with_light(document, light or None)


def _toggling_the_end(document: Document) -> Document:
    return _with_light(document, None if _light_of_chosen_click(document) == () else ())


def _with_light(document: Document, light: tuple[str, ...] | None) -> Document:
    """The document in which the chosen click lights these parts. At the scene's start, a new click does."""
    if document.scene.script.done == 0:
        return authoring.adding_step(document, Step(light=light))
    return authoring.changing_step(document, lambda step: replace(step, light=light))
