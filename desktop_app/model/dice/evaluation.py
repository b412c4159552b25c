"""From typed dice notation to exact odds."""

import re
from dataclasses import dataclass, replace

from desktop_app.model.basics.errors import InputError
from desktop_app.model.dice.exact.odds import Odds
from desktop_app.model.dice.exact.planning import THE_TOTAL, PlannedRoll
from desktop_app.model.dice.limits import MAX_LENGTH, MAX_PLANNING, MAX_WORK, Meter
from desktop_app.model.dice.notation.modifiers import REROLLS_ONCE
from desktop_app.model.dice.notation.program import parse
from desktop_app.model.dice.notation.remarks import Alternative, NotationError, OtherMeaning, Span
from desktop_app.model.dice.notation.scanner import clean
from desktop_app.model.dice.notation.syntax import Expression, Faces, Number, Sweep
from desktop_app.model.dice.notation.twice import written_twice
from desktop_app.model.dice.plain_english import read_aloud
from desktop_app.model.dice.programs.sweeps import plan_program

_ROUNDING = "Only the final result is rounded, down; Roll20 and Foundry keep the fraction (multiply the roll to see it)"
_TWO_TESTS = re.compile("[<>=≤≥≠][^<>=≤≥≠]+[<>=≤≥≠]")
_TRYING_OFFERS = 0.5  # Estimated seconds, for all that are made about one text.
_LIGHT = 1e-3  # Estimated seconds.


@dataclass(frozen=True, slots=True)
class Evaluation:
    expression: str
    results: tuple[Odds, ...]  # One, or one for each value of the sweep.
    words: tuple[str, ...]  # If there are any, outcome i is `words[i]`. They are in the order written.
    sweep: Sweep | None
    summary: str  # What is rolled, in plain English.
    notes: tuple[OtherMeaning, ...]  # What else the same text may mean.

    @property
    def odds(self) -> Odds:
        """The result, for whatever takes one distribution of numbers."""
        if self.sweep:
            name, value = self.sweep.name, self.sweep.values[0]
            raise InputError(f'This needs one result, not a sweep. In place of "for", begin with {name} = {value};')
        if self.words:
            raise InputError("This needs outcomes that are numbers, and this roll gives words.")
        return self.results[0]

    def label(self, outcome: int) -> int | str:
        return self.words[outcome] if self.words else outcome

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
    trying = Meter(_TRYING_OFFERS)
    try:
        expression = parse(clean(text)[0])
        plans, words = _plans(expression, Meter(MAX_PLANNING), Meter(MAX_WORK))
        results = tuple(plan.solve() for plan in plans)
    except NotationError as error:
        places = clean(text)[1]
        span = Span(places[error.span.start], places[error.span.end]) if places else error.span
        offers = (_workable(offer, trying, error.reason) for offer in error.alternatives)
        raise NotationError(error.reason, span, *filter(None, offers)) from None
    notes: dict[str, OtherMeaning] = {}
    tested = expression.is_program or _TWO_TESTS.search(text)
    for note in [*(written_twice(expression) if tested else ()), *(note for plan in plans for note in plan.notes)]:
        if note.message not in notes:
            offer = note.alternative
            if offer and not _surely_works(note, plans[0]):
                offer = _workable(offer, trying)
            notes[note.message] = OtherMeaning(note.message, offer)
    if plans[0].rounds and not expression.is_program:
        notes[_ROUNDING] = OtherMeaning(_ROUNDING)
    return Evaluation(text, results, words, expression.sweep, read_aloud(plans), tuple(notes.values()))


def make_plan(text: str) -> PlannedRoll:
    """Check `text` and plan it term by term, without doing the work."""
    expression = parse(clean(text)[0])
    if expression.is_program:
        raise InputError("Combinations are listed only for plain dice: no names, conditions, pool questions or sweep.")
    return PlannedRoll(expression, Meter(MAX_PLANNING), Meter(MAX_WORK))


def _plans(expression: Expression, planning: Meter, work: Meter) -> tuple[list[PlannedRoll], tuple[str, ...]]:
    return plan_program(expression, work) if expression.is_program else ([PlannedRoll(expression, planning, work)], ())


def _surely_works(note: OtherMeaning, plan: PlannedRoll) -> bool:
    """Whether the other meaning needs no trying, which takes as long again as a light roll itself."""
    if plan.expression.is_program or plan.root.whole_cost > _LIGHT or len(plan.expression.text) > MAX_LENGTH // 2:
        return False
    if note.message != REROLLS_ONCE:
        return note.harmless
    return all(  # Then "rr" only takes some faces away.
        isinstance(node.count, Number)
        and isinstance(node.sides, Faces)
        and not node.modifiers.explosion
        and len(term.dice[0].rerolled) < len(term.dice[0].roll.outcomes)
        for node, term in plan.terms.items()
    )


def _workable(offer: Alternative, meter: Meter, mends: str = "") -> Alternative | None:
    """`offer`, if it can be evaluated. Where the fault that it `mends` stands again, that is mended in the same way."""
    while meter.left > 0:
        meter.left -= 1e-3 + len(offer.text) * 2e-5
        try:
            plans, _ = _plans(parse(offer.text), meter, meter)
        except NotationError as error:
            # A comparison that is offered is one of totals, though its bare spelling might as well count dice.
            meaning = offer.meaning if error.reason == mends else THE_TOTAL
            again = [each.text for each in error.alternatives if each.meaning == meaning]
            if not again:
                return None
            offer = replace(offer, text=again[0])
        else:
            return offer if plans[0].root.whole_cost <= MAX_WORK else None
    return None
