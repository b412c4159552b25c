"""Names and keywords, which the grammar knows only by their capitals and their place."""

from functools import lru_cache

from desktop_app.model.abilities.grammar.cursor import Cursor, pattern, rule
from desktop_app.model.abilities.grammar.text.markup import NAME_JOINT

# Words that begin with a capital only because they begin a sentence, or are terms of the rules.
_PLAIN = frozenset(
    [
        "a",
        "add",
        "after",
        "all",
        "an",
        "and",
        "any",
        "at",
        "attack",
        "attacks",
        "before",
        "both",
        "but",
        "can",
        "change",
        "combat",
        "during",
        "each",
        "enemy",
        "engagement",
        "every",
        "for",
        "friendly",
        "from",
        "halve",
        "has",
        "have",
        "if",
        "ignore",
        "improve",
        "in",
        "inflict",
        "instead",
        "it",
        "its",
        "keyword",
        "keywords",
        "melee",
        "model",
        "models",
        "no",
        "on",
        "once",
        "one",
        "only",
        "or",
        "other",
        "otherwise",
        "pick",
        "ranged",
        "re-roll",
        "roll",
        "select",
        "shooting",
        "subtract",
        "such",
        "that",
        "the",
        "their",
        "then",
        "these",
        "they",
        "this",
        "those",
        "unit",
        "units",
        "unless",
        "until",
        "weapon",
        "weapons",
        "when",
        "while",
        "with",
        "worsen",
        "you",
        "your",
    ]
)
CORE_KEYWORDS = (
    "Battleline",
    "Character",
    "Infantry",
    "Mounted",
    "Vehicle",
    "Monster",
    "Psyker",
    "Fly",
    "Hero",
    "Wizard",
    "Priest",
)
CORE_ABILITIES = (
    "Deep Strike",
    "Scouts",
    "Infiltrators",
    "Stealth",
    "Lone Operative",
    "Leader",
    "Deadly Demise",
    "Fights First",
)
_WORD = (
    r"(?:'?[A-ZÀ-Þ])(?:[\wÀ-ÿ!-]|'(?!s\b)|'s(?=(?: [A-Z][A-Za-z-]+){1,4}(?: units?| models?| or |"
    r" keyword| that | wholly | within | to be )))*"
)
_LINK = r"(?:of the|OF THE|of|the|THE|with|WITH|on|ON|in|IN|to|da|de|&|" + NAME_JOINT + r"|AND)(?= '?[A-Z])"
_PLURAL = (
    r"\b(?:(Hero)es|(Monster|Vehicle|Character|Wizard|Priest|Psyker|Machine|"
    r"Manifestation|Beast|Walker|Fortification)s)$"
)
_TWO_WORDS = r"(?:War Machine|Epic Hero|Dedicated Transport|Faction Terrain|[^ /]+(?: (?:[a-z]+ ){1,2}[^ /]+)?)"


def name(cursor: Cursor) -> str | None:
    """Capitalised words in a row, with the small words that join them."""
    return None if cursor.text[cursor.at : cursor.at + 1].islower() else _name(cursor)


@rule
def _name(cursor: Cursor) -> str | None:
    start = end = cursor.at
    if start:
        cursor.take_cased(r"The(?= [A-Z])")
    while (word := cursor.take_cased(_WORD)) and _is_name_word(word[0].strip(), first=end == start):
        end = cursor.at
        cursor.take_cased(_LINK)
    cursor.at = end
    return title(cursor.since(start)) or None


def keywords(cursor: Cursor) -> tuple[str, ...] | None:
    """The terms of a filter, from such words as "non-Hero Clockwork Infantry or Walker"."""
    first = cursor.text[cursor.at : cursor.at + 1]
    return None if first.islower() and first != "n" else _keywords(cursor)


@rule
def _keywords(cursor: Cursor) -> tuple[str, ...] | None:
    terms: list[str] = []
    while cursor.take("non-"):
        names = _alternatives(cursor, "/")
        if not names:
            return None
        barred = pattern(rf"{_TWO_WORDS}(?:/{_TWO_WORDS})*").match("/".join(names))
        assert barred
        terms.append(f"non-{barred[0]}")
        if rest := "/".join(names)[barred.end() :].strip():
            more = _alternatives(cursor, _OR) if _joins(cursor, _OR) else []
            return (*terms, "/".join([rest, *more]))
        cursor.take(",(?= non-)")
    if names := _alternatives(cursor, _OR):
        terms.append("/".join(names))
        if cursor.sees("non-") and (rest_terms := keywords(cursor)):
            terms += rest_terms
    return tuple(terms) or None


def negated(term: str) -> str:
    return term.removeprefix("non-") if term.startswith("non-") else f"non-{term}"


@lru_cache(maxsize=1024)
def title(words: str) -> str:
    """Words in capitals, as a keyword is usually written."""
    return " ".join(
        "and" if word == NAME_JOINT else _titled(word, not place) for place, word in enumerate(words.split())
    )


_OR = r"/|,? ?(?:and/or|or|and)(?: an?)?|,"


def _is_name_word(word: str, first: bool) -> bool:
    return word.lower() not in _PLAIN or (not first and word.lower() in ("weapon", "weapons"))


def _alternatives(cursor: Cursor, joint: str) -> list[str]:
    names: list[str] = []
    while found := name(cursor):
        names.append(pattern(_PLURAL).sub(lambda match: match[1] or match[2], found))
        if not _joins(cursor, joint):
            break
    return names


def _joins(cursor: Cursor, joint: str) -> bool:
    """Moves past `joint` if a name follows it."""
    start = cursor.at
    if cursor.take(joint):
        after = cursor.at
        if name(cursor):
            cursor.at = after
            return True
    cursor.at = start
    return False


def _titled(word: str, first: bool) -> str:
    if not word.isupper() or word[0].isdigit() or (len(word) < 2 and not first and word != "A"):
        return word
    if not first and word in ("OF", "THE", "WITH", "ON", "IN", "AND", "TO", "FOR", "A"):
        return word.lower()
    return "/".join(
        pattern(r"[^'(\[]").sub(lambda letter: letter[0].upper(), part, count=1) for part in word.lower().split("/")
    )
