"""Points as the app itself exports them: the features, then the columns `label` and `split`."""

import re

from explorer.data.tables.cells import SAMPLE_CHARACTERS, Cells, Spelling, filled
from explorer.data.tables.separated import split
from explorer.messages import Message
from explorer.notation.tables import unguarded

_FIRST_TWO_LINES = re.compile(r"[^\r\n]*,label,split\r?\n[^\r\n]*,(train|test)\r?\n")


def exported_cells(text: str) -> Cells | None:
    """The cells of an export, exactly as they were written, or None if the text is no export."""
    if not _FIRST_TWO_LINES.match(text[:SAMPLE_CHARACTERS]):
        return None
    (_, header), *rows = filled(split(text, ","), Spelling.VERBATIM)
    label_index = len(header) - 2
    split_index = len(header) - 1
    for _, cells in rows:
        if label_index < len(cells):
            cells[label_index] = unguarded(cells[label_index])
    return Cells(
        rows,
        separator=",",
        header=header,
        label=label_index,
        ignored=frozenset({split_index}),
        text_columns=frozenset({label_index}),
        spelling=Spelling.VERBATIM,
        is_our_export=True,
        notes=(Message("The column 'split' is not used: the test points are drawn anew."),),
    )
