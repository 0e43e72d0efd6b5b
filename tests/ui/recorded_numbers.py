"""Comparing the numbers on the cards with those that an earlier release showed.

A record holds each card's columns of numbers, by the card's id. A card may since have been reworded, or have
gained rows and columns. It must still show each recorded column, in its order.
"""

import re
from decimal import Decimal

from explorer.notation.numbers import read_shown
from explorer.ui.cards.card import Card

NUMBER = re.compile(r"(1 − )?[−+]?\d[\d,]*(\.\d+)?(e-?\d+)?%?")
# Training and the language model round differently on another processor.
PAGES_WITH_A_MODEL = ("boundaries", "network", "digits", "next-word")


def value_of(text):
    return read_shown(text.replace(",", "").replace("%", "e-2"))


def last_digit(text):
    """The size of one unit in a number's last decimal place. A whole number is exact."""
    if "." not in text:
        return Decimal(0)
    return Decimal(10) ** value_of(text).as_tuple().exponent


def is_same_number(shown, recorded, from_a_model):
    """Whether two texts are equal in value. A model's number may differ by one in its last decimal place."""
    difference = abs(value_of(shown) - value_of(recorded))
    if from_a_model:
        return difference <= max(last_digit(shown), last_digit(recorded))
    return difference == 0


def holds_in_order(column, recorded, from_a_model):
    """Whether the recorded numbers all occur in the column, in the same order."""
    remaining = iter(cell for cell in column if NUMBER.fullmatch(cell))
    return all(any(is_same_number(cell, number, from_a_model) for cell in remaining) for number in recorded)


def assert_cards_show(user, recorded_cards, where):
    """Check that every recorded card is on screen with its numbers. `where` names the moment in a failure."""
    cards = {card.id: card for card in user.visible(Card)}
    assert cards.keys() >= recorded_cards.keys(), where
    from_a_model = user.scene.page in PAGES_WITH_A_MODEL
    for card_id, recorded_columns in recorded_cards.items():
        rows = cards[card_id].said_numbers()[1:]
        columns = list(zip(*rows, strict=True))
        for recorded in recorded_columns:
            is_shown = any(holds_in_order(column, recorded, from_a_model) for column in columns)
            assert is_shown, f"{where}: the card {card_id} showed {recorded}, and now shows {columns}"
