"""Each quick way through the core gives what the general way gives, on seeded random matchups."""

import random

import pytest

from desktop_app.model.damage.core import batches, matrices, nesting, plans, polynomials
from desktop_app.model.damage.engine import evaluate
from desktop_app.model.damage.explain import review
from desktop_app.model.damage.explain.steps import explain
from desktop_app.model.rules.phrases import phrases_for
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
