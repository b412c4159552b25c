"""A unit from the catalogues, in Compare: its sizes, other weapons, detachment and enhancement."""

from PySide6.QtWidgets import QMenu

from tests.files.importing import trees as t
from tests.files.importing.test_abilities import brass_host
from tests.ui.driving import choose, click, panel, settle, type_into
from tests.ui.library import using


def field(window, name, files=None):
    using.bring(window, t.download(files or t.tin_legion()))
    shelf = using.shelf(window)
    entry = next(each for each in shelf.catalogues()[0].entries if each.unit.name == name)
    window.context.document.add_attacker(shelf.fielded(entry), "40k-11")
    settle(window)
    return panel(window, "Weapons")


def more(weapons):
    menu = QMenu(weapons)
    weapons.add_unit_items(menu)
    return menu


def card(weapons, name):
    return next(card for card, weapon in zip(weapons.cards, weapons.unit.weapons, strict=True) if weapon.name == name)


def test_points_follow_the_table_and_only_legal_sizes_are_offered(window):
    weapons = field(window, "Tinkers")
    for size, points in ((6, 130), (10, 130), (5, 60), (20, 240)):
        type_into(weapons.stats.fields["size"], str(size))
        assert weapons.unit.points == points
    assert weapons.objection.text() == "The catalogue allows 5 to 10 models."
    choose(more(weapons), "Size", "7 models\t130 points")
    settle(window)
    assert (weapons.unit.models[0].count, weapons.objection.isHidden()) == (6, True)


def test_an_alternative_replaces_its_default_and_the_other_way_round(window):
    weapons = field(window, "Clockwork Marshal")
    before = t.armament(weapons.unit)
    click(card(weapons, "Arc lance").switch)
    assert t.armament(weapons.unit) == {"Tongs and hammer": 1, "Arc lance/low": 1, "Arc lance/high": 1}
    click(card(weapons, "Rivet gun").switch)
    assert t.armament(weapons.unit) == before


def test_a_limit_can_be_overruled_and_is_told(window):
    weapons = field(window, "Tinkers")
    lance = card(weapons, "Arc lance")
    click(lance.switch)
    assert (t.armament(weapons.unit)["Rivet gun"], weapons.objection.isHidden()) == (3, True)
    lance.keep_open()
    settle(window)
    type_into(lance.stats.fields["count"], "3")
    armed = t.armament(weapons.unit)
    assert (armed["Rivet gun"], armed["Arc lance/low"], armed["Arc lance/high"]) == (2, 3, 3)
    assert weapons.objection.text() == "The catalogue allows 2 × Arc lance at this size."


def test_every_loadout_keeps_to_the_catalogue(window):
    weapons = field(window, "Tinkers")
    click(weapons.loadouts.button)
    settle(window)
    armed = [t.armament(each.turns[0].unit) for each in window.context.document.workspace.profiles if each.visible]
    assert {(each["Rivet gun"], each.get("Arc lance/low", 0)) for each in armed} == {(5, 0), (3, 2)}


def test_a_detachment_and_an_enhancement_change_the_numbers(window):
    weapons = field(window, "Marshal", brass_host())
    plain = weapons.unit

    def added_attacks(*choice):
        choose(more(weapons), *choice)
        settle(window)
        (attacker,) = weapons.results.selected.loadout.matchup.attackers
        return [rule.text for rule in attacker.rules if rule.text.startswith("+1 Attacks")]

    assert added_attacks("Detachment", "Day Shift") == ["+1 Attacks in melee [Day Shift: Overtime]"]
    assert "Enhancement" not in [action.text() for action in more(weapons).actions()]
    assert added_attacks("Detachment", "Night Shift") == []
    assert added_attacks("Enhancement", "Keen edge") == ["+1 Attacks in melee [Keen edge]"]
    assert (added_attacks("Detachment", "None"), weapons.unit) == ([], plain)
