"""What the user chose once, and should not be asked again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from desktop_app.model.army.leaders import leaders_of
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.text import fold


@dataclass(frozen=True)
class Remembered:
    picks: dict[str, str] = field(default_factory=dict)  # Answers to an import's questions.
    abilities: dict[str, tuple[Ability, ...]] = field(default_factory=dict)  # By game, each with its rules.

    def with_picks(self, picks: Mapping[str, str]) -> "Remembered":
        """An empty answer forgets the one before."""
        return replace(self, picks={key: pick for key, pick in {**self.picks, **picks}.items() if pick})

    def with_ability(self, ability: Ability, game: str) -> "Remembered":
        """An ability with no rules is forgotten."""
        others = tuple(each for each in self.abilities.get(game, ()) if not _same(each, ability))
        return replace(self, abilities={**self.abilities, game: (*others, ability) if ability.rules else others})

    def applied_to(self, unit: Unit, game: str) -> Unit:
        """Rules stand for an ability only while its words are the same: its name alone says too little."""
        if not self.abilities.get(game):
            return unit
        leaders = tuple(f"{name}: " for name in leaders_of(unit))
        abilities = tuple(
            # What is an attached leader's alone would hold for the whole unit here.
            each if each.name.startswith(leaders) and "leading" not in fold(each.text) else self._with_rules(each, game)
            for each in unit.abilities
        )
        return unit if abilities == unit.abilities else replace(unit, abilities=abilities)

    def reworded(self, ability: Ability, game: str) -> bool:
        """Whether rules were chosen for an ability of this name, but with other words."""
        return bool(self._namesakes(ability, game)) and not self._with_rules(ability, game).rules

    def _with_rules(self, ability: Ability, game: str) -> Ability:
        known = next((each for each in self._namesakes(ability, game) if _same(each, ability)), None)
        return replace(ability, rules=known.rules) if known and not ability.rules else ability

    def _namesakes(self, ability: Ability, game: str) -> list[Ability]:
        return self._by_name.get((game, _own_name(ability)), [])

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Ability]]:
        found: dict[tuple[str, str], list[Ability]] = {}
        for game, abilities in self.abilities.items():
            for ability in abilities:
                found.setdefault((game, _own_name(ability)), []).append(ability)
        return found


def _own_name(ability: Ability) -> str:
    """Without the name of the leader that brought it."""
    return ability.name.rpartition(": ")[2].casefold()


def _same(one: Ability, other: Ability) -> bool:
    return _own_name(one) == _own_name(other) and fold(one.text) == fold(other.text)
