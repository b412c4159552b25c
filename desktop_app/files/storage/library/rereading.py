"""Reads the library's text lists again with newer catalogues. Slow, so for a background thread."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from desktop_app.files.importing import GAME_PICK, Notice
from desktop_app.files.storage.library.arrivals import read_arrival
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.collection import Collection
from desktop_app.model.library.differences import army_differences


class Reread(NamedTuple):
    army: Collection
    newer: Collection | None  # What its list is read as now. None if that is no different, or it can't be read.
    differences: list[str]
    doubts: list[str]  # Why it can't be read, or the names in it that now match nothing.


def reread(armies: Iterable[Collection], store: CatalogueStore, picks: Mapping[str, str]) -> list[Reread]:
    return [_reread(army, store, picks) for army in armies]


def _reread(army: Collection, store: CatalogueStore, picks: Mapping[str, str]) -> Reread:
    if not army.list_text:
        return Reread(army, None, [], ["The library has no text list of it. Import it again to update it."])
    try:
        arrival = read_arrival(army.list_text, store, {**picks, GAME_PICK: army.game})
    except InputError as error:
        return Reread(army, None, [], [f"Its list could not be read again. {error}"])
    newer = replace(arrival.collection, source_name=army.source_name)
    if differences := army_differences(army, newer):
        doubts = [Notice(question.text, question.unit) for question in arrival.imported.questions]
        return Reread(army, newer, differences, list(map(arrival.imported.describe, doubts)))
    return Reread(army, None, [], [])
