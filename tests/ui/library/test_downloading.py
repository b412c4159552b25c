"""From the wish for catalogues or stratagems, through a loopback server, into the library and its armies."""

import os
import time
from datetime import date, timedelta

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from desktop_app.files import network
from desktop_app.files.storage.library.downloads import Download, age
from desktop_app.ui.library.arriving.downloading import DownloadDialog
from desktop_app.ui.library.arriving.news import NewsDialog
from desktop_app.ui.library.arriving.pasting import PasteDialog
from loopback import sending
from tests.cli.test_download import files
from tests.files.importing import trees as t
from tests.files.library import serving as s
from tests.model.library.units import with_weapon
from tests.ui.driving import choose, click, panel, pick
from tests.ui.library import using as u
from tests.ui.library.test_importing import words
from tests.ui.matrix.test_matrix_view import cells

LIST = "Raid (70 points)\nTin Legion\n\nWagon (70 points)\n• 2x Rivet gun\n\nExported with App Version: v2.0.1\n"
CATALOGUES, STRATAGEMS = Download("40k-11", "catalogues"), Download("40k-11", "stratagems")


def revised(old, new):
    return t.download(t.tin_legion(), lambda tree: t.as_xml(tree).replace(old, new))


TOUGHER = revised(b'"T">9<', b'"T">10<')


def press(window, button):
    click(button)
    u.review(window)


def update(window):
    """Download what is ticked, and return what the window then says about the armies."""
    window.show_view("Compare")
    click(panel(window, "Library").freshness.button)
    press(window, u.shown(window, DownloadDialog).start_button)
    return u.shown(window, NewsDialog)


def toughness(window):
    return u.units(window)["Wagon"].models[0].toughness


@pytest.fixture
def stocked(window):
    u.bring(window, s.CATALOGUES)
    u.bring(window, LIST)
    return window


def test_from_an_empty_data_folder_through_a_pasted_list_and_one_click_to_its_matrix(server, window, data_folder):
    server.answer = s.published()
    assert not (data_folder / "library").exists()
    QApplication.clipboard().setText(LIST)
    window.commands["Paste scenario or army list"].trigger()
    doubts = u.review(window).doubts
    assert "about 4 MB from 127.0.0.1" in words(doubts) and not server.requests

    press(window, doubts.download_button)

    assert u.review(window) is None and window.view.title == "Army"
    window.show_view("Matrix")
    assert list(cells(window)) == ["Wagon"] and any(cells(window)["Wagon"])
    assert (window.context.document.workspace.matrix.attacker_army, toughness(window)) == ("Raid", "9")


@pytest.mark.parametrize("has_work", [False, True])
def test_a_list_of_another_game_switches_only_a_workspace_that_holds_no_work(has_work, server, window):
    document, server.answer = window.context.document, s.published(t.download(t.tin_legion("40k-10")))
    if has_work:
        document.duplicate_profile()
    press(window, u.hand_over(window, LIST.replace("v2.", "v1.")).doubts.download_button)
    workspace = document.workspace
    assert (workspace.game, workspace.matrix.attacker_army) == (("40k-11", "") if has_work else ("40k-10", "Raid"))
    assert workspace.army.game == "40k-10"


def test_a_list_with_doubts_waits_after_the_download_with_the_game_that_was_chosen(server, window):
    server.answer = s.published(t.download(t.tin_legion("40k-10")))
    review = u.hand_over(window, LIST.replace("Wagon", "The Boss"))
    pick(review.game, "Warhammer 40,000, 10th edition")
    press(window, u.review(window).doubts.download_button)
    assert "wh40k-10e" in server.requests[0].path
    assert u.review(window).doubts.cards and not u.shelf(window).armies()


def test_an_empty_library_invites_a_list_and_nothing_is_asked_for_unasked(server, launch):
    window = launch()
    window.show_view("Compare")
    library = panel(window, "Library")
    assert library.welcome.isVisible() and "drop" in words(library.welcome)
    click(library.paste_button)
    u.shown(window, PasteDialog).reject()
    u.bring(window, s.CATALOGUES)
    assert not u.bring(window, LIST).welcome.isVisible()
    choose(library.import_button, "Download game data…")
    assert u.shown(window, DownloadDialog).boxes[CATALOGUES].isChecked()
    launch()
    assert not server.requests


def test_progress_is_shown_and_cancelling_keeps_the_list_waiting(server, window, qtbot, data_folder):
    server.answer = s.stalling(bytes(1_000_000))
    review = u.hand_over(window, LIST)
    click(review.doubts.download_button)
    dialog = u.shown(window, DownloadDialog)
    qtbot.waitUntil(lambda: "1.0 of 2.0 MB" in dialog.status.text() and dialog.bar.value() == 500)
    press(window, dialog.cancel_button)
    server.closing.set()
    assert u.review(window) is review and not u.shown(window, DownloadDialog)
    assert not (data_folder / "library").exists()


@pytest.mark.parametrize(
    "fault", ["refusal", "redirect loop", "stall within the reply", "cut with no length", "endless", "login page"]
)
def test_a_fault_is_named_and_the_library_stays(fault, server, stocked, data_folder, monkeypatch):
    before, (server.answer, cause) = files(data_folder / "library"), s.FAULTS[fault]
    if "stall" in fault:
        monkeypatch.setattr(network, "SILENCE_SECONDS", 0.5)
    assert update(stocked) is None
    dialog = u.shown(stocked, DownloadDialog)
    assert cause in words(dialog) and CATALOGUES.address in words(dialog) and dialog.file_button.isVisible()
    assert files(data_folder / "library") == before


def test_with_no_network_the_manual_way_finishes_the_import(window, monkeypatch, choose_file, tmp_path):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: opened.append(address.toString()))
    press(window, u.hand_over(window, LIST).doubts.download_button)
    dialog = u.shown(window, DownloadDialog)
    assert "There is no connection" in words(dialog)
    click(dialog.browser_button)
    assert opened == [CATALOGUES.address]
    choose_file(t.saved(tmp_path, u.patrol()))
    press(window, dialog.file_button)
    assert "holds no catalogues" in words(dialog)
    choose_file(t.saved(tmp_path, s.CATALOGUES))
    press(window, dialog.file_button)
    assert toughness(window) == "9"


def test_update_says_what_changed_keeps_edits_and_can_be_undone(server, stocked, launch):
    shelf = u.shelf(stocked)
    (entry,) = shelf.armies()[0].entries
    shelf.put_unit("edit", entry, with_weapon(entry.unit, 0, damage="3"))
    u.bring(stocked, u.patrol(name="Sortie"))
    window, server.answer = launch(), s.published(TOUGHER)
    news = update(window)
    assert "Wagon: Toughness 9 → 10" in words(news) and "Import it again" in words(news)
    assert toughness(window) == "9"
    press(window, news.apply_button)
    assert (toughness(window), u.units(window)["Wagon"].weapons[0].damage) == ("10", "3")
    window.context.document.history.undo()
    assert toughness(window) == "9"
    press(window, update(window).apply_button)  # It is offered for as long as the army is behind.
    news = update(window)
    assert "Nothing has changed." in words(news) and not news.apply_button.isVisible()


def test_an_army_that_would_lose_a_unit_is_not_ticked(server, stocked):
    server.answer = s.published(revised(b'name="Wagon"', b'name="Juggernaut"'))
    news = update(stocked)
    assert "would lose its profiles" in words(news) and not news.apply_button.isEnabled()


def test_catalogues_from_a_file_offer_the_update_too_also_for_a_list_from_a_file(window, tmp_path):
    u.bring(window, s.CATALOGUES)
    u.bring(window, t.saved(tmp_path, LIST.encode("utf-16"), "list.txt"))
    (tmp_path / "list.txt").unlink()
    u.bring(window, TOUGHER)
    press(window, u.shown(window, NewsDialog).apply_button)
    assert toughness(window) == "10"


def test_the_age_is_shown_kept_and_undone(server, launch, tmp_path):
    window, path = launch(), t.saved(tmp_path, s.CATALOGUES)
    os.utime(path, (time.time(), time.mktime((date.today() - timedelta(12)).timetuple()) + 43_200))
    u.bring(window, path)
    window, server.answer = launch(), s.published()
    window.show_view("Compare")
    line = panel(window, "Library").freshness.text
    u.review(window)
    assert line.text() == "Data 12 days old"
    update(window)
    assert line.text() == "Data from today"
    window.context.document.history.undo()
    u.review(window)
    assert line.text() == "Data 12 days old"
    assert [age(day) for day in ("", str(date.today() - timedelta(92)))] == ["of unknown age", "3 months old"]


def test_stratagems_are_credited_and_their_refusal_keeps_the_new_catalogues(server, stocked):
    server.answer = s.published()
    choose(stocked.show_view("Army").more, "Download stratagems…")
    dialog = u.shown(stocked, DownloadDialog)
    assert "powered by Wahapedia" in words(dialog)
    press(stocked, dialog.start_button)
    assert u.shelf(stocked).stratagems.of("40k-11")[0].cost == 1

    server.answer = s.published(stratagems=s.STRATAGEMS.replace(b"Core - Ploy|1", b"Core - Ploy|2"))
    news = update(stocked)
    assert "Duck CP 1 → 2" in words(news)
    news.reject()

    server.answer = lambda request: (sending(b"", 403) if "csv" in request.path else s.published(TOUGHER))(request)
    update(stocked)
    dialog = u.shown(stocked, DownloadDialog)
    assert STRATAGEMS.address in words(dialog) and dialog.kept == [CATALOGUES]
    press(stocked, dialog.cancel_button)
    assert "Toughness 9 → 10" in words(u.shown(stocked, NewsDialog))


def test_the_turn_view_offers_the_stratagems_that_it_lacks(server, stocked):
    server.answer = s.published()
    stocked.show_view("Turn")
    offer = panel(stocked, "Stratagems").download
    press(stocked, offer)
    dialog = u.shown(stocked, DownloadDialog)
    assert list(dialog.boxes) == [STRATAGEMS]
    press(stocked, dialog.start_button)
    assert not offer.isVisible()
