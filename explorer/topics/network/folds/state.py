"""Which hidden unit the Folds view explains, and which are in view with it."""

from explorer.topics.states import StateKey
from explorer.values import Index, Value

UNITS_IN_VIEW = 4


class FoldOptions(Value, frozen=True):
    """The chosen unit of the first hidden layer."""

    unit: Index = 0
    # The last page is filled up with units of the one before. This is true if one was chosen there.
    on_last_page: bool = False

    def chosen_among(self, count: int) -> int:
        """The chosen unit, when there are so many."""
        return min(self.unit, count - 1)

    def in_view_among(self, count: int) -> range:
        """The units that are in view together with the chosen one. The last page is filled up."""
        chosen = self.chosen_among(count)
        start = chosen // UNITS_IN_VIEW * UNITS_IN_VIEW
        end = min(start + UNITS_IN_VIEW, count)
        if self.on_last_page and chosen >= count - UNITS_IN_VIEW:
            end = count
        return range(max(end - UNITS_IN_VIEW, 0), end)

    def choosing(self, unit: int, count: int) -> "FoldOptions":
        """The options with another of the units in view chosen, and the same ones still in view."""
        its_own_page = FoldOptions(unit).in_view_among(count)
        return FoldOptions(unit, on_last_page=its_own_page != self.in_view_among(count))


FOLD_OPTIONS = StateKey("folds", FoldOptions)
