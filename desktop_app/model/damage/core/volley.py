"""One pool of attacks against one target, as plain numbers.

A number that can't matter is kept at its default, so two volleys are equal when their rules come to the same thing.
"""

from typing import Literal, NamedTuple

from desktop_app.model.rules.mortal_damage import WorkedRoll
from desktop_app.model.rules.values import Reroll, Roll, Shortcut

NEVER = 7  # As the lowest face that succeeds.


class DieChances(NamedTuple):
    failure: float
    ordinary: float
    critical: float

    @property
    def success(self) -> float:
        return self.ordinary + self.critical


class Test(NamedTuple):
    """A roll to hit or to wound."""

    odds: DieChances  # After standing re-rolls.
    fresh: DieChances  # Of one die that can't be re-rolled.
    open_failure: float  # The part of `odds.failure` that may still be re-rolled,
    final_failure: float  # and the rest.


AUTOMATIC = Test(DieChances(0.0, 1.0, 0.0), DieChances(0.0, 1.0, 0.0), 0.0, 0.0)


def _d6_test(lowest: int, critical: int, reroll: Reroll) -> Test:
    failing, ordinary, criticals = lowest - 1, critical - lowest, NEVER - critical
    again = (0, 0, 1, failing, failing + ordinary)[reroll]  # Always the lowest faces.
    failing_kept = max(failing - again, 0)
    ordinary_kept = ordinary if again <= failing else 0
    failure = 6 * failing_kept + again * failing  # In 36ths, like the rest.
    still_open = 6 * failing_kept if reroll else 0
    return Test(
        DieChances(failure / 36, (6 * ordinary_kept + again * ordinary) / 36, (6 + again) * criticals / 36),
        DieChances(failing / 6, ordinary / 6, criticals / 6),
        still_open / 36,
        (failure - still_open) / 36,
    )


# Every test that there is, by the lowest face that succeeds, the lowest that is critical, and its re-roll.
D6_TESTS = {
    (lowest, critical, reroll): _d6_test(lowest, critical, reroll)
    for reroll in Reroll
    for lowest in range(1, NEVER + 1)
    for critical in range(lowest, NEVER + 1)
}


def failed_saves(lowest: int, again: int) -> int:
    """The chance, in 36ths, that a save fails when it needs face `lowest`, and faces up to `again` are re-rolled."""
    return 6 * max(lowest - 1 - again, 0) + again * (lowest - 1)


class Attacks(NamedTuple):
    """Each of `weapons` makes max(1, `roll` + `bonus`) attacks, plus `extra` and `added`."""

    weapons: int
    roll: Roll
    rerolled: bool = False  # When below its mean.
    bonus: int = 0
    extra: Roll | None = None
    added: int = 0

    def total(self, roll: int, extra: int) -> int:
        """The attacks if every weapon rolls the same."""
        rolled = roll + self.bonus
        return self.weapons * ((rolled if rolled > 1 else 1) + extra + self.added)


class Harm(NamedTuple):
    """What one wound does to a kind of model."""

    amounts: tuple[int, ...]  # For each result of the Damage roll, from its lowest: the most that it deals.
    ignored_on: int = NEVER  # Rolled for each point.
    # Dice that are added to the Damage roll and never re-rolled; and what is then dealt, by [result, their result].
    added: Roll | None = None
    with_added: tuple[tuple[int, ...], ...] = ()

    @property
    def surely(self) -> tuple[int, ...]:
        """For each result of the Damage roll, the least that it deals."""
        return tuple([row[0] for row in self.with_added]) if self.added else self.amounts

    @property
    def least(self) -> int:
        """The fewest wounds that it costs."""
        return 0 if self.ignored_on < NEVER else self.surely[0]


class Guard(NamedTuple):
    """How one kind of model stands up to a volley. Saves are the lowest face that passes."""

    save: int
    piercing_save: int
    rerolled: int  # Failed saves are re-rolled on faces up to this: none, the 1s, or all.
    harm: Harm
    unsaved_harm: Harm
    mortals_ignored_on: int

    def failing(self, save: int) -> int:
        """The chance, in 36ths, that it fails one of its saves."""
        return failed_saves(save, min(self.rerolled, save - 1)) if self.rerolled else 6 * (save - 1)


class Spares(NamedTuple):
    """Which single re-rolls, such as `Re-roll one hit`, are in hand."""

    hit: bool = False
    wound: bool = False
    damage: bool = False
    either: bool = False  # One for a hit or a wound.


NO_SPARES = Spares()

# How a critical wound strikes: with the ordinary ones, before them against `piercing_save`, after them with no
# save, or not at all.
Strike = Literal["ordinary", "piercing", "unsaved", "none"]


class Hitting(NamedTuple):
    """The roll to hit, and what a critical hit does."""

    test: Test = AUTOMATIC
    extra_hits: Roll | None = None
    shortcut: Shortcut = None


Wounding = tuple[tuple[float, Test], ...]  # Each weapon takes one of these tests, with its chance, for all its hits.


class Volley(NamedTuple):
    """All that the arithmetic knows of a pool, its rules and the target's defences."""

    attacks: tuple[Attacks, ...]
    hit: Test
    wound: Wounding
    guards: tuple[Guard, ...]  # For each kind of model, in the order in which they take damage.
    damage: Roll
    low_damage: int = 0  # So many of its lowest results are worth a re-roll,
    damage_rerolled: bool = False  # and always get one.
    extra_hits: Roll | None = None  # For each critical hit.
    shortcut: Shortcut = None
    critical: Strike = "ordinary"
    mortals: Roll | WorkedRoll | None = None  # For each critical wound. They come last, and carry over.
    own_spares: Spares = NO_SPARES
    unit_spares: Spares = NO_SPARES  # Those it may use if an earlier pool hasn't.
    blanks: bool = False  # The target's first failed save deals nothing, if it has failed none yet.
    precise: bool = False  # Saves fall on a character,
    precise_unsaved: bool = False  # and so do the wounds that allow none.
    sorted_saves: bool = False  # A batch of saves is resolved from the lowest face up.
    carries_over: bool = False  # No damage is wasted between models.

    @property
    def least_attacks(self) -> int:
        return sum([entry.total(entry.roll.lowest, entry.extra.lowest if entry.extra else 0) for entry in self.attacks])

    @property
    def most_attacks(self) -> int:
        return sum(
            [entry.total(entry.roll.highest, entry.extra.highest if entry.extra else 0) for entry in self.attacks]
        )

    @property
    def hits_each(self) -> int:
        """The most hits that one attack scores."""
        return 1 + (self.extra_hits.highest if self.extra_hits else 0)

    @property
    def strength_rolls(self) -> int:
        """How many weapons roll a Strength that decides their test to wound."""
        return sum([entry.weapons for entry in self.attacks]) if len(self.wound) > 1 else 0

    @property
    def groups(self) -> list[tuple[Attacks, ...]]:
        """The attacks that share a test to wound: all of them, or each weapon's if Strength is random."""
        if len(self.wound) == 1:
            return [self.attacks]
        return [(entry._replace(weapons=1),) for entry in self.attacks for _ in range(entry.weapons)]

    @property
    def has_critical_hits(self) -> bool:
        """Whether a critical hit is anything more than a hit."""
        return self.extra_hits is not None or self.shortcut is not None

    @property
    def has_critical_wounds(self) -> bool:
        return self.critical != "ordinary" or self.mortals is not None

    @property
    def strikes_late(self) -> bool:
        """Whether it has *late* wounds: those that allow no save, and mortal wounds. They follow the saves."""
        return self.critical == "unsaved" or self.mortals is not None

    @property
    def can_wait(self) -> bool:
        """Whether it has late wounds that wait, in a game where they do. Those of a `mortal` entry never do."""
        return self.strikes_late and self.critical != "none"

    @property
    def remembers(self) -> bool:
        """Whether one wound's effect depends on what earlier wounds have used up."""
        return self.blanks or self.own_spares.damage or self.unit_spares.damage
