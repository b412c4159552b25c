"""Abilities in matchups. Every weapon hits and wounds on 4+ against no save, so each attack is worth 1/4."""

from dataclasses import replace

import pytest

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.advice.abilities import best_switches, worths
from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.matrix.cells import figures_of
from desktop_app.model.advice.split import best_split
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.applying.switches import switches_of, with_switch
from desktop_app.model.army.edits import move_model, remove_model, resize_unit
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import MAYBE_BUILT_IN, Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.rules.situation import Situation

MORE = "+1 Attacks"
DUMMY = Unit("Dummy", keywords=("Infantry",), models=(Model("Dummy", toughness="4", wounds="500"),))


def weapon(name, *carriers, type="ranged", **fields):
    held = tuple(Carrier(*each) for each in carriers)
    count = sum(each.count for each in held) or 1
    return Weapon(name, type=type, count=count, attacks="1", skill="4+", wound="4+", carriers=held, **fields)


SQUAD = Unit(
    "Tinkers",
    keywords=("Clockwork", "Infantry"),
    models=(Model("Tinker", 4, "4", wounds="2"), Model("Foreman", 1, "4", wounds="2")),
    weapons=(weapon("Rivet gun", (0, 4), (1, 1), range="24"), weapon("Spanner", (0, 4), (1, 1), type="melee")),
    legal_loadout=True,
)
MARSHAL = Unit(
    "Marshal", keywords=("Character",), models=(Model("Marshal", 1, "4", wounds="4"),), weapons=(weapon("Lance"),)
)


def ability(*effects, name="Knack", **fields):
    return Ability(name, reading=Reading("read", effects), **fields)


def having(unit, *abilities):
    return replace(unit, abilities=unit.abilities + abilities)


def matchup(unit, target=DUMMY, game="40k-11", phase="shooting", conditions=(), distance=None):
    return Scenario((Attack(unit, Situation(phase, frozenset(conditions), distance)),), target, game)


def damage(*args, **settings):
    return Goal("damage").value(matchup(*args, **settings))


def attacks(*args, **settings):
    return pytest.approx(4 * damage(*args, **settings))


def notes(*args, **settings):
    return " ".join(build_loadout(matchup(*args, **settings)).notes)


@pytest.mark.parametrize(
    ("effect", "alone", "leading"),
    [
        (Effect(MORE, to="self"), 2, 7),
        (Effect(MORE), 2, 12),
        (Effect(MORE, needs=("leading",)), 1, 12),
        (Effect(MORE, only="non-Character"), 1, 11),
        (Effect(MORE, others=True), 1, 11),
        (Effect(MORE, only="Foreman/Marshal"), 2, 8),
        (Effect(MORE, only="Clockwork Infantry"), 1, 11),
        (Effect(MORE, only="Clockwork Infantry", only_units=True), 1, 12),
        (Effect(MORE, only="Character", only_units=True), 2, 12),
        (Effect(MORE, weapons=("rivet guns",)), 1, 11),
        (Effect(MORE, weapons=("non-Rivet gun",)), 2, 7),
        (Effect(f"{MORE} in melee"), 1, 6),
        (Effect(f"{MORE}: Vehicle"), 1, 6),
    ],
)
def test_who_gets_a_leaders_ability(effect, alone, leading):
    leader = having(MARSHAL, ability(effect))
    assert (attacks(leader), attacks(attach_leader(SQUAD, leader))) == (alone, leading)


def test_a_units_own_ability_stays_its_own_and_may_need_a_leader():
    assert attacks(attach_leader(having(SQUAD, ability(Effect(MORE, to="self"))), MARSHAL)) == 11
    for wanted, led in (("Marshal", 12), ("Baron", 6)):
        squad = having(SQUAD, ability(Effect(MORE, needs=("led",), led_by=wanted)))
        assert (attacks(squad), attacks(attach_leader(squad, MARSHAL))) == (5, led)


def test_one_model_of_a_group_has_it_through_every_edit():
    squad = having(SQUAD, ability(Effect("+2 Attacks", to="self"), carriers=(Carrier(0, 1),)))
    assert attacks(squad) == attacks(move_model(squad, 0, 1)) == 7
    assert (attacks(resize_unit(squad, 10)), attacks(remove_model(squad, 0))) == (12, 1)
    assert build_loadout(matchup(squad)).attacks[0].counts == {0: 5}


def test_the_bearer_fights_with_one_weapon_only():
    maul = weapon("Maul", (1, 1), type="melee", damage="3")
    keen = ability(Effect(MORE, to="self"), carriers=(Carrier(1, 1),))
    assert attacks(having(replace(SQUAD, weapons=(*SQUAD.weapons, maul)), keen), phase="melee") == 4 + 2 * 3


def test_a_loadout_settles_what_a_model_carries():
    paired = ability(Effect("+2 Attacks", to="self", carrying=("2 Claw",)))
    for claws, expected in ((1, 1), (2, 6)):
        assert attacks(having(replace(MARSHAL, weapons=(weapon("Claw", (0, claws)),)), paired)) == expected


def test_a_bonus_for_some_models_skips_the_weapons_that_a_units_would():
    arms = (weapon("Sabre", type="melee"), weapon("Hooves", type="melee", rules=("Extra Attacks",)))
    joined = attach_leader(SQUAD, having(replace(MARSHAL, weapons=arms), ability(Effect(MORE, to="self"))))
    assert [attacks(joined, game=game, phase="melee") for game in ("40k-10", "40k-11")] == [8, 9]


@pytest.mark.parametrize(
    ("need", "met", "unmet"),
    [
        ("stationary", {"conditions": ["stationary"]}, {}),
        ("charged", {"phase": "melee", "conditions": ["charged"]}, {"phase": "melee"}),
        ("within 9", {"distance": 9}, {"distance": 9.5}),
        ("within 9", {"phase": "melee"}, {}),
        ("half range", {"distance": 12}, {"distance": 13, "conditions": ["half range"]}),
        ("half range", {"conditions": ["half range"]}, {}),
    ],
)
def test_the_situation_decides(need, met, unmet):
    squad = having(SQUAD, ability(Effect(MORE, needs=(need,))))
    assert (attacks(squad, **met), attacks(squad, **unmet)) == (10, 5)


@pytest.mark.parametrize(
    ("unit", "need", "first"),
    [
        (SQUAD, "below strength", 2),
        (SQUAD, "below half", 6),
        (SQUAD, "wounds lost 3", 3),
        (MARSHAL, "below strength", 1),
        (MARSHAL, "below half", 3),
        (MARSHAL, "wounds left 2", 2),
    ],
)
def test_its_own_wounds_decide(unit, need, first):
    unit = having(unit, ability(Effect(MORE, needs=(need,))))
    assert damage(replace(unit, wounds_lost=first)) == pytest.approx(2 * damage(replace(unit, wounds_lost=first - 1)))


def test_what_a_game_cannot_decide_becomes_a_switch():
    squad = having(SQUAD, ability(Effect(MORE, needs=("target charged",))))
    (switch,) = switches_of([squad], "40k-11")
    assert (attacks(squad), attacks(with_switch(squad, "40k-11", switch.label))) == (5, 10)
    assert attacks(squad, game="aos-4", conditions=["target charged"]) == 10


def test_a_defence_that_holds_against_one_of_two_turns():
    braced = having(DUMMY, ability(Effect("Feel No Pain 4+", needs=("target charged",))))
    turns = (Attack(SQUAD), Attack(SQUAD, Situation("melee", frozenset({"charged"}))))
    assert Goal("damage").value(Scenario(turns, braced)) == pytest.approx(5 / 4 + 5 / 8)
    mixed = Scenario((*turns, Attack(SQUAD, Situation("melee"))), braced)
    assert "holds against only some of the attackers" in build_loadout(mixed).notes[0]


def test_switches_of_one_choice_exclude_each_other():
    stances = [Effect(rule, switch=name, choice="Stance") for rule, name in ((MORE, "Swift"), ("+2 Damage", "Heavy"))]
    swift = with_switch(having(SQUAD, ability(*stances)), "40k-11", "Swift")
    heavy = with_switch(swift, "40k-11", "Heavy")
    assert (attacks(swift), attacks(heavy), heavy.switches) == (10, 15, ("Heavy",))
    assert best_switches(matchup(swift), attacking=True) == (("Heavy",), pytest.approx(15 / 4))


def test_copies_do_not_stack_but_one_abilitys_effects_and_other_abilities_do():
    knack = ability(Effect(MORE))
    assert attacks(attach_leader(having(SQUAD, knack), having(MARSHAL, knack))) == 12
    assert attacks(having(SQUAD, knack, replace(knack, name="Other"))) == 15
    assert attacks(having(SQUAD, ability(Effect(MORE), Effect(MORE)))) == 15


def test_what_a_profile_includes_counts_once():
    text = "Add 1 to the Attacks and Damage characteristics of ranged weapons equipped by the bearer."
    gift = Ability("Gift", text, automatic=True, kind="enhancement")
    assert attacks(having(MARSHAL, gift)) == 4
    assert attacks(having(MARSHAL, replace(gift, built_in=("damage",)))) == 2
    unsure = having(MARSHAL, replace(gift, built_in=(MAYBE_BUILT_IN,)))
    (switch,) = switches_of([unsure], "40k-11")
    assert (attacks(unsure), attacks(with_switch(unsure, "40k-11", switch.label))) == (1, 4)
    assert attacks(having(MARSHAL, replace(gift, rules=("+2 Attacks",)))) == 3
    assert attacks(having(MARSHAL, replace(gift, off=True))) == 1


def test_each_side_can_hinder_the_other():
    armoured = replace(DUMMY, models=(replace(DUMMY.models[0], save="4+"),))
    sunder = ability(Effect("-1 to save", to="enemy", only="Infantry"))
    assert damage(having(SQUAD, sunder), armoured) == pytest.approx(5 / 4 * 4 / 6)
    assert damage(having(SQUAD, sunder), replace(armoured, keywords=())) == pytest.approx(5 / 4 * 3 / 6)
    dazzle = ability(Effect("-1 to hit", to="enemy"))
    assert damage(SQUAD, having(DUMMY, dazzle)) == pytest.approx(5 * 2 / 6 / 2)
    assert (attacks(having(SQUAD, dazzle)), damage(SQUAD, having(armoured, sunder))) == (5, pytest.approx(5 / 8))


def test_one_models_defence_is_its_own_and_its_points_count():
    shield = ability(Effect("Feel No Pain 4+", to="self"), carriers=(Carrier(0, 1),))
    scenario = matchup(SQUAD, having(replace(SQUAD, points=100), shield))
    models = build_loadout(scenario).matchup.target.models
    assert [(model.count, len(model.rules)) for model in models] == [(3, 0), (1, 1), (1, 0)]
    figures = figures_of(scenario)
    assert figures.points_destroyed == pytest.approx(20 * figures.slain)


def test_mortal_wounds_come_once_and_only_against_their_prey():
    impact = ability(Effect(mortal="d3", per_model=True, against="Infantry", switch="Impact"))
    squad = with_switch(having(SQUAD, impact), "40k-11", "Impact")
    assert (damage(squad), attacks(squad, replace(DUMMY, keywords=()))) == (pytest.approx(10 + 5 / 4), 5)
    both = Scenario((Attack(squad), Attack(squad, Situation("melee"))), DUMMY)
    assert Goal("damage").value(both) == pytest.approx(10 + 10 / 4)


def test_an_army_shares_its_rules_with_those_that_they_name():
    drill = ability(Effect(MORE, to="friends", only="Clockwork"), name="Drill", kind="detachment rule", giver="Cohort")
    aura = ability(Effect("+1 Damage", to="friends", switch="Beacon"), Effect("+5 Attacks", to="self"), name="Beacon")
    riddle = Ability("Riddle", reading=Reading("unread", unread="something odd"), kind="army rule")
    units = (SQUAD, having(MARSHAL, aura))
    assert [attacks(unit) for unit in in_army(units, "40k-11", (drill, riddle))] == [10, 6]
    lit = in_army(units, "40k-11", (drill, riddle), ("Beacon",))
    assert [attacks(unit) for unit in lit] == [20, 12]
    assert in_army(lit, "40k-11", (drill, riddle)) == lit
    assert "not read, and so not applied: Army: Riddle" in notes(lit[0])


def test_the_steps_name_each_rules_source():
    joined = attach_leader(SQUAD, having(MARSHAL, ability(Effect("+1 to hit"), name="Press On")))
    sections = explain(build_loadout(matchup(joined)).matchup)
    assert any("+1 to hit [Marshal: Press On]" in step.why for step in sections[0].steps)


def test_an_effect_that_the_game_lacks_is_told():
    assert "Stealth is not applied" in notes(SQUAD, having(DUMMY, ability(Effect("Stealth"))), game="aos-4")
    assert "not a known rule" in notes(having(SQUAD, ability(Effect("Win"))))


def test_what_each_ability_is_worth():
    squad = having(SQUAD, ability(Effect(MORE)), ability(Effect("+1 Damage", switch="Rage"), name="Rage"))
    found = worths(matchup(squad), attacking=True)
    assert [(each.now, each.switched_on) for each in found] == [
        (pytest.approx(5 / 4), None),
        (0, pytest.approx(10 / 4)),
    ]
    (tough,) = worths(matchup(SQUAD, having(DUMMY, ability(Effect("Feel No Pain 4+")))), attacking=False)
    assert tough.now == pytest.approx(5 / 8)


def test_advice_takes_split_entries_and_mortal_wounds():
    keen = ability(Effect("+1 Damage", to="self"), carriers=(Carrier(1, 1),))
    bomb = ability(Effect(mortal="d3", switch="Bomb"), name="Bomb")
    armed = replace(SQUAD, weapons=(*SQUAD.weapons, weapon("Mortar", (0, 1), damage="2")))
    scenario, goal = matchup(with_switch(having(armed, keen, bomb), "40k-11", "Bomb"), SQUAD), Goal("damage")
    advice = advise(scenario, goal)
    assert sorted(advice.order.weapons[0]) == [0, 1, 2]
    assert advice.value <= advice.order.best == goal.value(advice.order.scenario)
    split = best_split(replace(scenario, target=MARSHAL), MARSHAL, "destroy")
    assert sum(count for share in split.shares for _, count in share.weapons) == 7
    assert [Goal("destroy").value(share.scenario) for share in split.shares] == [
        pytest.approx(share.value) for share in split.shares
    ]


@pytest.mark.parametrize(("companions", "expected"), [(False, 1), (True, 2)])
def test_a_bonus_reaches_a_companion_weapon_only_if_its_effect_says_so(companions, expected):
    paws = weapon("Paws", type="melee", rules=("Companion",))
    hound = Unit("Hound", models=(Model("Hound", wounds="2"),), weapons=(paws,))
    assert attacks(having(hound, ability(Effect(MORE, companions=companions))), game="aos-4", phase="melee") == expected
