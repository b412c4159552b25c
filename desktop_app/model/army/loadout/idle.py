"""Why rules, as they stand in the editors, do nothing in a matchup."""

from collections.abc import Sequence
from typing import Literal

from desktop_app.model.army.loadout import Loadout
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.rules.phrases import parse_rule

# Each rule at one place, as its text with the reason that it is idle, or with "" if it works.
Reasons = tuple[tuple[str, str], ...]
Side = Literal["weapon", "attacker", "model", "target"]


def idle_rules(scenario: Scenario, loadout: Loadout, turn: int) -> dict[tuple[Side, int], Reasons]:
    """For the target and for the attacker of one `turn`, by side and position in the edited unit."""
    from desktop_app.model.damage.explain.review import why_idle  # The window is painted before numpy loads.

    def reasons(texts: Sequence[str], side: Side, position: int = 0) -> Reasons:
        rules = [parse_rule(text) for text in texts]
        return tuple(
            (text, why_idle(loadout.matchup, rule, side, position, turn, rules[:at].count(rule)) or "")
            for at, (text, rule) in enumerate(zip(texts, rules, strict=True))
        )

    attacker, target = scenario.attacks[turn].unit, scenario.target
    found: dict[tuple[Side, int], Reasons] = {
        ("attacker", 0): reasons(attacker.rules, "attacker"),
        ("target", 0): reasons(target.rules, "target"),
    }
    for position, weapon in enumerate(attacker.weapons):
        found["weapon", position] = tuple((text, "the weapon is not used") for text in weapon.rules)
    for strict, used in enumerate(loadout.attacks[turn].used):
        if used.position is not None:
            found["weapon", used.position] = reasons(attacker.weapons[used.position].rules, "weapon", strict)
    present = [position for position in loadout.resolved.target.models if target.models[position].count]
    for strict, position in enumerate(present):
        found["model", position] = reasons(target.models[position].rules, "model", strict)
    return found
