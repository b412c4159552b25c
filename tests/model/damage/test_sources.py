"""Every rule that an ability gives, and that changes a mean, is named in the steps with its source."""

from dataclasses import replace

import pytest

from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule, phrases_for
from desktop_app.model.rules.situation import Situation

GUN = Weapon("Gun", count=2, range="24", attacks="D3", skill="4+", strength="5", ap="-1", damage="D3")
GUNNERS = Unit("Gunners", weapons=(GUN, replace(GUN, type="melee", range="")))
SQUAD = Unit("Squad", keywords=("Infantry", "Vehicle"), models=(Model("Trooper", 6, "4", "4+", wounds="3"),))


@pytest.mark.parametrize("game", GAMES)
def test_the_steps_name_the_source_of_every_rule_that_counts(game):
    fixed = {"wound": "4+"} if "strength" not in GAMES[game].weapon_fields else {}
    gunners = replace(GUNNERS, weapons=tuple(replace(each, **fixed) for each in GUNNERS.weapons))
    counted, unnamed = 0, []
    for phase in ("shooting", "melee"):
        situation = Situation(
            phase, frozenset({"charged"} if phase == "melee" else ()), 6 if phase == "shooting" else None
        )

        def steps(attacker=gunners, target=SQUAD, situation=situation):
            return explain(build_loadout(Scenario((Attack(attacker, situation),), target, game)).matchup)[-1].steps

        plain = steps()[-1].value
        for offer in phrases_for(game, "unit"):
            gift = (Ability("Gift", rules=(offer.example,)),)
            attacking = parse_rule(offer.example).phrase.is_attack
            try:
                given = (
                    steps(replace(gunners, abilities=gift))
                    if attacking
                    else steps(target=replace(SQUAD, abilities=gift))
                )
            except InputError:
                continue
            if given[-1].value != pytest.approx(plain):
                counted += 1
                unnamed += [offer.example] * (not any("[Gift]" in step.why for step in given))
    assert unnamed == [] and counted > 20
