import io

import openpyxl
import pytest

from desktop_app.files.importing import import_path, import_text
from desktop_app.model.army.units import Model, Weapon
from desktop_app.model.basics.errors import InputError
from tests.files.importing import trees as t

HOSE = Weapon("Épée hose", "", "ranged", 2, "12", "D6+1", "N/A", "5", ap="-1", damage="1", rules=("Torrent", "Blast"))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        'Weapon,Count,Range,A,BS,S,AP,D,Keywords\nÉpée hose,2,"12""",D6+1,N/A,5,-1,1,"Torrent, Blast"\n',
        'Weapon,Count,Range,A,BS,S,AP,D,Keywords\nÉpée hose,2,12",D6+1,,5,-1,1,Torrent, Blast\n',
        "sep=;\r\nMy guns\r\n\r\n;name;QTY;Range (in);Attacks;To hit;Str.;AP;Dmg;Abilities\r\n"
        ";Épée hose;2,0;12;d6 + 1;n/a;5;-1;1;[TORRENT] [BLAST]\r\n;;;\r\n".encode("cp1252"),
        "D\tAP\tS\tBS/WS\tA\tRng\t#\tWeapon name\tRules\n1\t−1\t5\t-\tD6+1\t12\t2x\tÉpée hose\ttorrent;blast".encode(
            "utf-16"
        ),
        "| Weapon | No. | Range | A | BS | S | AP | D | Rules |\n|---|---|\n"
        "| Épée hose | 2 | 12 | D6+1 | N/A | 5 | '-1 | 1 | Torrent, Blast |",
        workbook(
            Guns=[
                ["Guns of the legion"],
                [],
                ["Weapon", "Count", "Range", "A", "BS", "S", "AP", "D", "Keywords"],
                ["Épée hose", 2.0, 12, "D6+1", "N/A", 5, -1, 1, "Torrent\nBlast"],
            ]
        ),
    ],
    ids=["plain", "unquoted", "semicolons", "tabs", "markdown", "xlsx"],
)
def test_a_weapon_however_it_is_saved(tmp_path, data):
    imported = import_path(t.saved(tmp_path, data, "guns.dat"))
    assert (imported.kind, imported.game, imported.name, imported.warnings) == ("spreadsheet", "40k-11", "guns", ())
    assert [unit.weapons for unit in imported.units] == [(HOSE,)]


def test_targets():
    (unit,) = import_text(
        "Name\tModels\tT\tSv\tW\tFNP\tKeywords\tAbilities\tPts\n"
        "Tinkers\t5\t4\t3+/5++\t2\t6+\tInfantry, Tin\tStealth\t1,050"
    ).units
    assert unit.models == (Model("Tinkers", 5, "4", "3+", "5+", "2", rules=("Feel No Pain 6+",)),)
    assert (unit.keywords, unit.rules, unit.points) == (("Infantry", "Tin"), ("Stealth",), 1050)


def test_rows_of_one_unit_join_across_sheets(tmp_path):
    weapons = [
        ["Unit", "Weapon", "Range", "A", "BS", "WS", "S", "AP", "D"],
        ["Tinkers", "Lance - low", 24, 1, 3, None, 4, 0, 1],
        [None, "Lance - high", 24, 1, 3, None, 8, 2, 2],
        [None, "Spanner", "Melee", 3, None, 4, 4, 0, 1],
    ]
    models = [["Unit", "Models", "Toughness", "Save", "Wounds"], ["tinkers", 5, 4, "3+", 1], ["Wagon", 1, 9, 3, 10]]
    imported = import_path(t.saved(tmp_path, workbook(Weapons=weapons, Models=models, Thoughts=[["Hmm"]])))
    tinkers, wagon = imported.units
    assert [(each.mode, each.type, each.skill) for each in tinkers.weapons] == [
        ("low", "ranged", "3+"),
        ("high", "ranged", "3+"),
        ("", "melee", "4+"),
    ]
    assert (tinkers.models[0].count, wagon.models[0].save) == (5, "3+")
    assert '"Thoughts" has no header' in t.warnings_of(imported)


def test_age_of_sigmar_columns():
    imported = import_text(
        "Unit,Models,Health,Save,Ward,Weapon,Rng,Atk,Hit,Wound,Rend,Dmg\nSprites,5,1,5,6,Twig,,2,4,3,-,1"
    )
    (unit,) = imported.units
    assert (imported.game, unit.models[0].rules, unit.models[0].wounds) == ("aos-4", ("Ward 6+",), "1")
    assert [(each.type, each.count, each.wound, each.ap) for each in unit.weapons] == [("melee", 5, "3+", "0")]


def test_a_bad_row_is_reported_and_loses_nothing_else():
    imported = import_text(
        "Weapon,Count,A,BS,S,AP,D,Colour\nGood,1,1,3,4,0,1,red\nOdd,1,X,3,4,0,1,\nMany,lots,1,3,4,0,1,\nSpare,3,,,,,,\nTotal,3,2,,8,,2,"
    )
    assert [unit.weapons[0].enabled for unit in imported.units] == [True, False, False]
    for text in (
        'not read: "Colour"',
        'Row 3: Odd is switched off, because it has Attacks "X"',
        'Row 4: "lots"',
        "Row 5",
    ):
        assert text in t.warnings_of(imported)


def test_a_formula_with_no_value_is_not_taken_for_a_blank(tmp_path):
    data = workbook(Guns=[["Weapon", "A", "BS", "S", "AP", "D"], ["Gun", 1, 3, 4, 0, "=1+1"]])
    assert 'Damage "=1+1"' in t.warnings_of(import_path(t.saved(tmp_path, data)))


def test_a_header_alone_is_refused():
    with pytest.raises(InputError, match="rows under its header"):
        import_text("Weapon,A,BS,S,AP,D\n")


def test_a_size_that_is_written_once_holds_for_all_the_units_weapons():
    rows = "Tinkers,10,Rivet gun,2,3,4\n,,Pop gun,1,3,4\n,2,Lance,1,3,8\nWagon,,Cannon,1,3,9"
    units = import_text(f"Unit,Models,Weapon,A,BS,S\n{rows}").units
    assert [t.armament(unit) for unit in units] == [{"Rivet gun": 10, "Pop gun": 10, "Lance": 2}, {"Cannon": 1}]


def test_players_shorthand():
    imported = import_text("Weapon\tA\tBS\tS\tRules\nHose\tD6\tauto\t5\tDev wounds, sus D3, TL, lethals, RF2")
    (hose,) = imported.units[0].weapons
    rules = ("Devastating Wounds", "Sustained Hits D3", "Twin-linked", "Lethal Hits", "Rapid Fire 2", "Torrent")
    assert (hose.rules, hose.enabled, imported.warnings) == (rules, True, ())


def test_a_column_for_each_ability():
    rows = "Gun,2,3,4,yes,1,4+\nRay,1,3,9,1,,\nBow,1,3,3,FALSE,0,-\nOdd,1,3,3,maybe,x,"
    imported = import_text(f"Weapon,A,BS,S,Lethal Hits?,Melta,Anti-Fly\n{rows}")
    rules = [unit.weapons[0].rules for unit in imported.units]
    assert rules == [("Lethal Hits", "Melta 1", "Anti-Fly 4+"), ("Lethal Hits",), (), ()]
    assert imported.units[3].weapons[0].notes == ("Lethal Hits maybe", "Melta") and len(imported.warnings) == 2


def test_age_of_sigmar_weapons_are_not_silently_taken_as_ranged():
    assert "all were read as ranged" in t.warnings_of(import_text("Weapon,Atk,Hit,Wound,Rend\nTwig,2,3,4,1"))
    assert not import_text("Weapon,Range,Atk,Hit,Wound,Rend\nTwig,,2,3,4,1").warnings


def test_full_width_digits_are_numbers():
    (weapon,) = import_text("Weapon,A,BS,S,AP,D\nGun,２,３＋,４,-1,1\n").units[0].weapons
    assert (weapon.attacks, weapon.skill, weapon.strength, weapon.enabled) == ("2", "3+", "4", True)


def test_a_unit_that_is_written_twice_is_two_units():
    imported = import_text("Unit,Models,T,Sv,W,Points\nTinkers,5,4,3+,2,60\nTinkers,5,4,3+,2,60\nTinkers,1,4,3+,3,")
    assert [([model.count for model in unit.models], unit.points) for unit in imported.units] == [
        ([5], 60),
        ([5, 1], 60),
    ]
    row = "Tinkers,4,3+,2,Gun,2,3+,4\n,,,,Hose,1,3+,4\n"
    assert [len(unit.weapons) for unit in import_text(f"Unit,T,Sv,W,Weapon,A,BS,S\n{row}{row}").units] == [2, 2]
    joined = import_text("Unit,Weapon,A,BS,S\nTinkers,Gun,2,3+,4\nTinkers,Gun,2,3+,4")
    assert "Row 3 repeats Gun, and was joined" in joined.warnings[0].text


def test_tables_side_by_side_are_read_apart():
    imported = import_text("Weapon,A,BS,S,,Unit,T,Sv,W\nGun,2,3+,4,,Wagon,9,3+,10\nHose,1,3+,4,,,,,")
    found = [(unit.name, len(unit.weapons), len(unit.models)) for unit in imported.units]
    assert found == [("Gun", 1, 0), ("Hose", 1, 0), ("Wagon", 0, 1)]
    assert "side by side" in imported.warnings[0].text
    (spaced,) = import_text("Unit,T,Sv,W,,A,BS,S\nWagon,9,3+,10,,2,3+,4").units
    assert (len(spaced.weapons), len(spaced.models)) == (1, 1)


@pytest.mark.parametrize("later", ["Hose,3,4+,5,", 'Hose,3,4+,5,\nPipe,1,4+,5,"new"'])
def test_a_quotation_mark_that_is_not_closed_is_named(later):
    with pytest.raises(InputError, match="Row 2 opens a quotation mark"):
        import_text(f'Weapon,A,BS,S,Notes\nGun,2,3+,4,"old\n{later}')
    assert len(import_text(f'Weapon,A,BS,S,Notes\nGun,2,3+,4,"old,\nworn, bent"\n{later}').units) > 1


def test_a_row_called_average_is_a_unit_unless_it_is_a_sum():
    imported = import_text("Unit,T,Sv,W\nLight,3,5+,1\nAverage,4,3+,2\nHeavy,9,2+,12\nTotal,16,,15")
    assert ([unit.name for unit in imported.units], imported.warnings) == (["Light", "Average", "Heavy"], ())
    assert "Row 3 was taken to sum up" in import_text("Unit,T,Sv,W\nLight,3,5,1\nAverage,4,3,2").warnings[0].text


def test_a_description_may_hold_the_abilities():
    header = "\ufeffname|description|range|type|A|BS_WS|S|AP|D|\n"
    (unit,) = import_text(f"{header}Rivet gun|rapid fire 1, lethal hits|24|Ranged|2|3|4|-1|1|").units
    assert (unit.weapons[0].rules, unit.abilities) == (("Rapid Fire 1", "Lethal Hits"), ())
    prose = import_text(f"{header}Rivet gun|old, heavy, and bent|24|Ranged|2|3|4|-1|1|")
    assert prose.units[0].weapons[0].rules == ()
    assert "its note is not applied" in prose.warnings[0].text
