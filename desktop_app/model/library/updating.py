"""Takes in a newer version of a list or of catalogues, and keeps what the user did to the old one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from desktop_app.model.army.leaders import with_leaders
from desktop_app.model.army.units import Model, Unit
from desktop_app.model.basics.text import fold
from desktop_app.model.library.collection import Collection, Member, tagged

_MOST_NAMESAKES = 30  # Beyond this many units of one name, they are paired in order.


class Changes(NamedTuple):
    """What a newer version of a list would change, as the names of units."""

    added: list[str]
    changed: list[str]
    gone: list[str]
    edits_kept: list[str]


def members_of(units: Sequence[Unit], attachments: Iterable[tuple[int, int]] = ()) -> tuple[Member, ...]:
    """`attachments` are positions of (leader, led). Without any, each unit's `leads` tells."""
    links = {leader: led for leader, led in attachments if units[leader].models and units[led].models}
    return _linked([Member(replace(unit, leads="")) for unit in units], links or _links_by_name(units))


def updated(old: Collection, arriving: Sequence[Member]) -> Collection:
    """`old` with the `arriving` members in place of its own. An edited unit that they lack stays, as outdated."""
    old = tagged(old) if old.kind == "army" else old  # Catalogues keep their namesakes in order.
    successors = paired(old.members, arriving)
    members = list(arriving)
    links = {at: member.leads for at, member in enumerate(arriving) if member.leads is not None}
    for at, position in successors.items():
        own = old.members[at]
        members[position] = replace(own, unit=arriving[position].unit, outdated=False)
        if own.placed and (own.leads is None or own.leads in successors):
            links.pop(position, None)
            links |= {} if own.leads is None else {position: successors[own.leads]}
    members += [
        replace(member, outdated=True)
        for at, member in enumerate(old.members)
        if at not in successors and member.edited
    ]
    return replace(old, members=_linked(members, links))


def newer_version(old: Collection, new: Collection) -> Collection:
    """The army `old` with all that the list `new` says. Its name, buffs, switches and rules stay."""
    listed = {name: getattr(new, name) for name in ("source_name", "faction", "detachments", "abilities", "list_text")}
    return replace(updated(old, new.members), **listed)


def changes_between(old: Sequence[Member], arriving: Sequence[Member]) -> Changes:
    successors = paired(old, arriving)
    known = {position for at, position in successors.items() if not old[at].outdated}
    return Changes(
        [member.unit.name for position, member in enumerate(arriving) if position not in known],
        [old[at].unit.name for at, position in successors.items() if old[at].unit != arriving[position].unit],
        [member.unit.name for at, member in enumerate(old) if at not in successors and not member.outdated],
        [member.unit.name for member in old if member.edited],
    )


def earlier_version(armies: Iterable[Collection], new: Collection) -> Collection | None:
    """The army that `new` most likely updates. Lists are often left unnamed, so they must share units too."""
    names = {_name(member) for member in new.members}

    def shared(army: Collection) -> float:
        own = {_name(member) for member in army.members}
        return len(names & own) / (min(len(names), len(own)) or 1)

    def title(army: Collection) -> tuple[str, str]:
        return army.game, fold(army.source_name)

    best = max((army for army in armies if title(army) == title(new)), key=shared, default=None)
    return best if best and shared(best) >= 1 / 3 else None


def unlikeness(one: Unit, other: Unit) -> int:
    """0 for equal units; the more they differ, the higher."""
    return (
        len(set(one.weapons) ^ set(other.weapons))
        + len(set(one.models) ^ set(other.models))
        + (one.points != other.points)
        + (one != other)
    )


def _name(member: Member) -> tuple[str, str]:
    return member.faction, fold(member.unit.name)


def paired(old: Sequence[Member], new: Sequence[Member]) -> dict[int, int]:
    """From positions in `old` to those of the same units in `new`. Of namesakes, the most alike go together."""
    named: dict[tuple[str, str], tuple[list[int], list[int]]] = {}
    for side, members in enumerate((old, new)):
        for position, member in enumerate(members):
            named.setdefault(_name(member), ([], []))[side].append(position)
    pairs: dict[int, int] = {}
    for olds, news in named.values():
        if not 1 < max(len(olds), len(news)) <= _MOST_NAMESAKES:
            pairs.update(zip(olds, news, strict=False))
            continue
        ranked = sorted((unlikeness(old[at].unit, new[to].unit), old[at].removed, at, to) for at in olds for to in news)
        for _, _, at, to in ranked:
            if at not in pairs and to in news:
                pairs[at] = to
                news.remove(to)
    return pairs


def _linked(members: Sequence[Member], links: dict[int, int]) -> tuple[Member, ...]:
    """Each with the end of its chain of `links` as `leads`. A link in a circle, or to a removed unit, is dropped."""
    sound: dict[int, int] = {}

    def head_of(at: int) -> int:
        while at in sound:
            at = sound[at]
        return at

    for leader, led in links.items():
        if head_of(led) != leader and not (members[leader].removed or members[led].removed):
            sound[leader] = led
    heads = (head_of(at) if at in sound else None for at in range(len(members)))
    return tuple(
        member if member.leads == head else replace(member, leads=head)
        for member, head in zip(members, heads, strict=True)
    )


def _links_by_name(units: Sequence[Unit]) -> dict[int, int]:
    """As `with_leaders` joins them: it is given stand-ins whose one model is named for the unit's position."""
    if not any(unit.leads for unit in units):
        return {}
    stand_ins = [
        Unit(unit.name, leads=unit.leads, models=(Model(str(at)),) if unit.models else ())
        for at, unit in enumerate(units)
    ]
    return {int(model.name): int(unit.models[0].name) for unit in with_leaders(stand_ins) for model in unit.models[1:]}
