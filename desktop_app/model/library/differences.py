"""What a newer version of an army changes, value by value, in the players' words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.library.collection import Collection
from desktop_app.model.library.updating import paired
from desktop_app.model.rules.games import GAMES, Game

Part = TypeVar("Part", Weapon, Model, Ability)


def army_differences(old: Collection, new: Collection) -> list[str]:
    """A line for each unit that differs as imported, whatever the user has edited. Empty if nothing does."""
    game, successors = GAMES[old.game], paired(old.members, new.members)
    lines = [f"{member.unit.name}: new" for at, member in enumerate(new.members) if at not in successors.values()]
    for at, member in enumerate(old.members):
        if at not in successors:
            lines += [] if member.outdated else [f"{member.unit.name}: no longer there"]
        elif member.unit != (unit := new.members[successors[at]].unit) and not member.removed:
            lines.append(f"{unit.name}: {'; '.join(_unit_differences(member.unit, unit, game)) or 'details changed'}")
    if own := [*_values(old, new, {"detachments": "detachments"}), *ability_differences(old.abilities, new.abilities)]:
        lines.append(f"The army's own rules: {'; '.join(own)}")
    return list(dict.fromkeys(lines))


def ability_differences(old: Sequence[Ability], new: Sequence[Ability]) -> list[str]:
    return list(_parts(old, new, {"cost": "CP"}))


def _unit_differences(old: Unit, new: Unit, game: Game) -> list[str]:
    if any(model.wounds for model in old.models) and not any(model.wounds for model in new.models):
        return ["the catalogues no longer have it, so it would lose its profiles"]
    shared = {"count": "count", "rules": "rules"}
    of_models = _parts(old.models, new.models, {**game.model_fields, **shared, "keywords": "keywords"})
    return [
        *_values(old, new, {"points": "points", "rules": "rules"}),
        *(each.removeprefix(f"{new.name} ") if len(new.models) == 1 else each for each in of_models),
        *_parts(old.weapons, new.weapons, {**game.weapon_fields, **shared}),
        *ability_differences(old.abilities, new.abilities),
    ]


def _parts(old: Sequence[Part], new: Sequence[Part], words: Mapping[str, str]) -> Iterator[str]:
    arrived = [part for part in new if part not in old]
    for part in (part for part in old if part not in new):
        successor = next((each for each in arrived if _title(each) == _title(part)), None)
        if successor is None:
            yield f"loses {_title(part)}"
            continue
        arrived.remove(successor)
        changes = list(_values(part, successor, words))
        changes += ["reworded"] * (getattr(part, "text", "") != getattr(successor, "text", ""))
        if changes:
            yield f"{_title(part)} {', '.join(changes)}"
    yield from (f"gains {_title(part)}" for part in arrived)


def _title(part: Weapon | Model | Ability) -> str:
    return f"{part.name} ({part.mode})" if isinstance(part, Weapon) and part.mode else part.name


def _values(old: object, new: object, words: Mapping[str, str]) -> Iterator[str]:
    for field, word in words.items():
        before, after = getattr(old, field), getattr(new, field)
        if isinstance(before, tuple):
            yield from (f"{verb} {each}" for verb, each in _exchanged(before, after))
        elif before != after:
            yield f"{word} {_shown(before)} → {_shown(after)}"


def _exchanged(before: Sequence[str], after: Sequence[str]) -> Iterable[tuple[str, str]]:
    yield from (("loses", each) for each in before if each not in after)
    yield from (("gains", each) for each in after if each not in before)


def _shown(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else "none" if value in (None, "") else str(value)
