"""Chooses the modes and the legal weapons that do the most mean damage to a target."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice

from desktop_app.model.army.loadout.arsenal import Arsenal
from desktop_app.model.army.loadout.kits import Kit
from desktop_app.model.damage.matchup import Attackers, Target

MeanDamage = Callable[[Attackers], float]

# Selections are compared as wholes, since overkill ties a unit's weapons together. Where there are more than a few, an
# alternative stays in only if it does this share of what the best of its rivals does alone: (share, most selections).
_FEW = 4
_SEARCHES = ((0.5, 8), (0.8, 8))
_TIE = 1e-12


def has_many_selections(arsenal: Arsenal, target: Target) -> bool:
    return len(arsenal.first_selections(arsenal.barred(target), _FEW + 1)) > _FEW


def is_settled(arsenal: Arsenal) -> bool:
    """Whether it has just one selection, with the same notes, against any target."""
    return not arsenal.heeds_target and len(arsenal.first_selections(frozenset(), _FEW + 1)) == 1


def best_selections(
    arsenals: Sequence[Arsenal], target: Target, mean_damage: MeanDamage
) -> tuple[tuple[Kit, ...], Attackers]:
    """Each attacker takes what does the most after those before it. Gives the selections, and them as attackers."""
    selections: tuple[Kit, ...] = ()
    attackers: Attackers = ()
    for arsenal in arsenals:
        barred = arsenal.barred(target)
        candidates = arsenal.first_selections(barred, _FEW + 1)
        if len(candidates) > _FEW:
            candidates = _promising(arsenal, barred, mean_damage)
        best = candidates[0]
        if len(candidates) > 1:  # A lone one is not evaluated.
            best = _best({each: mean_damage((*attackers, arsenal.attacker(each))) for each in candidates})
        selections, attackers = (*selections, best), (*attackers, arsenal.attacker(best))
    return selections, attackers


def _promising(arsenal: Arsenal, barred: frozenset[int], mean_damage: MeanDamage) -> list[Kit]:
    @cache
    def alone(selection: Kit) -> float:
        return mean_damage((arsenal.attacker(selection),))

    def shortlist(share: float, options: list[Kit]) -> list[Kit]:
        if len(options) == 1:
            return options
        enough = share * max(map(alone, options))
        return [option for option in options if alone(option) >= enough]

    def only_best(options: list[Kit]) -> list[Kit]:
        return options if len(options) == 1 else [_best({each: alone(each) for each in options})]

    for share, most in _SEARCHES:
        candidates = list(islice(arsenal.selections(barred, partial(shortlist, share)), most + 1))
        if len(candidates) <= most:
            return list(dict.fromkeys(candidates))
    return [next(arsenal.selections(barred, only_best))]


def _best(values: dict[Kit, float]) -> Kit:
    """The first of the best."""
    enough = max(values.values()) * (1 - _TIE)
    return next(option for option, value in values.items() if value >= enough)
