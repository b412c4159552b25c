"""Keeps the menus' shortcuts working in text fields."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

_Key = QKeySequence.StandardKey
_CONTROL = Qt.KeyboardModifier.ControlModifier  # On Windows, PySide gets the complement of a modifier wrong.
_EDITING = (_Key.Copy, _Key.Cut, _Key.Paste, _Key.SelectAll, _Key.Undo, _Key.Redo)


class ShortcutGuard(QObject):
    """On X11 a field claims Ctrl+E, Ctrl+D and others for editing. It now gets them only if no command has them.

    Only the field with the keyboard is watched, since a filter on the application would slow every event.
    """

    def follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if isinstance(new, QLineEdit | QPlainTextEdit | QTextEdit | QAbstractSpinBox | QComboBox):
            new.installEventFilter(self)

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        control = event.modifiers() in (_CONTROL, _CONTROL | Qt.KeyboardModifier.ShiftModifier)
        return control and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and not any(map(event.matches, _EDITING))
