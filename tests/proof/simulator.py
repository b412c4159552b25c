"""Plays a matchup with dice, one die at a time, as two players would at a table.

It is the engine's independent check: it works from the matchup's JSON, follows the rules as they are written, and
imports nothing from the app.
"""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

from tests.proof.simulated_pool import Pool
from tests.proof.simulated_rules import ELEVENTH, SIGMAR, TENTH, has_keyword, needed, rules_of, singular

SHARED_BY_A_POOL = re.compile(
    r"(Rapid Fire|Blast|Cleave|[-+]\d+ Attacks|Attacks |Re-roll attacks|Hazardous|Assault|Pistol|Close-Quarters"
    r"|Extra Attacks|One Shot|Shoot in Combat)"
)
NEEDS = {
    "Heavy": "stationary",
    "Lance": "charged",
    "Melta": "half range",
    "Conversion": "long range",
    "Indirect": "indirect",
    "Overwatch": "overwatch",
}


@dataclass
class Result:
    damage: int
    slain: int
    destroyed_after: list[bool]
    hazardous: list[int]  # What each attacker suffered.


def simulate(matchup, games, seed):
    random = Random(seed)
    attacks = [Attack(matchup, unit, random) for unit in matchup.get("attackers") or [matchup["attacker"]]]
    results = []
    for _ in range(games):
        target = Target(matchup["target"] | {"in melee": attacks[0].melee}, matchup["game"])
        standing = len(target.living)
        destroyed_after, hazardous = [], []
        for attack in attacks:
            attack.play(target)
            destroyed_after.append(not target.living)
            hazardous.append(attack.roll_hazardous())
        results.append(Result(target.lost, standing - len(target.living), destroyed_after, hazardous))
    return results


class Figure:
    """One model on the table."""

    def __init__(self, profile, unit, defends_as):
        self.profile = profile
        self.wounds = profile.get("wounds", math.inf)
        self.character = "Character" in profile.get("keywords", ())
        self.save = needed(defends_as.get("save"))
        self.invulnerable = needed(defends_as.get("invulnerable"))
        self.phrases = (*unit.get("rules", ()), *defends_as.get("rules", ()))
        own = rules_of((*unit.get("rules", ()), *profile.get("rules", ())), unit.get("in melee", False))
        self.wounds = self.full_wounds = max(1, self.wounds + own.total("Wounds") + own.total("Health"))

    def toughness(self, melee):
        rules = rules_of(self.phrases, melee)
        return max(1, rules.set_to("Toughness", self.profile.get("toughness", 0)) + rules.total("Toughness"))


class Target:
    def __init__(self, unit, game):
        self.unit = unit
        figures = [
            Figure(profile, unit, unit["models"][0] if game == SIGMAR else profile)
            for profile in unit["models"]
            for _ in range(profile.get("count", 1))
        ]
        self.living = sorted(figures, key=lambda figure: figure.character)
        self.lost = 0
        for _ in range(unit.get("wounds_lost", 0)):
            self.hurt(self.living[0], 1)
        self.lost = 0
        self.has_ignored_a_save = False

    def hurt(self, figure, points):
        points = min(points, figure.wounds)
        figure.wounds -= points
        self.lost += points
        if not figure.wounds:
            self.living.remove(figure)

    @cached_property
    def unhurt(self):
        """One fresh model of each kind."""
        return [Figure(profile, self.unit, profile) for profile in self.unit["models"]]

    def first_character(self):
        return next((figure for figure in self.living if figure.character), None)

    def toughness(self, melee):
        ordinary = [figure for figure in self.living if not figure.character]
        return max(figure.toughness(melee) for figure in ordinary or self.living)

    def strength(self):
        """All that is true of how much is left of it."""
        left, full = len(self.living), sum(profile.get("count", 1) for profile in self.unit["models"])
        if full == 1 and self.living[0].wounds < math.inf:
            left, full = self.living[0].wounds, self.living[0].full_wounds
        return {
            "below starting strength" if left < full else "at starting strength",
            "below half strength" if left < full / 2 else "not below half strength",
            *(f"{models + 1}+ models" for models in range(len(self.living))),
        }

    def keywords(self):
        of_models = [keyword for figure in self.living for keyword in figure.profile.get("keywords", ())]
        return frozenset([*self.unit.get("keywords", ()), *of_models])


class Attack:
    """One unit's turn to attack."""

    def __init__(self, matchup, unit, random):
        self.game, self.choices, self.unit, self.random = matchup["game"], matchup.get("choices", {}), unit, random
        setting = matchup | unit
        first_is_melee = unit["weapons"][0].get("type") == "melee"
        self.melee = setting["phase"] == "melee" if "phase" in setting else first_is_melee
        self.situation = set(setting.get("situation", ()))
        self.distance = setting.get("distance")
        self.weapons = [
            weapon
            for weapon in unit["weapons"]
            if (weapon.get("type") == "melee") == self.melee and (self.distance or 0) <= weapon.get("range", math.inf)
        ]
        self.hazardous_weapons = sum(
            weapon.get("count", 1) for weapon in self.weapons if "Hazardous" in self.rules_of(weapon, frozenset())
        )
        pools = {}
        for position, weapon in enumerate(self.weapons):
            pools.setdefault(self.pool_of(weapon, matchup["target"]) or position, []).append(weapon)
        self.pools = list(pools.values())

    def pool_of(self, weapon, target):
        if self.game != ELEVENTH or "mortal" in weapon:
            return None
        own, shared = (self.applicable(owner.get("rules", ()), weapon, target) for owner in (weapon, self.unit))
        if any(phrase.startswith("Re-roll one") for phrase in own):
            return None
        to_wound = ("wound", weapon["wound"]) if "wound" in weapon else weapon["strength"]
        modifiers = [phrase for phrase in own + shared if phrase[0] in "+-"]
        splitting = sorted([*modifiers, *set(own + shared).difference(modifiers)])
        return weapon["skill"], to_wound, weapon.get("ap", 0), weapon.get("damage", 1), *splitting

    def applicable(self, phrases, weapon, target):
        """The phrases that can split a pool, each with only the condition that may or may not hold."""
        situation, models = self.situation_of(weapon), target["models"]
        survivors = [group for size in range(len(models)) for group in combinations(models, size + 1)]
        keywords = [[word for each in (target, *group) for word in each.get("keywords", ())] for group in survivors]
        indirect = "indirect" in situation and "Indirect Fire" in self.rules_of(weapon, frozenset())
        defence = rules_of(tuple(target.get("rules", ())), self.melee)
        cover = "cover" in situation or indirect or "Stealth" in defence or "Cover" in defence
        useless = {
            "Precision": not any("Character" in model.get("keywords", ()) for model in models),
            "Ignores Cover": self.melee or not cover,
        }
        found = []
        for phrase in phrases:
            phrase = re.sub(r"Anti-(.+) (\d\+)$", r"Critical wounds on \2: \1", phrase)
            rule, when, against = re.fullmatch(r"(.+?)( in melee| at range)?(?:: (.+))?", phrase).groups()
            holds = [not against or has_keyword(against, words) for words in keywords]
            if against and against.endswith(("strength", "models")):  # It may go either way.
                holds = [False, *(has_keyword(against, [*words, against.split(", ")[-1]]) for words in keywords)]
            wanted = NEEDS.get(rule.split()[0])
            if SHARED_BY_A_POOL.match(rule) or useless.get(rule) or (wanted and wanted not in situation):
                continue
            if any(holds) and (not when or (when == " in melee") == self.melee):
                found.append(rule if all(holds) else f"{rule}: {singular(against)}")
        return found

    def situation_of(self, weapon):
        if self.distance is None or "range" not in weapon:
            return self.situation
        measured = {"half range": self.distance <= weapon["range"] / 2, "long range": self.distance > 12}
        return self.situation - set(measured) | {word for word, holds in measured.items() if holds}

    def rules_of(self, weapon, keywords):
        own, shared = weapon.get("rules", ()), self.unit.get("rules", ())
        if "Companion" in own:
            shared = [phrase for phrase in shared if not phrase.startswith(("+", "Crit (", "Anti-", "Charge ("))]
        if self.game == TENTH and "Extra Attacks" in own:
            shared = [phrase for phrase in shared if not re.match(r"[-+]\d+ Attacks|Attacks ", phrase)]
        return rules_of((*own, *shared), self.melee, keywords)

    def d6(self):
        return int(self.random.random() * 6) + 1

    def play(self, target):
        if not target.living:
            return
        self.spent = set()
        self.models_at_start, strength = len(target.living), target.strength()
        toughness, keywords = target.toughness(self.melee), target.keywords() | strength
        waiting = []
        for weapons in self.pools:
            if not target.living:
                return
            if self.game == ELEVENTH:
                toughness, keywords = target.toughness(self.melee), target.keywords() | strength
            pool = Pool(self, weapons, target, toughness, keywords)
            if "mortal" in weapons[0]:
                pool.roll_for_mortal_wounds()
                continue
            pool.attack()
            if self.game == TENTH:
                waiting.append(pool)
            else:
                pool.deal_mortal_wounds()
        for pool in reversed(waiting):
            pool.deal_mortal_wounds()

    def roll_hazardous(self):
        """The wounds that the unit loses. A bearer that is already hurt takes the next failure."""
        failures = sum(self.d6() <= (1 if self.game == TENTH else 2) for _ in range(self.hazardous_weapons))
        if not failures:
            return 0
        own = Target({"models": [{}], "in melee": self.melee} | self.unit, self.game)
        keywords = [{*self.unit.get("keywords", ()), *each.profile.get("keywords", ())} for each in own.living]
        large = all(words & {"Monster", "Vehicle"} for words in keywords)
        for points in [3] * failures if self.game == TENTH else [1] * failures * (3 if large else 1):
            if own.living:
                own.hurt(own.living[0], points)
        return own.lost
