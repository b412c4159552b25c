"""The table in which profiles are edited like a spreadsheet's cells."""

import csv
import io
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from desktop_app.files.importing.recognise import import_text
from desktop_app.files.importing.spreadsheets.columns import read_header
from desktop_app.files.table_text import as_cells
from desktop_app.model.army.units import can_attack
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.workspace.document import Profile, Turn, Workspace, situation_for
from desktop_app.model.workspace.game_switch import fit_for
from desktop_app.ui.base.document import Document, Selected
from desktop_app.ui.base.theme import current_theme
from desktop_app.ui.compare.grid.cells import MOST_PASTED_ROWS, WORDS, filled, headings, pasted, with_cell, with_new_row
from desktop_app.ui.compare.grid.sheet import MEAN, Sheet
from desktop_app.ui.widgets.fields import Field
from desktop_app.ui.widgets.table_view import Index

_Hint, _Key, _Move = QAbstractItemDelegate.EndEditHint, Qt.Key, QAbstractItemView.CursorAction
_NAME_SHARES = {"profile": 0.37, "weapon": 0.31}  # Of what the numbers leave. The rules get the rest.
_NARROWEST_WORDS, _WIDEST_NAMES = 70, 260
_LONGEST_WARNING = 400


def _block_in(text: str) -> list[list[str]]:
    """The cells that a spreadsheet copied. In a single column, an empty line is an empty cell."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    except csv.Error:
        raise InputError("A pasted cell is too long. A closing quotation mark may be missing.") from None
    is_column = all(len(line) <= 1 for line in lines)
    return [[cell.strip().removeprefix("'") for cell in line or [""]] for line in lines if line or is_column]


class _CellField(Field):
    """Results follow its typing. Each keystroke starts from the workspace as it was when the cell was opened."""

    def __init__(self, parent: QWidget, document: Document, sheet: Sheet, index: Index) -> None:
        key, row = sheet.keys[index.column()], index.row()
        self._document, self._before, self._made = document, document.workspace, document.workspace
        start, place = (self._before, sheet.places[row]) if row < len(sheet.places) else with_new_row(self._before)
        self._typed = partial(with_cell, start, place, key)
        self._selected, self._holds_words = Selected(place.profile, place.turn), key in WORDS
        super().__init__(headings(document.workspace.game)[key], self._typed, role="cell")
        self.setParent(parent)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft if key in WORDS else Qt.AlignmentFlag.AlignCenter)
        self.show_value(sheet.text(row, key))
        self.accepted.connect(lambda text: self._make(self._typed(text)))
        document.end_typing()

    @property
    def is_outdated(self) -> bool:
        """Something else has changed the profiles, such as Undo."""
        return self._document.workspace.profiles != self._made.profiles

    def take_back(self) -> None:
        if not self.is_outdated:
            self._make(self._before)

    def _make(self, workspace: Workspace) -> None:
        self._made = workspace
        self._document.edit(f"change {self.accessibleName()}", workspace, typing=True, select=self._selected)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In a number, an arrow that leads out of the text leads on to the next cell."""
        end = {_Key.Key_Left: 0, _Key.Key_Right: len(self.text())}.get(_Key(event.key()))
        if end == self.cursorPosition() and not (self._holds_words or self.hasSelectedText() or event.modifiers()):
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box, state, sheet = current_theme(), option.rect, option.state, self._grid.sheet
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.accent_soft))
        sheet.paint(painter, box, index.row(), sheet.keys[index.column()], option.font, theme)
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(theme.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        return self._grid.open_field(parent, index)

    def setEditorData(self, *_: object) -> None:
        """The field reads and writes its cell itself."""

    def setModelData(self, *_: object) -> None:
        """As `setEditorData`."""


class Grid(QTableView):
    complained = Signal(str)  # Why what was typed or pasted won't do; empty once that is past.

    def __init__(self, document: Document) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._document = document
        self.field: _CellField | None = None
        self._following = False
        self._tabbed = (QModelIndex(), 0)  # The cell that Tab last led to, and the column where that run began.
        self.sheet = Sheet(self)
        self.setModel(self.sheet)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName("Grid of profiles")
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.selectionModel().currentChanged.connect(self._select_profile)

    def show_profiles(self, means: dict[int, str], best: set[int]) -> None:
        if self.field and self.field.is_outdated:
            self.closeEditor(self.field, _Hint.NoHint)
        self._following = True
        self.sheet.show(self._document.workspace, means, best)
        row, places, selected = self.currentIndex().row(), self.sheet.places, self._document.selection
        own = [at for at, place in enumerate(places) if place[:2] == selected]
        if own and row not in own and not (self.field or (row == len(places) and self.hasFocus())):
            self.setCurrentIndex(self.sheet.index(own[0], max(self.currentIndex().column(), 0)))
        self._following = False
        self._fit()
        self.viewport().update()

    def _fit(self) -> None:
        measure, sheet = self.fontMetrics().horizontalAdvance, self.sheet
        font, widths = self.font(), {}
        font.setWeight(QFont.Weight.DemiBold)
        bold = QFontMetrics(font).horizontalAdvance
        for at, key in enumerate(sheet.keys):
            if key not in WORDS:
                longest = max((sheet.text(row, key)[:9] for row in range(sheet.rowCount())), key=len)
                cell = bold(f"  ★ {longest}" if key == MEAN else longest)
                widths[key] = round(max(cell + 5, measure(sheet.headerData(at, Qt.Orientation.Horizontal)) + 11, 28))
        spare = self.viewport().width() - sum(widths.values())
        for key, share in _NAME_SHARES.items():
            widths[key] = min(max(int(spare * share), _NARROWEST_WORDS), _WIDEST_NAMES)
        widths["rules"] = max(self.viewport().width() - sum(widths.values()), _NARROWEST_WORDS)
        for at, key in enumerate(sheet.keys):
            self.setColumnWidth(at, widths[key])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _select_profile(self, current: QModelIndex) -> None:
        if not self._following and 0 <= current.row() < len(self.sheet.places):
            self._document.select(Selected(*self.sheet.places[current.row()][:2]))

    def open_field(self, parent: QWidget, index: Index) -> QWidget:
        field = self.field = _CellField(parent, self._document, self.sheet, index)
        field.problem_changed.connect(
            lambda: self.complained.emit(field.problem and f"{field.accessibleName()}: {field.problem}")
        )
        self.complained.emit("")
        return field

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Escape takes the typing back, and so does leaving a cell half typed. Enter moves down, and Tab across."""
        field, self.field = self.field, None
        if field and (field.problem or hint == _Hint.RevertModelCache):
            field.take_back()
        if hint == _Hint.RevertModelCache:
            self.complained.emit("")
        super().closeEditor(editor, _Hint.NoHint)
        moves = {
            _Hint.SubmitModelCache: _Move.MoveDown,
            _Hint.EditNextItem: _Move.MoveNext,
            _Hint.EditPreviousItem: _Move.MovePrevious,
        }
        if field and hint in moves:
            start, moved = self._start_of_tabs(), self.moveCursor(moves[hint], Qt.KeyboardModifier.NoModifier)
            self.setCurrentIndex(moved.siblingAtColumn(start) if hint == _Hint.SubmitModelCache else moved)

    def _start_of_tabs(self) -> int:
        """The column that Enter goes back to, so that row after row can be typed."""
        reached, start = self._tabbed
        return start if reached == self.currentIndex() else self.currentIndex().column()

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        moved = super().moveCursor(action, modifiers)
        goes_along = action == _Move.MoveNext and moved.row() == self.currentIndex().row()
        self._tabbed = (moved if goes_along else QModelIndex(), self._start_of_tabs())
        return moved

    def _selected(self) -> list[tuple[int, str]]:
        """Rows and keys, from the top."""
        cells = sorted((index.row(), index.column()) for index in self.selectedIndexes())
        return [(row, self.sheet.keys[column]) for row, column in cells]

    @property
    def spans_rows(self) -> bool:
        return len({row for row, _ in self._selected()}) > 1

    def fill_down(self) -> None:
        cells = [(row, key) for row, key in self._selected() if self.sheet.has(row, key)]
        tops = {key: self.sheet.text(row, key) for row, key in reversed(cells)}
        self._fill("fill down", [(row, key, tops[key]) for row, key in cells])

    def clear_cells(self) -> None:
        self._fill("clear cells", [(row, key, "") for row, key in self._selected()])

    def _fill(self, label: str, cells: list[tuple[int, str, str]]) -> None:
        self._attempt(label, lambda workspace: filled(workspace, (cell for cell in cells if cell[1] != MEAN)))

    def copy(self) -> None:
        selected = self._selected()
        rows, chosen = dict.fromkeys(row for row, _ in selected), {key for _, key in selected}
        keys = [key for key in self.sheet.keys if key in chosen]
        block = [[Cell(self.sheet.text(row, key)) for key in keys] for row in rows]
        QGuiApplication.clipboard().setText(as_cells(Table(tuple(map(Column, keys)), block)).partition("\n")[2])

    def paste(self) -> None:
        self._attempt("paste", self._with_clipboard)

    def _with_clipboard(self, workspace: Workspace) -> Workspace:
        """One value fills the selection. Rows under headings are read as a spreadsheet is, and added."""
        text = QGuiApplication.clipboard().text()
        block = _block_in(text)
        selected, current = self._selected(), self.currentIndex()
        if len(block) > 1 and read_header(block[0]):
            return self._with_imported(workspace, text)
        if len(block) == 1 == len(block[0]) and len(selected) > 1:
            return filled(workspace, ((row, key, block[0][0]) for row, key in selected if key != MEAN))
        top, key = selected[0] if selected else (max(current.row(), 0), "profile")
        return pasted(workspace, block, top, self.sheet.keys.index(key))

    def _with_imported(self, workspace: Workspace, text: str) -> Workspace:
        imported = import_text(text)
        units = [fit_for(unit, workspace.game) for unit in imported.units if can_attack(unit)]
        if not 0 < len(units) <= MOST_PASTED_ROWS:
            raise InputError(f"The pasted rows need from 1 to {MOST_PASTED_ROWS} units with weapons.")
        self.complained.emit(" ".join(dict.fromkeys(each.text for each in imported.warnings))[:_LONGEST_WARNING])
        return workspace.with_added(
            *(Profile(unit.name, (Turn(unit, situation_for(unit, workspace.situation)),)) for unit in units)
        )

    def _attempt(self, label: str, change: Callable[[Workspace], Workspace]) -> None:
        """All of it, or with a fault none. The first profile that it adds is selected, and so stays in view."""
        self.complained.emit("")
        try:
            count, changed = len(self._document.workspace.profiles), change(self._document.workspace)
            self._document.edit(label, changed, select=Selected(count) if len(changed.profiles) > count else None)
        except InputError as error:
            self.complained.emit(f"Nothing was changed. {error}")

    def _command_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if self.field:
            return None
        if event.keyCombination() == QKeySequence("Ctrl+D")[0] and self.spans_rows:  # type: ignore[index]
            return self.fill_down  # On one row, the keys duplicate its profile.
        if event.matches(QKeySequence.StandardKey.Copy) or event.matches(QKeySequence.StandardKey.Paste):
            return self.copy if event.matches(QKeySequence.StandardKey.Copy) else self.paste
        if event.key() in (_Key.Key_Return, _Key.Key_Enter):
            return lambda: self.edit(self.currentIndex())
        return self.clear_cells if event.key() in (_Key.Key_Delete, _Key.Key_Backspace) else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._command_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command()
        else:
            super().keyPressEvent(event)
