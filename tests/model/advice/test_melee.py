import pytest

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.advice.turn.melee import Melee, fight_out, roll_to_cross, usual_first
from desktop_app.model.advice.turn.survivors import Ranks
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon


def blade(name, count, group=0, **more):
    return Weapon(
        name,
        type="melee",
        count=count,
        attacks="1",
        skill="4+",
        strength="4",
        damage="1",
        carriers=(Carrier(group, count),),
        **more,
    )


def troops(count, wounds="1", **more):
    return Model(count=count, toughness="4", wounds=wounds, **more)


def armed(unit, living):
    size = sum(model.count for model in unit.models)
    left = Ranks(unit, "40k-11").left(range(size - living, size), size - living)
    return [weapon.count for weapon in left.weapons]


def sure(damage):
    return Unit(
        "Press",
        100,
        models=(troops(1, "1"),),
        weapons=(Weapon(type="melee", attacks="1", mortal="1+", damage=str(damage)),),
    )


def test_those_with_the_rarer_weapons_die_last():
    unit = Unit(models=(troops(6),), weapons=(blade("Maul", 1), blade("Sword", 3), blade("Axe", 2)))
    assert [armed(unit, living) for living in (6, 4, 2, 1)] == [[1, 3, 2], [1, 1, 2], [1, 0, 1], [1, 0, 0]]


def test_a_like_sergeant_dies_last_wherever_he_is_listed():
    weapons = (blade("Maul", 1), blade("Sword", 4, group=1))
    assert armed(Unit(models=(troops(1, name="Sergeant"), troops(4)), weapons=weapons), 2) == [1, 1]
    assert armed(Unit(models=(troops(1, save="2+"), troops(4)), weapons=weapons), 2) == [0, 2]


def test_the_modes_of_a_weapon_stay_together():
    weapons = (blade("Sword", 2), blade("Flail", 1, mode="sweep"), blade("Flail", 1, mode="strike"))
    assert armed(Unit(models=(troops(3),), weapons=weapons), 1) == [0, 1, 1]


@pytest.mark.parametrize(("damage", "hits"), [(1, 3 * 3 / 6), (3, 1 * 4 / 6)])
def test_an_ability_knows_how_hurt_its_unit_is(damage, hits):
    fury = Ability("Fury", reading=Reading("read", (Effect("+1 to hit", needs=("below half",)),)))
    defender = Unit(points=40, models=(troops(4),), weapons=(blade("Sword", 4),), abilities=(fury,))
    attacker = Unit(points=100, models=(troops(1, "9"),), weapons=sure(damage).weapons)
    trade = fight_out(Melee(attacker, defender))
    assert trade.attacker.damage.mean == pytest.approx(hits / 2)
    assert trade.gain == pytest.approx(10 * damage)


def test_striking_first_and_the_charge_roll():
    assert fight_out(Melee(sure(1), sure(1))).gain == 100
    assert fight_out(Melee(sure(1), sure(1), order=("defender", "attacker"))).gain == -100
    assert fight_out(Melee(sure(1), sure(1), charge=7)).gain == pytest.approx(100 * 21 / 36)
    assert fight_out(Melee(sure(1), sure(1), charge=13)).gain == 0


def test_hazardous_is_said_not_to_be_applied():
    unit = Unit("Zealots", models=(troops(2),), weapons=(blade("Saw", 2, rules=("Hazardous",)),))
    assert fight_out(Melee(unit, sure(1))).notes == ("Zealots: losses to Hazardous are not applied.",)


def test_each_game_has_its_own_gap_and_first_striker():
    games = ("40k-11", "40k-10", "aos-4")
    assert [roll_to_cross(7.4, game) for game in games] == [8, 7, 7]
    assert [roll_to_cross(7.6, game) for game in games] == [8, 7, 8]
    quick, slow = Unit(abilities=(Ability("Fights First"), Ability("Strike-first"))), Unit(keywords=("Strike-last",))
    assert [usual_first(Unit(), quick, game) for game in games] == ["attacker", "defender", "defender"]
    assert [usual_first(quick, quick, game) for game in games] == ["attacker", "defender", "attacker"]
    assert [usual_first(slow, Unit(), game) for game in games] == ["attacker", "attacker", "defender"]
