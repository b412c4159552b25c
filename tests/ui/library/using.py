"""Using the library as a user does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from desktop_app.ui.library.arriving.importer import Importer
from desktop_app.ui.library.shelf import Shelf
from tests.files.importing import trees as t
from tests.ui.driving import choose, click, drop, panel, settle

DRILL = "While this model is leading a unit, each time a model in that unit attacks, re-roll a Hit roll of 1."


def patrol(game="40k-11", strength=4, name="Patrol"):
    rivets = t.carrying(t.gun("Rivet gun", strength=strength), 5)
    tinkers = t.selection("Tinker", "model", 5, [t.body("Tinker", wounds=1)], [rivets])
    marshal = [t.body("Marshal", wounds=5), t.ability("Drill", DRILL), t.ability("Leader", "Joins: Tinkers")]
    roster = t.roster(
        t.selection("Tinkers", "unit", inside=[tinkers], costs=t.costs(60)),
        t.selection("Marshal", "model", 1, marshal, [t.carrying(t.gun("Arc lance"))], categories=t.named("Character")),
        t.selection("Wagon", "model", 1, [t.body("Wagon", 5, "4+", 12)], [t.carrying(t.blade("Ram", "Sparky"))]),
        game=game,
    )
    roster["roster"]["name"] = name
    return t.zipped({"patrol.ros": t.as_xml(roster)})


def shelf(window):
    return window.context.service(Shelf)


def review(window):
    """The open review, once all that leads to it is done."""
    for _ in range(3):
        settle(window)
    return window.context.service(Importer).review


def hand_over(window, content):
    """Drop text, a path, or a file with these bytes."""
    if isinstance(content, bytes):
        content = t.saved(window.context.folder.parent, content)
    drop(window, content)
    return review(window)


def accept(window):
    click(review(window).add_button)
    review(window)
    window.activateWindow()
    settle(window)


def bring(window, content):
    hand_over(window, content)
    view = window.view.title
    accept(window)
    window.show_view(view if view == "Matrix" else "Compare")
    return panel(window, "Library")


def titles(tree):
    """The rows that are not folded away."""
    item, found = tree.topLevelItem(0), []
    while item:
        found.append(item.text(0))
        item = tree.itemBelow(item)
    return found


def select(tree, title):
    item = tree.findItems(title, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)[0]
    tree.setCurrentItem(item)
    tree.window().activateWindow()
    tree.setFocus()
    QApplication.processEvents()
    return item


def use(library, title, button):
    select(library.tree, title)
    QTest.mouseClick(library.tree.viewport(), Qt.MouseButton.LeftButton, pos=library.tree.button_place(button))
    settle(library.context.window)


def command(library, title, *texts):
    select(library.tree, title)
    choose(library.more_button, *texts)


def shown(window, kind):
    return next((each for each in window.findChildren(kind) if each.isVisible()), None)


def reply(window, caption):
    """Click a button of the open question, and return the captions of all of them."""
    buttons = {each.text().replace("&", ""): each for each in shown(window, QMessageBox).buttons()}
    buttons[caption].click()
    settle(window)
    return sorted(buttons)


def units(window, army=0):
    return {unit.name: unit for unit in shelf(window).armies()[army].units}
