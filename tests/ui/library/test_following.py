"""The workspace follows the library, in one undo history; and old work keeps its numbers until asked."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from desktop_app.files.storage.workspaces import write_workspace
from desktop_app.model.army.applying.readings import awaits_reading
from desktop_app.model.workspace.units import units_in
from desktop_app.ui.library.saving import SaveDialog
from tests.model.library.armies import HOST
from tests.model.library.units import with_weapon
from tests.ui.driving import add_rule, click, drop, panel, pick, settle
from tests.ui.library import using as u

OLD = Path(__file__).parents[2] / "files" / "stored" / "full-1"


def attacks(window):
    """Of the Tinkers' rivet guns, in every copy."""
    copies = (unit for unit in units_in(window.context.document.workspace) if unit.name.startswith("Tinkers"))
    return [unit.weapons[1].attacks for unit in copies]


def field_host(window):
    u.shelf(window).put("import", HOST)
    library = panel(window, "Library")
    u.shelf(window).arrived.emit(HOST.key, -1)
    u.use(library, "Tinkers + Marshal", "target")
    window.show_view("Matrix")
    pick(panel(window, "Attackers").side.army, "Patrol")


def change_entry(window):
    window.context.saving_wanted.emit(with_weapon(u.units(window)["Tinkers + Marshal"], 1, attacks="6"), "40k-11")
    settle(window)
    click(u.shown(window, SaveDialog).as_edit)
    settle(window)


def test_copies_follow_a_changed_entry_and_one_undo_takes_all_back(launch, window):
    field_host(window)
    change_entry(window)
    side = panel(window, "Attackers").side
    assert attacks(window) == ["6", "6"] and not window.offers.isVisible()
    assert [side.army.itemText(at) for at in range(side.army.count())].count("Patrol") == 1
    window.commands["Undo"].trigger()
    assert attacks(window) == ["2", "2"]
    assert u.units(launch())["Tinkers + Marshal"].weapons[1].attacks == "2"


def test_a_workspace_opened_later_says_that_it_is_out_of_date(window, tmp_path):
    field_host(window)
    write_workspace(path := tmp_path / "plan.oddsmith", window.context.document.workspace)
    for stale in (False, True):
        window.filing._saved = window.context.document.workspace
        drop(window, path)
        u.review(window)
        assert (attacks(window), window.offers.copies.isVisible()) == (["2", "2"], stale)
        if not stale:
            change_entry(window)
    assert "Patrol" in window.offers.copies.text.text()
    click(window.offers.copies.button)
    u.review(window)
    assert attacks(window) == ["6", "6"] and not window.offers.isVisible()


def test_a_sides_rules_leave_with_their_army_and_come_back_with_it(launch, window):
    u.shelf(window).put("import", HOST, replace(HOST, key="army-2", name="Blue"))
    window.show_view("Matrix")
    side = panel(window, "Attackers").side
    pick(side.army, "Patrol")
    add_rule(side.chips, "+1 to hit")
    for name, rules in (("Blue", ()), ("Patrol", ("+1 to hit",)), ("Generic weapons", ())):
        pick(side.army, name)
        assert window.context.document.workspace.matrix.attacker_rules == rules
    assert [army.rules for army in u.shelf(launch()).armies()] == [(), ("+1 to hit",)]


@pytest.mark.parametrize("how", ["workspace.oddsmith", "recovery.json", "excerpt-compare.json"])
def test_version_1_work_is_left_as_it_was_and_offers_to_apply_abilities(launch, data_folder, how, qtbot):
    if how == "recovery.json":
        data_folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(OLD / how, data_folder)
    window = launch()
    if how != "recovery.json":
        assert not window.offers.isVisible()
        drop(window, OLD / how)
    u.review(window)
    document = window.context.document
    before = document.workspace
    qtbot.waitUntil(window.offers.abilities.isVisible)
    assert not any(each.automatic for unit in units_in(before) for each in unit.abilities)
    click(window.offers.abilities.button)
    u.review(window)
    assert not any(map(awaits_reading, units_in(document.workspace))) and not window.offers.isVisible()
    document.history.undo()
    assert document.workspace == before
