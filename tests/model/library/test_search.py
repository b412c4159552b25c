from dataclasses import replace

import pytest

from desktop_app.model.library.armies import army_of
from desktop_app.model.library.groups import groups_of
from desktop_app.model.library.search import Finder
from tests.model.library.units import MARSHAL, NOTHING, TINKERS, WAGON, army

NAMES = ("War Wagon", "Rivet Crew", "T’in Ogrés", "Clockwork Dreadnaughts")
OURS = army_of(army(TINKERS, MARSHAL, WAGON, *(replace(WAGON, name=name) for name in NAMES)), NOTHING)
THEIRS = army_of(replace(army(WAGON), key="army-2", game="40k-10", name="Raiders"), NOTHING)


def found(typed, only=None, game="40k-11"):
    return Finder().find(typed, [OURS, THEIRS], only, game)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("t", "Tinkers"),
        ("TINK", "Tinkers"),
        ("tinkres", "Tinkers"),
        ("marhs", "Marshal"),
        ("dredanuaghts", "Clockwork Dreadnaughts"),
        ("naught", "Clockwork Dreadnaughts"),
        ("wagon war", "War Wagon"),
        ("warwagon", "War Wagon"),
        ("tin ogres", "T’in Ogrés"),
        ("arc lance", "Marshal"),
        ("character", "Marshal"),
    ],
)
def test_the_best_match_comes_first(typed, first):
    assert found(typed)[0].unit.name == first


def test_a_name_beats_a_weapon():
    assert [entry.unit.name for entry in found("rivet")] == ["Rivet Crew", "Tinkers"]


@pytest.mark.parametrize("typed", ["zeppelin", "tinkers zeppelin", "?!", "x" * 10_000])
def test_what_is_not_there_is_not_found(typed):
    assert found(typed) == []


def test_the_current_game_leads_and_a_filter_holds():
    assert [found("wagon", game=game)[0].game for game in ("40k-11", "40k-10")] == ["40k-11", "40k-10"]
    assert found("wagon", groups_of(THEIRS)[0]) == found("raiders wagon") == list(THEIRS.entries)
