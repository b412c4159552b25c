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
    else:
        _print_report(result)


def _pointer(text: str, error: NotationError) -> str:
    """The text near the error, with carets under its place."""
    if not text.strip():
        return ""
    start, end = error.span
    first, last = max(0, start - _SHOWN_AROUND_ERROR), start + _SHOWN_AROUND_ERROR
    return f"\n  {printable(text[first:last])}\n  {' ' * (start - first)}{'^' * max(1, min(end, last) - start)}"


def _print_json(result: Evaluation) -> None:
    """Written piece by piece, because the fractions of a large roll run to hundreds of megabytes."""
    odds, write = result.odds, sys.stdout.write
    write('{"pmf": {')
    for index, (outcome, ways) in enumerate(odds.items()):
        write(f'{", " if index else ""}"{outcome}": "{ratio(ways, odds.total)}"')
    write(f'}}, "mean": "{odds.mean}", "reading": {json.dumps(result.reading)}}}\n')


def _print_report(result: Evaluation) -> None:
    odds = result.odds
    print(textwrap.fill(printable(result.reading), 100, break_on_hyphens=False), end="\n\n")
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
