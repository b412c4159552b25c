"""Warhammer 40,000, 11th edition."""

from desktop_app.model.damage.games.game import MELEE, SHOOTING, Condition, Game

GAME = Game(
    key="40k-11",
    name="Warhammer 40,000, 11th edition",
    short_name="40k 11th",
    family="40k",
    weapon_fields={
        "range": "Range",
        "attacks": "Attacks",
        "skill": "Skill",
        "strength": "Strength",
        "ap": "AP",
        "damage": "Damage",
    },
    model_fields={"toughness": "Toughness", "save": "Save", "invulnerable": "Invulnerable", "wounds": "Wounds"},
    conditions=(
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
    ),
    words={},
)
