"""The public API. Import it from `desktop_app`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop_app.files import matchups
from desktop_app.files.results import HazardousLosses as HazardousLosses
from desktop_app.files.results import Result as Result
from desktop_app.files.results import WeaponUsed as WeaponUsed
from desktop_app.files.results import result_of
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError as InputError

if TYPE_CHECKING:
    from fractions import Fraction

# A file's path, or what such a file holds.
Source = str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Matchup:
    """A matchup that has been read. Make one with `read_matchup`."""

    name: str
    game: str
    _scenario: Scenario = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """What a matchup file would hold."""
        return matchups.matchup_to_json(self._scenario)


@dataclass(frozen=True, slots=True)
class DiceResult:
    # The exact chance of each possible outcome: numbers lowest first, words as written. Empty for a sweep.
    pmf: "dict[Any, Fraction]"
    mean: "Fraction | None"  # None for words, and for a sweep.
    reading: str  # What was typed, in plain English.
    sweep: str | None = None  # The name after `for`.
    rows: "dict[int, DiceResult]" = field(default_factory=dict)  # A sweep's result for each value.


def read_matchups(source: Source | Sequence[Mapping[str, Any]]) -> list[Matchup]:
    """Every matchup in a file, a dict or a list of dicts."""
    if isinstance(source, str | PathLike):
        scenarios = matchups.read_matchups(Path(source))
    else:
        scenarios = matchups.matchups_from_json(source)
    return [Matchup(scenario.name, scenario.game, scenario) for scenario in scenarios]


def read_matchup(source: Source) -> Matchup:
    """The one matchup in a file or a dict."""
    found = read_matchups(source)
    if len(found) != 1:
        raise InputError(f"Expected one matchup, but found {len(found)}. Use read_matchups for a list.")
    return found[0]


def evaluate(matchup: Matchup | Source) -> Result:
    """The exact odds of a matchup, which is read first if need be."""
    scenario = (matchup if isinstance(matchup, Matchup) else read_matchup(matchup))._scenario
    loadout = build_loadout(scenario)
    return result_of(scenario, loadout, outcome_of(loadout.matchup))


def evaluate_dice(expression: str) -> DiceResult:
    """The exact odds of a dice expression, such as "4d6kh3" or "(n)d6cs>=5 for n = 1..10"."""
    from fractions import Fraction

    from desktop_app.model.dice import evaluation

    result = evaluation.evaluate(expression)
    each = []
    for odds in result.results:
        pmf = {result.label(int(outcome)): chance for outcome, chance in odds.fractions().items()}
        mean = None if result.words else Fraction(int(odds.mean.numerator), int(odds.mean.denominator))
        each.append(DiceResult(pmf, mean, result.reading))
    if not result.sweep:
        return each[0]
    return DiceResult({}, None, result.reading, result.sweep.name, dict(zip(result.sweep.values, each, strict=True)))
