"""`oddsmith calc`: the exact odds of the matchups in a file."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from desktop_app.cli.answering import add_file_argument, answer_each
from desktop_app.cli.output import add_json_flag, format_table, print_json, printable
from desktop_app.model.army.applying.words import applied_in, switches_off_in
from desktop_app.model.army.loadout import Loadout, build_loadout, outcome_of, weapon_title
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.distribution import Distribution
from desktop_app.model.basics.text import quote
from desktop_app.model.basics.wording import fixed, listed, percent
from desktop_app.model.damage.engine import Outcome
from desktop_app.model.rules.games import GAMES

_MOST_ROWS = 30  # In a table of chances. Beyond that, a row holds several outcomes.
_FAINT = 0.0005  # The chance in each tail that is left out of that table.
_BAR = 30


class _Answer(NamedTuple):
    scenario: Scenario
    loadout: Loadout
    outcome: Outcome


def _answer(scenario: Scenario) -> _Answer:
    loadout = build_loadout(scenario)
    return _Answer(scenario, loadout, outcome_of(loadout.matchup))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    add_json_flag(parser)
    parser.add_argument("--chart", type=Path, metavar="OUT", help="also draw them side by side: .png, .svg or .pdf")
    parser.add_argument("--phone", action="store_true", help="draw the chart as one narrow column, to read on a phone")


def run(arguments: argparse.Namespace) -> None:
    answers, is_list = answer_each(arguments, _answer, may_be_empty=arguments.json and not arguments.chart)
    if arguments.chart:
        from desktop_app.ui.shell.headless import save_comparison_chart

        save_comparison_chart([each.scenario for each in answers], arguments.chart, phone=arguments.phone)
    if arguments.json:
        from desktop_app.files.results import result_of

        results = [asdict(result_of(*answer)) for answer in answers]
        print_json(results if is_list else results[0])
    else:
        print("\n\n".join(filter(None, _report(answers[0]) if len(answers) == 1 else _comparison(answers))))


def _report(answer: _Answer) -> Iterator[str]:
    scenario, _, outcome = answer
    yield f"{printable(_title(scenario))} ({GAMES[scenario.game].short_name})"
    yield _summary([answer], [])
    yield _chances("Damage", outcome.damage)
    if outcome.can_die and len(outcome.slain.chances) > 2:
        yield _chances("Slain", outcome.slain)
    yield "\n".join(map(printable, _remarks(answer)))


def _comparison(answers: Sequence[_Answer]) -> Iterator[str]:
    titles = [f"{number}. {_title(answer.scenario)}" for number, answer in enumerate(answers, 1)]
    yield _summary(answers, titles)
    for title, answer in zip(titles, answers, strict=True):
        if remarks := list(_remarks(answer)):
            yield "\n  ".join(map(printable, [title, *remarks]))


def _title(scenario: Scenario) -> str:
    units = [attack.unit for attack in scenario.attacks]
    names = [unit.name or (unit.weapons[0].name if len(unit.weapons) == 1 else "") or "Attacker" for unit in units]
    return scenario.name or f"{listed(names)} against {scenario.target.name or 'the target'}"


def _summary(answers: Sequence[_Answer], titles: Sequence[str]) -> str:
    header = ["Mean damage", "Std. dev.", "Median", "10th-90th", "Mean slain", "Destroyed"]
    rows = []
    for _, _, outcome in answers:
        damage = outcome.damage
        deaths = (
            [fixed(outcome.slain.mean, grouped=False), percent(outcome.destroyed)] if outcome.can_die else ["-", "-"]
        )
        spread = [str(damage.median), f"{damage.percentile(0.1)}-{damage.percentile(0.9)}"]
        rows.append([fixed(damage.mean, grouped=False), fixed(damage.deviation, grouped=False), *spread, *deaths])
    if not titles:
        return format_table(header, rows, left=())
    return format_table(["Matchup", *header], ([title, *row] for title, row in zip(titles, rows, strict=True)))


def _chances(heading: str, distribution: Distribution) -> str:
    lowest, highest = distribution.percentile(_FAINT), distribution.percentile(1 - _FAINT)
    step = (highest - lowest) // _MOST_ROWS + 1
    spans = [(low, min(low + step - 1, highest)) for low in range(lowest, highest + 1, step)]
    chances = {span: distribution.between(*span) for span in spans}
    likeliest = max(chances.values())
    rows = (
        [
            f"{low}-{high}" if high > low else str(low),
            percent(chance),
            percent(distribution.at_least(low)),
            "#" * round(_BAR * chance / likeliest),
        ]
        for (low, high), chance in chances.items()
        if chance
    )
    return format_table([heading, "Chance", "At least"], rows, left=(3,))


def _remarks(answer: _Answer) -> Iterator[str]:
    scenario, loadout, outcome = answer
    several = len(scenario.attacks) > 1
    for turn, (attack, chosen) in enumerate(zip(scenario.attacks, loadout.attacks, strict=True)):
        name = attack.unit.name or (f"Attacker {turn + 1}" if several else "The attacker")
        titles = [weapon_title(weapon) or f"Weapon {at + 1}" for at, weapon in enumerate(attack.unit.weapons)]
        if chosen.unused:
            used = [f"{count} x {titles[position]}" for position, count in chosen.counts.items()]
            yield f"{name} uses {listed(used) or 'no weapon'}."
            yield from (f"  Not {each.count} x {titles[each.position]}. {each.reason}" for each in chosen.unused)
        for hazard in outcome.hazards:
            if hazard.attacker == turn:
                yield f"{name} loses {fixed(hazard.damage.mean, grouped=False)} wounds to Hazardous on average."
        if several and outcome.can_die:
            yield f"Destroyed after {name}: {percent(outcome.destroyed_after[turn])}."
    yield from (f"{line}." for line in applied_in(scenario))
    if off := switches_off_in(scenario):
        yield f"Switches that are off: {listed([quote(label) for label in off])}."
    yield from loadout.notes
