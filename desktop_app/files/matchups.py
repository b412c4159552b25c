"""Matchup files: one matchup or a list of them, to and from `Scenario`s.

Reading is strict: a field, value or phrase that is not understood is an error that names its place.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from desktop_app.files.json_fields import (
    Json,
    as_count,
    as_flag,
    as_text,
    as_texts,
    as_word,
    place_of,
    plain_number,
    read_field,
    read_fields,
    read_items,
)
from desktop_app.files.storage.formats import MATCHUP
from desktop_app.files.unit_json import UNIT_FIELDS, unit_from_json, unit_to_json
from desktop_app.files.user_files import parse_json, read_text
from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.needs import parse_need
from desktop_app.model.army.loadout.strict import place, weapon_title
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import fold, quote
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import CONDITIONS, DEFAULT_GAME, GAMES
from desktop_app.model.rules.mortal_damage import field_parser
from desktop_app.model.rules.phrase import Place
from desktop_app.model.rules.phrases import misfit, parse_rule
from desktop_app.model.rules.situation import Choices, Phase, Situation
from desktop_app.model.rules.values import FIELD_PARSERS, parse_range

_SITUATION_FIELDS = ("phase", "situation", "distance")
_FIELDS = ("format", "name", "game", *_SITUATION_FIELDS, "attacker", "attackers", "target", "choices")
_PHASES: tuple[Phase, ...] = ("shooting", "melee")
_MOST_PHRASES = 200
_MOST_VALUES = 600_000
_DEFAULT_CHOICES = asdict(Choices())


def read_matchups(path: Path) -> tuple[Scenario, ...]:
    with located(path.name):
        return matchups_from_json(read_matchup_json(path))


def read_matchup_json(path: Path) -> object:
    """What a matchup file holds. Millions of tiny values fit in one, and take seconds to parse."""
    text = read_text(path)
    if text.count(",") > _MOST_VALUES:
        raise InputError(f"The file holds more than the limit of {_MOST_VALUES:,} values.")
    return parse_json(text)


def matchups_from_json(value: object, prepare: Callable[[Scenario], Scenario] | None = None) -> tuple[Scenario, ...]:
    """Each goes through `prepare` as soon as it is read, so that a long list can be refused early."""

    def read(item: object) -> Scenario:
        scenario = matchup_from_json(item)
        return prepare(scenario) if prepare else scenario

    if not isinstance(value, list | tuple):
        return (read(value),)
    check_length(value, limits.MOST_MATCHUPS, "matchups")
    return read_items({"matchups": value}, "matchups", "matchup", read)


def matchup_from_json(value: object) -> Scenario:
    fields = read_fields(_migrated(value), _FIELDS)
    game = read_field(fields, "game", partial(as_word, known=GAMES), DEFAULT_GAME)
    attacks = _attacks(fields, game)
    if "target" not in fields:
        raise InputError('"target" is missing.')
    with located(place_of("target", fields["target"])):
        target = checked_unit(fields["target"], game)
        if not any(model.count for model in target.models):
            raise InputError('A target needs at least one model, under "models".')
    choices = read_field(fields, "choices", choices_from_json, Choices())
    return Scenario(attacks, target, game, choices, read_field(fields, "name", as_text, ""))


def matchup_to_json(scenario: Scenario) -> Json:
    """Reads back equal, provided that all its values and phrases are ones that its game understands."""
    written: Json = {"format": _oldest_format(scenario)} | ({"name": scenario.name} if scenario.name else {})
    written["game"] = scenario.game
    turns = [(_situation_to_json(each.situation), unit_to_json(each.unit, scenario.game)) for each in scenario.attacks]
    if len(turns) == 1:
        written |= turns[0][0] | {"attacker": turns[0][1]}
    else:
        written["attackers"] = [situation | unit for situation, unit in turns]
    written["target"] = unit_to_json(scenario.target, scenario.game)
    if changed := {name: value for name, value in asdict(scenario.choices).items() if value != _DEFAULT_CHOICES[name]}:
        written["choices"] = changed
    return written


def _migrated(value: object) -> object:
    """People type matchups, so the version is only an optional "format"."""
    if not isinstance(value, Mapping):
        return value
    stated = read_fields({key: each for key, each in value.items() if fold(str(key)) == "format"}, ("format",))
    return MATCHUP.migrated(dict(value), read_field(stated, "format", as_count, 1) or 1)


def _oldest_format(scenario: Scenario) -> int:
    """That holds it, so that a release before this one can still read what needs nothing newer."""
    units = (scenario.target, *(attack.unit for attack in scenario.attacks))
    newer = (
        unit.switches
        or unit.origin
        or unit.sizes
        or any(each.swaps for each in unit.weapons)
        or any(each != Ability(each.name, each.text, each.rules) for each in unit.abilities)
        for unit in units
    )
    return MATCHUP.version if any(newer) else 1


def _situation_to_json(situation: Situation) -> Json:
    written: Json = {"phase": situation.phase}
    if situation.conditions:
        written["situation"] = sorted(situation.conditions)
    if situation.distance is not None:
        written["distance"] = plain_number(situation.distance)
    return written


def _attacks(fields: Json, game: str) -> tuple[Attack, ...]:
    shared = _situation(fields, Situation()), "phase" in fields
    if "attacker" in fields and "attackers" in fields:
        raise InputError('Give "attacker" or "attackers", not both.')
    if "attacker" in fields:
        if isinstance(fields["attacker"], list):
            raise InputError('"attacker" is one unit. Units that attack in turn go under "attackers".')
        with located(place_of("attacker", fields["attacker"])):
            return (attack_from_json(game, *shared, fields["attacker"]),)
    check_length(fields.get("attackers"), limits.MOST_ATTACKERS, "attackers")
    attacks = read_items(fields, "attackers", "attacker", partial(attack_from_json, game, *shared))
    if not attacks:
        raise InputError('"attacker" is missing.')
    return attacks


def attack_from_json(game: str, shared: Situation, phase_given: bool, value: object) -> Attack:
    fields = read_fields(value, (*UNIT_FIELDS, *_SITUATION_FIELDS))
    unit = checked_unit({name: item for name, item in fields.items() if name in UNIT_FIELDS}, game)
    if not (unit.weapons or unit.models or "weapons" in fields):
        raise InputError('An attacker needs "weapons".')
    if not phase_given and unit.weapons and unit.weapons[0].type == "melee":
        shared = Situation("melee", shared.conditions, shared.distance)
    return Attack(unit, _situation(fields, shared))


def _situation(fields: Json, otherwise: Situation) -> Situation:
    return Situation(
        read_field(fields, "phase", _phase, otherwise.phase),
        read_field(fields, "situation", _conditions, otherwise.conditions),
        read_field(fields, "distance", lambda value: parse_range(as_text(value)), otherwise.distance),
    )


def _phase(value: object) -> Phase:
    return as_word(value, _PHASES)


def _conditions(value: object) -> frozenset[str]:
    return frozenset(as_word(text, CONDITIONS) for text in as_texts(value))


def choices_from_json(value: object) -> Choices:
    fields = read_fields(value, _DEFAULT_CHOICES)
    return Choices(**{name: read_field(fields, name, as_flag, False) for name in fields})


def checked_unit(value: object, game: str) -> Unit:
    """Checks all of a unit, whichever side it is on and whatever the phase."""
    fields = read_fields(value, UNIT_FIELDS)
    for name, most in (("weapons", limits.MOST_WEAPONS), ("models", limits.MOST_MODELS), ("abilities", _MOST_PHRASES)):
        check_length(fields.get(name), most, name)
    unit = unit_from_json(fields)
    _check_points(unit)
    check_phrases(unit.rules, game, "unit")
    for position, ability in enumerate(unit.abilities):
        with located(place("ability", ability.name, position)):
            check_phrases(ability.rules, game, "unit")
            for effect in ability.reading.effects if ability.reading else ():
                with located("effects"):
                    _check_effect(effect, game)
    for position, model in enumerate(unit.models):
        with located(place("model", model.name, position)):
            _check_values(model, game)
            check_phrases(model.rules, game, "model")
    for position, weapon in enumerate(unit.weapons):
        with located(place("weapon", weapon_title(weapon), position)):
            if weapon.enabled:
                _check_values(weapon, game)
            check_phrases(weapon.rules, game, "weapon")
            for carrier in weapon.carriers:
                if carrier.model >= len(unit.models):
                    raise InputError(f"carriers: The unit has no model at position {carrier.model}, counting from 0.")
    return unit


def _check_effect(effect: Effect, game: str) -> None:
    for need in effect.needs:
        parse_need(need)
    if effect.rule and (reason := misfit(parse_rule(effect.rule), game, "unit")):
        raise InputError(f"{quote(effect.rule)} can't be used here: {reason}.")


def _check_values(item: Weapon | Model, game: str) -> None:
    """Only those that are given: the loadout step knows which are needed."""
    _check_points(item)
    for name in FIELD_PARSERS:
        if text := getattr(item, name, ""):
            with located(GAMES[game].weapon_fields["ap"].lower() if name == "ap" else name):
                field_parser(name, isinstance(item, Weapon) and bool(item.mortal))(text)


def _check_points(item: Unit | Weapon | Model) -> None:
    if item.points is not None and item.points < 0:
        raise InputError("points: must be at least 0")


def check_length(items: object, most: int, what: str) -> None:
    if isinstance(items, list | tuple) and len(items) > most:
        raise InputError(f"The limit is {most:,} {what} in one list; this has {len(items):,}.")


def check_phrases(texts: Sequence[str], game: str, where: Place) -> None:
    check_length(texts, _MOST_PHRASES, "rules")
    with located("rules"):
        for text in texts:
            if reason := misfit(parse_rule(text), game, where):
                raise InputError(f"{quote(text)} can't be used here: {reason}.")
