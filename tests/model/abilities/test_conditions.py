"""Who gets an effect, and when."""

import pytest

from tests.model.abilities.readings import effects, read

HIT = "add 1 to the Hit roll."


@pytest.mark.parametrize(
    ("attacker", "expected"),
    [
        ("this model", "self"),
        ("the bearer", "self"),
        ("a model in this unit", "unit"),
        ("a model in the bearer's unit", "unit"),
        ("a unit with this ability", "unit"),
        ("a COG model in this unit", "unit (Cog)"),
        ("a model in this unit (excluding CHARACTERS)", "unit (non-Character)"),
        ("a friendly ^^**Clockwork Infantry**^^ model", "friends (Clockwork Infantry)"),
        ("a COG, SPRING or HAND OF THE DIAL unit from your army", "friends (Cog/Spring/Hand of the Dial)"),
        ("a Cog model from your army (excluding Walker and Epic Hero models)", "friends (Cog, non-Walker/Epic Hero)"),
        ("a friendly non-Hero Order of Keys unit", "friends (non-Hero, Order of Keys)"),
    ],
)
def test_who_attacks(attacker, expected):
    assert effects(f"Each time {attacker} makes an attack, {HIT}") == f"+1 to hit > {expected}"


@pytest.mark.parametrize(("noun", "of_units"), [("unit", True), ("model", False)])
def test_a_keyword_is_asked_of_the_unit_or_of_the_model_as_the_text_says(noun, of_units):
    (effect,) = read(f"Each time a WALKER {noun} from your army makes an attack, {HIT}").effects
    assert effect.only_units == of_units


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ("a melee attack", " in melee > self"),
        ("an attack with a ranged weapon", " at range > self"),
        ("a Psychic Attack", " > self with Psychic"),
        ("an attack with a Pistol or Torrent weapon", " > self with Pistol | Torrent"),
        ('an attack with its cog flinger that targets a unit within 8"', " > self with Cog flinger if within 8"),
        ("an attack that targets a WALKER or MOUNTED unit", ": Walker/Mounted > self"),
        ("an attack that targets a unit that cannot FLY", ": non-Fly > self"),
        ("an attack that targets a unit (excluding MONSTERS)", ": non-Monster > self"),
        ("an attack that targets a unit within half range", " > self if half range"),
        ("an attack that targets a unit that is at its Starting Strength", " > self if target full strength"),
        ("an attack that targets a unit containing 6 or more models", " > self if target has 6 models"),
        ("an attack that targets the closest eligible target", " > self [Closest target]"),
        ("an attack that targets a Battle-shocked unit", " > self [Target Battle-shocked]"),
        ("an attack that targets a Rattled unit", " > self [Rattled]"),
        ("an attack that targets your Overdue target", " > self [Overdue]"),
        ("an attack that targets a unit that owes you money", " > self [Knack: target owes you money]"),
    ],
)
def test_which_attacks(attack, expected):
    assert effects(f"Each time this model makes {attack}, {HIT}") == f"+1 to hit{expected}"


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("this unit made a Charge move this turn", "if charged"),
        ("this unit Remained Stationary this turn", "if stationary"),
        ("this unit is Below Half-strength", "if below half"),
        ("this model has 1-3 wounds remaining", "if wounds left 3"),
        ("a WINDER model is leading this unit", "if led, by Winder"),
        ("the target is not Below Half-strength", "if target not below half"),
        (
            "this unit is below its Starting Strength and the target is Below Half-strength",
            "if below strength, target below half",
        ),
        ("this unit is within range of an objective marker", "[On an objective]"),
        ("the target is an enemy unit within range of an objective marker", "[Target on an objective]"),
        ("the Long Hour is active for your army", "[Long Hour]"),
        ("this unit is within your army's Great Dial", "[In Great Dial]"),
        ("this unit made a Charge move this turn and is humming", "if charged [Knack: humming]"),
        ("this unit made a Charge move this turn or is humming", "[Knack: made a Charge move this turn or is humming]"),
        ("it is raining", "[Knack: raining]"),
        ("this unit made a Charge move this turn, or if it is Battle-shocked", "[Knack]"),
    ],
)
@pytest.mark.parametrize("order", ["{frame}, if {condition}, {hit}.", "{frame}, {hit} if {condition}."])
def test_a_condition_counts_before_or_after_its_grant(order, condition, expected):
    text = order.format(frame="Each time a model in this unit makes an attack", condition=condition, hit=HIT[:-1])
    assert effects(text) == f"+1 to hit > unit {expected}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "While this model is leading a unit, models in that unit have the Stealth ability.",
            "Stealth > unit if leading",
        ),
        (
            "While this model is leading a COG unit, that unit has the Stealth ability.",
            "Stealth > unit (Cog) if leading",
        ),
        (
            'While a friendly COG unit is within 5" of this model, that unit has the Stealth ability.',
            "Stealth > friends (Cog) [Knack]",
        ),
        (
            'While a friendly COG unit is within 5" of this model, this model has the Stealth ability.',
            "Stealth > self [Knack]",
        ),
        ("Unless this unit made a Charge move this turn, it has the Stealth ability.", "Stealth > unit [Knack]"),
        (
            "During the fourth and fifth battle rounds, this unit has the Stealth ability.",
            "Stealth > unit [Battle round 4 or later]",
        ),
        (
            'While an enemy WALKER unit is within 5" of this model, each time a model in that unit '
            "makes an attack, subtract 1 from the Hit roll.",
            "-1 to hit > enemy (Walker) [Knack]",
        ),
        (
            f'Each time a friendly COG model makes an attack that targets an enemy unit within 5" of this model, {HIT}',
            "+1 to hit > friends (Cog) [Knack]",
        ),
        (
            "Once per battle, at the start of the Fight phase, this model can use this ability. If it does, until "
            "the end of the phase, its weapons have the [LANCE] ability.",
            "Lance in melee > self [Knack]",
        ),
        (
            f"In your Shooting phase, select one enemy WALKER unit. Until the end of the turn, each time a "
            f"friendly COG model makes an attack that targets that unit, {HIT}",
            "+1 to hit: Walker > friends (Cog) [Knack]",
        ),
        (
            "After this unit has shot, select one enemy unit. Until your next turn, that unit is "
            "dizzy. While a unit is dizzy, it has -1 to hit rolls.",
            "-1 to hit > enemy [Knack]",
        ),
        (
            "In your Command phase, select one enemy unit. Until the end of the turn, that "
            "unit cannot have the Benefit of Cover.",
            "Ignores Cover > friends [Knack]",
        ),
        (
            f"Each time this model makes an attack that targets a WALKER unit, {HIT} Each time this model makes "
            f"an attack that targets any other unit, add 1 to the Wound roll.",
            "+1 to hit: Walker > self; +1 to wound: non-Walker > self",
        ),
        (
            f"Each time this model makes an attack, {HIT[:-1]} if it is below its Starting Strength, and add 1 "
            f"to the Wound roll, as well, if it is Below Half-strength.",
            "+1 to hit > self if below strength; +1 to wound > self if below half",
        ),
        (
            "If this model is equipped with 2 brass pincers, those weapons have the [LANCE] ability.",
            "Lance > self with Brass pincer if carrying 2 Brass pincer",
        ),
        (
            "If this model is equipped with two melee weapons in addition to its stubby legs, "
            "those weapons have the [LANCE] ability.",
            "Lance in melee > self with non-Stubby legs if carrying 2 melee, non-Stubby legs",
        ),
        (
            "If this model is equipped with 2 Tick pincer weapons, add 1 to the Damage "
            "characteristic of those Tick pincer weapons.",
            "+1 Damage > self with Tick pincer if carrying 2 Tick pincer",
        ),
        (
            "While the wind blows:\nThis unit has Stealth\nThis unit has +1 T.",
            "Stealth > unit [Knack: wind blows]; +1 Toughness > unit [Knack: wind blows]",
        ),
        ("In a turn in which it Advanced, this unit has Stealth.", "Stealth > unit [Knack: in which it Advanced]"),
        ("This unit has Stealth, but only in a turn in which it made a Normal move.", "Stealth > unit [Knack]"),
        (f"Each time this model makes an attack, unless the target is a WALKER, {HIT}", "+1 to hit: non-Walker > self"),
        ("This model's weapons have the [LANCE] ability when targeting COG units.", "Lance: Cog > self"),
        (
            "If this unit has the WALKER keyword or is humming, it has +1 T.",
            "+1 Toughness > unit (Walker); +1 Toughness > unit (non-Walker) [Knack: humming]",
        ),
        (
            "Each time you target this unit with the Fire Overwatch Stratagem, hits are "
            "scored on unmodified Hit rolls of 3+.",
            "Overwatch hits on 3+ > unit",
        ),
    ],
)
def test_clauses_combine(text, expected):
    assert effects(text) == expected


def test_other_models_leave_out_the_bearer():
    (effect,) = read("While this model is leading a unit, other CHARACTER models in that unit have +1 T.").effects
    assert (effect.to, effect.only, effect.others, effect.switch) == ("unit", "Character", True, "")


def test_an_aura_that_names_its_own_unit_always_holds_for_that():
    text = 'Add 1 to save rolls for this unit and friendly Cog units while they are wholly within 9" of this unit.'
    assert effects(text, "aos-4") == "+1 to save > unit; +1 to save > friends (Cog) [Knack]"


def test_a_second_kind_of_attack_is_not_lost_in_a_condition():
    text = "Each time this model makes a ranged attack that targets a hidden target or makes a melee attack, "
    assert read(text + "re-roll a Hit roll of 1.").status == "unread"
