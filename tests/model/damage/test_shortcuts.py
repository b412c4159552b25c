"""Each quick way through the core gives what the general way gives, on seeded random matchups."""

import math
import random
from dataclasses import replace
from itertools import product
from unittest.mock import Mock

import numpy as np
import pytest

from desktop_app.model.damage.core import alike, batches, matrices, nesting, plans, polynomials
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain import review
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.damage.fight import Fight
from desktop_app.model.rules.phrases import phrases_for
from desktop_app.model.rules.values import Roll
from tests.model.damage.build import assert_same_chances, attacker, leader, matchup, model, target, weapon

# The rules that give the core most to do come up more often.
HARD = [
    "Devastating Wounds",
    "Precision",
    "Lethal Hits",
    "+1 AP on critical wound",
    "D3 mortal wounds on critical wound",
]


def random_matchup(seed):
    draw = random.Random(seed)
    game = draw.choice(["40k-11", "40k-11", "40k-10", "40k-10", "aos-4"])

    def rules(place, most):
        known = [offer.example for offer in phrases_for(game, place)]
        known += [rule for rule in known if rule in HARD or " one " in rule or "First" in rule] * 3
        known += ["Melta D3", "Rapid Fire D3", "Sustained Hits D3"] * ("Melta 2" in known)
        return draw.sample(known, draw.randint(0, most))

    def gun():
        profile = {"wound": draw.randint(2, 6)} if game == "aos-4" else {"strength": draw.choice([3, 5, "D6+1"])}
        rolls = {"attacks": draw.choice([1, 2, 4, "D3"]), "damage": draw.choice([0, 1, 1, 2, "D3", "D3-1"])}
        mortal = draw.choice([None] * 12 + [1, 4])
        return weapon(*rules("weapon", 4), ap=draw.randint(0, 2), mortal=mortal, **profile, **rolls)

    def figure(kind):
        wounds = draw.choice([1, 1, 2, 2, 3, 3, 5, None])
        numbers = {"count": draw.randint(1, 3), "toughness": draw.randint(3, 5), "save": draw.randint(2, 7)}
        return kind(*rules("model", 2), wounds=wounds, **numbers)

    units = [
        attacker(*(gun() for _ in range(draw.randint(1, 3))), rules=rules("attacker", 2), when=["half range"])
        for _ in range(draw.choice([1, 1, 2]))
    ]
    models = [figure(kind) for kind in draw.choice([[model], [model], [model, leader], [leader, model, model]])]
    return matchup(units, target(*models, rules=rules("target", 2)), game)


def without_sums(patch):
    patch.setattr(plans, "adds_up", lambda volley, track: False)
    patch.setattr(nesting, "adds_up", lambda volley, track: False)


def without_periods(patch):
    patch.setattr(nesting, "period_of", lambda nest: nest[0].space.track.size)


def without_merging_or_caps(patch):
    build = plans.Staged.__init__
    patch.setattr(plans.Staged, "__init__", lambda *arguments, **named: build(*arguments, **named, itemised=True))


def leaving_out_unfelt_wounds(patch):
    patch.setattr(plans, "_FEW_ATTACKS_EACH", 0)


def as_if_large(patch):
    patch.setattr(matrices, "_DENSE_STATES", 0)
    patch.setattr(matrices, "_CACHED", 64)
    patch.setattr(batches, "BLOCK", 3)
    patch.setattr(batches, "_LEAP_ITEMS", 0)
    patch.setattr(plans, "COLUMNS", 2)
    patch.setattr(nesting, "CHUNK", 2000)
    patch.setattr(nesting, "_SLAB", 4)
    patch.setattr(polynomials, "_SMALL", 0)
    patch.setattr(polynomials, "_LONG", 0)


@pytest.mark.parametrize("seed", range(100))
def test_every_way_agrees(seed, monkeypatch):
    fight = random_matchup(seed)
    usual = evaluate(fight)
    assert usual.damage.chances.min() >= 0
    assert usual.damage.chances.sum() == pytest.approx(1, abs=1e-12)
    for change in (without_sums, without_periods, without_merging_or_caps, leaving_out_unfelt_wounds, as_if_large):
        with monkeypatch.context() as patch:
            change(patch)
            other = evaluate(fight)
        assert_same_chances(other.damage.chances, usual.damage.chances)
        assert_same_chances(other.slain.chances, usual.slain.chances)


def lone_weapon(seed):
    """Against like models, as the closed form takes them."""
    draw = random.Random(seed)
    fight = random_matchup(seed)
    unit = fight.attackers[0]
    gun = draw.choice(unit.weapons)
    gun = replace(gun, count=draw.choice([1, 3, 8]), damage=draw.choice([gun.damage, Roll(3), Roll(1, 1, 6)]))
    kind = replace(draw.choice(fight.target.models), count=draw.choice([1, 2, 5, 20]))
    return replace(fight, attackers=(replace(unit, weapons=(gun,)),), target=replace(fight.target, models=(kind,)))


def test_the_closed_form_agrees_with_the_plans(monkeypatch):
    planned = Mock(wraps=alike._by_plan)
    monkeypatch.setattr(alike, "_by_plan", planned)
    answered = 0
    for seed in range(800):
        fight = Fight(lone_weapon(seed))
        if closed := fight.in_closed_form():
            answered += 1
            general = next(fight.assaults()).attack(fight.start())
            assert closed.chances == pytest.approx(general.chances, rel=1e-9, abs=0), seed
    assert answered - planned.call_count > 150
    assert planned.call_count > 30


@pytest.mark.parametrize("rule", ["Sustained Hits 1", "Sustained Hits 3", "Sustained Hits D3"])
def test_the_closed_form_stops_at_a_small_targets_last_wound(rule):
    for attacks, damage, count, wounds in product((1, 2, "D3"), (1, 2, 3, "D3"), (1, 2), (1, 2, 3)):
        fight = Fight(matchup(weapon(rule, attacks=attacks, damage=damage), model(count=count, wounds=wounds)))
        general = next(fight.assaults()).attack(fight.start())
        assert fight.in_closed_form().chances == pytest.approx(general.chances, rel=1e-9, abs=0)


@pytest.mark.parametrize("most", [0, 39, 40, 78, 79, 200])
def test_a_table_of_binomials_is_exact_in_every_block(most):
    tries = range(most + 1)
    table = [[math.comb(n, k) * 0.25**k * 0.75 ** (n - k) for k in tries] for n in tries]
    assert polynomials.binomials(most, 0.25, 0.75) == pytest.approx(np.array(table), rel=1e-12, abs=0)


@pytest.mark.parametrize("cap", [1, 2, 3, 130, 131])
def test_a_long_power_gathers_its_tail_at_the_cap(cap):
    chances = [math.comb(300, k) * 0.4**k * 0.6 ** (300 - k) for k in range(301)]
    found = polynomials.power(np.array((0.6, 0.4)), 300, (cap,))
    assert found == pytest.approx([*chances[:cap], sum(chances[cap:])], rel=1e-10, abs=0)


@pytest.mark.parametrize("seed", range(100, 160))
def test_steps_and_review_take_any_matchup(seed):
    fight = random_matchup(seed)
    sections = explain(fight)
    pools = [section.steps[-1].value for section in sections if section.attacker is not None]
    assert sum(pools) == pytest.approx(evaluate(fight).damage.mean, abs=1e-9)
    assert all(step.value >= 0 for section in sections for step in section.steps)
    assert all(assumption.text.endswith(".") for assumption in review.assumptions(fight))
    reasons = [review.why_idle(fight, rule, "attacker") for rule in fight.attackers[0].rules]
    assert all(reason is None or reason[0].islower() or reason.startswith(("Torrent", "Attacks")) for reason in reasons)
