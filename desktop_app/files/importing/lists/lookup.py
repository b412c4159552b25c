"""Finds the datasheet that a name in a list means."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.datasheets import Catalogues, Datasheet, Option

MOST_SUGGESTIONS = 6


class Match(NamedTuple):
    datasheet: Datasheet | None
    suggestions: tuple[str, ...] = ()
    doubt: str = ""  # Why the user should check it.


class Lookup:
    """The datasheets of one game, seen from one army."""

    def __init__(self, catalogues: Catalogues, game: str, picks: Mapping[str, str]) -> None:
        self.game = game
        self.picks = picks
        self.datasheets = [datasheet for datasheet in catalogues.datasheets if datasheet.game == game]
        self.factions: list[str] = []  # The army's, the most particular first.

    @cached_property
    def _by_name(self) -> dict[str, list[Datasheet]]:
        found: dict[str, list[Datasheet]] = {}
        for datasheet in self.datasheets:
            found.setdefault(names.key(datasheet.unit.name), []).append(datasheet)
        return found

    def has(self, name: str) -> bool:
        return names.key(name) in self._by_name

    def find_faction(self, lines: Iterable[str], unit_names: Iterable[str]) -> None:
        """From the lines above a list, or else from its units."""
        known = {name for datasheet in self.datasheets for name in (datasheet.faction, *datasheet.also_in)}
        own: Counter[str] = Counter()
        fielded: Counter[str] = Counter()
        for datasheets in (self._by_name.get(names.key(name), []) for name in unit_names):
            own.update({datasheet.faction for datasheet in datasheets})
            fielded.update({name for datasheet in datasheets for name in (datasheet.faction, *datasheet.also_in)})
        lines = list(lines)
        named = [name for name in sorted(known) if any(names.is_part(name, line) for line in lines)]
        # A title may name an enemy, so a faction has to be able to field the units too.
        best = max(fielded.values(), default=0)
        named = [name for name in named if 2 * fielded[name] >= best]
        if named:
            self.factions = sorted(
                named, key=lambda name: (-fielded[name], own[name] > 0 and self._is_parent(name, named))
            )
        elif own:
            top = max((fielded[name], own[name]) for name in own)
            leading = [name for name in own if (fielded[name], own[name]) == top]
            self.factions = leading if len(leading) == 1 else []

    def _is_parent(self, faction: str, others: Sequence[str]) -> bool:
        return any(sheet.faction == faction and not set(others).isdisjoint(sheet.also_in) for sheet in self.datasheets)

    def unit(self, name: str, question_key: str, parts: Sequence[str] = ()) -> Match:
        """`parts` are the models and wargear that the list names under it."""
        if picked := self.picks.get(question_key):
            for datasheet in self.datasheets:
                if datasheet.label == picked:
                    return Match(datasheet)
        exact = self._best(self._by_name.get(names.key(name), []), name)
        near = [] if exact and self._is_ours(exact[0]) else self._best(self._near(name), name)
        found = near if near and (not exact or self._is_ours(near[0])) else exact
        if len(found) == 1 and found is exact:
            foreign = self.factions and not self._is_ours(found[0])
            doubt = f"{self.factions[0]} has no such unit, so that of {found[0].faction} was taken." if foreign else ""
            return Match(found[0], self._suggestions(name, found) if doubt else (), doubt)
        fits = [_has_how_many(datasheet, parts) for datasheet in found]
        if found and fits.count(max(fits)) == 1:
            taken = found[fits.index(max(fits))]
            return Match(taken, self._suggestions(name, [taken, *found]), f"It was taken to be {taken.label}.")
        return Match(None, self._suggestions(name, found), "Several datasheets fit." if found else "")

    def enhancement(self, name: str) -> Option | None:
        found = self._enhancements.get(names.key(name), [])
        return min(found, key=lambda each: self._rank(each[0]))[1] if found else None

    @cached_property
    def _enhancements(self) -> dict[str, list[tuple[Datasheet, Option]]]:
        found: dict[str, list[tuple[Datasheet, Option]]] = {}
        for datasheet in self.datasheets:
            for option in datasheet.enhancements:
                found.setdefault(names.key(option.name), []).append((datasheet, option))
        return found

    def _rank(self, datasheet: Datasheet) -> int:
        if datasheet.faction in self.factions:
            return self.factions.index(datasheet.faction)
        return len(self.factions) + set(self.factions).isdisjoint(datasheet.also_in)

    def _is_ours(self, datasheet: Datasheet) -> bool:
        return self._rank(datasheet) <= len(self.factions)

    def _best(self, datasheets: list[Datasheet], name: str) -> list[Datasheet]:
        def standing(datasheet: Datasheet) -> tuple[bool, bool, int]:
            other_status = ("legends" in datasheet.unit.name.lower()) != ("legends" in name.lower())
            return not self._is_ours(datasheet), other_status, self._rank(datasheet)

        top = min(map(standing, datasheets), default=None)
        best = [datasheet for datasheet in datasheets if standing(datasheet) == top]
        return best[:1] if all(datasheet.unit == best[0].unit for datasheet in best) else best

    def _near(self, name: str) -> list[Datasheet]:
        """The army's datasheets whose name differs by a slip, or by the faction's name, or has more words."""
        ours = [datasheet for datasheet in self.datasheets if not self.factions or self._is_ours(datasheet)]
        faction_words = {word for faction in self.factions for word in names.words(faction)}
        short = " ".join(word for word in names.words(name) if word not in faction_words)
        for spelling in (name, short):
            slips = names.misspelt(spelling, {names.key(datasheet.unit.name) for datasheet in ours})
            if names.key(spelling) in slips:
                slips = [names.key(spelling)]
            if found := [datasheet for datasheet in ours if names.key(datasheet.unit.name) in slips]:
                return found
        return [datasheet for datasheet in ours if self.factions and names.is_part(short, datasheet.unit.name)]

    def _suggestions(self, name: str, first: list[Datasheet]) -> tuple[str, ...]:
        def closeness(datasheet: Datasheet) -> float:
            return names.likeness(name, datasheet.unit.name) + (15 if self._is_ours(datasheet) else 0)

        ranked = first + sorted(self.datasheets, key=closeness, reverse=True)[: 2 * MOST_SUGGESTIONS]
        return tuple(dict.fromkeys(datasheet.label for datasheet in ranked))[: max(len(first), MOST_SUGGESTIONS)]


def _has_how_many(datasheet: Datasheet, parts: Sequence[str]) -> int:
    unit = datasheet.unit
    known = (*(each.name for each in datasheet.options), *(each.name for each in unit.weapons))
    return len({names.key(name) for name in known} & {names.key(name) for name in parts})
