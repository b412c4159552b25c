"""From typed dice notation to exact odds."""

from dataclasses import dataclass

from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.planning import PlannedRoll
from desktop_app.model.dice.notation.parser import parse
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, OtherMeaning, Span
from desktop_app.model.dice.notation.scanner import clean
from desktop_app.model.dice.plain_english import read_aloud

_ROUNDING = "Only the final result is rounded, down; Roll20 and Foundry keep the fraction (multiply the roll to see it)"


@dataclass(frozen=True, slots=True)
class Evaluation:
    expression: str
    odds: Odds
    summary: str  # What is rolled, in plain English.
    notes: tuple[OtherMeaning, ...]  # What other rollers make of the same text.

    @property
    def reading(self) -> str:
        """The summary and the notes, as one paragraph."""
        notes = (
            f"{note.message} (write {note.alternative.text})." if note.alternative else f"{note.message}."
            for note in self.notes
        )
        return " ".join((self.summary, *notes))


def evaluate(text: str) -> Evaluation:
    """The exact odds of a dice expression. Raises `NotationError`, an `InputError`, if it can't be rolled."""
    try:
        plan = make_plan(text)
        odds = plan.solve()
    except NotationError as error:
        raise _as_typed(error, text) from None
    notes: dict[str, OtherMeaning] = {}
    for note in plan.notes:
        if note.message not in notes:
            notes[note.message] = note if note.alternative and _parses(note.alternative) else OtherMeaning(note.message)
    if plan.rounds:
        notes[_ROUNDING] = OtherMeaning(_ROUNDING)
    return Evaluation(text, odds, read_aloud(plan), tuple(notes.values()))


def make_plan(text: str) -> PlannedRoll:
    """Check `text` and plan it, without doing the work."""
    return PlannedRoll(parse(clean(text)[0]))


def _as_typed(error: NotationError, typed: str) -> NotationError:
    """`error` with its place in the text as it was typed, and only those alternatives that are well formed."""
    places = clean(typed)[1]
    span = Span(places[error.span.start], places[error.span.end]) if places else error.span
    return NotationError(error.reason, span, *filter(_parses, error.alternatives))


def _parses(alternative: Alternative) -> bool:
    try:
        parse(alternative.text)
    except NotationError:
        return False
    return True
