import csv
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from desktop_app.files.generic import generic_targets
from desktop_app.files.resources import resource_path
from desktop_app.files.storage.workspaces import excerpt_text, read_workspace
from desktop_app.model.advice.matrix.cells import Cells
from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.library.collection import Collection, Member, collection_key
from desktop_app.ui.compare.results import Results
from desktop_app.ui.export.dialog import usual_sheet
from desktop_app.ui.export.images import as_png
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.unit_drag import UnitMime
from tests.files.importing.trees import saved
from tests.ui.driving import add_rule, choose, click, drop, make_the_example_ones_own, panel, pick, settle, type_into
from tests.ui.library import using

EXAMPLE = resource_path("examples", "Two armies.oddsmith")
Key = Qt.Key


def unit(name, models, shots, blows=0):
    """Each attack slays a model of another of these with a chance of 1/4."""
    gun = Weapon("Gun", attacks=str(shots), skill="4+", strength="4", rules=("Rapid Fire 4",))
    blade = Weapon("Blade", type="melee", attacks=str(blows), skill="4+", strength="4")
    weapons = (gun,) * bool(shots) + (blade,) * bool(blows)
    return Unit(name, 10 * models, models=(Model(count=models, toughness="4", wounds="1"),), weapons=weapons)


SMALL = MatrixSetup(
    (unit("Archers", 5, 4, 2), unit("Gunners", 10, 8), unit("Brawlers", 10, 0, 12)),
    (unit("Horde", 40, 1), unit("Band", 20, 2)),
    "Mine",
    "Yours",
    measure="damage",
)


def show(window, setup):
    document = window.context.document
    document.edit("set up", replace(document.workspace, matrix=setup))
    view = window.show_view("Matrix")
    settle(window)
    return view


def cells(window):
    """The map on screen, as {row: [texts]}."""
    settle(window)
    shown = window.view.page.chart.heat_map
    return {name: [shown.text(row, at) for at in range(len(shown.columns))] for row, name in enumerate(shown.rows)}


def click_cell(view, row, column):
    chart = view.page.chart
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=chart.cell_box(row, column).center().toPoint())


def test_a_first_visit_shows_generic_profiles_of_any_game(window):
    view = show(window, MatrixSetup())
    for game in ("aos-4", "40k-10"):
        window.game.chosen.emit(game)
        assert all(text.endswith("%") for row in cells(window).values() for text in row)
        names = [name.removesuffix(" ⚠") for name in view.matrix.chart.heat_map.columns]
        assert names == [each.name for each in generic_targets(game)]


def test_the_example_opens_here_and_twenty_a_side_fit_a_small_screen(window):
    window.opening.open_example(EXAMPLE)
    assert "Bastion Tank" in cells(window) and window.view.title == "Matrix"
    armies = read_workspace(EXAMPLE).matrix
    twenty = {
        side: tuple(replace(unit, points=100 + at) for at, unit in enumerate((getattr(armies, side) * 2)[:20]))
        for side in ("attackers", "targets")
    }
    chart = show(window, replace(armies, **twenty)).matrix.chart
    assert chart.heat_map.strength.shape == (20, 20)
    assert window.width() == 1366 and chart.across.isHidden() and chart.down.isHidden()


def test_phases_situation_measures_and_rules(window):
    page = show(window, SMALL).matrix
    assert cells(window) == {"Archers": ["1.0", "1.0"], "Gunners": ["2.0", "2.0"]}
    assert page.chart.heat_map.marked == {(1, 0), (1, 1)}
    assert "Brawlers" in panel(window, "Notes").other.text()
    click(page.situation.conditions["half range"])
    click(page.situation.phase.buttons["both"])
    assert [row[0] for row in cells(window).values()] == ["2.5", "3.0", "3.0"]
    click(page.situation.phase.buttons["melee"])
    assert page.situation.conditions["half range"].isHidden()
    add_rule(panel(window, "Attackers").side.chips, "+1 to hit")
    assert cells(window)["Brawlers"] == ["4.0", "4.0"]
    add_rule(panel(window, "Targets").side.chips, "Feel No Pain 4+")
    for measure, texts in (("wounds", ["5%", "10%"]), ("points", ["0.20", "0.20"]), ("destroyed", ["0%", "0%"])):
        click(page.measure.buttons[measure])
        assert cells(window)["Brawlers"] == texts


def test_targets_without_a_good_answer_are_named(window):
    page = show(window, replace(SMALL, targets=(unit("Horde", 40, 1), unit("Few", 7, 1)))).matrix
    assert page.headline.text().startswith("No good answer to Horde or Few:")
    pick(page.good_answer, "a quarter of the wounds")
    assert page.headline.text().startswith("No good answer to Horde:")
    assert page.chart.heat_map.columns == ["Horde ⚠", "Few"]


def test_sorting_by_mouse_and_by_keyboard(window):
    view = show(window, replace(SMALL, measure="wounds"))
    chart = view.matrix.chart
    click_cell(view, 1, -1)
    assert cells(window)["Gunners →"] == ["10%", "5%"]
    for key in (Key.Key_Up, Key.Key_Right, Key.Key_Up):
        QTest.keyClick(chart, key)
    for first in ("Gunners →", "Archers", "Archers"):
        QTest.keyClick(chart, Key.Key_Return)
        assert chart.heat_map.rows[0] == first
    assert not window.context.document.workspace.matrix.sort_rows.by


def test_a_cell_opens_in_compare_with_the_same_numbers_and_only_once(window):
    setup = replace(read_workspace(EXAMPLE).matrix, both_phases=True, attacker_rules=("+1 AP",), measure="damage")
    view = show(window, replace(setup, hidden_attackers=tuple(range(4, 16)), target_rules=("-1 to be hit",)))
    click_cell(view, -1, 3)
    document = window.context.document
    name, *values = view.table().rows[2]
    for _ in range(2):
        click_cell(window.show_view("Matrix"), 2, 3)
        settle(window)
        result = window.context.service(Results).selected
        assert (window.view.title, len(document.workspace.profiles)) == ("Compare", 1)  # The example made way.
        assert result.profile.name == f"{name.text}, then a charge"
        assert result.scenario.target.name == "Peat Guard + Reed King"
        assert result.outcome.damage.mean == pytest.approx(values[3].number, abs=1e-12)


def test_an_opened_cell_leaves_the_target_shared(window):
    def targets_after(row, column):
        click_cell(window.show_view("Matrix"), row, column)
        settle(window)
        return {each.profile.name: each.scenario.target.name for each in window.context.service(Results).board.shown}

    show(window, SMALL)
    make_the_example_ones_own(window)
    before = window.context.document.workspace
    names = [each.name for each in before.profiles]
    assert targets_after(0, 0) == dict.fromkeys([*names, "Archers"], "Horde")
    window.commands["Undo"].trigger()
    assert window.context.document.workspace == before
    targets_after(0, 0)
    assert targets_after(1, 0) == dict.fromkeys([*names, "Archers", "Gunners"], "Horde")
    assert targets_after(0, 0) and window.context.document.profile.name == "Archers"
    assert targets_after(1, 1) == dict.fromkeys([*names, "Archers", "Gunners"], "Band")
    choose(panel(window, "Target").presets, "Battle tank")
    settle(window)
    assert {each.scenario.target.name for each in window.context.service(Results).board.shown} == {"Battle tank"}


def test_an_attacker_added_beside_an_opened_cell_shares_its_matchup(window):
    library = using.bring(window, using.patrol())
    click_cell(show(window, SMALL), 1, 1)
    settle(window)
    using.use(library, "Tinkers", "attacker")
    result = window.context.service(Results).selected
    # Ten shots hit on 3+ and wound on 4+, and the Band has no save.
    assert (result.scenario.target.name, result.outcome.damage.mean) == ("Band", pytest.approx(10 / 3))
    assert result.scenario.attacks[0].situation == SMALL.situation


def test_an_army_imported_from_a_sides_list_goes_to_that_side(window, choose_file, tmp_path):
    show(window, SMALL)
    choose_file(saved(tmp_path, using.patrol()))
    side = panel(window, "Targets").side
    pick(side.army, "Import an army…")
    using.accept(window)
    assert [each.name for each in window.context.document.workspace.matrix.targets] == ["Tinkers", "Marshal", "Wagon"]
    assert side.army.currentText() == "Patrol"


def test_attackers_with_weapons_for_one_phase_open_in_it(window):
    view = show(window, SMALL)
    brawlers = tuple(unit for unit in SMALL.attackers if unit.name == "Brawlers")
    view.matrix.editor.set_army("attacker", "Pit", brawlers, window.context.document.workspace.game)
    assert list(cells(window)) == ["Brawlers"] and view.matrix.situation.phase.buttons["melee"].isChecked()
    window.commands["Undo"].trigger()
    assert list(cells(window)) == ["Archers", "Gunners"]


def test_identical_units_share_a_row_and_a_column(window):
    archers, horde = SMALL.attackers[0], SMALL.targets[0]
    attackers = (archers, replace(archers, points=1), archers, archers)
    view = show(window, replace(SMALL, attackers=attackers, targets=(horde,) * 3, hidden_attackers=(3,)))
    assert cells(window) == {"Archers ×2": ["1.0"], "Archers (2)": ["1.0"]}
    assert view.matrix.chart.heat_map.columns[0].startswith("Horde ×3")


def test_long_names_use_the_room_beside_few_columns(window):
    name = "Clockwork Tinkers of the Third Foundry with {} and Clockwork Marshal".format
    attackers = tuple(replace(SMALL.attackers[0], name=name(guns)) for guns in ("rivet guns", "arc lances"))
    chart = show(window, replace(SMALL, attackers=attackers)).matrix.chart
    assert chart.cell_box(0, -1).width() > chart.fontMetrics().horizontalAdvance(name("rivet guns"))


def test_swapping_sides_and_undoing_it(window):
    page = show(window, SMALL).matrix
    click(page.swap)
    assert cells(window) == {"Horde": ["0.25"] * 3, "Band": ["0.50"] * 3}
    window.commands["Undo"].trigger()
    assert list(cells(window)) == ["Archers", "Gunners"]


def test_a_lone_army_swaps_to_face_generic_weapons(window):
    page = show(window, MatrixSetup(SMALL.attackers)).matrix
    side = panel(window, "Targets").side
    side.list.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    click(page.swap)
    assert len(cells(window)["Light rifle"]) == 3


def test_ticking_adding_dropping_and_removing_units(window):
    show(window, SMALL)
    side = panel(window, "Attackers").side
    side.list.setCurrentItem(side.list.topLevelItem(1))
    QTest.keyClick(side.list, Key.Key_Space)
    assert list(cells(window)) == ["Archers"]
    drop(side, UnitMime(unit("Archers", 1, 2), "40k-11"))
    choose(side.add_button, "Generic weapons", "Siege gun")
    assert list(cells(window)) == ["Archers", "Archers (2)", "Siege gun"]
    side.list.setCurrentItem(side.list.topLevelItem(0))
    choose(side.more_button, "Remove the selected\tDel")
    assert cells(window)["Archers"] == ["0.50", "0.50"] and "Gunners" not in cells(window)
    choose(side.more_button, "Tick none")
    assert window.view.matrix.headline.text() == "Tick an attacker to see the matrix." and not window.view.picture()
    pick(side.army, "Generic weapons")
    assert "Light rifle" in cells(window)


def test_choosing_an_army_of_the_library_asks_about_its_game(window):
    show(window, SMALL)
    members = tuple(Member(each) for each in SMALL.attackers)
    window.context.service(Shelf).put(
        "import", Collection(collection_key("army", "40k-10"), "army", "40k-10", "Old", members)
    )
    side = panel(window, "Targets").side
    pick(side.army, "40k 10th: Old")
    (question,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    next(each for each in question.buttons() if each.text().startswith("Switch")).click()
    assert len(cells(window)["Archers"]) == 3 and side.army.currentText() == "Old"
    assert window.context.document.workspace.game == "40k-10"


def test_tab_reaches_every_control(window):
    view = show(window, SMALL)
    side, page, reached = panel(window, "Targets").side, view.matrix, set()
    for _ in range(150):
        QTest.keyClick(window.focusWidget(), Key.Key_Tab)
        reached.add(window.focusWidget())
    wanted = {side.army, side.add_button, side.list, side.chips.adder, page.chart, page.swap, page.good_answer}
    assert wanted | {page.measure.buttons["damage"], page.situation.conditions["cover"]} <= reached


def test_faults_and_what_is_not_applied_are_shown(window):
    lucky = replace(SMALL.attackers[0], abilities=(Ability("Lucky"),))
    view = show(window, replace(SMALL, attackers=(lucky,), targets=(Unit("Ghost"), SMALL.targets[0])))
    assert cells(window) == {"Archers": ["n/a", "1.0"]}
    assert "at least one model" in view.problems.text() and "at least one model" in view.picture().tip(0, 0)
    click(view.not_applied)
    settle(window)
    assert "Lucky" in window.docks.panel("Notes").left_out.text()
    assert ("Archers", "Abilities not applied: Lucky.") in [each[:2] for each in view.briefing().not_applied]


def test_it_fills_in_as_it_goes_and_continues_after_cancelling(window, monkeypatch, qtbot):
    view, gate, worked = show(window, replace(SMALL, hidden_targets=(0, 1))), threading.Event(), []

    figures = Cells.figures

    def held_at_the_second_target(cells, attacks, target):
        if target.name == "Band":
            gate.wait(30)
        worked.append(target.name)
        return figures(cells, attacks, target)

    monkeypatch.setattr(Cells, "figures", held_at_the_second_target)
    choose(panel(window, "Targets").side.more_button, "Tick all")
    qtbot.waitUntil(lambda: "2 of 4" in view.matrix.headline.text())
    assert [view.matrix.chart.heat_map.text(0, column) for column in (0, 1)] == ["1.0", ""]
    assert window.context.jobs.running()[0].share_done == 0.5
    window.commands["Cancel calculation"].trigger()
    assert view.matrix.headline.text().startswith("Cancelled") and not view.picture() and not view.table()
    gate.set()
    click(view.resume)
    assert cells(window)["Gunners"] == ["2.0", "2.0"] and worked.count("Horde") == 2 and view.resume.isHidden()


def test_csv_holds_the_matrix_as_shown(window, choose_file, tmp_path):
    view = show(window, replace(SMALL, targets=(unit("=Horde", 40, 1),)))
    click_cell(view, -1, 0)
    path = choose_file(tmp_path / "matrix.csv")
    window.commands["Save table as CSV"].trigger()
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["Attacker", "'=Horde"], ["Gunners", "2.00"], ["Archers", "1.00"]]


def test_an_exported_picture_reopens_and_loses_no_work(window, tmp_path):
    view = show(window, replace(SMALL, hidden_attackers=(0,), attacker_rules=("+1 to hit",)))
    shared, picture, carried = cells(window), view.picture(), excerpt_text("Matrix", view.excerpt())
    assert picture.title == "Mean damage: Mine against Yours"
    assert all("Rules: +1 to hit" in each.details for each in view.briefing().attackers)
    assert "Archers" not in carried
    path = tmp_path / "matrix.png"
    path.write_bytes(as_png(usual_sheet(window.context.settings, picture, carried)))

    mine = unit("Slingers", 3, 3)
    show(window, MatrixSetup((mine,), SMALL.targets, attacker_rules=("Lethal Hits",)))
    window.show_view("Compare")
    window.opening.open_path(path)
    assert cells(window) == shared
    setup = window.context.document.workspace.matrix
    assert setup.attackers[2:] == (replace(mine, rules=("Lethal Hits",)),) and setup.targets == SMALL.targets


def test_which_wins_where_follows_its_target_and_the_profiles(window):
    view = show(window, MatrixSetup())
    click(view.pages.buttons["winners"])
    settle(window)
    page, document = view.winners, window.context.document
    assert (page.chart.heat_map.caption(0, 10), list(cells(window))[-1]) == ("Energy rifles", "None")
    fields = panel(window, "Targets").for_winners.stats.fields
    type_into(fields["models"], "1")
    type_into(fields["wounds"], "14")
    settle(window)
    assert page.chart.heat_map.caption(0, 10) == "Heat rays"
    assert page.chart.heat_map.colours[0, 10] == document.workspace.profiles[2].colour

    row = next(row for row in view.table().rows if (row[0].text, row[1].text) == ("12", "2+"))
    click_cell(view, 0, 10)
    settle(window)
    means = [each.outcome.damage.mean for each in window.context.service(Results).comparison.shown]
    assert window.view.title == "Compare" and means == pytest.approx([cell.number for cell in row[3:]])

    window.show_view("Matrix")
    panel(window, "Attackers").for_winners.list.ticked.emit([0, 1], False)
    settle(window)
    assert "needs two profiles" in page.headline.text() and not view.picture()


def test_a_shared_map_reopens_and_keeps_the_armies(window):
    setup = replace(SMALL, page="winners", winners=replace(SMALL.winners, wounds="5"))
    view = show(window, setup)
    shared, carried = cells(window), excerpt_text("Matrix", view.excerpt())
    assert "Archers" not in carried and "W5" in view.briefing().targets[0].text
    show(window, SMALL)
    drop(window, carried)
    settle(window)
    assert window.context.document.workspace.matrix == setup and cells(window) == shared


def test_the_trade_of_a_melee_that_hits_back(window):
    view = show(window, MatrixSetup((unit("Brawlers", 20, 0, 8),), (unit("Idle", 20, 1), unit("Ogres", 20, 0, 20))))
    click(view.matrix.measure.buttons["trade"])
    assert cells(window) == {"Brawlers": ["+20", "-30"]}
    assert window.context.document.workspace.matrix.situation.phase == "melee"
