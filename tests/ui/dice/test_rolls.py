import threading
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.dice.evaluation import evaluate
from desktop_app.ui.dice import bench
from tests.ui.driving import choose, click, panel, read_table


def charted(lab):
    return [series.name for series in lab.view.page.chart.odds.series]


def test_opens_on_a_worked_comparison(lab):
    page = lab.view.page
    first = read_table(page.statistics)[0]
    assert charted(lab) == ["3d6", "4d6kh3", "d20"]
    assert [first[key] for key in ("Mean", "Deviation", "Median", "95%", "Beats d20")] == [
        "10.50",
        "2.96",
        "10",
        "15",
        "47.50%",
    ]
    assert page.headline.text().startswith("4d6kh3 averages 12.24 to 10.50")


def test_results_follow_typing_and_undo_in_one_step(lab):
    card = lab.roll("2d8+1")
    assert card.reading.text() == "The total of 2 eight-sided dice plus 1."
    assert read_table(lab.view.page.statistics)[0]["Mean"] == "10.00"
    lab.history.undo()
    lab.settle()
    assert (card.field.text(), charted(lab)[0]) == ("3d6", "3d6")


def test_an_error_is_pointed_at_while_the_last_good_result_stays(lab):
    card = lab.roll("2d8")
    QTest.keyClicks(card.field, "+<b>")
    lab.settle()
    assert card.field.text()[slice(*card.field.error_span)] == "<"
    assert "Expected dice or a number" in card.problem.text()
    assert charted(lab)[0] == "2d8"
    assert "2d8" in card.notes.text()


def test_each_meaning_of_an_ambiguous_roll_is_one_click(lab):
    for place, text in enumerate(["10d6cs>=5", "10d6cs>5", "(10d6)>5"]):
        card = lab.roll("10d6>5")
        lab.click(card.offers[place])
        assert (card.field.text(), card.field.error_span, charted(lab)[0]) == (text, None, text)


def test_adding_hiding_and_removing_rolls(lab):
    QTest.keyClick(lab.rolls.cards[0].field, Qt.Key.Key_Return)
    QTest.keyClicks(lab.rolls.focusWidget(), "d4")
    click(lab.rolls.cards[1].shown)
    lab.click(lab.rolls.cards[0].remove)
    assert charted(lab) == ["d20", "d4"]
    assert [row.colour for row in lab.typed.rows] == [1, 2, 3]


def test_examples_and_the_cheat_sheet(lab):
    choose(lab.rolls.examples, "Fate dice")
    sheet = panel(lab.window, "Notation").sheet
    sheet.selectRow(1)
    QTest.keyClick(sheet, Qt.Key.Key_Return)
    lab.settle()
    assert charted(lab) == ["4dF", "d6-d6", "d%"]


def test_dragging_gives_each_rolls_chance(lab):
    page = lab.view.page
    page.chart.range_selected.emit(9, 12)
    assert page.range.text() == "9 to 12: 48.15% on 3d6, 40.74% on 4d6kh3, 20.00% on d20"


def test_a_slow_roll_holds_up_nothing_and_can_be_cancelled(lab, monkeypatch, qtbot):
    stopped = threading.Event()

    def endless_if_d7(text):
        try:
            while text == "d7":
                checkpoint()
                stopped.wait(0.005)
        finally:
            if text == "d7":
                stopped.set()
        return evaluate(text)

    monkeypatch.setattr(bench, "evaluate", endless_if_d7)
    document, (first, second, third) = lab.window.context.document, lab.typed.rows
    rows = (replace(first, expression="d7"), replace(second, expression="d8"), third)
    document.edit("type", replace(document.workspace, dice=replace(lab.typed, rows=rows)))
    qtbot.waitUntil(lambda: charted(lab) == ["d8", "d20"])
    assert "Working" in lab.rolls.cards[0].reading.text()
    lab.window.context.jobs.cancel_all()
    assert stopped.wait(5)
    assert "Cancelled" in lab.rolls.cards[0].problem.text()


def test_the_lab_is_there_after_reopening(lab, launch):
    lab.roll("5d4")
    lab.page("Stand-in")
    lab.window.close()
    view = launch().view
    assert (view.page.title, view.page.bench.lab.rows[0].expression) == ("Stand-in", "5d4")


def test_works_by_keyboard_alone(lab):
    def press(*keys):
        for key in keys:
            QTest.keyClick(lab.window.focusWidget(), key)
        lab.settle()

    lab.window.docks.bring_forward("Rolls")
    press(Qt.Key.Key_Tab)
    QTest.keyClicks(lab.window.focusWidget(), "2d6")
    lab.window.docks.focus_next()
    lab.window.docks.focus_next()
    press(Qt.Key.Key_Right, Qt.Key.Key_Right)
    assert lab.view.page.headline.text().startswith("6 to 8: 44.44%")
    press(Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Down)
    assert lab.view.page.headline.text().startswith("5 to 9: 66.67%")
