from functools import cache
from itertools import product

import numpy as np
import pytest

from desktop_app.files.turns import turn_from_json
from desktop_app.model.advice.turn import bound, declaring, exact, relay
from desktop_app.model.advice.turn.planner import plan_turn
from desktop_app.model.advice.turn.problem import problem_of
from desktop_app.model.advice.turn.setup import GOALS
from desktop_app.model.basics.progress import Cancelled, watched
from desktop_app.model.basics.sequences import replaced
from tests.model.advice.turns import FULL, random_turn


def problem_for(seed, *shape):
    return problem_of(turn_from_json(random_turn(seed, *shape, goal=GOALS[seed % 3])))


def declarations(problem, attackers, spent=0):
    for chosen in product(*([None, *(each for own in problem.options[at] for each in own)] for at in attackers)):
        options = [each for each in chosen if each]
        cards = [each.spends for each in options if each.spends]
        if (
            len(set(cards)) == len(cards)
            and not sum(cards) & spent
            and problem.cost(sum(cards) | spent) <= problem.budget
        ):
            yield options


def brute_force(problem):
    @cache
    def best(left, spent, states):
        values = [problem.worth(problem.ends(each, states)) for each in declarations(problem, problem.fighters, spent)]
        for (shot,) in (each for at in left for each in declarations(problem, [at], spent) if each):
            attacker, target, _ = shot.order
            after = enumerate(shot.matrix[states[target]])
            values.append(
                sum(
                    p * best(left - {attacker}, spent | shot.spends, replaced(states, target, s)) for s, p in after if p
                )
            )
        return max(values)

    return best(frozenset(problem.shooters), 0, (0,) * len(problem.marks))


def walked(problem, step, states, used=()):
    """The value of a policy and each target's mean reward, by following every branch. It must keep to the rules."""
    if step.shot is None:
        orders = [each.order for each in (*used, *step.charges)]
        stratagems = [each.stratagem for each in orders if each.stratagem is not None]
        assert len({each.attacker for each in orders}) == len(orders)
        assert len(set(stratagems)) == len(stratagems)
        assert sum(problem.costs[each] for each in stratagems) <= problem.budget
        ends = problem.ends(step.charges, states)
        return np.array(
            [problem.worth(ends), *(end @ mark.reward for end, mark in zip(ends, problem.marks, strict=True))]
        )
    target = step.shot.order.target
    after = enumerate(step.shot.matrix[states[target]])
    return sum(
        p * walked(problem, step.then(s), replaced(states, target, s), (*used, step.shot)) for s, p in after if p
    )


def check_policy(problem, policy):
    rewards = [end @ mark.reward for end, mark in zip(policy.ends, problem.marks, strict=True)]
    found = walked(problem, policy.first, (0,) * len(problem.marks))
    assert [policy.first.value(), *rewards] == pytest.approx(found, abs=1e-9)


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("faces", [False, True])
def test_the_exact_plan_equals_brute_force(seed, faces, monkeypatch):
    if faces:
        monkeypatch.setattr(exact, "_SMALL", 0)
        monkeypatch.setattr(declaring, "_AT_ONCE", 5)
    problem = problem_for(seed, *[(3, 1, 3, 1), (2, 2, 2, 3), (0, 4, 2, 2)][seed // 3])
    policy = exact.Exact(problem).policy()
    assert policy.first.value() == pytest.approx(brute_force(problem), abs=1e-9)
    check_policy(problem, policy)
    fixed, is_best = declaring.best_declared(problem)
    best_fixed = max(problem.worth(problem.ends(each)) for each in declarations(problem, problem.attackers))
    assert is_best
    assert problem.worth(problem.ends(fixed)) == pytest.approx(best_fixed, abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("work", [1e6, 7e3], ids=["all free", "some pinned"])
def test_a_relay_is_worth_what_it_says(seed, work, monkeypatch):
    monkeypatch.setattr(relay, "_FULL_WORK", work)
    problem = problem_for(seed, 4, 2, 3, 2)
    fixed = declaring.best_declared(problem)[0]
    policy = relay.relayed(problem, fixed)
    check_policy(problem, policy)
    assert policy.first.value() >= problem.worth(problem.ends(fixed)) - 1e-9


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("numbers", [100_000, 1], ids=["all followed", "one followed"])
def test_the_bound_is_never_below_the_exact_answer(seed, numbers, monkeypatch):
    monkeypatch.setattr(bound, "_MOST_NUMBERS", numbers)
    problem = problem_for(
        seed, *[(5, 0, 3, 0), (3, 3, 3, 2), (4, 1, 1, 3), (0, 5, 3, 1), (2, 0, 4, 0), (6, 1, 4, 1)][seed // 3]
    )
    best = exact.Exact(problem).policy().first.value()
    reached = relay.relayed(problem, declaring.best_declared(problem)[0]).first.value()
    assert reached - 1e-9 <= best <= bound.upper_bound(problem, reached) + 1e-12


def test_the_local_search_finds_the_best_fixed_plan_of_a_middling_turn():
    problem = problem_of(turn_from_json(random_turn(0, 7, 2, 4, 1, kinds=FULL)))
    best, is_best = declaring.best_declared(problem)
    assert is_best
    assert problem.worth(problem.ends(declaring._searched(problem))) == pytest.approx(problem.worth(problem.ends(best)))


def test_eight_into_four_is_exact_and_a_whole_army_is_bounded():
    assert plan_turn(turn_from_json(random_turn(0, 8, 0, 4, kinds=FULL))).bound is None
    shares = []
    with watched(shares.append):
        plan = plan_turn(turn_from_json(random_turn(0, 11, 4, 10, 3, kinds=FULL)))
    assert plan.declared < plan.best < plan.bound < 1.25 * plan.best
    known = [share for share in shares if share is not None]
    assert known == sorted(known)
    assert known[-1] > 0.95


def test_it_can_be_cancelled():
    def watcher(done):
        if done and done > 0.5:
            raise Cancelled

    with watched(watcher), pytest.raises(Cancelled):
        plan_turn(turn_from_json(random_turn(1, 5, 1, 3)))


def test_nothing_is_spent_or_fired_for_nothing():
    turn = random_turn(0, 2, 0, 1, 2)
    for each in turn["attackers"]:
        each["weapons"] = [{"attacks": 9, "mortal": "1+", "damage": 1}]
    plan = plan_turn(turn_from_json(turn))
    assert (plan.best, plan.move.shot.stratagem, plan.fates[0].destroyed) == (40, None, 1)
    assert [branch.move for branch in plan.branches] == [(None, ())]


@pytest.mark.parametrize("attackers", [(1, 0), (0, 5)])
def test_with_nothing_to_adapt_to_any_number_of_targets_is_exact(attackers):
    plan = plan_turn(turn_from_json(random_turn(0, *attackers, 12, 1, kinds=FULL)))
    assert (plan.bound, plan.best) == (None, plan.declared)
    assert plan.best > 0
