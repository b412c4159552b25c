from dataclasses import replace

import pytest

from desktop_app.files.storage.workspaces import read_workspace, write_workspace
from desktop_app.model.abilities.effects import Effect, Reading
from desktop_app.model.army.units import Ability, Model, Unit, Weapon
from desktop_app.model.library.collection import Collection, Member
from desktop_app.ui.export.dialog import usual_sheet
from desktop_app.ui.export.images import as_svg
from desktop_app.ui.library.shelf import Shelf
from tests.ui.driving import choose, click, panel, pick, settle, type_into


def armed(name, kind, count, damage):
    weapon = Weapon("Arm", type=kind, count=count, attacks="1", skill="4+", wound="2+", damage=str(damage))
    return Unit(name, 50, models=(Model(count=count, toughness="4", wounds="1"),), weapons=(weapon,))


AIM = Ability(
    "Take aim",
    reading=Reading("read", (Effect("Re-roll hits", to="friends", switch="Take aim"),)),
    kind="stratagem",
    cost=1,
)
MINE = (
    armed("Cannon", "ranged", 1, 3),
    armed("<b>Slingers", "ranged", 3, 1),
    armed("Rams", "melee", 2, 2),
    armed("Hounds", "melee", 3, 1),
)
THEIRS = (
    Unit("Walker", 100, models=(Model(toughness="4", wounds="3"),)),
    Unit("Scouts", 30, models=(Model(count=2, toughness="4", wounds="1"),)),
)


@pytest.fixture
def view(window):
    window.context.service(Shelf).put(
        "import",
        Collection("army-a", "army", "40k-11", "Foundry", tuple(map(Member, MINE)), abilities=(AIM,)),
        Collection("army-b", "army", "40k-11", "Raiders", tuple(map(Member, THEIRS))),
    )
    window.show_view("Turn")
    settle(window)
    assert "Choose your army" in window.view.message.text()
    pick(panel(window, "My units").army, "Foundry")
    pick(panel(window, "Enemy units").army, "Raiders")
    settle(window)
    return window.view


def only(window, *positions):
    panel(window, "My units").list.ticked.emit([at for at in range(len(MINE)) if at not in positions], False)
    settle(window)


def enter(window, key):
    click(key)
    settle(window)


def select(window, position):
    units = panel(window, "My units").list
    units.setCurrentItem(units.topLevelItem(position))
    return panel(window, "Reach")


def test_one_shot_is_worth_its_chance_and_a_stratagem_adds_to_it(window, view):
    only(window, 0)
    assert (view.card.advice.text(), view.card.worth.text()) == ("Cannon → Walker", "41.7")
    type_into(view.command_points, "1")
    settle(window)
    assert (view.card.advice.text(), view.card.worth.text()) == ("Cannon → Walker, with Take aim (1\xa0CP)", "62.5")
    panel(window, "Stratagems").list.ticked.emit([0], False)
    settle(window)
    assert view.card.worth.text() == "41.7"


def test_the_plan_goes_on_as_it_said_and_undo_steps_back(window, view):
    type_into(view.command_points, "1")
    settle(window)
    first, before = view.planning.plan, view.card.advice.text()
    for branch in first.branches:
        enter(window, view.card.destroyed_button if branch.destroys else view.card.results[branch.least])
        banked = first.question.targets[first.move.shot.target].points * branch.destroys
        if branch.least == branch.most:
            assert view.planning.plan.best + banked == pytest.approx(branch.value)
        assert view.story.text().startswith(before.split(",")[0])
        window.context.document.history.undo()
        assert (view.card.advice.text(), view.planning.plan, view.story.text()) == (before, first, "")


def test_a_stratagem_is_spent_once(window, view):
    only(window, 0, 1)
    type_into(view.command_points, "2")
    settle(window)
    choose(view.card.other, "Cannon shoots", "With Take aim (1 CP)", "Scouts")
    enter(window, view.card.results[1])
    question = view.planning.plan.question
    assert (question.command_points, question.stratagems, question.targets[1].wounds_lost) == (1, (), 1)
    assert view.story.text() == "Cannon → Scouts, with Take aim: 1 wound"


def test_reach_and_the_charge_roll(window, view):
    only(window, 2)
    reach = select(window, 2)
    type_into(reach.charge.gap, "8.5")
    reach.targets.ticked.emit([0], False)
    settle(window)
    assert view.card.advice.text() == "Rams → Scouts (charge, 9+)"
    assert view.planning.plan.best == pytest.approx(30 * 10 / 36 * (5 / 12) ** 2)


def test_declared_melee_attacks_keep_their_targets(window, view):
    only(window, 2, 3)
    first, second = view.planning.plan.move.charges
    enter(window, view.card.results[0])
    assert view.planning.plan.question.attackers[0].reaches == (second.target,)
    assert first.attacker == 0
    assert view.card.advice.text().startswith("Hounds")
    enter(window, view.card.destroyed_button)
    assert view.message.text() == f"The turn is over: 1 unit destroyed, worth {THEIRS[second.target].points} points."


def test_holding_fire_and_the_next_turn(window, view):
    only(window, 0, 1)
    choose(view.card.other, "<b>Slingers shoots", "Walker")
    enter(window, view.card.results[2])
    enter(window, view.card.hold)
    assert view.story.text().endswith("Cannon held fire")
    enter(window, view.next_turn)
    assert [fate.wounds_left for fate in view.planning.plan.fates] == [1, 2]
    assert len(view.planning.plan.question.attackers) == 2


def test_wounds_already_lost(window, view):
    targets = panel(window, "Enemy units")
    targets.list.setCurrentItem(targets.list.topLevelItem(0))
    type_into(targets.lost, "3")
    assert view.planning.setup.targets[0].wounds_lost == 0
    type_into(targets.lost, "2")
    settle(window)
    assert view.planning.plan.fates[0].wounds_left == 1


def test_a_turn_in_play_is_saved_and_exported(window, view, tmp_path):
    enter(window, view.card.results[0])
    workspace = window.context.document.workspace
    write_workspace(tmp_path / "turn.oddsmith", workspace)
    assert read_workspace(tmp_path / "turn.oddsmith") == workspace
    drawn = as_svg(usual_sheet(window.context.settings, view.picture(), "", view.briefing())).decode()
    assert "Chance to be destroyed" in drawn
    assert "<b>" not in drawn
    assert {"targets", "situation", "attackers"} <= set(view.briefing().parts)
    assert view.table().rows[0][3].number == view.planning.plan.best
    only(window, 0, 1)
    assert [own.unit.name for own in view.excerpt()["turn"].units] == ["Cannon", "<b>Slingers", "", ""]


def test_it_follows_the_library(window, view):
    shelf = window.context.service(Shelf)
    only(window, 0)
    shelf.put("edit", shelf.collection("army-b").with_member(0, unit=replace(THEIRS[0], points=200)))
    settle(window)
    assert view.card.worth.text() == "83.3"


def test_past_the_limit_it_says_so(window, view):
    view.planning.edit("more", replace(view.planning.setup, targets=THEIRS * 11))
    settle(window)
    assert "The limit is 20 targets" in view.message.text()
    assert view.picture() is None


def test_names_have_the_room_that_the_details_leave(window, view):
    units = panel(window, "My units").list
    narrow, setup = units.columnWidth(1), panel(window, "My units").planning.setup
    both = replace(setup.units[0], charge=2, melee=replace(setup.units[0].melee, on=True))
    panel(window, "My units").planning.edit("charge", replace(setup, units=(both, *setup.units[1:])))
    settle(window)
    assert narrow < units.fontMetrics().horizontalAdvance(units.topLevelItem(0).text(1)) < units.columnWidth(1)


def test_a_declared_stratagem_is_named_when_its_attack_comes(window, view):
    only(window, 2, 3)
    type_into(view.command_points, "1")
    settle(window)
    choose(view.card.other, "Hounds fights", "With Take aim (1 CP)", "Scouts")
    enter(window, view.card.results[0])
    assert view.card.advice.text() == "Hounds → Scouts (charge, 7+), with Take aim"


def test_a_charger_whose_target_fell_is_done_and_the_focus_stays_in_the_view(window, view):
    only(window, 2, 3)
    for name in ("Rams", "Hounds"):
        choose(view.card.other, f"{name} fights", "Scouts")
    units = panel(window, "My units").list
    view.card.destroyed_button.setFocus()
    enter(window, view.card.destroyed_button)
    assert [units.topLevelItem(at).text(1) for at in range(4)] == ["shoots", "shoots", "done", "done"]
    assert window.focusWidget() is view.status
    window.context.document.history.undo()
    settle(window)
    assert window.focusWidget() is view.card.results[0]
