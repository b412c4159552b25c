"""Parses what follows dice or a group: re-rolls, explosions, clamps, keeps and counts."""

import re
from collections import defaultdict
from typing import NamedTuple

from desktop_app.model.dice.limits import MAX_DEPTH
from desktop_app.model.dice.notation.remarks import NotationError, Span, rewrite
from desktop_app.model.dice.notation.scanner import Scanner
from desktop_app.model.dice.notation.syntax import (
    NO_MODIFIERS,
    Explosion,
    FaceTest,
    KeepOrDrop,
    Modifiers,
    RerollClause,
)

_KINDS = {
    word: kind
    for kind, words in {
        "re-roll": "r ro rr",
        "explode": "! !! x xo e",
        "depth": "depth",
        "min": "min mi",
        "max": "max ma",
        "keep": "k kh kl d dl dh pl ph",
        "advantage": "adv dis",
        "count": "cs cf",
        "subtract": "df f",
    }.items()
    for word in words.split()
}
_REPEATABLE = ("re-roll", "keep")
_ON_GROUPS = ("keep", "count", "subtract")
_ENDED_BY_SPACE = ("!", "!!", "x", "xo")
_NEED_TEST = ("e", "cs", "cf", "df", "f")
_NEED_NUMBER = ("k", "d", "depth", "min", "mi", "max", "ma")
_DEFAULT_DEPTH = 9
_ONLY_AN_EXPLOSION = re.compile("[0-9]*d[0-9]+![1-9]")
_ONLY_A_KEEP = re.compile("[0-9]*d[0-9]+k[0-9]+")
REROLLS_ONCE = '"r" re-rolls once here; Roll20 and rpg-dice-roller re-roll until the test fails'


class _Written(NamedTuple):
    word: str
    span: Span
    test: FaceTest | None
    number: int


def read_modifiers(scanner: Scanner, on_group: bool = False) -> Modifiers:
    """Take all the modifiers ahead. `adv` and `dis` come back as a selection: the caller adds the second die."""
    if not (word := _next_word(scanner)):
        return NO_MODIFIERS
    found: dict[str, list[_Written]] = defaultdict(list)
    while word:
        written = _read_one(scanner, word)
        kind = _KINDS[word]
        if on_group and kind not in _ON_GROUPS:
            reason = f'A group can only keep, drop or count; "{word}" belongs on the dice inside it.'
            raise NotationError(reason, written.span)
        if found[kind] and kind not in _REPEATABLE:
            raise _twice(scanner.text, kind, found[kind][0], written)
        found[kind].append(written)
        _note_other_meaning(scanner, written)
        word = _next_word(scanner)
    if any(each.word == "r" for each in found["re-roll"]):
        span = Span(found["re-roll"][0].span.start, scanner.end)
        scanner.note(REROLLS_ONCE, span, re.sub("ro?", "rr", scanner.lower[span.start : span.end]))
    if found["subtract"] and [count.word for count in found["count"]] != ["cs"]:
        subtract = found["subtract"][0]
        raise NotationError(f'"{subtract.word}" takes failures away from successes, so it needs "cs".', subtract.span)
    selections = tuple(keep_or_drop(each.word, each.span, each.number) for each in found["keep"] + found["advantage"])
    if found["advantage"] and found["keep"]:
        last = selections[-1]
        raise NotationError(f'"{last.word}" already keeps one die of two, so it takes no keep or drop.', last.span)
    return Modifiers(
        reroll=_reroll(found["re-roll"]),
        explosion=_explosion(found["explode"], found["depth"]),
        minimum=found["min"][0].number if found["min"] else None,
        maximum=found["max"][0].number if found["max"] else None,
        selections=selections,
        counts=found["count"][0].test if found["count"] else None,
        subtracts=found["subtract"][0].test if found["subtract"] else None,
        counts_span=found["count"][0].span if found["count"] else None,
    )


def keep_or_drop(word: str, span: Span, number: int = 1) -> KeepOrDrop:
    keeps = word in ("k", "kh", "kl", "adv", "dis")
    return KeepOrDrop(keeps, word in ("k", "kh", "dh", "ph", "adv"), number, word, span)


def _next_word(scanner: Scanner) -> str:
    if scanner.ahead == "!":
        return "" if scanner.spaced and scanner.sees("!=") else "!!" if scanner.sees("!!") else "!"
    word = scanner.word()
    if word not in _KINDS or (scanner.spaced and (word in ("x", "d") or scanner.sees_last_word())):
        return ""
    return word


def _read_one(scanner: Scanner, word: str) -> _Written:
    start = scanner.start
    scanner.advance(len(word))
    test = number = None
    if _KINDS[word] in ("re-roll", "explode", "count", "subtract"):
        ended = scanner.spaced and word in _ENDED_BY_SPACE
        test = None if ended else scanner.face_test(may_meet_all=word in ("r", "ro"))
        if test is None and word in _NEED_TEST:
            raise scanner.missing(f'a face or a test after "{word}", as in {word}6 or {word}>=5')
    elif _KINDS[word] != "advantage":
        number = scanner.whole()
        if number is None and word in _NEED_NUMBER:
            spelt_out = {"k": "kh", "d": "dl"}.get(word)
            offers = [rewrite(scanner.text, scanner.since(start), spelt_out)] if spelt_out else []
            raise scanner.missing(f'a whole number after "{word}"', *offers)
    return _Written(word, scanner.since(start), test, 1 if number is None else number)


def _twice(text: str, kind: str, first: _Written, second: _Written) -> NotationError:
    if {first.word, second.word} == {"cs", "cf"}:
        reason = '"cs" and "cf" each count dice here, so use only one. If they mark criticals, leave them out.'
        between, failures = text[first.span.end : second.span.start], (first if first.word == "cf" else second).span
        unmarked = rewrite(text, Span(first.span.start, second.span.end), between)
        net = rewrite(text, Span(failures.start, failures.start + 2), "df", "take failures from successes")
        return NotationError(reason, second.span, unmarked, net)
    return NotationError(f"A term takes only one {kind} modifier.", second.span, rewrite(text, second.span, ""))


def _reroll(written: list[_Written]) -> RerollClause | None:
    if not written:
        return None
    repeats = written[0].word == "rr"
    for other in written:
        if (other.word == "rr") != repeats:
            raise NotationError('"r" re-rolls once and "rr" until the test fails: use one kind.', other.span)
    return RerollClause(tuple(each.test for each in written), repeats, written[0].span)


def _explosion(written: list[_Written], depths: list[_Written]) -> Explosion | None:
    if depths and (not written or written[0].word == "xo"):
        raise NotationError('"depth" limits explosions, so it needs "!", "!!", "x" or "e".', depths[0].span)
    if not written:
        return None
    depth = depths[0].number if depths else 1 if written[0].word == "xo" else _DEFAULT_DEPTH
    if depth > MAX_DEPTH:
        raise NotationError(f"This is too big: the depth can be {MAX_DEPTH} at most.", depths[0].span)
    return Explosion(written[0].test, depth, written[0].word == "!!", written[0].span)


def _note_other_meaning(scanner: Scanner, written: _Written) -> None:
    word, span, test = written.word, written.span, written.test
    if word == "k":
        number = written.number
        message = f'"k{number}" keeps the highest {number} here; Avrae keeps the dice showing {number}'
        scanner.note(message, span, f"cs{number}*{number}", harmless=bool(_ONLY_A_KEEP.fullmatch(scanner.lower)))
    elif word in ("!", "x") and test and test.relation == "=":
        number = test.number
        if scanner.lower.startswith("!=", span.start):
            scanner.note(f'"!={number}" explodes on {number} here; in Avrae it is "not equal"', span, f" != {number}")
        elif scanner.lower[span.start + 1].isdigit() and word == "x":
            scanner.note(f'"x{number}" explodes on {number} here; in rulebooks it multiplies', span, f"*{number}")
        elif scanner.lower[span.start + 1].isdigit():
            message = f'"!{number}" explodes on {number} here; in newer rpg-dice-roller it is a depth'
            scanner.note(message, span, f"! depth {number}", harmless=bool(_ONLY_AN_EXPLOSION.fullmatch(scanner.lower)))
