"""Profiles and modifiers that catalogues write in unusual ways."""

from desktop_app.files.importing import GAME_PICK, Catalogues, import_path, import_text
from tests.files.importing import trees as t


def listed(folder, entry, text, **more):
    files = t.tin_legion() | {"odd.cat": t.catalogue("Oddments", selectionEntries=[entry], **more)}
    catalogues = Catalogues(import_path(t.saved(folder, t.download(files))).datasheets)
    return import_text(text, catalogues, {GAME_PICK: "40k-11"})


def test_a_mode_is_known_by_a_garbled_arrow(tmp_path):
    profiles = [t.body("Idol"), t.gun("âž¤ Ray - low"), t.gun("âž¤ Ray - high")]
    (unit,) = listed(tmp_path, t.entry("Idol", "model", profiles=profiles), "Idol (9 pts)\n• Ray").units
    assert t.armament(unit) == {"Ray/low": 1, "Ray/high": 1}


def test_a_list_may_name_the_parts_of_what_the_catalogue_offers_together(tmp_path):
    boost = t.modifier("increment", "W", 1, scope="model", affects="self.entries.profiles.Unit")
    pair = t.entry("Pike & Lid", profiles=[t.blade("Pike"), t.ability("Lid", "It is thick.")], modifiers=[boost])
    marvels = t.entry("Marvels", profiles=[t.ability("Glare", "It glares."), t.ability("Hum (Aura)", "It hums.")])
    idol = t.entry("Idol", "model", profiles=[t.body("Idol")], inside=[pair, marvels])
    imported = listed(tmp_path, idol, "Idol (9 pts)\n• 1x Lid\n  1x Pike\n  1x Hum")
    (unit,) = imported.units
    assert (t.armament(unit), unit.models[0].wounds, imported.warnings) == ({"Pike": 1}, "3", ())
    assert [each.name for each in unit.abilities] == ["Lid", "Hum (Aura)"]


def test_an_enhancement_may_be_a_weapon(tmp_path):
    offered = t.entry("Enhancements", None, inside=[t.entry("Old gun", profiles=[t.gun("Old gun")])])
    idol = t.entry("Idol", "model", profiles=[t.body("Idol"), t.blade("Fist")], inside=[offered])
    (unit,) = listed(tmp_path, idol, "Idol (9 pts)\n• Fist\n• Enhancement: Old gun").units
    assert t.armament(unit) == {"Fist": 1, "Old gun": 1}


def test_a_blank_save_is_pointed_out(tmp_path):
    imported = listed(
        tmp_path, t.entry("Idol", "model", profiles=[t.body("Idol", save=""), t.gun("Ray")]), "Idol (9 pts)"
    )
    assert t.warnings_of(imported) == "Idol: The Save of Idol is blank, so it has none until you fill one in."


def test_this_model_is_each_model_of_a_squad_but_not_of_a_retinue(tmp_path):
    profiles = [t.body("Monk"), t.ability("Calm", "This model has the Feel No Pain 5+ ability.")]
    monks = t.entry("Monks", "unit", profiles=profiles, inside=[t.entry("Monk", "model", 3, 3)])
    assert listed(tmp_path, monks, "Monks (9 pts)\n• 3x Monk").units[0].rules == ("Feel No Pain 5+",)
    monks["categoryLinks"] = t.named("Character")
    assert listed(tmp_path, monks, "Monks (9 pts)\n• 3x Monk").units[0].rules == ()


def test_a_modifier_may_make_an_exception_of_weapons_with_a_rule(tmp_path):
    def change(kind, value, picked=""):
        return t.modifier(kind, "A", value, scope="model", affects=f"self.entries.{picked}profiles.Melee Weapons")

    modifiers = [change("append", "+0", "dice."), change("increment", 1), change("decrement", 1, "extra.")]
    text = "Add 1 to the Attacks characteristic of the bearer's melee weapons."
    whetstone = t.entry("Whetstone", profiles=[t.ability("Whetstone", text)], modifiers=modifiers)
    profiles = [t.body("Idol"), t.blade("Fist"), t.blade("Tail", "Extra Attacks")]
    idol = t.entry("Idol", "model", profiles=profiles, inside=[t.entry("Enhancements", None, inside=[whetstone])])
    categories = [{"id": "extra", "name": "Extra Attacks Weapon"}]
    text = "Idol (9 pts)\n• Fist\n• Tail\n• Enhancement: Whetstone"
    (unit,) = listed(tmp_path, idol, text, categoryEntries=categories).units
    assert [(each.name, each.attacks) for each in unit.weapons] == [("Fist", "4"), ("Tail", "3")]
    assert unit.abilities[0].built_in == ("attacks",)
