"""The Matrix view's results as heat maps."""

import math
from collections.abc import Sequence

import numpy as np

from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.findings import Arrangement
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.setup import MatrixSetup, Sort
from desktop_app.model.advice.matrix.sides import Entrant
from desktop_app.model.basics.names import shortened
from desktop_app.model.basics.wording import abridged, counted
from desktop_app.model.workspace.comparing.comparison import describe_target
from desktop_app.model.workspace.comparing.winners import Standings
from desktop_app.ui.charts.heat_map import Cell, HeatMap, Tone
from desktop_app.ui.charts.legend import LegendEntry

NO_ANSWER = "⚠"
_OPENS = "Click, or press Enter, to open it in Compare."
_LONGEST_CAPTION = 20
_LOSING = 4  # The series colour of a bad trade.
_DEEPEST = 0.8  # Of the full colour: up to there, one colour of text reads in every cell.
_DEEPEST_MARGIN = 0.5  # Half as much again as the runner-up gets the full colour.


def matrix_map(matrix: Matrix, setup: MatrixSetup, order: Arrangement) -> HeatMap:
    scale = findings.SCALES[setup.measure]
    values = matrix.values[setup.measure][np.ix_(order.rows, order.columns)]
    highest = 1.0 if scale.is_share else float(np.nan_to_num(abs(values)).max(initial=0)) or 1.0
    row_at, column_at = ({place: at for at, place in enumerate(places)} for places in order)
    best, gaps = findings.best_answers(matrix, setup.measure), findings.unanswered(matrix, setup.good_answer)
    rows = _labels(matrix.attackers, order.rows, setup.sort_columns, "→←")
    columns = _labels(matrix.targets, order.columns, setup.sort_rows, "↓↑")
    tones: dict[Cell, Tone] = {}
    tones |= {(row_at[at], -1): "accent" for at in row_at if matrix.attackers[at].label == setup.sort_columns.by}
    tones |= {(-1, column_at[at]): "accent" for at in column_at if matrix.targets[at].label == setup.sort_rows.by}
    tones |= {(-1, column_at[at]): "warning" for at in gaps}
    tones |= {(row_at[at], -1): "problem" for at in list(matrix.attacker_faults)}
    tones |= {(-1, column_at[at]): "problem" for at in list(matrix.target_faults)}
    for at in gaps:
        columns[column_at[at]] += f" {NO_ANSWER}"

    def text(row: int, column: int) -> str:
        if not math.isnan(value := values[row, column]):
            return scale.brief(value)
        place = (order.rows[row], order.columns[column])
        # A value that has arrived since the map was made waits for the next.
        has_none = place in matrix.cells and math.isnan(matrix.values[setup.measure][place])
        return "" if not has_none else "n/a" if place in matrix.failures else "–"

    def tip(row: int, column: int) -> str:
        return f"{findings.describe_cell(matrix, (order.rows[row], order.columns[column]), setup.measure)}\n{_OPENS}"

    def label_tip(row: int, column: int) -> str:
        if column < 0:
            at = order.rows[row]
            answered = [matrix.targets[each].label for each, winners in best.items() if at in winners]
            lines = [matrix.attackers[at].label, matrix.attacker_faults.get(at, "")]
            lines += [f"The best answer to {abridged(answered, 6)}."] if answered else []
        else:
            at = order.columns[column]
            target, answers = matrix.targets[at], [matrix.attackers[each].label for each in best.get(at, ())]
            lines = [target.label, matrix.target_faults.get(at) or describe_target(target.unit, matrix.game)]
            lines += [f"Best answer: {abridged(answers, 4, 'or')}."] if answers else []
            lines += ["There is no good answer to it."] if at in gaps else []
        return "\n".join([*filter(None, lines), "Click, or press Enter, to sort by it."])

    return HeatMap(
        rows,
        columns,
        abs(values) / highest * _DEEPEST,
        text,
        tip,
        np.where(values < 0, _LOSING, 0) if scale.is_signed else None,
        marked=frozenset((row_at[row], column_at[column]) for column, winners in best.items() for row in winners),
        widest_text=">99%" if highest < 1000 else scale.brief(highest),
        label_tones=tones,
        label_tip=label_tip,
    )


def _labels(entrants: Sequence[Entrant], order: Sequence[int], sort: Sort, arrows: str) -> list[str]:
    labels = (entrants[at].label for at in order)
    return [f"{label} {arrows[sort.rising]}" if label == sort.by else label for label in labels]


def winners_map(standings: Standings) -> HeatMap:
    ground, profiles = standings.ground, standings.profiles
    names = shortened([each.name for each in profiles], lambda text: len(text) <= _LONGEST_CAPTION)
    shape = (len(ground.rows), len(ground.columns))
    strength, colours = np.full(shape, np.nan), np.zeros(shape, dtype=np.int64)
    for place, (winners, margin) in standings.cells.items():
        if len(winners) == 1:
            strength[place] = np.interp(margin, (0, _DEEPEST_MARGIN), (0.15, _DEEPEST))
            colours[place] = profiles[winners[0]].colour

    def text(row: int, column: int) -> str:
        return standings.margin_text(row, column) or "Tie"

    def caption(row: int, column: int) -> str:
        winners = standings.cells[row, column].winners
        return names[winners[0]] if len(winners) == 1 else ""

    legend = (
        LegendEntry(each.name, each.colour, counted(standings.wins[at], "cell")) for at, each in enumerate(profiles)
    )
    return HeatMap(
        ground.rows,
        ground.columns,
        strength,
        text,
        lambda row, column: f"{standings.describe(row, column)}\nClick, or press Enter, to make it Compare's target.",
        colours,
        legend=tuple(legend),
        row_title="Save",
        column_title=ground.across,
        caption=caption,
    )
