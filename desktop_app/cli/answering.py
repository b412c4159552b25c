"""What the commands that take a matchup file have in common."""

import argparse
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from desktop_app.cli.switching import Switching, add_switch_flags
from desktop_app.files.matchups import matchups_from_json, read_matchup_json
from desktop_app.model.army.loadout.strict import place
from desktop_app.model.army.loadout.workload import Workload
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.errors import InputError, located

Answer = TypeVar("Answer")


def add_file_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a JSON file holding a matchup or a list of them")
    add_switch_flags(parser)


def answer_each(
    arguments: argparse.Namespace, answer: Callable[[Scenario], Answer], *, may_be_empty: bool
) -> tuple[list[Answer], bool]:
    """The answer to each matchup in the file, and whether the file holds a list."""
    switching, workload = Switching(arguments), Workload()

    def prepared(scenario: Scenario) -> Scenario:
        attacks = tuple(replace(each, unit=switching.set(each.unit, scenario.game)) for each in scenario.attacks)
        scenario = replace(scenario, attacks=attacks, target=switching.set(scenario.target, scenario.game))
        workload.add(scenario)
        return scenario

    with located(str(arguments.file)):
        content = read_matchup_json(arguments.file)
        scenarios = matchups_from_json(content, prepared)
        switching.check()
        is_list = isinstance(content, list)
        answers = []
        for position, scenario in enumerate(scenarios):
            with located(place("matchup", scenario.name, position)) if is_list else nullcontext():
                answers.append(answer(scenario))
        if not answers and not may_be_empty:
            raise InputError("The list holds no matchups.")
    return answers, is_list
