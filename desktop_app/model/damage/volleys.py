"""Turns a pool's rules, in one game and situation and against one target, into the plain numbers of a `Volley`."""

from typing import NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import quote
from desktop_app.model.damage.core.polynomials import rolled
from desktop_app.model.damage.core.volley import (
    AUTOMATIC,
    D6_TESTS,
    NEVER,
    NO_SPARES,
    Attacks,
    Guard,
    Harm,
    Hitting,
    Spares,
    Strike,
    Test,
    Volley,
    Wounding,
)
from desktop_app.model.damage.defender import Defender, Sight
from desktop_app.model.damage.harming import CHANGING_DAMAGE, harm_of, pain_ignored, plain_harm, results_that_spare
from desktop_app.model.damage.matchup import Attacker, Model, Weapon
from desktop_app.model.damage.pools import SINGLE_REROLLS, Firing, Pool
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.games.game import Aim, Modifiers, Setting
from desktop_app.model.rules.situation import Choices
from desktop_app.model.rules.values import ONE, Reroll, Roll, Shortcut

_HARMLESS = Harm((0,))
_ON_CRITICAL_HITS = frozenset({v.LETHAL_HITS, v.CRIT_MORTAL, v.SUSTAINED_HITS})
# Mechanics that a part of a volley is sure not to read, so that pools which differ only in them can share that part.
_IN_ATTACKS = (v.ATTACKS, v.SET_ATTACKS, v.REROLL_ATTACKS, v.BLAST, v.RAPID_FIRE, v.CHAMPION, v.HAZARDOUS)
_IN_HITTING = (v.TO_HIT, v.REROLL_HITS, v.REROLL_HIT_ONES, v.SUSTAINED_HITS, v.LETHAL_HITS, v.TORRENT)
_IN_WOUNDING = (v.TO_WOUND, v.REROLL_WOUNDS, v.REROLL_WOUND_ONES, v.CRITICAL_WOUNDS)
_IN_HARM = (v.DEVASTATING_WOUNDS, v.MELTA, v.DAMAGE, v.AP)
_UNREAD_BY_ATTACKS = frozenset((*_IN_HITTING, *_IN_WOUNDING, *_IN_HARM))
UNREAD_BY_HITTING = frozenset((*_IN_ATTACKS, *_IN_WOUNDING, *_IN_HARM))
UNREAD_BY_WOUNDING = frozenset((*_IN_ATTACKS, *_IN_HITTING, *_IN_HARM))
UNREAD_BY_HARM = frozenset((*_IN_ATTACKS, *_IN_HITTING, *_IN_WOUNDING))
_SPARES = (v.REROLL_ONE_HIT, v.REROLL_ONE_WOUND, v.REROLL_ONE_DAMAGE, v.REROLL_ONE_HIT_OR_WOUND)  # As in `Spares`.


class Need(NamedTuple):
    """A roll to hit or to wound, and how it comes about."""

    lowest: int  # The lowest face that succeeds,
    critical: int  # and that is critical.
    reroll: Reroll
    base: int  # The face needed before `modifiers`.
    modifiers: Modifiers
    note: str = ""  # What else decides it.

    @property
    def test(self) -> Test:
        return D6_TESTS[self.lowest, self.critical, self.reroll]


class Defence(NamedTuple):
    """A kind of model, with its own rules and its unit's."""

    model: Model
    rules: Active

    @property
    def save(self) -> int:
        return self.rules.lowest(v.SET_SAVE, NEVER) if v.SET_SAVE in self.rules else self.model.save

    @property
    def toughness(self) -> int:
        return max(self.rules.highest(v.SET_TOUGHNESS, self.model.toughness or 0) + self.rules.total(v.TOUGHNESS), 1)

    @property
    def rerolled(self) -> int:
        """As `Guard.rerolled`."""
        return 6 if v.REROLL_SAVES in self.rules else int(v.REROLL_SAVE_ONES in self.rules)


def weapon_name(entry: Firing) -> str:
    return entry.weapon.name or f"Weapon {entry.position + 1}"


class VolleyMaker:
    """Makes the volleys of one attacker against one target."""

    def __init__(self, game: Game, attacker: Attacker, defender: Defender, choices: Choices) -> None:
        self.game, self.attacker, self.choices = game, attacker, choices
        self.forked, self.wounds = defender.track.forked, defender.wounds
        target, phase, conditions = defender.target, attacker.situation.phase, attacker.situation.conditions
        self.defence = game.in_force(target.rules, phase, target.keywords, conditions)
        kinds = defender.kinds
        if game.first_model_defends:
            kinds = [next(model for model in target.models if model.count)] * len(kinds)
        self.defences = [
            Defence(model, game.in_force(model.rules + target.rules, phase, target.keywords, conditions))
            if model.rules
            else Defence(model, self.defence)
            for model in kinds
        ]

    def setting(self, entry: Firing, sight: Sight) -> Setting:
        weapon, unit = entry.weapon, self.attacker
        rules = self.game.on_weapon(weapon.rules, unit.rules, unit.situation.phase, sight.traits, entry.conditions)
        return Setting(rules, self.defence, entry.conditions, weapon.type == "ranged", self.choices)

    def volley(self, pool: Pool, sight: Sight) -> Volley:
        entry = pool[0]
        weapon, setting = entry.weapon, self.setting(entry, sight)
        rules = setting.rules
        if weapon.mortal:
            return self._mortal_volley(weapon, weapon.mortal, rules)
        attacks = attacks_of(weapon, rules, sight)
        for other in pool[1:]:
            attacks += attacks_of(other.weapon, self.setting(other, sight).rules, sight)
        hitting, wounding = self.hitting(entry, setting), self.wounding(entry, setting, sight)
        volley = self.completed(weapon, setting, attacks, hitting, wounding)
        if SINGLE_REROLLS.isdisjoint(rules):
            return volley
        open_hit, open_wound = volley.hit.open_failure > 0, any(test.open_failure for _, test in wounding)
        open_damage = volley.low_damage > 0 and not volley.damage_rerolled
        own, unit = self._spares(entry, sight, Spares(open_hit, open_wound, open_damage, open_hit or open_wound))
        return volley._replace(own_spares=own, unit_spares=unit)

    def hitting(self, entry: Firing, setting: Setting) -> Hitting:
        """Of the weapon's characteristics, it depends only on the Skill."""
        aim, rules = self.to_hit(entry, setting), setting.rules
        test = D6_TESTS[aim[:3]] if aim else AUTOMATIC
        if _ON_CRITICAL_HITS.isdisjoint(rules) or not test.odds.critical:
            return Hitting(test)
        return self._critical_hit(test, rules)

    def wounding(self, entry: Firing, setting: Setting, sight: Sight) -> Wounding:
        """It depends only on the weapon's Strength or fixed roll, and on the sight's `toughness`."""
        needs = self.to_wound(entry, setting, sight)
        if len(needs) == 1:
            return ((needs[0][0], D6_TESTS[needs[0][2][:3]]),)
        return tuple([(chance, need.test) for chance, _, need in needs])

    def completed(
        self, weapon: Weapon, setting: Setting, attacks: tuple[Attacks, ...], hitting: Hitting, wounding: Wounding
    ) -> Volley:
        """The volley with these rolls, and no single re-rolls. What it adds depends only on the AP and the Damage."""
        rules, game = setting.rules, self.game
        critical: Strike = "ordinary"
        if v.DEVASTATING_WOUNDS in rules or hitting.shortcut == "critical wound":
            critical = "unsaved"
        elif v.CRITICAL_AP in rules:
            critical = "piercing"
        damage = rules.roll(v.SET_DAMAGE) or weapon.damage
        guards = tuple([self._guard(weapon, damage, setting, defence, critical) for defence in self.defences])
        low = self._low_damage(damage, guards) if v.REROLL_DAMAGE in rules or v.REROLL_ONE_DAMAGE in rules else 0
        precise = self.forked and v.PRECISION in rules
        return Volley(
            attacks,
            hitting.test,
            wounding,
            guards,
            damage,
            low,
            low > 0 and v.REROLL_DAMAGE in rules,
            hitting.extra_hits,
            hitting.shortcut,
            critical,
            rules.roll(v.CRITICAL_MORTALS),
            NO_SPARES,
            NO_SPARES,
            v.BLANK_FIRST_FAILED_SAVE in self.defence,
            precise,
            precise and critical == "unsaved" and self.choices.precise_devastating_wounds,
            game.sorts_saves,
            game.carries_damage_over,
        )

    def to_hit(self, entry: Firing, setting: Setting) -> Need | None:
        """None if it hits with no roll."""
        rules, skill = setting.rules, entry.weapon.skill
        if v.TORRENT in rules:
            return None
        if skill is None:
            torrent = ", or Torrent" if self.game.has(v.TORRENT) else ""
            raise InputError(f"{quote(weapon_name(entry))} needs a roll to hit{torrent}.")
        reroll = _reroll(
            v.REROLL_PLAIN_HITS in rules,
            v.REROLL_HITS in rules,
            v.REROLL_HIT_ONES in rules,
            self.choices.fish_for_critical_hits,
        )
        roll = rules.modifiers(v.TO_HIT)
        if self.defence:
            roll += self.defence.modifiers(v.TO_BE_HIT)
        aim = Aim(roll, rules.modifiers(v.SKILL), reroll, v.IGNORE_HIT_MODIFIERS in rules)
        self.game.adjust_aim(aim, setting)
        modifiers, note, lowest = aim.skill + aim.roll, aim.floor_reason, skill
        if modifiers:
            if aim.ignores_penalties and min(modifiers)[0] < 0:
                aim.skill, aim.roll = ([each for each in part if each[0] > 0] for part in (aim.skill, aim.roll))
                modifiers = [*aim.skill, *aim.roll, (0, "penalties ignored")]
            lowest = min(max(skill - _sum(aim.skill), 2), 6) - _held(aim.roll)
        critical = rules.lowest(v.CRITICAL_HITS, 6)
        if not aim.floor <= lowest <= critical or v.CONVERSION in rules:
            lowest = max(min(lowest, critical) if aim.criticals_hit else lowest, aim.floor)
            critical = max(rules.lowest(v.CONVERSION, critical), lowest)
        if aim.only_floor:
            lowest, critical = aim.floor, 6
            note = ", ".join([note, *[rule.text for rule in rules.get(v.OVERWATCH_HITS, ())]])
        if v.NO_CRITICAL_HITS in self.defence:  # There is then nothing to fish for.
            critical, aim.reroll = NEVER, min(aim.reroll, Reroll.FAILURES)
            note = ", ".join(filter(None, (note, self.defence[v.NO_CRITICAL_HITS][0].text)))
        return Need(lowest, critical, aim.reroll, skill, modifiers, note)

    def toughness(self, sight: Sight) -> int | None:
        return max([self.defences[kind].toughness for kind in sight.front]) if sight.front else sight.toughness

    def to_wound(self, entry: Firing, setting: Setting, sight: Sight) -> list[tuple[float, list[int], Need]]:
        """Each roll that the pool may need, with its chance and the Strengths that lead to it."""
        weapon, toughness = entry.weapon, self.toughness(sight)
        if v.AUTOMATIC_WOUNDS in setting.rules:
            return [(1.0, [], Need(1, NEVER, Reroll.NONE, 1, []))]
        if weapon.wound:
            return [(1.0, [], self._wound_need(weapon.wound, False, setting))]
        if weapon.strength is None or not self.game.has(v.STRENGTH):
            wanted = "a Strength, or a fixed roll to wound" if self.game.has(v.STRENGTH) else "a roll to wound"
            raise InputError(f"{quote(weapon_name(entry))} needs {wanted}.")
        if toughness is None:
            raise InputError(f"Every model of the target needs a Toughness, against {quote(weapon_name(entry))}.")
        bonus = setting.rules.total(v.STRENGTH)
        roll = setting.rules.roll(v.SET_STRENGTH) or weapon.strength
        if not roll.dice:
            strength = roll.plus + bonus if roll.plus + bonus > 1 else 1
            return [
                (1.0, [strength], self._wound_need(_face_to_wound(strength, toughness), strength > toughness, setting))
            ]
        least, chances = rolled(roll)
        by_face: dict[int, tuple[float, list[int]]] = {}
        for raw, chance in enumerate(chances.tolist(), least + bonus):
            strength = max(raw, 1)
            face = _face_to_wound(strength, toughness)
            total, strengths = by_face.get(face, (0.0, []))
            strengths.append(strength)
            by_face[face] = total + chance, strengths
        return [
            (chance, strengths, self._wound_need(face, strengths[0] > toughness, setting))
            for face, (chance, strengths) in by_face.items()
        ]

    def penetration(self, weapon: Weapon, setting: Setting, defence: Defence, piercing: bool = False) -> int:
        total = weapon.ap
        if v.SET_AP in setting.rules or v.AP in setting.rules:
            total = setting.rules.highest(v.SET_AP, total) + setting.rules.total(v.AP)
        if v.AP_TAKEN in defence.rules:
            total += defence.rules.total(v.AP_TAKEN)
        total += self.game.added_penetration(setting)
        if piercing:
            total += setting.rules.total(v.CRITICAL_AP)
        return total if total > 0 else 0

    def saves(self, weapon: Weapon, setting: Setting, defence: Defence, piercing: bool = False) -> tuple[int, int]:
        """The lowest face that passes the armour save, and the invulnerable save."""
        model, rules = defence
        armour = defence.save if v.SET_SAVE in rules else model.save
        if v.IGNORE_SAVE_MODIFIERS not in rules:
            penetration = self.penetration(weapon, setting, defence, piercing)
            armour -= self.game.save_modifier(rules.total(v.TO_SAVE), penetration, armour, setting)
        invulnerable = rules.lowest(v.INVULNERABLE, model.invulnerable) if rules else model.invulnerable
        if invulnerable < NEVER and not self.game.has(v.INVULNERABLE):
            invulnerable = NEVER
        return 2 if armour < 2 else armour if armour < NEVER else NEVER, invulnerable

    def _critical_hit(self, test: Test, rules: Active) -> Hitting:
        lethal = v.LETHAL_HITS in rules
        if lethal and self.game.has(v.DECLINE_LETHAL_HITS):
            lethal = not (self.choices.decline_lethal_hits or v.DECLINE_LETHAL_HITS in rules)
        shortcut: Shortcut = "critical wound" if v.CRIT_MORTAL in rules else "ordinary wound" if lethal else None
        return Hitting(test, rules.roll(v.SUSTAINED_HITS), shortcut)

    def _wound_need(self, base: int, stronger: bool, setting: Setting) -> Need:
        rules, has_criticals = setting.rules, self.game.has_critical_wounds
        modifiers = rules.modifiers(v.TO_WOUND)
        if self.defence:
            modifiers += self.defence.modifiers(v.TO_BE_WOUNDED)
            if stronger:
                modifiers += self.defence.modifiers(v.TO_BE_WOUNDED_BY_STRONGER)
        critical = rules.lowest(v.CRITICAL_WOUNDS, 6 if has_criticals else NEVER)
        reroll = _reroll(
            v.REROLL_PLAIN_WOUNDS in rules,
            v.REROLL_WOUNDS in rules,
            v.REROLL_WOUND_ONES in rules,
            self.choices.fish_for_critical_wounds and has_criticals,
        )
        lowest = max(base - _held(modifiers), 2) if modifiers else base
        return Need(lowest if lowest < critical else critical, critical, reroll, base, modifiers)

    def _guard(self, weapon: Weapon, damage: Roll, setting: Setting, defence: Defence, critical: Strike) -> Guard:
        save = min(self.saves(weapon, setting, defence))
        if not defence.rules and critical != "piercing" and CHANGING_DAMAGE.isdisjoint(setting.rules):  # As is usual.
            plain = plain_harm(damage, NEVER)
            return Guard(save, save, 0, plain, plain, NEVER)
        piercing_save = min(self.saves(weapon, setting, defence, True)) if critical == "piercing" else save
        pain, mortal_pain = pain_ignored(setting.rules, defence.rules)
        harm = unsaved_harm = harm_of(self.game, damage, setting, defence.rules, pain)
        if critical == "unsaved":
            reduced = self.choices.reduce_devastating_wounds or v.DEVASTATING_WOUNDS not in setting.rules
            unsaved_harm = harm_of(self.game, damage, setting, defence.rules if reduced else Active(), mortal_pain)
        rerolled = defence.rerolled if defence.rules else 0
        if save == NEVER and not (rerolled == 1 and self.game.sorts_saves):  # Its 1s may go on to another model.
            rerolled = 0
        mortals_ignored_on = mortal_pain if v.CRITICAL_MORTALS in setting.rules else NEVER
        return Guard(save, piercing_save, rerolled, harm, unsaved_harm, mortals_ignored_on)

    def _low_damage(self, damage: Roll, guards: tuple[Guard, ...]) -> int:
        """How many of the Damage roll's lowest results the player re-rolls."""
        if not self.choices.keep_slaying_damage or self.game.carries_damage_over:
            return damage.below_mean
        victims = [(guard.harm, wounds) for guard, wounds in zip(guards, self.wounds, strict=True)]
        return min(damage.below_mean, results_that_spare(victims))

    def _spares(self, entry: Firing, sight: Sight, useful: Spares) -> tuple[Spares, Spares]:
        """The weapon's single re-rolls and its unit's, where there is something to spend them on."""
        own, unit = (
            self.game.in_force(rules, self.attacker.situation.phase, sight.traits, entry.conditions)
            for rules in (entry.weapon.rules, self.attacker.rules)
        )
        phrases = list(zip(_SPARES, useful, strict=True))
        return (
            Spares(*[use and phrase in own for phrase, use in phrases]),
            Spares(*[use and phrase in unit for phrase, use in phrases]),
        )

    def _mortal_volley(self, weapon: Weapon, face: int, rules: Active) -> Volley:
        """Its dice are read as wound rolls, whose criticals deal mortal wounds and nothing else."""
        guards = [
            Guard(NEVER, NEVER, 0, _HARMLESS, _HARMLESS, pain_ignored(rules, defence.rules, is_attack=False)[1])
            for defence in self.defences
        ]
        wound = ((1.0, D6_TESTS[face, face, Reroll.FORBIDDEN]),)
        attacks = (Attacks(weapon.count, weapon.attacks),)
        return Volley(attacks, AUTOMATIC, wound, tuple(guards), ONE, critical="none", mortals=weapon.dealt)


def attacks_of(weapon: Weapon, rules: Active, sight: Sight) -> tuple[Attacks, ...]:
    if _UNREAD_BY_ATTACKS.issuperset(rules):
        return (Attacks(weapon.count, weapon.attacks),)
    roll = rules.roll(v.SET_ATTACKS) or weapon.attacks
    rerolled = v.REROLL_ATTACKS in rules and roll.dice > 0
    bonus, added = rules.total(v.ATTACKS), sight.fives * rules.total(v.BLAST)
    attacks = Attacks(weapon.count, roll, rerolled, bonus, rules.roll(v.RAPID_FIRE), added)
    if v.CHAMPION not in rules:
        return (attacks,)
    champion = attacks._replace(weapons=1, bonus=bonus + rules.total(v.CHAMPION))
    return (attacks._replace(weapons=weapon.count - 1), champion) if weapon.count > 1 else (champion,)


def _reroll(non_critical: bool, failures: bool, ones: bool, fishing: bool) -> Reroll:
    if non_critical or (failures and fishing):
        return Reroll.NON_CRITICAL
    return Reroll.FAILURES if failures else Reroll.ONES if ones else Reroll.NONE


def _face_to_wound(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 4 if strength == toughness else 6 if 2 * strength <= toughness else 5


def _sum(modifiers: Modifiers) -> int:
    return sum([amount for amount, _ in modifiers])


def _held(modifiers: Modifiers) -> int:
    return min(max(_sum(modifiers), -1), 1)
