import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.library.collection import Collection, Member
from desktop_app.ui.export.images import as_image, as_svg
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.printing.dialog import PrintDialog
from desktop_app.ui.shell.views import VIEWS
from tests.model.workspace.armies import unit
from tests.ui.driving import click, messages, pick, settle
from tests.ui.export.test_parts import words
from tests.ui.test_export import pixels


def army(name, size):
    return tuple(unit(f"{name} {number}", 5 + number, number, 3, 50 + number) for number in range(1, size + 1))


def open_dialog(window, command):
    window.commands[command].trigger()
    settle(window)
    return next(each for each in window.findChildren(PrintDialog) if each.isVisible())


def field(window, size):
    document = window.context.document
    document.edit("set up", replace(document.workspace, matrix=MatrixSetup(army("Mine", size), army("Foe", size))))


def pages(path):
    """The size of each, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", path.read_bytes())
    return [tuple(round(float(side)) for side in box) for box in boxes]


@pytest.fixture
def print_to(monkeypatch):
    """`print_to(path)` is the user's choice of printer, with A5 paper upright."""

    def choose(path):
        def accept(dialog):
            printer = dialog.printer()
            printer.setOutputFileName(str(path))
            printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
            printer.setPageOrientation(QPageLayout.Orientation.Portrait)
            return 1

        monkeypatch.setattr(QPrintDialog, "exec", accept)
        return path

    return choose


@pytest.mark.parametrize(("size", "ranks"), [(3, 3), (22, 2)])
def test_the_cheat_sheet_is_one_page_without_colour(window, choose_file, tmp_path, size, ranks):
    field(window, size)
    dialog = open_dialog(window, "Cheat sheet")
    click(dialog.paper.buttons["A4"])
    figure = dialog.preview.shown
    text = words(as_svg(figure))
    assert all(f"Mine {number} {50 + number} Foe" in text for number in range(1, size + 1))
    assert text.count("Foe") >= 4 * size * ranks and figure.picture.ranks == ranks
    assert np.ptp(pixels(as_image(figure, 1)), axis=2).max() < 30
    path = choose_file(tmp_path / "sheet.pdf")
    click(dialog.save_button)
    assert pages(path) == [(842, 595)]


def test_a_long_name_gives_up_its_leaders_first(window):
    led = "Wardens + Marshal of the Far Northern Marches + Standard Bearer"
    foes = tuple(unit(name, 5, 2) for name in (led, led, led.replace("Wardens", "Pikes"), "Pikes + A + B"))
    document = window.context.document
    document.edit("set up", replace(document.workspace, matrix=MatrixSetup(army("Mine", 1), foes)))
    text = words(as_svg(open_dialog(window, "Cheat sheet").preview.shown))
    assert "Wardens +2 ×2" in text and "Pikes + A + B" in text and "Pikes +2" not in text


def test_a_closed_dialog_starts_no_work(window):
    dialog = open_dialog(window, "Cheat sheet")
    dialog.reject()
    field(window, 20)
    assert "Working out the cheat sheet" not in [job.label for job in window.context.jobs.running()]


def test_armies_are_asked_for_and_chosen_in_the_dialog(window):
    game = window.context.document.workspace.game
    for name in ("Mine", "Foe"):
        members = tuple(map(Member, army(name, 2)))
        window.context.service(Shelf).put("import", Collection(f"army-{name}", "army", game, name, members))
    QTest.keyClick(window, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    settle(window)
    dialog = window.findChild(PrintDialog)
    for side, name in zip(dialog.sides, ("Mine", "Foe"), strict=True):
        assert dialog.preview.shown == "Choose your army and theirs." and not dialog.print_button.isEnabled()
        pick(side.army, name)
        settle(window)
    assert dialog.preview.shown.title == "Mine against Foe"
    reached = set()
    for _ in range(15):
        dialog.focusNextChild()
        reached.add(dialog.focusWidget())
    assert {*(side.army for side in dialog.sides), dialog.save_button, dialog.print_button} <= reached


@pytest.mark.parametrize("title", VIEWS)
def test_any_view_prints_on_the_printers_paper(window, print_to, tmp_path, title):
    field(window, 2)
    view = window.show_view(title)
    settle(window)
    dialog = open_dialog(window, "Print")
    assert dialog.preview.shown.title == (view.picture().title if view.picture() else "My units against their units")
    path = print_to(tmp_path / "printed.pdf")
    click(dialog.print_button)
    assert pages(path) == [(420, 595)]


def test_a_printer_that_cannot_be_opened_is_named(window, print_to, tmp_path):
    dialog = open_dialog(window, "Print")
    print_to(tmp_path / "gone" / "printed.pdf")
    click(dialog.print_button)
    assert "can't be opened" in messages(window)[0] and dialog.isVisible()


def test_long_names_are_cut_between_words_and_stay_apart(window):
    names = ("Thunderhoof Outriders Everlasting", "Wardens of the Northern Gate", "Wardens of the Southern Gate")
    document, foes = window.context.document, tuple(unit(name, 5, 2, 3, 50) for name in names)
    document.edit("set up", replace(document.workspace, matrix=MatrixSetup(army("Mine", 2), foes)))
    printed = as_svg(open_dialog(window, "Cheat sheet").preview.shown).decode()
    assert "×2" not in printed  # The key explains only what the sheet has.
    cut = set(re.findall(r">([^<>]*…[^<>]*)<", printed))
    assert all(any(word in each for each in cut) for word in ("Thunderhoof", "Northern", "Southern"))
    assert {word for each in cut for word in re.findall(r"\w+", each)} <= set(" ".join(names).split())
