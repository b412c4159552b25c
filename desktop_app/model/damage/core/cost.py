"""Foresees the work that a plan takes, so that too much can be refused before it starts.

Work is counted in steps of arithmetic, each about a nanosecond on a desktop processor. The figures follow the shape
of the algorithms, and err on the high side.
"""

import math
from collections.abc import Sequence

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.batches import BLOCK, Batch, leap_for
from desktop_app.model.damage.core.expected import Expected
from desktop_app.model.damage.core.matrices import STRIP, is_dense
from desktop_app.model.damage.core.nesting import CHUNK, period_of
from desktop_app.model.damage.core.plans import COLUMNS, Plan, Staged
from desktop_app.model.damage.core.polynomials import CERTAIN, Count
from desktop_app.model.damage.core.volley import Volley
from desktop_app.model.rules import limits

_CALL = 2_000  # Any call into numpy.
_PLAN = 150 * _CALL  # Reading a pool and laying out its plan.
_ELEMENT = 1.5  # One number of an elementwise operation.
_FETCHED = 0.3  # One number of a matrix, however few rows it multiplies.
_CONVOLVED = 0.2  # One product in a convolution,
_MULTIPLIED = 0.08  # and in a product of matrices.


class Budget:
    """Raises `InputError` as soon as what it is charged passes a limit."""

    def __init__(self, task: str = "work out exactly") -> None:
        self.task = task
        self.work = 0.0
        self._meetings = 0

    def charge(self, work: float, numbers: float = 0) -> None:
        """`numbers` are held in one array."""
        self.work += work
        if self.work > limits.MOST_WORK:
            raise self._too_large(f"{limits.MOST_WORK // 10**9} billion steps of arithmetic")
        if numbers > limits.MOST_NUMBERS:
            raise self._too_large(f"{limits.MOST_NUMBERS // 10**6} million chances in one table")

    def charge_reading(self, kinds: int) -> None:
        """For reading one pool against one sight of a target with so many kinds of model."""
        self._meetings += max(kinds, 4)  # A reading has a fixed cost too.
        if self._meetings > limits.MOST_MEETINGS:
            raise self._too_large(f"{limits.MOST_MEETINGS:,} meetings of a weapon with a kind of model")
        self.charge(_PLAN * (1 + kinds / 4))

    def charge_plan(self, plan: Plan, rows: int = 1, opens: bool = False) -> int:
        """For using it on so many rows. Returns the rows that each becomes between its halves.

        If it `opens` its unit's attacks, no single re-roll has been spent before it.
        """
        spent, size = plan.space.shape
        # Each combination of the unit's spare re-rolls may lead to those after it.
        before, cases = (1, spent) if opens else (spent, 3 ** (spent.bit_length() - 1))
        harm = plan.volley.guards[0].harm
        results = len(harm.amounts) * (len(harm.with_added[0]) if harm.added else 1)
        self.charge(len(plan.volley.guards) * results * _CALL, spent * size)
        if not isinstance(plan, Staged):
            counts = self._charge_tally(plan, before)
            self.charge(cases * rows * (5 * _CALL + size * counts * _CONVOLVED))
            return 1
        total = self._charge_tally(plan, before)
        criticals = min(total, _longest(plan.volley, CERTAIN, plan.worth.critical, plan.worth.cap))
        costs = _StagedCosts(self, plan, rows, total, criticals if plan.worth.apart else 1)
        self.charge(costs.strike(before, cases) + spent * costs.finish())
        return costs.criticals * (1 + plan.volley.own_spares.damage)

    def charge_nest(self, plans: Sequence[Plan], rows: int = 1, opens: bool = False) -> None:
        """As `nested` runs them."""
        for index, plan in enumerate(plans):
            size = math.prod(plan.space.shape)
            # Only a parted plan multiplies the rows.
            period = period_of(plans[index:]) if index and plans[index - 1].parted else plan.space.track.size
            if rows > (starts := size // plan.space.track.size * period):
                products = size * size * (1 if starts == size else 0.6)
                self.charge(rows * products * _MULTIPLIED, starts * size)
                rows = starts
            within = self.charge_plan(plan, rows, opens and not index)
            rows *= within if plan.parted else 1

    def _too_large(self, limit: str) -> InputError:
        advice = "Use fewer attacks or a smaller target."
        return InputError(f"This matchup is too large to {self.task}: the limit is {limit}. {advice}")

    def _charge_tally(self, plan: Plan, times: int) -> int:
        """Returns the length of the counts."""
        volley, worth = plan.volley, plan.worth
        length = _longest(volley, worth.ordinary, worth.critical, worth.cap)
        hits, times = volley.hits_each, times * (1 + volley.own_spares.either + volley.unit_spares.either)
        each = min(hits * max(len(worth.ordinary), len(worth.critical)), length)
        marks = math.prod(1 + spares for spares in plan.spares(0))
        calls = _CALL * (2 if marks == 1 else 12 * marks)
        one_more = calls + marks * min(marks, 4) * length * (3 * _ELEMENT + each * _CONVOLVED + 10 * (each > 11)) / 2
        work = (volley.most_attacks - volley.least_attacks + hits) * one_more
        if worth.apart and volley.shortcut:
            unrolled = min(length, volley.most_attacks + 1)
            self.charge(0, marks * unrolled * length)
            work += volley.most_attacks * (12 * calls + unrolled * (one_more - calls) * 5)
        else:
            work += 24 * calls + marks**2 * length**2 * _CONVOLVED * (2 + 4 * (length == worth.cap + 1)) * min(marks, 2)
        if worth.apart:
            self.charge(0, length * length)
            work += marks * length * (4 * _CALL + 8 * _ELEMENT * length)
        self.charge(times * len(volley.wound) * work)
        if (weapons := volley.strength_rolls) > 1:  # Each weapon's counts are multiplied into those before it.
            largest = max(volley._replace(attacks=attacks).most_attacks for attacks in set(volley.groups))
            own = min(1 + largest * hits * (max(len(worth.ordinary), len(worth.critical)) - 1), length)
            rows, numbers = (own, length * length / 2) if worth.apart else (1, length)
            one_weapon = 10 * _CALL + rows * (3 * _CALL + numbers * (3 * _ELEMENT + own * _CONVOLVED))
            self.charge(times * weapons * marks * min(marks, 3) * one_weapon)
        return length


class _StagedCosts:
    def __init__(self, budget: Budget, plan: Staged, rows: int, ordinary: int, criticals: int) -> None:
        self.budget, self.plan, self.rows = budget, plan, rows
        self.ordinary, self.criticals = ordinary, criticals
        track, volley = plan.space.track, plan.volley
        amounts = max(max(guard.harm.amounts[-1], guard.unsaved_harm.amounts[-1]) for guard in volley.guards)
        amounts = 1 + min(amounts, track.total if volley.carries_over else track.largest)
        self.dense = is_dense(plan.width, amounts)
        # The rows of all the strips that lie above one another, and the number of their bands.
        self.bands = (1 + (amounts if track.row > STRIP else 0) * track.forked) * (1 + volley.remembers * 2)
        spread = amounts * (track.row if track.forked and track.row <= STRIP else 1)
        self.height = self.bands * STRIP + spread * (1 + volley.remembers * 2)
        bands = sum(len(order.bands) for batch in (plan.ordinary, plan.critical) if batch for order in batch.orders)
        cells = plan.width * (plan.width if self.dense else self.height + 4 * amounts)
        budget.charge(bands * (len(volley.guards) * amounts * _CALL + 20 * cells), cells)
        tallest = max(ordinary * (COLUMNS if plan.piercing and volley.mortals else 1), criticals)
        # A row that is alone can't be split into chunks.
        self.at_once = min(rows, max(1, CHUNK // (plan.width * tallest)))
        self.chunks = math.ceil(rows / self.at_once)

    def steps(self, calls: float, rows: float) -> float:
        """So many uses of a transition, on so many rows in all for each of the plan's rows."""
        width, calls, rows = self.plan.width, calls * self.chunks, rows * self.rows
        if self.dense:
            return calls * (2 * _CALL + width**2 * _FETCHED) + rows * width * (width * _MULTIPLIED + 2 * _ELEMENT)
        each_call = (3 + 2 * self.bands) * _CALL + width * self.height * _FETCHED
        return calls * each_call + rows * width * (self.height * _MULTIPLIED + (1 + self.bands) * _ELEMENT)

    def batch(self, batch: Batch, wounds: int, rows: int = 1, blocks: bool = False) -> float:
        work = 0.0
        for _, bands in batch.orders:
            held = min(wounds, BLOCK) if blocks and len(bands) == len(batch.orders) == 1 else wounds
            self.budget.charge(0, max(held * rows * self.at_once * self.plan.width, (len(bands) > 1) * wounds**2))
            work += self.steps(wounds, wounds * rows)
            work += (len(bands) - 1) * self.band(wounds, rows)
        return work

    def band(self, wounds: int, rows: int) -> float:
        """Each band of sorted saves after the first."""
        width, pairs = self.plan.width, wounds**2 / 2 * rows
        leap = leap_for(wounds, rows * self.at_once, width)
        if leap == 1:
            return self.steps(3 * wounds, pairs) * 1.3
        work = pairs * self.rows * width * (2 * _FETCHED + width * _FETCHED / leap)
        return work + self.steps(wounds, wounds * leap * rows) + self.chunks * 8 * width**3 * _MULTIPLIED

    def strike(self, before: int, cases: int) -> float:
        """For rows that have spent their single re-rolls in so many ways `before`, with so many `cases` in all."""
        plan, ordinary, criticals = self.plan, self.ordinary, self.criticals
        self.budget.charge(0, criticals * self.at_once * plan.width)
        work = ordinary * criticals * self.rows * plan.width * _MULTIPLIED
        if plan.piercing and plan.volley.mortals:
            work += sum(self.batch(plan.ordinary, ordinary - start, COLUMNS) for start in range(0, criticals, COLUMNS))
        elif plan.piercing:
            work += self.batch(plan.ordinary, ordinary)
        if plan.piercing:
            return cases * (work + self.batch(plan.piercing, criticals))
        if plan.volley.mortals and plan.volley.critical == "ordinary":
            work += criticals**2 * ordinary * _CONVOLVED
        wounds = 1 if plan.volley.critical == "none" else ordinary
        return cases * work + (cases if plan.itemised else before) * self.batch(plan.ordinary, wounds, blocks=True)

    def finish(self) -> float:
        plan, criticals = self.plan, self.criticals
        if not plan.volley.mortals:
            return self.batch(plan.unsaved, criticals) if plan.unsaved else 0
        points = plan.volley.mortals.highest
        work = self.steps(criticals, criticals**2 / 2) if plan.unsaved else 0
        if is_dense(plan.width):
            return work + points * plan.width**3 * _MULTIPLIED + self.steps(criticals, criticals)
        return work + self.steps(criticals * points, criticals * points)


def _longest(volley: Volley, ordinary: Chances, critical: Chances, cap: int) -> int:
    """The length of the counts. Far above the mean, chances underflow to 0 and are dropped."""
    most = volley.hits_each * (max(len(ordinary), len(critical)) - 1)
    worths = [Count(0, worth).mean for worth in (ordinary, critical)]
    mean = max(Expected(volley, test, volley.most_attacks).worth(*worths) for _, test in volley.wound)
    return 1 + min(cap, most * volley.most_attacks, math.ceil(mean + 32 * math.sqrt(most * mean) + 100 * most))
