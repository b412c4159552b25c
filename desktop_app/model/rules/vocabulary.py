"""The phrases that the engine reads. A game's own names for them, such as Heavy, are in that game's file."""

from desktop_app.model.rules.phrase import ATTACK, UNIT_DEFENCE, Group, Mechanic, Phrase

ABILITIES = "Weapon abilities"
NO_EFFECT = "No effect on the dice"
WARHAMMER, SIGMAR = Group(ABILITIES, ATTACK, "40k"), Group(ABILITIES, ATTACK, "aos")
MODIFIERS, CRITICALS, REROLLS = Group("Modifiers", ATTACK), Group("Criticals", ATTACK), Group("Re-rolls", ATTACK)
UNIT_DEFENCES, DEFENCES = Group("Defence", UNIT_DEFENCE), Group("Defence", UNIT_DEFENCE | {"model"})
INERT = Group(NO_EFFECT, ATTACK)
HEADINGS = (ABILITIES, MODIFIERS.name, CRITICALS.name, REROLLS.name, DEFENCES.name, NO_EFFECT)  # In the picker's order.

_HIT_ROLL = Mechanic("the roll to hit is the same without it", on_hit_roll=True)
_WOUND_ROLL = Mechanic("the roll to wound is the same without it")
_PENETRATION = Mechanic("the target's save is the same without it")
_MORE_DAMAGE = Mechanic("each wound costs the target the same without it", adds="damage")
_MORE_ATTACKS = Mechanic(adds="attacks", pooling="joins")
_CRITICAL_HIT = Mechanic("it adds no hit, and nothing more comes of a critical hit", on_hit_roll=True)
_SAVE = Mechanic("the save is the same without it")
_LESS_DAMAGE = Mechanic("each wound costs the same without it")
_HITS_COVERED = "another re-roll covers it, or hits can't be re-rolled here"
_WOUNDS_COVERED = "another re-roll covers it"
_DAMAGE_FIXED = "there is no Damage roll left to improve"
_NO_CRITICALS = "no roll to hit can be critical"
NOTHING = Mechanic("it has no effect on the dice", pooling="joins")

TO_HIT = Phrase(
    MODIFIERS, "±N to hit", "Changes the hit roll. All such changes come to 1 at most.", _HIT_ROLL, buffs=True
)
TO_WOUND = Phrase(
    MODIFIERS, "±N to wound", "Changes the wound roll. All such changes come to 1 at most.", _WOUND_ROLL, buffs=True
)
SKILL = Phrase(
    MODIFIERS, "±N Skill", "Changes the roll needed to hit, on top of modifiers to the roll. + is better.", _HIT_ROLL
)
ATTACKS = Phrase(
    MODIFIERS,
    "±N Attacks",
    "Changes each weapon's Attacks, to no less than 1.",
    _MORE_ATTACKS,
    also=("±N Attack",),
    buffs=True,
)
STRENGTH = Phrase(
    MODIFIERS, "±N Strength", "Changes Strength, to no less than 1.", _WOUND_ROLL, family="40k", buffs=True
)
AP = Phrase(MODIFIERS, "±N AP", "Changes how far the save is worsened. + is better.", _PENETRATION, buffs=True)
DAMAGE = Phrase(MODIFIERS, "±N Damage", "Changes Damage, to no less than 1.", _MORE_DAMAGE, buffs=True)
SET_ATTACKS = Phrase(
    MODIFIERS,
    "Attacks X",
    "Sets each weapon's Attacks, before modifiers.",
    Mechanic("the Attacks are the same without it", adds="attacks", sets=True, pooling="joins"),
    example="Attacks 3",
)
SET_STRENGTH = Phrase(
    MODIFIERS, "Strength N", "Sets Strength, before modifiers.", _WOUND_ROLL, example="Strength 6", family="40k"
)
SET_AP = Phrase(MODIFIERS, "AP N", "Sets AP, before modifiers.", _PENETRATION, example="AP 2", also=("AP -N",), least=0)
SET_DAMAGE = Phrase(
    MODIFIERS,
    "Damage X",
    "Sets Damage, before modifiers.",
    Mechanic(_MORE_DAMAGE.idle, adds="damage", sets=True),
    example="Damage 2",
    least=0,
)
OVERWATCH_HITS = Phrase(
    MODIFIERS,
    "Overwatch hits on N+",
    "In overwatch, a face of N+ hits. Only a 6 is critical.",
    _HIT_ROLL,
    family="40k",
    needs="overwatch",
)
IGNORES_WARD = Phrase(
    MODIFIERS,
    "Ignores Ward",
    "The target gets no Feel No Pain roll against the attack.",
    Mechanic("the target has no Feel No Pain against it"),
    also=("Ignores Feel No Pain",),
)
IGNORE_HIT_MODIFIERS = Phrase(
    MODIFIERS,
    "Ignore hit modifiers",
    "Drops penalties to hit and to Skill, and keeps bonuses.",
    Mechanic("there is no penalty for it to ignore"),
)

REROLL_HITS = Phrase(
    REROLLS,
    "Re-roll hits",
    "Re-roll every miss.",
    Mechanic(_HITS_COVERED, on_hit_roll=True, choice="fish_for_critical_hits"),
    buffs=True,
)
REROLL_HIT_ONES = Phrase(
    REROLLS, "Re-roll hits of 1", "Re-roll every 1 to hit.", Mechanic(_HITS_COVERED, on_hit_roll=True), buffs=True
)
REROLL_PLAIN_HITS = Phrase(
    REROLLS,
    "Re-roll non-critical hits",
    "Re-roll misses and ordinary hits, fishing for criticals.",
    REROLL_HIT_ONES.mechanic,
)
REROLL_ONE_HIT = Phrase(
    REROLLS, "Re-roll one hit", "Re-roll the first miss.", Mechanic(_HITS_COVERED, pooling="alone", on_hit_roll=True)
)
REROLL_WOUNDS = Phrase(
    REROLLS,
    "Re-roll wounds",
    "Re-roll every failed wound roll.",
    Mechanic(_WOUNDS_COVERED, choice="fish_for_critical_wounds"),
    buffs=True,
)
REROLL_WOUND_ONES = Phrase(
    REROLLS, "Re-roll wounds of 1", "Re-roll every 1 to wound.", Mechanic(_WOUNDS_COVERED), buffs=True
)
REROLL_PLAIN_WOUNDS = Phrase(
    REROLLS,
    "Re-roll non-critical wounds",
    "Re-roll failures and ordinary wounds, fishing for criticals.",
    Mechanic(_WOUNDS_COVERED),
)
REROLL_ONE_WOUND = Phrase(
    REROLLS, "Re-roll one wound", "Re-roll the first failed wound roll.", Mechanic(_WOUNDS_COVERED, pooling="alone")
)
REROLL_ONE_HIT_OR_WOUND = Phrase(
    REROLLS,
    "Re-roll one hit or wound",
    "Re-roll the first miss or, if there is none, the first failed wound roll.",
    Mechanic("other re-rolls cover every die that may be re-rolled", pooling="alone"),
)
REROLL_DAMAGE = Phrase(
    REROLLS,
    "Re-roll damage",
    "Re-roll every Damage roll below its average.",
    Mechanic(_DAMAGE_FIXED, choice="keep_slaying_damage"),
    buffs=True,
)
REROLL_ONE_DAMAGE = Phrase(
    REROLLS,
    "Re-roll one damage",
    "Re-roll the first Damage roll below its average.",
    Mechanic(_DAMAGE_FIXED, pooling="alone", choice="keep_slaying_damage"),
)
REROLL_ATTACKS = Phrase(
    REROLLS,
    "Re-roll attacks",
    "Re-roll every roll for Attacks below its average.",
    Mechanic("Attacks is not a roll", pooling="joins"),
)

CRITICAL_HITS = Phrase(
    CRITICALS, "Critical hits on N+", "A face of N+ to hit is a critical hit.", _CRITICAL_HIT, buffs=True
)
CRITICAL_WOUNDS = Phrase(
    CRITICALS,
    "Critical wounds on N+",
    "A face of N+ to wound is a critical wound.",
    Mechanic("it adds no wound, and nothing more comes of a critical wound"),
    family="40k",
)
CRITICAL_AP = Phrase(
    CRITICALS,
    "+N AP on critical wound",
    "A critical wound worsens the save by N more.",
    _PENETRATION,
    also=("+N AP on critical wounds",),
    family="40k",
)
CRITICAL_MORTALS = Phrase(
    CRITICALS,
    "X mortal wounds on critical wound",
    "A critical wound also deals X mortal wounds, which carry over.",
    Mechanic(adds="damage"),
    example="1 mortal wound on critical wound",
    also=(
        "X mortal wound on critical wound",
        "X mortal wounds on critical wounds",
        "X mortal wound on critical wounds",
    ),
    family="40k",
)
DECLINE_LETHAL_HITS = Phrase(
    CRITICALS,
    "Decline Lethal Hits",
    "Roll to wound anyway, hoping for a critical wound. 11th edition only.",
    Mechanic("there are no Lethal Hits left to decline"),
    family="40k",
)

LETHAL_HITS = Phrase(
    WARHAMMER,
    "Lethal Hits",
    "A critical hit wounds with no roll.",
    Mechanic(on_hit_roll=True, choice="decline_lethal_hits"),
    buffs=True,
)
SUSTAINED_HITS = Phrase(
    WARHAMMER,
    "Sustained Hits X",
    "A critical hit scores X more hits.",
    Mechanic(_NO_CRITICALS, adds="hits", on_hit_roll=True),
    buffs=True,
)
DEVASTATING_WOUNDS = Phrase(
    WARHAMMER, "Devastating Wounds", "A critical wound allows no save. Spare damage is wasted.", Mechanic(), buffs=True
)
IGNORES_COVER = Phrase(
    WARHAMMER,
    "Ignores Cover",
    "The target gets nothing from cover.",
    Mechanic("cover makes no difference here"),
    buffs=True,
)
BLAST = Phrase(
    WARHAMMER,
    "Blast N",
    "One more attack (or N) for every five models in the target.",
    Mechanic("the target has fewer than five models", adds="attacks per five", pooling="joins"),
    example="Blast",
    also=("Blast",),
)
CONVERSION = Phrase(
    WARHAMMER,
    "Conversion",
    "At long range, a hit on a face of 4+ is critical.",
    _CRITICAL_HIT,
    amount=4,
    needs="long range",
)
HAZARDOUS = Phrase(
    WARHAMMER, "Hazardous", "After the attacks, each such weapon may hurt its own unit.", Mechanic(pooling="joins")
)
INDIRECT_FIRE = Phrase(
    WARHAMMER, "Indirect Fire", "Can shoot at a target out of sight, less accurately.", Mechanic(), needs="indirect"
)
MELTA = Phrase(
    WARHAMMER, "Melta X", "X more Damage at half range.", _MORE_DAMAGE, example="Melta 2", needs="half range"
)
PRECISION = Phrase(
    WARHAMMER,
    "Precision",
    "Wounds go to a character first.",
    Mechanic("the target has no character among other models"),
)
PSYCHIC = Phrase(
    WARHAMMER,
    "Psychic",
    "A psychic attack. In 11th edition it ignores penalties to hit.",
    Mechanic("there is no penalty for it to ignore, and no defence against it"),
)
RAPID_FIRE = Phrase(WARHAMMER, "Rapid Fire X", "X more attacks at half range.", _MORE_ATTACKS, needs="half range")
AUTOMATIC_WOUNDS = Phrase(
    MODIFIERS, "Automatic wounds", "Every hit wounds, with no roll.", Mechanic("no hit is left to roll to wound")
)
TORRENT = Phrase(WARHAMMER, "Torrent", "Every attack hits, with no roll.", Mechanic())

CRIT_MORTAL = Phrase(
    SIGMAR,
    "Crit (Mortal)",
    "A critical hit deals its Damage with no wound roll and no save.",
    Mechanic(on_hit_roll=True),
    buffs=True,
)
COMPANION = Phrase(
    SIGMAR,
    "Companion",
    "The weapon ignores its unit's + rules and its Crit, Anti and Charge abilities.",
    Mechanic("the unit has no bonus for it to ignore"),
)
CHAMPION = Phrase(
    SIGMAR._replace(places=frozenset({"weapon"})),
    "Champion",
    "One of these weapons is the champion's, with +1 Attacks. Put it on each weapon that the champion has.",
    _MORE_ATTACKS,
)

TO_BE_HIT = Phrase(UNIT_DEFENCES, "-N to be hit", "Worsens hit rolls against the unit.", _HIT_ROLL, buffs=True)
TO_BE_WOUNDED = Phrase(
    UNIT_DEFENCES, "-N to be wounded", "Worsens wound rolls against the unit.", _WOUND_ROLL, buffs=True
)
TO_BE_WOUNDED_BY_STRONGER = Phrase(
    UNIT_DEFENCES,
    "-N to be wounded by higher Strength",
    "Worsens wound rolls when Strength is above Toughness.",
    Mechanic("no weapon's Strength is higher, or the roll is the same without it"),
    family="40k",
)
NO_CRITICAL_HITS = Phrase(
    UNIT_DEFENCES,
    "No critical hits taken",
    "Critical hits against the unit count as ordinary hits.",
    Mechanic("nothing more comes of a critical hit"),
)
COVER = Phrase(
    UNIT_DEFENCES,
    "Cover",
    "The unit has the benefit of cover.",
    Mechanic("it has cover anyway, or gains nothing by it"),
)
TOUGHNESS = Phrase(DEFENCES, "±N Toughness", "Changes Toughness, to no less than 1.", _WOUND_ROLL, family="40k")
SET_TOUGHNESS = Phrase(
    DEFENCES, "Toughness N", "Sets Toughness, before modifiers.", _WOUND_ROLL, example="Toughness 5", family="40k"
)
WOUNDS = Phrase(
    DEFENCES,
    "±N Wounds",
    "Changes how much damage slays each model, to no less than 1.",
    Mechanic("it changes what no model can take"),
    also=("±N Health",),
)
SET_SAVE = Phrase(DEFENCES, "Save N+", "Sets the Save, before modifiers.", _SAVE, example="Save 3+")
IGNORE_SAVE_MODIFIERS = Phrase(
    DEFENCES, "Ignore save modifiers", "The Save is neither worsened, even by AP, nor improved.", _SAVE
)
TO_SAVE = Phrase(
    DEFENCES, "±N to save", "Changes the armour save roll, never the invulnerable save.", _SAVE, buffs=True
)
AP_TAKEN = Phrase(DEFENCES, "-N AP taken", "Attacks worsen the save by N less.", _SAVE, buffs=True)
DAMAGE_TAKEN = Phrase(
    DEFENCES, "-N Damage taken", "Each attack deals N less Damage, to no less than 1.", _LESS_DAMAGE, buffs=True
)
HALVE_DAMAGE = Phrase(
    DEFENCES, "Halve damage taken", "Each attack deals half its Damage, to no less than 1.", _LESS_DAMAGE, buffs=True
)
DAMAGE_TAKEN_IS_ONE = Phrase(
    DEFENCES, "Damage taken is 1", "Sets each attack's Damage to 1, before modifiers.", _LESS_DAMAGE
)
REROLL_SAVES = Phrase(DEFENCES, "Re-roll saves", "Re-roll every failed save.", Mechanic("no save is possible"))
REROLL_SAVE_ONES = Phrase(
    DEFENCES,
    "Re-roll saves of 1",
    "Re-roll every 1 to save.",
    Mechanic("no save is possible, or another re-roll covers it"),
    buffs=True,
)
INVULNERABLE = Phrase(
    DEFENCES,
    "Invulnerable N+",
    "A save that nothing modifies.",
    Mechanic("another save is at least as good"),
    family="40k",
    buffs=("Invulnerable 5+", "Invulnerable 4+"),
)
FEEL_NO_PAIN = Phrase(
    DEFENCES,
    "Feel No Pain N+",
    "Each point of damage is ignored on N+.",
    Mechanic(),
    buffs=("Feel No Pain 6+", "Feel No Pain 5+"),
)
FEEL_NO_MORTAL_PAIN = Phrase(
    DEFENCES,
    "Feel No Pain N+ against mortal wounds",
    "Each mortal wound is ignored on N+.",
    Mechanic("there are no mortal wounds, or another roll is as good"),
    example="Feel No Pain 4+ against mortal wounds",
)
FEEL_NO_PSYCHIC_PAIN = Phrase(
    DEFENCES,
    "Feel No Pain N+ against psychic attacks",
    "Each point of damage from a Psychic weapon is ignored on N+.",
    Mechanic("there are no Psychic weapons, or another roll is as good"),
    example="Feel No Pain 4+ against psychic attacks",
    family="40k",
)
STEALTH = Phrase(
    UNIT_DEFENCES,
    "Stealth",
    "Harder to shoot: cover in 11th edition, -1 to hit in 10th.",
    Mechanic("it changes no ranged attack's roll to hit here"),
    family="40k",
    buffs=True,
)
BLANK_FIRST_FAILED_SAVE = Phrase(
    UNIT_DEFENCES, "First failed save deals no damage", "Works once, over all attackers.", Mechanic(), buffs=True
)

PISTOL = Phrase(INERT, "Pistol", "Most models fire either these or their other guns.", NOTHING, family="40k")
EXTRA_ATTACKS = Phrase(INERT, "Extra Attacks", "Used as well as the model's other melee weapon.", NOTHING, family="40k")
