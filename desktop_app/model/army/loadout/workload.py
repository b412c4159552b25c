"""Refuses scenarios whose work together would pass the limit, before any of it is done."""

from desktop_app.model.army.loadout import choose_loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError
from desktop_app.model.damage.fight import Fight
from desktop_app.model.damage.matchup import Matchup
from desktop_app.model.rules import limits


class Workload:
    """Adds up what the engine foresees for each scenario, and for the loadouts that it would compare."""

    def __init__(self) -> None:
        self._total = 0.0
        self._large = 0

    def add(self, scenario: Scenario) -> None:
        """Raises `InputError` past the limit, and for whatever else would keep the scenario from being evaluated."""
        compared, before = set(), self._total

        def foresee(matchup: Matchup) -> float:
            if matchup not in compared:
                compared.add(matchup)
                self._charge(Fight(matchup).work)
            return 1.0  # A tie, so that no alternative drops out unseen.

        foresee(choose_loadout(scenario, foresee).matchup)
        self._large += self._total - before > limits.LARGE_WORK
        if self._large > limits.MOST_LARGE_MATCHUPS:
            large = f"matchups of over {limits.LARGE_WORK // 10**6} million steps of arithmetic each"
            raise InputError(f"The limit is {limits.MOST_LARGE_MATCHUPS:,} {large} in one list.")

    def _charge(self, work: float) -> None:
        self._total += work
        if self._total > limits.MOST_WORK_IN_ALL:
            limit = f"{limits.MOST_WORK_IN_ALL // 10**9} billion steps of arithmetic for all of a file"
            raise InputError(f"This is too much work at once: the limit is {limit}. Use fewer matchups or modes.")
