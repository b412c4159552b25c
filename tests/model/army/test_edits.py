import pytest

from desktop_app.model.army import edits
from desktop_app.model.army.units import Carrier, Model, Unit, Weapon

SQUAD = Unit(
    "Wardens",
    100,
    models=(Model("Sergeant"), Model("Warden", 4)),
    weapons=(
        Weapon("Rifle", count=4, carriers=(Carrier(0, 1), Carrier(1, 3))),
        Weapon("Launcher", carriers=(Carrier(1, 1),)),
        Weapon("Sabre", type="melee", carriers=(Carrier(0, 1),)),
    ),
)
MARSHAL = Unit("Marshal", 80, ("Character", "Fly"), models=(Model("Marshal"),), weapons=(Weapon("Mace", type="melee"),))


def carried(unit):
    """Weapon -> (count, {model: count})."""
    return {
        weapon.name: (weapon.count, {unit.models[each.model].name: each.count for each in weapon.carriers})
        for weapon in unit.weapons
    }


def test_weapons_follow_their_models():
    moved = edits.move_model(SQUAD, 0, 1)
    assert [model.name for model in moved.models] == ["Warden", "Sergeant"]
    added = edits.add_model(SQUAD, Model("Hound", 2, points=5), 0)
    assert (added.models[0].name, added.points) == ("Hound", 110)
    assert carried(moved) == carried(added) == carried(SQUAD)


def test_removing_a_model_takes_its_weapons_and_points():
    unit = edits.remove_model(SQUAD, 0)
    assert carried(unit) == {"Rifle": (3, {"Warden": 3}), "Launcher": (1, {"Warden": 1})}
    assert unit.points == 80


def test_resizing_keeps_one_sergeant_and_scales_the_rest():
    unit = edits.resize_unit(SQUAD, 10)
    assert [model.count for model in unit.models] == [1, 9]
    assert [weapon.count for weapon in unit.weapons] == [8, 2, 1]
    assert unit.points == 200
    assert edits.resize_unit(unit, 5) == SQUAD


@pytest.mark.parametrize("size", range(1, 13))
def test_any_size_is_reached_with_one_gun_each(size):
    unit = edits.resize_unit(SQUAD, size)
    assert edits.unit_size(unit) == size
    assert unit.weapons[0].count + unit.weapons[1].count == size
    assert all(weapon.count == sum(each.count for each in weapon.carriers) for weapon in unit.weapons)


def test_weapons_without_carriers_scale_with_the_unit():
    unit = Unit(models=(Model(count=5),), weapons=(Weapon(count=10),))
    assert edits.resize_model(unit, 0, 3) == Unit(models=(Model(count=3),), weapons=(Weapon(count=6),))


def test_models_with_points_cost_those():
    unit = Unit(points=100, models=(Model(points=40), Model(count=4)))
    assert edits.resize_model(unit, 0, 2).points == 140
    assert edits.resize_model(unit, 1, 5).points == 115


def test_setting_a_weapon_count_shares_it_among_carriers():
    assert carried(edits.set_weapon_count(SQUAD, 0, 8))["Rifle"] == (8, {"Sergeant": 2, "Warden": 6})


def test_modes_of_a_weapon_scale_alike():
    modes = tuple(Weapon("Launcher", mode, carriers=(Carrier(0, 1),)) for mode in ("scatter", "slug"))
    unit = Unit(models=(Model(count=4),), weapons=(Weapon("Rifle", count=3, carriers=(Carrier(0, 3),)), *modes))
    assert [weapon.count for weapon in edits.resize_unit(unit, 7).weapons] == [5, 2, 2]
    assert [weapon.count for weapon in edits.resize_unit(unit, 2).weapons] == [1, 1, 1]
