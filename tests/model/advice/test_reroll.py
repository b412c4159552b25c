import pytest

from desktop_app.model.advice import reroll
from desktop_app.model.advice.from_here import KnownRoll, from_here, pool_steps
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.reroll import best_reroll
from desktop_app.model.advice.reroll.decision import decide
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.basics.progress import Cancelled, watched
from tests.model.advice.brute_reroll import BruteForce
from tests.model.advice.scenarios import gun, random_scenario, scenario, troops

GOALS = [Goal("destroy"), Goal("damage"), Goal("slain", 1)]
DEVASTATING = "Devastating Wounds"


def brute_force(matchup, goal):
    return BruteForce(build_loadout(matchup).matchup, goal).value(held=True)


@pytest.mark.parametrize("seed", range(60))
def test_against_every_die_played_out(seed):
    weapons, attacks, attackers = [(1, (2, "D2"), 1), (2, (1,), 1), (1, (1,), 2)][seed % 3]
    like = seed % 2 == 0
    matchup, goal = random_scenario(seed, weapons, attacks, attackers, like), GOALS[seed // 3 % 3]
    advice, best = best_reroll(matchup, goal), brute_force(matchup, goal)
    assert advice.exact or not like
    if advice.exact:
        assert advice.best == pytest.approx(best, abs=1e-11)
    else:
        assert advice.none <= advice.best <= best + 1e-11
    assert sum(each.chance for each in advice.spending) <= 1 + 1e-12


def test_three_bands_of_sorted_saves_are_all_seen():
    models = [troops(count=1, save=save, wounds=2) for save in ("2+", "4+", "6+")]
    matchup = scenario([gun("Torrent", attacks=4, damage="D3")], models)
    advice = best_reroll(matchup, Goal("damage"))
    assert advice.exact
    assert advice.best == pytest.approx(brute_force(matchup, Goal("damage")), abs=1e-12)


def test_waiting_wounds_bear_on_later_weapons():
    weapons = [gun(DEVASTATING, "Critical wounds on 4+", attacks=1, damage=each) for each in ("D3", 2, "D3")]
    matchup = scenario(weapons, [troops(count=1, wounds=5)], "40k-10")
    advice = best_reroll(matchup, Goal())
    assert advice.exact
    assert advice.best == pytest.approx(brute_force(matchup, Goal()), abs=1e-12)


def test_dice_added_to_the_damage_roll_come_after_the_decision():
    matchup = scenario([gun("Melta D3", damage="D3")], [troops(count=1, wounds=5)], situation=["half range"])
    advice = best_reroll(matchup, Goal())
    assert advice.exact
    assert advice.best == pytest.approx(brute_force(matchup, Goal()), abs=1e-12)


def test_a_success_is_re_rolled_when_only_a_critical_will_do():
    matchup = scenario([gun("Sustained Hits 1", attacks=1, skill="2+", wound="2+")], [troops(wounds=1, save="-")])
    advice = best_reroll(matchup, Goal())
    both = (5 / 6) ** 2
    assert advice.best == pytest.approx(1 / 6 * (both + 2 / 6 * both) + 5 / 6 * (1 / 6) * both)
    assert {each.die: each.chance for each in advice.spending} == pytest.approx(
        {"hit": 4 / 6, "miss": 1 / 6, "failed wound": 1 / 6 * 10 / 36}
    )


def test_a_die_that_was_re_rolled_is_not_re_rolled_again():
    advice = best_reroll(scenario([gun("Re-roll hits", "Twin-linked")], [troops()]), Goal("damage"))
    assert (advice.best, advice.exact, advice.spending) == (advice.none, True, ())


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_forty_attacks_with_every_critical_ability_are_exact(game):
    rules = ("Sustained Hits 1", "Lethal Hits", DEVASTATING)
    weapons = [gun(*rules, attacks=20, damage=damage) for damage in ("D6", "D3")]
    matchup = scenario(weapons, [troops("Feel No Pain 5+", count=10, wounds=3)], game)
    advice = best_reroll(matchup, Goal())
    simple = Goal().value(
        scenario(weapons, [troops("Feel No Pain 5+", count=10, wounds=3)], game, ["Re-roll one wound"])
    )
    assert advice.exact
    assert advice.none < simple < advice.best


def test_a_target_that_never_dies_has_many_states():
    weapons = [gun(DEVASTATING, attacks=2, damage="D3+70")]
    endless = best_reroll(scenario(weapons, [{"save": "4+"}]), Goal("damage"))
    assert endless.exact
    assert endless.best == pytest.approx(brute_force(scenario(weapons, [{"save": "4+"}]), Goal("damage")))


def test_unseen_saves_are_not_called_exact():
    models = [troops(count=1), troops(count=1, save="2+")]
    assert not best_reroll(scenario([gun(attacks=3, damage="D3")], models, "40k-10"), Goal()).exact
    assert best_reroll(scenario([gun(attacks=3, damage=2)], models, "40k-10"), Goal()).exact


def test_with_less_room_it_gives_up_detail_and_then_exactness(monkeypatch):
    weapons = [gun(damage=1), gun(damage="D6")]
    matchup = scenario(weapons, [troops(count=1, wounds=6)])
    full = best_reroll(matchup, Goal())
    monkeypatch.setattr(reroll, "_ATTEMPTS", (("pools", 0), ("dice", 10**9)))
    coarse = best_reroll(matchup, Goal())
    assert coarse.exact
    assert coarse.best == pytest.approx(full.best)
    for each in coarse.spending:
        assert each.chance == pytest.approx(sum(part.chance for part in full.spending if part.die == each.die))

    monkeypatch.setattr(reroll, "_ATTEMPTS", (("none", 0),))
    simple = best_reroll(matchup, Goal())
    (way,) = simple.spending
    assert (simple.exact, way.weapons, way.chance) == (False, (1,), None)
    weapons[1]["rules"] = [reroll._SIMPLE_RULES[way.die]]
    assert simple.best == pytest.approx(Goal().value(scenario(weapons, [troops(count=1, wounds=6)])))
    assert simple.none < simple.best < full.best


def test_whether_to_spend_it_on_the_roll_just_made():
    matchup = scenario([gun(attacks=3, wound="2+")], [troops(count=1, save="-")])
    both, second_try = (5 / 6) ** 2, 2 * (5 / 6) * (1 / 6) * (5 / 6)
    assert decide(matchup, Goal(), "hits", 1, None) == (0, 0, "miss", False, pytest.approx(2 / 3 * both))
    two_hits = decide(matchup, Goal(), "hits", 2, None)
    assert two_hits.kept == pytest.approx(both + second_try)
    assert two_hits.now == pytest.approx(both + 2 / 3 * second_try)
    assert decide(matchup, Goal(), "wounds", 1, None).now == pytest.approx(5 / 6)
    assert decide(matchup, Goal(), "failed saves", 1, None) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_decision_starts_from_the_odds_from_here(seed):
    matchup, goal = random_scenario(seed, attacks=(3,), like=True), GOALS[seed % 3]
    for step in pool_steps(matchup)[0].steps[:-1]:
        roll = KnownRoll(step.step, step.usual, step.usual_critical if step.has_criticals else None)
        if decision := decide(matchup, goal, *roll):
            assert decision.without == pytest.approx(goal.of(from_here(matchup, 0, 0, roll).outcome), abs=1e-12)


def test_it_can_be_cancelled():
    matchup = scenario([gun(damage="D6")], [troops()])
    Goal().value(matchup)

    def stop(_):
        raise Cancelled

    with watched(stop), pytest.raises(Cancelled):
        best_reroll(matchup, Goal())


def test_a_mortal_entry_does_not_wait_in_tenth_edition():
    """Its one sure wound comes first, so the first model is as good as one with a wound less."""
    grenade, rifle = gun(attacks=1, mortal="1+", damage="1"), gun(attacks=2, damage="2")
    advice = best_reroll(scenario([grenade, rifle], [troops(count=2, wounds=2)], "40k-10"), Goal("damage"))
    after_it = scenario([rifle], [troops(count=1, wounds=1), troops(count=1, wounds=2)], "40k-10")
    assert advice.exact
    assert advice.best == pytest.approx(1 + brute_force(after_it, Goal("damage")), abs=1e-12)


def test_a_shared_standing_reroll_is_not_claimed_to_be_solved():
    advice = best_reroll(scenario([gun("Re-roll one hit or wound", attacks=3)], [troops()]), Goal("damage"))
    assert not advice.exact
    assert advice.best > advice.none


def test_failed_saves_can_be_entered_with_several_single_rerolls():
    """Every wound is critical, so no save is ever rolled."""
    rules = DEVASTATING, "Critical wounds on 4+", "Re-roll one hit", "Re-roll one hit or wound"
    matchup = scenario([gun(*rules, attacks=2, damage="D3", strength="4")], [troops(count=3, wounds=2)])
    assert from_here(matchup, 0, 0, KnownRoll("failed saves", 0)).chance == pytest.approx(1)
