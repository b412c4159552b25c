from dataclasses import replace

import pytest

from desktop_app.model.advice.matrix.sides import Side
from desktop_app.model.army.units import Ability, Model, Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.cheat_sheet import cheat_sheet
from tests.model.workspace.armies import WAR_CRY, unit

ARCHERS, BRAWLERS = unit("Archers", 10, 4, 0, 100), unit("Brawlers", 20, 0, 16, 150)
MINE = Side((BRAWLERS, ARCHERS, ARCHERS), "Mine")
THEIRS = Side((unit("Horde", 40, 8, 4, 200), unit("Elite", 20, 2, 8, 400), unit("Scouts", 4, 0, 0, 10)), "Theirs")


def sheet(mine=MINE, theirs=THEIRS, situation=None):
    return cheat_sheet(mine, theirs, "40k-10", situation or Situation(), 25)


def test_targets_go_by_points_and_threats_by_harm():
    brawlers, archers = sheet().rows
    shoots, fights, shot, fought = archers.blows
    assert (archers.name, archers.points, fights, brawlers.blows[0]) == ("Archers ×2", 100, (), ())
    assert [(each.enemy, each.good) for each in shoots] == [("Elite", False), ("Horde", False), ("Scouts", True)]
    assert [each.worth for each in shoots] == pytest.approx([20, 5, 2.5])
    assert shoots[2].destroyed == pytest.approx(1 / 4**4)
    assert [(each.enemy, each.share) for each in shot] == [
        ("Horde", pytest.approx(0.2)),
        ("Elite", pytest.approx(0.05)),
    ]
    assert [each.enemy for each in fought] == ["Elite", "Horde"]
    assert brawlers.blows[1][0].share == pytest.approx(4 / 20)


def test_like_units_of_a_list_share_a_line():
    first, second = replace(ARCHERS, origin="mine/0"), replace(ARCHERS, name="Archers (2)", origin="mine/1")
    assert [row.name for row in sheet(Side((first, second))).rows] == ["Archers ×2"]


def test_units_with_no_good_answer_are_named():
    assert "of Horde or Elite in" in sheet().briefing.verdict[0].text


def test_without_points_targets_go_by_their_wounds():
    unpriced = sheet(theirs=replace(THEIRS, units=(*THEIRS.units, unit("Stray", 8))))
    assert [each.enemy for each in unpriced.rows[1].blows[0]] == ["Scouts", "Stray", "Elite", "Horde"]
    assert "Pts" not in unpriced.key


def test_switches_rules_and_ticks_count_on_both_sides():
    loud = unit("Loud", 10, 6, abilities=(WAR_CRY, Ability("Lucky")), switches=("Howling",))
    made = sheet(replace(MINE, hidden=(0,)), Side((loud,), rules=("Feel No Pain 4+",)))
    (archers,) = made.rows
    assert archers.blows[2][0].share == pytest.approx(6 * 2 / 3 / 2 / 10)
    assert archers.blows[0][0].share == pytest.approx(0.05)
    assert [each[:2] for each in made.briefing.switches] == [("Howling", "for Loud")]
    assert [each[:2] for each in made.briefing.not_applied] == [("Loud", "Abilities not applied: Lucky.")]
    assert made.briefing.situation[1][:2] == ("Theirs", "Feel No Pain 4+")


def test_a_unit_that_cannot_be_ranked_is_named():
    wall = Unit("Wall", models=(Model(toughness="4"),))
    made = sheet(theirs=Side((Unit("Ghost"), wall)))
    assert [each.name for each in made.briefing.not_applied] == ["Target Ghost", "Wall"]
    assert not made.briefing.verdict


def test_no_army_and_too_many_units_are_refused():
    with pytest.raises(InputError, match="Choose your army and theirs"):
        sheet(theirs=Side())
    with pytest.raises(InputError, match="40 different units a side, not 41"):
        sheet(Side(tuple(unit("Band", size, 1) for size in range(1, 42))))
