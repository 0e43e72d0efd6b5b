"""One column of a table, and whether it holds numbers or text."""

import marshal
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from explorer.data.tables.cells import Spelling, evenly_sampled
from explorer.data.tables.names import is_an_id_name
from explorer.data.tables.numbers import is_missing, is_number
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import Message, quoted

_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
# Fewer words than this among a column's numbers are slips of the keyboard.
_FEWEST_CODES = 2
_SMALLEST_SHARE_OF_CODES = 0.02


def pack(cells: list[str]) -> bytes:
    """A column's cells as one object.

    As separate strings, millions of cells would stall the window whenever Python collects its garbage.
    """
    return marshal.dumps(cells)


@dataclass(frozen=True, eq=False)
class Column:
    """A column of text cells, with its place and its name."""

    index: int
    # The name in the file, or an empty string if there is none.
    header: str
    length: int
    packed_cells: bytes
    spelling: Spelling
    is_declared_as_text: bool

    @property
    def cells(self) -> list[str]:
        """A cell for each row. They are unpacked anew on every call."""
        cells: list[str] = marshal.loads(self.packed_cells)
        return cells

    @property
    def name(self) -> str:
        """The header, or else a name such as "column 3"."""
        return self.header or Message("column {index}", index=self.index)

    @property
    def title(self) -> str:
        """The name as it stands in a sentence, where a header is in quotation marks."""
        return quoted(self.header) if self.header else self.name

    @property
    def is_named_as_an_id(self) -> bool:
        return is_an_id_name(self.header)

    @cached_property
    def counts(self) -> Counter[str]:
        """How many rows have each distinct cell."""
        return Counter(self.cells)

    @cached_property
    def sample(self) -> list[str]:
        """A few hundred cells that are not missing, from the whole length of the column."""
        cells = evenly_sampled([cell for cell in self.cells if cell])
        if self.is_declared_as_text:
            return cells
        return [cell for cell in cells if not is_missing(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is a column of numbers. Any other is a column of text."""
        return self._is_mostly_numbers and not self.mixes_in_codes

    @cached_property
    def mixes_in_codes(self) -> bool:
        """Whether it is mostly numbers, but the other cells show these to be codes, as in 608, KX 331."""
        if not self._is_mostly_numbers:
            return False
        enough = max(_FEWEST_CODES, _SMALLEST_SHARE_OF_CODES * len(self.sample))
        words = self._words
        if len(words) < enough:
            return False
        codes = [word for word in words if _LETTER.search(word) and _DIGIT.search(word)]
        if not all(cell.isdecimal() for cell in self.sample if is_number(cell)):
            # Among decimals, "1.5 kg" is a measurement with its unit, but "V57" is a code.
            return len([code for code in codes if _LETTER.match(code)]) >= enough
        # A few values that recur, such as 2, 4 and "more", are categories.
        has_few_values = len(set(self.sample)) <= MAX_SHOWN_CLASSES
        words_recur = len(set(words)) < len(words)
        return len(codes) >= enough or (has_few_values and words_recur)

    @cached_property
    def _words(self) -> list[str]:
        """The cells of the sample that are no numbers."""
        return [cell for cell in self.sample if not is_number(cell)]

    @property
    def _is_mostly_numbers(self) -> bool:
        return not self.is_declared_as_text and len(self._words) < len(self.sample) / 2
