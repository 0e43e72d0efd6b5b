"""What painting, erasing and moving do to a run's points."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from explorer.data.split import SplitData
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, Stroke

Place = tuple[float, ...]


class _Register:
    """Every point that there has been. Each has a number: the data's own first, and then the painted ones.

    A stroke names points by their index among those that are present. Erasing changes those indices, but
    never a point's number.
    """

    def __init__(self, data: SplitData) -> None:
        self._test_fraction = data.recipe.test_fraction
        self._has_validation = data.recipe.validation
        self._class_sizes = np.bincount(data.labels, minlength=data.classes).tolist()
        # The numbers of the points that have not been erased, in order.
        self.present = list(range(len(data)))
        # These three are indexed by a point's number.
        self.labels: list[int] = data.labels.tolist()
        self.is_test: list[bool] = data.is_test.tolist()
        self.is_validation: list[bool] = data.is_validation.tolist()
        self.added_places: list[Place] = []
        # How many of the present points are in each half of the held-out points.
        self._validation_count = len(data.validation_points)
        self._test_count = len(data.test_points)

    def add(self, stroke: AddPoints) -> None:
        for place in stroke.points:
            self._class_sizes[stroke.label] += 1
            number = len(self.labels)
            self.present.append(number)
            self.labels.append(stroke.label)
            self.is_test.append(self._is_held_out(self._class_sizes[stroke.label]))
            self.is_validation.append(False)
            self.added_places.append(place)
            if self.is_test[number]:
                self._put_in_the_smaller_half(number)

    def remove(self, stroke: RemovePoints) -> list[int]:
        """Erase some points, and return their numbers."""
        numbers = [self.present.pop(index) for index in sorted(set(stroke.indices), reverse=True)]
        for number in numbers:
            self._class_sizes[self.labels[number]] -= 1
            if self.is_validation[number]:
                self._validation_count -= 1
            elif self.is_test[number]:
                self._test_count -= 1
        if self._has_validation and not stroke.keeps_halves:
            self._divide_anew()
        return numbers

    def _put_in_the_smaller_half(self, number: int) -> None:
        """Make a held-out point a validation point or a test point. No other point changes its half."""
        self.is_validation[number] = self._has_validation and self._validation_count <= self._test_count
        if self.is_validation[number]:
            self._validation_count += 1
        else:
            self._test_count += 1

    def _divide_anew(self) -> None:
        """Make every second held-out point a validation point, as erasing did in earlier files."""
        self._validation_count = 0
        self._test_count = 0
        for number in self.present:
            if self.is_test[number]:
                self._put_in_the_smaller_half(number)

    def _is_held_out(self, class_size: int) -> bool:
        """Every so-many-th point of a class is a test point, so that earlier points keep their flags."""
        tests_before = math.floor((class_size - 1) * self._test_fraction)
        return math.floor(class_size * self._test_fraction) > tests_before


def painted(data: SplitData, strokes: Sequence[Stroke]) -> SplitData:
    """The data after some strokes. The points are copied once, however many the strokes."""
    if not strokes:
        return data
    register = _Register(data)
    moved: dict[int, Place] = {}
    for stroke in strokes:
        match stroke:
            case AddPoints():
                register.add(stroke)
            case RemovePoints():
                register.remove(stroke)
            case MovePoint():
                moved[register.present[stroke.index]] = stroke.to
    points = np.vstack([data.points, np.reshape(register.added_places, (-1, data.features))])
    points[list(moved)] = np.reshape(list(moved.values()), (-1, data.features))
    labels = np.array(register.labels, np.intp)
    is_test = np.array(register.is_test, bool)
    is_validation = np.array(register.is_validation, bool)
    kept = np.array(register.present, np.intp)
    return data.with_points(points[kept], labels[kept], is_test[kept], is_validation[kept])


class Stay(NamedTuple):
    """A point's time in one place: from the epoch `since` up to, but not including, the epoch `until`."""

    place: Sequence[float]
    label: int
    is_test: bool
    is_validation: bool
    since: int
    # Infinite for a point that is still there.
    until: float


def stays(data: SplitData, strokes: Sequence[Stroke]) -> Iterator[Stay]:
    """Where every point has been, and when. Those of any one epoch come in the order that `painted` gives."""
    register = _Register(data)
    added_at: list[int] = []
    erased_at: dict[int, int] = {}
    # For each point's number, the place that it was moved to at each epoch.
    moves: dict[int, dict[int, Place]] = defaultdict(dict)
    for stroke in strokes:
        match stroke:
            case AddPoints():
                register.add(stroke)
                added_at += [stroke.epoch] * len(stroke.points)
            case RemovePoints():
                erased_at |= dict.fromkeys(register.remove(stroke), stroke.epoch)
            case MovePoint():
                moves[register.present[stroke.index]][stroke.epoch] = stroke.to

    for number, (label, is_test) in enumerate(zip(register.labels, register.is_test, strict=True)):
        if number < len(data):
            places = {0: data.points[number].tolist()}
        else:
            places = {added_at[number - len(data)]: register.added_places[number - len(data)]}
        places |= moves.get(number, {})
        ends = [*list(places)[1:], erased_at.get(number, math.inf)]
        for (since, place), until in zip(places.items(), ends, strict=True):
            if since < until:
                yield Stay(place, label, is_test, register.is_validation[number], since, until)
