import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.files.resources import resource_path
from desktop_app.files.storage.workspaces import read_workspace
from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.grid import MOST_CELLS, Matrix
from desktop_app.model.advice.matrix.setup import MatrixSetup, Sort
from desktop_app.model.advice.matrix.sides import Side, side_of, situations_in, swapped
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.points import model_prices, points_of
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import Cancelled, watched
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.rules.situation import Situation

ARMIES = read_workspace(resource_path("examples", "Two armies.oddsmith")).matrix
SHOOTING, MELEE = Situation(), Situation("melee")


def gun(name, shots, points=None, rules=(), damage="1"):
    """Each shot wounds with a chance of 1/2."""
    weapon = Weapon(name, attacks=str(shots), wound="4+", damage=damage, rules=("Torrent", *rules))
    return Unit(name, points, weapons=(weapon,))


def mob(name, count, wounds=1, points=None):
    return Unit(name, points, models=(Model(count=count, toughness="4", wounds=str(wounds)),))


def blank(attackers, targets, situations=(SHOOTING,), game="40k-11"):
    return Matrix(
        game, situations, Side(tuple(attackers)).entrants("attacker"), Side(tuple(targets)).entrants("target")
    )


def assert_cells_match_single_evaluations(matrix):
    assert matrix.complete
    for place, cell in matrix.cells.items():
        loadout = build_loadout(matrix.scenario(*place))
        alone = evaluate(loadout.matchup)
        assert cell.loadout.attacks == loadout.attacks
        assert cell[:3] == pytest.approx((alone.damage.mean, alone.slain.mean, alone.destroyed), abs=1e-12)


@pytest.mark.parametrize(
    ("game", "phases", "setup"),
    [
        ("40k-11", ["shooting"], ARMIES),
        ("40k-10", ["shooting", "melee"], ARMIES),
        ("40k-11", ["shooting", "melee"], swapped(ARMIES)),
    ],
)
def test_two_armies_match_single_evaluations(game, phases, setup):
    situations = situations_in(phases, Situation(conditions=frozenset({"half range", "charged"})), game)
    assert_cells_match_single_evaluations(blank(setup.attackers, setup.targets, situations, game).fill())


def test_age_of_sigmar_matches_single_evaluations():
    units = generic_attackers("aos-4"), generic_targets("aos-4")
    assert_cells_match_single_evaluations(blank(*units, (SHOOTING, MELEE), "aos-4").fill())


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_sharing_tells_apart_what_differs_only_in_a_rule(game):
    weapons = (
        Weapon(attacks="3", skill="3+", strength="5", damage="D3", rules=("Devastating Wounds",)),
        Weapon(attacks="2", skill="3+", strength="5", ap="1", damage="2", rules=("Blast",)),
        Weapon(type="melee", attacks="2", skill="3+", strength="5", damage="2", rules=("Precision",)),
    )
    rules = [(), ("Re-roll one hit",), ("Re-roll one damage",), ("Precision",), ("+1 to wound: Character",)]
    attackers = [Unit(rules=own, weapons=each) for own in rules for each in (weapons, weapons[::-1], weapons[:1])]
    troop, chief = Model(count=5, toughness="4", save="4+", wounds="2"), Model("", 1, "5", "3+", wounds="3")
    plain, led = Unit(models=(troop,)), Unit(models=(troop, replace(chief, keywords=("Character",))))
    targets = [plain, led, Unit(models=(troop, chief)), replace(led, wounds_lost=3)]
    targets += [replace(plain, rules=(rule,)) for rule in ("First failed save deals no damage", "Feel No Pain 5+")]
    targets += [Unit(models=(replace(troop, count=1, wounds=""),))]
    assert_cells_match_single_evaluations(blank(attackers, targets, (SHOOTING, MELEE), game).fill())


def test_units_that_differ_only_in_names_share_their_figures_but_not_their_notes():
    first = gun("First", 4, 10, rules=("Crit (Mortal)",))
    second = replace(first, name="Second", points=20, weapons=(replace(first.weapons[0], name="Other"),))
    doubled = replace(first, name="Doubled", weapons=(replace(first.weapons[0], count=2),))
    matrix = blank([first, second, doubled], [mob("Mob", 10, points=100), mob("One", 1, points=10)]).fill()
    assert_cells_match_single_evaluations(matrix)
    assert matrix.values["points"][:, 0] == pytest.approx([2, 1, 4])
    assert [matrix.cells[row, 1].notes[0].split(":")[0] for row in range(3)] == ["First", "Other", "First"]


def test_the_example_armies_are_of_full_size_and_choose_modes_by_target():
    assert [sum(unit.points for unit in side) for side in (ARMIES.attackers, ARMIES.targets)] == [2000, 2000]
    tank = [unit for unit in ARMIES.attackers if unit.name == "Bastion Tank"]
    matrix = blank(tank, [unit for unit in ARMIES.targets if unit.name in ("Mudlings", "Mire Hydra")]).fill()
    assert "Bastion cannon (burst)" in findings.describe_cell(matrix, (0, 0), "damage")
    assert "Bastion cannon (solid shot)" in findings.describe_cell(matrix, (0, 1), "damage")


def test_the_five_measures():
    values = blank([gun("Gun", 4, points=50)], [mob("Pair", 2, wounds=2, points=60)]).fill().values
    slain = (6 + 4) / 16 + 2 / 16
    expected = {"damage": 2, "wounds": 0.5, "slain": slain, "destroyed": 1 / 16, "points": slain * 30 / 50}
    assert np.isnan(values.pop("trade")).all()
    assert {name: each[0, 0] for name, each in values.items()} == pytest.approx(expected)


def test_points_follow_who_is_slain():
    leader = Model(count=1, toughness="4", wounds="1", keywords=("Character",), points=80)
    led = Unit("Led", 100, models=(leader, Model(count=2, toughness="4", wounds="1")))
    attackers = [gun("Plain", 1, 10), gun("Sniper", 1, 10, ("Precision",))]
    values = blank(attackers, [led, replace(led, wounds_lost=2)], game="40k-10").fill().values
    assert values["points"] == pytest.approx(np.array([[0.5, 4], [4, 4]]))
    assert values["wounds"][0] == pytest.approx([0.5 / 3, 0.5])


@pytest.mark.parametrize(
    ("total", "own", "prices"),
    [
        (None, (None, 5), None),
        (None, (10, 5), [10, 5]),
        (50, (None, None), [10, 10]),
        (50, (None, 30), [5, 30]),
        (90, (10, 5), [20, 10]),
    ],
)
def test_models_share_their_units_points(total, own, prices):
    unit = Unit(points=total, models=(Model(count=4, points=own[0]), Model(count=0, points=99), Model(points=own[1])))
    assert model_prices(unit) == prices
    assert points_of(unit) == (prices and 4 * prices[0] + prices[1])


def test_a_measure_without_meaning_is_blank_and_says_why():
    matrix = blank([gun("Gun", 2)], [mob("Dummy", 1, wounds=""), mob("Priced", 5, points=50)]).fill()
    assert matrix.values["damage"].tolist() == [[1, 1]]
    assert math.isnan(matrix.values["wounds"][0, 0]) and np.isnan(matrix.values["points"]).all()
    assert "never dies" in findings.describe_cell(matrix, (0, 0), "wounds")
    assert "The attacker has no points" in findings.describe_cell(matrix, (0, 1), "points")


def test_a_unit_that_cannot_be_evaluated_loses_nothing_else():
    by_strength = Unit("Rifle", weapons=(Weapon(attacks="1", skill="4+", strength="4"),))
    soft = Unit("Soft", models=(Model(wounds="1"),))
    matrix = blank([gun("Jammed", "lots"), gun("Gun", 2), by_strength], [Unit("Ghost"), mob("Mob", 5), soft]).fill()
    assert np.isnan(matrix.values["damage"]).tolist() == [[True] * 3, [True, False, False], [True, False, True]]
    jammed, ghost, single = findings.problems(matrix)
    assert jammed.startswith("Attacker Jammed:") and "Attacks" in jammed
    assert ghost == "Target Ghost: needs at least one model."
    assert single.startswith("Rifle against Soft:") and "Toughness" in single


def test_what_is_not_applied_is_said_once():
    odd = replace(gun("Gun", 2), abilities=(Ability("Lucky"),))
    assert findings.notes(blank([odd], [mob("A", 1), mob("B", 2)]).fill()) == ["Gun: abilities not applied: Lucky."]


def test_conditions_count_only_in_their_own_phase():
    situation = Situation("shooting", frozenset({"overwatch", "charged"}), 9)
    assert situations_in(["shooting", "melee"], situation, "40k-11") == (
        Situation("shooting", frozenset({"overwatch"}), 9),
        Situation("melee", frozenset({"charged"})),
    )


def test_best_answers_gaps_and_order():
    attackers = [gun("Small", 2), gun("Big", 4), gun("Twin", 4), Unit("Unarmed")]
    matrix = blank(attackers, [mob("Many", 20), mob("Six", 6), mob("Some", 10), Unit("Ghost")]).fill()
    assert findings.best_answers(matrix, "damage") == {0: [1, 2], 1: [1, 2], 2: [1, 2]}
    assert findings.best_answers(matrix, "destroyed") == {}
    assert findings.unanswered(matrix, 33) == [0, 2]  # Exactly a third is enough.
    assert findings.verdict(matrix, 33).startswith("No good answer to Many or Some:")
    order = findings.ordered(matrix, "wounds", Sort("Six"), Sort("Big", rising=True))
    assert order == ([1, 2, 0, 3], [0, 2, 1, 3])
    assert findings.ordered(matrix, "wounds", Sort("Gone"), Sort()) == ([0, 1, 2, 3], [0, 1, 2, 3])
    first_row = findings.matrix_table(matrix, "wounds", order).rows[0]
    assert [cell.text for cell in first_row] == ["Big", "10.0%", "20.0%", "33.3%", ""]


def test_cancelled_work_is_kept_and_judges_no_unfinished_column():
    units = [gun("A", 1), gun("B", 2)], [mob("X", 9), mob("Y", 10)]
    matrix = blank(*units)

    def stop_at_three(done):
        if done and done >= 0.75:
            raise Cancelled

    with pytest.raises(Cancelled), watched(stop_at_three):
        matrix.fill()
    assert (len(matrix.cells), findings.best_answers(matrix, "damage")) == (3, {0: [1]})
    assert findings.unanswered(matrix, 33) == [0]

    later, elsewhere = blank(units[0][::-1], units[1]), blank(*units, (MELEE,))
    later.take_over(matrix)
    elsewhere.take_over(matrix)
    assert later.cells[1, 1] is matrix.cells[0, 1] and (0, 1) not in later.cells and not elsewhere.cells
    assert later.fill().values["damage"].tolist() == [[1, 1], [0.5, 0.5]]


def test_too_large_a_matrix_is_refused():
    with pytest.raises(InputError, match=f"{MOST_CELLS:,}"):
        blank([gun("Gun", 1)] * 400, [mob("Mob", 1)] * 400)


def test_labels_differ_and_survive_hiding():
    side = Side(tuple(Unit(name) for name in ("A", "A", "A (2)", "", "A")), hidden=(0,))
    assert side.labels == ["A", "A (3)", "A (2)", "Unit", "A (4)"]
    assert side.as_shown().labels == side.labels[1:]


def test_rules_go_with_their_army_and_count_in_their_role():
    setup = MatrixSetup((Unit("Mine"),), (Unit("Yours"),), attacker_rules=("+1 to hit", "Stealth"), hidden_targets=(0,))
    assert side_of(setup, "attacker").entrants("attacker")[0].unit.rules == ("+1 to hit",)
    assert side_of(swapped(setup), "target").entrants("target")[0].unit == Unit("Mine", rules=("Stealth",))
    assert swapped(setup).hidden_attackers == (0,) and swapped(swapped(setup)) == setup


@pytest.mark.parametrize("measure", findings.SCALES)
@pytest.mark.parametrize("value", [1e-9, 0.004])
def test_a_narrow_cell_never_rounds_to_nothing(measure, value):
    assert findings.SCALES[measure].brief(value).startswith("<")


def test_a_trade_shows_its_sign():
    assert list(map(findings.SCALES["trade"].brief, np.array([-12.4, -0.2, 0, 7.6]))) == ["-12", "-0.2", "0", "+8"]


def test_the_manuals_examples_hold():
    manual = (Path(__file__).parents[3] / "docs" / "matrix.md").read_text(encoding="utf-8")
    tank = [unit for unit in ARMIES.attackers if unit.name == "Bastion Tank"]
    targets = [unit for unit in ARMIES.targets if unit.name in ("Mudlings", "Bile Toad")]
    values = blank(tank, targets).fill().values
    sides = Side(tuple(tank)).entrants("attacker"), Side(tuple(targets)).entrants("target")
    charging = Matrix("40k-11", (Situation("melee", frozenset({"charged"})),), *sides, trades=True)
    values["trade"] = charging.fill().values["trade"]
    for measure, scale in findings.SCALES.items():
        assert f"| {' | '.join(map(scale.exact, values[measure][0]))} |" in manual
    gaps = findings.verdict(blank(ARMIES.attackers, ARMIES.targets).fill(), 33)
    assert f"| As it stands | {gaps.removeprefix('No good answer to ').partition(':')[0]} |" in manual
