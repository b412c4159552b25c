"""Plans a text once for each value of its sweep, within one allowance of work."""

from itertools import pairwise

from desktop_app.model.dice.exact.planning import PlannedRoll, blamed
from desktop_app.model.dice.limits import MAX_BITS, MAX_PLANNING, MAX_WORK, TOO_MUCH_MEMORY, Meter, TooBig
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.notation.syntax import Expression
from desktop_app.model.dice.programs.outline import Outline
from desktop_app.model.dice.programs.running import MIXED, PlannedProgram

_MOST_OUTCOMES = 1_000_000  # Of all the results together.
_NOTICEABLE = 0.005  # Estimated seconds.


def plan_program(expression: Expression, work: Meter) -> tuple[list[PlannedRoll], tuple[str, ...]]:
    """A plan for each result, and the words that outcomes stand for, if any. `work` pays for all but the last steps."""
    outline, sweep = Outline(expression), expression.sweep
    values = sweep.values if sweep else (0,)
    # Work mostly rises or falls with the value. So the middle one shows early whether half of them are too much, and
    # ever finer samples show what those between them will take.
    rising = sorted(set(values))
    middle = sorted(values)[len(values) // 2]
    sampled = sorted(range(1, len(rising)), key=lambda place: -(place & -place))
    plans: dict[int, PlannedProgram] = {}
    costs: dict[int, float] = {}  # By place in `rising`.
    later = bits = outcomes = 0.0
    for place in dict.fromkeys([rising.index(middle), len(rising) - 1, 0, *sampled]):
        value = rising[place]
        planning, before = Meter(min(MAX_PLANNING, work.left)), work.left
        try:
            with blamed(expression.root.span):
                plan = plans[value] = PlannedProgram(expression, outline, value, planning, work)
        except NotationError as error:
            reason = f"With {sweep.name} = {value}: {error.reason}" if sweep else error.reason
            raise NotationError(reason, error.span, *error.alternatives) from None
        with blamed(expression.root.span):
            work.spend(min(MAX_PLANNING, before) - planning.left)
            later, outcomes = later + plan.root.whole_cost, outcomes + len(plan.root.values)
            bits += len(plan.root.values) * plan.root.bits
            share = max(1, len(values) // 2) if value == middle else 1
            costs[place] = before - work.left
            work.foresee(costs[place] * (share - 1))
            if costs[place] > _NOTICEABLE:
                work.foresee(_between(costs, len(rising)))
            Meter(MAX_WORK).foresee(later * share)
            if bits * share > 2 * MAX_BITS or outcomes * share > _MOST_OUTCOMES:
                raise TooBig(TOO_MUCH_MEMORY)
    if len({plan.in_words for plan in plans.values()}) > 1:
        raise NotationError(MIXED, expression.root.span)
    return [plans[value] for value in values], tuple(outline.words) if plans[middle].in_words else ()


def _between(costs: dict[int, float], places: int) -> float:
    """What the places between those that have `costs` will take. Across a wide gap, only the cheaper end is sure."""
    seconds = 0.0
    for low, high in pairwise(sorted(costs)):
        ends, gap = (costs[low], costs[high]), high - low - 1
        seconds += gap * (min(ends) if gap > places / 5 else sum(ends) / 2 * 0.97)
    return seconds
