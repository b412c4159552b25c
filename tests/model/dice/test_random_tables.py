import pytest

from desktop_app.model.dice.lab.random_tables import read_entries


def entries(text):
    return [(entry.text, entry.share) for entry in read_entries(text)]


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("1-3 Goblins\n4-5 Wolves\n6 Dragon", (3, 2, 1)),
        ("1–3: Goblins\n4 or 5: Wolves\n6+: Dragon", (3, 2, 1)),
        ("d6\tEncounter\n1 to 3\tGoblins\n4,5\tWolves\n6\tDragon", (3, 2, 1)),
        ("| d6 | Meets |\n|---|---|\n| 1-3 | Goblins |\n| 4-5 | Wolves |\n| 6 | Dragon |", (3, 2, 1)),
        ("1-3. Goblins\n4-5. Wolves\n6. Dragon", (3, 2, 1)),
        ("01-60 - Goblins\n61-95 - Wolves\n96-00 - Dragon", (60, 35, 5)),
        ("2-6 Goblins\n7-11 Wolves\n12 Dragon", (15, 20, 1)),
        ("2d4 Encounter\n2-4 Goblins\n5-7 Wolves\n8 Dragon", (6, 9, 1)),
        ("11-36 Goblins\n41-56 Wolves\n61-66 Dragon", (18, 12, 6)),
    ],
)
def test_a_printed_table_gives_its_ranges_as_shares(text, shares):
    assert entries(text) == list(zip(["Goblins", "Wolves", "Dragon"], map(str, shares), strict=True))


def test_an_entry_may_begin_with_a_number_of_its_own():
    assert entries("1-3 2d4 goblins\n4-6 3 wolves") == [("2d4 goblins", "3"), ("3 wolves", "3")]


@pytest.mark.parametrize("text", ["3 goblins\n2 wolves", "2 goblins\n5 wolves", "1-4 goblins\n1-2 wolves"])
def test_numbers_that_are_no_ranges_stay_in_the_entries(text):
    assert entries(text) == [(line, "1") for line in text.splitlines()]
