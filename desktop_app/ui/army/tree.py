"""The army's units, each with its figures and its abilities beneath it.

Qt paints every cell itself. A painter in Python would wait for the thread that works out the figures, cell by cell.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from desktop_app.model.advice.appraisal import TASKS
from desktop_app.model.army.applying.accounts import Account
from desktop_app.model.workspace.army_lines import FIGURE_COLUMNS, AbilityLine, Figure, UnitLine
from desktop_app.ui.abilities.cards import colour_of, verdict_icon
from desktop_app.ui.base.theme import current_theme, icon
from desktop_app.ui.widgets.basics import plain_tip

NAME, READING, FIGURES = 0, 1, 2
COMPARE = FIGURES + len(FIGURE_COLUMNS)
_ROLE = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


# What is worked out since the last change: nothing, the unit's figures as it stands, or everything. The rest is faint.
Freshness = Literal["old", "sketched", "fresh"]


class Place(NamedTuple):
    """What a row stands for."""

    line: UnitLine
    account: Account | None = None


class _Row(QTreeWidgetItem):
    def __init__(self, parent: QTreeWidgetItem, height: int) -> None:
        super().__init__(parent)
        self.shown: object = None
        self._cells: dict[int, tuple[str, str, str]] = {}
        self.account: Account | None = None
        self.line: UnitLine | None = None  # Only a unit's row has it.
        self.freshness: Freshness = "old"
        self.setSizeHint(NAME, QSize(0, height))
        for at in range(len(FIGURE_COLUMNS)):
            self.setTextAlignment(FIGURES + at, _LEFT if at % 2 else _RIGHT)

    def put(self, column: int, text: str, colour: str, tip: str = "") -> None:
        if self._cells.get(column) != (text, colour, tip):
            self._cells[column] = (text, colour, tip)
            self.setText(column, text)
            self.setForeground(column, QColor(colour))
            self.setToolTip(column, plain_tip(tip))

    def rows(self, count: int, height: int) -> list["_Row"]:
        return _matched(self, count, height)


def _matched(parent: QTreeWidgetItem, count: int, height: int) -> list[_Row]:
    """Its first `count` rows, with the others removed. Those that stay keep their selection and stay unfolded."""
    while parent.childCount() > count:
        parent.takeChild(parent.childCount() - 1)
    while parent.childCount() < count:
        _Row(parent, height)
    return [row for row in map(parent.child, range(count)) if isinstance(row, _Row)]


class ArmyTree(QTreeWidget):
    turned = Signal(str, bool)  # A switch.
    compared = Signal(object, object)  # A `Unit`, and the `Task` or None for all its attacks.

    def __init__(self) -> None:
        super().__init__(columnCount=COMPARE + 1)
        self.setAccessibleName("The army's units and abilities")
        self.setIndentation(22)
        self.setRootIsDecorated(False)  # A unit's arrow is its icon, so that its band has no gap.
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAllColumnsShowFocus(True)
        self.setExpandsOnDoubleClick(False)
        self._height = self.fontMetrics().height() + 6
        self._on: Sequence[str] = ()
        self._lay_out_header()
        self.itemChanged.connect(self._take_tick)
        self.itemExpanded.connect(self._show_row)
        self.itemCollapsed.connect(self._show_row)
        self.itemClicked.connect(self._take_click)
        self.itemDoubleClicked.connect(self._take_double_click)

    def _lay_out_header(self) -> None:
        titles = ["at best" if at % 2 else each.title for at, each in enumerate(FIGURE_COLUMNS)]
        self.setHeaderLabels(["Unit and abilities", "Reading", *titles, ""])
        header, width = self.header(), self.fontMetrics().horizontalAdvance
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(READING, QHeaderView.ResizeMode.Stretch)
        for at, each in enumerate(FIGURE_COLUMNS):
            self.headerItem().setToolTip(FIGURES + at, plain_tip(each.tip))
            self.headerItem().setTextAlignment(FIGURES + at, _LEFT if at % 2 else _RIGHT)
            header.resizeSection(FIGURES + at, width("→ +10.0" if at % 2 else "Shoots") + 12)
        header.resizeSection(COMPARE, width("Compare") + 16)

    @property
    def place(self) -> Place | None:
        """Of the current row."""
        row = self.currentItem()
        top = row
        while top and top.parent():
            top = top.parent()
        return Place(top.line, row.account) if isinstance(row, _Row) and isinstance(top, _Row) and top.line else None

    def show_lines(self, lines: Sequence[tuple[UnitLine, Freshness]], on: Sequence[str]) -> None:
        self._on = on
        with QSignalBlocker(self):
            rows = _matched(self.invisibleRootItem(), len(lines), self._height + 5)
        for row, (line, freshness) in zip(rows, lines, strict=True):
            row.line, row.freshness = line, freshness
            self._show_row(row)

    def _show_row(self, row: QTreeWidgetItem) -> None:
        """A unit's abilities are filled in only while it is unfolded."""
        if isinstance(row, _Row) and (line := row.line):
            ticks = [label for each in line.abilities for label in each.account.switches if label in self._on]
            shown = (line[2:], line.title, row.freshness, current_theme(), ticks, row.isExpanded())
            if row.shown != shown:
                row.shown = shown
                with QSignalBlocker(self):
                    self._show_unit(row, line, self._on, row.freshness)

    def unfold_what_fits(self) -> None:
        """From the top, as long as every unit stays in sight; but always the first that has something to show."""
        rows = list(self._units())
        room = self.viewport().height() - len(rows) * (self._height + 5)
        wanted = [row for row in rows if row.line and row.line.unit and row.line.shown]
        self.unfold(False)
        for row in wanted:
            if (height := row.childCount() * self._height) <= room or row is wanted[0]:
                room -= height
                row.setExpanded(True)

    def unfold(self, unfolded: bool) -> None:
        for row in self._units():
            row.setExpanded(unfolded)

    def _units(self) -> Iterator[_Row]:
        return (row for row in map(self.topLevelItem, range(self.topLevelItemCount())) if isinstance(row, _Row))

    def _show_unit(self, row: _Row, line: UnitLine, on: Sequence[str], freshness: Freshness) -> None:
        theme, bold, faint = current_theme(), QFont(self.font()), freshness != "fresh"
        bold.setWeight(QFont.Weight.DemiBold)
        row.put(NAME, line.title, theme.text, line.title)
        row.put(READING, line.gist, theme.muted, "\n".join((line.gist, *line.notes)))
        row.setData(READING, _ROLE.DecorationRole, icon("warning") if line.verdict else None)
        row.put(COMPARE, "Compare" * bool(line.unit), theme.accent, "Open it in Compare, against this target (Enter)")
        self._show_figures(row, line.figures, faint, sketched=freshness == "sketched")
        for column in range(self.columnCount()):
            row.setBackground(column, QColor(theme.card))
        for column in (NAME, *range(FIGURES, COMPARE, 2)):
            row.setFont(column, bold)
        children = row.rows(len(line.shown) + len(line.folded), self._height)
        arrow = icon("down" if row.isExpanded() else "right")
        row.setIcon(NAME, arrow if children else verdict_icon("idle", theme))
        if not row.isExpanded():
            return
        for child, ability in zip(children, line.shown, strict=False):
            child.rows(0, 0)
            self._show_ability(child, ability, on, faint)
        for child, (heading, abilities) in zip(children[len(line.shown) :], line.folded, strict=True):
            if child.account:
                self._show_figures(child, [Figure()] * len(FIGURE_COLUMNS), faint)
                child.setData(NAME, _ROLE.DecorationRole, None)
                child.setData(NAME, _ROLE.CheckStateRole, None)
            child.account = child.shown = None
            child.put(NAME, heading, theme.muted)
            child.put(READING, ", ".join(each.account.ability.name for each in abilities), theme.faint)
            for grandchild, ability in zip(child.rows(len(abilities), self._height), abilities, strict=True):
                self._show_ability(grandchild, ability, on, faint)

    def _show_ability(self, row: _Row, line: AbilityLine, on: Sequence[str], faint: bool) -> None:
        theme, account = current_theme(), line.account
        switch = account.lone_switch
        if row.shown == (shown := (line, faint, theme, switch in on)):
            return
        row.shown, row.account = shown, account
        colour = colour_of(account.verdict, theme)
        name = " · ".join(filter(None, (account.ability.name, account.whose)))  # A long text loses its end.
        row.put(NAME, name, colour, f"{account.ability.title}\n{account.source}")
        row.put(READING, account.gist, colour, "\n".join(account.details))
        tick = Qt.CheckState.Checked if switch in on else Qt.CheckState.Unchecked
        row.setData(NAME, _ROLE.CheckStateRole, tick if switch else None)
        row.setData(NAME, _ROLE.DecorationRole, None if switch else verdict_icon(account.verdict, theme))
        self._show_figures(row, line.figures, faint)

    def _show_figures(self, row: _Row, figures: Sequence[Figure], faint: bool, *, sketched: bool = False) -> None:
        theme = current_theme()
        for at, (cell, tip) in enumerate(figures):
            dim = (faint and (at % 2 or not sketched)) or not cell.number
            text = f"→ {cell.text}" if at % 2 and cell.text else cell.text
            row.put(FIGURES + at, text, theme.faint if dim else theme.accent if at % 2 else theme.text, tip)

    def _take_tick(self, row: QTreeWidgetItem) -> None:
        if isinstance(row, _Row) and row.account and (switch := row.account.lone_switch):
            self.turned.emit(switch, row.checkState(NAME) == Qt.CheckState.Checked)

    def _take_click(self, row: QTreeWidgetItem, column: int) -> None:
        if isinstance(row, _Row) and row.line and row.line.unit and column == COMPARE:
            self.compared.emit(row.line.unit, None)
        elif row.childCount() and column < FIGURES:
            row.setExpanded(not row.isExpanded())

    def _take_double_click(self, _row: QTreeWidgetItem, column: int) -> None:
        if (place := self.place) and place.line.unit and FIGURES <= column < COMPARE:
            self.compared.emit(place.line.unit, TASKS[(column - FIGURES) // 2])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, row = self.place, self.currentItem()
        if place and place.line.unit and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.compared.emit(place.line.unit, None)
        elif place and place.account and (switch := place.account.lone_switch) and event.key() == Qt.Key.Key_Space:
            self.turned.emit(switch, row is not None and row.checkState(NAME) != Qt.CheckState.Checked)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        figures = sum(map(self.columnWidth, range(FIGURES, self.columnCount())))
        self.setColumnWidth(NAME, min(380, max(120, (self.viewport().width() - figures) * 47 // 100)))
