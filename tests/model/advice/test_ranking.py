from dataclasses import replace

import pytest

from desktop_app.model.advice.matrix.ranking import Candidate, Ranking, is_legends
from desktop_app.model.army.units import Ability, Model, Unit
from tests.model.advice.test_matrix import MELEE, SHOOTING, gun, mob

GUNS = (gun("Few", 2, 20), gun("Many", 8, 200), gun("Twin", 8), gun("Heavy", 1, 100, damage="6"))


def ranked(question, opponents, units, situations=(SHOOTING,)):
    ranking = Ranking(question, opponents, [Candidate(unit, "Host") for unit in units], "40k-11", situations)
    ranking.matrix.fill()
    return ranking


def order(ranking, by):
    return [(place, ranking.candidates[at].unit.name) for place, at in ranking.places(by)]


def test_what_beats_it_by_each_measure():
    ranking = ranked("threats", [mob("Ogre", 1, 6)], [*GUNS, mob("Unarmed", 1)])
    assert order(ranking, "damage") == [(1, "Many"), (1, "Twin"), (3, "Heavy"), (4, "Few")]
    assert order(ranking, "destroyed") == [(1, "Heavy"), (2, "Many"), (2, "Twin"), (4, "Few")]
    assert order(ranking, "value") == [(1, "Few"), (2, "Heavy"), (3, "Many"), (None, "Twin")]
    assert ranking.figures()["destroyed"].tolist() == pytest.approx([0, 37 / 256, 37 / 256, 1 / 2])
    assert ranking.verdict("value") == "Few leads 4 units, with 5.00 damage per 100 points."
    assert ranking.verdict("damage").startswith("Many and 1 other lead") and ranking.left_out == 1


def test_what_it_beats_is_worth_the_targets_points():
    ranking = ranked("prey", [gun("Guns", 4)], [mob("Horde", 20, points=100), mob("Elite", 2, 2, points=90), GUNS[0]])
    assert ranking.figures()["value"].tolist() == pytest.approx([10, 45])
    assert order(ranking, "value") == [(1, "Elite"), (2, "Horde")] and ranking.left_out == 1
    assert (ranking.scenario(1).attacks[0].unit.name, ranking.scenario(1).target.name) == ("Guns", "Elite")


def test_toughness_averages_over_the_attackers():
    ranking = ranked("toughness", [GUNS[0], GUNS[3]], [mob("Ogre", 1, 12, 300), mob("Horde", 12, points=80)])
    assert ranking.figures()["rounds"].tolist() == pytest.approx([12 / 2, 12 / 0.75])
    assert ranking.figures()["value"].tolist() == pytest.approx([2, 20])
    assert [ranking.describe(at) for at in (0, 1)] == ["Heavy harms it most.", "Few harms it most."]


def test_a_row_tells_what_is_wrong_or_not_applied():
    lucky = replace(mob("Lucky", 5), abilities=(Ability("Charm", "Something happens."),))
    ranking = ranked("prey", [GUNS[0]], [Unit("Odd", models=(Model(wounds="many"),)), lucky])
    table = ranking.table(ranking.places("damage"), "")
    assert [(row[0].text, row[1].text, row[-1].text) for row in table.rows] == [("1", "Lucky", "1"), ("", "Odd", "n/a")]
    assert "Charm" in ranking.describe(1) and "Wounds" in ranking.describe(0)


def test_an_opponent_with_no_weapon_for_the_phase_ranks_nothing():
    ranking = ranked("prey", [GUNS[0]], [mob("Horde", 5)], (MELEE,))
    assert not ranking.candidates and not ranking.verdict("damage") and not ranking.table([], "").rows


def test_legends_are_known_by_their_tag():
    units = [Unit("Old Guard [Legends]"), Unit("Old Guard", keywords=("LEGENDS",)), Unit("Legends of the Mire")]
    assert [is_legends(Candidate(unit, "Host")) for unit in units] == [True, True, False]
