"""What: the clauses that change a roll or a characteristic, or give an ability."""

from desktop_app.model.abilities.grammar.cursor import DICE, Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import ALWAYS, Grant, Party, Scope, marked, own_gate
from desktop_app.model.abilities.grammar.what.possessions import possessions
from desktop_app.model.abilities.grammar.what.stats import Stat, added, set_to, stats, unsayable
from desktop_app.model.abilities.grammar.who.names import CORE_KEYWORDS, name
from desktop_app.model.abilities.grammar.who.parties import party, subject
from desktop_app.model.abilities.grammar.who.references import owner_by_name
from desktop_app.model.abilities.grammar.who.strikes import also_owned, strikes

_FACE = r"(?:an? )?(?:successful )?(?:unmodified )?(?:successful )?(hit|wound|attack) rolls? of (?:an? )?([2-6])\+?"
_REROLLS = {"hit": "hits", "wound": "wounds", "save": "saves", "Damage": "damage", "Attacks": "attacks"}


@rule
def grant(cursor: Cursor) -> list[Grant] | None:
    """The grants of one clause: none, if it changes only what has no bearing on damage."""
    cursor.take(r"you(?: can| may| must)?(?: also)?")
    if cursor.sees(r"roll|select|pick|make|inflict|for|if|until"):
        return None
    for read in (_modifier, _reroll, _ignoring, _setting, _critical, _no_defence, _of_strikes, _of_party, _stat_is):
        found = read(cursor)
        if found is not None:
            return found
    return None


@rule
def _modifier(cursor: Cursor) -> list[Grant] | None:
    if match := cursor.take(rf"(add|subtract) (an additional |a further )?({DICE})\"? (?:to|from)"):
        found = stats(cursor)
        if found is None:
            return None
        grants = _changed(found, 1 if match[1] == "add" else -1, match[3], better=False)
        return [one.given(marked("more")) for one in grants] if match[2] else grants
    if match := cursor.take(r"(improve|worsen|increase|reduce|decrease)s?"):
        found = stats(cursor)
        if found is None or not (amount := cursor.take(rf"(?:by|of) (?:an additional )?({DICE})\"?")):
            return None
        sign = 1 if match[1] in ("improve", "increase") else -1
        grants = _changed(found, sign, amount[1], better=match[1] in ("improve", "worsen"))
        while more := _and_by(cursor, sign):
            grants += more
        return grants
    return None


@rule
def _and_by(cursor: Cursor, sign: int) -> list[Grant] | None:
    if cursor.take(",? ?and") and (found := stats(cursor)) and (amount := cursor.take(rf"by ({DICE})\"?")):
        return _changed(found, sign, amount[1], better=True)
    return None


def _changed(found: list[Stat], sign: int, amount: str, better: bool) -> list[Grant]:
    return [made for stat in found for made in added(stat, sign, amount, better)]


@rule
def _reroll(cursor: Cursor) -> list[Grant] | None:
    if not cursor.take("re-roll"):
        return None
    if cursor.take(
        r"(?:the |any )?(?:rolls?|dice|results?) (?:to determine|"
        r"when determining) (?:the (?:a|attacks characteristic|number of attacks)|how many attacks)"
    ):
        cursor.take("(?:of|for|made (?:by|with)) (?:an? weapon(?! equipped))?")
        return [Grant("Re-roll attacks", "attack", strikes(cursor) or ALWAYS)]
    found = stats(cursor)
    if found is None:
        return None
    if [(stat.name, stat.one) for stat in found] == [("hit", True), ("wound", True)] and found[1].alternative:
        return [Grant("Re-roll one hit or wound", "attack", found[1].scope | marked("single"))]
    found = [stat._replace(alternative=False) for stat in found] if not found[0].one else found
    grants = []
    for stat in found:
        if not stat.name:
            continue
        rolls = _REROLLS.get(stat.name)
        if not rolls or any(other.alternative and other.one for other in found) or stat.faces not in ("", "1"):
            grants.append(unsayable())
        elif stat.one:
            phrase = f"Re-roll one {rolls.removesuffix('s')}"
            grants.append(
                Grant(phrase, "attack", stat.scope | marked("single"))
                if stat.name in ("hit", "wound", "Damage")
                else unsayable()
            )
        elif stat.faces and stat.name in ("Damage", "Attacks"):
            grants.append(unsayable())
        else:
            phrase = f"Re-roll {rolls}{' of 1' if stat.faces else ''}"
            scope = stat.scope | (marked("any die") if stat.any_die and not stat.faces else ALWAYS)
            grants.append(Grant(phrase, "body" if stat.name == "save" else "attack", scope))
    return grants


@rule
def _ignoring(cursor: Cursor) -> list[Grant] | None:
    if not cursor.take("ignores?"):
        return None
    if cursor.take("the benefits? of cover"):
        return [Grant("Ignores Cover", "attack")]
    found: list[Stat] = []
    kinds = set()
    while match := cursor.take(
        r"(?:,? ?(?:and/or|and|or) )?(?:(?:any or all|any and all|all|any) )?(?:(negative|"
        r"positive) )?modifiers to|,? ?(?:and/or|and|or) to"
    ):
        kinds.add(match[1])
        more = stats(cursor)
        if more is None:
            return None
        found += more
    both = cursor.take(r"\(positive (?:and|or) negative\)")
    grants: dict[str, Grant] = {}
    for stat in found:
        if stat.name in ("hit", "BS", "WS") and "positive" not in kinds:
            scope = grants["hit"].scope if "hit" in grants else ALWAYS
            grants["hit"] = Grant("Ignore hit modifiers", "attack", scope | stat.scope)
        elif stat.name in ("save", "Save") and (both or kinds == {None}):
            grants["save"] = Grant("Ignore save modifiers", "body", stat.scope)
        elif stat.name:
            grants[""] = unsayable()
    return list(grants.values()) if found else None


@rule
def _setting(cursor: Cursor) -> list[Grant] | None:
    verb = cursor.take("(halve|change|set)")
    found = verb and stats(cursor)
    if not verb or not found:
        return None
    if verb[1] == "halve":
        return [
            Grant("Halve Damage", "attack", one.scope) if one.name == "Damage" else unsayable()
            for one in found
            if one.name
        ]
    value = cursor.take(rf"to (-?(?:{DICE}))[+\"]?")
    if not value:
        return None
    return [made for stat in found for made in set_to(stat, value[1])] + (_and_to(cursor) or [])


@rule
def _and_to(cursor: Cursor) -> list[Grant] | None:
    """Goes on through "..., its Save characteristic to 2+"."""
    found = stats(cursor) if cursor.take(",? ?and|,") else None
    value = found and cursor.take(rf"to (-?(?:{DICE}))[+\"]?")
    if not found or not value:
        return None
    return [made for stat in found for made in set_to(stat, value[1])] + (_and_to(cursor) or [])


@rule
def _stat_is(cursor: Cursor) -> list[Grant] | None:
    if value := cursor.take(r"(?:this|that) invulnerable save is improved to ([2-6])\+"):
        return [Grant(f"Invulnerable {value[1]}+", "body")]
    found = stats(cursor)
    if found and (value := cursor.take(rf"(?:is|are|becomes?)(?: changed to)? (-?(?:{DICE}))[+\"]?(?! or |-)")):
        return [made for stat in found for made in set_to(stat, value[1])]
    if found and (value := cursor.take(rf"(?:is|are) (increased|improved|reduced|worsened) by ({DICE})\"?")):
        return _changed(found, 1 if value[1][0] == "i" else -1, value[2], value[1] in ("improved", "worsened"))
    return None


@rule
def _critical(cursor: Cursor) -> list[Grant] | None:
    face = cursor.take(rf"(?:hits are scored|a hit is scored|hits?|scores? hits) on {_FACE}") or cursor.take(
        rf"{_FACE} is required to score a hit"
    )
    if face := face or cursor.take(r"hits are (successfully )?scored on an? ([2-6])\+"):
        return [Grant(f"Overwatch hits on {face[2]}+", "attack")]
    scope = ALWAYS
    if kind := cursor.take(
        r"(?:an? )?critical (hit|wound)s? (?:is|are) scored on|scores? (?:an? )?critical (hit|wound)s? on"
    ):
        face = cursor.take(_FACE) or cursor.take(r"(?:an? )?(unmodified )?(?:rolls? of )?([2-6])\+")
        rolled = kind[1] or kind[2]
    elif face := cursor.take(_FACE):
        scope = (cursor.take("(?:made )?for") and strikes(cursor)) or ALWAYS
        kind = cursor.take(r"(?:scores?|is|are|counts? as) (?:an? )?critical (hit|wound)s?")
        rolled = kind[1] if kind else ""
    if not kind or not face:
        return None
    cursor.take(r",? ?instead of (?:only )?(?:on )?(?:an? )?6")
    return [Grant(f"Critical {rolled}s on {face[2]}+", "attack", scope)]


@rule
def _no_defence(cursor: Cursor) -> list[Grant] | None:
    if not cursor.take("ward rolls cannot be made for"):
        return None
    if cursor.take("(?:those|that|these) damage(?: points?)?"):
        return []
    if cursor.take("(?:any )?damage(?: points)? (?:inflicted|caused)"):
        victim = party(cursor) if cursor.take("on") else None
        scope = strikes(cursor) if cursor.take("by") else None
        return [Grant("Ignores Ward", "attack", Scope(target=victim) | scope)] if scope else None
    if (who := party(cursor)) and who.side == "enemy":
        return [Grant("Ignores Ward", "attack", Scope(target=who))]
    return None


@rule
def _of_strikes(cursor: Cursor) -> list[Grant] | None:
    """ "Its melee weapons have...", "those attacks can re-roll..."."""
    scope = strikes(cursor)
    if scope is None:
        return None
    scopes = [scope, *filter(None, [also_owned(cursor)])]
    cursor.take("also|each")
    if cursor.take(r"(?:can )?(?:ha(?:ve|s)|gains?)"):
        found = possessions(cursor)
        if found and scope.weapons and any(one.on == "body" for one in found):
            return None
    elif cursor.take(r"(?:do not|cannot) score critical hits(?: \([^()]*\))?"):
        found = [Grant("No critical hits", "attack")]
    else:
        cursor.take("can")
        found = _reroll(cursor) or _ignoring(cursor) or _critical(cursor)
    return None if found is None else [one.given(each) for each in scopes for one in found]


@rule
def _of_party(cursor: Cursor) -> list[Grant] | None:
    """ "Models in that unit have...", "this unit can re-roll..."."""
    cursor.take("both")
    holder = subject(cursor) or owner_by_name(cursor)
    if holder is None:
        return None
    cursor.take("also|each")
    found: list[Grant] | None
    if cursor.take(
        r"(?:cannot|do(?:es)? not|can no longer) (?:have|gain|receive|benefit from) (?:the benefits? of )?cover"
    ):
        return [Grant("Ignores Cover", "attack", Scope(target=holder))]
    if cursor.take(r"ha(?:ve|s)|gains?|receives?"):
        _note_title(cursor, holder)
        found = possessions(cursor)
    elif cursor.take("can"):
        found = _reroll(cursor)
        if found is None:
            found = _ignoring(cursor)
    else:
        found = _critical(cursor) if cursor.sees("scores?") else None
    return None if found is None else [one.given(Scope(holder=holder)) for one in found]


def _note_title(cursor: Cursor, holder: Party) -> None:
    """A keyword that the text makes up, as in "these units gain the VANGUARD keyword", stands for its holders."""
    start = cursor.at
    cursor.take("the")
    title = name(cursor)
    if title and holder.side == "friends" and cursor.sees(r"keyword|\.|$") and title not in CORE_KEYWORDS:
        plain = cursor.take(r"(?:keyword)?\.?$") and not pattern(r":|, (?![A-Z])|^(?:If|While|When)").search(
            cursor.text
        )
        titled = holder if plain else holder.given(own_gate())
        cursor.memory = cursor.memory._replace(titled=(*cursor.memory.titled, (title, titled)))
    cursor.at = start


@rule
def elliptic(cursor: Cursor, last: Grant) -> list[Grant] | None:
    """A clause that leaves out what the last one said: "..., or add 2", "...and has Stealth"."""
    if (match := cursor.take(rf"(?:add|subtract|by) ({DICE})(?! to| from)")) and last.phrase[:1] in ("+", "-"):
        if not match[1].isdigit():
            return [unsayable()]
        phrase = pattern(r"\d+").sub(match[1], last.phrase, 1)
        return [last._replace(phrase=phrase, scope=last.scope | marked("instead"))]
    if last.on == "mortal" and (match := cursor.take(rf"({DICE}) mortal (?:wounds?|damage)")):
        return [last._replace(phrase=match[1].replace(" ", ""), scope=last.scope | marked("instead"))]
    face = r"(?:on )?(?:an? )?(?:unmodified hit rolls? of )?([2-6])\+"
    if last.phrase.startswith(("Overwatch", "Critical")) and (match := cursor.take(face)):
        return [last._replace(phrase=f"{last.phrase[:-2]}{match[1]}+")]
    if cursor.take(r"(?:can )?(?:ha(?:s|ve)|gains?)|this is improved to") or cursor.sees(
        r"(?:the |an? )?(?:\[|\d\+|feel no|ward)"
    ):
        found = possessions(cursor)
    else:
        found = _reroll(cursor) if cursor.take("can") else None
        if found is None and last.on == "attack" and cursor.sees("scores? critical"):
            found = _critical(cursor)
    was = last.scope
    whose = Scope(
        holder=was.holder, attacker=was.attacker, weapons=was.weapons, phase=was.phase if last.on == "attack" else ""
    )
    if found and found[0].phrase.startswith("Critical"):
        whose |= Scope(target=was.target)
    return None if found is None else [one.given(whose) for one in found]
