from dataclasses import replace
from itertools import product
from random import Random

import pytest

from desktop_app.model.army import loadout as loadout_step
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.loadout import Used, build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.rules.situation import Situation

HORDE = Unit("Horde", keywords=("Infantry",), models=(Model("Fighter", 20, "3", "6+", wounds="1"),))
TANK = Unit("Tank", keywords=("Vehicle",), models=(Model("Hull", 1, "10", "3+", wounds="12"),))


def gun(name, count=1, attacks="1", **changes):
    return replace(Weapon(name, count=count, attacks=attacks, skill="3+", strength="4"), **changes)


def blade(name, count=1, attacks="1", **changes):
    return gun(name, count, attacks, type="melee", **changes)


SCATTER = gun("Launcher", attacks="6", mode="scatter")
SLUG = gun("Launcher", mode="slug", strength="12", ap="-3", damage="6")
PISTOL = ("Pistol",)


def load(unit, target=HORDE, game="40k-11", **situation):
    unit = Unit("Squad", weapons=tuple(unit)) if isinstance(unit, list) else unit
    return build_loadout(Scenario((Attack(unit, Situation(**situation)),), target, game))


def squad(size, *weapons, keywords=()):
    return Unit("Squad", keywords=keywords, models=(Model(count=size),), weapons=weapons, legal_loadout=True)


def used(loadout):
    return {weapon.name: weapon.count for weapon in loadout.matchup.attackers[-1].weapons}


def reasons(loadout):
    return {each.position: each.reason for each in loadout.attacks[0].unused}


def test_every_weapon_is_accounted_for():
    weapons = [
        gun("Off", enabled=False, attacks="*"),
        blade("Knife"),
        gun("Short", range="12"),
        gun("Long", 3, range="24"),
    ]
    loadout = load(weapons, distance=18)
    assert loadout.attacks[0].used == (Used(3, 3),)
    assert reasons(loadout) == {0: "Switched off.", 1: "Used only in melee.", 2: 'Out of range: it reaches 12".'}


def test_the_best_mode_depends_on_the_target():
    assert used(load([SCATTER, SLUG])) == {"Launcher (scatter)": 1}
    loadout = load([SCATTER, SLUG], TANK)
    assert used(loadout) == {"Launcher (slug)": 1}
    assert '"slug" does at least as much' in reasons(loadout)[0]


def test_a_pinned_mode_wins():
    loadout = load([SCATTER, replace(SLUG, pinned=True)])
    assert used(loadout) == {"Launcher (slug)": 1}
    assert reasons(loadout) == {0: 'The mode "slug" is pinned.'}


def test_a_tie_goes_to_the_safe_mode():
    assert used(load([gun("Coil", mode="hot", damage="2", rules=("Hazardous",)), gun("Coil", mode="cool")])) == {
        "Coil (cool)": 1
    }


def test_a_hunter_mode_needs_its_keywords():
    hunter = replace(SLUG, attacks="20", only_against=("MONSTER", "VEHICLE"), pinned=True)
    loadout = load([hunter, SCATTER])
    assert used(loadout) == {"Launcher (scatter)": 1}
    assert reasons(loadout) == {0: "Used only against MONSTER or VEHICLE."}
    assert used(load([hunter, SCATTER], TANK)) == {"Launcher (slug)": 1}


def test_entries_that_only_share_a_name_all_attack():
    assert len(load([gun("Rifle"), gun("Rifle", skill="2+")]).attacks[0].used) == 2
    leader = Unit("Marshal", models=(Model(),), weapons=(SCATTER, SLUG))
    joined = attach_leader(squad(2, gun("Launcher", 2, carriers=(Carrier(0, 2),))), leader)
    assert used(load(joined)) == {"Launcher": 2, "Launcher (scatter)": 1}


def test_modes_are_as_good_as_the_best_combination():
    random = Random(1)
    for _ in range(30):
        pairs = [
            [gun(name, 2, str(random.randint(1, 4)), mode=mode, damage=str(random.randint(1, 4))) for mode in "ab"]
            for name in "xy"
        ]
        target = Unit(models=(Model("", 2, "4", "5+", wounds=str(random.randint(2, 5))),))
        best = max(evaluate(load(list(modes), target).matchup).damage.mean for modes in product(*pairs))
        assert evaluate(load(pairs[0] + pairs[1], target).matchup).damage.mean == pytest.approx(best, abs=1e-10)


def test_many_choices_are_made_one_by_one():
    weapons = [
        replace(mode, name=name)
        for name in "abcdefghijkl"
        for mode in (replace(SCATTER, attacks="5", mode="weak"), SCATTER)
    ]
    assert set(used(load(weapons))) == {f"{name} (scatter)" for name in "abcdefghijkl"}


def test_a_later_attacker_chooses_for_what_is_left():
    opener = Unit(weapons=(Weapon(attacks="11", mortal="1+"),))
    finisher = Unit(
        weapons=(gun("Gun", mode="heavy", wound="4+", damage="12"), gun("Gun", 3, mode="light", wound="4+"))
    )
    assert used(load(finisher, TANK)) == {"Gun (heavy)": 1}
    assert used(build_loadout(Scenario((Attack(opener), Attack(finisher)), TANK))) == {"Gun (light)": 3}


def test_nothing_is_evaluated_without_a_choice(monkeypatch):
    monkeypatch.setattr(loadout_step, "_mean_damage", None)
    assert used(load(squad(5, gun("Carbine", 4), gun("Hand cannon", rules=PISTOL)))) == {"Carbine": 4, "Hand cannon": 1}


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (squad(5, gun("Sidearm", 5, rules=PISTOL), gun("Rifle", 5, "2")), {"Rifle": 5}),
        (squad(5, gun("Sidearm", 5, "3", rules=("Close-Quarters",)), gun("Rifle", 5, "2")), {"Sidearm": 5}),
        (squad(5, gun("Sidearm", 5, rules=PISTOL), gun("Rifle", 2, "2")), {"Sidearm": 3, "Rifle": 2}),
        (
            squad(5, gun("Sidearm", 5, rules=PISTOL), gun("Rifle", 4, "2"), gun("Mortar", 1, "3")),
            {"Rifle": 4, "Mortar": 1},
        ),
        (squad(1, gun("Sidearm", 2, "2", rules=PISTOL), gun("Rifle", 1, "3")), {"Sidearm": 2}),
        (
            squad(1, gun("Sidearm", 1, "3", rules=PISTOL), gun("Left", 1, "2"), gun("Right", 1, "2")),
            {"Left": 1, "Right": 1},
        ),
        (squad(5, gun("Sidearm", 5, rules=PISTOL, pinned=True), gun("Rifle", 5, "2")), {"Sidearm": 5}),
        (squad(1, gun("Sidearm", rules=PISTOL), gun("Rifle"), keywords=("MONSTER",)), {"Sidearm": 1, "Rifle": 1}),
        (squad(1, gun("Sidearm", rules=PISTOL), gun("Bomb", mortal="4+")), {"Sidearm": 1, "Bomb": 1}),
        (squad(0, gun("Sidearm", 4, rules=PISTOL), gun("Rifle", 3, "2")), {"Sidearm": 1, "Rifle": 3}),
    ],
)
def test_pistols_or_other_guns(unit, expected):
    assert used(load(unit)) == expected


def test_one_melee_weapon_each_and_extra_attacks():
    unit = squad(5, blade("Knife", 5), blade("Axe", 2, "3"), blade("Tail", 5, rules=("Extra Attacks",)))
    loadout = load(unit, phase="melee")
    assert used(loadout) == {"Knife": 3, "Axe": 2, "Tail": 5}
    assert [(each.position, each.count) for each in loadout.attacks[0].unused] == [(0, 2)]
    assert used(load(squad(1, blade("Fist", 2)), phase="melee")) == {"Fist": 1}


def test_carriers_say_who_must_choose():
    models = (Model("Sergeant"), Model("Trooper", 4))
    weapons = (
        blade("Knife", 4, carriers=(Carrier(0, 1), Carrier(1, 3))),
        blade("Axe", 1, "3", carriers=(Carrier(0, 1),)),
    )
    assert used(load(Unit(models=models, weapons=weapons, legal_loadout=True), phase="melee")) == {"Knife": 3, "Axe": 1}


def test_all_weapons_attack_unless_40k_asks_for_a_legal_loadout():
    unit = squad(1, blade("Knife", wound="4+"), blade("Axe", wound="3+"))
    assert len(used(load(unit, phase="melee"))) == 1
    assert len(used(load(unit, phase="melee", game="aos-4"))) == 2
    assert len(used(load(replace(unit, legal_loadout=False), phase="melee"))) == 2


def test_each_side_takes_its_own_rules():
    unit = replace(
        HORDE, rules=("Stealth",), weapons=(gun("Rifle"),), abilities=(Ability("Keen", rules=("+1 to hit",)),)
    )
    loadout = load(unit, unit)
    assert [rule.text for rule in loadout.matchup.attackers[0].rules] == ["+1 to hit [Keen]"]
    assert [rule.text for rule in loadout.matchup.target.rules] == ["Stealth"]
    assert loadout.notes == ()


def test_all_that_is_left_out_is_noted():
    weapon = gun("Rifle", wound="4+", rules=("Lethal Hits", "Pistol", "+1 to save"), notes=("Barbed",))
    unit = Unit("Squad", rules=("-1 to be hit",), weapons=(weapon,), abilities=(Ability("Grim"),))
    target = Unit(models=(Model("Knight", invulnerable="4+"),))
    loadout = load(unit, target, "aos-4", conditions=frozenset({"overwatch", "cover"}))
    (attacker,) = loadout.matchup.attackers
    assert (attacker.rules, attacker.weapons[0].rules, attacker.situation.conditions) == ((), (), {"cover"})
    subjects = ["overwatch", "-1 to be hit", "Grim", "Barbed", "Lethal Hits", "+1 to save", "invulnerable"]
    assert all(subject in note and "not applied" in note for subject, note in zip(subjects, loadout.notes, strict=True))


def test_attack_rules_on_a_mortal_entry_are_noted():
    loadout = load([gun("Bomb", mortal="4+", rules=("+1 Damage", "Psychic", "One Shot"))])
    assert loadout.notes == ("Bomb: +1 Damage is not applied: mortal wounds dealt outright are not attacks.",)
    assert evaluate(loadout.matchup).damage.mean == pytest.approx(1 / 2)


def test_unlike_models_are_noted_where_they_count_as_one():
    target = Unit(models=(Model(save="4+"), Model(save="3+")))
    assert "those of its first" in load([gun("Bow", wound="4+")], target, "aos-4").notes[0]
    assert load([gun("Bow", wound="4+")], target).notes == ()
    weapon = gun("Coil", 3, rules=("Hazardous",), carriers=(Carrier(0, 1), Carrier(1, 2)))
    unit = Unit(models=(Model("Sergeant", wounds="3"), Model("Trooper", 2, wounds="1")), weapons=(weapon,))
    loadout = load(unit, game="40k-10")
    assert "every loss is taken by Trooper" in loadout.notes[0]
    assert evaluate(loadout.matchup).hazards[0].damage.chances[1] == pytest.approx(3 * 25 / 216)


def test_a_wound_roll_typed_for_another_game_gives_way_to_strength():
    weapon = gun("Rifle", wound="2+", use_strength=True)
    assert load([weapon]).matchup.attackers[0].weapons[0].wound is None
    assert load([weapon], game="aos-4").matchup.attackers[0].weapons[0].wound == 2
    assert load([replace(weapon, use_strength=False)]).matchup.attackers[0].weapons[0].wound == 2


def test_values_that_are_not_needed_are_not_read():
    target = Unit(models=(Model(toughness="?"), Model(count=0, save="?")))
    assert used(load([gun("Rifle", strength="*", wound="4+", range="far")], target)) == {"Rifle": 1}


@pytest.mark.parametrize(
    ("weapon", "target", "game", "message"),
    [
        (gun("Rifle", attacks=""), HORDE, "40k-11", 'attacker "Squad": weapon 1 "Rifle": Attacks: needs'),
        (gun("Rifle", skill="N/A"), HORDE, "40k-11", "Skill: .*Torrent"),
        (gun("Rifle", strength=""), HORDE, "40k-10", "Strength: needs"),
        (gun("Rifle", damage="*"), HORDE, "40k-11", r'Damage: "\*"'),
        (gun("Rifle"), HORDE, "aos-4", 'weapon 1 "Rifle": Wound: .*no Strength'),
        (gun("Rifle", rules=("Lethal Hit!",)), HORDE, "40k-11", 'Did you mean "Lethal Hits"'),
        (gun("Rifle"), Unit("Wall", models=(Model("Brick"),)), "40k-11", 'target "Wall": model 1 "Brick": Toughness'),
        (gun("Rifle"), Unit("Wall"), "40k-11", 'target "Wall": needs at least one model'),
        (gun("Rifle"), HORDE, "40k-9", "not a known game"),
    ],
)
def test_errors_name_unit_part_and_field(weapon, target, game, message):
    with pytest.raises(InputError, match=message):
        load([weapon], target, game)
