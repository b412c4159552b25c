import pytest

from desktop_app.files.importing import Catalogues, import_path, import_text
from desktop_app.model.army.loadout import build_loadout
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Ability, Carrier
from desktop_app.model.rules.situation import Situation
from tests.files.importing import trees as t

PISTOL = t.gun("Pop gun", "PISTOL, Anti\u2011FLY 2, Twin Linked", attacks=1)
TINKERING = Ability("Tinkering", "Re-roll everything on a Tuesday.", automatic=True, kind="datasheet")
TINKERS = t.selection(
    "Tinkers",
    "unit",
    profiles=[
        t.ability("Tinkering", "Re-roll **everything** on a Tuesday."),
        t.body("Foreman"),
        t.body("Tinker", wounds=1),
    ],
    categories=t.named("Faction: Tin Legion", "Infantry", "Warlord"),
    costs=t.costs(60),
    inside=[
        t.selection("Foreman", "model", inside=[t.carrying(t.gun("Rivet Gun")), t.carrying(PISTOL)], costs=t.costs(5)),
        t.selection(
            "4 more", inside=[t.selection("Tinker w/ guns", "model", 4, inside=[t.carrying(t.gun("Rivet gun"), 8)])]
        ),
    ],
)


def read(*units, game="40k-11", catalogues=None):
    return import_text(t.as_json(t.roster(*units, game=game)).decode(), catalogues)


def lone(*inside, name="Walker", profiles=None, **more):
    return t.selection(name, "model", profiles=profiles or [t.body(name)], inside=inside, **more)


@pytest.mark.parametrize(
    "write",
    [
        t.as_json,
        t.as_xml,
        lambda tree: t.zipped({"any name.ros": t.as_xml(tree)}),
        lambda tree: b"\xef\xbb\xbf\r\n" + t.as_xml(tree),
        lambda tree: t.as_xml(tree).decode().encode("utf-16"),
        lambda tree: t.as_json(tree).decode().encode("utf-16"),
        lambda tree: b"```json\n" + t.as_json(tree) + b"\n```\n",
    ],
)
def test_every_wrapping_gives_the_same_unit(tmp_path, write):
    imported = import_path(t.saved(tmp_path, write(t.roster(t.selection("Battle Size"), TINKERS)), "misnamed.csv"))
    (unit,) = imported.units
    assert (imported.kind, imported.game, imported.name, imported.faction) == (
        "roster",
        "40k-11",
        "Patrol",
        "Tin Legion",
    )
    assert (unit.points, unit.keywords, imported.warnings) == (65, ("Tin Legion", "Infantry"), ())
    assert [(model.count, model.wounds) for model in unit.models] == [(4, "1"), (1, "2")]
    assert t.armament(unit) == {"Rivet gun": 9, "Pop gun": 1}
    assert unit.weapons[0].carriers == (Carrier(0, 8), Carrier(1, 1))
    assert unit.weapons[1].rules == ("Pistol", "Anti-Fly 2+", "Twin-linked")
    assert unit.abilities == (TINKERING,)


def test_only_a_legal_loadout_attacks():
    (unit,) = read(TINKERS).units
    loadout = build_loadout(Scenario((Attack(unit, Situation("shooting")),), unit))
    assert sum(used.count for used in loadout.attacks[0].used) == 9


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["➤ Lance - low", "➤ Lance- high"], {"Lance/low": 2, "Lance/high": 2}),
        (["Lance – low", "Lance - high"], {"Lance/low": 2, "Lance/high": 2}),
        (["➤ Lance", "➤ Lance - high"], {"Lance/standard": 2, "Lance/high": 2}),
        (["Lance", "➤ Lance - high"], {"Lance/standard": 2, "Lance/high": 2}),
        (["➤ Lanse - low", "➤ Lance - high"], {"Lance/low": 2, "Lance/high": 2}),
        (["➤ Low", "➤ High"], {"Lance/Low": 2, "Lance/High": 2}),
        (["Lance", "Bow"], {"Lance": 2, "Bow": 2}),
    ],
)
def test_modes_are_alternatives_with_the_full_count(names, expected):
    (unit,) = read(lone(t.selection("Lance", number=2, profiles=map(t.gun, names)))).units
    assert t.armament(unit) == expected


def test_a_hunter_mode_names_its_prey():
    modes = [t.blade("➤ Pick - Hunter (Hunter: MONSTER/VEHICLE)"), t.blade("➤ Pick - Standard")]
    (unit,) = read(lone(t.selection("Pick", profiles=modes))).units
    assert [(each.mode, each.only_against) for each in unit.weapons] == [
        ("Hunter", ("Monster", "Vehicle")),
        ("Standard", ()),
    ]


def test_what_is_not_understood_is_kept_and_reported():
    pair = t.selection("2 horns", profiles=[t.gun("Horn", "Blast, Very Loud")])
    imported = read(lone(t.carrying(t.gun("Mystery", attacks="*")), pair))
    mystery, horn = imported.units[0].weapons
    assert (mystery.enabled, mystery.attacks) == (False, "*")
    assert (horn.count, horn.rules, horn.notes) == (2, ("Blast",), ("Very Loud",))
    assert [warning.unit for warning in imported.warnings] == [0, 0, 0]
    assert 'Mystery is switched off, because it has Attacks "*"' in t.warnings_of(imported)


def test_weapons_that_no_model_carries_are_switched_off():
    imported = read(TINKERS | {"profiles": [*TINKERS["profiles"], t.gun("Spare")]})
    assert "Spare" not in t.armament(imported.units[0])
    assert "no model carries them: Spare" in t.warnings_of(imported)


def test_a_negative_number_offsets_its_namesake():
    def tinkers(number):
        return t.selection("Tinker", "model", number, [t.body("Tinker")], [t.carrying(t.gun("Gun"), number)])

    imported = read(t.selection("Tinkers", "unit", inside=[tinkers(-2), tinkers(5)]))
    assert (imported.units[0].models[0].count, t.armament(imported.units[0])) == (3, {"Gun": 3})
    assert "-2 of Tinker" in t.warnings_of(imported)


@pytest.mark.parametrize(
    ("written", "text", "invulnerable", "rules"),
    [
        ("4+", "", "4+", ()),
        ("-", "", "", ()),
        ("5+ (Ranged)", "", "", ("Invulnerable 5+ at range",)),
        ("5+*", "This model has a 5+ invulnerable save against ranged attacks.", "", ("Invulnerable 5+ at range",)),
        ("6+*", "This model has a 4+ invulnerable save against melee attacks.", "6+", ("Invulnerable 4+ in melee",)),
        ("5+*", "", "", ()),
        ("", "4+", "4+", ()),
    ],
)
def test_invulnerable_saves(written, text, invulnerable, rules):
    abilities = [t.ability("Invulnerable Save", text)] if text else []
    imported = read(lone(profiles=[t.body("Walker", InSv=written), *abilities]))
    (unit,) = imported.units
    assert (unit.models[0].invulnerable, unit.rules + unit.models[0].rules) == (invulnerable, rules)
    assert bool(imported.warnings) == (written == "5+*" and not text)


def test_defences_go_to_the_right_models():
    lid = t.selection("Lid", profiles=[t.ability("Lid", "The bearer has a 4+ invulnerable save.")])
    models = [
        t.selection("Guard", "model", 3),
        t.selection("Porter", "model", inside=[lid]),
        t.selection("Pet", "model"),
    ]
    profiles = [t.body("Guard"), t.ability("Invulnerable Save (2+) [Pet]", "This model has a 2+ invulnerable save.")]
    rules = t.named("Feel No Pain 5+", "Feel No Pain 3+*", "Feel No Pain", "Stealth")
    (unit,) = read(t.selection("Escort", "unit", 1, profiles, models, rules=rules), game="40k-10").units
    assert [model.invulnerable for model in unit.models] == ["", "4+", "2+"]
    assert unit.rules == ("Feel No Pain 5+", "Stealth")
    assert [ability.name for ability in unit.abilities] == ["Feel No Pain 3+*"]


def test_a_rule_that_only_explains_a_limited_defence_is_not_applied():
    limited = t.ability("Rustproof", "This model has the Feel No Pain 4+ ability against mortal wounds.")
    (unit,) = read(lone(profiles=[t.body("Walker"), limited], rules=t.named("Feel No Pain 4+"))).units
    assert unit.rules == ("Feel No Pain 4+ against mortal wounds",)


def test_leaders_join_the_very_unit_at_the_end_of_their_chain():
    squads = [TINKERS | {"id": "first"}, TINKERS | {"id": "second"}]
    marshal = lone(name="Marshal", id="marshal", associations=[{"to": "first", "name": "Leading"}])
    page = lone(name="Page", associations=[{"to": "marshal", "name": "Page"}])
    imported = read(*squads, marshal, page)
    assert imported.attachments == ((2, 0), (3, 0))
    assert [unit.leads for unit in imported.units] == ["", "", "Tinkers", "Tinkers"]
    assert [unit.name for unit in imported.on_the_table()] == ["Tinkers + Marshal + Page", "Tinkers"]


def test_leaders_in_a_cycle_stay_alone():
    imported = read(lone(id="a", associations=[{"to": "b"}]), lone(id="b", associations=[{"to": "a"}]))
    assert imported.attachments == ()
    assert "cycle" in t.warnings_of(imported)


def test_one_damaged_unit_does_not_lose_the_rest():
    imported = read(lone(name="Broken") | {"selections": 7}, None, TINKERS)
    assert [unit.name for unit in imported.units] == ["Tinkers"]
    assert '"Broken" was left out' in t.warnings_of(imported)


def test_missing_profiles_come_from_the_catalogues(tmp_path):
    crew = t.selection("Tinker", "model", 5, inside=[t.selection("Rivet gun", number=5)])
    units = [
        t.selection("Tinkers", "unit", inside=[crew], costs=t.costs(60)),
        t.selection("Wagon", "model", inside=[t.carrying(PISTOL)]),
    ]
    bare = read(*units)
    assert bare.needs_catalogues
    assert [(weapon.count, weapon.enabled) for weapon in bare.units[0].weapons] == [(5, False)]
    assert "no profile for Wagon" in t.warnings_of(bare)
    catalogues = Catalogues(import_path(t.saved(tmp_path, t.download(t.tin_legion()))).datasheets)
    tinkers, wagon = read(*units, catalogues=catalogues).units
    assert (t.armament(tinkers), tinkers.points, wagon.models[0].toughness) == ({"Rivet gun": 5}, 60, "9")


def test_age_of_sigmar_regiments_wards_and_lores():
    twig = t.profile("Twig", "Melee Weapon", Atk=2, Hit="4+", Wnd="3+", Rnd=1, Dmg="d3", Ability="Crit\xa0(2 Hits)")
    models = [t.selection("Sprite", "model", number, inside=[t.carrying(twig, number)]) for number in (1, 9)]
    stats = [t.profile("Sprites", "Unit", Health=1, Save="5+")]
    tree = t.roster(t.selection("Lore of Moss", "unit"), game="aos-4")
    sprites = t.selection("Sprites", "unit", 1, stats, models, categories=t.named("INFANTRY", "WARD (6+)"))
    tree["roster"]["forces"][0]["forces"] = [{"name": "Regiment", "selections": [sprites]}]
    (unit,) = import_text(t.as_xml(tree).decode()).units
    (weapon,) = unit.weapons
    assert (unit.keywords, unit.rules, [model.count for model in unit.models]) == (("Infantry",), ("Ward 6+",), [10])
    assert (weapon.count, weapon.wound, weapon.ap, weapon.damage, weapon.rules) == (
        10,
        "3+",
        "1",
        "D3",
        ("Crit (2 Hits)",),
    )


@pytest.mark.parametrize(("against", "rules"), [(" against mortal wounds", ()), ("", ("Feel No Pain 5+",))])
def test_a_rule_that_only_explains_a_limited_aura_is_not_applied(against, rules):
    aura = t.ability("Hum", f"While a unit is near, its models have the Feel No Pain 5+ ability{against}.")
    hummer = t.selection("Hummer", "model", 1, [t.body("Hummer"), aura], rules=t.named("Feel No Pain 5+"))
    (unit,) = read(hummer).units
    assert (unit.rules, unit.models[0].rules, [each.name for each in unit.abilities]) == (rules, (), ["Hum"])


def test_wargear_for_the_bearers_unit_protects_every_model():
    dome = t.selection("Dome", profiles=[t.ability("Dome", "Models in the bearer's unit have a 5+ invulnerable save.")])
    models = [t.selection("Tinker", "model", 4), t.selection("Foreman", "model", inside=[dome])]
    (unit,) = read(t.selection("Tinkers", "unit", profiles=[t.body("Tinker")], inside=models)).units
    assert [model.invulnerable for model in unit.models] == ["5+", "5+"]


def test_text_that_follows_a_stray_element_is_read(tmp_path):
    xml = t.as_xml(t.roster(TINKERS)).replace(b">Re-roll", b">\n <conditions><condition/></conditions>\n Re-roll")
    (unit,) = import_path(t.saved(tmp_path, xml)).units
    assert unit.abilities == (TINKERING,)


def test_the_rule_that_explains_wards_is_no_ability_left_unapplied():
    profiles = [t.profile("Sprite", "Unit", Health=1, Save="5+")]
    explained = [{"name": "Ward Save", "description": "Roll a die."}]
    sprite = t.selection("Sprite", "unit", 1, profiles, categories=t.named("WARD (6+)"), rules=explained)
    (unit,) = read(sprite, game="aos-4").units
    assert (unit.rules, unit.abilities) == (("Ward 6+",), ())


def test_dice_that_the_game_lacks_are_named(tmp_path):
    guns = [t.gun("Mortar", attacks="D7", damage="D4"), t.gun("Cannon", attacks="2D6+3", damage="D3")]
    wagon = t.selection("Wagon", "model", profiles=[t.body("Wagon")], inside=map(t.carrying, guns))
    said = t.warnings_of(import_path(t.saved(tmp_path, t.as_xml(t.roster(wagon)))))
    assert "Mortar rolls D7 and D4" in said and "Cannon" not in said


def test_a_roster_may_give_only_its_systems_name(tmp_path):
    tree = t.roster(t.selection("Wagon", "model", profiles=[t.body("Wagon")]))
    del tree["roster"]["gameSystemId"]
    tree["roster"]["gameSystemName"] = "Warhammer 40,000 10th Edition"
    assert import_path(t.saved(tmp_path, t.as_xml(tree))).game == "40k-10"
