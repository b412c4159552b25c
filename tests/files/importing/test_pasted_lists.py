"""A list reads the same after a chat, a forum or e-mail has had its way with it, or else says what is wrong."""

import re
import textwrap

import pytest

from tests.files.importing import trees as t
from tests.files.importing.test_list_lines import MARSHAL, TINKERS, sizes

LIST = """Clockwork Marshal (85 points)
  • 1x Rivet gun
  • 1x Tongs and hammer
  • Enhancement: Lucky cog

Tinkers (130 points)
  • 1x Foreman
    ◦ 1x Rivet gun
  • 9x Tinker
    ◦ 9x Rivet gun
    ◦ 9x Spanner

Wagon (70 points)
  • 2x Rivet gun"""
ONE_LINE_EACH = """Char1: 1x Clockwork Marshal (85 pts): Spare boiler, Tongs and hammer, Rivet gun, Lid
10x Tinkers (130 pts)
• 9x Tinker: 9 with Rivet gun, Spanner
• 1x Foreman: Rivet gun"""


def each_line(form):
    return lambda text: "\n".join(form.format(line) if line else "" for line in text.splitlines())


MANGLED = {
    "quoted twice": each_line("> > {}"),
    "spoilers": each_line("||{}||"),
    "forum tags": lambda text: re.sub(r"(?m)^(\w.*)$", r"[b]\1[/b]", text),
    "line break tags": each_line("{}<br>"),
    "italic names": lambda text: re.sub(r"(?m)^(\w[\w ]*) \(", r"*\1* (", text),
    "a sender between messages": lambda text: text.replace("Wagon", "Player — Today at 9:41 PM\nWagon"),
    "stamped lines": each_line("[01/02/2026, 21:41] Player: {}"),
    "run together": lambda text: re.sub(r"\n +", " ", text),
    "numbered": lambda text: re.sub(r"(?m)^(?=\w)", "1. ", text),
    "a word processor's bullets": lambda text: text.replace("•", "\uf0b7"),
    "lost inner bullets": lambda text: text.replace("◦", "?"),
    "misspelt points": lambda text: text.replace("points", "pionts"),
    "capitals": str.upper,
}


def essence(imported):
    units = [(t.armament(unit), unit.rules) for unit in imported.units]
    return [size[1:] for size in sizes(imported)], units, imported.warnings


def test_the_list_as_written(read):
    counts, units, warnings = essence(read(LIST))
    assert (counts, warnings) == ([(1, 85), (10, 130), (1, 70)], ())
    assert units[1][0] == {"Rivet gun": 10, "Spanner": 9} and "Stealth" in units[0][1]


@pytest.mark.parametrize("how", MANGLED)
def test_a_mangled_list_reads_the_same(read, how):
    assert essence(read(MANGLED[how](LIST))) == essence(read(LIST))


@pytest.mark.parametrize("width", [40, 48, 60, 72])
def test_wrapped_lines_are_joined(read, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in ONE_LINE_EACH.splitlines())
    assert wrapped != ONE_LINE_EACH and essence(read(wrapped)) == essence(read(ONE_LINE_EACH))


def test_an_enhancement_may_follow_the_points(read):
    (unit,) = read("Clockwork Marshal (85 pts) + Lucky cog\n• Rivet gun").units
    assert "Stealth" in unit.rules


def test_a_keyword_that_a_detachment_lends_is_kept(read):
    imported = read("Wagon (70 pts)\n• 2x Rivet gun\n• Steam Host Keyword: Character")
    assert "Character" in imported.units[0].keywords and not imported.warnings


def test_roles_attach_units_without_their_heading(read):
    text = f"{MARSHAL}• Attached as: Leader (Character)\n\n{TINKERS}• Attached as: Bodyguard"
    assert read(text).attachments == ((0, 1),)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{LIST}\n\n{LIST}", "may have been pasted twice"),
        (LIST.partition("  • 9x Tinker")[0], "read as 1 model, though its datasheet starts with 5"),
        (LIST.partition("\n")[2], 'Line 3 was not understood: "1x Rivet gun"'),
    ],
)
def test_a_doubled_or_cut_list_says_so(read, text, warning):
    assert warning in t.warnings_of(read(text))


def test_a_warscroll_tells_of_a_choice_that_it_lacks_and_of_a_guessed_size(court):
    assert 'offers no choice of "Club"' in t.warnings_of(court("Moss Queen (150)\n• 1x Club"))
    assert sizes(court("Riders (200)\n• Reinforcde")) == sizes(guessed := court("Riders (200)")) == [("Riders", 4, 200)]
    assert "doesn't call it reinforced" in t.warnings_of(guessed)
