"""The expected count at every step of every pool, from the same plans that give the distribution."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from desktop_app.model.basics.distribution import Chances
from desktop_app.model.damage.core.audit import Toll, audit_even, audit_late, audit_saves, is_even
from desktop_app.model.damage.core.cost import Budget
from desktop_app.model.damage.core.expected import Expected
from desktop_app.model.damage.core.nesting import Run, meanwhile, nested, rows_within
from desktop_app.model.damage.core.plans import Plan, Staged
from desktop_app.model.damage.core.tally import attack_count, rerolls_spent
from desktop_app.model.damage.defender import Sight
from desktop_app.model.damage.fight import Assault, Clash, Fight
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.pools import Pool


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting(Expected):
    """One way in which a pool may meet the target. Its counts are already weighted by its chance."""

    sight: Sight
    wound_test: int  # Its position in `volley.wound`.


@dataclass(slots=True)
class Account:
    """One pool's mean counts, from its attacks to the wounds that the target loses."""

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
    for assault in fight.assaults():
        books.append([Account(assault, pool, budget) for pool in assault.pools])
        states = assault.attack(states, partial(_follow, books[-1]))
    return books, states.losses()[0].mean


def _follow(book: list[Account], clash: Clash) -> Chances:
    """Resolves a clash, and enters each of its pools in the book."""
    states = clash.chances
    for index, plan in enumerate(clash.plans):
        states = _enter(book[clash.first + index], plan, clash.sight, states, clash.plans[index + 1 :])
    return clash.resolve() if any(plan.parted for plan in clash.plans) else states


def _enter(account: Account, plan: Plan, sight: Sight, states: Chances, later: tuple[Plan, ...]) -> Chances:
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
        if weight and any(plan.spares(spent)):
            ways = plan.spendings(spent)
            rerolled += weight * rerolls_spent(volley, len(ways) - 1, [len(way) - 1 for way in ways])
    return [
        Meeting(volley, test, chance * attacks, *rerolled[index].tolist(), sight=sight, wound_test=index)
        for index, (chance, test) in enumerate(volley.wound)
    ]
