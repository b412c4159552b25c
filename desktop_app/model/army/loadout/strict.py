"""Parses the parts of an edited unit into the engine's strict profiles, reading only what the game needs."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from desktop_app.model.army import units as army
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import quote
from desktop_app.model.damage import matchup as profiles
from desktop_app.model.rules import values
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.mortal_damage import parse_mortal_damage
from desktop_app.model.rules.phrase import Place
from desktop_app.model.rules.phrases import misfit, parse_rule
from desktop_app.model.rules.rule import Rule

T = TypeVar("T")


def place(kind: str, name: str, position: int | None = None) -> str:
    """Where an error is, such as `weapon 2 "Pike"`."""
    numbered = kind if position is None else f"{kind} {position + 1}"
    return f"{numbered} {quote(name)}" if name else numbered


def weapon_title(weapon: army.Weapon) -> str:
    """Its name with its mode, such as "Launcher (scatter)"."""
    return f"{weapon.name} ({weapon.mode})" if weapon.name and weapon.mode else weapon.name or weapon.mode


def applied_rules(texts: Iterable[str], game: str, where: Place, owner: str, notes: list[str]) -> tuple[Rule, ...]:
    """The rules that `game` applies at `where`. Adds to `notes` why each other one is left out."""
    rules = []
    for rule in map(parse_rule, texts):
        reason = misfit(rule, game, where)
        if reason is None and GAMES[game].has(rule.phrase):
            rules.append(rule)
        elif reason or rule.phrase.group != v.NO_EFFECT:
            notes.append(f"{owner}: {rule} is not applied: {reason or f'it does nothing in {GAMES[game].name}'}.")
    return tuple(rules)


def mortal_notes(weapon: profiles.Weapon, owner: str) -> list[str]:
    """On the rules of a `mortal` entry that only attacks could use."""
    return [
        f"{owner}: {rule} is not applied: mortal wounds dealt outright are not attacks."
        for rule in weapon.rules
        if weapon.mortal and rule.phrase.group != v.NO_EFFECT and rule.phrase.acts_as not in (v.PSYCHIC, v.HAZARDOUS)
    ]


def unit_rules(unit: army.Unit, game: str, attacking: bool, notes: list[str]) -> tuple[Rule, ...]:
    """Both its attack and its defence rules. Notes are made only on what bears on its side of the matchup."""
    owner = unit.name or ("The attacker" if attacking else "The target")
    own_side = [text for text in unit.rules if _serves(parse_rule(text), attacking)]
    other_side = [text for text in unit.rules if text not in own_side]
    if not (unit.models if attacking else unit.weapons):  # It can never take the other side, so this is a slip.
        reason = "it protects a target" if attacking else "it changes a unit's own attacks"
        notes.extend(f"{owner}: {parse_rule(text)} is not applied: {reason}." for text in other_side)
    rules = applied_rules(own_side, game, "unit", owner, notes) + applied_rules(other_side, game, "unit", owner, [])
    if objection := GAMES[game].objection(rules):
        notes.append(f"{owner}: {objection}.")
    return rules


def _serves(rule: Rule, attacking: bool) -> bool:
    return rule.phrase.is_attack if attacking else "target" in rule.phrase.places


def strict_weapon(
    weapon: army.Weapon, game: str, rules: tuple[Rule, ...], shared_rules: tuple[Rule, ...], measured: bool
) -> profiles.Weapon:
    """`rules` are its own and `shared_rules` its unit's. Its range is read only if the distance is `measured`."""

    def read(field: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(getattr(weapon, field))
        except InputError as error:
            raise InputError(f"{_label(field, game)}: {error}") from None

    attacks = read("attacks", values.parse_attacks)
    mortal = read("mortal", values.parse_mortal)
    skill = strength = wound = None
    if mortal is None:
        skill = read("skill", values.parse_skill)
        if skill is None and not any(rule.phrase.acts_as is v.TORRENT for rule in (*rules, *shared_rules)):
            torrent = ", or the rule Torrent" if GAMES[game].has(v.TORRENT) else ""
            raise InputError(f"{_label('skill', game)}: needs a roll from 2+ to 6+{torrent}")
        has_strength = "strength" in GAMES[game].weapon_fields
        if not (has_strength and weapon.use_strength):
            wound = read("wound", values.parse_wound)
        if wound is None and not has_strength:
            raise InputError(f"{_label('wound', game)}: needs a roll from 2+ to 6+, as this game has no Strength")
        if wound is None and (strength := read("strength", values.parse_strength)) is None:
            raise InputError(f"{_label('strength', game)}: needs a number or dice, unless there is a fixed wound roll")
    ap = 0 if mortal else read("ap", values.parse_ap)
    damage = read("damage", parse_mortal_damage if mortal else values.parse_damage)
    return profiles.Weapon(
        attacks=attacks,
        skill=skill,
        strength=strength,
        wound=wound,
        ap=ap,
        damage=damage if isinstance(damage, values.Roll) else values.ONE,
        rules=rules,
        count=weapon.count,
        type=weapon.type,
        range=read("range", values.parse_range) if measured else None,
        mortal=mortal,
        name=weapon_title(weapon),
        worked_damage=None if isinstance(damage, values.Roll) else damage,
    )


@lru_cache(maxsize=1024)
def strict_target(unit: army.Unit, game: str, needs_toughness: bool) -> tuple[profiles.Target, tuple[str, ...]]:
    """The unit as a target, and notes on what is not applied."""
    notes: list[str] = []
    with located(place("target", unit.name)):
        rules = tuple(rule for rule in unit_rules(unit, game, False, notes) if _serves(rule, False))
        models = []
        for position, model in enumerate(unit.models):
            if model.count:
                with located(place("model", model.name, position)):
                    models.append(_strict_model(model, game, needs_toughness, notes))
        if not models:
            raise InputError("needs at least one model")
    defences = {(each.save, frozenset(rule for rule in each.rules if rule.phrase is not v.WOUNDS)) for each in models}
    if GAMES[game].first_model_defends and len(defences) > 1:
        notes.append(
            f"{unit.name or 'The target'}: the Save and rules of later models are not applied: "
            f"in {GAMES[game].name} the whole unit has those of its first."
        )
    return profiles.Target(tuple(models), rules, frozenset(unit.keywords), unit.wounds_lost, unit.name), tuple(notes)


def bearers(unit: army.Unit, game: str) -> tuple[profiles.Model, ...]:
    """An attacker's models, with only what Hazardous asks of them."""
    models = []
    for position, model in enumerate(unit.models):
        with located(place("model", model.name, position)):
            with located(_label("wounds", game)):
                wounds = values.parse_wounds(model.wounds)
            rules = applied_rules(model.rules, game, "model", "", [])
        if model.count:
            keywords = frozenset(model.keywords)
            models.append(profiles.Model(model.count, wounds=wounds, keywords=keywords, rules=rules, name=model.name))
    return tuple(models)


def _strict_model(model: army.Model, game: str, needs_toughness: bool, notes: list[str]) -> profiles.Model:
    def read(field: str, parse: Callable[[str], T]) -> T:
        with located(_label(field, game)):
            return parse(getattr(model, field))

    owner = model.name or "The target"
    toughness = read("toughness", values.parse_toughness) if needs_toughness else None
    if needs_toughness and toughness is None:
        raise InputError(f"{_label('toughness', game)}: needs a whole number, as a weapon rolls Strength against it")
    invulnerable = values.NO_SAVE
    if "invulnerable" in GAMES[game].model_fields:
        invulnerable = read("invulnerable", values.parse_save)
    elif any(face in model.invulnerable for face in "23456"):
        notes.append(f"{owner}: the invulnerable save is not applied: {GAMES[game].name} has none.")
    return profiles.Model(
        count=model.count,
        toughness=toughness,
        save=read("save", values.parse_save),
        invulnerable=invulnerable,
        wounds=read("wounds", values.parse_wounds),
        keywords=frozenset(model.keywords),
        rules=applied_rules(model.rules, game, "model", owner, notes),
        name=model.name,
    )


def _label(field: str, game: str) -> str:
    """The players' word for a field, with its name in a file if that is another."""
    word = GAMES[game].weapon_fields.get(field) or GAMES[game].model_fields.get(field) or field.capitalize()
    return word if word.lower() in (field, "rend") else f"{word} ({field})"
