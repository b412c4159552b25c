import json
import struct

import pytest

from desktop_app.files.importing import import_path, import_text
from desktop_app.files.importing.own_json import imported_to_json
from desktop_app.model.basics.errors import InputError
from tests.files.importing import trees as t

WALKER = t.selection("Walker", "model", profiles=[t.body("Walker")], inside=[t.carrying(t.gun("Gun"))])
ROSTER = t.roster(WALKER | {"id": "led"}, WALKER | {"associations": [{"to": "led"}]})
ENTITIES = b'<?xml version="1.0"?><!-- hi --><!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
OTHER_GAME = {"roster": {"gameSystemId": "1", "gameSystemName": "Garden Skirmish"}}


def understated(archive):
    """The zip, claiming that its one file is tiny."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", 10) + archive[at + 4 :]


BAD_FILES = {
    "another game": (t.as_xml(OTHER_GAME), '"Garden Skirmish"'),
    "another game's catalogues": (t.download({"a.gst": {"gameSystem": {"id": "1", "name": "Chess"}}}), '"Chess"'),
    "cut XML": (t.as_xml(ROSTER)[:-40], "cut short"),
    "cut JSON": (t.as_json(ROSTER)[:-40], "cut short"),
    "cut zip": (t.zipped({"a.ros": t.as_xml(ROSTER)})[:-40], "cut short"),
    "bomb": (t.zipped({"a.ros": b" " * 5_000_000}), "zip bomb"),
    "bomb that lies": (understated(t.zipped({"a.ros": b" " * 5_000_000})), "damaged"),
    "zip in a zip": (t.zipped({"a.zip": t.zipped({"a.ros": "x"})}), "zip inside a zip"),
    "entities": (ENTITIES, "entities"),
    "entities in UTF-16": (ENTITIES.decode().encode("utf-16"), "entities"),
    "entities among catalogues": (t.zipped({"a.cat": ENTITIES, "b.cat": "x"}), "a.cat: .* entities"),
    "entities in a workbook": (t.zipped({"[Content_Types].xml": ENTITIES, "xl/a.xml": "x"}), "entities"),
    "damaged workbook": (t.zipped({"[Content_Types].xml": "<a", "xl/a.xml": "x"}), "workbook is damaged"),
    "deep XML": (b"<roster>" + b"<a>" * 5000, "depth"),
    "deep JSON": (b'{"roster":' * 5000, "nested deeper"),
    "too many elements": (b"<roster>" + b"<a/>" * 2_600_000, "elements"),
    "no units": (t.as_json(t.roster()), "no units"),
    "other XML": (b"<svg/>", '"svg"'),
    "other JSON": (b'{"a": 1}', "no roster, catalogue or units"),
    "other zip": (t.zipped({"a.txt": "x", "b.txt": "y"}), "no catalogues"),
    "PDF": (b"%PDF-1.4", "PDF"),
    "binary": (bytes(range(256)), "not a text file"),
    "empty": (b"", "empty"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_its_cause(tmp_path, name):
    data, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=f"^army.rosz: .*{cause}"):
        import_path(t.saved(tmp_path, data, "army.rosz"))
    assert [path.name for path in tmp_path.iterdir()] == ["army.rosz"]


def test_the_printed_json_imports_again():
    imported = import_text(t.as_json(ROSTER).decode())
    again = import_text(json.dumps(imported_to_json(imported)))
    assert (again.kind, again.name, again.units, again.attachments) == ("json", "Patrol", imported.units, ((1, 0),))


def test_a_reading_that_the_text_gives_anyway_is_dropped_only_from_units_to_keep(tmp_path):
    ability = {
        "name": "Keen",
        "text": "Each time this model makes an attack, add 1 to the Hit roll.",
        "automatic": True,
    }
    path = tmp_path / "units.json"
    path.write_text(json.dumps(imported_to_json(import_text(json.dumps({"units": [{"abilities": [ability]}]})))))
    kept, passing = (import_path(path, to_keep=to_keep).units[0].abilities[0] for to_keep in (True, False))
    assert kept.reading is None
    assert [effect.rule for effect in passing.reading.effects] == ["+1 to hit"]


def test_a_matchup_gives_its_two_units_and_a_bad_one_loses_no_other():
    matchups = [{"game": "aos-4", "attacker": {"name": "A"}, "target": {"name": "B"}}, {"attacker": {"modles": []}}]
    imported = import_text(json.dumps(matchups))
    assert (imported.game, [unit.name for unit in imported.units]) == ("aos-4", ["A", "B"])
    assert "modles" in t.warnings_of(imported)


def test_leaders_keep_to_their_own_namesake_down_a_chain_and_past_a_bad_unit():
    def unit(name, count, **more):
        return {"name": name, "models": [{"count": count, "toughness": 4, "wounds": 1}], **more}

    units = [
        {"models": 7},
        unit("Tinkers", 5),
        unit("Tinkers", 10),
        unit("Marshal", 1, leads="Tinkers"),
        unit("Pet", 2),
    ]
    links = [{"leader": 3, "unit": 1}, {"leader": 4, "unit": 3}]
    imported = import_text(json.dumps({"units": units, "attachments": links}))
    fielded = [(each.name, sum(model.count for model in each.models)) for each in imported.on_the_table()]
    assert fielded == [("Tinkers + Marshal + Pet", 8), ("Tinkers", 10)] and len(imported.warnings) == 1
