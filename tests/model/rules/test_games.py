"""Rules that set others aside, Age of Sigmar's commands and champions, keywords, and what parts a pool."""

import pytest

import desktop_app as oddsmith
from desktop_app.model.damage.explain.review import why_idle
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.damage.pools import pools_of
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule
from desktop_app.model.rules.rule import keyword_set
from tests.model.damage.build import attacker, from_json, leader, model, target, weapon


def fight(*own, unit=(), defence=(), game="aos-4", **stats):
    """Twelve attacks on 4+ and 4+, against a 4+ save: 1.5 damage."""
    blade = {"name": "Blade", "type": "melee", "count": 3, "attacks": 4, "skill": 4, "wound": 4, "rules": own} | stats
    return {
        "game": game,
        "attacker": {"weapons": [blade], "rules": unit},
        "target": {"models": [{"save": 4}], "rules": defence, "keywords": ["Wizard (2)", "Monsters"]},
    }


@pytest.mark.parametrize(
    ("matchup", "mean"),
    [
        (fight("Champion"), 13 / 8),
        (fight("Champion", "Champion", count=1), 5 / 8),
        (fight("Champion", unit=["+1 Attacks"]), 2),
        (fight("Companion", unit=["All-out Attack", "All-out Attack", "+1 to wound"]), 2),
        (fight(unit=["All-out Attack", "All-out Attack"], defence=["-1 to be hit"]), 1.5),
        (fight(defence=["All-out Defence"]), 1),
        (fight(defence=["All-out Attack"]), 2),
        (fight(unit=["All-out Defence"]), 1.5),
        (fight("Anti-Wizard (+1 Rend)", "Anti-Monster (+1 Rend)", "Anti-Monsters (+1 Rend) in melee"), 2.5),
        (fight("Crit (2 Hits)", skill=6, defence=["-1 to be hit"]), 0),
        (fight("Crit (Mortal)", skill=6, defence=["-1 to be hit"]), 2),
        (fight("Crit (2 Hits)", "Crit (Mortal)", skill=6, defence=["-1 to be hit"]), 0),
        (fight("Extra Attacks", "+1 Attacks", game="40k-10"), 15 / 8),
        (fight("Extra Attacks", unit=["+1 Attacks"], game="40k-11"), 15 / 8),
    ],
)
def test_means(matchup, mean):
    result = oddsmith.evaluate(matchup)
    assert result.mean_damage == pytest.approx(mean)
    assert mean or result.damage == (1,)
    assert explain(from_json(matchup))[-1].steps[-1].value == pytest.approx(mean)


@pytest.mark.parametrize(
    ("matchup", "rule", "place", "reason"),
    [
        (fight("Crit (Mortal)", "Crit (2 Hits)"), "Crit (2 Hits)", "weapon", "only its first Crit"),
        (fight("Crit (2 Hits)", unit=["Crit (Mortal)"]), "Crit (Mortal)", "attacker", "only its first Crit"),
        (fight("Companion", unit=["Crit (Mortal)"]), "Crit (Mortal)", "attacker", "Companion"),
        (fight("Companion", "Champion"), "Champion", "weapon", "Companion"),
        (fight("Extra Attacks", unit=["+1 Attacks"], game="40k-10"), "+1 Attacks", "attacker", "Extra Attacks"),
        (fight("Torrent", "Precision", game="40k-11"), "Precision", "weapon", "Torrent"),
    ],
)
def test_a_rule_set_aside_is_named_in_the_notes_and_on_its_chip(matchup, rule, place, reason):
    why = why_idle(from_json(matchup), parse_rule(rule), place)
    assert reason in why
    assert oddsmith.evaluate(matchup).notes == (f"Blade: {rule} is not applied: {why}.",)


def test_a_crit_ability_whose_keyword_fails_leaves_room_for_the_next():
    result = oddsmith.evaluate(fight("Crit (Mortal): Cavalry", "Crit (2 Hits)"))
    assert (result.mean_damage, result.notes) == (pytest.approx(2), ())


def test_extra_attacks_is_at_work_when_it_keeps_a_bonus_out():
    kept_out = from_json(fight("Extra Attacks", unit=["+1 Attacks"], game="40k-10"))
    assert why_idle(kept_out, parse_rule("Extra Attacks"), "weapon") is None


def test_both_commands_are_applied_with_a_word():
    result = oddsmith.evaluate(fight(defence=["All-out Attack", "All-out Defence"]))
    assert result.mean_damage == pytest.approx(1.5)
    assert "no unit can use both in one phase" in result.notes[0]


def test_a_champion_belongs_on_weapons():
    with pytest.raises(oddsmith.InputError, match="belongs on each weapon of that model"):
        oddsmith.evaluate(fight(unit=["Champion"]))


@pytest.mark.parametrize(
    "pair",
    ["Monster Monsters", "Hero Heroes", "Harpy Harpies", "Zombie Zombies", "Boss Bosses", "Wolf Wolves", "Axe Axes"],
)
def test_a_singular_and_its_plural_are_one_keyword(pair):
    stems = keyword_set(tuple(pair.split()))
    assert len(stems) == 1
    assert keyword_set(stems) == stems


def test_a_rule_keeps_the_spelling_of_its_keyword():
    assert parse_rule("anti-chaos/heroes 4+").text == "Anti-Chaos/Heroes 4+"


@pytest.mark.parametrize(
    ("first", "second", "unit", "when", "pools"),
    [
        (["Anti-Infantry 4+"], ["Critical wounds on 4+"], [], [], 1),
        (["Anti-Characters 4+"], ["Critical wounds on 4+: Character"], [], [], 1),
        (["Anti-Character 4+"], ["Critical wounds on 4+"], [], [], 2),
        (["Lethal Hits: non-Character"], [], [], [], 2),
        (["Lethal Hits: non-Infantry"], [], [], [], 1),
        (["Lethal Hits at range"], ["Lethal Hits"], [], [], 1),
        (["+1 to hit"], [], ["+1 to hit"], [], 2),
        (["Ignores Cover"], [], [], [], 1),
        (["Ignores Cover"], [], [], ["cover"], 2),
        (["Ignores Cover"], [], ["Indirect Fire"], ["indirect"], 2),
        (["Precision"], [], [], [], 2),
        (["Re-roll one hit"], ["Re-roll one hit"], [], [], 2),
        ([], [], ["Re-roll one hit"], [], 1),
        (["Rapid Fire 1", "Cleave 1", "Hazardous", "Pistol"], [], [], ["half range"], 1),
    ],
)
def test_only_applicable_rules_part_a_pool(first, second, unit, when, pools):
    led = target(model(count=3), leader(), keywords=["Infantry"])
    assert (
        len(pools_of(attacker(weapon(*first), weapon(*second), rules=unit, when=when), GAMES["40k-11"], led)) == pools
    )
