"""A turn as it is played at the table: from its setup and what has happened so far to the planner's question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.advice.matrix.sides import Side, is_armed
from desktop_app.model.advice.turn.problem import Order
from desktop_app.model.advice.turn.question import OpenAttack, Stratagem, TurnQuestion, stratagems_of
from desktop_app.model.advice.turn.setup import IN_COMBAT, SURE_CHARGE, Action, Opening, OwnUnit, TurnSetup
from desktop_app.model.army.applying.switches import with_switch
from desktop_app.model.army.points import points_of
from desktop_app.model.army.scenario import Attack
from desktop_app.model.army.units import Unit, can_be_attacked
from desktop_app.model.basics.wording import counted
from desktop_app.model.rules.situation import Phase, Situation

PHASES: tuple[Phase, ...] = ("shooting", "melee")


class Position(NamedTuple):
    """The rest of the turn."""

    question: TurnQuestion
    attackers: tuple[tuple[int, Phase], ...]  # For each of the question's: its position in the setup, and its phase.
    targets: tuple[int, ...]  # Likewise.

    def action(self, order: Order) -> Action:
        action = Action(*self.attackers[order.attacker], self.targets[order.target])
        if order.stratagem is None:
            return action
        stratagem = self.question.stratagems[order.stratagem]
        return replace(action, stratagem=stratagem.name, cost=stratagem.cost)


def with_own_army(setup: TurnSetup, name: str, game: str, units: Sequence[Unit]) -> TurnSetup:
    """Those with guns shoot, and the others charge. Targets of another game go."""
    own = []
    for unit in units:
        shoots, fights = (is_armed(unit, phase) for phase in PHASES)
        own.append(OwnUnit(unit, shoots or fights, Opening(shoots), Opening(fights and not shoots)))
    kept = setup if game == setup.game else TurnSetup(game, goal=setup.goal, command_points=setup.command_points)
    return replace(kept, own_army=name, units=tuple(own), held_back=(), played=(), declared=())


def with_enemy_army(setup: TurnSetup, name: str, game: str, units: Sequence[Unit]) -> TurnSetup:
    own = tuple(
        replace(each, **{phase: replace(each.opening(phase), out_of_reach=()) for phase in PHASES})  # type: ignore[arg-type]
        for each in setup.units
    )
    hidden = tuple(at for at, unit in enumerate(units) if not can_be_attacked(unit) or not points_of(unit))
    fresh = replace(setup, game=setup.game if own else game, units=own, played=(), declared=())
    return replace(fresh, enemy_army=name, targets=tuple(units), hidden_targets=hidden)


def own_labels(setup: TurnSetup) -> list[str]:
    return Side(tuple(each.unit for each in setup.units)).labels


def target_labels(setup: TurnSetup) -> list[str]:
    return Side(setup.targets).labels


def targets_now(setup: TurnSetup) -> dict[int, Unit]:
    """Those that are not destroyed, by position, with the wounds that they have lost."""
    targets = dict(enumerate(setup.targets))
    for action in setup.played:
        if action.target in targets:
            unit = targets[action.target]
            targets[action.target] = replace(unit, wounds_lost=unit.wounds_lost + action.wounds)
            if action.destroyed:
                del targets[action.target]
    return targets


def points_left(setup: TurnSetup) -> int:
    """Command points."""
    return max(setup.command_points - sum(each.cost for each in (*setup.played, *setup.declared)), 0)


def attack_of(own: OwnUnit, phase: Phase) -> Attack:
    opening = own.opening(phase)
    charged = {"charged"} if phase == "melee" and own.charge != IN_COMBAT else set()
    return Attack(own.unit, Situation(phase, opening.conditions | charged, opening.distance))


def stratagems_on_offer(setup: TurnSetup) -> tuple[Stratagem, ...]:
    return stratagems_of([attack_of(setup.units[at], phase) for at, phase in _openings(setup)], setup.game)


def position_of(setup: TurnSetup) -> Position:
    """Once a melee attack is rolled, the shooting is over, and only the declared ones are left."""
    targets = {at: unit for at, unit in targets_now(setup).items() if at not in setup.hidden_targets}
    done = {(each.unit, each.phase) for each in setup.played}
    declared = {(each.unit, each.phase): each for each in setup.declared if each.target in targets}
    in_melee = any(each.phase == "melee" for each in setup.played)
    openings = [each for each in _openings(setup) if each not in done and (each in declared or not in_melee)]
    held = {each.unit for each in setup.played if each.target is None}
    names, attackers = own_labels(setup), []
    for at, phase in openings:
        own, action = setup.units[at], declared.get((at, phase))
        attack = attack_of(own, phase)
        unit = with_switch(own.unit, setup.game, action.stratagem) if action and action.stratagem else own.unit
        reaches = tuple(
            place
            for place, target in enumerate(targets)
            if (target == action.target if action else target not in own.opening(phase).out_of_reach)
        )
        charge = own.charge if phase == "melee" and own.charge > SURE_CHARGE else None
        again = phase == "melee" and own.shooting.on and at not in held
        attackers.append(OpenAttack(replace(attack, unit=replace(unit, name=names[at])), reaches, charge, again))
    offered = stratagems_of([each.attack for each in attackers], setup.game)
    spent = {each.ability for each in stratagems_on_offer(setup) if each.name in {a.stratagem for a in setup.played}}
    stratagems = tuple(
        each for each in offered if not (in_melee or each.ability in spent or each.name in setup.held_back)
    )
    labels = target_labels(setup)
    named = tuple(replace(unit, name=labels[at]) for at, unit in targets.items())
    question = TurnQuestion(tuple(attackers), named, setup.game, setup.goal, points_left(setup), stratagems)
    return Position(question, tuple(openings), tuple(targets))


def after(setup: TurnSetup, action: Action, others: Sequence[Action] = ()) -> TurnSetup:
    """With that attack rolled. `others` are the melee attacks that are declared with it."""
    return replace(setup, played=(*setup.played, action), declared=tuple(others))


def next_turn(setup: TurnSetup) -> TurnSetup:
    """The targets keep their wounds, the destroyed ones are unticked, and the command points stay spent."""
    now = targets_now(setup)
    return replace(
        setup,
        targets=tuple(now.get(at, unit) for at, unit in enumerate(setup.targets)),
        hidden_targets=tuple(at for at in range(len(setup.targets)) if at in setup.hidden_targets or at not in now),
        command_points=points_left(setup),
        played=(),
        declared=(),
    )


def as_shown(setup: TurnSetup) -> TurnSetup:
    """With blanks for the units that have no part in the turn, so that a shared picture doesn't give them away."""
    acted, struck = {each.unit for each in setup.played}, {each.target for each in setup.played}
    units = (own if own.ready or at in acted else OwnUnit(Unit(), ready=False) for at, own in enumerate(setup.units))
    hidden = set(setup.hidden_targets) - struck
    targets = (Unit() if at in hidden else unit for at, unit in enumerate(setup.targets))
    return replace(setup, units=tuple(units), targets=tuple(targets))


def tally(setup: TurnSetup) -> str:
    """Such as "2 units destroyed, worth 170 points"."""
    now = targets_now(setup)
    points = [points_of(unit) or 0 for at, unit in enumerate(setup.targets) if at not in now]
    return f"{counted(len(points), 'unit')} destroyed" + f", worth {sum(points):g} points" * any(points)


def story(setup: TurnSetup) -> list[str]:
    """A line for each attack so far."""
    own, targets = own_labels(setup), target_labels(setup)
    return [
        f"{own[each.unit]} held fire"
        if each.target is None
        else f"{own[each.unit]} → {targets[each.target]}{f', with {each.stratagem}' * bool(each.stratagem)}: "
        + ("destroyed" if each.destroyed else counted(each.wounds, "wound"))
        for each in setup.played
    ]


def _openings(setup: TurnSetup) -> list[tuple[int, Phase]]:
    return [
        (at, phase) for phase in PHASES for at, own in enumerate(setup.units) if own.ready and own.opening(phase).on
    ]
