"""The envelope of every file that the app stores: what it is, and the version of its format."""

import json
from collections.abc import Mapping
from typing import Any

from desktop_app.model.basics.errors import InputError


def stored_kind(value: object) -> str | None:
    """Such as "workspace"; None for JSON that the app did not store."""
    kind = value.get("oddsmith") if isinstance(value, dict) else None
    return kind if isinstance(kind, str) else None


def wrap(kind: str, version: int, content: Mapping[str, object], *, readable: bool = True) -> str:
    document = {"oddsmith": kind, "version": version, **content}
    text = json.dumps(document, indent=2 if readable else None, ensure_ascii=not readable)
    return text.encode("utf-8", "backslashreplace").decode() + "\n"  # Half a surrogate pair becomes its JSON escape.


def unwrap(value: object, kind: str, newest: int) -> dict[str, Any]:
    """The content of a stored file, if it is a `kind` of a version up to `newest`."""
    if not isinstance(value, dict) or stored_kind(value) != kind:
        raise InputError(f"This is not an Oddsmith {kind}.")
    version = value.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"This {kind} is damaged: it has no format version.")
    if version > newest:
        raise InputError(
            f"This {kind} is from a newer Oddsmith: its format is version {version}, and this release reads up to "
            f"version {newest}. Update Oddsmith to open it."
        )
    return {name: part for name, part in value.items() if name not in ("oddsmith", "version")}
