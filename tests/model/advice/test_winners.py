from dataclasses import replace

import numpy as np
import pytest

from desktop_app.files.storage.examples import first_workspace
from desktop_app.model.advice.matrix.setup import MatrixSetup, WinnersSetup
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.workspace.comparing.winners import Standings, contest_of
from desktop_app.model.workspace.document import Profile, Turn, Workspace

WALL = WinnersSetup(models=1, wounds="100")


def profile(name, points=None, **weapon):
    return Profile(name, (Turn(Unit(name, points, weapons=(Weapon(skill="4+", **weapon),))),))


MANY = profile("Many", 50, attacks="6", strength="4")
HEAVY = profile("Heavy", 200, attacks="2", strength="8", ap="4")


def standings(*profiles, setup=WALL, game="40k-11"):
    return Standings(contest_of(Workspace(game, profiles, matrix=MatrixSetup(winners=setup))), setup)


def test_every_cell_matches_a_single_evaluation():
    setup = WinnersSetup(3, "3", "5+", ("Vehicle",), ("Feel No Pain 6+",))
    workspace = replace(first_workspace(), matrix=MatrixSetup(winners=setup))
    contest = contest_of(workspace)
    assert contest.profiles == workspace.profiles
    for at, row, column in np.ndindex(contest.results.shape[:3]):
        target = contest.ground.targets[row][column]
        (model,) = target.models
        assert (model.count, model.wounds, model.invulnerable, target.rules) == (3, "3", "5+", setup.rules)
        assert (model.toughness, model.save) == (contest.ground.columns[column], f"{row + 2}+")
        alone = evaluate(build_loadout(replace(workspace.scenario(workspace.profiles[at]), target=target)).matchup)
        assert contest.results[at, row, column] == pytest.approx([alone.damage.mean, alone.slain.mean, alone.destroyed])


def test_the_winner_and_its_margin():
    found = standings(MANY, HEAVY)
    t4, t8 = 2, 6
    assert found.cells[5, t4] == ((0,), pytest.approx(0.8))  # 3/2 against 5/6.
    assert (found.winner_name(5, t4), found.margin_text(5, t4)) == ("Many", "+80%")
    assert (found.winner_name(0, t8), found.margin_text(0, t8)) == ("Heavy", "5.0×")  # 5/12 against 1/12.
    assert found.winner_name(5, t8) == "Tie"
    assert sum(found.wins.values()) == sum(len(cell.winners) == 1 for cell in found.cells.values()) < len(found.cells)


def test_per_point_allows_for_cost_and_names_those_without():
    found = standings(MANY, HEAVY, profile("Free", attacks="9", strength="9"), setup=replace(WALL, per_point=True))
    assert found.margin_text(0, 6) == "+25%"
    assert found.problems == ["Left out for want of points: Free."]


def test_nobody_wins_what_nobody_can_do():
    found = standings(MANY, HEAVY, setup=replace(WALL, measure="destroyed"))
    assert not found.wins and found.margin_text(0, 0) == "–"


def test_hidden_and_broken_profiles_are_left_out():
    found = standings(MANY, replace(HEAVY, visible=False), profile("Broken", attacks="?"))
    assert [each.name for each in found.profiles] == ["Many"]
    assert found.problems[0].startswith("Broken is left out:")


def test_a_damaged_file_cannot_ask_for_no_models():
    with pytest.raises(InputError, match="models"):
        standings(MANY, setup=replace(WALL, models=-3))


def test_a_game_without_toughness_varies_health():
    found = standings(
        profile("Blades", attacks="4", wound="4+"),
        profile("Pick", attacks="2", wound="4+", ap="3"),
        setup=replace(WALL, models=10, invulnerable="4+"),
        game="aos-4",
    )
    assert found.ground.across == "Health"
    assert (found.winner_name(0, 0), found.winner_name(5, 0)) == ("Pick", "Blades")
