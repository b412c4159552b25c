"""The quick calculator's few rolls, as a matchup like any other."""

from dataclasses import dataclass

from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.rules.values import NO_SAVE, parse_save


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
    ward: str = "7"
    skips_hit: bool = False  # Every attack hits. The roll stays, for when it is wanted again.
    skips_wound: bool = False

    @property
    def name(self) -> str:
        attacks = self.attacks.strip()
        rerolling = ", re-rolling 1s" if self.reroll_ones and not self.skips_hit else ""
        damage = "" if self.damage.strip() in ("", "1") else f", Damage {self.damage.strip()}"
        noun = "attack" if attacks == "1" else "attacks"
        return f"{attacks} {noun} on {self.shown('hit')}/{self.shown('wound')}{rerolling}{damage}"

    def shown(self, key: str) -> str:
        """The value of that field, for a caption."""
        if key in ("hit", "wound"):
            return "auto" if getattr(self, f"skips_{key}") else _face(getattr(self, key))
        return str(getattr(self, key))

    @property
    def _ward(self) -> tuple[str, ...]:
        return (f"Feel No Pain {parse_save(self.ward)}+",) if parse_save(self.ward) < NO_SAVE else ()

    def _target_name(self) -> str:
        best = min(_face(self.save), _face(self.invulnerable), key=lambda face: face if face[0] in "23456" else "7")
        save = f"a {best} save" if best[0] in "23456" else "no save"
        return f"{save} and a {_face(self.ward)} ward" if self._ward else save

    def scenario(self) -> Scenario:
        """Against one model that never dies, so that no damage is wasted."""
        rules = {
            "Torrent": self.skips_hit,
            "Re-roll hits of 1": self.reroll_ones and not self.skips_hit,
            "Automatic wounds": self.skips_wound,
        }
        weapon = Weapon(
            "Attacks",
            attacks=self.attacks,
            skill=_face(self.hit),
            wound=_face(self.wound),
            ap="0",
            damage=self.damage,
            rules=tuple(rule for rule, holds in rules.items() if holds),
        )
        target = Unit(
            self._target_name(),
            rules=self._ward,
            models=(Model("Model", save=self.save, invulnerable=self.invulnerable),),
        )
        return Scenario((Attack(Unit(self.name, weapons=(weapon,))),), target, name=self.name)
