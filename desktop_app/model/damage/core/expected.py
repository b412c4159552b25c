"""The arithmetic of an attack, on average: from attacks to hits, and from hits to wounds."""

from dataclasses import dataclass

from desktop_app.model.damage.core.volley import Test, Volley


@dataclass(frozen=True, slots=True)
class Expected:
    """The mean counts from so many of a volley's attacks, which all take one of its tests to wound."""

    volley: Volley
    wound: Test
    attacks: float
    hits_rerolled: float = 0.0  # By single re-rolls.
    wounds_rerolled: float = 0.0

    @property
    def ordinary_hits(self) -> float:
        hit = self.volley.hit
        return self.attacks * hit.odds.ordinary + self.hits_rerolled * hit.fresh.ordinary

    @property
    def critical_hits(self) -> float:
        hit = self.volley.hit
        return self.attacks * hit.odds.critical + self.hits_rerolled * hit.fresh.critical

    @property
    def extra_hits(self) -> float:
        return self.critical_hits * self.volley.extra_hits.mean if self.volley.extra_hits else 0.0

    @property
    def hits(self) -> float:
        return self.ordinary_hits + self.critical_hits + self.extra_hits

    @property
    def unrolled(self) -> float:
        """Hits that need no roll to wound."""
        return self.critical_hits if self.volley.shortcut else 0.0

    @property
    def wound_rolls(self) -> float:
        return max(self.hits - self.unrolled, 0.0)

    @property
    def ordinary_wounds(self) -> float:
        rolled = self.wound_rolls * self.wound.odds.ordinary + self.wounds_rerolled * self.wound.fresh.ordinary
        return rolled + (self.unrolled if self.volley.shortcut == "ordinary wound" else 0)

    @property
    def critical_wounds(self) -> float:
        rolled = self.wound_rolls * self.wound.odds.critical + self.wounds_rerolled * self.wound.fresh.critical
        return rolled + (self.unrolled if self.volley.shortcut == "critical wound" else 0)

    def worth(self, ordinary: float, critical: float) -> float:
        """The mean total, if each ordinary wound and each critical one is worth so much."""
        return self.ordinary_wounds * ordinary + self.critical_wounds * critical
