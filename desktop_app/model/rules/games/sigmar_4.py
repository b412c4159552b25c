"""Age of Sigmar, 4th edition."""

from collections.abc import Mapping

from desktop_app.model.rules import vocabulary as v
from desktop_app.model.rules.active import Active
from desktop_app.model.rules.games.game import BOTH, MELEE, Aim, Condition, Game, Published, Setting
from desktop_app.model.rules.phrase import ATTACK, UNIT_DEFENCE, Phrase
from desktop_app.model.rules.rule import Rule

CRITS = (
    Phrase(v.SIGMAR, "Crit (2 Hits)", "A critical hit scores two hits.", v.SUSTAINED_HITS, buffs=True),
    Phrase(v.SIGMAR, "Crit (Auto-wound)", "A critical hit wounds with no roll.", v.LETHAL_HITS, buffs=True),
    v.CRIT_MORTAL,
)
_NOT_FOR_COMPANIONS = (
    *CRITS,
    # Before the next, which would read "charge" as a keyword.
    Phrase(v.SIGMAR, "Anti-charge (+1 Rend)", "+1 Rend if the target charged.", v.AP, needs="target charged"),
    Phrase(
        v.SIGMAR, "Anti-KEYWORD (+1 Rend)", "+1 Rend against that keyword.", v.AP, example="Anti-Infantry (+1 Rend)"
    ),
    Phrase(v.SIGMAR, "Charge (+1 Damage)", "+1 Damage after a charge.", v.DAMAGE, needs="charged"),
)
_COMMANDS = (
    Phrase(
        v.SIGMAR._replace(places=ATTACK | UNIT_DEFENCE),
        "All-out Attack",
        "+1 to hit, for Companion weapons too. The unit has -1 to save when it is the target.",
        v.TO_HIT,
        lowers=v.TO_SAVE,
    ),
    Phrase(
        v.UNIT_DEFENCES._replace(only="aos"), "All-out Defence", "+1 to save.", v.TO_SAVE, also=("All-out Defense",)
    ),
)
Phrase(v.INERT, "Shoot in Combat", "Can shoot while in combat.", v.NOTHING, family="aos")


class Sigmar4(Game):
    key = "aos-4"
    name = "Age of Sigmar, 4th edition"
    short_name = "Age of Sigmar"
    family = "aos"
    an_ability = "an Age of Sigmar ability"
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
        Condition(
            "charged",
            "Charged",
            "The attacker charged this turn, for Charge (+1 Damage).",
            MELEE,
            "the unit must have charged",
        ),
        Condition(
            "target charged",
            "Target charged",
            "The target charged this turn, for Anti-charge.",
            BOTH,
            "the target must have charged",
        ),
        Condition("cover", "Cover", "-1 to hit. Leave it out if the target charged or can Fly.", BOTH),
    )
    words: Mapping[str, str] = {"AP": "Rend", "Feel No Pain": "Ward", "+1 Wounds": "+1 Health"}
    penetration = "Rend {}"

    generic_profiles = "aos"
    system_id = "e51d-b1a3-75fc-dc3g"
    system_name = "Age of Sigmar 4.0"
    catalogue_address = "https://github.com/BSData/age-of-sigmar-4th"
    catalogue_download = Published(f"{catalogue_address}/archive/refs/heads/main.zip", 3)
    has_warscrolls = True
    nickname = "aos|sigmar"
    list_signs = (
        r"^[#+ ]*(?:general's regiment|regiment \d+|regiments? of renown|auxiliary(?: units?)?$|faction terrain|"
        r"drops ?: ?\d+|\d+ drops?)\b|age of sigmar|sigdex|listbot|general's handbook|^• ?reinforced$"
    )
    plain_points = "(90)"

    carries_damage_over = True
    first_model_defends = True
    has_critical_wounds = False
    overruling = frozenset({v.COMPANION, *(crit.acts_as for crit in CRITS)})
    charge_slack = 0.5

    def striking_rank(self, names: frozenset[str], charged: bool) -> int:
        return ("strike-first" in names) - ("strike-last" in names)

    def overrule(self, rule: Rule, granted: bool, holding: Active, earlier: list[Rule]) -> str:
        phrase = rule.phrase
        is_bonus = phrase is v.CHAMPION or (granted and (rule.text[0] == "+" or phrase in _NOT_FOR_COMPANIONS))
        if is_bonus and v.COMPANION in holding:
            return "a Companion weapon ignores its unit's bonuses"
        if phrase in CRITS and any(each.phrase in CRITS and each.phrase is not phrase for each in earlier):
            return "a weapon uses only its first Crit ability"
        return ""

    def objection(self, rules: tuple[Rule, ...]) -> str:
        both = {rule.phrase for rule in rules}.issuperset(_COMMANDS)
        return "All-out Attack and All-out Defence are both applied, but no unit can use both in one phase" * both

    def adjust_aim(self, aim: Aim, setting: Setting) -> None:
        aim.criticals_hit = v.CRIT_MORTAL in setting.rules and v.NO_CRITICAL_HITS not in setting.defence
        if self.has_cover(setting):
            aim.roll.append((-1, "-1 to hit from cover"))

    def save_modifier(self, bonus: int, penetration: int, save: int, setting: Setting) -> int:
        return min(1, bonus - penetration)

    def halved_damage(self, roll: int, added: int) -> int:
        return roll // 2 + added
