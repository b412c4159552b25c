"""A sweep, or a roll in words, as figures for each outcome: what its charts and tables show."""

from fractions import Fraction
from typing import Literal

from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.dice.evaluation import Evaluation
from desktop_app.model.dice.figures import brief, decimal, exact_percent, ways_percent

Measure = Literal["exactly", "at least"]
MOST_OUTCOMES = 12  # With more, a line or a column for each is no help.


def outcomes(result: Evaluation) -> list[int]:
    """All that can come up in any of its results, rising."""
    return sorted({outcome for odds in result.results for outcome in odds.outcomes})


def is_test(result: Evaluation) -> bool:
    """Whether it only gives 0 or 1, so that its mean is the chance of passing."""
    return not result.words and all(odds.outcomes[0] >= 0 and odds.outcomes[-1] <= 1 for odds in result.results)


def chances(result: Evaluation, outcome: int, measure: Measure = "exactly") -> list[Fraction]:
    """The chance of `outcome` in each result."""
    return [odds.between(outcome, outcome if measure == "exactly" else odds.outcomes[-1]) for odds in result.results]


def drawn(chance: Fraction | int) -> float:
    """As a float that is 0 or 1 only when the chance is."""
    return min(max(float(chance), 1e-300), 1 - 1e-15) if 0 < chance < 1 else float(chance)


def sweep_table(result: Evaluation, measure: Measure = "exactly") -> Table:
    """A row for each value: its statistics and, if the outcomes are few, the chance of each."""
    assert result.sweep
    columns = {Column(result.sweep.name): [Cell(str(value)) for value in result.sweep.values]}
    listed, measure = outcomes(result), "exactly" if result.words else measure  # No word is more than another.
    if is_test(result):
        headed = {1: "Chance of 1 (true)", 0: "Chance of 0 (false)"}
        columns |= {Column(title): _percents(chances(result, outcome)) for outcome, title in headed.items()}
        listed = []
    elif not result.words:
        columns[Column("Mean")] = [Cell(decimal(odds.mean, 2)) for odds in result.results]
        columns[Column("Deviation")] = [Cell(decimal(odds.deviation, 2)) for odds in result.results]
        few = len(listed) <= MOST_OUTCOMES
        parts = {} if few else {"Min": 0, "10%": 10, "25%": 25, "Median": 50, "75%": 75, "90%": 90, "Max": 100}
        for title, part in parts.items():
            tip = f"{part}% of rolls are this or less" if 0 < part < 100 else ""
            columns[Column(title, tip)] = [Cell(brief(odds.percentile(part))) for odds in result.results]
        listed = listed[measure == "at least" :] if few else []
    for outcome in listed:
        title = (
            f"{result.label(outcome)}"
            if result.words
            else f"{'Exactly' if measure == 'exactly' else 'At least'} {outcome}"
        )
        columns[Column(title, "Its chance")] = _percents(chances(result, outcome, measure))
    return Table(tuple(columns), list(zip(*columns.values(), strict=True)), " ".join(result.expression.split()))


def words_table(result: Evaluation) -> Table:
    odds = result.results[0]
    columns = (Column("Outcome", numeric=False), *map(Column, (f"Ways of {brief(odds.total)}", "Fraction", "Chance")))
    rows = []
    for outcome, ways in odds.items():
        chance = odds.chance(outcome)
        fraction = (
            str(chance) if chance.denominator < 10**30 else f"{brief(chance.numerator)}/{brief(chance.denominator)}"
        )
        percent = Cell(ways_percent(ways, odds.total), float(chance))
        rows.append((Cell(result.words[outcome]), Cell(brief(ways)), Cell(fraction), percent))
    return Table(columns, rows, " ".join(result.expression.split()))


def _percents(found: list[Fraction]) -> list[Cell]:
    return [Cell(exact_percent(chance), float(chance)) if chance else Cell("0%", 0.0) for chance in found]
