"""Every rule phrase: how it is spelled, what it does, and where it may stand.

In a spelling, `N` is a whole number, `N+` a face of a D6, `X` a number or dice, `±N` a number with either sign, and
`KEYWORD` one or more keywords, as in `Monster/Vehicle` or `non-Vehicle`.
"""

from typing import Literal

# "attacker" and "target" are a unit in that role; "unit" is a unit in either.
Place = Literal["weapon", "model", "attacker", "target", "unit"]
# The games that share abilities.
Family = Literal["40k", "aos"]

_ATTACK: frozenset[Place] = frozenset({"weapon", "attacker", "unit"})
_UNIT_DEFENCE: frozenset[Place] = frozenset({"target", "unit"})
_DEFENCE: frozenset[Place] = frozenset({"model", "target", "unit"})


class Phrase:
    """One kind of rule. There is one object of each kind, so compare them with `is`."""

    __slots__ = ("also", "example", "family", "group", "only", "places", "spelling", "summary")

    def __init__(
        self,
        group: "_Group",
        spelling: str,
        example: str,
        summary: str,
        also: tuple[str, ...],
        family: Family | None,
    ) -> None:
        self.group = group.name
        self.spelling = spelling
        self.example = example  # Ready to use as it stands.
        self.summary = summary  # One line for players.
        self.also = also  # Other spellings with the same meaning.
        self.places = group.places
        self.only = group.only  # It is an error in any other family of games.
        self.family = family or group.only  # It does nothing in any other family of games.

    @property
    def is_attack(self) -> bool:
        return "weapon" in self.places

    def __repr__(self) -> str:
        return f"<Phrase {self.spelling}>"


PHRASES: list[Phrase] = []


class _Group:
    def __init__(self, name: str, places: frozenset[Place], only: Family | None = None) -> None:
        self.name, self.places, self.only = name, places, only

    def __call__(
        self, spelling: str, summary: str, example: str = "", also: tuple[str, ...] = (), family: Family | None = None
    ) -> Phrase:
        phrase = Phrase(
            self, spelling, example or spelling.replace("±N", "+1").replace("-N", "-1"), summary, also, family
        )
        PHRASES.append(phrase)
        return phrase


_ability = _Group("Weapon abilities", _ATTACK, "40k")
ANTI = _ability("Anti-KEYWORD N+", "Against that keyword, a wound roll of N+ is critical.", "Anti-Vehicle 4+")
BLAST = _ability("Blast N", "One more attack (or N) for every five models in the target.", "Blast", ("Blast",))
CLEAVE = _ability("Cleave N", "N more attacks for every five models in the target.", "Cleave 1", ("Cleave",))
CONVERSION = _ability("Conversion", "At long range, a hit on a face of 4+ is critical.")
DEVASTATING_WOUNDS = _ability("Devastating Wounds", "A critical wound allows no save. Spare damage is wasted.")
HAZARDOUS = _ability("Hazardous", "After the attacks, each such weapon may hurt its own unit.")
HEAVY = _ability("Heavy", "+1 to hit when stationary.")
IGNORES_COVER = _ability("Ignores Cover", "The target gets nothing from cover.")
INDIRECT_FIRE = _ability("Indirect Fire", "Can shoot at a target out of sight, less accurately.")
LANCE = _ability("Lance", "+1 to wound after a charge.")
LETHAL_HITS = _ability("Lethal Hits", "A critical hit wounds with no roll.")
MELTA = _ability("Melta X", "X more Damage at half range.", "Melta 2")
PRECISION = _ability("Precision", "Wounds go to a character first.")
PSYCHIC = _ability("Psychic", "A psychic attack. In 11th edition it ignores penalties to hit.")
RAPID_FIRE = _ability("Rapid Fire X", "X more attacks at half range.", "Rapid Fire 1")
SUSTAINED_HITS = _ability("Sustained Hits X", "A critical hit scores X more hits.", "Sustained Hits 1")
TORRENT = _ability("Torrent", "Every attack hits, with no roll.")
TWIN_LINKED = _ability("Twin-linked", "Re-roll failed wound rolls.")

_sigmar = _Group("Weapon abilities", _ATTACK, "aos")
CRIT_TWO_HITS = _sigmar("Crit (2 Hits)", "A critical hit scores two hits.")
CRIT_AUTO_WOUND = _sigmar("Crit (Auto-wound)", "A critical hit wounds with no roll.")
CRIT_MORTAL = _sigmar("Crit (Mortal)", "A critical hit deals its Damage with no wound roll and no save.")
# Before the next, which would read "charge" as a keyword.
ANTI_CHARGE = _sigmar("Anti-charge (+1 Rend)", "+1 Rend if the target charged.")
ANTI_REND = _sigmar("Anti-KEYWORD (+1 Rend)", "+1 Rend against that keyword.", "Anti-Infantry (+1 Rend)")
CHARGE_DAMAGE = _sigmar("Charge (+1 Damage)", "+1 Damage after a charge.")
COMPANION = _sigmar("Companion", "The weapon ignores its unit's rules that begin with +.")

_modifier = _Group("Modifiers", _ATTACK)
TO_HIT = _modifier("±N to hit", "Changes the hit roll. All such changes come to 1 at most.")
TO_WOUND = _modifier("±N to wound", "Changes the wound roll. All such changes come to 1 at most.")
SKILL = _modifier("±N Skill", "Changes the roll needed to hit, on top of modifiers to the roll. + is better.")
ATTACKS = _modifier("±N Attacks", "Changes each weapon's Attacks, to no less than 1.", also=("±N Attack",))
STRENGTH = _modifier("±N Strength", "Changes Strength, to no less than 1.", family="40k")
AP = _modifier("±N AP", "Changes how far the save is worsened. + is better.", also=("±N Rend",))
DAMAGE = _modifier("±N Damage", "Changes Damage, to no less than 1.")
IGNORE_HIT_MODIFIERS = _modifier("Ignore hit modifiers", "Drops penalties to hit and to Skill, and keeps bonuses.")

_critical = _Group("Criticals", _ATTACK)
CRITICAL_HITS = _critical("Critical hits on N+", "A face of N+ to hit is a critical hit.", "Critical hits on 5+")
CRITICAL_WOUNDS = _critical(
    "Critical wounds on N+", "A face of N+ to wound is a critical wound.", "Critical wounds on 5+", family="40k"
)
CRITICAL_AP = _critical(
    "+N AP on critical wound",
    "A critical wound worsens the save by N more.",
    "+1 AP on critical wound",
    ("+N AP on critical wounds",),
    "40k",
)
CRITICAL_MORTALS = _critical(
    "X mortal wounds on critical wound",
    "A critical wound also deals X mortal wounds, which carry over.",
    "1 mortal wound on critical wound",
    ("X mortal wound on critical wound", "X mortal wounds on critical wounds", "X mortal wound on critical wounds"),
    "40k",
)
DECLINE_LETHAL_HITS = _critical(
    "Decline Lethal Hits", "Roll to wound anyway, hoping for a critical wound. 11th edition only.", family="40k"
)

_reroll = _Group("Re-rolls", _ATTACK)
REROLL_HITS = _reroll("Re-roll hits", "Re-roll every miss.")
REROLL_HIT_ONES = _reroll("Re-roll hits of 1", "Re-roll every 1 to hit.")
REROLL_PLAIN_HITS = _reroll("Re-roll non-critical hits", "Re-roll misses and ordinary hits, fishing for criticals.")
REROLL_ONE_HIT = _reroll("Re-roll one hit", "Re-roll the first miss.")
REROLL_WOUNDS = _reroll("Re-roll wounds", "Re-roll every failed wound roll.")
REROLL_WOUND_ONES = _reroll("Re-roll wounds of 1", "Re-roll every 1 to wound.")
REROLL_PLAIN_WOUNDS = _reroll(
    "Re-roll non-critical wounds", "Re-roll failures and ordinary wounds, fishing for criticals."
)
REROLL_ONE_WOUND = _reroll("Re-roll one wound", "Re-roll the first failed wound roll.")
REROLL_DAMAGE = _reroll("Re-roll damage", "Re-roll every Damage roll below its average.")
REROLL_ONE_DAMAGE = _reroll("Re-roll one damage", "Re-roll the first Damage roll below its average.")
REROLL_ATTACKS = _reroll("Re-roll attacks", "Re-roll every roll for Attacks below its average.")

_unit = _Group("Defence", _UNIT_DEFENCE)
TO_BE_HIT = _unit("-N to be hit", "Worsens hit rolls against the unit.")
TO_BE_WOUNDED = _unit("-N to be wounded", "Worsens wound rolls against the unit.")
TO_BE_WOUNDED_BY_STRONGER = _unit(
    "-N to be wounded by higher Strength", "Worsens wound rolls when Strength is above Toughness.", family="40k"
)
STEALTH = _unit("Stealth", "Harder to shoot: cover in 11th edition, -1 to hit in 10th.", family="40k")
BLANK_FIRST_FAILED_SAVE = _unit("First failed save deals no damage", "Works once, over all attackers.")

_defence = _Group("Defence", _DEFENCE)
TO_SAVE = _defence("±N to save", "Changes the armour save roll, never the invulnerable save.")
AP_TAKEN = _defence("-N AP taken", "Attacks worsen the save by N less.", also=("-N Rend taken",))
DAMAGE_TAKEN = _defence("-N Damage taken", "Each attack deals N less Damage, to no less than 1.")
HALVE_DAMAGE = _defence("Halve damage taken", "Each attack deals half its Damage, to no less than 1.")
INVULNERABLE = _defence("Invulnerable N+", "A save that nothing modifies.", "Invulnerable 5+", family="40k")
REROLL_SAVE_ONES = _defence("Re-roll saves of 1", "Re-roll every 1 to save.")
FEEL_NO_PAIN = _defence("Feel No Pain N+", "Each point of damage is ignored on N+.", "Feel No Pain 5+", ("Ward N+",))
FEEL_NO_MORTAL_PAIN = _defence(
    "Feel No Pain N+ against mortal wounds",
    "Each mortal wound is ignored on N+.",
    "Feel No Pain 4+ against mortal wounds",
    ("Ward N+ against mortal wounds",),
)
FEEL_NO_PSYCHIC_PAIN = _defence(
    "Feel No Pain N+ against psychic attacks",
    "Each point of damage from a Psychic weapon is ignored on N+.",
    "Feel No Pain 4+ against psychic attacks",
    ("Ward N+ against psychic attacks",),
    "40k",
)

NO_EFFECT = "No effect on the dice"
_inert = _Group(NO_EFFECT, _ATTACK)
ASSAULT = _inert("Assault", "Can shoot after advancing.", family="40k")
PISTOL = _inert("Pistol", "Most models fire either these or their other guns.", family="40k")
CLOSE_QUARTERS = _inert("Close-Quarters", "Most models fire either these or their other guns.", family="40k")
EXTRA_ATTACKS = _inert("Extra Attacks", "Used as well as the model's other melee weapon.", family="40k")
ONE_SHOT = _inert("One Shot", "Can be fired once in a battle.", family="40k")
SHOOT_IN_COMBAT = _inert("Shoot in Combat", "Can shoot while in combat.", family="aos")
