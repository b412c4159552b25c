"""Age of Sigmar, 4th edition."""

from desktop_app.model.damage.games.game import BOTH, MELEE, Condition, Game

GAME = Game(
    key="aos-4",
    name="Age of Sigmar, 4th edition",
    short_name="Age of Sigmar",
    family="aos",
    weapon_fields={
        "range": "Range",
        "attacks": "Attacks",
        "skill": "Hit",
        "wound": "Wound",
        "ap": "Rend",
        "damage": "Damage",
    },
    model_fields={"save": "Save", "wounds": "Health"},
    conditions=(
        Condition("charged", "Charged", "The attacker charged this turn, for Charge (+1 Damage).", MELEE),
        Condition("target charged", "Target charged", "The target charged this turn, for Anti-charge.", BOTH),
        Condition("cover", "Cover", "-1 to hit. Leave it out if the target charged or can Fly.", BOTH),
    ),
    words={"AP": "Rend", "Feel No Pain": "Ward"},
)
