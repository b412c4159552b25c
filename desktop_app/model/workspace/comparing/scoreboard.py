"""Every profile against every target: who wins where, and the verdict."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from desktop_app.model.basics.table import Cell, Column, Table, chance_cell
from desktop_app.model.basics.text import free_name
from desktop_app.model.basics.ties import exceeds
from desktop_app.model.basics.wording import abridged, counted, fixed, listed, percent, signed
from desktop_app.model.workspace.comparing.comparison import (
    MEASURES,
    Comparison,
    ProfileResult,
    chart_title,
    compare,
    headline,
    legend_names,
    results_table,
)
from desktop_app.model.workspace.document import Profile, Workspace

_LONGEST_TIE = 50  # Letters of the names that tie. Past that, only the first is named.
_MOST_OVERLAID = 5  # More profiles than this make slivers of the bars, and a tangle of the curves.


class Entry(NamedTuple):
    """A ticked profile, with its result against each target. One that has an error there is None."""

    position: int
    profile: Profile
    name: str
    results: tuple[ProfileResult | None, ...]


class Scoreboard:
    def __init__(self, workspace: Workspace, columns: Sequence[Comparison]) -> None:
        """`columns` has a comparison for each target. They may be those of a workspace with other chart settings."""
        self.workspace = workspace
        self.anything_dies = all(column.anything_dies for column in columns)
        self.measure = workspace.chart.measure if self.anything_dies else "damage"
        chart = replace(workspace.chart, measure=self.measure)
        self.columns = [each._replace(workspace=replace(each.workspace, chart=chart)) for each in columns]

    @cached_property
    def target_names(self) -> list[str]:
        names: list[str] = []
        for target in self.workspace.targets:
            names.append(free_name(target.name.strip() or "Target", names))
        return names

    @cached_property
    def entries(self) -> list[Entry]:
        """In the order of the list."""
        shown = [{result.position: result for result in column.shown} for column in self.columns]
        firsts = {at: result for column in reversed(shown) for at, result in column.items()}
        results = [firsts[at] for at in sorted(firsts)]
        names = legend_names(results, with_targets=len(self.columns) == 1)
        return [
            Entry(each.position, each.profile, name, tuple(column.get(each.position) for column in shown))
            for each, name in zip(results, names, strict=True)
        ]

    @property
    def shown(self) -> list[ProfileResult]:
        return [result for column in self.columns for result in column.shown]

    @cached_property
    def baseline(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.profile.baseline), None)

    @property
    def is_crowded(self) -> bool:
        return len(self.entries) > _MOST_OVERLAID or len(self.columns) > 1

    @property
    def plots(self) -> str:
        """The chart to show. Rows take over from bars and curves, unless the user has gone back to those."""
        chart = self.workspace.chart
        return "rows" if chart.plots != "vary" and chart.rows_take_over and self.is_crowded else chart.plots

    def mean(self, entry: Entry, column: int) -> float:
        result = entry.results[column]
        return result.measured(self.measure).mean if result else 0.0

    @cached_property
    def bests(self) -> list[float]:
        return [max((self.mean(each, at) for each in self.entries), default=0.0) for at in range(len(self.columns))]

    def wins(self, entry: Entry, column: int) -> bool:
        """Whether none has a higher mean against that target. Doing nothing is no win."""
        return self.mean(entry, column) > 0 and not exceeds(self.bests[column], self.mean(entry, column))

    @cached_property
    def ranked(self) -> list[Entry]:
        """In the order that the chart's settings ask for."""
        chart, columns = self.workspace.chart, range(len(self.columns))
        judged = [at for at in columns if at == chart.sort_target] or columns

        def by_mean(entry: Entry) -> tuple[float, ...]:
            shares = (self.mean(entry, at) / (self.bests[at] or 1) for at in judged)
            return any(self.wins(entry, at) for at in judged), sum(shares)

        def by_destroying(entry: Entry) -> tuple[float, ...]:
            return sum(result.outcome.destroyed for at in judged if (result := entry.results[at])), *by_mean(entry)

        def by_value(entry: Entry) -> tuple[float, ...]:
            return (by_mean(entry)[1] / (entry.profile.points or math.inf),)

        if chart.sort == "name":
            return sorted(self.entries, key=lambda entry: entry.name.casefold())
        keys = {"mean": by_mean, "destroy": by_destroying, "points": by_value}
        return sorted(self.entries, key=keys[chart.sort], reverse=True) if chart.sort in keys else self.entries

    def verdict(self, named: Callable[[str], str] = str) -> str:
        """Who wins, and where. `named` marks a profile's name."""
        if len(self.columns) == 1:
            return self._against_baseline(named) or headline(self.columns[0].shown, self.measure, named)
        if len(self.entries) < 2:
            return "".join(self._alone(entry, named) for entry in self.entries)
        if not any(self.bests):
            return "None scores against any target."
        won: dict[tuple[str, ...], list[str]] = {}
        for at, target in enumerate(self.target_names):
            won.setdefault(tuple(each.profile.name for each in self.entries if self.wins(each, at)), []).append(target)
        clauses: list[str] = []
        for winners, targets in sorted(won.items(), key=lambda each: (len(each[0]) != 1, -len(each[1]))):
            against = "every target" if len(won) == 1 else listed(targets)
            verb = " tie" if len(winners) > 1 else "" if clauses else " wins"
            who = abridged([named(name) for name in winners], 3)
            if len(winners) > 1 and sum(map(len, winners)) > _LONGEST_TIE:
                who = f"{named(winners[0])} and {counted(len(winners) - 1, 'other')}"
            clauses.append(f"{who}{verb} against {against}" if winners else f"none scores against {against}")
        return f"{'; '.join(clauses)}."

    def _alone(self, entry: Entry, named: Callable[[str], str]) -> str:
        means = [
            f"{fixed(self.mean(entry, at))} against {target}"
            for at, target in enumerate(self.target_names)
            if entry.results[at]
        ]
        return f"{named(entry.profile.name)}, in mean {MEASURES[self.measure]}: {listed(means)}."

    def _against_baseline(self, named: Callable[[str], str]) -> str:
        baseline = self.baseline
        others = [entry for entry in self.entries if entry is not baseline]
        if baseline is None or not others:
            return ""
        best, base = max(others, key=lambda entry: self.mean(entry, 0)), self.mean(baseline, 0)
        gain, what = self.mean(best, 0) - base, MEASURES[self.measure]
        pinned, rival = named(baseline.profile.name), named(best.profile.name)
        share = f" ({'+' if gain > 0 else '−'}{_share(abs(gain) / base)})" if base and signed(gain) != signed(0) else ""
        ahead = sum(exceeds(self.mean(entry, 0), base) for entry in others)
        if not ahead:
            return (
                f"None beats the baseline, {pinned}, at {fixed(base)} {what}. Next is {rival}: {signed(gain)}{share}."
            )
        more = f" {counted(ahead - 1, 'other beats', 'others beat')} it too." if ahead > 1 else ""
        return f"{rival} beats the baseline, {pinned}, by {fixed(gain)} {what}{share}.{more}"

    @property
    def title(self) -> str:
        return chart_title([result.scenario for result in self.shown], self.measure)

    def table(self) -> Table:
        """With one target, all of its figures. With several, the mean and the chance to destroy for each."""
        if len(self.columns) == 1:
            return results_table(self.columns[0].shown, self.workspace.chart, self.measure)
        columns, entries, baseline = [Column("Profile", numeric=False)], self.ranked, self.baseline
        rows = [[Cell(entry.name)] for entry in entries]
        for at, target in enumerate(self.target_names):
            base = self.mean(baseline, at) if baseline and baseline.results[at] else None
            titles = [target, *[f"{target}: vs baseline"] * (base is not None), f"{target}: destroy"]
            columns += map(Column, titles)
            for entry, cells in zip(entries, rows, strict=True):
                if result := entry.results[at]:
                    mean, outcome = self.mean(entry, at), result.outcome
                    cells.append(Cell(fixed(mean, grouped=False), mean))
                    cells += [] if base is None else [Cell(signed(mean - base), mean - base)]
                    cells.append(chance_cell(outcome.destroyed) if outcome.can_die else Cell("–"))
                else:
                    cells += [Cell("–")] * len(titles)
        return Table(tuple(columns), rows, self.title, tuple(entry.profile.colour for entry in entries))


def _share(part: float) -> str:
    return percent(part, 0) if part < 0.99 else f"{fixed(100 * part, 0)}%"


def scoreboard_of(workspace: Workspace, earlier: Scoreboard | None = None) -> Scoreboard:
    """Results are taken from `earlier` where their matchups are unchanged."""
    columns = []
    for at in range(len(workspace.targets)):
        known = earlier.columns[at] if earlier and at < len(earlier.columns) else None
        columns.append(compare(workspace.against(at), known, (at, len(workspace.targets))))
    return Scoreboard(workspace, columns)
