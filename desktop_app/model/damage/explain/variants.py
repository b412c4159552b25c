"""Tells whether a change of rules, conditions or choices would change a matchup's odds, without working them out."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.volley import NEVER, Harm, Test, Volley
from desktop_app.model.damage.defender import Defender, Sight
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.damage.pools import Firing, entries_of, strength_tests_of
from desktop_app.model.damage.volleys import VolleyMaker
from desktop_app.model.rules import vocabulary as v

# An attacker's position, and a weapon's position in it.
Arm = tuple[int, int]


class Encounter(NamedTuple):
    """One weapon against one sight of the target."""

    maker: VolleyMaker
    entry: Firing
    sight: Sight
    volley: Volley


class Variants:
    """Compares a matchup with variants of it that differ in rules, conditions or choices."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.fight = fight = Fight(matchup)
        self.sights: dict[Arm, list[Sight]] = {}
        for index, attacker in enumerate(matchup.attackers):
            opening, later = fight.defender.prospects(strength_tests_of(attacker), not index)
            for entry in entries_of(attacker):
                unchanged = not index and not (fight.game.pools_weapons and self.sights)
                self.sights[index, entry.position] = [opening] if unchanged else later
        self.encounters = list(self._read(matchup, None, None))
        self._effects = {(arm, encounter.sight): _effect(encounter) for arm, encounter in self.encounters}

    def same(self, variant: Matchup, attacker: int | None = None, weapon: int | None = None) -> bool:
        """Whether `variant` gives the same odds. If it differs only in one attacker or weapon, saying so is quicker."""
        try:
            return all(
                _effect(encounter) == self._effects[arm, encounter.sight]
                for arm, encounter in self._read(variant, attacker, weapon)
            )
        except InputError:  # It has lost a rule that it can't do without.
            return False

    def turns_on(self, choice: str) -> bool:
        """Whether the other value of this field of `Choices` changes the odds."""
        choices = self.matchup.choices
        return not self.same(replace(self.matchup, choices=replace(choices, **{choice: not getattr(choices, choice)})))

    def _read(self, matchup: Matchup, attacker: int | None, weapon: int | None) -> Iterator[tuple[Arm, Encounter]]:
        fight = self.fight
        defender = fight.defender
        if matchup.target is not defender.target:
            defender = Defender(matchup.target, fight.track.forked, 1, defender.phase)
        for index, unit in enumerate(matchup.attackers):
            if attacker in (None, index):
                maker = VolleyMaker(fight.game, unit, defender, matchup.choices)
                for entry in entries_of(unit):
                    if weapon in (None, entry.position):
                        for sight in self.sights[index, entry.position]:
                            volley = maker.volley((entry,), sight)
                            yield (index, entry.position), Encounter(maker, entry, sight, volley)


def _effect(encounter: Encounter) -> Hashable:
    maker, entry, sight, volley = encounter
    critical = volley.critical
    # Sorting the dice in two batches changes the odds against unlike models, even if no save changes.
    two_batches = volley.sorted_saves and len({(guard.save, guard.rerolled) for guard in volley.guards}) > 1
    if critical == "piercing" and not two_batches and all(guard.piercing_save == guard.save for guard in volley.guards):
        critical = "ordinary"
    spares = volley.own_spares, volley.unit_spares
    hit = _test_effect(
        volley.hit, bool(volley.extra_hits or volley.shortcut), any(each.hit or each.either for each in spares)
    )
    criticals_matter = critical != "ordinary" or bool(volley.mortals)
    wound = [
        (chance, _test_effect(test, criticals_matter, any(each.wound or each.either for each in spares)))
        for chance, test in volley.wound
    ]
    guards = []
    for guard, wounds in zip(volley.guards, maker.wounds, strict=True):
        most = None if volley.carries_over else wounds
        guards.append(guard._replace(harm=_felt(guard.harm, most), unsaved_harm=_felt(guard.unsaved_harm, most)))
    low_damage = volley.low_damage
    damage_spares = any(each.damage for each in spares)
    if all(
        len({*(harm.with_added or harm.amounts)}) == 1 for guard in guards for harm in (guard.harm, guard.unsaved_harm)
    ):
        low_damage = damage_spares = False
    return (
        (volley.attacks, hit, tuple(wound), tuple(guards), volley.extra_hits, volley.shortcut, critical),
        (volley.mortals, volley.blanks, volley.precise, volley.precise_unsaved, tuple(maker.wounds)),
        (
            low_damage,
            volley.damage_rerolled and low_damage,
            *[(*each[:2], each.either, each.damage and damage_spares) for each in spares],
        ),
        v.HAZARDOUS in maker.setting(entry, sight).rules,
    )


def _test_effect(test: Test, criticals_matter: bool, has_spare: bool) -> Hashable:
    standing = test.odds if criticals_matter else test.odds.failure
    return (standing, test.open_failure, test.fresh.failure) if has_spare else standing


def _felt(harm: Harm, most: int | None) -> Harm:
    """Damage past a model's wounds counts for nothing, unless some may be ignored."""
    if most is None or harm.ignored_on < NEVER:
        return harm
    if harm.added and harm.least < most:
        return harm._replace(with_added=tuple([_up_to(row, most) for row in harm.with_added]))
    return Harm(_up_to(harm.amounts, most))


def _up_to(amounts: tuple[int, ...], most: int) -> tuple[int, ...]:
    return tuple([min(amount, most) for amount in amounts])
