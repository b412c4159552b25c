"""What the user chose once, and should not be asked again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from desktop_app.model.army.applying.readings import corrected_like, is_corrected, own_name, wording_of
from desktop_app.model.army.units import Ability, Unit


@dataclass(frozen=True)
class Remembered:
    picks: dict[str, str] = field(default_factory=dict)  # Answers to an import's questions.
    # By game, each with the correction that holds wherever its text occurs.
    abilities: dict[str, tuple[Ability, ...]] = field(default_factory=dict)
    buffs: dict[str, tuple[Ability, ...]] = field(default_factory=dict)  # By game: texts that the user pasted.

    def with_picks(self, picks: Mapping[str, str]) -> "Remembered":
        """An empty answer forgets the one before."""
        return replace(self, picks={key: pick for key, pick in {**self.picks, **picks}.items() if pick})

    def with_ability(self, ability: Ability, game: str) -> "Remembered":
        """Only its correction is kept. One with none is forgotten."""
        others = tuple(each for each in self.abilities.get(game, ()) if wording_of(each) != wording_of(ability))
        kept = corrected_like(Ability(ability.name, ability.text), ability)
        return replace(self, abilities={**self.abilities, game: (*others, kept) if is_corrected(kept) else others})

    def with_buff(self, buff: Ability, game: str) -> "Remembered":
        """In place of any of its name."""
        return replace(self, buffs={**self.buffs, game: (*self.without_buff(buff, game).buffs[game], buff)})

    def without_buff(self, buff: Ability, game: str) -> "Remembered":
        others = tuple(each for each in self.buffs.get(game, ()) if each.name != buff.name)
        return replace(self, buffs={**self.buffs, game: others})

    def applied_to(self, unit: Unit, game: str) -> Unit:
        if not self.abilities.get(game):
            return unit
        abilities = tuple([self.corrected(each, game) for each in unit.abilities])
        return unit if abilities == unit.abilities else replace(unit, abilities=abilities)

    def corrected(self, ability: Ability, game: str) -> Ability:
        """A correction holds only while the words are the same, and never over one that the ability has itself."""
        known = self._by_wording.get((game, wording_of(ability)))
        return corrected_like(ability, known) if known and not is_corrected(ability) else ability

    def reworded(self, ability: Ability, game: str) -> bool:
        """Whether an ability of this name was corrected, but with other words."""
        namesakes = (each for each in self.abilities.get(game, ()) if own_name(each) == own_name(ability))
        return any(namesakes) and not is_corrected(self.corrected(ability, game))

    @cached_property
    def _by_wording(self) -> dict[tuple[str, str], Ability]:
        return {(game, wording_of(each)): each for game, abilities in self.abilities.items() for each in abilities}
