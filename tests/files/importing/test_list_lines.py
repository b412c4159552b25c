"""Each line of a list is used, known to be idle, or shown, however its builder or its owner wrote it."""

import pytest

from tests.files.importing import trees as t

MARSHAL = "Clockwork Marshal (85 pts)\n• Rivet gun\n"
TINKERS = "Tinkers (60 pts)\n• 5x Tinker\n  • 5x Spanner\n"


def sizes(imported):
    return [(unit.name, sum(model.count for model in unit.models), unit.points) for unit in imported.units]


@pytest.mark.parametrize(
    "body",
    [
        "  • 1 Foreman\n    • 1 Rivet gun\n  • 9 Tinker\n    • 9 Rivet gun\n      9 Spanner",
        "• 1x Foreman\n1x Rivet gun\n• 9x Tinker\n9x Rivet gun\n9x Spanner",
        "1x Foreman\n1x Rivet gun\n9x Tinker\n9x Rivet gun\n9x Spanner",
        "  • 0-1 Foreman and 9 Tinkers\n    • Foreman\n      • Rivet gun\n"
        "    • 9x Tinker\n      • 9x Rivet gun and spanner",
        "• 1 Foreman and 9 Tinkers\n• 1x Foreman: Rivet gun\n• 9x Tinker: Rivet gun, Spanner",
        "• 1 Foreman with Rivet gun\n• 9 Tinkers with Rivet gun & Spanner\n• Categories: Infantry, Tin",
        "• 1x Foreman\n  • 1x Rivet gun\n• 9x Tinker\n  • 9x Rivet gun\n     9x Spanner",
        "• Foreman\n• Rivet gun\n• 9x Tinker w/ gun\n• 9x Rivet gun and spanner\n• 9x Rivet gun\n• 9x Spanner",
    ],
)
def test_the_datasheet_tells_models_from_wargear(read, body):
    imported = read(f"Tinkers (130 points)\n{body}")
    assert (sizes(imported), imported.warnings) == ([("Tinkers", 10, 130)], ())
    (unit,) = imported.units
    assert t.armament(unit) == {"Rivet gun": 10, "Spanner": 9}
    assert [carrier.count for carrier in unit.weapons[0].carriers] == [9, 1]


@pytest.mark.parametrize(
    ("line", "weapons", "wounds"),
    [
        ("2 Rivet guns, 2 Spare boilers and Tongs and hammer", {"Rivet gun": 2, "Tongs and hammer": 1}, "7"),
        ("Tongs & hammer and Rivet gun", {"Rivet gun": 1, "Tongs and hammer": 1}, "5"),
        ("2 Kite with kite gun and spare boiler and 2 Rivet gun", {"Kite gun": 2, "Rivet gun": 2}, "6"),
        ("Additional rivet gun and Rivet gun", {"Rivet gun": 2}, "5"),
        ("Rivet gun (+5 pts)", {"Rivet gun": 1}, "5"),
        ("Enhancement: Kite\n    • Kite gun", {"Kite gun": 1}, "5"),
        ("1x Rivet gun\n     1x Spare boiler", {"Rivet gun": 1}, "6"),
        ("Tongs and hamner", {"Tongs and hammer": 1}, "5"),
    ],
)
def test_a_run_of_wargear_is_parted_at_the_datasheets_names(read, line, weapons, wounds):
    imported = read(f"Clockwork Marshal (85 points)\n  • {line}")
    (unit,) = imported.units
    assert (t.armament(unit), unit.models[0].wounds, imported.warnings) == (weapons, wounds, ())


def test_a_model_that_lists_no_wargear_has_its_usual_weapons(read):
    (unit,) = read("Tinkers (60 pts)\n• 4x Tinker\n• 1x Foreman\n  • 1x Rivet gun").units
    assert t.armament(unit) == {"Rivet gun": 5, "Spanner": 4}


def test_a_squad_that_lists_only_wargear_is_as_large_as_its_points_say(read):
    imported = read("Tinkers (130 pts)\n• 10x Rivet gun")
    assert (sizes(imported), t.armament(imported.units[0])) == ([("Tinkers", 10, 130)], {"Rivet gun": 10})
    assert "was taken to be 10" in t.warnings_of(imported)


def test_a_misspelt_or_unknown_model_is_asked_about(read):
    imported = read("Tinkers (130 points)\n• 1x Foreman\n• 9x Tinkre")
    assert (sizes(imported), imported.questions[0].suggestions[0]) == ([("Tinkers", 10, 130)], "Tinker")
    text = "Tinkers (130 points)\n• 1x Foreman\n• 9x Apprentice"
    (question,) = read(text).questions
    assert "Tinker" in question.suggestions
    assert sizes(read(text, **{question.key: "Tinker"})) == [("Tinkers", 10, 130)]


@pytest.mark.parametrize("name", ["Tinkres", "Dragons"])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_an_unknown_unit_in_a_typed_list_is_still_a_unit(read, name, position):
    lines = ["1x Clockwork Marshal", "1x Wagon"]
    lines.insert(position, f"10x {name}")
    imported = read("\n".join(lines))
    assert [f"{size}x {name}" for name, size, _ in sizes(imported)] == lines
    assert [(each.name, each.unit) for each in imported.questions] == [(name, position)]


@pytest.mark.parametrize("name", ['Wagon "Rusty"', "Rusty -- Wagon", "Rusty (Wagon)"])
def test_a_nickname_beside_a_name(read, name):
    assert read(f"{name} (70 pts)\n• 2x Rivet gun").units[0].models[0].toughness == "9"


def test_a_renamed_unit_is_known_by_its_models(read):
    imported = read("The lads (60 pts)\n• 5x Tinker\n  • 5x Spanner")
    assert t.warnings_of(imported) == "The lads: It was taken to be Tinkers (Tin Legion)."


def test_heroes_who_share_a_datasheet_may_be_listed_apart(read):
    imported = read("Tick (90 pts)\n\nTock (0 pts)\n• 1x Tock's rod")
    assert (sizes(imported), imported.warnings) == ([("Tick", 1, 90), ("Tock", 1, 0)], ())
    assert [t.armament(unit) for unit in imported.units] == [{"Tick's rod": 1}, {"Tock's rod": 1}]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        (f"Attached Units:\nClockwork Marshal + Tinkers (145 pts)\n{MARSHAL}{TINKERS}{TINKERS}", (0, 1)),
        (
            "Attached Unit\n  Tinkers (60 pts)\n    • 5 Tinkers with Spanner\n"
            "  Clockwork Marshal (85 pts)\n    • Rivet gun",
            (1, 0),
        ),
        (f"{TINKERS}\n{MARSHAL}*Attached to*\n{TINKERS}", (1, 2)),
        (f"{MARSHAL}ATTACHED: Tinkers #2\n{TINKERS}{TINKERS}", (0, 2)),
        (f"Clockwork Marshal (85 pts): Rivet gun (attached to Tinkers)\n{TINKERS}", (0, 1)),
        (f"Marshal attached to Tinkers\n\n{MARSHAL}{TINKERS}", (0, 1)),
    ],
)
def test_ways_to_say_who_leads_whom(read, text, pair):
    imported = read(text)
    assert (imported.attachments, imported.warnings) == ((pair,), ())


def test_headings_and_footers_are_idle_and_other_lines_are_shown(read):
    text = f"Characters (85 pts)\n{MARSHAL}\nThe Tinker's own\n  Wagon (70 pts)\n    • 2 Rivet guns\n\n"
    imported = read(f"{text}Exportada con la app: v2.0.0\nThank you for reading all of this")
    assert (sizes(imported), imported.warnings) == ([("Clockwork Marshal", 1, 85), ("Wagon", 1, 70)], ())
    assert (
        t.warnings_of(read(f"{MARSHAL}and a big zapper\n\n{TINKERS}"))
        == 'Line 5 was not understood: "and a big zapper".'
    )


@pytest.mark.parametrize(
    ("heading", "warning"),
    [
        ("+ TOTAL ARMY POINTS: 145pts", ""),
        ("Army Points: 1,005", "The units add up to 145 points, but the list says 1,005. A unit may be missing"),
        ("Patrol (105 points)\nStrike Force (2000 points)", "the list says 105. Something may be counted twice"),
    ],
)
def test_the_points_are_checked_against_the_lists_total(read, heading, warning):
    warnings = t.warnings_of(read(f"{heading}\n\n{MARSHAL}{TINKERS}"))
    assert warning in warnings if warning else not warnings


def test_lores_count_towards_the_total(court):
    assert court("Sprites (90)\nRiders (100)", "Bog 210/2000 pts\nManifestation Lore - Mist (20)").warnings == ()
    assert "says 210" in t.warnings_of(court("Sprites (90)\nRiders (100)", "Bog 210/2000 pts"))


def test_a_regiments_price_is_shared_among_its_units(court):
    imported = court("Sprites (90)\n\nRegiments of Renown\nThe Damp (240)\nRiders\nTrolls\n\nFaction Terrain")
    assert (sizes(imported), imported.warnings) == ([("Sprites", 5, 90), ("Riders", 2, 80), ("Trolls", 2, 160)], ())


def test_a_variant_may_be_named_by_its_initials(court):
    imported = court("Moss Queen [SoB] (200)\nMoss Queen (150)")
    assert [t.armament(unit) for unit in imported.units] == [{"Sceptre": 1}, {"Wand": 1}]


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Riders (100)\n• 2x Thorn", {"Thorn": 2}),
        ("Riders (200)\n• Reinforced\n• 1 Thorn\n• 3 Pole", {"Thorn": 1, "Pole": 3}),
        ("Riders (100)\n• Thorn", {"Thorn": 2}),
        ("Trolls (200)\n• 1 Stone\n• 1 Fist and Stump", {"Stone": 1, "Stump": 1, "Fist": 1}),
        ("Trolls (400)\n• Reinforced\n• 2 Fist and Stump", {"Log": 2, "Stump": 2, "Fist": 4}),
        ("Sprites (180)\n• Reinforced\n• 1 Branch", {"Twig": 9, "Branch": 1}),
    ],
)
def test_a_warscrolls_weapons_follow_the_lists_choices(court, text, weapons):
    imported = court(text)
    assert (t.armament(imported.units[0]), imported.warnings) == (weapons, ())


def test_an_unknown_unit_without_points_is_not_taken_for_a_heading(read):
    imported = read(f"{MARSHAL}\nDragon\n• 2x Rivet gun\n\n{TINKERS}")
    assert [unit.name for unit in imported.units] == ["Clockwork Marshal", "Dragon", "Tinkers"]
    assert t.armament(imported.units[0]) == {"Rivet gun": 1}
    assert 'Line 5 was not understood: "Dragon".' in t.warnings_of(read("Wagon\n\nDragon\n\nClockwork Marshal"))
    assert 'not understood: "Tinkres".' in t.warnings_of(read(f"{MARSHAL}\nTinkres"))
