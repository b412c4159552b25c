"""What `oddsmith plan` and `oddsmith fight` have in common."""

import argparse
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from desktop_app.cli.output import add_json_flag, format_table, print_json
from desktop_app.cli.switching import Switching, add_switch_flags
from desktop_app.files.json_fields import place_of, read_items
from desktop_app.files.matchups import check_length, read_matchup_json
from desktop_app.files.turns import Prepare
from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.table import Table

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_MOST_IN_A_LIST = 500


def add_common_arguments(parser: argparse.ArgumentParser, kind: str) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=f"a JSON file holding a {kind} or a list of them")
    add_switch_flags(parser)
    add_json_flag(parser)


def print_answers(
    arguments: argparse.Namespace,
    kind: str,
    read: Callable[[object, Prepare], Question],
    answer: Callable[[Question], Answer],
    as_json: Callable[[Question, Answer], object],
    report: Callable[[Question, Answer, int], Iterable[str]],
) -> None:
    switching, answers = Switching(arguments), []
    with located(str(arguments.file)):
        content = read_matchup_json(arguments.file)
        if isinstance(content, list):
            check_length(content, _MOST_IN_A_LIST, f"{kind}s")
            questions = read_items({kind: content}, kind, kind, lambda each: read(each, switching.set))
        else:
            questions = (read(content, switching.set),)
        switching.check()
        if not questions and not arguments.json:
            raise InputError(f"The list holds no {kind}s.")
        for at, question in enumerate(questions):
            with located(place_of(f"{kind} {at + 1}", content[at])) if isinstance(content, list) else nullcontext():
                answers.append((question, answer(question)))
    if arguments.json:
        results = [as_json(*each) for each in answers]
        print_json(results if isinstance(content, list) else results[0])
    else:
        print("\n\n".join(part for number, each in enumerate(answers, 1) for part in report(*each, number) if part))


def table_text(table: Table) -> str:
    words = [at for at, column in enumerate(table.columns) if not column.numeric]
    rows = [[cell.text for cell in row] for row in table.rows]
    return format_table([column.title for column in table.columns], rows, words) if rows else ""
