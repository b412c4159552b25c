"""The Army view: its figures, its switches, and where they lead."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.units import Ability, Unit, Weapon
from desktop_app.model.library.editing import with_detached
from desktop_app.model.workspace.units import units_in
from desktop_app.ui.army.tree import COMPARE
from desktop_app.ui.compare.results import Results
from desktop_app.ui.export.images import as_image
from desktop_app.ui.library.arriving.pasting import PasteDialog
from tests.files.importing import test_abilities as brass
from tests.files.importing import test_stratagems as ploys
from tests.files.importing import trees as t
from tests.model.library.armies import HOST, WAGON, read
from tests.model.library.units import army, with_weapon
from tests.ui.army import using as a
from tests.ui.driving import choose, click, drop, make_the_example_ones_own, panel, pick, settle
from tests.ui.library import using as u

Key = Qt.Key
# Ten shots of Strength 4 and two of Strength 8, at AP -1 into a 3+ save; the Marshal makes them hit on 2+.
LED_SHOOTS = (10 / 2 + 2 * 5 / 6) * 5 / 6 / 2
BEACON = 7 / 6  # Re-rolling wounds of 1.


def paste_list(window):
    u.bring(window, t.download(brass.brass_host()))
    view = window.show_view("Army")
    click(view.first_paste)
    dialog = u.shown(window, PasteDialog)
    dialog.text.setPlainText(f"Brass Host\nDay Shift\n\n{brass.TINKERS}")
    click(dialog.read_button)
    u.accept(window)
    return view


def test_from_a_pasted_list_to_a_changed_number_by_one_switch(window):
    view = paste_list(window)
    assert window.view is view and "Day Shift" in view.facts.text()
    wounding = 2 / 3 * 2 / 3  # Spanners hit on 3+ and wound on 3+, and a third gets past the save.
    assert a.exact(view, "Tinkers", "Fights") == pytest.approx(20 * wounding / 3)
    assert a.cells(view, "Tinkers", "Overtime")["fights"] == f"{5 * wounding / 3:+.1f}"
    (switch,) = view.switches.boxes.values()
    click(switch)
    assert a.exact(view, "Tinkers", "Fights") == pytest.approx(20 * (1 / 6 + 1 / 2 * 2 / 3) / 3)


def test_an_imported_army_is_shown_and_one_undo_takes_it_back(window):
    u.hand_over(window, u.patrol())
    u.accept(window)
    assert (window.view.title, window.view.army.currentText()) == ("Army", "Patrol")
    window.commands["Undo"].trigger()
    assert window.view.first_paste.isVisible() and not u.shelf(window).armies()


def test_a_unit_is_shown_as_it_stands_and_at_best_with_what_each_ability_is_worth(view):
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS)
    assert a.exact(view, a.LED, "Shoots at best") == pytest.approx(LED_SHOOTS * BEACON)
    press_on, beacon = (a.cells(view, a.LED, name) for name in ("Press On", "Beacon"))
    assert (press_on["reading"], press_on["shoots"]) == ("+1 to hit, while leading", f"{LED_SHOOTS / 5:+.1f}")
    assert (beacon["shoots"], beacon["shoots at best"]) == ("", f"{LED_SHOOTS / 6:+.1f}")
    assert a.cells(view, a.LED)["reading"] == "145 pts · 1 applied, 1 off"
    assert not a.row(view, a.LED, "1 ability with no effect").isExpanded()
    assert a.cells(view, "Wagon", "Beacon")["reading"] == "Re-roll wounds of 1, for friendly Infantry"
    a.select(view, a.LED, "Press On")
    assert view.detail.text.text().startswith("While this model is leading")


def test_a_defence_is_worth_damage_that_is_not_taken(window):
    plated = read("Plated", "Each time an attack targets this model, subtract 1 from the Hit roll.")
    view = a.show(window, army(replace(WAGON, abilities=(plated,))))
    choose(view.opponents.incoming, "Light rifle")
    each_hit = 10 / 6 / 3  # Ten shots that wound on 6s, into a 3+ save.
    assert a.exact(view, "Wagon", "Takes") == pytest.approx(each_hit / 3)
    assert a.cells(view, "Wagon", "Plated")["takes"] == f"−{each_hit / 6:.2f}"


def test_a_switch_turns_in_every_view_and_is_remembered(launch, window, view):
    a.click_cell(view, a.row(view, a.LED), COMPARE)
    assert window.view.title == "Compare"
    click(panel(window, "Weapons").abilities.switches.boxes["Beacon"])
    settle(window)
    assert window.context.service(Results).selected.outcome.damage.mean == pytest.approx(LED_SHOOTS * BEACON)
    window.show_view("Matrix")
    side = panel(window, "Attackers").side
    pick(side.army, "Patrol")
    u.review(window)
    assert side.switches.boxes["Beacon"].isChecked()
    window.close()
    again = launch()
    assert u.shelf(again).armies()[0].switches == ("Beacon",)
    assert a.exact(again.show_view("Army"), a.LED) == pytest.approx(LED_SHOOTS * BEACON)
    assert not a.is_out_of_date(again)


def test_a_switch_is_turned_by_keyboard_and_undone(window, view):
    a.select(view, a.LED, "Beacon")
    QTest.keyClick(view.tree, Key.Key_Space)
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS * BEACON) and view.switches.boxes["Beacon"].isChecked()
    window.commands["Undo"].trigger()
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS)
    assert {unit.switches for unit in units_in(window.context.document.workspace)} == {()}


def test_a_switch_is_ticked_on_its_abilitys_row(window, view, qtbot):
    box = view.tree.visualItemRect(a.row(view, a.LED, "Beacon"))
    QTest.mouseClick(view.tree.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(box.left() + 10, box.center().y()))
    qtbot.waitUntil(lambda: view.editor.on == ("Beacon",))
    assert window.context.document.history.undoText() == "switch on Beacon"


def switched(label, choice=""):
    effect = Effect("+1 to wound", to="friends", switch=label, choice=choice)
    return Ability(choice or label, reading=Reading("read", (effect,)), kind="army rule")


def test_rival_switches_are_one_choice_and_many_go_into_a_menu(window):
    rivals = Ability(
        "Stance", reading=Reading("read", (*(switched(each, "Stance").reading.effects[0] for each in "AB"),))
    )
    many = (switched(f"Rule {number}") for number in range(20))
    view = a.show(window, replace(HOST, abilities=(replace(rivals, kind="army rule"), *many)))
    assert (len(view.switches.boxes), view.switches.more.text()) == (6, "15 more")
    for text, on in (("A", ("A",)), ("B", ("B",)), ("Stance: none", ())):
        pick(view.switches.choices["Stance"], text)
        assert view.editor.on == on
    choose(view.switches.more, "Rule 19")
    assert view.switches.boxes["Rule 19"].isChecked()


def test_stratagems_are_offered_with_their_cost_and_credit(window):
    view = paste_list(window)
    plain = a.exact(view, "Tinkers", "Fights")
    u.hand_over(window, ploys.FILE.encode())
    u.reply(window, "Add to library")
    u.review(window)
    choose(view.switches.stratagems, "The Foreman's Eye of Re-tooling (2 CP)")
    assert view.switches.stratagems.menu().actions()[-1].text().endswith("powered by Wahapedia")
    assert a.exact(view, "Tinkers", "Fights") == pytest.approx(plain * 5 / 4)
    for _ in range(2):
        window.commands["Undo"].trigger()
    assert a.exact(view, "Tinkers", "Fights") == plain and not view.switches.stratagems.isVisible()


def test_only_a_text_that_matters_is_lit_and_it_names_its_clause(window):
    odd = read("Echo", "Each time this model makes an attack, swap its Strength and Damage characteristics.")
    view = a.show(window, army(replace(WAGON, abilities=(odd, read("Swift", "This model can Advance and charge.")))))
    assert a.cells(view, "Wagon")["reading"] == "70 pts · 1 not read"
    assert "swap its" in a.cells(view, "Wagon", "Echo")["reading"]


def test_a_weapons_unknown_rule_is_told(window):
    view = a.show(window, army(with_weapon(WAGON, 0, notes=("Sparky",))))
    a.select(view, "Wagon")
    assert "1 warning" in a.cells(view, "Wagon")["reading"] and "Sparky" in view.briefing().not_applied[0].details[0]


def test_an_export_names_the_source_of_every_rule(window, view):
    window.commands["Copy table"].trigger()
    settle(window)
    assert "Tinkers + Marshal\tMarshal: Press On\t" in QApplication.clipboard().text()
    assert [each.details for each in view.briefing().attackers] == [
        ("Marshal: Press On: +1 to hit, while leading",),
        ("Siege Cohort: Well Oiled: Re-roll hits of 1",),
    ]
    assert not as_image(window.sharing.figure()).isNull()


def test_a_leader_that_leads_nothing_is_pointed_out_and_attached(window):
    view = a.show(window, with_detached(HOST, 1))
    assert view.leaders.isVisible() and view.leaders.text() == "1 leader not attached"
    choose(view.leaders, "Marshal", "Tinkers (5 models, 60 pts)")
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS) and not view.leaders.isVisible()


def test_comparing_a_unit_of_another_family_of_games_leaves_the_other_profiles_their_target(window):
    axes = Weapon("Axe", type="melee", count=6, attacks="2", skill="4+", wound="4+", damage="1")
    reavers = replace(army(Unit("Reavers", weapons=(axes,))), game="aos-4")
    u.shelf(window).put("import", reavers)
    view = window.show_view("Army")
    view.editor.choose(reavers.key)
    make_the_example_ones_own(window)
    before, fights = window.context.document.workspace, a.exact(view, "Reavers", "Fights")
    view.editor.compare(view.editor.setup.units[0], "fights")
    settle(window)
    after = window.context.document.workspace
    assert before.profiles and (after.targets, after.situation) == (before.targets, before.situation)
    assert window.context.service(Results).selected.outcome.damage.mean == pytest.approx(fights)


def test_the_target_is_chosen_here(view):
    choose(view.opponents.target, "Patrol", "Wagon")
    assert a.exact(view, a.LED) == pytest.approx((10 / 6 + 2 / 3) * 5 / 6 / 2, rel=1e-4)


def test_a_copied_scenario_shows_the_army_where_the_library_lacks_it(window, view):
    click(view.switches.boxes["Beacon"])
    window.commands["Copy scenario as text"].trigger()
    while window.context.document.history.canUndo():
        window.commands["Undo"].trigger()
    drop(window, QApplication.clipboard().text())
    u.review(window)
    assert view.army.currentText() == "Patrol (not in the library)"
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS * BEACON) and view.briefing().switches[0].text == "Beacon"
    click(view.switches.boxes["Beacon"])
    assert a.exact(view, a.LED) == pytest.approx(LED_SHOOTS)


def test_tab_reaches_every_control(window, view):
    a.select(view, a.LED, "Press On")
    reached = set()
    for _ in range(80):
        QTest.keyClick(window.focusWidget(), Key.Key_Tab)
        reached.add(window.focusWidget())
    wanted = {view.army, view.buff, view.switches.boxes["Beacon"], view.opponents.target, view.opponents.incoming}
    assert wanted | {view.tree, view.detail.correct, view.detail.turn} <= reached


def test_going_between_views_leaves_each_with_its_own_tabs(window):
    for title, tabs in (("Army", 0), ("Compare", 2), ("Matrix", 2), ("Army", 0), ("Compare", 2)):
        window.show_view(title)
        settle(window)
        bars = window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        assert sum(bar.isVisible() and bar.x() >= 0 for bar in bars) == tabs, title


def test_the_manuals_example_holds(window):
    view = window.show_view("Army")
    click(view.example)
    spearmen = "Spearmen + Marshal"
    figures = [a.cells(view, spearmen)[each] for each in ("fights", "fights at best")]
    figures.append(a.cells(view, spearmen, "Press On")["fights"].removeprefix("+"))
    click(view.switches.boxes["Marked Target"])
    figures.append(a.cells(view, spearmen)["fights"])
    manual = (Path(__file__).parents[3] / "docs" / "abilities.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"\d+\.\d", manual)) == sorted(figures)


def test_a_pick_that_each_unit_makes_says_whose_it_is(window):
    picks = (switched(f"{unit}: Sworn to {each}", unit) for unit in ("Tinkers", "Wagon") for each in ("Sun", "Moon"))
    reading = Reading("read", tuple(each.reading.effects[0] for each in picks))
    view = a.show(window, replace(HOST, abilities=(Ability("Oaths", reading=reading, kind="army rule"),)))
    shown = [each.currentText() for each in view.switches.choices.values()]
    assert shown == ["Oaths: none (Tinkers)", "Oaths: none (Wagon)"]
