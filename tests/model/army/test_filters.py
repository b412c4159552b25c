import pytest

from desktop_app.model.army.applying.filters import is_among, names_of, passes
from desktop_app.model.army.units import Unit, Weapon


@pytest.mark.parametrize(
    ("name", "wanted", "fits"),
    [
        ("Beak and claws", "Claws", True),
        ("Cog weapons", "Cog", True),
        ("Tock, the Last Hour", "Tock", True),
        ("Crane's Iron Beak", "Iron Beak", True),
        ("Iron Feet", "Rivet Guns and Iron Feet", True),
        ("Foreman's spanner", "Spanner", False),
        ("Heavy rivet gun", "Rivet gun", False),
        ("Beak and claws", "Claws and tail", False),
    ],
)
def test_a_weapon_answers_to_the_short_names_that_rules_use(name, wanted, fits):
    assert is_among(Weapon(name), [wanted]) == fits


def test_a_hero_answers_to_its_name_without_its_title():
    found = names_of(Unit("Tock, Lord of Hours"))
    assert (passes("Tock", found), passes("Lord", found)) == (True, False)
