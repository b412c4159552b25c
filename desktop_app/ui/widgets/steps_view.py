"""How a result arises, roll by roll."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.damage.explain.steps import Section, Step
from desktop_app.ui.base.theme import current_theme

_COLUMNS = (*(Column(title, numeric=False) for title in ("Weapon", "Step", "Roll", "Why", "Working")), Column("Result"))


class StepsView(QTextBrowser):
    def __init__(self, *, titled: bool = True) -> None:
        self._sections: Sequence[Section] = ()
        super().__init__()
        self._titled = titled
        self.setAccessibleName("Steps")

    @property
    def table(self) -> Table:
        rows = [
            [*map(Cell, (section.title, step.label, step.roll, step.why, step.formula)), Cell(step.shown, step.value)]
            for section in self._sections
            for step in section.steps
        ]
        return Table(_COLUMNS, rows, "Steps")

    def show_steps(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        rows = []
        for section in sections:
            if self._titled:
                rows.append(f'<tr><td colspan="5" class="title"><b>{html.escape(section.title)}</b></td></tr>')
            rows += [_row(step, last=step is section.steps[-1]) for step in section.steps]
        theme, scrolled = current_theme(), self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(
            f"td {{ padding: 2px 6px; border-bottom: 1px solid {theme.line}; }}"
            f".title {{ background: {theme.card}; }} .muted {{ color: {theme.muted}; }}"
        )
        self.setHtml(f'<table width="100%" style="border-collapse: collapse">{"".join(rows)}</table>')
        self.verticalScrollBar().setValue(scrolled)

    def show_message(self, text: str) -> None:
        self._sections = ()
        self.setPlainText(text)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._sections:
            self.show_steps(self._sections)


def _row(step: Step, *, last: bool) -> str:
    label, roll, why, formula, value = map(html.escape, (step.label, step.roll, step.why, step.formula, step.shown))
    if last:
        label, value = f"<b>{label}</b>", f"<b>{value}</b>"
    cells = (
        f"<td><nobr>{label}</nobr></td><td><nobr><b>{roll}</b></nobr></td>",
        f'<td class="muted">{why}</td><td align="right">{formula}</td>',
        f'<td align="right"><nobr>{value}</nobr></td>',
    )
    return f"<tr>{''.join(cells)}</tr>"
