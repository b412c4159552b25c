"""Using the Army view as a user does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.ui.army.tree import FIGURES, READING
from tests.ui.driving import choose, pick, settle
from tests.ui.library import using as u

LED = "Tinkers + Marshal"
COLUMNS = ("shoots", "shoots at best", "fights", "fights at best", "takes", "takes at best")


def show(window, army):
    u.shelf(window).put("import", army)
    view = window.show_view("Army")
    pick(view.army, army.name) if view.army.isVisible() else choose(view.kept, army.name)
    u.review(window)
    view.tree.unfold(True)
    return view


def row(view, unit, *names):
    """A unit's row, or by their names one beneath it."""
    settle(view.context.window)
    item = view.tree.invisibleRootItem()
    for name in (unit, *names):
        item.setExpanded(True)
        item = next(each for each in map(item.child, range(item.childCount())) if each.text(0).startswith(name))
    return item


def cells(view, *names):
    item = row(view, *names)
    figures = {title: item.text(FIGURES + at).removeprefix("→ ") for at, title in enumerate(COLUMNS)}
    return {"reading": item.text(READING), **figures}


def select(view, *names):
    view.tree.setCurrentItem(row(view, *names))
    view.window().activateWindow()
    view.tree.setFocus()


def click_cell(view, item, column):
    box = view.tree.visualRect(view.tree.indexFromItem(item, column))
    QTest.mouseClick(view.tree.viewport(), Qt.MouseButton.LeftButton, pos=box.center())
    settle(view.context.window)


def is_out_of_date(window):
    """Whether the window says so, once it has looked."""
    QTest.qWait(350)
    settle(window)
    return window.offers.isVisible()


def exact(view, unit, column="Shoots"):
    """The unrounded figure, as the table has it."""
    settle(view.context.window)
    table = view.table()
    at = [each.title for each in table.columns].index(column)
    return next(cells[at].number for cells in table.rows if (cells[0].text, cells[1].text) == (unit, ""))
