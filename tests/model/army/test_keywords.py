"""Whom an effect reaches by keyword. Each attack is worth 1/4, as in the tests of applying."""

from dataclasses import replace

import pytest

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.advice.abilities import best_switches, result_of, worths
from desktop_app.model.army.applying.accounts import account_alone, accounts_of
from desktop_app.model.army.applying.keywords import Gain, gains_in
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.applying.switches import EVERY_STANCE, flipped, switches_of, with_switch
from desktop_app.model.army.applying.words import effect_in_words
from desktop_app.model.army.leaders import attach_leader, detach_leader
from desktop_app.model.army.units import Ability, Carrier, Model, Unit
from tests.model.army.test_applying import MARSHAL, MORE, SQUAD, ability, attacks, having, matchup, notes, weapon

GAME = "40k-11"
OATH = Ability(
    "Oath",
    "Pick a friendly non-Unique unit to be the target. Pick 1 of these keywords:\n• Sworn to Brass:\n• Sworn to Tin\n"
    "The target has that keyword for the rest of the battle.",
    automatic=True,
    kind="battle trait",
)
BRASS, TIN = (
    ability(Effect(MORE, to="friends", only=f"Sworn to {metal}"), name=metal, kind="battle trait")
    for metal in ("Brass", "Tin")
)
TO_BRASS, TO_TIN = "Tinkers: Sworn to Brass", "Tinkers: Sworn to Tin"


def written(text):
    return Ability("Badge", text, automatic=True, kind="enhancement")


@pytest.mark.parametrize(
    ("text", "gains"),
    [
        ("Cog model only. The bearer gains the **WOUND UP** keyword.", [Gain("Wound Up", "self")]),
        ("Models in the bearer’s unit have the Clockwork keyword.", [Gain("Clockwork", "unit")]),
        ("Roll a dice. On a 3+, the target has the Rusty keyword this turn.", [Gain("Rusty")]),
        ("If that unit has the Rusty keyword, it stops.", []),
        ("The target no longer has the Rusty keyword.", []),
        ("While it is wet, this unit has the Rusty keyword.", []),
        ("Pick two Tinkers units. Those units have the Character keyword.", []),
    ],
)
def test_the_keywords_that_a_text_gives(text, gains):
    assert list(gains_in(text)) == gains


def test_a_keyword_gained_in_play_is_a_switch_for_those_that_may_gain_it():
    squad, hero = in_army((SQUAD, replace(MARSHAL, keywords=("Unique",))), GAME, (OATH, BRASS, TIN))
    assert [each.label for each in switches_of((squad,), GAME)] == [TO_BRASS, TO_TIN]
    assert switches_of((hero,), GAME) == []
    sworn = with_switch(with_switch(squad, GAME, TO_TIN), GAME, TO_BRASS)
    assert (attacks(squad), attacks(sworn), sworn.switches) == (5, 10, (TO_BRASS,))
    assert account_alone(BRASS, GAME, (squad, hero)).lone_switch == TO_BRASS


def test_each_unit_picks_its_own_keyword():
    units = (SQUAD, replace(SQUAD, name="Winders"))
    assert [attacks(each) for each in in_army(units, GAME, (OATH, BRASS), (TO_BRASS,))] == [10, 5]
    army = in_army(units, GAME, (OATH, BRASS, TIN))
    assert flipped((TO_BRASS,), "Winders: Sworn to Tin", True, switches_of(army, GAME)) == (
        TO_BRASS,
        "Winders: Sworn to Tin",
    )
    assert account_alone(BRASS, GAME, army).switches == (TO_BRASS, "Winders: Sworn to Brass")


def test_a_rule_for_models_with_an_ability_reaches_only_those():
    text = "Add 1 to the Attacks characteristic of weapons equipped by models from your army with the Drill ability."
    rule, drill = Ability("Order", text, automatic=True, kind="detachment rule"), written("It can move.")
    drilled = having(SQUAD, replace(drill, name="Drill"))
    army = in_army((drilled, having(SQUAD, drill)), GAME, (rule,))
    assert [attacks(each) for each in army] == [10, 5]
    assert result_of(matchup(army[0]), attacking=True).damage == pytest.approx(10 / 4)
    assert account_alone(rule, GAME).gist == "+1 Attacks, for friendly units with the Drill ability"


def test_an_army_rule_that_names_its_holders_reaches_no_others():
    text = (
        "Units with the Drill ability are Primed units while they are near a flag. Each time a model in a Primed unit "
        "makes an attack, add 1 to the Hit roll."
    )
    drill = Ability("Drill", text, automatic=True, kind="army rule")
    army = in_army((having(SQUAD, drill), SQUAD), GAME, (drill,))
    assert [len(switches_of((each,), GAME)) for each in army] == [1, 0]


def test_a_regiment_of_renown_keeps_its_rules_to_itself():
    text = "Add 1 to the Attacks characteristic of weapons used by units in this Regiment of Renown."
    rule = Ability("Pact", text, automatic=True, kind="regiment of renown", giver="Tock's Own")
    army = in_army((replace(SQUAD, keywords=("Tock's Own",)), SQUAD), "aos-4", (rule,))
    assert [attacks(each, game="aos-4") for each in army] == [10, 5]


def test_a_rule_for_other_friends_reaches_its_owner_only_from_another():
    aura = ability(Effect(MORE, to="friends", others=True))
    herald = having(SQUAD, aura)
    assert [attacks(each) for each in in_army((herald, SQUAD), GAME, ())] == [5, 10]
    assert [attacks(each) for each in in_army((herald, herald), GAME, ())] == [10, 10]


def test_a_rule_of_the_army_for_a_unit_that_it_lacks_says_so():
    rule = ability(Effect(MORE), kind="detachment rule", giver="Cohort")
    assert account_alone(rule, GAME, (SQUAD,)).verdict == "waiting"
    assert account_alone(rule, GAME, (having(SQUAD, replace(rule, giver="")),)).verdict == "applied"


def test_a_keyword_from_an_enhancement_needs_no_switch_and_rules_out_its_rivals():
    (squad,) = in_army((having(SQUAD, written("This unit has the Sworn to Tin keyword.")),), GAME, (OATH, BRASS, TIN))
    assert (attacks(squad), switches_of((squad,), GAME)) == (10, [])


def test_a_keyword_of_the_bearer_is_its_own():
    led = attach_leader(SQUAD, having(MARSHAL, written("The bearer has the Sworn to Tin keyword.")))
    assert attacks(in_army((led,), GAME, (TIN,))[0]) == 7


def test_worths_and_the_armys_figures_count_gained_keywords():
    (squad,) = in_army((SQUAD,), GAME, (OATH, BRASS))
    assert best_switches(matchup(squad), attacking=True) == ((TO_BRASS,), pytest.approx(10 / 4))
    assert [each.switched_on for each in worths(matchup(squad), attacking=True)] == [pytest.approx(5 / 4)]
    (squad,) = in_army((having(SQUAD, written("This unit has the Sworn to Tin keyword.")),), GAME, (TIN,))
    assert result_of(matchup(squad), attacking=True).damage == pytest.approx(10 / 4)


def test_a_rule_of_the_army_that_reaches_no_unit_says_so():
    account = account_alone(TIN, GAME, (SQUAD,))
    assert (account.verdict, account.lines[0].why) == ("waiting", "no unit of this army is known to be such")


@pytest.mark.parametrize(("only", "whole", "expected"), [("Tinkers", False, 11), ("Tinkers", True, 12)])
def test_a_leader_is_no_model_of_the_unit_that_it_joins(only, whole, expected):
    squad = having(SQUAD, ability(Effect(MORE, only=only, only_units=whole)))
    assert attacks(attach_leader(squad, MARSHAL)) == expected


def test_a_hero_does_not_share_its_name_with_its_retinue():
    hero = Unit(
        "Tock",
        keywords=("Tock", "Character"),
        models=(Model("Tock", 1, "4", wounds="4"), Model("Page", 2, "4", wounds="1")),
        weapons=(weapon("Lance", (0, 1), (1, 2)),),
        abilities=(ability(Effect(MORE, only="Tock")),),
    )
    assert (attacks(hero), attacks(attach_leader(SQUAD, hero))) == (4, 9)


@pytest.mark.parametrize(("unit", "leader", "shots"), [(1, 1, 2 / 3), (1, 0, 1), (0, 1, 1)])
def test_stealth_needs_every_model_of_an_attached_unit(unit, leader, shots):
    squad = replace(SQUAD, rules=("Stealth",) * unit)
    led = attach_leader(squad, replace(MARSHAL, rules=("Stealth",) * leader))
    assert attacks(MARSHAL, led, "40k-10") == shots
    assert ("Stealth is not applied" in notes(MARSHAL, led, "40k-10")) == (shots == 1)
    assert detach_leader(led, "Marshal")[0] == squad


def test_each_member_shows_the_rules_that_it_keeps_to_itself():
    pain = ("Feel No Pain 6+",)
    champion = ability(Effect(MORE, to="self"), name="Champion", carriers=(Carrier(0, 1),))
    led = attach_leader(having(replace(SQUAD, rules=pain), champion), replace(MARSHAL, rules=pain))
    assert [(each.ability.title, each.gist) for each in accounts_of(led, GAME, EVERY_STANCE)] == [
        ("Champion", "+1 Attacks, for 1 of 6 models"),
        ("Only for Tinkers", "Feel No Pain 6+, for 5 of 6 models"),
        ("Only for Marshal", "Feel No Pain 6+, for Marshal"),
    ]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            Effect("Lethal Hits: non-Monster/Vehicle in melee"),
            "Lethal Hits in melee against units other than Monster or Vehicle",
        ),
        (
            Effect(MORE, to="friends", only="non-Hero, Cog/Gear"),
            "+1 Attacks, for friendly Cog or Gear other than Hero",
        ),
        (Effect(MORE, needs=("led",), led_by="Marshal/Tock"), "+1 Attacks, while led by Marshal or Tock"),
        (Effect(mortal="d3", against="Monster/Vehicle"), "D3 mortal wounds against Monster or Vehicle"),
        (Effect(mortal="d{0,0,1,2}"), "0.75 mortal wounds on average"),
        (Effect(mortal="d{0,2}"), "1 mortal wound on average"),
        (Effect(mortal="d{0,250}"), "125 mortal wounds on average"),
    ],
)
def test_effects_in_words(effect, words):
    assert effect_in_words(effect, GAME) == words
