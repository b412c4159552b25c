"""Words that limit or end an effect, or share it out. None of them may leave a number wrongly on."""

import pytest

from tests.model.abilities.readings import effects, read

HIT = "Each time this model makes an attack, add 1 to the Hit roll"
STEALTH = "This unit has the Stealth ability"


@pytest.mark.parametrize(
    "text",
    [
        f"{STEALTH}. Each time it Remains Stationary, it loses this ability until your next turn.",
        f"{STEALTH}, but loses it if it shoots.",
        f"{STEALTH}. This ability is lost while this unit is Battle-shocked.",
        f"{STEALTH}. This ability can only be used once per battle.",
        f"{STEALTH}. It cannot be used while engaged.",
        f"{STEALTH}. Walkers are not affected by this ability.",
        f"This ability only applies while this unit is humming. {STEALTH}.",
        f"You can spend 1CP. {STEALTH} until the end of the phase.",
        "This unit can Advance and it has the Stealth ability in that turn.",
    ],
)
def test_a_limit_before_or_after_an_effect_is_a_switch(text):
    (effect,) = read(text).effects
    assert effect.rule == "Stealth"
    assert effect.switch


@pytest.mark.parametrize(
    "text",
    [
        f"{HIT} (ranged attacks only).",
        f"{HIT} (once per battle).",
        f"{HIT} (this does not apply to Pistols).",
        f"{HIT}. Melee attacks only.",
        "Select a second enemy unit to be a Grudge target.",
        "Pick an enemy unit to be the target. The target's melee weapons have the Companion ability.",
        "Each time an enemy unit retreats, roll a D6 instead of a D3 when determining the amount of mortal damage "
        "inflicted on that enemy unit.",
    ],
)
def test_what_no_effect_can_say_is_unread(text):
    reading = read(text)
    assert reading.status == "unread"
    assert all(effect.switch for effect in reading.effects)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{HIT} (if it charged this turn).", "+1 to hit > self if charged"),
        (f"{HIT} (while it is Battle-shocked).", "+1 to hit > self [Battle-shocked]"),
        (
            "While this unit is Battle-shocked, it has +1 OC. It also has +1 T.",
            "+1 Toughness > unit [Battle-shocked]",
        ),
        (
            "Add 1 to the Strength characteristic of this model's melee weapons and this unit's ranged weapons.",
            "+1 Strength in melee > self; +1 Strength at range > unit",
        ),
        (
            "This model's melee weapons and this unit's ranged weapons have the [LETHAL HITS] ability.",
            "Lethal Hits in melee > self; Lethal Hits at range > unit",
        ),
        (
            "While a Winder model is leading this unit, add 1 to the Toughness characteristic of models in that unit.",
            "+1 Toughness > unit if led, by Winder",
        ),
        (
            "Each time a ranged attack targets a Cog unit from your army, the target has the Benefit of Cover.",
            "Cover at range > friends (Cog)",
        ),
        (
            "Each time this model makes an attack that targets a Psyker Character unit, add 1 to the Hit roll.",
            "+1 to hit: Psyker, Character > self",
        ),
        (
            "Each time this model makes a melee attack, add 1 to the Damage characteristic of that attack. If that "
            "attack targets a Walker unit, add 3 to the Damage characteristic of that attack instead.",
            "+1 Damage in melee > self; +2 Damage: Walker in melee > self",
        ),
        (
            "Melee weapons equipped by the bearer (excluding Extra Attacks weapons) have the [LANCE] ability.",
            "Lance in melee > self with non-Extra Attacks",
        ),
    ],
)
def test_each_clause_reaches_only_what_it_names(text, expected):
    assert effects(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Declare: Pick up to 1 friendly Cog unit and up to 1 friendly Tin unit to be the targets.\nEffect: Add 1 "
            "to the Rend characteristic of the target Cog unit's melee weapons "
            "and the target Tin unit's ranged weapons.",
            "+1 AP in melee > friends (Cog) [Knack]; +1 AP at range > friends (Tin) [Knack]",
        ),
        (
            "Timing: Your Hero Phase\nEffect: For the rest of the turn, this unit has Ward (6+).",
            "Feel No Pain 6+ > unit [Knack]",
        ),
        (
            "Timing: Your Hero Phase\nEffect: Until the start of your next turn, this unit has Ward (6+).",
            "Feel No Pain 6+ > unit",
        ),
        (
            "This unit has Ward (4+) against mortal damage inflicted by Spell abilities and Prayer abilities.",
            "Feel No Pain 4+ against mortal wounds > unit [Knack: against magic]",
        ),
        (
            "Pick an enemy unit to be the target. The target's combat attacks cannot score critical hits.",
            "No critical hits taken in melee > friends [Knack]",
        ),
        (
            "Apply the effect below that corresponds with the number of cogs it has:\n1 This unit has Ward (6+).",
            "Feel No Pain 6+ > unit [Knack]",
        ),
        (
            "Each time this unit uses the 'Shove' command, inflict an additional D3 mortal damage on the target.",
            "d3 [Knack]",
        ),
    ],
)
def test_limits_in_age_of_sigmar(text, expected):
    assert effects(text, "aos-4") == expected


def test_a_pick_within_an_option_excludes_the_other_options():
    text = (
        "Select one of the following:\n"
        "- Tick: Select either [LANCE] or [PRECISION]. This unit's weapons have the selected ability.\n"
        f"- Tock: Select one of the following:\n-- This unit has +1 T.\n-- {STEALTH}.\n"
        "- Tack: This unit has 4+ InSv."
    )
    labels = ["Tick: Lance", "Tick: Precision", "Tock: +1 Toughness", "Tock: Stealth", "Tack"]
    assert [(effect.switch, effect.choice) for effect in read(text).effects] == [(label, "Knack") for label in labels]
