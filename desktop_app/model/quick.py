"""The quick calculator's few rolls, as a matchup like any other."""

from dataclasses import dataclass

from desktop_app.model.army import Model, Unit, Weapon
from desktop_app.model.scenario import Attack, Scenario


@dataclass(frozen=True, slots=True)
class QuickRolls:
    attacks: str = "10"
    hit: str = "3+"
    reroll_ones: bool = True
    wound: str = "4+"
    save: str = "5+"  # After AP.
    invulnerable: str = "7"
    damage: str = "1"

    @property
    def name(self) -> str:
        attacks = self.attacks.strip()
        rerolling = ", re-rolling 1s" if self.reroll_ones else ""
        return f"{attacks} attack{'' if attacks == '1' else 's'} on {self.hit.strip().rstrip('+')}+{rerolling}"

    def scenario(self) -> Scenario:
        """Against one model that never dies, so that no damage is wasted."""
        weapon = Weapon(
            "Attacks",
            attacks=self.attacks,
            skill=self.hit,
            wound=self.wound,
            ap="0",
            damage=self.damage,
            rules=("Re-roll hits of 1",) if self.reroll_ones else (),
        )
        target = Unit("Target", models=(Model("Model", save=self.save, invulnerable=self.invulnerable),))
        return Scenario((Attack(Unit(self.name, weapons=(weapon,))),), target, name=self.name)
