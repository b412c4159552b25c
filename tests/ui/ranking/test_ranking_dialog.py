import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.files.importing.assembly.datasheets import Datasheet
from desktop_app.model.advice.matrix.cells import Cells
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.units import Weapon
from desktop_app.ui.ranking.dialog import RankingDialog
from tests.model.advice.test_matrix import mob
from tests.ui.driving import choose, click, panel, pick, read_table, settle
from tests.ui.library import using as u

CLUB = Weapon("Club", type="melee", attacks="4", skill="4+", wound="4+")


def sheet(faction, name, shots, models, wounds, points, *also_in):
    rifle = Weapon(name, attacks=str(2 * shots), skill="4+", wound="4+")
    return Datasheet(
        "40k-11", faction, replace(mob(name, models, wounds, points), weapons=(rifle if shots else CLUB,)), also_in
    )


SHEETS = (
    sheet("Mire", "Mudlings", 2, 30, 1, 20),
    sheet("Mire", "Troll", 0, 1, 8, 160),
    sheet("Tin", "<b>Gunners", 8, 5, 2, 200),
    sheet("Tin", "Hirelings", 4, 10, 1, 50, "Mire"),
    sheet("Tin", "Old Cannon [Legends]", 12, 1, 6, 100),
)


def stock(window, sheets=SHEETS):
    shelf = u.shelf(window)
    shelf.put_catalogues("import", shelf.store.revised(sheets[0].game, sheets))


def opened(window, question="threats", unit=SHEETS[0].unit, game="40k-11"):
    window.context.ranking_wanted.emit(unit, game, question)
    settle(window)
    return u.shown(window, RankingDialog)


@pytest.fixture
def dialog(window):
    stock(window)
    return opened(window)


def listed(dialog, column="Damage"):
    settle(dialog.parent())
    return [(row["#"], row["Unit"], row[column]) for row in read_table(dialog.table)]


def test_it_ranks_by_each_measure_and_filters(dialog):
    assert dialog.title.text() == "What beats Mudlings?"
    assert listed(dialog) == [("1", "<b>Gunners", "4.00"), ("2", "Hirelings", "2.00"), ("3", "Mudlings", "1.00")]
    assert dialog.headline.text().endswith("Left out: 1 unit with no weapon for the phase.")
    click(dialog.measures.buttons["value"])
    assert [each[1:] for each in listed(dialog, "Per 100 pts")][:2] == [("Mudlings", "5.00"), ("Hirelings", "4.00")]
    dialog.legends.click()
    assert listed(dialog)[0] == ("1", "Old Cannon [Legends]", "6.00")
    pick(dialog.roster, "Mire")
    assert [name for _, name, _ in listed(dialog)] == ["Mudlings", "Hirelings"]
    dialog.search.setText("hire")
    assert listed(dialog) == [("2", "Hirelings", "2.00")]
    dialog.search.clear()
    click(dialog.situation.phase.buttons["melee"])
    assert listed(dialog) == [("1", "Troll", "1.00")]
    click(dialog.situation.phase.buttons["both"])
    assert len(listed(dialog)) == 3


def test_the_other_questions(dialog):
    click(dialog.questions.buttons["prey"])
    click(dialog.measures.buttons["value"])
    assert [value for _, _, value in listed(dialog, "Points' worth")] == ["20.00", "20.00", "5.00", "0.67"]
    click(dialog.questions.buttons["toughness"])
    assert listed(dialog, "Rounds")[0][1] == "Mudlings" and dialog.measures.isHidden()
    pick(dialog.weapons, "Mudlings")
    assert [value for _, _, value in listed(dialog, "Per 100 pts")] == ["150.00", "20.00", "5.00", "5.00"]


def test_it_opens_in_the_phase_that_the_unit_has_weapons_for(window):
    stock(window)
    dialog = opened(window, "prey", SHEETS[1].unit)
    assert len(listed(dialog)) == 4
    click(dialog.situation.phase.buttons["shooting"])
    assert not listed(dialog) and dialog.headline.text() == "Troll has no weapon for shooting."


@pytest.mark.parametrize("game", ["40k-11", "aos-4"])
def test_a_row_of_a_sorted_table_opens_in_compare_with_the_same_numbers(window, game):
    stock(window, [replace(each, game=game) for each in SHEETS])
    dialog = opened(window, game=game)
    assert not dialog.open_button.isEnabled()
    dialog.table.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    dialog.table.selectRow(1)
    assert dialog.details.text() == "Hirelings uses 1 × Hirelings."
    QTest.keyClick(dialog.table, Qt.Key.Key_Return)
    document = window.context.document
    scenario = document.workspace.scenario(document.profile)
    assert (scenario.attacks[0].unit.name, scenario.target.name, scenario.game) == ("Hirelings", "Mudlings", game)
    assert outcome_of(build_loadout(scenario).matchup).damage.mean == pytest.approx(2) and dialog.isVisible()


def test_it_fills_in_as_it_goes_and_continues_after_cancelling(window, monkeypatch, qtbot):
    gate, figures = threading.Event(), Cells.figures

    def held(cells, attacks, target):
        if attacks[0].unit.name == "Hirelings":
            gate.wait(30)
        return figures(cells, attacks, target)

    stock(window)
    monkeypatch.setattr(Cells, "figures", held)
    window.context.ranking_wanted.emit(SHEETS[0].unit, "40k-11", "threats")
    dialog = u.shown(window, RankingDialog)
    qtbot.waitUntil(lambda: dialog.headline.text() == "Working: 2 of 3 units.")
    assert [row["Damage"] for row in read_table(dialog.table)] == ["4.00", "1.00", ""] and dialog.progress.value() == 2
    click(dialog.stop)
    assert dialog.headline.text().startswith("Cancelled") and not dialog.export.isEnabled()
    gate.set()
    click(dialog.resume)
    assert listed(dialog)[1] == ("2", "Hirelings", "2.00") and dialog.resume.isHidden()


def test_it_copies_and_saves_the_table(dialog, choose_file, tmp_path):
    choose(dialog.export, "Copy for a spreadsheet")
    assert QApplication.clipboard().text().splitlines()[1].startswith("1\t<b>Gunners\tTin\t200")
    path = choose_file(tmp_path / "ranking.csv")
    choose(dialog.export, "Save as CSV…")
    assert [line.split(",")[1] for line in path.read_text("utf-8-sig").splitlines()[2:]] == ["Hirelings", "Mudlings"]


def test_without_catalogues_it_ranks_the_generic_profiles_until_they_arrive(window):
    choose(panel(window, "Target").more, "What beats this?")
    dialog = u.shown(window, RankingDialog)
    assert "Siege gun" in [name for _, name, _ in listed(dialog)] and "Import" in dialog.details.text()
    stock(window)
    assert dialog.roster.currentText() == "Every faction" and len(listed(dialog)) == 3


def test_the_librarys_menu_opens_it(window):
    u.command(u.bring(window, u.patrol()), "Tinkers", "What does this beat?")
    dialog = u.shown(window, RankingDialog)
    assert dialog.title.text() == "What does Tinkers beat?" and dialog.roster.currentText() == "Patrol"
    assert {name for _, name, _ in listed(dialog)} == {"Tinkers", "Marshal", "Wagon"}


def test_the_best_for_its_points_is_named_unless_it_leads(dialog):
    assert "Best per point: Mudlings." in dialog.headline.text()
    click(dialog.measures.buttons["value"])
    assert dialog.headline.text().startswith("Mudlings leads") and "Best per point" not in dialog.headline.text()
