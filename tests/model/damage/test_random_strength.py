"""Each weapon rolls its own Strength, in the outcome, the steps and the advice."""

from collections import defaultdict
from functools import cache
from itertools import product

import pytest

from desktop_app.files.matchups import matchup_from_json
from desktop_app.model.advice.from_here import KnownRoll, from_here
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.reroll import best_reroll
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain.steps import explain

NEEDS = (5, 4, 3)  # Strength D3+2 against Toughness 4.


def scenario(rules=(), unit_rules=(), game="40k-11", count=2, wounds=2):
    gun = {"count": count, "attacks": 2, "skill": "4+", "strength": "D3+2", "damage": 2, "rules": list(rules)}
    target = {"models": [{"count": 9, "toughness": 4, "save": "7+", "wounds": wounds}]}
    attacker = {"weapons": [gun], "rules": list(unit_rules)}
    return matchup_from_json({"game": game, "attacker": attacker, "target": target})


@cache
def enumerated(spare, lethal):
    """The chances of (hits, wounds) for two weapons of two attacks, die by die."""

    def die(outcomes, held):
        for result, chance in outcomes:
            if result or not held:
                yield result, held, chance
            else:
                yield from ((again, False, chance * its) for again, its in outcomes)

    found = defaultdict(float)
    for first, second in product(NEEDS, repeat=2):
        states = {(0, 0, spare, spare): 1 / 9}
        for need in (first, first, second, second):
            after = defaultdict(float)
            for (hits, wounds, for_hits, for_wounds), chance in states.items():
                for hit, left, its in die(((0, 3 / 6), (1, 2 / 6), (2, 1 / 6)), for_hits):
                    rolls = die(((0, (need - 1) / 6), (1, (7 - need) / 6)), for_wounds)
                    if not hit or (hit == 2 and lethal):
                        rolls = [(hit // 2, for_wounds, 1)]
                    for wound, kept, last in rolls:
                        after[hits + (hit > 0), wounds + wound, left, kept] += chance * its * last
            states = after
        for key, chance in states.items():
            found[key[:2]] += chance
    return found


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
@pytest.mark.parametrize("spare", [False, True])
@pytest.mark.parametrize("rules", [(), ("Lethal Hits",), ("Lethal Hits", "Devastating Wounds")])
def test_the_outcome_the_steps_and_a_known_roll_match_enumeration(game, spare, rules):
    case = scenario(rules, ("Re-roll one hit", "Re-roll one wound") * spare, game)
    joint, matchup = enumerated(spare, bool(rules)), build_loadout(case).matchup
    slain = [sum(joint[hits, wounds] for hits in range(5)) for wounds in range(5)]
    assert evaluate(matchup).slain.chances.tolist() == pytest.approx(slain, abs=1e-12)
    steps = {step.label: step.value for step in explain(matchup)[0].steps}
    assert steps["Wounds"] == pytest.approx(sum(wounds * chance for wounds, chance in enumerate(slain)))
    for hits in range(1, 5):
        known = from_here(case, 0, 0, KnownRoll("hits", hits))
        together = [joint[hits, wounds] for wounds in range(hits + 1)]
        assert (known.chance * known.outcome.slain.chances).tolist() == pytest.approx(together, abs=1e-12)
    assert from_here(case, 0, 0, KnownRoll("wounds", 2)).chance == pytest.approx(slain[2])


@pytest.mark.parametrize("rules", [(), ("Lethal Hits",), ("Sustained Hits 1", "Re-roll one hit", "Re-roll one wound")])
def test_counting_critical_wounds_apart_agrees_with_adding_up_the_damage(rules):
    """Mortal wounds come last, so nothing is wasted on models of 2 wounds, as on one that is too large to die."""
    small, large = (
        evaluate(build_loadout(scenario((*rules, "1 mortal wound on critical wound"), wounds=wounds)).matchup).damage
        for wounds in (2, 100)
    )
    assert small.chances[:18].tolist() == pytest.approx(large.chances[:18].tolist(), abs=1e-12)


@pytest.mark.parametrize(("count", "exact"), [(1, True), (2, False)])
def test_the_reroll_advice_is_exact_only_for_one_roll_of_strength(count, exact):
    advice = best_reroll(scenario(count=count), Goal("damage"))
    assert advice.exact == exact
    assert advice.best > advice.none


def test_too_many_hits_to_share_out_are_refused():
    with pytest.raises(InputError, match="The limit is 40 dice"):
        from_here(scenario(count=21), 0, 0, KnownRoll("hits", 20))
