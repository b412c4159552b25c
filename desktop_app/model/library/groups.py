"""The library's entries under headings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from desktop_app.model.library.armies import Army, Entry
from desktop_app.model.rules.games import GAMES


@dataclass(frozen=True, slots=True)
class Heading:
    """An army, a game's catalogues, or a faction in those."""

    key: str
    title: str
    army: Army
    rows: tuple["Heading | Entry", ...]

    @property
    def game(self) -> str:
        return self.army.game

    @property
    def is_whole(self) -> bool:
        return self.key == self.army.key

    def entries(self) -> Iterator[Entry]:
        for row in self.rows:
            yield from row.entries() if isinstance(row, Heading) else (row,)


Row = Heading | Entry


def groups_of(army: Army) -> tuple[Heading, ...]:
    if army.kind == "generic":
        return by_place(army)
    if army.kind == "catalogues":
        return (Heading(army.key, f"{GAMES[army.game].short_name} catalogues", army, by_place(army)),)
    return (Heading(army.key, army.name, army, army.entries),)


def by_place(army: Army) -> tuple[Heading, ...]:
    places: dict[str, list[Entry]] = {}
    for entry in army.entries:
        places.setdefault(entry.place, []).append(entry)
    if army.kind == "catalogues":
        for entries in places.values():
            entries.sort(key=lambda entry: entry.unit.name.casefold())
    start = "" if army.kind == "generic" else f"{army.key}/"  # The generic groups stay open when the game changes.
    return tuple(Heading(start + place, place, army, tuple(entries)) for place, entries in places.items())


def every_group(rows: Iterable[Row]) -> Iterator[Heading]:
    for row in rows:
        if isinstance(row, Heading):
            yield row
            if row.is_whole:  # Only those hold other groups.
                yield from every_group(row.rows)


def key_of(row: Row) -> str:
    return row.key if isinstance(row, Heading) else entry_key(row.collection, row.position)


def entry_key(collection: str, position: int) -> str:
    return f"{collection}#{position}"
