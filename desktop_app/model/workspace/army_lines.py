"""An appraised army in words and figures: the lines that the Army view shows, copies and draws."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop_app.model.advice.appraisal import TASKS, Appraisal, Sketch, Study, Task, Trial
from desktop_app.model.army.applying.accounts import Account, Verdict, account_alone, summed_up
from desktop_app.model.army.applying.readings import reading_of
from desktop_app.model.army.applying.sharing import helps_others
from desktop_app.model.army.leaders import leaders_of
from desktop_app.model.army.units import Ability, Unit
from desktop_app.model.basics.table import Cell, Column, Table
from desktop_app.model.basics.wording import counted, listed
from desktop_app.model.library.wording import points_text
from desktop_app.model.rules.games import GAMES
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.briefing import Briefing, Point, describe_weapon, sentences
from desktop_app.model.workspace.comparing.comparison import describe_situation, describe_target

_AT_BEST = "With the unit's best switches on, stratagems aside. For an ability: its worth once its switch is on."
_WORTH = "For an ability: what would be lost without it."
FIGURE_COLUMNS = (
    Column("Shoots", f"Mean damage to the target at range. {_WORTH}"),
    Column("Shoots at best", _AT_BEST),
    Column("Fights", f"Mean damage to the target in melee. {_WORTH}"),
    Column("Fights at best", _AT_BEST),
    Column("Takes", "Mean damage from the incoming attack. For an ability: how much it changes that."),
    Column("Takes at best", _AT_BEST),
)
_BLANK = Cell("")
_TINY = 1e-9


class Figure(NamedTuple):
    cell: Cell = _BLANK
    tip: str = ""


_NO_FIGURES = (Figure(),) * len(FIGURE_COLUMNS)


class AbilityLine(NamedTuple):
    account: Account
    figures: tuple[Figure, ...] = _NO_FIGURES


class UnitLine(NamedTuple):
    """A unit, or with none the army's own rules."""

    title: str
    unit: Unit | None
    gist: str
    verdict: Verdict | None  # "not read" if anything that matters is left out.
    figures: tuple[Figure, ...]
    shown: tuple[AbilityLine, ...]  # Those that are always listed under it.
    folded: tuple[tuple[str, tuple[AbilityLine, ...]], ...]  # The others, under their headings.
    notes: tuple[str, ...] = ()  # On what else is left out, and why it can't be evaluated.

    @property
    def abilities(self) -> tuple[AbilityLine, ...]:
        return (*self.shown, *(each for _, lines in self.folded for each in lines))


def army_line(setup: ArmySetup) -> UnitLine:
    lines = [AbilityLine(account_alone(each, setup.game, setup.units)) for each in setup.abilities]
    title = listed(setup.detachments) or "Army rules"
    return _unit_line(title, None, lines, _NO_FIGURES)


def unit_line(unit: Unit, sketch: Sketch | None, study: Study | None, trial: Trial) -> UnitLine:
    """With as much as is worked out so far."""
    if sketch is None:
        return _unit_line(unit.name or "Unit", unit, (), _NO_FIGURES)
    lines = [
        AbilityLine(
            _as_given(each, trial.game), tuple(figure for task in TASKS for figure in _worth(each, task, study))
        )
        for each in sketch.accounts
        if not _is_the_armys_affair(each)
    ]
    figures = tuple(figure for task in TASKS for figure in _damage(unit, task, sketch, study))
    line = _unit_line(unit.name or "Unit", unit, lines, figures)
    notes = (
        *dict.fromkeys(sketch.problems.values()),
        *(each for each in sketch.notes if not trial.is_about_an_enemy(each)),
    )
    gist = ", ".join(filter(None, (counted(len(notes), "warning") * bool(notes), line.gist)))
    verdict = "not read" if notes else line.verdict
    return line._replace(gist=" · ".join(filter(None, (points_text(unit.points), gist))), verdict=verdict, notes=notes)


def lone_leaders(units: Sequence[Unit], game: str) -> list[Unit]:
    """Those that lead no unit, and have an ability that holds only while they do."""

    def waits(ability: Ability) -> bool:
        reading = None if ability.giver or ability.leader or ability.off else reading_of(ability, game)
        return any("leading" in each.needs for each in (reading.effects if reading else ()))

    return [unit for unit in units if not leaders_of(unit) and any(map(waits, unit.abilities))]


def army_facts(setup: ArmySetup) -> str:
    """Such as "1,995 pts · 14 units · Siege Cohort · 40k 11th"."""
    points = points_text(sum(unit.points or 0 for unit in setup.units))
    facts = (points, counted(len(setup.units), "unit"), listed(setup.detachments), GAMES[setup.game].short_name)
    return " · ".join(filter(None, facts))


def army_briefing(setup: ArmySetup, trial: Trial, lines: Sequence[UnitLine], notes: Sequence[str]) -> Briefing:
    """Each unit's applied abilities with their sources, and all that the figures rest on."""

    def told(line: UnitLine, verdict: Verdict) -> list[str]:
        accounts = (each.account for each in line.abilities if not each.account.ability.off)
        return [
            f"{each.ability.title}: {'; '.join(briefs)}"
            for each in accounts
            if not (verdict == "not read" and line.unit and _is_unread_for_all(each))
            if (briefs := [part.brief or part.words for part in each.lines if part.verdict == verdict])
        ]

    situations = [describe_situation(stance.situations[0], trial.game) for stance in trial.stances if stance.attacking]
    on = list(dict.fromkeys(label for unit in setup.units for label in unit.switches))
    left_out = (Point(line.title, "", (*told(line, "not read"), *line.notes)) for line in (army_line(setup), *lines))
    attack = [f"Attacked by {trial.incoming.name}: {line}" for line in describe_attack(trial.incoming, trial.game)]
    return Briefing(
        attackers=tuple(
            dict.fromkeys(Point(line.title, "", tuple(applied)) for line in lines if (applied := told(line, "applied")))
        ),
        targets=(Point(trial.target.name, describe_target(trial.target, trial.game)),),
        situation=sentences(["; ".join(situations), *attack]),
        switches=sentences([listed(on) or "None: abilities that need one don't count."]),
        not_applied=(*dict.fromkeys(each for each in left_out if each.details), *sentences(notes)),
    )


def describe_attack(unit: Unit, game: str) -> list[str]:
    """A line for each weapon."""
    return [f"{each.count} × {describe_weapon(each, game)}" for each in unit.weapons if each.enabled]


def change_in_words(amount: float) -> str:
    """Such as "+2.9" or "−0.04"."""
    if abs(amount) < 0.005:
        return "0" if abs(amount) < _TINY else "≈0"
    return f"{amount:+.{1 if abs(amount) >= 0.095 else 2}f}".replace("-", "−")


def army_table(setup: ArmySetup, appraisal: Appraisal) -> Table:
    words = (Column(title, numeric=False) for title in ("Unit", "Ability", "Reading", "Stands"))
    lines = [
        unit_line(unit, appraisal.sketches[at], appraisal.studies[at], appraisal.trial)
        for at, unit in enumerate(appraisal.units)
    ]
    rows = [row for line in (*[army_line(setup)] * bool(setup.abilities), *lines) for row in _rows(line)]
    return Table((*words, *FIGURE_COLUMNS), rows, setup.name)


def _rows(line: UnitLine) -> Iterator[tuple[Cell, ...]]:
    yield Cell(line.title), _BLANK, _BLANK, Cell(line.gist), *(each.cell for each in line.figures)
    for account, figures in line.abilities:
        if account.verdict != "idle":
            words = (line.title, account.ability.title, account.gist, account.verdict)
            yield *map(Cell, words), *(each.cell for each in figures)


def _as_given(account: Account, game: str) -> Account:
    """An aura that does nothing for its own unit is not idle: it is shown as the others get it."""
    ability = account.ability
    if account.verdict == "idle" and not ability.is_army_wide and helps_others(ability, game):
        return account_alone(ability, game)._replace(position=account.position)
    return account


def _is_the_armys_affair(account: Account) -> bool:
    """What reaches a unit and does nothing for it is told once, with the army or with the unit that gives it."""
    does_something = any(line.verdict in ("applied", "off", "waiting") or line.why for line in account.lines)
    return bool(account.ability.giver) and (account.verdict == "idle" or not (does_something or account.ability.off))


def _is_unread_for_all(account: Account) -> bool:
    return account.verdict == "not read" and account.ability.is_army_wide


def _unit_line(title: str, unit: Unit | None, lines: Sequence[AbilityLine], figures: tuple[Figure, ...]) -> UnitLine:
    idle = tuple(each for each in lines if each.account.verdict == "idle")
    paid = tuple(each for each in lines if each.account.ability.cost and each.account.verdict != "idle")
    shown = tuple(each for each in lines if not each.account.ability.cost and each.account.verdict != "idle")
    used = [each for each in paid if each.account.verdict == "applied"]
    folded = [
        (counted(len(paid), "stratagem") + f", {len(used)} on" * bool(used), paid),
        (f"{counted(len(idle), 'ability', 'abilities')} with no effect on damage", idle),
    ]
    # A rule of the whole army that is not read is lit once, on the army's line.
    own = [each.account for each in (*shown, *used) if not (unit and _is_unread_for_all(each.account))]
    gist = summed_up(own)
    unread: Verdict | None = "not read" if any(each.verdict == "not read" for each in own) else None
    return UnitLine(title, unit, gist, unread, figures, shown, tuple(each for each in folded if each[1]))


def _damage(unit: Unit, task: Task, sketch: Sketch, study: Study | None) -> tuple[Figure, Figure]:
    if task not in sketch.damage:
        problem = sketch.problems.get(task, "")
        return Figure(Cell("n/a" if problem else "–"), problem), Figure()
    now, best = sketch.damage[task], study.best.get(task) if study else None
    if best is None or abs(best.damage - now) < _TINY:
        return Figure(Cell(f"{now:.1f}", now)), Figure()
    labels = [label for label in best.labels if label not in unit.switches]
    return Figure(Cell(f"{now:.1f}", now)), Figure(Cell(f"{best.damage:.1f}", best.damage), f"With {listed(labels)} on")


def _worth(account: Account, task: Task, study: Study | None) -> tuple[Figure, Figure]:
    worth = study.worths.get(task, {}).get(account.position) if study else None
    if worth is None:
        return Figure(), Figure()
    sign = -1 if task == "takes" else 1
    applied = any(each.state == "applied" for each in worth.standings)
    now = Figure(_change(sign * worth.now)) if applied else Figure()
    return now, Figure() if worth.switched_on is None else Figure(_change(sign * worth.switched_on))


def _change(amount: float) -> Cell:
    return Cell(change_in_words(amount), 0.0 if abs(amount) < _TINY else amount)
