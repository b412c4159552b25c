"""The six kinds of stored file, each with its version and the migrations that lead up to it.

To start a new version, add one step to the end of its list. A step takes the plain JSON of one version, without
"oddsmith" and "version", and returns that of the next. It uses none of the model's types, since those go on changing.
"""

from typing import Any

from desktop_app.files.storage.versions import Format, Migration, Stored


def only_adds_fields(fields: Stored) -> Stored:
    """The step to a version whose new fields all have defaults that mean what the old files meant."""
    return fields


def _with_texts_read(part: Any) -> Any:
    """Version 1 left abilities as prose. Wherever the library holds one, its text is read from now on."""
    if isinstance(part, list):
        return list(map(_with_texts_read, part))
    if not isinstance(part, dict):
        return part
    leaders = {model.get("leader") for model in part.get("models", ())} if "abilities" in part else set()
    holders = (part, *part.get("models", ()), *part.get("weapons", ())) if "abilities" in part else ()
    typed = sorted({rule for each in holders for rule in each.get("rules", ()) if rule.startswith(("+", "-"))})
    return {
        name: [_read(each, leaders, typed) for each in value]
        if name in ("abilities", "innate") and isinstance(value, list)
        else _with_texts_read(value)
        for name, value in part.items()
    }


def _read(ability: Stored, leaders: set[str], typed: list[str]) -> Stored:
    """Rules that the user chose hold in place of the reading.

    Whether the profiles include it, or one of the `typed` modifiers stands for it, was not recorded.
    """
    if ability.get("rules") or not ability.get("text"):
        return ability
    owner, _, name = ability["name"].partition(": ")
    text = ability["text"].removesuffix("\n(The profiles include its changes to them.)")
    whose = {"name": name, "leader": owner} if owner in leaders else {}
    return ability | whose | {"text": text, "automatic": True, "built_in": ["maybe", *typed]}


def _inside_recovery(step: Migration) -> Migration:
    return lambda fields: fields | {"workspace": step(fields["workspace"])}


# An excerpt holds only some of a workspace's fields, and its "view": a step passes on what it doesn't know.
_WORKSPACE_STEPS: list[Migration] = [only_adds_fields]
# A step meets four shapes: a collection has "kind", the other files "datasheets" or "stratagems", the choices none.
_LIBRARY_STEPS: list[Migration] = [_with_texts_read]
_SETTINGS_STEPS: list[Migration] = []
# People type these, mostly with no version, which counts as 1: a step leaves alone what is already in the new form.
_MATCHUP_STEPS: list[Migration] = [only_adds_fields]

WORKSPACE = Format("workspace", _WORKSPACE_STEPS)
EXCERPT = Format("excerpt", _WORKSPACE_STEPS)
RECOVERY = Format("recovery file", [_inside_recovery(step) for step in _WORKSPACE_STEPS])
LIBRARY = Format("library file", _LIBRARY_STEPS)
SETTINGS = Format("settings file", _SETTINGS_STEPS)
MATCHUP = Format("matchup", _MATCHUP_STEPS)
