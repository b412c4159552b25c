"""An army as a chart: bars for what each unit deals and takes, as it stands and at best."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from desktop_app.model.workspace.army_lines import FIGURE_COLUMNS, UnitLine
from desktop_app.ui.base.picture import chart_font, translucent
from desktop_app.ui.base.theme import Theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_KEY = "Solid: as it stands. Outlined: with the unit's best switches on."
_MOST_FOR_NAMES = 0.4  # Of the width.
_NARROW = 500
_COLOURS = (0, 2, 4)


@dataclass(frozen=True, slots=True)
class ArmyPicture:
    title: str
    subtitle: str
    lines: Sequence[UnitLine]

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(720, (1.6 * len(self.lines) + 3.5) * QFontMetricsF(chart_font()).height())

    def height_for(self, _width: float) -> float:
        """On a phone, where each name goes above its bars."""
        return (2.6 * len(self.lines) + 3.5) * QFontMetricsF(chart_font()).height()

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        text = QFontMetricsF(chart_font()).height()
        height = min((area.height() - 3.2 * text) / max(len(self.lines), 1), 2.6 * text)
        widest = max(QFontMetricsF(chart_font()).horizontalAdvance(line.title) for line in self.lines)
        narrow = area.width() < _NARROW
        names = 0 if narrow else min(area.width() * _MOST_FOR_NAMES, widest + 24)
        width = (area.width() - names) / len(_COLOURS)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at, each in enumerate(FIGURE_COLUMNS[::2]):
            _write(
                painter,
                QRectF(area.left() + names + at * width, area.top(), width, 1.4 * text),
                each.title,
                theme.text,
                bold=True,
            )
        for at, line in enumerate(self.lines):
            box = QRectF(area.left(), area.top() + 1.6 * text + at * height, names - 12, height)
            painter.setPen(QPen(QColor(theme.line), 1))
            painter.drawLine(QLineF(area.left(), box.top(), area.right(), box.top()))
            name = QRectF(box.left(), box.top() + 2, area.width(), text) if narrow else box
            _write(painter, name, line.title, theme.text, bold=narrow)
            box.adjust(0, text * narrow, 0, 0)
            for task in range(len(_COLOURS)):
                bar = QRectF(area.left() + names + task * width, box.center().y() - text / 2, width, text)
                self._paint_bar(painter, bar, line, task, theme)
        foot = QRectF(area.left(), area.top() + 1.8 * text + len(self.lines) * height, area.width(), 1.4 * text)
        _write(painter, foot, _KEY, theme.muted, scale=0.85)
        painter.restore()

    def _paint_bar(self, painter: QPainter, box: QRectF, line: UnitLine, task: int, theme: Theme) -> None:
        now, best = (each.cell for each in line.figures[2 * task : 2 * task + 2])
        alike = slice(4, 6) if task == 2 else slice(0, 4)  # What is dealt shares one scale.
        most = max(figure.cell.number or 0 for each in self.lines for figure in each.figures[alike]) or 1
        room = box.width() - QFontMetricsF(chart_font()).horizontalAdvance("  88.8 → 88.8  ")
        lengths = [room * (cell.number or 0) / most for cell in (now, best)]
        colour = theme.series_colour(_COLOURS[task])
        solid, outlined = (QRectF(box.left(), box.top(), length, box.height()) for length in lengths)
        painter.fillRect(solid, colour)
        if best.text:
            painter.setPen(QPen(colour if lengths[1] > lengths[0] else QColor(theme.text), 1.2))
            painter.setBrush(translucent(colour, 0.2))
            painter.drawRect(outlined.adjusted(0.6, 0.6, 0, -0.6))
        words = f"{now.text} → {best.text}" if best.text else now.text
        _write(painter, box.adjusted(max(lengths) + 5 * any(lengths), 0, 0, 0), words, theme.text)


def _write(painter: QPainter, box: QRectF, text: str, colour: str, *, bold: bool = False, scale: float = 1) -> None:
    font = chart_font(scale, bold=bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, _LEFT, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width()))
