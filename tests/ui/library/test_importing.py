"""From a drop or a paste, through the review, into the library."""

import csv
import errno
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from desktop_app.files.storage.library import arrivals
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.basics.progress import checkpoint
from desktop_app.ui.export.images import carried_scenario
from desktop_app.ui.library.arriving.pasting import PasteDialog
from desktop_app.ui.library.datasheet import DatasheetView
from desktop_app.ui.library.saving import SaveDialog
from tests.files.importing import trees as t
from tests.files.library.test_folder import FORMAT_1, contents
from tests.model.library.units import with_weapon
from tests.ui.driving import choose, click, drop, messages, panel, pick, settle, type_into
from tests.ui.library import using as u
from tests.ui.test_export import export

LIST = "Raid (155 points)\nTin Legion\n\nThe Boss (85 points)\n• 1x Arc lance\n\nWagon (70 points)\n• 2x Rivet gun\n"
CATALOGUES = t.download(t.tin_legion())


def words(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisibleTo(widget))


def test_from_a_dropped_roster_to_an_exported_comparison(window, choose_file, tmp_path):
    review = u.hand_over(window, t.saved(tmp_path, u.patrol(), "patrol.rosz"))
    assert u.titles(review.tree) == ["Tinkers", "Marshal", "Wagon"]
    assert '"Sparky" is not a known rule' in words(review.doubts)
    assert not u.shelf(window).armies()
    u.accept(window)
    window.show_view("Compare")
    library = panel(window, "Library")
    for title, button in (("Tinkers", "attacker"), ("Marshal", "attacker"), ("Wagon", "target")):
        u.use(library, title, button)

    choose_file(tmp_path / "results.csv")
    window.commands["Save table as CSV"].trigger()
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        means = {row["Profile"]: float(row["Mean"]) for row in csv.DictReader(file) if row.get("Mean")}
    each_attack = 2 / 3 * 1 / 3 * 2 / 3  # Hits on 3+, wounds on 5+, and is saved on 5+.
    assert (means["Tinkers"], means["Marshal"]) == pytest.approx((10 * each_attack, 2 * each_attack), abs=0.005)
    chart = export(window, choose_file, tmp_path / "chart.png")
    assert not QImage(str(chart)).isNull()
    assert "Rivet gun" in carried_scenario(chart.read_bytes())


def test_a_cancelled_review_and_a_refused_file_leave_no_trace(window, data_folder):
    u.hand_over(window, u.patrol()).reject()
    assert u.hand_over(window, u.patrol()[:200]) is None
    (message,) = messages(window)
    assert message.startswith("Nothing was imported.") and "cut short" in message
    assert not (data_folder / "library").exists()


def test_a_long_import_shows_progress_and_can_be_cancelled(window, qtbot, monkeypatch, tmp_path):
    stopped = threading.Event()

    def endless(*_):
        try:
            while not stopped.wait(0.002):
                checkpoint(0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(arrivals, "import_path", endless)
    drop(window, t.saved(tmp_path, CATALOGUES))
    qtbot.waitUntil(window.statusBar().progress.isVisible)
    click(window.statusBar().cancel_button)
    assert stopped.wait(5)
    assert u.review(window) is None and not u.shelf(window).catalogues()


def test_a_list_asks_for_catalogues_and_is_read_again_with_them(window, tmp_path):
    review = u.hand_over(window, LIST)
    assert "Catalogues are needed" in words(review.doubts)
    assert (review.tabs.tabText(1), review.add_button.isEnabled()) == ("To check (1)", False)
    drop(review, t.saved(tmp_path, CATALOGUES))
    assert u.titles(u.review(window).tree) == ["Rust Raiders", "Tin Legion"]
    u.accept(window)
    assert u.titles(u.review(window).tree) == ["The Boss", "Wagon"]
    u.accept(window)
    assert u.units(window)["Wagon"].models[0].toughness == "9"


def test_an_answer_is_remembered_and_can_be_changed(launch):
    window = launch()
    u.bring(window, CATALOGUES)
    (card,) = u.hand_over(window, LIST).doubts.cards.values()
    assert words(u.review(window).doubts).count("until you choose one") == 1
    pick(card.choice, "Clockwork Marshal (Tin Legion)")
    u.accept(window)
    assert u.shelf(window).armies()[0].units[0].models[0].wounds == "5"

    window = launch()
    review = u.hand_over(window, LIST.replace("Raid", "Sortie"))
    (card,) = review.doubts.cards.values()
    assert card.choice.currentText() == "Clockwork Marshal (Tin Legion)"
    assert review.arrival.imported.units[0].models[0].wounds == "5"
    pick(card.choice, "Not answered")
    u.accept(window)
    assert u.shelf(window).remembered.picks == {}


def test_catalogue_files_dropped_together_are_read_as_one_and_before_a_list(window, tmp_path):
    files = {"list.txt": LIST} | {name: t.as_xml(tree) for name, tree in t.tin_legion().items()}
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(t.saved(tmp_path, data, name))) for name, data in files.items()])
    assert len(u.hand_over(window, dropped).arrival.imported.datasheets) == 4
    u.accept(window)
    assert not u.review(window).arrival.imported.needs_catalogues


def test_a_folder_and_pasted_cells_are_imported_from_the_panel(window, monkeypatch, tmp_path):
    (tmp_path / "game").mkdir()
    for name, tree in t.moss_court().items():
        t.saved(tmp_path / "game", t.as_xml(tree), name)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "game"))
    library = panel(window, "Library")
    choose(library.import_button, "A folder of catalogues…")
    u.accept(window)
    assert "Moss Court" in u.titles(library.tree)

    choose(library.import_button, "Paste a list…")
    dialog = u.shown(window, PasteDialog)
    dialog.text.setPlainText("Weapon\tA\tBS\tS\tAP\tD\nSling\t2\t4+\t3\t0\t1")
    click(dialog.read_button)
    pick(u.review(window).game, "Warhammer 40,000, 10th edition")
    type_into(u.review(window).name, "Slings")
    u.accept(window)
    assert [(army.name, army.game) for army in u.shelf(window).armies()] == [("Slings", "40k-10")]


def save_as_edit(window, unit):
    window.context.saving_wanted.emit(unit, "40k-11")
    settle(window)
    click(u.shown(window, SaveDialog).as_edit)


def test_a_newer_roster_updates_its_army_and_keeps_the_edits(launch):
    window = launch()
    u.bring(window, u.patrol())
    save_as_edit(window, with_weapon(u.units(window)["Tinkers"], 0, attacks="3"))

    window = launch()
    assert u.hand_over(window, u.patrol(strength=6)).changes.text() == "Changed: Tinkers. Your edits are kept: Tinkers."
    u.accept(window)
    (army,) = u.shelf(window).armies()
    assert (army.units[0].weapons[0].attacks, army.units[0].weapons[0].strength) == ("3", "6")

    pick(u.hand_over(window, u.patrol()).destination, "As a new army")
    u.accept(window)
    assert [army.name for army in u.shelf(window).armies()] == ["Patrol", "Patrol (2)"]


def test_newer_catalogues_keep_the_edits(launch):
    def tinkers(window):
        return next(unit for unit in u.shelf(window).catalogues()[0].units if unit.name == "Tinkers")

    window = launch()
    u.bring(window, CATALOGUES)
    edited = replace(tinkers(window), rules=("Stealth",))
    save_as_edit(launch(), edited)
    files = t.tin_legion()
    files["library.cat"]["catalogue"]["sharedSelectionEntries"][-1]["costs"] = t.costs(55)
    window = launch()
    u.bring(window, t.download(files))
    assert (tinkers(window).points, tinkers(window).rules) == (55, ("Stealth",))


def test_a_rule_chosen_for_an_ability_reaches_the_library_and_the_next_import(launch):
    window = launch()
    u.bring(window, u.patrol())
    chosen = replace(u.units(window)["Marshal"].abilities[0], rules=("Lethal Hits",))
    u.shelf(window).put("correct", remembered=u.shelf(window).remembered.with_ability(chosen, "40k-11"))
    assert u.units(window)["Marshal"].abilities[0].rules == ("Lethal Hits",)
    window = launch()
    u.bring(window, u.patrol(name="Another"))
    assert u.units(window, 0)["Marshal"].abilities[0].rules == ("Lethal Hits",)


def test_a_failed_write_says_why_and_can_be_tried_again(window, monkeypatch, data_folder):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    u.bring(window, u.patrol())
    before, armies = contents(data_folder / "library"), u.shelf(window).armies()
    review = u.hand_over(window, u.patrol(strength=6))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        click(review.add_button)
    assert "the disk is full" in messages(window)[0]
    assert (contents(data_folder / "library"), u.shelf(window).armies()) == (before, armies)
    u.accept(window)
    assert u.units(window)["Tinkers"].weapons[0].strength == "6"


def test_a_damaged_file_is_told_of_at_the_start(launch, qtbot, data_folder):
    shutil.copytree(FORMAT_1, data_folder / "library")
    (data_folder / "library" / "army-1.json").write_text("{")
    window = launch()
    qtbot.waitUntil(window.banner.isVisible)
    assert "army-1.json.damaged-1" in window.banner.text.text()
    assert [army.name for army in u.shelf(window).armies()] == ["My profiles"]


def test_catalogues_are_read_only_when_the_library_is_shown(launch, data_folder):
    shutil.copytree(FORMAT_1, data_folder / "library")
    window = launch()
    assert u.shelf(window).armies() and not u.shelf(window).store.loaded
    library = panel(window, "Library")
    QApplication.processEvents()
    assert "40k 11th catalogues" in u.titles(library.tree)


def test_the_window_starts_without_the_readers():
    code = "import sys, desktop_app.ui.shell.main_window\n"
    code += "print({'desktop_app.files.importing', 'rapidfuzz'} & {*sys.modules})"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert result.stdout.strip() == "set()", result.stderr


def test_an_unnamed_list_is_called_by_its_faction(window):
    u.bring(window, u.patrol(name="New Roster"))
    assert [army.name for army in u.shelf(window).armies()] == ["Tin Legion"]
    assert u.hand_over(window, u.patrol(name="New Roster", strength=5)).add_button.text() == "Update library"
    u.accept(window)


def test_the_first_two_armies_face_each_other_in_the_matrix_and_the_turn(window):
    def sides():
        workspace = window.context.document.workspace
        matrix, turn = workspace.matrix, workspace.turn
        assert (matrix.attacker_army, matrix.target_army) == (turn.own_army, turn.enemy_army)
        return turn.own_army, turn.enemy_army

    for name, game, expected in [
        ("Mine", "40k-11", ("Mine", "")),
        ("Older", "40k-10", ("Mine", "")),
        ("Theirs", "40k-11", ("Mine", "Theirs")),
        ("Third", "40k-11", ("Mine", "Theirs")),
    ]:
        u.hand_over(window, u.patrol(game, name=name)).destination.show_value("")
        u.accept(window)
        assert sides() == expected
    window.show_view("Turn")
    u.review(window)
    assert "→" in window.view.card.advice.text()


def test_a_narrow_datasheet_shows_every_value_whole(qtbot):
    lance = Weapon("Overcharged lance", count=5, range="24", attacks="2D6", skill="4+", strength="12", ap="-3")
    qtbot.addWidget(view := DatasheetView())
    view.setFixedSize(view.fontMetrics().horizontalAdvance("0") * 42, 100)
    view.show()
    view.show_unit(Unit("Tinkers", weapons=(replace(lance, damage="D6+1", rules=("Devastating Wounds",)),)), "40k-11")
    QApplication.processEvents()
    assert view.document().size().width() <= view.viewport().width()
