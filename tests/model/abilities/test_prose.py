import pytest

from desktop_app.model.abilities.prose import mentioned_rules


@pytest.mark.parametrize(
    ("text", "game", "rules"),
    [
        ("Near the kettle, its guns gain **[LETHAL HITS]** and [WHISTLING].", "40k-11", ("Lethal Hits",)),
        ("On Tuesdays re‑roll a Hit roll of 1.", "40k-10", ("Re-roll hits of 1",)),
        (
            "Against cogs you may re-roll the Wound roll and add 1 to the Hit roll.",
            "40k-11",
            ("Re-roll wounds", "+1 to hit"),
        ),
        ("It gains Feel No Pain 4+ against mortal wounds.", "40k-11", ("Feel No Pain 4+ against mortal wounds",)),
        ("Once wound up, improve the Armour Penetration characteristic of its spanners by 1.", "40k-11", ("+1 AP",)),
        ("In moss it has WARD (5+) and [LETHAL HITS].", "aos-4", ("Ward 5+",)),
        ("When oiled, add 1 to the Attacks characteristic of ranged weapons.", "40k-10", ("+1 Attacks at range",)),
        ("It may hop over walls.", "40k-11", ()),
    ],
)
def test_prose_is_read_for_offers(text, game, rules):
    assert mentioned_rules(text, game) == rules
