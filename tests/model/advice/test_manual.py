"""The manual's worked examples say what the advisor says."""

import json
import re
from dataclasses import replace
from pathlib import Path

from desktop_app.files.matchups import matchup_from_json
from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import advise
from desktop_app.model.advice.from_here import KnownRoll, from_here
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.reroll.decision import decide
from desktop_app.model.advice.split import best_split
from desktop_app.model.army.units import Model, Unit

MANUAL = (Path(__file__).parents[3] / "docs" / "advice.md").read_text(encoding="utf-8")
SCOUTS = Unit("Scouts", 45, models=(Model("", 3, "3", "5+", wounds="1"),))


def answers():
    matchup = matchup_from_json(json.loads(re.search(r"```json(.*?)```", MANUAL, re.DOTALL)[1]))
    advice = advise(matchup, Goal())
    (attack,) = matchup.attacks
    carbines = replace(attack, unit=replace(attack.unit, weapons=attack.unit.weapons[:1]))
    return [
        sentences.about_order(advice),
        sentences.about_reroll(advice),
        sentences.about_best_buff(advice),
        sentences.about_buff(advice, advice.defences[0]),
        sentences.about_choices(advise(replace(matchup, attacks=(carbines,)), Goal("damage"))),
        sentences.about_copies(advice),
        sentences.about_split(matchup, best_split(matchup, SCOUTS, "destroy")),
        sentences.about_split(matchup, best_split(matchup, SCOUTS, "points")),
        sentences.about_roll(Goal(), advice.value, from_here(matchup, 0, 0, KnownRoll("hits", 10, 4))),
        sentences.about_decision(Goal(), decide(matchup, Goal(), "hits", 10, 4)),
    ]


def test_every_quoted_answer():
    quotes = [" ".join(quote.replace("> ", "").split()) for quote in re.findall(r"(?:^> .*\n)+", MANUAL, re.MULTILINE)]
    assert quotes == answers()
