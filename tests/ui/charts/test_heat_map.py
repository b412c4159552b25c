from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from desktop_app.ui.base.theme import LIGHT
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.charts.heat_map_chart import HeatMapChart

Key = Qt.Key


def large(rows, columns, **more):
    names = [f"Unit with a long name {number}" for number in range(max(rows, columns))]
    return HeatMap(names[:rows], names[:columns], np.zeros((rows, columns)), lambda *_: "42%", **more)


@pytest.fixture
def chart(qtbot):
    made = HeatMapChart()
    qtbot.addWidget(made)
    made.resize(700, 400)
    made.show()
    made.chosen = []
    for signal in (made.cell_chosen, made.label_chosen):
        signal.connect(lambda *cell: made.chosen.append(cell))
    return made


def click_at(chart, point):
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=point.toPoint())


def test_a_map_shrinks_unless_it_must_stay_readable(chart):
    chart.show_map(large(60, 60))
    assert QRectF(chart.rect()).adjusted(0, 0, 1, 1).contains(chart.cell_box(59, 59)) and chart.down.isHidden()
    chart.show_map(large(60, 60, widest_text="100%"))
    assert chart.down.isVisible() and chart.across.isVisible()


def test_the_keyboard_scrolls_to_its_cell_and_clicks_follow_the_scrolling(chart):
    chart.show_map(large(60, 60, widest_text="100%"))
    for key in (Key.Key_End, *[Key.Key_PageDown] * 7, Key.Key_Return):
        QTest.keyClick(chart, key)
    assert QRectF(chart.rect()).contains(chart.cell_box(59, 59))
    click_at(chart, chart.cell_box(57, 58).center())
    assert chart.chosen == [(59, 59), (57, 58)]


def test_labels_are_chosen_only_if_the_map_offers_them(chart):
    for heat_map, expected in (
        (large(9, 12), []),
        (large(9, 12, label_tip=lambda *_: ""), [(3, -1), (-1, 5), (-1, 5)]),
    ):
        chart.show_map(heat_map)
        foot = QPointF(chart.cell_box(0, 5).center().x(), chart.cell_box(0, 5).top() - 8)
        up_the_slant = foot + QPointF(-55, -40)
        for point in (chart.cell_box(3, -1).center(), foot, up_the_slant):
            click_at(chart, point)
        assert chart.chosen == expected


def test_short_names_stay_level_and_long_ones_slant(qapp):
    area = QRectF(0, 0, 700, 400)
    assert not large(3, 3).layout(area).slanted and large(3, 14).layout(area).slanted


def test_the_least_size_holds_every_cell(qapp):
    heat_map = large(40, 45, widest_text="100%")
    area = QRectF(QPointF(), heat_map.least_size)
    assert area.adjusted(0, 0, 1, 1).contains(heat_map.layout(area).grid)
    assert replace(heat_map, widest_text="").least_size.isNull()


def test_no_label_of_a_thin_row_hangs_over_the_foot(qapp):
    for rows in range(190, 202):
        image = QImage(300, 320, QImage.Format.Format_Grayscale8)
        image.fill(Qt.GlobalColor.white)
        painter = QPainter(image)
        HeatMap(list(map(str, range(rows))), ["1"], np.zeros((rows, 1))).paint(painter, QRectF(0, 0, 300, 300), LIGHT)
        painter.end()
        pixels = np.array(image.constBits()).reshape(320, -1)[:, :300]
        assert pixels[:300].min() < 128 and pixels[301:].min() == 255
