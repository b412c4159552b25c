from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from desktop_app.files.storage.workspaces import excerpt_text
from desktop_app.files.table_text import as_csv
from desktop_app.model.dice.lab.setup import DiceLab, MajorityDie, PrimeDice, RollTest, StandIn
from desktop_app.ui.dice.bench import with_rows
from desktop_app.ui.dice.view import PAGES
from desktop_app.ui.export.images import Figure, as_pdf, as_png, as_svg
from tests.ui.driving import drop, messages, pick, read_table

TITLES = [page.title for page in PAGES]


def test_table(lab):
    page = lab.page("Table")
    assert list(read_table(page.totals)[6].values()) == [
        "9",
        "12",
        "25",
        "+4",
        "25/216",
        "0.1157",
        "11.57%",
        "37.50%",
        "74.07%",
    ]
    pick(page.choice, "4d6kh3")
    page.totals.selectRow(15)
    assert (read_table(page.totals)[0]["Ways of 1,296"], page.exact.text()) == ("1", "7/432")


def test_a_copied_table_has_long_fractions_in_full(lab):
    lab.roll("30d6")
    assert f",1/{6**30}," in as_csv(lab.page("Table").table())


def test_bands_and_twins(lab):
    page = lab.page("Bands and twins")
    assert (page.headline.text(), page.chart.odds.shaded) == ("9 to 12: 48.15% (104 of 216 ways)", ((9, 12),))
    page.twins.selectRow(1)
    assert (page.headline.text(), page.chart.odds.shaded) == ("9 or 12: 23.15% (50 of 216 ways)", ((9, 9), (12, 12)))
    area = page.chart.viewport()
    QTest.mousePress(area, Qt.MouseButton.LeftButton, pos=QPoint(2, 120))
    QTest.mouseMove(area, QPoint(area.width() - 2, 120))
    QTest.mouseRelease(area, Qt.MouseButton.LeftButton)
    assert page.headline.text() == "3 to 18: 100.00% (216 of 216 ways)"


def test_show_the_work(lab):
    page = lab.page("Show the work")
    lab.click(page.earlier)
    assert page.headline.text() == "9 comes from 6 combinations: 25 of 216 ways, or 11.57%."
    assert [cell.text for cell in page.table().rows[2][:2]] == ["1 4 4", "3"]
    lab.type(page.total, "19")
    assert (page.headline.text(), page.picture()) == ("3d6 can't roll 19.", None)
    lab.roll("10d6")
    lab.click(page.next)
    assert page.place.text() == "31 to 60 of 141"


def test_stand_in(lab):
    page = lab.page("Stand-in")
    best, fair, own = page.sheets
    assert [row["Totals"] for row in read_table(best.faces)] == ["3–8", "9–11", "12–18"]
    assert {row["Ways"] for row in read_table(fair.faces)} == {"72"}
    assert "(1/12)" in own.note.text()
    lab.type(page.sides, "5")
    lab.type(page.own, "3-10 / 12-18")
    assert "(1/20)" in best.note.text()
    assert (fair.note.text(), own.note.text()) == ("None exists. 5 does not divide the 216 ways.", "No face has 11.")


def test_random_tables(lab):
    page = lab.page("Random tables")
    lab.click(page.new_button)
    lab.type(page.dice, "2d6")
    lab.type(page.entries[0].text, "=Rats | <b>")
    lab.type(page.entries[1].share, "3")
    QGuiApplication.clipboard().setText("Gold, 2\n")
    lab.click(page.paste_button)
    assert [line.range.text() for line in page.entries] == ["2–4", "5–8", "9–12"]
    lab.click(page.markdown_button)
    assert r"| 2–4 | =Rats \| \<b\> | 16.67% |" in QGuiApplication.clipboard().text()
    lab.click(page.csv_button)
    assert QGuiApplication.clipboard().text().splitlines()[1::2] == ["2–4,'=Rats | <b>,16.67%", "9–12,Gold,27.78%"]
    lab.click(page.roll_button)
    total, entry = page.headline.text().removeprefix("Rolled ").split(": ")
    assert entry == ("=Rats | <b>" if int(total) <= 4 else "entry 2" if int(total) <= 8 else "Gold")
    lab.type(page.dice, "d2")
    assert "too few" in page.problem.text()
    lab.click(page.delete_button)
    assert lab.typed.tables == DiceLab().tables


def paste(lab, text):
    QGuiApplication.clipboard().setText(text)
    press(lab, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def press(lab, *key):
    QTest.keyClick(lab.window.focusWidget(), *key)
    lab.settle()


def test_a_new_table_is_typed_without_the_mouse(lab):
    page = lab.page("Random tables")
    lab.click(page.new_button)
    for text in ("Bog", "Eels", "Hag"):
        press(lab, Qt.Key.Key_Return)
        lab.type(lab.window.focusWidget(), text)
        press(lab, Qt.Key.Key_Tab)
    assert lab.typed.tables[-1].expression == "3d6"
    assert [entry.text for entry in lab.typed.tables[-1].entries] == ["Bog", "Eels", "Hag"]
    lab.type(page.entries[2].share, "1/")
    assert page.problem.text().startswith('Entry 3: "1/" is not a share')
    assert [line.range.text() for line in page.entries] == ["3–8", "9–11", "12–18"]


def test_a_list_pasted_into_an_entry_fills_the_table(lab):
    page = lab.page("Random tables")
    lab.click(page.new_button)
    page.entries[0].text.setFocus()
    paste(lab, "1. Bog\n2. Eels, 3\n3. 2 hags\n")
    entries = lab.typed.tables[-1].entries
    assert [(entry.text, entry.share) for entry in entries] == [("Bog", "1"), ("Eels", "3"), ("2 hags", "1")]


def test_rolls_are_pasted_or_dropped_anywhere_on_the_page(lab, tmp_path):
    page = lab.page("Roll test")
    lab.window.switcher.buttons["Dice"].setFocus()
    paste(lab, "9 10 11 12 " * 25)
    assert (page.figures.text()[:10], messages(lab.window)) == ("100 rolls.", [])
    (tmp_path / "rolls.txt").write_text("9\n" * 40)
    drop(lab.view, tmp_path / "rolls.txt")
    lab.settle()
    assert page.figures.text().startswith("40 rolls.")


def test_a_scenario_pasted_on_the_roll_test_still_opens(lab):
    lab.page("Prime dice")
    scenario = excerpt_text("Dice", lab.view.excerpt())
    lab.page("Roll test")
    lab.view.tabs.tabBar().setFocus()
    paste(lab, scenario)
    assert (lab.view.page.title, lab.typed.roll_test.real_rolls) == ("Prime dice", "")


def test_long_fair_tables_can_be_read(lab):
    lab.roll("10d6")
    page = lab.page("Stand-in")
    _, fair, own = page.sheets
    assert "10, 13, 16, …, 58" in [row["Totals"] for row in read_table(fair.faces)]
    assert "from 10 to 60" in own.note.text()
    lab.roll("6d6")
    lab.type(page.sides, "4")
    fair.faces.selectRow(1)
    assert fair.in_full.text() == f"Face 2: {read_table(fair.faces)[1]['Totals']}"


def test_simulated_rolls(lab):
    page = lab.page("Roll test")
    first = read_table(page.cells)
    lab.click(page.again)
    assert read_table(page.cells) != first
    lab.type(page.seed, "1")
    assert read_table(page.cells) == first
    lab.click(page.presets[10_000_000])
    assert sum(int(row["Observed"].replace(",", "")) for row in read_table(page.cells)) == 10_000_000


def test_real_rolls(lab, tmp_path, choose_file):
    page = lab.page("Roll test")
    lab.click(page.source.buttons["real"])
    counts = [0, 1, 2, 6, 7, 8, 14, 9, 11, 15, 9, 5, 5, 4, 4, 0]
    lines = [f"{count:7} {total}\n" for total, count in enumerate([*counts, 1], 3) if count]
    choose_file(tmp_path / "rolls.txt").write_text("".join(lines), encoding="utf-16")
    lab.click(page.open_button)
    assert "chi-square 5.1047, 9 df, p = 0.8251" in page.figures.text()
    assert "can't roll 19" in page.headline.text()
    page.box.setPlainText("4 9\n7 10")
    lab.settle()
    assert "more than one way" in page.headline.text()
    pick(page.columns, "Totals in column 2, counts in column 1")
    lab.settle()
    assert page.figures.text().startswith("11 rolls.")


def test_a_long_paste_is_tested_whole_and_previewed(lab):
    page = lab.page("Roll test")
    lab.click(page.source.buttons["real"])
    QGuiApplication.clipboard().setText("9\n12\n" * 50_000)
    page.box.paste()
    lab.settle()
    assert page.figures.text().startswith("100,000 rolls.")
    assert len(page.box.toPlainText()) < 3000


def test_prime_dice(lab):
    page = lab.page("Prime dice")
    assert (page.map.heat_map.marked, page.map.heat_map.text(5, 1)) == ({(5, 1)}, "6")
    assert page.looked_up.text().startswith("3, 4, 5 is (5, 1)")
    lab.type(page.sides, "199")
    assert [(row["Ways"], row["Results"]) for row in read_table(page.classes)] == [("397", "199"), ("198", "39,402")]
    lab.type(page.sides, "4")
    assert "breaks" in page.headline.text()
    assert page.looked_up.text() == "A d4 has no face 5."


def test_majority_die(lab):
    page = lab.page("Majority die")
    assert page.exact["No result"].text() == "3626315/20155392"
    assert "coprime to 6" in page.always.text()
    assert "Face 3 wins" in page.steps.text()
    lab.type(page.dice, "5")
    assert "always a result" in page.headline.text()
    lab.click(page.unrolled)
    assert page.exact["No result"].text() == "5/54"
    assert "1, 1, 1, 1, 1, 0" in page.always.text()
    lab.type(page.dice, "0")
    assert "1 to 1,000" in page.problem.text()


@pytest.mark.parametrize("title", TITLES)
def test_every_page_fits_exports_and_reopens(lab, title):
    page = lab.page(title)
    assert lab.window.minimumSizeHint().width() <= 1366
    assert lab.window.minimumSizeHint().height() <= 740
    assert len(as_csv(page.table()).splitlines()) > 2
    sheet = Figure(page.picture(), "", scale=1)
    image = QImage.fromData(as_png(sheet))
    assert len({image.pixel(x, y) for x in range(0, 1200, 7) for y in range(60, 700, 7)}) > 10
    assert b"<text" in as_svg(sheet)
    assert as_pdf(sheet).startswith(b"%PDF")

    shown, shared = as_csv(page.table()), replace(lab.window.context.document.workspace, **lab.view.excerpt())
    others = {"stand_in": StandIn(4), "roll_test": RollTest(seed=9), "prime": PrimeDice(5), "majority": MajorityDie(3)}
    page.bench.edit("start again", rows=with_rows((), ["d8"]), tables=(), **others)
    lab.page(TITLES[TITLES.index(title) - 1])
    lab.view.take_excerpt(shared)
    lab.settle()
    assert (lab.view.page, as_csv(page.table())) == (page, shown)
    assert lab.typed.rows[0].expression == "d8"


@pytest.mark.parametrize("texts", [[], ["", "oops"], ["7"], ["d2*1" + "0" * 400, "-d66"], ["2d2!-d4/2"]])
def test_every_page_copes_with_odd_rolls(lab, texts):
    lab.view.page.bench.edit("load", rows=with_rows((), texts), tables=())
    for title in TITLES[:7]:
        page = lab.page(title)
        lab.window.grab()
        assert page.headline.text()
        if picture := page.picture():
            assert as_png(Figure(picture, "", 600, 400, scale=1))
        if table := page.table():
            assert as_csv(table)


def test_settings_out_of_range_in_a_file_are_explained(lab):
    settings = {
        "stand_in": StandIn(0),
        "roll_test": RollTest(rolls=-1),
        "prime": PrimeDice(10**9),
        "majority": MajorityDie(10**9, 0),
    }
    lab.view.page.bench.edit("load", **settings)
    for title, limit in (
        ("Stand-in", "1,000"),
        ("Roll test", "10,000,000"),
        ("Prime dice", "257"),
        ("Majority die", "100"),
    ):
        assert limit in lab.page(title).headline.text()
