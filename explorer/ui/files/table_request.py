"""What the preview asks of the table reader, and what comes back from the reader's thread."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from explorer.data.dataset import Dataset
from explorer.data.logits.table import looks_like_logits
from explorer.data.split import TABLE, Recipe, SplitData
from explorer.data.tables.cells import Cells, Spelling
from explorer.data.tables.choices import Choices, ColumnChooser, TooFewNumbersError
from explorer.data.tables.classes import TooManyClassesError
from explorer.data.tables.features import can_be_one_hot
from explorer.data.tables.labels import LabelChoice
from explorer.data.tables.notes import alternatives
from explorer.data.tables.reader import TableReading, read_table
from explorer.data.tables.sources import read_cells, text_cells
from explorer.data.tables.table import Table, find_table
from explorer.messages import InputError, Message
from explorer.topics.training.plane import telling_features

# The question has room for this many. The notes below the table name the others.
_RIVALS_IN_THE_QUESTION = 8


@dataclass(frozen=True)
class Request:
    """A file or pasted text, and the choices made so far about how to read it."""

    source: Path | str
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    choices: Choices = field(default_factory=Choices)
    # Whether the person has said that it holds points, and not a model's logits.
    holds_points: bool = False


@dataclass(frozen=True)
class Outcome:
    """How far a request got: to a table, to its label, and to a reading or else a problem."""

    table: Table | None = None
    label: LabelChoice | None = None
    reading: TableReading | None = None
    problem: InputError | None = None
    # The indices of the columns that could be features.
    usable: tuple[int, ...] = ()
    # The indices, among the data set's features, of the two to draw.
    axes: tuple[int, ...] = ()
    # Whether the table seems to hold a model's logits instead. Then it has been read no further.
    looks_like_logits: bool = False

    @property
    def dataset(self) -> Dataset | None:
        return self.reading.dataset if self.reading else None

    @property
    def needs_checking(self) -> bool:
        """Whether a person should see the preview before the table is used."""
        if not (self.table and self.reading):
            return True
        return bool(self.label_question or self.encoding_question) or self.table.source.has_unsaved_formulas

    @property
    def label_question(self) -> Message | None:
        """What to ask if several columns could be the label."""
        if not (self.label and self.label.rivals):
            return None
        return Message(
            "Which column should the models predict? {label} is chosen, but it could be {rivals}. "
            "To change it, use the Label box.",
            label=self.label.column.title,
            rivals=alternatives(self.label.rivals, _RIVALS_IN_THE_QUESTION),
        )

    @property
    def encoding_question(self) -> Message | None:
        """What to ask if the encoding was a guess."""
        if not (self.table and self.table.source.encoding_is_a_guess):
            return None
        return Message(
            "Can you read the words in the table below? If they look garbled, "
            "choose the file's language in the Encoding box."
        )

    @property
    def case_matters(self) -> bool:
        """Whether some labels might have been merged because they differ only in letter case."""
        if not self.table or self.table.source.spelling is Spelling.VERBATIM:
            return False
        if not self.reading:
            return not isinstance(self.problem, TooFewNumbersError)
        labels = self.reading.label.column.counts
        return len({label.casefold() for label in labels}) < len(labels)


def advice_in_the_preview(problem: InputError) -> Message:
    """A problem's message, pointing to the preview's controls where the reader's points to options."""
    if isinstance(problem, TooManyClassesError):
        return Message(
            "{name} has more classes than the limit of {limit}. "
            "Tick “Keep the nine largest classes” below, or choose another label.",
            **problem.message.arguments,
        )
    if isinstance(problem, TooFewNumbersError) and problem.way_out:
        return Message(
            "There are not two columns of numbers to plot. Press “Use the columns that there are”: "
            "each word of a text column then becomes a feature of its own (one-hot)."
        )
    return problem.message


def read_request(request: Request, table: Table | None) -> Outcome:
    """Read as far as possible. If an earlier request found the `table`, the file is not read again."""
    outcome = Outcome()
    try:
        if table is None:
            table = requested_table(request)
            if not request.holds_points and looks_like_logits(table):
                return Outcome(table, looks_like_logits=True)
        usable = tuple(
            column.index for column in table.columns if column.is_numeric or can_be_one_hot(column)
        )
        outcome = Outcome(table, usable=usable)
        # The label is shown even when the reading fails, because choosing another may be the cure.
        with suppress(InputError):
            outcome = replace(outcome, label=ColumnChooser(table, request.choices).label())
        reading = read_table(table, request.choices)
        return replace(outcome, reading=reading, axes=_axes_to_draw(reading.dataset))
    except InputError as error:
        return replace(outcome, problem=error)


def requested_table(request: Request) -> Table:
    return find_table(_cells(request))


def _cells(request: Request) -> Cells:
    if isinstance(request.source, Path):
        return read_cells(request.source, request.sheet, request.encoding, request.separator)
    return text_cells(request.source, request.separator)


def _axes_to_draw(dataset: Dataset) -> tuple[int, ...]:
    no_test_points = np.zeros(len(dataset.labels), dtype=bool)
    return telling_features(SplitData(dataset, no_test_points, Recipe(TABLE)))
