"""Names that lack room."""

import pytest
from PySide6.QtGui import QFontMetricsF

from desktop_app.ui.base.picture import chart_font
from desktop_app.ui.widgets.basics import Choice
from desktop_app.ui.widgets.names import fitted
from tests.ui.driving import choose, panel, settle, type_into

LONG = "Lantern Wardens + Marshal of the Seventh Watch + Bearer of the Flame"


@pytest.mark.parametrize("marks", [" ×2", " ⚠", " ×3 ↓ ⚠"])
def test_a_cut_name_keeps_its_marks(qapp, marks):
    cut, whole = fitted((LONG + marks, "Wagon ×2"), chart_font(), 180)
    assert cut.startswith("Lantern") and cut.endswith(f"…{marks}") and whole == "Wagon ×2"
    assert QFontMetricsF(chart_font()).horizontalAdvance(cut) <= 180


def test_a_list_cuts_only_what_lacks_room(qtbot):
    qtbot.addWidget(choice := Choice([(0, LONG)]))
    choice.adjustSize()
    assert choice.shown_text() == LONG
    choice.resize(150, choice.height())
    assert choice.shown_text().endswith("…")


def test_a_long_name_leaves_its_attacks_phase_in_sight(window):
    weapons = panel(window, "Weapons")
    choose(weapons.turns.then, "A new unit attacks")
    type_into(weapons.stats.fields["name"], LONG)
    settle(window)
    shown = weapons.turns.choice.shown_text()
    assert "…" in shown and shown.endswith(", shooting")
