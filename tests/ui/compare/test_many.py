"""Many profiles, several targets, a baseline, and varying one thing."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.files.storage.workspaces import read_workspace, write_workspace
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.document import Profile, Turn
from desktop_app.ui.base.theme import LIGHT
from desktop_app.ui.charts.lines import LinesPicture
from desktop_app.ui.charts.marks import line_pen
from desktop_app.ui.charts.rows import RowsPicture
from desktop_app.ui.compare.results import Results
from desktop_app.ui.library.fielding import Fielding
from tests.ui.driving import choose, click, panel, read_table, settle, type_into
from tests.ui.library import using

Key = Qt.Key
GUNS = [Profile(unit.name, (Turn(unit),)) for unit in generic_attackers("40k-11") if unit.weapons[0].type == "ranged"]
TANK = next(unit for unit in generic_targets("40k-11") if unit.name == "Battle tank")


def crowd(window, size):
    document = window.context.document
    document.edit("add", document.workspace.with_added(*(GUNS * 3)[: size - 3]))
    settle(window)
    return window.view.rows


def add_tank(window):
    choose(panel(window, "Target").strip.add_button, "Add a preset", "Battle tank")
    settle(window)
    return window.view.rows


def show(window, plots):
    click(window.view.controls.plots.buttons[plots])
    settle(window)


def click_at(chart, point):
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())


def means(chart, column=0):
    return [row.scores[column].distribution.mean for row in chart.picture.rows]


def test_rows_take_over_at_six_profiles_and_give_way_again(window):
    assert not crowd(window, 5).isVisible()
    click(panel(window, "Profiles").duplicate_button)
    settle(window)
    rows = window.view.rows
    assert rows.isVisible() and means(rows) == sorted(means(rows), reverse=True)
    assert isinstance(window.view.picture(), RowsPicture)
    window.commands["Undo"].trigger()
    assert window.view.chart.isVisible()


def test_bars_chosen_in_a_crowd_stay_with_a_short_legend_and_the_selected_profile_in_front(window):
    crowd(window, 30)
    show(window, "both")
    window.context.document.select_profile(27)
    chart = window.view.chart
    assert chart.isVisible() and chart.odds.foremost == 27
    histogram, curves = (plot.box.geometry() for plot in chart._root.plots)
    assert min(histogram.height(), curves.height()) > 60 and curves.bottom() < chart.height() - 30
    show(window, "rows")
    assert window.view.rows.isVisible()


def test_the_keyboard_reaches_every_one_of_forty_rows_and_brings_up_its_odds(window):
    rows = crowd(window, 40)
    assert rows.bar.isVisible() and rows.root.first == 0 and not rows.detail.isVisible()
    rows.setFocus()
    for key in (Key.Key_End, Key.Key_Up):
        QTest.keyClick(rows, key)
    name = rows.picture.rows[38].name
    assert window.context.document.profile.name == name == rows.detail.odds.series[0].name
    assert rows.detail.isVisible() and rows.rect().contains(rows.root.box(38).toRect())


def test_pointing_at_a_row_shows_it_beside_the_best_and_a_click_selects_it(window):
    rows = crowd(window, 7)
    spot, names = rows.root.box(5, 0).center(), [row.name for row in rows.picture.rows]
    QTest.mouseMove(rows.viewport(), spot.toPoint())
    assert [series.name for series in rows.detail.odds.series] == [names[5], names[0]]
    click_at(rows, spot)
    assert window.context.document.profile.name == names[5]


def test_rows_are_sorted_by_a_heading_or_the_menu(window):
    rows = crowd(window, 8)
    click_at(rows, QPointF(20, 8))
    names = [row.name for row in rows.picture.rows]
    assert names == sorted(names)
    add_tank(window)
    click_at(rows, QPointF(rows.root.box(0, 1).left() + 20, 8))
    assert means(rows, 1) == sorted(means(rows, 1), reverse=True) and means(rows) != sorted(means(rows), reverse=True)
    choose(window.view.controls.option, "Chance to destroy")
    chances = [row.scores[1].destroyed for row in rows.picture.rows]
    assert chances == sorted(chances, reverse=True)


def test_each_target_is_a_column_with_the_numbers_that_it_has_alone(window):
    choose(panel(window, "Target").presets, "Battle tank")
    alone = {row["Profile"]: row["Mean"] for row in read_table(panel(window, "Results").table)}
    window.commands["Undo"].trigger()
    rows = add_tank(window)
    assert rows.picture.columns == ("Heavy infantry", "Battle tank")
    assert {row.name: f"{mean:.2f}" for row, mean in zip(rows.picture.rows, means(rows, 1), strict=True)} == alone
    winners = [[row.name for row in rows.picture.rows if row.scores[at].is_best] for at in (0, 1)]
    assert winners == [["Energy rifles"], ["Heat rays"]]
    assert (
        window.view.headline.text()
        == "<b>Energy rifles</b> wins against Heavy infantry; <b>Heat rays</b> against Battle tank."
    )
    assert [point.name for point in window.view.briefing().targets] == ["Heavy infantry", "Battle tank"]


def test_the_panels_follow_the_selected_column_and_an_edit_changes_only_that(window):
    rows, target = add_tank(window), panel(window, "Target")
    before = means(rows, 0)
    type_into(target.cards[0].stats.fields["toughness"], "3")
    settle(window)
    assert sorted(means(rows, 0)) == sorted(before)
    assert "against T3" in panel(window, "Steps").steps.toPlainText()
    QTest.keyClick(rows, Key.Key_Left)
    assert target.unit.name == "Heavy infantry"
    window.commands["Undo"].trigger()
    assert target.unit == TANK


def test_targets_are_moved_removed_and_kept_as_a_set_in_the_file(window, tmp_path):
    document, strip = window.context.document, panel(window, "Target").strip
    add_tank(window)
    choose(strip.order, "Move left")
    choose(strip.add_button, "Save these as a set…")
    dialog = window.findChild(QInputDialog)
    dialog.setTextValue("Club night")
    dialog.accept()
    click(strip.remove)
    assert [each.name for each in document.workspace.targets] == ["Heavy infantry"] and strip.isHidden()
    write_workspace(tmp_path / "a.oddsmith", document.workspace)
    document.load(read_workspace(tmp_path / "a.oddsmith"))
    choose(strip.add_button, "Use the set: Club night")
    assert [each.name for each in document.workspace.targets] == ["Battle tank", "Heavy infantry"]
    choose(strip.add_button, "Forget a set", "Club night")
    assert document.workspace.target_sets == ()


def test_a_profiles_own_target_becomes_a_column_when_another_is_added(window):
    choose(panel(window, "Profiles").more_button, "Copy against another target", "Horde")
    assert add_tank(window).picture.columns == ("Heavy infantry", "Horde", "Battle tank")


def test_the_library_adds_another_target(window):
    library = using.bring(window, using.patrol())
    using.command(library, "Wagon", "Add as another target")
    assert [each.name for each in window.context.document.workspace.targets] == ["Heavy infantry", "Wagon"]


def test_a_copied_scenario_brings_its_targets_and_the_earlier_ones_are_kept(window):
    document = window.context.document
    add_tank(window)
    window.commands["Copy scenario as text"].trigger()
    choose(panel(window, "Target").strip.add_button, "Use the set: From light to heavy")
    earlier = document.workspace.targets
    window.commands["Paste scenario or army list"].trigger()
    settle(window)
    assert document.workspace.more_targets == (TANK,)
    assert [each.targets for each in document.workspace.target_sets] == [earlier]


def test_a_fault_in_one_target_leaves_the_other_columns(window):
    rows, document = add_tank(window), window.context.document
    document.edit_target("break", replace(TANK, models=()))
    settle(window)
    assert [tuple(map(bool, row.scores)) for row in rows.picture.rows] == [(True, False)] * 3
    assert "3 profiles not charted" in window.view.problems.text()


def test_one_edit_works_out_only_that_profile_again(window):
    crowd(window, 24)
    add_tank(window)
    results = window.context.service(Results)
    before = [each.outcome for each in results.board.shown]
    type_into(panel(window, "Weapons").cards[0].stats.fields["attacks"], "3")
    settle(window)
    assert sum(new.outcome is not old for new, old in zip(results.board.shown, before, strict=True)) == 2


def test_a_pinned_baseline_turns_the_others_into_differences(window):
    document, profiles = window.context.document, panel(window, "Profiles")
    document.select_profile(1)
    click(profiles.pin_button)
    assert window.view.verdict() == "Energy rifles beats the baseline, Battle rifles, by 1.29 damage (+27%)."
    table = read_table(panel(window, "Results").table)
    assert [(row["Gain"], row["Beats it"]) for row in table[:2]] == [("+1.29", "57.2%"), ("–", "–")]
    assert profiles.list.topLevelItem(2).text(1) == "-1.46"
    click(profiles.duplicate_button)
    assert [each.baseline for each in document.workspace.profiles] == [False, True, False, False]
    document.select_profile(0)
    click(profiles.pin_button)
    assert window.view.verdict().startswith("None beats the baseline, Energy rifles, at 6.08 damage.")
    show(window, "vary")
    assert set(window.view.lines.picture.curves[0].values) == {0}


def test_varying_passes_through_the_present_means_and_is_read_by_keyboard(window):
    show(window, "vary")
    lines = window.view.lines
    picture = window.view.picture()
    assert isinstance(picture, LinesPicture) and picture.steps[picture.present] == "T5"
    assert [f"{curve.values[picture.present]:.2f}" for curve in picture.curves] == ["6.08", "4.79", "3.33"]
    QTest.keyClick(lines, Key.Key_Right)
    assert "T5" in lines.readout.text() and "6.08" in lines.readout.text()
    choose(window.view.controls.option, "Distance")
    settle(window)
    assert lines.picture.steps[0] == '3"' == window.view.table().columns[1].title
    assert window.view.briefing().verdict[0].text == window.view.verdict()


def test_the_chart_can_have_the_whole_window_and_the_panels_are_not_forgotten(launch):
    window = launch()
    click(window.view.controls.enlarge)
    settle(window)
    assert window.view.width() > 1300
    window.close()
    assert launch().docks.by_title["Target"].isVisible()


def test_n_suits_the_measure_and_the_target(window):
    results = panel(window, "Results")
    click(window.view.controls.measure.buttons["slain"])
    assert read_table(results.table)[0]["At least 2"] == "57.2%"
    type_into(results.threshold, "6")
    assert results.threshold.problem == "the target has only 5 models"
    type_into(results.threshold, "4")
    choose(panel(window, "Target").presets, "Battle tank")
    assert "At least 1" in read_table(results.table)[0]


def test_a_name_that_was_not_typed_follows_the_units_and_their_order(window):
    turns, document = panel(window, "Weapons").turns, window.context.document
    choose(turns.then, "Heat rays attacks")
    choose(turns.then, "Battle rifles attacks")
    choose(turns.order, "Attack earlier")
    assert document.profile.name == "Energy rifles, then Battle rifles, then Heat rays"
    click(turns.remove)
    assert document.profile.name == "Energy rifles, then Heat rays"
    type_into(panel(window, "Weapons").stats.fields["name"], "Slings")
    assert document.profile.name == "Slings, then Heat rays"
    panel(window, "Profiles").list.currentItem().setText(0, "My plan")
    choose(turns.order, "Attack later")
    assert document.profile.name == "My plan"


def test_a_copy_of_a_copy_takes_the_next_number(window):
    for _ in range(2):
        click(panel(window, "Profiles").duplicate_button)
    assert window.context.document.profile.name == "Energy rifles (3)"


def test_long_names_keep_what_tells_them_apart(window):
    document = window.context.document
    name = "Clockwork Tinkers of the Third Foundry with {} and Clockwork Marshal and all his Retinue".format
    renamed = (
        each.renamed(name(guns))
        for each, guns in zip(document.workspace.profiles, ("rivet guns", "arc lances"), strict=False)
    )
    document.edit("rename", replace(document.workspace, profiles=tuple(renamed)))
    assert all(guns in window.view.headline.text() for guns in ("rivet guns", "arc lances"))


def test_a_lone_curve_is_solid_in_any_colour(qapp):
    pen = line_pen(LIGHT, 2, 0)
    assert (pen.style(), pen.color()) == (Qt.PenStyle.SolidLine, LIGHT.series_colour(2))


@pytest.mark.parametrize(
    ("skipped", "ward", "expected"),
    [
        ((), "7", 3.5),
        (("hit",), "7", 6),
        (("wound",), "7", 7),
        (("hit", "wound"), "7", 12),
        (("hit", "wound"), "5+", 8),
    ],
)
def test_quick_skips_rolls_and_takes_a_ward(window, skipped, ward, expected):
    quick = window.show_view("Quick")
    for key, text in {"attacks": "18", "hit": "4+", "ward": ward}.items():
        type_into(quick.fields[key], text)
    for key in skipped:
        click(quick.skips[key])
    settle(window)
    assert quick.figure.text() == quick.steps.table.rows[-1][-1].text == f"{expected:.2f}"
    assert ("auto" in quick.steps.toPlainText()) == bool(skipped)
    click(quick.add_button)
    settle(window)
    assert window.view.chart.odds.series[0].distribution.mean == pytest.approx(expected)
    assert window.context.document.profile.target is None


def test_a_half_rounds_the_same_way_everywhere(window):
    quick = window.show_view("Quick")
    for key, text in {"attacks": "7", "hit": "4+", "wound": "4+", "save": "4+"}.items():
        type_into(quick.fields[key], text)
    click(quick.reroll)
    settle(window)
    assert quick.figure.text() == quick.steps.table.rows[-1][-1].text == "0.88"


@pytest.mark.parametrize("size", [8, 14])
def test_grey_lines_are_named_while_they_are_few(window, size):
    crowd(window, size)
    show(window, "vary")
    lines = window.view.lines
    coloured = [at for at, curve in enumerate(lines.picture.curves) if curve.stands_out]
    assert len(coloured) < size
    assert lines.root.named == (list(range(size)) if size == 8 else coloured)


def test_no_difference_from_the_baseline_does_not_read_as_no_damage(window):
    profiles = panel(window, "Profiles")
    click(profiles.pin_button)
    click(profiles.duplicate_button)
    settle(window)
    assert profiles.list.topLevelItem(3).text(1) == "±0.00"


def test_a_matchup_of_another_game_does_not_join_several_targets(window):
    add_tank(window)
    before = window.context.document.workspace
    attack = Attack(generic_attackers("aos-4")[0], Situation("melee"))
    scenario = Scenario((attack,), generic_targets("aos-4")[0], "aos-4")
    window.context.service(Fielding).open_matchup(scenario, "the matrix")
    settle(window)
    after, comparison = window.context.document.workspace, window.context.service(Results).comparison
    assert [each.scenario.target for each in comparison.shown] == [scenario.target] and not comparison.errors
    assert [after.scenario(each) for each in after.profiles[1:]] == [before.scenario(each) for each in before.profiles]
    assert (after.game, after.target, after.target_sets[0].targets) == (before.game, before.target, before.targets)
