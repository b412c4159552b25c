import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.goals import Goal
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.wording import percent
from desktop_app.model.workspace.document import comparison_of
from desktop_app.ui.advice import panel as advice_panel
from desktop_app.ui.export.dialog import ExportDialog
from desktop_app.ui.export.images import as_image
from tests.model.advice.scenarios import gun, scenario, troops
from tests.model.advice.test_unit_order import CANNON, chain, unit
from tests.ui.driving import choose, click, panel, pick, settle, type_into

GUNS = [
    gun("Torrent", name=name, attacks=attacks, damage=damage)
    for name, attacks, damage in (("Spray", 6, 1), ("Ram", 3, 3), ("Bolt", 4, 2))
]
THREE_GUNS = scenario(GUNS, [troops(count=5, wounds=3, save="-")], name="Three guns")


@pytest.fixture
def open_advice(window):
    def open_on(matchup, page="Tactics"):
        window.context.document.load(comparison_of([matchup]))
        advice = panel(window, "Advice")
        click(advice.pages.buttons[page])
        settle(window)
        return advice

    return open_on


@pytest.fixture
def held_back(monkeypatch):
    """Advice waits until this is set."""
    go_on = threading.Event()

    def slow_advise(*arguments):
        while not go_on.wait(0.002):
            checkpoint()
        return advise(*arguments)

    monkeypatch.setattr(advice_panel, "advise", slow_advise)
    yield go_on
    go_on.set()


def said(advice):
    return {name: row.text.text() for name, row in advice.tactics.rows.items() if row.text.isVisible()}


def current(window):
    document = window.context.document
    return document.workspace.scenario(document.profile)


def test_the_best_order_is_applied_and_undone(window, open_advice):
    advice = open_advice(THREE_GUNS)
    order = "Resolve Spray, then Bolt, then Ram: the chance to destroy rises from 7.9% to 13.0%."
    assert said(advice)["Order"] == order
    assert "Choices" not in said(advice)
    click(advice.tactics.rows["Order"].button)
    settle(window)
    assert [weapon.name for weapon in window.context.document.attacker.weapons] == ["Spray", "Bolt", "Ram"]
    assert "Order" not in said(advice)
    window.context.document.history.undo()
    settle(window)
    assert said(advice)["Order"] == order


def test_a_choice_is_applied(window, open_advice):
    advice = open_advice(scenario([gun("Re-roll hits", "Sustained Hits 3")], [{"save": "-"}]))
    assert advice.goal.currentText() == "Most damage"
    assert said(advice)["Choices"].startswith("Re-roll ordinary hits too")
    click(advice.tactics.rows["Choices"].button)
    assert window.context.document.profile.choices.fish_for_critical_hits


def test_the_goal_is_picked(window, open_advice):
    advice = open_advice(THREE_GUNS)
    pick(advice.goal, "Slay at least")
    type_into(advice.least, "4")
    settle(window)
    assert (
        f"chance to slay at least 4 rises from {percent(Goal('slain', 4).value(THREE_GUNS))}" in said(advice)["Re-roll"]
    )
    type_into(advice.least, "9")
    settle(window)
    assert (said(advice), advice.tactics.status.text()) == (
        {},
        "That goal is out of reach: the target has only 5 models.",
    )


def test_a_buff_is_picked_from_the_chart_and_applied(window, open_advice):
    buffs = open_advice(THREE_GUNS, "Buffs").buffs
    names = [bar.name for bar in buffs.chart.picture.bars]
    assert "+1 to hit" not in names
    spot = buffs.chart.boxes()[names.index("+1 to wound")].center().toPoint()
    QTest.mouseClick(buffs.chart, Qt.MouseButton.LeftButton, pos=spot)
    promised = buffs.text.text()
    click(buffs.apply)
    settle(window)
    assert window.context.document.attacker.rules == ("+1 to wound",)
    assert (
        promised
        == f"With +1 to wound the chance to destroy rises from 7.9% to {percent(Goal().value(current(window)))}."
    )

    click(buffs.side.buttons[True])
    QTest.keyClick(buffs.chart, Qt.Key.Key_Down)
    second = buffs.chart.picture.bars[1].name
    click(buffs.apply)
    assert window.context.document.workspace.target.rules == (second,)


def test_the_bars_fit_the_dock_and_are_exported(window, open_advice):
    advice = open_advice(scenario([gun(attacks=12, damage="D3", strength=4, wound="")], [troops(count=3)]), "Buffs")
    chart = advice.buffs.chart
    assert len(chart.picture.bars) > 12
    assert advice.rect().contains(chart.mapTo(advice, chart.rect().bottomRight()))
    click(advice.buffs.export)
    sheet = window.findChild(ExportDialog).sheet
    assert {"verdict", "targets", "situation", "attackers"} <= set(sheet.briefing.parts)
    image, colour = as_image(sheet, 1), sheet.theme.series_colour(0)
    widths = [sum(image.pixelColor(x, y) == colour for x in range(0, image.width(), 8)) for y in range(0, 750, 9)]
    drawn = [width for width in widths if width]
    assert drawn == sorted(drawn, reverse=True)
    assert len(set(drawn)) > 5
    assert sheet.scenario


def test_fire_is_split_with_a_chosen_target(window, open_advice):
    weapons = [gun(name="Spray", count=2, attacks=4), gun(name="Ram", count=2, damage=6, ap=4)]
    split = open_advice(scenario(weapons, [troops(count=1, wounds=6, save="2+")], name="Squad"), "Split fire").split
    assert "at the first target" in split.text.text()
    split.other.menu().aboutToShow.emit()
    name = [action.text() for action in split.other.menu().actions() if action.text()][1]
    choose(split.other, name)
    settle(window)
    answer = split.question.answer
    assert answer.shares[1].scenario.target.name == name
    click(split.apply)
    workspace = window.context.document.workspace
    added = [Goal().value(workspace.scenario(profile)) for profile in workspace.profiles[1:]]
    assert added == pytest.approx([share.value for share in answer.shares])
    window.context.document.history.undo()
    assert len(window.context.document.workspace.profiles) == 1

    click(split.aim.buttons["points"])
    settle(window)
    assert "has no points" in split.status.text()
    assert not split.apply.isEnabled()


def test_from_here_follows_what_is_typed(window, open_advice):
    page = open_advice(scenario([gun(attacks=3)], [troops(count=1, save="-")]), "From here").from_here
    assert not page.critical.isVisible()
    type_into(page.number, "2")
    settle(window)
    assert page.text.text() == "From here the chance to destroy is 25.0% (it was 25.9%); 70.4% of rolls are no better."
    assert page.decision.text() == "A re-roll is best kept for later, which gives 50.0%."
    pick(page.step, "failed saves")
    type_into(page.number, "2")
    settle(window)
    assert "is 100%" in page.text.text()
    type_into(page.number, "7")
    settle(window)
    assert (page.text.text(), page.status.text()) == ("", "These weapons can't roll that.")


def test_outdated_advice_goes_at_once(window, open_advice, held_back):
    held_back.set()
    advice = open_advice(THREE_GUNS)
    held_back.clear()
    document = window.context.document
    document.edit_target("change target", replace(document.target, wounds_lost=3))
    assert (said(advice), advice.tactics.status.text()) == ({}, "Working…")
    assert advice.buffs.chart.picture is None
    held_back.set()
    settle(window)
    assert percent(Goal().value(current(window))) in said(advice)["Re-roll"]


def test_it_works_only_while_on_screen(window, open_advice, held_back):
    held_back.set()
    advice = open_advice(THREE_GUNS)
    held_back.clear()
    pick(advice.goal, "Most damage")
    assert window.context.jobs.running()
    window.docks.bring_forward("Results")
    QApplication.processEvents()
    window.context.document.edit_target("change target", replace(THREE_GUNS.target, wounds_lost=1))
    settle(window, seconds=10)
    assert advice.question.answer is None
    held_back.set()
    panel(window, "Advice")
    assert advice.question.answer.scenario == current(window)


def test_cancelling_says_so(window, open_advice, held_back):
    held_back.set()
    advice = open_advice(THREE_GUNS)
    held_back.clear()
    pick(advice.goal, "Most damage")
    window.context.jobs.cancel_all()
    assert advice.tactics.status.text().startswith("Cancelled")


@pytest.mark.parametrize("page", ["Tactics", "Buffs", "Split fire", "From here"])
def test_without_a_result_each_page_says_why(window, open_advice, page):
    def visible():
        return " ".join(each.text() for each in advice.findChildren(QLabel) if each.isVisible())

    advice, document = open_advice(THREE_GUNS, page), window.context.document
    document.edit_target("change target", replace(document.target, models=()))
    settle(window)
    assert "needs at least one model" in visible()
    assert "%" not in visible()
    document.edit("remove profile", replace(document.workspace, profiles=()))
    settle(window)
    assert "Add a profile" in visible()


def test_names_stay_text(open_advice):
    weapons = [each | {"name": f"<b>{each['name']}</b>"} for each in GUNS]
    text = open_advice(scenario(weapons, [troops(count=5, wounds=3, save="-")])).tactics.rows["Order"].text
    assert "<b>Spray</b>" in text.text()
    assert text.textFormat() == Qt.TextFormat.PlainText


def test_a_larger_panel_shows_more_pages(window, open_advice):
    advice, dock = open_advice(THREE_GUNS), window.docks.by_title["Advice"]
    dock.setFloating(True)
    for size, pages in (((700, 220), 1), ((700, 500), 2), ((1200, 240), 2), ((1200, 700), 4)):
        dock.resize(*size)
        settle(window)
        assert sum(page.isVisible() for page in (advice.tactics, advice.buffs, advice.split, advice.from_here)) == pages
    assert advice.split.text.text()
    assert advice.from_here.text.text()


def test_applying_the_order_moves_whole_units(window, open_advice):
    both = chain(CANNON, unit("Slingers", 1, 1))
    first, second = both.attacks
    second = replace(second, situation=replace(second.situation, conditions=frozenset({"stationary"})))
    advice = open_advice(replace(both, attacks=(first, second), target=replace(both.target, wounds_lost=1)))
    assert said(advice)["Order"].startswith("Attack with Slingers, then Cannon")
    click(advice.tactics.rows["Order"].button)
    assert current(window).attacks == (second, first)
