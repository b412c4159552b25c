"""Reads a game's catalogues into datasheets."""

from collections import Counter
from collections.abc import Sequence

from desktop_app.files.importing.assembly.archives import ArchivedFile, Unsafe, check_total, is_zip, zip_members
from desktop_app.files.importing.assembly.copying import replace
from desktop_app.files.importing.assembly.datasheets import Datasheet, Option
from desktop_app.files.importing.assembly.documents import (
    MALFORMED,
    MOST_NODES,
    Node,
    ParsedFile,
    name_of,
    read_document,
    refuse_game,
)
from desktop_app.files.importing.assembly.results import Imported, Notice
from desktop_app.files.importing.battlescribe.army_rules import FactionReader
from desktop_app.files.importing.battlescribe.contents import ContentReader
from desktop_app.files.importing.battlescribe.entries import CatalogueEntry
from desktop_app.files.importing.battlescribe.factions import File, find_units
from desktop_app.files.importing.battlescribe.index import Index
from desktop_app.files.importing.battlescribe.links import EntryReader
from desktop_app.files.importing.battlescribe.options import make_datasheet
from desktop_app.files.user_files import decode_as_written
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.progress import checkpoint
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.rules.games import GAMES

SUFFIXES = (".cat", ".gst", ".catz", ".gstz", ".json", ".xml")
_SHARE_FOR_PARSING = 0.3


def read_catalogue_files(members: Sequence[ArchivedFile]) -> Imported:
    """One damaged file doesn't lose the others."""
    members = [member for member in members if member.path.suffix.lower() in SUFFIXES]
    total = sum(member.size for member in members)
    check_total(total)
    documents: list[ParsedFile] = []
    damaged: list[str] = []
    done = unpacked = nodes = 0
    for member in members:
        checkpoint(_SHARE_FOR_PARSING * done / (total or 1))
        done += member.size
        try:
            data = member.read()
            if is_zip(data):
                data = b"".join(inner.read() for inner in zip_members(data)[:1])
            unpacked += len(data)
            check_total(unpacked)
            document = read_document(decode_as_written(data), MOST_NODES - nodes)
        except Unsafe as error:
            raise Unsafe(f"{member.path.name}: {error}") from None
        except InputError as error:
            damaged.append(f"{member.path.name} was left out: {error}")
            continue
        if document and document.kind in ("catalogue", "gameSystem"):
            documents.append(document)
            nodes += document.nodes
        elif member.path.suffix.lower() not in (".json", ".xml"):
            damaged.append(f"{member.path.name} was left out: it is not a catalogue.")
    if not documents:
        raise InputError(damaged[0] if damaged else "There are no catalogues (.cat, .gst or .json files) in it.")
    return read_catalogues(documents, damaged)


def read_catalogues(documents: Sequence[ParsedFile], damaged: Sequence[str] = ()) -> Imported:
    games = Counter(document.game for document in documents if document.game)
    if not games:
        system = next((document for document in documents if document.kind == "gameSystem"), None)
        raise refuse_game("set of catalogues" if system else "catalogue", name_of(system.root) if system else "")
    game = games.most_common(1)[0][0]
    warnings = [Notice(text) for text in damaged]
    if others := len(documents) - games[game]:
        warnings.append(Notice(f"Left out {counted(others, 'file')} of other games. Import each game by itself."))
    with located("The catalogues are damaged"):
        try:
            roots = [document.root for document in documents if document.game == game]
            index = Index(roots)
            units, files = find_units(roots, index)
        except MALFORMED:
            raise InputError("a file's list of entries has the wrong shape.") from None
    warnings += [Notice(_missing_units(file)) for file in files if file.missing]
    contents = ContentReader(game, index.find)
    factions = FactionReader(files, contents, index)
    reader, datasheets = EntryReader(index, game, contents), list[Datasheet]()
    read_groups: set[str] = set()
    for position, root in enumerate(units):
        checkpoint(_SHARE_FOR_PARSING + (1 - _SHARE_FOR_PARSING) * position / len(units))
        try:
            entry = reader.unit(root.node, root.link, root.catalogue_id)
            datasheet, faults = make_datasheet(entry, game, root.faction, root.also_in)
        except MALFORMED as error:
            cause = str(error) if isinstance(error, InputError) else "Its entry is damaged."
            warnings.append(Notice(f"{quote(str(root.node.get('name')))} was left out. {cause}"))
            continue
        if not datasheet.unit.weapons and not any(model.save for model in datasheet.unit.models):
            # Lores and formations are units to a list builder.
            warnings += [Notice(f"{quote(entry.name)} was left out. {fault}") for fault in entry.faults[:1]]
            continue
        if enhancements := _new_enhancements(entry, reader, read_groups):
            datasheet = replace(datasheet, enhancements=enhancements)
        warnings += [Notice(text, len(datasheets)) for text in dict.fromkeys(faults)]
        datasheets.append(datasheet)
    if not datasheets:
        cause = warnings[0].text if warnings else "Import the whole folder or zip, not one file of it."
        raise InputError(f"The catalogues hold no units that can be read. {cause}")
    warnings += map(Notice, factions.warnings)
    datasheets = factions.handed_to(datasheets)
    _tell_namesakes_apart(datasheets)
    name = f"{GAMES[game].name} catalogues"
    found = tuple(datasheet.unit for datasheet in datasheets)
    return Imported("catalogues", game, name, found, tuple(warnings), datasheets=tuple(datasheets))


def _missing_units(file: File) -> str:
    examples = listed([quote(name) for name in file.missing[:3] if name])
    return (
        f"{file.name} lists {counted(len(file.missing), 'entry', 'entries')} from a file that is missing"
        f"{', such as ' if examples else ''}{examples}. Import the whole download to get them."
    )


def _new_enhancements(entry: CatalogueEntry, reader: EntryReader, read_groups: set[str]) -> tuple[Option, ...]:
    options: list[Option] = []
    group: Node
    for group in entry.enhancements:
        if group.get("id") not in read_groups:
            read_groups.add(group.get("id"))
            try:
                options += reader.enhancements(group)
            except MALFORMED:
                continue  # A list that names one of them gets a warning then.
    return tuple(options)


def _tell_namesakes_apart(datasheets: list[Datasheet]) -> None:
    seen: Counter[str] = Counter()
    for position, datasheet in enumerate(datasheets):
        seen[datasheet.label] += 1
        if seen[datasheet.label] > 1:
            datasheets[position] = replace(datasheet, namesake=seen[datasheet.label])
