"""The words around a picture, which tell a stranger what it shows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from desktop_app.model.advice.matrix.sides import role_of
from desktop_app.model.army.applying.resolving import stances_in
from desktop_app.model.army.applying.standings import standings_of
from desktop_app.model.army.applying.words import applied_in
from desktop_app.model.army.loadout import Loadout, weapon_title
from desktop_app.model.army.points import points_of
from desktop_app.model.army.scenario import Attack, Scenario
from desktop_app.model.army.units import Unit, Weapon
from desktop_app.model.basics.wording import abridged, listed
from desktop_app.model.rules.games import GAMES
from desktop_app.model.rules.situation import Choices
from desktop_app.model.workspace.comparing.comparison import Comparison, describe_situation, describe_target

# The fields of a `Briefing`, in the order shown, with their headings.
PARTS = {
    "verdict": "Verdict",
    "targets": "Targets",
    "situation": "Situation",
    "switches": "Switches on",
    "not_applied": "Not applied",
    "attackers": "Attackers",  # Last, as it is much the longest.
}
MOST_LISTED = 60  # In one part. The rest are counted.

_FROM, _RULES = "From ", "Rules: "
_MOST_NAMED = 4
_MOST_WITH_KEYWORDS = 4  # Targets.
_OTHER_CHOICES = {
    "fish_for_critical_hits": "re-rolls fish for critical hits",
    "fish_for_critical_wounds": "re-rolls fish for critical wounds",
    "keep_slaying_damage": "a Damage roll that slays is kept",
    "decline_lethal_hits": "Lethal Hits is declined",
    "reduce_devastating_wounds": "Devastating Wounds ignore damage reduction",
    "precise_devastating_wounds": "Devastating Wounds ignore Precision",
}


class Point(NamedTuple):
    """One thing that a part says."""

    name: str = ""  # It stands out, before the text.
    text: str = ""
    details: tuple[str, ...] = ()  # A line each.
    colour: int | None = None  # Its series in the picture.


@dataclass(frozen=True, slots=True)
class Briefing:
    verdict: tuple[Point, ...] = ()
    attackers: tuple[Point, ...] = ()
    targets: tuple[Point, ...] = ()
    situation: tuple[Point, ...] = ()
    switches: tuple[Point, ...] = ()
    not_applied: tuple[Point, ...] = ()

    @property
    def parts(self) -> dict[str, tuple[Point, ...]]:
        """Those that say something."""
        return {part: points for part in PARTS if (points := getattr(self, part))}

    def without(self, parts: Iterable[str]) -> "Briefing":
        return replace(self, **{part: () for part in parts if part in PARTS})


class Case(NamedTuple):
    """One matchup of a picture. Those of one name and colour are one attacker, against several targets."""

    name: str
    scenario: Scenario
    loadout: Loadout | None = None  # Without it, every weapon of the phase is listed.
    colour: int | None = None


def briefing_of(cases: Sequence[Case], verdict: str = "", notes: Iterable[str] = ()) -> Briefing:
    """`notes` say what is left out, beyond what the cases' loadouts do."""
    by_attacker: dict[tuple[str, int | None], list[Case]] = {}
    for case in cases:
        by_attacker.setdefault((case.name, case.colour), []).append(case)
    left_out = [*notes, *(note for case in cases if case.loadout for note in case.loadout.notes)]
    return Briefing(
        sentences([verdict]),
        _capped(_common_first([_attacker(own) for own in by_attacker.values()], "attacker")),
        _capped(_common_first(_targets(cases), "target")),
        sentences(_situations(cases)),
        switches_on([case.scenario for case in cases]),
        by_unit(left_out),
    )


def comparison_briefing(comparisons: Sequence[Comparison], verdict: str, notes: Iterable[str] = ()) -> Briefing:
    """There is a comparison for each target."""
    shown = [result for comparison in comparisons for result in comparison.shown]
    cases = [Case(each.profile.name, each.scenario, each.loadout, each.profile.colour) for each in shown]
    faults = (
        f"{profile.name}: not charted: {why}"
        for comparison in comparisons
        for at, why in comparison.errors.items()
        if (profile := comparison.workspace.profiles[at]).visible
    )
    return briefing_of(cases, verdict, [*faults, *notes])


def sentences(texts: Iterable[str]) -> tuple[Point, ...]:
    """A point for each different text."""
    return _capped([Point("", text) for text in dict.fromkeys(texts) if text])


def by_unit(notes: Iterable[str]) -> tuple[Point, ...]:
    """Notes such as "Wardens: …", with those about one unit together, and units with the same notes together."""
    grouped: dict[str, list[str]] = {}
    for note in dict.fromkeys(notes):
        name, colon, rest = note.partition(": ")
        grouped.setdefault(name if colon else note, []).extend([rest[:1].upper() + rest[1:]] if colon else [])
    alike: dict[str, list[str]] = {}
    for name, texts in grouped.items():
        alike.setdefault(" ".join(texts) or name, []).extend([name] if texts else [])
    return _capped([Point(", ".join(names), text) for text, names in alike.items()])


def switches_on(scenarios: Iterable[Scenario]) -> tuple[Point, ...]:
    """Each switch that counts, with the units that it is on for."""
    units: dict[str, dict[str, None]] = {}
    any_off = False
    for unit, stance, game in dict.fromkeys((*pair, each.game) for each in scenarios for pair in stances_in(each)):
        for standing in standings_of(unit, game, stance):
            any_off |= standing.state == "off"
            if standing.state == "applied" and standing.effect.switch:
                name = unit.name or ("the attacker" if stance.attacking else "the target")
                units.setdefault(standing.effect.switch, {})[name] = None
    points = [
        Point(label, f"for {listed(list(names))}" if len(names) <= _MOST_NAMED else f"for {len(names)} units")
        for label, names in units.items()
    ]
    return _capped(points) or sentences(["None: abilities that need one don't count." * any_off])


def describe_weapon(weapon: Weapon, game: str) -> str:
    """Such as '24" A2 Hit 3+ S8 AP-2 D2, Hazardous'."""
    names = GAMES[game].weapon_fields
    fixed = weapon.wound.strip() and not (weapon.use_strength and "strength" in names)
    reach, ap = weapon.range.strip().rstrip('"'), weapon.ap.strip().lstrip("-–−")
    rolls = [
        _roll("Hit", weapon.skill),
        _roll("Wound", weapon.wound) if fixed else f"S{weapon.strength}" * bool(weapon.strength),
        (f"AP-{ap}" if names["ap"] == "AP" else f"{names['ap']} {ap}") if ap not in ("", "0") else "",
    ]
    parts = [
        f'{reach}"' if reach[:1].isdigit() and weapon.type == "ranged" else "",
        _amount("Attacks", weapon.attacks),
        *([_roll("mortal wounds on", weapon.mortal)] if weapon.mortal else rolls),
        _amount("Damage", weapon.damage or "1"),
    ]
    return ", ".join([" ".join(filter(None, parts)), *weapon.rules])


def _amount(what: str, typed: str) -> str:
    """Dice get the whole word, since "DD6" is hard to read."""
    return f"{what[0]}{typed}" if typed.isdigit() else f"{what} {typed}"


def _roll(what: str, typed: str) -> str:
    face = typed.strip().rstrip("+")
    return f"{what} {face}+" if face.isdigit() else ""


def _capped(points: Sequence[Point]) -> tuple[Point, ...]:
    rest = len(points) - MOST_LISTED
    return (*points[:MOST_LISTED], Point("", f"… and {rest:,} more.")) if rest > 0 else tuple(points)


def _common_first(points: Sequence[Point], noun: str) -> list[Point]:
    """Rules that all of many units have, or all but a few, are said once."""
    counts = Counter(line for point in points for line in point.details if line.startswith((_FROM, _RULES)))
    common: dict[str, list[str]] = {}
    for line, count in counts.items():
        if count > _MOST_NAMED and len(points) - count <= _MOST_NAMED:
            but = listed([point.name for point in points if line not in point.details])
            common.setdefault(f"but {but}" * bool(but), []).append(line)
    said = {line for lines in common.values() for line in lines}
    own = (point._replace(details=tuple(line for line in point.details if line not in said)) for point in points)
    return [*(Point(f"Every {noun}", but, tuple(lines)) for but, lines in common.items()), *own]


def _attacker(cases: Sequence[Case]) -> Point:
    first = cases[0]
    units = list(dict.fromkeys(attack.unit for case in cases for attack in case.scenario.attacks))
    details = []
    for unit in units:
        turns = [(case, at) for case in cases for at, each in enumerate(case.scenario.attacks) if each.unit == unit]
        lines = list(_weapon_lines(unit, turns))
        rules = [text for text in unit.rules if role_of(text) != "target"]
        lines = [*(lines or ["No weapon can be used"]), *[_RULES + ", ".join(rules)] * bool(rules)]
        for attack in dict.fromkeys(case.scenario.attacks[at] for case, at in turns):
            lines += _applied(Scenario((attack,), Unit(), first.scenario.game), unit)
        whose = f"{unit.name}: " if len(units) > 1 and unit.name else ""
        details += [whose + line for line in dict.fromkeys(lines)]
    costs = [points_of(unit) for unit in units]
    price = f"{sum(filter(None, costs)):,g} points" if all(costs) else ""
    return Point(first.name, price, tuple(details), first.colour)


def _weapon_lines(unit: Unit, turns: Sequence[tuple[Case, int]]) -> Iterator[str]:
    """A line for each weapon that attacks in any of these turns. The best mode may differ from target to target."""
    most: dict[int, int] = {}
    used_in: dict[int, set[int]] = {}
    for case, turn in turns:
        counts = case.loadout.attacks[turn].counts if case.loadout else _armed(case.scenario.attacks[turn])
        for position, count in counts.items():
            most[position] = max(count, most.get(position, 0))
            used_in.setdefault(position, set()).add(id(case))
    game = turns[0][0].scenario.game
    met = {
        (id(case), case.scenario.attacks[turn].situation.phase == "melee"): case.scenario.target.name
        for case, turn in turns
    }
    for position, count in sorted(most.items()):
        weapon = unit.weapons[position]
        names = {key: name for (key, in_melee), name in met.items() if in_melee == (weapon.type == "melee")}
        used = [name for key, name in names.items() if key in used_in[position]]
        when = _against(used, [name for key, name in names.items() if key not in used_in[position]])
        yield f"{count} × {weapon_title(weapon) or 'weapon'}{when}: {describe_weapon(weapon, game)}"


def _against(used: list[str], spared: list[str]) -> str:
    """Which targets a weapon is used against, if not all: by name where a few names say it."""
    if not spared:
        return ""
    fewer = min(used, spared, key=len)
    if not (0 < len(fewer) <= _MOST_NAMED and all(fewer)) or set(used) & set(spared):
        return ", against some"
    return f", against {'all but ' * (fewer is spared)}{listed(fewer)}"


def _armed(attack: Attack) -> dict[int, int]:
    melee, weapons = attack.situation.phase == "melee", enumerate(attack.unit.weapons)
    return {at: each.count for at, each in weapons if each.enabled and (each.type == "melee") == melee}


def _applied(scenario: Scenario, unit: Unit) -> Iterator[str]:
    """The abilities of `unit`, which is the only one in `scenario` that has any, each with its source."""
    for line in applied_in(scenario):
        yield _FROM + line[len(unit.name) :].partition(", from ")[2]


def _targets(cases: Sequence[Case]) -> list[Point]:
    facing: dict[tuple[Unit, str], list[Case]] = {}
    for case in cases:
        facing.setdefault((case.scenario.target, case.scenario.game), []).append(case)
    everyone, points = {case.name for case in cases}, []
    for (unit, game), own in facing.items():
        turns = dict.fromkeys(Attack(Unit(), attack.situation) for case in own for attack in case.scenario.attacks)
        details = list(_applied(Scenario(tuple(turns), unit, game), unit))
        keywords = dict.fromkeys([*unit.keywords, *(word for model in unit.models for word in model.keywords)])
        if keywords and len(facing) <= _MOST_WITH_KEYWORDS:
            details.insert(0, ", ".join(keywords))
        text = describe_target(replace(unit, abilities=()), game) + _whose(own, everyone)
        points.append(Point(unit.name or "Target", text, tuple(details)))
    return points


def _situations(cases: Sequence[Case]) -> list[str]:
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(_situation(case.scenario), []).append(case)
    return [text + _whose(own, {case.name for case in cases}) for text, own in groups.items()]


def _whose(cases: Sequence[Case], everyone: set[str]) -> str:
    names = list(dict.fromkeys(case.name for case in cases))
    return f" (for {abridged(names, _MOST_NAMED)})" if len(names) < len(everyone) else ""


def _situation(scenario: Scenario) -> str:
    turns = "; then ".join(describe_situation(attack.situation, scenario.game) for attack in scenario.attacks)
    changed = (each.name for each in fields(Choices) if getattr(scenario.choices, each.name) != each.default)
    choices = [_OTHER_CHOICES.get(name, name.replace("_", " ")) for name in changed]
    return f"{'; '.join([turns, *choices])}. {GAMES[scenario.game].short_name}"
