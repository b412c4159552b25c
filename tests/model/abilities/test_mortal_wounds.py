"""Mortal wounds outside the attack sequence have their exact distribution."""

from fractions import Fraction

import pytest

from desktop_app import evaluate_dice
from tests.model.abilities.readings import effects, read

PICK = 'Select one enemy unit within 5" of this model and '
DECLARE = "Timing: End of Any Turn\nDeclare: Pick an enemy unit to be the target.\nEffect: "


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        (f"{PICK}roll one D6: on a 5+, that unit suffers D3 mortal wounds.", {0: 6, 1: 1, 2: 1, 3: 1}),
        (f"{PICK}roll two D6: for each 4+, that unit suffers 2 mortal wounds.", {0: 1, 2: 2, 4: 1}),
        (
            f"{PICK}roll two D6: for each 4+, that unit suffers D3 mortal wounds.",
            {0: 9, 1: 6, 2: 7, 3: 8, 4: 3, 5: 2, 6: 1},
        ),
        (f"{PICK}roll 2D6: on a 11+, that unit suffers 4 mortal wounds.", {0: 11, 4: 1}),
        (
            f"{PICK}roll one D6: on a 1, this unit suffers 1 mortal wound; on a 2-5, that enemy unit suffers 1 "
            f"mortal wound; on a 6, that enemy unit suffers D3+1 mortal wounds.",
            {0: 3, 1: 12, 2: 1, 3: 1, 4: 1},
        ),
        (
            f"{PICK}roll three D6: for each 4+, that unit suffers 1 mortal wound (to a maximum of 2 mortal wounds).",
            {0: 1, 1: 3, 2: 4},
        ),
        (
            f"{DECLARE}Roll a D3. On a 2+, inflict an amount of mortal damage on the target equal to the roll.",
            {0: 1, 2: 1, 3: 1},
        ),
        (
            f"{DECLARE}Roll a dice. On a 4+, roll 2 dice. For each 4+, inflict 1 mortal damage on the target.",
            {0: 5, 1: 2, 2: 1},
        ),
        (
            f"{DECLARE}Roll a dice. On a 4+:\n• Heal (1) this unit.\n• Inflict 2 mortal damage on the target.",
            {0: 1, 2: 1},
        ),
        (f"{DECLARE}Inflict D3 mortal damage on the target.", {1: 1, 2: 1, 3: 1}),
        (f"{DECLARE}Roll 2D6. On a 4+, inflict 2 mortal damage on the target.", {0: 1, 2: 11}),
        (f"{DECLARE}Inflict 1 mortal damage on the target. Then, inflict 2 mortal damage on it.", {3: 1}),
        (f"{DECLARE}Inflict 2 mortal damage on the target. Inflict 1 mortal damage on each other enemy unit.", {2: 1}),
    ],
)
def test_the_distribution(text, ways):
    reading = read(text, "aos-4" if text.startswith("Timing") else "40k-10")
    (effect,) = reading.effects
    assert (reading.status, effect.switch) == ("read", "Knack")
    total = sum(ways.values())
    assert evaluate_dice(effect.mortal).pmf == {wounds: Fraction(many, total) for wounds, many in ways.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Each time this unit ends a Charge move, select one enemy WALKER unit and roll one D6 for each model "
            "in this unit: for each 3+, that enemy unit suffers 1 mortal wound.",
            "1d6cs>=3 per model melee (Walker) [Knack]",
        ),
        (
            "In your Shooting phase, select one enemy unit and roll one D6 for each model in that "
            "unit: for each 6, that unit suffers 1 mortal wound.",
            "1d6cs>=6 per target model shooting [Knack]",
        ),
        (
            f"{PICK}roll one D6, adding 2 to the result if that unit is a WALKER: on a "
            f"5+, that unit suffers 1 mortal wound.",
            "(d6>=5) (non-Walker) [Knack]; (d6>=3) (Walker) [Knack]",
        ),
    ],
)
def test_whose_models_which_phase_and_against_whom(text, expected):
    assert effects(text) == expected


def test_a_roll_that_may_be_changed_gives_two_effects_that_exclude_each_other():
    text = (
        f"{DECLARE}Inflict D3 mortal damage on the target. If it is raining, inflict D6 "
        f"mortal damage on the target instead."
    )
    assert [(effect.mortal, effect.choice) for effect in read(text, "aos-4").effects] == [
        ("d3", "Knack"),
        ("d6", "Knack"),
    ]
