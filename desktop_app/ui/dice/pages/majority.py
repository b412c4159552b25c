"""The majority die experiment."""

from itertools import count

import numpy as np

from desktop_app.model.basics.table import Cell, Table
from desktop_app.model.dice.figures import chance_decimal, exact_percent
from desktop_app.model.dice.lab.majority import (
    EXPLANATION,
    MAX_DICE,
    MAX_SIDES,
    MajorityOdds,
    always_rule,
    majority_odds,
    resolve,
    roll_without_result,
)
from desktop_app.model.dice.lab.setup import MajorityDie
from desktop_app.ui.base.picture import Picture
from desktop_app.ui.charts.heat_map import HeatMap
from desktop_app.ui.charts.heat_map_chart import HeatMapChart
from desktop_app.ui.charts.legend import LegendEntry
from desktop_app.ui.dice.drawing.cells import LazyRows, columns, percent_cell
from desktop_app.ui.dice.drawing.pictures import ChanceAgainstN, PictureView
from desktop_app.ui.dice.pages.base import ExactValue, LabPage, card, or_reason
from desktop_app.ui.widgets.basics import Note, check_box, column, label, row, scrolling

_FEWEST_PLOTTED = 30
_MAPPED_SIDES, _MAPPED_DICE = range(2, 10), range(1, 25)
_ALWAYS = 2  # A series colour.


def _witness(sides: int, dice: int, unrolled_can_win: bool) -> str:
    counts = roll_without_result(sides, dice, unrolled_can_win)
    if counts is None:
        return f"{dice:,}d{sides} always has a result."
    return f"{dice:,}d{sides} has none when the counts are {', '.join(map(str, counts))}."


def _always_map(settings: MajorityDie) -> HeatMap:
    can_win = settings.unrolled_can_win
    always = [[roll_without_result(sides, n, can_win) is None for n in _MAPPED_DICE] for sides in _MAPPED_SIDES]
    chosen = settings.sides in _MAPPED_SIDES and settings.dice in _MAPPED_DICE
    return HeatMap(
        [f"d{sides}" for sides in _MAPPED_SIDES],
        [str(dice) for dice in _MAPPED_DICE],
        np.where(always, 0.85, 0.0),
        tip=lambda line, place: _witness(_MAPPED_SIDES[line], _MAPPED_DICE[place], can_win),
        colours=np.full(np.shape(always), _ALWAYS),
        marked=frozenset([(settings.sides - _MAPPED_SIDES[0], settings.dice - _MAPPED_DICE[0])] * chosen),
        legend=(LegendEntry("Always a result with this many dice", _ALWAYS),),
    )


class MajorityPage(LabPage[tuple[MajorityDie, MajorityOdds]]):
    title = "Majority die"
    tip = "Roll many dice, scrap the faces that tie, and take the commonest left"
    settings = "majority"

    def build(self) -> None:
        self.dice = self.number_field("dice", 1, MAX_DICE)
        self.sides = self.number_field("sides", 2, MAX_SIDES)
        self.unrolled = check_box("A face that was never rolled can win")
        self.unrolled.clicked.connect(lambda on: self.change("rule", unrolled_can_win=on))
        self.counts = self.setting_field("counts", "Counts", placeholder="How often each face came up")
        self.always, self.steps = Note(""), Note("")
        self.plot = PictureView("Chance of no result against the number of dice")
        self.map = HeatMapChart()
        self.map.setFixedHeight(200)
        self.map.cell_chosen.connect(
            lambda line, place: self.change("dice", sides=_MAPPED_SIDES[line], dice=_MAPPED_DICE[place])
        )
        self.exact = {name: ExactValue(f"Exact chance: {name}") for name in ("Each face", "No result")}
        exact = row(*(column(label(name, "caption"), field, spacing=1) for name, field in self.exact.items()))
        resolving = card("Resolve a roll from its counts", self.counts, self.steps)
        why = card("Why", label(EXPLANATION, "muted", wrap=True))
        side = scrolling(column(card("Exact chances", exact, self.always), resolving, why, None, spacing=8))
        side.setFixedWidth(390)
        controls = row(
            label("Dice", "muted"), self.dice, label("  Sides", "muted"), self.sides, self.unrolled, None, spacing=8
        )
        charts = column(self.plot, self.map, grow=self.plot)
        self.lay_out(controls, row(charts, side, spacing=14, grow=charts))

    def refresh(self) -> None:
        settings = self.bench.lab.majority
        sides, dice, can_win = settings.sides, settings.dice, settings.unrolled_can_win
        super().refresh()
        self.unrolled.setChecked(can_win)
        self.map.show_map(_always_map(settings))
        steps = or_reason(lambda: "\n".join(map("{}. {}".format, count(1), resolve(settings.counts, can_win).steps)))
        self.steps.say(steps)
        plotted = max(dice, _FEWEST_PLOTTED) if dice > 0 else dice
        self.ask((sides, dice, can_win), lambda: (settings, majority_odds(sides, plotted, can_win)))

    def show_result(self, result: tuple[MajorityDie, MajorityOdds] | None) -> None:
        if result is None:
            for clear in (self.always.say, *(field.show_value for field in self.exact.values())):
                clear("")
            self.plot.show_picture(None)
            return
        settings, odds = result
        sides, dice, can_win = settings.sides, settings.dice, settings.unrolled_can_win
        self.exact["Each face"].show_value(odds.each_face(dice))
        self.exact["No result"].show_value(odds.no_result[dice])
        none = odds.no_result[dice]
        failing = f"there is no result in {exact_percent(none, 4)}" if none else "there is always a result"
        self.headline.setText(
            f"With {dice:,}d{sides}, each face wins {exact_percent(odds.each_face(dice), 4)} of rolls, and {failing}."
        )
        rule = f"A d{sides} always has a result exactly when {always_rule(sides, can_win)}."
        self.always.say(f"{rule} {_witness(sides, dice, can_win)}" if none else rule)
        subtitle = f"{rule} A face that was never rolled {'can' if can_win else 'cannot'} win."
        plotted = [float(chance) for chance in odds.no_result[1:]]
        self.plot.show_picture(ChanceAgainstN(plotted, dice, "Chance of no result", f"The majority d{sides}", subtitle))

    def picture(self) -> Picture | None:
        return self.plot.picture

    def table(self) -> Table | None:
        if self.result is None:
            return None
        odds = self.result[1]

        def cells(dice: int) -> tuple[Cell, ...]:
            face, none = odds.each_face(dice), odds.no_result[dice]
            return Cell(str(dice)), percent_cell(face, 4), Cell(chance_decimal(none, 12)), Cell(str(none))

        titles = columns("Dice", "Each face", "No result", "No result, exactly")
        return Table(titles, LazyRows(range(1, len(odds.no_result)), cells), f"The majority d{odds.sides}")
