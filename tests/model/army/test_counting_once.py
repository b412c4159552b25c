"""What may be on a unit twice: in its profiles and in an ability. Each attack is worth 1/4, as in test_applying."""

from dataclasses import replace

import pytest

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.advice.abilities import result_of, worths
from desktop_app.model.army.applying.readings import with_texts_read
from desktop_app.model.army.applying.switches import switches_of, with_switch
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.units import Ability, Carrier, Model, Unit
from tests.model.army.test_applying import DUMMY, MARSHAL, MORE, SQUAD, ability, attacks, having, matchup, notes, weapon

GAME = "40k-11"
SAVED = replace(DUMMY, models=(replace(DUMMY.models[0], invulnerable="4+"),))
PAIN = "This unit has the Feel No Pain 4+ ability."


def written(text, **fields):
    return Ability("Charm", text, automatic=True, **fields)


@pytest.mark.parametrize(
    ("unit", "text", "game"),
    [
        (SAVED, "Models in this unit have a 4+ invulnerable save.", GAME),
        (replace(DUMMY, rules=("Feel No Pain 4+",)), PAIN, GAME),
        (
            replace(DUMMY, rules=("Invulnerable 4+ at range",)),
            "This model has a 4+ invulnerable save against ranged attacks.",
            GAME,
        ),
        (replace(DUMMY, rules=("Ward 4+",)), "This unit has Ward (4+).", "aos-4"),
    ],
)
def test_turning_off_a_defence_takes_it_out_of_the_profile(unit, text, game):
    on, off = having(unit, written(text)), having(unit, written(text, off=True))
    assert (attacks(SQUAD, on, game), attacks(SQUAD, off, game)) == (2.5, 5)
    assert "is left out of its profile" in notes(SQUAD, off, game)
    assert result_of(matchup(SQUAD, off, game), attacking=False).damage == pytest.approx(5 / 4)
    assert [each.now for each in worths(matchup(SQUAD, on, game), attacking=False)] == [pytest.approx(5 / 8)]


def test_a_correction_replaces_the_defence_in_the_profile():
    unit = replace(DUMMY, rules=("Feel No Pain 4+",))
    for rule, expected in (("Feel No Pain 6+", 5 * 5 / 6), ("Feel No Pain 4+", 2.5)):
        assert attacks(SQUAD, having(unit, written(PAIN, reading=Reading("read", (Effect(rule),))))) == expected


def test_other_defences_stay():
    off = written("The bearer has a 4+ invulnerable save.", off=True)
    assert attacks(SQUAD, having(replace(SAVED, rules=("Invulnerable 4+",)), off)) == 2.5
    assert attacks(SQUAD, having(SAVED, replace(off, kind="buff"))) == 2.5
    assert attacks(SQUAD, attach_leader(SAVED, having(MARSHAL, off))) == 2.5
    pair = replace(SAVED, models=SAVED.models * 2)
    assert [attacks(SQUAD, having(pair, replace(off, carriers=(Carrier(at, 1),)))) for at in (0, 1)] == [5, 2.5]


def test_an_attached_unit_loses_a_defence_that_is_turned_off():
    unit = having(replace(DUMMY, rules=("Feel No Pain 4+",)), written(PAIN, off=True))
    assert attacks(SQUAD, attach_leader(unit, MARSHAL)) == 5


def test_turning_off_what_a_profile_includes_undoes_it_or_says_that_it_cannot():
    hero = Unit("Hero", models=(Model("Hero"),), weapons=(replace(weapon("Lance"), attacks="3"),))
    added = written("Add 2 to the Attacks characteristic of the bearer's weapons.", built_in=("attacks",))
    assert [attacks(having(hero, replace(added, off=off))) for off in (False, True)] == [3, 1]
    assert attacks(having(hero, replace(added, rules=(MORE,)))) == 2
    fixed = replace(added, text="Change the Attacks characteristic of the bearer's weapons to 3.", off=True)
    assert "its profile still has Attacks 3 from Charm" in notes(having(hero, fixed))


@pytest.mark.parametrize(
    "condition",
    ["", "While this unit is within range of an objective marker, ", "If this unit Remained Stationary this turn, "],
)
def test_a_rule_typed_in_an_old_file_is_not_added_again(condition):
    prose = Ability(
        "Zeal", f"{condition}add 1 to the Attacks characteristic of weapons equipped by models in this unit."
    )
    gun = replace(SQUAD.weapons[0], rules=(MORE,))
    for typed in (replace(SQUAD, weapons=(gun,)), replace(SQUAD, rules=(MORE,))):
        unit = replace(with_texts_read(having(typed, prose)), switches=("On an objective",))
        assert attacks(unit, conditions=["stationary"]) == 10
        (switch,) = switches_of([unit], GAME)
        assert attacks(with_switch(unit, GAME, switch.label), conditions=["stationary"]) == 15


def test_another_typed_rule_holds_back_no_ability():
    prose = Ability("Aim", "Each time a model in this unit makes an attack, add 1 to the Hit roll.")
    assert attacks(with_texts_read(having(replace(SQUAD, rules=(MORE,)), prose))) == 10 * 4 / 3


def test_a_unit_among_the_friends_that_it_helps_gets_the_help_once():
    assert attacks(having(SQUAD, ability(Effect(MORE), Effect(MORE, to="friends", only="Clockwork")))) == 10


def test_a_further_step_of_a_hindrance_adds_to_the_first():
    squad = replace(SQUAD, weapons=(replace(SQUAD.weapons[0], attacks="3"),))
    drain = ability(*[Effect("-1 Attacks", to="enemy")] * 2)
    assert attacks(squad, having(DUMMY, drain, drain)) == 5
