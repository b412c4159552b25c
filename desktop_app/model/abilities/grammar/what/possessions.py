"""What a weapon or a model can be said to have: abilities, saves, and the terse "+1 S"."""

from desktop_app.model.abilities.grammar.cursor import DICE, Cursor, pattern, rule
from desktop_app.model.abilities.grammar.meaning import Grant, Scope, own_gate
from desktop_app.model.abilities.grammar.what.stats import NAME, Stat, added, set_to, stat_name, stats, unsayable
from desktop_app.model.abilities.grammar.who.names import name

_PLAIN = (
    r"lethal hits|devastating wounds|ignores? cover|twin[- ]linked|precision|lance|heavy|torrent|blast|indirect fire|"
    r"psychic|conversion|cleave"
)
_NUMBERED = rf"(sustained hits|rapid fire|melta|cleave|blast) ({DICE})"
_INERT = r"assault|pistol|hazardous|close-quarters|extra attacks|one shot|shoot in combat"
_SIGMAR = {
    "crit (2 hits)": "Crit (2 Hits)",
    "crit (auto-wound)": "Crit (Auto-wound)",
    "crit (mortal)": "Crit (Mortal)",
    "charge (+1 damage)": "Charge (+1 Damage)",
    "anti-charge (+1 rend)": "Anti-charge (+1 Rend)",
}
_SOURCE = r"(?:by )?(?:(?:spell|prayer)s?(?: abilities)?|(?:abilities used by )?manifestations)"
_MAGIC = (
    rf"against (mortal )?damage (?:points )?inflicted {_SOURCE}(?:,? (?:and |or )?{_SOURCE})*"
    r"(?: \(including fight abilities\))?"
)
_HARM = r"mortal (?:wounds?|damage)|\[?psychic\]? attacks?"


@rule
def possessions(cursor: Cursor, options: bool = False) -> list[Grant] | None:
    """A list of them. With "or" in it, they are options."""
    if cursor.memory.offered and cursor.take(
        r"(?:that|the)(?: selected| chosen)?(?: weapon)? abilit(?:y|ies)(?: you (?:picked|selected))?"
    ):
        return list(cursor.memory.offered)
    if cursor.take("the following abilit(?:y|ies)"):
        return []
    cursor.take("either|both")
    groups = [_possession(cursor)]
    if groups[0] is None:
        return None
    apart = False  # Each has its own kind of attack: "this against melee attacks and that against ranged attacks".
    while more := _another(cursor) or _after_phase(cursor):
        options = options or more[0] is True
        if isinstance(more[0], Scope):
            apart, groups[-1] = True, [one.given(more[0]) for one in groups[-1] or ()]
        groups.append(more[1])
    if apart and (phase := _phase(cursor)):
        groups[-1] = [one.given(phase) for one in groups[-1] or ()]
    grants = [one for group in groups for one in group or ()]
    if options:
        return [one.given(own_gate() | Scope(option=one.phrase, choice="or")) for one in grants]
    return grants


@rule
def _another(cursor: Cursor) -> tuple[bool, list[Grant]] | None:
    joint = cursor.take(r",? ?(?:and|(or))|[,;]|(?=\[)")
    found = _possession(cursor) if joint else None
    if not joint or found is None or ("," in joint[0] and cursor.sees("if|instead" if joint[1] else "as well if")):
        return None  # A last one with a condition of its own is a clause of its own.
    return bool(joint[1]), found


@rule
def _after_phase(cursor: Cursor) -> tuple[Scope, list[Grant]] | None:
    phase = _phase(cursor)
    more = _another(cursor) if phase else None
    return (phase, more[1]) if phase and more and more[1] and not more[0] else None


def _phase(cursor: Cursor) -> Scope | None:
    match = cursor.take("against (melee|ranged) attacks")
    return Scope(phase="melee" if match[1] == "melee" else "shooting") if match else None


@rule
def _possession(cursor: Cursor) -> list[Grant] | None:
    cursor.take(r"(?:your choice of |either )?(?:the|an?)")
    for read in (_weapon_ability, _defence, _terse, _changed, _characteristic, _other_ability):
        found = read(cursor)
        if found is not None:
            cursor.take(r"(?:weapon )?abilit(?:y|ies)|keywords?")
            return found
    return None


@rule
def _weapon_ability(cursor: Cursor) -> list[Grant] | None:
    bracket = cursor.take(r"\[")
    phrases: list[str] = []
    while (phrase := _ability_name(cursor)) is not None:
        if bracket and (only := cursor.take(r": ?([a-z/ -]{1,60})(?=\])")):
            phrase += ": " + only[1].title().replace("Non-", "non-")
        phrases.append(phrase)
        if not (bracket and cursor.take(",")):
            break
    if not phrases or (bracket and not cursor.take(r"\]+")):
        return None
    return [Grant(phrase, "attack") for phrase in phrases if phrase]


def _ability_name(cursor: Cursor) -> str | None:
    if match := cursor.take(_NUMBERED):
        return f"{match[1].title()} {match[2].upper().replace(' ', '')}"
    if match := cursor.take(_PLAIN):
        words = match[0].strip().title().replace("Ignore ", "Ignores ")
        return "Twin-linked" if words.startswith("Twin") else words
    if match := cursor.take(r"((?:crit|charge|anti-charge)) ?(\([^()]{1,14}\))"):
        return _SIGMAR.get(f"{match[1]} {match[2]}")
    if match := cursor.take(r"anti[- ](?!x )([a-z][a-z /-]{0,40}?) ?(?:([2-6]\+)|\(\+1 rend\))"):
        keyword = "/".join(part.strip().title() for part in match[1].split("/")).replace("Non-", "non-")
        return f"Anti-{keyword} {match[2] or '(+1 Rend)'}"
    return "" if cursor.take(_INERT) else None


@rule
def _defence(cursor: Cursor) -> list[Grant] | None:
    if match := cursor.take(
        r"([2-6])\+ (?:invulnerable sav(?:e|ing throw)|insv)|(?:invulnerable save|insv)"
        r"(?: characteristic)?(?: of)? ([2-6])\+"
    ):
        return [Grant(f"Invulnerable {match[1] or match[2]}+", "body")]
    if match := cursor.take(
        r"\[?(?:feel no pain|ward(?: save)?(?: of)?) ?\(?([2-6])\+?\)?\]?|([2-6])\+ (?:feel no pain|ward)"
    ):
        phrase = f"Feel No Pain {match[1] or match[2]}+"
        cursor.take("ability")
        if magic := cursor.take(_MAGIC):
            return [Grant(phrase + " against mortal wounds" * bool(magic[1]), "body", own_gate("against magic"))]
        if harms := cursor.take(rf"against (?:{_HARM})(?:,? (?:and|or|and/or) (?:against )?(?:{_HARM}))?"):
            narrower = cursor.sees("inflicted|caused|from|that|made|(?:,? ?and|,) (?:critical|attacks|against)")
            kinds = [kind for kind in ("psychic attacks", "mortal wounds") if kind.split()[0] in harms[0]]
            return [unsayable()] if narrower else [Grant(f"{phrase} against {kind}", "body") for kind in kinds]
        return [Grant(phrase, "body")]
    if cursor.take(r"\[?stealth\]?"):
        return [Grant("Stealth", "body")]
    if cursor.take("benefits? of cover|cover"):
        return [Grant("Cover", "body")]
    return None


@rule
def _terse(cursor: Cursor) -> list[Grant] | None:
    if match := cursor.take(r"([2-6])\+ (?:sv|save)(?: characteristic)?"):
        return set_to(Stat("Save"), match[1])
    change = cursor.take(rf"([+-])({DICE})\"?|([+-])(\d)(?=[a-z])\B|([+-])(\d)([a-z]{{1,2}})")
    if not change:
        return None
    sign, amount = 1 if change[0][0] == "+" else -1, change[2] or change[4] or change[6]
    found: list[Stat] | None = []
    if change[7]:
        found = [Stat(stat_name(change[7]))] if pattern(NAME).fullmatch(change[7]) else None
    elif cursor.take("to"):
        found = stats(cursor) or ([Stat(word[0].strip())] if (word := cursor.take("hit|wound")) else None)
    else:
        names = []
        while match := cursor.take(NAME):
            names.append(Stat(stat_name(match[1])))
            if not cursor.take(rf"(?:,|and)(?= {NAME}\b(?! \d))"):
                break
        found = names
    return [made for stat in found for made in added(stat, sign, amount, better=True)] if found else None


@rule
def _changed(cursor: Cursor) -> list[Grant] | None:
    """ "Have their Strength characteristic improved by 1"."""
    match = cursor.take(rf"(?:their|its) {NAME}(?: characteristics?)? (?:(improved)|worsened) by (\d)")
    return added(Stat(stat_name(match[1])), 1 if match[2] else -1, match[3], better=True) if match else None


@rule
def _characteristic(cursor: Cursor) -> list[Grant] | None:
    cursor.take("maximum(?= (?:damage|attacks) characteristic of 1\\b)")
    match = cursor.take(rf"{NAME}(?: characteristics?)? of (-?(?:{DICE}))[+\"]?(?! or )")
    if not match:
        return None
    stat = Stat(stat_name(match[1]))
    if stat.name == "Wounds" and match[2].isdigit() and (old := cursor.take(r"instead of (\d{1,2})")):
        change = int(match[2]) - int(old[1])
        return added(stat, 1 if change > 0 else -1, str(abs(change)), better=True)
    return set_to(stat, match[2])


@rule
def _other_ability(cursor: Cursor) -> list[Grant] | None:
    """An ability or keyword named but not spelled out here, such as one that bears on movement."""
    found = name(cursor)
    if (
        not found
        or cursor.sees(r"characteristics?|rolls?|\((?!\d\))")
        or pattern(r"^(?:Crit|Ward|Anti|Feel|Sustained|Rapid|Melta|Companion)\b").match(found)
    ):
        return None
    cursor.take(r"(?:d?\d{1,2})[\"+]?|\(\d\)")
    return []
