"""What the planner is asked: who can attack what, with which stratagems, and to what end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from desktop_app.model.advice.turn.setup import TurnGoal
from desktop_app.model.army.applying.standings import Stance
from desktop_app.model.army.applying.switches import Switch, switches_of, with_switch
from desktop_app.model.army.scenario import Attack
from desktop_app.model.army.units import Unit
from desktop_app.model.rules.games import DEFAULT_GAME
from desktop_app.model.rules.situation import Choices

MOST_ATTACKERS = 40  # A unit that shoots and then charges is two.
MOST_TARGETS = 20
MOST_STRATAGEMS = 20


@dataclass(frozen=True, slots=True)
class OpenAttack:
    """An attack whose target is still to be chosen."""

    attack: Attack
    reaches: tuple[int, ...] | None = None  # Positions among the targets; None for all.
    charge: int | None = None  # The 2D6 roll that it needs.
    again: bool = False  # Its unit has an earlier attack in this turn.

    @property
    def is_melee(self) -> bool:
        return self.attack.situation.phase == "melee"


@dataclass(frozen=True, slots=True)
class Stratagem:
    """It gives one attacker `rules`, or turns on the switch that it is named after."""

    name: str
    cost: int
    rules: tuple[str, ...] = ()
    attackers: tuple[int, ...] | None = None  # The positions of those that may use it; None for all.
    ability: str = ""  # If it is a switch: whose. The switches of one ability are one stratagem, used once.

    def used_by(self, unit: Unit, game: str) -> Unit:
        return with_switch(unit, game, self.name) if self.ability else replace(unit, rules=unit.rules + self.rules)


@dataclass(frozen=True, slots=True)
class TurnQuestion:
    attackers: tuple[OpenAttack, ...]
    targets: tuple[Unit, ...]
    game: str = DEFAULT_GAME
    goal: TurnGoal = "destroyed"
    command_points: int = 0
    stratagems: tuple[Stratagem, ...] = ()
    choices: Choices = field(default_factory=Choices)
    name: str = ""

    def attacker_name(self, position: int) -> str:
        return self.attackers[position].attack.unit.name or f"Attacker {position + 1}"

    def target_name(self, position: int) -> str:
        return self.targets[position].name or f"Target {position + 1}"


def charge_chance(needed: int | None) -> float:
    """The chance that 2D6 roll `needed` or more."""
    return 1.0 if needed is None else sum(6 - abs(total - 7) for total in range(max(needed, 2), 13)) / 36


def stratagems_of(attacks: Sequence[Attack], game: str) -> tuple[Stratagem, ...]:
    """The abilities with a cost that would change one of these attacks, and are not switched on already."""
    switches: dict[str, Switch] = {}
    users: dict[str, list[int]] = {}
    for position, attack in enumerate(attacks):
        for switch in switches_of((attack.unit,), game, (Stance(True, (attack.situation,)),)):
            if switch.cost and switch.label not in attack.unit.switches:
                switches.setdefault(switch.label, switch)
                users.setdefault(switch.label, []).append(position)
    found = []
    for label, switch in switches.items():
        ability = max(switch.abilities, key=lambda each: each.cost).name or label
        # A longer label adds a condition of its own, which only the player can know to hold.
        if label == ability or ability not in switches:
            found.append(Stratagem(label, switch.cost, attackers=tuple(users[label]), ability=ability))
    return tuple(found)
