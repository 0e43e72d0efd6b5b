"""What the preview asks of the table reader, and what comes back from its thread."""

from dataclasses import dataclass, field
from pathlib import Path

from explorer.data.split import TABLE, Recipe, SplitData
from explorer.data.tables.features import TooFewNumbersError, can_be_one_hot
from explorer.data.tables.labels import TooManyClassesError
from explorer.data.tables.reader import Choices, ChosenColumns, read_table
from explorer.data.tables.sources import read_cells, text_cells
from explorer.data.tables.table import Table, find_table
from explorer.messages import InputError, Message
from explorer.topics.training.plane import telling_features


@dataclass(frozen=True)
class Request:
    """A file or pasted text, and the choices made so far."""

    source: Path | str
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    choices: Choices = field(default_factory=Choices)


@dataclass(frozen=True)
class Outcome:
    table: Table | None = None
    reading: ChosenColumns | None = None
    problem: InputError | None = None
    # The columns that could be features, and the two features to draw.
    usable: tuple[int, ...] = ()
    axes: tuple[int, ...] = ()

    @property
    def case_matters(self) -> bool:
        """Whether some labels might differ only in letter case."""
        if not (self.table and self.reading):
            return bool(self.table) and not isinstance(self.problem, TooFewNumbersError)
        labels = self.table.columns[self.reading.label].counts
        return len({label.casefold() for label in labels}) < len(labels)


def with_its_way_out(problem: InputError) -> Message:
    """The reader's own advice is for those who have no preview in front of them."""
    if isinstance(problem, TooManyClassesError):
        return Message(
            "{name} has more classes than the limit of {limit}. "
            "Tick “Keep the nine largest classes” below, or choose another label.",
            **problem.message.arguments,
        )
    if isinstance(problem, TooFewNumbersError) and problem.way_out:
        return Message(
            "There are not two columns of numbers to plot. Press “Use the columns that there are”: "
            "each word of a text column then becomes an input of its own (one-hot)."
        )
    return problem.message


def answer(request: Request, table: Table | None) -> Outcome:
    usable: tuple[int, ...] = ()
    try:
        source = request.source
        table = table or find_table(
            read_cells(source, request.sheet, request.encoding, request.separator)
            if isinstance(source, Path)
            else text_cells(source, request.separator)
        )
        usable = tuple(each.index for each in table.columns if each.is_numeric or can_be_one_hot(each))
        reading = read_table(table, request.choices)
        axes = telling_features(SplitData(reading.dataset, reading.dataset.labels < 0, Recipe(TABLE)))
        return Outcome(table, reading, None, usable, axes)
    except InputError as error:
        return Outcome(table, None, error, usable)
