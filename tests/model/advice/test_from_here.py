from itertools import product

import numpy as np
import pytest

from desktop_app.model.advice.from_here import KnownRoll, from_here, pool_steps
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.basics.errors import InputError
from tests.model.advice.scenarios import gun, random_scenario, scenario, troops
from tests.model.damage.build import assert_same_chances


def damage_of(matchup):
    return outcome_of(build_loadout(matchup).matchup).damage.chances


@pytest.mark.parametrize("seed", range(36))
def test_all_the_results_of_a_step_add_up_to_the_whole(seed):
    matchup = random_scenario(seed, 2, attacks=(1, 1, "D2"), attackers=1 + (seed % 4 == 0))
    pools = pool_steps(matchup)
    pool = pools[seed // 3 % len(pools)]
    limits = pool.steps[seed % len(pool.steps)]
    numbers = range(limits.most + 1)
    total, results = np.zeros(100), []
    for number, critical in product(numbers, numbers if limits.has_criticals else [None]):
        try:
            results.append(from_here(matchup, pool.turn, pool.pool, KnownRoll(limits.step, number, critical)))
        except InputError:
            continue
        chances = results[-1].outcome.damage.chances
        total[: len(chances)] += results[-1].chance * chances
    assert_same_chances(total, damage_of(matchup))
    if len(matchup.target.models) == 1:  # Then one ranking holds, whatever came before.
        for result in results:
            assert result.luck == pytest.approx(
                sum(each.chance for each in results if each.luck <= result.luck + 1e-12)
            )


def test_hits_are_as_many_attacks_that_cannot_miss():
    later, models = gun(damage=2), [troops(count=4)]
    result = from_here(scenario([gun("Sustained Hits 2", attacks=6), later], models), 0, 0, KnownRoll("hits", 4, 1))
    assert_same_chances(result.outcome.damage.chances, damage_of(scenario([gun("Torrent", attacks=6), later], models)))
    assert result.chance == pytest.approx(60 * (2 / 6) ** 2 * (3 / 6) ** 3 / 6)


def test_luck_is_the_chance_of_no_more_hits():
    matchup = scenario([gun(attacks=3)], [troops()])
    lucks = [from_here(matchup, 0, 0, KnownRoll("hits", hits)).luck for hits in range(4)]
    assert lucks == pytest.approx([1 / 27, 7 / 27, 19 / 27, 1])


def test_a_critical_that_scores_two_more_beats_two_hits():
    matchup = scenario([gun("Sustained Hits 2")], [troops()])
    assert from_here(matchup, 0, 0, KnownRoll("hits", 2, 0)).luck == pytest.approx((5 / 6) ** 2)
    assert from_here(matchup, 0, 0, KnownRoll("hits", 1, 1)).luck == pytest.approx((5 / 6) ** 2 + 2 * (2 / 6) / 6)


def test_critical_wounds_pass_the_save():
    matchup = scenario([gun("Devastating Wounds", attacks=5, damage=2)], [troops(count=3)])
    assert_same_chances(from_here(matchup, 0, 0, KnownRoll("wounds", 3, 2)).outcome.slain.chances, [0, 0, 0.5, 0.5])
    assert from_here(matchup, 0, 0, KnownRoll("failed saves", 1, 2)).outcome.destroyed == 1


def test_failed_saves_against_unlike_models_match_every_three_dice():
    saves = (3, 5, 5)
    models = [troops(count=1, wounds=1, save=save) for save in saves]
    matchup = scenario([gun("Torrent", attacks=3, wound="2+")], models)
    chances = np.zeros(4)
    for wounds, faces in product(product((0, 1), repeat=3), product(range(1, 7), repeat=3)):
        failed = 0
        for face in sorted(face for face, wound in zip(faces, wounds, strict=True) if wound):
            failed += face < saves[failed]
        chances[failed] += 5 ** sum(wounds) / 6**6
    for failed in range(4):
        result = from_here(matchup, 0, 0, KnownRoll("failed saves", failed))
        assert result.outcome.slain.exactly(failed) == 1
        assert (result.chance, result.luck) == pytest.approx((chances[failed], chances[: failed + 1].sum()))


@pytest.mark.parametrize(
    ("weapon", "roll", "reason"),
    [
        (gun(), KnownRoll("hits", 3), "can't roll that"),
        (gun(), KnownRoll("hits", -1), "can't roll that"),
        (gun(), KnownRoll("hits", 1, 2), "can't be more"),
        (gun("Critical wounds on 4+", "Devastating Wounds"), KnownRoll("wounds", 2, 1), "can't roll that"),
        (gun("Torrent"), KnownRoll("hits", 1), "no hits to enter"),
        (gun(attacks=500), KnownRoll("hits", 1), "limit is 400 dice"),
    ],
)
def test_a_roll_that_cannot_be_is_refused(weapon, roll, reason):
    with pytest.raises(InputError, match=reason):
        from_here(scenario([weapon], [troops()]), 0, 0, roll)
