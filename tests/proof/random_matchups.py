"""Seeded random matchups, as JSON, and the features that they are made of.

A feature is a phrase, a situation, a choice or a field. Each is listed with the others that it needs to matter.
"""

from copy import deepcopy

from tests.proof.simulated_rules import ELEVENTH, SIGMAR, TENTH

REROLLS = [f"Re-roll {kind}".replace("*", roll) for roll in ("hit", "wound") for kind in ("*s", "*s of 1", "one *")]
ATTACK = {
    **dict.fromkeys(REROLLS, ()),
    **dict.fromkeys((f"{sign}1 {name}" for sign in "+-" for name in ("to hit", "to wound", "Skill", "Attacks")), ()),
    **dict.fromkeys(("+1 Damage", "-1 Damage", "+2 to hit", "+1 to hit in melee", "+1 to wound at range"), ()),
    **dict.fromkeys(("Re-roll hits: Infantry", "+1 to wound: non-Monster/Vehicle"), ()),
    **dict.fromkeys(("Attacks 3", "Attacks D6", "Damage 2", "Damage D3+1", "Re-roll one hit or wound"), ()),
    "+1 to wound: below half strength": ("wounds_lost",),
    "+1 Attacks: below starting strength": ("wounds_lost",),
    **dict.fromkeys(("+1 Damage: not below half strength", "Re-roll hits: Infantry, at starting strength"), ()),
    "Re-roll wounds: 5+ models": (),
    "Automatic wounds": (),
    "Ignores Ward": ("Ward 4+",),
    "Re-roll non-critical hits": (),
    "Ignore hit modifiers": ("-1 to be hit", "-1 Skill"),
    "Re-roll damage": ("random damage",),
    "Re-roll one damage": ("random damage",),
    "Re-roll attacks": ("random attacks",),
}
ATTACK_40K = {
    **dict.fromkeys(("Anti-Infantry 3+", "Anti-Monster/Vehicle 2+", "Anti-non-Vehicle 4+"), ()),
    **dict.fromkeys(("Strength 6", "AP 0", "AP -3"), ()),
    "Overwatch hits on 4+": ("overwatch",),
    "Anti-Character 2+": ("leader",),
    "Anti-Monsters 2+": (),
    **dict.fromkeys(
        ("Blast", "Blast 2", "Cleave 1", "Devastating Wounds", "Lethal Hits", "Torrent", "Twin-linked"), ()
    ),
    **dict.fromkeys(("Sustained Hits 1", "Sustained Hits D3", "Lethal Hits: non-Monster/Vehicle", "Hazardous"), ()),
    **dict.fromkeys(("+1 AP", "-1 AP", "+2 Strength", "-1 Strength", "Critical wounds on 4+"), ()),
    **dict.fromkeys(("1 mortal wound on critical wound", "D3 mortal wounds on critical wound"), ()),
    "+2 AP on critical wound": ("Critical wounds on 4+",),
    "Critical hits on 5+": ("Sustained Hits D3",),
    "Re-roll non-critical wounds": ("Devastating Wounds",),
    "Conversion": ("long range", "Sustained Hits D3"),
    "Heavy": ("stationary",),
    "Ignores Cover": ("cover",),
    "Indirect Fire": ("indirect",),
    "Lance": ("charged",),
    "Melta 2": ("half range",),
    "Melta D3": ("half range", "Halve damage taken"),
    "Precision": ("leader",),
    "Psychic": ("Feel No Pain 3+ against psychic attacks",),
    "Rapid Fire 2": ("half range",),
    "Rapid Fire D3": ("half range",),
}
ATTACK_11TH = {"Decline Lethal Hits": ("Lethal Hits", "Critical hits on 5+")}
ATTACK_SIGMAR = {
    **dict.fromkeys(("Crit (2 Hits)", "Crit (Auto-wound)", "Crit (Mortal)", "Anti-Infantry (+1 Rend)", "+1 Rend"), ()),
    "Critical hits on 5+": ("Crit (Mortal)",),
    "Anti-charge (+1 Rend)": ("target charged",),
    "Charge (+1 Damage)": ("charged",),
    "Rend 2": (),
    "Companion": ("unit bonus",),
    **dict.fromkeys(("All-out Attack", "Champion", "Anti-Monsters (+1 Rend)"), ()),
    "Critical hits on 3+": ("Crit (2 Hits)",),
    "Anti-Wizard (+1 Rend)": ("wizard",),
}
UNIT_DEFENCE = dict.fromkeys(("-1 to be hit", "-1 to be wounded", "First failed save deals no damage", "Cover"), ())
UNIT_DEFENCE_40K = dict.fromkeys(("-1 to be wounded by higher Strength", "Stealth"), ()) | {
    "No critical hits taken": ("Sustained Hits D3", "Critical hits on 5+")
}
DEFENCE = {
    **dict.fromkeys(("+1 to save", "+2 to save", "-1 to save", "-1 AP taken", "-1 Damage taken"), ()),
    **dict.fromkeys(("Halve damage taken", "Re-roll saves of 1", "Feel No Pain 5+", "Ward 4+"), ()),
    **dict.fromkeys(("+1 Wounds", "+2 Health", "Save 4+", "Ignore save modifiers", "Re-roll saves"), ()),
    "Damage taken is 1": (),
    "Feel No Pain 3+ against mortal wounds": ("mortal",),
}
DEFENCE_40K = {
    **dict.fromkeys(("Invulnerable 4+", "Invulnerable 3+ at range", "Invulnerable 5+ in melee"), ()),
    **dict.fromkeys(("+2 Toughness", "-1 Toughness in melee", "Toughness 8", "Toughness 2 at range"), ()),
    "Feel No Pain 3+ against psychic attacks": ("Psychic",),
}
SITUATIONS_40K = {
    **dict.fromkeys(("cover", "plunging fire", "overwatch"), ()),
    "half range": ("Melta 2",),
    "long range": ("Conversion", "Sustained Hits D3"),
    "stationary": ("Heavy",),
    "charged": ("Lance",),
    "indirect": ("Indirect Fire",),
}
SITUATIONS_11TH = {"spotted": ("Indirect Fire", "indirect", "stationary")}
SITUATIONS_SIGMAR = {"cover": (), "charged": ("Charge (+1 Damage)",), "target charged": ("Anti-charge (+1 Rend)",)}
_DEVASTATING = ("Devastating Wounds", "Critical wounds on 4+")
CHOICES_40K = {
    "fish_for_critical_hits": ("Re-roll hits", "Sustained Hits D3", "Critical hits on 5+"),
    "fish_for_critical_wounds": ("Twin-linked", *_DEVASTATING),
    "keep_slaying_damage": ("Re-roll damage", "Torrent", "just enough damage"),
    "reduce_devastating_wounds": ("-1 Damage taken", *_DEVASTATING),
    "precise_devastating_wounds": ("Precision", "leader", *_DEVASTATING),
}
CHOICES_11TH = {"decline_lethal_hits": ("Lethal Hits", "Critical hits on 5+")}
CHOICES_SIGMAR = {
    "fish_for_critical_hits": ("Re-roll hits", "Crit (Mortal)"),
}
FIELDS = dict.fromkeys(("mortal", "wounds_lost", "second attacker", "second weapon", "distance"), ())
FIELDS |= {"finishing blows": ("second attacker",), "mortal expression": ()}
FIELDS_40K = {"fixed wound": (), "random strength": (), "distance": ("Melta 2", "Rapid Fire 2")}
NO_EFFECT = ("Assault", "Pistol", "Close-Quarters", "Extra Attacks", "One Shot", "Shoot in Combat")

# Game -> kind -> feature -> what it needs.
_40K = {
    "attack": ATTACK | ATTACK_40K,
    "unit defence": UNIT_DEFENCE | UNIT_DEFENCE_40K,
    "defence": DEFENCE | DEFENCE_40K,
    "situation": SITUATIONS_40K,
    "choice": CHOICES_40K,
    "field": FIELDS | FIELDS_40K,
}
_ONLY_11TH = {"attack": ATTACK_11TH, "situation": SITUATIONS_11TH, "choice": CHOICES_11TH}
FEATURES = {
    ELEVENTH: {kind: features | _ONLY_11TH.get(kind, {}) for kind, features in _40K.items()},
    TENTH: _40K | {"attack": _40K["attack"] | {"Extra Attacks": ("unit bonus",)}},
    SIGMAR: {
        "attack": ATTACK | ATTACK_SIGMAR,
        "unit defence": UNIT_DEFENCE
        | {"All-out Defence": (), "No critical hits taken": ("Crit (Mortal)", "Critical hits on 3+")},
        "defence": DEFENCE,
        "situation": SITUATIONS_SIGMAR,
        "choice": CHOICES_SIGMAR,
        "field": FIELDS | {"attacked all-out": ()},
    },
}
_ONLY_WHEN_SHOOTING = {"half range", "long range", "stationary", "overwatch", "indirect", "spotted"}
_MORTAL_DAMAGE = {"mortal": [1, 1, 2, "D3"], "mortal expression": ["(d6>=4)*d3", "(2d6>=8)*3+(d6==6)", "1+(d3*d2)"]}
_ON_BY_DEFAULT = ("reduce_devastating_wounds", "precise_devastating_wounds")


def needs_of(game, feature):
    return FEATURES[game][kind_of(game, feature)].get(feature, ())


def kind_of(game, feature):
    return next((kind for kind, features in FEATURES[game].items() if feature in features), "field")


def plain_matchup(random, game):
    """One weapon against like models, with no rules."""
    return {
        "game": game,
        "situation": [],
        "attacker": {"weapons": [_weapon(random, game, random.choice(["ranged", "ranged", "melee"]))], "rules": []},
        "target": {
            "keywords": [random.choice(["Infantry", "Infantry", "Monster", "Vehicle"])],
            "rules": [],
            "models": [_model(random, game, random.choice([1, 2, 3, 5, 6, 10]))],
        },
    }


def random_matchup(random, game):
    """Up to four weapons and two attackers against up to five kinds of model, with many features at once."""
    matchup = plain_matchup(random, game)
    if random.random() < 0.5:
        matchup["target"]["models"].append(_model(random, game, random.randint(1, 3)))
    for feature in ("leader", "second weapon", "second weapon", "twin weapon", "second attacker"):
        if random.random() < 0.4:
            matchup = with_feature(matchup, feature, random)
    for kind, most in (
        ("attack", 6),
        ("unit defence", 1),
        ("defence", 3),
        ("situation", 1),
        ("choice", 1),
        ("field", 1),
    ):
        for feature in random.sample(sorted(FEATURES[game][kind]), random.randint(0, most)):
            for each in (*needs_of(game, feature), feature):
                matchup = with_feature(matchup, each, random, anywhere=True)
    if random.random() < 0.2:
        _attackers(matchup)[0]["weapons"][0]["rules"].append(random.choice(NO_EFFECT))
    if random.random() < 0.05 and "wounds_lost" not in matchup["target"]:
        del random.choice(matchup["target"]["models"])["wounds"]
    return matchup


def with_feature(matchup, feature, random, anywhere=False):
    """A copy with the feature on the first weapon or the whole target, or else `anywhere` that it may stand."""
    matchup = deepcopy(matchup)
    kind, target = kind_of(matchup["game"], feature), matchup["target"]
    unit = random.choice(_attackers(matchup)) if anywhere else _attackers(matchup)[0]
    weapon = random.choice(unit["weapons"]) if anywhere else unit["weapons"][0]
    shared = anywhere and random.random() < 0.4
    if kind == "attack":
        weapon_only = feature in ("Companion", "Champion", "Extra Attacks")
        rules = (unit if shared and not weapon_only else weapon)["rules"]
        if feature not in rules:
            rules.append(feature)
        if feature == "Hazardous":
            unit["models"] = [{"count": random.randint(1, 5), "wounds": random.randint(1, 4)}]
            unit["keywords"] = [random.choice(["Infantry", "Vehicle"])]
    elif kind.endswith("defence"):
        (random.choice(target["models"]) if kind == "defence" and anywhere and not shared else target)["rules"].append(
            feature
        )
    elif kind == "situation":
        situation = unit.get("situation", matchup["situation"])
        clashes = {feature, *situation} >= {"overwatch", "indirect"}
        if not clashes and not (feature in _ONLY_WHEN_SHOOTING and weapon["type"] == "melee"):
            situation.append(feature)
    elif feature == "finishing blows":
        tests = ["below half strength", "below starting strength", "at starting strength", "3+ models"]
        _attackers(matchup)[-1]["rules"] += [f"+2 Attacks: {test}" for test in random.sample(tests, 2)]
    elif kind == "choice":
        matchup.setdefault("choices", {})[feature] = feature not in _ON_BY_DEFAULT
    else:
        _add_field(matchup, unit, weapon, feature, random)
    return matchup


def _add_field(matchup, unit, weapon, feature, random):
    game, target = matchup["game"], matchup["target"]
    changes = {
        "random damage": {"damage": random.choice(["D6", "D3", "2D6"])},
        "random attacks": {"attacks": random.choice(["D6", "2D3"])},
        "random strength": {"strength": random.choice(["2D6", "D6+2"])},
        "fixed wound": {"wound": f"{random.randint(2, 6)}+"},
    }
    if feature in changes:
        weapon.update(changes[feature])
    elif feature == "just enough damage":
        weapon.update(damage="D6", strength=12, ap=-4)
        target["models"][0].update(count=10, wounds=3)
        target.pop("wounds_lost", None)
    elif feature == "unit bonus":
        unit["rules"] += ["+1 to wound", "+1 Attacks", "Re-roll hits of 1"]
        unit["rules"] += ["Crit (Auto-wound)", "Anti-Infantry (+1 Rend)"] * (game == SIGMAR)
    elif feature == "wizard":
        target["keywords"].append("Wizard (2)")
    elif feature == "attacked all-out":
        target["rules"].append("All-out Attack")
    elif feature == "leader":
        for _ in range(random.choice([1, 1, 2]) if len(target["models"]) < 3 else 0):
            leader = _model(random, game, 1) | {"keywords": ["Character"], "wounds": random.randint(2, 6)}
            target["models"].insert(random.randint(0, len(target["models"])), leader)
    elif feature == "wounds_lost":
        target["wounds_lost"] = random.randrange(sum(model["count"] * model["wounds"] for model in target["models"]))
    elif feature == "distance":
        if weapon["type"] == "ranged":
            unit["distance"] = random.choice([6, 9, 12, 12.5, 18, 24, 30])
    elif feature == "second attacker":
        second = {"weapons": [_weapon(random, game, random.choice(["ranged", "melee"]))], "rules": [], "situation": []}
        matchup["attackers"] = [*_attackers(matchup), second]
        matchup.pop("attacker", None)
    else:
        unit["weapons"].insert(random.randint(0, len(unit["weapons"])), _further_weapon(random, game, weapon, feature))


def _further_weapon(random, game, beside, feature):
    if feature == "twin weapon":  # It shares a pool with the other, in the game that has pools.
        return deepcopy(beside) | {"count": random.randint(1, 3), "attacks": random.choice([1, 2, "D3"])}
    weapon = _weapon(random, game, beside["type"])
    if feature.startswith("mortal"):
        weapon = {name: weapon[name] for name in ("type", "count", "attacks", "rules")}
        weapon |= {"mortal": f"{random.randint(1, 6)}+", "damage": random.choice(_MORTAL_DAMAGE[feature])}
    return weapon


def _attackers(matchup):
    return matchup.get("attackers") or [matchup["attacker"]]


def _weapon(random, game, kind):
    weapon = {
        "type": kind,
        "count": random.choice([1, 1, 2, 3]),
        "attacks": random.choice([1, 2, 3, 4, "D3", "D6", "D3+1"]),
        "skill": f"{random.choice([2, 3, 3, 4, 4, 5, 6])}+",
        "damage": random.choice([1, 1, 2, 2, 3, "D3", "D6", "D6+1"]),
        "rules": [],
    }
    if kind == "ranged":
        weapon["range"] = random.choice([12, 18, 24, 36])
    if game == SIGMAR:
        return weapon | {"wound": f"{random.choice([2, 3, 3, 4, 5, 6])}+", "rend": random.randint(0, 3)}
    return weapon | {"strength": random.randint(2, 12), "ap": -random.choice([0, 0, 1, 2, 3, 4])}


def _model(random, game, count):
    wounds = random.choice([6, 10, 14] if count == 1 else [1, 1, 2, 3, 4])
    model = {"count": count, "save": random.choice(["2+", "3+", "3+", "4+", "5+", "6+", "-"]), "wounds": wounds}
    if game != SIGMAR:
        model |= {"toughness": random.randint(3, 9), "invulnerable": random.choice(["-", "-", "-", "4+", "5+"])}
    return model | {"rules": []}
