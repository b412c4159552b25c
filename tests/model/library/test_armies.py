"""What an army gives its units, and the copies that follow them."""

from dataclasses import replace

import pytest

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.army.applying.readings import reading_of, with_correction
from desktop_app.model.army.applying.words import applied_in
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import ARMY_BUFF
from desktop_app.model.library import editing
from desktop_app.model.library.armies import army_of
from desktop_app.model.library.collection import empty_profiles
from desktop_app.model.library.updating import members_of, newer_version, updated
from desktop_app.model.workspace.document import Profile, Turn, Workspace
from desktop_app.model.workspace.following import brought_up_to_date, followed, with_originals, with_switches
from desktop_app.model.workspace.units import units_in, with_each_unit
from tests.model.library.armies import BEACON, HOST, MARSHAL, OILED, TINKERS, WAGON, read
from tests.model.library.units import NOTHING, army, with_weapon

ARMY = army_of(HOST, NOTHING)
LED, CART = ARMY.units


def received(unit):
    return {each.title: each for each in unit.abilities if each.giver}


def holding(army, *units):
    """A workspace with these as profiles, the first as its target too, and the whole army in the matrix."""
    profiles = tuple(Profile(unit.name, (Turn(unit),)) for unit in units)
    matrix = MatrixSetup(army.units, attacker_army=army.name, hidden_attackers=(1,))
    return with_originals(Workspace(profiles=profiles, target=units[0], matrix=matrix), army.unit_from)


def test_each_unit_gets_what_reaches_it():
    assert (list(received(LED)), list(received(CART))) == (["Wagon: Beacon"], ["Siege Cohort: Well Oiled"])


def test_listing_an_army_reads_no_text():
    reading_of.cache_clear()
    assert len(army_of(replace(HOST, name="Other"), NOTHING).entries) == 2
    assert reading_of.cache_info().misses == 0


def test_an_edit_takes_in_nothing_of_the_army():
    edited = editing.with_edit(HOST, 2, replace(CART, points=1, switches=("Beacon",)), NOTHING)
    assert edited.members[2].edit.after == replace(WAGON, points=1)
    assert editing.with_edit(HOST, 0, LED, NOTHING) == HOST
    assert editing.with_profile(empty_profiles("40k-11"), CART).members[0].unit == WAGON


def test_a_newer_list_brings_its_rules_and_keeps_the_users():
    own = {"switches": ("Beacon",), "rules": ("+1 to hit",), "buffs": (BEACON,)}
    newer = newer_version(replace(HOST, **own), replace(army(WAGON), detachments=("Raiders",)))
    assert (newer.detachments, newer.abilities) == (("Raiders",), ())
    assert {name: getattr(newer, name) for name in own} == own


def test_a_correction_holds_for_one_unit_or_wherever_its_text_occurs():
    two = replace(army(WAGON, WAGON), abilities=(OILED,))
    off, given = replace(OILED, off=True), army_of(two, NOTHING)
    one = editing.with_fielded(two, given.entries[1], with_correction(given.units[1], off), NOTHING, given)
    for collection, remembered, expected in (
        (one, NOTHING, [False, True]),
        (editing.without_corrections(one, OILED), NOTHING, [False, False]),
        (two, NOTHING.with_ability(replace(off, name="Another name"), "40k-11"), [True, True]),
    ):
        assert [received(unit)[OILED.title].off for unit in army_of(collection, remembered).units] == expected


def test_a_buff_for_the_army_reaches_every_unit():
    buff = read("Zeal", "Each time a model in this unit makes an attack, add 1 to the Wound roll.", ARMY_BUFF)
    for unit in army_of(replace(HOST, buffs=(buff,)), NOTHING).units:
        assert f"{unit.name}, from Army: Zeal: +1 to wound" in applied_in(Scenario((Attack(unit),), TINKERS))


def test_an_origin_outlasts_a_new_order_and_a_new_name():
    big = replace(TINKERS, points=120)
    old = army(TINKERS, big, WAGON)
    new = editing.with_name(updated(old, members_of([WAGON, big])), 1, "Vets", NOTHING)
    found = [army_of(new, NOTHING).unit_from(unit.origin) for unit in army_of(old, NOTHING).units]
    assert [unit and (unit.name, unit.points) for unit in found] == [None, ("Vets", 120), ("Wagon", 70)]


def test_every_place_that_holds_a_unit_is_mapped():
    workspace = holding(ARMY, LED, CART)
    renamed = with_each_unit(workspace, lambda unit: replace(unit, name="X"))
    assert [unit.name for unit in units_in(renamed)] == ["X"] * 5
    assert with_each_unit(workspace, lambda unit: unit) is workspace


@pytest.mark.parametrize("later", [False, True])
def test_copies_follow_their_entry_and_keep_their_own_edits(later):
    workspace = holding(ARMY, LED, with_weapon(LED, 1, strength="9"))
    after = army_of(editing.with_edit(HOST, 0, with_weapon(LED, 1, attacks="6"), NOTHING), NOTHING)
    moved = brought_up_to_date(workspace, {after.key: after}) if later else followed(workspace, ARMY, after)
    guns = [(unit.weapons[1].attacks, unit.weapons[1].strength) for unit in units_in(moved) if unit.name == LED.name]
    assert guns == [("6", "4"), ("6", "9"), ("6", "4"), ("6", "4")]
    assert brought_up_to_date(moved, {after.key: after}) == moved != workspace


def test_a_side_that_is_a_whole_army_follows_it_whole():
    after = army_of(replace(editing.with_detached(HOST, 1), name="Renamed"), NOTHING)
    moved = followed(holding(ARMY, LED), ARMY, after)
    assert [unit.name for unit in moved.matrix.attackers] == ["Tinkers", MARSHAL.name, "Wagon"]
    assert (moved.matrix.attacker_army, moved.matrix.hidden_attackers) == ("Renamed", (2,))
    assert moved.profiles[0].name == "Tinkers"


def test_a_switch_turns_for_the_armys_copies_alone():
    turned = with_switches(holding(ARMY, LED, TINKERS), ARMY.key, ("Beacon",))
    assert {(unit.name, unit.switches) for unit in units_in(turned)} == {
        *((LED.name, ("Beacon",)), ("Wagon", ("Beacon",)), ("Tinkers", ()))
    }
    assert brought_up_to_date(turned, {ARMY.key: replace(ARMY, switches=("Beacon",))}) == turned
