"""Short ways to write scenarios, and a stock of small ones with every kind of rule."""

import random

from desktop_app.files.matchups import matchup_from_json

_WEAPON_RULES = {
    "40k": [
        "Sustained Hits 1",
        "Sustained Hits D3",
        "Lethal Hits",
        "Devastating Wounds",
        "Devastating Wounds",
        "Twin-linked",
        "Critical wounds on 4+",
        "Critical hits on 5+",
        "+2 AP on critical wound",
        "1 mortal wound on critical wound",
        "Precision",
        "Torrent",
    ],
    "aos": ["Crit (2 Hits)", "Crit (Auto-wound)", "Crit (Mortal)", "Critical hits on 5+"],
}
_SHARED_RULES = [
    "Re-roll hits",
    "Re-roll hits of 1",
    "Re-roll non-critical hits",
    "Re-roll wounds of 1",
    "Re-roll damage",
    "Re-roll one hit",
    "Re-roll one wound",
    "Re-roll one damage",
]
_DEFENCES = ["Feel No Pain 5+", "-1 Damage taken", "Re-roll saves of 1", "Feel No Pain 2+ against mortal wounds"]


def gun(*rules, **fields):
    return {"attacks": 2, "skill": "3+", "wound": "4+", "rules": list(rules)} | fields


def troops(*rules, **fields):
    return {"count": 2, "toughness": 4, "save": "4+", "wounds": 2, "rules": list(rules)} | fields


def scenario(weapons, models, game="40k-11", rules=(), target=None, **fields):
    attacker = {"weapons": weapons, "rules": list(rules)}
    return matchup_from_json(
        {"game": game, "attacker": attacker, "target": {"models": models} | (target or {})} | fields
    )


def random_scenario(seed, weapons=2, attacks=(1, 2), attackers=1, like=False, counts=(1,)):
    pick = random.Random(seed)
    game = pick.choice(["40k-11", "40k-11", "40k-10", "40k-10", "aos-4"])
    stock = _WEAPON_RULES[game[:3]] + _SHARED_RULES

    def weapon():
        made = gun(
            *pick.sample(stock, pick.randint(0, 3)),
            attacks=pick.choice(attacks),
            count=pick.choice(counts),
            ap=pick.randint(0, 2),
            damage=pick.choice([1, 2, "D3", "D3"]),
        )
        if game != "aos-4" and pick.random() < 0.5:
            del made["wound"]
            made["strength"] = pick.choice([4, 5, "D3+3"])
        return made

    def model(**fields):
        rules = pick.sample(_DEFENCES, pick.randint(0, 1))
        return troops(*rules, save=pick.choice(["2+", "4+", "5+"]), wounds=pick.randint(1, 3), **fields)

    models = [model(count=pick.randint(1, 2))]
    if not like and pick.random() < 0.6:
        models.append(model(count=1, toughness=5, keywords=["Character"]))
    units = [
        {"weapons": [weapon() for _ in range(weapons)], "rules": pick.sample(_SHARED_RULES, pick.randint(0, 1))}
        for _ in range(attackers)
    ]
    target = {"models": models, "rules": ["First failed save deals no damage"] * (pick.random() < 0.2)}
    if models[0]["wounds"] > 1 and pick.random() < 0.2:
        target["wounds_lost"] = 1
    return matchup_from_json({"game": game, "attackers": units, "target": target})
