"""Using the window as a user does."""

import time
from dataclasses import replace

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from desktop_app.ui.widgets.rule_picker import RulePicker


def settle(window, seconds=60):
    """Wait until all background work has been shown."""
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while window.context.jobs.running():
        assert time.monotonic() < deadline, "background work did not end"
        time.sleep(0.002)
        QApplication.processEvents()
    QApplication.processEvents()


def type_into(field, text):
    """Replace a field's text, key by key."""
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text) if text else QTest.keyClick(field, Qt.Key.Key_Delete)


def click(widget):
    """Near the left, where a check box has its box and a chip its words."""
    spot = widget.rect().center()
    spot.setX(min(spot.x(), 9))
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=spot)


def choose(menu, *texts):
    """Trigger an item of a menu, or of a button's menu, by its text; several texts lead through submenus."""
    menu = menu.menu() if hasattr(menu, "menu") else menu
    menu.aboutToShow.emit()
    action = {action.text().replace("&", ""): action for action in menu.actions()}[texts[0]]
    assert action.isEnabled()
    choose(action, *texts[1:]) if texts[1:] else action.trigger()


def pick(choice, text):
    """Choose from a drop-down list."""
    index = choice.findText(text)
    assert index >= 0
    choice.setCurrentIndex(index)
    choice.activated.emit(index)


def add_rule(chips, typed):
    click(chips.adder)
    picker = next(each for each in chips.window().findChildren(RulePicker) if each.isVisible())
    QTest.keyClicks(picker.search, typed)
    QTest.keyClick(picker.search, Qt.Key.Key_Return)


def panel(window, title):
    """A dock's panel, brought to the front."""
    window.docks.bring_forward(title)
    settle(window)
    return window.docks.panel(title)


def read_table(view):
    """The rows on screen, each as {column title: text}."""
    model = view.model()
    titles = [model.headerData(column, Qt.Orientation.Horizontal) for column in range(model.columnCount())]
    return [
        {title: model.index(row, column).data() for column, title in enumerate(titles)}
        for row in range(model.rowCount())
    ]


def drop(widget, content):
    """Drop a path, some text or a `QMimeData`."""
    data = content if isinstance(content, QMimeData) else QMimeData()
    if isinstance(content, str):
        data.setText(content)
    elif data is not content:
        data.setUrls([QUrl.fromLocalFile(str(content))])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(widget.rect().center()), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), *how))
    QApplication.processEvents()


def messages(window):
    """The texts of the open message boxes, which this closes."""
    boxes = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    texts = [box.text() for box in boxes]
    for box in boxes:
        box.done(0)
    return texts


def make_the_example_ones_own(window):
    """Untouched, it makes way for whatever is opened in Compare."""
    document = window.context.document
    first = replace(document.workspace.profiles[0], name="Mine")
    document.edit("rename", document.workspace.with_profile(0, first))
