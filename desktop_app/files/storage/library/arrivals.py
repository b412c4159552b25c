"""Reads what the user hands over into something that the library can take. Slow, so for a background thread."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from desktop_app.files.importing import GAME_PICK, Catalogues, Imported, Question, import_path, import_text
from desktop_app.files.importing.assembly.archives import LARGEST_MEMBER, ArchivedFile, is_zip, zip_members
from desktop_app.files.importing.battlescribe.catalogues import read_catalogue_files
from desktop_app.files.storage.library.catalogues import CatalogueStore, Revision, catalogue_members
from desktop_app.files.storage.library.sources import Source, day_saved
from desktop_app.files.user_files import decode_text, read_bytes
from desktop_app.model.basics.errors import InputError
from desktop_app.model.library.collection import Collection, collection_key
from desktop_app.model.library.updating import members_of

# What list builders call a list that the player hasn't named.
_UNNAMED = re.compile(r"(?i)(?:new|unnamed|untitled)(?: (?:roster|list|army))?(?: \(?\d+\)?)?")


@dataclass(frozen=True, slots=True)
class Arrival:
    imported: Imported
    collection: Collection  # Its members are at the positions of `imported.units`.
    questions: tuple[Question, ...] = ()  # Those that are answered too, so that an answer can be changed.
    answers: Mapping[str, str] = field(default_factory=dict)
    other_datasheets: Sequence[str] = ()  # The army's, for when no suggestion is right.
    revision: Revision | None = None  # Of catalogues.


def read_arrival(source: Source, store: CatalogueStore, picks: Mapping[str, str]) -> Arrival:
    """Import `source`. An answer in `picks` is used only once its question comes up, so the user sees each one."""
    used = {key: picks[key] for key in picks if key == GAME_PICK}
    imported = _first_reading(source, store, used)
    if imported.kind == "catalogues":
        key, members = collection_key("catalogues", imported.game), catalogue_members(imported.datasheets)
        collection = Collection(key, "catalogues", imported.game, imported.name, members)
        revision = store.revised(imported.game, imported.datasheets, day_saved(source))
        return Arrival(imported, collection, revision=revision)
    asked: dict[str, Question] = {}
    while True:
        for question in imported.questions:
            asked.setdefault(question.key, question)
        known = {key: picks[key] for key in asked if picks.get(key) and key not in used}
        if not known:
            break
        used |= known
        imported = _read(source, store, used)
    still_open = {question.key for question in imported.questions}
    answers = {key: pick for key, pick in used.items() if key not in still_open}
    questions = [each for key, each in asked.items() if key != GAME_PICK and (key in still_open or key in answers)]
    questions.sort(key=lambda question: question.unit or 0)
    return Arrival(imported, _army(imported, source), tuple(questions), answers, _datasheet_labels(imported, store))


def _first_reading(source: Source, store: CatalogueStore, picks: Mapping[str, str]) -> Imported:
    """A file that holds all that it needs doesn't wait for the catalogues to load."""
    if store.waiting():
        try:
            imported = _read(source, store, picks)
        except InputError:
            pass  # It may be a list whose units only the catalogues can tell from other lines.
        else:
            if not _may_gain_from_catalogues(imported):
                return imported
        store.load()
    return _read(source, store, picks)


def _may_gain_from_catalogues(imported: Imported) -> bool:
    """They give a roster the army's rules that it only names, and tell what its profiles already include."""
    in_doubt = any(ability.built_in for unit in imported.units for ability in unit.abilities)
    has_gaps = imported.needs_catalogues or in_doubt or bool(imported.detachments or imported.abilities)
    return imported.kind == "list" or (imported.kind == "roster" and has_gaps)


def _read(source: Source, store: CatalogueStore, picks: Mapping[str, str]) -> Imported:
    if isinstance(source, tuple):
        return read_catalogue_files([_member(path) for path in source])
    catalogues = Catalogues(tuple(datasheet for datasheets in store.loaded.values() for datasheet in datasheets))
    return (
        import_path(source, catalogues, picks) if isinstance(source, Path) else import_text(source, catalogues, picks)
    )


def _member(path: Path) -> ArchivedFile:
    size = path.stat().st_size if path.is_file() else 0
    return ArchivedFile(PurePosixPath(path.name), size, partial(read_bytes, path, LARGEST_MEMBER))


def _army(imported: Imported, source: Source) -> Collection:
    members = members_of(imported.units, imported.attachments)
    key = f"army-{secrets.token_hex(6)}"
    name = imported.faction if imported.faction and _UNNAMED.fullmatch(imported.name) else imported.name
    whole = (imported.faction, imported.detachments, imported.abilities)
    text = _text_of(source) if imported.kind == "list" else ""
    return Collection(key, "army", imported.game, name, members, name, *whole, list_text=text)


def _text_of(source: Source) -> str:
    if not isinstance(source, Path):
        return str(source)
    content = read_bytes(source, LARGEST_MEMBER)
    return decode_text(zip_members(content)[0].read() if is_zip(content) else content)


def _datasheet_labels(imported: Imported, store: CatalogueStore) -> list[str]:
    datasheets = store.loaded.get(imported.game, ())
    own = [each for each in datasheets if imported.faction in (each.faction, *each.also_in)]
    return sorted((datasheet.label for datasheet in own or datasheets), key=str.casefold)
