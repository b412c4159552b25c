import pytest

from desktop_app.files.importing import GAME_PICK, Catalogues, import_path, import_text
from tests.files.importing import trees as t


def catalogues_of(folder, files):
    return Catalogues(import_path(t.saved(folder, t.download(files))).datasheets)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    twins = [
        t.entry(name, "model", 1, 1, [t.body(name, wounds=wounds), t.blade(f"{name}'s rod")])
        for name, wounds in (("Tick", 3), ("Tock", 4))
    ]
    files = t.tin_legion()
    files["legion.cat"]["catalogue"]["selectionEntries"] = [t.entry("Tick and Tock", "unit", inside=twins)]
    catalogues = catalogues_of(tmp_path_factory.mktemp("legion"), files)
    return lambda text, **picks: import_text(f"Tin Legion\n\n{text}", catalogues, {GAME_PICK: "40k-11", **picks})


@pytest.fixture(scope="module")
def court(tmp_path_factory):
    def arms(name, *others):
        profiles = [t.profile(each, "Melee Weapon", Atk=2, Hit="4+", Wnd="3+", Dmg=1) for each in others or [name]]
        return t.entry(name, most=1, profiles=profiles)

    def unit(name, points, *kinds):
        body = [t.profile(name, "Unit", Health=3, Save="4+")]
        return t.entry(name, "unit", profiles=body, inside=[*kinds, t.entry("Reinforced")], costs=t.costs(points))

    def kind(name, count, *offered):
        choice = t.entry(f"{name}'s arms", None, 1, 1, inside=offered, defaultSelectionEntryId=offered[0]["id"])
        return t.entry(name, "model", count, count, inside=[choice])

    files = t.moss_court()
    files["court.cat"]["catalogue"]["selectionEntries"] = [
        unit("Riders", 100, kind("Rider", 2, arms("Pole"), arms("Thorn"))),
        unit(
            "Trolls",
            200,
            kind("Big troll", 1, arms("Log and Fist", "Log", "Fist"), arms("Stone")),
            kind("Small troll", 1, arms("Root and Fist", "Root", "Fist"), arms("Stump and Fist", "Stump", "Fist")),
        ),
        unit("Moss Queen", 150, kind("Queen", 1, arms("Wand"))),
    ]
    catalogues = catalogues_of(tmp_path_factory.mktemp("court"), files)
    return lambda text, heading="": import_text(f"{heading}\nMoss Court\n\nGeneral's Regiment\n{text}", catalogues)
