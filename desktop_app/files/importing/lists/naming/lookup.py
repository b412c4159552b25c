"""Finds the datasheet that a name in a list means."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from desktop_app.files.importing.assembly import names
from desktop_app.files.importing.assembly.datasheets import Catalogues, Datasheet, Option
from desktop_app.model.army.edits import keep_models
from desktop_app.model.basics.text import fold

MOST_SUGGESTIONS = 6
_INITIALS = re.compile(r"(.+) [\[(](\w{2,4})[\])]")  # Of a variant's label.
_NICKNAME = re.compile(r'"[^"]*"|(?<!\w)\'.*\'(?!\w)')
_PARTING = re.compile(r" -+ |--|[:,|/()[\]]|\baka\b")


class Match(NamedTuple):
    datasheet: Datasheet | None
    suggestions: tuple[str, ...] = ()
    doubt: str = ""  # Why the user should check it.
    is_foreign: bool = False  # The only doubt is that it belongs to another faction.


class Lookup:
    """The datasheets of one game, seen from one army."""

    def __init__(self, catalogues: Catalogues, game: str, picks: Mapping[str, str]) -> None:
        self.game = game
        self.picks = picks
        self.datasheets = [datasheet for datasheet in catalogues.datasheets if datasheet.game == game]
        self.known_factions = [faction for datasheet in self.datasheets for faction in datasheet.factions]
        self.factions: list[str] = []  # The army's, the most particular first.
        self.detachments: tuple[str, ...] = ()
        self.is_translated = False  # The list's names may not be in English.

    @cached_property
    def _by_name(self) -> dict[str, list[Datasheet]]:
        found: dict[str, list[Datasheet]] = {}
        for datasheet in self.datasheets:
            found.setdefault(names.key(datasheet.unit.name), []).append(datasheet)
        return found

    def has(self, name: str) -> bool:
        return names.key(name) in self._by_name

    def resembles(self, name: str) -> bool:
        return self.has(name) or bool(names.misspelt(name, self._by_name))

    def is_on_datasheet(self, unit_name: str, name: str) -> bool:
        """Whether a unit has a model or wargear of about this name."""
        parts = {part for each in self._by_name.get(names.key(unit_name), ()) for part in _parts_of(each)}
        return bool(names.misspelt(name, parts))

    @cached_property
    def _choices(self) -> set[tuple[str, bool]]:
        choices = (each for faction in self.known_factions for each in faction.choices)
        return {(names.key(each.name), each.kind == "regiment") for each in choices}

    def is_regiment(self, name: str) -> bool:
        return (names.key(name), True) in self._choices

    def is_army_choice(self, name: str) -> bool:
        """Whether it is a detachment, a formation or a lore."""
        return (names.key(name), False) in self._choices

    def find_faction(self, lines: Iterable[str], unit_names: Iterable[str]) -> None:
        """From the lines above a list, or else from its units."""
        known = {sheet.faction for sheet in self.datasheets}.union(*{sheet.also_in for sheet in self.datasheets})
        own: Counter[str] = Counter()
        fielded: Counter[str] = Counter()
        for datasheets in (self._by_name.get(names.key(name), []) for name in unit_names):
            own.update({datasheet.faction for datasheet in datasheets})
            fielded.update({name for datasheet in datasheets for name in (datasheet.faction, *datasheet.also_in)})
        # A title may name an enemy, so a faction has to be able to field the units too.
        lines, best = list(lines), max(fielded.values(), default=0)
        able = (name for name in sorted(known) if 2 * fielded[name] >= best)
        named = [name for name in able if any(names.is_part(name, line) for line in lines)]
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

    def unit(self, name: str, question_key: str, parts: Iterable[str] = (), points: float | None = None) -> Match:
        """`parts` are the models and wargear that the list names under it."""
        if picked := self.picks.get(question_key):
            for datasheet in self.datasheets:
                if datasheet.label == picked:
                    return Match(datasheet)
        match, likely = self._match(name, parts, points)
        return (
            match._replace(suggestions=self._suggestions(name, likely)) if match.doubt or not match.datasheet else match
        )

    def certain(self, name: str) -> Datasheet | None:
        match = self._match(name, (), None)[0] if self.has(name) else Match(None)
        return None if match.doubt else match.datasheet

    def _match(self, name: str, parts: Iterable[str], points: float | None) -> tuple[Match, list[Datasheet]]:
        """With the datasheets to suggest first."""
        exact = self._best(self._named(name), name)
        near = [] if exact and self._is_ours(exact[0]) else self._best(self._near(name), name)
        if not exact and (model := self._lone_model(name)):
            return Match(model), []
        found = near if near and (not exact or self._is_ours(near[0])) else exact
        wanted = set(map(names.key, parts)) if len(found) != 1 else set()
        found = found or self._best(self._beside_nickname(name) or self._with_parts(wanted), name)

        def fit(datasheet: Datasheet) -> tuple[int, bool, bool]:
            costs_it = any(size.points == points for size in datasheet.sizes)
            return (
                len(_parts_of(datasheet) & wanted) if wanted else 0,
                fold(datasheet.unit.name) == fold(name),
                costs_it,
            )

        fits = list(map(fit, found))
        if not found or fits.count(max(fits)) > 1:
            return Match(None, doubt="Several datasheets fit." if found else ""), found
        taken = found[fits.index(max(fits))]
        if (
            found is exact
            and all(each.faction == taken.faction for each in found)
            and (len(found) == 1 or all(max(fits)[1:]))
        ):
            if not self.factions or self._is_ours(taken):
                return Match(taken), []
            doubt = f"{self.factions[0]} has no such unit, so that of {taken.faction} was taken."
            return Match(taken, doubt=doubt, is_foreign=True), found
        return Match(taken, doubt=f"It was taken to be {taken.label}."), [taken, *found]

    def _named(self, name: str) -> list[Datasheet]:
        if short := _INITIALS.fullmatch(name):
            base = names.words(short[1])
            variants = [
                each
                for each in self.datasheets
                if (label := re.search(r"\(([^()]+)\)", each.unit.name))
                and "".join(word[0] for word in label[1].split()).lower() == short[2].lower()
                and names.words(each.unit.name[: label.start()]) == base
            ]
            if variants:
                return variants
        return self._by_name.get(names.key(name)) or self._by_name.get(names.key(_NICKNAME.sub("", name)), [])

    def _beside_nickname(self, name: str) -> list[Datasheet]:
        return [each for piece in _PARTING.split(name) for each in self._by_name.get(names.key(piece), ())]

    def _with_parts(self, wanted: set[str]) -> list[Datasheet]:
        """A renamed or translated unit is known by its models and wargear, if only one datasheet has them all."""
        found = [each for each in self._ours() if wanted <= _parts_of(each)] if len(wanted) > 1 else []
        return found if len(found) == 1 else []

    def _lone_model(self, name: str) -> Datasheet | None:
        """A hero whom lists name as a unit, and the catalogue as one model of another, as a datasheet of its own."""
        found = [
            (datasheet, position)
            for datasheet in self._ours()
            for position, model in enumerate(datasheet.unit.models)
            if model.count == 1 and names.key(model.name) == names.key(name)
        ]
        if len(found) != 1 or any(model.count > 1 for model in found[0][0].unit.models):
            return None
        datasheet, position = found[0]
        unit = replace(keep_models(datasheet.unit, [position]), sizes=())
        options = (each for each in datasheet.options if not each.model or names.key(each.name) == names.key(name))
        return replace(datasheet, unit=unit, sizes=(), options=tuple(options))

    def _ours(self) -> list[Datasheet]:
        return [datasheet for datasheet in self.datasheets if not self.factions or self._is_ours(datasheet)]

    @cached_property
    def our_enhancements(self) -> dict[str, Option]:
        return {option.name: option for datasheet in self._ours() for option in datasheet.enhancements}

    def near_enhancement(self, name: str) -> Option | None:
        """The army's enhancement whose name is spelt nearly so, or has a label in brackets."""
        ours = {names.key(re.sub(r"\(.*\)", "", each)): option for each, option in self.our_enhancements.items()}
        return next((ours[key] for key in names.misspelt(re.sub(r"\(.*\)", "", name), ours)), None)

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
        return datasheet.faction in self.factions or any(map(datasheet.also_in.__contains__, self.factions))

    def _best(self, datasheets: list[Datasheet], name: str) -> list[Datasheet]:
        def standing(datasheet: Datasheet) -> tuple[bool, bool, int]:
            other_status = ("legends" in datasheet.unit.name.lower()) != ("legends" in name.lower())
            return not self._is_ours(datasheet), other_status, self._rank(datasheet)

        top = min(map(standing, datasheets), default=None)
        best = [datasheet for datasheet in datasheets if standing(datasheet) == top]
        return best[:1] if all(datasheet.unit == best[0].unit for datasheet in best[1:]) else best

    def _near(self, name: str) -> list[Datasheet]:
        """The army's datasheets whose name differs by a slip, or by the faction's name, or has more words."""
        ours = self._ours()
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


def _parts_of(datasheet: Datasheet) -> set[str]:
    """The keys of its models and wargear."""
    unit = datasheet.unit
    found = ([each.name for each in part] for part in (datasheet.options, unit.weapons, unit.models))
    return {names.key(name) for part in found for name in part}
