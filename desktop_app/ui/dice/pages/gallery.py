"""Ready mechanics from well-known kinds of game, each one click from being edited."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy

from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.dice.notation.guide import GALLERY
from desktop_app.ui.dice.drawing.cells import columns
from desktop_app.ui.dice.drawing.pictures import TablePicture
from desktop_app.ui.dice.pages.base import LabPage
from desktop_app.ui.widgets.basics import button, column, label, row, scrolling

_ACROSS = 3
_TITLES = ("Mechanic", "Rule", "Roll")


class GalleryPage(LabPage[None]):
    title = "Gallery"
    tip = "Ready mechanics to look at and change"

    def build(self) -> None:
        self.headline.setText("Click a mechanic to see its odds and make it your own.")
        self.tiles = {title: self._tile(title, rule, roll) for title, rule, roll in GALLERY}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8)
        for place, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(place, _ACROSS))
        self.lay_out(row(), scrolling(grid))

    def _tile(self, title: str, rule: str, roll: str) -> QPushButton:
        tile = button("", partial(self.bench.open_alone, f"{roll} # {title}"))
        tile.setAccessibleName(title)
        tile.setAccessibleDescription(rule)
        tile.setCursor(Qt.CursorShape.PointingHandCursor)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        tile.setMinimumHeight(140)
        parts = label(title, "heading"), label(rule, wrap=True), label(roll, "caption", wrap=True)
        tile.setLayout(column(*parts, None, spacing=5, margin=11))
        return tile

    def show_result(self, result: None) -> None:
        """It has no result to wait for."""

    def picture(self) -> TablePicture:
        return TablePicture(self.table())

    def table(self) -> Table:
        return Table(columns(*_TITLES, words=_TITLES), [tuple(map(Cell, each)) for each in GALLERY], "Dice mechanics")
