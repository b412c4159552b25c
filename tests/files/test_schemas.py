"""No stored field changes without a new version."""

from dataclasses import field, fields, make_dataclass

import pytest

from desktop_app.files.storage import formats
from desktop_app.files.storage.versions import Format
from tests.files import schemas


@pytest.mark.parametrize("kind", schemas.KINDS)
def test_the_stored_fields_are_those_of_their_version(kind):
    stored, types = schemas.KINDS[kind]
    path = schemas.snapshot(kind, stored.version)
    step = "Add a step in files/storage/formats.py. " if path.name in schemas.released() else ""
    assert path.exists(), f"Run `{schemas.COMMAND}`."
    assert schemas.describe(types) == path.read_text("utf-8"), f"{step}Run `{schemas.COMMAND}`."


@pytest.mark.parametrize(("name", "digest"), schemas.released().items())
def test_a_released_snapshot_never_changes(name, digest):
    kind, version = name.removesuffix(".txt").split("-")
    assert schemas.digest(schemas.FOLDER / name) == digest
    assert schemas.KINDS[kind][0].version >= int(version)


def test_every_kind_has_a_snapshot():
    declared = {each.kind for each in vars(formats).values() if isinstance(each, Format)}
    assert declared == {stored.kind for stored, _ in schemas.KINDS.values()}


@pytest.mark.parametrize("kind", schemas.UNIT_TABLES)
def test_every_field_of_a_unit_is_written(kind):
    assert {each.name for each in fields(kind)} - {"carriers"} <= set(schemas.UNIT_TABLES[kind])


def holding(*inner):
    return {"file": make_dataclass("Outer", [("parts", tuple[make_dataclass("Inner", inner), ...])])}


@pytest.mark.parametrize(
    "changed", [[("size", int, 1), ("more", int, 0)], [("bulk", int, 1)], [("size", str, 1)], [("size", int, 2)], []]
)
def test_a_released_version_is_not_rewritten_but_the_next_is(tmp_path, changed):
    (tmp_path / "released.json").write_text("{}")
    first = {"toy": (Format("toy", []), holding(("size", int, field(default=1))))}
    assert schemas.rewrite(first, tmp_path, release=True) == []
    before = (tmp_path / "toy-1.txt").read_text()
    assert schemas.rewrite({"toy": (Format("toy", []), holding(*changed))}, tmp_path) == ["toy"]
    for types in (holding(("draft", int)), holding(*changed)):
        assert schemas.rewrite({"toy": (Format("toy", [formats.only_adds_fields]), types)}, tmp_path) == []
        assert (tmp_path / "toy-2.txt").read_text() == schemas.describe(types)
    assert (tmp_path / "toy-1.txt").read_text() == before
