"""How far an effect reaches: how many dice, which branch, and whom."""

import pytest

from tests.model.abilities.readings import effects, read

ATTACKS = "each time a model in this unit makes an attack"
REND = "add 1 to the Rend characteristic of this unit's melee weapons"


@pytest.mark.parametrize(
    "text",
    [
        "Once during that phase, when a saving throw is failed for this model, you can re-roll that saving throw.",
        "Once per turn, when a saving throw is failed for this model, you can re-roll the saving throw.",
        "Once per battle, you can re-roll the Hit roll for this model.",
        "You can spend a cog to re-roll a wound roll for this unit.",
    ],
)
def test_a_re_roll_of_one_die_is_not_one_of_all(text):
    assert (read(text).status, read(text).effects) == ("unread", ())


@pytest.mark.parametrize(
    "text",
    [
        f"Take a Leadership test: if passed, {ATTACKS}, add 1 to the Hit roll; if failed, {ATTACKS}, add 1 to the "
        "Wound roll.",
        f"This unit must take a Leadership test. If that test is passed, {ATTACKS}, add 1 to the Hit roll. If that "
        f"test is failed, {ATTACKS}, add 1 to the Wound roll.",
    ],
)
def test_each_branch_of_a_test_has_its_own_switch(text):
    assert [(each.rule, each.switch, each.choice) for each in read(text).effects] == [
        ("+1 to hit", "Knack: test passed", "Knack"),
        ("+1 to wound", "Knack: test failed", "Knack"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Select one enemy unit. It must take a Battle-shock test, subtracting 1 from the result if it is a WALKER "
            "unit; if failed, it suffers 2 mortal wounds.",
            "2 [Knack: test failed]",
        ),
        (
            "Each time a COG model from your army with the Steady Beat ability makes an attack, add 1 to the Hit roll.",
            "+1 to hit > friends (Cog, Steady Beat ability)",
        ),
        (
            "Melee weapons equipped by models in this unit with the [PSYCHIC] ability have the [LANCE] ability.",
            "Lance in melee > unit with Psychic",
        ),
        ("While this unit is Resolute, it has Stealth.", "Stealth > unit [Resolute]"),
        (
            "Each time an attack targets this unit, if it is Battle-shocked, subtract 1 from the Hit roll. In "
            f"addition, {ATTACKS}, add 1 to the Hit roll.",
            "-1 to be hit > unit [Battle-shocked]; +1 to hit > unit",
        ),
        (
            "This unit's weapons have the [LANCE] ability, or the [PRECISION] ability if this unit is below its "
            "Starting Strength.",
            "Lance > unit; Precision > unit if below strength",
        ),
        (
            "Each time this model makes a ranged attack that targets a visible unit or makes a melee attack, add 1 to "
            "the Hit roll.",
            "+1 to hit > self",
        ),
        (
            "Subtract 1 from hit rolls for attacks made by enemy Walkers that target this unit.",
            "-1 to be hit > unit [Attacker is Walker]",
        ),
        ("Add 1 to hit rolls for this unit's attacks that target a unit that has Fly.", "+1 to hit: Fly > unit"),
        (
            "This unit's weapons have the [LANCE] ability, and the [PRECISION] ability as well if this unit is below "
            "its Starting Strength.",
            "Lance > unit; Precision > unit if below strength",
        ),
        (
            "Each time this model makes an attack that targets an enemy unit, if one or more friendly COG units are "
            'within 6" of that enemy unit, add 1 to the Hit roll.',
            '+1 to hit > self [Knack: within 6" of that enemy unit]',
        ),
        ("Friendly New Cog units have Stealth.", "Stealth > friends (New Cog)"),
        (
            "While a friendly Cog unit is within this unit's combat range, both this unit and that Cog unit have "
            "Ward (5+).",
            "Feel No Pain 5+ > unit [Knack]; Feel No Pain 5+ > friends (Cog) [Knack]",
        ),
        (
            "Pick a friendly Cog unit to be the target. Add 1 to hit rolls for attacks made by this unit and by each "
            "target.",
            "+1 to hit > unit [Knack]; +1 to hit > friends (Cog) [Knack]",
        ),
        (
            'Pick an enemy unit to be the target. Roll a dice. If the target is within 3" of this unit, add 1 to the '
            "roll. On a 5+, inflict 1 mortal damage on the target.",
            "(d6>=5) [Knack]; (d6>=4) [Knack: with its bonus]",
        ),
    ],
)
def test_who_gets_what(text, expected):
    assert effects(text, "aos-4" if text.startswith("Pick") else "40k-11") == expected


def test_other_friends_leave_out_the_owner():
    aura = 'friendly Cog units have Stealth while they are within 6" of this unit.'
    assert [read(text).effects[0].others for text in (f"Other {aura}", aura)] == [True, False]


@pytest.mark.parametrize(
    ("second", "choice"),
    [(f"If you spent 2 cogs, {REND}.", "Knack"), (f"If you spent 2 cogs, {REND} as well.", "")],
)
def test_two_tiers_exclude_each_other_unless_they_add_up(second, choice):
    reading = read(f"If you spent 1 cog, {REND}. {second}", "aos-4")
    assert [(each.rule, each.choice) for each in reading.effects] == [("+1 AP in melee", choice)] * 2


def test_a_higher_result_includes_the_lower_one_that_it_names():
    text = (
        "Roll a dice and apply the corresponding effect:\n1-4 Tick: This unit has Ward (6+).\n"
        f"5-6 Tock: In addition to the effect of 'Tick', {REND}."
    )
    assert effects(text, "aos-4") == (
        "Feel No Pain 6+ > unit [Tick]; Feel No Pain 6+ > unit [Tock]; +1 AP in melee > unit [Tock]"
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Each time this unit destroys a unit, {REND}. This effect is cumulative.",
        "Select one enemy unit and roll one D6 for each model in this unit, or roll six D6 instead if this unit is a "
        "WALKER unit: for each 4+, that enemy unit suffers 1 mortal wound.",
        "Select one of this model's Rivet Gun weapons. That weapon has the [LANCE] ability.",
        "Each time this model makes a ranged attack that targets the closest eligible target, or makes a melee attack "
        "in a turn in which it charged, add 1 to the Hit roll.",
    ],
)
def test_what_an_effect_would_say_only_in_part_is_unread(text):
    assert read(text).status == "unread"
