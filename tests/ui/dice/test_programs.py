import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from desktop_app.files.table_text import as_csv
from desktop_app.model.dice.notation.guide import GALLERY
from desktop_app.ui.dice.bench import with_rows
from desktop_app.ui.dice.view import PAGES
from desktop_app.ui.export.images import Figure, as_pdf, as_svg
from tests.ui.driving import read_table

WORDS = 'd4 > 1 ? "Zap <b>" : "A miss"'
SWEEP = "(n)d2 for n = 1..3"


def show(lab, *texts):
    lab.view.page.bench.edit("type", rows=with_rows((), texts))
    lab.settle()
    return lab.view.page


def test_words_are_labelled_bars_in_the_order_written(lab):
    page = show(lab, WORDS, 'd2 > 1 ? "A miss" : "Other"', "3d6")
    bars = page.bars.picture
    assert (page.bars.isVisible(), page.chart.isVisible()) == (True, False)
    assert bars.labels == ("Zap <b>", "A miss", "Other")
    assert [roll.values for roll in bars.rolls] == [(0.75, 0.25, 0), (0, 0.5, 0.5)]
    assert read_table(page.statistics)[0]["Zap <b>"] == "75.00%"
    assert "1 other ticked roll" in page.left_out.text()
    assert b"Zap &lt;b&gt;" in as_svg(Figure(page.picture(), "Words"))
    page.bench.select(2)
    lab.settle()
    assert (page.bars.isVisible(), [each.name for each in page.chart.odds.series]) == (False, ["3d6"])


def test_a_long_program_is_not_cut_off_in_the_headline(lab):
    page = show(lab, 'roll = d4; if roll > 1 then "Hit" else "Miss"')
    assert page.headline.text() == 'This roll most often gives "Hit", in 75.0% of rolls.'


def test_a_sweep_is_drawn_as_means_lines_or_stacked_bars(lab):
    page = show(lab, SWEEP)
    assert (page.lines.picture.steps, page.lines.picture.curves[0].values) == (("1", "2", "3"), (1.5, 3, 4.5))
    assert page.headline.text() == "The mean goes from 1.50 at n = 1 to 4.50 at n = 3."
    lab.click(page.view.buttons["lines"])
    assert {curve.name: curve.values for curve in page.lines.picture.curves}["At least 3"] == (0, 75, 100)
    assert read_table(page.statistics)[1]["At least 3"] == "75.00%"
    lab.click(page.view.buttons["stacked"])
    assert {part.name: part.values for part in page.bars.picture.parts}["3"] == (0, 0.5, 0.125)
    assert as_pdf(Figure(page.picture(), "Sweep")).startswith(b"%PDF")
    assert "Exactly 3" in as_csv(page.table())


def test_a_sweep_in_words_has_each_words_own_chance_in_either_view(lab):
    page = show(lab, 'd4 > n ? "Hit" : "Miss" for n = 1, 2')
    for view in ("lines", "stacked"):
        lab.click(page.view.buttons[view])
        assert read_table(page.statistics)[0] == {"n": "1", "Hit": "75.00%", "Miss": "25.00%"}


def test_sweeps_over_the_same_values_are_compared(lab):
    page = show(lab, "d4 >= n for n = 1, 4", "d4adv >= n for n = 1, 4", "d4 >= n for n = 2, 3")
    assert [curve.values for curve in page.lines.picture.curves] == [(100, 25), (100, 43.75)]


def test_pages_take_one_value_of_a_sweep(lab):
    show(lab, SWEEP)
    page = lab.page("Table")
    assert [row["Mean"] for row in read_table(page.totals)] == ["1.50", "3.00", "4.50"]
    page.swept.setCurrentIndex(2)
    page.swept.activated.emit(2)
    lab.settle()
    assert [row["Total"] for row in read_table(page.totals)] == ["2", "3", "4"]
    assert lab.page("Bands and twins").table().title.endswith("(n = 1)")


@pytest.mark.parametrize("text", [WORDS, SWEEP, "a = d6; a * a", 'n > d2 ? "Yes" : "No" for n = 2, 3'])
def test_every_page_takes_a_program_or_says_why_not(lab, text):
    show(lab, text)
    said = {kind.title: lab.page(kind.title).headline.text() for kind in PAGES}
    assert ("plain dice" if '"' not in text else "gives words") in said["Show the work"]
    for title in ("Bands and twins", "Stand-in", "Roll test"):
        assert ("gives words" in said[title]) == ('"' in text)
    assert len(lab.page("Table").table().rows) > 1


def test_a_mechanic_is_one_click_from_being_edited(lab):
    for title, _, text in GALLERY:
        lab.click(lab.page("Gallery").tiles[title])
        field = lab.rolls.cards[lab.view.page.bench.selected].field
        assert (lab.view.page.title, lab.view.page.picture().title) == ("Distributions", title)
        assert field.text().startswith(text)
        assert lab.window.focusWidget() is field
    assert [row.shown for row in lab.typed.rows] == [False] * 11 + [True]


def test_a_die_written_twice_is_one_click_from_being_named(lab):
    card = lab.roll("d20 = 20 or d20 + 5 >= 15")
    assert "written twice" in card.notes.text()
    lab.click(card.offers[0])
    assert read_table(lab.view.page.statistics)[0]["Mean"] == "0.55"


def test_a_pasted_program_wraps_and_stays_in_sight(lab):
    field = lab.rolls.cards[0].field
    one_line = field.height()
    QGuiApplication.clipboard().setText(GALLERY[0][2].replace("; ", ";\n"))
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    lab.settle()
    assert lab.typed.rows[0].expression == GALLERY[0][2]
    assert field.height() > one_line
    assert field.verticalScrollBar().maximum() == 0
