"""What is left of a unit that has lost wounds, to strike back with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop_app.model.abilities.effects import Effect
from desktop_app.model.advice.turn.transitions import with_effects
from desktop_app.model.army.applying.needs import holds, parse_need
from desktop_app.model.army.applying.standings import carried
from desktop_app.model.army.units import Ability, Carrier, Model, Unit
from desktop_app.model.basics.text import fold
from desktop_app.model.damage.defender import CHARACTER
from desktop_app.model.rules.rule import keyword_set
from desktop_app.model.rules.situation import Situation

_OF_ITS_OWN_STRENGTH = ("wounds left N", "wounds lost N", "below strength", "below half", "full strength")


class Ranks:
    """A unit's single models in the order in which they take damage, each with its melee weapons."""

    def __init__(self, unit: Unit, game: str) -> None:
        self.unit, self.game = unit, game
        groups = sorted(range(len(unit.models)), key=lambda at: CHARACTER in keyword_set(unit.models[at].keywords))
        figures = [(group, kit) for group in groups for kit in _kits(unit, group)]
        totals = Counter[str]()
        for _, kit in figures:
            totals.update({_name(unit, at) for at in kit})

        def plainness(figure: tuple[int, Counter[int]]) -> list[int]:
            return [*sorted({totals[_name(unit, at)] for at in figure[1]}), len(figures) + 1]

        # It is all one to the enemy which of several like models dies, so those with the rarer weapons die last.
        alike: dict[Model, list[tuple[int, Counter[int]]]] = {}
        for figure in sorted(figures, key=plainness, reverse=True):
            alike.setdefault(_defences(unit.models[figure[0]]), []).append(figure)
        self._figures = [alike[_defences(unit.models[group])].pop(0) for group, _ in figures]
        self.groups = [group for group, _ in self._figures]

    def left(self, living: Sequence[int], wounds_lost: int) -> Unit:
        """The unit with only the models at these places, as an attacker."""
        unit, figures = self.unit, [self._figures[place] for place in living]
        counts = Counter(group for group, _ in figures)
        models = tuple(
            replace(model, count=counts[at], leader=model.leader if counts[at] else "")
            for at, model in enumerate(unit.models)
        )
        weapons = []
        for at, weapon in enumerate(unit.weapons):
            held = Counter[int]()
            for group, kit in figures:
                held[group] += kit[at]
            carriers = tuple(Carrier(group, count) for group, count in sorted(held.items()) if count)
            weapons.append(replace(weapon, count=held.total(), carriers=carriers))
        members = {model.leader for model in models if model.count}
        hurt = replace(unit, wounds_lost=wounds_lost)

        def still(ability: Ability, effect: Effect) -> Iterator[Effect]:
            """Decides here what needs the unit's starting strength, which the survivors no longer show."""
            own = [text for text in effect.needs if parse_need(text).kind in _OF_ITS_OWN_STRENGTH]
            leads = "" in members or "leading" not in effect.needs
            if leads and all(holds(parse_need(text), ability, hurt, Situation("melee"), True) for text in own):
                yield replace(effect, needs=tuple(text for text in effect.needs if text not in own))

        gone = {model.leader for model in unit.models if model.count} - members
        abilities = tuple(each for each in unit.abilities if each.giver or each.leader not in gone)
        left = replace(unit, models=models, weapons=tuple(weapons), abilities=abilities, wounds_lost=0)
        return with_effects(left, self.game, still)


def _name(unit: Unit, weapon: int) -> str:
    return fold(unit.weapons[weapon].name) or str(weapon)


def _defences(model: Model) -> Model:
    return replace(model, name="", count=1, points=None)


def _kits(unit: Unit, group: int) -> list[Counter[int]]:
    """How many of each melee weapon each model of a group has. A weapon goes to those that have the fewest."""
    kits = [Counter[int]() for _ in range(unit.models[group].count)]
    counts = {
        at: count
        for at, weapon in enumerate(unit.weapons)
        if weapon.type == "melee" and weapon.enabled and (count := carried(unit, weapon).get(group))
    }
    takers: dict[str | int, list[Counter[int]]] = {}
    for at in sorted(counts, key=lambda at: -counts[at]):
        # The modes of one weapon go to the same models.
        weapon = _name(unit, at) if unit.weapons[at].mode else at
        ranked = takers.setdefault(weapon, sorted(kits, key=lambda kit: len({_name(unit, held) for held in kit})))
        each, spare = divmod(counts[at], len(kits))
        for rank, kit in enumerate(ranked[: counts[at]]):
            kit[at] = each + (rank < spare)
    return kits
