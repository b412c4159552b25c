"""Why a weapon or a rule, as it stands in an editor, does nothing in a matchup."""

from desktop_app.model.loadout import Loadout, Unused
from desktop_app.model.scenario import Scenario


class IdleRules:
    """For one attacker's turn. With no scenario nothing is known, so nothing is idle."""

    def __init__(self, scenario: Scenario | None = None, loadout: Loadout | None = None, turn: int = 0) -> None:
        self._scenario, self._loadout, self._turn = scenario, loadout, turn

    def unused(self, position: int) -> Unused | None:
        unused = self._loadout.attacks[self._turn].unused if self._loadout else ()
        return next((each for each in unused if each.position == position), None)

    def on_weapon(self, position: int, text: str) -> str | None:
        return None

    def on_attacker(self, text: str) -> str | None:
        return None

    def on_target(self, text: str) -> str | None:
        return None

    def on_model(self, position: int, text: str) -> str | None:
        return None
