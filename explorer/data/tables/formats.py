"""Formats that say for themselves what their columns are. Each reader gives None for any other text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from explorer.data.tables.cells import Cells, Row, check_cell_count, filled, too_many_columns
from explorer.data.tables.numbers import is_number
from explorer.data.tables.separated import split
from explorer.limits import MAX_COLUMNS
from explorer.messages import InputError, quoted

_SPARSE_ROW = re.compile(r"([-+]?\d+(?:\.\d*)?)((?:[ \t]+(?:\d{1,9}|qid):[^\s:]+)*)")
_ORANGE_TYPE = re.compile(r"[cdstn]|continuous|discrete|string|text|time|numeric")
_ORANGE_ROLES = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)( +|$))*")
_ORANGE_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(.+)")


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    return enumerate((line.strip() for line in re.split(r"\r\n?|\n", text)), 1)


def weka_cells(text: str) -> Cells | None:
    """ARFF. The label is the last attribute, if that one is nominal."""
    if not re.match(r"(?i)(?>\s+|%[^\r\n]*)*+@relation", text):
        return None
    import arff

    current = 0

    def lines() -> Iterator[str]:
        nonlocal current
        for current, line in _numbered(text):  # noqa: B007
            yield _for_the_library(line) if line.startswith("@") else line

    try:
        content = arff.load(lines(), return_type=arff.DENSE_GEN)
        names, kinds = zip(*content["attributes"], strict=True)
        rows = filled(
            (current, ["" if each is None else str(each) for each in row]) for row in content["data"]
        )
    except InputError:
        raise
    except (arff.ArffException, ValueError, LookupError, OverflowError, TypeError) as error:
        raise _unreadable(current, "ARFF", text) from error
    return Cells(rows, header=list(names), label=len(names) - 1 if isinstance(kinds[-1], list) else None)


def _for_the_library(declaration: str) -> str:
    """It knows no dates and no tabs after a keyword, nor the ranges that KEEL adds."""
    declaration = re.sub(r"(?i)^(@\w+)\s+", r"\1 ", declaration[:100_000])
    declaration = re.sub(
        r"""(?i)^(@attribute (?:'[^']*'|"[^"]*"|\S+))\s+date\b.*""", r"\1 string", declaration
    )
    return re.sub(r"(?i)(?<=\s)(real|integer|numeric)\s*[\[%].*", r"\1", declaration)


def libsvm_cells(text: str) -> Cells | None:
    """The label, and then index:value pairs. One that is left out is 0."""
    sample = [line for _, line in _numbered(text[:100_000]) if line[:1] not in ("", "#")][:20]
    if 2 * sum(
        bool(re.match(r"[-+]?[\d.]+\s+(qid:\d+\s+)?\d+:\S+(\s+\d+:\S+)*\s*(#|$)", line)) for line in sample
    ) <= len(sample):
        return None
    sparse, low, high = [], 1, 0
    for number, line in _numbered(text):
        if not (line := line.partition("#")[0].rstrip()):
            continue
        if not (match := _SPARSE_ROW.fullmatch(line)):
            raise _unreadable(number, "LIBSVM", text)
        pairs = (pair.split(":") for pair in match[2].split())
        values = {int(index): value for index, value in pairs if index != "qid"}
        low, high = min([low, *values]), max([high, *values])
        if high - low + 2 > MAX_COLUMNS:
            raise too_many_columns(number)
        sparse.append((number, match[1], values))
        check_cell_count(len(sparse) * (high - low + 2))
    indices = range(low, high + 1)
    rows = ((number, [label, *(values.get(k, "0") for k in indices)]) for number, label, values in sparse)
    return Cells(filled(rows), header=[], label=0)


def exported_cells(text: str) -> Cells | None:
    """Points as the app itself writes them."""
    if not re.match(r"[^\r\n]*,label,split\r?\n[^\r\n]*,(train|test)\r?\n", text[:100_000]):
        return None
    (_, header), *rows = filled(split(text, ","), exact=True)
    return Cells(
        rows, ",", header=header, label=len(header) - 2, ignored=frozenset({len(header) - 1}), exact=True
    )


def with_orange_header(cells: Cells) -> Cells | None:
    """Rows of names, types and roles; or names with a prefix such as cD#."""
    names, types, roles = (row for _, row in (*cells.rows[:3], *[(0, [""])] * 3)[:3])
    if any(prefixes := [_ORANGE_PREFIX.fullmatch(name) for name in names]):
        names = [prefix[2] if prefix else name for prefix, name in zip(prefixes, names, strict=True)]
        roles = [prefix[1].strip("CDT").replace("S", "m") if prefix else "" for prefix in prefixes]
        return _with_roles(cells, names, roles, cells.rows[1:])
    # A nominal column may list its values instead of its type.
    is_typed = all(not each or " " in each or _ORANGE_TYPE.fullmatch(each) for each in types)
    has_roles = any(roles) and all(len(each) < 200 and _ORANGE_ROLES.fullmatch(each) for each in roles)
    if not (is_typed and any(map(_ORANGE_TYPE.fullmatch, types))) or any(map(is_number, names)):
        return None
    return _with_roles(cells, names, roles if has_roles else [], cells.rows[2 + has_roles :])


def _with_roles(cells: Cells, names: list[str], roles: list[str], rows: list[Row]) -> Cells:
    initials = [{word[0] for word in role.split() if "=" not in word} for role in roles[: len(names)]]
    label = next((k for k, each in enumerate(initials) if "c" in each), None)
    ignored = frozenset(k for k, each in enumerate(initials) if each and k != label)
    return replace(cells, rows=rows, header=names, label=label, ignored=ignored)


def _unreadable(number: int, kind: str, text: str) -> InputError:
    line = next((line for place, line in _numbered(text) if place == number), "")
    return InputError(
        "Line {line} is not valid {format}: {text}", line=number, format=kind, text=quoted(line)
    )
