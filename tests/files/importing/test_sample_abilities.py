"""Abilities in other people's real files, from the import to the numbers. ODDSMITH_SAMPLES names their folder."""

import json
import zipfile
from dataclasses import replace
from functools import cache

import pytest

from desktop_app import cli
from desktop_app.files.importing import Catalogues, import_path, import_text
from desktop_app.model.army.applying.readings import reading_of, without_abilities
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.applying.standings import Stance, standings_of
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.rules.situation import Situation
from tests.files.importing.test_samples import DUMMY, GAMES, GUNNER, SAMPLES, catalogue

TRUE_NUMBERS = json.loads((SAMPLES / "true-numbers.json").read_text(encoding="utf-8"))
REPORTED = SAMPLES.parent / "cases" / "reported.json"
CASES = json.loads(REPORTED.read_text(encoding="utf-8")) if REPORTED.is_file() else []
LISTS = [case for case in CASES if "list.txt" in case["files"]]

INFANTRY = Unit("Infantry", keywords=("Infantry",), models=(Model("Trooper", 20, "4", "3+", wounds="2"),))
VEHICLE = Unit("Vehicle", keywords=("Vehicle",), models=(Model("Vehicle", 1, "10", "3+", wounds="100"),))
SHOTS = Unit("Shots", weapons=(Weapon("Gun", attacks="12", skill="3+", strength="5", ap="-1", damage="2"),))


@cache
def library(game):
    return Catalogues(catalogue(game).datasheets)


def mean(attacker, situation, target, game):
    return outcome_of(build_loadout(Scenario((Attack(attacker, situation),), target, game)).matchup).damage.mean


@pytest.mark.parametrize("case", TRUE_NUMBERS, ids=lambda case: case["name"])
def test_a_pasted_unit_has_its_true_numbers(case):
    army = import_text(case["list"], library("40k-11"), {"game": "40k-11"})
    (unit,) = in_army(army.on_the_table(), army.game, army.abilities)
    shooting = Situation("shooting", distance=9)
    situation = Situation("melee", frozenset({"charged"})) if case["phase"] == "melee" else shooting
    for each, expected in ((unit, case["expected"]), (without_abilities(unit), case["without"])):
        dealt = [mean(each, situation, target, army.game) for target in (INFANTRY, VEHICLE)]
        assert [*dealt, mean(SHOTS, shooting, each, army.game)] == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("case", LISTS, ids=lambda case: case["name"])
def test_a_reported_list_gets_its_number(case, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in case["files"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert cli.main([*(each.replace("{samples}", str(SAMPLES)) for each in case["args"]), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean_damage"][0] == pytest.approx(case["expected"]["mean_damage"][0])


@pytest.mark.parametrize("game", GAMES)
def test_every_unit_evaluates_with_its_switches_off_and_with_each_on(game):
    factions = {each.name: each.abilities for each in library(game).factions(game)}
    situations = (Situation("shooting"), Situation("melee"))
    switched = 0
    for sheet in catalogue(game).datasheets:
        (unit,) = in_army([sheet.unit], game, factions.get(sheet.faction, ()))
        matchups = [(Stance(True, (each,)), each) for each in situations if is_armed(unit, each)]
        matchups += [(Stance(False, situations[:1]), situations[0])] * all(model.save for model in unit.models)
        for stance, situation in matchups:
            labels = {each.effect.switch for each in standings_of(unit, game, stance) if each.state == "off"}
            switched += len(labels)
            for switches in ((), *zip(labels)):
                each = replace(unit, switches=switches)
                attacker, target = (each, DUMMY) if stance.attacking else (GUNNER, each)
                assert mean(attacker, situation, target, game) > 0, (sheet.label, switches)
    assert switched > 200


def is_armed(unit, situation):
    return any(each.enabled and (each.type == "melee") == (situation.phase == "melee") for each in unit.weapons)


def test_wargear_that_a_profile_includes_is_not_added_again(game="40k-11"):
    """No unit's wargear adds to the Wounds of a model that already has more than its fellows for it."""
    for sheet in catalogue(game).datasheets:
        kinds = [each for each in sheet.options if each.model and each.model.wounds.isdigit()]
        for option in (each for each in sheet.options if not each.model and not each.changes):
            bearers = [int(each.model.wounds) for each in kinds if option.name in each.wargear]
            others = [int(each.model.wounds) for each in kinds if option.name not in each.wargear]
            if bearers and others and min(bearers) > max(others):
                for ability in option.abilities:
                    adds = any(each.rule == "+1 Wounds" for each in reading_of(ability, game).effects)
                    assert not adds or "wounds" in ability.built_in, sheet.label


@pytest.mark.parametrize(("game", "least"), [("40k-11", 129), ("aos-4", 64)])
def test_tournament_lists_get_the_rules_of_their_detachments(game, least):
    """The others name none, or one that the catalogues lack. An Army of Renown has battle traits in place of one."""
    archive, served = zipfile.ZipFile(SAMPLES / "tournament-lists.zip"), 0
    for name in (name for name in archive.namelist() if name.startswith(game) and name.endswith(".txt")):
        army = import_text(archive.read(name).decode(), library(game))
        givers = {each.giver for each in army.abilities}
        has_rules = bool(givers & set(army.detachments)) or any(" - " in giver for giver in givers)
        assert has_rules or any(each.key.startswith("detachment") for each in army.questions), name
        served += has_rules
    assert served >= least


def test_stratagems_are_those_of_the_main_game():
    imported = import_path(SAMPLES / "stratagems-40k-10.zip")
    text = zipfile.ZipFile(SAMPLES / "stratagems-40k-10.zip").read("Stratagems.csv").decode("utf-8-sig")
    assert (imported.game, imported.warnings) == ("40k-10", ())
    assert len({each.name for each in imported.stratagems if not each.detachment}) == 12
    assert not any("<" in each.text for each in imported.stratagems)
    # Without the list of detachments, those of other modes stay in, but never under a main one's name.
    names = {each.detachment for each in imported.stratagems}
    assert tuple(each for each in import_text(text).stratagems if each.detachment in names) == imported.stratagems
