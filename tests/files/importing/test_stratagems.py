import csv
import io
import json

import pytest

from desktop_app import cli
from desktop_app.files.importing import import_path, import_text
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.files.storage.library.stratagems import StratagemStore
from desktop_app.model.army.stratagems import Stratagem, stratagems_for
from desktop_app.model.basics.errors import InputError
from tests.files.importing import trees as t
from tests.files.importing.test_abilities import TINKERS, brass_host

EFFECT = "Until the end of the phase, each time a model in your unit makes an attack, add 1 to the Hit roll."
HEADER = "\ufefffaction_id|name|id|type|cp_cost|detachment|detachment_id|description|\r\n"
FILE = HEADER + (
    '|DUCK|1|Core - Ploy|1|||<b>WHEN:</b> Your <a href="/wh40k11ed/rules">turn</a>.<br><br>'
    "Nuts &amp; bolts:<ul><li>one</li></ul>|\r\n"
    "|BREACH|2|Boarding Actions - Ploy|1|||Knock.|\r\n"
    f"BH|THE FOREMAN'S EYE OF RE-TOOLING|3|Day Shift - Ploy|2|Day Shift|10|<b>EFFECT:</b> {EFFECT}|\r\n"
    "BH|HUSH|4|Night Shift - Ploy|1|Night Shift|11|Be\r\nquiet.|\r\n"
    "BH|CRAWL|5|Duct Crew - Ploy|1|Duct Crew|12|Crawl.|\r\n"
)


def test_a_zip_is_read_without_other_game_modes(tmp_path):
    modes = "id|faction_id|name|type|\n10|BH|Day Shift||\n12|BH|Duct Crew|Boarding Actions|\n"
    imported = import_path(t.saved(tmp_path, t.zipped({"Stratagems.csv": FILE, "Detachments.csv": modes})))
    assert (imported.kind, imported.game, imported.warnings) == ("stratagems", "40k-11", ())
    assert imported.name.endswith("powered by Wahapedia")
    assert imported.stratagems == (
        Stratagem("DUCK", "WHEN: Your turn.\nNuts & bolts:\n- one", 1),
        Stratagem("THE FOREMAN'S EYE OF RE-TOOLING", f"EFFECT: {EFFECT}", 2, "Day Shift"),
        Stratagem("HUSH", "Be\nquiet.", 1, "Night Shift"),
    )


def test_the_game_is_picked_or_else_shown_by_the_links():
    assert import_text(FILE.replace("40k11", "40k10")).game == "40k-10"
    assert import_text(FILE, picks={"game": "40k-10"}).game == "40k-10"
    assert "doesn't show its edition" in t.warnings_of(import_text(FILE.replace("wh40k11ed", "")))
    with pytest.raises(InputError, match="edition 9"):
        import_text(FILE.replace("40k11", "40k9"))


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_file_that_a_spreadsheet_saved_again_reads_the_same(delimiter):
    saved = io.StringIO()
    rows = (line.split("|") for line in FILE.lstrip("\ufeff").replace("Be\r\n", "Be<br>").splitlines())
    csv.writer(saved, delimiter=delimiter).writerows([["My stratagems"], *rows])
    assert import_text(saved.getvalue()).stratagems == import_text(FILE).stratagems


def test_a_line_of_spaces_changes_nothing():
    assert import_text(FILE.replace("|DUCK", "   \r\n|DUCK")).stratagems == import_text(FILE).stratagems


def test_a_cost_that_is_no_number_is_told():
    assert "Left out 1 line that had no name or cost" in t.warnings_of(import_text(FILE.replace("|2|Day", "|NaN|Day")))


def test_damage_is_told_and_loses_no_other_line():
    imported = import_text(FILE.replace("|Knock.|", "") + "BH|CUT|6")
    assert (len(imported.stratagems), "Left out 2 lines" in t.warnings_of(imported)) == (4, True)
    with pytest.raises(InputError, match="no stratagems"):
        import_text(HEADER)


def test_an_army_has_the_core_ones_and_those_of_its_detachments():
    found = stratagems_for(import_text(FILE).stratagems, ["Day\xa0shift"])
    assert [(each.name, each.cost, each.giver, each.kind, each.automatic) for each in found] == [
        ("The Foreman's Eye of Re-tooling", 2, "Day\xa0shift", "stratagem", True),
        ("Duck", 1, "Core", "stratagem", True),
    ]


def test_the_library_keeps_them_by_game(tmp_path):
    stratagems = import_text(FILE).stratagems
    StratagemStore(LibraryFolder(tmp_path)).save("40k-11", stratagems)
    store = StratagemStore(LibraryFolder(tmp_path))
    assert (store.of("40k-11"), store.of("40k-10")) == (stratagems, ())
    store.delete("40k-11")
    assert (store.of("40k-11"), list(tmp_path.iterdir())) == ((), [])


def test_matrix_takes_them_as_a_library(tmp_path, capsys):
    army = str(t.saved(tmp_path, f"Brass Host\nDay Shift (2 Detachment Points)\n\n{TINKERS}", "list.txt"))
    post = str(t.saved(tmp_path, '{"name": "Post", "models": [{"toughness": 5, "wounds": 100}]}', "post.json"))
    libraries = [t.saved(tmp_path, t.download(brass_host()), "host.zip"), t.saved(tmp_path, FILE, "Stratagems.csv")]
    command = ["matrix", army, post, "--phase", "melee", "--json", *(f"--library={path}" for path in libraries)]
    for switch, hits in (([], 4 / 6), (["--switch", "The Foreman's Eye of Re-tooling"], 5 / 6)):
        assert cli.main(command + switch) == 0
        assert json.loads(capsys.readouterr().out)["mean_damage"] == [[pytest.approx(20 * hits / 2)]]
