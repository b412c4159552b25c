"""The headline, chart and table for rolls in words, and for sweeps."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import listed
from desktop_app.model.dice.evaluation import Evaluation
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import decimal, exact_percent, span_text
from desktop_app.model.dice.lab import series
from desktop_app.ui.charts.lines import Curve, LinesPicture
from desktop_app.ui.dice.bench import SolvedRoll
from desktop_app.ui.dice.drawing.bars import Chances, StackedBars, WordBars
from desktop_app.ui.dice.drawing.cells import percent_cell

SweepView = Literal["mean", "lines", "stacked"]
_MOST_BANDS = 8
_LARGEST_CHARTED = 10**15


class Comparison(NamedTuple):
    headline: str
    table: Table
    picture: WordBars | StackedBars | LinesPicture | None = None


def short_name(roll: SolvedRoll) -> str:
    return roll.name if len(roll.name) <= 32 else f"{roll.name[:31]}…"


def compare_words(rolls: Sequence[SolvedRoll]) -> Comparison:
    each = [
        {roll.evaluation.words[outcome]: odds.chance(outcome) for outcome in odds.outcomes}
        for roll in rolls
        for odds in roll.evaluation.results
    ]
    labels = tuple(dict.fromkeys(label for chances in each for label in chances))
    bars = (
        Chances(roll.name, roll.colour, tuple(series.drawn(chances.get(label, 0)) for label in labels))
        for roll, chances in zip(rolls, each, strict=True)
    )
    rows = [
        (Cell(short_name(roll)), *(percent_cell(chances[label]) if label in chances else Cell("–") for label in labels))
        for roll, chances in zip(rolls, each, strict=True)
    ]
    table = Table(
        (Column("Roll", numeric=False), *map(Column, labels)), rows, "Outcomes", tuple(r.colour for r in rolls)
    )
    most = max(each[0].values())
    best = [f'"{label}"' for label, chance in each[0].items() if chance == most]
    name = short_name(rolls[0])
    subject = "This roll" if name.endswith("…") and len(rolls) == 1 else name  # Half a program reads badly.
    headline = f"{subject} most often gives {listed(best[:4], 'or')}, in {exact_percent(most, 1)} of rolls"
    return Comparison(f"{headline}{' each' * (len(best) > 1)}.", table, WordBars(labels, tuple(bars)))


def compare_sweeps(rolls: Sequence[SolvedRoll], view: SweepView) -> Comparison:
    """Means are drawn for all the `rolls`, which have the same values; chances only for the first."""
    found = rolls[0].evaluation
    assert found.sweep
    name, steps = found.sweep.name, tuple(map(str, found.sweep.values))
    table = replace(series.sweep_table(found, "at least" if view == "lines" else "exactly"), title=rolls[0].name)
    if any(
        max(-odds.outcomes[0], odds.outcomes[-1]) > _LARGEST_CHARTED for r in rolls for odds in r.evaluation.results
    ):
        raise InputError("These totals are too large to chart. The Table page has them.")
    if view == "mean":
        tests = all(series.is_test(roll.evaluation) for roll in rolls)
        curves = [_means(roll, 100 if tests else 1) for roll in rolls]
        if len(rolls) > 1:
            table = _means_table(rolls, name, steps, tests)
        elif not tests:
            for place, part in enumerate((90, 10), 1):
                values = tuple(float(odds.percentile(part)) for odds in found.results)
                curves.append(Curve(f"{part}th percentile", rolls[0].colour + place, values, True))
        curves[0] = curves[0] if len(rolls) > 1 else curves[0]._replace(name="True" if tests else "Mean")
        picture = LinesPicture(tuple(curves), steps, name, "Chance that it is true (%)" if tests else "Result")
        return Comparison(_trend(rolls[0]), table, picture)
    parts = _parts(found, at_least=view == "lines")
    if view == "stacked":
        return Comparison(_trend(rolls[0]), table, StackedBars(steps, parts if found.words else parts[::-1], name))
    lines = tuple(Curve(part.name, part.colour, tuple(100 * value for value in part.values), True) for part in parts)
    return Comparison(_trend(rolls[0]), table, LinesPicture(lines, steps, name, "Chance (%)"))


def _means(roll: SolvedRoll, scale: int) -> Curve:
    return Curve(roll.name, roll.colour, tuple(float(odds.mean * scale) for odds in roll.evaluation.results), True)


def _means_table(rolls: Sequence[SolvedRoll], name: str, steps: Sequence[str], tests: bool) -> Table:
    columns = (Column(name), *(Column(short_name(roll), "The chance" if tests else "The mean") for roll in rolls))
    cells = [
        [percent_cell(odds.mean) if tests else Cell(decimal(odds.mean, 2)) for odds in roll.evaluation.results]
        for roll in rolls
    ]
    return Table(columns, list(zip(map(Cell, steps), *cells, strict=True)), "Sweeps compared")


def _parts(found: Evaluation, at_least: bool) -> tuple[Chances, ...]:
    """Each outcome's chances. Many numbers are taken in bands, or at even steps."""
    every = series.outcomes(found)
    if found.words:
        bands = [(found.words[outcome], outcome, outcome) for outcome in every]
    else:
        size = 1 if len(every) <= series.MOST_OUTCOMES else math.ceil(len(every) / _MOST_BANDS)
        ends = [(part[0], part[-1]) for start in range(0, len(every), size) if (part := every[start : start + size])]
        bands = [(span_text(low, high), low, high) for low, high in ends]
        if at_least:
            bands = [(f"At least {low}", low, every[-1]) for low, _ in ends[len(ends) > 1 :]]
    return tuple(
        Chances(name, colour, tuple(series.drawn(odds.between(low, high)) for odds in found.results))
        for colour, (name, low, high) in enumerate(bands)
    )


def _trend(roll: SolvedRoll) -> str:
    """How the mean, or the first word's chance, goes from the first value to the last."""
    found = roll.evaluation
    assert found.sweep
    word = series.outcomes(found)[0] if found.words else None

    def figure(odds: Odds) -> str:
        chance = odds.mean if word is None else odds.chance(word)
        return decimal(chance, 2) if word is None and not series.is_test(found) else exact_percent(chance, 1)

    what = (
        "The chance"
        if series.is_test(found)
        else "The mean"
        if word is None
        else f'The chance of "{found.words[word]}"'
    )
    first, last = (f"{figure(found.results[end])} at {found.sweep.name} = {found.sweep.values[end]}" for end in (0, -1))
    return f"{what} is {first}." if first == last else f"{what} goes from {first} to {last}."
