"""A chart comes back exactly, and takes none of the user's work unasked."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from desktop_app.files.storage.workspaces import excerpt_text
from desktop_app.model.advice.matrix.setup import MatrixSetup, WinnersSetup
from desktop_app.model.advice.turn.setup import OwnUnit, TurnSetup
from desktop_app.model.dice.lab.setup import DiceLab, MajorityDie, PrimeDice, RollTest, StandIn
from desktop_app.model.workspace.army import ArmySetup
from desktop_app.model.workspace.quick import QuickRolls
from tests.model.workspace.armies import unit
from tests.ui.driving import drop, messages, settle
from tests.ui.test_export import export, rename


def dice(page, **settings):
    return {"dice": DiceLab(page=page, **settings)}


WORK = {
    "real rolls": (
        "Dice",
        dice("Roll test", roll_test=RollTest("real", real_rolls="9 10")),
        dice("", roll_test=RollTest("real", real_rolls="3 4")),
    ),
    "stand-in ranges": ("Dice", dice("Stand-in"), dice("", stand_in=StandIn(2, "3-10 / 11-18"))),
    "prime dice": ("Dice", dice("Prime dice"), dice("", prime=PrimeDice(roll="1, 1, 2"))),
    "majority die": ("Dice", dice("Majority die"), dice("", majority=MajorityDie(counts="1, 2"))),
    "every attacker": ("Matrix", {"matrix": MatrixSetup()}, {"matrix": MatrixSetup(attacker_rules=("+1 to hit",))}),
    "every target": ("Matrix", {"matrix": MatrixSetup()}, {"matrix": MatrixSetup(target_rules=("Stealth",))}),
    "Which wins where": (
        "Matrix",
        {"matrix": MatrixSetup(page="winners")},
        {"matrix": MatrixSetup(winners=WinnersSetup(7))},
    ),
    "target in Compare": ("Compare", {"target": unit("Theirs", 3)}, {"profiles": (), "target": unit("Mine", 7)}),
    "library lacks": (
        "Army",
        {"army": ArmySetup(units=(unit("Theirs", 3),))},
        {"army": ArmySetup(units=(unit("Mine", 7),))},
    ),
    "your turn": (
        "Turn",
        {"turn": TurnSetup(targets=(unit("Theirs", 3),))},
        {"turn": TurnSetup(units=(OwnUnit(unit("Mine", 7, 1)),))},
    ),
    "rolls in Quick": ("Quick", {"quick": QuickRolls("3")}, {"quick": QuickRolls("77")}),
}


@pytest.mark.parametrize("work", WORK)
def test_the_user_is_asked_before_work_is_replaced(window, work):
    view, chart, own = WORK[work]
    document = window.context.document
    document.edit("work", mine := replace(document.workspace, **own))
    drop(window, excerpt_text(view, chart))
    settle(window)
    (asked,) = messages(window)
    assert work in asked and document.workspace == mine

    drop(window, excerpt_text(view, chart))
    settle(window)
    box = next(each for each in window.findChildren(QMessageBox) if each.isVisible())
    box.defaultButton().click()
    assert document.workspace != mine
    document.history.undo()
    assert document.workspace == mine


@pytest.mark.parametrize("work", WORK)
def test_nothing_is_asked_when_there_is_no_work_to_lose(window, work):
    drop(window, excerpt_text(*WORK[work][:2]))
    settle(window)
    assert not messages(window)


@pytest.mark.parametrize("suffix", [".png", ".svg"])
@pytest.mark.parametrize("name", ["Red  guns", " a   b\\  c: d "])
def test_spaces_in_a_name_come_back(window, choose_file, tmp_path, suffix, name):
    rename(window, name)
    mine = window.context.document.workspace
    drop(window, export(window, choose_file, tmp_path / f"chart{suffix}"))
    settle(window)
    assert window.context.document.workspace == mine
