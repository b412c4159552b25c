"""Large matchups work, and larger ones are refused before any work is done."""

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.core.plans import Plan
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.damage.fight import Fight
from desktop_app.model.rules import limits
from tests.model.damage.build import assert_same_chances, attacker, matchup, model, target, weapon
from tests.model.damage.large import CRITICALS, HORDE, LARGE, MIXED

PIERCING = ("+1 AP on critical wound", "1 mortal wound on critical wound")
SINGLE_REROLLS = ("Re-roll one hit", "Re-roll one wound", "Re-roll one damage")


def guns(entries, attacks, *rules):
    return [weapon(*CRITICALS, *rules, attacks=attacks, strength=4 + index, damage="D6") for index in range(entries)]


@pytest.mark.parametrize("name", LARGE)
def test_large_matchups_work(name):
    chances = evaluate(LARGE[name]).damage.chances
    assert chances.min() >= 0
    assert chances.sum() == pytest.approx(1, abs=1e-11)


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
@pytest.mark.parametrize(
    ("unit", "defender"),
    [
        (attacker(weapon("Sustained Hits 1", *PIERCING, attacks=300, damage="D6")), MIXED),
        (attacker(*guns(6, 50), rules=SINGLE_REROLLS), MIXED),
        (attacker(*guns(3, 100, "Precision", "Lethal Hits")), MIXED),
        (attacker(*guns(5, 400, "Lethal Hits")), HORDE),
    ],
)
def test_heavy_combinations_are_within_the_limits(unit, defender, game):
    """They take seconds each, so only the foresight runs here."""
    assert 0 < Fight(matchup(unit, defender, game)).work <= limits.MOST_WORK


def test_waiting_wounds_from_several_weapons_into_a_horde():
    """Every wound that lands slays a model, so here waiting changes nothing and the editions agree."""
    unit = attacker(*(weapon(*CRITICALS, attacks=500, ap=ap, damage="D3+2") for ap in range(4)))
    old, new = (evaluate(matchup(unit, model(count=700, save=2, wounds=3), game)) for game in ("40k-10", "40k-11"))
    assert new.slain.deviation > 10
    assert_same_chances(old.slain.chances, new.slain.chances)


@pytest.mark.parametrize("rules", [(), ("Feel No Pain 4+ against mortal wounds",)])
def test_thousands_of_attacks_have_the_mean_of_one_times_their_number(rules):
    def against(attacks):
        return matchup(weapon(*CRITICALS, attacks=attacks, damage=2), model(*rules, count=1000, save=2, wounds=2))

    one, many = explain(against(1))[0].steps, explain(against(2000))[0].steps
    damage = [next(step.value for step in steps if step.label == "Damage") for steps in (one, many)]
    assert damage[1] == pytest.approx(2000 * damage[0])
    if not rules:  # Nothing is wasted, so the distribution must agree.
        assert evaluate(against(2000)).damage.mean == pytest.approx(damage[1], rel=1e-11)


@pytest.mark.parametrize(
    ("fight", "limit"),
    [
        (matchup(weapon(attacks=1000, count=10**9)), "5,000 attacks"),
        (matchup(weapon("Blast 100", count=100), model(count=100)), "5,000 attacks"),
        (matchup(weapon(), model(count=10**9, wounds=1)), "1,000 models"),
        (matchup(weapon(), model(count=1000, wounds=1000)), "10,000 wounds"),
        (matchup(weapon(), target(model(), wounds_lost=10**9)), "10,000 wounds"),
        (matchup(weapon(), target(*[model()] * (limits.MOST_KINDS + 1))), "kinds of model"),
        (matchup(attacker(*[weapon()] * (limits.MOST_WEAPONS + 1))), "weapon entries"),
        (matchup([attacker(weapon())] * (limits.MOST_ATTACKERS + 1)), "units attacking in turn"),
        (matchup(weapon(*["+1 to hit"] * (limits.MOST_RULES + 1))), "100 rules"),
        (matchup(weapon("Sustained Hits 100", attacks=5000, damage="D100")), "million chances"),
        (matchup([attacker(*[weapon(ap=ap) for ap in range(100)])] * 100), "12,000 meetings"),
        (matchup(attacker(weapon("Melta D100", damage="D100"), when=["half range"])), "2,000 ways"),
        (matchup(weapon(attacks=5000, damage="2D100")), "billion steps"),
        (matchup(weapon(*CRITICALS, "Precision", attacks=5000), MIXED), "billion steps"),
    ],
)
def test_beyond_the_limits(fight, limit, monkeypatch):
    monkeypatch.delattr(Plan, "strike")  # No work may start.
    with pytest.raises(InputError, match=f"limit is .*{limit}"):
        evaluate(fight)
