"""The planner from cold: the exact search against plain backward induction, and whole armies against their bound.

With ODDSMITH_SAMPLES naming a folder that has `rosters`, it also plans those of each game against each other.
"""

import os
import sys
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from statistics import median
from time import process_time

import numpy as np

from desktop_app.cli.importing import Libraries
from desktop_app.files.turns import turn_from_json
from desktop_app.model.advice.matrix.sides import is_armed
from desktop_app.model.advice.turn import transitions
from desktop_app.model.advice.turn.bound import upper_bound
from desktop_app.model.advice.turn.declaring import best_declared
from desktop_app.model.advice.turn.exact import Exact
from desktop_app.model.advice.turn.planner import plan_turn
from desktop_app.model.advice.turn.problem import problem_of
from desktop_app.model.advice.turn.question import OpenAttack, TurnQuestion, stratagems_of
from desktop_app.model.advice.turn.relay import relayed
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack
from desktop_app.model.army.units import can_be_attacked
from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules.situation import Situation
from tests.benchmarks.timing import best_times
from tests.model.advice.turns import FULL, random_turn

SHOOTING, CHARGING = Situation(), Situation("melee", frozenset({"charged"}))


def plain_induction(problem):
    """Only the value, and only for shooters without stratagems."""
    stop = sum(np.meshgrid(*(mark.reward for mark in problem.marks), indexing="ij", sparse=True))
    values = {(): stop}
    for count in range(1, len(problem.shooters) + 1):
        later, values = values, {}
        for left in combinations(problem.shooters, count):
            values[left] = stop
            for attacker in left:
                after = later[tuple(at for at in left if at != attacker)]
                for target, (option,) in enumerate(problem.options[attacker]):
                    worth = np.moveaxis(np.tensordot(option.matrix, after, (1, target)), 0, target)
                    values[left] = np.maximum(values[left], worth)
    return values[tuple(problem.shooters)].flat[0]


def cold(question):
    """Its plan, and the processor's seconds."""
    build_loadout.cache_clear()
    transitions._remembered.cache_clear()
    start = process_time()
    return plan_turn(question), process_time() - start


def gap(plan):
    return 1 - plan.best / plan.bound if plan.bound else 0.0


def invented():
    problem = problem_of(turn_from_json(random_turn(1, 8, 0, 4, kinds=FULL)))
    assert np.isclose(Exact(problem).policy().first.value(), plain_induction(problem))
    times = best_times({"ours": partial(Exact, problem), "plain": partial(plain_induction, problem)}, rounds=2)
    print(f"8 into 4: {times['ours']:.2f} s, {times['plain'] / times['ours']:.1f}x plain induction")
    for shape in (
        (8, 0, 4, 0),
        (10, 0, 4, 0),
        (8, 0, 4, 2),
        (15, 0, 10, 3),
        (11, 4, 10, 3),
        (0, 15, 10, 3),
        (20, 20, 20, 2),
    ):
        question = turn_from_json(random_turn(1, *shape, kinds=FULL))
        plan, seconds = cold(question)
        print(f"Shooters, fighters, targets, stratagems {shape}: {seconds:.2f} s, gap {gap(plan):.1%}")
    for shape in ((8, 0, 4, 0), (8, 0, 4, 2), (6, 2, 4, 3), (5, 3, 4, 0)):
        problem = problem_of(turn_from_json(random_turn(1, *shape, kinds=FULL)))
        best, found = Exact(problem).policy().first.value(), relayed(problem, best_declared(problem)[0]).first.value()
        print(
            f"{shape} as if large: plan {found / best:.1%} of the best, bound {upper_bound(problem, found) / best:.1%}"
        )


def real(folder):
    libraries, armies = Libraries(sorted(folder.glob("stratagems*")), None), []
    for path in sorted((folder / "rosters").iterdir()):
        with suppress(InputError):
            army = libraries.read(path)
            units = [each for each in in_army(army.on_the_table(), army.game, army.abilities) if each.points]
            armies += [(army.game, units)] * (sum(map(can_be_attacked, units)) >= 8)
    pairs = [(game, own, other) for (game, own), (same, other) in pairwise(armies) if game == same]
    for attacks, targets, points in ((8, 4, 0), (15, 10, 3)):
        results = []
        for game, own, other in pairs:
            chosen = [OpenAttack(Attack(each, SHOOTING)) for each in own if is_armed(each, "shooting")][:11]
            chosen += [OpenAttack(Attack(each, CHARGING), charge=7) for each in own if is_armed(each, "melee")]
            stratagems = stratagems_of([each.attack for each in chosen[:attacks]], game)
            enemies = tuple(filter(can_be_attacked, other))[:targets]
            results.append(cold(TurnQuestion(tuple(chosen[:attacks]), enemies, game, "destroyed", points, stratagems)))
        exact = sum(plan.bound is None for plan, _ in results)
        print(f"Up to {attacks} into {targets}, {points} CP: {len(results)} pairs of rosters, {exact} exhaustive")
        for name, values, style in (
            ("seconds", [seconds for _, seconds in results], ".2f"),
            ("gap", [gap(plan) for plan, _ in results], ".1%"),
            ("gain over the fixed plan", [plan.best / plan.declared - 1 for plan, _ in results], ".1%"),
        ):
            print(f"  {name}: {min(values):{style}} to {max(values):{style}}, median {median(values):{style}}")


def main():
    invented()
    if samples := os.environ.get("ODDSMITH_SAMPLES"):
        real(Path(samples))
    if sys.platform == "linux":
        import resource

        print(f"The process's peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")


if __name__ == "__main__":
    main()
