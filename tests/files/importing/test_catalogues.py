import pytest

from desktop_app.files.importing import Size, import_path
from desktop_app.model.army.edits import price_at, resize_unit, set_weapon_count
from desktop_app.model.army.swapping import objections, offers_of, with_swap
from desktop_app.model.army.units import Carrier
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import Cancelled, watched
from tests.files.importing import trees as t


def read(folder, files, write=t.as_xml):
    return import_path(t.saved(folder, t.download(files, write)))


def by_label(imported):
    return {datasheet.label: datasheet for datasheet in imported.datasheets}


@pytest.fixture(params=[t.as_xml, t.as_json])
def legion(request, tmp_path):
    return read(tmp_path, t.tin_legion(), request.param)


def test_units_are_grouped_by_faction(legion):
    assert (legion.kind, legion.game, legion.warnings) == ("catalogues", "40k-11", ())
    assert list(by_label(legion)) == [
        "Wagon (Rust Raiders)",
        "Tinkers (Tin Legion)",
        "Clockwork Marshal (Tin Legion)",
        "Wagon (Tin Legion)",
    ]
    assert legion.units == tuple(datasheet.unit for datasheet in legion.datasheets)


def test_a_unit_starts_at_its_smallest_with_its_other_weapons_off(legion):
    sheet = by_label(legion)["Tinkers (Tin Legion)"]
    assert [(model.name, model.count, model.wounds) for model in sheet.unit.models] == [
        ("Tinker", 4, "1"),
        ("Foreman", 1, "2"),
    ]
    on = [(each.name, each.count, each.attacks) for each in sheet.unit.weapons if each.enabled]
    assert on == [("Rivet gun", 5, "2"), ("Spanner", 4, "3"), ("Spanner", 1, "5")]
    off = {(each.name, each.mode): each.carriers for each in sheet.unit.weapons if not each.enabled}
    lances = (Carrier(0, 2),)
    assert off == {("Arc lance", "low"): lances, ("Arc lance", "high"): lances, ("Kite gun", ""): (Carrier(0, 4),)}
    assert (sheet.unit.points, sheet.sizes) == (60, (Size(5, 60), Size(10, 130, least=6)))


def test_only_unconditional_modifiers_apply(legion):
    marshal, tinkers = (by_label(legion)[f"{name} (Tin Legion)"].unit for name in ("Clockwork Marshal", "Tinkers"))
    assert (marshal.models[0].wounds, marshal.rules, marshal.abilities) == ("5", ("Feel No Pain 5+",), ())
    assert t.armament(marshal) == {"Rivet gun": 1, "Tongs and hammer": 1}
    assert tinkers.rules == ()


def test_wargear_changes_its_bearers_weapons(tmp_path):
    guns = {"scope": "parent", "affects": "self.entries.recursive.profiles.Ranged Weapons"}
    changes = [t.modifier("increment", "A", 1, **guns), t.modifier("append", "Keywords", "Ignores Cover", **guns)]
    parts = [
        t.entry("Sight", least=1, modifiers=changes),
        t.entry("Hose", least=1, profiles=[t.gun("Hose", attacks="D6")]),
    ]
    files = t.tin_legion()
    pump = t.entry("Pump", "model", profiles=[t.body("Pump")], inside=parts)
    files["pumps.cat"] = t.catalogue("Pumps", selectionEntries=[pump])
    (hose,) = by_label(read(tmp_path, files))["Pump (Pumps)"].unit.weapons
    assert (hose.attacks, hose.rules) == ("D6+1", ("Ignores Cover",))


def test_a_shared_rule_is_shown_only_to_its_own_faction(tmp_path):
    only_ours = t.modifier("set", "hidden", True, ("notInstanceOf", 1, "primary-catalogue", "Ours"))
    rule = {"id": "Oath", "name": "Oath", "description": "We swear.", "modifiers": [only_ours]}

    def faction(name):
        unit = t.entry(f"{name} walker", "model", profiles=[t.body("Walker")], infoLinks=[t.link("Oath", kind="rule")])
        return t.catalogue(name, selectionEntries=[unit], sharedRules=[rule])

    imported = read(tmp_path, {"ours.cat": faction("Ours"), "theirs.cat": faction("Theirs")})
    assert [[ability.text for ability in unit.abilities] for unit in imported.units] == [["We swear."], []]


def test_age_of_sigmar_points_and_kinds_of_model(tmp_path):
    imported = read(tmp_path, t.moss_court())
    sprites, queen = imported.datasheets
    assert (t.armament(sprites.unit), sprites.sizes) == ({"Twig": 4, "Branch": 1}, (Size(5, 90), Size(10, 180)))
    assert [weapon.rules for weapon in sprites.unit.weapons] == [("Crit (Mortal)",), ("Anti-Hero (+1 Rend)",)]
    assert (sprites.unit.rules, queen.unit.points, queen.faction) == (("Ward 6+",), 200, "Moss Court")


def test_a_folder_reads_as_its_zip_does(tmp_path):
    folder = tmp_path / "download" / "game-main"
    folder.mkdir(parents=True)
    for name, tree in t.tin_legion().items():
        t.saved(folder, t.zipped({name: t.as_xml(tree)}), f"{name}z")
    t.saved(folder, '{"name": "tooling"}', "package.json")
    imported = import_path(folder.parent)
    assert (by_label(imported), imported.warnings) == (by_label(read(tmp_path, t.tin_legion())), ())


def test_a_damaged_file_is_named_with_what_it_costs(tmp_path):
    files = {name: t.as_xml(tree) for name, tree in t.tin_legion().items()}
    files["library.cat"] = files["library.cat"][:500]
    imported = import_path(t.saved(tmp_path, t.zipped(files)))
    assert len(imported.units) == 3
    for text in (
        "library.cat was left out: The XML is damaged or cut short",
        '"Tinkers"',
        'Wagon: It lacks "Rivet gun"',
    ):
        assert text in t.warnings_of(imported)


def test_a_cycle_of_links_is_cut_and_named(tmp_path):
    shared = [
        t.entry("Snake", "model", profiles=[t.body("Snake")], inside=[t.link("Tail", 1)]),
        t.entry("Tail", profiles=[t.blade("Tail")], inside=[t.link("Snake", 1), t.link("Tail", 1)]),
    ]
    imports = [{"targetId": "Loops", "importRootEntries": True}]
    tree = t.catalogue("Loops", sharedSelectionEntries=shared, entryLinks=[t.link("Snake")], catalogueLinks=imports)
    imported = read(tmp_path, {"loops.cat": tree})
    assert t.armament(imported.units[0]) == {"Tail": 1}
    assert 'A cycle of links leads back to "Snake"' in t.warnings_of(imported)


def test_nothing_but_a_cycle_is_refused(tmp_path):
    shared = [t.entry("Snake", "unit", inside=[t.link("Snake", 1)])]
    with pytest.raises(InputError, match="cycle of links"):
        read(tmp_path, {"loops.cat": t.catalogue("Loops", sharedSelectionEntries=shared, entryLinks=[t.link("Snake")])})


def test_links_that_multiply_lose_only_their_unit(tmp_path):
    levels = [t.entry(f"level {depth}", inside=[t.link(f"level {depth + 1}", 1)] * 10) for depth in range(12)]
    hydra = t.entry("Hydra", "unit", inside=[t.link("level 0", 1)])
    files = t.tin_legion() | {"hydra.cat": t.catalogue("Hydras", sharedSelectionEntries=[hydra, *levels])}
    imported = read(tmp_path, files)
    assert len(imported.units) == 4
    assert '"Hydra" was left out. Its links multiply' in t.warnings_of(imported)


def test_progress_rises_and_can_be_cancelled(tmp_path):
    shares = []
    with watched(shares.append):
        read(tmp_path, t.tin_legion())
    assert len(shares) > 4
    assert shares == sorted(shares)

    def cancel(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled), watched(cancel):
        read(tmp_path, t.tin_legion())


def squad(tmp_path, *inside, dearer_from):
    pricing = [t.modifier("set", "pts", 100, ("atLeast", dearer_from, "Squad", "model"))]
    unit = t.entry("Squad", "unit", profiles=[t.body("Tinker")], inside=inside, costs=t.costs(50), modifiers=pricing)
    files = t.tin_legion() | {"squads.cat": t.catalogue("Squads", selectionEntries=[unit])}
    return by_label(read(tmp_path, files))["Squad (Squads)"]


def tinkers(least, most):
    return t.entry("Tinker", "model", least, most, inside=[t.link("Rivet gun", 1, 1)], id=f"{least} to {most}")


@pytest.mark.parametrize(("dearer_from", "size"), [(4, 3), (2, 1), (6, 1)])
def test_a_unit_starts_with_the_half_squad_that_its_price_buys(tmp_path, dearer_from, size):
    sheet = squad(tmp_path, tinkers(1, 6), dearer_from=dearer_from)
    assert (sheet.unit.models[0].count, t.armament(sheet.unit)) == (size, {"Rivet gun": size})
    assert (sheet.unit.points, sheet.sizes[0].models, sheet.sizes[-1].models) == (50, size, 6)
    prices = [price_at(sheet.unit, models) for models in range(size, 8)]
    assert prices == [50] * (dearer_from - size) + [100] * (7 - dearer_from) + [None]


def test_a_units_upgrade_changes_all_the_models_of_its_parent(tmp_path):
    change = t.modifier("increment", "W", 1, scope="parent", affects="self.entries.recursive.profiles.Unit")
    sheet = squad(tmp_path, tinkers(5, 5), t.entry("Boilers", least=1, modifiers=[change]), dearer_from=9)
    assert [(model.count, model.wounds) for model in sheet.unit.models] == [(5, "3")]


@pytest.mark.parametrize("growth", ["condition", "repeat"])
def test_how_many_may_swap_grows_with_the_unit(tmp_path, growth):
    more = t.modifier("set", "Specials max", 2, ("atLeast", 10, "Squad", "model"))
    if growth == "repeat":
        every_five = {"value": 5, "repeats": 1, "scope": "Squad", "childId": "model", "field": "selections"}
        more = t.modifier("increment", "Specials max", 1, repeats=[every_five])
    kinds = [
        t.entry(f"Tinker w/ {name}", "model", inside=[t.entry(name, least=1, profiles=[t.gun(name)])])
        for name in ("Hose", "Sling")
    ]
    specials = t.entry("Specials", None, most=int(growth == "condition"), inside=kinds, modifiers=[more])
    unit = squad(tmp_path, t.entry("All", None, 5, 10, inside=[tinkers(3, 10), specials]), dearer_from=6).unit
    hose, sling = offers_of(unit)
    assert t.armament(with_swap(with_swap(unit, hose, 1), sling, 1)) == {"Rivet gun": 4, "Sling": 1}
    large = with_swap(with_swap(resize_unit(unit, 10), hose, 1), sling, 1)
    assert (t.armament(large), objections(large)) == ({"Rivet gun": 8, "Hose": 1, "Sling": 1}, [])
    assert objections(with_swap(unit, hose, 2)) == ["The catalogue allows 1 × Hose at this size."]
    both = set_weapon_count(with_swap(unit, hose, 1), 0, 5)
    assert objections(both) == ["Hose replaces Rivet gun, so there are too many of the two."]


def test_of_a_choice_of_whole_squads_the_smallest_is_taken(tmp_path):
    squads = [t.entry(f"Squad of {size}", inside=[tinkers(size, size)]) for size in (8, 4)]
    sheet = squad(tmp_path, t.entry("Size", None, 1, 1, inside=squads), dearer_from=8)
    assert (t.armament(sheet.unit), sheet.sizes) == ({"Rivet gun": 4}, (Size(4, 50), Size(8, 100)))


def test_a_unit_that_only_wraps_others_has_their_models(tmp_path):
    pets = t.entry("Pets", "unit", 1, 1, inside=[t.entry("Pet", "model", 0, 3)])
    sheet = squad(tmp_path, t.entry("Crew", "unit", 1, 1, inside=[tinkers(3, 6)]), pets, dearer_from=4)
    assert [(model.name, model.count) for model in sheet.unit.models] == [("Tinker", 3)]
    assert t.armament(sheet.unit) == {"Rivet gun": 3}
