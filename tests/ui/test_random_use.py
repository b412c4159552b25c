"""Thousands of seeded random actions raise no error, undo back to the start, and leave nothing behind."""

import gc
import os
import random
import sys
from functools import lru_cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from desktop_app.ui.charts.scene import SceneView
from desktop_app.ui.ranking.dialog import RankingDialog
from desktop_app.ui.widgets.rule_picker import RulePicker
from tests.ui.driving import click, settle, type_into

ACTIONS = int(os.environ.get("ODDSMITH_RANDOM_ACTIONS", "3000"))
SEED = int(os.environ.get("ODDSMITH_RANDOM_SEED", "1"))
TEXTS = ["", " ", "0", "1", "2", "3", "4+", "6", "7", "12", "-1", "D6", "2d3+1", "d", "1e9", "N/A", "<i>&", "Vehicle"]
KEYS = [Qt.Key[f"Key_{name}"] for name in ("Up", "Down", "Left", "Right", "Plus", "Minus", "Space", "Delete", "Home")]
_CACHE = type(lru_cache(len))
KINDS = (QLineEdit, QAbstractButton, QComboBox, QAbstractItemView, QTabBar, SceneView)


class Monkey:
    def __init__(self, window):
        self.window, self.random = window, random.Random(SEED)

    def act(self):
        window, roll = self.window, self.random.random()
        if roll < 0.015:
            window.show_view(self.random.choice([*window.switcher.buttons, "Compare", "Compare"]))
        elif roll < 0.03:
            window.commands["Reset layout"].trigger()
        elif roll < 0.12:
            window.commands[self.random.choice(["Undo", "Undo", "Redo"])].trigger()
        else:
            self.use(self.random.choice(self.controls()))
        QApplication.processEvents()
        self.answer_popups()

    def controls(self):
        places = [self.window.view, *(dock for dock in self.window.docks.current() if not dock.isHidden())]
        found = [each for place in places for each in place.findChildren(QWidget) if isinstance(each, KINDS)]
        tabs = self.window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in (*found, *tabs, self.window.game) if each.isEnabled() and each.isVisible()]

    def use(self, control):
        if isinstance(control, QLineEdit):
            type_into(control, self.random.choice(TEXTS))
        elif isinstance(control, QComboBox):
            if control.count():
                control.setCurrentIndex(self.random.randrange(control.count()))
                control.activated.emit(control.currentIndex())
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(self.random.randrange(max(control.count(), 1)))
        elif not isinstance(control, QAbstractButton):
            control.setFocus()
            QTest.keyClick(control, self.random.choice(KEYS))
        elif hasattr(control, "menu") and control.menu():
            self.pick_from(control.menu())
        else:
            click(control)

    def pick_from(self, menu: QMenu):
        menu.aboutToShow.emit()
        if actions := [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]:
            action = self.random.choice(actions)
            self.pick_from(action.menu()) if action.menu() else action.trigger()

    def answer_popups(self):
        for popup in QApplication.topLevelWidgets():
            if popup.isVisible() and isinstance(popup, RulePicker):
                popup.list.setCurrentRow(self.random.randrange(max(popup.list.count(), 1)))
                QTest.keyClick(popup.search, Qt.Key.Key_Return)
            if popup.isVisible() and isinstance(popup, RulePicker | QDialog | QMenu):
                popup.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def back_to_start(window):
    """Undo everything and forget it, and make every page that is made on first use."""
    history = window.context.document.history
    history.setIndex(0)
    history.clear()
    window.context.service(RankingDialog)
    for title in window.switcher.buttons:
        view = window.show_view(title)
        window.commands["Reset layout"].trigger()
        for dock in window.docks.current():
            window.docks.bring_forward(dock.windowTitle())
            settle(window)
        for tabs in view.findChildren(QTabBar):
            for index in reversed(range(tabs.count())):
                tabs.setCurrentIndex(index)
                settle(window)
    window.show_view("Compare")
    settle(window)


def in_memory(window):
    """The window's Qt objects, and Python's blocks once the caches, which are all bounded, are empty."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for each in gc.get_objects():
        if type(each) is _CACHE and each.__module__.startswith("desktop_app") and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    # A menu keeps the items that it last showed.
    return sum(not isinstance(each, QAction) for each in window.findChildren(QObject)), sys.getallocatedblocks()


def test_random_use(window, monkeypatch):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QDialog, "exec", lambda _dialog: 0)
    document, monkey = window.context.document, Monkey(window)
    start, edits, sizes = document.workspace, 0, []
    for _ in range(3):
        for _ in range(ACTIONS // 3):
            monkey.act()
        edits += document.history.count()
        back_to_start(window)
        assert document.workspace == start
        sizes.append(in_memory(window))
    assert edits > ACTIONS / 20
    (objects, blocks), (later_objects, later_blocks) = sizes[0], sizes[-1]
    assert later_objects - objects < 200  # One left behind by every tenth action would be more.
    assert later_blocks - blocks < 40_000
