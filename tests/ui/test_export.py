"""Charts and tables on their way out, and scenarios on their way back."""

import csv
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QTextDocumentFragment
from PySide6.QtSvg import QSvgRenderer

from desktop_app.cli import main
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.ui.base.theme import DARK, LIGHT
from desktop_app.ui.export.dialog import ExportDialog
from desktop_app.ui.export.images import carried_scenario
from desktop_app.ui.widgets.table_export import copy_table
from tests.ui.driving import choose, click, drop, messages, panel, settle, type_into

AWKWARD_NAME = '=1+1 <b>&"x"</b>'


def export(window, choose_file, path, adjust=lambda dialog: None):
    choose_file(path)
    window.commands["Export chart"].trigger()
    dialog = next(each for each in window.findChildren(ExportDialog) if each.isVisible())
    click(dialog.format.buttons[path.suffix])
    adjust(dialog)
    settle(window)
    assert not dialog.preview.image.pixmap().isNull()
    click(dialog.save_button)
    return path


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def area_of(colour, image):
    return (pixels(image) == [int(colour[at : at + 2], 16) for at in (1, 3, 5)]).all(axis=2).sum()


def rename(window, name):
    type_into(panel(window, "Weapons").stats.fields["name"], name)
    settle(window)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_a_png_has_the_chosen_size_and_colours(window, choose_file, tmp_path, theme):
    def adjust(dialog):
        dialog.wide.setValue(800)
        dialog.tall.setValue(500)
        click(dialog.parts["attackers"])  # With them it would have to grow.
        click(dialog.scale.buttons[3])
        click(dialog.theme.buttons[theme.name])

    image = QImage(str(export(window, choose_file, tmp_path / "chart.png", adjust)))
    assert (image.width(), image.height()) == (2400, 1500)
    assert image.pixelColor(2, 2).name() == theme.surface
    assert all(area_of(colour, image) > 10_000 for colour in theme.series[:3])
    assert area_of(theme.series[3], image) == 0


def test_an_svg_draws_the_same_as_the_png_and_keeps_names_as_text(window, choose_file, tmp_path):
    rename(window, AWKWARD_NAME)
    png = QImage(str(export(window, choose_file, tmp_path / "a.png", lambda dialog: click(dialog.scale.buttons[1]))))
    svg = export(window, choose_file, tmp_path / "a.svg").read_bytes()

    texts = [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
    assert {AWKWARD_NAME, "mean 6.08", "Damage against Heavy infantry", "N: damage (wounds lost)", "100%"} <= set(texts)
    assert any("5 × T5 Sv2+ 4++ W3" in text for text in texts)
    drawn = QImage(png.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    assert (np.abs(pixels(drawn) - pixels(png)).max(axis=2) > 150).mean() < 0.005
    for colour in LIGHT.series[:3]:
        assert area_of(colour, drawn) == pytest.approx(area_of(colour, png), rel=0.25)


def test_a_pdf_is_one_page_of_the_chosen_size_with_text_and_no_bitmap(window, choose_file, tmp_path):
    pdf = export(window, choose_file, tmp_path / "chart.pdf").read_bytes()
    width, height = map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf).groups())
    assert (width, height) == pytest.approx((900, 562.5), abs=1)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
    assert b"/FontFile2" in pdf
    assert b"/Subtype /Image" not in pdf


def test_a_name_stays_text_in_the_headline(window):
    rename(window, AWKWARD_NAME)
    assert QTextDocumentFragment.fromHtml(window.view.headline.text()).toPlainText().startswith(AWKWARD_NAME)


def test_the_chart_and_the_table_copy(window):
    window.commands["Copy chart"].trigger()
    assert area_of(LIGHT.series[0], QGuiApplication.clipboard().image()) > 10_000
    window.commands["Copy table"].trigger()
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith("Energy rifles\t6.08\t")
    window.commands["Copy table for chat"].trigger()
    fence, title, *lines, closing = QGuiApplication.clipboard().text().splitlines()
    assert (fence, title, closing) == ("```", "Damage against Heavy infantry", "```")
    for block in "\n".join(lines).split("\n\n"):
        rows = block.splitlines()[-3:]
        assert [row.split("  ")[0] for row in rows] == ["Energy rifles", "Battle rifles", "Heat rays"]
        assert len({len(row) for row in rows}) == 1
    assert max(map(len, lines)) <= 40
    QGuiApplication.clipboard().clear()


def test_a_long_table_is_copied_in_the_background(window):
    copy_table(window.view, Table((Column("N"),), [[Cell(str(number))] for number in range(20_000)]))
    settle(window)
    assert QGuiApplication.clipboard().text().splitlines()[-1] == "19999"
    QGuiApplication.clipboard().clear()


def test_a_csv_holds_numbers_and_no_formula(window, choose_file, tmp_path):
    rename(window, AWKWARD_NAME)
    path = choose_file(tmp_path / "results")
    window.commands["Save table as CSV"].trigger()
    rows = list(csv.DictReader(path.with_suffix(".csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["Profile"], rows[0]["Mean"]) == (f"'{AWKWARD_NAME}", "6.08")
    assert 0 < float(rows[2]["Destroy"].rstrip("%")) < 0.1


@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_chart_carries_what_it_shows_and_reopens_it(window, choose_file, tmp_path, suffix):
    profiles = panel(window, "Profiles")
    profiles.list.topLevelItem(2).setCheckState(0, Qt.CheckState.Unchecked)
    rename(window, "Shared")
    shown = [(series.name, series.colour, series.distribution.mean) for series in window.view.chart.odds.series]
    path = export(window, choose_file, tmp_path / f"chart{suffix}")
    carried = json.loads(carried_scenario(path.read_bytes()))
    assert [profile["name"] for profile in carried["profiles"]] == ["Shared", "Battle rifles"]
    assert not {"dice", "quick", "matrix"} & set(carried)

    choose(panel(window, "Target").presets, "Battle tank")
    document = window.context.document
    mine = {document.workspace.scenario(profile) for profile in document.workspace.profiles}
    window.show_view("Quick")
    drop(window, path)
    settle(window)
    assert [(series.name, series.colour, series.distribution.mean) for series in window.view.chart.odds.series] == shown
    assert mine < {document.workspace.scenario(profile) for profile in document.workspace.profiles}


def test_carrying_the_scenario_can_be_switched_off(window, choose_file, tmp_path):
    path = export(window, choose_file, tmp_path / "chart.png", lambda dialog: click(dialog.carries))
    drop(window, path)
    assert "carries no scenario" in messages(window)[0]


def test_a_comparison_copies_and_pastes_as_text(window):
    rename(window, AWKWARD_NAME)
    copied = window.context.document.workspace
    window.commands["Copy scenario as text"].trigger()
    QGuiApplication.clipboard().setText(f"```json\n{QGuiApplication.clipboard().text()}```")
    window.commands["Undo"].trigger()
    window.commands["Paste scenario or army list"].trigger()
    settle(window)
    assert window.context.document.workspace == copied
    QGuiApplication.clipboard().clear()


def test_an_export_to_a_vanished_folder_says_so_and_keeps_the_dialog(window, choose_file, tmp_path):
    export(window, choose_file, tmp_path / "gone" / "chart.svg")
    assert "the folder or its drive is not there" in messages(window)[0]
    assert window.findChild(ExportDialog).isVisible()


def test_a_matchup_file_opens_in_the_window_and_draws_from_the_command(window, tmp_path, capsys):
    weapon = {"attacks": 6, "skill": "3+", "wound": "4+"}
    matchups = [
        {"name": game, "game": game, "attacker": {"weapons": [weapon]}, "target": {"models": [{"save": save}]}}
        for game, save in (("40k-11", "4+"), ("aos-4", "-"))
    ]
    path, chart = tmp_path / "two.json", tmp_path / "two.svg"
    path.write_text(json.dumps(matchups), "utf-16")
    assert main(["calc", str(path), "--chart", str(chart)]) == 0
    assert main(["calc", str(path), "--chart", str(tmp_path / "two.gif")]) == 2
    assert ".png, .svg or .pdf" in capsys.readouterr().err

    for each in (path, chart):
        window.opening.open_path(each)
        settle(window)
        assert [series.distribution.mean for series in window.view.chart.odds.series] == pytest.approx([1, 2])
