"""`oddsmith dice`: the exact distribution of a dice expression."""

import argparse
import json
import sys
import textwrap

from desktop_app.cli.output import add_json_flag, format_table, print_table, printable
from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.evaluation import Evaluation, evaluate
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.figures import brief, decimal, ways_percent
from desktop_app.model.dice.lab.series import sweep_table
from desktop_app.model.dice.notation.guide import CHEAT_SHEET
from desktop_app.model.dice.notation.remarks import NotationError
from desktop_app.model.dice.numbers import ratio

# The expression may begin with a minus sign; see `cli._run_command`.
TAKES_DASHED_TEXT = True
_BAR_WIDTH = 30
_SHOWN_AROUND_ERROR = 35


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", metavar="EXPRESSION", help='such as 3d6, "4d6kh3" or "10d6cs>=5"')
    add_json_flag(parser)
    notation = format_table((), [row for rows in CHEAT_SHEET.values() for row in rows], left=(0, 1))
    parser.epilog = f"notation:\n{textwrap.indent(notation, '  ')}"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def run(arguments: argparse.Namespace) -> None:
    text = " ".join(arguments.expression)
    try:
        result = evaluate(text)
    except NotationError as error:
        raise InputError(f"{error}{_pointer(text, error)}") from None
    if arguments.json:
        _print_json(result)
        return
    print(textwrap.fill(printable(result.reading), 100, break_on_hyphens=False), end="\n\n")
    if result.sweep:
        _print_sweep(result)
    elif result.words:
        _print_words(result)
    else:
        _print_totals(result.odds)


def _pointer(text: str, error: NotationError) -> str:
    """The text near the error, with carets under its place."""
    if not text.strip():
        return ""
    start, end = error.span
    first, last = max(0, start - _SHOWN_AROUND_ERROR), start + _SHOWN_AROUND_ERROR
    return f"\n  {printable(text[first:last])}\n  {' ' * (start - first)}{'^' * max(1, min(end, last) - start)}"


def _print_json(result: Evaluation) -> None:
    """Written piece by piece, because the fractions of a large roll run to hundreds of megabytes."""
    write = sys.stdout.write
    if result.sweep:
        write(f'{{"sweep": {json.dumps(result.sweep.name)}, "rows": [')
        for index, (value, odds) in enumerate(zip(result.sweep.values, result.results, strict=True)):
            write(f'{", " if index else ""}{{"value": {value}, ')
            _write_odds(result, odds)
            write("}")
        write("]")
    else:
        write("{")
        _write_odds(result, result.results[0])
    write(f', "reading": {json.dumps(result.reading)}}}\n')


def _write_odds(result: Evaluation, odds: Odds) -> None:
    write = sys.stdout.write
    write('"pmf": {')
    for index, (outcome, ways) in enumerate(sorted((result.label(each), ways) for each, ways in odds.items())):
        write(f'{", " if index else ""}{json.dumps(str(outcome))}: "{ratio(ways, odds.total)}"')
    write(f'}}, "mean": {json.dumps(None if result.words else str(odds.mean))}')


def _print_sweep(result: Evaluation) -> None:
    table = sweep_table(result)
    print_table(
        [column.title for column in table.columns], [[cell.text for cell in row] for row in table.rows], left=()
    )


def _print_words(result: Evaluation) -> None:
    odds = result.results[0]
    rows = [
        (result.words[outcome], *row[1:3], row[-1]) for outcome, row in zip(odds.outcomes, _rows(odds), strict=True)
    ]
    print_table(("Outcome", f"Ways of {brief(odds.total)}", "Chance", ""), rows, left=(0, 3))


def _print_totals(odds: Odds) -> None:
    print_table(("Total", f"Ways of {brief(odds.total)}", "Chance", "At most", "At least", ""), _rows(odds), left=(5,))
    print(f"\nMean {decimal(odds.mean, 2)}, deviation {decimal(odds.deviation, 2)}, median {odds.percentile(50)}.")


def _rows(odds: Odds) -> list[tuple[str, ...]]:
    most = max(odds.weights)
    return [
        (
            str(outcome),
            brief(ways),
            *(ways_percent(part, odds.total) for part in (ways, below + ways, odds.total - below)),
            "#" * int((2 * ways * _BAR_WIDTH + most) // (2 * most)),
        )
        for (outcome, ways), below in zip(odds.items(), odds.below, strict=False)
    ]
