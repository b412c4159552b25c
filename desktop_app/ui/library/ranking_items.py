"""The menu items that open a ranking for a unit."""

from functools import partial

from PySide6.QtWidgets import QMenu

from desktop_app.model.army.units import Unit, can_attack, can_be_attacked
from desktop_app.ui.base.context import Context
from desktop_app.ui.widgets.basics import add_item


def add_ranking_items(menu: QMenu, context: Context, unit: Unit, game: str) -> None:
    rank = partial(context.ranking_wanted.emit, unit, game)
    add_item(menu, "What beats this?", partial(rank, "threats"), enabled=can_be_attacked(unit))
    add_item(menu, "What does this beat?", partial(rank, "prey"), enabled=can_attack(unit))
