"""Goals, buffs, choices and copies, and the sentences that tell them."""

from dataclasses import replace

import pytest

from desktop_app.model.advice import advisor, sentences
from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.buffs import attack_buffs, defence_buffs
from desktop_app.model.advice.choices import best_choices
from desktop_app.model.advice.copies import CHANCES, copies_needed
from desktop_app.model.advice.goals import Goal, parse_goal
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.basics.errors import InputError
from tests.model.advice.scenarios import gun, random_scenario, scenario, troops

DAMAGE = Goal("damage")


def test_goals_are_read_as_typed():
    assert [parse_goal(text) for text in ("Destroy", " damage", "SLAIN: 3")] == [Goal(), DAMAGE, Goal("slain", 3)]


@pytest.mark.parametrize("text", ["", "kill", "slain", "slain:0", "slain:-1", "slain:2.5", "slain:1001"])
def test_other_goals_are_refused(text):
    with pytest.raises(InputError, match="slain:N"):
        parse_goal(text)


def test_a_buff_can_change_the_best_mode():
    modes = [gun(name="Gun", mode="rapid", attacks=5), gun(name="Gun", mode="aimed", attacks=2, damage=3)]
    matchup = scenario(modes, [{"save": "4+"}])
    each = 2 / 3 * 1 / 2 * 1 / 2
    assert DAMAGE.value(matchup) == pytest.approx(6 * each)
    assert {buff.phrase: buff.value for buff in attack_buffs(matchup, DAMAGE)}["+1 Damage"] == pytest.approx(10 * each)


def test_each_game_has_its_own_buffs_in_its_own_words():
    def phrases(game):
        matchup = scenario([gun()], [troops()], game)
        return {buff.phrase for buff in attack_buffs(matchup, DAMAGE) + defence_buffs(matchup, DAMAGE)}

    sigmar, warhammer = {"+1 Rend", "Crit (Mortal)", "Ward 5+"}, {"+1 AP", "Lethal Hits", "Stealth", "+1 Strength"}
    assert phrases("aos-4") & (sigmar | warhammer) == sigmar
    assert phrases("40k-10") & (sigmar | warhammer) == phrases("40k-11") & (sigmar | warhammer) == warhammer


def test_the_best_defence_comes_first():
    matchup = scenario([gun(damage=2, ap=3)], [troops(count=5)])
    defences = defence_buffs(matchup, DAMAGE)
    assert [each.value for each in defences] == pytest.approx(sorted(each.value for each in defences))
    assert defences[0].phrase == "First failed save deals no damage"
    assert defences[0].value == pytest.approx(2 / 9)


def test_fishing_pays_only_when_criticals_are_worth_enough():
    def advice(sustained):
        return best_choices(scenario([gun("Re-roll hits", f"Sustained Hits {sustained}")], [{"save": "-"}]), DAMAGE)

    assert advice(1).changes == ()
    assert advice(3).changes == (("fish_for_critical_hits", True),)
    fresh = 3 / 6 + 4 / 6
    assert advice(3).best == pytest.approx(4 / 6 + 5 / 6 * fresh) == DAMAGE.value(advice(3).scenario)


def test_lethal_hits_can_be_declined_only_in_11th_edition():
    weapon = gun("Lethal Hits", "Devastating Wounds", "Critical wounds on 3+", attacks=6)
    advice = advise(scenario([weapon], [{"save": "2+"}]), DAMAGE)
    assert sentences.about_choices(advice) == "Decline Lethal Hits: the mean damage rises from 2.17 to 2.67."
    assert best_choices(scenario([weapon], [{"save": "2+"}], "40k-10"), DAMAGE).alone == ()


def test_a_choice_that_was_made_badly_is_taken_back():
    matchup = scenario([gun("Twin-linked")], [troops()], choices={"fish_for_critical_wounds": True})
    assert best_choices(matchup, DAMAGE).changes == (("fish_for_critical_wounds", False),)


@pytest.mark.parametrize("seed", range(15))
def test_copies_against_that_many_attackers(seed):
    matchup = random_scenario(seed, attacks=(1,))
    if matchup.game != "aos-4":
        (attack,) = matchup.attacks
        blasting = replace(attack, unit=replace(attack.unit, rules=(*attack.unit.rules, "Blast")))
        first, *others = matchup.target.models
        matchup = replace(
            matchup, attacks=(blasting,), target=replace(matchup.target, models=(replace(first, count=5), *others))
        )
    needed = copies_needed(matchup)
    many = replace(matchup, attacks=matchup.attacks * (needed[-1] or 100))
    after = outcome_of(build_loadout(many).matchup).destroyed_after
    assert needed == tuple(next((n for n, each in enumerate(after, 1) if each >= chance), None) for chance in CHANCES)


def test_exactly_a_half_is_enough():
    assert copies_needed(scenario([gun("Torrent", attacks=1)], [troops(count=1, wounds=1, save="-")])) == (1, 3, 5)


@pytest.mark.parametrize(
    ("copies", "words"),
    [
        ((1, 3, 5), "1 copy of this attacker for a 50% chance to destroy, 3 for 80% and 5 for 95%"),
        ((2, 2, 3), "2 copies of this attacker for a 50% chance to destroy, 2 for 80% and 3 for 95%"),
        ((70, None, None), "70 copies of this attacker for a 50% chance to destroy and over 100 for 80%"),
    ],
)
def test_copies_in_words(copies, words):
    advice = replace(advise(scenario([gun()], [troops()]), Goal()), copies=copies)
    assert sentences.about_copies(advice) == f"It takes {words}."


def test_nothing_is_said_where_there_is_nothing_to_gain():
    advice = advise(scenario([gun(), gun(damage=2)], [{"save": "4+"}]), Goal())
    tellers = [sentences.about_order, sentences.about_reroll, sentences.about_choices, sentences.about_copies]
    assert [tell(advice) for tell in tellers] == [""] * 4
    assert sentences.telling_buffs(advice, False) == sentences.telling_buffs(advice, True) == []
    assert advice.copies == (None, None, None)


def test_an_answer_that_is_only_the_best_found_says_so():
    weapons = [gun(damage=each) for each in (1, "D6", 2, "D3", 3, "D3+1", 4, "D6+1", 5)]
    advice = advise(scenario(weapons, [troops(count=3, wounds=3), troops(count=1, save="2+")], "40k-10"), DAMAGE)
    assert "best found" in sentences.about_order(advice)
    assert "best way found" in sentences.about_reroll(advice)


def test_a_matchup_too_large_to_advise_on_is_refused(monkeypatch):
    monkeypatch.setattr(advisor, "MOST_WORK", 10**7)
    matchup = scenario([gun(attacks=3000, damage="D6")], [troops("Feel No Pain 5+", count=1000, wounds=10)])
    with pytest.raises(InputError, match="too large to advise on"):
        advise(matchup, Goal())
