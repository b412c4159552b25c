"""A table of joint cases: a row for each way that the rolls so far can fall, a column for each value still needed."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import itemgetter
from typing import Any

from desktop_app.model.dice.exact.polynomials import product_cost, term_cost
from desktop_app.model.dice.figures import brief
from desktop_app.model.dice.limits import MAX_BITS, MAX_JOINT_CASES, TOO_MUCH_MEMORY, Meter, TooBig
from desktop_app.model.dice.numbers import lcm
from desktop_app.model.dice.programs.columns import Column, distinct, end_to_end, equal_to, stretched, tiled

MOST_ROWS = 2 * MAX_JOINT_CASES  # Dice without names add rows too.
_FEW_LABELS = 5


@dataclass(slots=True)
class Cases:
    """Row i comes up `weights[i]` times in `total`. In one branch of a condition, the weights add up to less.

    A column's key is a name, a named pool with a question about it, or the node whose value is waiting.
    """

    columns: dict[Hashable, Column]
    weights: list[int]
    total: int
    meter: Meter

    def __len__(self) -> int:
        return len(self.weights)

    def where(self, mask: Sequence[object]) -> "Cases":
        self.meter.spend(len(self.weights) * (len(self.columns) + 1) * 2e-8)
        columns: dict[Hashable, Column] = {key: list(compress(column, mask)) for key, column in self.columns.items()}
        return Cases(columns, list(compress(self.weights, mask)), self.total, self.meter)

    def parted(self, labels: Iterable[Hashable]) -> dict[Any, "Cases"]:
        """The rows that have each label."""
        self.meter.spend(len(self.weights) * (len(self.columns) + 4) * 5e-8)
        places: dict[Hashable, list[int]] = {}
        for place, label in enumerate(labels):
            places.setdefault(label, []).append(place)
        return {label: self._rows(rows) for label, rows in places.items()}

    def batches(self, count: int) -> Iterator["Cases"]:
        """The rows, shared out in turn, so that each part is a fair sample of them all."""
        for first in range(count):
            columns = {key: column[first::count] for key, column in self.columns.items()}
            yield Cases(columns, self.weights[first::count], self.total, self.meter)

    def _rows(self, rows: list[int]) -> "Cases":
        columns: dict[Hashable, Column] = {key: [column[row] for row in rows] for key, column in self.columns.items()}
        return Cases(columns, [self.weights[row] for row in rows], self.total, self.meter)

    def forgetting(self, needed: Collection[str]) -> "Cases":
        """Without the names that are not `needed`."""
        columns = {
            key: column
            for key, column in self.columns.items()
            if (owner := key[0] if isinstance(key, tuple) else key) in needed or not isinstance(owner, str)
        }
        return Cases(columns, self.weights, self.total, self.meter)

    def merged(self) -> "Cases":
        """With equal rows made one."""
        if len(self.weights) == 1 or not self.columns:
            return Cases(self.columns, [sum(self.weights)], self.total, self.meter)
        sums = self.tally(zip(*self.columns.values(), strict=True), len(self.columns))
        if len(sums) == len(self):
            return self
        columns: dict[Hashable, Column] = {key: [row[index] for row in sums] for index, key in enumerate(self.columns)}
        return Cases(columns, list(sums.values()), self.total, self.meter)

    def tally(self, labels: Iterable[Hashable], width: int = 0) -> dict[Any, int]:
        """The weight of each label. A label has `width` parts."""
        self.meter.spend(len(self.weights) * (term_cost(self.total.bit_length()) * 0.6 + width * 1.5e-7))
        if isinstance(labels, bytes) and len(different := distinct(labels)) <= _FEW_LABELS:
            return {label: sum(compress(self.weights, equal_to(label, labels))) for label in different}
        sums: dict[Hashable, int] = defaultdict(int)
        for label, weight in zip(labels, self.weights, strict=True):
            sums[label] += weight
        return sums

    def crossed(self, key: Hashable, roll: Mapping[Any, int], questions: Sequence[Hashable] = ()) -> "Cases":
        """With a new column for a separate roll, which has these values and their weights.

        If there are `questions`, a value is an answer to each, and each gets a column.
        """
        size, ways = len(self), list(map(int, roll.values()))
        rows, total = size * len(ways), self.total * sum(ways)
        check_size(rows, len(self.columns) + max(len(questions), 1), total)
        self.meter.spend(
            rows * (len(self.columns) * 1e-8 + product_cost(self.total.bit_length(), sum(ways).bit_length()))
        )
        columns = {other: tiled(column, len(ways)) for other, column in self.columns.items()}
        for index, question in enumerate(questions):
            columns[key, question] = stretched(list(map(itemgetter(index), roll)), size)
        if not questions:
            columns[key] = stretched(list(roll), size)
        if size > 1:  # Many values have the same weight, so their rows can share numbers.
            blocks = {each: [weight * each for weight in self.weights] for each in set(ways)}
            return Cases(columns, end_to_end(map(blocks.__getitem__, ways)), total, self.meter)
        (weight,) = self.weights
        return Cases(columns, ways if weight == 1 else [weight * each for each in ways], total, self.meter)


def joined(parts: Iterable[Cases]) -> Cases:
    """The rows of all `parts`, which have the same columns."""
    found, rows = [], 0
    for part in parts:
        found.append(part)
        check_size(rows := rows + len(part), len(part.columns), part.total)
    first = found[0]
    if len(found) == 1:
        return first
    total = int(lcm(*{part.total for part in found}))
    check_size(rows, len(first.columns), total)
    first.meter.spend(rows * (len(first.columns) * 2e-8 + product_cost(total.bit_length(), total.bit_length() / 2)))
    weights: list[int] = []
    for part in found:
        scale = total // part.total
        weights += part.weights if scale == 1 else [weight * scale for weight in part.weights]
    columns: dict[Hashable, Column] = {key: end_to_end([part.columns[key] for part in found]) for key in first.columns}
    return Cases(columns, weights, total, first.meter)


def check_size(rows: int, columns: int, total: int) -> None:
    if rows > MOST_ROWS:
        raise TooBig(f"with the rolls before it, this makes {brief(rows)} joint cases. Try fewer dice or sides.")
    if rows * (total.bit_length() + 64 * columns) > 4 * MAX_BITS:
        raise TooBig(TOO_MUCH_MEMORY)
