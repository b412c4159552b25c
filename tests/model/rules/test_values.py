"""Characteristics as people type them."""

from dataclasses import fields

import pytest

from desktop_app.model.army import units as army
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.values import FIELD_PARSERS, Roll


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("attacks", "3", Roll(3)),
        ("attacks", "3.0", Roll(3)),
        ("attacks", "\ufeff d6\u00a0+ 1", Roll(1, 1, 6)),
        ("attacks", "2D3+3", Roll(3, 2, 3)),
        ("attacks", "3+D3", Roll(3, 1, 3)),
        ("damage", "D6\u22121", Roll(-1, 1, 6)),
        ("damage", "", Roll(1)),
        ("damage", "0", Roll(0)),
        ("skill", "3", 3),
        ("skill", "3+", 3),
        ("skill", "n/A", None),
        ("strength", "", None),
        ("mortal", "1+", 1),
        ("ap", "\u20132", 2),
        ("ap", "2", 2),
        ("ap", "-", 0),
        ("save", "7+", 7),
        ("save", "-", 7),
        ("invulnerable", "4++", 4),
        ("range", "24\u201d", 24),
        ("range", "Melee", None),
        ("wounds", "", None),
        ("toughness", "12", 12),
    ],
)
def test_reads(field, text, value):
    assert FIELD_PARSERS[field](text) == value


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("attacks", "", "needs a number or dice"),
        ("attacks", "0", "at least 1"),
        ("attacks", "2.5", "not a number or dice"),
        ("attacks", "D", "not a number or dice"),
        ("attacks", "nan", "not a number or dice"),
        ("attacks", "1e9", "limit is 5,000"),
        ("attacks", "1e999", "limit is 5,000"),
        ("attacks", "999D999", "limit is dice of 2 to 100 sides"),
        ("attacks", "9" * 10_000, "limit is 200 characters"),
        ("damage", "D3-2", "at least 0"),
        ("damage", "0D6", "limit is 1 to 1,000 dice"),
        ("skill", "1+", "2\\+ to 6\\+"),
        ("skill", "7", "2\\+ to 6\\+"),
        ("save", "8", "or 7 for none"),
        ("wounds", "0", "at least 1"),
        ("wounds", "D6", "not a whole number"),
        ("range", "far", "inches"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses(field, text, reason):
    with pytest.raises(InputError, match=reason):
        FIELD_PARSERS[field](text)


@pytest.mark.parametrize(("text", "mean"), [("4", 4), ("D6", 3.5), ("2D3+3", 7), ("D6-1", 2.5)])
def test_a_roll_prints_as_it_is_written(text, mean):
    roll = FIELD_PARSERS["damage"](text)
    assert (str(roll), roll.mean) == (text, mean)


def test_every_field_of_every_game_has_a_parser():
    editable = {field.name for kind in (army.Weapon, army.Model) for field in fields(kind)}
    for game in GAMES.values():
        assert {*game.weapon_fields, *game.model_fields} <= set(FIELD_PARSERS) <= editable
