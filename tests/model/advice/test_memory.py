"""Precision multiplies the states, and each weapon whose late wounds wait multiplies the rows."""

import tracemalloc

import pytest

from desktop_app.files.matchups import matchup_from_json
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.order import best_order
from desktop_app.model.advice.reroll import best_reroll
from desktop_app.model.damage import lineups
from desktop_app.model.damage.reroll import pool, process


def waiting(weapons, attacks, squad, wounds):
    rules = ["Devastating Wounds", "Precision"]
    guns = [
        {"attacks": attacks, "skill": "3+", "strength": 4 + at, "damage": 1 + at % 3, "rules": rules}
        for at in range(weapons)
    ]
    body = {"toughness": 4, "save": "3+"}
    models = [body | {"count": squad, "wounds": wounds}, body | {"wounds": 6, "keywords": ["Character"]}]
    return matchup_from_json({"game": "40k-10", "attacker": {"weapons": guns}, "target": {"models": models}})


def test_the_reroll_advice_holds_only_a_few_rows_at_once():
    tracemalloc.start()
    try:
        advice = best_reroll(waiting(6, 20, 10, 2), Goal("destroy"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert advice.exact and advice.best == pytest.approx(0.9970020205317014, abs=1e-9)
    assert peak < 120e6  # All the rows together take over 900 MB.


def test_advice_is_the_same_with_next_to_no_room(monkeypatch):
    scenario, goal = waiting(4, 3, 2, 2), Goal("damage")
    order, reroll = best_order(scenario, goal), best_reroll(scenario, goal)
    for module, name in ((lineups, "_KEPT_NUMBERS"), (lineups, "_KEPT_STRUCK"), (process, "_MOST_REMEMBERED")):
        monkeypatch.setattr(module, name, 1)
    monkeypatch.setattr(process, "_MANY_ROWS", 1)
    monkeypatch.setattr(lineups, "_CHUNK", 100)
    monkeypatch.setattr(pool, "_CHUNK", 10_000)
    assert best_order(scenario, goal) == order and order.best > order.listed
    cramped = best_reroll(scenario, goal)
    assert cramped.exact and cramped.best == pytest.approx(reroll.best, abs=1e-11) and cramped.best > cramped.none
