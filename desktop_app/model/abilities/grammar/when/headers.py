"""The fields in front of an effect: Timing and Cost in Age of Sigmar, and a stratagem's WHEN and TARGET."""

from desktop_app.model.abilities.grammar.cursor import Cursor, Memory, pattern
from desktop_app.model.abilities.grammar.meaning import ALWAYS, Party, Scope, marked, own_gate
from desktop_app.model.abilities.grammar.when.picks import picking
from desktop_app.model.abilities.grammar.when.times import phase_of
from desktop_app.model.abilities.grammar.who.parties import party
from desktop_app.model.abilities.grammar.who.states import unknown


def read_header(field: str, cursor: Cursor) -> tuple[Scope, Memory]:
    """What the field makes of the whole text, and whom it names."""
    if field in ("timing", "when"):
        scope = _timing(cursor, reaction=field == "when" or "reaction" in cursor.lowered)
    elif field in ("target", "used by"):
        scope = _user(cursor, is_this=field == "target")
    elif field == "keywords":
        scope = marked("keyed")
    else:
        scope = own_gate()
    return scope, cursor.memory


def _timing(cursor: Cursor, reaction: bool) -> Scope:
    low = cursor.lowered
    moment = phase_of(low.partition(",")[0]) or phase_of(low)
    scope = Scope(moment=moment, marks=("charge",) if "charge" in low else ())
    if not reaction:
        scope |= marked("own turn") if "your" in low else ALWAYS
        if pattern(r"\bper\b|enemy combat").search(low):
            return scope | own_gate()
        return scope if "passive" in low else scope | marked("chosen")
    if match := pattern(r"\b(?:an?|any) (?:friendly|enemy|unit)\b").search(low):
        cursor.at = match.start()
        if found := party(cursor):  # For "that unit" to point at.
            side = "friends" if "anyone" in found.scope.marks else found.side
            cursor.remember(Party(side, found.only, own_gate(), units=found.units))
    if cursor.sigmar and moment == "melee":  # Others may attack later in the turn, and in other ways.
        scope = scope._replace(moment="", marks=(*scope.marks, "fight"))
    return scope | own_gate() | marked(*(mark for mark in unknown(cursor.text).marks if mark == "death"))


def _user(cursor: Cursor, is_this: bool) -> Scope:
    cursor.take("that|those|select")
    before = cursor.memory
    if cursor.sees("the unit") or not picking(cursor) or not (picked := cursor.memory.subject):
        return own_gate()
    if picked.side == "enemy" and "from your army" not in cursor.lowered.partition("enemy")[0]:
        return own_gate()
    picked = picked._replace(side="friends")
    cursor.memory = cursor.memory._replace(yours=picked, this=picked if is_this else before.this, picked=before.picked)
    cursor.remember(picked)
    return own_gate() | (marked("death") if pattern(r"was (?:just )?destroyed").search(cursor.lowered) else ALWAYS)
