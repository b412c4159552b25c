"""The files of `oddsmith plan` and `oddsmith fight`. Their units are those of a matchup, and as strictly read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from desktop_app.files.json_fields import (
    Json,
    as_count,
    as_flag,
    as_text,
    as_texts,
    as_word,
    place_of,
    read_field,
    read_fields,
    read_items,
)
from desktop_app.files.matchups import attack_from_json, check_length, check_phrases, checked_unit, choices_from_json
from desktop_app.files.unit_json import UNIT_FIELDS
from desktop_app.model.advice.turn import question as limits
from desktop_app.model.advice.turn.melee import SIDES, Melee, Side
from desktop_app.model.advice.turn.question import OpenAttack, Stratagem, TurnQuestion, stratagems_of
from desktop_app.model.advice.turn.setup import GOALS
from desktop_app.model.army.units import Unit
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.rules.games import DEFAULT_GAME, GAMES
from desktop_app.model.rules.situation import Choices, Situation

Prepare = Callable[[Unit, str], Unit]  # Takes a unit and its game.

_OF_A_TURN = ("name", "game", "goal", "attackers", "targets", "command_points", "stratagems", "choices")
_OF_AN_ATTACK = ("reaches", "charge")
_OF_A_FIGHT = ("name", "game", *SIDES, "order", "charged", "charge", "choices")


def turn_from_json(value: object, prepare: Prepare = lambda unit, _: unit) -> TurnQuestion:
    fields = read_fields(value, _OF_A_TURN)
    game = read_field(fields, "game", partial(as_word, known=GAMES), DEFAULT_GAME)
    check_length(fields.get("attackers"), limits.MOST_ATTACKERS, "attackers")
    check_length(fields.get("targets"), limits.MOST_TARGETS, "targets")
    check_length(fields.get("stratagems"), limits.MOST_STRATAGEMS, "stratagems")
    targets = read_items(fields, "targets", "target", lambda each: prepare(_with_models(each, game), game))
    if not targets:
        raise InputError('A turn needs at least one unit under "targets".')
    attackers = read_items(fields, "attackers", "attacker", partial(_open_attack, game, len(targets), prepare))
    if not attackers:
        raise InputError('A turn needs at least one unit under "attackers".')
    shooters = {each.attack.unit for each in attackers if not each.is_melee}
    stratagems = read_items(fields, "stratagems", "stratagem", partial(_stratagem, game, len(attackers)))
    return TurnQuestion(
        tuple(replace(each, again=each.is_melee and each.attack.unit in shooters) for each in attackers),
        targets,
        game,
        read_field(fields, "goal", partial(as_word, known=GOALS), GOALS[0]),
        read_field(fields, "command_points", as_count, 0),
        stratagems + stratagems_of([each.attack for each in attackers], game),
        read_field(fields, "choices", choices_from_json, Choices()),
        read_field(fields, "name", as_text, ""),
    )


def melee_from_json(value: object, prepare: Prepare = lambda unit, _: unit) -> Melee:
    fields = read_fields(value, _OF_A_FIGHT)
    game = read_field(fields, "game", partial(as_word, known=GAMES), DEFAULT_GAME)
    units = []
    for side in SIDES:
        if side not in fields:
            raise InputError(f'"{side}" is missing.')
        with located(place_of(side, fields[side])):
            units.append(prepare(_with_models(fields[side], game), game))
    return Melee(
        units[0],
        units[1],
        game,
        read_field(fields, "order", _order, SIDES),
        read_field(fields, "charged", as_flag, True),
        read_field(fields, "charge", _charge, None),
        choices=read_field(fields, "choices", choices_from_json, Choices()),
        name=read_field(fields, "name", as_text, ""),
    )


def _with_models(value: object, game: str) -> Unit:
    unit = checked_unit(value, game)
    if not any(model.count for model in unit.models):
        raise InputError('It needs at least one model, under "models".')
    return unit


def _open_attack(game: str, targets: int, prepare: Prepare, value: object) -> OpenAttack:
    fields = read_fields(value, (*UNIT_FIELDS, "phase", "situation", "distance", *_OF_AN_ATTACK))
    attack = attack_from_json(game, Situation(), False, _without(fields, _OF_AN_ATTACK))
    return OpenAttack(
        replace(attack, unit=prepare(attack.unit, game)),
        read_field(fields, "reaches", partial(_positions, "target", targets), None),
        read_field(fields, "charge", _charge, None),
    )


def _stratagem(game: str, attackers: int, value: object) -> Stratagem:
    fields = read_fields(value, ("name", "cost", "rules", "attackers"))
    for name in ("cost", "rules"):
        if name not in fields:
            raise InputError(f'"{name}" is missing.')
    rules: tuple[str, ...] = read_field(fields, "rules", as_texts, ())
    check_phrases(rules, game, "attacker")
    return Stratagem(
        read_field(fields, "name", as_text, "") or ", ".join(rules),
        read_field(fields, "cost", as_count, 0),
        rules,
        read_field(fields, "attackers", partial(_positions, "attacker", attackers), None),
    )


def _without(fields: Mapping[str, object], names: tuple[str, ...]) -> Json:
    return {name: item for name, item in fields.items() if name not in names}


def _positions(kind: str, count: int, value: object) -> tuple[int, ...]:
    positions = tuple(map(as_count, as_texts([value] if isinstance(value, int) else value)))
    if positions and max(positions) >= count:
        raise InputError(f"There is no {kind} at position {max(positions)}, counting from 0.")
    return positions


def _charge(value: object) -> int:
    return as_count(value.strip().rstrip('+"') if isinstance(value, str) else value)


def _order(value: object) -> tuple[Side, ...]:
    order = tuple(as_word(text, SIDES) for text in as_texts(value))
    if not order:
        raise InputError("Someone must strike.")
    return order
