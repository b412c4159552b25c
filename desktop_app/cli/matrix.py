"""`oddsmith matrix`: every unit of one army against every unit of another."""

import argparse
import math
import sys
from pathlib import Path

from desktop_app.cli.importing import Libraries
from desktop_app.cli.output import add_json_flag, print_json, print_table, printable
from desktop_app.cli.switching import Switching, add_switch_flags
from desktop_app.files.importing import Imported
from desktop_app.files.json_fields import as_word
from desktop_app.model.advice.matrix import findings
from desktop_app.model.advice.matrix.grid import Matrix
from desktop_app.model.advice.matrix.setup import MatrixSetup, Measure
from desktop_app.model.advice.matrix.sides import ROLES, Role, Side, is_armed, role_of, situations_in
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.applying.standings import Stance
from desktop_app.model.army.applying.switches import switches_of
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import listed
from desktop_app.model.rules.games import CONDITIONS, GAMES
from desktop_app.model.rules.phrases import misfit, parse_rule
from desktop_app.model.rules.situation import Situation
from desktop_app.model.rules.values import parse_range

_JSON_FIELDS: dict[str, Measure] = {
    "mean_damage": "damage",
    "mean_slain": "slain",
    "destroyed": "destroyed",
    "share_of_wounds": "wounds",
    "points_per_point": "points",
}
_RULE_FLAGS: dict[Role, str] = {"attacker": "--rule", "target": "--target-rule"}
_COLUMNS_AT_ONCE = 12  # With the names, they fit a terminal of 120 columns.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("attackers", metavar="ATTACKERS", type=Path, help="anything that `oddsmith import` reads, or its JSON")
    add("targets", metavar="TARGETS", type=Path, help="the same")
    add("--phase", choices=("shooting", "melee", "both"), default="shooting", help="both: shoot and then fight")
    for flag, metavar, what in (
        ("--situation", "WORD", 'such as "half range" or cover'),
        ("--rule", "PHRASE", "a rule for every attacker"),
        ("--target-rule", "PHRASE", "a rule for every target"),
    ):
        add(flag, metavar=metavar, action="append", default=[], help=f"{what}; may be repeated")
    add("--library", metavar="PATH", type=Path, action="append", default=[], help="catalogues, or stratagems")
    add("--distance", metavar="INCHES", default="", help="decides which weapons reach, and half and long range")
    add("--game", choices=list(GAMES), help="the rules to play by, if not those of the files")
    add("--attach-leaders", action="store_true", help="join leaders to their units, as on the table")
    add("--measure", choices=list(findings.SCALES), default="damage", help="what the table shows")
    add_switch_flags(parser)
    for role in ROLES:
        add(f"--{role}-switch", metavar="LABEL", action="append", default=[], help=f"a switch for the {role}s only")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.measure == "trade" and arguments.phase != "melee":
        raise InputError("--measure trade needs --phase melee.")
    libraries = Libraries(arguments.library, arguments.game)
    attackers, targets = (_read(path, libraries) for path in (arguments.attackers, arguments.targets))
    game = arguments.game or _game_of(attackers, targets)
    switching = Switching(arguments)
    matrix = Matrix(
        game,
        _situations(arguments, game),
        _side(attackers, arguments, switching, "attacker", game).entrants("attacker"),
        _side(targets, arguments, switching, "target", game).entrants("target"),
        trades=arguments.measure == "trade",
    )
    for typed in (arguments.attacker_switch, arguments.target_switch):
        switching.check(typed)
    matrix.fill()
    problems = findings.problems(matrix)
    if len(matrix.failures) == matrix.size:
        raise InputError(f"No matchup can be evaluated. {problems[0] if problems else 'A file holds no units.'}")
    warnings = [
        f"{army.name or 'A file'} is for {GAMES[army.game].short_name}, but plays by {GAMES[game].short_name} here."
        for army in (attackers, targets)
        if army.game != game and army.kind != "spreadsheet"
    ]
    warnings += [army.describe(notice) for army in (attackers, targets) for notice in army.warnings]
    remarks = {"problems": problems, "warnings": list(dict.fromkeys(warnings)), "not_applied": findings.notes(matrix)}
    off = _switches_off(matrix)
    if arguments.json:
        print_json(_as_json(matrix) | remarks | {"switches_off": off})
        for problem in problems:
            print(f"oddsmith: not evaluated: {printable(problem)}", file=sys.stderr)
        return
    _print_matrix(matrix, arguments.measure)
    headings = ("Not evaluated", "Warnings", "Not applied", "Switches that are off")
    for heading, lines in zip(headings, (*remarks.values(), off), strict=True):
        if lines:
            print(f"\n{heading}:", *(f"- {printable(line)}" for line in lines), sep="\n")


def _read(path: Path, libraries: Libraries) -> Imported:
    army = libraries.read(path)
    if army.needs_catalogues:
        raise InputError(f"{path.name}: {army.warnings[0].text}")
    return army


def _game_of(attackers: Imported, targets: Imported) -> str:
    """The attackers', unless they come from a spreadsheet, which shows no edition."""
    first, second = GAMES[attackers.game], GAMES[targets.game]
    if first.family != second.family:
        raise InputError(f"The attackers are for {first.name}, and the targets for {second.name}. Choose with --game.")
    return second.key if attackers.kind == "spreadsheet" else first.key


def _situations(arguments: argparse.Namespace, game: str) -> tuple[Situation, ...]:
    with located("--situation"):
        conditions = frozenset(as_word(word, CONDITIONS) for word in arguments.situation)
    with located("--distance"):
        distance = parse_range(arguments.distance)
    if arguments.phase != "both":
        return (Situation(arguments.phase, conditions, distance),)
    foreign = conditions - {condition.key for condition in GAMES[game].conditions}  # Kept, to be reported.
    phases = situations_in(("shooting", "melee"), Situation("shooting", conditions, distance), game)
    return tuple(Situation(each.phase, each.conditions | foreign, each.distance) for each in phases)


def _side(army: Imported, arguments: argparse.Namespace, switching: Switching, role: Role, game: str) -> Side:
    rules = arguments.rule if role == "attacker" else arguments.target_rule
    with located(_RULE_FLAGS[role]):
        for text in rules:
            if reason := misfit(parse_rule(text), game, "unit"):
                raise InputError(f"{quote(text)} can't be used here: {reason}.")
            if (own := role_of(text)) and own != role:
                raise InputError(f"{quote(text)} is a rule for the {own}s. Give it as {_RULE_FLAGS[own]}.")
    units, typed = army.on_the_table() if arguments.attach_leaders else army.units, getattr(arguments, f"{role}_switch")
    if army.is_army and not arguments.no_abilities:
        units = in_army(units, game, army.abilities)
    return Side(tuple(switching.set(unit, game, typed) for unit in units), rules=tuple(rules))


def _switches_off(matrix: Matrix) -> list[str]:
    attacking = [Stance(True, (situation,)) for situation in matrix.situations]
    sides = ((matrix.attackers, attacking), (matrix.targets, [Stance(False, matrix.situations)]))
    labels = (
        switch.label
        for entrants, parts in sides
        for each in entrants
        for switch in switches_of((each.unit,), matrix.game, parts)
        if switch.label not in each.unit.switches
    )
    return list(dict.fromkeys(labels))


def _as_json(matrix: Matrix) -> dict[str, object]:
    names = {
        "game": matrix.game,
        "attackers": [entrant.unit.name for entrant in matrix.attackers],
        "targets": [entrant.unit.name for entrant in matrix.targets],
    }
    unarmed = set(_unarmed(matrix))

    def rows(measure: Measure) -> list[list[float | None]]:
        return [
            [0.0 if row in unarmed else None if math.isnan(value) else value for value in values]
            for row, values in enumerate(matrix.values[measure].tolist())
        ]

    fields: dict[str, Measure] = {**_JSON_FIELDS, "trade": "trade"} if matrix.trades else _JSON_FIELDS
    return names | {field: rows(measure) for field, measure in fields.items()}


def _unarmed(matrix: Matrix) -> list[int]:
    """The rows of units with no weapon for the phase."""
    armed = (any(is_armed(each.unit, it.phase) for it in matrix.situations) for each in matrix.attackers)
    return [row for row, has_weapon in enumerate(armed) if not has_weapon]


def _print_matrix(matrix: Matrix, measure: Measure) -> None:
    """Names are too long to head columns, so the targets are numbered, and listed below with their best answers."""
    scale, values = findings.SCALES[measure], matrix.values[measure]
    best = findings.best_answers(matrix, measure)

    def cell(row: int, column: int) -> str:
        text = "-" if math.isnan(values[row, column]) else scale.brief(values[row, column])
        return text + ("*" if row in best.get(column, ()) else " ")

    phases = [situation.phase for situation in matrix.situations]
    print(f"{scale.title}: {listed(phases)}, {GAMES[matrix.game].short_name}. * marks the best answer to a target.\n")
    for start in range(0, len(matrix.targets), _COLUMNS_AT_ONCE):
        columns = range(start, min(start + _COLUMNS_AT_ONCE, len(matrix.targets)))
        rows = ([each.label, *(cell(row, at) for at in columns)] for row, each in enumerate(matrix.attackers))
        print_table(["Attacker", *(f"{column + 1} " for column in columns)], rows)
        print()
    answers = (
        [str(column + 1), target.label, listed([matrix.attackers[row].label for row in best.get(column, [])]) or "-"]
        for column, target in enumerate(matrix.targets)
    )
    print_table(["", "Target", "Best answer"], answers, left=(1, 2))
    if verdict := findings.verdict(matrix, MatrixSetup().good_answer, len(matrix.targets)):
        print(f"\n{printable(verdict)}")
    if unarmed := [matrix.attackers[row].label for row in _unarmed(matrix)]:
        print(printable(f"No weapon for {listed(phases, 'or')}: {listed(unarmed)}."))
