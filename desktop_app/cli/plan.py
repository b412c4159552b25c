"""`oddsmith plan`: who attacks what, in which order, and where the command points go."""

import argparse
from collections.abc import Iterator

from desktop_app.cli.output import printable
from desktop_app.cli.turns import add_common_arguments, print_answers, table_text
from desktop_app.files.turns import turn_from_json
from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.planner import Move, TurnPlan, plan_turn
from desktop_app.model.advice.turn.problem import Order
from desktop_app.model.advice.turn.question import TurnQuestion
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_common_arguments(parser, "turn")


def run(arguments: argparse.Namespace) -> None:
    print_answers(arguments, "turn", turn_from_json, plan_turn, _as_json, _report)


def _as_json(question: TurnQuestion, plan: TurnPlan) -> dict[str, object]:
    def order(each: Order) -> dict[str, object]:
        return each._asdict() | {
            "stratagem": None if each.stratagem is None else question.stratagems[each.stratagem].name
        }

    def move(each: Move) -> dict[str, object]:
        return {"shoot": order(each.shot)} if each.shot else {"melee": list(map(order, each.charges))}

    branches = [
        {"wounds": [each.least, each.most], "destroyed": each.destroys, "chance": each.chance, "value": each.value}
        | move(each.move)
        for each in plan.branches
    ]
    return {
        "name": question.name,
        "goal": question.goal,
        "best": plan.best,
        "exhaustive": plan.bound is None,
        **({} if plan.bound is None else {"bound": plan.bound}),
        "declared": plan.declared,
        "declared_exhaustive": plan.declared_is_best,
        "plan": move(plan.move) | {"then": branches},
        "declared_plan": list(map(order, plan.declaration)),
        "targets": [
            {"name": unit.name} | fate._asdict() for unit, fate in zip(question.targets, plan.fates, strict=True)
        ],
        "notes": plan.notes,
    }


def _report(question: TurnQuestion, plan: TurnPlan, number: int) -> Iterator[str]:
    title = f"{question.name or f'Turn {number}'} ({GAMES[question.game].short_name})"
    lines = (
        f"{title}. {words.MEASURES[question.goal]}: {words.figure(question.goal, plan.best)}.",
        words.proof(plan),
        words.gain(plan),
    )
    yield "\n".join(map(printable, lines))
    yield _in_ascii(f"First: {printable(words.move_text(question, plan.move))}")
    yield _in_ascii(table_text(words.branches_table(plan)))
    yield table_text(words.fates_table(plan))
    fixed = [f"- {printable(words.order_text(question, each))}" for each in plan.declaration]
    yield (
        _in_ascii("\n".join([f"The fixed plan ({words.figure(question.goal, plan.declared)}):", *fixed]))
        if fixed
        else ""
    )
    yield "\n".join(map(printable, plan.notes))


def _in_ascii(text: str) -> str:
    """A Windows console may lack the arrow."""
    return text.replace("→", ">")
