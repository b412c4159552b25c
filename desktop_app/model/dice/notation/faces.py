"""Parses the faces of a die."""

from itertools import product

from desktop_app.model.dice.limits import MAX_SIDES
from desktop_app.model.dice.notation.remarks import NotationError, Span, rewrite
from desktop_app.model.dice.notation.scanner import NEEDS_BRACKETS, Scanner
from desktop_app.model.dice.notation.syntax import Faces


def read_faces(scanner: Scanner) -> Faces:
    """Take what follows a "d"."""
    letter, start = scanner.end - 1, scanner.start
    if (number := scanner.whole()) is not None:
        return _numbered_faces(scanner, number, scanner.since(start))
    if scanner.take("%"):
        return Faces(range(1, 101))
    if scanner.word() == "f" and scanner.take("f"):
        return Faces((-1, 0, 1), "listed")
    if scanner.take("{"):
        return _listed_faces(scanner, letter)
    if name := scanner.name():
        span = Span(start, start + len(name))
        raise NotationError(NEEDS_BRACKETS, span, rewrite(scanner.text, span, f"({name})"))
    raise scanner.missing('the number of sides after "d"', rewrite(scanner.text, Span(letter + 1, letter + 1), "6"))


def _numbered_faces(scanner: Scanner, number: int, span: Span) -> Faces:
    if number in (66, 666):
        scanner.note(f"d{number} reads d6s as digits here; most rollers roll 1 to {number}", span, f"({number})")
        digits = product("123456", repeat=len(str(number)))
        return Faces(tuple(int("".join(each)) for each in digits), "digits")
    return Faces(range(1, number + 1), span=span)


def _listed_faces(scanner: Scanner, start: int) -> Faces:
    if scanner.take("}"):
        raise NotationError("This die has no faces. List them, as in d{1,1,2,3}.", scanner.since(start))
    faces: list[int] = []
    while not faces or scanner.take(","):
        entry = scanner.start
        low = scanner.signed_whole("a whole number for a face")
        high = scanner.signed_whole('a whole number after ".."') if scanner.take("..") else low
        if high < low:
            rising = rewrite(scanner.text, scanner.since(entry), f"{high}..{low}")
            raise NotationError("A range of faces must rise.", scanner.since(entry), rising)
        check_sides(1, len(faces) + high - low + 1, scanner.since(start))
        faces += range(low, high + 1)
    if not scanner.take("}"):
        raise scanner.missing('a comma or "}"')
    return Faces(tuple(faces), "listed")


def check_sides(fewest: int, most: int, span: Span) -> None:
    if fewest < 1:
        raise NotationError(f"A die needs at least 1 side, and this one can have {fewest}.", span)
    if most > MAX_SIDES:
        raise NotationError(f"This is too big: a die can have {MAX_SIDES:,} sides at most.", span)
