"""The two sides of a matrix: what is on each, and the edits to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Literal, NamedTuple, get_args

from desktop_app.model.advice.matrix.setup import MatrixSetup
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import unnumbered
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule
from desktop_app.model.rules.situation import Phase, Situation

Role = Literal["attacker", "target"]
ROLES: tuple[Role, ...] = ("attacker", "target")


class Entrant(NamedTuple):
    """A row or a column."""

    position: int  # In its side.
    label: str  # No other unit of the side has it.
    unit: Unit  # With the army-wide rules.


@dataclass(frozen=True, slots=True)
class Side:
    units: tuple[Unit, ...] = ()
    army: str = ""
    hidden: tuple[int, ...] = ()
    rules: tuple[str, ...] = ()

    @property
    def labels(self) -> list[str]:
        """The units' names, numbered from the second of a name on."""
        labels: dict[str, None] = {}
        own_names = {unit.name for unit in self.units}
        for unit in self.units:
            name = unit.name or "Unit"
            numbered = (each for number in count(2) if (each := f"{name} ({number})") not in own_names)
            labels[next(each for each in chain([name], numbered) if each not in labels)] = None
        return list(labels)

    def entrants(self, role: Role) -> tuple[Entrant, ...]:
        """The units that are shown, each with those army-wide rules that count in this role."""
        rules = self.rules_as(role)
        return tuple(
            Entrant(position, label, replace(unit, rules=unit.rules + rules) if rules else unit)
            for position, (label, unit) in enumerate(zip(self.labels, self.units, strict=True))
            if position not in self.hidden
        )

    def distinct(self, role: Role) -> tuple[Entrant, ...]:
        """As `entrants`, but the first of several identical units stands for them all, as "Tinkers ×3"."""
        alike: dict[Unit, list[Entrant]] = {}
        for each in self.entrants(role):
            alike.setdefault(replace(each.unit, name=unnumbered(each.unit.name), origin=""), []).append(each)
        return tuple(
            first._replace(label=f"{first.label} ×{len(rest) + 1}") if rest else first
            for first, *rest in alike.values()
        )

    def rules_as(self, role: Role) -> tuple[str, ...]:
        return tuple(text for text in self.rules if role_of(text) in (role, None))

    def showing(self, positions: Iterable[int]) -> "Side":
        return replace(self, hidden=tuple(sorted(set(range(len(self.units))).difference(positions))))

    def keeping(self, positions: Iterable[int]) -> "Side":
        """With only the units at `positions`."""
        kept = list(positions)
        hidden = tuple(new for new, old in enumerate(kept) if old in self.hidden)
        return Side(tuple(self.units[at] for at in kept), self.army if kept else "", hidden, self.rules)

    def as_shown(self) -> "Side":
        """Without its hidden units. The others keep their labels."""
        named = tuple(replace(unit, name=label) for unit, label in zip(self.units, self.labels, strict=True))
        return replace(self, units=named).keeping(at for at in range(len(named)) if at not in self.hidden)

    def in_front_of(self, earlier: "Side") -> "Side":
        """With `earlier`'s other units behind its own, hidden. They take along army-wide rules that it lacks."""
        rules = tuple(text for text in earlier.rules if text not in self.rules)
        arriving = {*self.units}
        kept = tuple(
            replace(unit, rules=unit.rules + rules)
            for unit, label in zip(earlier.units, earlier.labels, strict=True)
            if rules or arriving.isdisjoint((unit, replace(unit, name=label)))
        )
        hidden = (*self.hidden, *range(len(self.units), len(self.units) + len(kept)))
        return replace(self, units=self.units + kept, hidden=hidden)


def role_of(text: str) -> Role | None:
    """The side on which a phrase counts; None if it can't be read."""
    try:
        return "attacker" if parse_rule(text).phrase.is_attack else "target"
    except InputError:
        return None


def side_of(setup: MatrixSetup, role: Role) -> Side:
    if role == "attacker":
        return Side(setup.attackers, setup.attacker_army, setup.hidden_attackers, setup.attacker_rules)
    return Side(setup.targets, setup.target_army, setup.hidden_targets, setup.target_rules)


def with_side(setup: MatrixSetup, role: Role, side: Side) -> MatrixSetup:
    units, army, hidden, rules = side.units, side.army, side.hidden, side.rules
    if role == "attacker":
        setup = setup if units == setup.attackers else _in_a_phase_for(units, setup)
        return replace(setup, attackers=units, attacker_army=army, hidden_attackers=hidden, attacker_rules=rules)
    return replace(setup, targets=units, target_army=army, hidden_targets=hidden, target_rules=rules)


def _in_a_phase_for(attackers: Sequence[Unit], setup: MatrixSetup) -> MatrixSetup:
    """In the other phase, if they have weapons for that one only."""
    phases = {phase for phase in get_args(Phase) for unit in attackers if is_armed(unit, phase)}
    if len(phases) != 1 or phases.intersection(phases_of(setup)):
        return setup
    return replace(setup, situation=replace(setup.situation, phase=phases.pop()))


def swapped(setup: MatrixSetup) -> MatrixSetup:
    turned = with_side(with_side(setup, "attacker", side_of(setup, "target")), "target", side_of(setup, "attacker"))
    return replace(turned, sort_rows=setup.sort_columns, sort_columns=setup.sort_rows)


def phases_of(setup: MatrixSetup) -> tuple[Phase, ...]:
    return ("shooting", "melee") if setup.both_phases else (setup.situation.phase,)


def situations_in(phases: Sequence[Phase], situation: Situation, game: str) -> tuple[Situation, ...]:
    """Each phase with only what belongs to it, so that Overwatch doesn't spoil the melee that follows."""
    return tuple(
        Situation(
            phase,
            situation.conditions & {each.key for each in GAMES[game].conditions if phase in each.phases},
            situation.distance if phase == "shooting" else None,
        )
        for phase in phases
    )


def is_armed(unit: Unit, phase: Phase) -> bool:
    return any(
        weapon.enabled and weapon.count and (weapon.type == "melee") == (phase == "melee") for weapon in unit.weapons
    )
