"""From what a person has chosen, and the defaults for the rest, to the label and the features."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.checks import require
from explorer.data.tables.cells import NAMES_IN_A_MESSAGE, find_index
from explorer.data.tables.column import Column
from explorer.data.tables.features import (
    Feature,
    category_columns,
    counts_rows,
    measured_columns,
    plottable_columns,
    refuse_units,
)
from explorer.data.tables.labels import LabelChoice, default_label
from explorer.data.tables.notes import rivals_note
from explorer.data.tables.table import Table
from explorer.messages import InputError, Message, quoted

# A column's name or its index. None leaves the choice to the reader.
Choice = str | int | None
# "all", or some columns. None stands for two: x and y.
Features = str | Sequence[str | int] | None


@dataclass(frozen=True)
class Choices:
    """What a person has said about how to read a table."""

    x: Choice = None
    y: Choice = None
    label: Choice = None
    features: Features = None
    keep_case: bool = False
    # Whether the classes past the limit are gathered into one.
    group: bool = False


class TooFewNumbersError(InputError):
    """The table has no two columns of numbers to be x and y."""

    # The indices of columns that would do as features, with a text column among them.
    way_out: tuple[int, ...] = ()


class ColumnChooser:
    """The columns of one table that a person has named, and the defaults for the roles that are left."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self._table = table
        self._choices = choices
        self._x = self._find(choices.x, "x")
        self._y = self._find(choices.y, "y")
        self._label = self._find(choices.label, "label")
        self._listed = self._find_listed()
        given = [column for column in (self._x, self._y, self._label, *self._listed) if column]
        if len(set(given)) < len(given):
            if choices.features is None:
                raise InputError("x, y and the label must be three different columns")
            raise InputError("The features and the label must all be different columns")
        self._free = [column for column in table.columns if column not in given]

    def label(self) -> LabelChoice:
        """The label that was given, or else the one that the file declares, or else the default."""
        if self._label:
            return LabelChoice(self._label)
        for column in self._free:
            if column.index == self._table.source.label:
                return LabelChoice(column)
        return default_label(self._table, self._free, self._choices.keep_case, self._axes_needed)

    def features(self, label: LabelChoice) -> list[Feature]:
        """The features that go with this label."""
        if self._listed:
            return [Feature(column, is_one_hot=not column.is_numeric) for column in self._listed]
        others = [column for column in self._free if column is not label.column]
        if self._choices.features == "all":
            return self._all_features(others, label.column)
        return self._default_features(others, label)

    @property
    def _axes_needed(self) -> int:
        """How many of x and y are still to be found."""
        if self._listed:
            return 0
        return [self._x, self._y].count(None)

    def _find(self, choice: Choice, option: str) -> Column | None:
        if choice is None:
            return None
        return self._column(choice, option)

    def _column(self, choice: str | int, option: str) -> Column:
        names = tuple(column.name for column in self._table.columns)
        return self._table.columns[find_index(names, choice, option)]

    def _find_listed(self) -> list[Column]:
        """The columns in the list of features, if there is such a list."""
        features = self._choices.features
        if features is not None and (self._x or self._y):
            raise InputError("Choose either x and y, or features")
        if features is None or features == "all":
            return []
        require(len(features), "features", features, Message("at least one column"))
        return [self._column(choice, "features") for choice in features]

    def _all_features(self, others: list[Column], label: Column) -> list[Feature]:
        numeric = measured_columns(others, label, self._table)
        if self._table.source.is_our_export:
            measurements = numeric
        else:
            measurements = [column for column in numeric if not counts_rows(column)]
        if not measurements:
            refuse_units(others)
            if categories := category_columns(others, label, self._table):
                return [Feature(column, is_one_hot=True) for column in categories]
        if not numeric:
            raise InputError("There is no numeric column besides the label and any row numbers")
        return [Feature(column) for column in measurements or numeric]

    def _default_features(self, others: list[Column], label: LabelChoice) -> list[Feature]:
        """x and y; or, in a table of text alone, all its categories."""
        plottable = plottable_columns(others, label.column, self._table)
        spare = [column for column in plottable if column not in label.rivals][: self._axes_needed]
        if len(spare) == self._axes_needed:
            spare.sort(key=lambda column: column.index)
            x = self._x or spare.pop(0)
            y = self._y or spare.pop(0)
            return [Feature(x), Feature(y)]
        refuse_units(others)
        categories = category_columns(others, label.column, self._table)
        has_measurements = self._x or self._y or not all(map(counts_rows, plottable))
        if categories and not has_measurements:
            return [Feature(column, is_one_hot=True) for column in categories]
        raise self._too_few_numbers(plottable, categories, label)

    def _too_few_numbers(
        self, numeric: list[Column], categories: list[Column], label: LabelChoice
    ) -> TooFewNumbersError:
        advice = Message("Choose the features yourself, in the preview or with --features")
        if categories:
            advice = Message(
                "{advice}: the text column {name} can be one, as one-hot inputs",
                advice=advice,
                name=categories[0].title,
            )
        if label.rivals:
            advice = Message("{first} {second}", first=rivals_note(label), second=advice)
        error = TooFewNumbersError(
            "Two numeric columns are needed besides the label, ids and constants. "
            "The columns are: {names}. {advice}",
            names=", ".join(quoted(column.name) for column in self._table.columns[:NAMES_IN_A_MESSAGE]),
            advice=advice,
        )
        error.way_out = tuple(sorted(column.index for column in numeric + categories))
        return error
