"""The Matrix view's edits to the document."""

from dataclasses import replace
from functools import partial
from typing import Any

from desktop_app.files.generic import generic_attackers, generic_targets
from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.advice.matrix.sides import ROLES, Role, Side, side_of, swapped, with_side
from desktop_app.model.army.units import Unit
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.following import army_key_of
from desktop_app.model.workspace.game_switch import fit_for, switched
from desktop_app.ui.base.context import Context
from desktop_app.ui.library.fielding import Fielding
from desktop_app.ui.library.shelf import Shelf


def generic_side(role: Role, game: str) -> Side:
    if role == "attacker":
        return Side(generic_attackers(game), "Generic weapons")
    return Side(generic_targets(game), "Generic targets")


def shown_side(workspace: Workspace, role: Role) -> Side:
    """The side's own units, or else the generic profiles that stand in for them."""
    side = side_of(workspace.matrix, role)
    return side if side.units else replace(generic_side(role, workspace.game), rules=side.rules)


class Editor:
    def __init__(self, context: Context) -> None:
        self._context, self._document = context, context.document

    @property
    def setup(self) -> MatrixSetup:
        return self._document.workspace.matrix

    def change(self, what: str, *, typing: bool = False, **fields: Any) -> None:
        self._put(what, replace(self.setup, **fields), typing=typing)

    def change_winners(self, what: str, *, typing: bool = False, **fields: Any) -> None:
        self.change(what, typing=typing, winners=replace(self.setup.winners, **fields))

    def set_side(self, what: str, role: Role, side: Side) -> None:
        self._put(what, with_side(self.setup, role, self._stored(role, side)))

    def set_army(self, role: Role, name: str, units: tuple[Unit, ...], game: str) -> None:
        """In place of the side's units. The user is asked about another `game`, and may take the edit back."""
        fitted = tuple(fit_for(unit, self._document.workspace.game) for unit in units)
        fielding = self._context.service(Fielding)
        side = Side(fitted, name, rules=fielding.rules_of(units))
        fielding.edit_then_ask(game, partial(self.set_side, f"choose {role}s", role, side))

    def set_rules(self, role: Role, rules: tuple[str, ...]) -> None:
        """They are kept with the side's army, to come back with it."""
        shelf, side = self._context.service(Shelf), replace(side_of(self.setup, role), rules=rules)

        def with_rules(workspace: Workspace) -> Workspace:
            return replace(workspace, matrix=with_side(workspace.matrix, role, side))

        army = shelf.library.collections.get(army_key_of(side))
        changed = [replace(army, rules=rules)] if army and army.kind != "catalogues" else []
        shelf.put("change rules", *changed, then=with_rules)

    def add_unit(self, role: Role, unit: Unit, game: str) -> None:
        self._context.service(Fielding).edit_then_ask(game, partial(self.take_drop, role, unit, game))

    def take_drop(self, role: Role, unit: Unit, _game: str) -> None:
        """The library asks about the game once the drag is over."""
        side = side_of(self.setup, role)
        units = (*side.units, fit_for(unit, self._document.workspace.game))
        self._put(f"add {role}", with_side(self.setup, role, replace(side, units=units)))

    def swap(self) -> None:
        """Generic weapons can't be attacked, nor generic targets attack, so each gives way to the other."""
        setup, game = self.setup, self._document.workspace.game
        for role in ROLES:
            side = side_of(setup, role)
            if side.units == generic_side(role, game).units:
                setup = with_side(setup, role, Side(rules=side.rules))
        self._put("swap sides", swapped(setup))

    def open_shared(self, shared: Workspace) -> None:
        """Show another's matrix. The units that were here stay, hidden."""
        workspace, setup = self._document.workspace, shared.matrix
        for role in ROLES:
            if (earlier := side_of(workspace.matrix, role)).units:
                setup = with_side(setup, role, shown_side(shared, role).in_front_of(earlier))
        opened = workspace if shared.game == workspace.game else switched(workspace, shared.game)
        self._document.edit("open matrix", replace(opened, matrix=replace(setup, winners=workspace.matrix.winners)))
        kept = any(side_of(setup, role).hidden for role in ROLES)
        said = ["Opened.", "Your earlier units are still in the lists, hidden." if kept else ""]
        said.append(f"The game is now {GAMES[shared.game].short_name}." if shared.game != workspace.game else "")
        self._context.notice.emit(" ".join(filter(None, said)))

    def _stored(self, role: Role, side: Side) -> Side:
        """Generic profiles are copied in only while some are hidden, so that otherwise they follow the game."""
        generic = side.units == generic_side(role, self._document.workspace.game).units
        return Side(rules=side.rules) if generic and not side.hidden else side

    def _put(self, what: str, setup: MatrixSetup, *, typing: bool = False) -> None:
        self._document.edit(what, replace(self._document.workspace, matrix=setup), typing=typing)
