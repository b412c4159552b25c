"""The words around an exported picture, and its shape for a phone."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from desktop_app.cli import main
from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.army.units import Ability
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.document import Profile, Turn
from desktop_app.ui.export.dialog import ExportDialog
from desktop_app.ui.export.images import as_svg
from tests.model.workspace.armies import WAR_CRY, unit
from tests.ui.driving import click, settle
from tests.ui.test_export import export

SAID = {
    "verdict": "Band 2 has the highest mean",
    "targets": "5 × T5 Sv2+ 4++ W3",
    "situation": "Shooting, half range",
    "switches": "Howling for Band 1 and Band 2",
    "not_applied": "Abilities not applied: Lucky.",
    "attackers": 'Gun: 24" A2 Hit 4+ S4 D1 From Marshal: War Cry: +1 to hit',
}


def words(svg):
    texts = (each.text or "" for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"))
    return " ".join(" ".join(texts).split())


def compare_bands(window, count):
    more = {"abilities": (WAR_CRY, Ability("Lucky")), "switches": ("Howling",)}
    bands = (unit(f"Band {shots}", 5, shots, **more) for shots in range(1, count + 1))
    document = window.context.document
    profiles = (Profile(band.name, (Turn(band),)) for band in bands)
    document.edit("set up", replace(document.workspace, profiles=()).with_added(*profiles))
    settle(window)


@pytest.mark.parametrize("part", SAID)
def test_each_part_can_be_left_out_and_stays_out(launch, choose_file, tmp_path, part):
    window = launch()
    compare_bands(window, 2)
    assert all(text in words(as_svg(window.sharing.figure())) for text in SAID.values())
    path = export(window, choose_file, tmp_path / "a.svg", lambda dialog: click(dialog.parts[part]))
    assert [each for each, text in SAID.items() if text not in words(path.read_bytes())] == [part]
    window.close()
    assert set(SAID) - set(launch().sharing.figure().briefing.parts) == {part}


@pytest.mark.parametrize("count", [2, 8, 24])
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_the_picture_grows_to_hold_every_profile(window, count, phone):
    compare_bands(window, count)
    figure = replace(window.sharing.figure(), phone=phone)
    svg = ElementTree.fromstring(as_svg(figure))
    assert all(f'Gun: 24" A{shots} ' in words(as_svg(figure)) for shots in range(1, count + 1))
    for group in svg.iter("{http://www.w3.org/2000/svg}g"):
        for text in group.findall("{http://www.w3.org/2000/svg}text"):
            zoom, _, _, _, _, down = map(float, group.get("transform")[7:-1].split(","))
            assert 0 < float(text.get("y")) * zoom + down < figure.size.height()
            if phone and "Oddsmith" not in text.text:  # As large as it is on a screen of 400 pixels.
                assert float(text.get("font-size")) * zoom * 400 / figure.size.width() >= 9


def test_on_a_phone_each_target_has_a_chart_of_its_own(window):
    compare_bands(window, 3)
    document = window.context.document
    document.edit("set up", document.workspace.with_targets([unit(name, 9) for name in ("Ants", "Bats", "Cats")]))
    settle(window)
    figure = replace(window.sharing.figure(), phone=True)
    assert figure.size.width() == 540
    assert re.findall(r"Against (\w+)", words(as_svg(figure))) == ["Ants", "Bats", "Cats"]


def test_on_a_phone_a_matrix_goes_on_beneath_with_every_cell(window):
    targets = tuple(unit(f"Foe {size}", size) for size in range(2, 14))
    document = window.context.document
    document.edit("set up", replace(document.workspace, matrix=MatrixSetup((unit("Archers", 5, 2),), targets)))
    window.show_view("Matrix")
    settle(window)
    figure = replace(window.sharing.figure(), phone=True)
    assert figure.size.width() == 540
    assert re.findall(r"(\d+)%", words(as_svg(figure))) == [str(int(50 / size + 0.5)) for size in range(2, 14)]


def test_on_a_phone_an_armys_names_go_above_their_bars(window):
    document, name = window.context.document, "Wardens of the Far North + Marshal"
    document.edit("set up", replace(document.workspace, army=ArmySetup(units=(unit(name, 5, 2, 2),))))
    window.show_view("Army")
    settle(window)
    figure = replace(window.sharing.figure(), phone=True)
    assert figure.size.width() == 540 and f"Takes {name}" in words(as_svg(figure))


def test_one_key_copies_it_for_a_phone(window):
    QTest.keyClick(window, Qt.Key.Key_M, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    image = QGuiApplication.clipboard().image()
    assert image.width() == 1080 < image.height()
    QGuiApplication.clipboard().clear()


def test_the_dialog_offers_the_phones_shape_and_works_by_keyboard(window, choose_file, tmp_path):
    window.commands["Export chart"].trigger()
    dialog = window.findChild(ExportDialog)
    click(dialog.shape.buttons[True])
    reached = set()
    for _ in range(30):
        dialog.focusNextChild()
        reached.add(dialog.focusWidget())
    assert {*dialog.parts.values(), dialog.shape.buttons[True], dialog.preview, dialog.copy_button} <= reached
    path = choose_file(tmp_path / "tall.png")
    click(dialog.save_button)
    assert QImage(str(path)).width() == 1080


@pytest.mark.parametrize("count", [2, 9])
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_the_command_draws_what_the_window_does(window, tmp_path, count, phone):
    target = {"models": [{"count": 5, "toughness": 4, "save": "3+", "wounds": 2}]}
    weapons = ({"attacks": shots, "skill": "3+", "strength": 4} for shots in range(1, count + 1))
    matchups = [
        {"name": f"Gun {each['attacks']}", "attacker": {"weapons": [each]}, "target": target} for each in weapons
    ]
    path, chart = tmp_path / "guns.json", tmp_path / "guns.png"
    path.write_text(json.dumps(matchups))
    assert main(["calc", str(path), "--chart", str(chart), *["--phone"] * phone]) == 0
    window.opening.open_path(path)
    settle(window)
    window.commands["Copy chart for a phone" if phone else "Copy chart"].trigger()
    drawn = QImage(str(chart))
    assert QGuiApplication.clipboard().image().convertToFormat(drawn.format()) == drawn
    QGuiApplication.clipboard().clear()
