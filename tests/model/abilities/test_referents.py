"""Whom a condition or a grant is about, and how its label says so."""

import pytest

from tests.model.abilities.readings import effects, read

ATTACKS = "Each time a model in this unit makes an attack"
HIT = "add 1 to the Hit roll."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ATTACKS}, if the attacking model is a WALKER, {HIT}", "+1 to hit > unit (Walker)"),
        (
            f"{ATTACKS} that targets an enemy unit, if this unit has the COG keyword and that enemy unit is not a "
            f"MONSTER or VEHICLE, {HIT}",
            "+1 to hit: non-Monster/Vehicle > unit (Cog)",
        ),
        (
            f'Each time this model makes a ranged attack, if it targets a unit within 9", {HIT}',
            "+1 to hit at range > self if within 9",
        ),
        (
            f"{ATTACKS} that targets a WALKER unit, {HIT} If that attack targets a unit that is Below Half-strength, "
            "add 1 to the Wound roll as well.",
            "+1 to hit: Walker > unit; +1 to wound: Walker > unit if target below half",
        ),
        (
            "Each time a model makes an attack that targets this unit, subtract 1 from the Wound roll.",
            "-1 to be wounded > unit",
        ),
        (
            "Each time a WALKER unit makes an attack against this unit, models in this unit have the Feel No Pain 6+ "
            "ability against that attack.",
            "Feel No Pain 6+ > unit [Attacker is Walker]",
        ),
        ("Winder model only:\n- The bearer has the Stealth ability.", "Stealth > self"),
        (
            "This unit has a 6+ invulnerable save. This invulnerable save is improved to 5+ against ranged attacks.",
            "Invulnerable 6+ > unit; Invulnerable 5+ at range > unit",
        ),
        (
            "This model has Feel No Pain 6+ (this is improved to Feel No Pain 5+ against mortal wounds).",
            "Feel No Pain 6+ > self; Feel No Pain 5+ against mortal wounds > self",
        ),
        (
            "This unit has Feel No Pain 6+ against damage points inflicted by attacks made as part of that ability.",
            "Feel No Pain 6+ > unit [Knack]",
        ),
        (f"Each time a model within this unit makes an attack, {HIT}", "+1 to hit > unit"),
        (
            "While a Winder model is leading this model's unit, this model has the Stealth ability.",
            "Stealth > self if led, by Winder",
        ),
        (f"If this unit made a Charge move this turn then, {ATTACKS.lower()}, {HIT}", "+1 to hit > unit if charged"),
        (
            "Select one enemy unit hit by one or more of those attacks (excluding WALKERS). Each time a model in that "
            "unit makes an attack, subtract 1 from the Hit roll.",
            "-1 to hit > enemy (non-Walker) [Knack]",
        ),
        (
            "Each time a COG unit from your army is selected to fight, your unit's weapons have [LANCE].",
            "Lance in melee > friends (Cog)",
        ),
        (
            "Once per phase, when an attack is allocated to this model, you can spend 1 Spring token; if you do, "
            "change the Damage characteristic of that attack to 0.",
            "First failed save deals no damage > self [Knack]",
        ),
    ],
)
def test_whom_it_is_about(text, expected):
    assert effects(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "While a friendly Cog unit is within the combat range of a friendly Winder, that Winder has Ward (4+).",
        "While the friendly Winder is in combat, he has Ward (4+).",
    ],
)
def test_a_friend_named_in_the_condition_gets_it(text):
    (effect,) = read(text, "aos-4").effects
    assert (effect.to, effect.only, bool(effect.switch)) == ("friends", "Winder", True)


@pytest.mark.parametrize(
    ("condition", "label"),
    [
        (
            'this unit has the WALKER keyword or it is within 6" of a friendly COG unit',
            'Knack: within 6" of a Cog unit',
        ),
        ('this unit is within 6" of a friendly ORRERY', 'Knack: within 6" of an Orrery'),
        ("a friendly COG unit is on the battlefield", "Knack: Cog unit is on battlefield"),
        ("a WINDER model is embarked within this unit", "Knack: a Winder model is embarked within this unit"),
        ("any COG units have been destroyed", "Knack: any Cog units have been destroyed"),
        ("they have 3 spring points", "Knack: has 3 spring points"),
    ],
)
def test_a_label_reads_naturally(condition, label):
    assert read(f"{ATTACKS}, if {condition}, {HIT}").effects[-1].switch == label
