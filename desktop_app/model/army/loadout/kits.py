"""What each model may use at once in Warhammer 40,000: pistols or other guns; one melee weapon and Extra Attacks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum, auto

from desktop_app.model.army import units as army
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage import matchup as profiles
from desktop_app.model.rules import limits
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.rule import keyword_set

# Pairs of a weapon's position in its unit and how many of it are used, in the order of those positions.
Kit = tuple[tuple[int, int], ...]

_FIRE_EVERYTHING = frozenset({"monster", "vehicle"})


class Kind(Enum):
    GUN = auto()
    PISTOL = auto()
    MELEE = auto()
    EXTRA = auto()  # Used whatever else is.


def kind_of(weapon: profiles.Weapon) -> Kind:
    phrases = {rule.phrase.acts_as for rule in weapon.rules}
    if weapon.mortal is not None:
        return Kind.EXTRA
    if weapon.type == "melee":
        return Kind.EXTRA if v.EXTRA_ATTACKS in phrases else Kind.MELEE
    return Kind.PISTOL if v.PISTOL in phrases else Kind.GUN


def merged(selections: Iterable[Kit]) -> Kit:
    counts: dict[int, int] = {}
    for selection in selections:
        for position, count in selection:
            counts[position] = counts.get(position, 0) + count
    return tuple(sorted(counts.items()))


def kit_options(unit: army.Unit, kinds: Mapping[int, Kind]) -> list[list[Kit]]:
    """For each set of models that carry the same, the selections open to them. `kinds` holds the weapons at hand."""
    models = unit.models
    if not any(model.count for model in models if not model.leader):
        models += (army.Model(count=max((unit.weapons[at].count for at in kinds), default=0)),)
    if sum(model.count for model in models) > limits.MOST_MODELS:
        raise InputError(f"the limit is {limits.MOST_MODELS:,} models")
    if {*kinds.values(), Kind.EXTRA} in ({Kind.GUN, Kind.EXTRA}, {Kind.PISTOL, Kind.EXTRA}):  # No model must choose.
        return [[tuple((at, unit.weapons[at].count) for at in kinds)]]
    decisions = [[tuple((at, unit.weapons[at].count) for at, kind in kinds.items() if kind is Kind.EXTRA)]]
    for (fires_everything, kit), bearers in _kits(unit, models, kinds).items():
        if any(kinds[at] is Kind.MELEE for at, _ in kit):
            decisions.append([((at, bearers),) for at, _ in kit])
            continue
        groups = [(Kind.GUN, Kind.PISTOL)] if fires_everything else [(Kind.GUN,), (Kind.PISTOL,)]
        options = [tuple((at, each * bearers) for at, each in kit if kinds[at] in group) for group in groups]
        decisions.append([option for option in options if option])
    return decisions


def _kits(unit: army.Unit, models: tuple[army.Model, ...], kinds: Mapping[int, Kind]) -> Counter[tuple[bool, Kit]]:
    """How many models carry each set of weapons, apart by whether they are Monsters or Vehicles.

    A list says how many of a weapon a group of models has, not which of them have it. Each weapon goes to those with
    the fewest of its kind, and then the fewest of any: nine rifles and a launcher among ten models are one gun each.
    """
    group_of = [group for group, model in enumerate(models) for _ in range(model.count)]
    carried: list[Counter[int]] = [Counter() for _ in group_of]
    loads = {kind: [0] * len(group_of) for kind in Kind}
    total_load = [0] * len(group_of)

    shares = [
        (group, at, count)
        for at, kind in kinds.items()
        if kind is not Kind.EXTRA
        for group, count in _shares(unit.weapons[at], unit.models)
        if count
    ]
    for group, at, count in sorted(shares, key=lambda share: (share[0] is None, -share[2])):
        load = loads[kinds[at]]
        takers = [
            figure for figure, own in enumerate(group_of) if own == group or (group is None and not models[own].leader)
        ]
        takers.sort(key=lambda figure: (load[figure], total_load[figure]))
        each, spare = divmod(count, len(takers))
        for rank, figure in enumerate(takers[:count]):
            given = each + (rank < spare)
            carried[figure][at] += given
            load[figure] += given
            total_load[figure] += given

    large = [not _FIRE_EVERYTHING.isdisjoint(keyword_set(unit.keywords + model.keywords)) for model in models]
    return Counter(
        (large[group], tuple(sorted(kit.items()))) for group, kit in zip(group_of, carried, strict=True) if kit
    )


def _shares(weapon: army.Weapon, models: tuple[army.Model, ...]) -> list[tuple[int | None, int]]:
    """How many of it each group of models has. `count` holds over `carriers`; None stands for any but leaders."""
    shares: list[tuple[int | None, int]] = []
    left = weapon.count
    for carrier in weapon.carriers:
        if 0 <= carrier.model < len(models) and models[carrier.model].count:
            shares.append((carrier.model, min(left, carrier.count)))
            left -= shares[-1][1]
    return [*shares, (None, left)]
