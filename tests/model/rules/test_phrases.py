"""Rule phrases: their spellings, conditions and places."""

import pytest

from desktop_app.model.basics.errors import InputError
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import find_rule, misfit, parse_rule, phrases_for


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("place", ["weapon", "model", "attacker", "target", "unit"])
def test_every_offer_is_ready_to_use(game, place):
    offers = phrases_for(game, place)
    assert offers
    for offer in offers:
        rule = parse_rule(offer.example)
        assert (rule.phrase, rule.text) == (offer.phrase, offer.example)
        assert misfit(rule, game, place) is None


def test_offers_use_the_games_words():
    examples = {offer.example for offer in phrases_for("aos-4", "unit")}
    assert {"+1 Rend", "Ward 5+", "Crit (Mortal)"} <= examples
    assert examples.isdisjoint({"+1 AP", "Lethal Hits", "Stealth"})


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("  LETHAL\u00a0hits", "Lethal Hits"),
        ("twin\u2011linked", "Twin-linked"),
        ("Twin linked", "Twin-linked"),
        ("reroll hits of 1", "Re-roll hits of 1"),
        ("\u22121 to be hit", "-1 to be hit"),
        ("sustained hits d3 + 1", "Sustained Hits D3+1"),
        ("anti-epic hero 2", "Anti-Epic Hero 2+"),
        ("Anti-non-Vehicle 2+", "Anti-non-Vehicle 2+"),
        ("Anti-Vehicle / Monster 3+", "Anti-Monster/Vehicle 3+"),
        ("anti-CHARGE (+1 rend)", "Anti-charge (+1 Rend)"),
        ("lethal hits in melee: non-vehicle", "Lethal Hits: non-Vehicle in melee"),
        ("Invulnerable 5++ at range", "Invulnerable 5+ at range"),
        ("1 mortal wounds on critical wound", "1 mortal wound on critical wound"),
        ("d3 mortal wound on critical wounds", "D3 mortal wounds on critical wound"),
    ],
)
def test_spellings(typed, text):
    rule = parse_rule(typed)
    assert rule.text == text
    assert parse_rule(text) == rule


def test_numbers_and_conditions():
    assert (parse_rule("Blast").number, parse_rule("Blast 2").number, parse_rule("-2 Attacks").number) == (1, 2, -2)
    assert parse_rule("Ward 4+").phrase is v.FEEL_NO_PAIN
    assert parse_rule("Anti-charge (+1 Rend)").phrase.spelling == "Anti-charge (+1 Rend)"
    assert parse_rule("Lance in melee").phase == "melee"
    (test,) = parse_rule("Lethal Hits: non-Monster/Vehicle").tests
    assert test.passes(frozenset({"infantry"}))
    assert not test.passes(frozenset({"infantry", "vehicle"}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lethal Hit", 'Did you mean "Lethal Hits"'),
        ("Feel no pan 6+", 'Did you mean "Feel No Pain 6\\+"'),
        ("Melta", 'Did you mean "Melta 2"'),
        ("Melta -2", "not a known rule"),
        ("", "not a known rule"),
        ("Ward 9+", "2\\+ to 6\\+"),
        ("Sustained Hits 0", "at least 1"),
        ("Rapid Fire 999D999", "limit"),
        ("+1000000000 Attacks", "limit is 100"),
        ("Stealth: Vehicle", "only an attack rule"),
        ("Lethal Hits:", "write keywords"),
        ("Lethal Hits: Monster/non-Vehicle", 'write "non-" once'),
        ("Lance " * 1000, "limit is 200 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses(text, message):
    with pytest.raises(InputError, match=message):
        parse_rule(text)


def test_finding_an_unknown_rule_is_no_error():
    assert find_rule("Deep thought") is None


def test_misfits():
    assert "Age of Sigmar, 4th edition lacks" in misfit(parse_rule("Torrent"), "aos-4", "weapon")
    assert "an Age of Sigmar ability" in misfit(parse_rule("Companion"), "40k-10", "unit")
    assert misfit(parse_rule("Ward 5+"), "40k-11", "weapon") == "it belongs on a model or a unit, not on a weapon"
    assert misfit(parse_rule("Stealth"), "40k-11", "attacker") is None
    assert misfit(parse_rule("Decline Lethal Hits"), "40k-10", "weapon") is None
