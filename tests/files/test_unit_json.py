import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.files.unit_json import unit_from_json, unit_to_json
from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.units import Ability, Allowance, Carrier, Model, Size, Swap, Unit, Weapon
from desktop_app.model.basics.errors import InputError

TEXTS = st.text(max_size=6) | st.sampled_from(["3", "-2", "03", "-0", " 3", "3.0", "*", "a, b", "٣", "9" * 40])
BY_TYPE = {
    str: TEXTS,
    int: st.integers(0, 1000),
    bool: st.booleans(),
    float | None: st.none() | st.floats(-1e6, 1e6),
    tuple[str, ...]: st.lists(TEXTS, max_size=2).map(tuple),
}


def every_field(kind, **given):
    """Fails on a field of a new type, and sets all others, so that none can be added and not be saved."""
    return st.builds(
        kind,
        **{field.name: given[field.name] if field.name in given else BY_TYPE[field.type] for field in fields(kind)},
    )


def some(items):
    return st.lists(items, max_size=2).map(tuple)


LIMITS = some(every_field(Allowance))
SWAPS = some(every_field(Swap, each=st.integers(1, 9), most=LIMITS, most_in_slot=LIMITS))
WEAPONS = every_field(
    Weapon, swaps=SWAPS, type=st.sampled_from(["ranged", "melee"]), carriers=some(every_field(Carrier))
)
EFFECTS = st.one_of(
    every_field(Effect, phase=st.sampled_from(["", "melee"]), to=st.sampled_from(["self", "unit", "enemy"]), **what)
    for what in ({"rule": TEXTS.filter(bool), "mortal": st.just("")}, {"rule": st.just(""), "mortal": st.just("d3")})
)
READINGS = every_field(Reading, status=st.sampled_from(["idle", "read", "unread"]), effects=some(EFFECTS))
ABILITIES = every_field(Ability, reading=st.none() | READINGS, carriers=some(every_field(Carrier)))
UNITS = every_field(
    Unit,
    sizes=some(every_field(Size)),
    models=some(every_field(Model)),
    weapons=some(WEAPONS),
    abilities=some(ABILITIES),
)


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(UNITS, st.sampled_from(["", "aos-4"]))
def test_any_unit_survives_writing_and_reading(unit, game):
    assert unit_from_json(json.loads(json.dumps(unit_to_json(unit, game)))) == unit


def test_what_is_written():
    unit = Unit("Wardens", 90.0, models=(Model(wounds="2"),), weapons=(Weapon(attacks="D6", ap="-1", skill="3+"),))
    assert json.dumps(unit_to_json(unit)) == (
        '{"name": "Wardens", "points": 90, "models": [{"count": 1, "wounds": 2}], '
        '"weapons": [{"type": "ranged", "count": 1, "attacks": "D6", "skill": "3+", "ap": -1}]}'
    )
    assert unit_to_json(unit, "aos-4")["weapons"][0]["rend"] == -1


def test_values_are_read_as_people_type_them():
    typed = {
        "Points": "1,200 pts",
        "KEYWORDS": "Infantry, Fly",
        "Wounds Lost": 2.0,
        "leads": None,
        "models": {"name": "Scout", "Count": " 4 "},
        "weapons": [{"Type": "MELEE", "Rend": 1, "attacks": 3.0, "enabled": "No", "carriers": [{"model": "scout"}]}],
    }
    weapon = Weapon(type="melee", count=4, attacks="3", ap="1", enabled=False, carriers=(Carrier(0, 4),))
    assert unit_from_json(typed) == Unit(
        "", 1200, ("Infantry", "Fly"), (), (Model("Scout", 4),), (weapon,), wounds_lost=2
    )


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"weapons": [{}, {"name": "Pike", "strenght": 4}]}, 'weapon 2 "Pike": Unknown field "strenght".*"strength"'),
        ({"zzz": 1}, 'Unknown field "zzz". The fields here are name, '),
        ({"name": "a", "Name": "b"}, "given twice"),
        ({"models": [{"count": 2.5}]}, "model 1: count: Expected a whole number"),
        ({"models": [{"count": -1}]}, "0 or more"),
        ({"models": [{"count": True}]}, "found true"),
        ({"models": [{"count": 1e9}]}, "limit of 1,000,000"),
        ({"models": [{"count": 10**400}]}, "limit"),
        ({"models": [{"save": ["3+"]}]}, "save: Expected text or a number, but found a list"),
        ({"models": 5}, "models: Expected a list"),
        ({"models": ["Scout"]}, "model 1: Expected an object"),
        ({"points": float("nan")}, "not a number"),
        ({"weapons": [{"type": "range"}]}, 'Did you mean "ranged"'),
        ({"weapons": [{"ap": -1, "rend": 2}]}, "differ"),
        ({"models": [{"name": "Scout"}], "weapons": [{"carriers": [{"model": "Scot"}]}]}, 'Did you mean "Scout"'),
    ],
)
def test_errors_name_the_place(unit, message):
    with pytest.raises(InputError, match=message):
        unit_from_json(unit)
