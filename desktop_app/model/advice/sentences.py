"""Each answer as one plain sentence with its numbers. It is empty where there is nothing to gain."""

from collections.abc import Iterable

from desktop_app.model.advice.advisor import Advice
from desktop_app.model.advice.buffs import Buff
from desktop_app.model.advice.copies import CHANCES, MOST_COPIES
from desktop_app.model.advice.from_here import FromHere
from desktop_app.model.advice.goals import Goal
from desktop_app.model.advice.reroll import Die, Spending
from desktop_app.model.advice.reroll.decision import Decision
from desktop_app.model.advice.split import Share, SplitAdvice
from desktop_app.model.army.applying.resolving import resolved
from desktop_app.model.army.loadout import build_loadout, weapon_title
from desktop_app.model.army.scenario import Scenario
from desktop_app.model.basics.wording import counted, fixed, listed, percent, signed
from desktop_app.model.damage.engine import Outcome

_BEST_FOUND = " This is the best found: there are too many {} to try them all."
_DICE: dict[Die, str] = {
    "miss": "a miss",
    "hit": "a hit",
    "failed wound": "a failed wound",
    "wound": "a wound",
    "damage": "a low Damage roll",
}
_CHOICES = {
    ("fish_for_critical_hits", True): "re-roll ordinary hits too, fishing for criticals",
    ("fish_for_critical_hits", False): "re-roll only the misses",
    ("fish_for_critical_wounds", True): "re-roll ordinary wounds too, fishing for criticals",
    ("fish_for_critical_wounds", False): "re-roll only the failed wounds",
    ("decline_lethal_hits", True): "decline Lethal Hits",
    ("decline_lethal_hits", False): "take Lethal Hits",
    ("keep_slaying_damage", True): "keep a low Damage roll that would slay a model",
    ("keep_slaying_damage", False): "re-roll every low Damage roll",
}
_MOST_USES = 3
_RARE = 0.05


def figure(goal: Goal, value: float) -> str:
    return percent(value) if goal.is_chance else fixed(value)


def difference(goal: Goal, change: float) -> str:
    """For a chance, in percentage points."""
    return signed(100 * change, 1) if goal.is_chance else signed(change)


def measure(goal: Goal) -> str:
    if goal.kind == "slain":
        return f"chance to slay at least {goal.least}"
    return "chance to destroy" if goal.kind == "destroy" else "mean damage"


def shows(goal: Goal, before: float, after: float) -> bool:
    """Whether a change is large enough to show in the figures, and so to be worth a word."""
    return abs(after - before) >= (0.0005 if goal.is_chance else 0.005) and figure(goal, before) != figure(goal, after)


def weapon_names(scenario: Scenario, turn: int, positions: Iterable[int]) -> str:
    weapons = scenario.attacks[turn].unit.weapons
    return " + ".join(dict.fromkeys(weapon_title(weapons[at]) or f"Weapon {at + 1}" for at in positions))


def unit_name(scenario: Scenario, turn: int) -> str:
    """With its place in the chain, if another attack there has the same name."""
    name = scenario.attacks[turn].unit.name
    shared = name and sum(each.unit.name == name for each in scenario.attacks) > 1
    return f"{name} (attacker {turn + 1})" if shared else name or f"Attacker {turn + 1}"


def as_it_stands(advice: Advice) -> str:
    return f"The {measure(advice.goal)} is {figure(advice.goal, advice.value)}."


def about_order(advice: Advice) -> str:
    turns, order, exhaustive = advice.unit_order
    scenario, steps, parts = advice.scenario, [], []
    if not shows(advice.goal, advice.value, order.best):
        return ""
    if list(turns) != sorted(turns):
        steps.append("attack with " + ", then ".join(unit_name(scenario, turn) for turn in turns))
    for turn, pools, weapons in zip(turns, order.pools, order.weapons, strict=True):
        if list(weapons) != sorted(weapons):
            names = ", then ".join(weapon_names(scenario, turn, pool) for pool in pools)
            parts.append(f"{names} for {unit_name(scenario, turn)}" if len(scenario.attacks) > 1 else names)
    what = "; ".join([*steps, f"resolve {'; '.join(parts)}"] if parts else steps)
    caveat = "" if exhaustive else _BEST_FOUND.format("orders")
    return f"{what[:1].upper()}{what[1:]}: {_change(advice, order.best)}.{caveat}"


def about_reroll(advice: Advice) -> str:
    reroll = advice.reroll
    if not shows(advice.goal, reroll.none, reroll.best):
        return ""
    uses = [each for place, each in enumerate(reroll.spending[:_MOST_USES]) if not place or (each.chance or 0) >= _RARE]
    several = sum(map(len, advice.order.pools)) > 1
    ways = listed([_spending(advice.scenario, each, several, not place) for place, each in enumerate(uses)])
    how = f", spending it on {ways}" if ways else ", at best"
    caveat = "" if reroll.exact else " This is the best way found, so it may be worth more."
    return f"With one re-roll {_change(advice, reroll.best)}{how}.{caveat}"


def telling_buffs(advice: Advice, defending: bool) -> list[Buff]:
    """The buffs that help their side enough to show in the figures, the best first."""
    return [
        buff
        for buff in (advice.defences if defending else advice.buffs)
        if (buff.value < advice.value) == defending and shows(advice.goal, advice.value, buff.value)
    ]


def about_buff(advice: Advice, buff: Buff) -> str:
    return f"With {buff.phrase} {_change(advice, buff.value)}."


def about_best_buff(advice: Advice) -> str:
    best = telling_buffs(advice, defending=False)[:1]
    return f"{best[0].phrase} adds the most: {_change(advice, best[0].value)}." if best else ""


def about_choices(advice: Advice) -> str:
    if not _gains(advice, advice.choices.best):
        return ""
    what = "; ".join(_CHOICES[change] for change in advice.choices.changes)
    return f"{what[0].upper()}{what[1:]}: {_change(advice, advice.choices.best)}."


def about_copies(advice: Advice) -> str:
    """Nothing if the target can't be destroyed, or one copy is all but sure to."""
    immortal = any(model.wounds is None for model in build_loadout(advice.scenario).matchup.target.models)
    if immortal or advice.copies[-1] == 1 or not any(advice.order.pools):
        return ""
    if advice.copies[0] is None:
        return f"Even {MOST_COPIES} copies of this attacker destroy the target less than half the time."
    chances = [(count, chance) for count, chance in zip(advice.copies, CHANCES, strict=True) if count]
    (first, chance), *others = chances[-1:] if len(set(advice.copies)) == 1 else chances
    parts = [f"{counted(first, 'copy', 'copies')} of this attacker for a {chance:.0%} chance to destroy"]
    parts += [f"{count} for {chance:.0%}" for count, chance in others]
    parts += [f"over {MOST_COPIES} for {CHANCES[advice.copies.index(None)]:.0%}"] if None in advice.copies else []
    return f"It takes {listed(parts)}."


def about_split(scenario: Scenario, split: SplitAdvice, turn: int = 0) -> str:
    """Never empty: it answers a question that was put."""
    targets = [share.scenario.target.name for share in split.shares]
    if targets[0] == targets[1] or not all(targets):
        targets = ["the first target", "the second"]

    def part(share: Share, target: str) -> str:
        weapons = listed(
            [f"{count} × {weapon_names(resolved(scenario).scenario, turn, [at])}" for at, count in share.weapons]
        )
        return f"{weapons} at {target}"

    caveat = "" if split.exhaustive else _BEST_FOUND.format("divisions")
    if not split.value:
        what = "destroy both targets" if split.aim == "destroy" else "slay a model"
        return f"No division of these weapons {'can' if split.exhaustive else 'was found that can'} {what}."
    points = f"{fixed(split.value, 1)} points slain on average"
    if not all(share.weapons for share in split.shares):
        return f"Aim everything at {targets[not split.shares[0].weapons]}: {points}.{caveat}"
    division = "; ".join(map(part, split.shares, targets))
    if split.aim == "points":
        return f"Aim {division}: {points}, against {fixed(split.undivided, 1)} without splitting.{caveat}"
    return f"Aim {division}: the chance to destroy both is {percent(split.value)}.{caveat}"


def about_roll(goal: Goal, before: float, result: FromHere) -> str:
    now, was = figure(goal, goal.of(result.outcome)), figure(goal, before)
    luck = "no roll is better" if result.luck == 1 else f"{percent(result.luck)} of rolls are no better"
    return f"From here the {measure(goal)} is {now}{'' if now == was else f' (it was {was})'}; {luck}."


def about_decision(goal: Goal, decision: Decision | None) -> str:
    if decision and decision.die and decision.now > decision.kept and shows(goal, decision.kept, decision.now):
        die = f"a critical {decision.die}" if decision.critical else _DICE[decision.die]
        now, kept = figure(goal, decision.now), figure(goal, decision.kept)
        return f"A re-roll is best spent now, on {die} if you have one: {now}, against {kept} if kept."
    if decision and shows(goal, decision.without, decision.kept):
        return f"A re-roll is best kept for later, which gives {figure(goal, decision.kept)}."
    return ""


def other_figures(goal: Goal, outcome: Outcome) -> str:
    """The main figures of an outcome that the goal leaves out."""
    figures = {
        "damage": f"{fixed(outcome.damage.mean)} damage",
        "slain": f"{fixed(outcome.slain.mean)} slain on average",
    }
    if not outcome.can_die:
        return "" if goal.kind == "damage" else f"{figures['damage']} on average."
    means = figures["slain"] if goal.kind == "damage" else " and ".join(figures.values())
    return f"{means}." if goal.kind == "destroy" else f"{means}; {percent(outcome.destroyed)} to destroy."


def _gains(advice: Advice, value: float) -> bool:
    return value > advice.value and shows(advice.goal, advice.value, value)


def _change(advice: Advice, after: float) -> str:
    goal, verb = advice.goal, "rises" if after > advice.value else "falls"
    return f"the {measure(goal)} {verb} from {figure(goal, advice.value)} to {figure(goal, after)}"


def _spending(scenario: Scenario, spending: Spending, several: bool, first: bool) -> str:
    die, owner = _DICE[spending.die], ""
    if spending.turn is not None and spending.weapons and several:
        owner = f" from {weapon_names(scenario, spending.turn, spending.weapons)}"
        owner += f" of {unit_name(scenario, spending.turn)}" if len(scenario.attacks) > 1 else ""
    elif spending.turn is not None and len(scenario.attacks) > 1:
        owner = f" from {unit_name(scenario, spending.turn)}"
    if spending.chance is None:
        return f"the first {die.removeprefix('a ')}{owner}"
    often = f"{spending.chance:.0%}" if 0.01 <= spending.chance <= 0.99 else percent(spending.chance)
    return f"{die}{owner} ({often}{' of the time' if first else ''})"
