"""Invented turns of any size, as JSON."""

from random import Random

STRATAGEMS = [
    {"name": "Take aim", "cost": 1, "rules": ["Re-roll hits"]},
    {"name": "Overcharge", "cost": 2, "rules": ["+1 to wound", "+1 AP"]},
    {"name": "Keen edge", "cost": 1, "rules": ["Lethal Hits"]},
]
SMALL = [(3, 4, "4+", 1, 40), (2, 5, "3+", 2, 70), (1, 8, "3+", 5, 90)]
FULL = [(10, 3, "5+", 1, 70), (5, 4, "3+", 2, 90), (1, 10, "3+", 12, 160), (5, 5, "2+", 3, 190), (10, 4, "3+", 2, 170)]


def random_turn(seed, shooters, fighters, targets, stratagems=0, goal="destroyed", kinds=SMALL, game="40k-11"):
    random = Random(seed)
    pick = random.choice

    def attacker(number):
        melee = number >= shooters
        weapon = {
            "type": "melee" if melee else "ranged",
            "count": pick([2, 3] if kinds is SMALL else [3, 5, 6]),
            "attacks": pick([1, 2, "D3"] if kinds is SMALL else [2, 3, "D6"]),
            "skill": pick(["2+", "3+", "4+"]),
            "strength": pick([4, 6, 9]),
            "ap": pick([0, -1, -3]),
            "damage": pick([1, 2, "D3"]),
            "rules": pick([[], [], ["Sustained Hits 1"], ["Devastating Wounds"], [] if melee else ["Blast"]]),
        }
        unit = {"name": f"Unit {number + 1}", "phase": "melee" if melee else "shooting", "weapons": [weapon]}
        if kinds is SMALL and random.random() < 0.3:
            unit["reaches"] = random.sample(range(targets), max(targets - 1, 1))
        return unit | ({"charge": pick([5, 7, 9])} if melee else {})

    def target(number):
        count, toughness, save, wounds, points = kinds[(seed + number) % len(kinds)]
        models = [{"count": count, "toughness": toughness, "save": save, "wounds": wounds}]
        return {"name": f"Target {number + 1}", "points": points + number, "models": models}

    return {
        "game": game,
        "goal": goal,
        "attackers": [attacker(number) for number in range(shooters + fighters)],
        "targets": [target(number) for number in range(targets)],
        "command_points": 3,
        "stratagems": STRATAGEMS[:stratagems],
    }
