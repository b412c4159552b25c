"""Reads a rule phrase into a typed rule, and says where it belongs."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from desktop_app.model.basics.errors import InputError, located
from desktop_app.model.basics.text import fold, nearest, quote, tidy
from desktop_app.model.rules import limits
from desktop_app.model.rules.games import GAMES, Game
from desktop_app.model.rules.phrase import PHRASES, Phrase, Place
from desktop_app.model.rules.rule import Rule, strength_tests
from desktop_app.model.rules.situation import Phase
from desktop_app.model.rules.target_tests import keyword_test, target_test
from desktop_app.model.rules.values import parse_face, parse_roll
from desktop_app.model.rules.vocabulary import ABILITIES, HAZARDOUS, HEADINGS, NOTHING

_PHASES: dict[str, Phase] = {" in melee": "melee", " at range": "shooting"}
_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[0-9]+"
_SLOTS = {
    "KEYWORD": r"(?P<keywords>[^:()]*[^:() 0-9]) ?",
    "±N": r"(?P<signed>[+-] ?[0-9]+)",
    "+N": r"(?P<signed>\+ ?[0-9]+)",
    "-N": r"(?P<signed>- ?[0-9]+)",
    "N+": r"(?P<face>[0-9]+) ?\+{0,3}",
    "N": r"(?P<number>[0-9]+)",
    "X": rf"(?P<roll>{_DICE})",
}
_SLOT = re.compile(r"(KEYWORD|[±+-]N\b|\bN\+|\bN\b|\bX\b)")
# A rule may end with where it comes from, as in "+1 to hit [Keen eye]".
_SOURCE = re.compile(r"(?<=\S) \[([^][]+)\]$")
_LONGEST_SOURCE = 100
_ROUND_BRACKETS = str.maketrans("[]", "()")


class Offer(NamedTuple):
    """A phrase in the words of one game, for a list to pick from."""

    example: str
    summary: str
    group: str
    phrase: Phrase


@lru_cache(maxsize=4096)
def parse_rule(text: str) -> Rule:
    """The rule that `text` spells, in any letter case. An unknown phrase's error names the nearest known one."""
    rule = find_rule(text)
    if rule is None:
        raise InputError(f"{quote(tidy(text))} is not a known rule.{_suggestion(text)}")
    return rule


def parse_rules(texts: Iterable[str]) -> tuple[Rule, ...]:
    return tuple(map(parse_rule, texts))


def find_rule(text: str) -> Rule | None:
    """As `parse_rule`, but None for an unknown phrase, without the slow search for the nearest one."""
    if sourced := _SOURCE.search(text, max(len(text) - _LONGEST_SOURCE - 3, 0)):
        rule = _find_bare_rule(text[: sourced.start()])
        return rule and rule._replace(text=f"{rule.text} [{tidy(sourced[1])}]")
    return _find_bare_rule(text)


def with_conditions(rule: Rule, tests: Sequence[str], phase: Phase | None, source: str) -> str:
    """The text of `rule` with more `tests` of the target, perhaps a `phase`, and a `source` unless it names one."""
    sourced = _SOURCE.search(rule.text)
    text = rule.text[: sourced.start()] if sourced else rule.text
    endings = {named: ending for ending, named in _PHASES.items()}
    text = text.removesuffix(endings[rule.phase]) if rule.phase else text
    for test in tests:
        text += f"{',' if ':' in text else ':'} {test}"
    phase = phase or rule.phase
    name = sourced[1] if sourced else tidy(source).translate(_ROUND_BRACKETS)[:_LONGEST_SOURCE].strip()
    return text + (endings[phase] if phase else "") + (f" [{name}]" if name else "")


def _find_bare_rule(text: str) -> Rule | None:
    if len(text) > limits.LONGEST_TEXT:
        raise InputError(f"{quote(text)} is not a known rule: the limit is {limits.LONGEST_TEXT} characters.")
    body, against, phase = _split_conditions(fold(text))
    for spelling, phrase in _spellings().get(_initial(body), ()):
        if match := _pattern(spelling).fullmatch(body):
            with located(quote(tidy(text))):
                return _with_conditions(_filled(phrase, spelling, match.groupdict()), against, phase)
    return None


def valid_rule(text: str) -> Rule | None:
    """As `find_rule`, but also None for a known phrase with a number or a condition that won't do."""
    try:
        return find_rule(text)
    except InputError:
        return None


def phrases_for(game: str, place: Place) -> tuple[Offer, ...]:
    """The phrases that can do something at `place` in `game`, group by group."""
    edition = GAMES[game]
    word = edition.reword
    return tuple(
        Offer(word(phrase.example), word(phrase.summary), phrase.group, phrase)
        for heading in dict.fromkeys((*HEADINGS, *(phrase.group for phrase in PHRASES)))
        for phrase in (sorted(PHRASES, key=lambda each: each.spelling) if heading == ABILITIES else PHRASES)
        if phrase.group == heading and place in phrase.places and edition.has(phrase)
    )


def misfit(rule: Rule, game: str, place: Place) -> str | None:
    """Why `rule` is an error at `place` in `game`, or None if it may stand there.

    A unit may both attack and be attacked, so it may hold any phrase in either role.
    """
    return _misfit(rule.phrase, game, place)


@cache
def _misfit(phrase: Phrase, game: str, place: Place) -> str | None:
    if phrase.only not in ("", GAMES[game].family):
        origin = next(each for each in GAMES.values() if each.family == phrase.only)
        return f"it is {origin.an_ability}, which {GAMES[game].name} lacks"
    if place != "weapon" and phrase.places == {"weapon"}:
        return "a unit's weapons don't show which model has it, so it belongs on each weapon of that model"
    if place in ("weapon", "model") and place not in phrase.places:
        homes = [f"a {home}" for home in ("weapon", "model", "unit") if home in phrase.places]
        return f"it belongs on {' or '.join(homes)}, not on a {place}"
    return None


def _split_conditions(text: str) -> tuple[str, str | None, Phase | None]:
    """The phrase itself, the tests after its colon, and its phase, which may stand on either side of those."""
    body, colon, against = text.partition(":")
    body = body.strip()
    for ending, phase in _PHASES.items():
        if against.endswith(ending):
            return body, against.removesuffix(ending), phase
        if body.endswith(ending):
            return body.removesuffix(ending), against if colon else None, phase
    return body, against if colon else None, None


def _initial(text: str) -> str:
    """Sorts phrases into small groups, so that few patterns need compiling."""
    return text[:2].casefold() if text[:2].isalpha() else ""


@cache
def _spellings() -> dict[str, list[tuple[str, Phrase]]]:
    groups: dict[str, list[tuple[str, Phrase]]] = {}
    for phrase in PHRASES:
        reworded = (game.reword(phrase.spelling) for game in GAMES.values())
        for spelling in dict.fromkeys((phrase.spelling, *phrase.also, *reworded)):
            groups.setdefault(_initial(spelling), []).append((spelling, phrase))
    return groups


@cache
def _pattern(spelling: str) -> re.Pattern[str]:
    """Spaces and hyphens between words may be swapped or left out."""
    pieces = (
        _SLOTS.get(piece) or re.escape(piece.casefold()).replace(r"\-", "[ -]? ?").replace(r"\ ", "[ -]??")
        for piece in _SLOT.split(spelling)
    )
    # A hyphen in front of a number is a minus sign, not a space.
    return re.compile("".join(pieces).replace("[ -]??(?P", " ?(?P"))


def _filled(phrase: Phrase, spelling: str, slots: dict[str, str]) -> Rule:
    """The rule that `spelling` gives with the text found in its `slots`."""
    number, roll, tests = phrase.amount, None, []
    shown = {}
    if "keywords" in slots:
        tests.append(keyword_test(slots["keywords"]))
        shown["KEYWORD"] = str(tests[0])
    if "face" in slots:
        number = parse_face(slots["face"], 2, 6) or 0
        shown["N+"] = f"{number}+"
    elif "roll" in slots:
        roll = parse_roll(slots["roll"], phrase.least, limits.MOST_IN_PHRASE)
        shown["X"] = str(roll)
        spelling = phrase.spelling.replace("mortal wounds", "mortal wound" if roll.highest == 1 else "mortal wounds")
    elif digits := slots.get("signed") or slots.get("number"):
        number = parse_roll(digits.lstrip("+- "), phrase.least, limits.MOST_IN_PHRASE).plus
        number *= -1 if digits[0] == "-" else 1
        shown = dict.fromkeys(("±N", "+N", "-N"), f"{number:+}") | {"N": str(number)}
        if phrase.spelling.endswith(" N"):  # AP is set to the same with either sign.
            number = abs(number)
    return Rule(_SLOT.sub(lambda slot: shown[slot[0]], spelling), phrase, number, roll, tuple(tests))


def _with_conditions(rule: Rule, against: str | None, phase: Phase | None) -> Rule:
    if against is not None:
        if not rule.phrase.is_attack:
            raise InputError("only an attack rule can depend on the target's keywords or strength")
        tests = tuple(dict.fromkeys(map(target_test, against.split(","))))
        rule = rule._replace(text=f"{rule.text}: {', '.join(map(str, tests))}", tests=(*rule.tests, *tests))
        if rule.phrase is HAZARDOUS and strength_tests([rule]):
            raise InputError("a test for Hazardous can't depend on the target's strength")
    for ending, named in _PHASES.items():
        if named == phase:
            rule = rule._replace(text=rule.text + ending, phase=phase)
    return rule


def _suggestion(text: str) -> str:
    """Names the nearest phrase, with the user's own number in it where that fits."""
    body = _split_conditions(fold(text))[0]
    digit = re.search(r"[2-6]", body)
    examples = [phrase.example for phrase in PHRASES]
    examples += [game.reword(example) for game in GAMES.values() for example in examples]
    example = nearest(body, examples)
    if example is None:
        return ""
    if digit and "(" not in example and not example.endswith(("of 1", "is 1")):
        example = re.sub(r"[0-9]", digit[0], example)
    return f' Did you mean "{example}"?'


def why_never(rule: Rule, game: Game, place: Place) -> str | None:
    """Why `rule` does nothing at `place` in any matchup of `game`."""
    phrase = rule.phrase
    if reason := misfit(rule, game.key, place):
        return reason
    if phrase.mechanic is NOTHING and phrase not in game.overruling:
        return NOTHING.idle
    if not game.has(phrase):
        return f"it does nothing in {game.name}"
    if place not in phrase.places:
        return "it counts only when this unit " + ("attacks" if phrase.is_attack else "is the target")
    return None
