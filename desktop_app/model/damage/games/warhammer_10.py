"""Warhammer 40,000, 10th edition, by its differences from 11th."""

from desktop_app.model.damage import vocabulary as v
from desktop_app.model.damage.games import warhammer_11

_TOOLTIPS = {
    "stationary": "The attacker stayed still, for Heavy.",
    "cover": "The target has cover: +1 to armour saves, except a Save of 3+ or better against AP 0.",
    "plunging fire": "Shooting from high ground: AP is 1 better.",
    "overwatch": "Only a 6 hits.",
    "indirect": "Out of sight. Indirect Fire weapons have -1 to hit and miss on 1 to 3, and the target has cover.",
}

GAME = warhammer_11.GAME._replace(
    key="40k-10",
    name="Warhammer 40,000, 10th edition",
    short_name="40k 10th",
    conditions=tuple(
        condition._replace(tooltip=_TOOLTIPS.get(condition.key, condition.tooltip))
        for condition in warhammer_11.GAME.conditions
        if condition.key != "spotted"
    ),
    lacks=frozenset({v.DECLINE_LETHAL_HITS}),
)
