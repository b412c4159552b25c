"""What a player does before an ability takes effect: using it, and picking units for it."""

from desktop_app.model.abilities.grammar.cursor import Cursor, lowered, pattern, rule
from desktop_app.model.abilities.grammar.meaning import ALWAYS, UNSAYABLE, Party, Scope, marked, own_gate, shared_gate
from desktop_app.model.abilities.grammar.who.kinds import exclusions
from desktop_app.model.abilities.grammar.who.names import name
from desktop_app.model.abilities.grammar.who.parties import CLAUSE_END, party, subject
from desktop_app.model.abilities.grammar.who.strikes import strikes

_ANOTHER = r",? ?(?:(or)|and)(?= (?:one|up to|an?|any|each|\d)\b)"


@rule
def using(cursor: Cursor) -> Scope | None:
    """ "This model can use this ability", "the Long Night is active for your army"."""
    if cursor.take("the") and (state := name(cursor)) and cursor.take("is active(?: for your army)?"):
        return shared_gate(state) | marked("declared")
    if cursor.take("you can target"):
        who = subject(cursor)
        overwatch = who and cursor.take(r"with the fire overwatch stratagem(?: for 0 ?cp)?")
        return Scope(attacker=who, marks=("overwatch",)) if overwatch else None
    user = cursor.take("you") or subject(cursor)
    if user and cursor.take(r"(?:can|may) (?:only )?use (?:this|it|its|that)(?: (?:ability|enhancement|wargear))?"):
        return own_gate()
    if user and cursor.take(r"(?:is|are|becomes?)(?: your(?: army's)?)?") and (state := name(cursor)):
        declared = state != "Battle-shocked" and cursor.take(r"(?:target)?(?=[.:]|$| ?until| ?for the rest)")
        if declared and isinstance(user, Party):
            titled = Party(user.side, user.only, shared_gate(state), units=user.units)
            cursor.memory = cursor.memory._replace(titled=(*cursor.memory.titled, (state, titled)))
            return shared_gate(state) | marked("declared")
    return None


@rule
def selection(cursor: Cursor) -> Scope | None:
    """ "Select one enemy unit within 12"": the party is picked, which the matchup can't know."""
    if not cursor.take(r"(?:(?:you|it|this \w+|the bearer) (?:can|must|may) )?(?:also )?(?:select|pick|choose)"):
        return None
    several = cursor.sees(r"(?:one|1) (?:(of (?:this|the|its|that))|melee|ranged|weapon)")
    if several and (weapon := strikes(cursor)):
        # An effect can name weapons, but not leave the pick of one to the player.
        named = any(not one.startswith("non-") for one in weapon.weapons) and not (cursor.sigmar or several[1])
        cursor.memory = cursor.memory._replace(strikes=weapon | own_gate() | (ALWAYS if named else UNSAYABLE))
        return own_gate()
    return picking(cursor)


@rule
def picking(cursor: Cursor) -> Scope | None:
    if cursor.take(r"(?:another|up to \d) eligible units?"):
        cursor.skip_to(CLAUSE_END)
        return own_gate()
    picked = _picked(cursor)
    if picked is None:
        return None
    while other := _also_picked(cursor, picked):
        picked = other
    rest = lowered(cursor.skip_to(rf"{CLAUSE_END}|\b(?:and|then) (?:select|pick|make)\b"))
    cursor.remember(picked)
    memory = cursor.memory._replace(subject=picked)
    if role := pattern(r"to be the (?!target|friendly|enemy)([a-z]+(?: (?!and |for |of |or )[a-z]+)?)").match(rest):
        memory = memory._replace(titled=(*memory.titled, (role[1], picked)))
    if pattern(r"to (?:cast|chant|use)").search(rest):
        cursor.memory = memory._replace(yours=picked, this=picked if "to use" in rest else memory.this)
    elif cursor.sigmar and ("target" in rest or memory.picked is None):
        cursor.memory = memory._replace(picked=picked)
    else:
        cursor.memory = memory
    return own_gate()


@rule
def _picked(cursor: Cursor) -> Party | None:
    """Of all that describes a picked party, only its keywords are kept: the pick stands for the rest."""
    start = cursor.at
    found = party(cursor)
    if found is None or cursor.sees("'s"):
        return None
    if late := pattern(r"hit by [^().]* attacks (?=\(excluding)").search(cursor.lowered, start, cursor.at + 10):
        end, cursor.at = cursor.at, late.end()
        found, cursor.at = found._replace(only=found.only + exclusions(cursor)), end
    facts = tuple(one for one in found.scope.facts if one.kind == "keyword")
    marks = tuple(
        mark
        for mark in found.scope.marks
        if mark in ("death", "other") or (mark == "unsayable" and found.side == "unit")
    )
    side = found.side
    if "anyone" in found.scope.marks:
        side = "enemy"
    partner = found.partner and Party(found.partner.side, found.partner.only, own_gate(), units=found.partner.units)
    return Party(side, found.only, own_gate() | Scope((), facts, marks), units=found.units, partner=partner)


@rule
def _also_picked(cursor: Cursor, first: Party) -> Party | None:
    """ "...or up to two Clockwork units" widens the pick. "...and one enemy unit" is another, to be pointed at."""
    joint = cursor.take(_ANOTHER)
    second = _picked(cursor) if joint else None
    if not joint or second is None:
        return None
    if not joint[1] or second.side != first.side:
        cursor.remember(second)
        return second if second.side == "enemy" and first.side != "enemy" and cursor.memory.yours else first
    wanted = [[term for term in one.only if not term.startswith("non-")] for one in (first, second)]
    barred = tuple(term for term in first.only if term.startswith("non-") and term in second.only)
    either = (f"{wanted[0][0]}/{wanted[1][0]}",) if all(wanted) else ()
    return first._replace(only=either + barred)
