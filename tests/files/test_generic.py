import pytest

from desktop_app.files.generic import generic_attackers, generic_targets, generic_weapons
from desktop_app.files.matchups import matchup_from_json, matchup_to_json
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Situation


@pytest.mark.parametrize("game", GAMES)
def test_every_weapon_can_hurt_every_target(game):
    for unit in generic_attackers(game):
        attack = Attack(unit, Situation("melee" if unit.weapons[0].type == "melee" else "shooting"))
        for target in generic_targets(game):
            scenario = Scenario((attack,), target, game)
            loadout = build_loadout(scenario)
            assert loadout.notes == ()
            assert evaluate(loadout.matchup).damage.mean > 0
        assert matchup_from_json(matchup_to_json(scenario)) == scenario


@pytest.mark.parametrize("game", GAMES)
def test_profiles_have_points_and_names_of_their_own(game):
    for profiles in (generic_targets(game), generic_weapons(game)):
        assert len({profile.name for profile in profiles}) == len(profiles) >= 10
        assert all(profile.points for profile in profiles)
