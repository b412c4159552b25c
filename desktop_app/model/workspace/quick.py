"""The quick calculator's few rolls, as a matchup like any other."""

from dataclasses import dataclass

from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit, Weapon


def _face(text: str) -> str:
    """Such as "3+", for a 3 typed with or without its plus."""
    return text.strip().rstrip("+ ") + "+"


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
        damage = "" if self.damage.strip() in ("", "1") else f", Damage {self.damage.strip()}"
        noun = "attack" if attacks == "1" else "attacks"
        return f"{attacks} {noun} on {_face(self.hit)}/{_face(self.wound)}{rerolling}{damage}"

    def _target_name(self) -> str:
        best = min(_face(self.save), _face(self.invulnerable), key=lambda face: face if face[0] in "23456" else "7")
        return f"a {best} save" if best[0] in "23456" else "no save"

    def scenario(self) -> Scenario:
        """Against one model that never dies, so that no damage is wasted."""
        weapon = Weapon(
            "Attacks",
            attacks=self.attacks,
            skill=_face(self.hit),
            wound=_face(self.wound),
            ap="0",
            damage=self.damage,
            rules=("Re-roll hits of 1",) if self.reroll_ones else (),
        )
        target = Unit(self._target_name(), models=(Model("Model", save=self.save, invulnerable=self.invulnerable),))
        return Scenario((Attack(Unit(self.name, weapons=(weapon,))),), target, name=self.name)
