"""Plans a text once for each value of its sweep, within one allowance of work."""

from desktop_app.model.dice.exact.planning import PlannedRoll, blamed
from desktop_app.model.dice.limits import MAX_BITS, MAX_PLANNING, MAX_WORK, TOO_MUCH_MEMORY, Meter, TooBig
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.notation.syntax import Expression
from desktop_app.model.dice.programs.outline import Outline
from desktop_app.model.dice.programs.running import MIXED, PlannedProgram

_MOST_OUTCOMES = 1_000_000  # Of all the results together.


def plan_program(expression: Expression, work: Meter) -> tuple[list[PlannedRoll], tuple[str, ...]]:
    """A plan for each result, and the words that outcomes stand for, if any. `work` pays for all but the last steps."""
    outline, sweep = Outline(expression), expression.sweep
    values = sweep.values if sweep else (0,)
    # Work mostly rises or falls with the value, so the middle one shows early whether half of them are too much.
    middle = sorted(values)[len(values) // 2]
    plans: dict[int, PlannedProgram] = {}
    later = bits = outcomes = 0.0
    for value in dict.fromkeys([middle, *reversed(values)]):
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
            work.foresee((before - work.left) * (share - 1))
            Meter(MAX_WORK).foresee(later * share)
            if bits * share > 2 * MAX_BITS or outcomes * share > _MOST_OUTCOMES:
                raise TooBig(TOO_MUCH_MEMORY)
    if len({plan.in_words for plan in plans.values()}) > 1:
        raise NotationError(MIXED, expression.root.span)
    return [plans[value] for value in values], tuple(outline.words) if plans[middle].in_words else ()
