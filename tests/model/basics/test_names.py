import pytest

from desktop_app.model.basics.names import shortened
from desktop_app.model.basics.text import free_name
from desktop_app.model.basics.wording import fixed, percent, signed

LONG = "Clockwork Tinkers of the Third Foundry with {} and Clockwork Marshal".format


@pytest.mark.parametrize(
    ("names", "room", "expected"),
    [
        (
            [LONG("rivet guns"), LONG("arc lances")],
            32,
            ["Clockwork Tinkers… rivet guns…", "Clockwork Tinkers… arc lances…"],
        ),
        ([LONG("rivet guns"), LONG("arc lances")], 8, ["…rivet…", "…arc…"]),
        (["Tinkers of the Foundry", "Tinkers of the Foundry (2)"], 16, ["Tinkers of the…", "Tinkers of… (2)"]),
        (["Heavy siege wagon", "Slingers"], 13, ["Heavy siege…", "Slingers"]),
        (["Unpronounceable", ""], 6, ["Unpro…", ""]),
    ],
)
def test_names_are_cut_between_words_and_stay_apart(names, room, expected):
    assert shortened(names, lambda text: len(text) <= room) == expected


@pytest.mark.parametrize(("name", "free"), [("Guns", "Guns (3)"), ("Guns (2)", "Guns (3)"), ("Guns (7)", "Guns (7)")])
def test_a_free_name_has_one_number(name, free):
    assert free_name(name, {"Guns", "Guns (2)"}) == free


@pytest.mark.parametrize("error", [-4e-16, 0, 4e-16])
def test_halves_round_up_whatever_the_floating_point_error(error):
    assert (fixed(0.875 + error), fixed(0.125 + error), signed(-0.125 + error)) == ("0.88", "0.13", "-0.13")
    assert percent(0.0625 + error) == "6.3%"
