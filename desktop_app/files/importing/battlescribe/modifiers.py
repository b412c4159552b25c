"""A catalogue's modifiers, and whether their conditions hold."""

import operator
from collections.abc import Callable, Container, Iterator
from math import ceil

from desktop_app.files.importing.assembly.characteristics import adjusted
from desktop_app.files.importing.assembly.documents import TRUE, Node, Parts, number, parts

# How many selections a condition finds, given its scope and the id that it counts; None if that isn't known.
Counter = Callable[[str, str], int | None]
# A modifier, then the groups around it. The conditions of all of them must hold.
Modifier = tuple[Node, ...]

ARMY_SCOPES = ("force", "roster")
FACTION_SCOPE = "primary-catalogue"
_COMPARISONS = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
}


def modifiers_in(inside: Parts, around: Modifier = ()) -> list[Modifier]:
    found = [(modifier, *around) for modifier in inside["modifiers"]] if "modifiers" in inside else []
    for group in inside.get("modifierGroups", ()):
        found += modifiers_in(parts(group), (group, *around))
    return found


def is_conditional(modifier: Modifier, repeats_count: bool = True) -> bool:
    for node in modifier:
        inside = parts(node)
        for name in ("conditions", "conditionGroups", "localConditionGroups", "repeats"):
            if name in inside and len(inside[name]) and (repeats_count or name != "repeats"):
                return True
    return False


def repeats_for(modifier: Modifier, ids: Container[str]) -> bool:
    """Whether its only condition is that it applies once for each selection with one of `ids`."""
    repeats = [repeat for node in modifier for repeat in parts(node).get("repeats", ())]
    return len(repeats) == 1 and repeats[0].get("childId") in ids and not is_conditional(modifier, False)


def holds(modifier: Modifier, count: Counter, repeated: bool = False) -> bool | None:
    """None if it depends on something that isn't known. If `repeated`, the caller sees to its `repetitions`."""
    result: bool | None = True
    for node in modifier:
        verdict = _holds(node, count, False, repeated)
        if verdict is False:
            return False
        result = result and verdict
    return result


def repetitions(modifier: Modifier, count: Counter) -> int:
    """How many times it applies, as with "one more for every five models"."""
    times = 1
    for repeat in (repeat for node in modifier for repeat in parts(node).get("repeats", ())):
        share = (count(repeat.get("scope"), repeat.get("childId")) or 0) / (number(repeat.get("value")) or 1)
        times *= (ceil(share) if repeat.get("roundUp") in TRUE else int(share)) * int(number(repeat.get("repeats"), 1))
    return min(times, 100)


def counted_in_army(modifier: Modifier) -> Iterator[str]:
    """The ids of the army-wide choices that its conditions ask about."""
    for inside in map(parts, modifier):
        yield from (each.get("childId") for each in inside.get("conditions", ()) if each.get("scope") in ARMY_SCOPES)
        yield from counted_in_army(tuple(inside.get("conditionGroups", ())))


def in_plain_army(scope: str, counted: str) -> int | None:
    """No detachment, campaign or other army-wide choice has been made."""
    if scope not in ARMY_SCOPES:
        return None
    return 1 if counted == "any" else 0


def _holds(node: Node, count: Counter, any_will_do: bool, repeated: bool = False) -> bool | None:
    inside, is_known = parts(node), True
    for condition in inside.get("conditions", ()):
        if (verdict := _condition_holds(condition, count)) is any_will_do:
            return verdict
        is_known &= verdict is not None
    for group in inside.get("conditionGroups", ()):
        kind = group.get("type")
        if (verdict := _holds(group, count, kind == "or") if kind in ("and", "or") else None) is any_will_do:
            return verdict
        is_known &= verdict is not None
    if (len(inside.get("repeats", ())) and not repeated) or len(inside.get("localConditionGroups", ())):
        return None
    return not any_will_do if is_known else None


def _condition_holds(condition: Node, count: Counter) -> bool | None:
    kind, scope = condition.get("type"), condition.get("scope")
    compare = _COMPARISONS.get(kind)
    if kind in ("instanceOf", "notInstanceOf"):
        is_one = (
            count(scope, condition.get("childId")) if scope == FACTION_SCOPE else 0 if scope in ARMY_SCOPES else None
        )
        return None if is_one is None else bool(is_one) == (kind == "instanceOf")
    if compare is None:
        return None
    found = count(scope, condition.get("childId")) if condition.get("field") in ("selections", "forces") else None
    return None if found is None else bool(compare(found, number(condition.get("value"))))


def value_of(modifier: Node) -> str:
    value = modifier.get("value")
    return "" if value is None else str(value)


def modified_text(text: str, modifier: Node) -> str:
    kind, value = modifier.get("type"), value_of(modifier)
    if kind in ("append", "prepend"):
        join = modifier.get("join")
        pieces = [piece for piece in (text, value) if piece.strip() not in ("", "-")]
        return (" " if join is None else str(join)).join(pieces if kind == "append" else reversed(pieces))
    if kind == "replace":
        return text.replace(str(modifier.get("arg")), value) if modifier.get("arg") else text
    return adjusted(text, kind, value)


def modified_number(amount: float, modifier: Node) -> float:
    value = number(modifier.get("value"))
    results = {"set": value, "increment": amount + value, "decrement": amount - value, "multiply": amount * value}
    return results.get(modifier.get("type"), amount)
