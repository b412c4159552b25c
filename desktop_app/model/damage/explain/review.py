"""What a player should know beside a result: what did nothing, and what was assumed.

Each function raises `InputError` for a matchup that can't be evaluated. Reasons are clauses in lower case, to follow
words such as "Does nothing here:".
"""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from desktop_app.model.damage.explain.assumptions import Answer, Assumption, habits, orders, switches
from desktop_app.model.damage.explain.idle import Holder, idle_rules
from desktop_app.model.damage.explain.variants import Variants
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.phrases import why_never
from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.situation import RANGES

__all__ = ["Answer", "Assumption", "assumptions", "why_condition_idle", "why_idle"]


def why_idle(
    matchup: Matchup,
    rule: Rule,
    place: Literal["weapon", "attacker", "model", "target"],
    position: int = 0,
    attacker: int = 0,
    copy: int = 0,
) -> str | None:
    """Why `rule` does nothing at `place`, or None if it does something. A rule that isn't there is tried there.

    `position` is that of the weapon in its `attacker`, or of the model in the target. `copy` is the number of rules
    just like it that stand before it.
    """
    if reason := why_never(rule, GAMES[matchup.game], place):
        return reason
    holder = Holder(place, attacker * (place in ("weapon", "attacker")), position * (place in ("weapon", "model")))
    rules = holder.rules(matchup)
    if (missing := copy + 1 - rules.count(rule)) > 0:
        rules += (rule,) * missing
        matchup = holder.given(matchup, rules)
    return _idle_rules(matchup).get((holder, [at for at, each in enumerate(rules) if each == rule][copy]))


def why_condition_idle(matchup: Matchup, condition: str, attacker: int = 0) -> str | None:
    """Why turning `condition` on or off changes nothing for that attacker, or None if it does."""
    game = GAMES[matchup.game]
    if all(known.key != condition for known in game.conditions):
        return f"it does nothing in {game.name}"
    units = list(matchup.attackers)
    situation = units[attacker].situation
    turned = replace(situation, conditions=situation.conditions ^ {condition})
    units[attacker] = replace(units[attacker], situation=turned)
    if not _variants(matchup).same(replace(matchup, attackers=tuple(units)), attacker):
        return None
    measured = situation.distance is not None and all(weapon.range is not None for weapon in units[attacker].weapons)
    return "the distance decides it" if measured and condition in RANGES else "it changes no roll here"


@lru_cache(maxsize=64)
def assumptions(matchup: Matchup) -> tuple[Assumption, ...]:
    """The defaults that bear on this result: first those that `Choices` can change."""
    variants = _variants(matchup)
    return (*switches(variants), *map(Assumption, dict.fromkeys([*orders(variants), *habits(variants)])))


@lru_cache(maxsize=64)
def _variants(matchup: Matchup) -> Variants:
    return Variants(matchup)


@lru_cache(maxsize=64)
def _idle_rules(matchup: Matchup) -> dict[tuple[Holder, int], str]:
    return idle_rules(_variants(matchup))
