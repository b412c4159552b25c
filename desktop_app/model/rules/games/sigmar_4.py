"""Age of Sigmar, 4th edition."""

from collections.abc import Mapping

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games.game import BOTH, MELEE, Aim, Condition, Game, Modifiers, Setting
from desktop_app.model.rules.values import ONE, Roll, Shortcut

CRITS: dict[v.Phrase, tuple[Roll | None, Shortcut]] = {
    v.CRIT_TWO_HITS: (ONE, None),
    v.CRIT_AUTO_WOUND: (None, "ordinary wound"),
    v.CRIT_MORTAL: (None, "critical wound"),
}


class Sigmar4(Game):
    key = "aos-4"
    name = "Age of Sigmar, 4th edition"
    short_name = "Age of Sigmar"
    family = "aos"
    weapon_fields: Mapping[str, str] = {
        "range": "Range",
        "attacks": "Attacks",
        "skill": "Hit",
        "wound": "Wound",
        "ap": "Rend",
        "damage": "Damage",
    }
    model_fields: Mapping[str, str] = {"save": "Save", "wounds": "Health"}
    conditions: tuple[Condition, ...] = (
        Condition("charged", "Charged", "The attacker charged this turn, for Charge (+1 Damage).", MELEE),
        Condition("target charged", "Target charged", "The target charged this turn, for Anti-charge.", BOTH),
        Condition("cover", "Cover", "-1 to hit. Leave it out if the target charged or can Fly.", BOTH),
    )
    words: Mapping[str, str] = {"AP": "Rend", "Feel No Pain": "Ward"}

    carries_damage_over = True
    first_model_defends = True
    has_critical_wounds = False

    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        if "cover" in setting.conditions:
            aim.roll.append((-1, "-1 to hit from cover"))

    def critical_hit(self, setting: Setting) -> tuple[Roll | None, Shortcut]:
        return next((CRITS[phrase] for phrase in setting.rules if phrase in CRITS), (None, None))

    def added_penetration(self, setting: Setting) -> Modifiers:
        added = setting.rules.modifiers(v.ANTI_REND)
        if "target charged" in setting.conditions:
            added += setting.rules.modifiers(v.ANTI_CHARGE)
        return added

    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        return min(1, bonus - penetration)

    def added_damage(self, setting: Setting) -> Roll | None:
        return ONE if v.CHARGE_DAMAGE in setting.rules and "charged" in setting.conditions else None

    def halved_damage(self, roll: int, added: int) -> int:
        return roll // 2 + added
