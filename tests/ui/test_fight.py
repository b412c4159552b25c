from dataclasses import replace

from desktop_app.model.army.units import Model, Unit, Weapon
from desktop_app.model.workspace.document import Profile, Turn
from tests.ui.driving import panel, pick, read_table, settle


def duellist(name, points):
    blade = Weapon(type="melee", attacks="1", mortal="4+", damage="1")
    return Unit(name, points, models=(Model(toughness="4", wounds="1"),), weapons=(blade,))


def compare(window, target, *units):
    document = window.context.document
    document.edit(
        "set up", replace(document.workspace, profiles=(Profile("Mine", tuple(map(Turn, units))),), target=target)
    )


def test_a_melee_hits_back(window):
    compare(window, duellist("Ogre", 80), duellist("Knight", 40))
    fight = panel(window, "Fight")
    assert [(row["Side"], row["Wiped out"]) for row in read_table(fight.losses)] == [
        ("Knight", "25.0%"),
        ("Ogre", "50.0%"),
    ]
    assert fight.verdict.text() == "On average the trade favours Knight by 30.0 points."
    assert [read_table(fight.trades)[0][title] for title in ("Charge made", "Needing 7+")] == ["+30.0", "+17.5"]
    pick(fight.first, "Defender first")
    settle(window)
    assert fight.verdict.text() == "On average the trade is even."
    pick(fight.charge.roll, "Charge 7+  (58%)")
    settle(window)
    assert read_table(fight.losses)[0]["Wiped out"] == "29.2%"


def test_a_target_without_weapons_is_explained(window):
    compare(window, replace(duellist("Ogre", 80), weapons=()), duellist("Knight", 40))
    assert "no melee weapon to strike back" in panel(window, "Fight").status.text()
