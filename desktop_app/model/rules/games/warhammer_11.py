"""Warhammer 40,000, 11th edition."""

from collections.abc import Mapping

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.games.game import MELEE, SHOOTING, Aim, Condition, Game, Setting
from desktop_app.model.rules.values import Reroll, Roll, Shortcut


class Warhammer11(Game):
    key = "40k-11"
    name = "Warhammer 40,000, 11th edition"
    short_name = "40k 11th"
    family = "40k"
    weapon_fields: Mapping[str, str] = {
        "range": "Range",
        "attacks": "Attacks",
        "skill": "Skill",
        "strength": "Strength",
        "ap": "AP",
        "damage": "Damage",
    }
    model_fields: Mapping[str, str] = {
        "toughness": "Toughness",
        "save": "Save",
        "invulnerable": "Invulnerable",
        "wounds": "Wounds",
    }
    conditions: tuple[Condition, ...] = (
        Condition("half range", "Half range", "Within half range, for Rapid Fire and Melta.", SHOOTING),
        Condition("long range", "Long range", "Over 12 inches away, for Conversion.", SHOOTING),
        Condition("stationary", "Stationary", "The attacker stayed still, for Heavy and indirect fire.", SHOOTING),
        Condition("charged", "Charged", "The attacker charged this turn, for Lance.", MELEE),
        Condition("cover", "Cover", "The target has cover: Skill is 1 worse.", SHOOTING),
        Condition("plunging fire", "Plunging fire", "Shooting from high ground: Skill is 1 better.", SHOOTING),
        Condition("overwatch", "Overwatch", "Only a 6 hits, and hits can't be re-rolled.", SHOOTING),
        Condition(
            "indirect",
            "Indirect",
            "Out of sight. Indirect Fire weapons hit only on a 6, with no re-rolls, and the target has cover.",
            SHOOTING,
        ),
        Condition("spotted", "Spotted", "A friend sees the target: stationary indirect fire can hit on 4+.", SHOOTING),
    )

    pools_weapons = True
    sorts_saves = True
    hazard_faces = 2

    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        rules, conditions = setting.rules, setting.conditions
        if v.HEAVY in rules and "stationary" in conditions:
            aim.roll.append((1, "+1 to hit from Heavy"))
        if v.CONVERSION in rules and "long range" in conditions:
            aim.converts = 4
        self.adjust_for_sight(aim, setting)
        if "overwatch" in conditions:
            aim.floor, aim.floor_reason = 6, "overwatch"

    def adjust_for_sight(self, aim: Aim, setting: Setting) -> None:
        """The part of `adjust_aim` that has changed between editions."""
        conditions = setting.conditions
        aim.ignores_penalties |= v.PSYCHIC in setting.rules
        if self.has_cover(setting, v.STEALTH in setting.defence):
            aim.skill.append((-1, "-1 Skill from cover"))
        if setting.ranged and "plunging fire" in conditions:
            aim.skill.append((1, "+1 Skill from plunging fire"))
        if self.is_indirect(setting):
            aim.floor = 4 if "spotted" in conditions and "stationary" in conditions else 6
            aim.floor_reason, aim.reroll = "indirect fire", Reroll.FORBIDDEN
        if "overwatch" in conditions:
            aim.reroll = Reroll.FORBIDDEN

    def critical_hit(self, setting: Setting) -> tuple[Roll | None, Shortcut]:
        rules = setting.rules
        lethal = v.LETHAL_HITS in rules
        if lethal and self.has(v.DECLINE_LETHAL_HITS):
            lethal = not (setting.choices.decline_lethal_hits or v.DECLINE_LETHAL_HITS in rules)
        return rules.roll(v.SUSTAINED_HITS), "ordinary wound" if lethal else None

    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        return bonus - penetration

    def added_damage(self, setting: Setting) -> Roll | None:
        return setting.rules.roll(v.MELTA) if "half range" in setting.conditions else None

    def halved_damage(self, roll: int, added: int) -> int:
        return (roll + added + 1) // 2

    def is_indirect(self, setting: Setting) -> bool:
        return "indirect" in setting.conditions and v.INDIRECT_FIRE in setting.rules

    def has_cover(self, setting: Setting, anyway: bool = False) -> bool:
        covered = anyway or "cover" in setting.conditions or self.is_indirect(setting)
        return covered and setting.ranged and v.IGNORES_COVER not in setting.rules
