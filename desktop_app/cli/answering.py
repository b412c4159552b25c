"""What the commands that take a matchup file have in common."""

import argparse
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from desktop_app.files.matchups import matchups_from_json, read_matchup_json
from desktop_app.model.army.loadout.strict import place
from desktop_app.model.army.loadout.workload import Workload
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError, located

Answer = TypeVar("Answer")


def add_file_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a JSON file holding a matchup or a list of them")


def answer_each(path: Path, answer: Callable[[Scenario], Answer], *, may_be_empty: bool) -> tuple[list[Answer], bool]:
    """The answer to each matchup in the file, and whether the file holds a list."""
    with located(str(path)):
        content = read_matchup_json(path)
        is_list = isinstance(content, list)
        answers = []
        for position, scenario in enumerate(matchups_from_json(content, Workload().add)):
            with located(place("matchup", scenario.name, position)) if is_list else nullcontext():
                answers.append(answer(scenario))
        if not answers and not may_be_empty:
            raise InputError("The list holds no matchups.")
    return answers, is_list
