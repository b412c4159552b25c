"""Dragging a unit from one panel to another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from desktop_app.model.army.units import Unit


class UnitMime(QMimeData):
    """It never leaves the program, so it holds the unit itself."""

    def __init__(self, unit: Unit, game: str) -> None:
        super().__init__()
        self.unit, self.game = unit, game
        self.setData("application/x-oddsmith-unit", b"unit")


class UnitDrops(QObject):
    """Makes `widget` take dropped units. `take` gets the unit and the game that it is from."""

    def __init__(self, widget: QWidget, take: Callable[[Unit, str], object]) -> None:
        super().__init__(widget)
        self._take = take
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not isinstance(content := event.mimeData(), UnitMime):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._take(content.unit, content.game)
        return True
