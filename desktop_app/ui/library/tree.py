"""A list of the library's groups and entries."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from desktop_app.model.army.units import Unit
from desktop_app.model.library.armies import Entry
from desktop_app.model.library.groups import Heading, Row, every_group, key_of
from desktop_app.ui.library.rows import Index, Look, RowPainter, Use, button_places
from desktop_app.ui.widgets.basics import plain_tip
from desktop_app.ui.widgets.unit_drag import UnitMime


class _Item(QTreeWidgetItem):
    def __init__(self, row: Row, look: Look) -> None:
        super().__init__([look.title])  # The text is for screen readers.
        self.row, self.look = row, look
        self.setToolTip(0, plain_tip(look.tip))
        if isinstance(row, Heading):
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self.setFlags(self.flags() & ~Qt.ItemFlag.ItemIsDragEnabled)


class EntryTree(QTreeWidget):
    """A group's rows are made when it is first opened, so whole catalogues cost nothing until then."""

    used = Signal(str)  # A button of the current row was clicked.
    dragged = Signal(object, object)  # An entry, and a function that returns once it has been dropped.

    def __init__(self, name: str, look_of: Callable[[Row], Look]) -> None:
        super().__init__(columnCount=1)
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setMouseTracking(True)
        self.setAccessibleName(name)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setExpandsOnDoubleClick(False)  # One click does.
        self.opened: set[str] = set()  # Keys of groups.
        self.unit_of: Callable[[Entry], Unit] = lambda entry: entry.unit  # What a drag carries.
        self._look_of = look_of
        self._painter = RowPainter(self, self._look_at)
        self._pressed: Use | None = None
        self.setItemDelegate(self._painter)
        self.itemExpanded.connect(self._open)
        self.itemCollapsed.connect(lambda item: self.opened.discard(key_of(item.row)))
        self.itemClicked.connect(lambda item: isinstance(item.row, Heading) and item.setExpanded(not item.isExpanded()))

    @property
    def current(self) -> Row | None:
        item = self.currentItem()
        return item.row if isinstance(item, _Item) else None

    def show_rows(self, rows: Sequence[Row], *, afresh: bool = False) -> None:
        """Unless `afresh`, the selection and the scrolling stay."""
        current, scrolled = self.current, self.verticalScrollBar().value()
        self.setCurrentIndex(QModelIndex())  # Or clearing would tell no one.
        self.clear()
        self.setRootIsDecorated(any(isinstance(row, Heading) for row in rows))
        self._fill(self.invisibleRootItem(), rows)
        if not afresh:
            if item := current and self._find(key_of(current)):
                self.setCurrentItem(item)
            self.doItemsLayout()
        self.verticalScrollBar().setValue(0 if afresh else scrolled)

    def reveal(self, key: str) -> None:
        """Select the row with this key, opening what it is in. A group is opened too."""
        for group in every_group([item.row for item in self._items() if item.parent() is None]):
            inside = (*(each.key for each in every_group([group])), *map(key_of, group.entries()))
            if key in inside and (item := self._find(group.key)):
                item.setExpanded(True)
        if item := self._find(key):
            self.setCurrentItem(item)
            top = isinstance(item.row, Heading)
            self.scrollToItem(item, self.ScrollHint.PositionAtTop if top else self.ScrollHint.EnsureVisible)

    def button_place(self, use: Use) -> QPoint:
        """The middle of that button of the current row, or of the row if it has none, in the viewport."""
        index = self.currentIndex()
        row = self.visualRect(index)
        return button_places(self._look_at(index), row, self.fontMetrics()).get(use, row).center()

    def _items(self, parent: QTreeWidgetItem | None = None) -> Iterator[_Item]:
        parent = parent or self.invisibleRootItem()
        for child in map(parent.child, range(parent.childCount())):
            if isinstance(child, _Item):
                yield child
                yield from self._items(child)

    def _find(self, key: str) -> _Item | None:
        return next((item for item in self._items() if key_of(item.row) == key), None)

    def _fill(self, parent: QTreeWidgetItem, rows: Sequence[Row]) -> None:
        items = [_Item(row, self._look_of(row)) for row in rows]
        parent.addChildren(items)
        for item in items:
            if isinstance(item.row, Heading) and item.row.key in self.opened:
                item.setExpanded(True)

    def _open(self, item: _Item) -> None:
        if isinstance(item.row, Heading):  # The * key expands every row, whatever it is.
            self.opened.add(item.row.key)
            if not item.childCount():
                self._fill(item, item.row.rows)

    def _look_at(self, index: Index) -> Look:
        item = self.itemFromIndex(index)
        return item.look if isinstance(item, _Item) else Look("")

    def _button_at(self, event: QMouseEvent) -> Use | None:
        spot = event.position().toPoint()
        index = self.indexAt(spot)
        places = button_places(self._look_at(index), self.visualRect(index), self.fontMetrics())
        return next((use for use, place in places.items() if place.contains(spot)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (pointed := self._button_at(event)) != self._painter.pointed:
            self._painter.pointed = pointed
            self.viewport().update()
        if not (self._pressed and event.buttons()):
            super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._button_at(event) if event.button() == Qt.MouseButton.LeftButton else None
        if self._pressed:
            self.setCurrentIndex(self.indexAt(event.position().toPoint()))
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._button_at(event):  # The first click on a button has done its work.
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif pressed == self._button_at(event):
            self.used.emit(pressed)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        if isinstance(entry := self.current, Entry):
            drag = QDrag(self)
            drag.setMimeData(UnitMime(self.unit_of(entry), entry.game))
            drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
            self.dragged.emit(entry, lambda: drag.exec(Qt.DropAction.CopyAction))
