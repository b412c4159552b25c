from dataclasses import fields, replace

import pytest

from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.sides import Side
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Weapon
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.workspace.briefing import Case, Point, briefing_of, describe_weapon
from desktop_app.model.workspace.matrix_briefing import matrix_briefing
from tests.model.workspace.armies import THICK_HIDE, WAR_CRY, unit

SHOOTING, MELEE = Situation(), Situation("melee")
HERD = unit("Herd", 10, abilities=(THICK_HIDE,), keywords=("Beast",))


def case(attacker, target=HERD, situation=SHOOTING, **more):
    scenario = Scenario((Attack(attacker, situation),), target, "40k-10", **more)
    return Case(attacker.name, scenario, build_loadout(scenario))


def test_every_part_is_said():
    wardens = unit("Wardens", 5, 2, 3, 90, abilities=(WAR_CRY, Ability("Lucky")), switches=("Howling",))
    told = briefing_of([case(replace(wardens, rules=("Lethal Hits", "Stealth")))], "Wardens win.")
    assert told.verdict == (Point("", "Wardens win."),)
    details = ('1 × Gun: 24" A2 Hit 4+ S4 D1', "Rules: Lethal Hits", "From Marshal: War Cry: +1 to hit")
    assert told.attackers == (Point("Wardens", "90 points", details),)
    assert told.targets == (Point("Herd", "10 × T4 no save W1", ("Beast", "From Thick Hide: Feel No Pain 4+")),)
    assert told.situation == (Point("", "Shooting. 40k 10th"),)
    assert told.switches == (Point("Howling", "for Wardens"),)
    assert told.not_applied == (Point("Wardens", "Abilities not applied: Lucky."),)


def test_a_switch_that_is_off_gives_no_rule():
    told = briefing_of([case(unit("Wardens", 5, 2, abilities=(WAR_CRY,)))])
    assert len(told.attackers[0].details) == 1
    assert told.switches[0].text.startswith("None")
    assert list(briefing_of([case(unit("Plain", 5, 2))]).parts) == ["targets", "situation", "attackers"]


def test_what_differs_says_whose_it_is():
    one, other = unit("One", 5, 2, 2), unit("Other", 5, 2, 2)
    told = briefing_of([case(one), case(other, unit("Band", 3), MELEE), case(one, unit("Band", 3))])
    assert [each.text for each in told.targets] == ["10 × T4 no save W1 (for One)", "3 × T4 no save W1"]
    assert [each.text for each in told.situation] == ["Shooting. 40k 10th (for One)", "Melee. 40k 10th (for Other)"]
    assert [each.details[0][:9] for each in told.attackers] == ["1 × Gun: ", "1 × Blade"]


@pytest.mark.parametrize("choice", fields(Choices), ids=lambda each: each.name)
def test_an_unusual_choice_is_named(choice):
    told = briefing_of([case(unit("One", 5, 2), choices=Choices(**{choice.name: not choice.default}))])
    assert told.situation[0].text.startswith("Shooting; ")
    assert choice.name.replace("_", " ") not in told.situation[0].text or "fish" in choice.name


@pytest.mark.parametrize(
    ("game", "changes", "text"),
    [
        ("40k-11", {"ap": "-2", "damage": "D6", "rules": ("Melta 2",)}, "A2 Hit 3+ S8 AP-2 Damage D6, Melta 2"),
        ("40k-11", {"attacks": "D6", "skill": "N/A", "wound": "2"}, "Attacks D6 Wound 2+ D1"),
        ("40k-11", {"wound": "2", "use_strength": True}, "A2 Hit 3+ S8 D1"),
        ("aos-4", {"wound": "4+", "use_strength": True, "ap": "1"}, "A2 Hit 3+ Wound 4+ Rend 1 D1"),
        ("aos-4", {"mortal": "4+", "range": '12"'}, '12" A2 mortal wounds on 4+ D1'),
    ],
)
def test_weapons_are_given_in_the_games_own_terms(game, changes, text):
    assert describe_weapon(replace(Weapon(attacks="2", skill="3", strength="8"), **changes), game) == text


def test_a_mode_for_some_targets_says_so():
    scatter = Weapon("Gun", "scatter", attacks="4", skill="3", strength="4")
    gunner = replace(unit("Gunner", 1), weapons=(scatter, replace(scatter, mode="slug", attacks="1", damage="9")))
    giant = replace(HERD, models=(replace(HERD.models[0], wounds="9"),))
    lines = briefing_of([case(gunner), case(gunner, giant)]).attackers[0].details
    assert [line.partition(":")[0] for line in lines] == [
        "1 × Gun (scatter), against some",
        "1 × Gun (slug), against some",
    ]
    targets = (HERD, replace(giant, name="Giant"), replace(HERD, name="Flock"))
    lines = briefing_of([case(gunner, each) for each in targets]).attackers[0].details
    assert [line.partition(":")[0] for line in lines] == [
        "1 × Gun (scatter), against all but Giant",
        "1 × Gun (slug), against Giant",
    ]


def test_what_an_army_shares_is_said_once():
    more = {"abilities": (WAR_CRY, Ability("Lucky")), "switches": ("Howling",)}
    told = briefing_of([*(case(unit(name, 5, 2, **more)) for name in "ABCDE"), case(unit("Stray", 5, 2))])
    assert told.attackers[0] == Point("Every attacker", "but Stray", ("From Marshal: War Cry: +1 to hit",))
    assert [len(each.details) for each in told.attackers[1:]] == [1] * 6
    assert told.not_applied == (Point("A, B, C, D, E", "Abilities not applied: Lucky."),)


def test_a_long_side_of_a_matrix_is_counted():
    many = Side(tuple(unit("Band", 5, shots) for shots in range(1, 71)))
    matrix = Matrix("40k-10", [SHOOTING], many.entrants("attacker"), Side((HERD, HERD)).entrants("target")).fill()
    told = matrix_briefing(matrix, "")
    assert (told.attackers[1].name, told.attackers[-1].text) == ("Band (2)", "… and 10 more.")
    assert [each.name for each in told.targets] == ["Herd", "Herd (2)"]
