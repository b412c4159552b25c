import pytest

from desktop_app.files.importing import GAME_PICK, Catalogues, import_path, import_text
from desktop_app.model.basics.errors import InputError
from tests.files.importing import trees as t

# One army in every dialect: a marshal with two spare boilers and a lucky cog, and five tinkers with one arc lance.
DIALECTS = {
    "iOS": """Wagon (155 Points)

Tin Legion
Strike Force (2.000 Points)

CHARACTERS

Clockwork Marshal (95 Points)
  • Warlord
  • 1x Rivet gun
  • 2x Spare boiler
  • 1x Tongs and hammer
  • Enhancements: Lucky cog

Tinkers (60 Points)
  • 1x Foreman
     ◦ 1x Rivet gun
     ◦ 1x Spanner
  • 4x Tinker
     ◦ 1x Arc lance
     ◦ 3x Rivet gun
     ◦ 4x Spanner
* This datasheet also has the Battleline keyword

ERRORS
  • Your army is too small

Exported with App Version: v1.20.0 (1), Data Version: v1
""",
    "Android": """```
Patrol (155 points)
A lot of attacks and damage, I hope

Clockwork Marshal (95 points) - my favourite
  • Seigneur de Guerre
  • 1x Rivet gun
    2x Spare boiler
    1x Tongs and hammer
  • Optimisation\xa0: Lucky cog

Tinkers (60 points)
  • 1x Foreman
    • 1x Rivet gun
      1x Spanner
  • 4x Tinker
    • 1x Arc lance
      3x Rivet gun
      4x Spanner```
""",
    "New Recruit, GW": """1x Clockwork Marshal (95 pts)
• 1x Rivet gun
• 2x Spare boiler
• 1x Tongs and hammer
• Lucky cog (+10 pts)

5x Tinkers (60 pts)
• 1x Foreman
    • 1x Rivet gun
    • 1x Spanner
• 4x Tinker
    • 1x Arc lance
    • 3x Rivet gun
    • 4x Spanner
""",
    "WTC": """+++++
+ FACTION KEYWORD: Xenos - Tin Legion
+ TOTAL ARMY POINTS: 155pts
+ ENHANCEMENT: Lucky cog (on Char9: Clockwork Marshal)
+++++
Char1: 1x Clockwork Marshal (95 pts)
1 with Rivet gun, 2x Spare boiler, Tongs and hammer
Enhancement: Lucky cog (+10 pts)

5x Tinkers (60 pts)
• 1x Foreman
    1 with Rivet gun, Spanner
• 4x Tinker
    3 with Rivet gun, Spanner
    1 with Arc lance, Spanner
""",
    "WTC-compact": """Char1: 1x Clockwork Marshal (95 pts)
  Enhancement: Lucky cog (+10 pts)1 with Warlord, Rivet gun, Spare boiler, Tongs and hammer, Spare boiler
5x Tinkers (60 pts)
• 1x Foreman: Rivet gun, Spanner
• 3x Tinkers: 3 with Rivet gun, Spanner
• 1x Tinker: Arc lance, Spanner
""",
    "New Recruit, own": """Xenos - Tin Legion - Patrol - [155 pts]

# ++ Army Roster ++ [155 pts]
Battle Size: Strike Force (2000 Point limit)
## Character [95 pts]
Clockwork Marshal [95 pts]: Lucky cog [10 pts], Big guns (Rivet gun), 2x Spare boiler, Tongs and hammer
## Infantry [60 pts]
Tinkers [60 pts]:
• 1x Foreman: Rivet gun, Spanner
• 3x Tinker: Rivet gun, Spanner
• 1x Tinker w/ arc lance: Arc lance, Spanner
""",
    "ListForge": """Patrol - Tin Legion (155 Points)

Character:
Clockwork Marshal (95 pts)
  • Rivet gun
  • 2 spare boilers
  • Tongs and hammer
  • E: Lucky cog

Tinkers (60 pts)
  • Foreman
    • Rivet gun and spanner
      • Rivet gun
      • Spanner
  • B: 1 arc lance, 3 rivet guns
    • Tinker w/ arc lance
      • Arc lance
      • Spanner
    • 3x Tinker
      • 3x Rivet gun
      • 3x Spanner
""",
    "WarOrgan": """Patrol [155 points]
Tin Legion

  Clockwork Marshal (95 points)
    • Rivet gun, 2x Spare boiler, Tongs and hammer
    • Lucky cog [+10 points]

  Tinkers (60 points)
    • 1 Foreman with Rivet gun and Spanner
    • 3 Tinkers with Rivet gun and Spanner
    • 1 Tinkers with Arc lance and Spanner
""",
    "BattleScribe": """++ Army Roster (Tin Legion) [155pts] ++
+ Character +
Clockwork Marshal [95pts]: Lucky cog, Rivet gun, 2x Spare boiler, Tongs and hammer
+ Battleline +
Tinkers [60pts]
. Categories: Infantry
. Foreman: Rivet gun, Spanner
. 3x Tinker: 3x Rivet gun, 3x Spanner
. Tinker w/ arc lance
. . Arc lance
. . Spanner
++ Total: [155pts] ++
""",
}
SIGMAR = """Bog standard 380/2000 pts
Moss Court
Drops: 1
Spell Lore - Lore of Moss (20)

General’s Regiment
Scourge of Bogs: Moss Queen
• General
• Mossy Crown - (20) Points
Sprites (180)
• Reinforced
Created with an app
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    files = {"40k-11": t.tin_legion(), "40k-10": t.tin_legion("40k-10"), "aos-4": t.moss_court()}
    return {game: Catalogues(import_path(t.saved(folder, t.download(each))).datasheets) for game, each in files.items()}


def sizes(imported):
    return [(unit.name, sum(model.count for model in unit.models), unit.points) for unit in imported.units]


def unindented(text):
    return "\r\n".join(line.strip() for line in text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [*DIALECTS.values(), *(unindented(DIALECTS[name]) for name in DIALECTS if name != "ListForge")],
    ids=[*DIALECTS, *(f"{name}, unindented" for name in DIALECTS if name != "ListForge")],
)
def test_every_dialect_gives_the_same_army(games, text):
    expected = [("Clockwork Marshal", 1, 95), ("Tinkers", 5, 60)]
    assert sizes(import_text(text)) == expected
    imported = import_text(text, games["40k-10"])
    marshal, tinkers = imported.units
    assert (imported.game, imported.faction, sizes(imported), imported.warnings) == (
        "40k-10",
        "Tin Legion",
        expected,
        (),
    )
    assert t.armament(marshal) == {"Rivet gun": 1, "Tongs and hammer": 1}
    assert (marshal.models[0].wounds, marshal.rules) == ("7", ("Feel No Pain 5+", "Stealth"))
    assert {(each.name, each.mode, each.attacks): each.count for each in tinkers.weapons} == {
        ("Rivet gun", "", "2"): 4,
        ("Arc lance", "low", "2"): 1,
        ("Arc lance", "high", "2"): 1,
        ("Spanner", "", "3"): 4,
        ("Spanner", "", "5"): 1,
    }
    assert sum(model.count * int(model.wounds) for model in tinkers.models) == 6


def test_without_catalogues_it_says_where_to_get_them(games):
    imported = import_text(DIALECTS["iOS"], games["40k-11"])
    assert imported.needs_catalogues
    assert "github.com/BSData/wh40k-10e" in imported.warnings[0].text
    assert {warning.unit for warning in imported.warnings} == {None, 0, 1}
    assert {each.name: each.count for each in imported.units[1].weapons} == {
        "Rivet gun": 4,
        "Spanner": 5,
        "Arc lance": 1,
    }


def test_a_list_that_shows_no_edition_takes_the_one_loaded_and_says_so(games):
    imported = import_text(DIALECTS["WTC"], games["40k-11"])
    assert (imported.game, imported.questions[0].key) == ("40k-11", GAME_PICK)
    assert import_text(DIALECTS["WTC"], games["40k-11"], {GAME_PICK: "40k-10"}).needs_catalogues


def test_a_name_that_fits_several_goes_to_the_user(games):
    text = "Wagon (70 pts)\n• 2x Rivet gun"
    imported = import_text(text, games["40k-10"])
    (question,) = imported.questions
    assert set(question.suggestions[:2]) == {"Wagon (Tin Legion)", "Wagon (Rust Raiders)"}
    assert imported.units[0].models[0].toughness == ""
    picked = import_text(text, games["40k-10"], {question.key: "Wagon (Rust Raiders)"})
    assert (picked.units[0].models[0].toughness, picked.questions) == ("7", ())
    assert import_text(f"Tin Legion\n\n{text}", games["40k-10"]).units[0].models[0].toughness == "9"


def test_names_that_drift_or_match_nothing(games):
    text = "Tin Legion\n\nClokwork Marshall (85 pts)\n• 1x RIVET GUNS\n• 1x Zapper\n\nDragon (300 pts)\n• 2x Claw"
    imported = import_text(text, games["40k-10"])
    assert [(question.name, question.unit) for question in imported.questions] == [
        ("Clokwork Marshall", 0),
        ("Zapper", 0),
        ("Dragon", 1),
    ]
    assert t.armament(imported.units[0]) == {"Rivet gun": 1}
    assert sizes(imported)[1] == ("Dragon", 1, 300)
    picked = import_text(text, games["40k-10"], {imported.questions[1].key: "Arc lance"})
    assert t.armament(picked.units[0]) == {"Rivet gun": 1, "Arc lance/low": 1, "Arc lance/high": 1}


def test_models_with_a_shield_are_parted_from_the_rest(games):
    text = "Tinkers (60 pts)\n• 5x Tinker\n  ◦ 2x Lid\n  ◦ 5x Spanner\n  ◦ 3x Rivet gun\n  ◦ 1x Kite"
    (unit,) = import_text(text, games["40k-10"]).units
    assert [(model.count, model.invulnerable) for model in unit.models] == [(3, ""), (2, "4+")]
    assert t.armament(unit) == {"Rivet gun": 3, "Kite gun": 1, "Spanner": 5}


@pytest.mark.parametrize(
    "text", ["10x Tinkers", "Tinkers x10", "Tinkers (130 pts)", "10 Tinkers - 130 points", "- Tinkers (130)"]
)
def test_a_unit_typed_by_hand_gets_its_default_weapons(games, text):
    imported = import_text(text, games["40k-10"])
    assert sizes(imported) == [("Tinkers", 10, 130)]
    assert t.armament(imported.units[0])["Rivet gun"] == 10
    assert "default weapons" in t.warnings_of(imported)


@pytest.mark.parametrize(
    "text",
    [
        "Tinkers (60 pts)\n\nAttached unit 1\nClockwork Marshal (85 pts)\n• Attached as: Leader (Character)\n"
        "Tinkers (60 pts)\n• Attached as: Bodyguard ()\nOTHERS\nTinkers (60 pts)",
        "Tinkers (60 pts)\nAttached Unit 1\nChar1: Clockwork Marshal (85 pts)\n\nTinkers (60 pts)\n\nTinkers (60 pts)",
        "Tinkers (60 pts)\nChar1: 1x Clockwork Marshal (85 pts): Rivet gun\nLeading Tinkers[2]\n"
        "Tinkers (60 pts)\n  Attached to Clockwork Marshal\nTinkers (60 pts)",
    ],
)
def test_attached_units(games, text):
    imported = import_text(text, games["40k-11"])
    assert (imported.game, imported.attachments, imported.units[1].leads) == ("40k-11", ((1, 2),), "Tinkers")


@pytest.mark.parametrize(
    "text",
    [
        "5x Tinkers (60 pts): 5x Rivet gun, Kite",
        "5x Tinkers (60 pts)\n• 5x Tinker: 5 with Rivet gun\n  1 with Kite",
        "Tinkers [60pts]\n. 5x Tinker: 5x Rivet gun\n.. Kite",
    ],
)
def test_wargear_for_one_model_of_several(games, text):
    imported = import_text(text, games["40k-10"])
    assert (sizes(imported), t.armament(imported.units[0])) == ([("Tinkers", 5, 60)], {"Rivet gun": 5, "Kite gun": 1})


def test_a_regiment_of_renown_gives_its_units(games):
    imported = import_text(
        "General's Regiment\nSprites (90)\n\nRegiments of Renown\nThe Damp (99)\n• Sprites", games["aos-4"]
    )
    assert sizes(imported) == [("Sprites", 5, 90), ("Sprites", 5, 99)]


def test_wargear_picks_the_profile_that_goes_with_it(tmp_path):
    def guard(name, wounds, *gear, more=()):
        return t.entry(
            name, "model", profiles=[t.body(name, wounds=wounds), *more], inside=[t.link(each, 1) for each in gear]
        )

    plate = t.entry("Plate", profiles=[t.ability("Plate", "The bearer has a Save characteristic of 2+.")])
    kinds = [
        guard("Guard (gun)", 3, "Rivet gun"),
        guard("Guard (door)", 4, "Spanner", more=[t.ability("Door", "It is heavy.")]),
    ]
    kinds[0]["selectionEntries"] = [plate]
    guards = t.entry("Guards", "unit", inside=[t.entry("Models", None, 4, 5, inside=kinds)])
    files = t.tin_legion() | {"guards.cat": t.catalogue("Guards", selectionEntries=[guards])}
    catalogues = Catalogues(import_path(t.saved(tmp_path, t.download(files))).datasheets)
    text = "Guards (90 pts)\n• 5x Guard\n  ◦ 3x Rivet gun\n  ◦ 2x Door\n  ◦ 2x Spanner\n  ◦ 1x Plate"
    imported = import_text(text, catalogues, {GAME_PICK: "40k-11"})
    found = sorted((model.count, model.save, model.wounds) for model in imported.units[0].models)
    assert (found, imported.warnings) == ([(1, "2+", "3"), (2, "3+", "3"), (2, "3+", "4")], ())


def test_age_of_sigmar(games):
    imported = import_text(SIGMAR, games["aos-4"])
    queen, sprites = imported.units
    assert imported.name == "Bog standard"
    assert t.warnings_of(imported) == (
        'Scourge of Bogs: Moss Queen: The catalogues have no enhancement "Mossy Crown", so it is not applied.'
    )
    assert sizes(imported) == [("Scourge of Bogs: Moss Queen", 1, 200), ("Sprites", 10, 180)]
    assert (t.armament(sprites), sprites.rules) == ({"Twig": 8, "Branch": 2}, ("Ward 6+",))
    assert [ability.name for ability in queen.abilities] == ["Mossy Crown"]


def test_listbot_gives_sizes(games):
    text = "Moss Court\n[Lore of Moss]\nScourge of Bogs Moss Queen (200)\n[General]\n- 10 x Sprites (180)\n\n1 drop"
    for catalogues in (None, games["aos-4"]):
        assert sizes(import_text(text, catalogues)) == [("Scourge of Bogs Moss Queen", 1, 200), ("Sprites", 10, 180)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tinkers [3 PL, 60pts]", "9th Edition"),
        ("Allegiance: Moss Court\n- Grand Strategy: Grow\nSprites (90)", "3rd edition"),
        ("Tinkers (60 pts)" + "\n• Gun" * 400, "limit of 300"),
        ("Tinkers (60 pts)\n• " + "a and " * 310, "limit of 300"),
        ("Dear diary,\nI played 3 games today.", "No units were found"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        import_text(text)


def test_a_weapon_on_the_units_line_is_for_all_the_models_that_list_none(tmp_path):
    catalogues = Catalogues(import_path(t.saved(tmp_path, t.download(t.tin_legion()))).datasheets)
    (unit,) = import_text("Tinkers [60 pts]: Arc lance\n• 4x Tinker\n• 1x Foreman: Rivet gun", catalogues).units
    assert t.armament(unit) == {"Arc lance/low": 4, "Arc lance/high": 4, "Rivet gun": 1, "Spanner": 4}
