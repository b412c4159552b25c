"""Copies units from the library into the workspace, and never under another game's rules unasked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from desktop_app.files.storage.examples import without_example
from desktop_app.model.advice.matrix.sides import Role, Side, side_of, with_side
from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Unit, can_attack, can_be_attacked
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import counted
from desktop_app.model.library.armies import collection_of
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Profile, Turn, situation_for
from desktop_app.model.workspace.game_switch import fit_for, switched
from desktop_app.ui.base.context import Context
from desktop_app.ui.base.document import Selected
from desktop_app.ui.library.shelf import Shelf
from desktop_app.ui.widgets.dialogs import Answer, question, show_problem

MATRIX = "Matrix"
_MOST_COMPARED = 200
_PUT_AWAY = "The other game's profiles are in the list, hidden, and their targets are a saved set. Undo goes back."


class Fielding(QObject):
    """A service of the context."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._document = context, context.document
        self._may_mix: set[tuple[str, str]] = set()  # A unit's game and the workspace's, once the user has agreed.

    @property
    def in_matrix(self) -> bool:
        return self._context.settings.get("view", "") == MATRIX

    def as_attackers(self, units: Sequence[Unit], game: str, army: str = "") -> None:
        able = [unit for unit in units if can_attack(unit)]
        add = partial(self._to_matrix, "attacker", army) if self.in_matrix else self._to_profiles
        if len(able) > _MOST_COMPARED and not self.in_matrix:
            text = f"Compare takes up to {_MOST_COMPARED} units at once, and these are {len(able):,}. Use the matrix."
            show_problem(self._context.window, text)
        elif able:
            self._field("add attackers", game, None, partial(add, able), _left_out(units, able, "no weapons"))

    def as_targets(self, units: Sequence[Unit], game: str, army: str = "") -> None:
        """A comparison has few targets, so a whole `army` goes to the matrix."""
        able = [unit for unit in units if can_be_attacked(unit)]
        if able and (self.in_matrix or army):
            add = partial(self._to_matrix, "target", army, able)
            self._field("add targets", game, None, add, _left_out(units, able, "no models' profiles"))
        elif able:
            self._field("change target", game, self._targets_own_game(), partial(self._to_target, able[0]))

    def as_another_target(self, unit: Unit, game: str) -> None:
        def add() -> str:
            workspace = self._document.workspace.with_targets_added(unit)
            self._document.edit("add target", workspace, target_at=len(workspace.more_targets))
            return f"Added {quote(unit.name)} to the targets."

        self._field("add target", game, None, add)

    def lead_attacker(self, leader: Unit, game: str) -> None:
        def attach() -> str:
            profile, unit = self._document.profile, self._document.attacker
            assert profile and unit
            joined = attach_leader(unit, fit_for(leader, self._document.game))
            name = joined.name if profile.name == unit.name else profile.name
            changed = replace(profile.with_unit(self._document.selection.turn, joined), name=name)
            self._document.edit_profile("attach leader", changed)
            return f"Attached {quote(leader.name)} to the attacker."

        if profile := self._document.profile:
            self._field("attach leader", game, profile.game, attach)

    def lead_target(self, leader: Unit, game: str) -> None:
        def attach() -> str:
            self._document.edit_target("attach leader", attach_leader(self._document.target, leader))
            return f"Attached {quote(leader.name)} to the target."

        self._field("attach leader", game, self._targets_own_game(), attach)

    def open_matchup(self, scenario: Scenario, where: str) -> None:
        """In Compare, with the numbers that it has `where` it is from, such as "the matrix"."""
        before = without_example(self._document.workspace)
        workspace, opened = before.opening(scenario)
        target_at = workspace.targets.index(scenario.target) if scenario.target in workspace.targets else 0
        self._document.edit("open matchup", workspace, select=Selected(opened), target_at=target_at)
        self._document.select(Selected(opened), target_at)  # The edit may have changed nothing.
        self._context.view_wanted.emit("Compare")
        if before.more_targets and not workspace.more_targets:
            self._context.notice.emit(_PUT_AWAY)
        elif before.profiles and (workspace.targets, workspace.situation) != (before.targets, before.situation):
            self._context.notice.emit(f"Every profile now meets {scenario.target.name}, as in {where}. Undo goes back.")

    def rules_of(self, units: Sequence[Unit]) -> tuple[str, ...]:
        """The army-wide rules that come into the matrix with a whole army."""
        army = self._context.service(Shelf).find(collection_of(units[0].origin)) if units else None
        return army.rules if army else ()

    def edit_then_ask(self, game: str, edit: Callable[[], object]) -> None:
        """For an `edit` that can't wait, such as a drop: the question about `game` follows, and Cancel undoes it."""
        before = self._document.workspace
        edit()
        if self._document.workspace is not before:
            own_game = None if self.in_matrix else self._targets_own_game()
            self._field("switch game", game, own_game, lambda: "", on_cancel=self._document.history.undo)

    def _field(
        self,
        label: str,
        game: str,
        own_game: str | None,
        edit: Callable[[], str],
        note: str = "",
        on_cancel: Callable[[], object] | None = None,
    ) -> None:
        """Do `edit`, which says what it did. `own_game` is that of the profile that it changes, if it has one."""
        playing = own_game or self._document.workspace.game
        theirs, ours = GAMES[game].short_name, GAMES[playing].short_name

        def do(*, switch: bool = False) -> None:
            said = self._edit_as_one(label, edit, game if switch else None)
            rules = f"Switched to {theirs}." if switch else f"From {theirs}, under {ours} rules." * (game != playing)
            if said or rules:
                self._context.notice.emit(" ".join(filter(None, (said, note, rules))))

        def mix() -> None:
            self._may_mix.add((game, playing))
            do()

        if game == playing or (game, playing) in self._may_mix:
            do()
            return
        answers: list[Answer] = [] if own_game else [(f"Switch to {theirs}", partial(do, switch=True))]
        if GAMES[game].family == GAMES[playing].family:
            answers.append((f"Use {ours} rules", mix))
        text = f"This is from {GAMES[game].name}, but the {'profile' if own_game else 'workspace'} plays by "
        text += f"{GAMES[playing].name}."
        if answers:
            text += "" if own_game else _cost_of_switching(game, playing)
            question(self._context.window, text, *answers, on_cancel=on_cancel).open()
        else:
            show_problem(self._context.window, text)
            if on_cancel:
                on_cancel()

    def _edit_as_one(self, label: str, edit: Callable[[], str], game: str | None) -> str:
        if game is None:
            return edit()
        self._document.history.beginMacro(label)
        try:
            self._document.edit(label, switched(self._document.workspace, game))
            return edit()
        finally:
            self._document.history.endMacro()

    def _targets_own_game(self) -> str | None:
        profile = self._document.profile
        return profile.game if profile and self._document.own_target else None

    def _to_profiles(self, units: Sequence[Unit]) -> str:
        """They attack the target that is on screen."""
        game, shared = self._document.workspace.game, self._document.workspace.situation
        selected, target, own = self._document.profile, None, None
        if selected and selected.target and selected.game in (None, game):
            target, own = selected.target, selected.turns[self._document.selection.turn].situation
        turns = (Turn(fit_for(unit, game), situation_for(unit, own or shared) or own) for unit in units)
        profiles = [Profile(turn.unit.name, (turn,), target=target) for turn in turns]
        self._document.add_profiles("add profiles" if len(units) > 1 else "add profile", *profiles)
        return f"Added {_named(units)} to the comparison."

    def _to_target(self, unit: Unit) -> str:
        self._document.edit_target("change target", unit)
        return f"The target is now {quote(unit.name)}."

    def _to_matrix(self, role: Role, army: str, units: Sequence[Unit]) -> str:
        workspace = self._document.workspace
        side, fitted = side_of(workspace.matrix, role), tuple(fit_for(unit, workspace.game) for unit in units)
        if army and not side.units:
            side = Side(fitted, army, rules=self.rules_of(fitted))
        else:
            side = replace(side, units=side.units + fitted, army="")
        self._document.edit(f"add {role}s", replace(workspace, matrix=with_side(workspace.matrix, role, side)))
        self._context.view_wanted.emit(MATRIX)
        return f"Added {_named(units)} to the matrix's {role}s."


def _cost_of_switching(game: str, playing: str) -> str:
    text = f"\n\nSwitching puts the units that are already here under {GAMES[game].short_name} rules too."
    if "strength" in GAMES[playing].weapon_fields and "strength" not in GAMES[game].weapon_fields:
        text += " Their weapons then wound as their Strength would against Toughness 4."
    return text


def _named(units: Sequence[Unit]) -> str:
    return quote(units[0].name) if len(units) == 1 else counted(len(units), "unit")


def _left_out(units: Sequence[Unit], able: Sequence[Unit], lack: str) -> str:
    return f"Left out {counted(len(units) - len(able), 'unit')} with {lack}." if len(able) < len(units) else ""
