"""The grid's rows as Qt's model, and how they are painted: what differs between them stands out."""

from collections import Counter
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from desktop_app.model.basics.text import fold
from desktop_app.model.workspace.document import Workspace
from desktop_app.ui.base.picture import paint_swatch, translucent
from desktop_app.ui.base.theme import Theme
from desktop_app.ui.compare.grid.cells import WORDS, Place, headings, places_in, texts_at
from desktop_app.ui.widgets.basics import plain_tip
from desktop_app.ui.widgets.names import fitted
from desktop_app.ui.widgets.table_view import Index

MEAN = "mean"
_ROOT = QModelIndex()
_Role, _Flag, _Align = Qt.ItemDataRole, Qt.ItemFlag, Qt.AlignmentFlag
_READ_ONLY = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
_EDITABLE = _READ_ONLY | _Flag.ItemIsEditable
_LEFT, _CENTRE = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignCenter
_SWATCH = 16
_BRIEF = {"Count": "n", "Range": "Rng", "Points": "Pts", "Wound": "Wnd"}


class Sheet(QAbstractTableModel):
    """After the weapons comes an empty row, to type or paste new profiles into."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = Workspace()
        self.places: list[Place] = []
        self.keys = [*headings(self.workspace.game), MEAN]
        self._titles = [*headings(self.workspace.game).values(), "Mean"]
        self._texts: list[dict[str, str]] = []
        self._usual: list[dict[str, str]] = []  # For each row, the values that it is set against.
        self._best: set[int] = set()
        self._names: tuple[str, ...] = ()

    def show(self, workspace: Workspace, means: dict[int, str], best: set[int]) -> None:
        """`means` and `best` go by the profiles' positions. Rows come and go at the end, so an open editor stays."""
        places, titles = places_in(workspace), headings(workspace.game)
        old, new = len(self.places), len(places)
        if new > old:
            self.beginInsertRows(_ROOT, old + 1, new)
        elif new < old:
            self.beginRemoveRows(_ROOT, new + 1, old)
        self.workspace, self.places, self._best = workspace, places, best
        self._texts = [texts_at(workspace, place) for place in places]
        for place, texts in zip(places, self._texts, strict=True):
            texts |= {MEAN: means.get(place.profile, "")} if "profile" in texts else {}
        self._names = tuple(profile.name for profile in workspace.profiles)
        if new != old:
            self.endInsertRows() if new > old else self.endRemoveRows()
        if self._titles[:-1] != list(titles.values()):
            self.keys, self._titles = [*titles, MEAN], [*titles.values(), "Mean"]
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.keys) - 1)
        self._usual = self._find_usual()

    def _find_usual(self) -> list[dict[str, str]]:
        """A weapon that several rows have is set against the first of those, or the baseline's.

        Any other is set against the baseline's first weapon, or else the values that half the rows share.
        """
        profiles, keys = self.workspace.profiles, set(self.keys) - {"profile", "weapon", MEAN}
        ticked = [row for row, place in enumerate(self.places) if profiles[place.profile].visible]
        pinned = [row for row in ticked if profiles[self.places[row].profile].baseline]
        values = {
            row: {key: _plain(key, self._shown(row, key)) for key in keys & self._texts[row].keys()} for row in ticked
        }
        common = values[pinned[0]] if pinned else {}
        for key in () if pinned else keys:
            counts = Counter(each[key] for each in values.values() if key in each)
            if counts.total() > 1 and 2 * counts.most_common(1)[0][1] >= counts.total():
                common[key] = counts.most_common(1)[0][0]
        namesakes: dict[str, list[int]] = {}
        for row in dict.fromkeys([*pinned, *ticked]):
            namesakes.setdefault(self.text(row, "weapon"), []).append(row)
        usual: list[dict[str, str]] = [{} for _ in self.places]
        for rows in namesakes.values():
            for row in rows:
                is_alone = len(rows) == 1 or (bool(pinned) and rows[0] not in pinned)
                usual[row] = values[row] if row in pinned else common if is_alone else values[rows[0]]
        return usual

    def differs(self, row: int, key: str) -> bool:
        usual = self._usual[row].get(key) if self.has(row, key) else None
        return usual is not None and _plain(key, self._shown(row, key)) != usual

    def has(self, row: int, key: str) -> bool:
        return row < len(self._texts) and key in self._texts[row]

    def text(self, row: int, key: str) -> str:
        return self._texts[row].get(key, "") if row < len(self._texts) else ""

    def _shown(self, row: int, key: str) -> str:
        """A weapon's rules are followed by those of its whole unit, which are edited in the Weapons panel."""
        if key != "rules" or not self.has(row, key):
            return self.text(row, key)
        shared = self.workspace.profiles[self.places[row].profile].turns[self.places[row].turn].unit.rules
        return f"{self.text(row, key)} (unit: {', '.join(shared)})".lstrip() if shared else self.text(row, key)

    def paint(self, painter: QPainter, box: QRect, row: int, key: str, font: QFont, theme: Theme) -> None:
        text, place = self._shown(row, key), self.places[row] if row < len(self.places) else None
        if row and (place is None or self.has(row, "profile")):
            painter.fillRect(box.left(), box.top(), box.width(), 1, QColor(theme.line))
        profile = place and self.workspace.profiles[place.profile]
        ink, stands_out = theme.muted if place and key in self._usual[row] else theme.text, self.differs(row, key)
        if stands_out:
            painter.fillRect(box.adjusted(1, 2, -1, -1), translucent(theme.series[1], 0.2))
            ink = theme.text
        elif key == MEAN and text and place and place.profile in self._best:
            text, ink, stands_out = f"★ {text}", theme.gain, True
        room = box.adjusted(5, 0, -3, 0) if key in WORDS else box
        if key == "profile" and place and profile and text:
            paint_swatch(painter, QPointF(room.left(), room.center().y() + 1), profile.colour, theme)
            room.setLeft(room.left() + _SWATCH)
            text = fitted(self._names, font, room.width())[place.profile]
        elif key == "profile" and place is None:
            text = "+ New profile"
        if stands_out:
            font = QFont(font)
            font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(ink if profile and profile.visible else theme.faint))
        text = (
            text
            if key == "profile" or len(text) < 4
            else painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width() + 1)
        )
        painter.drawText(room, _LEFT if key in WORDS else _CENTRE, text)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.places) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def flags(self, index: Index) -> Qt.ItemFlag:
        key, row = self.keys[index.column()], index.row()
        return _EDITABLE if key != MEAN and (row == len(self.places) or self.has(row, key)) else _READ_ONLY

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        text = self._shown(index.row(), self.keys[index.column()])
        return (
            text
            if role == _Role.DisplayRole
            else plain_tip(text)
            if role == _Role.ToolTipRole and len(text) > 12
            else None
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return _LEFT if self.keys[section] in WORDS else _CENTRE
        title = self._titles[section]
        return _BRIEF.get(title, title) if role == _Role.DisplayRole else title if role == _Role.ToolTipRole else None


@lru_cache(maxsize=2048)
def _plain(key: str, text: str) -> str:
    """So that 3 and 3+ to hit are alike, an AP of 2 and of -2, and a Range with and without its inch mark."""
    return fold(text).strip({"skill": "+", "wound": "+", "ap": "-", "range": '"'}.get(key, ""))
