import math
import random
from fractions import Fraction

import pytest

from desktop_app.model.dice.evaluation import evaluate, make_plan
from desktop_app.model.dice.lab.work import show_work
from desktop_app.model.dice.notation.remarks import NotationError
from tests.model.dice.enumeration import Refused, joint, random_dice, random_expression

PIECES = (
    "d d d d6 d6 2d4 d20 df d% 0 1 2 3 6 66 1.5 . .. , ( ( ) ) { } [ ] [[ ]] + - * / // % x xo e ! !! < > = <= != "
    "r ro rr k kh kl dl dh cs cf f min max mod depth adv dis "
    "floor( max( # /r @ ? p é İ ٣ ² − × ≥ \ufeff \u00a0 \0 \ud800"
)


def check_against_enumeration(text, roll, rng):
    try:
        expected = joint(math.floor, roll())
    except Refused:
        with pytest.raises(NotationError):
            evaluate(text)
        return False
    except OverflowError:
        return False
    odds = evaluate(text).odds
    assert odds.fractions() == expected, text
    assert list(odds.outcomes) == sorted(expected), text
    assert {type(outcome) for outcome in odds.outcomes} == {int}, text
    plan = make_plan(text)
    step = plan.root
    planned = {math.floor(value) for value in step.values}
    assert planned >= set(expected) if step.loose else planned == set(expected), text
    if rng.random() < 0.3:
        total = rng.choice(odds.outcomes)
        work = show_work(text, total, page_size=300)
        if work.complete and work.found <= 300:
            assert sum(each.chance for each in work.combinations) == expected[total], (text, total)
            assert all(each.chance > 0 for each in work.combinations), (text, total)
    return True


@pytest.mark.parametrize("seed", range(4))
def test_dice_terms_match_enumeration(seed):
    rng = random.Random(seed)
    assert sum(check_against_enumeration(*random_dice(rng), rng) for _ in range(200)) > 100


@pytest.mark.parametrize("seed", range(4))
def test_whole_expressions_match_enumeration(seed):
    rng = random.Random(seed)
    assert sum(check_against_enumeration(*random_expression(rng, rng.choice([1, 1, 2])), rng) for _ in range(80)) > 20


def mangled(rng, pieces):
    if rng.random() < 0.5:
        return "".join(rng.choice(pieces) for _ in range(rng.randint(1, 8)))
    text = random_expression(rng, 1)[0]
    place = rng.randrange(len(text))
    return text[:place] + rng.choice(pieces) + text[place + rng.randint(0, 2) :]


@pytest.mark.parametrize("seed", range(3))
def test_any_text_is_planned_or_refused_with_its_place(seed):
    rng, pieces = random.Random(seed), [*PIECES.split(" "), " ", " ", " ", "\n", ""]
    rolled = 0
    for _ in range(1200):
        text = mangled(rng, pieces)
        try:
            plan = make_plan(text)
        except NotationError:
            with pytest.raises(NotationError) as refusal:
                evaluate(text)
            assert 0 <= refusal.value.span.start <= refusal.value.span.end <= len(text), text
            continue
        if plan.root.whole_cost < 0.01:
            result = evaluate(text)
            assert sum(result.odds.fractions().values()) == Fraction(1), text
            assert result.reading.endswith("."), text
            rolled += 1
    assert rolled > 20
