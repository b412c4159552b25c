"""Texts of several parts: options, fields, and abilities that a rule hands out."""

import pytest

from desktop_app.model.abilities.reader import read_ability
from tests.model.abilities.readings import effects, read

LANCE = "Melee weapons equipped by models in this unit have the [LANCE] ability."
STEALTH = "This unit has the Stealth ability."


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"Select one of the following:\n- Tick: {LANCE}\n- Tock: {STEALTH}", ["Tick", "Tock"]),
        (f"Select one of the Chimes below.\n\n**TICK**\n{LANCE}\n\n**TOCK**\n{STEALTH}", ["Tick", "Tock"]),
        (f"Select one of the following:\n■ {LANCE}\n■ {STEALTH}", ["Knack: Lance", "Knack: Stealth"]),
        (f"Roll a dice and apply the corresponding effect:\n1-3 Tick: {LANCE}\n4-6 Tock: {STEALTH}", ["Tick", "Tock"]),
        ("This unit's attacks have:\n- [LANCE].\n- Or: +1 AP.", ["Knack: Lance", "Knack: +1 AP"]),
        (
            "Select either [LANCE] or [PRECISION]. Until the end of the phase, this "
            "unit's weapons have the selected ability.",
            ["Knack: Lance", "Knack: Precision"],
        ),
        (
            "Select one of the following abilities for this unit's weapons to gain:\n- [LANCE]\n- [PRECISION]",
            ["Knack: Lance", "Knack: Precision"],
        ),
    ],
)
def test_options_exclude_each_other(text, labels):
    reading = read(text)
    assert reading.status == "read"
    assert [(effect.switch, effect.choice) for effect in reading.effects] == [(label, "Knack") for label in labels]


def test_options_of_which_two_are_taken_exclude_nothing():
    reading = read(f"Select two of the following:\n- Tick: {LANCE}\n- Tock: {STEALTH}")
    assert [(effect.switch, effect.choice) for effect in reading.effects] == [("Tick", ""), ("Tock", "")]


def test_a_further_condition_in_an_option_does_not_exclude_the_option():
    text = f"Select one of the following:\n- Tick: {LANCE} If this unit is humming, it has +1 T.\n- Tock: {STEALTH}"
    assert [(effect.switch, effect.choice) for effect in read(text).effects] == [
        ("Tick", "Knack"),
        ("Tick: humming", ""),
        ("Tock", "Knack"),
    ]


def test_what_follows_a_list_is_no_part_of_its_last_option():
    text = f"Select one of the following:\n- Tick: {LANCE}\n- Tock: This unit can fly.\n{STEALTH}"
    assert effects(text) == "Lance in melee > unit [Tick]; Stealth > unit"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"COG units from your army have the following ability:\nWound Up: {LANCE}", "Lance in melee > friends (Cog)"),
        (
            f"Select one of the Chimes below. Its effects apply to all COG units from your army.\nTick\n{STEALTH}",
            "Stealth > friends (Cog) [Tick]",
        ),
        (
            "Friendly COG/SPRING models have WOUND UP.\nFriendly WOUND UP models have +1 T.",
            "+1 Toughness > friends (Cog/Spring)",
        ),
        (
            "Once per battle, you can ring the bell. If you do, the Long Hour is active for your "
            "army and:\n- COG units from your army have +1 T.",
            "+1 Toughness > friends (Cog) [Long Hour]",
        ),
    ],
)
def test_an_army_wide_rule_reaches_those_that_it_names(text, expected):
    assert effects(text, kind="detachment rule") == expected


def test_a_stratagem_takes_its_phase_from_when_and_its_units_from_target():
    text = (
        '<b>WHEN:</b> Your opponent&rsquo;s <a href="#x">Shooting phase</a>, just after an '
        "enemy unit has selected its targets.<br><br>"
        '<b>TARGET:</b> One <span class="kwb">COG</span> <span class="kwb">INFANTRY</span> unit from your army '
        "(excluding <span>WINDER</span> units) that is humming.<br><br>"
        "<b>EFFECT:</b> Until the end of the phase, each time an attack targets your "
        "unit, subtract 1 from the Wound roll."
    )
    assert (
        effects(text, "40k-10", "stratagem") == "-1 to be wounded at range > friends (Cog Infantry, non-Winder) [Knack]"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Timing: Your Hero Phase\nCasting Value: 9\nDeclare: Pick a friendly Cog Wizard to cast this spell, "
            'pick a friendly Spring unit within 5" of them to be the target, then make a casting roll of 2D6.\n'
            "Effect: Add 1 to save rolls for the target until the start of your next turn.\nKeywords: Spell",
            "+1 to save > friends (Spring) [Knack]",
        ),
        (
            "Timing: Any Combat Phase\nDeclare: Pick an enemy Monster to be the target.\nEffect: "
            "Roll a dice. On a 5+, for the rest of the battle:\n"
            "• Subtract 1 from wound rolls for the target's attacks.\n• Add 1 to hit rolls for "
            "this unit's attacks that target that enemy unit.",
            "-1 to wound > enemy (Monster) [Knack]; +1 to hit: Monster > unit [Knack]",
        ),
        (
            "Timing: Once Per Battle, Any Hero Phase\nEffect: This unit has Ward (2+) for the rest of the turn.",
            "Feel No Pain 2+ > unit [Knack]",
        ),
        ("Roll: Any triple\nEffect: This unit has Ward (2+).", "Feel No Pain 2+ > unit [Knack]"),
    ],
)
def test_timing_declare_and_effect(text, expected):
    assert effects(text, "aos-4") == expected


@pytest.mark.parametrize("name", ["Quiet Gears (Aura, Psychic)", "QUIET GEARS", "Quiet Gears [Aura]"])
def test_the_name_labels_the_switch_and_nothing_else(name):
    text = 'While a friendly unit is within 5" of this model, it has the Stealth ability.'
    (effect,) = read_ability("40k-10", "datasheet", name, text).effects
    assert (effect.rule, effect.switch) == ("Stealth", "Quiet Gears")


def test_a_trait_that_is_bought_or_picked_by_keyword_is_behind_a_switch():
    text = "Timing: Passive\nEffect: Add 1 to hit rolls for combat attacks made by friendly Tin units."
    for price, switch in (
        ("", ""),
        ("\nKeywords: Cog", "Oiled"),
        ("\nKeywords: Cog\nSpare Cog Points: 4", "Oiled"),
        ("\nSpare Cog Points: 4", "Oiled"),
        ("\nUnlock Condition: Wind it first.", "Oiled"),
    ):
        (effect,) = read_ability("aos-4", "battle trait", "Oiled", text + price).effects
        assert (effect.rule, effect.switch) == ("+1 to hit in melee", switch)


def test_a_stratagems_mortal_wounds_are_for_the_units_that_it_targets():
    text = (
        "WHEN: Your Shooting phase.\nTARGET: One KETTLE unit from your army.\nEFFECT: Select one enemy INFANTRY unit "
        'within 8" of your unit. Roll three D6: for each 5+, that enemy unit suffers 1 mortal wound.'
    )
    (effect,) = read_ability("40k-10", "stratagem", "Scald", text).effects
    assert (effect.only, effect.against) == ("Kettle", "Infantry")


def test_options_that_are_printed_beside_the_text_are_a_choice():
    text = "If this unit contains one or more Cogs, select one Gizmo ability (see left). It has that ability.\n"
    text += "Tin Skin: Add 1 to the Toughness characteristic of models in this unit\n"
    text += "Oil Can: Each time a model in this unit makes an attack, add 1 to the Hit roll."
    assert [(each.switch, each.choice) for each in read(text).effects] == [("Tin Skin", "Knack"), ("Oil Can", "Knack")]


def test_results_of_a_roll_exclude_each_other_unless_they_overlap():
    text = "At the start of the Fight phase, roll one D6: on a {}, until the end of the phase, add 1 to the Strength "
    text += "characteristic of this model's melee weapons; on a 6, until the end of the phase, add 1 to the Damage "
    text += "characteristic of this model's melee weapons."
    assert [each.choice for each in read(text.format("2-5")).effects] == ["Knack", "Knack"]
    assert [each.choice for each in read(text.format("2+")).effects] == ["", ""]


def test_a_weapon_is_named_before_its_target():
    text = "Each time this model makes an attack with a rivet cannon against a VEHICLE unit, add 1 to the Wound roll."
    assert effects(text) == "+1 to wound: Vehicle > self with Rivet cannon"


def test_an_option_of_a_table_is_switched_by_its_name_alone():
    text = "If this is chosen: Melee weapons equipped by models in this unit have the [LANCE] ability."
    assert effects(text, kind="army rule") == "Lance in melee > unit [Knack]"


def test_a_pick_within_an_option_has_its_own_options():
    reading = read(
        f"It can use one of the Chimes below.\n\nTick: {LANCE}\n\nTock: Select one of the following:\n"
        f"- {STEALTH}\n- This unit has the Feel No Pain 6+ ability."
    )
    _, first, second = reading.effects
    assert (first.switch, second.switch) == ("Tock: Stealth", "Tock: Feel No Pain 6+")
    assert first.choice == second.choice != ""


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (
            "Pick 1 of the following weapon abilities for this unit's melee weapons to have this battle:\n"
            "- Anti-Cog (+1 Rend)\n- Charge (+1 Damage)",
            ["Knack: Anti-Cog (+1 Rend)", "Knack: Charge (+1 Damage)"],
        ),
        (
            "Pick Tick or Tock, then apply the corresponding effect below:\n"
            "Tick: This unit has Ward (5+).\nTock: Add 1 to hit rolls for this unit's attacks.",
            ["Tick", "Tock"],
        ),
    ],
)
def test_options_in_age_of_sigmar(text, labels):
    assert [(each.switch, each.choice) for each in read(text, "aos-4").effects] == [(one, "Knack") for one in labels]


@pytest.mark.parametrize(
    ("both", "only"),
    [
        ("If it is a MOUNTED unit, this unit's weapons have the [LANCE] and [PRECISION] abilities instead.", "Mounted"),
        ("You can instead select the [LANCE] and [PRECISION] abilities to apply to those weapons.", ""),
    ],
)
def test_both_abilities_may_stand_in_for_a_pick_of_one(both, only):
    reading = read(f"Select either [LANCE] or [PRECISION]. This unit's weapons have the selected ability. {both}")
    assert [(each.rule, each.only, each.switch, each.choice) for each in reading.effects[2:]] == [
        (rule, only, "Knack", "") for rule in ("Lance", "Precision")
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "If this unit is Cavalry, it has Ward (4+). Otherwise, it has Ward (6+).",
            "Feel No Pain 4+ > unit (Cavalry); Feel No Pain 6+ > unit (non-Cavalry)",
        ),
        (
            "Declare: Pick a friendly Cog unit to be the target.\nEffect: If the target is a Hero, apply the "
            "following effect. Otherwise, roll a dice. On a 4+, apply the following effect:\n"
            "- The target has Ward (5+).",
            "Feel No Pain 5+ > friends (Cog) [Knack]",
        ),
    ],
)
def test_otherwise_after_a_keyword(text, expected):
    assert effects(text, "aos-4") == expected


def test_a_second_defence_does_not_take_the_first_ones_condition():
    assert (
        effects(
            "While this model is leading a unit, it has the Stealth ability. Each time an attack is allocated to this "
            "model, subtract 1 from the Damage characteristic of that attack."
        )
        == "Stealth > self if leading; -1 Damage taken > self"
    )


def test_a_high_roll_adds_to_mortal_wounds_behind_its_own_switch():
    text = (
        "Declare: Pick an enemy unit to be the target, then make a chanting roll of D6.\nEffect: Inflict D3 mortal "
        "damage on the target. In addition, if the chanting roll was 9+, subtract 1 from save rolls for the target."
    )
    assert effects(text, "aos-4") == "-1 to save > enemy [Knack: chanting roll of 9+]; d3 [Knack]"
