"""Gives a new army the first free side of the matrix and of the turn: the user's own, and then the enemy's."""

from dataclasses import replace

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.advice.matrix.sides import ROLES, Side, side_of, with_side
from desktop_app.model.advice.turn.setup import TurnSetup
from desktop_app.model.library.armies import Army
from desktop_app.model.workspace.document import Workspace
from desktop_app.model.workspace.playing import with_enemy_army, with_own_army


def has_armies(workspace: Workspace) -> bool:
    return bool(workspace.matrix.attackers or workspace.matrix.targets)


def seated(workspace: Workspace, army: Army) -> Workspace:
    matrix = _in_matrix(workspace.matrix, army) if army.game == workspace.game else workspace.matrix
    return replace(workspace, matrix=matrix, turn=_in_turn(workspace.turn, army))


def _in_matrix(matrix: MatrixSetup, army: Army) -> MatrixSetup:
    free = [role for role in ROLES if side_of(matrix, role) == Side()]
    if not free or army.name in (matrix.attacker_army, matrix.target_army):
        return matrix
    return with_side(matrix, free[0], Side(army.units, army.name))


def _in_turn(turn: TurnSetup, army: Army) -> TurnSetup:
    if army.name in (turn.own_army, turn.enemy_army) or ((turn.units or turn.targets) and army.game != turn.game):
        return turn
    if not turn.units:
        return with_own_army(turn, army.name, army.game, army.units)
    return turn if turn.targets else with_enemy_army(turn, army.name, army.game, army.units)
