"""`oddsmith fight`: a melee in which the other side strikes back with whoever is left."""

import argparse
from collections.abc import Iterator

from desktop_app.cli.output import printable
from desktop_app.cli.turns import add_common_arguments, print_answers, table_text
from desktop_app.files.turns import melee_from_json
from desktop_app.model.advice.turn import words
from desktop_app.model.advice.turn.melee import Losses, Melee, Trade, fight_out
from desktop_app.model.rules.games import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_common_arguments(parser, "fight")


def run(arguments: argparse.Namespace) -> None:
    print_answers(arguments, "fight", melee_from_json, fight_out, _as_json, _report)


def _as_json(melee: Melee, trade: Trade) -> dict[str, object]:
    def side(losses: Losses) -> dict[str, object]:
        return {
            "mean_damage": losses.damage.mean,
            "damage": losses.damage.chances.tolist(),
            "mean_slain": losses.slain.mean,
            "slain": losses.slain.chances.tolist(),
            "destroyed": losses.destroyed,
            "mean_points": losses.points,
        }

    sides = {"attacker": side(trade.attacker), "defender": side(trade.defender)}
    return {"name": melee.name, **sides, "trade": trade.gain, "notes": trade.notes}


def _report(melee: Melee, trade: Trade, number: int) -> Iterator[str]:
    title = f"{melee.name or f'Fight {number}'} ({GAMES[melee.game].short_name})"
    yield printable(f"{title}. {words.trade_verdict(melee, trade)}")
    yield table_text(words.losses_table(melee, trade))
    yield "\n".join(map(printable, trade.notes))
