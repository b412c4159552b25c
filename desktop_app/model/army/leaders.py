"""Attaching leaders to units, and detaching them. Each member keeps what is its own."""

from collections.abc import Sequence
from dataclasses import replace

from desktop_app.model.army.edits import keep_models, points_changed_by
from desktop_app.model.army.units import OWN_RULES, Ability, Carrier, Model, Unit, Weapon
from desktop_app.model.basics.sequences import apportioned
from desktop_app.model.basics.text import fold
from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.phrases import valid_rule
from desktop_app.model.rules.rule import keyword_set

_NOT_SHARED_WITH_LEADERS = (v.STEALTH, v.INVULNERABLE, v.FEEL_NO_PAIN, v.FEEL_NO_MORTAL_PAIN, v.FEEL_NO_PSYCHIC_PAIN)
_NOT_SHARED = "A leader and the unit that it joins don't share the rules of their profiles, such as Feel No Pain."


def attach_leader(unit: Unit, leader: Unit) -> Unit:
    """One unit of the two. The leader's models and abilities bear its name, and hold its keywords and rules."""
    if inner := leaders_of(leader):
        rest, last = detach_leader(leader, inner[-1])
        return attach_leader(attach_leader(unit, rest), last)
    taken = leaders_of(unit)
    stem = leader.name or "Leader"
    name = next(name for name in (stem, *(f"{stem} {n + 2}" for n in range(len(taken)))) if name not in taken)
    if unit.models and not taken:
        unit = _with_own_rules(unit, unit.name or "the unit", [text for text in unit.rules if _is_personal(text)])
    leader = _with_own_rules(replace(leader, models=leader.models or (Model(name),)), name, leader.rules)
    keywords, first = _model_keywords(leader), len(unit.models)
    models = (
        replace(
            model,
            name=model.name or name,
            leader=name,
            points=points,
            keywords=tuple(dict.fromkeys((*model.keywords, *keywords))),
        )
        for model, points in zip(leader.models, _points_per_model(leader), strict=True)
    )
    abilities = (
        each if each.giver else replace(each, leader=name, carriers=_shifted(each.carriers, first))
        for each in leader.abilities
        if not (each.giver and each in unit.abilities)
    )
    return replace(
        unit,
        name=f"{unit.name} + {name}" if unit.name else "",
        points=points_changed_by(unit.points, leader.points, 1),
        models=(*unit.models, *models),
        weapons=(*unit.weapons, *(_carried_from(first, weapon, leader.models) for weapon in leader.weapons)),
        abilities=(*unit.abilities, *abilities),
        legal_loadout=unit.legal_loadout or leader.legal_loadout,
    )


def detach_leader(unit: Unit, name: str) -> tuple[Unit, Unit]:
    """The unit without the leader attached as `name`, and that leader as a unit of its own."""
    leaving = [at for at, model in enumerate(unit.models) if model.leader == name]
    abilities: dict[bool, list[Ability]] = {True: [], False: []}
    for each in unit.abilities:
        # Version 1 files have the leader's name in front of the ability's.
        if not each.giver and (each.leader == name or each.name.startswith(f"{name}: ")):
            abilities[True].append(replace(each, name=each.name.removeprefix(f"{name}: "), leader=""))
        else:
            abilities[False].append(each)
    carried = (
        replace(each, count=sum(carrier.count for carrier in each.carriers)) for each in unit.weapons if each.carriers
    )
    whole = Unit(name, models=unit.models, weapons=tuple(carried), abilities=tuple(abilities[True]))
    leader = _standing_alone(keep_models(replace(whole, legal_loadout=unit.legal_loadout), leaving))
    rest = replace(
        keep_models(
            replace(unit, abilities=tuple(abilities[False])),
            [at for at in range(len(unit.models)) if at not in leaving],
        ),
        name=" + ".join(part for at, part in enumerate(unit.name.split(" + ")) if not at or part != name),
        points=points_changed_by(unit.points, leader.points, -1),
    )
    return rest if leaders_of(rest) else _with_rules_back(rest), leader


def leaders_of(unit: Unit) -> tuple[str, ...]:
    """The names under which leaders are attached."""
    return tuple(dict.fromkeys(model.leader for model in unit.models if model.leader))


def with_leaders(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """An army as it stands on the table: each unit that `leads` another is attached to it, or to what that one leads.

    Of several units with the name, it takes the nearest of those with the fewest leaders. A unit stays alone if its
    link leads nowhere or in a circle, or if either end has no models.
    """
    led: dict[int, int] = {}

    def head_of(at: int) -> int:
        while at in led:
            at = led[at]
        return at

    for at, unit in enumerate(units):
        if unit.leads and unit.models:
            named = [i for i, other in enumerate(units) if other.models and fold(other.name) == fold(unit.leads)]
            ranks = [(list(led.values()).count(i), abs(i - at), -i) for i in named if head_of(i) != at]
            if ranks:
                led[at] = -min(ranks)[2]
    joined = {at: unit for at, unit in enumerate(units) if at not in led}
    for at in led:
        joined[head_of(at)] = attach_leader(joined[head_of(at)], units[at])
    return tuple(joined.values())


def _points_per_model(unit: Unit) -> list[float | None]:
    """The unit's points shared among its models, in proportion to their own if all have them."""
    prices = [model.points for model in unit.models]
    if unit.points is None:
        return prices
    weights = [price or 1.0 for price in prices] if all(prices) else [1.0] * len(prices)
    whole = sum(weight * model.count for weight, model in zip(weights, unit.models, strict=True)) or 1
    return [unit.points * weight / whole for weight in weights]


def _is_personal(text: str) -> bool:
    rule = valid_rule(text)
    return rule is not None and rule.phrase.acts_as in _NOT_SHARED_WITH_LEADERS


def _with_own_rules(unit: Unit, name: str, own: Sequence[str]) -> Unit:
    """With those of its rules moved to an ability, which only its own models have."""
    if not own:
        return unit
    kept = tuple(text for text in unit.rules if text not in own)
    ability = Ability(f"Only for {name}", _NOT_SHARED, tuple(own), kind=OWN_RULES)
    return replace(unit, rules=kept, abilities=(*unit.abilities, ability))


def _with_rules_back(unit: Unit) -> Unit:
    held = [each for each in unit.abilities if each.kind == OWN_RULES and not each.off]
    rules = (*(text for each in held for text in each.rules), *unit.rules)
    return replace(unit, rules=rules, abilities=tuple(each for each in unit.abilities if each not in held))


def _standing_alone(leader: Unit) -> Unit:
    """Gives a detached leader back the points, keywords and rules that its models held for it."""
    prices = [model.points * model.count for model in leader.models if model.points is not None]
    priced_apart = len({model.points for model in leader.models}) > 1
    first, *others = leader.models
    common = tuple(word for word in first.keywords if all(word in model.keywords for model in others))
    models = tuple(
        replace(
            model,
            leader="",
            points=model.points if priced_apart else None,
            keywords=tuple(word for word in model.keywords if word not in common),
        )
        for model in leader.models
    )
    points = round(sum(prices), 6) if prices else None
    return _with_rules_back(replace(leader, points=points, keywords=common, models=models))


def _model_keywords(leader: Unit) -> Sequence[str]:
    """Unless some model is marked as the Character, a Character unit's models all are, and so is a lone leader."""
    if any("character" in keyword_set(model.keywords) for model in leader.models):
        return [keyword for keyword in leader.keywords if fold(keyword) != "character"]
    lone = sum(model.count for model in leader.models) == 1
    return (
        (*leader.keywords, "Character") if lone and "character" not in keyword_set(leader.keywords) else leader.keywords
    )


def _shifted(carriers: Sequence[Carrier], by: int) -> tuple[Carrier, ...]:
    return tuple(Carrier(each.model + by, each.count) for each in carriers)


def _carried_from(first: int, weapon: Weapon, models: Sequence[Model]) -> Weapon:
    """A leader's weapon, once its `models` stand from the position `first` on. All of it gets a carrier."""
    weights = [sum(each.count for each in weapon.carriers if each.model == at) for at in range(len(models))]
    weights = weights if any(weights) else [model.count for model in models]
    shares = apportioned(weapon.count, weights)
    carriers = tuple(Carrier(first + at, share) for at, share in enumerate(shares) if share)
    return replace(weapon, carriers=carriers or (Carrier(first, 0),))
