"""The sentences that tell a person how their table was read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from explorer.arrays import Floats
from explorer.data.tables.cells import NAMES_IN_A_MESSAGE, Cells
from explorer.data.tables.column import Column
from explorer.data.tables.features import Feature, quantities_in
from explorer.data.tables.labels import LabelChoice
from explorer.data.tables.numbers import is_missing, is_negative_as_in_accounts, is_number
from explorer.data.tables.table import Table
from explorer.messages import Message, quoted

# A table of pixels can have hundreds of candidates for the label.
_RIVALS_SHOWN = 40
_MERGED_LABELS_SHOWN = 10
_BAD_NUMBERS_SHOWN = 3
_CODE_COLUMNS_SHOWN = 3
# The search for words among the skipped rows' numbers looks at no more cells than this.
_CELLS_SEARCHED = 200_000


def column_notes(features: list[Feature], label: LabelChoice, input_count: int) -> Iterator[Message]:
    """Which columns were used, and which others could have been the label.

    `input_count` is how many features the models see. A text column gives one for each of its values.
    """
    first = features[0].column.title
    last = features[-1].column.title
    has_text = any(feature.is_one_hot for feature in features)
    if has_text and len(features) == 1:
        yield Message(
            "The column {name} gives {count} one-hot features. The label is {label}.",
            name=first,
            count=input_count,
            label=label.column.title,
        )
    elif has_text:
        yield Message(
            "{columns} columns, from {first} to {last}, give {count} features, as text is one-hot. "
            "The label is {label}.",
            columns=len(features),
            first=first,
            last=last,
            count=input_count,
            label=label.column.title,
        )
    elif len(features) == 2:
        yield Message(
            "x is {x}, y is {y} and the label is {label}.", x=first, y=last, label=label.column.title
        )
    else:
        yield Message(
            "Features: {count}, from {first} to {last}. The label is {label}.",
            count=len(features),
            first=first,
            last=last,
            label=label.column.title,
        )
    if label.rivals:
        yield rivals_note(label)
    if has_text:
        yield Message("Each value of a text column is a feature of its own, which is 1 or 0 (one-hot).")


def rivals_note(label: LabelChoice) -> Message:
    return Message(
        "The label {label} is a guess: it could as well be {rivals}.",
        label=label.column.title,
        rivals=alternatives(label.rivals, _RIVALS_SHOWN),
    )


def alternatives(columns: Sequence[Column], most: int) -> str:
    """The columns' titles in the form "'a', 'b' or 'c'". Past the `most`, the rest are only counted."""
    if len(columns) > most:
        named = columns[: most - 1]
        rest = Message("one of {count} more columns", count=len(columns) - len(named))
        return Message("{others} or {last}", others=listed(named), last=rest)
    if len(columns) == 1:
        return columns[0].title
    return Message("{others} or {last}", others=listed(columns[:-1]), last=columns[-1].title)


def listed(columns: Sequence[Column]) -> str:
    """The columns' titles with commas between them, in such a way that "column 3" is still translated."""
    if len(columns) == 1:
        return columns[0].title
    return Message("{first}, {second}", first=listed(columns[:-1]), second=columns[-1].title)


def source_notes(source: Cells) -> Iterator[Message]:
    """Which sheet and encoding were used, and what the format itself has to add."""
    if len(source.sheets) > 1:
        yield Message("The sheet is {sheet}.", sheet=quoted(source.sheet))
    if source.encoding_is_a_guess:
        yield encoding_note(source)
    elif source.encoding and not source.encoding.lower().startswith("utf"):
        yield Message("The text was read as {encoding}.", encoding=source.encoding)
    yield from source.notes


def header_notes(table: Table) -> Iterator[Message]:
    """Which lines at the top were not read as data, although they could be."""
    if table.lines_above:
        yield Message(
            "Lines left out above the table ({count}): {lines}.",
            count=len(table.lines_above),
            lines=_first_few([str(line) for line in table.lines_above]),
        )
    if table.doubtful_header_line:
        yield Message(
            "Line {line} was read as the header. If it is data, add a line of names above it.",
            line=table.doubtful_header_line,
        )


def encoding_note(source: Cells) -> Message:
    return Message(
        "The encoding {encoding} is a guess: if the names look garbled, choose another.",
        encoding=source.encoding,
    )


def mixed_code_notes(table: Table, label: Column) -> Iterator[Message]:
    """Which columns were taken for text although they are mostly numbers, or numbers with units."""
    others = [column for column in table.columns if column is not label]
    mixed = [column for column in others if column.mixes_in_codes or quantities_in(column)]
    for column in mixed[:_CODE_COLUMNS_SHOWN]:
        example = next(cell for cell in quantities_in(column) or column.sample if not is_number(cell))
        yield Message(
            "{name} is taken for text, because it holds values such as {value}.",
            name=column.title,
            value=quoted(example),
        )


def negative_notes(columns: Sequence[Column]) -> Iterator[Message]:
    """That a number such as (2.25) was read as negative, since brackets can mean other things too."""
    for column in columns:
        for cell in filter(is_negative_as_in_accounts, column.sample):
            yield Message(
                "Values such as {value} in {name} were read as negative numbers.",
                value=quoted(cell),
                name=column.title,
            )
            return


def merging_notes(class_of: dict[str, str]) -> Iterator[Message]:
    """Which labels were merged because they differ only in letter case."""
    merged = sorted(
        cell for cell, name in class_of.items() if cell != name and cell.casefold() == name.casefold()
    )
    if merged:
        pairs = ", ".join(f"{cell} → {class_of[cell]}" for cell in merged[:_MERGED_LABELS_SHOWN])
        yield Message("Labels that differ only in letter case were merged: {labels}.", labels=pairs)


def skipping_notes(table: Table, features: list[Feature], skipped_rows: list[int]) -> Iterator[Message]:
    """Which lines were skipped, and the first few words that stood where a number should."""
    if not skipped_rows:
        return
    yield Message(
        "Lines skipped for a missing or non-finite value ({count}): {lines}.",
        count=len(skipped_rows),
        lines=_first_few([str(table.lines[row]) for row in skipped_rows]),
    )
    columns = [feature.column for feature in features if not feature.is_one_hot]
    searched_rows = skipped_rows[: 1 + _CELLS_SEARCHED // len(features)]
    for row, cell in islice(_words_among(columns, searched_rows), _BAD_NUMBERS_SHOWN):
        yield Message("Line {line}: {value} is not a number.", line=table.lines[row], value=quoted(cell))


def _words_among(columns: list[Column], rows: list[int]) -> Iterator[tuple[int, str]]:
    """Each different cell of these rows and columns that is neither a number nor missing, with its row."""
    cells_by_column = [_cells_at(column, rows) for column in columns]
    for row, *cells in zip(rows, *cells_by_column, strict=True):
        for cell in dict.fromkeys(cells):
            if not is_missing(cell) and not is_number(cell):
                yield row, cell


def _cells_at(column: Column, rows: list[int]) -> list[str]:
    cells = column.cells
    return [cells[row] for row in rows]


def first_line_notes(table: Table, label: Column, skipped_rows: list[int]) -> Iterator[Message]:
    """A warning if the first line was read as data, yet has a label that no other line has."""
    if not table.has_header and 0 not in skipped_rows and label.counts[label.cells[0]] == 1:
        yield Message("Line {line} was read as data, not as a header.", line=table.lines[0])


def lonely_class_notes(class_names: tuple[str, ...], labels: list[int]) -> Iterator[Message]:
    """Which classes have a single point. Such a class is often a misspelling."""
    sizes = Counter(labels)
    lonely = [quoted(name) for index, name in enumerate(class_names) if sizes[index] == 1]
    if lonely:
        yield Message("Classes with only one point: {names}.", names=", ".join(lonely))


def lonely_value_notes(features: list[Feature], points: Floats) -> Iterator[Message]:
    """Which one-hot inputs are 1 in a single row. Such a value is often a misspelling too."""
    lonely = []
    inputs = [(name, feature) for feature in features for name in feature.input_names()]
    for (name, feature), values in zip(inputs, points.T, strict=True):
        if feature.is_one_hot and values.sum() == 1:
            lonely.append(quoted(name))
    if lonely:
        yield Message("Values that only one row has: {names}.", names=_first_few(lonely))


def _first_few(names: list[str]) -> str:
    if len(names) > NAMES_IN_A_MESSAGE:
        return ", ".join([*names[:NAMES_IN_A_MESSAGE], "…"])
    return ", ".join(names)
