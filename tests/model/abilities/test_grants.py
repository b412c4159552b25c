"""What a clause gives."""

import pytest

from tests.model.abilities.readings import effects, read

ATTACKS = "Each time this model makes an attack, "
ATTACKED = "Each time an attack targets this unit, "


@pytest.mark.parametrize(
    ("clause", "phrases"),
    [
        ("add 1 to the Hit roll", ["+1 to hit"]),
        ("subtract 1 from the Wound roll", ["-1 to wound"]),
        ("add 1 to the Hit roll and add 2 to the Wound roll", ["+1 to hit", "+2 to wound"]),
        ("add 1 to the Hit and Wound rolls", ["+1 to hit", "+1 to wound"]),
        ("improve the Strength and Damage characteristics of that attack by 2", ["+2 Strength", "+2 Damage"]),
        ("worsen that attack's Armour Penetration characteristic by 1", ["-1 AP"]),
        ("improve the Ballistic Skill characteristic of that attack by 1", ["+1 Skill at range"]),
        ("improve the Ballistic Skill and Weapon Skill characteristics of that attack by 1", ["+1 Skill"]),
        ("you can reroll the Hit roll", ["Re-roll hits"]),
        ("re-roll a Wound roll of 1", ["Re-roll wounds of 1"]),
        ("you can re-roll the Damage roll", ["Re-roll damage"]),
        ("a Critical Wound is scored on an unmodified Wound roll of 4+", ["Critical wounds on 4+"]),
        ("an unmodified Hit roll of 4+ scores a Critical Hit", ["Critical hits on 4+"]),
        ("you can ignore any or all modifiers to the Hit roll", ["Ignore hit modifiers"]),
        ("that attack has the [LANCE], [ASSAULT] and [MELTA D3] abilities", ["Lance", "Melta D3"]),
        ("that attack has the [ANTI-FLY 2+] ability", ["Anti-Fly 2+"]),
        ("that attack has a Damage characteristic of D6+1", ["Damage D6+1"]),
        (
            "on a Critical Wound, improve the Armour Penetration characteristic of that attack by 2",
            ["+2 AP on critical wound"],
        ),
    ],
)
def test_changes_to_an_attack(clause, phrases):
    assert effects(f"{ATTACKS}{clause}.") == "; ".join(f"{phrase} > self" for phrase in phrases)


@pytest.mark.parametrize(
    ("clause", "phrase"),
    [
        ("subtract 1 from the Hit roll", "-1 to be hit"),
        ("subtract 1 from the Wound roll", "-1 to be wounded"),
        ("worsen the Armour Penetration characteristic of that attack by 2", "-2 AP taken"),
        ("subtract 1 from the Damage characteristic of that attack", "-1 Damage taken"),
        ("halve the Damage characteristic of that attack", "Halve damage taken"),
        ("change the Damage characteristic of that attack to 1", "Damage taken is 1"),
        ("add 1 to any armour saving throw made against that attack", "+1 to save"),
        (
            "if that attack's Strength is higher than this unit's Toughness, subtract 1 from the Wound roll",
            "-1 to be wounded by higher Strength",
        ),
    ],
)
def test_what_is_done_to_an_incoming_attack_is_a_defence(clause, phrase):
    assert effects(f"{ATTACKED}{clause}.") == f"{phrase} > unit"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bearer has a 3+ invulnerable save against melee attacks.", "Invulnerable 3+ in melee > self"),
        ("This model has a 6+ invulnerable save against ranged attacks only.", "Invulnerable 6+ at range > self"),
        ("Models in this unit have the Stealth ability and the Benefit of Cover.", "Stealth > unit; Cover > unit"),
        (
            "This unit has the Feel No Pain 2+ ability against mortal wounds and Psychic Attacks.",
            "Feel No Pain 2+ against psychic attacks > unit; Feel No Pain 2+ against mortal wounds > unit",
        ),
        ("Add 3 to the bearer's Wounds and Toughness characteristics.", "+3 Wounds > self; +3 Toughness > self"),
        ('The bearer has a Save characteristic of 2+ and a Move characteristic of 3".', "Save 2+ > self"),
        ("Improve this model's Save characteristic by 1.", "+1 to save > self"),
        (
            "Once per turn, the first time a saving throw is failed for this unit, change the "
            "Damage characteristic of that attack to 0.",
            "First failed save deals no damage > unit",
        ),
        (
            "Once per battle, when an attack is allocated to this model, you can change the "
            "Damage characteristic of that attack to 0.",
            "First failed save deals no damage > self [Knack]",
        ),
        (
            "When this unit is selected to fight, you can re-roll one Hit roll or one Wound roll.",
            "Re-roll one hit or wound in melee > unit",
        ),
        (
            "Each time an attack made by this model with its oil jug scores a Critical Wound against a unit "
            "(excluding WALKER units), that unit suffers D3 mortal wounds.",
            "D3 mortal wounds on critical wound: non-Walker > self with Oil jug",
        ),
        (
            "Each time an attack targets this unit, if it contains one or more Cog models, Winder models "
            "in this unit have a Toughness characteristic of 3.",
            "Toughness 3 > unit (Winder)",
        ),
        (
            "Add 1 to the Attacks characteristic and add 3 to the Strength "
            "characteristic of this model's melee weapons.",
            "+1 Attacks in melee > self; +3 Strength in melee > self",
        ),
    ],
)
def test_other_grants(text, expected):
    assert effects(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This unit's melee attacks have +2 **S** and **AP**.", "+2 Strength in melee > unit; +2 AP in melee > unit"),
        ("This model has 3+ **InSv**.", "Invulnerable 3+ > self"),
        ("This model has +3W.", "+3 Wounds > self"),
        ("This unit has:\n- +2 T.\n- 2+ Sv.", "+2 Toughness > unit; Save 2+ > unit"),
        (
            "This model's attacks:\n- Can re-roll hit rolls of 1.\n- Have +1 D.",
            "Re-roll hits of 1 > self; +1 Damage > self",
        ),
        ("Attacks that target this model have -1 to hit rolls.", "-1 to be hit > self"),
        ("This model can re-roll rolls to determine the **A** of a weapon.", "Re-roll attacks > self"),
        (
            "Friendly COG/SPRING units' attacks that target a unit within 6\" have +1 BS.",
            "+1 Skill at range > friends (Cog/Spring) if within 6",
        ),
        ("This unit's snap shooting attacks hit on unmodified hit rolls of 4+.", "Overwatch hits on 4+ > unit"),
    ],
)
def test_the_terse_dialect(text, expected):
    assert effects(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Add 2 to the Rend characteristic of this unit's ranged weapons.", "+2 AP at range > unit"),
        ("This unit has **^^Ward (3+)^^** against mortal damage.", "Feel No Pain 3+ against mortal wounds > unit"),
        ("This unit's **Tongs and Hammer** have **Crit (Mortal)**.", "Crit (Mortal) > unit with Tongs and Hammer"),
        ("This unit's weapons have Anti-War Machine (+1 Rend).", "Anti-War Machine (+1 Rend) > unit"),
        ("Ignore modifiers to save rolls for this unit (positive and negative).", "Ignore save modifiers > unit"),
        ("Attacks that target this unit cannot score critical hits.", "No critical hits taken > unit"),
        (
            "Ward rolls cannot be made for damage points inflicted by this unit's shooting attacks.",
            "Ignores Ward at range > unit",
        ),
        (
            "While this unit has 7 or more damage points, the Attacks characteristic of Tick's Pendulum is 2.",
            "Attacks 2 > unit with Tick's Pendulum if wounds lost 7",
        ),
        (
            "Add 1 to the Attacks characteristic of weapons used by champions in this unit.",
            "+1 Attacks > self with non-Companion",
        ),
    ],
)
def test_age_of_sigmar(text, expected):
    assert effects(text, "aos-4") == expected


@pytest.mark.parametrize(
    ("text", "reaches"),
    [
        ("This unit's melee weapons have Crit (Mortal).", False),
        ("This unit's melee weapons, including Companion weapons, have Crit (Mortal).", True),
        ("Add 1 to hit rolls for this unit's attacks, including those made with Companion weapons.", True),
        ("Add 1 to hit rolls for this unit's attacks. This ability also affects Companion weapons.", True),
    ],
)
def test_companion_weapons_get_a_bonus_only_when_the_text_says_so(text, reaches):
    (effect,) = read(text, "aos-4").effects
    assert (effect.companions, effect.switch, effect.weapons) == (reaches, "", ())


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("add 3 to the Wound roll instead", "+2 to wound > self if charged"),
        ("add 1 to the Hit roll as well", "+1 to hit > self if charged"),
    ],
)
def test_instead_gives_the_difference(second, expected):
    text = f"{ATTACKS}add 1 to the Wound roll. If this model made a Charge move this turn, {second}."
    assert effects(text) == f"+1 to wound > self; {expected}"


def test_each_defence_in_a_list_keeps_its_own_kind_of_attack():
    text = (
        "This model has a 6+ invulnerable save against melee attacks and a 5+ invulnerable save against ranged attacks."
    )
    assert effects(text) == "Invulnerable 6+ in melee > self; Invulnerable 5+ at range > self"


def test_other_words_for_can_and_equipped_by():
    assert effects("This unit may re-roll hit rolls of 1.") == "Re-roll hits of 1 > unit"
    text = "Each time this model makes a Charge move, until the end of the turn,"
    text += " melee weapons it is equipped with have [LANCE]."
    assert effects(text) == "Lance in melee > self if charged"
