"""Every distinct ability text in a zip of catalogues, straight from the files and with no importer between."""

import json
import zipfile
from xml.etree import ElementTree

_NOT_ABILITIES = ("Unit", "Ranged Weapons", "Melee Weapons", "Transport")
_LISTS = ("profiles", "sharedProfiles", "rules", "sharedRules")


def texts_in(path):
    """Text -> (kind, name). The game is the file's name."""
    found = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith((".cat", ".gst")):
                _gather(_as_json(ElementTree.fromstring(archive.read(name))), path.stem, found)
            elif name.endswith(".json"):
                _gather(next(iter(json.loads(archive.read(name)).values())), path.stem, found)
    return found


def _as_json(element):
    entry = dict(element.attrib) | {"$text": element.text or ""}
    for child in element:
        tag = child.tag.partition("}")[2]
        entry[tag] = child.text or "" if tag == "description" else [_as_json(each) for each in child]
    return entry


def _gather(entry, game, found):
    for key, children in entry.items():
        for child in children if isinstance(children, list) else ():
            if key in _LISTS:
                if text := _text(child, game).strip():
                    found.setdefault(text, ("army rule" if "ules" in key else "datasheet", child.get("name", "")))
            elif isinstance(child, dict):
                _gather(child, game, found)


def _text(entry, game):
    kind = entry.get("typeName")
    if kind is None:
        return entry.get("description", "")
    if kind in _NOT_ABILITIES or (game.startswith("aos") and not kind.startswith("Ability")):
        return ""
    fields = [(each["name"], str(each.get("$text") or "")) for each in entry.get("characteristics", ())]
    fields = [(name, value) for name, value in fields if value.strip()]
    return fields[0][1] if len(fields) == 1 else "\n".join(f"{name}: {value}" for name, value in fields)
