"""A fight in which one step of one pool has been rolled: what that roll can be, and the states that follow it."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.expected import Expected
from desktop_app.model.damage.core.tally import attack_count
from desktop_app.model.damage.core.volley import AUTOMATIC, Volley
from desktop_app.model.damage.fight import Clash, Fight
from desktop_app.model.damage.given import Given, KnownRoll, RollStage
from desktop_app.model.damage.states import States

MOST_DICE = 400  # At one step.
MOST_UNLIKE_SAVES = 200  # Counting the failures among sorted saves grows with the cube of the dice.
MOST_HITS_OF_RANDOM_STRENGTHS = 40  # Every way to share the hits among such weapons is followed.


@dataclass(frozen=True, slots=True)
class StepRange:
    step: RollStage
    most: int
    has_criticals: bool  # Whether their number matters.
    usual: int  # A likely result, to start from.
    usual_critical: int


def step_ranges(volleys: list[Volley]) -> tuple[StepRange, ...]:
    """The steps that a pool rolls, given its `Assault.volleys`."""
    first = volleys[0]
    attacks = max(volley.most_attacks for volley in volleys)
    hits = attacks * max(volley.hits_each for volley in volleys)
    dice = attack_count(first.attacks).mean
    means = [Expected(first, test, chance * dice) for chance, test in first.wound]
    ordinary = round(sum(mean.ordinary_wounds for mean in means))
    critical = min(round(sum(mean.critical_wounds for mean in means)), hits - ordinary)
    ranges = []
    if any(volley.hit != AUTOMATIC for volley in volleys):
        mean, apart = Expected(first, AUTOMATIC, dice), any(volley.has_critical_hits for volley in volleys)
        criticals = round(mean.critical_hits)
        ranges.append(StepRange("hits", attacks, apart, int(mean.ordinary_hits) + criticals, criticals))
    has_saves = first.critical != "none"
    apart = has_saves and any(volley.has_critical_wounds for volley in volleys)
    ranges.append(StepRange("wounds", hits, apart, ordinary + critical, critical))
    if has_saves:
        failed = round((ordinary + critical * (first.critical != "unsaved")) * (first.guards[0].save - 1) / 6)
        ranges.append(StepRange("failed saves", hits, any(each.strikes_late for each in volleys), failed, critical))
    return tuple(ranges)


def states_with(fight: Fight, turn: int, pool: int, roll: KnownRoll) -> States:
    """The chance of each final state together with the roll. Raises `InputError` if the pool can't make that roll."""
    assault = dict(enumerate(fight.assaults())).get(turn)
    volleys = assault.volleys(assault.pools[pool]) if assault and 0 <= pool < len(assault.pools) else []
    limits = next((each for each in step_ranges(volleys) if each.step == roll.step), None) if volleys else None
    if limits is None:
        raise InputError(f"These weapons have no {roll.step} to enter.")
    most = MOST_DICE
    if roll.step == "failed saves" and fight.game.sorts_saves and len(fight.defender.kinds) > 1:
        most = MOST_UNLIKE_SAVES
    elif roll.step == "hits" and any(volley.strength_rolls > 1 for volley in volleys):
        most = MOST_HITS_OF_RANDOM_STRENGTHS
    if limits.most > most:
        raise InputError(f"The limit is {most} dice at this step; these weapons may roll {limits.most:,}.")
    critical = roll.critical or 0
    if roll.step != "failed saves" and critical > max(roll.number, 0):
        raise InputError(f"The critical {roll.step} are among the {roll.step}, so they can't be more.")
    if min(roll.number, critical) >= 0 and max(roll.number, critical) <= limits.most:
        states = _follow(fight, turn, pool, roll, False)
        if states.chances.any():
            return states
    raise InputError("These weapons can't roll that.")


def chance_of_no_better(fight: Fight, turn: int, pool: int, roll: KnownRoll) -> float:
    """The chance of a roll that leads to no more damage on average than this one, which `states_with` has taken."""
    return float(_follow(fight, turn, pool, roll, True).chances.sum())


def _follow(fight: Fight, turn: int, pool: int, roll: KnownRoll, or_worse: bool) -> States:
    def resolve(is_known: bool, clash: Clash) -> Chances:
        plans = [
            Given(plan, roll, or_worse) if is_known and index == pool else plan
            for index, plan in enumerate(clash.plans, clash.first)
        ]
        return clash._replace(plans=tuple(plans)).resolve()

    states = fight.start()
    for index, assault in enumerate(islice(fight.assaults(), turn + 1 if or_worse else None)):
        states = assault.attack(states, partial(resolve, index == turn))
    return states._replace(after=None)
