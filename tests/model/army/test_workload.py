"""A list that would take too long is refused before any of it is worked out."""

import json

import pytest

from desktop_app.cli import main
from desktop_app.model.damage.core.plans import Plan

GUN = {"attacks": 300, "skill": 3, "strength": 4, "damage": "D6", "rules": ["Sustained Hits 1", "Devastating Wounds"]}
HORDE = [{"count": 200, "toughness": 4, "save": 3, "wounds": 3, "rules": ["Feel No Pain 5+"]}]
MIXED = [{"count": 10, "toughness": 4, "save": save, "wounds": 3} for save in (5, 2, 4)]


def fight(models, *weapons):
    return {"attacker": {"weapons": weapons}, "target": {"models": models}}


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ([fight(MIXED, GUN | {"attacks": 1500})] * 900, "limit is 300 billion steps"),
        ([fight(MIXED, *(GUN | {"name": "Gun", "mode": str(ap), "ap": ap} for ap in range(4)))] * 999, "300 billion"),
        ([fight(HORDE, GUN | {"attacks": 2000})] * 1001, "limit is 1,000 matchups of over"),
        ([{}] * 10_001, "limit is 10,000 matchups"),
        ([0] * 700_000, "limit of 600,000 values"),
        (fight(HORDE, GUN) | {"situation": ["cover"] * 1001}, "situation: The limit is 1,000 items"),
        ([fight(HORDE, GUN), fight(HORDE, GUN | {"count": 20})], "matchup 2: The limit is 5,000 attacks"),
    ],
)
def test_refused_before_any_work(content, limit, tmp_path, capsys, monkeypatch):
    monkeypatch.delattr(Plan, "strike")
    path = tmp_path / "list.json"
    path.write_text(json.dumps(content), encoding="utf-8")
    assert main(["calc", str(path)]) == 2
    assert limit in capsys.readouterr().err
