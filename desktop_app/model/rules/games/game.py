"""What a game declares: its words and fields, how its files are known, and the rules in which games differ."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.phrase import PHRASES, Phrase, Place
from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.situation import Choices, Phase
from desktop_app.model.rules.values import Reroll

SHOOTING: tuple[Phase, ...] = ("shooting",)
MELEE: tuple[Phase, ...] = ("melee",)
BOTH: tuple[Phase, ...] = ("shooting", "melee")

# An amount, where + favours the attacker, and where it comes from.
Modifiers = list[tuple[int, str]]


class Condition(NamedTuple):
    """Something that may hold in a situation."""

    key: str  # As in `Situation.conditions`.
    label: str
    tooltip: str
    phases: tuple[Phase, ...]  # Those in which it is worth offering.
    unmet: str = ""  # Why a rule that needs it is idle, if "it needs" and its key would read badly.


class Published(NamedTuple):
    """A file that others keep up to date, and that the user may download."""

    address: str
    megabytes: float  # Roughly: servers often don't announce it.


class Setting(NamedTuple):
    """All that bears on a weapon's attacks but its characteristics and the target's models."""

    rules: Active  # The weapon's and its unit's.
    defence: Active  # The target unit's.
    conditions: frozenset[str]
    ranged: bool
    choices: Choices


@dataclass(slots=True)
class Aim:
    """The roll to hit, while a game adds its own rules to it."""

    roll: Modifiers  # They come to 1 at most.
    skill: Modifiers
    reroll: Reroll
    ignores_penalties: bool
    criticals_hit: bool = True  # A critical face hits even if it is short of the roll needed.
    floor: int = 2  # Lower faces miss, whatever else holds,
    floor_reason: str = ""  # because of this.
    only_floor: bool = False  # Every other face hits, and only a 6 is critical.


class Game:
    """A subclass gives the attributes that have no value here, and overrides the rest where its game differs."""

    key: str
    name: str
    short_name: str
    family: str  # Shared by a game's editions, which have the same abilities.
    an_ability: str  # Names one of the family's abilities in a sentence.
    # The fields of `army.Weapon` and `army.Model` that it uses, in the datasheet's order, each with the players' word.
    weapon_fields: Mapping[str, str]
    model_fields: Mapping[str, str]
    conditions: tuple[Condition, ...]
    words: Mapping[str, str] = {}  # Its own word for each 40k word that it doesn't share, such as Rend for AP.
    dropped: tuple[Phrase, ...] = ()  # Phrases of its family that do nothing in it.
    penetration: str = "AP -{}"  # How players write so many points of it.

    generic_profiles: str  # The name of a file in `resources/generic`.
    system_id = ""  # In BattleScribe's rosters and catalogues,
    system_name = ""  # and its name there.
    catalogue_address = ""  # The page of its catalogues.
    catalogue_download: Published | None = None
    stratagem_download: Published | None = None
    has_warscrolls = False  # Its catalogues and lists nest units, and give each model its weapons by default.
    nickname = ""  # A pattern for what a spreadsheet may call it.
    export_stamp = ""  # A pattern that proves a text list to be of this game,
    list_signs = ""  # and one that shows it, unless the list has another game's stamp.
    plain_points = ""  # How its lists write points, "(90 pts)" or "(90)", if a list with no signs is taken for it.

    pools_weapons = False  # Like weapons roll together, and the target is looked at anew for each pool.
    sorts_saves = False  # A pool's saves are resolved from the lowest face up.
    mortals_wait = False  # Mortal wounds come after all the unit's other damage.
    carries_damage_over = False
    first_model_defends = False  # The whole target has the save and the rules of its first listed model.
    has_critical_wounds = True
    limits_loadout = False  # A model can't use all its weapons at once.
    charge_slack = 0.0  # Inches of a gap that a charge need not cross.
    hazard_faces = 0  # How many faces fail a Hazardous test.
    hazard_hits_bearer = False
    overruling: frozenset[Phrase] = frozenset()  # `overrule` is asked only if one of these is in force.

    def has(self, phrase: Phrase) -> bool:
        """Whether `phrase` can do anything in this game."""
        return phrase.family in ("", self.family) and phrase not in self.dropped

    def buffs(self, side: Place) -> list[str]:
        """The rules that the advisor tries on that side, in this game's words."""
        phrases = [each for each in PHRASES if each.is_attack == (side == "attacker") and self.has(each)]
        return [self.reword(text) for phrase in phrases for text in phrase.buffs]

    def in_force(
        self, rules: Iterable[Rule], phase: Phase, keywords: frozenset[str], conditions: frozenset[str]
    ) -> Active:
        """Those of `rules` that hold in this phase and situation, against a target with `keywords`."""
        active = Active()
        for rule in rules:
            phrase = rule.phrase
            if (rule.phase and rule.phase != phase) or not (phrase.needs <= conditions and self.has(phrase)):
                continue
            if not rule.tests or all(test.passes(keywords) for test in rule.tests):
                active.setdefault(phrase.acts_as, []).append(rule)
                if phrase.lowers:
                    active.setdefault(phrase.lowers, []).append(rule._replace(number=-1))
        return active

    def on_weapon(
        self,
        own: tuple[Rule, ...],
        granted: tuple[Rule, ...],
        phase: Phase,
        keywords: frozenset[str],
        conditions: frozenset[str],
    ) -> Active:
        """As `in_force`, for a weapon's `own` rules and those `granted` by its unit, less those that are overruled."""
        if not (own or granted):
            return Active()
        holding = self.in_force(own + granted, phase, keywords, conditions)
        if self.overruling.isdisjoint(holding):
            return holding
        kept: list[Rule] = []
        overruled = {}
        for position, rule in enumerate(own + granted):
            if rule in holding.get(rule.phrase.acts_as, ()):
                if reason := self.overrule(rule, position >= len(own), holding, kept):
                    overruled[rule, position >= len(own)] = reason
                else:
                    kept.append(rule)
        active = self.in_force(kept, phase, keywords, conditions)
        active.overruled = overruled
        return active

    def reaches(self, granted: Rule, own: tuple[Rule, ...]) -> bool:
        """Whether a rule of its unit's can count for a weapon with these rules of its `own`."""
        bare, anywhere = granted._replace(tests=(), phase=None), frozenset(each.key for each in self.conditions)
        return (bare, True) not in self.on_weapon(own, (bare,), "melee", frozenset(), anywhere).overruled

    def overrule(self, rule: Rule, granted: bool, holding: Active, earlier: list[Rule]) -> str:
        """Why another of the rules `holding` on a weapon sets `rule` aside, if one does. Those `earlier` were kept."""
        return ""

    def objection(self, rules: tuple[Rule, ...]) -> str:
        """What a player should be told about a unit that has all these rules, if anything."""
        return ""

    def striking_rank(self, names: frozenset[str], charged: bool) -> int:
        """Of a unit with abilities of these folded names. The higher strikes first, and the active player on a tie."""
        return 0

    def reword(self, text: str) -> str:
        """The app's own `text` in this game's words. Not for text that holds a user's names."""
        for usual, own in self.words.items():
            text = text.replace(usual, own)
        return text

    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        """Add this game's conditions to the roll to hit."""

    def has_cover(self, setting: Setting) -> bool:
        """Whether the target has cover, before the weapon ignores it."""
        return "cover" in setting.conditions or v.COVER in setting.defence

    def added_penetration(self, setting: Setting) -> int:
        return 0

    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        """What is added to the face of an armour save, all told."""
        return bonus - penetration

    def halved_damage(self, roll: int, added: int) -> int:
        """Damage against a model that halves it, before anything is subtracted."""
        return (roll + added + 1) // 2
