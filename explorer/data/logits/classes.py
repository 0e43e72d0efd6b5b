"""Which column of logits each label stands for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from explorer.data.dataset import sorted_names
from explorer.limits import MIN_CLASSES
from explorer.messages import InputError, Message, quoted
from explorer.text import one_line

_LONGEST_NAME = 100
_NAMES_IN_A_MESSAGE = 5
# What may stand between a word that all the columns share and the class's name, as in logit_cat or p(cat).
_UP_TO_LAST_SEPARATOR = re.compile(r".*[_ .:(\[=-]")
_NUMBERED = re.compile(r"\D*(\d+)")


class Matching(NamedTuple):
    """The classes' names in the order of the columns, and each distinct label's index among them."""

    names: tuple[str, ...]
    index_of: dict[str, int]
    notes: tuple[Message, ...] = ()


def label_name(label: object) -> str:
    """A label as text. True and False are 1 and 0, and 2.0 is 2."""
    text = " ".join(str(label).split())
    text = {"true": "1", "false": "0"}.get(text.lower(), text)
    # A word is no number, and infinity is no whole one.
    with suppress(ValueError):
        number = float(text.replace("−", "-"))
        if number.is_integer():
            return str(int(number))
    return text


def _without_shared_word(headers: Sequence[str]) -> list[str]:
    """The columns' names without what they all begin with: cat for logit_cat or p(cat), and 3 for z3."""
    agreed = takewhile(lambda letters: len(set(letters)) == 1, zip(*headers, strict=False))
    if shared := _UP_TO_LAST_SEPARATOR.match("".join(letters[0] for letters in agreed)):
        return [header[shared.end() :].rstrip(")]") for header in headers]
    numbered = [match[1] for header in headers if (match := _NUMBERED.fullmatch(header))]
    return numbered if len(numbered) == len(headers) else list(headers)


def match_by_name(headers: Sequence[str], labels: Sequence[str]) -> Matching | None:
    """The matching in which every label is the name of a column, if there is one."""
    if len(headers) < MIN_CLASSES:
        return None
    for names in (headers, _without_shared_word(headers)):
        for spell in (label_name, lambda name: label_name(name).casefold()):
            column_of = {spell(name): index for index, name in enumerate(names)}
            if len(column_of) == len(names) and all(spell(label) in column_of for label in labels):
                return Matching(_tidy(names), {label: column_of[spell(label)] for label in labels})
    return None


def match_labels(headers: Sequence[str], columns: int, labels: Sequence[str]) -> Matching:
    """Match the distinct labels to so many columns, which may have no headers. A misfit is refused.

    A label is a column's name, or else its index from 0. If the columns have no names of their own and there
    is one for each label, they are in the labels' order, as in scikit-learn.
    """
    if matching := match_by_name(headers, labels):
        return matching
    count = max(columns, MIN_CLASSES)
    indices = [str(index) for index in range(count)]
    own_names = _own_names(headers) if columns > 1 else ()
    if set(map(label_name, labels)) <= set(indices):
        return Matching(own_names or tuple(indices), {label: int(label_name(label)) for label in labels})
    ordered = sorted_names(set(map(label_name, labels)))
    if not own_names and len(ordered) == count and _have_a_usual_order(ordered):
        if columns == 1:
            note = Message("The logit was taken to be that of {name}.", name=quoted(ordered[1]))
        else:
            note = Message(
                "The columns were taken to be in the labels' order: {names}.", names=_listed(ordered)
            )
        index_of = {name: index for index, name in enumerate(ordered)}
        return Matching(_tidy(ordered), {label: index_of[label_name(label)] for label in labels}, (note,))
    raise _misfit(labels, columns, own_names, indices)


def absent_class_notes(matching: Matching) -> Iterator[Message]:
    """Which classes are no row's label. Such a column may hold something other than logits."""
    labelled = set(matching.index_of.values())
    absent = [name for index, name in enumerate(matching.names) if index not in labelled]
    if absent:
        yield Message(
            "These count as classes, but no row has them as its label: {names}.", names=_listed(absent)
        )


def _own_names(headers: Sequence[str]) -> tuple[str, ...]:
    """The classes' names, if the headers give any. Headers such as z0, z1, z2 only number the columns."""
    names = _without_shared_word(headers) if headers else []
    if all(name.isdecimal() for name in names) or not all(names):
        return ()
    return _tidy(names)


def _have_a_usual_order(ordered: tuple[str, ...]) -> bool:
    """Whether the labels are words, count from 1, or are −1 and 1. Other numbers are more likely a slip."""
    if not any(name.lstrip("-").replace(".", "").isdecimal() for name in ordered):
        return True
    return ordered in (("-1", "1"), tuple(str(index + 1) for index in range(len(ordered))))


def _misfit(labels: Sequence[str], columns: int, names: tuple[str, ...], indices: list[str]) -> InputError:
    if columns == 1:
        return InputError(
            "One column is a binary model's logit, so the labels must be 0 and 1, or two words. "
            "They are {labels}",
            labels=_listed(sorted_names(labels)),
        )
    known = {label_name(name).casefold() for name in (*names, *indices)}
    strays = [label for label in labels if label_name(label).casefold() not in known] or labels
    return InputError(
        "The label {label} fits none of the {count} columns of logits. "
        "The labels must all be names of columns, or all be indices from 0 to {last}",
        label=quoted(sorted_names(strays)[0]),
        count=columns,
        last=columns - 1,
    )


def _tidy(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(str(one_line(name, _LONGEST_NAME)) for name in names)


def _listed(names: Sequence[str]) -> str:
    shown = [quoted(name) for name in names[:_NAMES_IN_A_MESSAGE]]
    if len(names) > _NAMES_IN_A_MESSAGE:
        shown.append("…")
    return ", ".join(shown)
