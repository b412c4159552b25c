"""All the advice for one matchup, from cold, against evaluating each matchup that it weighs alone."""

import math
from dataclasses import replace
from functools import partial
from itertools import permutations, product

from desktop_app.files.matchups import matchup_from_json
from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.buffs import attack_buffs, defence_buffs
from desktop_app.model.advice.choices import best_choices
from desktop_app.model.advice.copies import copies_needed
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.order import best_order
from desktop_app.model.advice.reroll import best_reroll
from desktop_app.model.advice.split import best_split
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.loadout.arsenal import arsenal_of
from desktop_app.model.army.loadout.strict import strict_target
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.damage.engine import evaluate
from tests.benchmarks.timing import best_times
from tests.model.damage.build import CASES

GOAL = Goal("destroy")
WALKER = Unit("Walker", models=(Model("", 1, "9", "3+", wounds="8"),))


def cold(work, *arguments):
    for cache in (build_loadout, outcome_of, arsenal_of, strict_target):
        cache.cache_clear()
    work(*arguments)


def each_alone(scenarios):
    for scenario in scenarios:
        evaluate(build_loadout(scenario).matchup)


def armed(scenario, weapons):
    (attack,) = scenario.attacks
    return replace(scenario, attacks=(replace(attack, unit=replace(attack.unit, weapons=tuple(weapons))),))


def orders(scenario):
    return [armed(scenario, each) for each in permutations(scenario.attacks[0].unit.weapons)]


def divisions(scenario):
    weapons = scenario.attacks[0].unit.weapons
    shares = product(*[[replace(weapon, count=count) for count in range(weapon.count + 1)] for weapon in weapons])
    return [replace(armed(scenario, each), target=target) for each in shares for target in (scenario.target, WALKER)]


def weighed(scenario):
    """What the advice compares. The re-roll has no such matchup, so it counts for nothing on this side."""
    advice = advise(scenario, GOAL)
    copies = [replace(scenario, attacks=scenario.attacks * count) for count in range(1, advice.copies[-1] + 1)]
    choices = [scenario] * (2 ** len(advice.choices.alone) - 1)
    return [*orders(scenario), *(buff.scenario for buff in advice.buffs + advice.defences), *choices, *copies]


def compare(title, work, scenarios):
    times = best_times({"shared": partial(cold, work), "alone": partial(cold, each_alone, scenarios)}, rounds=5)
    shared, alone = times["shared"], times["alone"]
    print(f"{title:<36}{shared * 1e3:>9.0f}{len(scenarios):>10}{alone * 1e3:>10.0f}{shared / alone:>8.2f}")


def main():
    for case in CASES:
        if not case["matchup"]["name"].startswith("bench-mixed"):
            continue
        scenario = matchup_from_json(case["matchup"])
        weapons = scenario.attacks[0].unit.weapons
        six = armed(scenario, [*weapons, *(replace(weapon, ap="0") for weapon in weapons)])
        assert len(orders(six)) == math.factorial(6)
        print(f"\n{scenario.name:<36}{'ms':>9}{'matchups':>10}{'alone, ms':>10}{'ratio':>8}")
        compare("All the advice", partial(advise, scenario, GOAL), weighed(scenario))
        compare("Order, with six pools", partial(best_order, six, GOAL), orders(six))
        compare("Split fire", partial(best_split, scenario, WALKER, "destroy"), divisions(scenario))
        parts = {"order": best_order, "re-roll": best_reroll, "buffs": attack_buffs, "defences": defence_buffs}
        parts |= {"choices": best_choices, "copies": lambda scenario, _: copies_needed(scenario)}
        times = best_times({name: partial(cold, work, scenario, GOAL) for name, work in parts.items()}, rounds=5)
        print("Parts, ms: " + ", ".join(f"{name} {seconds * 1e3:.0f}" for name, seconds in times.items()))


if __name__ == "__main__":
    main()
