"""Warhammer 40,000, 10th edition, by its differences from 11th."""

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.games.game import Aim, Published, Setting
from desktop_app.model.rules.games.warhammer_11 import Warhammer11
from desktop_app.model.rules.rule import Rule

_TOOLTIPS = {
    "stationary": "The attacker stayed still, for Heavy.",
    "cover": "The target has cover: +1 to armour saves, except a Save of 3+ or better against AP 0.",
    "plunging fire": "Shooting from high ground: AP is 1 better.",
    "overwatch": "Only a 6 hits.",
    "indirect": "Out of sight. Indirect Fire weapons have -1 to hit and miss on 1 to 3, and the target has cover.",
}


class Warhammer10(Warhammer11):
    key = "40k-10"
    name = "Warhammer 40,000, 10th edition"
    short_name = "40k 10th"
    conditions = tuple(
        condition._replace(tooltip=_TOOLTIPS.get(condition.key, condition.tooltip))
        for condition in Warhammer11.conditions
        if condition.key != "spotted"
    )
    dropped = (v.DECLINE_LETHAL_HITS,)

    system_id = "sys-352e-adc2-7639-d6a9"
    system_name = "Warhammer 40,000 10th Edition"
    catalogue_address = "https://github.com/BSData/wh40k-10e"
    catalogue_download = Published(f"{catalogue_address}/archive/refs/heads/main.zip", 4)
    stratagem_download = Published("https://wahapedia.ru/wh40k10ed/Stratagems.csv", 1.5)
    nickname = "10"
    export_stamp = r"^export[^\n]*?\bv1\.\d+\.\d"
    list_signs = ""
    plain_points = "(90 pts)"

    pools_weapons = False
    sorts_saves = False
    mortals_wait = True
    stealth_is_cover = False
    charge_slack = 1.0
    hazard_faces = 1
    hazard_hits_bearer = True
    overruling = frozenset({v.EXTRA_ATTACKS})

    def overrule(self, rule: Rule, granted: bool, holding: Active, earlier: list[Rule]) -> str:
        changes_attacks = granted and rule.phrase.acts_as in (v.ATTACKS, v.SET_ATTACKS)
        return "a unit's change to Attacks doesn't reach an Extra Attacks weapon" if changes_attacks else ""

    def adjust_for_sight(self, aim: Aim, setting: Setting) -> None:
        if setting.ranged and v.STEALTH in setting.defence:
            aim.roll.append((-1, "-1 to hit from Stealth"))
        if v.INDIRECT_FIRE in setting.rules:
            aim.roll.append((-1, "-1 to hit from indirect fire"))
            aim.floor, aim.floor_reason = 4, "indirect fire"

    def added_penetration(self, setting: Setting) -> int:
        return int(setting.ranged and "plunging fire" in setting.conditions)

    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        cover = self.has_cover(setting) and v.IGNORES_COVER not in setting.rules and (penetration > 0 or save > 3)
        return min(1, bonus + cover - penetration)

    def halved_damage(self, roll: int, added: int) -> int:
        return (roll + 1) // 2 + added

    def striking_rank(self, names: frozenset[str], charged: bool) -> int:
        return 0 if charged else int("fights first" in names)
