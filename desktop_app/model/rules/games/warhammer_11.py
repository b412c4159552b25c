"""Warhammer 40,000, 11th edition."""

from collections.abc import Mapping

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.games.game import MELEE, SHOOTING, Aim, Condition, Game, Published, Setting
from desktop_app.model.rules.phrase import Phrase
from desktop_app.model.rules.rule import Rule
from desktop_app.model.rules.values import Reroll

Phrase(
    v.WARHAMMER,
    "Anti-KEYWORD N+",
    "Against that keyword, a wound roll of N+ is critical.",
    v.CRITICAL_WOUNDS,
    example="Anti-Vehicle 4+",
)
Phrase(v.WARHAMMER, "Cleave N", "N more attacks for every five models in the target.", v.BLAST, also=("Cleave",))
Phrase(v.WARHAMMER, "Heavy", "+1 to hit when stationary.", v.TO_HIT, needs="stationary")
Phrase(v.WARHAMMER, "Lance", "+1 to wound after a charge.", v.TO_WOUND, needs="charged")
Phrase(v.WARHAMMER, "Twin-linked", "Re-roll failed wound rolls.", v.REROLL_WOUNDS)
Phrase(v.INERT, "Assault", "Can shoot after advancing.", v.NOTHING, family="40k")
Phrase(v.INERT, "Close-Quarters", v.PISTOL.summary, v.PISTOL, family="40k")
Phrase(v.INERT, "One Shot", "Can be fired once in a battle.", v.NOTHING, family="40k")


class Warhammer11(Game):
    key = "40k-11"
    name = "Warhammer 40,000, 11th edition"
    short_name = "40k 11th"
    family = "40k"
    an_ability = "a Warhammer 40,000 ability"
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
        Condition(
            "stationary",
            "Stationary",
            "The attacker stayed still, for Heavy and indirect fire.",
            SHOOTING,
            "the unit must be stationary",
        ),
        Condition(
            "charged", "Charged", "The attacker charged this turn, for Lance.", MELEE, "the unit must have charged"
        ),
        Condition("cover", "Cover", "The target has cover: Skill is 1 worse.", SHOOTING),
        Condition("plunging fire", "Plunging fire", "Shooting from high ground: Skill is 1 better.", SHOOTING),
        Condition("overwatch", "Overwatch", "Only a 6 hits, and hits can't be re-rolled.", SHOOTING),
        Condition(
            "indirect",
            "Indirect",
            "Out of sight. Indirect Fire weapons hit only on a 6, with no re-rolls, and the target has cover.",
            SHOOTING,
            "the unit is not firing indirectly",
        ),
        Condition("spotted", "Spotted", "A friend sees the target: stationary indirect fire can hit on 4+.", SHOOTING),
    )

    generic_profiles = "40k"
    system_id = "sys-352e-adc2-7639-d610"
    system_name = "Warhammer 40,000 11th Edition"
    catalogue_address = "https://github.com/BSData/wh40k-11e"
    catalogue_download = Published(f"{catalogue_address}/archive/refs/heads/main.zip", 4)
    stratagem_download = Published("https://wahapedia.ru/wh40k11ed/Stratagems.csv", 1.5)
    nickname = "11"
    list_signs = (
        r"detachment points?\b|points? de détachement|\bdispositions?\b[^\n]{0,20}:|attached as\b|"
        r"^attached units?\b|\battachée\b|\bangeschlossene?\b|kontingents?punkte|"
        r"puntos? de destacamento|^unidad(?:es)? adjunta|punt[oi] (?:di )?distaccamento|^e[xs]port[^\n]*?\bv2\.\d+\.\d"
    )

    pools_weapons = True
    sorts_saves = True
    limits_loadout = True
    stealth_is_cover = True
    hazard_faces = 2
    overruling = frozenset({v.PRECISION})

    def overrule(self, rule: Rule, granted: bool, holding: Active, earlier: list[Rule]) -> str:
        return "Torrent cancels it" if rule.phrase.acts_as is v.PRECISION and v.TORRENT in holding else ""

    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        self.adjust_for_sight(aim, setting)
        if "overwatch" in setting.conditions:
            aim.floor, aim.floor_reason, aim.only_floor = setting.rules.lowest(v.OVERWATCH_HITS, 6), "overwatch", True

    def adjust_for_sight(self, aim: Aim, setting: Setting) -> None:
        """The part of `adjust_aim` that has changed between editions."""
        conditions = setting.conditions
        aim.ignores_penalties |= v.PSYCHIC in setting.rules
        if self.has_cover(setting) and v.IGNORES_COVER not in setting.rules:
            aim.skill.append((-1, "-1 Skill from cover"))
        if setting.ranged and "plunging fire" in conditions:
            aim.skill.append((1, "+1 Skill from plunging fire"))
        if v.INDIRECT_FIRE in setting.rules:
            aim.floor = 4 if "spotted" in conditions and "stationary" in conditions else 6
            aim.floor_reason, aim.reroll = "indirect fire", Reroll.FORBIDDEN
        if "overwatch" in conditions:
            aim.reroll = Reroll.FORBIDDEN

    def has_cover(self, setting: Setting) -> bool:
        hidden = v.INDIRECT_FIRE in setting.rules or (self.stealth_is_cover and v.STEALTH in setting.defence)
        return setting.ranged and (hidden or "cover" in setting.conditions or v.COVER in setting.defence)
