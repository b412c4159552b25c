"""What opening a chart would take away from the user."""

from collections.abc import Callable, Sequence

from desktop_app.model.advice.matrix.setup import WinnersSetup
from desktop_app.model.advice.matrix.sides import ROLES, side_of
from desktop_app.model.army.units import Unit
from desktop_app.model.workspace.document import Workspace


def lost_work(
    before: Workspace, after: Workspace, untouched: Sequence[Workspace], in_library: Callable[[Unit], bool]
) -> list[str]:
    """Names what was typed in `before` and is nowhere in `after`. What the `untouched` workspaces have is no work."""
    kept, usual = _typed(after), [_typed(workspace) for workspace in untouched]
    strays = {unit for unit in before.army.units if not in_library(unit)}.difference(after.army.units)
    return ["an army that your library lacks"] * bool(strays) + [
        name
        for name, values in _typed(before).items()
        if values.difference(kept[name], *(each[name] for each in usual))
    ]


def _typed(workspace: Workspace) -> dict[str, set[object]]:
    """All that is typed and that a chart may bring its own of. Profiles, units and rolls are added to instead."""
    dice, winners = workspace.dice, workspace.matrix.winners
    targets = [*workspace.targets, *(profile.target for profile in workspace.profiles if profile.target)]
    targets += (target for each in workspace.target_sets for target in each.targets)
    map_target = WinnersSetup(winners.models, winners.wounds, winners.invulnerable, winners.keywords, winners.rules)
    typed: dict[str, set[object]] = {
        "your target in Compare": {*targets},
        "your rolls in Quick": {workspace.quick},
        'your target in "Which wins where"': {map_target},
        "your turn": {workspace.turn} if workspace.turn.units else set(),
        "your real rolls": {dice.roll_test.real_rolls},
        "your stand-in ranges": {dice.stand_in.own_ranges},
        "your roll of the prime dice": {dice.prime.roll},
        "your counts for the majority die": {dice.majority.counts},
    }
    for role in ROLES:
        side = side_of(workspace.matrix, role)
        typed[f"your rules for every {role}"] = {*side.rules, *(rule for unit in side.units for rule in unit.rules)}
    return typed
