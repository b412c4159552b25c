"""The expected count at every step of every pool, from the same plans that give the distribution."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.audit import Toll, audit_even, audit_late, audit_saves, is_even
from desktop_app.model.damage.core.cost import Budget
from desktop_app.model.damage.core.nesting import Run, meanwhile, nested, rows_within
from desktop_app.model.damage.core.plans import Plan, Staged
from desktop_app.model.damage.core.tally import attack_count, rerolls_spent
from desktop_app.model.damage.core.volley import Test, Volley
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.engine import losses
from desktop_app.model.damage.fight import Assault, Fight
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.pools import Pool


class Meeting(NamedTuple):
    """One way in which a pool may meet the target. The counts are expected ones, already weighted by its chance."""

    sight: Sight
    volley: Volley
    wound_test: int  # Its position in `volley.wound`.
    attacks: float
    hits_rerolled: float  # By single re-rolls.
    wounds_rerolled: float

    @property
    def wound(self) -> Test:
        return self.volley.wound[self.wound_test][1]

    @property
    def critical_hits(self) -> float:
        hit = self.volley.hit
        return self.attacks * hit.odds.critical + self.hits_rerolled * hit.fresh.critical

    @property
    def extra_hits(self) -> float:
        return self.critical_hits * self.volley.extra_hits.mean if self.volley.extra_hits else 0.0

    @property
    def hits(self) -> float:
        hit = self.volley.hit
        return self.attacks * hit.odds.success + self.hits_rerolled * hit.fresh.success + self.extra_hits

    @property
    def unrolled(self) -> float:
        """Hits that need no roll to wound."""
        return self.critical_hits if self.volley.shortcut else 0.0

    @property
    def wound_rolls(self) -> float:
        return max(self.hits - self.unrolled, 0.0)

    @property
    def ordinary_wounds(self) -> float:
        rolled = self.wound_rolls * self.wound.odds.ordinary + self.wounds_rerolled * self.wound.fresh.ordinary
        return rolled + (self.unrolled if self.volley.shortcut == "ordinary wound" else 0)

    @property
    def critical_wounds(self) -> float:
        rolled = self.wound_rolls * self.wound.odds.critical + self.wounds_rerolled * self.wound.fresh.critical
        return rolled + (self.unrolled if self.volley.shortcut == "critical wound" else 0)


@dataclass(slots=True)
class Account:
    """All that one pool does."""

    assault: Assault
    pool: Pool
    budget: Budget  # Shared by all the accounts: following each wound can cost more than the distribution did.
    meetings: list[Meeting] = field(default_factory=list)
    toll: Toll = field(default_factory=Toll)
    lost: float = 0.0  # Wounds that the target loses to it.


def accounts(matchup: Matchup) -> tuple[list[list[Account]], float]:
    """Each attacker's accounts, pool by pool, and the mean of the wounds lost."""
    fight = Fight(matchup)
    states = fight.start()
    books, budget = [], Budget("follow step by step")
    for index, attacker in enumerate(matchup.attackers):
        assault = Assault(fight, attacker)
        book = [Account(assault, pool, budget) for pool in assault.pools]
        follow = _follow_pools if fight.game.pools_weapons else _follow_nest
        first, *others = [
            follow(assault, book, sight, part) for sight, part in assault.openings(assault.enter(states), not index)
        ]
        states = assault.leave(sum(others, first))
        books.append(book)
    return books, losses(fight, states[0])[0].mean


def _follow_pools(assault: Assault, book: list[Account], opening: Sight, states: Chances) -> Chances:
    for account in book:
        first, *others = [
            _enter(account, plan, sight, part, [])
            for plan, sight, part in assault.meetings(account.pool, states, opening)
        ]
        states = sum(others, first)
    return states


def _follow_nest(assault: Assault, book: list[Account], sight: Sight, states: Chances) -> Chances:
    plans = assault.nest(assault.pools, sight)
    before = states
    for index, (account, plan) in enumerate(zip(book, plans, strict=True)):
        states = _enter(account, plan, sight, states, plans[index + 1 :])
    return nested(plans, 1)(before) if any(plan.parted for plan in plans) else states


def _enter(account: Account, plan: Plan, sight: Sight, states: Chances, later: list[Plan]) -> Chances:
    """Adds what `plan` does to `states` to the account. Returns the states that the next pool meets."""
    volley, toll = plan.volley, account.toll
    meetings = _meetings(plan, sight, states)
    account.meetings += meetings
    itemised = None
    if is_even(volley):
        for meeting in meetings:
            audit_even(toll, volley, meeting.ordinary_wounds, meeting.critical_wounds)
    else:
        plan = itemised = Staged(volley, plan.space, plan.exposed, plan.parted, itemised=True)
        account.budget.charge_plan(itemised)
        audit_saves(toll, itemised, states)

    struck = late = plan.strike(states)
    if plan.parted:
        account.budget.charge_nest(later, rows_within(plan))
        between: Run = nested(later, rows_within(plan))
        late = meanwhile(between, struck, plan.space.shape)
    if itemised:
        audit_late(toll, itemised, late)
    finished = plan.finish(late)

    lost = plan.space.track.lost()
    start, after_saves, before_late, end = (
        float(each.reshape(-1, len(lost)).sum(axis=0) @ lost) for each in (states, struck, late, finished)
    )
    account.lost += max(after_saves - start + end - before_late, 0.0)
    return plan.narrowed(struck.sum(axis=0)) if isinstance(plan, Staged) and plan.parted else finished


def _meetings(plan: Plan, sight: Sight, states: Chances) -> list[Meeting]:
    volley = plan.volley
    attacks = attack_count(volley.attacks).mean * float(states.sum())
    rerolled = np.zeros((len(volley.wound), 2))
    for spent, weight in enumerate(states.sum(axis=(0, 2)).tolist()):
        if weight and any(spares := plan.spares(spent)):
            rerolled += weight * rerolls_spent(volley, *spares)
    return [
        Meeting(sight, volley, index, chance * attacks, *rerolled[index].tolist())
        for index, (chance, _) in enumerate(volley.wound)
    ]
