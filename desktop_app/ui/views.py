"""The window's views, in the order of its switcher."""

from desktop_app.ui.compare.view import CompareView
from desktop_app.ui.dice.view import DiceView
from desktop_app.ui.matrix.view import MatrixView
from desktop_app.ui.panel import View
from desktop_app.ui.quick import QuickView

VIEWS: tuple[type[View], ...] = (QuickView, CompareView, MatrixView, DiceView)
FIRST_VIEW = CompareView.title
