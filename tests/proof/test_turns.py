"""The planner's policies and the fights, played with dice."""

from random import Random

import pytest

from desktop_app.files.turns import melee_from_json, turn_from_json
from desktop_app.model.advice.turn import planner, relay
from desktop_app.model.advice.turn.declaring import best_declared
from desktop_app.model.advice.turn.melee import fight_out
from desktop_app.model.advice.turn.problem import problem_of
from tests.model.advice.turns import random_turn
from tests.proof.agreement import MOST_SURPRISE, surprise
from tests.proof.simulator import Attack, Target

GAMES = 2500


def play(turn, problem, step, random):
    """The targets at the end of one turn."""
    targets = [Target(each, turn["game"]) for each in turn["targets"]]

    def attack(order):
        unit = turn["attackers"][order.attacker]
        rules = [] if order.stratagem is None else turn["stratagems"][order.stratagem]["rules"]
        if random.randint(1, 6) + random.randint(1, 6) >= unit.get("charge", 0):
            matchup = {"game": turn["game"], "target": turn["targets"][order.target]}
            Attack(matchup, unit | {"rules": rules}, random).play(targets[order.target])

    while step.shot:
        attack(step.shot.order)
        target = step.shot.order.target
        step = step.then(problem.marks[target].states.tolist().index(targets[target].lost))
    for charge in step.charges:
        attack(charge.order)
    return targets


@pytest.mark.parametrize("search", ["exact", "relay", "pinned"])
@pytest.mark.parametrize(("seed", "game"), [(1, "40k-11"), (2, "40k-10")])
def test_a_plan_played_with_dice_is_worth_what_it_says(search, seed, game, monkeypatch):
    monkeypatch.setattr(planner, "is_within_reach", lambda _: search == "exact")
    monkeypatch.setattr(relay, "_FULL_WORK", 1.5e4 if search == "pinned" else 1e7)
    turn = random_turn(seed, 4, 2, 3, 2, game=game)
    problem = problem_of(turn_from_json(turn))
    policy, _ = planner.solved(problem, best_declared(problem)[0])
    random = Random(seed)
    played = [play(turn, problem, policy.first, random) for _ in range(GAMES // 2)]
    value = 0
    for at, (end, mark) in enumerate(zip(policy.ends, problem.marks, strict=True)):
        assert surprise(end, [mark.states.tolist().index(targets[at].lost) for targets in played]) < MOST_SURPRISE
        value += end[-1] * turn["targets"][at]["points"]
    assert policy.first.value() == pytest.approx(value)


def test_a_fight_with_precision_agrees_with_dice():
    def side(rules):
        models = [
            {"name": "Guard", "count": 3, "toughness": 4, "save": "4+", "wounds": 1},
            {"name": "Chief", "toughness": 4, "save": "4+", "wounds": 2, "keywords": ["Character"]},
        ]
        blade = {"type": "melee", "skill": "3+", "strength": 4, "damage": 1}
        weapons = [
            blade | {"attacks": 1, "count": 3, "carriers": [{"model": 0, "count": 3}]},
            blade | {"attacks": 4, "ap": -2, "count": 1, "rules": rules, "carriers": [{"model": 1, "count": 1}]},
        ]
        return {"models": models, "weapons": weapons}

    units = {"attacker": side(["Precision"]), "defender": side([])}
    order = ["attacker", "defender"] * 2
    trade, random = fight_out(melee_from_json(units | {"order": order})), Random(3)
    lost = {name: [] for name in units}
    for _ in range(GAMES):
        targets = {name: Target(unit, "40k-11") for name, unit in units.items()}
        for name in order:
            living = [figure.profile for figure in targets[name].living]
            held = zip(units[name]["weapons"], map(living.count, units[name]["models"]), strict=True)
            if weapons := [weapon | {"count": count} for weapon, count in held if count]:
                enemy = targets[order[name == "attacker"]]
                Attack({"game": "40k-11", "target": enemy.unit}, {"weapons": weapons}, random).play(enemy)
        for name, target in targets.items():
            lost[name].append(target.lost)
    for name, results in lost.items():
        assert surprise(getattr(trade, name).damage.chances, results) < MOST_SURPRISE
