"""Correcting readings, turning them off, and pasted buffs."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from desktop_app.model.army.leaders import attach_leader
from desktop_app.model.workspace.document import Profile, Turn, Workspace
from desktop_app.ui.abilities.buffs import BuffDialog
from desktop_app.ui.abilities.correcting import EVERYWHERE, HERE, CorrectionDialog
from desktop_app.ui.compare.results import Results
from tests.model.library.armies import MARSHAL, OILED, TINKERS, WAGON, read
from tests.model.library.units import army
from tests.ui.army import using as a
from tests.ui.driving import choose, click, panel, pick, settle, type_into
from tests.ui.library import using as u

KEEN = read("Keen eye", "Each time this model makes an attack, add 1 to the Hit roll.")
PLAIN = 2 * 2 / 3 / 2 / 2  # A Wagon's two shots.


def wagons(*abilities, whole=()):
    units = (replace(WAGON, name=name, abilities=abilities) for name in ("Cart", "Dray"))
    return replace(army(*units), abilities=whole)


def shots(view):
    """Of both wagons, as multiples of their bare profile's."""
    return pytest.approx([a.exact(view, name) / PLAIN for name in ("Cart", "Dray")])


@pytest.mark.parametrize(
    ("collection", "name", "gain"), [(wagons(KEEN), "Keen", 5 / 4), (wagons(whole=(OILED,)), "Well", 7 / 6)]
)
@pytest.mark.parametrize("answer", [HERE, EVERYWHERE])
def test_turning_off_is_asked_lasts_and_is_undone(launch, window, collection, name, gain, answer):
    view = a.show(window, collection)
    a.select(view, "Cart", name)
    click(view.detail.turn)
    assert shots(view) == [gain, gain]
    assert u.reply(window, answer) == ["Cancel", HERE, EVERYWHERE]
    assert shots(view) == [1, gain if answer == HERE else 1] and not a.is_out_of_date(window)
    assert u.shelf(launch()).armies()[0].units == view.editor.setup.units
    window.commands["Undo"].trigger()
    assert shots(view) == [gain, gain]
    assert u.shelf(launch()).library == u.shelf(window).library and not u.shelf(window).remembered.abilities


def correct(window, view, unit, rule, answer):
    a.select(view, unit, "Keen")
    click(view.detail.correct)
    dialog = u.shown(window, CorrectionDialog)
    type_into(dialog.editor.rows[0].what, "nonsense")
    assert not dialog.answers[answer].isEnabled()
    type_into(dialog.editor.rows[0].what, rule)
    click(dialog.answers[answer])
    u.review(window)


def test_a_correction_for_a_text_replaces_those_for_single_units_and_reaches_the_next_import(window):
    view = a.show(window, wagons(KEEN))
    correct(window, view, "Cart", "+1 Attacks", HERE)
    assert shots(view) == [3 / 2, 5 / 4]
    correct(window, view, "Dray", "Re-roll hits", EVERYWHERE)
    assert shots(view) == [4 / 3, 4 / 3] and not a.is_out_of_date(window)
    assert shots(a.show(window, replace(wagons(KEEN), key="army-2", name="Next"))) == [4 / 3, 4 / 3]
    a.select(view, "Cart", "Keen")
    choose(view.detail.more, "Read its text afresh…")
    u.reply(window, EVERYWHERE)
    assert shots(view) == [5 / 4, 5 / 4] and u.shelf(window).remembered.abilities == {"40k-11": ()}


def test_a_pasted_rule_is_read_kept_and_given(launch, window):
    view = a.show(window, wagons())
    a.select(view, "Cart")
    click(view.buff)
    dialog = u.shown(window, BuffDialog)
    dialog.text.setPlainText("Each time a model in this unit makes an attack, add 1 to the Wound roll.")
    settle(window)
    assert "+1 to wound" in dialog.reading.text() and not dialog.to_unit.isEnabled()
    type_into(dialog.name, "<b>Zeal")
    click(dialog.to_unit)
    assert shots(view) == [4 / 3, 1]
    window.commands["Undo"].trigger()
    assert shots(view) == [1, 1] and not u.shelf(window).remembered.buffs
    window.commands["Redo"].trigger()
    click(view.buff)
    dialog = u.shown(window, BuffDialog)
    pick(dialog.kept, "<b>Zeal")
    click(dialog.to_army)
    assert shots(view) == [4 / 3, 4 / 3]
    assert [each.name for each in u.shelf(launch()).remembered.buffs["40k-11"]] == ["<b>Zeal"]
    a.select(view, "Dray", "<b>Zeal")
    choose(view.detail.more, "Take this buff from the army")
    assert shots(view) == [4 / 3, 1]


def compared(window, unit):
    window.context.document.load(Workspace(profiles=(Profile(unit.name, (Turn(unit),)),)))
    abilities = panel(window, "Weapons").abilities
    click(abilities.toggle)
    settle(window)
    return abilities


def mean(window):
    settle(window)
    return window.context.service(Results).selected.outcome.damage.mean


def test_in_compare_an_ability_carries_its_conditions(window):
    text = "Each time this unit makes an attack that targets a Vehicle, "
    text += "if it remained stationary, add 1 to the Wound roll."
    (card,) = compared(window, replace(WAGON, abilities=(read("Hunters", text),))).cards
    assert card.account.verdict == "waiting" and "against Vehicle, if stationary" in card.lines.text()
    assert mean(window) == pytest.approx(PLAIN)


def test_in_compare_a_leaders_own_ability_stays_listed_for_it_alone_and_can_be_turned_off(window):
    (card,) = compared(window, attach_leader(TINKERS, replace(MARSHAL, abilities=(KEEN,)))).cards
    lance, others = 2 * 5 / 6 / 2, 10 * 2 / 3 / 2 / 2
    assert (card.name.text(), card.whose.text(), card.worth.text()) == ("Keen eye", "From Marshal", f"{lance / 6:+.1f}")
    assert mean(window) == pytest.approx(others + lance * 5 / 6, rel=1e-3)
    click(card.read)
    assert card.text.text() == KEEN.text
    choose(card.more, "Turn off…")
    u.reply(window, HERE)
    assert mean(window) == pytest.approx(others + lance * 2 / 3, rel=1e-3)
    assert u.shown(window, QMessageBox) is None and not u.shelf(window).remembered.abilities
