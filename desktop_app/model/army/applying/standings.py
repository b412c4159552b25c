"""Decides, for each effect of a unit's abilities, whether it counts in a matchup, and for whom."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.filters import carries, filter_in_words, is_among, names_of, passes
from desktop_app.model.army.applying.in_play import gains_in_play, once_gained
from desktop_app.model.army.applying.needs import Need, can_be_decided, holds, is_led_by, parse_need
from desktop_app.model.army.applying.readings import is_built_in, reading_of
from desktop_app.model.army.units import ARMY_BUFF, OWN_RULES, Ability, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule, valid_rule, with_conditions
from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.situation import Phase, Situation
from desktop_app.model.rules.values import parse_range

# "off": only its switch is missing. "waiting": a condition fails. "idle": it is not for this unit, side or phase.
State = Literal["applied", "off", "waiting", "idle", "not applied"]

_HELPS_WITH_HAZARDOUS = (v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.WOUNDS)


class Stance(NamedTuple):
    """What a unit does in a matchup."""

    attacking: bool
    situations: tuple[Situation, ...]  # An attacker's own; or those of all who attack a target.
    again: bool = False  # It has attacked before in this matchup.


class Standing(NamedTuple):
    """How one effect stands in a matchup."""

    ability: int  # Its position in the unit.
    effect: Effect  # With a switch for any need that the matchup can't decide.
    state: State
    why: str = ""  # A clause in lower case, unless it is applied.
    rule: str = ""  # As the engine gets it, with its conditions and its source.
    models: tuple[int, ...] = ()  # How many of each group get it.
    weapons: tuple[int, ...] | None = None  # The positions of those that it is for; None for any.


class _Stopped(Exception):
    def __init__(self, state: State, why: str) -> None:
        self.state, self.why = state, why


@lru_cache(maxsize=4096)
def standings_of(unit: Unit, game: str, stance: Stance) -> tuple[Standing, ...]:
    return tuple(_standings(unit, game, stance))


def _standings(unit: Unit, game: str, stance: Stance) -> Iterator[Standing]:
    gains = gains_in_play(unit.abilities)
    for position, ability in enumerate(unit.abilities):
        reading = reading_of(ability, game)
        for read in reading.effects if reading else ():
            if not ability.giver or is_shared(read, ability):
                effect = once_gained(read, gains, unit) if gains else read
                judge = _Judge(unit, game, stance, ability, effect)
                try:
                    yield Standing(position, *judge.verdict())
                except _Stopped as stop:
                    yield Standing(position, judge.effect, stop.state, stop.why)
                except InputError as error:
                    yield Standing(position, effect, "not applied", str(error).rstrip("."))


def is_shared(effect: Effect, ability: Ability) -> bool:
    """Whether it can count for other units of the army than the one that has the ability."""
    if effect.mortal or ability.kind == ARMY_BUFF:
        return ability.is_army_wide
    return effect.to == "friends" or (effect.to == "enemy" and bool(effect.switch or ability.is_army_wide))


class _Judge:
    """Each step raises `_Stopped` if the effect gets no further."""

    def __init__(self, unit: Unit, game: str, stance: Stance, ability: Ability, effect: Effect) -> None:
        self.unit, self.game, self.stance, self.ability, self.effect = unit, GAMES[game], stance, ability, effect
        self.outgoing = effect.to == "enemy" and not effect.mortal

    def verdict(self) -> tuple[Effect, State, str, str, tuple[int, ...], tuple[int, ...] | None]:
        ability = self.ability
        rule = None if self.effect.mortal else parse_rule(self.effect.rule)
        needs = self._decidable_needs(rule)
        if ability.off:
            raise _Stopped("idle", "it is turned off")
        situations = self._situations(rule)
        if is_built_in(self.effect, ability):
            raise _Stopped("idle", "the profile already includes it")
        models: tuple[int, ...] = ()
        weapons = None
        if not self.outgoing:
            models = self._models()
            weapons = (
                self._weapons(rule, models, needs) if rule and rule.phrase.is_attack and self.stance.attacking else None
            )
        if rule and not self.outgoing and self._is_partial(models) and not {"weapon", "model"} & rule.phrase.places:
            models = self._all_models(rule)
        by_weapon = weapons is not None
        phase = self._phase_that_meets(
            [each for each in needs if not (by_weapon and each.kind == "half range")], situations
        )
        if self.effect.switch and self.effect.switch not in self.unit.switches:
            raise _Stopped("off", f'"{self.effect.switch}" is off')
        tests = [each.target_test for each in needs if each.target_test]
        text = with_conditions(rule, tests, phase, ability.title) if rule else ""
        return self.effect, "applied", "", text, models, weapons

    def _decidable_needs(self, rule: Rule | None) -> list[Need]:
        """The others go behind the effect's switch."""
        on_attacks = bool(rule and rule.phrase.is_attack and not self.outgoing)
        needs = list(map(parse_need, self.effect.needs))
        unknown = [each for each in needs if not can_be_decided(each, self.game, self.stance.attacking, on_attacks)]
        if unknown:
            label = ", ".join(filter(None, (self.effect.switch, *(each.words for each in unknown))))
            self.effect = replace(self.effect, switch=label[0].upper() + label[1:])
        return [each for each in needs if each not in unknown]

    def _situations(self, rule: Rule | None) -> list[Situation]:
        """Those in which it could count."""
        stance, phase = self.stance, rule.phase if rule else self.effect.phase
        for_attacker = rule.phrase.is_attack != self.outgoing if rule else True
        if rule and not self.game.has(rule.phrase):
            inert = rule.phrase.group == v.NO_EFFECT
            raise _Stopped("idle" if inert else "not applied", f"it does nothing in {self.game.name}")
        if for_attacker != stance.attacking and not (rule and self._helps_with_hazardous(rule)):
            raise _Stopped("idle", "it counts only when this unit " + ("attacks" if for_attacker else "is the target"))
        if not rule and not phase and stance.again:
            raise _Stopped("idle", "it was used before the unit's first attacks")
        situations = [each for each in stance.situations if each.phase == (phase or each.phase)]
        if not situations:
            raise _Stopped("idle", "it holds only " + ("in melee" if phase == "melee" else "at range"))
        return situations

    def _helps_with_hazardous(self, rule: Rule) -> bool:
        helps = rule.phrase in _HELPS_WITH_HAZARDOUS and not self.outgoing
        return helps and any(is_among(weapon, ("Hazardous",)) for weapon in self.unit.weapons)

    def _models(self) -> tuple[int, ...]:
        unit, effect, ability = self.unit, self.effect, self.ability
        counts = [model.count for model in unit.models]
        if not ability.giver and (effect.to == "self" or effect.mortal):
            counts = [model.count * (model.leader == ability.leader) for model in unit.models]
            if ability.carriers:
                held = {each.model: each.count for each in ability.carriers}
                counts = [min(held.get(at, 0), model.count) for at, model in enumerate(unit.models)]
        if effect.others and not ability.giver:
            if effect.to == "friends" and (effect.only_units or not effect.only):
                raise _Stopped("idle", "it is for other units")
            counts = [model.count * (model.leader != ability.leader) for model in unit.models]
        if effect.only and not (effect.mortal and effect.to == "enemy"):
            as_unit = passes(effect.only, names_of(unit))
            fits = [as_unit if effect.only_units else passes(effect.only, names_of(unit, each)) for each in unit.models]
            counts = [count * fit for count, fit in zip(counts, fits, strict=True)]
            if not (any(counts) if unit.models else as_unit):
                raise _Stopped("idle", f"it is only for {filter_in_words(effect.only)}")
        if effect.carrying:
            counts = [count * carries(self._held_by(at), effect.carrying) for at, count in enumerate(counts)]
            if not (
                any(counts) if unit.models else carries(((each, each.count) for each in unit.weapons), effect.carrying)
            ):
                raise _Stopped("idle", f"no model carries {listed(effect.carrying)}")
        if unit.models and not any(counts):
            raise _Stopped("idle", "no model has it")
        return tuple(counts)

    def _all_models(self, rule: Rule) -> tuple[int, ...]:
        """For a rule that only a whole unit can have. Each of its members may have brought a copy."""
        own = (each for each in self.unit.abilities if each.kind == OWN_RULES and not each.off)
        holders = {each.leader for each in own if rule in map(valid_rule, each.rules)}
        if any(model.count and model.leader not in holders for model in self.unit.models):
            state: State = "not applied" if self.ability.rules else "idle"
            raise _Stopped(state, "it counts only if every model of the unit has it")
        return tuple(model.count for model in self.unit.models)

    def _held_by(self, group: int) -> Iterator[tuple[Weapon, float]]:
        for weapon in self.unit.weapons:
            yield weapon, carried(self.unit, weapon).get(group, 0) / (self.unit.models[group].count or 1)

    def _is_partial(self, models: tuple[int, ...]) -> bool:
        return any(count < model.count for count, model in zip(models, self.unit.models, strict=True))

    def _weapons(self, rule: Rule, models: tuple[int, ...], needs: list[Need]) -> tuple[int, ...] | None:
        effect, situation = self.effect, self.stance.situations[0]
        at_half_range = any(each.kind == "half range" for each in needs)
        if not (effect.weapons or effect.companions or at_half_range or self._is_partial(models)):
            return None
        names_some = effect.companions or any(not name.lower().startswith("non-") for name in effect.weapons)
        weapons = [
            at
            for at, weapon in enumerate(self.unit.weapons)
            if (weapon.type == "melee") == (situation.phase == "melee")
            and not weapon.mortal
            and (not models or any(models[group] for group in carried(self.unit, weapon)))
            and is_among(weapon, effect.weapons)
            and (names_some or self.game.reaches(rule, tuple(filter(None, map(valid_rule, weapon.rules)))))
        ]
        if not any(self.unit.weapons[at].enabled for at in weapons):
            named = f": it is for {listed(effect.weapons, 'or')}" if effect.weapons else ""
            raise _Stopped("idle", f"it reaches no weapon in this phase{named}")
        near = [at for at in weapons if not at_half_range or _within_half_range(self.unit.weapons[at], situation)]
        if not near:
            raise _Stopped("waiting", "it holds only at half range")
        return tuple(near)

    def _phase_that_meets(self, needs: list[Need], situations: list[Situation]) -> Phase | None:
        """None if the needs are met in all the situations."""
        if self.effect.led_by and not is_led_by(self.unit, self.effect.led_by):
            raise _Stopped("waiting", f"it holds only while led by {filter_in_words(self.effect.led_by)}")
        met = situations
        for need in needs:
            if not need.target_test:
                met = [each for each in met if holds(need, self.ability, self.unit, each, self.stance.attacking)]
            if not met:
                unmeasured = need.kind == "within N" and situations[0].distance is None
                raise _Stopped("waiting", f"it holds only {need.words}" + ": give a distance" * unmeasured)
        if len(met) == len(situations):
            return None
        if met != [each for each in situations if each.phase == met[0].phase]:
            raise _Stopped("not applied", "it holds against only some of the attackers")
        return met[0].phase


def carried(unit: Unit, weapon: Weapon) -> dict[int, int]:
    """How many of a weapon each group of models has. What has no known carrier is with the unit's first own group."""
    held: dict[int, int] = {}
    left = weapon.count
    for carrier in weapon.carriers:
        if carrier.model < len(unit.models) and unit.models[carrier.model].count:
            count = min(left, carrier.count)
            held[carrier.model], left = held.get(carrier.model, 0) + count, left - count
    own = next((at for at, model in enumerate(unit.models) if model.count and not model.leader), None)
    if own is not None and (left or not held):
        held[own] = held.get(own, 0) + left
    return held


def _within_half_range(weapon: Weapon, situation: Situation) -> bool:
    reach = None if situation.distance is None else parse_range(weapon.range)
    if reach is None or situation.distance is None:
        return "half range" in situation.conditions
    return situation.distance <= reach / 2
