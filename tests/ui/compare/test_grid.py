"""The grid, used as a spreadsheet is."""

import pytest
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import choose, click, panel, pick, read_table, settle

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def grid(window):
    """Energy rifle, Battle rifle and Rotary cannon, Heat ray."""
    return panel(window, "Grid").grid


def press(*keys, modifier=Qt.KeyboardModifier.NoModifier):
    for key in keys:
        for each in key if isinstance(key, str) else [key]:
            QTest.keyClick(QApplication.focusWidget(), each, modifier)
            QApplication.processEvents()


def go(grid, row, key, to_row=None, to_key=None):
    first = grid.sheet.index(row, grid.sheet.keys.index(key))
    last = grid.sheet.index(row if to_row is None else to_row, grid.sheet.keys.index(to_key or key))
    grid.setFocus()
    grid.setCurrentIndex(first)
    grid.selectionModel().select(QItemSelection(first, last), QItemSelectionModel.SelectionFlag.ClearAndSelect)


def paste(text):
    QGuiApplication.clipboard().setText(text)
    press(Key.Key_V, modifier=CTRL)


def column(grid, title):
    return [row[title] for row in read_table(grid)[:-1]]


def test_each_weapon_has_a_row_and_what_differs_stands_out(window, grid):
    assert column(grid, "Profile") == ["Energy rifles", "Battle rifles", "", "Heat rays"]
    assert column(grid, "Mean") == ["6.08", "4.79", "", "3.33"]
    assert column(grid, "Rules")[0] == "Rapid Fire 1 (unit: Re-roll hits of 1)"
    assert [grid.sheet.differs(row, "skill") for row in range(4)] == [False, False, True, False]
    go(grid, 3, "ap")
    press(Key.Key_B, modifier=CTRL)
    assert [grid.sheet.differs(row, "ap") for row in range(4)] == [True, True, True, False]
    assert column(grid, "Mean") == ["+2.75", "+1.46", "", "3.33"]


def test_results_follow_typing_and_tab_enter_and_arrows_move_on(window, grid):
    document = window.context.document
    go(grid, 3, "count")
    press("10")
    settle(window)
    assert document.profile.name == "Heat rays" and float(column(grid, "Mean")[3]) > 6.5
    press(Key.Key_Tab, Key.Key_Tab, "2", Key.Key_Right, "2+", Key.Key_Up, "5+", Key.Key_Return)
    assert [(row["n"], row["A"], row["Hit"]) for row in read_table(grid)[2:4]] == [("1", "6", "5+"), ("10", "2", "2+")]
    assert (grid.currentIndex().row(), grid.field, document.history.count()) == (3, None, 4)


@pytest.mark.parametrize("leave", [Key.Key_Escape, Key.Key_Return, Key.Key_Down])
def test_a_half_typed_cell_is_marked_and_leaving_it_takes_the_typing_back(window, grid, leave):
    before = window.context.document.workspace
    go(grid, 0, "damage")
    press("3D")
    assert grid.field.property("invalid") and "not a number or dice" in panel(window, "Grid").problem.text()
    press(leave)
    assert window.context.document.workspace == before


def test_undo_closes_the_cell_that_it_changes(window, grid):
    go(grid, 0, "attacks")
    press("7")
    press(Key.Key_Z, modifier=CTRL)
    assert (grid.field, column(grid, "A")[0]) == (None, "2")


def test_a_profile_is_duplicated_and_one_cell_changed(window, grid):
    go(grid, 0, "ap")
    press(Key.Key_D, modifier=CTRL)
    press("-3", Key.Key_Return)
    assert column(grid, "Profile")[-1] == "Energy rifles (2)"
    assert column(grid, "AP") == ["-2", "-1", "-1", "-4", "-3"]


def test_only_the_changed_cell_of_a_copy_with_several_weapons_stands_out(window, grid):
    go(grid, 1, "damage")
    press(Key.Key_D, modifier=CTRL)
    press("3", Key.Key_Return)
    assert [(row, key) for row in (4, 5) for key in grid.sheet.keys if grid.sheet.differs(row, key)] == [(4, "damage")]


def test_fill_down_and_clear_are_one_step_each(window, grid):
    go(grid, 0, "strength", 3, "ap")
    press(Key.Key_D, modifier=CTRL)
    assert (column(grid, "S"), column(grid, "AP")) == (["8"] * 4, ["-2"] * 4)
    go(grid, 1, "rules", 4, "mean")
    press(Key.Key_Delete)
    assert (column(grid, "Rules")[1:], column(grid, "Pts")) == ([""] * 3, ["130", "", "", ""])
    assert window.context.document.history.count() == 2


def test_copied_rows_pasted_at_the_end_are_new_profiles_with_the_same_numbers(window, grid):
    go(grid, 1, "profile", 3, "mean")
    press(Key.Key_C, modifier=CTRL)
    go(grid, 4, "profile")
    press(Key.Key_V, modifier=CTRL)
    settle(window)
    assert column(grid, "Weapon")[4:] == ["Battle rifle", "Rotary cannon", "Heat ray"]
    assert column(grid, "Profile")[4:] == ["Battle rifles (2)", "", "Heat rays (2)"]
    assert column(grid, "Mean")[4:] == ["4.79", "", "3.33"]


def test_a_block_is_pasted_over_cells_and_one_value_fills_a_selection(window, grid):
    go(grid, 2, "skill")
    paste("N/A\t5\t0\t1\tTorrent, lethal hits: Vehicle, Fly\r\n2+\t6\t-1\t2\t'+1 to hit\r\n")
    assert column(grid, "Rules")[2:] == ["Torrent, Lethal Hits: Vehicle, Fly", "+1 to hit"]
    assert len(window.context.document.attacker.weapons[1].rules) == 2
    go(grid, 0, "attacks", 3)
    paste("D6")
    assert column(grid, "A") == ["D6"] * 4


def test_a_paste_with_a_bad_cell_names_it_and_changes_nothing(window, grid):
    before = window.context.document.workspace
    go(grid, 0, "attacks")
    paste("3\t2+\n4\t9+")
    assert window.context.document.workspace == before
    assert "Pasted row 2, Hit" in panel(window, "Grid").problem.text()


def test_rows_under_headings_are_added_in_any_order_of_columns(window, grid):
    go(grid, 0, "damage")
    paste("Weapon\tD\tAP\tS\tBS\tA\nLance\t3\t-3\t9\t4+\t2\nHose\t1\t0\t4\t2+\t6")
    assert [(row["Weapon"], row["A"], row["D"]) for row in read_table(grid)[4:6]] == [
        ("Lance", "2", "3"),
        ("Hose", "6", "1"),
    ]


def test_typing_in_the_last_row_adds_a_profile(window, grid):
    go(grid, 4, "profile")
    press("Slings", Key.Key_Tab, "Sling", Key.Key_Tab, "20", Key.Key_Return)
    assert [(row["Profile"], row["Weapon"], row["n"]) for row in read_table(grid)[4:]] == [
        ("Slings", "Sling", "20"),
        ("", "", ""),
    ]


def test_the_columns_follow_the_game_and_the_grid_can_have_the_window(window, grid):
    pick(window.game, "Age of Sigmar, 4th edition")
    assert column(grid, "Rend") == ["2", "1", "1", "4"]
    narrow = grid.width()
    for wide in (True, False):
        click(panel(window, "Grid").enlarge) if wide else choose(
            window.menuBar().actions()[2], "Hide or show all panels"
        )
        settle(window)
        assert grid.isVisible() and (grid.width() > narrow + 300) == wide


@pytest.mark.parametrize(
    ("cell", "rules"),
    [
        ("[IGNORES COVER, BLAST]", "Ignores Cover, Blast"),
        ("[HEAVY] [MELTA 2]", "Heavy, Melta 2"),
        ('"Heavy\nMelta 2"', "Heavy, Melta 2"),
        ("+1 to hit [Marshal, Herald], Heavy", "+1 to hit [Marshal, Herald], Heavy"),
        ("–", ""),
    ],
)
def test_rules_are_pasted_as_datasheets_and_spreadsheets_have_them(grid, cell, rules):
    go(grid, 3, "rules")
    paste(f"{cell}\t90 pts\r\n")
    assert (column(grid, "Rules")[3], column(grid, "Pts")[3]) == (rules, "90")


def test_the_empty_cells_of_a_pasted_column_keep_the_others_in_their_rows(grid):
    go(grid, 0, "rules")
    paste("Blast\r\n\r\nHeavy\r\n\r\n")
    assert [grid.sheet.text(row, "rules") for row in range(4)] == ["Blast", "", "Heavy", ""]


def test_blank_rows_add_nothing_and_the_first_new_profile_is_selected(window, grid):
    go(grid, 4, "profile")
    paste("Slings\tSling\t5\r\n\t\t\r\n\r\nBows\tBow\t3\r\n")
    assert column(grid, "Profile")[4:] == ["Slings", "Bows"]
    assert (window.context.document.profile.name, grid.currentIndex().row()) == ("Slings", 4)


def test_enter_goes_back_to_where_the_tabs_began(grid):
    go(grid, 0, "attacks")
    press("3", Key.Key_Tab, Key.Key_Tab, "9", Key.Key_Return, "4", Key.Key_Return, "5", Key.Key_Return)
    assert (column(grid, "A")[:3], column(grid, "S")[0]) == (["3", "4", "5"], "9")


def test_an_inch_mark_is_no_difference(grid):
    go(grid, 0, "range")
    paste('24\n24"\n24\n12"')
    assert [grid.sheet.differs(row, "range") for row in range(4)] == [False, False, False, True]
