"""What is idle, what stays unread, and that no text breaks the reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app import evaluate_dice
from desktop_app.model.abilities.reader import LONGEST_TEXT
from desktop_app.model.rules.phrases import parse_rule
from tests.model.abilities.readings import effects, read

ATTACKS = "Each time this model makes an attack, "


@pytest.mark.parametrize(
    "text",
    [
        "",
        'Add 2" to the Move characteristic of this model, and you can re-roll Charge rolls made for it.',
        "While this unit is below its Starting Strength, add 1 to its Objective Control characteristic.",
        "In your Command phase, this model regains D3 lost wounds.",
        "Ranged weapons equipped by this model have the [ASSAULT] and [HAZARDOUS] abilities.",
        "At the end of the turn, this unit suffers D3 mortal wounds.",
        'When this model is destroyed, roll one D6: on a 5+, each unit within 4" suffers 2 mortal wounds.',
        "Select one enemy unit hit by this model. That unit must take a Battle-shock test.",
        "This ability always takes the form Feel No Pain X+. Roll one D6 for each wound.",
        "If every model in a unit has this ability, subtract 1 from the Hit roll of ranged attacks against it.",
        "Each time an attack is made with a [LANCE] weapon, add 1 to the Wound roll.",
        "This model can be attached to the following units:\n- Stealth Cogs",
    ],
)
def test_idle(text):
    reading = read(text)
    assert (reading.status, reading.effects) == ("idle", ())


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        (
            "Once per battle, after making a Hit roll for this model, you can change that roll to a 6.",
            "change that roll",
        ),
        ("After this unit has shot, it can shoot again.", "shoot again"),
        ("This unit's weapons have [SUSTAINED HITS 0].", "SUSTAINED"),
        ("This unit's weapons have Crit (Mortal).", "Crit"),
        ("Ignore the first damage point allocated to this unit in each turn.", "first damage point"),
        ("Weapon abilities for attacks that target this unit have no effect.", "no effect"),
        ("Roll 4 dice. For each 5+, add 1 to the Damage characteristic of this unit's weapons.", "add 1"),
        ("This unit has a 4+ invulnerable save, except against Psychic Attacks.", "invulnerable"),
        ("Double the Attacks characteristic of this model's melee weapons.", "Double"),
        ("Add 1 to the Attacks characteristic of this model's weapons for each wound it has lost.", "Add 1"),
        (f"{ATTACKS}every successful Hit roll scores a Critical Hit.", "every successful"),
        (f"{ATTACKS}you cannot re-roll the Hit roll.", "cannot re-roll"),
        (f"{ATTACKS}on a Critical Wound, that attack has the [PRECISION] ability.", "[PRECISION]"),
        (f"{ATTACKS}re-roll a Wound roll of 1. If it is raining, add 1 to the Hit roll instead.", "add 1 to the Hit"),
        (f"{ATTACKS}that attack has the [WHISTLING] ability.", "WHISTLING"),
        (
            "Each time an attack with a Damage characteristic of 1 targets this unit, subtract 1 from the Hit roll.",
            "subtract 1",
        ),
        ("This model has a 4+ invulnerable save against Psychic Attacks.", "invulnerable"),
        ("This model has a 4+ invulnerable save (excluding against Psychic Attacks).", "invulnerable"),
        (
            "Each time a melee attack is allocated to this model, roll one D6: on a 4+, the "
            "attacking unit suffers 1 mortal wound.",
            "suffers",
        ),
        (
            "Select one enemy unit and roll one D6 for each wound it has lost: for each 4+, it suffers 1 mortal wound.",
            "suffers",
        ),
        (
            "Select one enemy unit and roll one D6. If the result is less than its "
            "Leadership, it suffers 3 mortal wounds.",
            "suffers",
        ),
        ("While it rains this model has the Feel No Pain 4+ ability.", "Feel No Pain"),
    ],
)
def test_unread_names_the_clause_that_was_left_over(text, clause):
    reading = read(text)
    assert reading.status == "unread"
    assert clause in reading.unread
    assert all(effect.switch for effect in reading.effects)


def test_what_could_be_read_of_an_unread_text_is_offered_behind_a_switch():
    reading = read("This model has the Stealth ability. After it has shot, it can shoot again.")
    assert [(effect.rule, effect.switch) for effect in reading.effects] == [("Stealth", "Knack")]


@pytest.mark.parametrize(
    "text",
    [
        "Each time a ^^**cog**^^ model from\xa0your army makes an attack, re‑roll a **Hit roll** of 1",
        "<p>Each time a <span>COG</span> model from your\narmy makes an attack, reroll a Hit roll of 1.</p>",
        "Each time a Cog model from your army makes an attack , re-roll a hit roll of "
        "1.\r\n\r\nDesigner’s Note: *Add 1 to the Hit roll.*",
    ],
)
def test_markup_and_slips_change_nothing(text):
    assert effects(text) == "Re-roll hits of 1 > friends (Cog)"


@pytest.mark.parametrize(("filler", "status"), [("Add 1 to the Hit roll. ", "unread"), ("It can fly. ", "idle")])
def test_an_overlong_text_is_unread_if_it_may_matter(filler, status):
    assert read(filler * LONGEST_TEXT).status == status


@pytest.mark.parametrize(
    "filler",
    [
        "(",
        "[",
        "<",
        "*",
        "^^",
        " ",
        "A ",
        "A, ",
        "a model in ",
        "attacks made with ",
        "if ",
        'a unit within 1" of ',
        "- x:\n",
        "this model has +1 T, ",
    ],
)
def test_a_text_that_repeats_itself_to_the_limit_is_read_to_its_end(filler):
    text = f"Each time {filler * (LONGEST_TEXT // len(filler) - 100)} add 1 to the Hit roll"
    assert read(text).status in ("read", "unread")


CLAUSES = [
    "Each time",
    "this model",
    "this unit",
    "that unit",
    "the target",
    "a friendly COG unit",
    "an enemy unit",
    "makes an attack",
    "that targets",
    'within 6"',
    "of",
    "if",
    "while",
    "is leading a unit",
    ",",
    ".",
    ":",
    ";",
    "and",
    "or",
    "instead",
    "(",
    ")",
    "\n- ",
    "\n",
    "add 1 to the Hit roll",
    "subtract 0 from",
    "add 99 to",
    "the Damage characteristic",
    "re-roll a Wound roll of 1",
    "has",
    "have",
    "[LANCE]",
    "[SUSTAINED HITS 0]",
    "[ANTI-X 2+]",
    "a 4+ invulnerable save",
    "Ward (5+)",
    "roll one D6",
    "roll 99 dice",
    "for each 4+",
    "on a 2-3",
    "on a 0",
    "suffers D3 mortal wounds",
    "inflict 9D6+9 mortal damage on",
    "select one",
    "of the following",
    "Effect:",
    "Timing:",
    "TARGET:",
    "Or:",
    "its melee weapons",
    "non-",
    "(excluding",
    "made with",
    "for each model in",
    "adding 9 to the result",
    "is equipped with 2",
    "+1 S",
    "until the end of the phase",
    "once per battle",
    "to 0",
    "change",
]


@settings(max_examples=600, deadline=None)
@given(
    st.lists(st.sampled_from(CLAUSES) | st.text(max_size=4), max_size=30),
    st.sampled_from(["40k-10", "40k-11", "aos-4"]),
    st.sampled_from(["datasheet", "detachment rule", "stratagem"]),
)
def test_any_jumble_of_clauses_gives_a_sound_reading(words, game, kind):
    reading = read(" ".join(words), game, kind)
    assert bool(reading.unread) == (reading.status == "unread")
    assert bool(reading.effects) == (reading.status == "read") or reading.status == "unread"
    for effect in reading.effects:
        assert bool(effect.rule) != bool(effect.mortal)
        assert effect.switch or (effect.rule and reading.status == "read" and kind != "stratagem")
        if effect.rule:
            assert parse_rule(effect.rule)
        else:
            assert min(evaluate_dice(effect.mortal).pmf) >= 0


@pytest.mark.parametrize(
    "text",
    [
        "The target's weapons cannot be affected by weapon abilities.",
        "Weapon abilities for attacks that target this unit and that are made by enemy units have no effect.",
        "This unit's weapons have Anti-X (+1 Rend), where X is one of the following keywords: Cog or Walker.",
        "Add 1 to this unit's Save characteristic.",
        "This unit can use up to 3 Fight abilities this phase.",
        "If that weapon has a Rend characteristic of 0, it is improved to 1.",
        "Each time you roll to determine the number of attacks made by this unit, you can re-roll the result.",
        "If this unit charged, add 1 to the Rend characteristic of its weapons (this effect is cumulative).",
    ],
)
def test_a_change_with_no_phrase_is_not_dropped(text):
    assert read(text, "aos-4").status == "unread"


@pytest.mark.parametrize(
    "text",
    [
        "Chaque fois que cette figurine fait une attaque, relancez un jet de touche de 1.",
        "Addiere 1 zu den Trefferwürfen dieser Einheit, wenn sie angreift.",
        "Cada vez que esta miniatura realice un ataque, suma 1 a la tirada para impactar.",
        "Перебросьте броски на попадание.",
        "このユニットのヒットロールに+1する。",
    ],
)
def test_another_language_is_unread(text):
    reading = read(text)
    assert (reading.status, reading.effects, reading.unread) == ("unread", (), "The text is not in English.")


@pytest.mark.parametrize("text", ["", "Deep Strike", "Cog Squad, Brass Baron, Winder, Grand Orrery", "Déjà vu"])
def test_names_are_in_no_language(text):
    assert read(text).status == "idle"
