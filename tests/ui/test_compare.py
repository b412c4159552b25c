"""The main job, through the widgets."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.files.generic import generic_targets
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.units import Ability, Carrier, Model, Unit, Weapon
from desktop_app.ui.compare.idle_chips import IdleChips
from desktop_app.ui.widgets.rule_picker import suggestions
from desktop_app.ui.widgets.unit_drag import UnitMime
from tests.ui.driving import add_rule, choose, click, drop, panel, pick, read_table, settle, type_into


def type_stats(window, card, **values):
    for key, text in values.items():
        type_into(card.stats.fields[key], text)
    settle(window)


def add_profile(window, name, **stats):
    choose(panel(window, "Profiles").add_button, "New profile")
    weapons = panel(window, "Weapons")
    type_into(weapons.stats.fields["name"], name)
    type_stats(window, weapons.cards[0], **stats)
    return weapons.cards[0]


def results(window):
    return {row["Profile"]: row for row in read_table(panel(window, "Results").table)}


def mean(window, position=0):
    settle(window)
    return window.view.chart.odds.series[position].distribution.mean


def idle_reason(window, chip):
    window.context.service(IdleChips).look()
    settle(window)
    return chip.idle


@pytest.fixture
def blank(window):
    """No profiles, and twenty models of Toughness 4 with a 5+ save and one wound."""
    window.commands["New"].trigger()
    target = panel(window, "Target").cards[0]
    type_stats(window, target, count="20", toughness="4", save="5+", invulnerable="", wounds="1")
    return window


def test_the_first_launch_shows_a_worked_comparison(window):
    assert len(results(window)) == 3
    assert window.view.headline.text().startswith("<b>Energy rifles</b> has the highest mean")


def test_two_typed_profiles_reach_the_table_the_chart_and_the_headline(blank):
    ten = add_profile(blank, "Ten", count="10", attacks="1", skill="4+")
    add_rule(ten.chips, "reroll hits of 1")
    add_profile(blank, "Five", count="5", attacks="1", skill="3+")
    type_into(panel(blank, "Weapons").stats.fields["points"], "50")
    type_into(panel(blank, "Results").threshold, "1")

    assert mean(blank, 0) == pytest.approx(10 * 7 / 12 / 3)
    assert results(blank)["Five"] == {
        "Profile": "Five",
        "Mean": "1.11",
        "SD": "0.93",
        "Median": "1",
        "10–90%": "0 to 2",
        "Slain": "1.11",
        "Destroy": "0%",
        "At least 1": f"{1 - (7 / 9) ** 5:.1%}",
        "Per 100 pts": "2.22",
    }
    assert blank.view.headline.text().startswith("<b>Ten</b> has the highest mean, 1.94 damage to 1.11 for <b>Five</b>")


def test_undo_takes_back_a_spell_of_typing_and_redo_returns_it(blank):
    card = add_profile(blank, "Guns", count="1", attacks="3")
    before = mean(blank)
    card.name.setFocus()
    type_stats(blank, card, attacks="12")
    assert mean(blank) == pytest.approx(4 * before)

    QTest.keyClick(card.stats.fields["attacks"], Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (card.stats.fields["attacks"].text(), mean(blank)) == ("3", before)
    blank.commands["Redo"].trigger()
    assert card.stats.fields["attacks"].text() == "12"


def test_a_half_typed_field_is_marked_and_the_last_result_stays(blank):
    card = add_profile(blank, "Guns", damage="2")
    before, field = blank.context.document.workspace, card.stats.fields["damage"]
    QTest.keyClicks(field, "D")
    assert (field.text(), field.property("invalid")) == ("2D", True)
    assert "not a number or dice" in card.stats.problem.text()
    assert blank.context.document.workspace == before
    assert len(results(blank)) == 1
    QTest.keyClick(field, Qt.Key.Key_Escape)
    assert (field.text(), card.stats.problem.isVisible()) == ("2", False)


def test_arrow_keys_step_a_number(blank):
    card = add_profile(blank, "Guns", skill="3+", damage="D6+1")
    for key in ("skill", "damage"):
        QTest.keyClick(card.stats.fields[key], Qt.Key.Key_Up)
    assert (card.weapon.skill, card.weapon.damage) == ("4+", "D6+2")


def test_profiles_are_duplicated_renamed_moved_hidden_and_deleted(window):
    profiles = panel(window, "Profiles")
    click(profiles.duplicate_button)
    profiles.list.currentItem().setText(0, "Copy")
    choose(profiles.more_button, "Move up")
    assert list(results(window)) == ["Energy rifles", "Battle rifles", "Copy", "Heat rays"]
    assert [series.colour for series in window.view.chart.odds.series] == [0, 1, 3, 2]
    profiles.list.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    click(profiles.delete_button)
    assert list(results(window)) == ["Battle rifles", "Heat rays"]


def test_twelve_profiles_have_twelve_colours(window):
    for _ in range(9):
        click(panel(window, "Profiles").duplicate_button)
    settle(window)
    assert len({series.colour for series in window.view.chart.odds.series}) == len(results(window)) == 12


def test_the_table_sorts_by_number_and_selects_the_profile_clicked(window):
    table = panel(window, "Results").table
    table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert list(results(window)) == ["Heat rays", "Battle rifles", "Energy rifles"]
    table.selectRow(0)
    assert window.context.document.profile.name == "Heat rays"


def test_one_attacker_against_several_targets(window):
    choose(panel(window, "Profiles").more_button, "Copy against another target", "Battle tank")
    assert panel(window, "Target").own.isChecked()
    against_tank, shared = mean(window, 3), mean(window, 0)
    type_stats(window, panel(window, "Target").cards[0], toughness="4")
    assert mean(window, 3) > against_tank
    assert mean(window, 0) == shared


def test_a_dropped_unit_becomes_the_target(window):
    tank = next(unit for unit in generic_targets("40k-11") if unit.name == "Battle tank")
    drop(panel(window, "Target"), UnitMime(tank, "40k-11"))
    assert window.context.document.workspace.target == tank


def test_a_weapon_that_is_switched_off_does_not_attack(blank):
    click(add_profile(blank, "Guns").switch)
    assert mean(blank) == 0


def test_an_idle_chip_is_dimmed_and_says_why(blank):
    card = add_profile(blank, "Guns", count="3", attacks="1")
    add_rule(card.chips, "rapid 2")
    assert card.weapon.rules == ("Rapid Fire 2",)
    assert "half range" in idle_reason(blank, card.chips.chips[0])
    before = mean(blank)
    click(panel(blank, "Situation").editor.conditions["half range"])
    assert idle_reason(blank, card.chips.chips[0]) == ""
    assert mean(blank) == pytest.approx(3 * before)
    QTest.keyClick(card.chips.chips[0], Qt.Key.Key_Delete)
    assert card.weapon.rules == ()


@pytest.mark.parametrize(
    ("typed", "place", "first"),
    [
        ("sus d3", "weapon", "Sustained Hits D3"),
        ("anti-fly 2+", "weapon", "Anti-Fly 2+"),
        ("dev", "weapon", "Devastating Wounds"),
        ("lethal hits: non-monster/vehicle", "weapon", "Lethal Hits: non-Monster/Vehicle"),
        ("-1 to hit", "attacker", "-1 to hit"),
        ("fnp 6", "model", "Feel No Pain 6+"),
    ],
)
def test_the_picker_offers_what_was_meant(typed, place, first):
    assert suggestions(typed, "40k-11", place)[0].text == first


@pytest.mark.parametrize("typed", ["Sustained Hits 500", "Feel No Pain 9+", "Anti-Vehicle 1+"])
def test_the_picker_never_swaps_a_number_that_it_cannot_take_for_another(typed):
    assert suggestions(typed, "40k-11", "unit") == []


def test_switching_games_changes_the_words_and_loses_nothing(blank):
    card = add_profile(blank, "Guns", count="6", attacks="1", skill="3+", strength="5")
    add_rule(card.chips, "lethal")
    typed, in_40k = card.weapon, mean(blank)

    pick(blank.game, "Age of Sigmar, 4th edition")
    settle(blank)
    assert card.stats.fields["wound"].isVisible()
    assert not card.stats.fields["strength"].isVisible()
    assert "lacks" in card.chips.chips[0].idle
    assert "Lethal Hits is not applied" in panel(blank, "Assumptions").left_out.text()
    assert blank.view.controls.not_applied.isVisible()
    type_stats(blank, card, wound="6+")
    assert mean(blank) == pytest.approx(6 * 2 / 3 / 6 * 2 / 3)

    pick(blank.game, "Warhammer 40,000, 11th edition")
    assert mean(blank) == in_40k
    assert (card.weapon.strength, card.weapon.rules, card.weapon.wound) == (typed.strength, typed.rules, "6+")


def test_a_choice_is_offered_where_it_matters_and_changes_the_result(blank):
    card = add_profile(blank, "Guns", count="6", attacks="1", skill="3+")
    assumptions = panel(blank, "Assumptions")
    assert not any(choice.isVisible() for choice in assumptions.choices.values())
    add_rule(card.chips, "lethal")
    assert mean(blank) == pytest.approx((1 + 3 / 2) * 2 / 3)
    click(assumptions.choices["decline_lethal_hits"].options.buttons[True])
    assert mean(blank) == pytest.approx(4 / 2 * 2 / 3)


def test_two_attackers_in_turn_show_the_chance_after_each(blank):
    type_stats(blank, panel(blank, "Target").cards[0], count="1")
    add_profile(blank, "Pair", count="1", attacks="1", skill="3+")
    weapons = panel(blank, "Weapons")
    choose(weapons.turns.then, "A new unit attacks")
    click(weapons.cards[0].type)
    click(panel(blank, "Situation").editor.phase.buttons["melee"])
    type_stats(blank, weapons.cards[0], count="1", attacks="1", skill="4+")

    first, second = Fraction(2, 9), Fraction(1, 6)
    both = 1 - (1 - first) * (1 - second)
    assert results(blank)["Pair, then Next unit"]["After each"] == f"{float(first):.1%} → {float(both):.1%}"
    assert blank.context.document.workspace.situation.phase == "shooting"


def test_hazardous_losses_and_a_wounded_target(blank):
    target = panel(blank, "Target")
    type_stats(blank, target.cards[0], count="1", wounds="10", save="")
    card = add_profile(blank, "Guns", count="3", attacks="1", skill="4+")
    add_rule(card.chips, "hazard")
    type_into(target.details.fields["wounds_lost"], "9")
    row = results(blank)["Guns"]
    assert (row["Own losses"], row["Destroy"]) == ("1.00", f"{1 - 0.75**3:.1%}")


def test_the_steps_end_on_the_charts_mean(window):
    panel(window, "Profiles").list.setCurrentItem(panel(window, "Profiles").list.topLevelItem(1))
    steps = panel(window, "Steps").steps
    assert "S4 against T5: 5+" in steps.toPlainText()
    assert steps.table.rows[-1][-1].number == pytest.approx(mean(window, 1))


def test_typing_a_count_by_way_of_a_smaller_one_loses_no_points(window):
    target = panel(window, "Target")
    type_stats(window, target.cards[0], count="10")
    assert target.unit.points == 380


def test_the_chart_reads_out_zooms_and_comes_back(window):
    chart = window.view.chart
    chart.setFocus()
    QTest.keyClick(chart, Qt.Key.Key_Right)
    assert all(series.name in chart.readout.text() for series in chart.odds.series)
    middle, nothing = QPointF(chart.rect().center()), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(middle, middle, QPoint(), QPoint(0, 480), *nothing, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(chart.viewport(), wheel)
    low, high = chart.odds.zoom
    assert high - low < 8
    click(chart.reset_button)
    assert chart.odds.zoom is None


def test_the_chart_switches_to_models_slain(window):
    click(window.view.controls.measure.buttons["slain"])
    assert f"{mean(window):.2f}" == results(window)["Energy rifles"]["Mean"] == "1.69"


def test_the_quick_calculator_reads_as_the_worked_example_and_keeps_its_numbers(window):
    quick = window.show_view("Quick")
    for key, text in {"attacks": "10", "hit": "3", "wound": "4+", "save": "5", "invulnerable": "7"}.items():
        type_into(quick.fields[key], text)
    settle(window)
    shown = {row[1].text: row[-1].text for row in quick.steps.table.rows}
    wanted = {"Chance to hit": "0.7778", "Hits": "7.78", "Wounds": "3.89", "Chance to save": "0.3333", "Damage": "2.59"}
    assert shown.items() >= wanted.items()
    assert quick.figure.text() == "2.59"

    click(quick.add_button)
    pick(window.game, "Age of Sigmar, 4th edition")
    assert mean(window) == pytest.approx(70 / 27)
    assert not {"Slain", "Destroy"} & set(*results(window).values())
    assert not window.view.controls.measure.isVisible()


def test_a_matchup_past_the_limits_is_refused_in_place(blank):
    add_profile(blank, "Flood", count="4000", attacks="4000")
    assert "limit" in blank.view.problems.text()
    assert blank.view.chart.odds.series == ()


def test_docks_close_come_back_are_remembered_and_reset(launch):
    window = launch()
    window.docks.by_title["Situation"].close()
    window.docks.by_title["Target"].setFloating(True)
    window.show_view("Quick")
    assert not any(dock.isVisible() for dock in window.docks.by_title.values())
    window.show_view("Compare")
    window.close()

    window = launch()
    docks = window.docks.by_title
    assert (docks["Situation"].isVisible(), docks["Target"].isFloating()) == (False, True)
    view_menu = next(action for action in window.menuBar().actions() if action.text() == "&View")
    choose(view_menu, "Panels", "Situation")
    assert docks["Situation"].isVisible()
    window.commands["Reset layout"].trigger()
    assert not docks["Target"].isFloating()


def test_a_visit_to_another_view_changes_no_size(window):
    window.context.warning.emit("A banner takes room too.")
    settle(window)
    before = (window.size(), {title: dock.size() for title, dock in window.docks.by_title.items() if dock.isVisible()})
    for title in (*window.switcher.buttons, "Compare"):
        window.show_view(title)
        settle(window)
    assert (window.size(), window.docks.by_title["Results"].size()) == (before[0], before[1]["Results"])


def test_a_unit_that_shoots_and_charges_is_edited_and_paid_for_once(window):
    weapons = panel(window, "Weapons")
    choose(weapons.add_button, "Melee weapons", "Swords")
    choose(weapons.turns.then, "The same unit charges")
    type_stats(window, weapons.cards[0], count="7")
    profile = window.context.document.profile
    assert [turn.unit.weapons[0].count for turn in profile.turns] == [7, 7]
    assert (profile.points, profile.name) == (130, "Energy rifles, then a charge")

    before, phases = mean(window), panel(window, "Situation").editor.phase.buttons
    for phase, turn in (("shooting", 0), ("melee", 1)):
        click(phases[phase])
        assert (window.context.document.selection.turn, mean(window)) == (turn, before)
    panel(window, "Profiles").list.setCurrentItem(panel(window, "Profiles").list.topLevelItem(1))
    click(phases["melee"])
    assert (mean(window, 0), mean(window, 1)) == (before, 0)


def test_a_row_in_another_situation_says_so(window):
    situation = panel(window, "Situation")
    click(situation.own)
    click(situation.editor.conditions["cover"])
    assert results(window)["Energy rifles"]["Matchup"] == "shooting, half range, cover"
    assert "cover" in window.view.chart.odds.series[0].name
    assert "not in the same matchup" in window.view.headline.text()


def test_a_ward_is_a_field_in_age_of_sigmar(blank):
    add_profile(blank, "Guns")
    pick(blank.game, "Age of Sigmar, 4th edition")
    before = mean(blank)
    type_stats(blank, panel(blank, "Target").cards[0], ward="4")
    assert mean(blank) == pytest.approx(before / 2)


def test_half_typed_rolls_are_not_added(window):
    quick = window.show_view("Quick")
    type_into(quick.fields["hit"], "7")
    assert not quick.add_button.isEnabled()


def test_a_leaders_own_ability_does_not_reach_its_squad(blank):
    gun = Weapon("Gun", attacks="6", skill="4+", wound="4+", carriers=(Carrier(0, 1),))
    leader = Unit(
        "Chief",
        models=(Model(),),
        weapons=(gun,),
        abilities=(Ability("Keen eye", "Each time this model attacks, add 1 to the Hit roll.", automatic=True),),
    )
    blank.context.document.add_attacker(
        attach_leader(Unit("Squad", models=(Model(),), weapons=(gun,)), leader), "40k-11"
    )
    assert mean(blank) == pytest.approx((3 + 4) / 2 * 2 / 3)


def test_a_large_unit_folds_the_weapons_of_the_other_phase(blank):
    weapons = tuple(
        Weapon(kind, type=kind, attacks="1", skill="4+", wound="4+") for kind in ("ranged", "melee", "melee")
    )
    blank.context.document.add_attacker(Unit("Squad", weapons=weapons), "40k-11")
    cards = panel(blank, "Weapons").cards
    click(cards[2].unfold)
    settle(blank)
    assert [card.stats.isVisible() for card in cards] == [True, False, True]


def test_every_view_fits_a_small_laptop(window):
    for title in window.switcher.buttons:
        window.show_view(title)
        settle(window)
        assert window.minimumSizeHint().width() <= 1366, title
        assert window.minimumSizeHint().height() <= 700, title
