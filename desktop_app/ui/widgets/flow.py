"""A layout that sets its items in lines, like words."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class FlowLayout(QLayout):
    def __init__(self, parent: QWidget | None = None, gap: int = 4) -> None:
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # By width. Qt asks for each many times.
        super().__init__(parent)
        self.setContentsMargins(0, 0, 0, 0)
        self._gap = gap

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._heights.clear()
        super().invalidate()

    def move_to_end(self, widget: QWidget) -> None:
        self._items.sort(key=lambda item: item.widget() is widget)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(60, max((item.sizeHint().height() for item in self._items), default=0))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, box in self._boxes(area.width()):
            item.setGeometry(box.translated(area.topLeft()))

    def _boxes(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        boxes = []
        x = top = bottom = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(max(width, 1), 10_000))
            if x and x + size.width() > width:
                x, top = 0, bottom + self._gap
            boxes.append((item, QRect(QPoint(x, top), size)))
            x, bottom = x + size.width() + self._gap, max(bottom, top + size.height())
        return boxes
