"""Matchups far above real play that must still work."""

from tests.model.damage.build import leader, matchup, model, target, weapon

CRITICALS = ("Sustained Hits 1", "Devastating Wounds")
HORDE = model("Feel No Pain 5+", count=200, save=4, wounds=3)
TITAN = model("Feel No Pain 5+", save=2, wounds=500)
MIXED = target(
    model(count=4, save=2, wounds=4),
    model(count=24, save=4, wounds=3),
    leader("Feel No Pain 5+", save=3, wounds=6),
    leader(toughness=5, save=2, wounds=5),
)

LARGE = {
    f"{game}: {name}": matchup(weapon(*CRITICALS, attacks=attacks, damage="D3"), defender, game)
    for game in ("40k-11", "40k-10")
    for name, attacks, defender in (
        ("2,000 attacks into 200 like models", 2000, HORDE),
        ("2,000 attacks into one model of 500 wounds", 2000, TITAN),
        ("300 attacks into a mixed unit of 30", 300, MIXED),
    )
}
