"""Describes every stored field, and keeps a snapshot of that for each kind and version in `stored/schemas`.

python -m tests.files.schemas            rewrites the snapshots of versions that are not yet released
python -m tests.files.schemas --release  and then freezes them
"""

import dataclasses
import hashlib
import json
import sys
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from desktop_app.files import matchups, unit_json
from desktop_app.files.importing import Datasheet
from desktop_app.files.storage import formats, settings
from desktop_app.files.storage.converter import converter
from desktop_app.files.storage.recovery import Recovery
from desktop_app.model.army.scenario import DEFAULT_GAME
from desktop_app.model.army.stratagems import Stratagem
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.library.choices import Remembered
from desktop_app.model.library.collection import Collection
from desktop_app.model.rules.situation import Choices, Situation
from desktop_app.model.workspace.document import Workspace

FOLDER = Path(__file__).parent / "stored" / "schemas"
COMMAND = "python -m tests.files.schemas"
UNIT_TABLES = {
    Unit: unit_json.UNIT_FIELDS,
    Weapon: unit_json._WEAPON,
    Model: unit_json._MODEL,
    Ability: (*unit_json._ABILITY, "reading"),
}
# For each kind: its format, and the types that it stores, by their place in the file.
KINDS = {
    "workspace": (formats.WORKSPACE, {"workspace": Workspace}),
    "recovery": (formats.RECOVERY, get_type_hints(Recovery)),
    "excerpt": (formats.EXCERPT, {"view": str, "workspace": Workspace}),
    "settings": (formats.SETTINGS, {"any name": Union[settings.Value.__constraints__]}),  # noqa: UP007
    "library": (
        formats.LIBRARY,
        {
            "collection": Collection,
            "choices": Remembered,
            "datasheets": list[Datasheet],
            "texts": list[str],
            "obtained": str,
            "stratagems": list[Stratagem],
        },
    ),
    "matchup": (
        formats.MATCHUP,
        {
            "fields": Literal[matchups._FIELDS],
            "default game": Literal[DEFAULT_GAME],
            "unit": Unit,
            "situation": Situation,
            "choices": Choices,
        },
    ),
}


def describe(types):
    """A line for each field, with its type and default. Classes go unnamed, so renaming one changes nothing."""
    lines, seen = [], {}

    def shape(kind, path):
        origin, inside = get_origin(kind), get_args(kind)
        if origin is Literal:
            return " or ".join(sorted(map(json.dumps, inside)))
        if origin in (Union, UnionType):
            return " or ".join(sorted(shape(each, path) for each in inside))
        if origin:
            parts = ", ".join(shape(each, f"{path}[]") for each in inside if each is not ...)
            return f"{{{parts}}}" if hasattr(origin, "keys") else f"[{parts}]"
        if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
            if kind in seen:
                return f"<{seen[kind]}>"
            seen[kind] = path
            if kind in UNIT_TABLES:
                lines.append(f"{path} is written with: {', '.join(sorted(UNIT_TABLES[kind]))}")
            defaults, hints = _defaults(kind), get_type_hints(kind)
            for name in sorted(defaults):
                lines.append(f"{path}.{name}: {shape(hints[name], f'{path}.{name}')}{defaults[name]}")
            return "object"
        return "null" if kind is NoneType else "str" if kind is Path else kind.__name__

    for path, kind in types.items():
        lines.append(f"{path}: {shape(kind, path)}")
    return "\n".join(sorted(lines)) + "\n"


def _defaults(kind):
    """They count, since a file may leave out a field that is at its default."""
    if not dataclasses.is_dataclass(kind):
        return {name: _default(kind._field_defaults.get(name, dataclasses.MISSING)) for name in kind._fields}
    return {
        each.name: _default(each.default if each.default_factory is dataclasses.MISSING else each.default_factory())
        for each in dataclasses.fields(kind)
        if each.init
    }


def _default(value):
    if value is dataclasses.MISSING:
        return ""
    return f" = {json.dumps(converter(omit_defaults=True).unstructure(value), sort_keys=True)}"


def snapshot(kind, version, folder=FOLDER):
    return folder / f"{kind}-{version}.txt"


def digest(path):
    return hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()


def released(folder=FOLDER):
    """The digest of each frozen snapshot, by its file's name."""
    return json.loads((folder / "released.json").read_text("utf-8"))


def rewrite(kinds=KINDS, folder=FOLDER, *, release=False):
    """Returns the kinds that have changed since their release, and so need a new version."""
    frozen, refused = released(folder), []
    for kind, (stored, types) in kinds.items():
        path = snapshot(kind, stored.version, folder)
        if path.name not in frozen:
            path.write_text(describe(types), "utf-8", newline="\n")
        elif path.read_text("utf-8") != describe(types):
            refused.append(kind)
    if release and not refused:
        digests = {path.name: digest(path) for path in sorted(folder.glob("*.txt"))} | frozen
        (folder / "released.json").write_text(json.dumps(digests, indent=2) + "\n", "utf-8", newline="\n")
    return refused


if __name__ == "__main__":
    if changed := rewrite(release="--release" in sys.argv):
        sys.exit(f"Released, so add a step in desktop_app/files/storage/formats.py first: {', '.join(changed)}.")
