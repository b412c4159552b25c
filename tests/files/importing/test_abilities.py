"""The abilities of units and of whole armies, from invented catalogues, lists and rosters."""

import json
from dataclasses import replace

import pytest

from desktop_app.files.importing import Catalogues, import_path, import_text
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.model.army.applying.sharing import in_army
from desktop_app.model.army.loadout import build_loadout, outcome_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import MAYBE_BUILT_IN, Carrier, Model, Unit, Weapon
from desktop_app.model.rules.situation import Situation
from tests.files.importing import trees as t

WOUND_UP = "Each time a unit with this ability is wound up, it can move a little further, and it ticks as it goes. " * 2
EDGE = "Add 1 to the Attacks and Damage characteristics of the bearer's melee weapons."
POST = Unit("Post", models=(Model("Post", 1, "5", "7+", wounds="100"),))
ONE_ATTACK = 2 / 3 / 2  # Of a blade, into the post.


def rule(name, text, **more):
    return {"id": name, "name": name, "description": text, **more}


def only_in(detachment):
    return [t.modifier("set", "hidden", True, ("lessThan", 1, "force", detachment))]


def brass_host():
    melee = {"affects": "self.entries.recursive.profiles.Melee Weapons"}
    edge = t.entry(
        "Keen edge",
        profiles=[t.ability("Keen edge", EDGE)],
        modifiers=[t.modifier("increment", "A", 1, scope="model", **melee), *only_in("Night Shift")],
    )
    dome = t.entry("Dome", profiles=[t.ability("Dome", "Models in the bearer's unit have a 4+ invulnerable save.")])
    whet = t.entry(
        "Whetstone",
        profiles=[t.ability("Whetstone", "Add 1 to the Attacks characteristic of the bearer's melee weapons.")],
    )
    shared = {"infoLinks": [t.link("Wound Up", kind="rule"), t.link("Deep Strike", kind="rule")]}
    spanner = t.entry("Spanner", least=1, profiles=[t.blade("Spanner")])
    lamps = t.ability("Lamps", "This unit can see in the dark.") | {"modifiers": only_in("Night Shift")}
    tinkers = t.entry(
        "Tinkers",
        "unit",
        profiles=[t.body("Tinker"), lamps],
        inside=[t.entry("Tinker", "model", 5, 5, inside=[spanner, whet])],
        categoryLinks=t.named("Faction: Brass Host"),
        modifiers=[t.modifier("increment", "A", 1, ("atLeast", 1, "force", "Day Shift"), **melee)],
        **shared,
    )
    marshal = t.entry(
        "Marshal",
        "model",
        profiles=[t.body("Marshal"), t.blade("Baton")],
        inside=[dome, t.entry("Enhancements", None, inside=[edge])],
        categoryLinks=t.named("Character", "Faction: Brass Host"),
        **shared,
    )
    more = "Add 1 to the Attacks characteristic of melee weapons equipped by BRASS HOST models from your army."
    detachments = [
        t.entry("Day Shift", rules=[rule("Overtime", more), rule("Lethal Hits", "A glossary entry.")]),
        t.entry("Night Shift", rules=[rule("Hush", "They tiptoe.")]),
        t.entry("Nuts and Bolts", rules=[rule("Spares", "They rattle.")]),
    ]
    options = [
        t.profile(
            "1. Tight Spring",
            "Windings",
            Roll="4+",
            Effect="Melee weapons equipped by models in this unit have the [LETHAL HITS] ability.",
        )
    ]
    return {
        "host.cat": t.catalogue(
            "Brass Host",
            profileTypes=[{"characteristicTypes": [{"id": "A", "name": "A"}]}],
            sharedRules=[rule("Wound Up", WOUND_UP), rule("Deep Strike", "A core rule.")],
            selectionEntries=[
                tinkers,
                marshal,
                t.entry("Detachment", inside=[t.entry("Shifts", None, inside=detachments)]),
                t.entry("Wound Up reference", profiles=options),
            ],
        )
    }


@pytest.fixture(scope="module", params=[t.as_xml, t.as_json])
def host(request, tmp_path_factory):
    return Catalogues(
        import_path(t.saved(tmp_path_factory.mktemp("host"), t.download(brass_host(), request.param))).datasheets
    )


TINKERS = "Tinkers (60 points)\n• 5x Tinker\n  ◦ 5x Spanner\n"
MARSHAL = "Marshal (80 points)\n• 1x Baton\n"


def listed(host, heading, units=TINKERS, **picks):
    return import_text(f"Brass Host\n{heading}\n\n{units}", host, {"game": "40k-11", **picks})


def attacks(army, switches=()):
    """The first unit's mean damage in melee, in attacks of Damage 1."""
    unit = in_army(army.on_the_table(), army.game, army.abilities, switches)[0]
    scenario = Scenario((Attack(unit, Situation("melee")),), POST, army.game)
    return pytest.approx(outcome_of(build_loadout(scenario).matchup).damage.mean / ONE_ATTACK)


def test_abilities_have_their_kinds_and_bearers(host):
    (unit,) = listed(host, "Night Shift", TINKERS + "  ◦ 2x Whetstone").units
    assert {each.name: (each.kind, bool(each.text), each.carriers) for each in unit.abilities} == {
        "Lamps": ("detachment rule", True, ()),
        "Wound Up": ("army rule", True, ()),
        "Tight Spring": ("army rule", True, ()),
        "Deep Strike": ("datasheet", False, ()),
        "Whetstone": ("wargear", True, (Carrier(0, 2),)),
    }
    assert all(each.automatic and not each.giver for each in unit.abilities)
    assert attacks(listed(host, "Night Shift", TINKERS + "  ◦ 2x Whetstone")) == 17


def test_a_detachment_brings_its_own_rules_only(host):
    army = listed(host, "Day Shift")
    assert [(each.title, each.kind) for each in army.abilities] == [
        ("Brass Host: Wound Up", "army rule"),
        ("Day Shift: Overtime", "detachment rule"),
        ("Brass Host: Tight Spring", "army rule"),
    ]
    assert "Lamps" not in [each.name for unit in (*army.units, host.datasheets[0].unit) for each in unit.abilities]
    assert (attacks(army), army.warnings) == (20, ())


@pytest.mark.parametrize(
    ("heading", "found"),
    [
        ("Nuts and Bolts and Day Shift (3 Detachment Points)", ("Nuts and Bolts", "Day Shift")),
        ("+ DETACHMENT: Day\xa0Shift, Night Shift (Hush)", ("Day Shift", "Night Shift")),
        ("Detachment Used: Dayshift (2DP), Nigth Shift (1DP)", ("Day Shift", "Night Shift")),
        ("Day Shift y Nuts\nand Bolts (3 puntos de destacamento)", ("Day Shift", "Nuts and Bolts")),
        ("Night Shift\nDetachment: Day Shift", ("Day Shift",)),
        ("Xenos - Brass Host - Night Shift", ("Night Shift",)),
    ],
)
def test_detachments_in_each_dialect(host, heading, found):
    army = listed(host, heading)
    assert (army.detachments, army.questions) == (found, ())


@pytest.mark.parametrize("heading", ["", "Detachment: Turno de noche"])
def test_a_missing_or_unknown_detachment_is_asked_about(host, heading):
    army = listed(host, heading, TINKERS * 2)
    (question,) = army.questions
    assert (army.detachments, t.warnings_of(army)) == ((), question.text)
    assert "Night Shift" in question.suggestions
    answered = listed(host, heading, TINKERS * 2, **{question.key: "Night Shift"})
    assert (answered.detachments, answered.warnings) == (("Night Shift",), ())
    assert listed(host, heading, TINKERS * 2, **{question.key: question.suggestions[-1]}).questions == ()


def test_an_enhancement_shows_the_detachment_and_counts_once_and_whole(host):
    army = listed(host, "", MARSHAL + "• Enhancement: Keen edge")
    (edge,) = (each for each in army.units[0].abilities if each.kind == "enhancement")
    assert (army.detachments, army.questions[0].suggestions[0]) == (("Night Shift",), "Night Shift")
    assert (edge.text, edge.built_in, attacks(army)) == (EDGE, ("attacks",), 8)


def test_a_leaders_defence_reaches_its_unit(host):
    army = listed(host, "Night Shift", f"Attached unit 1\n{MARSHAL}• 1x Dome\n{TINKERS}")
    gun = Unit("Gun", weapons=(Weapon("Gun", attacks="1", skill="2+", strength="9", ap="-5", damage="1"),))
    scenario = Scenario((Attack(gun, Situation("shooting")),), army.on_the_table()[0], army.game)
    assert outcome_of(build_loadout(scenario).matchup).damage.mean == pytest.approx(25 / 72)


def roster(detachment, unit):
    tree = t.roster(t.selection("Detachment", inside=[detachment]), unit)
    tree["roster"]["forces"][0]["catalogueName"] = "Brass Host"
    return json.dumps(tree)


@pytest.mark.parametrize("written", [3, 4])
def test_a_rosters_enhancement_counts_once_whether_or_not_its_profile_has_it(host, written):
    edge = t.selection("Keen edge", profiles=[t.ability("Keen edge", EDGE)], group="Enhancements")
    marshal = t.selection("Marshal", "model", 1, [t.body("Marshal"), t.blade("Baton", attacks=written)], [edge])
    text = roster(t.selection("Night Shift"), marshal)
    assert attacks(import_text(text, host)) == 8
    alone = import_text(text)
    assert [(each.kind, each.built_in) for each in alone.units[0].abilities] == [("enhancement", (MAYBE_BUILT_IN,))]
    assert attacks(alone) == written
    assert "lacks the rules of Night Shift" in t.warnings_of(alone)


def test_a_rosters_detachment_is_not_added_to_profiles_that_have_it(host):
    models = t.selection("Tinker", "model", 5, [t.body("Tinker")], [t.carrying(t.blade("Spanner", attacks=4), 5)])
    tinkers = t.selection("Tinkers", "unit", inside=[models], categories=t.named("Faction: Brass Host"))
    army = import_text(roster(t.selection("Day Shift"), tinkers), host)
    assert (army.detachments, attacks(army)) == (("Day Shift",), 20)
    assert {"Wound Up", "Overtime"} <= {each.name for each in army.abilities}


def test_an_army_rule_that_a_roster_only_names_gets_its_text_or_a_warning(host):
    marshal = t.selection("Marshal", "model", 1, [t.body("Marshal"), t.blade("Baton")], rules=[rule("Wound Up", "")])
    text = roster(t.selection("Day Shift"), marshal)
    army = import_text(text, host)
    found = [each.text for each in (*army.abilities, *army.units[0].abilities) if each.name == "Wound Up"]
    assert found == [WOUND_UP.strip()] * 2 and "no text" not in t.warnings_of(army)
    assert "no text for Wound Up" in t.warnings_of(import_text(text))


def test_the_library_keeps_army_rules_and_writes_a_shared_text_once(host, tmp_path):
    store = CatalogueStore(LibraryFolder(tmp_path))
    revision = store.revised("40k-11", host.datasheets)
    store.save(revision)
    again = CatalogueStore(LibraryFolder(tmp_path))
    again.load()
    assert again.loaded["40k-11"] == host.datasheets
    assert revision.content.count(WOUND_UP.strip().encode()) == 1


def test_catalogues_stored_without_army_rules_ask_to_be_imported_again(host):
    old = Catalogues(tuple(replace(each, factions=()) for each in host.datasheets))
    (warning,) = listed(old, "Detachment: Day Shift").warnings
    assert "Import the catalogues again" in warning.text


def test_a_champion_is_one_model_however_it_is_worded(tmp_path):
    text = "Add 1 to the Attacks characteristic of weapons used by champions in this unit."
    wordings = [t.profile("Champion", "Ability (Passive)", Effect=each) for each in (text, f"{text} They strut.")]
    files = t.moss_court()
    (sprite,) = files["library.cat"]["catalogue"]["sharedSelectionEntries"][0]["selectionEntries"]
    sprite["selectionEntries"].append(t.entry("Champion", most=1, profiles=wordings, defaultAmount="1,0"))
    catalogues = Catalogues(import_path(t.saved(tmp_path, t.download(files))).datasheets)
    (unit,) = import_text("Moss Court\nDrops: 1\n\nGeneral's Regiment\nSprites (180)\n• Reinforced", catalogues).units
    (champion,) = unit.abilities
    assert (sum(each.count for each in champion.carriers), sum(model.count for model in unit.models)) == (1, 10)


def test_an_age_of_sigmar_army_gets_what_it_chose(tmp_path):
    def gives(name, ability):
        values = {"Timing": "Any Phase", "Declare": "Pick a unit.", "Effect": "It hums.", "Keywords": "**^^Hum^^**"}
        return t.entry(name, profiles=[t.profile(ability, "Ability (Activated)", **values)])

    files = t.moss_court()
    lores = [
        t.entry(name, inside=[gives(spell, spell)])
        for name, spell in (("Lore of Dew", "Drip"), ("Lore of Mud", "Ooze"))
    ]
    files["court.cat"]["catalogue"]["selectionEntries"] = [
        gives("Battle Traits: Moss Court", "Creep"),
        t.entry("Battle Formation", inside=[gives("Damp Host", "Seep"), gives("Dry Host", "Crumble")]),
        t.entry("Spell Lore", inside=lores),
        gives("Regiment of Renown: Fern Gang", "Unfurl"),
    ]
    catalogues = Catalogues(import_path(t.saved(tmp_path, t.download(files))).datasheets)
    army = import_text(
        "Grand Alliance Order | Moss Court | Damp Host\nDrops: 2\nSpell Lore - Lore of Dew\nPrayer Lore - Psalms\n\n"
        "General's Regiment\nSprites (90)\n\nRegiments of Renown\nFern Gang (90)\n• Sprites",
        catalogues,
    )
    assert {each.title: each.kind for each in army.abilities} == {
        "Moss Court: Creep": "battle trait",
        "Damp Host: Seep": "battle formation",
        "Lore of Dew: Drip": "spell",
        "Fern Gang: Unfurl": "regiment of renown",
    }
    assert army.abilities[0].text == "Timing: Any Phase\nDeclare: Pick a unit.\nEffect: It hums.\nKeywords: Hum"
    assert ["Fern Gang" in unit.keywords for unit in army.units] == [False, True]
    assert 'no lore "Psalms"' in t.warnings_of(army)


def test_a_translated_detachment_is_taken_for_its_english_name(host):
    army = listed(host, "Shifto nighto (3 puntos de destacamento)")
    assert (army.detachments, army.questions[0].suggestions[0]) == (("Night Shift",), "Night Shift")
    assert listed(host, "Shifty Business (3 Detachment Points)").detachments == ()
