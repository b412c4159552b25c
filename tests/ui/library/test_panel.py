"""Finding, using and tidying what is in the library."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.ui.library.saving import SaveDialog
from desktop_app.ui.library.tidying import NameDialog
from tests.files.importing import trees as t
from tests.model.library.units import WAGON
from tests.ui.driving import click, drop, panel, pick, settle, type_into
from tests.ui.library import using as u

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def library(window):
    return u.bring(window, u.patrol())


@pytest.fixture
def document(window):
    return window.context.document


def drag(library, title, onto, monkeypatch):
    monkeypatch.setattr(QDrag, "exec", lambda drag, _action: drop(onto, drag.mimeData()))
    u.select(library.tree, title)
    library.tree.startDrag(Qt.DropAction.CopyAction)


def test_search_and_use_by_keyboard(window, library, document):
    panel(window, "Weapons")
    QTest.keyClick(window, Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    assert library.search.hasFocus()
    QTest.keyClicks(library.search, "tinkres")
    assert u.titles(library.tree) == ["Tinkers"]
    QTest.keyClick(library.search, Key.Key_Return)
    QTest.keyClicks(library.search, "patrol")
    QTest.keyClick(library.search, Key.Key_Down)
    second = u.titles(library.tree)[1]
    QTest.keyClick(library.search, Key.Key_Return, SHIFT)
    assert (document.attacker.name, document.target.name) == ("Tinkers", second)

    u.select(library.tree, "Wagon")
    QTest.keyClick(library.tree, Key.Key_Return)
    QTest.keyClick(library.tree, Key.Key_Return, SHIFT)
    assert (document.attacker.name, document.target.name) == ("Wagon", "Wagon")


def test_a_group_is_folded_and_unfolded_by_keyboard(library):
    u.select(library.tree, "Patrol")
    QTest.keyClick(library.tree, Key.Key_Left)
    assert "Wagon" not in u.titles(library.tree)
    QTest.keyClick(library.tree, Key.Key_Asterisk)
    assert "Wagon" in u.titles(library.tree)


def test_the_filter_holds_for_the_list_and_for_searches(window, library):
    u.bring(window, t.download(t.tin_legion()))
    type_into(library.search, "wagon")
    assert u.titles(library.tree).count("Wagon") == 3
    pick(library.filter, "   Rust Raiders")
    assert library.tree.current.unit.models[0].toughness == "7" and len(u.titles(library.tree)) == 1
    type_into(library.search, "tinkers")
    assert library.note.text() == 'Nothing in Rust Raiders matches "tinkers".'
    type_into(library.search, "")
    pick(library.filter, "Patrol")
    assert u.titles(library.tree) == ["Tinkers", "Marshal", "Wagon"]


def test_a_unit_is_read_with_its_text_as_text(window, library):
    window.context.saving_wanted.emit(replace(WAGON, name="<b>Cart</b> & co"), "40k-11")
    u.select(library.tree, "Marshal")
    QTest.keyClick(library.tree, Key.Key_Space)
    text = library.reader.sheet.toPlainText()
    assert all(part in text for part in ("1 × Arc lance", u.DRILL, "Re-roll hits of 1, while leading"))
    u.select(library.tree, "<b>Cart</b> & co")
    assert library.reader.sheet.toPlainText().startswith("<b>Cart</b> & co")


def test_an_entry_is_dragged(window, library, document, monkeypatch):
    drag(library, "Wagon", window.docks.panel("Target"), monkeypatch)
    assert document.target == u.units(window)["Wagon"]
    assert u.shown(window, QMessageBox) is None


def test_a_whole_army_is_one_step_in_compare_and_appends_in_the_matrix(window, library, document):
    document.edit("clear", replace(document.workspace, matrix=MatrixSetup()))
    before = document.workspace
    u.use(library, "Patrol", "attacker")
    assert [each.name for each in document.workspace.profiles[-3:]] == ["Tinkers", "Marshal", "Wagon"]
    document.history.undo()
    assert document.workspace == before

    u.use(library, "Patrol", "target")
    assert window.view.title == "Matrix"
    u.use(panel(window, "Library"), "Marshal", "target")
    u.use(library, "Tinkers", "attacker")
    matrix = document.workspace.matrix
    assert [unit.name for unit in matrix.targets] == ["Tinkers", "Marshal", "Wagon", "Marshal"]
    assert [unit.name for unit in matrix.attackers] == ["Tinkers"]
    assert document.workspace.profiles == before.profiles


def test_another_editions_unit_is_not_used_unasked(window, document):
    document.duplicate_profile()  # Work of the user's own, which an import doesn't switch to another game.
    library, before = u.bring(window, u.patrol("40k-10")), document.workspace
    u.use(library, "Tinkers", "attacker")
    assert u.reply(window, "Cancel") == ["Cancel", "Switch to 40k 10th", "Use 40k 11th rules"]
    assert document.workspace == before

    u.use(library, "Tinkers", "attacker")
    u.reply(window, "Switch to 40k 10th")
    assert (document.game, document.attacker.name) == ("40k-10", "Tinkers")
    document.history.undo()
    assert document.workspace == before

    u.use(library, "Wagon", "target")
    u.reply(window, "Use 40k 11th rules")
    u.use(library, "Marshal", "target")
    assert (document.game, document.target.name) == ("40k-11", "Marshal")
    assert "From 40k 10th, under 40k 11th rules." in window.statusBar().currentMessage()


def test_a_drop_from_another_game_switches_or_is_undone(window, document, monkeypatch):
    library, before = u.bring(window, t.download(t.moss_court())), document.workspace
    type_into(library.search, "sprites")
    drag(library, "Sprites", window.docks.panel("Target"), monkeypatch)
    switch = u.reply(window, "Cancel")[1:]
    assert document.workspace == before
    drag(library, "Sprites", window.docks.panel("Target"), monkeypatch)
    u.reply(window, *switch)
    assert (document.game, document.target.name) == ("aos-4", "Sprites")


def test_a_leader_is_attached_and_detached_in_its_army(launch, window, library):
    u.command(library, "Marshal", "Attach to", "Tinkers (5 models, 60 pts)")
    assert list(u.units(launch())) == ["Tinkers + Marshal", "Wagon"]
    u.command(library, "Tinkers + Marshal", "Detach Marshal")
    u.command(library, "Wagon", "Attach a leader", "Marshal (1 model)")
    assert list(u.units(window)) == ["Tinkers", "Wagon + Marshal"]


def test_a_leader_is_attached_to_the_attacker_and_the_target(library, document):
    for side in ("attacker", "target"):
        u.use(library, "Tinkers", side)
        u.command(library, "Marshal", f"Attach to the {side}")
    assert document.profile.name == "Tinkers + Marshal"
    assert document.attacker == document.target
    assert [model.leader for model in document.target.models] == ["", "Marshal"]


def test_renaming_lasts_and_is_undone_like_any_edit(launch, window, library, document):
    for old, new in (("Tinkers", "Vets"), ("Patrol", "First patrol")):
        u.select(library.tree, old)
        QTest.keyClick(library.tree, Key.Key_F2)
        dialog = u.shown(window, NameDialog)
        settle(window)
        QTest.keyClicks(dialog.name, new)
        QTest.keyClick(dialog.name, Key.Key_Return)
    (army,) = u.shelf(launch()).armies()
    assert (army.name, army.units[0].name) == ("First patrol", "Vets")
    assert document.history.undoText() == "rename Patrol"
    for _ in range(2):
        document.history.undo()
    (army,) = u.shelf(launch()).armies()
    assert (army.name, army.units[0].name) == ("Patrol", "Tinkers")


@pytest.mark.parametrize("title", ["Patrol", "Marshal"])
def test_a_removal_can_be_undone(launch, window, library, title):
    before = u.shelf(window).armies()
    u.select(library.tree, title)
    QTest.keyClick(library.tree, Key.Key_Delete)
    assert title not in u.titles(library.tree)
    assert u.shelf(launch()).armies() == u.shelf(window).armies() != before
    window.commands["Undo"].trigger()
    assert u.shelf(launch()).armies() == before


def test_catalogues_are_removed_only_after_a_question(window, data_folder):
    library = u.bring(window, t.download(t.tin_legion()))
    for answer, left in (("Cancel", 1), ("Remove", 0)):
        u.command(library, "40k 11th catalogues", "Remove")
        u.reply(window, answer)
        assert len(u.shelf(window).catalogues()) == len(list((data_folder / "library").iterdir())) == left
    for step, left in (("Undo", 1), ("Undo", 0), ("Redo", 1)):
        window.commands[step].trigger()
        assert len(u.shelf(window).catalogues()) == len(list((data_folder / "library").iterdir())) == left


def test_a_saved_unit_is_an_edit_or_a_profile(window, library):
    tinkers = u.units(window)["Tinkers"]
    window.context.saving_wanted.emit(replace(tinkers, name="Slingers"), "40k-11")
    for button in ("as_profile", "as_edit"):
        window.context.saving_wanted.emit(replace(tinkers, points=1), "40k-11")
        settle(window)
        dialog = u.shown(window, SaveDialog)
        pick(dialog.entries, "Patrol: 5 models, 60 pts")
        click(getattr(dialog, button))
    assert list(u.units(window, 1)) == ["Slingers", "Tinkers"]
    assert u.units(window)["Tinkers"].points == 1
    u.command(library, "Tinkers", "Discard my edits")
    assert u.units(window)["Tinkers"] == tinkers


def test_a_leader_joins_the_namesake_that_was_chosen_by_its_weapons(window):
    def tinkers(gun):
        return t.selection("Tinkers", "model", 5, [t.body("Tinker")], [t.carrying(t.gun(gun), 5)])

    marshal = t.selection("Marshal", "model", 1, [t.body("Marshal")], categories=t.named("Character"))
    library = u.bring(window, t.as_json(t.roster(tinkers("Rivet gun"), tinkers("Hose"), marshal)))
    u.command(library, "Marshal", "Attach to", "Tinkers (5 models; 5 × Hose)")
    (army,) = u.shelf(window).armies()
    assert [(each.name, each.weapons[0].name) for each in army.units] == [
        ("Tinkers", "Rivet gun"),
        ("Tinkers + Marshal", "Hose"),
    ]
