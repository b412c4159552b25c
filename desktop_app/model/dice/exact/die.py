"""One die of a term, after its re-rolls."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, Span, rewrite
from desktop_app.model.dice.notation.syntax import FaceTest, Modifiers
from desktop_app.model.dice.numbers import big

_NO_FACES = frozenset[int]()


@dataclass(slots=True)
class Die:
    roll: Odds  # The face that stands after any re-rolls.
    rerolled: frozenset[int]
    exploding: frozenset[int]  # Only faces that can stand.

    def split(self) -> tuple[Odds, Odds]:
        """The faces that explode, and those that don't."""
        return self.roll.where(self.exploding.__contains__), self.roll.where(lambda face: face not in self.exploding)


def make_die(faces: Sequence[int], modifiers: Modifiers, text: str) -> Die:
    """The die with these equally likely `faces`. `text` is the expression, for errors."""
    roll = Odds(faces, [1] * len(faces), big(len(faces))) if isinstance(faces, range) else Odds.of(Counter(faces))
    distinct = roll.outcomes
    rerolled = exploding = _NO_FACES
    if reroll := modifiers.reroll:
        tests = [test or FaceTest("=", distinct[0]) for test in reroll.tests]
        rerolled = frozenset(face for test in tests for face in filter(test.matches, distinct))
        if not rerolled:
            offers = _inclusive(text, reroll.span, tests[0], distinct)
            raise NotationError("No face of this die meets the test, so none is re-rolled.", reroll.span, *offers)
        if reroll.repeats and len(rerolled) == len(distinct):
            raise NotationError("This re-rolls every face, so it would never end.", reroll.span)
        roll = roll.where(lambda face: face not in rerolled) if reroll.repeats else _reroll_once(roll, rerolled)
    if explosion := modifiers.explosion:
        test = explosion.test or FaceTest("=", distinct[-1])
        if not any(map(test.matches, reversed(distinct))):
            offers = _inclusive(text, explosion.span, test, distinct)
            if re.match(r"x(?!o)", text[explosion.span.start :], re.IGNORECASE) and test.relation == "=":
                offers.append(rewrite(text, explosion.span, f"*{test.number}", "multiply"))
            raise NotationError("No face of this die meets the test, so none explodes.", explosion.span, *offers)
        exploding = frozenset(filter(test.matches, roll.outcomes))
        if len(exploding) == len(roll.outcomes):
            raise NotationError("This die explodes on every face, so it would never stop.", explosion.span)
    return Die(roll, rerolled, exploding)


def _reroll_once(roll: Odds, rerolled: frozenset[int]) -> Odds:
    again = sum(weight for face, weight in roll.items() if face in rerolled)
    weights = [weight * (again if face in rerolled else again + roll.total) for face, weight in roll.items()]
    return Odds(roll.outcomes, weights, roll.total**2)


def _inclusive(text: str, span: Span, test: FaceTest, faces: Sequence[int]) -> list[Alternative]:
    """How Roll20 would take a strict test, if a face would meet that."""
    if test.relation not in ("<", ">") or test.number not in faces:
        return []
    return [rewrite(text, span, text[span.start : span.end].replace(test.relation, f"{test.relation}="))]
