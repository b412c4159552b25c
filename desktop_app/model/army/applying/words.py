"""Effects and readings in a player's words."""

import re
from contextlib import suppress
from functools import lru_cache

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.army.applying.filters import filter_in_words
from desktop_app.model.army.applying.needs import parse_need
from desktop_app.model.army.applying.resolving import stances_in
from desktop_app.model.army.applying.standings import standings_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.army.units import Ability
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import GAMES

_PLAIN_DICE = re.compile(r"(?i)(?:\d*d)?\d+(?:\+\d+)?")
_PHASE = re.compile(r" (?:in melee|at range)$")
_RECEIVERS = {"self": "for this model", "unit": "", "friends": "for friends", "enemy": "on the enemy"}


def effect_in_words(effect: Effect, game: str, bearers: str = "", *, switch: bool = True) -> str:
    """Such as "+1 to hit in melee, while leading". `bearers` names the models that get it, if that is known."""
    parts = [_mortal_wounds(effect) if effect.mortal else _rule(effect, game)]
    parts.append(f"for {bearers}" if bearers and not effect.mortal else _receivers(effect))
    if effect.weapons:
        parts.append(_weapons(effect.weapons))
    for text in (each for each in effect.needs if not (each == "led" and effect.led_by)):
        with suppress(InputError):
            text = parse_need(text).words
        parts.append(text)
    if effect.led_by:
        parts.append(f"while led by {filter_in_words(effect.led_by)}")
    if effect.carrying:
        parts.append(f"if it carries {listed([each.replace(', non-', ' other than ') for each in effect.carrying])}")
    if effect.switch and switch:
        parts.append(f'with "{effect.switch}" on')
    return ", ".join(filter(None, parts))


def text_of(ability: Ability) -> str:
    """Without the marks that catalogues put round keywords."""
    return ability.text.replace("**", "").replace("^^", "").strip()


def applied_in(scenario: Scenario) -> tuple[str, ...]:
    """A line for each effect that is applied, such as "Wardens, from Marshal: Press On: +1 to hit in melee"."""
    lines = (
        f"{unit.name or otherwise}, from {unit.abilities[each.ability].title}: "
        + effect_in_words(each.effect, scenario.game, switch=False)
        for unit, stance in stances_in(scenario)
        for otherwise in ["The attacker" if stance.attacking else "The target"]
        for each in standings_of(unit, scenario.game, stance)
        if each.state == "applied"
    )
    return tuple(dict.fromkeys(lines))


def switches_off_in(scenario: Scenario) -> tuple[str, ...]:
    """The labels of those that are all that some effect lacks."""
    standings = (each for unit, stance in stances_in(scenario) for each in standings_of(unit, scenario.game, stance))
    return tuple(dict.fromkeys(each.effect.switch for each in standings if each.state == "off"))


def _rule(effect: Effect, game: str) -> str:
    body, colon, keywords = effect.rule.partition(": ")
    if phase := _PHASE.search(keywords):
        body, keywords = body + phase[0], keywords[: phase.start()]
    return GAMES[game].reword(body) + f" against {filter_in_words(keywords)}" * bool(colon)


def _mortal_wounds(effect: Effect) -> str:
    each = " for each of its models" * effect.per_model + " for each enemy model" * effect.per_target_model
    return f"{_amount(effect.mortal)}{each}" + f" against {filter_in_words(effect.against)}" * bool(effect.against)


@lru_cache(maxsize=512)
def _amount(dice: str) -> str:
    """Dice that no player would recognise are told by their mean."""
    if not _PLAIN_DICE.fullmatch(dice):
        from desktop_app.model.dice.evaluation import evaluate  # Few abilities need the dice engine.

        with suppress(InputError):
            exact = float(evaluate(dice).odds.mean)
            mean = f"{round(exact, 1 if exact >= 1 else 2):g}"
            return f"{mean} mortal wound{'s' * (mean != '1')} on average"
    return f"{dice.upper()} mortal wound" + "s" * (dice != "1")


def _receivers(effect: Effect) -> str:
    if not effect.only:
        return "" if effect.mortal else _RECEIVERS[effect.to]
    whose = {"friends": "for friendly", "enemy": "on enemy"}.get(effect.to, "for")
    return f"{whose} {filter_in_words(effect.only)}"


def _weapons(names: tuple[str, ...]) -> str:
    named = [name for name in names if not name.startswith("non-")]
    others = [name.removeprefix("non-") for name in names if name.startswith("non-")]
    parts = (f"with {listed(named, 'or')}" * bool(named), f"not with {listed(others, 'or')}" * bool(others))
    return ", ".join(filter(None, parts))
