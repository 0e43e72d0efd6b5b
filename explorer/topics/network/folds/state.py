"""Which hidden unit the Folds view explains, and which are in view with it."""

from explorer.topics.states import StateKey
from explorer.values import Index, Value

UNITS_IN_VIEW = 4


class FoldOptions(Value, frozen=True):
    """The chosen unit of the first hidden layer."""

    unit: Index = 0

    def chosen_among(self, count: int) -> int:
        """The chosen unit, when there are so many."""
        return min(self.unit, count - 1)

    def in_view_among(self, count: int) -> range:
        """The units that are in view together with the chosen one. The last page is filled up."""
        start = self.chosen_among(count) // UNITS_IN_VIEW * UNITS_IN_VIEW
        end = min(start + UNITS_IN_VIEW, count)
        return range(max(end - UNITS_IN_VIEW, 0), end)


FOLD_OPTIONS = StateKey("folds", FoldOptions)
