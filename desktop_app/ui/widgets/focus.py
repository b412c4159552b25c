"""Where the Tab key goes."""

from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QTabWidget, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def order_tabs(root: QWidget) -> None:
    """Make Tab follow the layout. Qt follows the order of creation, which puts a card added later last of all."""
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def focus_first(root: QWidget) -> None:
    first = next((stop for stop in _stops(root) if stop.isVisible() and stop.isEnabled()), root)
    first.setFocus(Qt.FocusReason.TabFocusReason)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        # Not by `itemAt`: PySide keeps an item's wrapper after Qt has freed the item, and may hand it out again.
        inside: list[QWidget | QLayout] = [*part.findChildren(QLayout, options=_DIRECT)]
        inside += owner.findChildren(QWidget, options=_DIRECT) if (owner := part.parentWidget()) else []
        for _, each in sorted(
            ((place, each) for each in inside if (place := part.indexOf(each)) >= 0), key=itemgetter(0)
        ):
            yield from _stops(each)
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif isinstance(part, QSplitter | QTabWidget):
        yield from [part.tabBar()] if isinstance(part, QTabWidget) else []
        for place in range(part.count()):
            yield from _stops(part.widget(place))
    elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part is not None:
        yield from _stops(part.layout())
