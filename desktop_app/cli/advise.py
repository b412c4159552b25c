"""`oddsmith advise`: weapon order, re-rolls, buffs, choices and copies for the matchups in a file."""

import argparse
from collections.abc import Iterator, Sequence

from desktop_app.cli.answering import add_file_argument, answer_each
from desktop_app.cli.output import add_json_flag, format_table, print_json, printable
from desktop_app.model.advice import sentences
from desktop_app.model.advice.advisor import Advice, advise
from desktop_app.model.advice.buffs import Buff
from desktop_app.model.advice.goals import parse_goal
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.basics.errors import located
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--goal", default="destroy", help="destroy (the default), damage, or slain:N")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    with located("--goal"):
        goal = parse_goal(arguments.goal)
    answers, is_list = answer_each(arguments, lambda each: advise(each, goal), may_be_empty=arguments.json)
    if arguments.json:
        results = [_as_json(advice) for advice in answers]
        print_json(results if is_list else results[0])
    else:
        print("\n\n".join(part for number, advice in enumerate(answers, 1) for part in _report(advice, number) if part))


def _as_json(advice: Advice) -> dict[str, object]:
    order, reroll, choices = advice.order, advice.reroll, advice.choices
    return {
        "name": advice.scenario.name,
        "goal": str(advice.goal),
        "value": advice.value,
        "order": {
            "listed": order.listed,
            "best": order.best,
            "weapons": order.weapons[0],
            "weapons_by_attacker": order.weapons,
            "exhaustive": order.exhaustive,
        },
        "unit_order": {
            "best": advice.unit_order.order.best,
            "attackers": advice.unit_order.turns,
            "weapons_by_attacker": advice.unit_order.order.weapons,
            "exhaustive": advice.unit_order.exhaustive,
        },
        "reroll": {
            "none": reroll.none,
            "best": reroll.best,
            "exact": reroll.exact,
            "spending": [
                {"attacker": each.turn, "weapons": each.weapons, "die": each.die, "chance": each.chance}
                for each in reroll.spending
            ],
        },
        "buffs": {buff.phrase: buff.value for buff in advice.buffs},
        "defences": {buff.phrase: buff.value for buff in advice.defences},
        "choices": {"best": choices.best, "changes": dict(choices.changes), "alone": dict(choices.alone)},
        "copies": advice.copies,
        "notes": build_loadout(advice.scenario).notes,
    }


def _report(advice: Advice, number: int) -> Iterator[str]:
    scenario = advice.scenario
    title = f"{scenario.name or f'Matchup {number}'} ({GAMES[scenario.game].short_name})"
    yield printable(f"{title}. {sentences.as_it_stands(advice)}")
    answers = {
        "Order": sentences.about_order(advice),
        "Re-roll": sentences.about_reroll(advice),
        "Choices": sentences.about_choices(advice),
        "How many": sentences.about_copies(advice),
    }
    yield format_table([], [[topic, answer] for topic, answer in answers.items() if answer], left=(0, 1))
    yield _buffs("Attacker's buff", sentences.telling_buffs(advice, defending=False), advice)
    yield _buffs("Target's buff", sentences.telling_buffs(advice, defending=True), advice)
    yield "\n".join(map(printable, build_loadout(scenario).notes))


def _buffs(heading: str, buffs: Sequence[Buff], advice: Advice) -> str:
    goal = advice.goal
    rows = [
        [buff.phrase, sentences.figure(goal, buff.value), sentences.difference(goal, buff.value - advice.value)]
        for buff in buffs
    ]
    return format_table([heading, sentences.measure(goal).capitalize(), "Change"], rows) if rows else ""
