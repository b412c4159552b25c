"""The one step from units with abilities to units with rules, each of which names its source."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.applying.granting import Granted, as_it_stands, granted
from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.applying.standings import Stance, Standing, standings_of
from desktop_app.model.army.applying.withdrawing import without_withdrawn
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.wording import listed


class Resolved(NamedTuple):
    scenario: Scenario  # Its units have no abilities left.
    attackers: tuple[Granted, ...]
    target: Granted


def stances_in(scenario: Scenario) -> list[tuple[Unit, Stance]]:
    """Each attacker with its stance, and last the target."""
    attacks = scenario.attacks
    stances = [
        (attack.unit, Stance(True, (attack.situation,), turn > 0 and _is_the_same_unit(attacks[turn - 1], attack)))
        for turn, attack in enumerate(attacks)
    ]
    return [*stances, (scenario.target, Stance(False, tuple(dict.fromkeys(attack.situation for attack in attacks))))]


def resolved(scenario: Scenario) -> Resolved:
    *attackers, (target, defending) = stances_in(scenario)
    if not target.abilities and not any(unit.abilities for unit, _ in attackers):
        return Resolved(scenario, tuple([as_it_stands(unit) for unit, _ in attackers]), as_it_stands(target))
    game = scenario.game
    by_target = _resolved(target, game, defending)
    ready = []
    on_target: list[Ability] = []
    for turn, (unit, stance) in enumerate(attackers):
        own = _resolved(unit, game, stance)
        on_target += own.on_enemy
        if by_target.on_enemy or own.granted is None:
            ready.append(
                _meeting(unit, game, stance, by_target.on_enemy, target if own.granted is None else None, turn)
            )
        else:
            ready.append(own.granted)
    defender = _meeting(target, game, defending, tuple(on_target), None, 0) if on_target else by_target.granted
    assert defender is not None
    attacks = tuple([Attack(each.unit, attack.situation) for each, attack in zip(ready, scenario.attacks, strict=True)])
    return Resolved(Scenario(attacks, defender.unit, game, scenario.choices, scenario.name), tuple(ready), defender)


def is_self_contained(unit: Unit, game: str, stance: Stance) -> bool:
    """Whether it resolves to the same against any enemy of which this holds too."""
    if not unit.abilities:
        return True
    alone = _resolved(unit, game, stance)
    return alone.granted is not None and not alone.on_enemy


class _Alone(NamedTuple):
    """What can be worked out without the enemy, and so serves a whole row or column of a matrix."""

    granted: Granted | None  # None if it deals mortal wounds, which depend on the enemy.
    on_enemy: tuple[Ability, ...]


@lru_cache(maxsize=4096)
def _resolved(unit: Unit, game: str, stance: Stance) -> _Alone:
    applied = [each for each in standings_of(unit, game, stance) if each.state == "applied"]
    arriving: dict[int, list[Effect]] = {}
    for each in filter(_is_outgoing, applied):
        effect = Effect(each.rule, to="friends", weapons=each.effect.weapons, only=each.effect.only, only_units=True)
        arriving.setdefault(each.ability, []).append(effect)
    on_enemy = (
        Ability(unit.abilities[at].name, reading=Reading("read", tuple(effects)), giver=unit.name or "The enemy")
        for at, effects in arriving.items()
    )
    deals_mortals = any(each.effect.mortal for each in applied)
    return _Alone(None if deals_mortals else _meeting(unit, game, stance, (), None, 0), tuple(on_enemy))


@lru_cache(maxsize=1024)
def _meeting(
    unit: Unit, game: str, stance: Stance, suffered: tuple[Ability, ...], enemy: Unit | None, turn: int
) -> Granted:
    unit, withdrawn = without_withdrawn(unit, game)
    if suffered:
        unit = replace(unit, abilities=unit.abilities + suffered)
    standings = standings_of(unit, game, stance)
    own = [each for each in standings if each.state == "applied" and not _is_outgoing(each)]
    result = granted(unit, own, stance.situations[0].phase if stance.situations else "shooting", enemy)
    notes = [*_notes(unit, game, standings), *result.notes]
    notes += [note for is_attack, note in withdrawn if is_attack == stance.attacking]
    if turn and any(each.effect.per_target_model for each in own):
        notes.append(
            "mortal wounds are rolled for each model that the target started with: its losses are not applied."
        )
    owner = unit.name or ("The attacker" if stance.attacking else "The target")
    return result._replace(notes=tuple(f"{owner}: {note}" for note in dict.fromkeys(notes)))


def _notes(unit: Unit, game: str, standings: Sequence[Standing]) -> Iterator[str]:
    readings = [(ability, reading_of(ability, game)) for ability in unit.abilities if not ability.off]
    if prose := [ability.title or "an ability" for ability, reading in readings if reading is None]:
        yield f"abilities not applied: {listed(list(dict.fromkeys(prose)))}."
    # A stratagem counts only when it is used, so nothing is amiss while it isn't.
    unread = [
        ability.title for ability, reading in readings if reading and reading.status == "unread" and not ability.cost
    ]
    if unread:
        yield f"abilities not read, and so not applied: {listed(list(dict.fromkeys(unread)))}."
    for each in standings:
        if each.state == "not applied":
            yield f"{each.effect.rule or unit.abilities[each.ability].title} is not applied: {each.why}."


def _is_outgoing(standing: Standing) -> bool:
    return standing.effect.to == "enemy" and not standing.effect.mortal


def _is_the_same_unit(before: Attack, attack: Attack) -> bool:
    return before.situation.phase != attack.situation.phase and before.unit == attack.unit
