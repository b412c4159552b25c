from dataclasses import replace

import pytest

from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.workspace.comparing.scoreboard import scoreboard_of
from desktop_app.model.workspace.comparing.sweep import VARIABLES, sweep_of, variables_of
from desktop_app.model.workspace.document import Profile, Turn, Workspace


def gun(name, attacks, strength, **more):
    weapon = Weapon(name, attacks=str(attacks), strength=str(strength), ap="0", damage="1", rules=("Torrent",), **more)
    return Profile(name, (Turn(Unit(name, weapons=(weapon,))),))


def wall(toughness, name=""):
    return Unit(name or f"T{toughness}", models=(Model(count=30, toughness=str(toughness), wounds="1"),))


HOSE, LANCE = gun("Hose", 9, 3, range="12"), gun("Lance", 6, 8, range="24")


def board(profiles, *targets):
    return scoreboard_of(Workspace().with_added(*profiles).with_targets(targets))


def sweep(varied, *profiles):
    return sweep_of(board(profiles or (HOSE, LANCE), wall(2)).shown, varied, "damage")


@pytest.mark.parametrize(
    ("profiles", "toughnesses", "verdict"),
    [
        ((HOSE, LANCE), (2, 4, 6), "Lance wins against T4 and T6; Hose against T2."),
        ((HOSE, LANCE), (4, 6), "Lance wins against every target."),
        ((HOSE, LANCE, HOSE), (2, 4), "Lance wins against T4; Hose and Hose (2) tie against T2."),
        ((gun("Club", 1, 3, type="melee"), gun("Axe", 1, 3, type="melee")), (2, 4), "None scores against any target."),
        ((HOSE,), (2, 4), "Hose, in mean damage: 6.00 against T2 and 3.00 against T4."),
    ],
)
def test_the_verdict_says_where_each_profile_wins(profiles, toughnesses, verdict):
    assert board(profiles, *map(wall, toughnesses)).verdict() == verdict


def test_winners_are_ranked_first_and_the_table_has_every_target():
    steady = gun("Steady", 7, 5)  # Second against both, and the best on average.
    table = board((steady, HOSE, LANCE), wall(2, "Wall"), wall(8, "Wall")).table()
    assert [each.title for each in table.columns] == [
        "Profile",
        "Wall",
        "Wall: destroy",
        "Wall (2)",
        "Wall (2): destroy",
    ]
    assert [[cell.text for cell in row[:2]] for row in table.rows] == [
        ["Lance", "5.00"],
        ["Hose", "6.00"],
        ["Steady", "5.83"],
    ]


def test_the_lead_changes_where_the_lines_cross():
    varied = sweep("toughness")
    assert varied.lines[0].means[:5] == pytest.approx([6, 4.5, 3, 3, 1.5])
    assert varied.lines[1].means[:5] == pytest.approx([5, 5, 5, 4, 4])
    assert varied.crossings() == [(pytest.approx(2 / 3), pytest.approx(5), True)]
    assert varied.verdict() == "By toughness: Hose leads at T2; Lance from T3 to T14."


def test_lines_that_only_touch_do_not_cross():
    varied = sweep("toughness", gun("Four", 6, 4), gun("Five", 6, 5))
    assert varied.crossings() == [] and "tie" in varied.verdict()


def test_distance_puts_weapons_out_of_range():
    verdict = 'By distance: Hose leads from 3" to 12"; Lance from 15" to 24"; none scores at 27".'
    assert sweep("distance").verdict() == verdict


@pytest.mark.parametrize(
    ("varied", "step", "mean"),
    [("save", "4+", 3), ("wounds", "W5", 6), ("unit size", "2", 12), ("attacks", "A3", 2)],
)
def test_each_thing_is_varied(varied, step, mean):
    found = sweep(varied)
    assert found.lines[0].means[found.labels.index(step)] == pytest.approx(mean)


def test_a_smaller_target_caps_the_damage_and_starts_unhurt():
    small = replace(wall(2), models=(Model(count=5, toughness="2", wounds="1"),), wounds_lost=4)
    found = sweep_of(board([HOSE], small).shown, "target size", "slain")
    assert (found.lines[0].means[0], found.present) == (pytest.approx(1 - 3**-9), 4)


def test_a_game_without_toughness_does_not_offer_it():
    assert set(VARIABLES) - set(variables_of("aos-4")) == {"toughness"}
