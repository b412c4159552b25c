"""The Profiles panel: the list of what is compared."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QDropEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTreeWidgetItem

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.sequences import moved, replaced
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Profile
from desktop_app.model.workspace.game_switch import fit_for
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.base.keys import DELETE_KEYS, key_label
from desktop_app.ui.compare.cards.weapon_stats import new_weapon
from desktop_app.ui.compare.results import Results
from desktop_app.ui.widgets.basics import add_item, column, framed, menu_button, refilled, row, tool_button
from desktop_app.ui.widgets.panel import Panel
from desktop_app.ui.widgets.tick_list import TickLine, TickList
from desktop_app.ui.widgets.unit_drag import UnitDrops

_Where = Qt.ShortcutContext


class _List(TickList):
    dragged_to = Signal(int)

    def __init__(self) -> None:
        super().__init__("Profiles")
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setStyleSheet("QTreeWidget::item { padding: 3px 2px; }")
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.itemDoubleClicked.connect(lambda item: self.editItem(item))  # Its name, whichever column was clicked.
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance("0000.00") + 12)

    def dropEvent(self, event: QDropEvent) -> None:
        """The document moves the profile, so Qt must not move the item."""
        index = self.indexAt(event.position().toPoint())
        below = self.dropIndicatorPosition() == QAbstractItemView.DropIndicatorPosition.BelowItem
        gap = index.row() + below if index.isValid() else self.topLevelItemCount()
        event.ignore()
        self.setState(QAbstractItemView.State.NoState)
        self.dragged_to.emit(gap - (gap > self.currentIndex().row()))


class ProfilesPanel(Panel):
    def __init__(self, context: Context) -> None:
        self._results = context.service(Results)
        super().__init__(context, self._results.changed)
        self.list = _List()
        self._refreshing = False
        self.add_button = menu_button("add", "Add a profile", self._fill_add_menu)
        self.duplicate_button = tool_button(
            "duplicate", f"Duplicate this profile ({key_label('Ctrl+D')})", self.document.duplicate_profile
        )
        self.delete_button = tool_button("delete", f"Delete this profile ({key_label(DELETE_KEYS[0])})", self._delete)
        self.more_button = menu_button("more", "More for this profile", self._fill_menu)
        self.pin_button = tool_button(
            "pin", f"Pin as the baseline that the others differ from ({key_label('Ctrl+B')})", self._pin
        )
        self.pin_button.setCheckable(True)
        self._need_profile = (self.pin_button, self.duplicate_button, self.delete_button, self.more_button)
        self.tools = framed(row(None, self.add_button, *self._need_profile, spacing=0))
        self.setLayout(column(self.list, margin=4))
        self.setMinimumHeight(70)

        self._actions = [
            self._action("Rename", "F2", lambda: self.list.edit(self.list.currentIndex().siblingAtColumn(0))),
            self._action("Duplicate", "Ctrl+D", self.document.duplicate_profile),
            self._action("Pin or unpin as the baseline", "Ctrl+B", self._pin),
            self._action("Move up", "Ctrl+Up", lambda: self._move(self._position - 1)),
            self._action("Move down", "Ctrl+Down", lambda: self._move(self._position + 1)),
            self._action("Delete", "; ".join(DELETE_KEYS), self._delete),
        ]
        self._menu = refilled(QMenu(self), self._fill_menu)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(lambda at: self._menu.popup(self.list.mapToGlobal(at)))
        self.list.currentItemChanged.connect(self._select)
        self.list.ticked.connect(lambda positions, ticked: self._take_item(positions[0], ticked))
        self.list.dragged_to.connect(self._move)
        UnitDrops(self.list.viewport(), self.document.add_attacker)

    def _action(self, text: str, keys: str, run: Callable[[], object]) -> QAction:
        action = QAction(text, self.list)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.setShortcutContext(_Where.WindowShortcut if keys in ("Ctrl+D", "Ctrl+B") else _Where.WidgetShortcut)
        action.triggered.connect(lambda: self.document.profile and run())
        self.list.addAction(action)
        return action

    @property
    def _position(self) -> int:
        return self.document.selection.profile

    def refresh(self) -> None:
        profiles = self.document.workspace.profiles
        self._refreshing = True
        self.list.show_lines([self._line(position, profile) for position, profile in enumerate(profiles)])
        if (current := self.list.topLevelItem(self._position)) and current is not self.list.currentItem():
            self.list.setCurrentItem(current)
            QTimer.singleShot(0, self.list, lambda: self.list.scrollTo(self.list.currentIndex()))
        self._refreshing = False
        self.pin_button.setChecked(bool(self.document.profile and self.document.profile.baseline))
        for button in self._need_profile:
            button.setEnabled(bool(profiles))

    def _line(self, position: int, profile: Profile) -> TickLine:
        board, comparison = self._results.board, self._results.comparison
        known = not self._results.pending or board.workspace.profiles[position : position + 1] == (profile,)
        error = comparison.errors.get(position, "") if known else ""
        mean = "⚠" if error else (known and self._results.mean_text(position)) or "…"
        own = (
            [f"Against {profile.target.name or 'its own target'}"] if profile.target and len(board.columns) == 1 else []
        )
        own += [f"Plays by {GAMES[profile.game].short_name}"] if profile.game else []
        own += ["The baseline"] if profile.baseline else []
        own += ["In a situation of its own"] if profile.turns[0].situation else []
        tip = "\n".join([profile.name, *own, error or f"Mean: {mean}"])
        tone = "problem" if error else "accent" if profile.baseline else "muted"
        return TickLine(profile.name, profile.visible, mean, tip, colour=profile.colour, detail_tone=tone)

    def _select(self, item: QTreeWidgetItem | None) -> None:
        if item and not self._refreshing:
            self.document.select(Selected(self.list.indexOfTopLevelItem(item)))

    def _take_item(self, position: int, ticked: bool) -> None:
        """The user has ticked it or renamed it."""
        workspace, name = self.document.workspace, self.list.model().index(position, 0).data().strip()
        before = workspace.profiles[position]
        after = replace(before.renamed(name or before.name), visible=ticked)
        what = "rename" if after.visible == before.visible else "show" if after.visible else "hide"
        self.document.edit(f"{what} profile", workspace.with_profile(position, after))
        self.outdate()

    def _fill_add_menu(self, menu: QMenu) -> None:
        workspace = self.document.workspace
        blank = Unit("New profile", weapons=(new_weapon(workspace.game, workspace.situation.phase),))
        add_item(menu, "New profile", lambda: self._add_and_edit(blank))
        for kind, heading in (("ranged", "Ranged"), ("melee", "Melee")):
            weapons = menu.addMenu(f"{heading} weapons")
            for unit in generic_attackers(workspace.game):
                if unit.weapons[0].type == kind:
                    add_item(weapons, unit.name, partial(self.document.add_attacker, unit, workspace.game))

    def _add_and_edit(self, unit: Unit) -> None:
        self.document.add_attacker(unit, self.document.workspace.game)
        self.context.dock_wanted.emit("Weapons")

    def _fill_menu(self, menu: QMenu) -> None:
        profile = self.document.profile
        if profile is None:
            self._fill_add_menu(menu)
            return
        menu.addActions(self._actions)
        menu.addSeparator()
        targets = menu.addMenu("Copy against another target")
        targets.setEnabled(not self.document.workspace.more_targets)
        for target in generic_targets(self.document.game):
            copy = replace(
                profile, name=f"{profile.turns[0].unit.name or profile.name} vs {target.name}", target=target
            )
            add_item(targets, target.name, partial(self.document.add_profiles, "add profile", copy))
        add_item(menu, "Show only this", partial(self._show_only, {self._position}))
        add_item(menu, "Show all", partial(self._show_only, set(range(len(self.document.workspace.profiles)))))
        if profile.game:
            add_item(menu, f"Stop playing by {GAMES[profile.game].short_name}", partial(self._share_game, profile))

    def _share_game(self, profile: Profile) -> None:
        game = self.document.workspace.game
        turns = tuple(replace(turn, unit=fit_for(turn.unit, game)) for turn in profile.turns)
        self.document.edit_profile("use the shared game", replace(profile, game=None, turns=turns))

    def _show_only(self, positions: set[int]) -> None:
        profiles = enumerate(self.document.workspace.profiles)
        self._set("show profiles", tuple(replace(each, visible=at in positions) for at, each in profiles))

    def _pin(self) -> None:
        if profile := self.document.profile:
            workspace = self.document.workspace.with_profile(self._position, replace(profile, visible=True))
            pinned = workspace.with_baseline(None if profile.baseline else self._position)
            self.document.edit("unpin baseline" if profile.baseline else "pin baseline", pinned)

    def _delete(self) -> None:
        self._set("delete profile", replaced(self.document.workspace.profiles, self._position))

    def _move(self, to: int) -> None:
        self._set("move profile", moved(self.document.workspace.profiles, self._position, to), Selected(to))

    def _set(self, what: str, profiles: tuple[Profile, ...], select: Selected | None = None) -> None:
        self.document.edit(what, replace(self.document.workspace, profiles=profiles), select=select)
