"""The open workspace, its undo history, and what is selected in it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from desktop_app.model.army.units import Unit
from desktop_app.model.basics.sequences import replaced
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Situation
from desktop_app.model.workspace.document import Profile, Turn, Workspace, situation_for
from desktop_app.model.workspace.game_switch import fit_for

_UNDO_LIMIT = 10_000


class Selected(NamedTuple):
    profile: int = 0
    turn: int = 0  # Which of the profile's attacking units.


class _Moment(NamedTuple):
    workspace: Workspace
    selection: Selected
    target_at: int = 0


class Outside(NamedTuple):
    """The part of an edit that is not in the workspace, such as a change to the library."""

    redo: Callable[[], object]
    undo: Callable[[], object]


class _Edit(QUndoCommand):
    """The one undo command. It holds the workspace and selection from before an edit and after it."""

    def __init__(self, document: "Document", label: str, before: _Moment, after: _Moment, merge: Hashable) -> None:
        super().__init__(label)
        self._document, self._before, self._after, self._merge = document, before, after, merge
        self.outside: Outside | None = None

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after.workspace == self._before.workspace)
        return True

    def undo(self) -> None:
        if self.outside:
            self.outside.undo()
        self._document._show(self._before)

    def redo(self) -> None:
        if self.outside:
            self.outside.redo()
        self._document._show(self._after)


class Document(QObject):
    """Panels read `workspace`, call `edit` with a new one, and redraw on `changed`."""

    changed = Signal()  # The workspace, or the selection.

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.selection = Selected()
        self.target_at = 0  # Which of the targets is selected.
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_LIMIT)
        self.loads = 0  # Rises with each new start, when half-typed text is to be dropped.
        self._typing_spell = 0
        # Every edited workspace passes through this. The library notes there which of its entries were copied.
        self.complete: Callable[[Workspace], Workspace] = lambda workspace: workspace

    def edit(
        self,
        label: str,
        workspace: Workspace,
        *,
        typing: bool = False,
        select: Selected | None = None,
        target_at: int | None = None,
    ) -> None:
        """Make `workspace` current, as a step that can be undone. `label` follows "Undo", like "add weapon".

        Edits made by `typing` under one label are a single step until the keyboard focus moves.
        """
        if workspace == self.workspace:
            return
        before = _Moment(self.workspace, self.selection, self.target_at)
        after = _Moment(
            self.complete(workspace), select or self.selection, self.target_at if target_at is None else target_at
        )
        merge = (label, self.selection, self.target_at, self._typing_spell) if typing else None
        self.history.push(_Edit(self, label, before, after, merge))

    def edit_with(self, label: str, workspace: Workspace, outside: Outside) -> None:
        """Like `edit`, for a step that also changes something else, and perhaps only that."""
        before, after = (
            _Moment(self.workspace, self.selection, self.target_at),
            _Moment(self.complete(workspace), self.selection, self.target_at),
        )
        step = _Edit(self, label, before, after, None)
        step.outside = outside
        self.history.push(step)

    def end_typing(self) -> None:
        self._typing_spell += 1

    def load(self, workspace: Workspace) -> None:
        """Start afresh with another workspace."""
        self.loads += 1
        self.history.clear()
        self._show(_Moment(workspace, Selected()))

    def select(self, selection: Selected, target_at: int | None = None) -> None:
        target_at = self.target_at if target_at is None else target_at
        if (selection, target_at) != (self.selection, self.target_at):
            self._show(_Moment(self.workspace, selection, target_at))

    def select_profile(self, position: int, target_at: int | None = None) -> None:
        """If it is selected already, so stays its unit."""
        self.select(self.selection if position == self.selection.profile else Selected(position), target_at)

    def _show(self, state: _Moment) -> None:
        profiles = state.workspace.profiles
        profile = max(0, min(state.selection.profile, len(profiles) - 1))
        turn = min(state.selection.turn, len(profiles[profile].turns) - 1) if profiles else 0
        self.workspace, self.selection = state.workspace, Selected(profile, turn)
        self.target_at = max(0, min(state.target_at, len(state.workspace.more_targets)))
        self.changed.emit()

    @property
    def profile(self) -> Profile | None:
        """The selected profile; None if there are none."""
        return self.workspace.profiles[self.selection.profile] if self.workspace.profiles else None

    @property
    def attacker(self) -> Unit | None:
        return self.profile.turns[self.selection.turn].unit if self.profile else None

    @property
    def own_target(self) -> Unit | None:
        """That of the selected profile. It counts only while there is a single shared target."""
        return self.profile.target if self.profile and not self.workspace.more_targets else None

    @property
    def target(self) -> Unit:
        """The selected profile's own target, or else the selected one of those that are shared."""
        return self.own_target or self.workspace.targets[self.target_at]

    @property
    def situation(self) -> Situation:
        """The selected attacker's own situation, or else the shared one."""
        return (
            self.workspace.situation_of(self.profile, self.selection.turn) if self.profile else self.workspace.situation
        )

    @property
    def game(self) -> str:
        return self.profile.game if self.profile and self.profile.game else self.workspace.game

    def edit_chart(self, label: str, *, typing: bool = False, **changes: Any) -> None:
        self.edit(label, replace(self.workspace, chart=replace(self.workspace.chart, **changes)), typing=typing)

    def edit_profile(self, label: str, profile: Profile, *, typing: bool = False) -> None:
        self.edit(label, self.workspace.with_profile(self.selection.profile, profile), typing=typing)

    def edit_attacker(self, label: str, unit: Unit, *, typing: bool = False) -> None:
        if self.profile:
            self.edit_profile(label, self.profile.with_unit(self.selection.turn, unit), typing=typing)

    def edit_target(self, label: str, unit: Unit, *, typing: bool = False) -> None:
        if self.profile and self.own_target:
            self.edit_profile(label, replace(self.profile, target=unit), typing=typing)
        else:
            targets = replaced(self.workspace.targets, self.target_at, unit)
            self.edit(label, self.workspace.with_targets(targets), typing=typing)

    def add_profiles(self, label: str, *profiles: Profile) -> None:
        """Append profiles to the comparison, each with a free name and colour, and select the first."""
        first = Selected(len(self.workspace.profiles))
        self.edit(label, self.workspace.with_added(*profiles), select=first)

    def duplicate_profile(self) -> None:
        if self.profile:
            self.add_profiles("duplicate profile", replace(self.profile, visible=True))

    def add_attacker(self, unit: Unit, game: str) -> None:
        """Compare `unit`, which is from `game`. It keeps its own phase if it has no weapon for the shared one."""
        workspace = self.workspace
        if not workspace.profiles and game in GAMES:
            workspace = replace(workspace, game=game)
        turn = Turn(fit_for(unit, workspace.game), situation_for(unit, workspace.situation))
        added = workspace.with_added(Profile(unit.name, (turn,)))
        self.edit("add profile", added, select=Selected(len(workspace.profiles)))
