"""The user's edits, leaders and chosen rules, through newer versions of a list."""

from dataclasses import replace

from desktop_app.model.army.applying.resolving import resolved
from desktop_app.model.army.edits import resize_unit
from desktop_app.model.army.leaders import attach_leader, with_leaders
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model
from desktop_app.model.library import editing
from desktop_app.model.library.armies import army_of
from desktop_app.model.library.collection import empty_profiles
from desktop_app.model.library.updating import changes_between, earlier_version, members_of, updated
from desktop_app.model.library.wording import describe_changes
from desktop_app.model.rules.situation import Situation
from tests.model.library.units import DRILL, GRUDGE, MARSHAL, NOTHING, TINKERS, WAGON, army, on_table, with_weapon

LED = army(MARSHAL, TINKERS, WAGON, attachments=[(0, 1)])
JOINED = "Tinkers + Marshal"


def test_leaders_are_attached_by_position_or_by_name():
    assert list(on_table(LED).values()) == [attach_leader(TINKERS, MARSHAL), WAGON]
    units = (TINKERS, WAGON, replace(MARSHAL, leads="tinkers"))
    assert tuple(on_table(army(*units)).values()) == with_leaders(units)


def test_a_chain_of_links_ends_in_one_unit_and_a_circle_is_cut():
    assert list(on_table(army(MARSHAL, TINKERS, WAGON, attachments=[(0, 1), (2, 0)]))) == [f"{JOINED} + Wagon"]
    assert list(on_table(army(MARSHAL, TINKERS, attachments=[(0, 1), (1, 0)]))) == [JOINED]


def test_an_edit_of_a_led_unit_reads_back_exactly():
    edited = replace(with_weapon(on_table(LED)[JOINED], 2, damage="4"), rules=("Feel No Pain 5+",), points=200)
    assert on_table(editing.with_edit(LED, 1, edited, NOTHING))[JOINED] == edited


def test_each_keeps_its_part_of_an_edit_when_they_are_parted():
    edited = with_weapon(with_weapon(on_table(LED)[JOINED], 2, damage="4"), 1, attacks="3")
    parted = on_table(editing.with_detached(editing.with_edit(LED, 1, edited, NOTHING), 0))
    assert parted["Marshal"] == with_weapon(MARSHAL, 0, damage="4")
    assert parted["Tinkers"] == with_weapon(TINKERS, 1, attacks="3")


def test_edits_can_be_discarded():
    edited = editing.with_edit(LED, 1, replace(on_table(LED)[JOINED], rules=("Feel No Pain 5+",)), NOTHING)
    assert army_of(edited, NOTHING).entries[0].edited
    assert editing.without_edits(edited, 1) == LED


def test_a_newer_version_keeps_edits_names_leaders_and_removals():
    old = editing.with_edit(army(MARSHAL, TINKERS, WAGON), 1, with_weapon(TINKERS, 1, attacks="3"), NOTHING)
    old = editing.without_entry(editing.with_attached(editing.with_name(old, 1, "Vets", NOTHING), 0, 1), 2)
    newer = with_weapon(TINKERS, 1, strength="5")
    (unit,) = on_table(updated(old, members_of([WAGON, newer, MARSHAL]))).values()
    assert unit == attach_leader(replace(with_weapon(newer, 1, attacks="3"), name="Vets"), MARSHAL)


def test_the_lists_own_links_are_followed_unless_the_user_chose():
    moved = members_of([MARSHAL, TINKERS, WAGON], [(0, 2)])
    assert list(on_table(updated(LED, moved))) == ["Tinkers", "Wagon + Marshal"]
    assert list(on_table(updated(editing.with_detached(LED, 0), moved))) == ["Marshal", "Tinkers", "Wagon"]


def test_an_edit_follows_the_right_one_of_two_namesakes():
    large = resize_unit(TINKERS, 10)
    old = editing.with_edit(army(TINKERS, large), 1, replace(large, rules=("Stealth",)), NOTHING)
    units = army_of(updated(old, members_of([replace(large, points=125), TINKERS])), NOTHING).units
    assert [(unit.points, unit.rules) for unit in units] == [(125, ("Stealth",)), (60, ())]


def test_an_edited_unit_that_is_gone_stays_off_the_table_until_it_returns():
    tough = replace(WAGON, models=(Model("Wagon", 1, "11", "3+", wounds="9"),))
    without = updated(editing.with_edit(LED, 2, tough, NOTHING), members_of([TINKERS]))
    assert list(on_table(without)) == ["Tinkers"]
    assert [(entry.unit, entry.outdated) for entry in army_of(without, NOTHING).entries][1] == (tough, True)
    assert on_table(updated(without, members_of([WAGON]))) == {"Wagon": tough}


def test_changes_are_described():
    old = editing.with_name(army(TINKERS, WAGON), 0, "Vets", NOTHING)
    changes = changes_between(old.members, members_of([replace(TINKERS, points=65), MARSHAL]))
    assert describe_changes(changes) == (
        "New: Marshal. Changed: Tinkers. No longer there: Wagon. Your edits are kept: Tinkers."
    )


def test_an_earlier_version_has_the_same_title_game_and_some_units():
    renamed = replace(LED, name="Mine")
    assert earlier_version([renamed], army(TINKERS, WAGON)) == renamed
    for other in (army(replace(WAGON, name="Cart")), replace(LED, game="40k-10"), replace(LED, source_name="Raid")):
        assert earlier_version([renamed], other) is None


def test_saved_profiles_get_names_of_their_own():
    profiles = editing.with_profile(editing.with_profile(empty_profiles("40k-11"), WAGON), WAGON)
    assert list(on_table(profiles)) == ["Wagon", "Wagon (2)"]


def test_a_chosen_rule_holds_for_the_same_words_in_the_same_game():
    chosen = replace(DRILL, name="Marshal 2: Drill", rules=("Re-roll hits of 1",))
    remembered = NOTHING.with_ability(chosen, "40k-11")
    assert remembered.applied_to(MARSHAL, "40k-11").abilities[0] == replace(DRILL, rules=chosen.rules)
    assert remembered.applied_to(MARSHAL, "40k-10") == MARSHAL
    reworded = replace(MARSHAL, abilities=(replace(DRILL, text="Once per battle."),))
    assert remembered.applied_to(reworded, "40k-11") == reworded
    assert remembered.reworded(reworded.abilities[0], "40k-11")
    assert remembered.with_ability(DRILL, "40k-11").applied_to(MARSHAL, "40k-11") == MARSHAL


def test_a_rule_for_a_leaders_own_ability_does_not_spread_to_its_unit():
    remembered = NOTHING.with_ability(replace(GRUDGE, rules=("Re-roll wounds",)), "40k-11")
    joined = on_table(LED, remembered)[JOINED]
    for unit in (joined, remembered.applied_to(attach_leader(TINKERS, MARSHAL), "40k-11")):
        (armed,) = resolved(
            Scenario((Attack(unit, Situation(joined.weapons[2].type.replace("ranged", "shooting"))),), unit)
        ).attackers
        assert armed.unit.rules == ()
        assert [weapon.rules for weapon in armed.unit.weapons] == [
            (),
            (),
            (f"Re-roll wounds [Marshal: {GRUDGE.name}]",),
        ]


def test_a_rule_chosen_later_reaches_an_edited_unit():
    edited = editing.with_edit(army(MARSHAL), 0, replace(MARSHAL, points=99), NOTHING)
    unit = on_table(edited, NOTHING.with_ability(replace(DRILL, rules=("Lethal Hits",)), "40k-11"))["Marshal"]
    assert (unit.points, unit.abilities[0].rules) == (99, ("Lethal Hits",))
