"""A plan as a picture: what follows the next shot, each target's chance to die, and the fixed plan."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.planner import TurnPlan
from desktop_app.model.basics.wording import abridged, percent
from desktop_app.ui.base.picture import chart_font, translucent
from desktop_app.ui.base.theme import Theme, current_theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Heading(NamedTuple):
    text: str
    aside: str = ""


class _Branch(NamedTuple):
    outcome: str
    chance: float | None  # None on the further lines of one branch.
    move: str
    worth: str


class _Target(NamedTuple):
    name: str
    chance: float
    if_fixed: float


_Line = _Heading | _Branch | _Target | str


@dataclass(frozen=True)
class PlanPicture:
    plan: TurnPlan
    title: str = "Turn plan"
    subtitle: str = ""
    with_fixed_plan: bool = True

    @property
    def least_size(self) -> QSizeF:
        return QSizeF(620, sum(map(_height, self._lines())))

    def _lines(self) -> Iterator[_Line]:
        plan, question = self.plan, self.plan.question
        if plan.move.shot:
            yield _Heading(f"Then, by what {question.target_name(plan.move.shot.target)} loses", "Worth")
        for branch in plan.branches:
            first, *others = words.move_lines(question, branch.move)
            yield _Branch(words.branch_text(branch), branch.chance, first, words.figure(question.goal, branch.value))
            yield from (_Branch("", None, each, "") for each in others)
        yield _Heading("Chance to be destroyed", "A stroke marks it under the fixed plan")
        names = map(question.target_name, range(len(plan.fates)))
        targets = list(
            map(_Target, names, *([each.destroyed for each in fates] for fates in (plan.fates, plan.declared_fates)))
        )
        yield from sorted((each for each in targets if each.chance or each.if_fixed), key=lambda each: -each.chance)
        if spared := [each.name for each in targets if not (each.chance or each.if_fixed)]:
            yield _Target(abridged(spared, 3), 0, 0)
        if self.with_fixed_plan and plan.declaration:
            yield _Heading("The fixed plan, if all must be declared now", words.figure(question.goal, plan.declared))
            yield from (words.order_text(question, each) for each in plan.declaration)

    def paint(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top, lines, metrics = area.top(), list(self._lines()), QFontMetricsF(chart_font())
        names = max(
            (
                metrics.horizontalAdvance(each.name)
                for each in lines
                if isinstance(each, _Target) and each.chance + each.if_fixed
            ),
            default=0,
        )
        for line in lines:
            _Row(painter, QRectF(area.left(), top, area.width(), _height(line)), theme).paint(line, names)
            top += _height(line)


def _em() -> float:
    return QFontMetricsF(chart_font()).height()


def _height(line: _Line) -> float:
    return round(_em() * (2.3 if isinstance(line, _Heading) else 1.5))


class _Row(NamedTuple):
    """Places along it are in pixels from its left end."""

    painter: QPainter
    box: QRectF
    theme: Theme

    def paint(self, line: _Line, longest_name: float) -> None:
        em, width, theme = _em(), self.box.width(), self.theme
        if isinstance(line, _Heading):
            lower = self._replace(box=self.box.adjusted(0, 0.8 * em, 0, -0.2 * em))
            aside = QFontMetricsF(chart_font()).horizontalAdvance(line.aside) + em
            lower.write(line.text, 0, width - aside, bold=True)
            lower.write(line.aside, width - aside, width, theme.muted, _RIGHT)
            self.painter.fillRect(QRectF(self.box.left(), self.box.bottom() - 2, width, 1), QColor(theme.line))
        elif isinstance(line, _Branch):
            self.write(line.outcome, 0, 6.6 * em)
            if line.chance is not None:
                self.bar(10.1 * em, 12.8 * em, line.chance, translucent(theme.accent, 0.55))
                self.write(percent(line.chance), 6.6 * em, 9.7 * em, theme.text, _RIGHT)
            self.write(line.move, 13.6 * em, width - 5.6 * em)
            self.write(line.worth, width - 5.6 * em, width, theme.muted, _RIGHT)
        elif isinstance(line, _Target):
            figure = QFontMetricsF(chart_font()).horizontalAdvance(">99.9%") + 0.7 * em
            start, end = min(max(longest_name + em, 13.6 * em), width / 2), width - figure
            if line.chance or line.if_fixed:
                self.write(line.name, 0, start - em / 2)
                self.bar(start, end, line.chance, QColor(theme.accent))
            else:
                self.write(line.name, 0, end, theme.muted)
            if line.if_fixed:
                x = self.box.left() + start + (end - start - 2) * line.if_fixed
                self.painter.fillRect(QRectF(x, self.box.top() + 3, 2, self.box.height() - 6), QColor(theme.text))
            self.write(percent(line.chance), end, width, theme.text, _RIGHT)
        else:
            self.write(line, 0, width)

    def write(
        self,
        text: str,
        start: float,
        end: float,
        colour: str = "",
        align: Qt.AlignmentFlag = _LEFT,
        *,
        bold: bool = False,
    ) -> None:
        font = chart_font(bold=bold)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour or self.theme.text))
        shown = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, end - start)
        place = QRectF(self.box.left() + start, self.box.top(), end - start, self.box.height())
        self.painter.drawText(place, align | Qt.TextFlag.TextSingleLine, shown)

    def bar(self, start: float, end: float, share: float, colour: QColor) -> None:
        inset = 0.27 * self.box.height()
        self.painter.setPen(Qt.PenStyle.NoPen)
        for length, fill in ((1.0, translucent(self.theme.line, 0.55)), (share, colour)):
            self.painter.setBrush(fill)
            place = QRectF(
                self.box.left() + start, self.box.top() + inset, (end - start) * length, self.box.height() - 2 * inset
            )
            self.painter.drawRoundedRect(place, 2, 2)


class PlanChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: PlanPicture | None = None
        self.setAccessibleName("The plan")

    def show_picture(self, picture: PlanPicture | None) -> None:
        self.picture = picture
        self.setFixedHeight(round(picture.least_size.height()) if picture else 0)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self) as painter:
                painter.setOpacity(1 if self.isEnabled() else 0.4)
                self.picture.paint(painter, QRectF(self.rect()), current_theme())
