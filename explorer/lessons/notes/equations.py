r"""Numbers for the equations that have a \label, so that \eqref and \ref can name them."""

import re

from explorer.lessons.notes.lines import MAX_CHARACTERS
from explorer.lessons.notes.spans import CODE_SPAN, DISPLAYED_FORMULA, FENCED_CODE

REFERENCE = r"\\(?:eq)?ref\{[^{}\n]{1,100}\}"
_LABEL = re.compile(r"\\label\{([^{}\n]{1,100})\}")
_TAG = re.compile(r"\\tag\*?\{([^{}]*)\}")
_CODE_OR_FORMULA = re.compile(f"{FENCED_CODE}|{CODE_SPAN}|(?P<formula>{DISPLAYED_FORMULA})", re.MULTILINE)
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|\$\$|[{}]")


class EquationNumbers:
    r"""The number of each labelled equation in some notes. One with a \tag of its own keeps that."""

    def __init__(self, whole_text: str) -> None:
        self._numbers: dict[str, str] = {}
        if not _LABEL.search(whole_text):
            return
        count = 0
        for found in _CODE_OR_FORMULA.finditer(whole_text[:MAX_CHARACTERS]):
            for label in _LABEL.finditer(found["formula"] or ""):
                if tag := _own_tag(label):
                    self._numbers.setdefault(label[1], tag[1])
                elif label[1] not in self._numbers:
                    count += 1
                    self._numbers[label[1]] = str(count)

    def reference(self, command: str) -> str:
        r"""What an \eqref or a \ref reads as. One to an unknown label reads as that label."""
        label = command[command.index("{") + 1 : -1]
        number = self._numbers.get(label, label)
        return f"({number})" if command.startswith(r"\eqref") else number

    def numbered(self, formula: str) -> str:
        """A formula with its references filled in, and a number at the end of each labelled row."""
        # Going backwards leaves the places of the earlier labels as they were.
        for label in reversed(list(_LABEL.finditer(formula))):
            if label[1] in self._numbers and not _own_tag(label):
                end = _end_of_row(formula, label.end())
                rest_of_row = formula[label.end() : end]
                tag = rf"\tag{{{self._numbers[label[1]]}}}"
                formula = formula[: label.start()] + "{}" + rest_of_row + tag + formula[end:]
        return re.sub(REFERENCE, lambda found: rf"\text{{{self.reference(found[0])}}}", formula)


def _own_tag(label: re.Match[str]) -> re.Match[str] | None:
    r"""The \tag that the author has put on a label's row, if there is one."""
    formula = label.string
    start = max(formula.rfind("\\\\", 0, label.start()), 0)
    return _TAG.search(formula, start, _end_of_row(formula, label.end()))


def _end_of_row(formula: str, start: int) -> int:
    """Where the row ends that has this place in it. The rows of a matrix inside it do not count."""
    depth = 0
    for mark in _STRUCTURE.finditer(formula, start):
        if depth == 0 and mark[0] in ("\\\\", r"\end", r"\]", "$$", "}"):
            return mark.start()
        if mark[0] in (r"\begin", "{"):
            depth += 1
        elif mark[0] in (r"\end", "}"):
            depth -= 1
    return len(formula)
