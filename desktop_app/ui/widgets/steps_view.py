"""How a result arises, roll by roll."""

from PySide6.QtWidgets import QTextBrowser

Explained = object


def explain(matchup: object) -> object:
    return matchup


class StepsView(QTextBrowser):
    def show_steps(self, explained: object) -> None:
        self.clear()
