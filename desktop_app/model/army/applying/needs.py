"""Decides the conditions that an effect needs, from its unit and the situation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from desktop_app.model.army.applying.filters import names_of, passes
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import Game
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.rules.rule import keyword_set
from desktop_app.model.rules.situation import Situation
from desktop_app.model.rules.values import parse_wounds

_NUMBER = re.compile(r"[0-9]{1,4}")
# Each need, with the words that say that it holds. N is a number.
NEEDS = {
    "leading": "while leading",
    "led": "while led",
    "charged": "after charging",
    "target charged": "if the enemy charged",
    "stationary": "if stationary",
    "half range": "at half range",
    "overwatch": "in overwatch",
    "within N": 'within N"',
    "wounds left N": "with N wounds left or fewer",
    "wounds lost N": "with N wounds lost or more",
    "below strength": "below its starting strength",
    "below half": "below half strength",
    "full strength": "at full strength",
    "target below strength": "against a unit below its starting strength",
    "target below half": "against a unit below half strength",
    "target not below half": "against a unit that is not below half strength",
    "target full strength": "against a unit at full strength",
    "target has N models": "against N or more models",
}
# The engine tests these itself, since an earlier attacker may change them.
_ON_THE_TARGET = {
    "target below strength": "below starting strength",
    "target below half": "below half strength",
    "target not below half": "not below half strength",
    "target full strength": "at starting strength",
    "target has N models": "N+ models",
}
_IN_THE_SITUATION = ("charged", "target charged", "stationary", "half range", "overwatch")
# A defender's needs, as its attacker's situation has them.
_MIRRORED = {"charged": "target charged", "target charged": "charged", "stationary": "", "half range": "half range"}


class Need(NamedTuple):
    kind: str  # A key of `NEEDS`.
    number: int

    @property
    def words(self) -> str:
        return NEEDS[self.kind].replace("N", str(self.number))

    @property
    def target_test(self) -> str:
        """How a rule says it after its colon; empty if it is not about the target."""
        return _ON_THE_TARGET.get(self.kind, "").replace("N", str(self.number))


def parse_need(text: str) -> Need:
    number = _NUMBER.search(text)
    kind = _NUMBER.sub("N", fold(text))
    if kind not in NEEDS:
        raise InputError(f"{quote(text)} is not a known need. Use one of: {', '.join(NEEDS)}.")
    return Need(kind, int(number[0]) if number else 0)


def can_be_decided(need: Need, game: Game, attacking: bool, on_attacks: bool) -> bool:
    """If not, it takes a switch. Only a rule on a unit's own attacks can ask how strong the enemy is."""
    if need.kind in _IN_THE_SITUATION:
        return any(each.key == _condition(need, attacking) for each in game.conditions)
    return on_attacks or not need.target_test


def holds(need: Need, ability: Ability, unit: Unit, situation: Situation, attacking: bool) -> bool:
    if need.kind in _IN_THE_SITUATION:
        return _condition(need, attacking) in situation.conditions
    if need.kind == "within N":
        return situation.phase == "melee" or (situation.distance is not None and situation.distance <= need.number)
    if need.kind in ("leading", "led"):
        return bool(ability.leader) if need.kind == "leading" else any(model.leader for model in unit.models)
    if need.kind == "wounds lost N":
        return unit.wounds_lost >= need.number
    figures = wounds_left(unit)
    if need.kind == "wounds left N":
        groups = {each.model for each in ability.carriers}
        own = [
            left for at, left, _ in figures if at in groups or (not groups and unit.models[at].leader == ability.leader)
        ]
        return any(left is not None and 0 < left <= need.number for left in own)
    if len(figures) == 1 and figures[0][2]:  # A lone model's strength is its wounds.
        now, start = figures[0][1] or 0, figures[0][2]
    else:
        now, start = sum(left != 0 for _, left, _ in figures), len(figures)
    return {"below strength": now < start, "below half": 2 * now < start, "full strength": now == start}[need.kind]


def is_led_by(unit: Unit, wanted: str) -> bool:
    return any(passes(wanted, names_of(Unit(), model)) for model in unit.models if model.leader)


def wounds_left(unit: Unit) -> Sequence[tuple[int, int | None, int | None]]:
    """For each single model, in the order of damage: its group, its wounds left and its full wounds."""
    groups = sorted(enumerate(unit.models), key=lambda each: "character" in keyword_set(each[1].keywords))
    figures, lost = [], unit.wounds_lost
    for at, model in groups:
        try:
            wounds = parse_wounds(model.wounds)
        except InputError:  # The loadout step says so, if it needs them.
            wounds = None
        rules = filter(None, map(valid_rule, (*model.rules, *unit.rules)))
        more = sum(rule.number for rule in rules if rule.phrase is v.WOUNDS and not rule.phase)
        wounds = wounds and max(wounds + more, 1)
        for _ in range(min(model.count, 1000)):
            taken = lost if wounds is None else min(lost, wounds)
            figures.append((at, wounds and wounds - taken, wounds))
            lost -= taken
    return figures


def _condition(need: Need, attacking: bool) -> str:
    return need.kind if attacking else _MIRRORED.get(need.kind, need.kind)
