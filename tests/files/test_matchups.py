import json
from copy import deepcopy
from pathlib import Path

import pytest

from desktop_app.files.matchups import (
    matchup_from_json,
    matchup_to_json,
    matchups_from_json,
    read_matchups,
)
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.situation import Choices, Situation

FORMAT_1 = Path(__file__).with_name("matchup-format-1.json")
PLAIN = {
    "attacker": {
        "name": "Wardens",
        "weapons": [
            {"name": "Rifle", "attacks": 2, "skill": "3+", "strength": 4, "ap": -1, "damage": "D6+1"},
            {"name": "Knife", "type": "melee", "attacks": 1, "skill": "4+", "strength": 3},
        ],
    },
    "target": {"name": "Brutes", "models": [{"count": 3, "toughness": 5, "save": "4+", "wounds": 3}]},
}


def changed(path, value):
    """`PLAIN` with the field at a dotted path set."""
    matchup = place = deepcopy(PLAIN)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    return matchup


def test_a_file_of_format_1_is_read_and_written_back():
    (scenario,) = read_matchups(FORMAT_1)
    assert [attack.situation for attack in scenario.attacks] == [
        Situation("shooting", frozenset({"cover"}), 9),
        Situation("melee", frozenset({"charged"})),
    ]
    assert scenario.choices == Choices(fish_for_critical_hits=True, reduce_devastating_wounds=False)
    assert matchup_to_json(scenario) == json.loads(FORMAT_1.read_text())


def test_defaults():
    scenario = matchup_from_json(PLAIN)
    assert (scenario.game, scenario.attacks[0].situation, scenario.choices) == ("40k-11", Situation(), Choices())
    assert matchup_from_json(changed("attacker.weapons.0.type", "melee")).attacks[0].situation.phase == "melee"


def test_attackers_take_the_matchups_situation_unless_they_have_their_own():
    unit = PLAIN["attacker"]
    matchup = {"target": PLAIN["target"], "phase": "melee", "situation": ["cover"], "distance": 6}
    scenario = matchup_from_json(matchup | {"attackers": [unit | {"phase": "shooting", "situation": []}, unit]})
    assert [attack.situation for attack in scenario.attacks] == [
        Situation("shooting", frozenset(), 6),
        Situation("melee", frozenset({"cover"}), 6),
    ]


def test_typed_spellings_give_the_same_matchup():
    weapon = {"Name": "Rifle", "ATTACKS": "2", "skill": 3, "strength": 4.0, "rend": "\u22121", "damage": "d6\u00a0+ 1"}
    typed = changed("attacker.weapons.0", weapon | {"rules": "twin\u2011linked"})
    typed |= {"Game": "40K\u201311", "Phase": "Shooting", "situation": "Half-Range, COVER"}
    usual = changed("attacker.weapons.0.rules", ["Twin-linked"]) | {"situation": ["cover", "half range"]}
    assert build_loadout(matchup_from_json(typed)) == build_loadout(matchup_from_json(usual))


def test_a_weapon_that_is_switched_off_may_hold_any_value():
    scenario = matchup_from_json(changed("attacker.weapons.0", {"attacks": "*", "damage": "X", "enabled": False}))
    assert build_loadout(scenario).attacks[0].used == ()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("situaton", [], 'Unknown field "situaton". Did you mean "situation"'),
        ("situation", ["half rang"], 'situation: .*Did you mean "half range"'),
        ("game", "40k-9", 'game: "40k-9" is not known'),
        ("phase", "psychic", 'phase: .*"shooting" or "melee"'),
        ("distance", -1, "distance: must be at least 0"),
        ("format", 3, "newer Oddsmith"),
        ("choices", {"decline_lethal": True}, 'choices: .*"decline_lethal_hits"'),
        ("target", None, '"target" is missing'),
        ("attacker", None, '"attacker" is missing'),
        ("attacker", [{}], '"attackers"'),
        ("attackers", [], "not both"),
        ("attacker.weapons", None, 'needs "weapons"'),
        ("attacker.weapons", [{}] * 201, "limit is 200 weapons"),
        ("attacker.rules", ["Heavy"] * 201, "limit is 200 rules"),
        ("attacker.points", -5, "points: must be at least 0"),
        ("target.models", [], 'target "Brutes": .*at least one model'),
        ("target.phase", "melee", 'Unknown field "phase"'),
        ("target.models.0.save", "1+", 'target "Brutes": model 1: save: '),
        ("target.models.0.rules", ["Stealth"], "model 1: rules: .*belongs on a unit"),
        ("target.models.0.rules", ["Lethal Hits"], "belongs on a weapon or a unit"),
        ("target.abilities", [{"name": "Grim", "rules": ["Stelth"]}], 'ability 1 "Grim": .*"Stealth"'),
        ("attacker.weapons.0.attacks", 1e9, 'attacker "Wardens": weapon 1 "Rifle": attacks: the limit'),
        ("attacker.weapons.0.attacks", "999D999", "limit"),
        ("attacker.weapons.0.carriers", [{"model": 0}], "no model at position 0"),
        ("attacker.weapons.1.damage", "*", 'weapon 2 "Knife": damage: '),
        ("attacker.weapons.1.rules", ["Letal Hits"], 'weapon 2 "Knife": rules: .*Did you mean "Lethal Hits"'),
        ("attacker.weapons.1.rules", ["Crit (Mortal)"], "Age of Sigmar ability"),
        ("attacker.weapons.1.rules", ["Feel No Pain 5+"], "not on a weapon"),
    ],
)
def test_what_is_not_understood_is_an_error(path, value, message):
    with pytest.raises(InputError, match=message):
        matchup_from_json(changed(path, value))


def test_a_40k_ability_is_an_error_in_age_of_sigmar():
    with pytest.raises(InputError, match="Warhammer 40,000 ability"):
        matchup_from_json(changed("attacker.rules", ["Lethal Hits"]) | {"game": "aos-4"})


def test_an_error_in_a_list_names_the_matchup():
    with pytest.raises(InputError, match=r'^matchup 2 "Late": game: '):
        matchups_from_json([PLAIN, PLAIN | {"name": "Late", "game": "chess"}])
