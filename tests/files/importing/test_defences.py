import pytest

from desktop_app.files.importing.assembly.defences import read_defences


@pytest.mark.parametrize(
    ("text", "phrases", "complete"),
    [
        ("The bearer has a 4+ invulnerable save", ["Invulnerable 4+"], True),
        ("Models in this unit have an invulnerable save of 5+.", ["Invulnerable 5+"], True),
        ("This unit has Ward (5+).", ["Ward 5+"], True),
        ("Models in the bearer\u2019s unit have a 5+ invulnerable save.", ["Invulnerable 5+"], True),
        ("Models in the bearer's unit have the Feel No Pain 6+ ability.", ["Feel No Pain 6+"], True),
        ("TIN model only. The bearer has the Stealth and Rattle abilities.", ["Stealth"], False),
        ("The bearer has a 6+ invulnerable save. It also whistles.", ["Invulnerable 6+"], False),
        (
            "This model has the Feel No Pain 4+ ability against Psychic Attacks and mortal wounds.",
            ["Feel No Pain 4+ against psychic attacks", "Feel No Pain 4+ against mortal wounds"],
            True,
        ),
        (
            "The bearer has a 5+ invulnerable save against ranged attacks, and the Feel No Pain 6+ ability.",
            ["Invulnerable 5+ at range", "Feel No Pain 6+"],
            True,
        ),
    ],
)
def test_a_plain_statement_is_read(text, phrases, complete):
    reading = read_defences("Plating", text)
    assert ([grant.phrase for grant in reading.grants], reading.complete) == (phrases, complete)


@pytest.mark.parametrize(
    "text",
    [
        "While this model is leading a unit, models in that unit have the Feel No Pain 5+ ability.",
        "Once per battle, it may wind itself up. This model has a 2+ invulnerable save.",
        "This model has a 2+ invulnerable save until the end of the phase.",
        "This unit has Ward (5+) if it charged.",
        "Models in the bearer's unit have a 4+ invulnerable save in the Fight phase.",
        "This unit has Ward (5+) against wasps.",
        "The bearer has a 4+ invulnerable save against psychic attacks.",
        "The bearer has a 3+ invulnerable save. When it rains, it loses that save.",
        "Friendly Tin units have the Stealth ability.",
        "Character models in this unit have the Feel No Pain 4+ ability.",
    ],
)
def test_a_condition_is_never_guessed_away(text):
    assert read_defences("Plating", text) == ((), False)


def test_a_roll_may_be_the_whole_text():
    assert [grant.phrase for grant in read_defences("Feel No Pain", "5+").grants] == ["Feel No Pain 5+"]
    assert read_defences("Deadly Rattle", "5+") == ((), False)
