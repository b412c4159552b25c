from dataclasses import replace

from desktop_app.model.army.applying.resolving import resolved
from desktop_app.model.army.edits import resize_unit
from desktop_app.model.army.leaders import attach_leader, detach_leader, leaders_of, with_leaders
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.rules.situation import Situation
from tests.model.army.test_edits import MARSHAL, SQUAD, carried


def test_a_leader_joins_and_leaves():
    joined = attach_leader(SQUAD, MARSHAL)
    assert (joined.name, joined.points, joined.keywords) == ("Wardens + Marshal", 180, ())
    assert joined.models[2] == Model("Marshal", keywords=("Character", "Fly"), points=80, leader="Marshal")
    assert carried(joined) == carried(SQUAD) | {"Mace": (1, {"Marshal": 1})}
    rest, leader = detach_leader(joined, "Marshal")
    assert rest == SQUAD
    assert (leader.name, leader.points, carried(leader)) == ("Marshal", 80, {"Mace": (1, {"Marshal": 1})})
    assert attach_leader(rest, leader) == joined


def test_resizing_leaves_leaders_alone():
    joined = resize_unit(attach_leader(SQUAD, MARSHAL), 10)
    assert ([model.count for model in joined.models], joined.points, joined.weapons[-1].count) == ([1, 9, 1], 280, 1)


def test_two_leaders_of_one_name_stay_apart():
    joined = attach_leader(attach_leader(SQUAD, MARSHAL), MARSHAL)
    assert leaders_of(joined) == ("Marshal", "Marshal 2")
    rest, _ = detach_leader(joined, "Marshal")
    assert (rest.name, rest.points, rest.weapons[-1].carriers) == ("Wardens + Marshal 2", 180, (Carrier(2, 1),))


def as_rules(unit, phase="shooting"):
    """The unit as an attacker and as a target, with its abilities turned into rules."""
    scenario = resolved(Scenario((Attack(unit, Situation(phase)),), unit))
    return scenario.attackers[0].unit, scenario.target.unit, (*scenario.attackers[0].notes, *scenario.target.notes)


def test_each_side_keeps_its_own_rules():
    inspiring = Ability("Inspiring", "While leading a unit, it hits harder.", ("Lethal Hits",))
    leader = replace(
        MARSHAL,
        rules=("+1 to hit", "Stealth"),
        abilities=(Ability("Amulet", "Wards its bearer.", ("Invulnerable 4+",)), inspiring),
    )
    squad = replace(SQUAD, rules=("Feel No Pain 6+", "-1 to be hit"))
    joined = attach_leader(squad, leader)
    attacker, target, notes = as_rules(joined, "melee")
    assert attacker.rules == ("-1 to be hit", "Lethal Hits [Marshal: Inspiring]")
    assert [weapon.rules for weapon in attacker.weapons] == [(), (), (), ("+1 to hit [Only for Marshal]",)]
    own, amulet = ("Feel No Pain 6+ [Only for Wardens]",), ("Invulnerable 4+ [Marshal: Amulet]",)
    assert (target.rules, [model.rules for model in target.models]) == (("-1 to be hit",), [own, own, amulet])
    assert notes == ("Wardens + Marshal: Stealth is not applied: it counts only if every model of the unit has it.",)
    rest, alone = detach_leader(joined, "Marshal")
    assert (rest, alone) == (squad, replace(leader, weapons=alone.weapons))


def test_detaching_gives_back_what_was_attached():
    banner = Ability("Banner", "It waves.", automatic=True, carriers=(Carrier(1, 1),))
    retinue = Unit(
        "Court",
        120,
        ("Character", "Infantry"),
        ("+1 to wound",),
        (Model("Page", 2), Model("Herald")),
        (Weapon("Dirk", type="melee", count=2, carriers=(Carrier(0, 2),)),),
        (banner,),
    )
    joined = attach_leader(SQUAD, retinue)
    assert joined.abilities[0] == replace(banner, leader="Court", carriers=(Carrier(3, 1),))
    assert detach_leader(joined, "Court") == (SQUAD, retinue)


def test_a_single_reroll_is_not_multiplied():
    leader = replace(MARSHAL, rules=("Re-roll one hit",), weapons=(Weapon("Left"), Weapon("Right")))
    attacker, _, notes = as_rules(attach_leader(SQUAD, leader))
    assert [weapon.name for weapon in attacker.weapons if weapon.rules] == ["Left"]
    assert "kept for Left, and not applied to the other weapons" in notes[0]


def test_links_chain_and_a_retinue_is_no_character():
    retinue = Unit("Pages", 20, models=(Model("Page", 2),), leads="Marshal")
    (joined,) = with_leaders([retinue, replace(MARSHAL, leads="wardens"), SQUAD])
    assert joined.points == 200
    assert [model.name for model in joined.models if "Character" in model.keywords] == ["Marshal"]
    assert leaders_of(joined) == ("Pages", "Marshal")


def test_leaders_spread_over_units_of_one_name():
    leader = replace(MARSHAL, leads="Wardens")
    assert [unit.name for unit in with_leaders([leader, leader, SQUAD, SQUAD])] == ["Wardens + Marshal"] * 2


def test_broken_links_lose_no_unit():
    units = [replace(MARSHAL, name=name, leads=leads) for name, leads in ("ab", "ba", "cc", "dx")]
    assert [unit.name for unit in with_leaders(units)] == ["b + a", "c", "d"]
