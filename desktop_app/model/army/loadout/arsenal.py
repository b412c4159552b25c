"""A unit's weapons in one situation, parsed once and ready to choose from against any target."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from desktop_app.model.army import units as army
from desktop_app.model.army.loadout.kits import Kind, Kit, kind_of, kit_options, merged
from desktop_app.model.army.loadout.strict import (
    applied_rules,
    bearers,
    mortal_notes,
    place,
    strict_weapon,
    unit_rules,
    weapon_title,
)
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import fold
from desktop_app.model.basics.wording import listed
from desktop_app.model.damage import matchup as profiles
from desktop_app.model.rules import limits
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.rule import Rule, keyword_set, strength_tests
from desktop_app.model.rules.situation import Situation

# Given alternatives, returns those worth trying, the preferred one first.
Shortlist = Callable[[list[Kit]], list[Kit]]

_NONE = frozenset[int]()


class Arsenal:
    """Get one from `arsenal_of`, which shares them. Weapons are known by their positions in `unit.weapons`."""

    def __init__(self, unit: army.Unit, game: str, situation: Situation) -> None:
        if len(unit.weapons) > limits.MOST_WEAPONS:
            raise InputError(f"the limit is {limits.MOST_WEAPONS} weapons in a unit")
        self.unit, self.game = unit, game
        self.notes: list[str] = []
        self.weapon_notes: dict[int, list[str]] = {}
        self.ready: dict[int, profiles.Weapon] = {}
        self.idle: dict[int, str] = {}  # Why each other weapon can't be used.
        self.situation = self._known_to_game(situation)
        self._rules = unit_rules(unit, game, True, self.notes)
        for position, weapon in enumerate(unit.weapons):
            if reason := self._why_idle(weapon):
                self.idle[position] = reason
            else:
                with located(place("weapon", weapon_title(weapon), position)):
                    self._take(position, weapon)
        self.needs_toughness = any(weapon.strength is not None for weapon in self.ready.values())
        self._hunters = {at: keyword_set(unit.weapons[at].only_against) for at in self.ready}
        self._hunters = {at: prey for at, prey in self._hunters.items() if prey}
        self._hazardous = {at for at, weapon in self.ready.items() if _is_hazardous(weapon.rules + self._rules)}
        self._bearers = bearers(unit, game) if self._hazardous else ()
        self._note_unlike_bearers()
        self._contested = {at for at, each in self.ready.items() if self._may_overrule(each)}
        self.heeds_target = bool(self._hunters or self._contested)  # In what it may use, or in its notes.
        self._modes: dict[frozenset[int], list[list[Kit]]] = {}
        self._first: dict[tuple[frozenset[int], int], list[Kit]] = {}
        self._kits: dict[Kit, list[list[Kit]]] = {}
        self._attackers: dict[Kit, profiles.Attacker] = {}

    def barred(self, target: profiles.Target) -> frozenset[int]:
        """The Hunter modes that may not be used against `target`."""
        if not self._hunters:
            return _NONE
        keywords = target.keywords.union(*(model.keywords for model in target.models))
        return frozenset(at for at, prey in self._hunters.items() if prey.isdisjoint(keywords))

    def selections(self, barred: frozenset[int], shortlist: Shortlist) -> Iterator[Kit]:
        """Every legal selection that can be made from shortlisted alternatives."""
        for modes in product(*map(shortlist, self.modes(barred))):
            for kits in product(*map(shortlist, self._kit_options(merged(modes)))):
                yield merged(kits)

    def first_selections(self, barred: frozenset[int], most: int) -> list[Kit]:
        """So many of all the legal selections, or as many as there are."""
        first = self._first.get((barred, most))
        if first is None:
            first = self._first[barred, most] = list(islice(self.selections(barred, list), most))
        return first

    def modes(self, barred: frozenset[int]) -> list[list[Kit]]:
        """For each weapon, the modes that may be chosen."""
        if barred not in self._modes:
            weapons = self.alternatives([at for at in self.ready if at not in barred])
            self._modes[barred] = [self._preferred(modes) for modes in weapons]
        return self._modes[barred]

    def alternatives(self, positions: Sequence[int]) -> list[list[Kit]]:
        """The entries at `positions`, weapon by weapon and then mode by mode."""
        entries = self.unit.weapons
        if not any(entries[at].mode for at in positions):
            return [[((at, entries[at].count),)] for at in positions]
        weapons: list[list[int]] = []
        for at in positions:
            same = next((found for found in weapons if any(_one_weapon(entries[at], entries[i]) for i in found)), None)
            if same is None:
                weapons.append([at])
            else:
                same.append(at)
        return [
            [
                tuple((at, entries[at].count) for at in weapon if fold(entries[at].mode) == mode)
                for mode in dict.fromkeys(fold(entries[at].mode) for at in weapon)
            ]
            for weapon in weapons
        ]

    def attacker(self, selection: Kit) -> profiles.Attacker:
        attacker = self._attackers.get(selection)
        if attacker is None:
            weapons = tuple([self._carried(at, count) for at, count in selection])
            at_risk = any(at in self._hazardous for at, _ in selection)
            attacker = self._attackers[selection] = profiles.Attacker(
                weapons=weapons,
                rules=tuple(rule for rule in self._rules if at_risk or rule.phrase.is_attack),
                situation=self.situation,
                models=self._bearers if at_risk else (),
                keywords=frozenset(self.unit.keywords if at_risk else ()),
                name=self.unit.name,
            )
        return attacker

    def notes_on(self, position: int, target: profiles.Target) -> list[str]:
        """A sentence on each thing that is not applied when this weapon attacks `target`."""
        if position not in self._contested:
            return self.weapon_notes[position]
        weapon, phase, conditions = self.ready[position], self.situation.phase, self.situation.conditions
        keywords = target.keywords.union(*(model.keywords for model in target.models))
        keywords |= {test.keyword for test in strength_tests(weapon.rules + self._rules)}
        overruled = GAMES[self.game].on_weapon(weapon.rules, self._rules, phase, keywords, conditions).overruled
        owner = weapon.name or f"Weapon {position + 1}"
        return self.weapon_notes[position] + [
            f"{owner}: {rule} is not applied: {why}." for (rule, _), why in overruled.items()
        ]

    def _may_overrule(self, weapon: profiles.Weapon) -> bool:
        overruling = GAMES[self.game].overruling
        return not weapon.mortal and any(rule.phrase.acts_as in overruling for rule in weapon.rules + self._rules)

    def _known_to_game(self, situation: Situation) -> Situation:
        if not situation.conditions:
            return situation
        game = GAMES[self.game]
        known = situation.conditions & {condition.key for condition in game.conditions}
        for word in sorted(situation.conditions - known):
            self.notes.append(f'The situation "{word}" is not applied: it does nothing in {game.name}.')
        return replace(situation, conditions=known)

    def _why_idle(self, weapon: army.Weapon) -> str:
        if not weapon.enabled:
            return "Switched off."
        if (weapon.type == "melee") != (self.situation.phase == "melee"):
            return "Used only in melee." if weapon.type == "melee" else "Used only when shooting."
        return "" if weapon.count else "Its count is 0."

    def _take(self, position: int, weapon: army.Weapon) -> None:
        distance, owner = self.situation.distance, weapon_title(weapon) or f"Weapon {position + 1}"
        notes = [f"{owner}: {note} is not applied." for note in weapon.notes]
        rules = applied_rules(weapon.rules, self.game, "weapon", owner, notes)
        strict = strict_weapon(weapon, self.game, rules, self._rules, measured=distance is not None)
        if distance is not None and strict.range is not None and distance > strict.range:
            self.idle[position] = f'Out of range: it reaches {strict.range:g}".'
        else:
            self.ready[position], self.weapon_notes[position] = strict, notes + mortal_notes(strict, owner)

    def _kit_options(self, at_hand: Kit) -> list[list[Kit]]:
        if not self.unit.legal_loadout or not GAMES[self.game].limits_loadout:
            return [[at_hand]]
        if at_hand not in self._kits:
            kinds = {at: kind_of(self.ready[at]) for at, _ in at_hand}
            self._kits[at_hand] = [self._preferred(options) for options in kit_options(self.unit, kinds)]
        return self._kits[at_hand]

    def _preferred(self, options: list[Kit]) -> list[Kit]:
        """Only the pinned options, if any are. Hazardous ones come last, since the first wins a tie."""
        if len(options) == 1:
            return options
        pinned = [option for option in options if any(self.unit.weapons[at].pinned for at, _ in option)]
        return sorted(pinned or options, key=lambda option: any(at in self._hazardous for at, _ in option))

    def _carried(self, position: int, count: int) -> profiles.Weapon:
        weapon, bearer = self.ready[position], self._bearer(position) if position in self._hazardous else 0
        return (
            weapon if (weapon.count, weapon.bearer) == (count, bearer) else replace(weapon, count=count, bearer=bearer)
        )

    def _bearer(self, position: int) -> int:
        """The place among `_bearers`, which leaves out empty groups, of the models that carry most of a weapon."""
        models = self.unit.models
        carriers = [each for each in self.unit.weapons[position].carriers if each.model < len(models)]
        carriers = [each for each in carriers if models[each.model].count]
        if not carriers:
            return 0
        return sum(model.count > 0 for model in models[: max(carriers, key=lambda each: each.count).model])

    def _note_unlike_bearers(self) -> None:
        for at in self._hazardous if GAMES[self.game].hazard_hits_bearer else ():
            weapon, models = self.unit.weapons[at], self.unit.models
            carrying = [models[each.model] for each in weapon.carriers if each.count and each.model < len(models)]
            if len({(model.wounds, model.rules) for model in carrying or models}) > 1:
                bearer = self._bearers[self._bearer(at)].name if self._bearers else ""
                self.weapon_notes[at].append(
                    f"{weapon_title(weapon) or f'Weapon {at + 1}'}: its carriers differ, which is not applied to "
                    f"Hazardous: every loss is taken by {bearer or 'one kind of model'}."
                )

    def why_unused(self, position: int, barred: frozenset[int], selection: Kit) -> str:
        """Why some or all of a weapon are not in `selection`."""
        entries = self.unit.weapons
        if position in self.idle:
            return self.idle[position]
        if position in barred:
            return f"Used only against {listed(entries[position].only_against, 'or')}."
        modes = next(modes for modes in self.alternatives(list(self.ready)) if position in dict(merged(modes)))
        rivals = [at for mode in modes if position not in dict(mode) for at, _ in mode]
        chosen = next((entries[at] for at, _ in selection if at in rivals), None)
        if chosen is not None:
            name = f'The mode "{chosen.mode}"' if chosen.mode else "Its other mode"
            return f"{name} is pinned." if chosen.pinned else f"{name} does at least as much against this target."
        return {
            Kind.PISTOL: "A model fires its pistols or its other guns: the guns are used.",
            Kind.GUN: "A model fires its pistols or its other guns: the pistols are used.",
        }.get(kind_of(self.ready[position]), "A model fights with one melee weapon: another is used.")


arsenal_of = lru_cache(maxsize=4096)(Arsenal)


def _is_hazardous(rules: tuple[Rule, ...]) -> bool:
    return any(rule.phrase.acts_as is v.HAZARDOUS for rule in rules)


def _one_weapon(first: army.Weapon, second: army.Weapon) -> bool:
    """Whether two entries are modes of one weapon. A leader's weapon may only share its name with its squad's."""
    if fold(first.mode) == fold(second.mode) or fold(first.name) != fold(second.name):
        return False
    if not first.name and not (first.mode and second.mode):
        return False
    carriers = [{carrier.model for carrier in weapon.carriers} for weapon in (first, second)]
    return not all(carriers) or not carriers[0].isdisjoint(carriers[1])
