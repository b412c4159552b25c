"""Keys as this system has them: on macOS, Ctrl is the Command key and Backspace deletes."""

import sys

from PySide6.QtGui import QKeySequence

DELETE_KEYS = ("Backspace", "Del") if sys.platform == "darwin" else ("Del",)


def key_label(keys: str) -> str:
    """What the user's keyboard calls keys such as "Ctrl+D"."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
