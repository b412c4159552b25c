"""A longer run of the simulator against the engine: `python -m tests.proof.sweep [MATCHUPS] [GAMES] [FIRST_SEED]`."""

import argparse
import json
import sys
from random import Random

import desktop_app as oddsmith
from tests.proof.agreement import MOST_SURPRISE, disagreement
from tests.proof.random_matchups import FEATURES, random_matchup
from tests.proof.simulator import simulate


def main():
    parser = argparse.ArgumentParser(description="Prints each matchup on which the engine and the dice disagree.")
    parser.add_argument("matchups", type=int, nargs="?", default=200, help="of each game")
    parser.add_argument("games", type=int, nargs="?", default=2000, help="played of each matchup")
    parser.add_argument("first_seed", type=int, nargs="?", default=1000)
    arguments = parser.parse_args()
    surprises = []
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.matchups):
        for game in FEATURES:
            matchup = random_matchup(Random(f"{game} {seed}"), game)
            surprises.append(disagreement(oddsmith.evaluate(matchup), simulate(matchup, arguments.games, seed)))
            if surprises[-1] >= MOST_SURPRISE:
                print(f"seed {seed}, surprise {surprises[-1]:.1f}: {json.dumps(matchup)}", flush=True)
    failures = sum(each >= MOST_SURPRISE for each in surprises)
    print(f"{failures} of {len(surprises)} matchups disagree. The largest surprise is {max(surprises):.1f}.")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
