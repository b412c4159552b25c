"""Draws the cheat sheet. It uses weight and lines, and no colour, so any printer will do."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop_app.model.basics.wording import percent
from desktop_app.model.workspace.cheat_sheet import HEADINGS, Blow, CheatSheet, SheetRow
from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.export.figure import Figure
from desktop_app.ui.widgets.names import fitted

_SMALLEST_PRINT = 8.6  # Pixels at 96 to the inch: 6½ points.
_NAME_SHARE = 0.15  # Of the width.
_WIDTH = 85  # In lines' heights, so that it follows the font.
_PAD = 5
_NUMBERS = re.compile(r"( \+\d+| \(\d+\)| ×\d+)+$")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def sheet_on_page(sheet: CheatSheet, page: QSizeF) -> Figure:
    """With three targets and threats for each unit, or two if the print would then be too small."""
    for ranks in (3, 2):
        figure = Figure(SheetPicture(sheet, ranks), sheet.title, briefing=sheet.briefing).on_page(page)
        if chart_font().pixelSize() * page.width() / figure.width >= _SMALLEST_PRINT:
            break
    return figure


def _line() -> float:
    return QFontMetricsF(chart_font()).height()


def _figures(blow: Blow) -> list[str]:
    worth = [] if blow.worth is None else [f"{blow.worth:.0f}" if blow.worth >= 0.5 else "<1"]
    return [*worth, percent(blow.share, 0), percent(blow.destroyed, 0)]


@dataclass(frozen=True)
class SheetPicture:
    sheet: CheatSheet
    ranks: int

    @property
    def title(self) -> str:
        return self.sheet.title

    @property
    def subtitle(self) -> str:
        return self.sheet.key

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(_WIDTH * _line(), (2 * _line() + 8) + len(self.sheet.rows) * (self.ranks * _line() + 5))

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        line, rows, ink = _line(), self.sheet.rows, QColor(theme.text)
        priced = any(blow.worth is not None for row in rows for blows in row.blows for blow in blows)
        names, top = area.width() * _NAME_SHARE, area.top() + 2 * line + 8
        number = QFontMetricsF(chart_font(bold=True)).horizontalAdvance(">99%") + 8
        threat = (area.width() - names - 2 * number * priced) / 4
        widths = [threat + number * priced] * 2 + [threat] * 2
        columns = [QRectF(area.left() + names + sum(widths[:at]), 0, wide, line) for at, wide in enumerate(widths)]
        tall = min((area.bottom() - top) / len(rows), (self.ranks + 1.5) * line)
        bottom = top + tall * len(rows)

        painter.setPen(ink)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        plain = QFontMetricsF(chart_font())
        own = _short_names({row.name for row in rows})
        short = _short_names({blow.enemy for row in rows for blows in row.blows for blow in blows})
        for at, (box, heading) in enumerate(zip(columns, HEADINGS, strict=True)):
            if at % 2 == 0:
                _write(painter, box.translated(0, area.top()), ("BEST TARGETS", "MAIN THREATS")[at // 2], [], 0, True)
            titles = ["Pts"] * (priced and at < 2) + ["Hurt", "Kill"]
            _write(painter, box.translated(0, top - line - 4), heading, titles, number, True)
            start = top - line - 4 if at % 2 else area.top()
            painter.fillRect(QRectF(box.left(), start, 0.6 if at % 2 else 1.6, bottom - start), ink)
        for at, row in enumerate(rows):
            band = QRectF(area.left(), top + at * tall, area.width(), tall)
            painter.fillRect(QRectF(band.left(), band.top(), band.width(), 0.6 if at else 1.6), ink)
            first = band.top() + (tall - self.ranks * line) / 2 + 0.5
            _write_name(painter, QRectF(band.left(), first, names - _PAD, self.ranks * line), row, own)
            for box, blows in zip(columns, row.blows, strict=True):
                if not blows:
                    _write(painter, box.translated(0, first), "–", [], 0, False)
                for rank, blow in enumerate(blows[: self.ranks]):
                    place = box.translated(0, first + rank * line)
                    figures = _figures(blow)
                    room = place.adjusted(0, 0, -number * len(figures), 0)
                    fits = plain.horizontalAdvance(blow.enemy) <= room.width() - 2 * _PAD
                    name = blow.enemy if fits else short[blow.enemy]
                    _write(painter, room, name, [], 0, False, short.values())
                    _write(painter, place, "", figures, number, blow.good)
        painter.fillRect(QRectF(area.left(), bottom, area.width(), 1.6), ink)


def _short_names(names: set[str]) -> dict[str, str]:
    """Such as "Wardens +2" for a unit with two leaders, unless another would then have that name too."""
    short = {
        name: re.sub(r" \+ .*?(?=( \(\d+\))?( ×\d+)?$)", f" +{name.count(' + ')}", name, count=1) for name in names
    }
    taken = Counter(short.values())
    return {name: each if taken[each] == 1 else name for name, each in short.items()}


def _write_name(painter: QPainter, box: QRectF, row: SheetRow, short: dict[str, str]) -> None:
    painter.setFont(chart_font(bold=True))
    price = f"{row.points:,.0f}" if row.points else ""
    room = box.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance("0000"), 0)
    name, wrapped = " ".join(row.name.split()), Qt.TextFlag.TextWordWrap
    if painter.boundingRect(room, wrapped, name).height() > box.height() + 2:
        name = " ".join(short[row.name].split())
    length = room.width() * 4
    among, tall = short.values(), box.height() + 2
    while painter.boundingRect(room, wrapped, text := _cut(painter, name, length, among)).height() > tall:
        length -= 10
    painter.drawText(room.adjusted(0, 0, 0, 2), wrapped, text)
    painter.setFont(chart_font())
    painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop, price)


def _write(
    painter: QPainter, box: QRectF, name: str, figures: list[str], number: float, bold: bool, among: Iterable[str] = ()
) -> None:
    """A name, with figures at the right that each take the width `number`."""
    painter.setFont(chart_font(bold=bold))
    box = box.adjusted(_PAD, 0, -_PAD, 0)
    painter.drawText(box, _LEFT, _cut(painter, " ".join(name.split()), box.width() - number * len(figures), among))
    for place, figure in enumerate(reversed(figures)):
        painter.drawText(box.adjusted(0, 0, -place * number, 0), _RIGHT, figure)


def _cut(painter: QPainter, name: str, width: float, among: Iterable[str]) -> str:
    """Between words, keeping what tells it from the names that it is `among`. The numbers at its end stay."""
    stem = _NUMBERS.sub("", name)
    stems, numbers = tuple(sorted({stem, *(_NUMBERS.sub("", each) for each in among)})), name[len(stem) :]
    room = width - QFontMetricsF(painter.font()).horizontalAdvance(numbers)
    return fitted(stems, painter.font(), math.ceil(room))[stems.index(stem)] + numbers
