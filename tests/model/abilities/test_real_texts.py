"""Real texts, some with model-labelled readings. ODDSMITH_SAMPLES names their folder."""

import csv
import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from desktop_app import evaluate_dice
from desktop_app.files.effect_json import reading_to_json
from desktop_app.model.abilities.reader import read_ability
from desktop_app.model.army.applying.needs import parse_need
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import parse_rule
from tests.model.abilities.catalogue_texts import texts_in

SAMPLES = Path(os.environ.get("ODDSMITH_SAMPLES") or "no samples")
if not (SAMPLES / "abilities.json").is_file():
    pytest.skip("ODDSMITH_SAMPLES names no folder of samples", allow_module_level=True)


def essence(effect):
    """What two readings must agree on, ending in whether it is behind a switch."""
    if "mortal" in effect:
        return round(effect["mean"], 3), bool(effect.get("per_model")), True
    rule, switched = parse_rule(effect["rule"]), bool(effect.get("switch"))
    phase = "any" if effect.get("weapons") else rule.phase  # Naming the weapons may imply it.
    needs = frozenset(() if switched else effect.get("needs", ()))
    return rule.phrase, rule.number, str(rule.roll), tuple(map(str, rule.tests)), phase, effect["to"], needs, switched


def test_the_labelled_texts():
    labels = json.loads((SAMPLES / "abilities.json").read_text("utf-8"))
    right, unsafe, missed, noisy = [], [], [], []
    for label in labels:
        reading = reading_to_json(read_ability(label["game"], label["kind"], label["name"], label["text"]))
        wanted, got = (set(map(essence, each["effects"])) for each in (label, reading))
        right += [label["name"]] * (label["status"] == reading["status"] == "read" and wanted == got)
        unsafe += [label["name"]] * any(not switched for *_, switched in got - wanted)
        missed += [label["name"]] * (label["status"] != "idle" and reading["status"] == "idle")
        noisy += [label["name"]] * (label["status"] == "idle" and reading["status"] != "idle")
    statuses = [label["status"] for label in labels]
    assert len(right) >= 0.9 * statuses.count("read")
    assert unsafe == []
    assert len(missed) <= 0.02 * (len(labels) - statuses.count("idle")), missed
    assert len(noisy) <= 0.05 * statuses.count("idle"), noisy


def check(effect, game):
    if effect.mortal:
        assert effect.switch
        assert evaluate_dice(effect.mortal).mean > 0
    else:
        assert GAMES[game].has(parse_rule(effect.rule).phrase), effect
    assert all(parse_need(need).kind for need in effect.needs)


@pytest.mark.parametrize("game", ["40k-10", "40k-11", "aos-4"])
def test_every_effect_in_the_catalogues_suits_its_game(game):
    texts = texts_in(SAMPLES / "catalogues" / f"{game}.zip")
    effects = {each for text, (kind, name) in texts.items() for each in read_ability(game, kind, name, text).effects}
    assert len(effects) > 500
    for effect in effects:
        check(effect, game)


def test_every_stratagem_is_behind_a_switch():
    with zipfile.ZipFile(SAMPLES / "stratagems-40k-10.zip") as archive:
        table = io.StringIO(archive.read("Stratagems.csv").decode("utf-8-sig"))
    rows = csv.DictReader(table, delimiter="|", quoting=csv.QUOTE_NONE)
    effects = [
        each for row in rows for each in read_ability("40k-10", "stratagem", row["name"], row["description"]).effects
    ]
    assert len(effects) > 500
    for effect in effects:
        check(effect, "40k-10")
        assert effect.switch
        assert effect.mortal or effect.to in ("friends", "enemy"), effect
