"""The rows and the lines, exported."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from desktop_app.cli import main
from desktop_app.files.resources import resource_path
from tests.ui.driving import click, drop, settle
from tests.ui.test_export import AWKWARD_NAME, export, pixels, rename


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(("plots", "words"), [("rows", "Battle tank"), ("vary", "T14")])
def test_an_svg_draws_the_same_as_the_png_and_reopens(window, choose_file, tmp_path, plots, words):
    window.opening.open_example(resource_path("examples", "Seven guns, three targets.oddsmith"))
    rename(window, AWKWARD_NAME)
    click(window.view.controls.plots.buttons[plots])
    settle(window)
    shown = window.view.picture()
    png = QImage(str(export(window, choose_file, tmp_path / "a.png", lambda dialog: click(dialog.scale.buttons[1]))))
    svg = export(window, choose_file, tmp_path / "a.svg").read_bytes()
    assert {AWKWARD_NAME, words, shown.title} <= set(texts_in(svg))
    drawn = QImage(png.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    assert (np.abs(pixels(drawn) - pixels(png)).max(axis=2) > 150).mean() < 0.005

    verdict = window.view.verdict()
    window.context.document.load(type(window.context.document.workspace)())
    drop(window, tmp_path / "a.png")
    settle(window)
    assert (window.view.picture().title, window.view.verdict()) == (shown.title, verdict)


def test_the_command_draws_rows_for_many_matchups(qapp, tmp_path):
    weapon = {"skill": "3+", "wound": "4+", "damage": 1}
    target = {"models": [{"count": 9, "save": "4+", "wounds": 1}]}
    matchups = [
        {"name": f"{shots} shots", "attacker": {"weapons": [weapon | {"attacks": shots}]}, "target": target}
        for shots in range(6, 13)
    ]
    (tmp_path / "many.json").write_text(json.dumps(matchups))
    main(["calc", str(tmp_path / "many.json"), "--chart", str(tmp_path / "many.svg")])
    texts = texts_in((tmp_path / "many.svg").read_bytes())
    assert "★ 2.00" in texts and texts.index("12 shots") < texts.index("6 shots")
